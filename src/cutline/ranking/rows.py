"""Checked rows in memory, and the moments of their clusters, blocks of time and strata."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.common.parallel import binned, gathered
from cutline.common.sorting import run_starts, sort_with_order, taken
from cutline.common.types import Array
from cutline.data.design import Design, DesignLevel
from cutline.data.group_totals import GroupTotals


class Rows(NamedTuple):
    is_positive: Array
    ranks: Array
    design: Design = Design()
    cost_flagged: Array | None = None
    cost_passed: Array | None = None
    savings: Array | None = None  # with those: what a flag is expected to save, whatever the label

    def take(self, rows: Any) -> "Rows":
        """The rows at these indexes, in this slice, or in this regrouping."""
        return Rows(
            taken(self.is_positive, rows),
            taken(self.ranks, rows),
            self.design.take(rows),
            taken(self.cost_flagged, rows),
            taken(self.cost_passed, rows),
            taken(self.savings, rows),
        )


def design_columns(
    rows: Rows, groups: GroupTotals, of_level: Callable[[DesignLevel], Mapping[str, Array]]
) -> dict[str, Array]:
    """The per-row amounts from which the counts' covariance follows at any threshold.

    `of_level` gives a level's `moment_columns`.
    """
    columns: dict[str, Array] = {}
    for name, level in groups.levels.items():
        columns |= {f"{name}_{moment}": values for moment, values in of_level(level).items()}
    if rows.design.clusters is None and groups.stratified_square is not None:
        columns["strata_square"] = groups.stratified_square
    return columns


def moment_columns(rows: Rows, level: DesignLevel, descending: Array) -> dict[str, Array]:
    """Per-row amounts whose sums over the flagged rows give second moments of group totals.

    As the threshold falls and a row is flagged, "own" is what the square of its group's flagged
    total in its class gains, and "cross" what the product with the other class's total gains.
    "with_own" and "with_other" pair the row with its group's whole totals.
    """
    size, mass = len(descending), rows.design.mass
    keys, within = sort_with_order(gathered(level.codes, descending) * size + np.arange(size))
    order = gathered(descending, within)
    starts = run_starts(keys // size)
    lengths = np.diff(starts, append=size)
    is_positive = gathered(rows.is_positive, order)
    weight = gathered(level.scaled(np.ones(size) if mass is None else mass * 1.0), order)

    def before_and_total(amounts: Array) -> tuple[Array, Array]:
        before = amounts.cumsum() - amounts
        before -= np.repeat(before[starts], lengths)
        return before, np.repeat(np.add.reduceat(amounts, starts), lengths)

    positive_before, positive_total = before_and_total(weight * is_positive)
    negative_before, negative_total = before_and_total(weight * ~is_positive)
    amounts = {
        "own": 2 * np.where(is_positive, positive_before, negative_before) + weight,
        "cross": np.where(is_positive, negative_before, positive_before),
        "with_own": np.where(is_positive, positive_total, negative_total),
        "with_other": np.where(is_positive, negative_total, positive_total),
    }
    places = np.empty(size, np.int64)
    places[order] = np.arange(size)
    return {name: gathered(amount * weight, places) for name, amount in amounts.items()}


def moments_of_cells(groups: GroupTotals, cells: Array, size: int = 4) -> dict[str, Array]:
    """What `design_columns` would sum to in each cell, given each row's.

    A cell is the class, plus twice the number of bins that are flagged before the row's own.
    """
    found: dict[str, Array] = {}
    every = np.arange(size)
    is_own = every[:, None] % 2 == every % 2
    is_earlier = every < every[:, None]
    for name, products in groups.cell_products(cells, size).items():
        found |= {
            f"{name}_own": products.diagonal() + 2 * (products * (is_own & is_earlier)).sum(1),
            f"{name}_cross": (products * (~is_own & is_earlier)).sum(1),
            f"{name}_with_own": (products * is_own).sum(1),
            f"{name}_with_other": (products * ~is_own).sum(1),
        }
    if groups.design.clusters is None and groups.stratified_square is not None:
        found["strata_square"] = binned(cells, groups.stratified_square, size)
    return found
