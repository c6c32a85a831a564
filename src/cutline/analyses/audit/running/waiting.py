"""Handing a round's rows to people, as files."""

import shlex
from collections.abc import Hashable, Sequence

from cutline.analyses.audit.folder.audit_folder import AuditFolder
from cutline.analyses.audit.folder.batch_reading import ReturnedBatches
from cutline.analyses.audit.folder.batch_writing import write_batch
from cutline.analyses.audit.folder.stray_labels import stray_label_hints
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.common.errors import LabelsNeededError


def labels_needed(
    folder: AuditFolder, labelling: Labelling, returned: ReturnedBatches, keys: Sequence[Hashable]
) -> LabelsNeededError:
    """Write a file of those rows that none has, and say what is to be done."""
    blank = [returned.lines[key] for key in keys if key in returned.lines]
    paths = list(dict.fromkeys(line.table.path for line in blank))
    absent = {key for key in keys if key not in returned.lines}
    for batch in labelling.state.batches:
        if own := [key for key in batch.keys if key in absent]:
            paths.append(write_batch(folder, labelling, batch, own))
    files, (positive, negative, _) = list(map(str, paths)), labelling.reader.offered()
    progress = {"round": labelling.auditor.round, "rounds": labelling.options.rounds}
    lines = [LABELLING.say("waiting", rows=len(keys), files=files, **progress)]
    is_begun = bool(blank) and labelling.has_answers_in_round()
    if is_begun:
        lines.append(LABELLING.say("waiting.first", place=blank[0].place))
    lines += stray_label_hints(labelling, blank)
    lines.append(LABELLING.say("waiting.how", positive=positive, negative=negative))
    if "data" in labelling.state.source:
        lines.append(f"    cutline audit {shlex.quote(str(folder.path))}")
    else:
        lines.append(f"    cutline.audit(..., folder={str(folder.path)!r})")
    if is_begun:
        lines.append(LABELLING.say("waiting.give_up"))
    counts = {"labels_used": labelling.auditor.labels_used, "labels_needed": len(keys)}
    details = {"status": "waiting", **progress, **counts, "files": files}
    return LabelsNeededError("\n".join(lines), details)
