"""Telling from some scores that they are stored rounded."""

import numpy as np

from cutline.common.types import Array

_MOST_DECIMALS = 12
_SAME = 1e-7  # of a score's size, as a decimal is not exact in float32
_CLEAR = 100  # times that, which a step must be for a score to show it
_FEWEST_VALUES = 4  # a stuck score, or a decision in place of one, is no rounding
_OF_OWN_STEP = 12  # values of one period, which share no factor by chance


def step_of(scores: Array, periods: Array) -> float | None:
    """The widest, such as 0.01 or 0.05, that any period is rounded to. None if all are fine."""
    is_finite = np.abs(scores) < 1e100
    scores, periods = scores[is_finite].astype(float), periods[is_finite]
    if not len(scores):
        return None
    slack = _SAME * np.abs(scores)
    for decimals in range(_MOST_DECIMALS + 1):
        is_finer = np.abs(scores - scores.round(decimals)) > slack
        is_coarse = np.bincount(periods, is_finer)[periods] == 0
        is_coarse &= slack * _CLEAR < 10.0**-decimals
        if is_coarse.any() and _are_varied(scores[is_coarse], periods[is_coarse], is_finer.any()):
            units = (scores[is_coarse] * 10.0**decimals).round().astype(np.int64)
            return round(_common_factor(units, periods[is_coarse]) * 10.0**-decimals, decimals)
    return None


def _common_factor(units: Array, periods: Array) -> int:
    order = periods.argsort()
    by_period = map(np.unique, np.split(units[order], np.diff(periods[order]).nonzero()[0] + 1))
    ample = (each for each in by_period if len(each) >= _OF_OWN_STEP)
    return max(int(np.gcd.reduce(each)) for each in (units, *ample))


def _are_varied(scores: Array, periods: Array, has_finer: bool) -> bool:
    """Among many small periods of a finer log, some look coarse by chance."""
    if has_finer:
        is_ample = np.bincount(periods)[periods] >= 2 * _FEWEST_VALUES
        scores = scores[is_ample]
    return len(np.unique(scores)) >= _FEWEST_VALUES
