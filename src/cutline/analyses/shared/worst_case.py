"""How far the dropped rows could move any metric, whatever their missing values are."""

import numpy as np

from cutline.analyses.shared.scorecard import Scorecard
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric, Metric, OperatingPoint
from cutline.rules.operating_points import point_statistic
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import bin_statistic
from cutline.uncertainty.dropped_bounds import DroppedCounts, completions
from cutline.uncertainty.unseen import furthest


def dropped_reach(
    metric: Metric, card: Scorecard, minus: Scorecard | None = None
) -> tuple[float, float]:
    """How far down and up. With `minus`, for the difference from that model's value."""
    if minus is not None:
        (down, up), (other_down, other_up) = (dropped_reach(metric, each) for each in (card, minus))
        return down + other_up, up + other_down
    sample, setting = card.sample, card.setting
    if setting.dropped_rows is None or (metric is at_threshold.prevalence and setting.prevalence):
        return 0.0, 0.0
    with np.errstate(all="ignore"):
        if isinstance(metric, CountMetric):
            covariance = CountCovariance.of(card.tally, setting)
            dropped = DroppedCounts.at_threshold(sample, card.threshold)
            ends = (dropped.against(metric, sign, covariance, setting) for sign in (1, -1))
            changes = np.array([end.value(metric, end.mass, setting) for end in ends])
            changes -= card.value(metric)
        else:
            bins, completed = completions(sample)
            if isinstance(metric, OperatingPoint):
                statistic = point_statistic(metric, bins.divisible, setting)
            else:
                assert isinstance(metric, CurveMetric | LossMetric)
                statistic = bin_statistic(metric, sample, ends=True, bins=bins)
            changes = statistic(completed) - statistic(np.pad(bins.mass * 1.0, ((0, 0), (1, 1))))
    return furthest(changes)
