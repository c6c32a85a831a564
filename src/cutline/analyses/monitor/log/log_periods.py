"""A log's times as consecutive periods."""

from contextlib import suppress

import numpy as np

from cutline.analyses.monitor.log.log_counts import Periods
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.monitor.log.log_plan import LogPlan
from cutline.common.errors import InputError
from cutline.common.parallel import gathered, mapped
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.periods import PERIODS, own_period, period_name, period_starts

MOST_PERIODS = 10_000  # a year of hours, or 27 years of days
_LEAST_CODE = 190_000  # from here on, numbers such as 202612 and 202701 may be neighbours
_MOST_EMPTY = 50  # more, if they are most of the periods too, mean codes such as 2612 and 2701
DAY_CODES = 19_000_101, 21_000_101
_LONGEST_PERIOD = 366
_DAY = np.timedelta64(1, "D")


def periods_of(
    times: Column, plan: LogPlan, extremes: tuple[np.datetime64, np.datetime64] | None = None
) -> tuple[Periods, Array]:
    """And each row's place among them. `extremes` replace the first and last of `times`."""
    if times.values.dtype.kind == "M":
        return _of_dates(times, plan, *(extremes or times.bounds))
    numbers, codes = dense_codes(times.values, narrow=True)
    if (numbers.dtype.kind == "f" and not (np.abs(numbers) < 2**62).all()) or (numbers % 1).any():
        raise InputError(LOG_ERRORS.say("fractional_times", name=times.name))
    if len(numbers) > MOST_PERIODS:
        raise InputError(LOG_ERRORS.say("many_numbers", name=times.name, most=MOST_PERIODS))
    every = numbers = numbers.astype(np.int64)
    if (days := _as_days(numbers)) is not None:
        periods, places = _of_dates(Column(times.name, days), plan, days[0], days[-1])
        return periods, gathered(places, codes)
    step = int(np.gcd.reduce(np.diff(numbers))) or 1
    size = (int(numbers[-1]) - int(numbers[0])) // step + 1
    most = min(len(numbers) + max(len(numbers), _MOST_EMPTY), MOST_PERIODS)
    if numbers[-1] < _LEAST_CODE and size <= most:
        every = np.arange(numbers[0], numbers[-1] + 1, step)
    if len(every) > len(numbers):
        codes = gathered(every.searchsorted(numbers), codes)
    return Periods(every.tolist(), None, every), codes


def _as_days(numbers: Array) -> Array | None:
    """Where all of these, which are in order, are dates such as 20260105."""
    if DAY_CODES[0] <= numbers[0] and numbers[-1] < DAY_CODES[1]:
        with suppress(ValueError):
            return np.array([f"{t[:4]}-{t[4:6]}-{t[6:]}" for t in map(str, numbers)], "M8[D]")
    return None


def _period_for(times: Column, own: str | None, plan: LogPlan) -> str:
    if not plan.is_period_stated:
        return max(plan.period, own or "day", key=PERIODS.index)
    if times.period and PERIODS.index(times.period) > PERIODS.index(plan.period):
        facts = {"name": times.name, "own": times.period, "stated": plan.period}
        raise InputError(LOG_ERRORS.say("shorter_period", **facts))
    return plan.period


def _of_dates(
    times: Column, plan: LogPlan, first: np.datetime64, last: np.datetime64
) -> tuple[Periods, Array]:
    low, high = first.astype("M8[D]"), last.astype("M8[D]")
    has_clock = first != low or last != high
    own = None if has_clock else own_period(times)
    period = _period_for(times, own, plan)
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
    if not has_clock and PERIODS.index(period) <= PERIODS.index(own or "day"):
        return periods, codes
    bounds, reached = starts.astype("M8[D]"), last if has_clock else high + 1
    if own:  # each date stands for the whole of its own period
        own_starts = period_starts(days, own).astype("M8[D]")
        first, reached = own_starts[0], own_starts[own_starts > high][0]
    covered = (
        float((min(reached, end) - max(first, start)) / (end - start))
        for start, end in (bounds[:2], bounds[size - 1 : size + 1])
    )
    return Periods(*periods[:3], *covered), codes
