"""What a threshold is chosen for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from cutline.common.errors import InputError
from cutline.metrics import at_threshold
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import LOWER, CountMetric, Metric
from cutline.metrics.korean_names import english_name
from cutline.ranking.confusion import Confusion
from cutline.rules.requirements import Requirement
from cutline.rules.rule_error_phrases import ERRORS

# Two named points on the curves. Each is a distance to be made small.
BREAK_EVEN = CountMetric(
    name="break_even",
    aliases=("breakeven", "precision_recall_gap", "precision=recall"),
    better=LOWER,
    # Precision equals recall exactly where the two kinds of error are equally many.
    formula=lambda c: (c.fp - c.fn) / c.total,
)
TOP_LEFT = CountMetric(
    name="top_left",
    aliases=("topleft", "closest_topleft", "closest_top_left"),
    better=LOWER,
    formula=lambda c: np.hypot(at_threshold.fnr.formula(c), at_threshold.fpr.formula(c)),
)
_POINTS = {name: each for each in (BREAK_EVEN, TOP_LEFT) for name in (each.name, *each.aliases)}


@dataclass(frozen=True)
class Goal:
    metric: CountMetric
    sign: int  # 1 to maximise, -1 to minimise

    def __reduce__(self) -> tuple[Any, ...]:
        if self.metric.name in _POINTS:
            return make_goal, (None, self.metric.name, (), False)
        return Goal, (self.metric, self.sign)

    def merit(self, counts: Confusion) -> Any:
        """Higher is better, and NaN is never chosen."""
        value = self.metric.at_worst(counts, self.sign)
        return -np.abs(value) if self.metric is BREAK_EVEN else self.sign * value

    def best_possible(self, corners: Confusion) -> Any:
        """A bound on the merit of any cut inside each cell, from the cell's corners."""
        bound = self.merit(corners).max(0)
        if self.metric is BREAK_EVEN:
            gap = self.metric(corners)
            bound[(gap.min(0) <= 0) & (gap.max(0) >= 0)] = 0
        return np.where(np.isnan(bound), np.inf, bound)

    def to_dict(self) -> dict[str, str]:
        return {
            "direction": "maximize" if self.sign > 0 else "minimize",
            "metric": self.metric.name,
        }


def threshold_metric(metric: Metric, use: Literal["goal", "required", "plotted"]) -> CountMetric:
    if not isinstance(metric, CountMetric) or metric is at_threshold.prevalence:
        raise InputError(ERRORS.say(f"constant.{use}", metric=metric.name))
    return metric


def make_goal(
    maximize: str | None, minimize: str | None, requirements: Sequence[Requirement], has_costs: bool
) -> Goal:
    """The goal that was asked for, or the natural one for these costs and requirements."""
    pulls = {_pull(each) for each in requirements}
    if maximize is not None and minimize is not None:
        raise InputError(ERRORS.say("two_goals"))
    name = minimize if maximize is None else maximize
    if name is None:
        if has_costs:
            return Goal(at_threshold.cost, -1)
        natural = {-1: at_threshold.recall, 1: at_threshold.specificity}
        return Goal(natural.get(pulls.pop() if len(pulls) == 1 else 0, at_threshold.f1), 1)
    point = _POINTS.get(english_name(str(name)).lower().replace("-", "_").replace(" ", ""))
    if point is not None:
        return Goal(point, -1)
    goal = Goal(threshold_metric(find_metric(name), "goal"), -1 if maximize is None else 1)
    _refuse_if_trivial(goal, pulls)
    return goal


def _pull(requirement: Requirement) -> int:
    """1 if flagging more helps to meet it, -1 if flagging fewer does, otherwise 0."""
    return threshold_metric(requirement.metric, "required").trend * requirement.sign


def _refuse_if_trivial(goal: Goal, pulls: set[int]) -> None:
    metric, pull = goal.metric, goal.metric.trend * goal.sign
    verb = goal.to_dict()["direction"]
    if metric.better == -goal.sign and (not pulls or metric is at_threshold.cost):
        raise InputError(ERRORS.say(f"worst.{verb}", metric=metric.name))
    if pull and not pulls - {pull}:
        winner, example = ("all", "precision >= 0.9") if pull > 0 else ("none", "recall >= 0.8")
        cause = ERRORS.say(f"trivial.{verb}.{winner}", metric=metric.name)
        raise InputError(f"{cause} {ERRORS.say('add_requirement', example=example)}")
