"""The multiclass metrics: each has an exact value, and a variance from the rows' influence."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cutline.analyses.class_report import AVERAGES, REPORTED, averaged
from cutline.analyses.multiclass import curves, formulas
from cutline.analyses.multiclass.formulas import Formula, Margins, cell_gradient
from cutline.analyses.multiclass.sample import ClassSample
from cutline.core.columns import Array
from cutline.core.errors import InputError, unknown_name
from cutline.core.reductions import Scored
from cutline.core.rows import Design
from cutline.metrics.at_threshold import cost
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, CurveMetric
from cutline.metrics.over_thresholds import brier, log_loss, roc_auc
from cutline.uncertainty.estimate import UNDEFINED, Estimate, z_score
from cutline.uncertainty.influence import variance_of
from cutline.uncertainty.proportions import Trials


@dataclass(frozen=True)
class ClassMetric(ABC):
    name: str
    bounds: tuple[float, float]

    @abstractmethod
    def value(self, sample: ClassSample) -> float: ...

    @abstractmethod
    def variance(self, sample: ClassSample) -> float: ...

    def estimate(self, sample: ClassSample) -> Estimate:
        """Wilson's interval at the effective sample size, or on the log scale if unbounded."""
        value, (low, high) = self.value(sample), self.bounds
        if not math.isfinite(value):
            return UNDEFINED if math.isnan(value) else Estimate(value, value, value, "infinite")
        variance, confidence = self.variance(sample), sample.setting.confidence
        if math.isinf(high) and value > 0 and variance > 0:
            reach = math.exp(min(z_score(confidence) * math.sqrt(variance) / value, 50))
            return Estimate(value, value / reach, value * reach, "log-scale")
        span = high - low if math.isfinite(high) else 1 + value
        share = min(max((value - low) / span, 0), 1)
        size = share * (1 - share) * span**2 / variance if variance > 1e-20 else 0
        if size < 1e-6:
            size = _independent_rows(sample.design, len(sample.truth))
        ends = Trials(np.float64(share * size), (1 - share) * size).wilson(confidence)
        is_share = self.name.startswith(("accuracy", "error_rate", "top_"))
        method = "wilson" if is_share else "wilson-type"
        return Estimate.within(
            value, low + span * ends[0], low + span * ends[1], method, self.bounds
        )


def _independent_rows(design: Design, rows: int) -> float:
    """Kish's effective size, with each cluster as one row."""
    mass = np.ones(rows) if design.mass is None else design.mass
    return 1 / variance_of(np.full(rows, 1 / mass.sum()), design, 0.95)


def _variance(influence: Array, sample: ClassSample) -> float:
    return variance_of(influence, sample.design, sample.setting.confidence)


@dataclass(frozen=True)
class OfMatrix(ClassMetric):
    formula: Formula
    smooth: bool = True  # let a rare class's unseen errors count toward the variance

    def value(self, sample: ClassSample) -> float:
        with np.errstate(all="ignore"):
            return float(self.formula(Margins.of(sample.matrix)))

    def variance(self, sample: ClassSample) -> float:
        matrix, design = sample.matrix * 1.0, sample.design
        squares = matrix if design.weights is None else sample.summed(design.weights * design.mass)
        unit, occurs = squares.sum() / matrix.sum(), matrix.sum(1) > 0
        prior = np.zeros_like(matrix)
        if self.smooth and (present := int(occurs.sum())) > 1:
            prior[np.ix_(occurs, occurs)] = (np.eye(present) * (present - 2) + 1) / (present - 1)
            prior *= unit / present**0.5
        slopes = cell_gradient(self.formula, matrix + prior)
        unseen = float((slopes**2 * prior).sum() * unit)
        independent = float((slopes**2 * squares).sum())
        if design.clusters is None:
            return independent + unseen
        return max(_variance(slopes.take(sample.cells), sample), independent) + unseen


@dataclass(frozen=True)
class OfRows(ClassMetric):
    per_row: Callable[[ClassSample], Array]

    def value(self, sample: ClassSample) -> float:
        return float(np.average(self.per_row(sample), weights=sample.design.mass))

    def variance(self, sample: ClassSample) -> float:
        values = self.per_row(sample)
        mean = np.average(values, weights=sample.design.mass)
        return _variance((values - mean) / sample.matrix.sum(), sample)


