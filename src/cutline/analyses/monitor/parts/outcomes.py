"""A part's class-by-action counts in each period, with the labels that are still to come."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np

from cutline.analyses.monitor.detectors.evidence import Shares
from cutline.analyses.monitor.log.log_counts import NEGATIVE, POSITIVE, UNLABELLED
from cutline.analyses.monitor.parts.maturity import Trust, coverage_of
from cutline.analyses.monitor.parts.watched_parts import ZONES, Part
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.labels import BinaryClasses
from cutline.metrics.at_threshold import cost
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FLAG, PASS, REVIEW, Tally
from cutline.ranking.scale import DECISION_SCALE
from cutline.ranking.setting import Setting
from cutline.ranking.zones import View, Zones
from cutline.uncertainty.count_intervals import MetricBounds, count_bounds

# How pending rows are counted: as decided rightly, as decided wrongly, or not at all.
Reading = Literal["best", "worst", "seen"]
Pool = Callable[[Array], Array]  # turns sums by period, on the last axis, into sums by window


class Outcomes:
    def __init__(
        self, part: Part, delay: int | None, confidence: float, trust: Trust = "periods"
    ) -> None:
        self.part, self.delay = part, delay
        rows = part.sums.rows
        with np.errstate(all="ignore"):
            classes = part.by_zone(part.reference_classes[0])
            usual = classes[POSITIVE] / classes.sum(0)
        is_sliced = part.slice_key is None and len(part.log.slices) > 1
        self.coverages = [
            coverage_of(
                rows[..., part.actions == zone],
                delay,
                float(usual[zone]),
                trust,
                partial(part.rows_by_slice, zone) if is_sliced else None,
            )
            for zone in ZONES
        ]
        by_zone = part.by_zone(rows).swapaxes(1, 2)
        self.rows, self.labelled = by_zone.sum(0), by_zone[:UNLABELLED].sum(0)  # (zones, periods)
        self.scale = np.array([each.scale for each in self.coverages])
        self.absent = np.array([each.absent for each in self.coverages])
        self.pending = np.array([each.pending for each in self.coverages])
        ranges = _cost_ranges(part)
        self.setting = Setting(
            BinaryClasses(1, 0), DECISION_SCALE, False, confidence=confidence, cost_range=ranges
        )

    @property
    def is_sampled(self) -> bool:
        return any(each.is_sampled for each in self.coverages)

    @lazy
    def for_alarms(self) -> "Outcomes":
        return self._trusting("level")

    @lazy
    def for_proof(self) -> "Outcomes":
        return self._trusting("nothing")

    def _trusting(self, trust: Trust) -> "Outcomes":
        if self.delay is not None or not self.is_sampled:
            return self
        return Outcomes(self.part, self.delay, self.setting.confidence, trust)

    def needs(self, metric: CountMetric) -> list[int]:
        """The zones in which a row's label can move the metric."""
        if metric.weighted_share is None:
            return self.part.zones
        hits, misses, _ = metric.weighted_share
        kind_of_cell = np.array([(cell in hits) - (cell in misses) for cell in range(4)])
        kinds = kind_of_cell[np.arange(2)[:, None] + 2 * ~metric.view.counted]
        return [zone for zone in self.part.zones if kinds[0, zone] != kinds[1, zone]]

    def mature(self, zones: list[int]) -> Array:
        """The periods whose labels in these zones have come."""
        found: Array = np.all([self.part.has_rows, *(self.coverages[z].mature for z in zones)], 0)
        return found

    def tally(self, metric: CountMetric, reading: Reading) -> Tally:
        """By period. One that is absent in a zone that the metric needs has no rows."""
        needed = self.needs(metric)
        # A reviewed row is counted among the flags, except where a metric reads the flags alone.
        right = {FLAG: POSITIVE, PASS: NEGATIVE, REVIEW: int(metric.view is View.FLAGS)}
        classes = [right[zone] ^ (reading == "worst") for zone in ZONES]
        is_placed = [reading != "seen" or zone not in needed for zone in ZONES]
        zones = self.zones(classes, is_placed, needed, with_costs=metric is cost)
        return zones.tally(metric.view)

    def zones(
        self, classes: list[int], is_placed: list[bool], needed: list[int], with_costs: bool = False
    ) -> Zones:
        """The sums of shape (2, 3, periods), with each zone's pending rows in the given class."""
        is_needed = np.isin(ZONES, needed)[:, None]
        # Where labels do not matter, the rows count for themselves.
        scale = np.where(is_needed, self.scale, 1.0)
        unlabelled = (self.rows - self.labelled).clip(1)
        waiting = np.where(is_needed, (self.pending * self.rows / unlabelled).clip(0, 1), 1.0)
        waiting = waiting * np.equal.outer(range(2), classes)[..., None] * np.c_[is_placed]
        is_read = ~self.absent[needed].any(0)

        def placed(name: str, power: int) -> Array:
            labelled, others = self._by_class[name]
            sums: Array = (labelled * scale**power + others * waiting) * is_read
            return sums

        sums = {"mass": placed("mass", 1)}
        if self.part.log.is_weighted or (scale > 1).any():
            sums["square"] = placed("square", 2)
        if with_costs:
            with np.errstate(all="ignore"):
                growth = np.nan_to_num(sums["mass"] / placed("costed", 1), posinf=0)
            own = placed("cost", 1) * growth, placed("cost_square", 2) * growth
            sums |= _cost_sums(self.part, Zones(sums), *own)
        return Zones(sums)

    @lazy
    def _by_class(self) -> dict[str, tuple[Array, Array]]:
        """Each sum over a class's labelled rows, and over the others if they were of that class."""
        found = {}
        for name in ("mass", "square", "cost", "cost_square", "costed"):
            if (binned := getattr(self.part.sums, name)) is not None:
                sums = self.part.by_zone(binned).swapaxes(-1, -2)
                sums = np.broadcast_to(sums, (2, *sums.shape[-3:]))
                found[name] = sums[[0, 1], [POSITIVE, NEGATIVE]], sums[:, UNLABELLED]
        return found

    def shares(self, metric: CountMetric, sign: int, reading: Reading) -> Shares:
        """The rows that count against a floor (`sign` 1) or a ceiling, and those that count for."""
        return shares_of(metric, sign, self.tally(metric, reading), self.part.usual_weight)

    def observed(self, metric: CountMetric, pool: Pool) -> MetricBounds:
        """The value on the labels in hand, with an interval that holds however the others fall."""

        def bounds(reading: Reading) -> MetricBounds:
            tally = pooled(self.tally(metric, reading), pool)
            return count_bounds([metric], tally, self.setting)[0]

        seen, needed = bounds("seen"), self.needs(metric)
        if pool(self.pending[needed].sum(0)).any():
            for other in (bounds("best"), bounds("worst")):
                np.minimum(seen.low, np.fmin(other.low, seen.low), out=seen.low)
                np.maximum(seen.high, np.fmax(other.high, seen.high), out=seen.high)
        return seen


