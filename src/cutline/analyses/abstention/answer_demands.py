"""What may be asked of a rule that abstains, in the terms of a review zone."""

from cutline.analyses.abstention.abstention_error_phrases import ABSTENTION_ERRORS as ERRORS
from cutline.analyses.shared.abstention_scorecard import metric_of_answers
from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.data.options import PER_CLASS, RuleOptions
from cutline.metrics.at_threshold import accuracy, cost, review_rate
from cutline.metrics.definition import FALLS, LOWER, RISES, CountMetric, proportion
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.zones import View
from cutline.rules.demand_error_phrases import ERRORS as DEMAND_ERRORS
from cutline.rules.demands import Demands, Requirements
from cutline.rules.goals import Goal
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule_error_phrases import ERRORS as RULE_ERRORS


class _OfOneThreshold(CountMetric):
    def __reduce__(self) -> tuple[object, ...]:
        return _of_one_threshold, (self.name,)


def _of_one_threshold(name: str) -> CountMetric:
    return _OF_ONE_THRESHOLD[name]


# With no row passed, the only errors are wrong answers. These then move one way with the one
# threshold, so a single exact test at each cut holds at all of them together.
_OF_ONE_THRESHOLD = {
    each.name: _OfOneThreshold(**vars(each))
    for each in (
        proportion("tp + fn + tn", "fp", name="accuracy", trend=FALLS, view=View.FLAGS),
        proportion(
            "fp", "tp + fn + tn", name="error_rate", better=LOWER, trend=RISES, view=View.FLAGS
        ),
    )
}


def check_abstains(model: ClassSample, grouping: Grouping | None, asked: RuleOptions) -> None:
    if not asked.review:
        raise InputError(ERRORS.say("needs_review", example=model.classes[0]))
    if model.ranks is None:
        raise InputError(ERRORS.say("needs_scores"))
    if model.setting.scale.lower_is_positive:
        raise InputError(ERRORS.say("reversed_scores"))
    if model.stated is not None and (model.stated != model.highest[0]).any():
        raise InputError(ERRORS.say("other_predictions"))
    if asked.rank_by == "expected_cost":
        raise InputError(ERRORS.say("rank_by"))
    if asked.per is None:
        return
    if (word := fold(asked.per)) not in PER_CLASS:
        raise InputError(ERRORS.say("per_column", per=asked.per))
    sliced = {fold(name) for name in grouping.keys[0]} if grouping else set()
    if word in sliced and (others := [each for each in PER_CLASS if each not in sliced]):
        raise InputError(ERRORS.say("per_ambiguous", per=asked.per, other=others[0]))


def _named(name: str) -> CountMetric:
    if (metric := metric_of_answers(name)) is None:
        raise InputError(ERRORS.say("metric_of_answers", name=name))
    return metric


def answer_requirements(asked: RuleOptions) -> Requirements:
    requirements = parse_requirements(
        asked.require, lambda name: _OF_ONE_THRESHOLD.get(_named(name).name) or _named(name)
    )
    for each in requirements:
        if each.is_relative or each.metric is cost:
            raise InputError(ERRORS.say("not_required", requirement=each))
        if each.sign != each.metric.better:
            raise InputError(DEMAND_ERRORS.say("asks_for_worse", requirement=each))
    return requirements


def answer_goal(asked: RuleOptions, demands: Demands) -> Goal:
    """Something must make a review worth having, and something must keep reviews few."""
    if asked.maximize is not None and asked.minimize is not None:
        raise InputError(RULE_ERRORS.say("two_goals"))
    if asked.maximize is not None:
        goal = Goal(_named(asked.maximize), 1)
    elif asked.minimize is not None:
        goal = Goal(_named(asked.minimize), -1)
    elif asked.review_cost:
        goal = Goal(cost, -1)
    else:
        goal = (
            Goal(accuracy, 1)
            if demands.is_limited and not demands.at_flag
            else Goal(review_rate, -1)
        )
    if goal.sign != goal.metric.better:
        raise InputError(DEMAND_ERRORS.say("worst_zone", name=goal.metric.name))
    if goal.metric is cost:
        if not asked.review_cost:
            raise InputError(SCORECARD_ERRORS.say("cost_needs_review_cost"))
    elif goal.metric is review_rate:
        if not demands.at_flag:
            raise InputError(ERRORS.say("needs_no_reviews"))
    elif not demands.is_limited:
        raise InputError(ERRORS.say("reviews_everything", name=goal.metric.name))
    return goal
