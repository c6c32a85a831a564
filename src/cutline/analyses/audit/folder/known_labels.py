"""Labels that were bought before this audit."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.folder.alignment import cell_digest, mostly_differs
from cutline.analyses.audit.folder.batch_writing import AUDIT_ID, LABEL, ROW, headings, id_heading
from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.folder.returned_tables import (
    UNDECODED,
    ReturnedTable,
    folder_encoding,
    label_cells,
    misread,
    read_returned,
)
from cutline.analyses.audit.labelling.answer_keeping import Labelling, known_key
from cutline.analyses.audit.labelling.answer_reader import Answer, as_answer
from cutline.analyses.audit.labelling.replies import plain_items
from cutline.analyses.audit.pools.pool_tables import FrameTable
from cutline.analyses.shared.table import Table
from cutline.common.errors import InputError, NoThresholdError, UnknownColumnError, suggestions
from cutline.data.columns import fold, position
from cutline.data.labels import plain
from cutline.data.options import ReadOptions
from cutline.data.readers.arrays import to_column
from cutline.data.readers.column_names import find_column
from cutline.data.readers.foreign import frame_columns
from cutline.data.roles import Kind

_ROWS_COMPARED = 500
_OPTION, _BY_ID = "known=", "id"


def take_known(labelling: Labelling) -> None:
    """Add what `known` gives to the state."""
    given, state, table = labelling.options.known, labelling.state, labelling.opened.table
    if isinstance(given, Audit | NoThresholdError):
        _require_same_rows(labelling, given)
        given = given.labels
    if given is None:
        return
    if columns := _columns_of(given):
        state.known |= _of_table(labelling, _labelled_part(columns))
    elif isinstance(given, Mapping):
        found = {known_key(key): as_answer(value) for key, value in given.items()}
        state.known |= {key: answer for key, answer in found.items() if answer is not None}
    elif not isinstance(given, str | os.PathLike):
        state.known |= _of_array(labelling, given)
    elif (path := Path(given).expanduser()).is_file():
        wanted = [id_heading(labelling) or ROW, LABEL]
        state.known |= _of_table(labelling, read_returned(path, wanted, folder_encoding(labelling)))
        if str(path.resolve()) not in (files := state.labelling.setdefault("known_files", [])):
            files.append(str(path.resolve()))  # so that it is never taken for a batch
    else:
        try:
            state.labelling["known_column"] = table.names[
                find_column(given, table.names, table.name)
            ]
        except UnknownColumnError:
            near = suggestions(given, (table.names[place] for place in table.places))
            raise InputError(f"{ERRORS.say('unknown_known', name=str(given))} {near}") from None


def rows_mark(labelling: Labelling) -> int | str:
    """What an audit's keys refer to: identifiers, or the row numbers of a pool with this sum."""
    return labelling.opened.pool.checksum if labelling.options.id is None else _BY_ID


def _require_same_rows(labelling: Labelling, earlier: Audit | NoThresholdError) -> None:
    """Row numbers fit any pool, and identifiers that are whole numbers would pass for them."""
    then, now = earlier._rows_mark, rows_mark(labelling)
    if then is not None and then != now:
        if _BY_ID in (then, now):
            raise InputError(ERRORS.say("known_by_id" if then == _BY_ID else "known_by_row"))
        raise InputError(ERRORS.say("known_of_other_scores"))


def _columns_of(given: Any) -> dict[str, Any]:
    """Empty unless it is a table of several columns."""
    if isinstance(given, Table | Mapping):
        is_table = LABEL in given and np.ndim(given[LABEL]) == 1
        return {name: given[name] for name in given} if is_table else {}
    columns = frame_columns(given) or []
    return {str(name): values for name, values in columns} if len(columns) > 1 else {}


def _labelled_part(columns: Mapping[str, Any]) -> ReturnedTable:
    table = FrameTable(columns, ReadOptions())
    labels = list(columns.values())[find_column(LABEL, table.names, _OPTION)]
    rows = [row for row, each in enumerate(plain_items(labels)) if as_answer(each) is not None]
    cells = list(table.cells(rows).values())
    return ReturnedTable(Path(_OPTION), "utf-8", table.names, cells, list(map(position, rows)))


def _of_array(labelling: Labelling, values: Any) -> dict[str, Answer]:
    """With an entry for each row of the whole table, which is missing where there is no label."""
    column, size = (
        to_column(values, "known", Kind.CATEGORY),
        getattr(labelling.opened.table, "size", None),
    )
    if labelling.options.id is not None or len(column) != size:
        raise InputError(ERRORS.say("known_array"))
    rows = column.known().nonzero()[0]
    found = column.values[rows].tolist()
    answers = map(as_answer, found if column.levels is None else (column.levels[n] for n in found))
    return {str(row): a for row, a in zip(rows.tolist(), answers, strict=True) if a is not None}


def _of_table(labelling: Labelling, returned: ReturnedTable) -> dict[str, Answer]:
    path, id_name = returned.path, id_heading(labelling)
    names = set(map(fold, returned.names))
    # `Audit.labels` has identifiers under "row". A labels.csv has only numbers there.
    is_under_row = id_name is None or (names & {fold(id_name), ROW, AUDIT_ID}) == {ROW}
    wanted = [ROW if is_under_row else id_name, LABEL]
    at_key, at_label = (find_column(name, returned.names, str(path)) for name in wanted)
    found: dict[str, Answer] = {}
    labels = label_cells(returned, at_label, labelling)
    for row, label, place in zip(returned.rows, labels, returned.places, strict=True):
        if UNDECODED in row[at_key] + label:
            raise misread(path, returned.encoding)
        if (answer := as_answer(label)) is not None:
            both = [found.setdefault(known_key(row[at_key]), answer), answer]
            meanings = labelling.reader.meanings(both) if both[0] != answer else {}
            if len({meanings.get(each, fold(str(each))) for each in both}) > 1:
                raise InputError(ERRORS.say("known_twice", key=row[at_key], place=place))
    if found and not id_name:
        _require_this_pool(labelling, returned, at_key)
    return found


def _require_this_pool(labelling: Labelling, returned: ReturnedTable, at_key: int) -> None:
    """Row numbers fit any pool, so the other columns must agree. Scores may be a new model's."""
    table, ranked = labelling.opened.table, fold(labelling.opened.ranked_column or "")
    rows = {plain(row[at_key]): row for row in returned.rows[:_ROWS_COMPARED]}
    cells = table.cells(list(rows))
    shared = {n: at for n, at in headings(table).items() if n in returned.names}
    for name in [each for each in shared if fold(each) != ranked] or shared:
        column = returned.names.index(name)
        keys = [key for key in cells if UNDECODED not in rows[key][column]]
        theirs = [cell_digest(rows[key][column]) for key in keys]
        if mostly_differs(theirs, [cell_digest(cells[key][shared[name]]) for key in keys]):
            raise InputError(ERRORS.say("known_of_other_pool", path=returned.path, name=name))
    if not cells:
        raise InputError(ERRORS.say("known_of_other_pool", path=returned.path, name=ROW))
