"""The allowance for a heavy row that the sample happens not to hold.

With unequal weights or costs, one row can move a figure further than all the sampled ones suggest,
and a sample that lacks it shows no sign of it. Fay and Feuer (1997) therefore add one row of the
largest possible weight. Checks, guarantees and comparisons do just that. One model's intervals,
which are of Jeffreys' kind, add half a row, as the mid-p form does (Fay and Kim, 2017).
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import HEAVIEST
from cutline.ranking.sample import Sample
from cutline.uncertainty.estimate import z_score

_PROBES = 16  # places along the grid at which a heavy row is tried; the worst is mostly at an end


def unseen_rows(confidence: float, *, for_verdict: bool) -> float:
    """How many rows of a kind that was never seen to allow for: at 95%, 2.5, or 3.7 for a verdict.

    These are the upper quantiles of gamma variates of shape one half (half a chi-square), and one.
    """
    if for_verdict:
        return -math.log((1 - confidence) / 2)
    return z_score((1 + confidence) / 2) ** 2 / 2


def unseen_margin(heavy: Array, ordinary: Array) -> tuple[Any, Any]:
    """How much to widen an interval, down and up, for unseen heavy rows.

    It is the largest sqrt(heavy^2 - ordinary^2) along the first axis, which lists the places where
    the rows could fall. `heavy` is the change that they would make there, and `ordinary` the change
    that rows of usual weight would, which the interval's own method allows for.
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


def largest_changes(changes: Array) -> tuple[float, float]:
    """The largest fall and the largest rise among these changes. NaN is ignored."""
    changes = np.ravel(changes)
    return -float(np.fmin.reduce(changes, initial=0)), float(np.fmax.reduce(changes, initial=0))


def widened(value: Any, low: Any, high: Any, down: Any, up: Any) -> tuple[Any, Any]:
    """Bounds with an independent source of error added, by Newcombe's square-and-add."""
    with np.errstate(all="ignore"):
        return (
            np.where(down > 0, value - np.hypot(value - low, down), low),
            np.where(up > 0, value + np.hypot(high - value, up), high),
        )


def unseen_reach(
    statistic: Callable[[Array], Any], sample: Sample, inflation: float
) -> tuple[float, float]:
    """`unseen_margin` for a statistic of the grid, with the heavy row tried along the scores."""
    setting = sample.setting
    unstratified = setting.repeats if setting.sampling.stratified else 1
    if not (setting.sampling.weighted or inflation < unstratified):
        return 0.0, 0.0
    grid = sample.ranking.grid
    rows = unseen_rows(setting.confidence, for_verdict=setting.for_verdict)
    mass = np.pad(grid.mass * 1.0, ((0, 0), (1, 1)))
    places = np.unique(np.linspace(0, len(grid) + 1, _PROBES).round().astype(int))
    # Each probe takes the heaviest row between it and its neighbours.
    heaviest = np.pad(grid.sums.get(HEAVIEST, np.ones(grid.mass.shape)), ((0, 0), (1, 1)), "edge")
    after = np.maximum.reduceat(heaviest, places, 1)
    heaviest = np.maximum(after, np.pad(after[:, :-1], ((0, 0), (1, 0))))
    heaviest = heaviest * setting.repeats
    with np.errstate(all="ignore"):
        units = np.nan_to_num(grid.mass.sum(1) / grid.sums["rows"].sum(1))[:, None] * inflation
        if setting.sampling.partly_labelled and not setting.for_verdict:
            units = np.nan_to_num(grid.square.sum(1) / grid.mass.sum(1))[:, None]
        probes = np.zeros((2, 2, 2, len(places), mass.shape[1]))
        for side in (0, 1):
            for kind, weights in enumerate((heaviest[side], units[side])):
                probes[side, kind, side, np.arange(len(places)), places] = rows * weights
        changes = statistic(mass[:, None] + probes.reshape(2, -1, mass.shape[1])) - statistic(mass)
    return unseen_margin(*changes.reshape(2, -1))
