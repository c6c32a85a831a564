"""An axis of scores on which the bulk of the rows can be seen."""

import math
from collections.abc import Sequence

import numpy as np

from cutline.analyses.shared.curve import Curve
from cutline.common.types import Array
from cutline.render.chart import Axis

_LARGEST = 1e300  # the span of an axis must be finite too
_CROWDED = 0.04  # a median within this share of a linear axis calls for a logarithmic one
_OUTLYING = 0.002
_END = 0.02  # of probabilities, what falls in the first or last bar of an even histogram
# The shares of an average class that make a spike: at 1 alone, or at 1 and at both ends together.
_AT_ONE, _AT_ONE_AND_BOTH = 0.25, (0.05, 0.5)
_NEAREST_TO_END = 1e-12  # nearer to 1, a float has too few digits left to place a score


def bin_scores(model: Curve) -> tuple[Array, Array]:
    """Each bin's least and most positive score, in the user's units."""
    scale, bins = model.setting.scale, model.bins
    return scale.scores(bins.low).astype(float), scale.scores(bins.high).astype(float)


def score_axis(models: Sequence[Curve], label: str, *, from_positives: bool) -> Axis:
    """With `from_positives`, a logarithmic axis leaves out the scores that only negatives have."""
    scores = np.concatenate([ends for model in models for ends in bin_scores(model)])
    shares = np.concatenate([np.tile(_class_shares(model), 2) for model in models], 1)
    (finite,) = (np.abs(scores) < _LARGEST).nonzero()
    if not len(finite):
        return Axis(label, -1, 1)
    order = finite[scores[finite].argsort()]
    scores, shares = scores[order], shares[:, order]
    is_probability = all(model.setting.is_probability for model in models)
    low, high = (0.0, 1.0) if is_probability else (scores[0], scores[-1])
    if low == high:
        return Axis(label, low - (abs(low) or 1), high + (abs(high) or 1))
    if is_probability and (margin := _logit_margin(scores, shares.sum(0) / shares.sum())):
        return Axis(label, margin, 1 - margin, is_logit=True)
    above_zero = scores > 0
    if low >= 0 and np.count_nonzero(above_zero) > 20:
        middle = _quantile(scores, shares[1], 0.5), _quantile(scores, shares[0], 0.5)
        if min(middle) < _CROWDED * high and max(middle) < 0.5 * high:
            # Scores under the floor, zeros among them, are shown at the end of the axis.
            amounts = shares[0] if from_positives and middle[1] > middle[0] else shares.sum(0)
            floor = _quantile(scores[above_zero], amounts[above_zero], _OUTLYING)
            return Axis(label, min(max(floor, high * 1e-9), high / 30), high, is_log=True)
    return Axis(label, low, high)


def _logit_margin(scores: Array, shares: Array) -> float | None:
    """How near 0 and 1 a logit axis must reach. None unless it would spread out a crowd at 1."""
    at_zero, at_one = shares[scores < _END].sum(), shares[scores > 1 - _END].sum()
    at_both = at_one >= _AT_ONE_AND_BOTH[0] and at_zero + at_one >= _AT_ONE_AND_BOTH[1]
    from_end = np.minimum(scores, 1 - scores)
    (inside,) = (from_end > 0).nonzero()
    # Rounded scores, or a forest's votes, have too few values near the ends to be spread.
    if (
        not (at_both or at_one >= _AT_ONE)
        or len(np.unique(scores[inside][from_end[inside] < _END])) < 10
    ):
        return None
    order = inside[from_end[inside].argsort()]
    nearest = _quantile(from_end[order], shares[order], _OUTLYING)
    return max(10.0 ** math.floor(math.log10(nearest)), _NEAREST_TO_END)


def _class_shares(model: Curve) -> Array:
    mass = model.bins.mass
    shares: Array = mass / np.maximum(mass.sum(1, keepdims=True), 1e-300)
    return shares


def _quantile(scores: Array, shares: Array, level: float) -> float:
    running = shares.cumsum()
    return float(scores[running.searchsorted(level * running[-1])])
