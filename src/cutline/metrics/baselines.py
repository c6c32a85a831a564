"""What each metric would be with no model at all."""

import math
from collections.abc import Sequence

import numpy as np

from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric, Metric
from cutline.ranking.reductions import ScoredRows
from cutline.ranking.sample import Sample


def baselines(sample: Sample, metrics: Sequence[Metric], has_decisions: bool) -> dict[str, float]:
    """The better of flagging all and flagging none, or the value for one constant score.

    Metrics such as recall, which one of those trivially perfects, have no baseline.
    """
    setting, mass = sample.setting, np.array(sample.ranking.class_mass, float)
    if not mass.all():
        return {}
    rate = np.float64(setting.prevalence or mass[0] / mass.sum())
    trivial = setting.confusion(sample.ranking.whole.tally) if has_decisions else None
    found = {}
    for metric in metrics:
        value = math.nan
        if isinstance(metric, CurveMetric):
            value = metric.of_bins(mass[:, None], setting.prevalence)
        elif isinstance(metric, LossMetric):
            losses = [metric.loss(ScoredRows(rate, 1 - rate, side)) for side in (True, False)]
            value = metric.mean(losses * mass, mass, setting.prevalence)
        elif (
            isinstance(metric, CountMetric) and trivial and metric.better and not metric.is_monotone
        ):
            value = metric.better * np.fmax(*(metric.better * metric(trivial)))
        if not math.isnan(value):
            found[metric.name] = float(value) + 0.0
    return found
