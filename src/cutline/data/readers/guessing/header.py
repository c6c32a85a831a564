"""Where a table starts: the header among the first rows, and the sheet that has it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

from cutline.common.errors import SeveralSheetsError
from cutline.data.columns import fold
from cutline.data.readers.column_names import BLANKS, clean, fits_pattern, is_pattern
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.paths import empty_file
from cutline.data.readers.spelling import is_missing, is_number
from cutline.text.formats import listing

Row: TypeAlias = Sequence[str]

HEAD_ROWS = 200  # how far down the header may be
_MOST_DETAILS = 12  # rows of export details that may be as wide as the table


def filled(row: Row) -> list[int]:
    """The positions of the cells that hold something."""
    return [index for index, cell in enumerate(row) if cell.strip(BLANKS)]


def find_header(rows: Sequence[Row], wanted: Collection[str]) -> tuple[int, int]:
    """The header's index among `rows`, and how many of the wanted names it has."""
    by_shape = _first_full_row(rows)
    names = set(map(fold, wanted))
    patterns = [name for name in names if is_pattern(name, ())]
    best, best_rank = by_shape, (0, 0)
    for index, row in enumerate(rows if names else ()):
        found = names.intersection(map(fold, row))
        for pattern in (each for each in patterns if each not in found):
            found.update(islice((fold(cell) for cell in row if fits_pattern(cell, pattern)), 1))
        rank = (len(found), len(filled(row)))
        if found and rank > best_rank and (index <= by_shape or not _is_data(rows, index, found)):
            best, best_rank = index, rank
    return best, best_rank[0]


def is_like_the_rows(top: Row, body: Sequence[Row], wanted: Collection[str]) -> bool:
    """Whether what should be the header is a row of data. `wanted` are the names asked for."""
    cells = {column: clean(top[column]) for column in filled(top)}
    numeric = [column for column in cells if all_numbers(body, column)]
    if any(not is_number(cells[c]) and not is_missing(cells[c]) for c in numeric):
        return False  # a word above numbers
    others = [row for row in body if row != top]  # joined files repeat their header
    recurring = {c for c in cells if any(row[c : c + 1] == top[c : c + 1] for row in others)}
    numbers = [cell for cell in cells.values() if is_number(cell)]
    word_recurs = any(not is_number(cells[column]) for column in recurring)
    if wanted and set(map(fold, wanted)) <= set(map(fold, top)):
        return word_recurs and bool(numeric)
    if _is_series(numbers):
        return word_recurs or len(recurring) == len(numbers)
    return word_recurs or bool(numbers and (numeric or len(numbers) == len(cells)))


def _is_series(numbers: Sequence[str]) -> bool:
    """Columns may be named 0, 1, 2 by pandas or after classes, or 2023, 2024 after years."""
    if not numbers or not re.fullmatch("[0-9]{1,4}", numbers[0]):
        return False
    first = int(numbers[0])
    is_counted = list(numbers) == [str(first + step) for step in range(len(numbers))]
    return is_counted and (first == 0 or len(numbers) > 1)


def guess_sheet(sheets: Mapping[str, Iterable[Row]], wanted: Sequence[str], name: str) -> str:
    """The title of the sheet with the most wanted columns. Among equals, a table beats notes."""
    fits = {}
    for title, every_row in sheets.items():
        rows = list(islice(every_row, HEAD_ROWS))
        is_table = sum(len(filled(row)) > 1 for row in rows) > 1
        fits[title] = (find_header(rows, wanted)[1], is_table)
    if not fits:
        raise empty_file(name)
    best = [title for title, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1:
        message = ERRORS.say("several_sheets", name=name, sheets=listing(map(repr, best)))
        raise SeveralSheetsError(message, best)
    return best[0]


def all_numbers(rows: Sequence[Row], column: int) -> bool:
    """Whether a column has numbers, and otherwise only missing values."""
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
    return any(all_numbers(below, column) for column in names)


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
