"""How far each row moves a figure: the infinitesimal jackknife.

Summing these within clusters gives a cluster-robust variance, and subtracting two models' gives
the variance of their difference on the same rows.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from cutline.common.ordinals import located
from cutline.common.parallel import in_blocks, spread
from cutline.common.types import Array, OnDisk
from cutline.data.design import STRATA, Design
from cutline.data.group_totals import GroupTotals
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.rows import Rows
from cutline.ranking.setting import Setting
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.dependence import level_penalty

# Strata that explain all the sampled variation may not explain all of the population's.
_LEAST_EFFECT = 0.01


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
        return places + ~rows.is_positive * np.int32(len(lows))

    def by_class(block: slice) -> None:
        places[block] += ~rows.is_positive[block] * np.int32(len(lows))

    in_blocks(by_class, len(places))
    return places


def variance_of(
    influence: Array, design: Design | GroupTotals, confidence: float, places: Array | None = None
) -> float:
    """The linearised variance of a figure, given each row's influence for a unit of its mass.

    It is the sum of squared influences: of rows if they are independent, and otherwise of the
    totals of clusters or blocks of time, less what the strata explain. With `places`, each row has
    the influence at its place.
    """
    groups = GroupTotals(design) if isinstance(design, Design) else design
    rows = len(influence if places is None else places)

    def signed(block: slice) -> Array:
        return influence[block] if places is None else influence.take(places[block])

    def unsigned(block: slice) -> Array:
        return np.abs(signed(block))

    def summed(amount: Callable[[slice], Array], factors: Array | None) -> float:
        def of_block(block: slice) -> Any:
            return np.sum(amount(block) if factors is None else amount(block) * factors[block])

        return float(sum(in_blocks(of_block, rows)))

    def squared(block: slice) -> Array:
        return np.square(signed(block))

    independent = summed(squared, groups.square)
    if groups.design.is_independent or not independent > 0:
        return independent
    names = [name for name in groups.levels if name != STRATA]
    of_strata = _sum_of_squares(groups.of(STRATA, signed)) if STRATA in groups.levels else 0.0
    if not names:
        within = summed(squared, groups.stratified_square) - of_strata
        return max(within, _LEAST_EFFECT * independent)
    variance = 0.0
    for name in names:
        totals, sizes = spread(partial(groups.of, name), (signed, unsigned), rows)
        # Only the groups that carry the influence count toward the degrees of freedom.
        whole = sizes.sum() if groups.levels[name].scale is None else summed(unsigned, groups.mass)
        penalty = level_penalty(name, whole**2 / _sum_of_squares(sizes), confidence)
        variance += max(_sum_of_squares(totals) - of_strata, 0) * penalty
    return float(max(variance, independent))


def _sum_of_squares(values: Array) -> Any:
    return np.einsum("i,i", values, values)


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
    groups = in_memory(ranking).groups
    return variance_of(slopes.ravel(), groups, setting.confidence, places) / independent
