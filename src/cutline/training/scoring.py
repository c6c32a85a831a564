"""Cutline's metrics as scikit-learn scorers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.analyses.evaluation.single_metric import metric
from cutline.common.errors import InputError, unknown_name
from cutline.data.columns import Array, Column
from cutline.data.labels import encode_binary
from cutline.data.options import checked_options
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, LossMetric, Metric
from cutline.training.train_options import COSTS

_FOR_CLASSES = re.compile(r"^top_?\d+_|_(macro|micro|weighted|ovo|ovr|hand_till|linear|quadratic)$")
_OPTIONS = ("positive", "one_vs_rest", "threshold", "exclusive", "prevalence", *COSTS)


def base_metric(name: str) -> Metric:
    """The catalogue's metric behind any name, also one such as `f1_macro`."""
    return find_metric(_FOR_CLASSES.sub("", name) if isinstance(name, str) else name)


def responses(estimator: Any, rows: Any) -> Array:
    """An estimator's scores, with one column for each of its classes."""
    methods = ("predict_proba", "decision_function")
    method = next((getattr(estimator, name) for name in methods if hasattr(estimator, name)), None)
    if method is None:
        raise InputError(
            f"{type(estimator).__name__} has neither predict_proba nor decision_function, so it "
            "gives no scores. Use a classifier that has one."
        )
    scores = np.asarray(method(rows))
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def positive_place(classes: Array, positive: Any, one_vs_rest: bool = False) -> int:
    """Where the positive class stands among an estimator's `classes_`."""
    names = tuple(classes.tolist())
    column = Column("y", np.arange(len(names)), names)
    return int(encode_binary([column], positive, one_vs_rest)[1][0].argmax())


@dataclass(frozen=True)
class Scorer:
    """Made by `cutline.scorer`."""

    name: str
    options: Mapping[str, Any]

    def __call__(self, estimator: Any, rows: Any, labels: Any, sample_weight: Any = None) -> float:
        found, classes = base_metric(self.name), np.asarray(estimator.classes_)
        options: dict[str, Any] = {**self.options, "weights": sample_weight}
        positive = options.get("positive")
        by_class = positive is None and (len(classes) > 2 or bool(_FOR_CLASSES.search(self.name)))
        if by_class:
            options["classes"] = classes.tolist()
        else:
            place = positive_place(classes, positive, bool(options.get("one_vs_rest")))
            options["positive"] = classes[place]
        needs_scores = options.get("threshold") is not None or self.name.startswith("top")
        if isinstance(found, CountMetric) and not needs_scores:
            value = metric(self.name, labels, predicted=estimator.predict(rows), **options)
        else:
            if isinstance(found, LossMetric) and not hasattr(estimator, "predict_proba"):
                raise InputError(f"{self.name} needs an estimator that has predict_proba.")
            scores = responses(estimator, rows)
            value = metric(self.name, labels, scores if by_class else scores[:, place], **options)
        return found.better * value

    def _accept_sample_weight(self) -> bool:
        """scikit-learn's searches ask this before they pass weights on."""
        return True


def scorer(name: str, **options: Any) -> Scorer:
    """A metric for `scoring=` in `cross_val_score` and `GridSearchCV`.

    As everywhere in scikit-learn, higher is better, so a loss such as "brier" is negated. A
    threshold metric judges the estimator's own `predict`, unless `threshold=` is given. The other
    options are `positive`, `one_vs_rest`, `exclusive`, `prevalence` and constant costs.
    """
    if not base_metric(name).better:
        raise InputError(f"{name} is neither better high nor better low, so it cannot be a scorer.")
    for option in options.keys() - set(_OPTIONS):
        raise unknown_name("scorer option", option, _OPTIONS)
    checked_options(options)
    return Scorer(name, options)
