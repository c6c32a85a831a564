"""Cutline's metrics as evaluation metrics of XGBoost and LightGBM. Neither is imported."""

from dataclasses import replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Record
from cutline.data.declaring import takes
from cutline.data.option_values import as_switch
from cutline.data.options import InputOptions
from cutline.metrics.definition import HIGHER, CountMetric, LossMetric
from cutline.metrics.over_thresholds import log_loss
from cutline.render.flat_figures import metric_key
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS
from cutline.training.exact_log_loss import log_loss_of_packed, packed
from cutline.training.logits import (
    probabilities,
    range_like_probabilities,
    require_probability,
    warn_of_probabilities,
)
from cutline.training.loop_metric import LoopMetric
from cutline.training.python_errors import NOT_OF_BOOSTERS, in_python_terms

# Real margins start close together, in XGBoost at 0.5, and leave 0 to 1 as they spread. Scores are
# suspect once they fill this much of that range, or have stayed in it for so many calls.
_WIDE, _MANY_CALLS = 0.9, 50


class BoostingMetric:
    """A native interface passes `(scores, dataset)`, and scikit-learn's `(labels, scores)`."""

    @in_python_terms(NOT_OF_BOOSTERS)
    def __init__(self, name: str, logits: bool, options: Record) -> None:
        self._metric, self._options = LoopMetric.checked(name, dict(options)), options
        self._logits = as_switch(logits, "logits")
        self.is_higher_better = self._metric.base.better == HIGHER
        if self._logits:
            require_probability(options.get("threshold"))
            if self._metric.base is log_loss:
                self._metric = replace(self._metric, measure=log_loss_of_packed)
        self._calls_within_one = 0  # in a row, with scores that could be probabilities
        # A library keeps one log for each name, so F1 at two thresholds needs two names.
        stated = (f"{option}={value}" for option, value in options.items())
        self.__name__ = metric_key(" ".join([self._metric.name, *stated]))

    def __repr__(self) -> str:
        return self.__name__

    @in_python_terms(NOT_OF_BOOSTERS)
    def _of_call(self, first: Any, second: Any, weights: Any) -> float:
        labels, scores = first, second
        if _is_dataset(second):
            labels, scores, weights = second.get_label(), first, second.get_weight()
        options = dict(self._options)
        if weights is not None and len(weights):
            options["weights"] = weights
        labels, scores = _whole(np.asarray(labels)), np.asarray(scores)
        if scores.ndim == 2 and labels.size == scores.size:  # several labels a row
            return self._metric.value(
                labels.reshape(scores.shape), self._read(scores, False), **options
            )
        if scores.ndim == 1 and labels.max() > 1:  # multi:softmax gives the class alone
            if self._logits:
                raise InputError(ESTIMATOR_ERRORS.say("logits_without_scores"))
            options["one_vs_rest"] = "positive" in options
            return self._metric.value(labels, predicted=_whole(scores), **options)
        return self._of_classes(labels, self._read(scores, True), options)

    def _read(self, scores: Array, are_exclusive: bool) -> Array:
        """As probabilities, where the metric needs them."""
        base, is_shared = self._metric.base, scores.ndim == 2 and are_exclusive
        only_ranks = not isinstance(base, CountMetric | LossMetric)
        if self._logits:
            # One column's order is that of its margins, which keep ties out of the far tails.
            if only_ranks and not is_shared:
                return scores
            converted = (packed if base is log_loss else probabilities)(scores, are_exclusive)
            self._doubt(scores)
            return converted
        takes_top_class = (
            is_shared and isinstance(base, CountMetric) and "positive" not in self._options
        )
        # A class's margins say nothing without the others', so they cannot even be ranked.
        is_free = takes_top_class or "threshold" in self._options or (only_ranks and not is_shared)
        if not is_free and (scores.min() < 0 or scores.max() > 1):
            raise InputError(ESTIMATOR_ERRORS.say("raw_margins", name=self._metric.name))
        return scores

    def _doubt(self, margins: Array) -> None:
        ends = range_like_probabilities(margins)
        self._calls_within_one = self._calls_within_one + 1 if ends else 0
        if ends and (ends[1] - ends[0] > _WIDE or self._calls_within_one >= _MANY_CALLS):
            warn_of_probabilities()

    def _of_classes(self, labels: Array, scores: Array, options: dict[str, Any]) -> float:
        classes, positive = (
            range(2 if scores.ndim == 1 else scores.shape[1]),
            options.get("positive"),
        )
        if positive is not None and positive not in classes:
            raise InputError(
                ESTIMATOR_ERRORS.say("class_number", last=classes[-1], positive=positive)
            )
        is_by_class = self._metric.is_by_class(len(classes), options)
        if scores.ndim == 1 and (is_by_class or positive == 0):
            scores = np.column_stack([1 - scores.astype(np.float64), scores])
        if scores.ndim == 1:
            return self._metric.value(labels, scores, **options)
        if is_by_class:
            return self._metric.value(labels, scores, classes=classes, **options)
        column = 1 if positive is None else int(positive)
        options |= {"positive": column, "one_vs_rest": len(classes) > 2}
        if (
            len(classes) > 2
            and isinstance(self._metric.base, CountMetric)
            and "threshold" not in options
        ):
            return self._metric.value(labels, predicted=scores.argmax(1), **options)
        return self._metric.value(labels, scores[:, column], **options)


