"""Metrics at an operating point, such as `recall@precision=0.9`."""

import math

from cutline.common.errors import InputError
from cutline.data.option_values import share_or_name
from cutline.metrics.at_threshold import cost, prevalence, review_rate
from cutline.metrics.definition import CountMetric, Metric, OperatingPoint
from cutline.metrics.metric_error_phrases import ERRORS
from cutline.text.formats import exact


def operating_point(measured: Metric, constraint: Metric, level: str) -> OperatingPoint:
    name = f"{measured.name}@{constraint.name}={level}"
    if not (isinstance(measured, CountMetric) and isinstance(constraint, CountMetric)) or (
        prevalence in (measured, constraint)
    ):
        raise InputError(ERRORS.say("point_needs_thresholds", name=name))
    if review_rate in (measured, constraint):
        raise InputError(ERRORS.say("needs_review"))
    if cost in (measured, constraint):
        raise InputError(ERRORS.say("point_with_cost", name=name))
    target = share_or_name(level)
    low, high = constraint.bounds
    if isinstance(target, str) or not (low <= target <= high and math.isfinite(target)):
        raise InputError(
            ERRORS.say(
                "level_out_of_range",
                name=name,
                constraint=constraint.name,
                low=format(low, "g"),
                high=format(high, "g"),
            )
        )
    # A flag rate is a workload, so less is better. As a constraint it is a ceiling, but a floor
    # for a metric such as precision, which would otherwise be best at the top row alone.
    better = measured.better or -1
    pull = measured.trend * better
    sign = constraint.better or (1 if pull < 0 else -1)
    if measured.name == constraint.name or (pull and pull == constraint.trend * sign):
        raise InputError(ERRORS.say("point_measures_nothing", name=name))
    return OperatingPoint(
        name=f"{measured.name}@{constraint.name}={exact(target)}",
        better=better,
        bounds=measured.bounds,
        measured=measured,
        constraint=constraint,
        sign=sign,
        target=target,
    )
