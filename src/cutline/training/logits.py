"""From a model's logits to probabilities that rank the rows as the logits do."""

import warnings
from collections.abc import Mapping

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS

# Beyond these log-odds, floats are too sparse near 1, or run out near 0, to tell logits apart.
_NEAR_ONE, _NEAR_ZERO = 15, -680
_STEP_AT_ONE, _STEP_AT_ZERO = np.finfo(float).epsneg, np.finfo(float).tiny
_ENOUGH_TO_TELL = 30  # fewer logits may all lie between 0 and 1 by chance


def probabilities(logits: Array, are_exclusive: bool = True) -> Array:
    """The softmax of each row where its columns exclude each other, and otherwise the sigmoid."""
    from scipy.special import expit, logsumexp, softmax

    is_shared = _are_shared(logits, are_exclusive)
    logits = logits.astype(np.float64).reshape(len(logits), *logits.shape[1:] or (1,))
    chances: Array = softmax(logits, 1) if is_shared else expit(logits)
    is_extreme = (chances > expit(_NEAR_ONE)) | (chances < expit(_NEAR_ZERO))
    for column in np.flatnonzero(is_extreme.any(0)):
        rows = np.flatnonzero(is_extreme[:, column])
        odds = logits[rows, column]
        if is_shared:
            odds -= logsumexp(np.delete(logits[rows], column, 1), 1)
        is_high = odds > 0
        chances[rows[is_high], column] = 1 - _kept_apart(-odds[is_high], _STEP_AT_ONE)
        chances[rows[~is_high], column] = _kept_apart(odds[~is_high], _STEP_AT_ZERO)
    return chances[:, 0] if chances.shape[1] == 1 else chances


def log_odds(logits: Array, are_exclusive: bool = True) -> Array:
    """Those of `probabilities`, at any size."""
    from scipy.special import logsumexp

    if not _are_shared(logits, are_exclusive):
        return logits.astype(np.float64)
    logits, top = logits.astype(np.float64), (np.arange(len(logits)), logits.argmax(1))
    with np.errstate(all="ignore"):
        log_chances = logits - logsumexp(logits, 1, keepdims=True)
        odds: Array = log_chances - np.log1p(-np.exp(log_chances))
        # Only the top class's chance can round to 1, so it is set against the others directly.
        highest, logits[top] = logits[top], -np.inf
        odds[top] = highest - logsumexp(logits, 1)
    return odds


def _are_shared(logits: Array, are_exclusive: bool) -> bool:
    """Whether a row's columns share one softmax."""
    is_shared = logits.ndim == 2 and are_exclusive
    if is_shared and _add_up_to_one(logits):
        raise InputError(ESTIMATOR_ERRORS.say("not_logits"))
    return is_shared


def range_like_probabilities(logits: Array) -> tuple[float, float] | None:
    """The lowest and the highest, if they are many and all lie between 0 and 1."""
    if logits.size < _ENOUGH_TO_TELL or logits.dtype.kind != "f":
        return None
    low, high = float(np.fmin.reduce(logits, None)), float(np.fmax.reduce(logits, None))
    return (low, high) if low >= 0 and high <= 1 else None


def warn_of_probabilities() -> None:
    """No refusal, as the real logits of a model that has hardly trained can look the same."""
    warnings.warn(ESTIMATOR_ERRORS.say("may_not_be_logits"), stacklevel=2)


def _kept_apart(odds: Array, step: np.floating) -> Array:
    """Small probabilities in whole steps, with at least one step between different log-odds."""
    from scipy.special import expit

    distinct, places = np.unique(odds, return_inverse=True)
    below = np.arange(len(distinct))
    steps = np.maximum(np.rint(expit(distinct) / step), 1)
    return (np.maximum.accumulate(steps - below) + below)[places] * step


def _add_up_to_one(scores: Array) -> bool:
    if scores.dtype.kind != "f" or not scores.min() >= 0:
        return False
    is_coarse = scores.itemsize == 2 or scores.dtype.metadata  # which marks bfloat16
    return np.allclose(scores.sum(1, float), 1, atol=0.01 if is_coarse else 0)


def require_probability(threshold: object) -> None:
    """A threshold of 0, the usual one for logits, would flag every probability."""
    given = list(threshold.values()) if isinstance(threshold, Mapping) else threshold
    for each in np.ravel(np.array(given, object)):
        if isinstance(each, int | float | np.number) and not 0 < each < 1:
            raise InputError(ESTIMATOR_ERRORS.say("threshold_of_logits", threshold=each))
