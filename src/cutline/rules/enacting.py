"""A rule as a policy on labelled rows, so that it can be judged."""

import numpy as np

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.policy import Policy, RuleDecisions, ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.ranking.scale import Scale
from cutline.rules.cuts import Cut
from cutline.rules.demand_error_phrases import ERRORS
from cutline.rules.rule import Rule


def is_one_threshold(rule: Rule) -> bool:
    return rule.per is None and rule.rank_by == "score" and rule.review_threshold is None


def under_rule(rule: Rule, sample: Sample, groups: Grouping | None) -> tuple[Sample, Policy]:
    """`groups` are those of the rule's column alone."""
    review_cost = (rule.context or {}).get("review_cost", 0)
    if rule.per is None and rule.rank_by == "score":
        return sample, ThresholdPolicy(rule.threshold, rule.review_threshold, review_cost)
    pooled = Cut(None, rule.threshold, rule.review_threshold)
    cuts = [pooled]
    if groups:
        values = [value for key in groups.keys for value in key.values()]
        cuts = [(*rule.cuts, pooled)[place] for place in map(rule._placer(values), values)]
    for_flags = [each.threshold for each in cuts]
    for_reviews = [c.threshold if c.review_threshold is None else c.review_threshold for c in cuts]
    ranking = sample.ranking if rule.rank_by == "score" else by_expected_saving(sample).ranking
    decided = sample.with_decisions(ranking.decided(groups, [for_reviews, for_flags]))
    reviews = any(each.review_threshold is not None for each in (pooled, *rule.cuts))
    return decided, RuleDecisions(reviews, review_cost)


def by_expected_saving(sample: Sample) -> Sample:
    """The same rows, ranked by what a flag is expected to save."""
    if obstacle := saving_obstacle(sample):
        raise InputError(obstacle)
    if "by saving" not in sample.cache:
        rows, setting, dropped = sample.ranking.rows, sample.setting, sample.dropped_rows
        assert rows is not None
        assert rows.savings is not None
        scale = Scale(np.dtype(float), exclusive=setting.scale.exclusive)
        ranking = MemoryRanking(
            rows._replace(ranks=rows.savings + 0.0),
            setting._replace(scale=scale, is_probability=False),
        )
        sample.cache["by saving"] = Sample(ranking, None, dropped and dropped.without_scores())
    ranked: Sample = sample.cache["by saving"]
    return ranked


def saving_obstacle(sample: Sample) -> str | None:
    rows = sample.ranking.rows
    if rows is None:
        return ERRORS.say("saving_needs_memory")
    if sample.setting.sampling.partly_labelled:
        return ERRORS.say("saving_of_partly_labelled")
    if sample.setting.scale.lower_is_positive:
        return ERRORS.say("saving_of_reversed_scores")
    if rows.savings is None:
        return ERRORS.say("saving_needs_costs")
    if (name := sample.setting.origin.cost_of_label) is not None:
        return ERRORS.say("saving_tells_label", name=name)
    return None


def groups_of(grouping: Grouping | None, per: str) -> Grouping:
    """The slices of that one column, whatever it is crossed with."""
    for each in (grouping.factors or [grouping]) if grouping else ():
        (name,) = each.keys[0]
        if fold(name) == fold(per):
            return each
    raise InputError(ERRORS.say("per_not_sliced", per=per))
