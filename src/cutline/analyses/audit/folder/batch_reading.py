"""Taking the labels out of the batches that have come back."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import NamedTuple

from cutline.analyses.audit.folder.alignment import are_sorted_alone, cell_digest, moved_cells
from cutline.analyses.audit.folder.audit_folder import LABELS, AuditFolder, is_unchanged, note_file
from cutline.analyses.audit.folder.batch_writing import AUDIT_ID, LABEL, headings
from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.folder.returned_tables import (
    UNDECODED,
    ReturnedTable,
    folder_encoding,
    label_cells,
    misread,
    read_each_sheet,
    spellings,
)
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.answer_reader import Answer, as_answer
from cutline.analyses.audit.labelling.audit_state import Batch
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers.column_names import find_column, shown

_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_MOST_BYTES = 50_000_000  # a larger file is no batch, unless it is named like one


class Line(NamedTuple):
    table: ReturnedTable
    row: int
    audit_id: str
    answer: Answer | None

    @property
    def place(self) -> str:
        return self.table.places[self.row]


class ReturnedBatches:
    """Every table in the folder that has the column `audit_id`, whatever it is called by now."""

    def __init__(self, folder: AuditFolder, labelling: Labelling) -> None:
        self._labelling, self._taken = labelling, 0
        others = (
            *labelling.state.labelling.get("known_files", ()),
            *labelling.opened.pool.origin.paths,
            labelling.state.labelling.get("labelled_pool", ""),
        )
        self._tables = list(self._read(folder, {Path(each).resolve() for each in others}))
        self._lines = [line for table in self._tables for line in self._lines_of(table)]
        self.lines: dict[Hashable, Line] = {}  # by key: one with a label, where any has

    def take(self) -> bool:
        """Keep the labels of the batches drawn since the last call, and say if there were any."""
        labelling = self._labelling
        new, self._taken = labelling.state.batches[self._taken :], len(labelling.state.batches)
        given = {key: line for batch in new for key, line in self._labelled(batch).items()}
        before = dict(labelling.labels)
        labelling.keep_all({key: line.answer for key, line in given.items()})
        labelling.record()
        if not given.keys().isdisjoint(labelling.unreadable):
            labelling.unreadable.sort(key=lambda key: key not in given)
            raise labelling.unreadable_error(given[labelling.unreadable[0]].place)
        now = labelling.labels
        if changed := [key for key in given if key in before and before[key] != now[key]]:
            place = given[changed[0]].place
            labelling.notices.tell(LABELLING.say("corrected", rows=len(changed), place=place))
        return bool(given)

    def finish(self) -> None:
        """Refuse a row that no batch has, and remember how each file was read."""
        state = self._labelling.state
        ids = {own for batch in state.batches for own in batch.ids}
        for table in self._tables:
            lines = [line for line in self._lines if line.table is table]
            strays = [line for line in lines if line.audit_id not in ids]
            if strays and len(strays) == len(lines):
                first = shown(strays[0].audit_id)
                raise InputError(ERRORS.say("other_audit", path=table.path, id=first))
            for line in (each for each in strays if each.answer is not None):
                raise InputError(
                    ERRORS.say("unknown_id", id=shown(line.audit_id), place=line.place)
                )
            note_file(state, table.path, table.encoding)

    def _read(self, folder: AuditFolder, others: set[Path]) -> Iterator[ReturnedTable]:
        state, usual = self._labelling.state, folder_encoding(self._labelling)
        for path in sorted(folder.path.iterdir()):
            name = path.name.lower()
            is_table = name.endswith(_ENDINGS) and not name.startswith((".", "~$"))
            is_result = name.startswith(LABELS) and path.name in state.files
            if not is_table or is_result or not path.is_file() or path.resolve() in others:
                continue
            encoding = state.files[path.name]["encoding"] if is_unchanged(state, path) else usual
            if name.startswith("batch"):
                yield from self._tables_in(path, encoding)
            elif path.stat().st_size <= _MOST_BYTES:
                yield from self._if_a_batch(path, encoding)

    def _tables_in(self, path: Path, encoding: str) -> list[ReturnedTable]:
        tables = read_each_sheet(path, [AUDIT_ID, LABEL], encoding)
        spelled = spellings(headings(self._labelling.opened.table), encoding)
        return [each._replace(names=[spelled.get(n, n) for n in each.names]) for each in tables]

    def _if_a_batch(self, path: Path, encoding: str) -> Iterator[ReturnedTable]:
        try:
            tables = self._tables_in(path, encoding)
        except InputError as error:  # it may be no more than notes
            self._labelling.notices.tell(LABELLING.say("passed_over", path=path, cause=error))
            return
        yield from (each for each in tables if AUDIT_ID in map(fold, each.names))

    def _lines_of(self, table: ReturnedTable) -> Iterator[Line]:
        at_id, at_label = (find_column(n, table.names, str(table.path)) for n in (AUDIT_ID, LABEL))
        reader, labels = self._labelling.reader, label_cells(table, at_label, self._labelling)
        for number, (row, label) in enumerate(zip(table.rows, labels, strict=True)):
            if UNDECODED in label:
                raise misread(table.path, table.encoding)
            answer, own = as_answer(label), fold(row[at_id])
            answer = None if answer is None or reader.is_blank(answer) else answer
            if answer is not None and not own:
                raise InputError(ERRORS.say("no_id", place=table.places[number]))
            if own and own != AUDIT_ID:  # files that were joined repeat their header
                yield Line(table, number, own, answer)

    def _labelled(self, batch: Batch) -> dict[Hashable, Line]:
        places = {own: place for place, own in enumerate(batch.ids)}
        lines = [line for line in self._lines if line.audit_id in places]
        for table in self._tables:
            own = [line for line in lines if line.table is table]
            _require_aligned(batch, own, [places[line.audit_id] for line in own])
        for line in lines:
            first = self.lines.setdefault(key := batch.keys[places[line.audit_id]], line)
            if first.answer is None and line.answer is not None:
                self.lines[key] = line
            elif line.answer is not None and not self._agree(first, line):
                answers = {"first": shown(str(first.answer)), "second": shown(str(line.answer))}
                raise InputError(
                    ERRORS.say(
                        "two_labels", id=line.audit_id, at=first.place, also=line.place, **answers
                    )
                )
        found = ((key, self.lines.get(key)) for key in batch.keys)
        return {key: line for key, line in found if line and line.answer is not None}

    def _agree(self, *lines: Line) -> bool:
        answers = [line.answer for line in lines if line.answer is not None]
        meanings = self._labelling.reader.meanings(answers)
        return len({meanings.get(each, fold(str(each))) for each in answers}) == 1


def _require_aligned(batch: Batch, lines: list[Line], places: list[int]) -> None:
    """Of a batch's lines in one file, given the place that each had when it was written."""
    labelled = [
        (at, line) for at, line in zip(places, lines, strict=True) if line.answer is not None
    ]
    if not labelled:
        return
    table = lines[0].table
    for column, name in enumerate(table.names):
        if own := batch.digests.get(name):
            found = [cell_digest(table.rows[line.row][column]) for line in lines]
            if moved := moved_cells([own[at] for at in places], found):
                raise InputError(ERRORS.say("cells_moved", name=name, place=lines[moved[0]].place))
    answers = [fold(str(line.answer)) for _, line in labelled]
    if are_sorted_alone([at for at, _ in labelled], answers):
        raise InputError(ERRORS.say("labels_sorted", path=table.path))
