"""Requirements on a model of several classes, for the gate."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cutline.analyses.check.gate import Claim
from cutline.metrics.class_catalogue import find_class_metric
from cutline.ranking.memory.class_sample import ClassSample
from cutline.rules.requirements import Requirement
from cutline.uncertainty.estimate import Estimate


def class_claim(
    requirement: Requirement, sample: ClassSample, counts_dropped: bool, facts: Mapping[str, Any]
) -> Claim:
    metric = find_class_metric(requirement.metric.name, sample)

    def bounds(risk: float) -> Estimate:
        return metric.estimate(replace(sample, setting=sample.setting.one_sided(risk)))

    def reach() -> tuple[float, float]:
        return sample.dropped.reach(*metric.slopes(sample)) if sample.dropped else (0, 0)

    def worst_bounds(risk: float) -> Estimate:
        (value, low, high, method), (down, up) = bounds(risk), reach()
        return Estimate.within(value, low - down, high + up, method, metric.bounds)

    worst = worst_bounds if counts_dropped else None
    return Claim(requirement, bounds, worst, reach, {**facts, "chosen_here": False})
