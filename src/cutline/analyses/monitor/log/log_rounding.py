"""Telling from some of a log's scores that it stores them rounded."""

import numpy as np

from cutline.common.types import Array

SAMPLED = 20_000  # rows, of a log in memory
_MOST_DECIMALS = 12
_SAME = 1e-7  # of a score's size, as a decimal is not exact in float32
_CLEAR = 100  # times that, which a step must be for a score to show it
_FEWEST_VALUES = 4  # a stuck score, or a decision in place of one, is no rounding


def decimals_of(scores: Array, periods: Array) -> int | None:
    """The fewest that the log, or any of its periods, is written with. None if there are many."""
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
            return decimals
    return None


def _are_varied(scores: Array, periods: Array, has_finer: bool) -> bool:
    """Among many small periods of a finer log, some look coarse by chance."""
    if has_finer:
        is_ample = np.bincount(periods)[periods] >= 2 * _FEWEST_VALUES
        scores = scores[is_ample]
    return len(np.unique(scores)) >= _FEWEST_VALUES
