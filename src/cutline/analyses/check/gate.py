"""May this model ship? Each requirement passes, fails or is inconclusive."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import lt
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.paired import (
    PairedModels,
    difference_range,
    dropped_reach_of_difference,
)
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.types import Record
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric
from cutline.ranking.policy import RuleDecisions
from cutline.ranking.setting import Setting
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.dropped_bounds import DroppedCounts
from cutline.uncertainty.estimate import UNDEFINED, Estimate, two_sided_p
from cutline.uncertainty.one_sided import one_sided_test
from cutline.uncertainty.safety_margins import safety_margins

Status = Literal["passed", "failed", "inconclusive"]
PASSED: Status = "passed"
FAILED: Status = "failed"
INCONCLUSIVE: Status = "inconclusive"
EXIT_STATUS = {PASSED: 0, FAILED: 1, INCONCLUSIVE: 3}
_FARTHEST = 7.5  # standard errors, beyond which a confidence rounds to 1


class Claim(NamedTuple):
    """One requirement on one set of rows."""

    requirement: Requirement
    bounds: Callable[[float], Estimate]  # each one-sided, at this risk
    # Where dropped rows are unlike the rest: the same whatever they hold, and their reach alone.
    worst_bounds: Callable[[float], Estimate] | None
    reach: Callable[[], tuple[float, float]]
    facts: Mapping[str, Any]
    extremes: Callable[[], tuple[float, float]] | None = None  # for where it has only bounds


def judge_claims(
    claims: Sequence[Claim], confidence: float, guarantee: bool
) -> list[dict[str, Any]]:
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
    lowest = highest = value
    if estimate.has_only_bounds and claim.extremes and not guarantee:
        lowest, highest = claim.extremes()
    ends = (estimate.low, estimate.high) if guarantee else (lowest, highest)
    status = as_kept = _status(requirement, ends, estimate)
    if claim.worst_bounds is not None:
        estimate = claim.worst_bounds(risk)
        down, up = (0, 0) if guarantee else claim.reach()
        ends = (estimate.low, estimate.high) if guarantee else (lowest - down, highest + up)
        status = _status(requirement, ends, estimate)
    return {
        **claim.facts,
        "requirement": str(requirement),
        "status": status,
        **estimate.to_dict(),
        "confidence": 1 - risk if guarantee else None,
        "dropped_could_overturn": claim.facts.get(
            "dropped_could_overturn", status == INCONCLUSIVE != as_kept
        ),
    }


def _status(requirement: Requirement, ends: Iterable[float], estimate: Estimate) -> str:
    if math.isnan(estimate.value) and not estimate.has_only_bounds:
        return INCONCLUSIVE
    met = [requirement.met_by(end) for end in ends]
    return PASSED if all(met) else INCONCLUSIVE if any(met) else FAILED


def untestable(requirement: Requirement, key: Mapping[str, Any]) -> Claim:
    """For a slice whose rows were all dropped."""
    facts = {"slice": dict(key), "rows": 0, "chosen_here": False, "dropped_could_overturn": True}
    return Claim(requirement, lambda _: UNDEFINED, None, lambda: (0, 0), facts)


def overall(statuses: Iterable[str]) -> Status:
    found = set(statuses)
    return next((each for each in (FAILED, INCONCLUSIVE) if each in found), PASSED)


def claim(
    requirement: Requirement,
    card: Scorecard,
    baseline: BinaryScorecard | None,
    counts_dropped: bool,
    facts: Record,
) -> Claim:
    """For one model's rows. `counts_dropped` holds the dropped rows against the requirement."""
    metric, other = requirement.metric, baseline if requirement.is_relative else None
    is_optimistic = isinstance(card, BinaryScorecard) and _is_optimistic(requirement, card, other)
    if other is not None:
        facts = {**facts, "model": card.value(metric), "baseline": other.value(metric)}

    def reach() -> tuple[float, float]:
        return (
            dropped_reach_of_difference(metric, card, other)
            if other
            else card.dropped_reach(metric)
        )

    def bounds(risk: float, with_dropped: bool = False) -> Estimate:
        if is_optimistic and isinstance(card, BinaryScorecard):
            risk = over_all_thresholds(risk, card.rows, card.thresholds_chosen)
        at_level, margins = card.with_setting(card.setting.one_sided(risk)), (0.0, 0.0)
        is_given = metric is at_threshold.prevalence and card.setting.prevalence is not None
        if other is not None:
            assert isinstance(at_level, BinaryScorecard)
            pair = PairedModels(at_level, other.with_setting(other.setting.one_sided(risk)))
            found, margins = pair.difference(metric).estimate, pair.safety_margins(metric)
        elif isinstance(metric, CountMetric) and isinstance(card, BinaryScorecard) and not is_given:
            return _tested_bounds(metric, card, at_level.setting, risk, with_dropped)
        else:
            found = at_level.estimates([metric])[metric.name]
            has_labels = isinstance(card, BinaryScorecard) and card.sample.ranking.size
            if has_labels and isinstance(metric, CurveMetric | LossMetric):
                assert isinstance(card, BinaryScorecard)
                margins = safety_margins(metric, card.sample)
        down, up = np.add(reach() if with_dropped else 0.0, margins).tolist()
        limits = metric.bounds if other is None else difference_range(metric)
        if found.has_only_bounds:
            return Estimate.bounded(found.low - down, found.high + up, limits)
        return Estimate.within(found.value, found.low - down, found.high + up, found.method, limits)

    worst = (lambda risk: bounds(risk, True)) if counts_dropped else None
    facts = {**facts, "chosen_here": is_optimistic}
    return Claim(requirement, bounds, worst, reach, facts, partial(card.extremes, metric))


