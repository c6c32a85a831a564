"""Dates as calendar periods."""

import numpy as np

from cutline.common.parallel import gathered
from cutline.common.sorting import dense_codes
from cutline.common.types import Array

PERIODS = ("day", "week", "month", "quarter", "year")
MOMENT = "moment"  # in place of a period, where each time stands alone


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
