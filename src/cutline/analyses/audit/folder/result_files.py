"""What a finished audit leaves in its folder, and the copy of a pool that had no file."""

from pathlib import Path

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.folder.audit_folder import (
    POOL,
    REPORT,
    RULE,
    AuditFolder,
    is_unchanged,
    note_file,
)
from cutline.analyses.audit.folder.batch_writing import write_labels
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.analyses.audit.pools.pool_tables import ArrayTable
from cutline.data.writers.safe_files import FileKind, atomic_path

_POOL_FILE = FileKind("an audit", (".parquet",), lambda _: False)


def write_results(folder: AuditFolder, labelling: Labelling, found: Audit) -> None:
    paths = [write_labels(folder, labelling), folder.path / REPORT]
    if labelling.state.rule is None and found.rule is not None:
        paths.insert(0, folder.path / RULE)
        found.rule.save(paths[0])
    found.report(paths[-1])
    for path in paths:
        note_file(labelling.state, path)
    labelling.notices.say("written", lambda: LABELLING.say("written", files=paths))
    if "labelled_pool" not in labelling.state.labelling:
        labelling.notices.tell(LABELLING.say("not_a_sample"))


def withdraw_results(folder: AuditFolder, labelling: Labelling) -> None:
    """A rule must not outlive the labels that guaranteed it."""
    for path in (folder.path / RULE, folder.path / REPORT):
        if is_unchanged(labelling.state, path):
            path.unlink()
            labelling.notices.tell(LABELLING.say("withdrawn", path=path))


def copy_arrays(folder: AuditFolder, table: ArrayTable) -> Path:
    """So that the command can go on with an audit that began with an array."""
    import pyarrow as pa
    from pyarrow import parquet

    path = next(each for each in folder.names(POOL, ".parquet") if not each.exists())
    columns = {}
    for name, values in table.arrays.items():
        is_text = values.dtype == object and any(isinstance(each, str) for each in values)
        columns[name] = pa.array(
            [v if v is None else str(v) for v in values] if is_text else values
        )
    with atomic_path(path, _POOL_FILE) as draft:
        parquet.write_table(pa.table(columns), draft)
    return path
