"""The tables that an audit writes: each round's batch, and all the labels at the end."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from cutline.analyses.audit.folder.alignment import cell_digest, mostly_differs
from cutline.analyses.audit.folder.audit_folder import LABELS, AuditFolder, is_unchanged, note_file
from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.answer_reader import UNSURE
from cutline.analyses.audit.labelling.audit_state import Batch
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.analyses.audit.pools.pool_tables import PoolTable
from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers.column_names import find_column, find_columns
from cutline.data.writers.safe_files import FileKind, atomic_path
from cutline.data.writers.text_tables import write_csv, write_workbook

AUDIT_ID, LABEL, ROW, ROUND = "audit_id", "label", "row", "round"
_MOST_DIGESTED = 12  # columns, which is ample to tell rows apart
_FREE_NAME = FileKind("an audit", (".csv", ".xlsx"), lambda _: True)  # the caller has seen to that


def headings(table: PoolTable) -> dict[str, int]:
    """Each column's place, by the name that it has beside the audit's own columns."""
    taken, found = {AUDIT_ID, LABEL, ROW, ROUND}, {}
    for place in table.places:
        name = table.names[place]
        while fold(name) in taken:
            name = f"pool_{name}"
        taken.add(fold(name))
        found[name] = place
    return found


def shown_columns(labelling: Labelling) -> dict[str, int]:
    """As `headings`, without the score, known labels and the columns to hide."""
    table, options = labelling.opened.table, labelling.state.labelling
    names = labelling.opened.ranked_column, options.get("known_column"), *options.get("hide", ())
    hidden = {at for name in names if name for at in find_columns(name, table.names, table.name)}
    if labelling.rule:  # `apply` wrote its decisions there, which would sway a labeller
        hidden |= {at for at, name in enumerate(table.names) if name == "predicted"}
    return {name: place for name, place in headings(table).items() if place not in hidden}


def id_heading(labelling: Labelling) -> str | None:
    """That of the column of identifiers, if the audit has one."""
    if labelling.options.id is None:
        return None
    table, name = labelling.opened.table, labelling.opened.pool.origin.columns.get("id", "id")
    by_place = {place: heading for heading, place in headings(table).items()}
    return by_place.get(find_column(name, table.names, table.name), name)


def write_batch(
    folder: AuditFolder, labelling: Labelling, batch: Batch, keys: Sequence[Hashable]
) -> Path:
    """Of these of its rows, under a name that no file has."""
    shown, cells = shown_columns(labelling), labelling.opened.table.drawn_cells(batch.keys)
    batch.digests = batch.digests or {
        name: [cell_digest(cells[key][place]) for key in batch.keys]
        for name, place in list(shown.items())[:_MOST_DIGESTED]
    }
    wanted, header = set(keys), [AUDIT_ID, LABEL, *(shown or [ROW])]
    rows = [
        [own, "", *([cells[key][place] for place in shown.values()] or [str(key)])]
        for own, key in zip(batch.ids, batch.keys, strict=True)
        if key in wanted
    ]
    suffix = f".{labelling.state.labelling.get('batch_format', 'csv')}"
    stems = {each.stem for each in folder.path.iterdir()}
    path = next(p for p in folder.names(f"batch-{batch.round}", suffix) if p.stem not in stems)
    with atomic_path(path, _FREE_NAME) as draft:
        if suffix == ".csv":
            write_csv(draft, header, rows)
        else:
            choices = labelling.reader.offered()
            write_workbook(draft, header, rows, {header.index(LABEL): choices})
    note_file(labelling.state, path)
    return path


def write_labels(folder: AuditFolder, labelling: Labelling) -> Path:
    """It replaces only the file that it wrote before, and only if that has not been edited."""
    state, table = labelling.state, labelling.opened.table
    for path in folder.names(LABELS, ".csv"):
        if not path.exists() or is_unchanged(state, path):
            break
        if path.name in state.files:
            labelling.notices.tell(LABELLING.say("edited", path=path))
    columns, cells = headings(table), table.drawn_cells(list(labelling.labels))
    numbered = int(labelling.options.id is None)
    rows = [
        [*start, *[str(key)] * numbered, *(cells[key][place] for place in columns.values())]
        for key, start in _labelled_rows(labelling).items()
    ]
    with atomic_path(path, _FREE_NAME, labelling.opened.pool.origin.paths) as draft:
        write_csv(draft, [AUDIT_ID, LABEL, ROUND, *[ROW] * numbered, *columns], rows)
    note_file(state, path)
    return path


def write_bare_labels(path: Path, labelling: Labelling) -> None:
    """With each row's number or identifier, and nothing else of the pool."""
    rows = [[*start, str(key)] for key, start in _labelled_rows(labelling).items()]
    write_csv(path, [AUDIT_ID, LABEL, ROUND, id_heading(labelling) or ROW], rows)


def _labelled_rows(labelling: Labelling) -> dict[Hashable, list[str]]:
    positive, negative = map(str, labelling.reader.classes())
    words = {True: positive, False: negative, None: UNSURE}
    return {
        key: [own, words[labelling.labels[key]], str(batch.round)]
        for batch in labelling.state.batches
        for own, key in zip(batch.ids, batch.keys, strict=True)
        if key in labelling.labels
    }


def require_same_rows(labelling: Labelling) -> None:
    """Rows with equal scores may have changed places, which no fingerprint of scores can tell."""
    written = [batch for batch in labelling.state.batches if batch.digests]
    table, keys = labelling.opened.table, [key for batch in written for key in batch.keys]
    columns, cells = headings(table), table.drawn_cells(keys) if keys else {}
    for batch in written:
        for name in (each for each in batch.digests if each in columns):
            now = [cell_digest(cells[key][columns[name]]) for key in batch.keys]
            if mostly_differs(batch.digests[name], now):
                raise InputError(ERRORS.say("other_cells", name=name, table=table.name))
