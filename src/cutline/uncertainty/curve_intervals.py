"""Intervals for the metrics that need no threshold.

Rows are never resampled one by one. Neighbouring scores share a bin, the bins' totals are
resampled, and the result is centred on the exact value.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.common.parallel import blocks, spread
from cutline.common.types import Array
from cutline.data.group_totals import PlacedRows
from cutline.metrics.definition import CurveMetric, LossMetric
from cutline.metrics.over_thresholds import roc_auc
from cutline.metrics.values import sums_key, threshold_free_value
from cutline.ranking.reductions import RocSteps, ScoredRows
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins
from cutline.uncertainty.count_intervals import resample_rows
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.delong import AucVariance, auc_bounds, auc_variance, classic_bounds
from cutline.uncertainty.estimate import (
    UNDEFINED,
    Estimate,
    percentiles,
    resampled_bounds,
)
from cutline.uncertainty.influence import bin_slopes, design_effect, grid_places, in_memory
from cutline.uncertainty.unseen import unseen_reach, widened

ThresholdFree = CurveMetric | LossMetric

# Rows added to each class beyond both ends of the scores, so that an error that was never seen is
# not taken as impossible. The two ends together make Jeffreys' half.
END_PRIOR = 0.25
# The same for a difference between models: for a negative as light as a positive, and a heavy one.
# Two models mostly share such a row, so the light one is small. It was set by the false verdicts
# in benchmarks/simulation.
_UNSEEN_LIGHT, _UNSEEN_HEAVY = 0.05, END_PRIOR


def curve_estimate(
    metric: ThresholdFree, sample: Sample, method: str | None = None, resamples: int = DRAWS
) -> Estimate:
    """A threshold-free metric's value and interval: DeLong's for the AUC, or else resampled."""
    value = threshold_free_value(metric, sample)
    if math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return Estimate(value, value, value, "infinite")
    confidence = sample.setting.confidence
    inflation = metric_design_effect(metric, sample)
    if method == "bootstrap":
        low, high = _classic_bootstrap(metric, sample, value, inflation, resamples)
        if high - low > 1e-12:
            return Estimate.within(value, low, high, method, metric.bounds)
    if isinstance(metric, CurveMetric) and metric.of_auc:
        auc = threshold_free_value(roc_auc, sample)
        variance, positives, negatives = auc_variance(sample, auc)
        fewer = max(inflation, 1)  # strata lower the variance, but add no rows
        inflated = AucVariance(variance * inflation, positives / fewer, negatives / fewer)
        if method == "delong" and variance > 0:
            low, high = classic_bounds(auc, inflated, confidence)
        else:
            low, high, method = auc_bounds(auc, inflated, confidence)
        low, high = metric.of_auc(low), metric.of_auc(high)
    else:
        low, high = _resampled(metric, sample, value, inflation, resamples)
        method = "resampled counts"
    if method != "delong":
        statistic = bin_statistic(metric, sample, ends=True)
        low, high = widened(value, low, high, *unseen_reach(statistic, sample, inflation))
    return Estimate.within(value, low, high, method, metric.bounds)


def bin_statistic(
    metric: ThresholdFree, sample: Sample, ends: bool = False, bins: ScoreBins | None = None
) -> Callable[..., Any]:
    """The metric as a function of the masses of `bins`, which by default are the grid.

    With `ends`, a bin is added at each end.
    """
    prevalence = sample.setting.prevalence
    if isinstance(metric, CurveMetric):
        return lambda mass, steps=None: metric.of_bins(mass, prevalence, steps)
    grid = sample.ranking.grid if bins is None else bins
    low, high = sample.setting.chances(grid.low), sample.setting.chances(grid.high)
    chance, against = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
    if ends:
        # The added rows have the most extreme scores seen, short of certainty.
        surest = 0.5 / (sample.ranking.size + 1)
        first, last = np.clip([low[0][0], high[0][-1]], surest, 1 - surest)
        chance, against = np.r_[first, chance, last], np.r_[1 - first, against, 1 - last]
    with np.errstate(all="ignore"):
        losses = np.array(
            [metric.loss(ScoredRows(chance, against, side)) for side in (True, False)]
        )
    losses[np.isinf(losses)] = 0  # no row is there, or the value itself would be infinite
    return lambda mass, steps=None: metric.mean(
        np.einsum("s...c,sc->s...", mass, losses), mass.sum(-1), prevalence
    )


def metric_design_effect(metric: ThresholdFree, sample: Sample) -> float:
    """The metric's variance under the design, over that of independent rows (Kish)."""
    if not sample.setting.sampling.levels:
        return 1.0
    # Metrics with the same terms differ only in their scale, as the AUC and Gini do.
    key = "design effect", sums_key(metric), sample.setting.confidence
    if key not in sample.cache:
        slopes = bin_slopes(bin_statistic(metric, sample), sample.ranking.grid.mass)
        rows = rows_in_grid(sample)
        sample.cache[key] = design_effect(sample.ranking, rows, slopes, sample.setting)
    effect: float = sample.cache[key]
    return effect


def one_more_negative(metric: CurveMetric, sample: Sample) -> tuple[float, float]:
    """Add one negative above every sampled score.

    Returns the change in the metric, and that negative's weight as a multiple of a positive's.
    """
    grid = sample.ranking.grid
    mass = np.pad(np.repeat(grid.mass[:, None] * 1.0, 2, 1), ((0, 0), (0, 0), (0, 1)))
    mass[1, 1, -1] = _end_units(grid.mass[1], grid.square[1])[1]
    without, with_one = metric.of_bins(mass, sample.setting.prevalence)
    factors = np.ones(4) * sample.setting.factors(sample.ranking.whole.tally.mass[:, 0])
    positive = factors[0] * grid.square[0].sum() / grid.mass[0].sum()
    return float(with_one - without), float(factors[1] * mass[1, 1, -1] / positive)


