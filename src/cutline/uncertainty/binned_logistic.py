"""Logistic regression on the masses of bins of scores."""

from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array

_ROUNDS, _HALVINGS = 40, 30
_SETTLED = 1e-6  # in log-odds; Newton's next step would be about its square


class LogisticFit(NamedTuple):
    coefficients: Array
    inverse: Array  # of the information
    log_likelihood: float


def expit(log_odds: Any) -> Any:
    return 1 / (1 + np.exp(-np.maximum(log_odds, -700)))


def log_likelihood(log_odds: Array, mass: Array) -> float:
    return float(mass[0] @ log_odds - mass.sum(0) @ np.logaddexp(0, log_odds))


def fit_logistic(
    basis: Array, mass: Array, offset: Array | float = 0.0, start: Array | None = None
) -> LogisticFit | None:
    """By Newton's method with step halving. None where the classes are separated.

    `basis` has the shape (terms, bins), and `mass` (2, bins) with the positives first.
    """
    values, total = np.zeros(len(basis)) if start is None else start, mass.sum(0)
    linear = values @ basis + offset
    height = log_likelihood(linear, mass)
    for _ in range(_ROUNDS):
        risks = expit(linear)
        try:
            inverse = np.linalg.inv((basis * (total * risks * (1 - risks))) @ basis.T)
        except np.linalg.LinAlgError:
            return None
        step = inverse @ (basis @ (mass[0] - total * risks))
        change = step @ basis
        if not np.isfinite(largest := np.abs(change).max()):
            return None
        if largest < _SETTLED:
            return LogisticFit(values + step, inverse, height)
        for _ in range(_HALVINGS):
            reached = log_likelihood(linear + change, mass)
            if reached >= height - 1e-12 * abs(height):
                break
            step, change = step / 2, change / 2
        values, linear, height = values + step, linear + change, reached
    return None
