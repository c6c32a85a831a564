"""Which requirement is tested on which rows."""

import math
from collections.abc import Iterator, Sequence

from cutline.analyses.check.gate import Claim, claim, untestable
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.capacity_figures import period_loads
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.types import Record
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.metrics.definition import LOWER, Metric
from cutline.ranking.zones import View
from cutline.rules.demands import is_shared
from cutline.rules.enacting import groups_of
from cutline.rules.requirements import Requirement
from cutline.rules.rule import Rule
from cutline.text.names import flagged_at_infinity
from cutline.uncertainty.estimate import UNDEFINED

_PEAK_LOAD = Metric(name="peak_load", better=LOWER, bounds=(0, math.inf))


def claims_of(
    requirements: Sequence[Requirement],
    card: Scorecard,
    grouping: Grouping | None,
    baseline: BinaryScorecard | None,
    rule: Rule | None,
    *,
    with_capacity: bool,
) -> list[Claim]:
    """Each requirement on all rows and in each slice, unless the rule promises less than that."""
    uneven = any(each.dropped_rows_differ for each in (card, baseline) if each)
    slices = list(_slices(card, grouping, baseline, rule)) if grouping else []
    claims = []
    for requirement in requirements:
        scopes = [each for each in slices if _is_promised(requirement, each[0], rule)]
        claims += [
            claim(requirement, part, old, uneven, {"slice": key, "rows": part.rows})
            for key, part, old in [(None, card, baseline), *scopes]
        ]
    emptied = grouping.emptied if grouping else ()
    claims += [
        untestable(r, key) for r in requirements for key in emptied if _is_promised(r, key, rule)
    ]
    if with_capacity and rule and rule.capacity and isinstance(card, BinaryScorecard):
        claims.append(_of_capacity(rule.capacity, card))
    return claims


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


def _is_promised(requirement: Requirement, key: Record, rule: Rule | None) -> bool:
    """A rule's budget is for all groups together. Nothing is promised of a group that takes the
    pooled rule, nor of a decision that a group never makes."""
    if rule is None or rule.per is None or str(requirement) not in rule.requirements:
        return True
    value = next(value for name, value in key.items() if fold(name) == fold(rule.per))
    if is_shared(requirement) or (cut := rule.cut_for(value)) is None:
        return False
    if cut.review_threshold is not None and requirement.count_metric.view is View.NOT_PASSES:
        return flagged_at_infinity(cut.review_threshold, rule.comparison) != "all"
    return requirement.pull >= 0 or flagged_at_infinity(cut.threshold, rule.comparison) != "none"


def _of_capacity(capacity: int, card: BinaryScorecard) -> Claim:
    periods, share = period_loads(card), 1 - card.setting.confidence
    facts = {
        "slice": None,
        "rows": card.rows,
        "chosen_here": False,
        "needs_periods": periods is None,
    }
    return Claim(
        Requirement(_PEAK_LOAD, "<=", capacity),
        lambda risk: periods.peak(share, risk) if periods else UNDEFINED,
        None,
        lambda: (0, 0),
        facts,
    )
