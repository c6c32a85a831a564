"""Whether the dropped rows weigh or cost more than the kept, and what any row can cost."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.options import COST_OPTIONS, InputOptions

# Well above the usual 2.6, as amounts are skewed and a few of them often have a high mean.
_CHANCE_Z = 3.7
AMOUNT_ROLES = ("weight", *COST_OPTIONS)


class Amounts(NamedTuple):
    """The finite values of a column of weights or costs, in the kept rows or the dropped ones."""

    rows: int = 0
    mean: float = 0
    variance: float = 0
    low: float = math.inf
    high: float = -math.inf


def amounts_of(columns: Mapping[str, Column]) -> dict[str, Amounts]:
    def summary(values: Array) -> Amounts:
        finite = values[np.isfinite(values)]
        if not len(finite):
            return Amounts()
        return Amounts(len(finite), finite.mean(), finite.var(), finite.min(), finite.max())

    return {role: summary(columns[role].floats()) for role in AMOUNT_ROLES if role in columns}


def are_heavier(dropped: Mapping[str, Amounts], kept: Mapping[str, Amounts]) -> bool:
    """Whether, in some column, the dropped rows' mean is further from zero than by chance."""

    def is_larger(theirs: Amounts, usual: Amounts) -> bool:
        error = (usual.variance * (1 / theirs.rows + 1 / usual.rows)) ** 0.5
        return abs(theirs.mean) > abs(usual.mean) * (1 + 1e-9) + _CHANCE_Z * error

    return any(is_larger(each, kept[role]) for role, each in dropped.items() if each.rows)


def cost_range(
    kept: Mapping[str, tuple[Any, Any]], dropped: Mapping[str, Amounts], options: InputOptions
) -> tuple[tuple[float, float], ...] | None:
    """The lowest and highest cost of each cell in any row, from each column's bounds by role."""
    if not kept.keys() & COST_OPTIONS:
        return None
    found = []
    for role, constant in zip(COST_OPTIONS, options.costs or (), strict=True):
        low, high = map(float, kept.get(role, (constant, constant)))
        theirs = dropped.get(role, Amounts())
        found.append((min(low, theirs.low), max(high, theirs.high)))
    return tuple(found)
