"""What each row of a log adds to its cell. One formula serves arrays and engines."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from cutline.analyses.monitor.log.log_plan import LogPlan
from cutline.data.options import COST_OPTIONS
from cutline.ranking.confusion import FLAG, HEAVIEST, PASS, REVIEW
from cutline.ranking.row_amounts import Where, additive_columns
from cutline.rules.reference.reference import Reference


def row_sums(
    where: Where,
    plan: LogPlan,
    reference: Reference,
    numbers: Mapping[str, Any],
    score: Any,
    action: Any,
) -> dict[str, Any]:
    """`numbers` are the weights, counts and costs by role. With no counts, "rows" is left out."""
    sums = additive_columns(numbers.get("weight"), numbers.get("count"))
    sums.pop(HEAVIEST, None)
    mass = sums.get("mass")
    square = sums.get("square", mass)
    if mass is not None:
        sums["square"] = square
    if reference.is_probability:
        chance = score.clip(0.0, 1.0)
        variance = chance * (1 - chance)
        chance = 1 - chance if "<" in plan.rule.comparison else chance
        sums["chance"] = chance if mass is None else chance * mass
        sums["variance"] = variance if mass is None else variance * square
    if numbers.keys() & COST_OPTIONS:
        costs = list(map(numbers.get, COST_OPTIONS, constant_costs(plan) or ()))
        sizes = (1.0, 1.0) if mass is None else (mass, square)
        sums |= cost_sums(where, costs, review_cost(plan), action, *sizes)
    return sums


def cost_sums(
    where: Where, costs: Sequence[Any], review: float, action: Any, mass: Any, square: Any
) -> dict[str, Any]:
    """Named as in `PeriodSums`, with the class. A reviewed row is decided rightly."""
    tp, fp, fn, tn = costs
    sums = {}
    for side, paid in enumerate((where(action == PASS, fn, tp), where(action == FLAG, fp, tn))):
        is_known = (paid > -math.inf) & (paid < math.inf)
        cost = where(is_known, paid + where(action == REVIEW, review, 0.0), 0.0)
        sums[f"cost_{side}"], sums[f"cost_square_{side}"] = cost * mass, cost * cost * square
        sums[f"costed_{side}"] = where(is_known, mass, 0.0)
    return sums


def review_cost(plan: LogPlan) -> float:
    return float((plan.rule.context or {}).get("review_cost", 0))


def constant_costs(plan: LogPlan) -> Sequence[float] | None:
    """With 0 for a column. Among classes an error costs 1, if a review costs anything."""
    if plan.rule.kind == "classes":
        return (0.0, 1.0, 0.0, 0.0) if review_cost(plan) else None
    return plan.options.costs