@dataclass(frozen=True)
class OfCurves(ClassMetric):
    metric: CurveMetric
    how: str

    def value(self, sample: ClassSample) -> float:
        return curves.average(self.metric, self.how, sample)

    def variance(self, sample: ClassSample) -> float:
        return _variance(curves.influence(self.metric, self.how, sample), sample)


def _probabilities(sample: ClassSample, name: str) -> Array:
    ranks = sample.scores(name)
    if not sample.has_probabilities:
        raise InputError(f"{name} needs probabilities: scores in [0, 1] that sum to 1 in each row.")
    return ranks


def _of_true_class(ranks: Array, sample: ClassSample) -> Array:
    return np.take_along_axis(ranks, sample.truth[None].astype(np.intp), 0)[0]


def log_losses(sample: ClassSample) -> Array:
    chance = _of_true_class(_probabilities(sample, "log_loss"), sample).astype(float)
    with np.errstate(divide="ignore"):
        losses: Array = log_loss.loss(Scored(chance, None, True))
    return losses


def _squared_errors(sample: ClassSample) -> Array:
    errors = np.zeros(len(sample.truth))
    for index, chances in enumerate(_probabilities(sample, "brier")):
        errors += brier.loss(Scored(chances - (sample.truth == index) * 1.0, None, False))
    return errors


def _within_top(k: int, sample: ClassSample) -> Array:
    """As with the prediction, the earlier class wins a tie."""
    ranks = sample.scores("Top-k accuracy")
    own, ahead = _of_true_class(ranks, sample), np.zeros(len(sample.truth), np.int16)
    for index, scores in enumerate(ranks):
        ahead += (scores > own) | ((scores == own) & (sample.truth > index))
    return (ahead < k) * 1.0


_UNIT, _SIGNED = (0.0, 1.0), (-1.0, 1.0)
_NAMED: dict[str, ClassMetric] = {
    metric.name: metric
    for metric in (
        OfMatrix("accuracy", _UNIT, formulas.accuracy, smooth=False),
        OfMatrix("error_rate", _UNIT, lambda m: 1 - formulas.accuracy(m), smooth=False),
        OfMatrix("balanced_accuracy", _UNIT, formulas.balanced_accuracy),
        OfMatrix("mcc", _SIGNED, formulas.mcc),
        OfMatrix("kappa", _SIGNED, formulas.kappa),
        OfMatrix("kappa_linear", _SIGNED, formulas.ordinal_kappa(1)),
        OfMatrix("kappa_quadratic", _SIGNED, formulas.ordinal_kappa(2)),
        OfCurves("roc_auc_ovo", _UNIT, roc_auc, "ovo"),
        OfRows("log_loss", (0.0, math.inf), log_losses),
        OfRows("brier", (0.0, 2.0), _squared_errors),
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
    key = str(name).strip().lower()
    key = _ALIASES.get(key, key)
    if key in _ORDINAL and not sample.is_ordered:
        raise InputError(f"{key} needs the classes' order. State it with classes= (--classes).")
    if key in _NAMED:
        return _NAMED[key]
    if top := re.fullmatch(r"top_?([1-9][0-9]{0,3})(?:_accuracy)?", key):
        return OfRows(f"top_{top[1]}_accuracy", _UNIT, lambda s: _within_top(int(top[1]), s))
    base, _, how = key.rpartition("_")
    try:
        metric = find_metric(base if how in AVERAGES else key)
    except InputError:
        raise unknown_name("multiclass metric", name, names_that_apply(sample)) from None
    if how not in AVERAGES and metric.name in _NAMED:
        return _NAMED[metric.name]
    if isinstance(metric, CountMetric) and metric is not cost and how in AVERAGES:
        counted = metric
        return OfMatrix(
            f"{metric.name}_{how}",
            metric.bounds,
            lambda m: averaged(counted, m.against_rest(), how),
            how != "micro",
        )
    if isinstance(metric, CurveMetric) and how in ("macro", "weighted"):
        return OfCurves(f"{metric.name}_{how}", metric.bounds, metric, how)
    raise InputError(
        f"With {len(sample.classes)} classes, {name} is not one number. Ask for an average such as "
        f"{'f1' if metric is cost else metric.name}_macro, or name one class with positive= "
        "(--positive) and one_vs_rest=True (--one-vs-rest)."
    )
