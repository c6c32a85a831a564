"""Labels that were bought before this audit."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cutline.analyses.audit.folder.alignment import cell_digest, mostly_differs
from cutline.analyses.audit.folder.batch_writing import LABEL, ROW, headings
from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.folder.returned_tables import (
    UNDECODED,
    ReturnedTable,
    misread,
    read_returned,
)
from cutline.analyses.audit.labelling.answer_keeping import Labelling, known_key
from cutline.analyses.audit.labelling.answer_reader import Answer, as_answer
from cutline.common.errors import InputError, UnknownColumnError, suggestions
from cutline.data.columns import fold
from cutline.data.labels import plain
from cutline.data.readers.arrays import to_column
from cutline.data.readers.column_names import find_column
from cutline.data.roles import Kind

_ROWS_COMPARED = 500


def take_known(labelling: Labelling) -> None:
    """Add what `known` gives to the state."""
    given, state, table = labelling.options.known, labelling.state, labelling.opened.table
    if given is None:
        return
    if isinstance(given, Mapping):
        found = {known_key(key): as_answer(value) for key, value in given.items()}
        state.known |= {key: answer for key, answer in found.items() if answer is not None}
    elif not isinstance(given, str | os.PathLike):
        state.known |= _of_array(labelling, given)
    elif (path := Path(given).expanduser()).is_file():
        state.known |= _of_file(labelling, path)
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


def _of_file(labelling: Labelling, path: Path) -> dict[str, Answer]:
    table, id_name = labelling.opened.table, labelling.opened.pool.origin.columns.get("id")
    if labelling.options.id is not None:
        by_place = {place: name for name, place in headings(table).items()}
        id_name = by_place.get(find_column(id_name or "id", table.names, table.name), id_name)
    wanted = [id_name or ROW, LABEL]
    returned = read_returned(path, wanted, labelling.options.batch_encoding or "utf-8")
    at_key, at_label = (find_column(name, returned.names, str(path)) for name in wanted)
    found: dict[str, Answer] = {}
    for row, place in zip(returned.rows, returned.places, strict=True):
        if UNDECODED in row[at_key] + row[at_label]:
            raise misread(path, returned.encoding)
        if (answer := as_answer(row[at_label])) is not None:
            both = [found.setdefault(known_key(row[at_key]), answer), answer]
            meanings = labelling.reader.meanings(both) if both[0] != answer else {}
            if len({meanings.get(each, fold(str(each))) for each in both}) > 1:
                raise InputError(ERRORS.say("known_twice", key=row[at_key], place=place))
    if not id_name:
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
