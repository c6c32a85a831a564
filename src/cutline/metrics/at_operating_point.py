"""Metrics at an operating point, such as `recall@precision=0.9`."""

import math

from cutline.common.errors import InputError
from cutline.data.option_values import share_or_name
from cutline.metrics.at_threshold import cost, prevalence
from cutline.metrics.definition import CountMetric, Metric, OperatingPoint
from cutline.text.formats import exact

FORM = "Write a metric, @, another metric, = and a number, such as 'recall@precision=0.9'."


def operating_point(measured: Metric, constraint: Metric, level: str) -> OperatingPoint:
    name = f"{measured.name}@{constraint.name}={level}"
    if not (isinstance(measured, CountMetric) and isinstance(constraint, CountMetric)) or (
        prevalence in (measured, constraint)
    ):
        raise InputError(f"In {name}, both metrics must depend on the threshold. {FORM}")
    if cost in (measured, constraint):
        raise InputError(
            f"{name} is not a metric. For the cheapest threshold under a requirement use choose, "
            "and to set models' costs side by side use compare with match= (--match)."
        )
    target = share_or_name(level)
    low, high = constraint.bounds
    if isinstance(target, str) or not (low <= target <= high and math.isfinite(target)):
        raise InputError(f"In {name}, {constraint.name} lies from {low:g} to {high:g}. {FORM}")
    # A flag rate is a workload, so less is better. As a constraint it is a ceiling, but a floor
    # for a metric such as precision, which would otherwise be best at the top row alone.
    better = measured.better or -1
    pull = measured.trend * better
    sign = constraint.better or (1 if pull < 0 else -1)
    if measured.name == constraint.name or (pull and pull == constraint.trend * sign):
        raise InputError(
            f"In {name}, both metrics are best at the same end of the scores, so it measures "
            "nothing. Pair ones that pull apart, such as 'recall@precision=0.9'."
        )
    return OperatingPoint(
        name=f"{measured.name}@{constraint.name}={exact(target)}",
        better=better,
        bounds=measured.bounds,
        measured=measured,
        constraint=constraint,
        sign=sign,
        target=target,
    )
