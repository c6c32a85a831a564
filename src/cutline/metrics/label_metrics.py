"""The metrics of several labels a row, and finding one by its name."""

import copyreg
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError, unknown_name
from cutline.common.types import Array
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.metrics.at_threshold import accuracy, cost, error_rate, recall, review_rate
from cutline.metrics.catalogue import find_metric, spelled_like
from cutline.metrics.class_averages import AVERAGES, REPORTED
from cutline.metrics.definition import LOWER, CountMetric, CurveMetric, LossMetric, Metric
from cutline.metrics.korean_names import english_name
from cutline.metrics.over_thresholds import average_precision, roc_auc


@dataclass(frozen=True, kw_only=True)
class LabelAverage(Metric):
    """`how` is one of `AVERAGES`, or "rows" for the share of rows with every label right."""

    metric: CountMetric | CurveMetric | LossMetric
    how: str

    @classmethod
    def of(cls, metric: CountMetric | CurveMetric | LossMetric, how: str) -> "LabelAverage":
        facts: dict[str, Any] = {"better": metric.better, "bounds": metric.bounds}
        return cls(name=f"{metric.name}_{how}", metric=metric, how=how, **facts)

    def terms(self, values: Array, positives: Array, flagged: Array) -> tuple[Array, Array]:
        """What each label counts as in a macro or weighted average, and its weight.

        As for classes, a label that neither occurs nor is flagged is left out where its value is
        undefined. Any other undefined value at a threshold counts as 0, or as 1 for a rate of
        errors, so that never flagging a label cannot improve an average. A curve that is undefined
        says nothing about the model, and is left out.
        """
        counts = ~np.isnan(values)
        if isinstance(self.metric, CountMetric):
            counts = counts | (positives + flagged > 0)
        unearned = 1.0 if self.better == LOWER else 0.0
        weights = counts * (positives if self.how == "weighted" else 1.0)
        return np.where(np.isnan(values) | (weights == 0), unearned, values), weights

    def over(self, values: Array, positives: Array, flagged: Array) -> float:
        values, weights = self.terms(values, positives, flagged)
        return float(values @ weights / weights.sum()) if weights.any() else math.nan


subset_accuracy = LabelAverage(name="subset_accuracy", metric=recall, how="rows")
hamming_loss = replace(LabelAverage.of(error_rate, "micro"), name="hamming_loss")
_NAMED = {
    "subset_accuracy": subset_accuracy,
    "exact_match": subset_accuracy,
    "hamming_loss": hamming_loss,
}
AT_THRESHOLDS = (
    subset_accuracy,
    hamming_loss,
    *(LabelAverage.of(metric, how) for how in AVERAGES for metric in REPORTED),
)
OF_SCORES = tuple(LabelAverage.of(m, how) for how in AVERAGES for m in (roc_auc, average_precision))


def find_label_metric(name: str) -> LabelAverage:
    """A name above, or a catalogue metric with a suffix such as `_macro`."""
    found = find_average_or_plain(name)
    if isinstance(found, LabelAverage):
        return found
    fault = "needs_average" if _has_average(found) else "has_no_average"
    fault = "which_accuracy" if found in (accuracy, error_rate) else fault
    raise InputError(LABEL_ERRORS.say(fault, name=name, metric=found.name))


def find_average_or_plain(name: str) -> Metric:
    """Also a metric of one label, as in a requirement on each."""
    key = "_".join(english_name(str(name)).lower().split())
    if key in _NAMED:
        return _NAMED[key]
    base, _, how = key.rpartition("_")
    try:
        metric: Any = find_metric(base if how in AVERAGES else str(name))
    except InputError:
        if "@" in key or "(" in key:
            raise  # its own message says what is wrong with the parameter
        known = spelled_like(str(name), [each.name for each in (*AT_THRESHOLDS, *OF_SCORES)])
        raise unknown_name("multilabel metric", name, known) from None
    if how in AVERAGES and not _has_average(metric):
        raise InputError(LABEL_ERRORS.say("has_no_average", name=metric.name))
    return LabelAverage.of(metric, how) if how in AVERAGES else metric


def _has_average(metric: Metric) -> bool:
    if isinstance(metric, CountMetric):
        return metric not in (cost, review_rate)
    return isinstance(metric, CurveMetric | LossMetric)


copyreg.pickle(LabelAverage, lambda metric: (find_label_metric, (metric.name,)))
