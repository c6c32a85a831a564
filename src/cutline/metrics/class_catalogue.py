"""The multiclass metrics, and finding one by its name."""

import math
import re
from functools import partial
from typing import Any

import numpy as np

from cutline.common.errors import InputError, unknown_name
from cutline.common.parallel import mapped
from cutline.common.types import Array
from cutline.metrics import matrix_formulas as formulas
from cutline.metrics.at_threshold import cost, recall, review_rate
from cutline.metrics.catalogue import find_metric, spelled_like
from cutline.metrics.class_averages import AVERAGES, REPORTED, average_formula
from cutline.metrics.class_metrics import ClassMetric, CurveAverage, MatrixMetric, RowMean
from cutline.metrics.definition import LOWER, CountMetric, CurveMetric
from cutline.metrics.korean_names import english_name
from cutline.metrics.matrix_formulas import Formula
from cutline.metrics.metric_error_phrases import ERRORS
from cutline.metrics.over_thresholds import brier, log_loss, roc_auc
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.reductions import ScoredRows


def _probabilities(sample: ClassSample, name: str) -> Array:
    ranks = sample.scores(ERRORS.say("metric", name=name))
    if not sample.has_probabilities:
        raise InputError(ERRORS.say("needs_class_probabilities", name=name))
    return ranks


def log_losses(sample: ClassSample) -> Array:
    _probabilities(sample, "log_loss")

    def of_block(chances: Array) -> Any:
        return log_loss.loss(ScoredRows(chances.astype(float, copy=False), None, True))

    with np.errstate(divide="ignore"):
        return mapped(of_block, sample.own_ranks, float)


def _squared_errors(sample: ClassSample) -> Array:
    _probabilities(sample, "brier")

    def of_block(chances: Array, _: Array, own: Array) -> Any:
        own = own.astype(float)
        of_others = np.einsum("kr,kr->r", chances, chances, dtype=float) - own * own
        return of_others + brier.loss(ScoredRows(own, 1 - own, True))

    return sample.by_row(of_block, float, sample.own_ranks)


def _within_top(k: int, sample: ClassSample) -> Array:
    sample.scores("Top-k accuracy")
    return sample.ahead < k


def _agreement(name: str, formula: Formula) -> MatrixMetric:
    return MatrixMetric(name=name, bounds=(-1.0, 1.0), formula=formula)


_NAMED: dict[str, ClassMetric] = {
    metric.name: metric
    for metric in (
        MatrixMetric(name="accuracy", formula=formulas.accuracy, smooth=False),
        MatrixMetric(
            name="error_rate",
            better=LOWER,
            formula=formulas.error_rate,
            smooth=False,
        ),
        MatrixMetric(
            name="balanced_accuracy",
            formula=formulas.balanced_accuracy,
            averaged=(recall, "occurring"),
        ),
        _agreement("mcc", formulas.mcc),
        _agreement("kappa", formulas.kappa),
        _agreement("kappa_linear", formulas.ordinal_kappa(1)),
        _agreement("kappa_quadratic", formulas.ordinal_kappa(2)),
        CurveAverage(name="roc_auc_ovo", metric=roc_auc, how="ovo"),
        RowMean(name="log_loss", better=LOWER, bounds=(0.0, math.inf), per_row=log_losses),
        RowMean(name="brier", better=LOWER, bounds=(0.0, 2.0), per_row=_squared_errors),
    )
}
_ALIASES = {
    "roc_auc_ovr": "roc_auc_macro",
    "hand_till": "roc_auc_ovo",
    "roc_auc_hand_till": "roc_auc_ovo",
}
_ORDINAL = ("kappa_linear", "kappa_quadratic")


def names_that_apply(sample: ClassSample) -> list[str]:
    names = ["accuracy", "error_rate", "balanced_accuracy", "mcc", "kappa"]
    names += _ORDINAL if sample.is_ordered else ()
    names += [f"{metric.name}_{how}" for how in AVERAGES for metric in REPORTED]
    if sample.ranks is not None:
        names += [f"top_{k}_accuracy" for k in (2, 3, 5) if k < len(sample.classes)]
        names += ["roc_auc_macro", "roc_auc_weighted", "roc_auc_ovo", "average_precision_macro"]
    return names + ["log_loss", "brier"] * sample.has_probabilities


def find_class_metric(name: str, sample: ClassSample) -> ClassMetric:
    """A name above, `top_k_accuracy`, or a catalogue metric with a suffix such as `_macro`."""
    key = english_name(str(name)).strip().lower()
    key = _ALIASES.get(key, key)
    if key in _ORDINAL and not sample.is_ordered:
        raise InputError(ERRORS.say("needs_class_order", name=key))
    if key in _NAMED:
        return _NAMED[key]
    if top := re.fullmatch(r"top_?([1-9][0-9]{0,3})(?:_accuracy)?", key):
        return RowMean(name=f"top_{top[1]}_accuracy", per_row=partial(_within_top, int(top[1])))
    base, _, how = key.rpartition("_")
    try:
        metric = find_metric(base if how in AVERAGES else key)
    except InputError:
        known = spelled_like(str(name), names_that_apply(sample))
        raise unknown_name("multiclass metric", name, known) from None
    if metric is review_rate:
        raise InputError(ERRORS.say("needs_review"))
    if how not in AVERAGES and metric.name in _NAMED:
        return _NAMED[metric.name]
    facts: dict[str, Any] = {
        "name": f"{metric.name}_{how}",
        "better": metric.better,
        "bounds": metric.bounds,
    }
    if isinstance(metric, CountMetric) and metric is not cost and how in AVERAGES:
        return MatrixMetric(
            **facts,
            formula=average_formula(metric, how),
            smooth=how != "micro",
            averaged=None if how == "micro" else (metric, how),
        )
    if isinstance(metric, CurveMetric) and how in ("macro", "weighted"):
        return CurveAverage(**facts, metric=metric, how=how)
    has_average = isinstance(metric, CountMetric | CurveMetric) and metric is not cost
    fault = "needs_average" if has_average else "needs_one_class"
    raise InputError(ERRORS.say(fault, classes=len(sample.classes), name=name, metric=metric.name))
