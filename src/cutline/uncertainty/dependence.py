"""How clusters, time and strata change the variance of a figure made from counts.

The design effect is the variance under the design over that of independent rows (Kish). Each
interval and test is the one for independent rows, with their number divided by that figure's own
design effect (Korn and Graubard, 1998).
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.data.design import STRATA, TIME, Design
from cutline.data.group_totals import GroupTotals
from cutline.ranking.confusion import FN, FP, TN, TP, Tally
from cutline.uncertainty.estimate import JEFFREYS, few_groups_penalty

# Neighbouring blocks of time are still a little alike, which hides some of the variance. This makes
# up for it where a block is at least three times as long as the series' memory, 1 / (1 - r).
_NEIGHBOURING_BLOCKS = 1.5


def level_penalty(level: str, groups: Any, confidence: float) -> Any:
    """What a variance from so many clusters, or blocks of time, is multiplied by."""
    return few_groups_penalty(groups, confidence) * (_NEIGHBOURING_BLOCKS if level == TIME else 1)


class GroupMoments(NamedTuple):
    """Clusters, blocks of time, or the rows of a stratified sample."""

    moments: Array  # (cells, cells, ...): the sums of products of the groups' totals
    unit: Array  # (cells, ...): how much of the cell's class may move as one
    number: Array  # (cells, ...): the effective number of groups that hold the cell's class
    penalty: Array  # (cells, ...): what the variance is multiplied by, for having few groups
    is_time: bool = False


class DesignMoments(NamedTuple):
    """The second moments of the groups' totals, from which any figure's design effect follows."""

    groups: tuple[GroupMoments, ...]  # their variances add, as in two-way clustering
    least: float  # the smallest design effect to be believed
    most: float = np.inf

    @classmethod
    def of_tally(
        cls, tally: Tally, unit: Array, levels: list[str], confidence: float
    ) -> "DesignMoments":
        moments = {level: _moments(tally, level) for level in levels}
        return cls._of(tally.mass, unit, moments, tally.sums.get("strata_square"), confidence)

    @classmethod
    def of_rows(
        cls, design: Design, cells: Array, mass: Array, unit: Array, confidence: float
    ) -> "DesignMoments":
        """`cells` holds the cell of each row, and `mass` the cells' totals."""
        size, groups = len(mass), GroupTotals(design)
        moments, squares = groups.cell_products(cells, size), groups.stratified_square
        if squares is not None:
            squares = np.bincount(cells, squares, size)
        return cls._of(mass, unit, moments, squares, confidence)

    @classmethod
    def _of(
        cls,
        mass: Array,
        unit: Array,
        moments: Mapping[str, Array],
        stratified_square: Array | None,
        confidence: float,
    ) -> "DesignMoments":
        between_strata, groups = moments.get(STRATA, 0), []
        for level, products in ((k, v) for k, v in moments.items() if k != STRATA):
            whole = np.array([products[c::2, c::2].sum((0, 1)) for c in (0, 1)] * (len(mass) // 2))
            with np.errstate(all="ignore"):
                # The number of equal groups that would hold the class as evenly as these do.
                number = np.nan_to_num(by_class(mass) ** 2.0 / whole, nan=1e9).clip(1, 1e9)
                group_unit = np.fmax(whole / by_class(mass), unit)
            if level == TIME:
                # A block is many periods, which drift but never all go wrong together. It is taken
                # as halfway, on the log scale, between single rows and a cluster.
                group_unit = np.sqrt(group_unit * unit)
            penalty = level_penalty(level, number, confidence)
            groups.append(
                GroupMoments(products - between_strata, group_unit, number, penalty, level == TIME)
            )
        if groups:
            return cls(tuple(groups), 1.0)  # clusters never make an interval narrower
        assert stratified_square is not None
        rows = np.einsum("ij,i...->ij...", np.eye(len(mass)), stratified_square)
        number, penalty = by_class(mass) / unit, np.ones_like(unit)
        return cls((GroupMoments(rows - between_strata, unit, number, penalty),), 0.0)

    def effect(self, slopes: Array, square: Array, unit: Array) -> Any:
        """The design effect of a figure with this gradient.

        A cell with few rows cannot show whether they come singly or in groups. It is given one more
        row with the design effect that it would have if each group moved as one. The effects are
        averaged on the log scale, so that groups of thousands do not swamp a cell of thirty rows.
        """
        rows = square / unit**2
        independent = (slopes * unit) ** 2 * (rows + JEFFREYS)
        variance = np.zeros(slopes.shape[1:])
        with np.errstate(all="ignore"):
            for moments, group_unit, _, penalty, _ in self.groups:
                seen = np.einsum("i...,ij...,j...->...", slopes, moments, slopes).clip(0)
                added = (rows + JEFFREYS) * (group_unit / unit) ** (1 / (rows + 1)) - rows
                few = (penalty * independent).sum(0) / independent.sum(0)
                variance = variance + (seen + ((slopes * unit) ** 2 * added).sum(0)) * few
            effect = variance / independent.sum(0)
        return np.where(
            effect > 0, np.clip(effect, self.least, self.most), self.largest_effect(unit)
        )

    def largest_effect(self, unit: Array) -> Any:
        """The design effect if each group counted as one row."""
        return sum((each.unit / unit * each.penalty).max(0) for each in self.groups)

    def cell_units(self, mass: Array, unit: Array) -> Array:
        """Each cell's unit if a group's rows share one amount: sum(total^2) / sum(total).

        Amounts drift between blocks of time, but are never one amount. There it is halfway to
        single rows, on the log scale, and no less than the allowance for so few blocks.
        """
        total = np.zeros_like(unit)
        with np.errstate(all="ignore"):
            for each in self.groups:
                own = (
                    np.where(mass > 0, np.einsum("ii...->i...", each.moments) / mass, 0)
                    * each.penalty
                )
                total = total + (
                    np.fmax(np.sqrt(own * unit), unit * each.penalty) if each.is_time else own
                )
        return np.fmax(total, unit)


def by_class(values: Array) -> Array:
    """For each cell, the sum over the cells of its class. Even cells hold the positives."""
    return np.array([values[0::2].sum(0), values[1::2].sum(0)] * (len(values) // 2))


def _moments(tally: Tally, level: str) -> Array:
    """From the columns of `design_columns`, by way of the flagged and the class totals."""
    own, cross, same, other = (
        tally.sums[f"{level}_{name}"] for name in ("own", "cross", "with_own", "with_other")
    )
    tp_fp, both = cross[TP] + cross[FP], other[TP] + other[FN]
    products = np.array(
        [
            [own[TP], tp_fp, same[TP], other[TP]],
            [tp_fp, own[FP], other[FP], same[FP]],
            [same[TP], other[FP], same[TP] + same[FN], both],
            [other[TP], same[FP], both, same[FP] + same[TN]],
        ]
    )
    to_cells = np.eye(4) - np.eye(4, k=-2)
    moments: Array = np.tensordot(to_cells, np.tensordot(to_cells, products, (1, 1)), (1, 1))
    return moments
