"""How far the dropped rows could move any metric, whatever their missing values are."""

from dataclasses import replace

import numpy as np

from cutline.metrics import at_threshold
from cutline.metrics.definition import (
    CalibrationMetric,
    CountMetric,
    CurveMetric,
    LossMetric,
    Metric,
    OperatingPoint,
)
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.policy import Policy
from cutline.ranking.sample import DroppedRows, Sample
from cutline.rules.operating_points import point_statistic
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import bin_statistic
from cutline.uncertainty.dropped_bounds import DroppedCounts, completions
from cutline.uncertainty.estimate import Estimate
from cutline.uncertainty.unseen import largest_changes


def dropped_reach(metric: Metric, sample: Sample, policy: Policy | None) -> tuple[float, float]:
    """How far down and up."""
    setting = sample.setting
    if sample.dropped_rows is None or (metric is at_threshold.prevalence and setting.prevalence):
        return 0.0, 0.0
    if isinstance(metric, CalibrationMetric):
        return np.inf, np.inf  # one row with an extreme enough score can take a fit anywhere
    with np.errstate(all="ignore"):
        if isinstance(metric, CountMetric):
            assert policy is not None
            tally, setting = policy.tally(sample, metric.view), policy.priced(setting)
            covariance = CountCovariance.of(tally, setting)
            dropped = DroppedCounts.under(sample, policy, metric.view)
            ends = (dropped.against(metric, sign, covariance, setting) for sign in (1, -1))
            changes = np.array([end.value(metric, end.mass, setting) for end in ends])
            changes -= metric(replace(setting.confusion(tally), of_all=None, completed=None))
        else:
            bins, completed = completions(sample)
            if isinstance(metric, OperatingPoint):
                statistic = point_statistic(metric, bins.divisible, setting)
            else:
                assert isinstance(metric, CurveMetric | LossMetric)
                statistic = bin_statistic(metric, sample, ends=True, bins=bins)
            changes = statistic(completed) - statistic(np.pad(bins.mass * 1.0, ((0, 0), (1, 1))))
    return largest_changes(changes)


def gap_reach(metric: Metric, sample: Sample) -> tuple[float, float]:
    """As `dropped_reach`, for a metric of no threshold and the ranges that have no label."""
    gaps, nothing = sample.ranking.gap_rows, np.zeros(3)
    if gaps is None:
        return 0.0, 0.0
    if not all(sample.ranking.class_mass):
        return np.inf, np.inf
    if (key := ("gap reach", metric.name)) not in sample.cache:
        dropped = DroppedRows(None, Sample(gaps), nothing, nothing, False)
        sample.cache[key] = dropped_reach(metric, Sample(sample.scores, None, dropped), None)
    reach: tuple[float, float] = sample.cache[key]
    return reach


def over_gaps(metric: Metric, sample: Sample, among_labelled: Estimate) -> Estimate:
    """Bounds with no value, from the interval of the ranges that have labels."""
    down, up = gap_reach(metric, sample)
    return Estimate.bounded(among_labelled.low - down, among_labelled.high + up, metric.bounds)


def without_gaps(sample: Sample) -> Sample:
    """The weighted labelled rows alone, as if the ranges that have no label held no rows."""
    ranking = sample.ranking
    if ranking.gap_rows is None or ranking.rows is None:
        return sample
    return Sample(MemoryRanking(ranking.rows, sample.setting))
