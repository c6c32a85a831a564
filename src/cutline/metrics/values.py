"""Exact values of the catalogue's metrics on a sample."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.metrics.at_threshold import cost, review_rate
from cutline.metrics.catalogue import CATALOGUE
from cutline.metrics.definition import (
    CalibrationMetric,
    CountMetric,
    CurveMetric,
    LossMetric,
    Metric,
)
from cutline.metrics.metric_error_phrases import ERRORS
from cutline.ranking.reductions import Reduction, RowSum, StepSum
from cutline.ranking.sample import Sample


def obstacle(
    metric: Metric, sample: Sample, has_decisions: bool, reviews: bool = False
) -> str | None:
    """Why the metric does not apply to this sample, or None if it does."""
    need = _unmet_need(metric, sample, has_decisions, reviews)
    return need and ERRORS.say(need, name=metric.name)


def _unmet_need(metric: Metric, sample: Sample, has_decisions: bool, reviews: bool) -> str | None:
    if isinstance(metric, CountMetric):
        if metric is cost and sample.setting.costs is None:
            return "needs_costs"
        if metric is review_rate and not reviews:
            return "needs_review"
        return None if has_decisions else "needs_threshold"
    if sample.scores is None:
        return "needs_scores"
    if isinstance(metric, LossMetric | CalibrationMetric) and not sample.setting.is_probability:
        return "needs_probabilities"
    return None


def require_applies(
    metric: Metric, sample: Sample, has_decisions: bool, reviews: bool = False
) -> None:
    if reason := obstacle(metric, sample, has_decisions, reviews):
        raise InputError(reason)


def applicable(sample: Sample, has_decisions: bool, reviews: bool = False) -> list[Metric]:
    return [
        metric for metric in CATALOGUE if not _unmet_need(metric, sample, has_decisions, reviews)
    ]


@lru_cache(256)  # an engine knows by identity that another slice asked for the same sums
def reduction_of(metric: CurveMetric | LossMetric, prevalence: float | None) -> Reduction:
    if isinstance(metric, LossMetric):
        return RowSum(lambda rows: (metric.loss(rows),))
    return StepSum(lambda steps: metric.terms(steps, prevalence), metric.peak)


def totals_of(sample: Sample, wanted: dict[object, Reduction]) -> list[Array]:
    """The totals of keyed reductions. Those not yet known share one pass."""
    unknown = {key: each for key, each in wanted.items() if key not in sample.cache}
    if unknown:
        with np.errstate(all="ignore"):
            sample.cache.update(
                zip(unknown, sample.ranking.reduce([*unknown.values()]), strict=True)
            )
    return [sample.cache[key] for key in wanted]


def reductions_for(sample: Sample, metrics: Sequence[Metric]) -> dict[object, Reduction]:
    """What the threshold-free ones among `metrics` need, keyed so that equal sums are shared."""
    both_classes = all(sample.ranking.class_mass)
    return {
        sums_key(metric): reduction_of(metric, sample.setting.prevalence)
        for metric in metrics
        if isinstance(metric, LossMetric) or (both_classes and isinstance(metric, CurveMetric))
    }


def sums_key(metric: CurveMetric | LossMetric) -> object:
    return metric.detail or (metric.loss if isinstance(metric, LossMetric) else metric.terms)


def threshold_free_value(metric: CurveMetric | LossMetric, sample: Sample) -> float:
    positives, negatives = mass = sample.ranking.class_mass
    prevalence = sample.setting.prevalence
    if not (positives and negatives):
        if isinstance(metric, CurveMetric):
            return metric.without_negatives if positives else math.nan
        if prevalence is not None:
            return math.nan
    (totals,) = totals_of(sample, {sums_key(metric): reduction_of(metric, prevalence)})
    if isinstance(metric, LossMetric):
        return float(metric.mean(totals[:, 0], mass, prevalence))
    return curve_value(metric, totals, positives, negatives)


def curve_value(metric: CurveMetric, totals: Array, positives: Any, negatives: Any) -> float:
    # Rounding in a long weighted sum must not carry a value past its range.
    low, high = metric.bounds
    return float(min(max(metric.finish(totals, positives, negatives), low), high))
