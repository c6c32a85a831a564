"""Log loss from logits, which a probability cannot carry: it holds no log-odds above 37.

The log-odds are packed into scores between 0 and 1 that lose none of their size. Those are
evaluated like any probabilities, with every option, under a loss that unpacks them.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from typing import Any, Self

import numpy as np

from cutline import api
from cutline.analyses.comparison.comparison import Comparison
from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.multilabel.label_findings import warn_of_one_hot
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.errors import InputError
from cutline.common.types import Array, Number
from cutline.data.grouping import Grouping
from cutline.metrics.class_metrics import RowMean
from cutline.metrics.definition import Metric
from cutline.metrics.label_metrics import LabelAverage
from cutline.metrics.over_thresholds import log_loss
from cutline.ranking.setting import Setting
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS
from cutline.training.logits import log_odds
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.estimate import Estimate

_LARGEST = 1e150  # stands for an infinite logit, and can still be squared for a variance
_SPAN = 700  # above twice the arcsinh of that


def packed(logits: Array, are_exclusive: bool = True) -> Array:
    """In the order of the probabilities. As with those, 1 minus a score is the other class's."""
    odds = log_odds(logits, are_exclusive).clip(-_LARGEST, _LARGEST)
    scores: Array = 0.5 + np.arcsinh(odds) / _SPAN
    return scores


def _loss(of_true_class: Array) -> Any:
    return np.logaddexp(0, np.sinh((0.5 - of_true_class) * _SPAN))


_OF_ONE_SCORE = replace(log_loss, loss=lambda row: _loss(row.right))
_OF_CLASSES = RowMean(
    name=log_loss.name,
    better=log_loss.better,
    bounds=log_loss.bounds,
    per_row=lambda sample: _loss(sample.own_ranks),
)


def _unpacking(metric: Metric) -> Metric:
    """What stands in for the log loss of one score, of classes or of labels."""
    if isinstance(metric, LabelAverage):
        return replace(metric, metric=_OF_ONE_SCORE)
    return _OF_CLASSES if isinstance(metric, RowMean) else _OF_ONE_SCORE


def _value(card: Scorecard, name: str) -> float:
    return card.value(_unpacking(card.find_metric(name)))


def log_loss_of_packed(name: str, labels: Any, scores: Any, **options: Any) -> float:
    """As `cutline.metric`, for log loss and its averages."""
    if "rule" not in options:
        options["repeat"] = False  # repeats change no value
    result = api.evaluate(labels, scores, **options)
    if isinstance(result, Comparison):
        raise InputError(EVALUATION_ERRORS.say("metric_of_several_models"))
    warn_of_one_hot(result._scorecard)
    return _value(result._scorecard, name)


class _WithTwin(Scorecard):
    """Takes its log loss from a scorecard of the same rows with packed scores."""

    twin: Any

    def beside(self, twin: Scorecard) -> Self:
        self.twin = twin
        return self

    def value(self, metric: Metric) -> float:
        if metric.name == log_loss.name:
            return _value(self.twin, metric.name)
        return super().value(metric)  # type: ignore[safe-super]

    def estimates(
        self, metrics: Sequence[Metric], method: str | None = None, resamples: int = DRAWS
    ) -> dict[str, Estimate]:
        found = super().estimates(metrics, method, resamples)  # type: ignore[safe-super]
        if losses := [_unpacking(each) for each in metrics if each.name == log_loss.name]:
            found |= self.twin.estimates(losses, method, resamples)
        return found

    def with_setting(self, setting: Setting) -> Self:
        card = super().with_setting(setting)  # type: ignore[safe-super]
        return card.beside(self.twin.with_setting(setting))

    def parts(self, grouping: Grouping) -> list[Self]:
        parts = super().parts(grouping)  # type: ignore[safe-super]
        return list(map(type(self).beside, parts, self.twin.parts(grouping)))


class _BinaryWithTwin(_WithTwin, BinaryScorecard):
    def at(self, threshold: Number) -> BinaryScorecard:
        card = super().at(threshold)
        return _BinaryWithTwin(card.sample, card.policy, card.promised).beside(self.twin)


class _ClassesWithTwin(_WithTwin, ClassScorecard):
    def __reduce__(self) -> tuple[object, ...]:
        return _ClassesWithTwin, (self.sample,), {"twin": self.twin}


def with_exact_log_loss(result: Any, of_packed: Any) -> Any:
    """From `evaluate` of the probabilities, and of the packed scores."""
    card, twin = getattr(result, "_scorecard", None), getattr(of_packed, "_scorecard", None)
    name = "log_loss_micro" if isinstance(card, LabelScorecard) else log_loss.name
    pairs: Any = [(card, twin)]
    if isinstance(result, Comparison):
        pairs = zip(result._cards.cards, of_packed._cards.cards, strict=True)
    values = ((own.value(own.find_metric(name)), _value(other, name)) for own, other in pairs)
    if all(isclose(*pair, abs_tol=1e-9) or np.isnan(pair).any() for pair in values):
        return result
    if twin and type(card) is BinaryScorecard:
        exact = _BinaryWithTwin(card.sample, card.policy, card.promised)
        return replace(result, _scorecard=exact.beside(twin))
    if twin and type(card) is ClassScorecard:
        return replace(result, _scorecard=_ClassesWithTwin(card.sample).beside(twin))
    warnings.warn(ESTIMATOR_ERRORS.say("log_loss_too_low", name=name), stacklevel=2)
    return result
