"""Dates as numbers that recur in later rows: the month, the weekday, the hour and so on.

The day of the month is not among them. With it a model could learn each day's luck from its
training rows, and a random split would reward it for that.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers import spelling
from cutline.data.readers.arrays import interpret
from cutline.data.roles import Kind
from cutline.training.time_zones import on_clock, split_zone

HOUR, DAY = 3_600, 86_400  # seconds
_RARELY, _MOSTLY = 0.005, 0.5  # shares of the training rows that are at midnight exactly


def _months(seconds: Array) -> Array:
    days, codes = dense_codes(seconds // DAY)  # the calendar is slow, and rows share days
    return days.astype("M8[D]").astype("M8[M]").view(np.int64)[codes]


# Each takes whole seconds since 1970, which began on a Thursday.
CALENDAR: dict[str, Callable[[Array], Array]] = {
    "year": lambda seconds: _months(seconds) // 12 + 1970,
    "month": lambda seconds: _months(seconds) % 12 + 1,
    "weekday": lambda seconds: (seconds // DAY + 3) % 7,
    "weekend": lambda seconds: (seconds // DAY + 3) % 7 >= 5,
    "hour": lambda seconds: seconds % DAY // HOUR,
}
# A sine and a cosine let a linear model see that December is beside January.
_CYCLES, _WAVES = {"month": 12, "hour": 24}, {"sin": np.sin, "cos": np.cos}
RECURRING = ("month", "weekday", "hour")
MISSING = "missing"
PART_NAMES = (*CALENDAR, *(f"{unit}_{wave}" for unit in _CYCLES for wave in _WAVES), MISSING)


def part_values(name: str, seconds: Array) -> Array:
    """One of `PART_NAMES` for each date. NaN stays NaN."""
    gaps = np.isnan(seconds)
    if name == MISSING:
        return gaps.astype(float)
    unit, _, wave = name.partition("_")
    values = CALENDAR[unit](np.where(gaps, 0, seconds).astype(np.int64))
    if wave:  # rounded, so that equal heights of the wave are equal numbers
        values = _WAVES[wave](2 * np.pi * values / _CYCLES[unit]).round(12)
    return np.where(gaps, np.nan, values)


@dataclass(frozen=True)
class DatePart:
    """One column of the matrix. It is held to the training rows' range, as a later year is."""

    name: str
    low: float = 0.0
    high: float = 0.0
    centre: float = 0.0
    spread: float = 1.0

    @property
    def unit(self) -> str:
        return "weekday" if self.name == "weekend" else self.name.partition("_")[0]

    def encode(self, seconds: Array) -> Array:
        held = part_values(self.name, seconds).clip(self.low, self.high)
        return np.nan_to_num((held - self.centre) / self.spread)