def _tested_bounds(
    metric: CountMetric, card: BinaryScorecard, setting: Setting, risk: float, with_dropped: bool
) -> Estimate:
    """One-sided bounds at this risk, from the tests behind the guarantee of `choose`."""
    value = card.value(metric)
    covariance = CountCovariance.of(card.tally_in(metric.view), setting)
    dropped = (
        DroppedCounts.under(card.sample, card.policy, metric.view)
        if with_dropped and card.policy
        else None
    )
    floor, ceiling = (
        one_sided_test(metric, sign, covariance, setting, dropped) for sign in (1, -1)
    )
    low, high = float(floor.bound(risk)), float(ceiling.bound(risk))
    if math.isnan(value) and lt(*(ends := card.extremes(metric))):
        return Estimate.bounded(np.fmin(low, ends[0]), np.fmax(high, ends[1]), metric.bounds)
    return Estimate.within(value, low, high, floor.method, metric.bounds)


def _is_optimistic(
    requirement: Requirement, card: BinaryScorecard, baseline: BinaryScorecard | None
) -> bool:
    """Whether a threshold was picked on these rows in a way that could favour the requirement."""
    metric = requirement.metric
    if not isinstance(metric, CountMetric) or metric is at_threshold.prevalence:
        return False
    if baseline is not None:
        return card.promised is not None or baseline.promised is not None
    # A monotone metric has one true boundary, so its bound holds at all thresholds at once.
    if card.promised is None or (metric.is_monotone and not isinstance(card.policy, RuleDecisions)):
        return False
    return not any(
        (each.metric.name, each.sign) == (metric.name, requirement.sign)
        and each.sign * each.target >= each.sign * requirement.target
        for each in parse_requirements(list(card.promised))
    )


def over_all_thresholds(risk: float, rows: int, chosen: int = 1) -> float:
    """The risk at each threshold that keeps the risk over all of them together to `risk`.

    For the maximum of a standardised statistic over the cuts of n rows, the chance of exceeding z
    is about pdf(z) * ((z - 1/z) * log(n) + 2/z) (Miller and Siegmund, 1982, one-sided).
    A sum over several `chosen` thresholds can gain the square root of their number times as much.
    """
    normal, low, high = NormalDist(), 1.0, 10.0
    for _ in range(30):
        z = (low + high) / 2
        exceeded = normal.pdf(z) * ((z - 1 / z) * math.log(rows) + 2 / z)
        low, high = (z, high) if exceeded > risk else (low, z)
    return two_sided_p(min(high * math.sqrt(chosen), _FARTHEST)) / 2
