"""Text as numbers: decimal commas, thousands, percentages, and words that are none of these."""

import re

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers import spelling
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.guessing import notation
from cutline.data.readers.raw_column import RawColumn
from cutline.data.readers.sql import literal, literals, matches
from cutline.text.formats import plural

NAN = "CAST('nan' AS DOUBLE)"


class NotNumbersError(InputError):
    """A column holds a word, so it may still be read as categories."""


def plain_number(raw: RawColumn, mark: str | None, allow_markers: bool) -> str:
    """The quick reading: NaN for an allowed gap, and NULL for a cell that needs `any_number`."""
    text = raw.text
    digits = f"replace({text}, ',', '.')" if mark == "," else text
    number = f"try_cast({digits} AS DOUBLE)"
    # DuckDB would read the code 1_2 as twelve.
    if barred := ["_"] * raw.may_hold_underscores + ["."] * (mark != "."):
        is_plain = " AND ".join(f"NOT contains({text}, '{each}')" for each in barred)
        number = f"CASE WHEN {is_plain} THEN {number} END"
    if not allow_markers:  # so a gap is not expected, and the look for one is spared
        return number
    return f"coalesce({number}, CASE WHEN {text} IS NULL OR {_is_marker(text)} THEN {NAN} END)"


def any_number(raw: RawColumn, mark: str, allow_markers: bool) -> str:
    """The full reading: NaN for a missing cell, and NULL for one that is not a number."""
    text = notation.digits_and_marks(raw)
    grouping = spelling.GROUPING + ("," if mark == "." else ".")
    digits = f"regexp_replace({text}, {literal(f'[{grouping}]')}, '', 'g')"
    # Moving the exponent gives the float nearest to 0.07 for 7%, which dividing does not.
    standard = f"replace(replace({digits}, ',', '.'), '%', 'e-2')"
    is_missing = f"{raw.clean} IS NULL OR {allow_markers and _is_marker(raw.clean)}"
    return (
        f"coalesce({plain_number(raw, mark, allow_markers=False)}, "
        f"CASE WHEN {is_missing} THEN {NAN} WHEN {matches(text, spelling.number_pattern(mark))} "
        f"THEN try_cast({standard} AS DOUBLE) END)"
    )


def whole_number(raw: RawColumn) -> str:
    """Every digit of an integer, and NULL for any other cell."""
    is_whole = matches(raw.clean, spelling.WHOLE)
    return f"CASE WHEN {is_whole} THEN try_cast({raw.clean} AS BIGINT) END"


def checked_number(raw: RawColumn, allow_markers: bool) -> str:
    """The column as numbers, once every cell is known to be one or to be missing."""
    if raw.is_numeric:
        return f"CAST({raw.field} AS TINYINT)" if raw.type == "BOOLEAN" else raw.value
    mark = notation.decimal_mark(raw)
    number = any_number(raw, mark, allow_markers)
    found = raw.first(f"{number} IS NULL")
    if found is None:
        return number
    if fold(found.cell) == fold(raw.name):
        raise repeated_header(found.words)
    raise NotNumbersError(
        ERRORS.say("not_a_number", found=found.words, fix=_fix(raw, found.cell, mark))
    )


def repeated_header(words: str) -> InputError:
    return InputError(ERRORS.say("repeated_header", found=words))


def _fix(raw: RawColumn, cell: str, mark: str) -> str:
    if spelling.is_missing(cell):
        (amount,) = raw.rows.summarise(f"count_if({raw.clean} = {literal(cell)})")
        return ERRORS.say("stands_for_missing", rows=plural(amount, "row"))
    if set(cell) & set(spelling.CURRENCIES):
        return ERRORS.say("one_currency")
    if spelling.is_number(cell):
        return ERRORS.say("one_decimal_mark", mark=mark)
    if re.search("[0-9]", cell):
        return ERRORS.say("only_the_number")
    return ERRORS.say("check_the_column")


def _is_marker(text: str) -> str:
    return f"list_contains([{literals(sorted(spelling.MISSING_MARKERS))}], lower({text}))"
