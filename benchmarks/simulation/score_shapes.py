"""Scores of a given AUC in several shapes, as each class's chances of ascending scores."""

from functools import cache

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr
from scipy.stats import gamma

from benchmarks.simulation.populations import REAL, fixed

_AXIS = np.linspace(-12, 24, 6001)


def _chances(shape, gap):
    below = {
        "binormal": lambda: (ndtr(_AXIS - gap), ndtr(_AXIS)),
        "wide positives": lambda: (ndtr((_AXIS - gap) / 2), ndtr(_AXIS)),
        "wide negatives": lambda: (ndtr(_AXIS - gap), ndtr(_AXIS / 2)),
        "skewed": lambda: (
            gamma.cdf(_AXIS, 2, scale=(1 + gap) / 4),
            gamma.cdf(_AXIS, 2, scale=1 / 4),
        ),
        "ratings": lambda: [ndtr(gap * np.array([0, 0.3, 0.6, 1]) - each) for each in (gap, 0)],
    }[shape]()
    return np.diff(below, prepend=0, append=1).clip(0)


def auc_of(chances):
    positives, negatives = chances
    return positives @ (negatives.cumsum() - negatives / 2)


@cache
def shaped(shape, auc=None):
    """Shape (2, scores): positives, then negatives. A real table has its own AUC."""
    if shape in REAL:
        people = fixed(shape)
        places = np.unique(people.scores, return_inverse=True)[1]
        mass = np.array([np.bincount(places, each) for each in (people.risks, 1 - people.risks)])
        return mass / mass.sum(1, keepdims=True)
    return _chances(shape, brentq(lambda gap: auc_of(_chances(shape, gap)) - auc, 1e-3, 16))


def rates_at(chances, cut):
    """The sensitivity and the specificity where scores from `cut` up are flagged."""
    return chances[0, cut:].sum(), chances[1, :cut].sum()


def cut_for(chances, sensitivity):
    return int(np.abs(1 - chances[0].cumsum() - sensitivity).argmin()) + 1


def drawn(chances, positives, negatives, rng):
    """Labels and scores, in a random order."""
    places = [
        each.cumsum().searchsorted(rng.random(size) * each.sum())
        for each, size in zip(chances, (positives, negatives), strict=True)
    ]
    order = rng.permutation(positives + negatives)
    return order < positives, np.concatenate(places)[order]


def cohort(chances, rows, rate, rng):
    positives = rng.binomial(rows, rate)
    return drawn(chances, positives, rows - positives, rng)
