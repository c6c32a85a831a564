"""How people write numbers. The patterns mean the same to Python and to DuckDB."""

import re
from collections.abc import Iterable

from cutline.sources.names import clean

MISSING_MARKERS = frozenset(
    {"na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "\\n", "-", "--", ".", "?"}
    | {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
)
WHOLE = "[-+]?[0-9]+"
ZERO_PADDED = "0[0-9]+"
GROUPING = " '\u00a0\u2009\u202f\u2019"  # between thousands, with either decimal mark


def number_pattern(mark: str) -> str:
    """Every number that is written with this decimal mark."""
    group = f"[{GROUPING}{',' if mark == '.' else '.'}]"
    whole = f"([0-9]+|[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+)"
    return f"[-+]?({whole}([{mark}][0-9]*)?|[{mark}][0-9]+)([eE][-+]?[0-9]+|[{GROUPING}]?%)?"


_PATTERNS = {mark: re.compile(number_pattern(mark)) for mark in ".,"}


def marks_of(cell: str) -> set[str]:
    """The decimal marks under which a cell is a number: none, one, or both as for 1,234."""
    text = clean(cell)
    return {mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text)}


def is_number(cell: str) -> bool:
    return bool(marks_of(cell))


def is_missing(cell: str) -> bool:
    text = clean(cell)
    return not text or text.lower() in MISSING_MARKERS


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells show, unless they show both or neither."""
    shown = {marks.pop() for marks in map(marks_of, cells) if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None
