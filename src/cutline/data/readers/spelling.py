"""How people write numbers and dates. The patterns mean the same to Python and to DuckDB."""

import re

from cutline.data.readers.column_names import clean

MISSING_MARKERS = frozenset(
    {"na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "\\n", "-", "--", ".", "?"}
    | {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
)
WHOLE = "[-+]?[0-9]+"
WITH_POINT_ZERO = r"(-?[0-9]+)\.0"  # as pandas writes a whole number in a column with a gap
ZERO_PADDED = "0[0-9]+"
GROUPING = " '\u00a0\u2009\u202f\u2019"  # between thousands, with either decimal mark
CURRENCIES = "$€£¥₩₹"
# Full-width digits and signs and the typographic minus, and what each stands for.
WIDE = "".join(chr(ord(each) + 0xFEE0) for each in "0123456789.,+-%") + "\u2212"
NARROW = "0123456789.,+-%-"

_TIME = r"(?:,?[ T]+(.+))?"
ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}:[0-9]{2})?")
YEAR_FIRST = rf"(\d{{4}})(?:[-/.]|년|年) ?(\d\d?)(?:[-/.]|월|月) ?(\d\d?)(?:\.|일|日)?{_TIME}"
YEAR_LAST = rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{{4}}){_TIME}"
SHORT_YEAR = rf"(\d\d?)[-/.](\d\d?)[-/.](\d\d){_TIME}"


def currency_pattern(signs: str) -> str:
    """A sign before or after a number. Replacing it with group 1 keeps a leading minus."""
    return f"^(-?)[{signs}][{GROUPING}]?|[{GROUPING}]?[{signs}]$"


def number_pattern(mark: str) -> str:
    """Every number that is written with this decimal mark."""
    group = f"[{GROUPING}{',' if mark == '.' else '.'}]"
    whole = f"([0-9]+|[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+)"
    return f"[-+]?({whole}([{mark}][0-9]*)?|[{mark}][0-9]+)([eE][-+]?[0-9]+|[{GROUPING}]?%)?"


_PATTERNS = {mark: re.compile(number_pattern(mark)) for mark in ".,"}
_CURRENCY = re.compile(currency_pattern(CURRENCIES))
_TO_NARROW = str.maketrans(WIDE, NARROW)


def marks_of(cell: str) -> set[str]:
    """The decimal marks under which a cell is a number: none, one, or both as for 1,234."""
    text = _CURRENCY.sub(r"\1", clean(cell).translate(_TO_NARROW), count=1)
    return {mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text)}


def is_number(cell: str) -> bool:
    return bool(_PATTERNS["."].fullmatch(cell) or marks_of(cell))


def is_missing(cell: str) -> bool:
    text = clean(cell)
    return not text or text.lower() in MISSING_MARKERS
