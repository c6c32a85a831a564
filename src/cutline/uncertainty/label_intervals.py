"""Intervals for averages over labels, which share their rows.

Each label has its own interval, which allows for few rows, weights and the design. Those of a macro
or weighted average are combined by recovering their variances (Zou and Donner, 2008), and the
covariance between labels comes from each row's influence on all of them. A micro average takes the
interval of the pooled decisions, with the design effect of pooling.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import gathered
from cutline.common.types import Array
from cutline.data.design import Design
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric
from cutline.metrics.label_metrics import LabelAverage
from cutline.ranking.confusion import HEAVIEST, Confusion, Tally
from cutline.ranking.memory.label_sample import flags_under, rows_in
from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.uncertainty.class_intervals import BIAS_DOUBT
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import bin_statistic, places_in_grid
from cutline.uncertainty.estimate import JEFFREYS, Estimate, z_score
from cutline.uncertainty.influence import variance_of
from cutline.uncertainty.one_sided import one_sided_test

COMBINED, POOLED = "combined labels", "pooled labels"


@dataclass(frozen=True)
class Cells:
    """One label's rows in groups that are alike to a metric: tp to tn, or score bins by class."""

    metric: CountMetric | CurveMetric | LossMetric
    sample: Sample
    policy: Policy | None = None

    @lazy
    def sums(self) -> tuple[Array, Array]:
        """The mass of each cell, and of one of its rows."""
        sums = self.policy.tally(self.sample) if self.policy else self.sample.ranking.grid
        mass = sums.mass.ravel() * 1.0
        return mass, np.divide(sums.square.ravel(), mass, out=0 * mass, where=mass > 0)

    @property
    def is_switched_off(self) -> bool:
        threshold = self.policy.threshold if self.policy else None
        return threshold is not None and math.isinf(threshold) and not self.left_out[2][-1]

    def places(self) -> Array:
        """Each row's cell."""
        if self.policy is None:
            return places_in_grid(self.sample)
        is_passed = ~flags_under(self.policy, self.sample)
        return np.add(2 * is_passed.view(np.uint8), ~rows_in(self.sample).is_positive)

    def figures(self, mass: Array) -> tuple[Array, Array, Array]:
        """The value, the positives and the flags, for masses of the shape (ways, cells)."""
        if isinstance(self.metric, CountMetric):
            counts = Confusion(*mass.T)
            return self.metric(counts), counts.positives, counts.flagged
        by_class = mass.reshape(len(mass), 2, -1).swapaxes(0, 1)
        with np.errstate(all="ignore"):
            values = bin_statistic(self.metric, self.sample)(by_class)
        return values, by_class[0].sum(1), np.zeros(len(mass))

    @lazy
    def left_out(self) -> tuple[Array, Array, Array]:
        """The figures with one row less in each cell, and last with all rows."""
        mass, unit = self.sums
        fewer = mass - np.vstack([np.diag(unit), 0 * unit])
        return self.figures(np.where(fewer > 1e-9 * mass, fewer, 0))

    def per_unit(self, changes: Array) -> Array:
        """Each cell's influence, from what leaving out one of its rows changes."""
        unit = self.sums[1]
        finite = np.nan_to_num(changes, posinf=0, neginf=0)
        return np.divide(-finite, unit, out=0 * unit, where=unit > 0)

    @property
    def slopes(self) -> Array:
        values = self.left_out[0]
        with np.errstate(invalid="ignore"):
            return self.per_unit(values[:-1] - values[-1])


def count_estimates(metric: CountMetric, tally: Tally, setting: Setting) -> list[Estimate]:
    """For a tally of the shape (4, labels). A verdict's bounds are those of the one-sided tests."""
    if not setting.for_verdict:
        return count_bounds([metric], tally, setting)[0].estimates()
    covariance, risk = CountCovariance.of(tally, setting), (1 - setting.confidence) / 2
    floor, ceiling = (one_sided_test(metric, sign, covariance, setting) for sign in (1, -1))
    ends = zip(
        metric(setting.confusion(tally)), floor.bound(risk), ceiling.bound(risk), strict=True
    )
    return [Estimate.within(v, low, high, floor.method, metric.bounds) for v, low, high in ends]


def combined_estimate(
    average: LabelAverage,
    value: float,
    labels: Sequence[Cells],
    own: Sequence[Estimate],
    setting: Setting,
) -> Estimate:
    """A macro or weighted average. `own` has each label's estimate."""
    design, level = rows_in(labels[0].sample).design, setting.confidence
    terms = [average.terms(*each.left_out) for each in labels]
    values, weights = (np.array([each[side][-1] for each in terms]) for side in (0, 1))
    total = weights.sum()
    mean, shares = values @ weights / total, weights / total
    influence, alone, bias = np.zeros_like(rows_in(labels[0].sample).ranks, float), 0.0, 0.0
    for cells, (figures, sizes), share in zip(labels, terms, shares, strict=True):
        with np.errstate(invalid="ignore"):
            pulls = sizes * (figures - mean) / total
        slopes, places = cells.per_unit(pulls[:-1] - pulls[-1]), cells.places()
        influence += gathered(slopes, places)
        # The jackknife's. Rare labels all bias an average one way, so more do not shrink it.
        bias -= float(slopes @ cells.sums[0])
        alone += share**2 * _variance(cells, cells.slopes, places, design, level)
    ends = np.array([(each.low, each.value, each.high) for each in own])
    is_known = ~np.isnan(ends[:, 1]) & (shares > 0)
    own_reach = np.abs(ends[is_known, ::2] - ends[is_known, 1:2]) * shares[is_known, None]
    reach = _combined_reach(own_reach, _centred_variance(influence, design, level), alone, setting)
    # The bias is itself uncertain, so the interval spans those with and without it.
    shift = np.array([bias, -bias]).clip(0)
    reach = np.hypot(reach, z_score(level) * BIAS_DOUBT * shift)
    # A label that is switched off will never have a precision, so nothing about it is unknown.
    is_open = ~is_known & np.array([not each.is_switched_off for each in labels])
    if average.how == "macro":  # on more rows, those that are left out would count too
        values, shares = (
            np.where(shares > 0, values, value),
            np.where(shares > 0, shares, 1 / len(own)),
        )
    is_open &= shares > 0
    room = _room(values[is_open], shares[is_open], reach, average, setting)
    # Leaving out a label's only flag makes it undefined, so the bias and the room overlap.
    down, up = reach + (shift + room if setting.for_verdict else np.maximum(shift, room))
    return Estimate.within(value, value - down, value + up, COMBINED, average.bounds)


