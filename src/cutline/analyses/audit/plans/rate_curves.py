"""Guesses of each band's positive rate, from the labels so far. They steer, and prove nothing.

The rate is taken to rise as an S-curve in the log-odds of a row's rank, from some floor to some
ceiling. Every such curve on a grid is weighed by Bayes' rule. Where the truth is of another shape,
labels are spent less well, and no test is any less valid.
"""

from functools import cache

import numpy as np

from cutline.common.types import Array

_STEP = 0.15  # of the grid, in log-odds of rank
_REACH = 3.0  # how far outside the pool a curve's midpoint may lie, so that flat ones occur
_NEGLIGIBLE = 12  # a curve whose log weight is this far below the best is never drawn

# From nearly a step to nearly flat.
_WIDTHS = np.array([0.07, 0.15, 0.25, 0.4, 0.6, 0.9, 1.4, 2.5])
# How often the surest rows at either end are wrong, and how likely each rate is before any label.
_END_ERRORS = np.array([0.0002, 0.002, 0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 0.4])
_END_PRIOR = np.array([3, 2, 2, 2, 2, 2, 1, 0.5, 0.3])
_USUALLY_HIDDEN, _UNUSUAL = 0.3, 0.03  # that ratio, and the weight that any floor keeps
_SHAPES = np.reshape(np.meshgrid(_WIDTHS, _END_ERRORS, _END_ERRORS, indexing="ij"), (3, -1))
# Positives are more often rare than common: the midpoint is near the top 8% of rows, give or take.
_USUAL_MIDPOINT, _MIDPOINT_SPREAD = 2.5, 3.0
_FAR_RANK = 7.5  # in log-odds: all but one row in 1,800
_THRESHOLD_SPREAD = 0.5  # of the midpoint around a threshold that somebody chose


class RateCurves:
    def __init__(self, rows: Array, chances: Array | None, cut: int | None) -> None:
        """`chances` are the bands' scores, if probabilities, and `cut` is a rule's, if any."""
        below = np.cumsum(rows) - rows / 2
        self._places = np.log(below / (rows.sum() - below))
        self._half = int(np.ceil((np.log(2 * rows.sum()) + _REACH) / _STEP))
        self._cell_of_band = np.round(self._places / _STEP).astype(int) + self._half
        midpoints = np.arange(-self._half, self._half + 1) * _STEP
        prior = _bell(midpoints, _USUAL_MIDPOINT, _MIDPOINT_SPREAD) / len(_WIDTHS)
        if chances is not None:
            prior = prior + _as_the_scores_say(midpoints, self._places, chances)
        if cut is not None and 0 < cut < len(rows):
            place = np.log(rows[:cut].sum() / rows[cut:].sum())
            prior = prior + _bell(midpoints, place, _THRESHOLD_SPREAD) / 2
        ends = _end_prior(midpoints)[:, None] * _end_prior(-midpoints)
        ends = np.tile(ends.reshape(-1, len(midpoints)), (len(_WIDTHS), 1))
        self._log_prior = np.log(prior * ends).astype(np.float32)

    def draw(
        self, positives: Array, negatives: Array, size: int, rng: np.random.Generator
    ) -> Array:
        """Rates of shape (size, bands), given the labels in each band."""
        cells = 2 * self._half + 1
        # A curve depends on a cell only through its distance from the midpoint.
        cell = np.arange(1 - cells, cells)[:, None] + np.arange(cells)
        cell[(cell < 0) | (cell >= cells)] = cells  # which holds no label
        weight = self._log_prior.copy()
        for table, labels in zip(_log_rates(self._half), (positives, negatives), strict=True):
            weight += table @ np.bincount(self._cell_of_band, labels, cells + 1).astype("f4")[cell]
        weight = weight.ravel() - weight.max()
        (likely,) = np.nonzero(weight > -_NEGLIGIBLE)
        total = np.cumsum(np.exp(weight[likely]), dtype=float)
        picked = np.searchsorted(total, (np.arange(size) + rng.random()) / size * total[-1])
        shape, midpoint = np.divmod(likely[picked], cells)
        midpoint = (midpoint - self._half + rng.uniform(-0.5, 0.5, size)) * _STEP
        return _rates(_SHAPES[:, shape, None], self._places - midpoint[:, None])


def _end_prior(midpoints: Array) -> Array:
    """Of each floor, by midpoint: it seldom hides as many positives as lie above the midpoint."""
    hidden = _END_ERRORS[:, None] * np.exp(midpoints)
    prior = _END_PRIOR[:, None] * (1 / (1 + (hidden / _USUALLY_HIDDEN) ** 2) + _UNUSUAL)
    return prior / prior.sum(0)


def _as_the_scores_say(midpoints: Array, places: Array, chances: Array) -> Array | float:
    """The prior of curves like the scores' own, by shape and midpoint.

    They are often a little too sure, and sometimes shifted, as by training on balanced classes.
    """
    inside = chances.clip(1e-6, 1 - 1e-6)
    log_odds = np.log(inside / (1 - inside))
    # The line through two levels: those around even odds, or the nearest that many rows reach.
    lowest, highest = np.interp([-_FAR_RANK, _FAR_RANK], places, log_odds)
    high = min(max(1, lowest + 2), highest)
    low = max(high - 2, lowest)
    if high - low < 1:
        return 0.0
    first, last = np.interp([low, high], log_odds, places)
    width = np.clip((last - first) / (high - low), _WIDTHS[0], _WIDTHS[-1])
    middle = (first + last - (low + high) * width) / 2
    of_width = _bell(np.log(_WIDTHS), np.log(width * 1.25), 0.35)
    of_midpoint = 3 * _bell(midpoints, middle, 0.1 + 0.7 * width)
    of_midpoint += _bell(midpoints, middle + 2 * width, 0.1 + 2 * width)
    return np.outer(np.repeat(of_width / of_width.sum(), len(_END_ERRORS) ** 2), of_midpoint)


def _bell(places: Array, centre: float, spread: float) -> Array:
    return np.exp(-(((places - centre) / spread) ** 2) / 2) / spread


def _rates(shapes: Array, distance: Array) -> Array:
    width, floor, shortfall = shapes
    return floor + (1 - shortfall - floor) * (1 + np.tanh(distance / width / 2)) / 2


@cache
def _log_rates(half: int) -> tuple[Array, Array]:
    """Of a positive and of a negative, by shape and distance from the midpoint."""
    rates = _rates(_SHAPES[..., None], np.arange(-2 * half, 2 * half + 1) * _STEP)
    return np.log(rates).astype(np.float32), np.log1p(-rates).astype(np.float32)