def unseen_variance(metric: CurveMetric, sample: Sample) -> float:
    """Extra variance for a difference in a curve metric, from negatives that were not sampled.

    It is k * change^2, where `change` is what one negative above every sampled score does to the
    metric, and k rises with that negative's weight. The jackknife sees only sampled rows, so it
    misses this, which matters after downsampling.
    """
    if not all(sample.ranking.class_mass):
        return 0.0
    change, worth = one_more_negative(metric, sample)
    heaviness = max(1 - 1 / worth, 0) ** 2
    return (_UNSEEN_LIGHT + (_UNSEEN_HEAVY - _UNSEEN_LIGHT) * heaviness) * (
        change * sample.setting.repeats
    ) ** 2


def _end_units(mass: Array, square: Array) -> list[float]:
    """The weight of a row added below, and above, one class: that of its outermost rows."""
    (filled,) = mass.nonzero()
    # The outermost bins hold a row or two each, so four of them give a steadier weight than one.
    return [square[end].sum() / mass[end].sum() for end in (filled[:4], filled[-4:])]


def places_in_grid(sample: Sample) -> Array:
    if "places" not in sample.cache:
        sample.cache["places"] = grid_places(sample.ranking)
    places: Array = sample.cache["places"]
    return places


def rows_in_grid(sample: Sample) -> PlacedRows:
    if "placed rows" not in sample.cache:
        groups, size = in_memory(sample.ranking).groups, sample.ranking.grid.mass.size
        sample.cache["placed rows"] = PlacedRows(groups, places_in_grid(sample), size)
    rows: PlacedRows = sample.cache["placed rows"]
    return rows


def _resampled(
    metric: ThresholdFree, sample: Sample, value: float, inflation: float, size: int
) -> tuple[float, float]:
    """Bounds from Rubin's Bayesian bootstrap, in which each bin's total is a gamma variate."""
    key = ("draws", inflation, size)
    made_for, mass, steps = sample.cache.get("draws", (None, None, None))
    if made_for != key:
        mass = gamma_draws(sample.ranking.grid, inflation, size, sample.setting.seed, END_PRIOR)
        steps = RocSteps.of(mass)
        sample.cache["draws"] = key, mass, steps
    draws = bin_statistic(metric, sample, ends=True)(mass, steps)
    low, high = resampled_bounds(draws, sample.setting.confidence)
    shift = value - bin_statistic(metric, sample)(sample.ranking.grid.mass * 1.0)
    if isinstance(metric, CurveMetric) and metric.peak:
        # A peak is overstated in the sample and again in each resample, and resamples understate
        # its spread. It converges at the cube-root rate, where no exact correction is known, so
        # these are the factors that brought KS to 93-98% coverage in benchmarks/simulation.
        centre = float(metric.of_bins(mass.mean(1), None))
        bias, grid = float(np.mean(draws)) - centre, sample.ranking.grid
        units = float(np.min(grid.mass.sum(1) ** 2.0 / grid.square.sum(1)))
        reach = (high - low) / 2 * (1 + 0.8 * units**-0.25)
        return centre - reach - 1.75 * bias, high + shift - 1.5 * bias
    return low + shift, high + shift


def gamma_draws(grid: ScoreBins, inflation: float, size: int, seed: int, end_rows: float) -> Array:
    """Resampled masses (2, size, bins + 2), with so many rows of each class added at each end."""
    rng = np.random.default_rng(seed)
    draws = np.zeros((2, size, len(grid) + 2))
    for side, (mass, square) in enumerate(zip(grid.mass, grid.square, strict=True)):
        (filled,) = mass.nonzero()
        if len(filled):
            first, last = _end_units(mass, square)
            unit = np.array([first, *(square[filled] / mass[filled]), last]) * inflation
            # The generator changes its method at 1, so the order of summing must not show.
            shape = np.array([end_rows, *(mass[filled] / unit[1:-1]), end_rows]).round(9)
            places = [0, *(filled + 1), -1]
            draws[side][:, places] = rng.standard_gamma(shape, (size, len(shape))) * unit
    return draws


def _classic_bootstrap(
    metric: ThresholdFree, sample: Sample, value: float, inflation: float, size: int
) -> tuple[float, float]:
    grid, statistic = sample.ranking.grid, bin_statistic(metric, sample)
    (filled,) = grid.mass.ravel().nonzero()
    mass = grid.mass.ravel()[filled]
    unit = grid.square.ravel()[filled] / mass * inflation

    def draw(block: slice) -> Any:
        rng = np.random.default_rng([sample.setting.seed, block.start])
        bins = np.zeros((block.stop - block.start, grid.mass.size))
        bins[:, filled] = resample_rows(mass, unit, rng, len(bins))
        with np.errstate(all="ignore"):
            return statistic(bins.reshape(len(bins), 2, -1).swapaxes(0, 1))

    draws = np.concatenate(spread(draw, blocks(size, 250), size * len(filled) * 8))
    low, high = percentiles(draws, sample.setting.confidence)
    shift = value - statistic(grid.mass * 1.0)
    return low + shift, high + shift
