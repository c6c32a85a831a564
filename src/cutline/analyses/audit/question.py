"""What an audit is to find out, checked before any label is spent."""

import math
from typing import Literal, NamedTuple

from cutline.analyses.audit.audit_error_phrases import ERRORS
from cutline.analyses.audit.audit_options import AuditOptions
from cutline.analyses.audit.pool import Pool
from cutline.common.errors import InputError
from cutline.common.types import Number
from cutline.data.option_values import flag
from cutline.data.options import RuleOptions
from cutline.metrics.at_threshold import cost, review_rate
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FN, FP, TN, TP
from cutline.ranking.interface import FLAGGED_RANK, REVIEWED_RANK
from cutline.ranking.scale import DEFAULT_THRESHOLD
from cutline.rules.demands import demands_of, goal_for, is_shared
from cutline.rules.goals import Goal
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.rules.rule import Rule

TOP, BOTTOM = -1, 1  # an end of the scores, as the step that orders the bands from there inward
_END_OF_SHARE: dict[object, int] = {((TP,), (FP,)): TOP, ((TN,), (FN,)): BOTTOM}


class Question(NamedTuple):
    """To "choose" a rule, to "test" one, or only to "estimate"."""

    task: Literal["choose", "test", "estimate"]
    requirements: tuple[Requirement, ...]
    risk: float
    reviews: bool = False
    goal: Goal | None = None
    # Unless it is to choose: the thresholds on the pool's ranks, for a flag and for a review.
    threshold: Number | None = None
    review_threshold: Number | None = None


def question_of(pool: Pool, options: AuditOptions, rule: Rule | None) -> Question:
    requirements, risk = parse_requirements(options.require), 1 - options.confidence
    for each in requirements:
        if each.is_relative:
            raise InputError(ERRORS.say("no_baseline", requirement=each))
    if requirements and rule is None and not pool.has_predictions:
        return _to_choose(requirements, options, risk)
    for name in ("maximize", "minimize", "review"):
        if getattr(options, name):
            raise InputError(ERRORS.say("only_to_choose", option=flag(name)))
    if rule is None:
        threshold = None if pool.chances is None else DEFAULT_THRESHOLD
        question = Question("estimate", requirements, risk, threshold=threshold)
    else:
        thresholds = rule.threshold, rule.review_threshold
        if pool.has_decisions:
            thresholds = FLAGGED_RANK, REVIEWED_RANK if rule._reviews else None
        requirements = requirements or parse_requirements(list(rule.requirements))
        question = Question("estimate", requirements, risk, rule._reviews, None, *thresholds)
    for each in requirements:
        metric = each.metric
        if not isinstance(metric, CountMetric) or metric is cost:
            raise InputError(ERRORS.say("cannot_test", requirement=each))
        if metric is review_rate and not question.reviews:
            raise InputError(ERRORS.say("reviews_nothing", requirement=each))
    return question._replace(task="test") if requirements else question


def _to_choose(
    requirements: tuple[Requirement, ...], options: AuditOptions, risk: float
) -> Question:
    asked = rule_options(options)
    demands = demands_of(requirements, asked, options.confidence)
    try:
        goal = goal_for(asked, demands, has_costs=False)
    except InputError:
        if options.review and not (options.maximize or options.minimize):
            raise InputError(ERRORS.say("needs_no_reviews")) from None  # its advice needs costs
        raise
    if not (options.review or needs_labels(requirements) or all(map(is_shared, requirements))):
        raise InputError(ERRORS.say("needs_no_labels", requirements=list(map(str, requirements))))
    for each in requirements:
        if each.count_metric.weighted_share is None:
            raise InputError(ERRORS.say("cannot_guarantee", requirement=each))
        if each.metric is review_rate and not options.review:
            raise InputError(ERRORS.say("reviews_nothing", requirement=each))
    if goal.metric is cost:
        raise InputError(ERRORS.say("no_costs"))
    return Question("choose", requirements, risk, options.review, goal)


def needs_labels(requirements: tuple[Requirement, ...]) -> bool:
    return not all(each.count_metric.needs_no_label for each in requirements)


def rule_options(options: AuditOptions) -> RuleOptions:
    """As `choose` takes them."""
    names = ("require", "maximize", "minimize", "review")
    return RuleOptions(**{name: getattr(options, name) for name in names})


def as_floor(requirement: Requirement) -> tuple[tuple[int, ...], tuple[int, ...], float]:
    """A requirement on a share, as the cells that help, those that harm, and the least share."""
    assert requirement.count_metric.weighted_share is not None
    hits, misses, _ = requirement.count_metric.weighted_share
    if requirement.sign > 0:
        return hits, misses, requirement.target
    return misses, hits, 1 - requirement.target


def end_of(requirement: Requirement) -> int | None:
    """The end whose rows it asks to be pure, as precision does of the top, if it does."""
    if requirement.count_metric.share is None:
        return None
    return _END_OF_SHARE.get(as_floor(requirement)[:2])


def fewest_flawless(purity: float, risk: float) -> int:
    """The fewest trials that can pass a binomial test, which is where purity ** n <= risk."""
    return max(math.ceil(math.log(risk) / math.log(max(purity, 1e-9))), 1)
