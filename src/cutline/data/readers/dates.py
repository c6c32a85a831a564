"""Text as dates, in the spellings that cannot be confused."""

import re
from collections.abc import Iterable

from cutline.common.errors import InputError
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import clean
from cutline.data.readers.guessing.notation import date_order
from cutline.data.readers.raw_column import RawColumn
from cutline.data.readers.spelling import ISO_DATE, SHORT_YEAR, YEAR_FIRST, YEAR_LAST, is_missing
from cutline.data.readers.sql import literal, literals, matches

_CLOCKS = ("", " %H:%M:%S", " %H:%M", " %I:%M:%S %p", " %I:%M %p")
_NAMED_MONTHS = [
    day.replace("%b", month) + clock
    for day in ("%d %b %Y", "%d-%b-%y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y", "%d%b%Y")
    for month in ("%b", "%B")
    for clock in _CLOCKS
]
_PLAIN = r"[-0-9]+( [0-9:.]+)?"
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_OFFSET = r" ?(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?"
_ZONE_NAME = r" ?[\[(]?(?:Z|UTC|[A-Z]{1,4}T|MSK|[A-Z][a-z]+/[\w/+-]+)[\])]?"
_SHORT_DAYS = {"dmy": "%d-%m-%y", "mdy": "%m-%d-%y", "ymd": "%y-%m-%d"}
_YEAR = r"((?:19|20)\d\d)"
# Each is read as its first day.
_WHOLE_PERIODS = {
    "week": rf"{_YEAR}[- ]?[Ww](\d\d?)",
    "month": rf"{_YEAR}(?:[-/M]|년 ?|年)(\d\d?)(?:월|月)?|{_YEAR}(\d\d)",
    "quarter": rf"{_YEAR}(?:[- ]?[Qq]([1-4])|년 ?([1-4])분기)",
    "year": _YEAR,
}
_SPAN = r"(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d"  # as pandas writes a week


def written_period(cells: Iterable[str]) -> str | None:
    """The period that all these cells name, as 2026-W07 names a week."""
    texts = [clean(each) for each in cells if not is_missing(each)]
    for period, shape in _WHOLE_PERIODS.items():
        if texts and all(re.fullmatch(shape, each) for each in texts):
            return period
    return None


def checked_date(raw: RawColumn) -> str:
    """The column as timestamps, once every cell is known to be a date or empty."""
    if raw.is_date:
        return raw.value
    if raw.sample and all(map(ISO_DATE.fullmatch, raw.sample)):
        # Planning the query for every spelling takes longer than reading a million plain dates.
        cast = f"try_cast({raw.text} AS TIMESTAMP)"
        is_read = f"{matches(raw.text, ISO_DATE.pattern)} AND {cast} IS NOT NULL"
        if not raw.first(f"{raw.text} IS NOT NULL AND NOT ({is_read})"):
            return cast
    order = raw.options.date_order
    date = _any_date(raw.clean, order or date_order(raw), short_years=order is not None)
    if found := raw.first(f"{raw.clean} IS NOT NULL AND {date} IS NULL"):
        fix = ERRORS.say("write_iso_date")
        if found.cell.replace(".", "", 1).isdigit():
            fix = ERRORS.say("day_number")
        raise InputError(ERRORS.say("not_a_date", found=found.words, fix=fix))
    return date


def _own_clock(text: str) -> str:
    """The time as written, so that a row falls on its local day: with no zone, and 오후 as PM."""
    for pattern, layout in (
        (rf"({_CLOCK}(?: ?[AaPp][Mm])?)(?:{_OFFSET})?(?:{_ZONE_NAME})?$", r"\1"),
        (rf"오전 ?({_CLOCK})$", r"\1 AM"),
        (rf"오후 ?({_CLOCK})$", r"\1 PM"),
    ):
        text = f"regexp_replace({text}, {literal(pattern)}, {literal(layout)})"
    return text


def _any_date(text: str, order: str, short_years: bool) -> str:
    def rewritten(pattern: str, layout: str) -> str:
        return f"trim(regexp_replace({text}, {literal(f'^(?:{pattern})$')}, {literal(layout)}))"

    def parsed(cell: str, formats: list[str]) -> str:
        return f"try_strptime({cell}, [{literals(formats)}])"

    def standard(cell: str) -> str:
        twelve_hour = parsed("cell", [f"%Y-%m-%d{clock}" for clock in _CLOCKS if "%p" in clock])
        either = (
            f"CASE WHEN {matches('cell', '(?i).*[ap]m')} THEN {twelve_hour} "
            f"WHEN {matches('cell', _PLAIN)} THEN try_cast(cell AS TIMESTAMP) END"
        )
        return (
            f"CASE WHEN {matches(cell, _PLAIN)} THEN try_cast({cell} AS TIMESTAMP) "
            f"ELSE list_transform([{_own_clock(cell)}], lambda cell: {either})[1] END"
        )

    day, month = (r"\2", r"\1") if order == "mdy" else (r"\1", r"\2")
    short_formats = [_SHORT_DAYS[order] + clock for clock in _CLOCKS]
    week, months, quarter, year = _WHOLE_PERIODS.values()
    monday = parsed(rewritten(week, r"\1-\2-1"), ["%G-%V-%u"])
    weeks, quarters = rewritten(week, r"\2"), rewritten(quarter, r"\2\3")
    quarter_start = f"left({text}, 4) || '-' || (3 * try_cast({quarters} AS INTEGER) - 2)"
    readings = {
        YEAR_FIRST: standard(rewritten(YEAR_FIRST, r"\1-\2-\3 \4")),
        YEAR_LAST: standard(rewritten(YEAR_LAST, rf"\3-{month}-{day} \4")),
        SHORT_YEAR: parsed(_own_clock(rewritten(SHORT_YEAR, r"\1-\2-\3 \4")), short_formats)
        if short_years
        else "NULL",
        rf"{year}(\d{{4}})?": parsed(text, ["%Y", "%Y%m%d"]),
        months: parsed(rewritten(months, r"\1\3-\2\4"), ["%Y-%m"]),
        # Most years have no week 53.
        week: f"CASE WHEN week({monday}) = try_cast({weeks} AS INTEGER) THEN {monday} END",
        quarter: parsed(quarter_start, ["%Y-%m"]),
        _SPAN: parsed(rewritten(_SPAN, r"\1"), ["%Y-%m-%d"]),
        r".*\d.*[A-Za-z]{3}.*\d.*|[A-Za-z]{3}.*\d{4}.*": parsed(_own_clock(text), _NAMED_MONTHS),
    }
    cases = " ".join(f"WHEN {matches(text, shape)} THEN {how}" for shape, how in readings.items())
    return f"CASE {cases} END"


def period_in(raw: RawColumn) -> str | None:
    """`written_period` of a column's first rows."""
    if raw.is_integer:
        first = raw.rows.select([raw.text]).limit(100).fetchall()
        return written_period(each for (each,) in first if each)
    return written_period(raw.sample)
