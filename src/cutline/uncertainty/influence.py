"""How far each row moves a figure: the infinitesimal jackknife.

Summing these within clusters gives a cluster-robust variance, and subtracting two models' gives
the variance of their difference on the same rows.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.common.ordinals import located
from cutline.common.parallel import in_blocks
from cutline.common.types import Array, OnDisk
from cutline.data.design import STRATA, Design
from cutline.data.group_totals import GroupTotals, PlacedRows
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.rows import Rows
from cutline.ranking.setting import Setting
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.dependence import level_penalty

# Strata that explain all the sampled variation may not explain all of the population's.
_LEAST_EFFECT = 0.01
_PLENTY = 5000  # groups, for which the allowance for having few is under 0.1% of a variance


def rows_of(ranking: Ranking) -> Rows:
    assert ranking.rows is not None, "engines refuse whatever needs single rows"
    return ranking.rows


def in_memory(ranking: Ranking) -> MemoryRanking:
    assert isinstance(ranking, MemoryRanking), "engines refuse whatever needs single rows"
    return ranking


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
    places = located(lows[1:], rows.ranks)
    if isinstance(places, OnDisk):
        return places + ~rows.is_positive * np.int16(len(lows))

    def by_class(block: slice) -> None:
        places[block] += ~rows.is_positive[block] * np.int16(len(lows))

    in_blocks(by_class, len(places))
    return places


def variance_of(
    influence: Array, rows: Design | GroupTotals | PlacedRows, confidence: float
) -> float:
    """The linearised variance of a figure, given each row's influence for a unit of its mass.

    It is the sum of squared influences: of rows if they are independent, and otherwise of the
    totals of clusters or blocks of time, less what the strata explain. For `PlacedRows`, the
    influence is that at each place.
    """
    rows = GroupTotals(rows) if isinstance(rows, Design) else rows
    independent = rows.summed(np.square, influence, "square")
    if not rows.levels or not independent > 0:
        return independent
    names = [name for name in rows.levels if name != STRATA]
    of_strata = rows.squared_totals(STRATA, influence) if STRATA in rows.levels else 0.0
    if not names:
        within = rows.summed(np.square, influence, "stratified_square") - of_strata
        return max(within, _LEAST_EFFECT * independent)
    variance, whole = 0.0, rows.summed(np.abs, influence, "mass")
    for name in names:
        # Only the groups that carry the influence count toward the degrees of freedom. By
        # Cauchy-Schwarz there are at least this many, and beyond that their number hardly matters.
        groups = whole**2 / independent / rows.largest[name]
        if groups < _PLENTY:
            groups = whole**2 / rows.squared_totals(name, np.abs(influence))
        between = max(rows.squared_totals(name, influence) - of_strata, 0)
        variance += between * level_penalty(name, groups, confidence)
    return float(max(variance, independent))


def design_effect(ranking: Ranking, rows: PlacedRows, slopes: Array, setting: Setting) -> float:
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
    return variance_of(slopes.ravel(), rows, setting.confidence) / independent