@dataclass(frozen=True)
class Dates:
    """How one column's dates are read, and the parts that are taken from them."""

    order: str | None = None  # of day and month, so that a few new rows need not show it
    zones: tuple[str, ...] = ()  # all that the training rows had; "" is none
    parts: tuple[DatePart, ...] = tuple(map(DatePart, PART_NAMES))
    # The training rows' months, weekdays and hours, of those that are parts. Others are average.
    seen: Mapping[str, Sequence[int]] = field(default_factory=dict)
    midnight_share: float = 1.0  # of the training rows' dates, those at 00:00:00

    @classmethod
    def learnt(cls, column: Column, rows: Array, options: ReadOptions) -> "Dates":
        """From a column of levels, of which `rows` are the training rows."""
        zones = tuple(sorted(zones_in(column if len(rows) == len(column) else column.take(rows))))
        return cls(options.date_order or _evident_order(column), zones)

    @property
    def clock(self) -> str:
        """The zone into which new dates are converted, or "" if they are read as written."""
        return self.zones[0] if len(self.zones) == 1 else ""

    @property
    def knows_midnight(self) -> bool:
        """Whether it was a usual time in training, as it is with hourly rows."""
        return self.midnight_share > _RARELY

    def read(self, column: Column, options: ReadOptions) -> Column:
        """A column of levels as seconds since 1970 on the training rows' clock, with NaN gaps."""
        used, codes = dense_codes(column.values)
        cells = [str((column.levels or ())[code]) if code >= 0 else "" for code in used.tolist()]
        texts, zones = zip(*map(split_zone, cells), strict=True) if cells else ((), ())
        places = np.where(list(map(spelling.is_missing, texts)), -1, np.arange(len(texts)))
        distinct = Column(
            column.name, places, texts, locate=lambda at: column.locate(int((codes == at).argmax()))
        )
        asked = options.changed(date_order=options.date_order or self.order)
        times = interpret(distinct, Kind.DATE, asked).values.astype("M8[s]")
        for zone in set(zones) - {"", self.clock} if self.clock else ():
            is_there = np.array(zones) == zone
            times[is_there] = on_clock(times[is_there], zone, self.clock)
        seconds = np.where(np.isnat(times), np.nan, times.view(np.int64))
        return Column(column.name, seconds[codes], locate=column.locate)

    def without(self, units: Collection[str]) -> "Dates":
        kept = (part for part in self.parts if part.unit not in units)
        return replace(self, parts=tuple(kept))

    def fitted(self, seconds: Array) -> "Dates":
        """With the parts that vary among these dates, each with its range and scale."""
        parts = []
        for name in (part.name for part in self.parts):
            values = part_values(name, seconds)
            values = values[~np.isnan(values)]
            if len(values) and np.ptp(values):
                figures = values.min(), values.max(), values.mean(), values.std()
                parts.append(DatePart(name, *map(float, figures)))
        known = seconds[~np.isnan(seconds)].astype(np.int64)
        seen = {
            unit: np.flatnonzero(np.bincount(CALENDAR[unit](known))).tolist()
            for unit in RECURRING
            if any(part.unit == unit for part in parts)
        }
        at_midnight = float(np.mean(known % DAY == 0)) if len(known) else 1.0
        return replace(self, parts=tuple(parts), seen=seen, midnight_share=at_midnight)

    def unseen(self, seconds: Array) -> dict[str, Array]:
        """By unit, which dates have a month, weekday or hour that no training row had."""
        return {
            unit: ~np.isin(part_values(unit, seconds), values) & ~np.isnan(seconds)
            for unit, values in self.seen.items()
        }

    def lack_time(self, raw: Column, seconds: Array) -> Array:
        """Which of a column of levels have lost a time of day that the model uses."""
        if "hour" not in self.seen or self.midnight_share > _MOSTLY:
            return np.zeros(len(seconds), bool)
        lacks: Array = seconds % DAY == 0
        if self.knows_midnight:  # so a written 00:00 is believed
            lacks[lacks] = [":" not in str((raw.levels or ())[code]) for code in raw.values[lacks]]
        return lacks

    def encode(self, seconds: Array) -> Array:
        learnt = {
            unit: np.where(new, np.nan, seconds) for unit, new in self.unseen(seconds).items()
        }
        columns = [part.encode(learnt.get(part.unit, seconds)) for part in self.parts]
        return np.array(columns).reshape(-1, len(seconds)).T


def zones_in(column: Column) -> set[str]:
    """The zones of a column of levels, with "" for dates that have none."""
    levels, used = column.levels or (), column.tally.values
    cells = (str(levels[code]) for code in used.tolist())
    return {split_zone(cell)[1] for cell in cells if not spelling.is_missing(cell)}


def _evident_order(column: Column) -> str | None:
    """Day first or month first, where a day past the twelfth shows it."""
    for level in column.levels or ():
        found = re.fullmatch(spelling.YEAR_LAST, str(level))
        if found and max(int(found[1]), int(found[2])) > 12:
            return "dmy" if int(found[1]) > 12 else "mdy"
    return None
