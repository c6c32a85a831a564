"""The allowance for a heavy row that the sample happens not to hold.

With unequal weights or costs, one row can move a figure further than all the sampled ones suggest,
and a sample that lacks it shows no sign of it. Fay and Feuer (1997) therefore add one row of the
largest possible weight. One-sided tests do just that. Intervals, which are of Jeffreys' kind, add
half a row, as the mid-p form does (Fay and Kim, 2017).
"""

from typing import Any

import numpy as np

from cutline.core.columns import Array
from cutline.uncertainty.estimate import z_score


def unseen_rows(confidence: float) -> float:
    """How many rows of a kind that was never seen an interval allows for: 2.5 at 95%.

    This is the upper quantile of a gamma variate of shape one half, which is half a chi-square.
    """
    return z_score((1 + confidence) / 2) ** 2 / 2


def excess(heavy: Array, ordinary: Array) -> tuple[Any, Any]:
    """How far down and up the heaviest unseen rows reach, beyond what an interval holds already.

    Along the first axis are the places where they could fall. `heavy` is the change that they
    would make there, and `ordinary` the change that ordinary rows would, which the interval's own
    method allows for.
    """
    with np.errstate(all="ignore"):
        down, up = (
            np.sqrt(
                np.fmax.reduce(
                    (way * heavy).clip(0) ** 2 - (way * ordinary).clip(0) ** 2, 0, initial=0
                )
            )
            for way in (-1, 1)
        )
    return down, up


def furthest(changes: Array) -> tuple[float, float]:
    """How far down and up some changes reach. Undefined ones do not count."""
    changes = np.ravel(changes)
    return -float(np.fmin.reduce(changes, initial=0)), float(np.fmax.reduce(changes, initial=0))


def widened(value: Any, low: Any, high: Any, down: Any, up: Any) -> tuple[Any, Any]:
    """Bounds with an independent source of error added, by Newcombe's square-and-add."""
    with np.errstate(all="ignore"):
        return (
            np.where(down > 0, value - np.hypot(value - low, down), low),
            np.where(up > 0, value + np.hypot(high - value, up), high),
        )
