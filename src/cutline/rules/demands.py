"""The requirements of a rule with several thresholds, sorted by what each of them constrains.

With a review zone, precision depends on the threshold for flagging alone, and npv on that for
passing alone, so each is tested as for a single threshold. Accuracy depends on both.
"""

from typing import NamedTuple

from cutline.common.errors import InputError
from cutline.data.options import RuleOptions
from cutline.metrics.at_threshold import cost, flag_rate, review_rate
from cutline.metrics.catalogue import find_metric
from cutline.ranking.confusion import FLAG, REVIEW
from cutline.ranking.zones import View
from cutline.rules.demand_error_phrases import ERRORS
from cutline.rules.goals import BREAK_EVEN, TOP_LEFT, Goal, make_goal, threshold_metric
from cutline.rules.guarantee import families_of
from cutline.rules.requirements import Requirement

Requirements = tuple[Requirement, ...]
_LEFT_BY_SEARCH = 0.8  # with the whole risk, the simulation missed in up to 6% of samples


class Demands(NamedTuple):
    at_flag: Requirements  # with no review zone, all that must hold in each group
    at_pass: Requirements
    joint: Requirements
    limits: Requirements  # ceilings on the share of rows that get the `loaded` action
    capacity: int | None
    loaded: int
    reviews: bool
    risk: float  # that each family of requirements may take, over all the groups

    @property
    def is_limited(self) -> bool:
        return bool(self.limits or self.capacity)

    @property
    def risk_after_search(self) -> float:
        """For a test of what several thresholds do together. The search flatters it a little."""
        return self.risk * _LEFT_BY_SEARCH

    @property
    def of_quality(self) -> Requirements:
        return *self.at_flag, *self.at_pass, *self.joint


def is_shared(requirement: Requirement) -> bool:
    """Whether it is a budget for all groups together, and not a requirement for each."""
    return requirement.metric in (flag_rate, review_rate) and requirement.sign < 0


def demands_of(requirements: Requirements, asked: RuleOptions, confidence: float) -> Demands:
    """Each family of requirements, the budget and the capacity take equal shares of the risk."""
    for each in requirements:
        threshold_metric(each.metric, "required")
        if asked.review:
            _check_beside_review(each)
    limits = tuple(
        each
        for each in requirements
        if is_shared(each) and (asked.per or each.metric is review_rate)
    )
    actions = {FLAG if each.metric is flag_rate else REVIEW for each in limits}
    actions |= {REVIEW if asked.review else FLAG} if asked.capacity else set()
    if len(actions) > 1:
        raise InputError(ERRORS.say("two_budgets"))
    by_view: dict[View, Requirements] = dict.fromkeys(View, ())
    for each in (each for each in requirements if each not in limits):
        by_view[each.count_metric.view if asked.review else View.FLAGS] += (each,)
    at_flag, at_pass, joint = (by_view[v] for v in (View.FLAGS, View.NOT_PASSES, View.OUTCOMES))
    shares = len(families_of(at_flag)) + len(families_of(at_pass))
    shares += sum(map(bool, (joint, limits, asked.capacity)))
    loaded = actions.pop() if actions else REVIEW if asked.review else FLAG
    risk = (1 - confidence) / max(shares, 1)
    return Demands(at_flag, at_pass, joint, limits, asked.capacity, loaded, asked.review, risk)


def _check_beside_review(requirement: Requirement) -> None:
    metric = requirement.count_metric
    if metric is cost or (metric.view is View.OUTCOMES and metric.is_ratio):
        raise InputError(ERRORS.say("not_with_review", requirement=requirement))
    if metric.view in (View.OUTCOMES, View.REVIEWS) and requirement.sign != metric.better:
        raise InputError(ERRORS.say("asks_for_worse", requirement=requirement))


def goal_for(asked: RuleOptions, demands: Demands, has_costs: bool) -> Goal:
    if asked.review:
        goal = _beside_review(asked, demands, has_costs)
    else:
        # A capacity pulls toward fewer flags, as a budget does.
        budget = [Requirement(flag_rate, "<=", 1)] * demands.is_limited
        goal = make_goal(asked.maximize, asked.minimize, [*demands.at_flag, *budget], has_costs)
    if goal.metric in (BREAK_EVEN, TOP_LEFT):
        raise InputError(ERRORS.say("point_as_goal", name=goal.metric.name))
    return goal


def _beside_review(asked: RuleOptions, demands: Demands, has_costs: bool) -> Goal:
    """Something must make a review worth having, and something must keep reviews few."""
    is_capped = demands.is_limited and demands.loaded == REVIEW
    holds_flags = any(each.pull < 0 for each in demands.at_flag) or (
        demands.is_limited and not is_capped
    )
    holds_passes = any(each.pull > 0 for each in demands.at_pass)
    needs_reviews = bool(demands.joint) or (holds_flags and holds_passes)
    if asked.review_cost and not has_costs:
        raise InputError(ERRORS.say("review_cost_without_costs"))
    name = asked.minimize if asked.maximize is None else asked.maximize
    if name is not None:
        # The zone's own checks follow, so this one is told that requirements pull both ways.
        both_ways = [Requirement(flag_rate, sign, 0.5) for sign in ("<=", ">=")]
        goal = make_goal(asked.maximize, asked.minimize, both_ways, has_costs)
    elif asked.review_cost or (has_costs and is_capped):
        goal = Goal(cost, -1)
    elif needs_reviews or not is_capped:
        goal = Goal(review_rate, -1)
    else:
        name = "recall" if holds_flags else "specificity" if holds_passes else "accuracy"
        goal = Goal(threshold_metric(find_metric(name), "goal"), 1)
    metric = goal.metric
    if metric.better == -goal.sign:
        raise InputError(ERRORS.say("worst_zone", name=metric.name))
    if metric is review_rate and not needs_reviews:
        raise InputError(ERRORS.say("needs_no_reviews"))
    if not (is_capped or metric is review_rate or (metric is cost and asked.review_cost)):
        raise InputError(ERRORS.say("reviews_everything", name=metric.name))
    is_one_sided = {View.FLAGS: not holds_passes, View.NOT_PASSES: not holds_flags}
    if is_one_sided.get(metric.view) and not demands.joint:
        raise InputError(ERRORS.say("one_sided_goal", name=metric.name))
    return goal
