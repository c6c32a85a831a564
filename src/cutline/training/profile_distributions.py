"""Each column's rows counted by class. Only the counts are kept, never the rows."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from cutline.common.types import Array, Label
from cutline.data.columns import Column
from cutline.data.labels import plain
from cutline.training.by_class import ColumnByClass
from cutline.training.date_parts import part_values
from cutline.training.features import LARGEST, level_indexes
from cutline.training.profile_bins import Bins, bin_count, date_bins, is_heavy_tailed, number_bins
from cutline.training.value_codes import value_codes

FEWEST_NAMED = 5  # rows. A rarer value may be a name or an address.
FEW_LEVELS = 10  # among so few, a rare one is hidden only from a page, which is made to be shared
_MOST_BARS, _MOST_ORDERED_BARS = 12, 31
_HOURS = 24  # no cycle has more places
_SMALL_COUNT = 100  # a whole number below this, such as of children, names nobody
_SPIKE = 1 / 3  # one value with this share of the rows would dwarf a histogram's other bins
_NUMBER = re.compile(r"(^-)?[0-9][0-9,]*(\.[0-9]+)?")

Cycle = Literal["month", "weekday", "hour"]
CYCLES: tuple[Cycle, ...] = get_args(Cycle)
Measure = Literal["value", "date", "length", "repeats", "presence"] | Cycle
PartKind = Literal[
    "value",
    "rare",  # a value that a page must not name
    "other",
    "suspicious_zero",
    "missing_zero",
    "below",
    "above",
    "infinite",
    "filled",
    "constant",
    "missing",
]


class Part(NamedTuple):
    """Rows that are drawn as one group of bars."""

    kind: PartKind
    counts: Array  # of each class
    value: Label | None = (
        None  # for "other", how many different values; for a tail, where it starts
    )


class Distribution(NamedTuple):
    """Bars alone, or a histogram with bars for what lies outside it. Each row is counted once."""

    measure: Measure
    parts: Sequence[Part]
    bins: Bins | None = None
    heights: Array | None = None  # for each bin, the rows of each class
    cycles: Mapping[Cycle, "Distribution"] = {}  # of dates, those that vary


class ClassCounter(ColumnByClass):
    """Counts one column's rows by class, into the bins and bars of its picture."""

    def numbers(
        self, ordered: Array, *, measure: Measure = "value", zeros: PartKind | None = None
    ) -> Distribution:
        """`ordered` are the finite values, sorted. `zeros` says why they are to be set apart."""
        by_class = _SortedClasses(self.sorted_classes)
        parts = []
        if zeros:
            parts.append(Part(zeros, by_class.between(0, 0)))
            ordered = ordered[ordered != 0]
        ends = [Part("infinite", by_class.outside(-LARGEST, LARGEST)), Part("missing", self.gaps)]
        distinct = _lowest_distinct(ordered, _MOST_BARS + 1)
        if len(distinct) <= (0 if measure == "date" else _MOST_BARS):
            bars = [_named(plain(each), by_class.between(each, each)) for each in distinct]
            return Distribution(measure, _filled([*bars, *parts, *ends]))
        spikes = [] if measure == "date" else _spikes(ordered)
        for value in spikes:
            parts.append(_named(plain(value), by_class.between(value, value)))
            ordered = ordered[ordered != value]
        by_class.remove([*spikes, *[0] * bool(zeros)])
        totals = self.table.totals
        count = bin_count(len(ordered), int(totals[totals > 0].min()))
        bins = (date_bins if measure == "date" else number_bins)(ordered, count)
        low, high = bins.edges[[0, -1]].tolist()
        below = Part("below", by_class.outside(low, np.inf, LARGEST), low)
        above = Part("above", by_class.outside(-np.inf, high, LARGEST), high)
        for tail, end in ((below, ordered[0]), (above, ordered[-1])):
            # A tail of one repeated value is a code, such as -999, and is worth naming.
            is_code = tail.counts.sum() == by_class.between(end, end).sum() >= FEWEST_NAMED
            parts.append(
                _named(plain(end), tail.counts) if is_code and measure == "value" else tail
            )
        return Distribution(measure, _filled([*parts, *ends]), bins, by_class.binned(bins.edges))

    def levels(self, rows: Mapping[Label, int], *, is_ordinal: bool = False) -> Distribution:
        """`rows` counts each level of the column: lowest first, if it is ordinal."""
        is_ordered = is_ordinal or not any(isinstance(level, str) for level in rows)
        commonest = Counter(rows).most_common(_MOST_ORDERED_BARS if is_ordered else _MOST_BARS)
        fewest = 0 if is_ordinal or len(rows) <= FEW_LEVELS else FEWEST_NAMED
        shown = [level for level, amount in commonest if amount >= fewest]
        shown = [level for level in rows if level in shown] if is_ordinal else _in_order(shown)
        *named, rest = self.counts(level_indexes(self.condensed.column, shown), len(shown) + 1)
        missing = self.gaps
        if is_ordinal and len(shown) == len(rows):
            missing = rest  # with marks such as NA, which are none of its levels
        parts = [
            Part("value", each, level) if is_ordinal else _named(level, each)
            for level, each in zip(shown, named, strict=True)
        ]
        others = [Part("other", rest - missing, len(rows) - len(shown)), Part("missing", missing)]
        return Distribution("value", [*parts, *_filled(others)])

    def _measured(self, values: Array, measure: Measure) -> Distribution:
        """Numbers that stand for the column's own values, with NaN where those are missing."""
        column = Column(self.column.name, values)
        return ClassCounter(column, self.table).numbers(column.ordered, measure=measure)

    def cycle(self, unit: Cycle) -> Distribution | None:
        """Dates by their month, weekday or hour, or None if they all have the same one."""
        places = np.nan_to_num(part_values(unit, self.condensed.column.values), nan=_HOURS)
        counts = self.counts(places.astype(np.intp), _HOURS + 1)
        parts = _filled([Part("value", counts[place], place) for place in range(_HOURS)])
        if len(parts) < 2:
            return None
        gaps = _filled([Part("missing", counts[_HOURS])])
        if len(parts) <= _MOST_BARS:
            return Distribution(unit, parts + gaps)
        return Distribution(unit, gaps, Bins(np.arange(_HOURS + 1.0)), counts[:_HOURS])

    def lengths(self) -> Distribution:
        """Text by its number of characters."""
        lengths = np.array([*map(len, map(str, self.column.levels or ())), np.nan])
        return self._measured(lengths.take(self.column.values), "length")

    def repeats(self) -> Distribution:
        """Identifiers by how many rows have the same one."""
        if self.column.distinct == len(self.column) - self.gaps.sum():
            parts = [Part("value", self.table.totals - self.gaps, 1), Part("missing", self.gaps)]
            return Distribution("repeats", _filled(parts))
        sizes = np.append(np.nan, self.column.tally.counts)
        return self._measured(sizes.take(value_codes(self.column)), "repeats")

    def presence(self, kind: PartKind = "filled") -> Distribution:
        """Only whether there is a value."""
        parts = [Part(kind, self.table.totals - self.gaps), Part("missing", self.gaps)]
        return Distribution("presence", _filled(parts))


