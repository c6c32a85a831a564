"""May this model ship? Each requirement passes, fails or is inconclusive."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

from cutline.analyses.shared.paired import PairedModels, span
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.worst_case import dropped_reach
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.dropped_bounds import DroppedCounts
from cutline.uncertainty.estimate import UNDEFINED, Estimate
from cutline.uncertainty.one_sided import one_sided_test
from cutline.uncertainty.safety_margins import safety_margins

PASSED, FAILED, INCONCLUSIVE = "passed", "failed", "inconclusive"


class Claim(NamedTuple):
    """One requirement on one set of rows."""

    requirement: Requirement
    bounds: Callable[[float], Estimate]  # each one-sided, at this risk
    # Where dropped rows are unlike the rest: the same whatever they hold, and their reach alone.
    worst_bounds: Callable[[float], Estimate] | None
    reach: Callable[[], tuple[float, float]]
    facts: Mapping[str, Any]


def settle(claims: Sequence[Claim], confidence: float, guarantee: bool) -> list[dict[str, Any]]:
    """Each claim's status, such that the chance of any wrong one is at most 1 - `confidence`.

    That all hold is wrong if any one is, so for that each may take the whole risk (an
    intersection-union test). Any other outcome singles some out, and they share it (Bonferroni).
    """
    risk, rows = 1 - confidence, []
    for claim in claims:
        rows.append(_judged(claim, risk, guarantee))
        if rows[-1]["status"] != PASSED and guarantee and len(claims) > 1:
            return [_judged(each, risk / len(claims), guarantee) for each in claims]
    return rows


def _judged(claim: Claim, risk: float, guarantee: bool) -> dict[str, Any]:
    requirement, estimate = claim.requirement, claim.bounds(risk)
    value = estimate.value
    status = as_kept = _status(
        requirement, (estimate.low, estimate.high) if guarantee else (value,), value
    )
    if claim.worst_bounds is not None:
        estimate = claim.worst_bounds(risk)
        down, up = (0, 0) if guarantee else claim.reach()
        ends = (estimate.low, estimate.high) if guarantee else (value - down, value + up)
        status = _status(requirement, ends, value)
    return {
        **claim.facts,
        "requirement": str(requirement),
        "status": status,
        **estimate.record(),
        "confidence": 1 - risk if guarantee else None,
        "dropped_could_overturn": claim.facts.get(
            "dropped_could_overturn", status == INCONCLUSIVE != as_kept
        ),
    }


def _status(requirement: Requirement, ends: Iterable[float], value: float) -> str:
    if math.isnan(value):
        return INCONCLUSIVE
    met = [requirement.met_by(end) for end in ends]
    return PASSED if all(met) else INCONCLUSIVE if any(met) else FAILED


def untestable(requirement: Requirement, key: Mapping[str, Any]) -> Claim:
    """For a slice whose rows were all dropped."""
    facts = {"slice": dict(key), "rows": 0, "chosen_here": False, "dropped_could_overturn": True}
    return Claim(requirement, lambda _: UNDEFINED, None, lambda: (0, 0), facts)


def overall(statuses: Iterable[str]) -> str:
    found = set(statuses)
    return next((each for each in (FAILED, INCONCLUSIVE) if each in found), PASSED)


def claim(
    requirement: Requirement,
    card: Scorecard,
    baseline: Scorecard | None,
    counts_dropped: bool,
    facts: Mapping[str, Any],
) -> Claim:
    """For one binary model. `counts_dropped` holds the dropped rows against the requirement."""
    metric, other = requirement.metric, baseline if requirement.is_relative else None
    is_flattered = _is_flattered(requirement, card, other)
    if other is not None:
        facts = {**facts, "model": card.value(metric), "baseline": other.value(metric)}

    def bounds(risk: float, with_dropped: bool = False) -> Estimate:
        risk = over_all_thresholds(risk, card.sample.ranking.size) if is_flattered else risk
        at_level = card.with_setting(card.setting.one_sided(risk))
        is_given = metric is at_threshold.prevalence and card.setting.prevalence is not None
        if other is None and isinstance(metric, CountMetric) and not is_given:
            return _tested_bounds(metric, card, at_level, risk, with_dropped)
        down, up = dropped_reach(metric, card, other) if with_dropped else (0.0, 0.0)
        margins = (0.0, 0.0)
        if other is None:
            found = at_level.estimates([metric])[metric.name]
            if isinstance(metric, CurveMetric | LossMetric):
                margins = safety_margins(metric, card.sample)
        else:
            pair = PairedModels(at_level, other.with_setting(other.setting.one_sided(risk)))
            found, margins = pair.difference(metric).estimate, pair.safety_margins(metric)
        down, up = down + margins[0], up + margins[1]
        limits = metric.bounds if other is None else span(metric)
        return Estimate.within(found.value, found.low - down, found.high + up, found.method, limits)

    return Claim(
        requirement,
        bounds,
        (lambda risk: bounds(risk, True)) if counts_dropped else None,
        lambda: dropped_reach(metric, card, other),
        {**facts, "chosen_here": is_flattered},
    )


def _tested_bounds(
    metric: CountMetric, card: Scorecard, at_level: Scorecard, risk: float, with_dropped: bool
) -> Estimate:
    """From the same tests as the guarantee of `choose`."""
    value, setting = card.value(metric), at_level.setting
    covariance = CountCovariance.of(card.tally, setting)
    dropped = DroppedCounts.at_threshold(card.sample, card.threshold) if with_dropped else None
    floor, ceiling = (
        one_sided_test(metric, sign, covariance, setting, dropped) for sign in (1, -1)
    )
    low, high = float(floor.bound(risk)), float(ceiling.bound(risk))
    return Estimate.within(value, low, high, floor.method, metric.bounds)


def _is_flattered(requirement: Requirement, card: Scorecard, baseline: Scorecard | None) -> bool:
    """Whether a threshold was picked on these rows in a way that could favour the requirement."""
    metric = requirement.metric
    if not isinstance(metric, CountMetric) or metric is at_threshold.prevalence:
        return False
    if baseline is not None:
        return card.promised is not None or baseline.promised is not None
    # A monotone metric has one true boundary, so its bound holds at all thresholds at once.
    if card.promised is None or metric.is_monotone:
        return False
    return not any(
        (each.metric.name, each.sign) == (metric.name, requirement.sign)
        and each.sign * each.target >= each.sign * requirement.target
        for each in parse_requirements(list(card.promised))
    )


def over_all_thresholds(risk: float, rows: int) -> float:
    """The risk at each threshold that keeps the risk over all of them together to `risk`.

    For the maximum of a standardised statistic over the cuts of n rows, the chance of exceeding z
    is about pdf(z) * ((z - 1/z) * log(n) + 2/z) (Miller and Siegmund, 1982, one-sided).
    """
    normal, low, high = NormalDist(), 1.0, 10.0
    for _ in range(30):
        z = (low + high) / 2
        exceeded = normal.pdf(z) * ((z - 1 / z) * math.log(rows) + 2 / z)
        low, high = (z, high) if exceeded > risk else (low, z)
    return math.erfc(high / math.sqrt(2)) / 2
