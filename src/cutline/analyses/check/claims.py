"""Which requirement is tested on which rows."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cutline.analyses.check.gate import Claim, claim, untestable
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.capacity_figures import period_loads
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.types import Record
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.metrics.definition import LOWER, Metric
from cutline.ranking.zones import View
from cutline.rules.cuts import Cut
from cutline.rules.demands import is_shared
from cutline.rules.enacting import groups_of
from cutline.rules.requirements import Requirement
from cutline.rules.rule import Rule
from cutline.rules.small_groups import large_enough
from cutline.text.names import flagged_at_infinity
from cutline.uncertainty.estimate import UNDEFINED, Estimate

_PEAK_LOAD = Metric(name="peak_load", better=LOWER, bounds=(0, math.inf))


def claims_of(
    requirements: Sequence[Requirement],
    card: Scorecard,
    grouping: Grouping | None,
    baseline: BinaryScorecard | None,
    rule: Rule | None,
    *,
    with_capacity: bool,
    guarantee: bool = True,
) -> list[Claim]:
    """Each requirement on all rows and in each slice, but for groups that cannot be held to it."""
    uneven = any(each.dropped_rows_differ for each in (card, baseline) if each)
    slices = list(_slices(card, grouping, baseline, rule)) if grouping else []
    left_out = groups_left_out(requirements, card, grouping, rule)

    def is_tested(requirement: Requirement, key: Record) -> bool:
        if rule is None or rule.per is None or str(requirement) not in rule.requirements:
            return True
        value = next(value for name, value in key.items() if fold(name) == fold(str(rule.per)))
        return not is_shared(requirement) and value not in left_out.get(str(requirement), {})

    claims = [
        claim(requirement, part, old, uneven, {"slice": key, "rows": part.rows})
        for requirement in requirements
        for key, part, old in [(None, card, baseline), *slices]
        if key is None or is_tested(requirement, key)
    ]
    emptied = grouping.emptied if grouping else ()
    claims += [untestable(r, key) for r in requirements for key in emptied if is_tested(r, key)]
    if with_capacity and rule and rule.capacity and isinstance(card, BinaryScorecard):
        claims.append(_of_capacity(rule.capacity, card, guarantee))
    return claims


def groups_left_out(
    requirements: Sequence[Requirement],
    card: Scorecard,
    grouping: Grouping | None,
    rule: Rule | None,
) -> dict[str, dict[Hashable, int]]:
    """For each of a rule's requirements, the rows of each group in which it is not tested.

    Those are groups that never make the decision in question, and ones on the pooled rule that are
    too small to pass. A larger one is tested although nothing was promised of it, as it may be a
    known group under a new name.
    """
    if rule is None or rule.per is None or not isinstance(card, BinaryScorecard):
        return {}
    groups = groups_of(grouping, rule.per)
    values, parts = [next(iter(key.values())) for key in groups.keys], card.sample.parts(groups)
    own = [r for r in requirements if str(r) in rule.requirements and not is_shared(r)]
    large = large_enough(parts, own, 1 - card.setting.confidence)[0] & (card.promised is None)
    found = {
        str(requirement): {
            value: part.ranking.size
            for value, part, is_large in zip(values, parts, large, strict=True)
            if (is_idle(cut, requirement, rule) if (cut := rule.cut_for(value)) else not is_large)
        }
        for requirement in own
    }
    return {requirement: each for requirement, each in found.items() if each}


def _slices(
    card: Scorecard, grouping: Grouping, baseline: BinaryScorecard | None, rule: Rule | None
) -> Iterator[tuple[Record, Scorecard, BinaryScorecard | None]]:
    groups = groups_of(grouping, rule.per) if rule and rule.per is not None else None
    for each in dict.fromkeys(filter(None, [groups, grouping])):
        olds = baseline.parts(each) if baseline else [None] * len(each.keys)
        for key, part, old in zip(each.keys, card.parts(each), olds, strict=True):
            if (
                each is groups
                and isinstance(card, BinaryScorecard)
                and isinstance(part, BinaryScorecard)
            ):
                part.promised = card.promised  # the guarantee spoke for each group
            yield dict(key), part, old


def is_idle(cut: Cut, requirement: Requirement, rule: Rule) -> bool:
    if cut.review_threshold is not None and requirement.count_metric.view is View.NOT_PASSES:
        return flagged_at_infinity(cut.review_threshold, rule.comparison) == "all"
    return requirement.pull < 0 and flagged_at_infinity(cut.threshold, rule.comparison) == "none"


def _of_capacity(capacity: int, card: BinaryScorecard, guarantee: bool) -> Claim:
    """Without the guarantee, it is the busiest of these periods that is judged."""
    periods = period_loads(card)

    def bounds(risk: float) -> Estimate:
        if periods is None:
            return UNDEFINED
        if guarantee:
            return periods.peak(1 - card.setting.confidence, risk)
        return replace(UNDEFINED, value=float(periods.loads.max()))

    facts = {"slice": None, "rows": card.rows, "chosen_here": False, "needs_periods": not periods}
    return Claim(Requirement(_PEAK_LOAD, "<=", capacity), bounds, None, lambda: (0, 0), facts)


def left_out_records(left_out: Mapping[str, Mapping[Hashable, int]]) -> list[dict[str, Any]]:
    return [
        {"requirement": requirement, "groups": list(groups), "rows": sum(groups.values())}
        for requirement, groups in left_out.items()
    ]
