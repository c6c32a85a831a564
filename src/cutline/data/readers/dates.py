"""Text as dates, in the spellings that cannot be confused."""

from cutline.common.errors import InputError
from cutline.data.readers.raw_column import RawColumn
from cutline.data.readers.sql import literal, literals, matches

_TIME = r"(?:,?[ T]+(.+))?"
_YEAR_FIRST = rf"(\d{{4}})(?:[-/.]|년|年) ?(\d\d?)(?:[-/.]|월|月) ?(\d\d?)(?:\.|일|日)?{_TIME}"
_YEAR_LAST = rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{{4}}){_TIME}"
_SHORT_YEAR = rf"(\d\d?)[-/.](\d\d?)[-/.](\d\d){_TIME}"
_CLOCKS = ("", " %H:%M:%S", " %H:%M", " %I:%M:%S %p", " %I:%M %p")
_NAMED_MONTHS = [
    day.replace("%b", month) + clock
    for day in ("%d %b %Y", "%d-%b-%y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y", "%d%b%Y")
    for month in ("%b", "%B")
    for clock in _CLOCKS
]
_SHORT_DAYS = {"dmy": "%d-%m-%y", "mdy": "%m-%d-%y", "ymd": "%y-%m-%d"}


def checked_date(raw: RawColumn, order: str | None) -> str:
    """The column as timestamps, once every cell is known to be a date or empty."""
    if raw.is_date:
        return raw.value
    date = _any_date(raw.clean, order or _evident_order(raw), short_years=order is not None)
    if found := raw.first(f"{raw.clean} IS NOT NULL AND {date} IS NULL"):
        fix = "Write it as 2024-01-31"
        if found.cell.replace(".", "", 1).isdigit():
            fix = "If it is a spreadsheet's day number, format the column as dates and save again"
        raise InputError(f"{found.words}, which is not a date. {fix}.")
    return date


def _evident_order(raw: RawColumn) -> str:
    """Day first or month first, as shown by a day past the twelfth anywhere in the column."""
    text = raw.clean
    first, second = (
        f"try_cast(regexp_extract({text}, {literal(f'^{_YEAR_LAST}$')}, {group}) AS INTEGER)"
        for group in (1, 2)
    )
    day_first, month_first = raw.rows.summarise(f"bool_or({first} > 12)", f"bool_or({second} > 12)")
    unsure = matches(text, _SHORT_YEAR)
    if not (day_first or month_first):
        unsure += f" OR {first} <> {second}"
    if found := raw.first(unsure):
        raise InputError(
            f"{found.words}, where day and month cannot be told apart. "
            "Pass --date-order dmy, mdy or ymd, or write dates as 2024-01-31."
        )
    return "dmy" if day_first else "mdy"


def _any_date(text: str, order: str, short_years: bool) -> str:
    def rewritten(pattern: str, layout: str) -> str:
        return f"trim(regexp_replace({text}, {literal(f'^{pattern}$')}, {literal(layout)}))"

    def parsed(cell: str, formats: list[str]) -> str:
        return f"try_strptime({cell}, [{literals(formats)}])"

    def standard(cell: str) -> str:
        zoned = matches(cell, r".*:\d\d(\.\d+)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)")
        in_utc = f"make_timestamp(epoch_us(try_cast({cell} AS TIMESTAMPTZ)))"
        twelve_hour = parsed(cell, [f"%Y-%m-%d{clock}" for clock in _CLOCKS if "%p" in clock])
        return (
            f"CASE WHEN {zoned} THEN {in_utc} WHEN {matches(cell, '(?i).*[ap]m')} "
            f"THEN {twelve_hour} ELSE try_cast({cell} AS TIMESTAMP) END"
        )

    day, month = (r"\2", r"\1") if order == "mdy" else (r"\1", r"\2")
    short_formats = [_SHORT_DAYS[order] + clock for clock in _CLOCKS]
    readings = {
        _YEAR_FIRST: standard(rewritten(_YEAR_FIRST, r"\1-\2-\3 \4")),
        _YEAR_LAST: standard(rewritten(_YEAR_LAST, rf"\3-{month}-{day} \4")),
        _SHORT_YEAR: parsed(rewritten(_SHORT_YEAR, r"\1-\2-\3 \4"), short_formats)
        if short_years
        else "NULL",
        r"(19|20)\d\d(\d{4}|-\d\d)?": parsed(text, ["%Y", "%Y-%m", "%Y%m%d"]),
        r".*\d.*[A-Za-z]{3}.*\d.*|[A-Za-z]{3}.*\d{4}.*": parsed(text, _NAMED_MONTHS),
    }
    cases = " ".join(f"WHEN {matches(text, shape)} THEN {how}" for shape, how in readings.items())
    return f"CASE {cases} END"
