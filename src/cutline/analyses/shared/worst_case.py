"""How far the dropped rows could move any metric, whatever their missing values are."""

import numpy as np

from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric, Metric, OperatingPoint
from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.rules.operating_points import point_statistic
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import bin_statistic
from cutline.uncertainty.dropped_bounds import DroppedCounts, completions
from cutline.uncertainty.unseen import largest_changes


def dropped_reach(metric: Metric, sample: Sample, policy: Policy | None) -> tuple[float, float]:
    """How far down and up."""
    setting = sample.setting
    if sample.dropped_rows is None or (metric is at_threshold.prevalence and setting.prevalence):
        return 0.0, 0.0
    with np.errstate(all="ignore"):
        if isinstance(metric, CountMetric):
            assert policy is not None
            tally, setting = policy.tally(sample, metric.view), policy.priced(setting)
            covariance = CountCovariance.of(tally, setting)
            dropped = DroppedCounts.under(sample, policy, metric.view)
            ends = (dropped.against(metric, sign, covariance, setting) for sign in (1, -1))
            changes = np.array([end.value(metric, end.mass, setting) for end in ends])
            changes -= metric(setting.confusion(tally))
        else:
            bins, completed = completions(sample)
            if isinstance(metric, OperatingPoint):
                statistic = point_statistic(metric, bins.divisible, setting)
            else:
                assert isinstance(metric, CurveMetric | LossMetric)
                statistic = bin_statistic(metric, sample, ends=True, bins=bins)
            changes = statistic(completed) - statistic(np.pad(bins.mass * 1.0, ((0, 0), (1, 1))))
    return largest_changes(changes)
