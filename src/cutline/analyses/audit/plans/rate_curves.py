"""Guesses of each band's positive rate, from the labels so far. They steer, and prove nothing.

The rate is taken to rise as an S-curve from some floor to some ceiling, along the log-odds of a
row's rank or, where scores are probabilities, of its score. Every such curve on a grid is weighed
by Bayes' rule. Where the truth is of another shape, labels are spent less well, and no test is any
less valid. The priors were set for the recall kept on the populations in benchmarks/audit.py.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array

_STEP = 0.15  # of the grid, in log-odds
_REACH = 3.0  # how far outside the pool a curve's midpoint may lie, so that flat ones occur
_NEGLIGIBLE = 12  # a curve whose log weight is this far below the best is never drawn

_WIDTHS = np.array([0.07, 0.15, 0.25, 0.4, 0.65, 1, 1.5, 2.3, 3.5])  # from a step to nearly flat
# How often the surest rows at either end are wrong, and how likely each rate is before any label.
_END_ERRORS = np.array([0.0002, 0.002, 0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 0.4])
_END_PRIOR = np.array([3, 2, 2, 2, 2, 2, 1, 0.5, 0.3])
_USUALLY_HIDDEN, _UNUSUAL = 0.3, 0.03  # see `_end_prior`
_SHAPES = np.reshape(np.meshgrid(_WIDTHS, _END_ERRORS, _END_ERRORS, indexing="ij"), (3, -1))

# Along the ranks, positives are more often rare than common: the midpoint is near the top 8%.
_RANK_WIDTHS = np.array([1, 1, 1, 1, 1, 1, 0.7, 0.5, 0.1]) / 7.3
_USUAL_MIDPOINT, _MIDPOINT_SPREAD = 2.5, 3.0
_THRESHOLD_SPREAD = 0.5  # of the midpoint around a threshold that somebody chose
# Along the scores, a calibrated model has width 1 and midpoint 0. Many are too sure, and some are
# shifted, as by training on balanced classes. Each midpoint is a weight, a centre and a spread.
_SCORE_WIDTHS = np.array([0, 0, 0.01, 0.02, 0.07, 0.35, 0.25, 0.2, 0.1])
_SCORE_MIDPOINTS = ((3, 0.2, 0.7), (1, 2, 2.5))


class _Family(NamedTuple):
    """The curves along one axis."""

    places: Array  # of the bands
    log_prior: Array  # by shape and midpoint


class RateCurves:
    def __init__(self, rows: Array, chances: Array | None, cut: int | None) -> None:
        """`chances` are the bands' scores, if probabilities, and `cut` is a rule's, if any."""
        below, farthest = np.cumsum(rows) - rows / 2, np.log(2 * rows.sum())
        ranks = np.log(below / (rows.sum() - below))
        self._half = int(np.ceil((farthest + _REACH) / _STEP))
        midpoints = np.arange(-self._half, self._half + 1) * _STEP
        prior = _bell(midpoints, _USUAL_MIDPOINT, _MIDPOINT_SPREAD)
        if cut is not None and 0 < cut < len(rows):
            place = np.log(rows[:cut].sum() / rows[cut:].sum())
            prior += 4 * _bell(midpoints, place, _THRESHOLD_SPREAD)
        self._families = [_Family(ranks, _log_prior(_RANK_WIDTHS, prior, midpoints))]
        if chances is not None:
            with np.errstate(divide="ignore"):
                scores = (np.log(chances) - np.log1p(-chances)).clip(-farthest, farthest)
            prior = np.sum([w * _bell(midpoints, *bell) for w, *bell in _SCORE_MIDPOINTS], 0)
            of_midpoints = np.interp(midpoints, scores, ranks)
            self._families.append(_Family(scores, _log_prior(_SCORE_WIDTHS, prior, of_midpoints)))

    def draw(
        self, positives: Array, negatives: Array, size: int, rng: np.random.Generator
    ) -> Array:
        """Rates of shape (size, bands), given the labels in each band."""
        weights = np.array(
            [self._log_weights(each, positives, negatives) for each in self._families]
        )
        flat = weights.ravel() - weights.max()
        (likely,) = np.nonzero(flat > -_NEGLIGIBLE)
        total = np.cumsum(np.exp(flat[likely]), dtype=float)
        picked = np.searchsorted(total, (np.arange(size) + rng.random()) / size * total[-1])
        family, shape, cell = np.unravel_index(likely[picked], weights.shape)
        midpoints = (cell - self._half + rng.uniform(-0.5, 0.5, size)) * _STEP
        places = np.array([each.places for each in self._families])[family]
        return _rates(_SHAPES[:, shape, None], places - midpoints[:, None])

    def _log_weights(self, family: _Family, positives: Array, negatives: Array) -> Array:
        cells = 2 * self._half + 1
        of_band = np.round(family.places / _STEP).astype(int) + self._half
        # A curve depends on a cell only through its distance from the midpoint.
        cell = np.arange(1 - cells, cells)[:, None] + np.arange(cells)
        cell[(cell < 0) | (cell >= cells)] = cells  # which holds no label
        weights = family.log_prior.copy()
        for table, labels in zip(_log_rates(self._half), (positives, negatives), strict=True):
            weights += table @ np.bincount(of_band, labels, cells + 1).astype(np.float32)[cell]
        return weights


def _log_prior(of_widths: Array, of_midpoints: Array, ranks: Array) -> Array:
    """`ranks` are the log-odds of rank at the midpoints."""
    ends = (_end_prior(ranks)[:, None] * _end_prior(-ranks)).reshape(-1, len(ranks))
    prior = of_widths[:, None, None] * ends * of_midpoints
    return np.log(prior.reshape(-1, len(ranks)) + 1e-30).astype(np.float32)


def _end_prior(ranks: Array) -> Array:
    """Of each floor, by midpoint: it seldom hides as many positives as lie above the midpoint."""
    hidden = _END_ERRORS[:, None] * np.exp(ranks)
    prior = _END_PRIOR[:, None] * (1 / (1 + (hidden / _USUALLY_HIDDEN) ** 2) + _UNUSUAL)
    return prior / prior.sum(0)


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
