"""How a rule stands on some rows, as plain data."""

from dataclasses import replace
from typing import Any

from cutline.analyses.check.claims import claims_of, groups_left_out, left_out_records
from cutline.analyses.check.gate import judge_claims
from cutline.analyses.evaluation.recalling import Recalled
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.capacity_figures import capacity_record
from cutline.data.grouping import Grouping
from cutline.metrics import at_threshold
from cutline.rules.enacting import groups_of
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule import Rule


def rule_record(
    rule: Rule, card: BinaryScorecard, grouping: Grouping | None, recalled: Recalled | None
) -> dict[str, Any]:
    """`recalled` is None where these rows have just chosen the rule."""
    record: dict[str, Any] = {"definition": replace(rule, evidence=None, reference=None)._record()}
    groups = None if rule.per is None else groups_of(grouping, rule.per)
    if groups:
        pooled = [
            (next(iter(key.values())), part.rows)
            for key, part in zip(groups.keys, card.parts(groups), strict=True)
            if rule.cut_for(*key.values()) is None
        ]
        pooled.sort(key=lambda each: -each[1])
        record["pooled"] = {
            "groups": [name for name, _ in pooled],
            "rows": sum(rows for _, rows in pooled),
        }
    if rule.capacity and (loads := capacity_record(rule.capacity, card)):
        record["capacity"] = loads
    if recalled is not None:
        record |= {"recalled": dict(recalled.used), "absent": dict(recalled.absent)}
    return record


def rule_checks(rule: Rule, card: BinaryScorecard, grouping: Grouping | None) -> dict[str, Any]:
    """Its requirements and capacity, on all rows and in its own groups."""
    groups = None if rule.per is None else groups_of(grouping, rule.per)
    found = [
        each
        for each in parse_requirements(rule.requirements)
        if each.metric is not at_threshold.cost or card.setting.costs
    ]
    claims = claims_of(found, card, groups, None, rule, with_capacity=True)
    return {
        "checks": judge_claims(claims, card.setting.confidence, guarantee=True),
        "left_out": left_out_records(groups_left_out(found, card, groups, rule)),
    }
