"""Checked rows in memory, and the columns that add up over any set of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.core.columns import Array, Column
from cutline.core.parallel import gathered, mapped
from cutline.core.sorting import Regrouping, dense_codes, run_starts, sort_with_order


class Design(NamedTuple):
    """How the rows were sampled. Each field has one value for each row, or is None."""

    weights: Array | None = None
    counts: Array | None = None
    clusters: Array | None = None  # codes from 0

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> "Design":
        weights, counts, clusters = map(columns.get, ("weight", "count", "cluster"))
        return cls(
            None if weights is None else mapped(np.asarray, weights.values, np.float64),
            None if counts is None else counts.values.astype(np.int64),
            None if clusters is None else dense_codes(clusters.values)[1],
        )

    @property
    def mass(self) -> Array | None:
        """What each row adds to a count, or None if each adds one."""
        if self.weights is None or self.counts is None:
            return self.counts if self.weights is None else self.weights
        return np.multiply(self.weights, self.counts)

    def take(self, rows: Any) -> "Design":
        return Design(*(taken(field, rows) for field in self))


class Rows(NamedTuple):
    is_positive: Array
    ranks: Array
    design: Design = Design()
    cost_flagged: Array | None = None
    cost_passed: Array | None = None

    def take(self, rows: Any) -> "Rows":
        """The rows at these indexes, in this slice, or in this regrouping."""
        return Rows(
            taken(self.is_positive, rows),
            taken(self.ranks, rows),
            self.design.take(rows),
            taken(self.cost_flagged, rows),
            taken(self.cost_passed, rows),
        )


def taken(values: Array | None, rows: Any) -> Any:
    if values is None:
        return None
    if isinstance(rows, slice):
        return values[rows]
    return rows(values) if isinstance(rows, Regrouping) else gathered(values, rows)


def additive_columns(
    weight: Any = None, count: Any = None, cost_flagged: Any = None, cost_passed: Any = None
) -> dict[str, Any]:
    """The per-row amounts that cells sum, from arrays or from an engine's expressions.

    "rows" and "mass" are left out where each row adds one, and "square" where it equals "mass".
    """
    columns: dict[str, Any] = {}
    mass = square = 1
    if count is not None:
        columns["rows"] = columns["mass"] = mass = square = count
    if weight is not None:
        columns["mass"] = mass = weight if count is None else weight * count
        columns["square"] = square = weight * mass
    if cost_flagged is not None:
        for action, cost in (("flagged", cost_flagged), ("passed", cost_passed)):
            columns[f"cost_{action}"] = cost * mass
            columns[f"cost_{action}_by_square"] = cost * square
            columns[f"cost_{action}_squared"] = cost * cost * square
        columns["cost_floor"] = cost_flagged.clip(None, cost_passed) * mass
    return columns


def cluster_columns(rows: Rows, descending: Array) -> dict[str, Array]:
    """Per-row amounts whose sums over the flagged rows give second moments of cluster totals.

    As the threshold falls and a row is flagged, "own" is what the square of its cluster's flagged
    total in its class gains, and "cross" what the product with the other class's total gains.
    "with_own" and "with_other" pair the row with its cluster's whole totals.
    """
    assert rows.design.clusters is not None
    size, mass = len(descending), rows.design.mass
    keys, within = sort_with_order(
        gathered(rows.design.clusters, descending) * size + np.arange(size)
    )
    order = gathered(descending, within)
    starts = run_starts(keys // size)
    lengths = np.diff(starts, append=size)
    is_positive = gathered(rows.is_positive, order)
    weight = np.ones(size) if mass is None else gathered(mass, order).astype(np.float64)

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
