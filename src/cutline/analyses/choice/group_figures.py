"""What each group was given, and what the groups gain over one threshold."""

from collections.abc import Sequence
from typing import Any

from cutline.analyses.choice.rule_choosing import RuleChoosing
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.slices.binary_slicing import BinarySlicing
from cutline.data.grouping import Grouping
from cutline.metrics.definition import CountMetric
from cutline.rules.shortfall import best_levels

OWN, POOLED, UNCERTIFIED = "own", "pooled", "uncertified"
_MOST_EXPLAINED = 8  # of the uncertified groups, as each takes a search for its best level


def group_records(choosing: RuleChoosing) -> list[dict[str, Any]]:
    groups, rule = choosing.groups, choosing.bare_rule
    assert groups is not None
    values = _values(choosing.observed, groups, choosing.shown)
    records, explained = [], 0
    for place, (key, part) in enumerate(zip(groups.keys, choosing.parts, strict=True)):
        cut, menu = rule.cut_for(*key.values()) or rule, choosing.menus.get(place)
        failed = [side for side in (0, 1) if menu and not menu.is_certified(side)]
        record = {
            "key": dict(key),
            "rows": part.ranking.size,
            "positives": part.ranking.class_rows[0],
            "threshold": cut.threshold,
            "review_threshold": cut.review_threshold,
            "basis": POOLED if menu is None else UNCERTIFIED if failed else OWN,
            "idle": [("passes", "flags")[side] for side in failed],
            "best_levels": [],
            "observed": {name: column[place] for name, column in values.items()},
        }
        if menu and failed and (explained := explained + 1) <= _MOST_EXPLAINED:
            sides = (menu.sides[side] for side in failed)
            levels = (
                best_levels(s.requirements, menu.bins, s.planner, choosing.guaranteed, s.idle_cut)
                for s in sides
            )
            record["best_levels"] = [level for each in levels for level in each]
        records.append(record)
    return records


def gain_record(choosing: RuleChoosing) -> dict[str, Any] | None:
    """Both as expected on new data. None where no single threshold qualifies."""
    pooled, groups = choosing.pooled, choosing.groups
    if pooled is None or groups is None:
        return None
    metrics = choosing.shown

    def expected(each: RuleChoosing) -> dict[str, float]:
        observed = each.observed.estimates(metrics)
        return {m.name: each.expected(m, observed[m.name]).value for m in metrics}

    asked = choosing.demands.of_quality
    values = _values(pooled.observed, groups, [each.count_metric for each in asked])
    missed = [
        {"key": dict(groups.keys[place]), "requirement": str(each), "value": value}
        for each in asked
        for place, value in enumerate(values[each.metric.name])
        if place in choosing.menus and value == value and not each.met_by(value)
    ]
    return {
        "one_threshold": expected(pooled),
        "by_group": expected(choosing),
        "missed_by_one": missed,
    }


def _values(
    card: BinaryScorecard, groups: Grouping, metrics: Sequence[CountMetric]
) -> dict[str, list[float]]:
    slicing = BinarySlicing(card, groups)
    return {each.name: slicing.values(each).tolist() for each in metrics}
