"""Each row's influence on one metric of one model."""

from functools import partial

import numpy as np

from cutline.common.parallel import blockwise, by_rows, gathered, in_blocks
from cutline.common.types import Array
from cutline.metrics.definition import CalibrationMetric, CurveMetric, LossMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.metrics.values import threshold_free_value
from cutline.ranking.confusion import FLAG
from cutline.ranking.policy import Policy
from cutline.ranking.reductions import ScoredRows
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.uncertainty.calibration_intervals import calibration_slopes
from cutline.uncertainty.curve_intervals import bin_statistic, places_in_grid
from cutline.uncertainty.curve_slopes import auc_influence
from cutline.uncertainty.influence import bin_slopes, in_memory, rows_of


def row_influence(metric: Metric, sample: Sample, policy: Policy | None) -> Array:
    """For a metric of the curve or of calibration, a loss, or a cost that varies by row."""
    rows = rows_of(sample.ranking)
    if isinstance(metric, CurveMetric):
        return curve_influence(metric, sample)
    if isinstance(metric, CalibrationMetric):
        return gathered(calibration_slopes(metric, sample).ravel(), places_in_grid(sample))
    if isinstance(metric, LossMetric):
        with np.errstate(all="ignore"):
            losses = blockwise(partial(_losses, metric, sample.setting), float, *rows[:2])
            return _of_mean(losses, rows, sample)
    assert rows.cost_flagged is not None
    assert rows.cost_passed is not None
    assert policy is not None
    costs = np.where(policy.actions(sample) == FLAG, rows.cost_flagged, rows.cost_passed)
    return _of_mean(costs, rows, sample)


def _losses(metric: LossMetric, setting: Setting, is_positive: Array, ranks: Array) -> Array:
    (positives,) = is_positive.nonzero()
    losses: Array = metric.loss(ScoredRows(*setting.chances(ranks), False))
    losses[positives] = metric.loss(ScoredRows(*setting.chances(ranks.take(positives)), True))
    return losses


def curve_influence(metric: CurveMetric, sample: Sample) -> Array:
    if metric.of_auc is None:
        slopes = bin_slopes(bin_statistic(metric, sample), sample.ranking.grid.mass)
        return gathered(slopes.ravel(), places_in_grid(sample))
    if "auc influence" not in sample.cache:
        auc = threshold_free_value(roc_auc, sample)
        sample.cache["auc influence"] = auc_influence(in_memory(sample.ranking), auc)
    influence: Array = sample.cache["auc influence"]
    return influence if metric is roc_auc else influence * (metric.of_auc(1) - metric.of_auc(0))


def _of_mean(values: Array, rows: Rows, sample: Sample) -> Array:
    mass, prevalence = rows.design.mass, sample.setting.prevalence
    class_mass = np.array(sample.ranking.class_mass[::-1], float)

    def of_block(block: slice) -> list[float]:
        amounts = values[block] if mass is None else values[block] * mass[block]
        of_positives = amounts.compress(rows.is_positive[block]).sum()
        return [amounts.sum() - of_positives, of_positives]

    totals, whole = np.sum(in_blocks(of_block, len(values)), 0), class_mass.sum()
    if prevalence is None:
        mean = totals.sum() / whole
        return blockwise(lambda own: (own - mean) / whole, float, values)
    shares = np.array([1 - prevalence, prevalence]) / class_mass
    means = totals / class_mass
    return blockwise(
        lambda own, side: (own - means.take(side)) * shares.take(side),
        float,
        values,
        rows.is_positive,
    )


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
