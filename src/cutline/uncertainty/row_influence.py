"""Each row's influence on one metric of one model."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cutline.common.parallel import binned, blockwise, by_rows
from cutline.common.types import Array
from cutline.metrics.definition import CalibrationMetric, CurveMetric, LossMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.metrics.values import reductions_for, threshold_free_value, totals_of
from cutline.ranking.confusion import FLAG
from cutline.ranking.policy import Policy
from cutline.ranking.reductions import ScoredRows
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.uncertainty.calibration_intervals import calibration_slopes
from cutline.uncertainty.curve_intervals import bin_statistic, places_in_grid
from cutline.uncertainty.curve_slopes import auc_influence
from cutline.uncertainty.influence import bin_slopes, in_memory, rows_of

OfRows = Callable[[Array, Array], Array]  # of some rows' labels, and another of their columns


class RowInfluence(NamedTuple):
    """As a function of some columns, so that two models' can be subtracted a block at a time."""

    of_block: Callable[..., Array]
    columns: tuple[Array, ...]

    def minus(self, other: "RowInfluence") -> Array:
        own = len(self.columns)

        def difference(*parts: Array) -> Array:
            with np.errstate(all="ignore"):
                return np.subtract(self.of_block(*parts[:own]), other.of_block(*parts[own:]))

        return blockwise(difference, float, *self.columns, *other.columns)


def row_influence(metric: Metric, sample: Sample, policy: Policy | None) -> RowInfluence:
    """For a metric of the curve or of calibration, a loss, or a cost that varies by row."""
    rows = rows_of(sample.ranking)
    if isinstance(metric, CurveMetric) and metric.of_auc:
        span = metric.of_auc(1) - metric.of_auc(0)
        return RowInfluence(partial(np.multiply, span), (_of_auc(sample),))
    if isinstance(metric, CurveMetric):
        slopes = bin_slopes(bin_statistic(metric, sample), sample.ranking.grid.mass)
        return RowInfluence(slopes.take, (places_in_grid(sample),))
    if isinstance(metric, CalibrationMetric):
        return RowInfluence(calibration_slopes(metric, sample).take, (places_in_grid(sample),))
    if isinstance(metric, LossMetric):
        (totals,) = totals_of(sample, reductions_for(sample, [metric]))
        losses = partial(_losses, metric, sample.setting)
        return RowInfluence(_of_mean(losses, totals[::-1, 0], sample), rows[:2])
    assert rows.cost_flagged is not None
    assert rows.cost_passed is not None
    assert policy is not None
    costs = np.where(policy.actions(sample) == FLAG, rows.cost_flagged, rows.cost_passed)
    mass = rows.design.mass
    totals = binned(rows.is_positive, costs if mass is None else costs * mass, 2)
    return RowInfluence(_of_mean(lambda _, own: own, totals, sample), (rows.is_positive, costs))


def _of_auc(sample: Sample) -> Array:
    if "auc influence" not in sample.cache:
        auc = threshold_free_value(roc_auc, sample)
        sample.cache["auc influence"] = auc_influence(in_memory(sample.ranking), auc)
    influence: Array = sample.cache["auc influence"]
    return influence


def _losses(metric: LossMetric, setting: Setting, is_positive: Array, ranks: Array) -> Array:
    (positives,) = is_positive.nonzero()
    losses: Array = metric.loss(ScoredRows(*setting.chances(ranks), False))
    losses[positives] = metric.loss(ScoredRows(*setting.chances(ranks.take(positives)), True))
    return losses


def _of_mean(values: OfRows, totals: Array, sample: Sample) -> OfRows:
    """`totals` are those of the negatives' values, and then of the positives'."""
    prevalence, class_mass = sample.setting.prevalence, np.array(sample.ranking.class_mass[::-1])

    def influence(is_positive: Array, column: Array) -> Any:
        found = values(is_positive, column)
        if prevalence is None:
            return (found - totals.sum() / class_mass.sum()) / class_mass.sum()
        shares = np.array([1 - prevalence, prevalence]) / class_mass
        return (found - (totals / class_mass).take(is_positive)) * shares.take(is_positive)

    return influence


def either_label_influence(
    metric: CurveMetric | LossMetric | CalibrationMetric, sample: Sample
) -> Array:
    """The influence of a positive, and of a negative, with each row's score: shape (2, rows)."""
    grid = sample.ranking.grid
    if isinstance(metric, CalibrationMetric):
        slopes = calibration_slopes(metric, sample)
    else:
        slopes = bin_slopes(bin_statistic(metric, sample), grid.mass, empty_too=True)
    return by_rows(lambda places: slopes.take(places % len(grid), 1), places_in_grid(sample))