def _cost_sums(part: Part, zones: Zones, total: Array, squared: Array) -> dict[str, Array]:
    """As a tally has them. Under the other action, a row is taken to cost what such rows do."""
    unit = zones.square / np.where(zones.mass > 0, zones.mass, 1)
    is_flag, sums = View.OUTCOMES.counted[..., None], {}
    for name, action, is_own in (("cost_flagged", FLAG, is_flag), ("cost_passed", PASS, ~is_flag)):
        mean, spread = (each[:, action, None, None] for each in part.costs)
        sums[name] = np.where(is_own, total, zones.mass * mean)
        sums[f"{name}_by_square"] = sums[name] * unit
        sums[f"{name}_squared"] = np.where(is_own, squared, zones.square * mean**2 * (1 + spread))
    return sums


def _cost_ranges(part: Part) -> tuple[tuple[float, float], ...] | None:
    """Of tp, fp, fn and tn. A cost that is the same in every row has no larger amount to fear."""
    if (widest := part.log.cost_range) is None:
        return None
    means, spreads = part.costs
    ends = np.where(spreads > 0, np.reshape(widest, (2, 1, 1)), means)
    has_zone, counted = np.isin(ZONES, part.zones), View.OUTCOMES.counted
    cells = [(kind, side[kind] & has_zone) for side in (counted, ~counted) for kind in range(2)]
    return tuple(
        (float(ends[0, kind, at].min()), float(ends[1, kind, at].max())) if at.any() else (0.0, 0.0)
        for kind, at in cells
    )


def pooled(tally: Tally, pool: Pool) -> Tally:
    return Tally({name: pool(each) for name, each in tally.sums.items()})


def over_windows(starts: Array, ends: Array, periods: Array) -> Pool:
    """Only the marked `periods` count."""

    def pool(sums: Array) -> Array:
        running = np.cumsum(sums * periods, -1)
        running = np.concatenate([np.zeros((*sums.shape[:-1], 1)), running], -1)
        return running.take(ends + 1, -1) - running.take(starts, -1)

    return pool


def shares_of(metric: CountMetric, sign: int, tally: Tally, usual: Array | float) -> Shares:
    """`usual` is the weight of a row: one for all, or one for each class."""
    assert metric.weighted_share is not None
    *groups, given = metric.weighted_share
    bad_and_good = [list(cells) for cells in groups[::-sign]]
    weights = np.array(given, float)
    mass, square = (
        np.array([np.tensordot(weights[cells] ** power, sums[cells], 1) for cells in bad_and_good])
        for sums, power in ((tally.mass, 1), (tally.square, 2))
    )
    units = weights * np.resize(usual, 4)
    return Shares.of(mass, square, [units[cells].max() for cells in bad_and_good])
