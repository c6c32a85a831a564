"""What each metric would be with no model at all."""

import math

import numpy as np

from cutline.analyses.shared.scorecard import Scorecard
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric
from cutline.ranking.reductions import Scored


def baselines(card: Scorecard) -> dict[str, float]:
    """The better of flagging all and flagging none, or the value for one constant score.

    Metrics such as recall, which one of those trivially perfects, have no baseline.
    """
    setting, mass = card.setting, np.array(card.sample.ranking.class_mass, float)
    if not mass.all():
        return {}
    rate = np.float64(setting.prevalence or mass[0] / mass.sum())
    trivial = setting.confusion(card.sample.ranking.whole.tally) if card.has_decisions else None
    found = {}
    for metric in card.metrics:
        value = math.nan
        if isinstance(metric, CurveMetric):
            value = metric.of_bins(mass[:, None], setting.prevalence)
        elif isinstance(metric, LossMetric):
            losses = [metric.loss(Scored(rate, 1 - rate, side)) for side in (True, False)]
            value = metric.mean(losses * mass, mass, setting.prevalence)
        elif (
            isinstance(metric, CountMetric) and trivial and metric.better and not metric.is_monotone
        ):
            value = metric.better * np.fmax(*(metric.better * metric(trivial)))
        if not math.isnan(value):
            found[metric.name] = float(value) + 0.0
    return found
