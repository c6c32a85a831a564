"""Metrics at an operating point, such as `recall@precision=0.9`: their value and interval.

The threshold is itself estimated, so it is found again in each resample.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array, Number
from cutline.metrics.definition import CountMetric, OperatingPoint
from cutline.ranking.confusion import Tally
from cutline.ranking.interface import Ranking
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins, at_cuts
from cutline.ranking.setting import Setting
from cutline.rules.goals import Goal
from cutline.rules.requirements import Requirement
from cutline.rules.resampling import thinned
from cutline.rules.search import ThresholdSearch, best_cuts
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import gamma_draws
from cutline.uncertainty.estimate import UNDEFINED, Estimate, resampled_bounds
from cutline.uncertainty.unseen import unseen_reach, widened

_MOST_BINS = 64  # few are enough, as a resample's cut may lie within one
# Jeffreys' rows, added at each end: ranked wrongly for one bound and rightly for the other.
END_ROWS = 0.5


class ThresholdTarget(NamedTuple):
    """The best threshold for a goal among those that meet a requirement."""

    goal: Goal
    requirement: Requirement

    @classmethod
    def of(cls, point: OperatingPoint) -> "ThresholdTarget":
        wanted = Requirement(point.constraint, ">=" if point.sign > 0 else "<=", point.target)
        return cls(Goal(point.measured, point.better), wanted)

    def threshold(self, sample: Sample) -> Number | None:
        key = (self.goal.metric.name, self.goal.sign, str(self.requirement))
        if key not in sample.cache:
            search = ThresholdSearch(sample.ranked("An operating point"), sample.setting)
            sample.cache[key] = search.best(self.goal, [self.requirement])
        found: Number | None = sample.cache[key]
        return found

    def positions(self, cuts: Array, divisible: Array, setting: Setting, shift: Any = 0) -> Array:
        """In each sample, the best cut, with a fraction where it lies within a bin.

        `cuts` has the shape (4, samples, cuts), and `shift` moves each sample's requirement. Where
        none meets it, the cut is the end at which nothing could have broken it.
        """
        goal, wanted = self
        counts = setting.weighed(cuts, None)
        slack = wanted.sign * (wanted.count_metric(counts) - wanted.target - shift) + 1e-12
        best = best_cuts(goal, counts, slack >= 0)
        samples, last, merit = np.arange(len(best)), cuts.shape[-1] - 1, goal.merit(counts)
        position, here = best.astype(float), slack[samples, best]
        for step in (-1, 1):
            beside = (best + step).clip(0, last)
            gains = merit[samples, beside] > merit[samples, best]
            moves = gains & (slack[samples, beside] < 0)
            moves &= divisible[np.minimum(best, beside).clip(0, last - 1)]
            with np.errstate(all="ignore"):
                position = np.where(
                    moves, best + step * here / (here - slack[samples, beside]), position
                )
        return np.where(best >= 0, position, last if self.falls_back_to_none else 0)

    @property
    def falls_back_to_none(self) -> bool:
        """Whether flagging fewer rows is what helps to meet the requirement."""
        return self.requirement.count_metric.trend * self.requirement.sign <= 0


def at_positions(cuts: Array, positions: Array) -> Array:
    """Sums of shape (4, samples, cuts) at each sample's own position: (4, samples)."""
    samples, below = np.arange(len(positions)), positions.astype(int).clip(0, cuts.shape[-1] - 2)
    part = positions - below
    found: Array = cuts[:, samples, below] * (1 - part) + cuts[:, samples, below + 1] * part
    return found


def point_threshold(point: OperatingPoint, sample: Sample) -> Number:
    """Where no threshold meets the constraint: flagging nothing, or else everything."""
    target = ThresholdTarget.of(point)
    if (threshold := target.threshold(sample)) is not None:
        return threshold
    grid = sample.ranking.grid
    return grid.threshold(len(grid) if target.falls_back_to_none else 0, sample.setting.scale)


def point_value(point: OperatingPoint, sample: Sample) -> float:
    if not all(sample.ranking.class_mass):
        return math.nan
    tally = sample.ranking.tally_at(point_threshold(point, sample))
    return float(point.measured(sample.setting.confusion(tally)))


def point_statistic(
    point: OperatingPoint, divisible: Array, setting: Setting
) -> Callable[[Array], Any]:
    """The metric as a function of bin masses (2, ..., bins), with a bin added at each end."""
    target, divisible = ThresholdTarget.of(point), np.pad(divisible, 1)

    def statistic(mass: Array) -> Any:
        cuts = at_cuts(mass.reshape(2, -1, mass.shape[-1]))
        found = at_positions(cuts, target.positions(cuts, divisible, setting))
        return point.measured(setting.weighed(found, None)).reshape(mass.shape[1:-1])

    return statistic


def bins_around(threshold: Number, ranking: Ranking, most: int) -> tuple[ScoreBins, int]:
    """A few bins with a cut at the threshold and fine near it, and the index of that cut."""
    (edge,), (is_reachable,) = ranking.setting.scale.edges([threshold])
    bins = ranking.bins(np.union1d(ranking.grid.low, [edge])).occupied()

    def cut(bins: ScoreBins) -> int:
        return int(bins.low.searchsorted(edge)) if is_reachable else len(bins)

    bins = thinned(bins, cut(bins), most)
    return bins, cut(bins)


def with_end_rows(mass: Array, rightly: bool) -> Array:
    """Keep one kind of the pseudo-rows at the ends of draws of shape (2, samples, bins + 2).

    Those ranked rightly are a positive at the top and a negative at the bottom.
    """
    kept = mass.copy()
    kept[0, :, 0 if rightly else -1] = kept[1, :, -1 if rightly else 0] = 0
    return kept


def point_estimate(point: OperatingPoint, sample: Sample, resamples: int) -> Estimate:
    value, setting = point_value(point, sample), sample.setting
    if math.isnan(value):
        return UNDEFINED
    bins, cut = bins_around(point_threshold(point, sample), sample.ranking, _MOST_BINS)
    inflation = max(
        _design_effect(each, bins.tally[cut], setting)
        for each in (point.measured, point.constraint)
    )
    mass = gamma_draws(bins, inflation, resamples, setting.seed, END_ROWS)
    statistic = point_statistic(point, bins.divisible, setting)
    bounds: list[float] = []
    worst = point.bounds[point.better < 0]
    for rightly in (False, True):
        draws = np.nan_to_num(statistic(with_end_rows(mass, rightly)), nan=worst, posinf=np.inf)
        bounds += resampled_bounds(draws, setting.confidence)
    on_grid = point_statistic(point, sample.ranking.grid.divisible, setting)
    reach = unseen_reach(on_grid, sample, inflation)
    low, high = widened(value, min(*bounds, value), max(*bounds, value), *reach)
    return Estimate.within(value, low, high, "resampled threshold", point.bounds)


def _design_effect(metric: CountMetric, tally: Tally, setting: Setting) -> float:
    covariance = CountCovariance.of(tally, setting)
    return float(covariance.of_metric(metric, setting).unit[0] / covariance.unit[0])
