"""Rows that hold units or totals and not data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers.column_names import clean, shown
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.guessing.header import Row, all_numbers, filled
from cutline.data.readers.raw_column import RowQuery
from cutline.data.readers.spelling import is_missing, is_number
from cutline.data.readers.sql import cleaned, literal

_TOTALS = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|итого"
    r"|합 ?계|총 ?계|총합|소계|合計|合计|总计)"
    r"\s*(:.*|\(.*\))?"
)
_AVERAGES = re.compile(r"(mean|average|avg|all|평균|계|전체|total .*):?")


class SuspectRow(NamedTuple):
    """A row that looks like totals or units. It is data after all if its word recurs."""

    column: str
    cell: str
    fault: str  # the key of its phrase

    def field(self, names: Sequence[str]) -> str:
        """What queries call the cell's column, in a table with these names."""
        return next((f"f{i}" for i, n in enumerate(names) if fold(n) == fold(self.column)), "f0")


def find_suspect_rows(names: Row, first: Sequence[Row], last: Sequence[Row]) -> list[SuspectRow]:
    """Units at the top of the `first` rows of a file, and totals among the `last`."""
    found = [(row, _units_cell(first), "row_of_units") for row in first[:1]]
    found += [(row, _totals_cell(row), "row_of_totals") for row in last]
    distinct = dict.fromkeys(
        SuspectRow(names[column], clean(row[column]), fault)
        for row, column, fault in found
        if column is not None and column < len(names) and clean(row[column]) != names[column]
    )
    return list(distinct)


def refuse_suspect_rows(suspects: Sequence[SuspectRow], names: Row, kept: RowQuery) -> None:
    """Raise for a kept row whose word stands nowhere else in its column."""
    for suspect in suspects:
        test = f"{cleaned(suspect.field(names))} = {literal(suspect.cell)}"
        (amount,) = kept.unfiltered().meeting(test).summarise("count(*)")
        alike = sum(each.cell == suspect.cell for each in suspects)
        if amount <= alike and (found := kept.meeting(test).nth(0)):
            condition = shown(f"{suspect.column} != {suspect.cell}")
            fix = "delete_or_filter_row" if suspect.column else "delete_row"
            fault = ERRORS.say(suspect.fault, place=kept.locate(found[0]), cell=shown(suspect.cell))
            raise InputError(f"{fault} {ERRORS.say(fix, condition=condition)}")


def _totals_cell(row: Row) -> int | None:
    """The position of the word that marks a row as totals."""
    cells = filled(row)
    for index in cells:
        word = fold(row[index])
        # "Average" is also an ordinary rating, so it counts only in a row with gaps.
        if _TOTALS.fullmatch(word) or (
            index == cells[0] and len(cells) < len(row) and _AVERAGES.fullmatch(word)
        ):
            return index
    return None


def _units_cell(rows: Sequence[Row]) -> int | None:
    """The position of a unit, if the first row has no number but stands above numbers."""
    if len(rows) < 3 or any(map(is_number, rows[0])):
        return None
    first = rows[0]
    words = [index for index in filled(first) if not is_missing(first[index])]
    units = [index for index in words if all_numbers(rows[1:], index)]
    # One word above numbers may be a level such as "3+", unless it is the only word in its row.
    return units[0] if len(units) > 1 or (units and units == words and len(first) > 1) else None
