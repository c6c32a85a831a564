"""What labels can show: a requirement that fails, a metric that falls, scores that mislead."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from cutline.analyses.monitor.alarming.metric_detector import MetricDetector, readings_of
from cutline.analyses.monitor.alarming.score_watches import known_unrest
from cutline.analyses.monitor.alarming.watches import Watch
from cutline.analyses.monitor.detectors.episodes import Detector
from cutline.analyses.monitor.detectors.evidence import Shares, log_odds_of, share_of
from cutline.analyses.monitor.detectors.share_detectors import (
    AboveLimit,
    AbovePast,
    AboveReference,
    Series,
    Size,
)
from cutline.analyses.monitor.log.log_counts import NEGATIVE, POSITIVE
from cutline.analyses.monitor.parts.outcomes import Outcomes, over_windows, pooled, shares_of
from cutline.analyses.monitor.parts.projection import Meaning
from cutline.analyses.monitor.parts.watched_parts import ZONES, Part
from cutline.common.types import Array
from cutline.metrics.at_threshold import precision, recall
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import Tally
from cutline.ranking.zones import Zones
from cutline.rules.requirements import Requirement

_OF_FALLS = Size(matters=1.5, points=0.01)
_OF_MEANING = Size(tolerated=1.25, matters=2)
ZONE_NAMES = ("flag", "pass", "review")


def headline_metrics(part: Part) -> tuple[CountMetric, ...]:
    """With several classes, precision is the accuracy of the rule's own answers."""
    has_recall = part.log.rule.kind != "classes" and not part.log.lacks_passes
    return (precision, recall) if has_recall else (precision,)


def window_value(outcomes: Outcomes, metric: CountMetric, starts: Array, ends: Array) -> float:
    """On the mature periods. Where none is, it is the most that the labels in hand allow."""
    mature = outcomes.mature(outcomes.needs(metric))
    if not mature[starts.item() : ends.item() + 1].any():
        tally = outcomes.tally(metric, "best")
        pool = over_windows(starts, ends, np.ones_like(mature))
    else:
        tally, pool = outcomes.tally(metric, "seen"), over_windows(starts, ends, mature)
    return float(metric(outcomes.setting.confusion(pooled(tally, pool))).item())


def _series(outcomes: Outcomes, wanted: Requirement) -> Series:
    metric = wanted.count_metric
    kind, harsh = readings_of(wanted)
    least = outcomes.for_alarms.shares(metric, wanted.sign, kind)
    most = outcomes.shares(metric, wanted.sign, harsh)
    needed = outcomes.needs(metric)
    unrest = known_unrest(outcomes.part, "outcome" if needed else "load")
    return Series(least, most, outcomes.mature(needed), unrest)


def _limit(requirement: Requirement) -> float:
    """The highest log-odds of a bad row that meet it."""
    return float(-requirement.sign * log_odds_of(requirement.target))


def requirement_watch(outcomes: Outcomes, requirement: Requirement) -> Watch:
    metric = requirement.count_metric

    def figures(starts: Array, ends: Array) -> dict[str, Any]:
        value = window_value(outcomes, metric, starts, ends)
        return {"metric": metric.name, "value": value, "usual": requirement.target}

    detector: Detector = (
        MetricDetector(outcomes, requirement)
        if metric.weighted_share is None
        else AboveLimit(_series(outcomes, requirement), Size(), _limit(requirement))
    )
    return Watch("requirement_failed", str(requirement), detector, figures)


def reference_tally(part: Part, metric: CountMetric) -> Tally | None:
    mass, square = map(part.by_zone, part.reference_classes)
    tally = Zones({"mass": mass, "square": square}).tally(metric.view)
    return tally if mass.any() else None


def fall_watches(outcomes: Outcomes, requirements: Sequence[Requirement]) -> Iterator[Watch]:
    """Against the reference, and against the log's own past, which soon knows the figure better.

    A fall that still meets the rule's requirement on that metric is no alarm.
    """
    part = outcomes.part
    for metric in headline_metrics(part):
        series = _series(outcomes, Requirement(metric, ">=", 0))
        limits = [_limit(each) for each in requirements if _is_floor_on(metric, each)]
        misses = partial(_is_beyond, series, min(limits)) if limits else None
        is_known = part.slice_key is None and {*outcomes.needs(metric)} <= {*part.known_zones}
        detectors: list[AbovePast | AboveReference] = []
        floor = -math.inf
        if is_known and (tally := reference_tally(part, metric)) is not None:
            reference = shares_of(metric, 1, tally, Meaning(part).usual)
            detectors.append(AboveReference(series, _OF_FALLS, reference, misses))
            floor = float(reference.log_odds)
        detectors.append(AbovePast(series, _OF_FALLS, floor, misses))
        for detector in detectors:
            figures = partial(_fall_figures, outcomes, metric, detector)
            yield Watch("metric_fell", metric.name, detector, figures)


