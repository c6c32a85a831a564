"""Cutline's metrics as scikit-learn scorers."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.metrics._scorer import _BaseScorer
from sklearn.utils.multiclass import unique_labels

from cutline.common.errors import InputError, unknown_name
from cutline.common.types import Array, Label, Record, Values
from cutline.data.columns import Column
from cutline.data.declaring import takes
from cutline.data.label_columns import may_be_several
from cutline.data.labels import Labels, class_matcher
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.readers.arrays import to_column
from cutline.data.roles import Kind
from cutline.data.two_classes import encode_binary
from cutline.data.validation import with_marks_missing
from cutline.metrics.definition import CountMetric, LossMetric
from cutline.metrics.option_effects import refuse_idle_options
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS
from cutline.training.loop_metric import LoopMetric
from cutline.training.margins import class_margins
from cutline.training.python_errors import NOT_OF_SCORERS, in_python_terms

_METADATA = ("sample_weight", *COST_OPTIONS)
_LARGEST = 1e300  # stands for infinity where values are interpolated, which would give NaN


def estimator_scores(estimator: Any, rows: object) -> Array:
    """An estimator's scores, with one column for each of its classes."""
    if hasattr(estimator, "predict_proba"):
        scores = np.asarray(estimator.predict_proba(rows))
    elif hasattr(estimator, "decision_function"):
        scores = class_margins(estimator, rows)
    else:
        raise InputError(ESTIMATOR_ERRORS.say("no_scores", name=type(estimator).__name__))
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores


def positive_index(
    classes: Array, labels: Values, positive: Label, one_vs_rest: bool = False
) -> int:
    """The positive class's index in an estimator's `classes_`. A refusal counts the `labels`."""
    names = tuple(classes.tolist())
    encoded = partial(
        encode_binary, Column("y", np.arange(len(names)), names), positive, one_vs_rest
    )
    try:
        return int(encoded()[1][0].argmax())
    except InputError:  # only now is it worth a pass over the rows
        sizes = _class_sizes(classes, labels)
    return int(encoded(np.array([sizes.get(name, 0) for name in names]))[1][0].argmax())


def _class_sizes(classes: Array, labels: Values) -> dict[Any, int]:
    """Empty if a label is missing, which the metric will refuse."""
    column = with_marks_missing(to_column(labels, "y", Kind.CATEGORY), *classes.tolist())
    if not len(column) or column.missing() is not None:
        return {}
    found = Labels(column)
    return dict(zip(found.values, found.counts(), strict=True))


def _with_unseen(classes: Array, labels: Values) -> Array:
    """A fold may hold a rare class that the fit did not. Labels in other words stay refused."""
    found = _class_sizes(classes, labels)
    key = class_matcher([*classes.tolist(), *found])
    known = set(map(key, classes.tolist()))
    unseen = [each for each in found if key(each) not in known]
    return np.union1d(classes, unseen) if unseen and len(found) - len(unseen) > 1 else classes


# No public API serves: threshold tuning reads private members, and make_scorer hides `classes_`.
class Scorer(_BaseScorer):  # type: ignore[misc]
    """Made by `cutline.scorer`. It goes wherever one of scikit-learn's own scorers does."""

    name: str
    options: Record

    @in_python_terms(NOT_OF_SCORERS)
    def __init__(self, name: str, options: Record) -> None:
        self._metric = LoopMetric.checked(name, dict(options))
        if options.get("exclusive") and "threshold" not in options:
            raise InputError(ESTIMATOR_ERRORS.say("exclusive_without_threshold"))
        self.name, self.options = self._metric.name, options
        # TunedThresholdClassifierCV takes these apart, and reads the positive class as pos_label.
        named = {"pos_label": options["positive"]} if "positive" in options else {}
        function = partial(_of_predictions, self._metric, options)
        super().__init__(function, self._metric.base.better, named, "predict")

    def __call__(
        self,
        estimator: Any,
        X: object,  # noqa: N803
        y_true: Values,
        sample_weight: Values | None = None,
        **metadata: Any,
    ) -> float:
        return super().__call__(estimator, X, y_true, sample_weight=sample_weight, **metadata)

    @in_python_terms(NOT_OF_SCORERS)
    def _score(
        self,
        cached_call: Callable[..., Any],
        estimator: Any,
        rows: object,
        y_true: Values,
        sample_weight: Values | None = None,
        **costs: Values,
    ) -> float:
        metric, options = self._metric, {**self.options, **costs, "weights": sample_weight}
        positive, column = options.get("positive"), None
        has_labels = may_be_several(y_true, False)
        needs_scores = options.get("threshold") is not None or self.name.lower().startswith("top")
        judges_predictions = isinstance(metric.base, CountMetric) and not needs_scores
        if not has_labels:
            classes = np.asarray(estimator.classes_)
            if judges_predictions:
                classes = _with_unseen(classes, y_true)
            if metric.is_by_class(len(classes), options):
                options["classes"] = classes.tolist()
            else:
                column, one_vs_rest = len(classes) - 1, bool(options.get("one_vs_rest"))
                if metric.needs_positive(options):
                    column = positive_index(classes, y_true, positive, one_vs_rest)
                options["positive"] = classes[column]
        if judges_predictions:
            predicted = cached_call(estimator, "predict", rows)
            return self._sign * metric.value(y_true, predicted=predicted, **options)
        if isinstance(metric.base, LossMetric) and not hasattr(estimator, "predict_proba"):
            raise InputError(ESTIMATOR_ERRORS.say("needs_probabilities", name=self.name))
        scores = estimator_scores(estimator, rows)
        if has_labels and scores.ndim == 3:  # a matrix for each label
            scores = scores[:, :, 1].T
        scores = scores if column is None else scores[:, column]
        return self._sign * metric.value(y_true, scores, **options)

    def set_score_request(self, **requests: bool | str | None) -> Self:
        """Under metadata routing, ask for `sample_weight`, or for a cost by row: `fn_cost`."""
        for name in requests.keys() - _METADATA:
            raise unknown_name("option", name, _METADATA)
        refuse_idle_options(self.name, {name: True for name in requests if requests[name]})
        return super().set_score_request(**requests)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"cutline.scorer({self.name!r}{options})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scorer) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.name, self.options, self.get_metadata_routing().score.requests


@in_python_terms(NOT_OF_SCORERS)
def _of_predictions(
    metric: LoopMetric,
    options: Record,
    y_true: Values,
    y_pred: Values,
    *,
    sample_weight: Values | None = None,
    pos_label: Label | None = None,
    **costs: Values,
) -> float:
    """The score function, as a search over thresholds calls it at each of them."""
    if not isinstance(metric.base, CountMetric) or "threshold" in options:
        raise InputError(ESTIMATOR_ERRORS.say("same_at_every_threshold", name=metric.name))
    given = {**options, **costs, "weights": sample_weight}
    if metric.is_by_class(2, given):
        given["classes"] = unique_labels(y_true, y_pred).tolist()
    elif not metric.needs_positive(given):
        given["positive"] = np.asarray(y_true).flat[0]
    return float(np.clip(metric.value(y_true, predicted=y_pred, **given), -_LARGEST, _LARGEST))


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
    """A metric for `scoring=`, anywhere in scikit-learn.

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
    return Scorer(name, InputOptions.stated(locals()))
