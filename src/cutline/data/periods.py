"""Dates as calendar periods."""

import numpy as np

from cutline.common.parallel import gathered
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column

PERIODS = ("day", "week", "month", "quarter", "year")
MOMENT = "moment"  # in place of a period, where each time stands alone
_FEWEST_DATES = 3  # two may be a week or a month apart by chance
_GLANCE = 500


def split_period(text: str) -> tuple[str, str | None]:
    """The column and the period in `date:week`, or the whole text and None."""
    column, _, period = text.rpartition(":")
    period = period.strip().lower()
    return (column, period) if column and period in PERIODS else (text, None)


def period_starts(dates: Array, period: str) -> Array:
    """The first day of each date's period, counted from 1970. Weeks begin on Monday."""
    days = dates.astype("M8[D]").view(np.int64)
    if period == "week":
        return np.subtract(days, (days + 3) % 7)
    if period == "day" or not len(days):
        return days
    found, codes = dense_codes(days)
    months = found.view("M8[D]").astype("M8[M]").view(np.int64)
    months -= months % {"month": 1, "quarter": 3, "year": 12}[period]
    return gathered(months.view("M8[M]").astype("M8[D]").view(np.int64), codes)


def period_name(first_day: int, period: str) -> str:
    day = np.datetime64(first_day, "D")
    if period == "week":
        year, week, _ = day.item().isocalendar()
        return f"{year}-W{week:02}"
    text = str(day)
    if period == "quarter":
        return f"{text[:-6]}-Q{(int(text[-5:-3]) + 2) // 3}"
    return text[: {"day": None, "month": -3, "year": -6}[period]]


def own_period(times: Column) -> str | None:
    """The period that each date stands for, if it is longer than a day.

    Either they were written so, or they all fall on one day of the week or of the month.
    """
    if times.period:
        return times.period
    dates = times.values
    for some in (dates[:: len(dates) // _GLANCE + 1], dates):  # a glance settles most columns
        known = some[~np.isnat(some)]
        if ((days := known.astype("M8[D]")) != known).any():
            return None
        found = dense_codes(days.view(np.int64))[0] if len(days) else np.empty(0, np.int64)
        period = _spacing(found) if len(found) >= _FEWEST_DATES else None
        if period is None and len(found) >= _FEWEST_DATES:
            return None
    return period


def _spacing(days: Array) -> str | None:
    dates = days.astype("M8[D]")
    months = dates.astype("M8[M]")
    are_last = ((dates + 1).astype("M8[M]") > months).all()
    if are_last or not np.diff((dates - months).view(np.int64)).any():
        step = np.gcd.reduce(np.diff(months.view(np.int64)))
        return "year" if step % 12 == 0 else "quarter" if step % 3 == 0 else "month"
    return None if (np.diff(days) % 7).any() else "week"
