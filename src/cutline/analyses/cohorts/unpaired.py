"""The difference between two cohorts, and what can be said of it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from cutline.analyses.check.gate import claim, over_all_thresholds
from cutline.analyses.cohorts.cohort_set import Cohorts
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.paired import difference_range
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.binary_slicing import auc_difference
from cutline.metrics.definition import CountMetric, CurveMetric, Metric
from cutline.rules.requirements import Requirement
from cutline.uncertainty.differences import independent_difference
from cutline.uncertainty.estimate import JEFFREYS, UNDEFINED, Estimate, two_sided_p, z_score
from cutline.uncertainty.safety_margins import safety_margins
from cutline.uncertainty.unseen import widened

_STRAY_ROWS = 1.0  # at 95%
_FARTHEST = 4.5  # standard errors: beyond this a p-value is printed as under 0.0001


def difference(metric: Metric, first: Scorecard, second: Scorecard) -> dict[str, Any]:
    """First minus second, by Newcombe's square-and-add of their own intervals.

    The AUC has DeLong's p-value, unless that finds a difference which the interval does not: its
    normal approximation fails in a small cohort with an AUC near 1.
    """
    found = _interval(metric, first, second)
    row = found.to_dict() | {"p": math.nan, "test": found.method}
    if math.isnan(found.value):
        return row
    is_auc = isinstance(metric, CurveMetric) and metric.of_auc
    if is_auc and isinstance(first, BinaryScorecard) and isinstance(second, BinaryScorecard):
        row["delong"] = delong = auc_difference(first, second)
        holds_zero, risk = found.low <= 0 <= found.high, 1 - first.setting.confidence
        if delong["p"] >= risk if holds_zero else delong["p"] < risk:
            return row | {"p": delong["p"], "test": delong["method"]}
    return row | {"p": _p_of_interval(metric, first, second, found)}


def _interval(metric: Metric, *cards: Scorecard) -> Estimate:
    own = (_with_a_stray(metric, card, card.estimates([metric])[metric.name]) for card in cards)
    return _apart(metric, *own)


def _with_a_stray(metric: Metric, card: Scorecard, found: Estimate) -> Estimate:
    """An AUC's bounds, allowing for a row at the wrong end that the sample happens to lack.

    Where one class is small and widely spread, such a sample has a high AUC and a low variance.
    """
    is_auc = isinstance(metric, CurveMetric) and metric.of_auc
    if not (is_auc and isinstance(card, BinaryScorecard)) or math.isnan(found.value):
        return found
    assert isinstance(metric, CurveMetric)
    rows = _STRAY_ROWS * z_score(card.setting.confidence) / z_score(0.95)
    down, up = (each * rows / JEFFREYS for each in safety_margins(metric, card.sample))
    ends = widened(found.value, found.low, found.high, down, up)
    return Estimate.within(found.value, *ends, found.method, metric.bounds)


def _apart(metric: Metric, first: Estimate, second: Estimate) -> Estimate:
    if first.has_only_bounds or second.has_only_bounds:
        ends = first.low - second.high, first.high - second.low
        return Estimate.bounded(*ends, difference_range(metric))
    if not math.isfinite(first.value - second.value):
        return UNDEFINED
    return independent_difference(first, second)


def _p_of_interval(metric: Metric, first: Scorecard, second: Scorecard, found: Estimate) -> float:
    """One minus the level at which the interval just reaches zero.

    The reach is nearly proportional to z, so a few secant steps find that level.
    """

    def excess(estimate: Estimate) -> float:
        return estimate.low if found.value > 0 else -estimate.high

    gap, start = abs(found.value), z_score(first.setting.confidence)
    if not 0 < gap - excess(found) < math.inf:
        return 1.0 if excess(found) <= 0 else math.nan
    (before, earlier), (z, now) = (0.0, gap), (start, excess(found))
    for _ in range(4):
        if now == earlier or not math.isfinite(now) or abs(now) < 1e-4 * gap:
            break
        before, earlier, z = z, now, z - now * (z - before) / (now - earlier)
        if not 0.05 < z < _FARTHEST:
            break
        cards = (
            c.with_setting(c.setting._replace(confidence=1 - two_sided_p(z)))
            for c in (first, second)
        )
        now = excess(_interval(metric, *cards))
    # Resampled bounds are rough, and must not put the p-value on the wrong side of the level.
    return two_sided_p(max(z, start) if excess(found) > 0 else min(max(z, 0), start))


def verdicts(
    cohorts: Cohorts, metrics: Sequence[Metric], margins: Mapping[str, float]
) -> list[dict[str, Any]]:
    """Who is better on each metric, and whether the second is within a margin of the first.

    All is read from one pair of bounds for each metric, and the metrics share the risk. They are
    made from the bounds of a check, which err on the safe side where an interval may not.
    """
    cards, found = cohorts.cards, []
    risk = (1 - cards.cards[0].setting.confidence) / len(metrics) / 2
    for metric in metrics:
        margin = margins.get(metric.name)
        kept = bounds = _apart(metric, *(_bounds(metric, c, risk, False) for c in cards.cards))
        if any(uneven := list(map(cohorts.dropped_rows_differ, cards.cards))):
            worst = map(_bounds, [metric] * 2, cards.cards, [risk] * 2, uneven)
            bounds = _at_worst(metric, kept, *worst)
        outcome = _outcome(metric, bounds, cards.keys, margin)
        found.append(
            {
                "metric": metric.name,
                **outcome,
                "margin": margin,
                "low": bounds.low,
                "high": bounds.high,
                "confidence": 1 - 2 * risk,
                "dropped_could_overturn": outcome != _outcome(metric, kept, cards.keys, margin),
            }
        )
    return found


def _bounds(metric: Metric, card: Scorecard, risk: float, with_dropped: bool) -> Estimate:
    if isinstance(card, BinaryScorecard) and card.promised is not None:
        if isinstance(metric, CountMetric):  # the rows chose the threshold, which flatters them
            risk = over_all_thresholds(risk, card.rows, card.thresholds_chosen)
        card = BinaryScorecard(card.sample, card.policy)
    found = claim(Requirement(metric, ">=", 0), card, None, with_dropped, {})
    return _with_a_stray(metric, card, (found.worst_bounds or found.bounds)(risk))


def _at_worst(metric: Metric, kept: Estimate, first: Estimate, second: Estimate) -> Estimate:
    """What dropped rows could do is no matter of chance, so the two reaches add up in full."""
    ends = first.low - second.high, first.high - second.low
    return Estimate.within(kept.value, *ends, kept.method, difference_range(metric))


def _outcome(
    metric: Metric, bounds: Estimate, names: Sequence[object], margin: float | None
) -> dict[str, Any]:
    # How much worse the second is than the first, at least and at most.
    least, most = (bounds.low, bounds.high) if metric.better > 0 else (-bounds.high, -bounds.low)
    status = None
    if margin is not None:
        status = (
            "non-inferior" if most < margin else "inferior" if least > margin else "inconclusive"
        )
    higher = names[0] if bounds.low > 0 else names[1] if bounds.high < 0 else None
    better = names[0] if least > 0 else names[1] if most < 0 else None
    return {"higher": higher, "better": better if metric.better else None, "status": status}
