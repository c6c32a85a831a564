"""What each row weighs and costs. One formula serves arrays and an engine's expressions alike."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from cutline.data.options import COST_OPTIONS
from cutline.ranking.confusion import HEAVIEST

Where: TypeAlias = Callable[[Any, Any, Any], Any]  # `np.where`, or an engine's form of it


def class_weighted(
    where: Where, is_positive: Any, weights: Any, factors: tuple[float, float]
) -> Any:
    by_class = where(is_positive, *factors)
    return by_class if weights is None else by_class * weights


def row_costs(
    where: Where, is_positive: Any, columns: Mapping[str, Any], constants: Sequence[float] | None
) -> tuple[Any, Any]:
    """What each row costs when flagged and when passed. Both are None unless a cost is a column."""
    if not columns.keys() & COST_OPTIONS:
        return None, None
    tp, fp, fn, tn = map(columns.get, COST_OPTIONS, constants or ())
    return where(is_positive, tp, fp), where(is_positive, fn, tn)


def dropped_sizes(where: Where, weight: Any, count: Any, heaviest: float) -> tuple[Any, Any]:
    """The weights and counts of dropped rows. A gap or a fault is the heaviest weight, or one."""

    def filled(values: Any, usual: float) -> Any:
        return where((values >= 0) & (values < math.inf), values, usual)

    weight = filled(weight, heaviest)
    return weight, where(weight > 0, filled(count, 1.0), 0.0)


def additive_columns(
    weight: Any = None, count: Any = None, cost_flagged: Any = None, cost_passed: Any = None
) -> dict[str, Any]:
    """The per-row amounts that bins sum, from arrays or from an engine's expressions.

    "rows" and "mass" are left out where each row adds one, and "square" where it equals "mass".
    The one that is not summed is "heaviest", of which a bin keeps the largest.
    """
    columns: dict[str, Any] = {}
    mass = square = 1
    if count is not None:
        columns["rows"] = columns["mass"] = mass = square = count
    if weight is not None:
        columns["mass"] = mass = weight if count is None else weight * count
        columns["square"] = square = weight * mass
        columns[HEAVIEST] = weight
    if cost_flagged is not None:
        for action, cost in (("flagged", cost_flagged), ("passed", cost_passed)):
            columns[f"cost_{action}"] = cost * mass
            columns[f"cost_{action}_by_square"] = cost * square
            columns[f"cost_{action}_squared"] = cost * cost * square
        columns["cost_floor"] = cost_flagged.clip(None, cost_passed) * mass
    return columns


def expected_saving(chance: Any, costs: Sequence[Any]) -> Any:
    """What a flag is expected to save, against a pass: p (fn - tp) - (1 - p) (fp - tn).

    `costs` are those of tp, fp, fn and tn, and `chance` is p, that the row is positive.
    """
    tp, fp, fn, tn = costs
    return chance * (fn - tp) - (1 - chance) * (fp - tn)