class XGBoostMetric(BoostingMetric):
    def __init__(self, name: str, logits: bool, options: Record) -> None:
        super().__init__(name, logits, options)
        # XGBoost's early stopping takes its direction from the name. It maximises one that begins
        # like its own "pre", "auc", "map" or "ndcg", and minimises any other.
        self.__name__ = "prefer_high_" * self.is_higher_better + self.__name__

    def __call__(self, first: Any, second: Any, sample_weight: Any = None) -> Any:
        value = self._of_call(first, second, sample_weight)
        return (self.__name__, value) if _is_dataset(second) else value


class LightGBMMetric(BoostingMetric):
    def __call__(self, first: Any, second: Any, weight: Any = None) -> tuple[str, float, bool]:
        return self.__name__, self._of_call(first, second, weight), self.is_higher_better


def _is_dataset(value: object) -> bool:
    return hasattr(value, "get_label")


def _whole(numbers: Array) -> Array:
    """Both libraries hold classes as floats, which are slower to tell apart."""
    whole = numbers.astype(np.int16)
    return whole if np.array_equal(whole, numbers) else numbers


@takes(InputOptions)
def xgboost_metric(
    name: str,
    *,
    logits: bool = False,
    positive: int | None = None,
    threshold: float | None = None,
    exclusive: bool = False,
    prevalence: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    tp_cost: float | None = None,
    tn_cost: float | None = None,
) -> XGBoostMetric:
    """A metric for XGBoost: `eval_metric=` of `XGBClassifier`, or `custom_metric=` of `train`.

    Early stopping needs no `maximize`. A metric that is better high is logged as
    `prefer_high_f1`, from which XGBoost takes the direction. Classes go by their numbers.

    Parameters
    ----------
    name
        A metric that has a better direction.
    logits
        The scores are raw margins, as under a custom objective.
    {options}

    Examples
    --------
    >>> cutline.xgboost_metric("recall")([0, 1, 1], [0.2, 0.4, 0.9])
    0.5
    """
    return XGBoostMetric(name, logits, InputOptions.stated(locals()))


@takes(InputOptions)
def lightgbm_metric(
    name: str,
    *,
    logits: bool = False,
    positive: int | None = None,
    threshold: float | None = None,
    exclusive: bool = False,
    prevalence: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    tp_cost: float | None = None,
    tn_cost: float | None = None,
) -> LightGBMMetric:
    """A metric for LightGBM: `eval_metric=` of `LGBMClassifier.fit`, or `feval=` of `train`.

    Set LightGBM's `metric="None"` for early stopping to go by it alone. Classes go by number.

    Parameters
    ----------
    name
        A metric that has a better direction.
    logits
        The scores are raw margins, as under a custom objective.
    {options}

    Examples
    --------
    >>> cutline.lightgbm_metric("recall")([0, 1, 1], [0.2, 0.4, 0.9])
    ('recall', 0.5, True)
    """
    return LightGBMMetric(name, logits, InputOptions.stated(locals()))
