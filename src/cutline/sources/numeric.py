"""Text as numbers: decimal commas, thousands, percentages, and words that are none of these."""

import re
from collections.abc import Callable

from cutline.core.columns import fold
from cutline.core.errors import InputError
from cutline.sources import spelling
from cutline.sources.cells import Cells
from cutline.sources.names import clean
from cutline.sources.sql import literal, literals, matches
from cutline.text.formats import plural

NAN = "CAST('nan' AS DOUBLE)"
_WIDE = "".join(chr(ord(each) + 0xFEE0) for each in "0123456789.,+-%") + "\u2212"
_NARROW = "0123456789.,+-%-"


class NotNumbersError(InputError):
    """A column holds a word, so it may still be read as categories."""


def plain_number(cells: Cells) -> str:
    """The quick reading: NaN for an empty cell, and NULL for one that needs `any_number`."""
    text = cells.text
    # DuckDB would read the code 1_2 as twelve.
    return (
        f"CASE WHEN {text} IS NULL THEN {NAN} "
        f"WHEN NOT contains({text}, '_') THEN try_cast({text} AS DOUBLE) END"
    )


def any_number(cells: Cells, mark: str, allow_markers: bool) -> str:
    """The full reading: NaN for a missing cell, and NULL for one that is not a number."""
    text = _narrow(cells)
    grouping = spelling.GROUPING + ("," if mark == "." else ".")
    digits = f"regexp_replace({text}, {literal(f'[{grouping}]')}, '', 'g')"
    # Moving the exponent gives the float nearest to 0.07 for 7%, which dividing does not.
    standard = f"replace(replace({digits}, ',', '.'), '%', 'e-2')"
    markers = literals(sorted(spelling.MISSING_MARKERS) if allow_markers else [""])
    spelled = (
        f"CASE WHEN {cells.clean} IS NULL OR lower({cells.clean}) IN ({markers}) THEN {NAN} "
        f"WHEN {matches(text, spelling.number_pattern(mark))} "
        f"THEN try_cast({standard} AS DOUBLE) END"
    )
    plain = plain_number(cells)
    if mark == ",":
        simple = f"try_cast(replace({cells.text}, ',', '.') AS DOUBLE)"
        unsure = f"contains({cells.text}, '.') OR contains({cells.text}, '_')"
        plain = f"CASE WHEN NOT ({unsure}) THEN {simple} END"
    return f"coalesce({plain}, {spelled})"


def whole_number(cells: Cells) -> str:
    """Every digit of an integer, and NULL for any other cell."""
    is_whole = matches(cells.clean, spelling.WHOLE)
    return f"CASE WHEN {is_whole} THEN try_cast({cells.clean} AS BIGINT) END"


def looks_whole(cells: Cells) -> bool:
    return all(
        re.fullmatch(spelling.WHOLE, clean(each)) or spelling.is_missing(each)
        for each in cells.sample
    )


def looks_numeric(cells: Cells) -> bool:
    """Whether the first rows hold only quantities. A code such as 007 is not one."""
    if any(re.fullmatch(spelling.ZERO_PADDED, clean(each)) for each in cells.sample):
        return False
    allowed = {"inf", "infinity"}
    if any(map(spelling.is_number, cells.sample)):
        allowed.add(fold(cells.name))  # a repeated header, which reading as numbers will report
    return all(
        spelling.is_number(each) or spelling.is_missing(each) or fold(each).lstrip("+-") in allowed
        for each in cells.sample
    )


def decimal_mark(cells: Cells, file_mark: Callable[[], str | None]) -> str:
    """The mark that the column's own cells show, or else the one that its neighbours show."""
    if mark := spelling.evident_mark(cells.sample):
        return mark
    text = _narrow(cells)
    as_point, as_comma = (matches(text, spelling.number_pattern(mark)) for mark in ".,")
    marked = cells.rows.meeting(f"contains({text}, ',') OR contains({text}, '.')")
    unsure = f"{as_point} AND {as_comma} AND contains({text}, ',')"
    points, commas, doubts = marked.summarise(
        f"bool_or({as_point} AND NOT {as_comma})",
        f"bool_or({as_comma} AND NOT {as_point})",
        f"bool_or({unsure})",
    )
    mark = "." if points else "," if commas else file_mark()
    if mark is None and doubts and (found := cells.first(unsure)):
        raise InputError(
            f"{found.words}, where the comma could mark decimals or thousands. "
            "Pass --decimal ',' for decimals or --decimal '.' for thousands."
        )
    return mark or "."


def checked_number(cells: Cells, mark: str, allow_markers: bool) -> str:
    """`any_number`, once every cell is known to be readable by it."""
    number = any_number(cells, mark, allow_markers)
    found = cells.first(f"{number} IS NULL")
    if found is None:
        return number
    if fold(found.cell) == fold(cells.name):
        raise repeated_header(found.words)
    raise NotNumbersError(f"{found.words}, which is not a number. {_fix(cells, found.cell, mark)}")


def repeated_header(words: str) -> InputError:
    return InputError(f"{words}: the header is repeated there. Delete that row.")


def _fix(cells: Cells, cell: str, mark: str) -> str:
    if spelling.is_missing(cell):
        (amount,) = cells.rows.summarise(f"count_if({cells.clean} = {literal(cell)})")
        return (
            f"It stands for a missing value in {plural(amount, 'row')}. Fill in the values, "
            "or pass --drop-missing to leave such rows out."
        )
    if spelling.is_number(cell):
        return f"The decimal mark is taken to be {mark!r}. Use one throughout, and see --decimal."
    if re.search("[0-9]", cell):
        return "Leave only the number in the cell, with no unit or remark."
    return (
        "Check that this is the right column, then correct the cell, or delete the row if it "
        "holds units or totals."
    )


def _narrow(cells: Cells) -> str:
    """The cell with full-width digits and the typographic minus made ordinary."""
    wide = f"translate({cells.clean}, {literal(_WIDE)}, {literal(_NARROW)})"
    return (
        f"CASE WHEN strlen({cells.text}) = length({cells.text}) THEN {cells.clean} ELSE {wide} END"
    )
