"""Labels that were written in some other column than `label`."""

from collections.abc import Sequence

from cutline.analyses.audit.folder.alignment import cell_digest
from cutline.analyses.audit.folder.batch_reading import Line
from cutline.analyses.audit.folder.batch_writing import AUDIT_ID, LABEL, ROW, headings
from cutline.analyses.audit.folder.returned_tables import UNDECODED, label_cells
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.data.columns import fold
from cutline.data.readers.column_names import is_index, shown

_MOST_WORDS = 4  # in a column of labels that cannot be read, such as classes not yet named


def stray_label_hints(labelling: Labelling, blank: Sequence[Line]) -> list[str]:
    """For each file with blank labels, the column that seems to have them. It is never read."""
    hints = []
    for path in dict.fromkeys(line.table.path for line in blank):
        lines = [line for line in blank if line.table.path == path]
        names = lines[0].table.names
        likeness = [_likeness(labelling, lines, column) for column in range(len(names))]
        if any(likeness):
            name = names[column := likeness.index(max(likeness))]
            key = "unnamed_column" if is_index(name) or UNDECODED in name else "other_column"
            facts = {"path": path, "number": column + 1, "name": shown(name)}
            hints.append(LABELLING.say(f"waiting.{key}", **facts))
    return hints


def _likeness(labelling: Labelling, lines: Sequence[Line], column: int) -> float:
    """How many of these rows have something like a label there, which the batch did not have."""
    table = lines[0].table
    name, cells = table.names[column], label_cells(table, column, labelling)
    written = {
        own: digest
        for batch in labelling.state.batches
        for own, digest in zip(batch.ids, batch.digests.get(name, ()), strict=False)
    }
    own_names = (AUDIT_ID, LABEL, ROW, *headings(labelling.opened.table))
    is_new = fold(name) not in map(fold, own_names)
    if not (is_new or written):
        return 0
    typed = [
        cell
        for line in lines
        if (cell := cells[line.row]) and cell_digest(cell) != written.get(line.audit_id)
    ]
    meanings = labelling.reader._replace(one_vs_rest=False).meanings(typed)
    readable = sum(cell in meanings for cell in typed)
    if readable > len(typed) / 2:
        return readable
    is_few = 1 < len(set(typed)) <= min(_MOST_WORDS, len(typed) / 2)
    return len(typed) / 2 if is_new and is_few else 0
