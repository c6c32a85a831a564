"""Finding the header among the first rows, and rows that are not data below it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeAlias

from cutline.core.columns import fold
from cutline.sources.names import BLANKS
from cutline.sources.spelling import is_missing, is_number

Row: TypeAlias = Sequence[str]

_TOTALS = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|합 ?계|총 ?계|총합|소계|合計|合计|总计|итого)"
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
    """The position of a unit, if the first row has words above columns of numbers."""
    if len(rows) < 3 or any(map(is_number, rows[0])):
        return None
    words = [
        index
        for index in filled(rows[0])
        if not is_missing(rows[0][index])
        and _all_numbers([row[index] for row in rows[1:] if index < len(row)])
    ]
    if len(words) > 1 or (words and (len(filled(rows[0])) == 1 or rows[0][words[0]][0] in "([")):
        return words[0]
    return None


def _all_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return bool(present) and all(map(is_number, present))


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
    # Details such as "Exported,Monday" can be as wide as a narrow table. What gives them away is
    # a wider row of names, or a gap and then names, with numbers below those names.
    for index in full[1:12]:
        set_apart = not shapes[index - 1] or len(shapes[index]) > max(
            len(shapes[i]) for i in full if i < index
        )
        below = rows[index + 1 : index + 6]
        if (
            set_apart
            and not any(
                is_number(c) or is_missing(c) for c in (rows[index][i] for i in shapes[index])
            )
            and _heads_numbers(shapes[index], below)
            and not _heads_numbers(
                shapes[full[0]], rows[full[0] + 1 : index] if index - full[0] > 3 else ()
            )
        ):
            return index
    return full[0]


def _heads_numbers(columns: Collection[int], below: Sequence[Row]) -> bool:
    return any(_all_numbers([row[index] for row in below if index < len(row)]) for index in columns)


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
