"""A log's times as consecutive periods."""

import numpy as np

from cutline.analyses.monitor.log.log_counts import Periods
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.common.errors import InputError
from cutline.common.parallel import gathered, mapped
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.periods import period_name, period_starts

MOST_PERIODS = 10_000  # a year of hours, or 27 years of days
_LEAST_CODE = 190_000  # from here on, numbers such as 202612 and 202701 may be neighbours
_LONGEST_PERIOD = 366
_DAY = np.timedelta64(1, "D")


def periods_of(
    times: Column, period: str, extremes: tuple[np.datetime64, np.datetime64] | None = None
) -> tuple[Periods, Array]:
    """And each row's place among them. `extremes` replace the first and last of `times`."""
    if times.values.dtype.kind == "M":
        return _of_dates(times, period, *(extremes or times.bounds))
    numbers, codes = dense_codes(times.values, narrow=True)
    if (numbers.dtype.kind == "f" and not (np.abs(numbers) < 2**62).all()) or (numbers % 1).any():
        raise InputError(LOG_ERRORS.say("fractional_times", name=times.name))
    if len(numbers) > MOST_PERIODS:
        raise InputError(LOG_ERRORS.say("many_numbers", name=times.name, most=MOST_PERIODS))
    every = numbers = numbers.astype(np.int64)
    step = int(np.gcd.reduce(np.diff(numbers))) or 1
    if numbers[-1] < _LEAST_CODE and int(numbers[-1]) - int(numbers[0]) < step * MOST_PERIODS:
        every = np.arange(numbers[0], numbers[-1] + 1, step)
    if len(every) > len(numbers):
        codes = gathered(every.searchsorted(numbers), codes)
    return Periods(every.tolist(), None, every), codes


def _of_dates(
    times: Column, period: str, first: np.datetime64, last: np.datetime64
) -> tuple[Periods, Array]:
    low, high = first.astype("M8[D]"), last.astype("M8[D]")
    days = np.arange(low, min(high, low + MOST_PERIODS * 31) + _LONGEST_PERIOD + 1)
    starts, places = np.unique(period_starts(days, period), return_inverse=True)
    size = int(places[min((high - low) // _DAY, len(days) - 1)]) + 1
    if size > MOST_PERIODS or days[-1] <= high:
        facts = {"name": times.name, "first": str(low), "last": str(high), "most": MOST_PERIODS}
        raise InputError(LOG_ERRORS.say("many_periods", **facts))
    places = places.astype(np.int16)
    codes = mapped(
        lambda part: places.take(part.astype("M8[D]").view(np.int64) - low.astype(np.int64)),
        times.values,
        np.int16,
    )
    keys = [period_name(day, period) for day in starts[:size].tolist()]
    periods = Periods(keys, period, starts[:size])
    has_clock = first != low or last != high
    if period == "day" and not has_clock:
        return periods, codes
    bounds, reached = starts.astype("M8[D]"), last if has_clock else high + 1
    covered = (
        float((min(reached, end) - max(first, start)) / (end - start))
        for start, end in (bounds[:2], bounds[size - 1 : size + 1])
    )
    return Periods(*periods[:3], *covered), codes
