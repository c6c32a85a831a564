"""How far each row moves a figure: the infinitesimal jackknife.

Summing these within clusters gives a cluster-robust variance, and subtracting two models' gives
the variance of their difference on the same rows.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.common.parallel import gathered, mapped
from cutline.common.sorting import run_starts, sort_with_order
from cutline.common.types import Array
from cutline.data.design import STRATA, Design, DesignLevel
from cutline.ranking.interface import Ranking
from cutline.ranking.rows import Rows
from cutline.ranking.setting import Setting
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.dependence import level_penalty

# Strata that explain all the sampled variation may not explain all of the population's.
_LEAST_EFFECT = 0.01


def rows_of(ranking: Ranking) -> Rows:
    assert ranking.rows is not None, "engines refuse whatever needs single rows"
    return ranking.rows


def bin_slopes(statistic: Callable[[Array], Any], mass: Array, empty_too: bool = False) -> Array:
    """The gradient of a statistic of bin masses (2, ..., bins), in the shape of `mass`."""
    totals = mass.sum(1)
    steps = np.repeat(1e-7 * np.where(totals > 0, totals, totals.max()), mass.shape[1])
    nudges = np.moveaxis(np.diag(steps).reshape(-1, *mass.shape), 0, 1)
    slopes: Array = (statistic(mass[:, None] + nudges) - statistic(mass[:, None] * 1.0)) / steps
    return np.where((mass > 0) | empty_too, slopes.reshape(mass.shape), 0)


def grid_places(ranking: Ranking) -> Array:
    """Each row's place in the flattened (2, bins) of the ranking's grid."""
    rows, lows = rows_of(ranking), ranking.grid.low
    places = mapped(lambda ranks: lows[1:].searchsorted(ranks, "right"), rows.ranks, np.int32)
    places += ~rows.is_positive * np.int32(len(lows))
    return places


def auc_influence(rows: Rows) -> Array:
    """Each row's placement less the AUC, scaled so that the squares sum to DeLong's variance."""
    ordered, order = sort_with_order(rows.ranks)
    is_positive, starts = gathered(rows.is_positive, order), run_starts(ordered)
    design = Design(*rows.design[:2]).take(order)
    mass, is_tied = design.mass, len(starts) < len(order)
    shares, scales = [], []
    for members in (is_positive, ~is_positive):
        amounts = members.astype(float) if mass is None else np.multiply(members, mass, dtype=float)
        square = amounts.sum() if design.weights is None else np.sum(amounts * design.weights)
        amounts = np.add.reduceat(amounts, starts) if is_tied else amounts
        running = amounts.cumsum()
        total, size = running[-1], running[-1] / square * running[-1]
        # The share of this class below each score, a tie counting half.
        shares.append((running - amounts / 2) / total)
        scales.append((size / (size - 1)) ** 0.5 / total if size > 1 + 1e-9 else np.nan)
    lost = np.sum(amounts * shares[0]) / total  # 1 - AUC
    pulls = [(shares[1] - (1 - lost)) * scales[0], (lost - shares[0]) * scales[1]]
    if is_tied:
        pulls = [np.repeat(each, np.diff(starts, append=len(order))) for each in pulls]
    influence = np.empty(len(order))
    influence[order] = np.where(is_positive, *pulls)
    return influence


def variance_of(influence: Array, design: Design, confidence: float) -> float:
    """The linearised variance of a figure, given each row's influence for a unit of its mass.

    It is the sum of squared influences: of rows if they are independent, and otherwise of the
    totals of clusters or blocks of time, less what the strata explain.
    """
    mass = design.mass
    pulls = influence if mass is None else influence * mass
    squares = pulls * (pulls if design.counts is None else pulls / design.counts)
    independent = float(np.sum(squares))
    if design.is_independent or not independent > 0:
        return independent

    def between(level: DesignLevel) -> float:
        return float(np.sum(np.bincount(level.codes, level.scaled(pulls)) ** 2))

    levels = design.levels()
    of_strata = between(levels.pop(STRATA)) if STRATA in levels else 0.0
    if not levels:
        assert design.stratum_correction is not None
        within = float(np.sum(squares * design.stratum_correction)) - of_strata
        return max(within, _LEAST_EFFECT * independent)
    variance = 0.0
    for name, level in levels.items():
        # Only the groups that carry the influence count toward the degrees of freedom.
        sizes = np.bincount(level.codes, np.abs(pulls))
        groups = sizes.sum() ** 2 / np.sum(np.bincount(level.codes, level.scaled(abs(pulls))) ** 2)
        variance += max(between(level) - of_strata, 0) * level_penalty(name, groups, confidence)
    return float(max(variance, independent))


def design_effect(ranking: Ranking, places: Array, slopes: Array, setting: Setting) -> float:
    """How many times larger the design makes the variance of a figure with these bin slopes."""
    independent = float(np.sum(slopes**2 * ranking.grid.square))
    covariance = CountCovariance.of(ranking.whole.tally[0], setting)
    assert covariance.dependence is not None
    is_one_group = any(
        (g.number < 1 + 1e-9)[covariance.mass > 0].any() for g in covariance.dependence.groups
    )
    if not independent > 1e-16 / ranking.size or is_one_group:
        return float(
            covariance.dependence.largest_effect(covariance.unit)
        )  # there is no error to learn from
    influence = gathered(slopes.ravel(), places)
    return variance_of(influence, rows_of(ranking).design, setting.confidence) / independent