def _combined_reach(own: Array, together: float, alone: float, setting: Setting) -> Array:
    """How far down and up, from each label's reach in the shape (labels, 2).

    `together` is the variance over rows, and `alone` what it would be for unrelated labels. Half
    widths add as variances do. An interval's lean is its third cumulant over its variance (Cornish
    and Fisher), so that of an average fades unless the labels move as one.
    """
    covariance = z_score(setting.confidence) ** 2 * (together - alone)
    one_sided = np.sqrt(np.maximum((own**2).sum(0) + covariance, 0))
    halves = own.mean(1)
    if not 0 < (squares := float(halves @ halves)) < math.inf:
        return one_sided
    # What a label's interval adds to its sampling variance, for having few rows, is needed less
    # where many such labels average out. As for classes, it fades with the root of their number.
    added = squares - z_score(setting.confidence) ** 2 * alone
    fading = 0 if setting.for_verdict else 1 - math.sqrt((halves**4).sum()) / squares
    half = math.sqrt(max(squares + covariance - fading * added, 0))
    lean = (own[:, 1] - halves) @ halves**2 / squares * max(half**2 / squares, 1)
    reach: Array = half + np.clip(lean, -half, half) * np.array([-1, 1])
    return np.maximum(reach, one_sided) if setting.for_verdict else reach


def _room(
    values: Array, shares: Array, reach: Array, average: LabelAverage, setting: Setting
) -> Array:
    """How much further for labels whose figure is undefined here, and counted as these `values`.

    A verdict holds whatever they are. An interval takes each as uniform over the metric's range.
    """
    low, high = average.bounds
    most: Array = np.array([(values - low) @ shares, (high - values) @ shares])
    if setting.for_verdict or math.isinf(high - low):
        return most
    shift = ((low + high) / 2 - values) @ shares * np.array([-1, 1])
    spread = z_score(setting.confidence) * (high - low) * math.sqrt(shares @ shares / 12)
    return np.minimum(most, shift.clip(0) + np.hypot(reach, spread) - reach)


def _variance(cells: Cells, slopes: Array, places: Array, design: Design, level: float) -> float:
    mass, unit = cells.sums
    centred = slopes - slopes @ mass / mass.sum()
    if design.is_independent:
        return float(centred**2 @ (mass * unit))
    return variance_of(gathered(centred, places), design, level)


def _centred_variance(influence: Array, design: Design, confidence: float) -> float:
    return variance_of(influence - np.average(influence, weights=design.mass), design, confidence)


def pooled_estimate(
    cells: Cells, own: Estimate | None, design: Design, labels: int, setting: Setting
) -> Estimate:
    """A micro average. `own` is the pooled rows' estimate for a curve, as if independent."""
    (mass, unit), slopes, metric = cells.sums, cells.slopes, cells.metric
    if isinstance(metric, CountMetric) and not slopes.any():
        # With no error to learn from, the decisions that count are taken to move together.
        usual = mass @ unit / mass.sum()
        nearby = metric(Confusion(*(mass + JEFFREYS * usual * (1 + np.eye(5, 4))).T))
        slopes = np.abs(nearby[:-1] - nearby[-1]) * (mass > 0)
        slopes *= slopes > 1e-9 * slopes.max()
    influence = gathered(slopes, cells.places()).reshape(labels, -1).sum(0)
    independent = float(slopes**2 @ (mass * unit))
    effect = float(labels)
    if independent > 0:
        variance = _centred_variance if cells.slopes.any() else variance_of
        effect = variance(influence, design, setting.confidence) / independent or effect
    if own is None:
        assert isinstance(metric, CountMetric)
        assert cells.policy is not None
        (own,) = count_estimates(
            metric, _inflated(cells.policy.tally(cells.sample), effect), setting
        )
        effect = 1
    # An interval's width grows as the root of the design effect, and its lean as the effect.
    half, lean = (own.high - own.low) / 2 * math.sqrt(effect), (own.high + own.low) / 2 - own.value
    down, up = half + np.clip(lean * effect, -half, half) * np.array([-1, 1])
    return Estimate.within(own.value, own.value - down, own.value + up, POOLED, metric.bounds)


def _inflated(tally: Tally, effect: float) -> Tally:
    """As if each row were so many times heavier, and there were that many times fewer."""
    sums: dict[str, Any] = {"mass": tally.mass * 1.0, "square": tally.square * effect}
    heaviest = np.ones(4) if tally.heaviest is None else tally.heaviest
    return Tally(sums | {HEAVIEST: heaviest * effect})[None]