def _is_floor_on(metric: CountMetric, requirement: Requirement) -> bool:
    """A ceiling on `fnr` is a floor on recall."""
    other = requirement.metric
    share = other.share if isinstance(other, CountMetric) else None
    return share is not None and share[:: requirement.sign] == metric.share


def _is_beyond(series: Series, limit: float, starts: Array, ends: Array) -> Array:
    found: Array = series.over(starts, ends).log_odds > limit
    return found


def _fall_figures(
    outcomes: Outcomes,
    metric: CountMetric,
    detector: AbovePast | AboveReference,
    starts: Array,
    ends: Array,
) -> dict[str, Any]:
    usual = round(share_of(-detector.baseline(starts).log_odds).item(), 6)
    value = window_value(outcomes, metric, starts, ends)
    return {"metric": metric.name, "value": value, "usual": usual}


def calibration_watches(outcomes: Outcomes) -> Iterator[Watch]:
    """Whether each zone holds as many positives as its scores did in the reference.

    A model that always was too sure has not drifted, so the scores are not taken at their word.
    """
    part = outcomes.part
    if not part.reference.is_probability or part.slice_key is not None:
        return
    meaning = Meaning(part)
    mass, square = map(part.by_zone, part.reference_classes)
    for zone in (each for each in part.known_zones if mass[:, each].any()):
        is_in = part.actions == zone
        by_class = np.array([meaning.rates, 1 - meaning.rates]) * is_in
        expected = by_class @ part.mass.T + np.outer([1, -1], meaning.within_bins @ is_in)
        # Half a row keeps the odds finite where the reference's bins were pure.
        padding = meaning.usual / 2 / (mass[:, zone].sum() + meaning.usual.sum() / 2)
        now = expected + padding[:, None] * expected.sum(0)
        then = mass[:, zone] + padding * mass[:, zone].sum()
        with np.errstate(all="ignore"):
            odds = np.nan_to_num(now[POSITIVE] / now[NEGATIVE] / (then[0] / then[1]), nan=1)
        reference = Shares.of(mass[:, zone], square[:, zone], meaning.usual)
        figures = partial(_calibration_figures, outcomes, zone, expected)
        for bad, good in ((POSITIVE, NEGATIVE), (NEGATIVE, POSITIVE)):
            least = _standardised(outcomes.for_alarms, zone, good, odds)
            most, before = _standardised(outcomes, zone, bad, odds), reference
            if bad == NEGATIVE:
                least, most, before = least.flipped(), most.flipped(), before.flipped()
            series = Series(least, most, outcomes.mature([zone]), known_unrest(part, "outcome"))
            detector = AboveReference(series, _OF_MEANING, before)
            yield Watch("calibration_shifted", None, detector, figures)


def _standardised(outcomes: Outcomes, zone: int, pending: int, odds: Array) -> Shares:
    """The zone's positives and negatives, less the change of odds that its scores explain."""
    zones = outcomes.zones([pending] * len(ZONES), [True] * len(ZONES), [zone])
    factors = np.array([np.ones_like(odds), odds])
    usual = factors * outcomes.part.usual_weight
    return Shares.of(zones.mass[:, zone] * factors, zones.square[:, zone] * factors**2, usual)


def _calibration_figures(
    outcomes: Outcomes, zone: int, expected: Array, starts: Array, ends: Array
) -> dict[str, Any]:
    periods = outcomes.mature([zone])
    if not periods[starts.item() : ends.item() + 1].any():
        periods = np.ones_like(periods)
    pool = over_windows(starts, ends, periods)
    seen = outcomes.zones([POSITIVE] * len(ZONES), [False] * len(ZONES), [zone]).mass[:, zone]
    value, usual = (float(each[POSITIVE, 0] / each.sum()) for each in map(pool, (seen, expected)))
    return {"zone": ZONE_NAMES[zone], "value": value, "usual": usual}
