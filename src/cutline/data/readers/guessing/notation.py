"""How a column of text is written: as numbers or not, its decimal mark, and its date order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse, islice

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers import spelling
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import clean
from cutline.data.readers.raw_column import RawColumn
from cutline.data.readers.sql import literal, matches

_WHOLE = re.compile(spelling.WHOLE)
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")


def looks_whole(raw: RawColumn) -> bool:
    return all(
        _WHOLE.fullmatch(clean(each)) or spelling.is_missing(each)
        for each in filterfalse(_WHOLE.fullmatch, raw.sample)
    )


def looks_numeric(raw: RawColumn) -> bool:
    """Whether the first rows hold only quantities. A code such as 007 is not one."""
    others = list(filterfalse(_PLAIN_NUMBER.fullmatch, raw.sample))  # usually few or none
    if any(re.fullmatch(spelling.ZERO_PADDED, clean(each)) for each in others):
        return False
    allowed = {"inf", "infinity"}
    if any(map(spelling.is_number, raw.sample)):
        allowed.add(fold(raw.name))  # a repeated header, which reading as numbers will report
    return all(
        spelling.is_number(each) or spelling.is_missing(each) or fold(each).lstrip("+-") in allowed
        for each in others
    )


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells show, unless they show both or neither."""
    shown = {marks.pop() for marks in map(spelling.marks_of, cells) if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def file_mark(first_rows: Sequence[Sequence[str]]) -> str | None:
    """The decimal mark that a file's first rows show, in whichever columns."""
    cells = [cell for row in first_rows for cell in row]
    has_commas = any("," in cell for cell in cells)
    return evident_mark(cells if has_commas else islice((c for c in cells if "." in c), 50))


def likely_mark(raw: RawColumn) -> str | None:
    """The mark to try first, if any. A wrong one costs a second pass, and never a wrong number."""
    if raw.options.decimal:
        return raw.options.decimal
    if raw.may_group_by_points and not raw.file_mark:
        return evident_mark(raw.sample)
    if raw.file_mark != "," and not any("," in each for each in raw.sample):
        return "."
    return evident_mark(raw.sample) or raw.file_mark or "."


def decimal_mark(raw: RawColumn) -> str:
    """The mark that was given, else the one that the column shows, else that of its file."""
    if mark := raw.options.decimal or evident_mark(raw.sample):
        return mark
    text = digits_and_marks(raw)
    as_point, as_comma = (matches(text, spelling.number_pattern(mark)) for mark in ".,")
    marked = raw.rows.meeting(f"contains({text}, ',') OR contains({text}, '.')")
    unsure = f"{as_point} AND {as_comma}"
    unsure += "" if raw.may_group_by_points else f" AND contains({text}, ',')"
    points, commas, doubts = marked.summarise(
        f"bool_or({as_point} AND NOT {as_comma})",
        f"bool_or({as_comma} AND NOT {as_point})",
        f"bool_or({unsure})",
    )
    mark = "." if points else "," if commas else raw.file_mark
    if mark is None and doubts and (found := replace(raw, rows=marked).first(unsure)):
        fault = "unsure_comma" if "," in found.cell else "unsure_point"
        raise InputError(ERRORS.say(fault, found=found.words))
    return mark or "."


def digits_and_marks(raw: RawColumn) -> str:
    """The cell in ordinary characters, and without the currency sign if the column has one."""
    narrow = f"translate({raw.clean}, {literal(spelling.WIDE)}, {literal(spelling.NARROW)})"
    is_ascii = f"strlen({raw.text}) = length({raw.text})"
    text = f"CASE WHEN {is_ascii} THEN {raw.clean} ELSE {narrow} END"
    signs = set(spelling.CURRENCIES).intersection("".join(raw.sample))
    if len(signs) != 1:  # amounts in two currencies are not one quantity
        return text
    return f"regexp_replace({text}, {literal(spelling.currency_pattern(signs.pop()))}, '\\1')"


def date_order(raw: RawColumn) -> str:
    """Day first or month first, as shown by a day past the twelfth anywhere in the column."""
    text, year_last = raw.clean, literal(f"^{spelling.YEAR_LAST}$")
    first, second = (
        f"try_cast(regexp_extract({text}, {year_last}, {group}) AS INTEGER)" for group in (1, 2)
    )
    day_first, month_first = raw.rows.summarise(f"bool_or({first} > 12)", f"bool_or({second} > 12)")
    unsure = matches(text, spelling.SHORT_YEAR)
    if not (day_first or month_first):
        unsure += f" OR {first} <> {second}"
    if found := raw.first(unsure):
        raise InputError(ERRORS.say("unsure_date_order", found=found.words))
    return "dmy" if day_first else "mdy"
