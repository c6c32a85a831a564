"""Cutline's metrics as scikit-learn scorers."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.api import metric
from cutline.common.errors import InputError
from cutline.common.types import Array, Label, Record, Values
from cutline.data.columns import Column
from cutline.data.declaring import takes
from cutline.data.options import InputOptions
from cutline.data.two_classes import encode_binary
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, LossMetric, Metric
from cutline.metrics.korean_names import english_name
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS
from cutline.training.margins import class_margins

_MULTICLASS = re.compile(r"^top_?\d+_|_(macro|micro|weighted|ovo|ovr|hand_till|linear|quadratic)$")


def base_metric(name: str) -> Metric:
    """The binary metric behind any name: `f1` for `f1_macro`, `accuracy` for `top_2_accuracy`."""
    return find_metric(_MULTICLASS.sub("", english_name(name)) if isinstance(name, str) else name)


def estimator_scores(estimator: Any, rows: object) -> Array:
    """An estimator's scores, with one column for each of its classes."""
    if hasattr(estimator, "predict_proba"):
        scores = np.asarray(estimator.predict_proba(rows))
    elif hasattr(estimator, "decision_function"):
        scores = class_margins(estimator, rows)
    else:
        raise InputError(ESTIMATOR_ERRORS.say("no_scores", name=type(estimator).__name__))
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def positive_index(classes: Array, positive: Label, one_vs_rest: bool = False) -> int:
    """The positive class's index in an estimator's `classes_`."""
    names = tuple(classes.tolist())
    column = Column("y", np.arange(len(names)), names)
    return int(encode_binary(column, positive, one_vs_rest)[1][0].argmax())


@dataclass(frozen=True)
class Scorer:
    """Made by `cutline.scorer`."""

    name: str
    options: Record

    def __call__(
        self, estimator: Any, rows: object, labels: Values, sample_weight: Values | None = None
    ) -> float:
        found, classes = base_metric(self.name), np.asarray(estimator.classes_)
        options: dict[str, Any] = {**self.options, "weights": sample_weight}
        positive = options.get("positive")
        by_class = positive is None and (len(classes) > 2 or bool(_MULTICLASS.search(self.name)))
        if by_class:
            options["classes"] = classes.tolist()
        else:
            index = positive_index(classes, positive, bool(options.get("one_vs_rest")))
            options["positive"] = classes[index]
        needs_scores = options.get("threshold") is not None or self.name.startswith("top")
        if isinstance(found, CountMetric) and not needs_scores:
            value = metric(self.name, labels, predicted=estimator.predict(rows), **options)
        else:
            if isinstance(found, LossMetric) and not hasattr(estimator, "predict_proba"):
                raise InputError(ESTIMATOR_ERRORS.say("needs_probabilities", name=self.name))
            scores = estimator_scores(estimator, rows)
            value = metric(self.name, labels, scores if by_class else scores[:, index], **options)
        return found.better * value

    def _accept_sample_weight(self) -> bool:
        """scikit-learn's searches ask this before they pass weights on."""
        return True


@takes(InputOptions)
def scorer(
    name: str,
    *,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    threshold: float | None = None,
    exclusive: bool = False,
    prevalence: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    tp_cost: float | None = None,
    tn_cost: float | None = None,
) -> Scorer:
    """A metric for `scoring=` in `cross_val_score` and `GridSearchCV`.

    As everywhere in scikit-learn, higher is better, so a loss such as "brier" is negated. A
    threshold metric judges the estimator's own `predict`, unless `threshold` is given.

    Parameters
    ----------
    name
        A metric that has a better direction.
    {options}

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> rows, labels = [[0], [1], [8], [9]], [0, 0, 1, 1]
    >>> cutline.scorer("youden")(LogisticRegression().fit(rows, labels), rows, labels)
    1.0
    """
    options = InputOptions.stated(locals())
    if not base_metric(name).better:
        raise InputError(ESTIMATOR_ERRORS.say("scorer_direction", name=name))
    InputOptions(labels=(), scores=(), **options)  # a mistake is refused now, and not in each fold
    return Scorer(english_name(name), options)
