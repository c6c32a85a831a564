"""An exact binomial test for trials that come in layers, each sized after seeing those before.

Before a layer is seen, a number of later trials is planned. Whatever the later layers then turn out
to be, their p-value is converted to the hits that the planned trials would have given with that
p-value, and added to this layer's hits. Under the null those have the binomial law that was
planned, so the sum has too (the conditional error principle of adaptive trials). If every plan is
kept, this is the plain binomial test of all trials together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array


class LayerTrials(NamedTuple):
    hits: Array
    trials: Array
    planned_later: Array  # fixed before this layer's hits were seen


def layered_p(layers: Sequence[LayerTrials], share: float) -> Array:
    """The p-value against "the chance of a hit is no more than `share`"."""
    p = np.ones(len(layers[0].hits))
    for hits, trials, planned in reversed(layers):
        p = _chance_of_at_least(hits + _hits_at(p, planned, share), trials + planned, share)
    return p


def _tail(hits: Array, trials: Array, share: float) -> Array:
    from scipy.special import bdtrc

    return np.where(hits > trials, 0, bdtrc(np.minimum(hits, trials) - 1, trials, share))


def _chance_of_at_least(hits: Array, trials: Array, share: float) -> Array:
    """Linear between whole numbers of hits, as if a uniform fraction were added to each count."""
    whole = np.floor(hits)
    here, above = _tail(whole, trials, share), _tail(whole + 1, trials, share)
    return here + (hits - whole) * (above - here)


def _hits_at(p: Array, trials: Array, share: float) -> Array:
    """The inverse of `_chance_of_at_least`, by bisection."""
    low, high = np.zeros(len(p)), trials + 1.0
    while (high - low > 1).any():
        middle = (low + high) // 2
        is_reached = (_tail(middle, trials, share) >= p) & (p < 1)
        low, high = np.where(is_reached, middle, low), np.where(is_reached, high, middle)
        high = np.maximum(high, low + 1)
    here, above = _tail(low, trials, share), _tail(low + 1, trials, share)
    with np.errstate(all="ignore"):
        return low + np.nan_to_num((here - p) / (here - above), posinf=0, neginf=0).clip(0, 1)