class _SortedClasses:
    """Each class's values in order, so that any range is counted by two look-ups."""

    def __init__(self, classes: list[Array]) -> None:
        self.classes = classes

    def _before(self, values: float | Array, side: Literal["left", "right"] = "left") -> Array:
        return np.array([each.searchsorted(values, side) for each in self.classes]).T

    def between(self, low: float, high: float) -> Array:
        """Both ends included."""
        return np.subtract(self._before(high, "right"), self._before(low))

    def outside(self, low: float, high: float, largest: float = np.inf) -> Array:
        """Beyond either end, up to this size."""
        inside = self.between(max(low, -largest), min(high, largest))
        return np.subtract(self.between(-largest, largest), inside)

    def binned(self, edges: Array) -> Array:
        before = np.vstack([self._before(edges[:-1]), self._before(edges[-1], "right")])
        return np.diff(before, axis=0)

    def remove(self, values: Sequence[float]) -> None:
        for value in values:
            self.classes = [each[each != value] for each in self.classes]


def sorted_finite(column: Column) -> Array:
    """The numbers that statistics can be taken of, in order."""
    ordered = column.numbers.ordered
    return ordered[ordered.searchsorted(-LARGEST) : ordered.searchsorted(LARGEST, "right")]


def _lowest_distinct(ordered: Array, most: int) -> list[float]:
    found: list[float] = []
    start = 0
    while start < len(ordered) and len(found) < most:
        found.append(float(ordered[start]))
        start = int(ordered.searchsorted(found[-1], "right"))
    return found


def _spikes(ordered: Array) -> list[float]:
    """Values that would hide a histogram's shape: very common ones, and 0 before a log scale."""
    quartiles = ordered[np.arange(1, 4) * len(ordered) // 4]
    rows = ordered.searchsorted(quartiles, "right") - ordered.searchsorted(quartiles)
    spikes = set(quartiles[rows >= _SPIKE * len(ordered)].tolist())
    if ordered[0] == 0 and is_heavy_tailed(ordered[ordered.searchsorted(0, "right") :]):
        spikes.add(0.0)
    return sorted(spikes)


def _in_order(levels: list[Any]) -> list[Any]:
    """By number where every level is or has one, as bands such as "20-29" do. Else as given."""
    if not any(isinstance(level, str) for level in levels):
        return sorted(levels)
    numbers = {level: found[0] for level in levels if (found := _NUMBER.search(str(level)))}
    if len(numbers) < len(levels):
        return levels
    return sorted(levels, key=lambda level: float(numbers[level].replace(",", "")))


def _named(value: Label, counts: Array) -> Part:
    is_small_count = isinstance(value, int) and abs(value) < _SMALL_COUNT
    is_safe = is_small_count or counts.sum() >= FEWEST_NAMED
    return Part("value" if is_safe else "rare", counts, value)


def _filled(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if part.counts.any()]


def without_rare_values(distribution: Distribution) -> Distribution:
    """With the values that only a few rows have pooled among the others."""
    parts = distribution.parts
    pooled = [part for part in parts if part.kind in ("rare", "other")]
    if not pooled:
        return distribution
    values = sum(part.value if part.kind == "other" else 1 for part in pooled)  # type: ignore[misc]
    other = Part("other", np.sum([part.counts for part in pooled], axis=0), values)
    named = [part for part in parts if part.kind == "value"]
    gaps = [part for part in parts if part.kind not in ("value", "rare", "other")]
    return distribution._replace(parts=[*named, other, *gaps])
