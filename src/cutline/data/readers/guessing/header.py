"""Finding the header among the first rows, and rows that are not data below it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeAlias

from cutline.data.columns import fold
from cutline.data.readers.column_names import BLANKS
from cutline.data.readers.spelling import is_missing, is_number

Row: TypeAlias = Sequence[str]

_MOST_DETAILS = 12  # rows of export details that may be as wide as the table
_TOTALS = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|итого"
    r"|합 ?계|총 ?계|총합|소계|合計|合计|总计)"
    r"\s*(:.*|\(.*\))?"
)
_AVERAGES = re.compile(r"(mean|average|avg|all|평균|계|전체|total .*):?")


def filled(row: Row) -> list[int]:
    """The positions of the cells that hold something."""
    return [index for index, cell in enumerate(row) if cell.strip(BLANKS)]


def find_header(rows: Sequence[Row], wanted: Collection[str]) -> tuple[int, int]:
    """The header's index among `rows`, and how many of the wanted names it has."""
    by_shape = _first_full_row(rows)
    names = set(map(fold, wanted))
    best, best_rank = by_shape, (0, 0)
    for index, row in enumerate(rows if names else ()):
        found = names.intersection(map(fold, row))
        rank = (len(found), len(filled(row)))
        if found and rank > best_rank and (index <= by_shape or not _is_data(rows, index, found)):
            best, best_rank = index, rank
    return best, best_rank[0]


def totals_cell(row: Row) -> int | None:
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


def units_cell(rows: Sequence[Row]) -> int | None:
    """The position of a unit, if the first row has no number but stands above numbers."""
    if len(rows) < 3 or any(map(is_number, rows[0])):
        return None
    first = rows[0]
    words = [index for index in filled(first) if not is_missing(first[index])]
    units = [index for index in words if _all_numbers(rows[1:], index)]
    # One word above numbers may be a level such as "3+", unless it is the only word in its row.
    return units[0] if len(units) > 1 or (units and units == words and len(first) > 1) else None


def _all_numbers(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows for cell in row[column : column + 1] if not is_missing(cell)]
    return bool(cells) and all(map(is_number, cells))


def _first_full_row(rows: Sequence[Row]) -> int:
    """The first row that spans the table, which a title or a line of details does not."""
    shapes = [set(filled(row)) for row in rows]
    body = [shape for shape in shapes if shape]
    body = body[len(body) // 2 :]
    counts = Counter(index for shape in body for index in shape)
    used = {index for index, count in counts.items() if 2 * count >= len(body)}
    full = [
        index
        for index, shape in enumerate(shapes)
        if shape and (2 * len(shape & used) > len(used) or shape == used - {0})
    ]
    if not full:
        return next((index for index, shape in enumerate(shapes) if shape), 0)
    # Details such as "Exported,Monday" can be as wide as a narrow table. They give way to a row
    # of names that is wider or follows a gap, and that has a column of numbers below it.
    for index in full[1:_MOST_DETAILS]:
        is_wider = len(shapes[index]) > max(len(shapes[each]) for each in full if each < index)
        if (is_wider or not shapes[index - 1]) and _heads_numbers(rows, index):
            return full[0] if _heads_numbers(rows[:index], full[0], at_least=2) else index
    return full[0]


def _heads_numbers(rows: Sequence[Row], index: int, at_least: int = 1) -> bool:
    """Whether a row has only words, and one of them has only numbers in the next rows."""
    names = {column: rows[index][column] for column in filled(rows[index])}
    below = [row for row in rows[index + 1 : index + 6] if filled(row)]
    if len(below) < at_least or any(is_number(each) or is_missing(each) for each in names.values()):
        return False
    return any(_all_numbers(below, column) for column in names)


def _is_data(rows: Sequence[Row], index: int, found: Collection[str]) -> bool:
    """Whether a row has a wanted name only as a value, as when a class is named by mistake."""
    row = rows[index]
    if any(is_number(cell) and fold(cell) not in found for cell in row) and len(found) < 2:
        return True
    columns = [column for column, cell in enumerate(row) if fold(cell) in found]
    return any(
        other != row and all(other[c : c + 1] == row[c : c + 1] for c in columns)
        for other in rows[index + 1 :]
    )
