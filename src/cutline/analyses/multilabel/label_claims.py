"""Requirements on several labels: an average once, and a plain metric in every label."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from cutline.analyses.check.gate import Claim, claim, judge_claims
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.common.types import Label, Record
from cutline.metrics.at_threshold import cost
from cutline.metrics.definition import CountMetric
from cutline.metrics.label_metrics import LabelAverage, find_average_or_plain
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.rules.rule import Rule
from cutline.text.names import flagged_at_infinity
from cutline.uncertainty.estimate import Estimate


def label_claims(
    requirement: Requirement,
    card: LabelScorecard,
    counts_dropped: bool,
    facts: Record,
    left_out: Collection[Label] = (),
) -> Iterator[Claim]:
    metric = requirement.metric
    if not isinstance(metric, LabelAverage):
        for label, own in card.members.items():
            if label not in left_out:
                yield claim(requirement, own, None, counts_dropped, {"label": label, **facts})
        return
    found = claim(requirement, card, None, counts_dropped, {"label": None, **facts})
    if card.is_chosen_here and isinstance(metric.metric, CountMetric):
        # The optimism of many thresholds adds up, and no bound allows for that.
        anything = Estimate(card.value(metric), *metric.bounds, "undefined")
        facts = {**found.facts, "chosen_here": True}
        found = found._replace(bounds=lambda _: anything, facts=facts)
        found = found._replace(worst_bounds=found.worst_bounds and found.bounds)
    yield found


def switched_off(card: LabelScorecard) -> list[Label]:
    """The labels whose threshold flags nothing. A rule promises nothing of them."""
    comparison = card.setting.scale.comparison
    return [
        label
        for label, own in card.members.items()
        if own.threshold is not None and flagged_at_infinity(own.threshold, comparison) == "none"
    ]


def promised_by(rule: Rule | None) -> Sequence[Requirement]:
    return parse_requirements(rule.requirements if rule else (), find_average_or_plain)


def label_rule_checks(rule: Rule, card: LabelScorecard) -> dict[str, Any]:
    """How each of a rule's requirements fares on these rows, in each label that it flags."""
    left_out = switched_off(card)
    claims = [
        each
        for requirement in promised_by(rule)
        if requirement.metric is not cost or card.setting.costs
        for each in label_claims(requirement, card, card.dropped_rows_differ, {}, left_out)
    ]
    checks = judge_claims(claims, card.setting.confidence, guarantee=True)
    return {"checks": checks, "labels_left_out": left_out}
