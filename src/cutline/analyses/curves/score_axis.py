"""An axis of scores on which the bulk of the rows can be seen."""

from collections.abc import Sequence

import numpy as np

from cutline.analyses.shared.curve import Curve
from cutline.common.types import Array
from cutline.render.chart import Axis

_LARGEST = 1e300  # the span of an axis must be finite too
_CROWDED = 0.04  # a median within this share of a linear axis calls for a logarithmic one
_OUTLYING = 0.002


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
    above_zero = scores > 0
    if low >= 0 and np.count_nonzero(above_zero) > 20:
        middle = _quantile(scores, shares[1], 0.5), _quantile(scores, shares[0], 0.5)
        if min(middle) < _CROWDED * high and max(middle) < 0.5 * high:
            # Scores under the floor, zeros among them, are shown at the end of the axis.
            amounts = shares[0] if from_positives and middle[1] > middle[0] else shares.sum(0)
            floor = _quantile(scores[above_zero], amounts[above_zero], _OUTLYING)
            return Axis(label, min(max(floor, high * 1e-9), high / 30), high, is_log=True)
    return Axis(label, low, high)


def _class_shares(model: Curve) -> Array:
    mass = model.bins.mass
    shares: Array = mass / np.maximum(mass.sum(1, keepdims=True), 1e-300)
    return shares


def _quantile(scores: Array, shares: Array, level: float) -> float:
    running = shares.cumsum()
    return float(scores[running.searchsorted(level * running[-1])])
