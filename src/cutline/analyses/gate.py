"""May this model ship? Each requirement passes, fails or is inconclusive."""

import math
from collections.abc import Iterable
from typing import Any

from cutline.analyses.paired import Pair
from cutline.analyses.scorecard import Scorecard
from cutline.metrics.definition import CountMetric
from cutline.thresholds.requirements import Requirement
from cutline.uncertainty.estimate import Estimate

PASSED, FAILED, INCONCLUSIVE = "passed", "failed", "inconclusive"


def judge(
    requirement: Requirement, card: Scorecard, baseline: Scorecard | None, guarantee: bool
) -> dict[str, Any]:
    """`low` and `high` are each one-sided bounds at the evaluation's confidence."""
    metric, level = requirement.metric, 2 * card.setting.confidence - 1
    extra = {}
    if requirement.is_relative:
        assert baseline is not None
        estimate = Pair(card.at_confidence(level), baseline.at_confidence(level)).difference(
            metric
        )[0]
        extra = {"model": card.value(metric), "baseline": baseline.value(metric)}
    else:
        is_share = isinstance(metric, CountMetric) and metric.share is not None
        found = card.at_confidence(level).estimates([metric], "exact" if is_share else None)
        estimate = found[metric.name]
    status = status_of(requirement, estimate, guarantee)
    return {"requirement": str(requirement), "status": status, **estimate.record(), **extra}


def status_of(requirement: Requirement, estimate: Estimate, guarantee: bool) -> str:
    if math.isnan(estimate.value):
        return INCONCLUSIVE
    ends = (estimate.low, estimate.high) if guarantee else (estimate.value,)
    met = [requirement.met_by(end) for end in ends]
    return PASSED if all(met) else INCONCLUSIVE if any(met) else FAILED


def overall(statuses: Iterable[str]) -> str:
    found = set(statuses)
    return next((each for each in (FAILED, INCONCLUSIVE) if each in found), PASSED)
