"""What a rule that abstains does to some rows, as plain data."""

from dataclasses import replace
from typing import Any

from cutline.analyses.abstention.abstention_check import abstention_claims
from cutline.analyses.check.gate import judge_claims
from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.analyses.shared.capacity_figures import capacity_record
from cutline.analyses.shared.zone_figures import zone_records
from cutline.data.grouping import Grouping
from cutline.metrics.at_threshold import precision, review_rate
from cutline.ranking.confusion import FN, Tally
from cutline.ranking.zones import View
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule import Rule
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.estimate import UNDEFINED


def answer_zones(card: AbstentionScorecard) -> list[dict[str, Any]]:
    """The answered and the reviewed rows, each with the accuracy of the model's predictions."""
    return [
        {
            "zone": name,
            **{count: zone[count] for count in ("rows", "weight") if count in zone},
            "share": zone["share"],
            "accuracy": zone["positive_share"],
        }
        for name, zone in zip(("answer", "review"), zone_records(card.decided), strict=False)
    ]


def prediction_records(card: AbstentionScorecard) -> list[dict[str, Any]]:
    """Of the rows in which each class has the highest score."""
    rows: list[dict[str, Any]] = [
        {"class": name, "threshold": threshold, "rows": 0, "answered": 0}
        | {each.name: UNDEFINED.to_dict() for each in (precision, review_rate)}
        for name, threshold in zip(card.classes, card.thresholds, strict=True)
    ]
    for metric in (precision, review_rate):
        tally = Tally.stack([each.tally_in(metric.view) for each in card.by_prediction.values()])
        (bounds,) = count_bounds([metric], tally, card.decided.setting)
        for place, estimate in zip(card.by_prediction, bounds.records(), strict=True):
            rows[place][metric.name] = estimate
    for place, part in card.by_prediction.items():
        answered = int(part.tally_in(View.FLAGS).sums["rows"][:FN].sum())
        rows[place] |= {"rows": part.rows, "answered": answered}
    return rows


def abstention_record(
    card: AbstentionScorecard,
    grouping: Grouping | None,
    rule: Rule | None,
    is_tested: bool,
) -> dict[str, Any]:
    """A rule that these rows have just chosen is not tested."""
    record: dict[str, Any] = {
        "weighted": card.setting.sampling.weighted,
        "zones": answer_zones(card),
        "per_class": prediction_records(card),
        "decisions": card.decisions.tolist(),
    }
    if rule is None:  # a slice
        return record
    standing: dict[str, Any] = {
        "definition": replace(rule, evidence=None, reference=None)._record()
    }
    if rule.capacity and (loads := capacity_record(rule.capacity, card.decided)):
        standing["capacity"] = loads
    if is_tested:
        requirements = parse_requirements(rule.requirements, card.find_metric)
        claims = abstention_claims(requirements, card, grouping, rule, with_capacity=True)
        standing["checks"] = judge_claims(claims, card.setting.confidence, guarantee=True)
    return record | {"rule": standing}
