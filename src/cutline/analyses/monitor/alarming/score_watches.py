"""What can be watched with no labels: the scores, the rates of actions, gaps and the capacity."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from cutline.analyses.monitor.alarming.watches import Watch
from cutline.analyses.monitor.detectors.evidence import Shares, log_odds_of, share_of
from cutline.analyses.monitor.detectors.share_detectors import (
    AboveLimit,
    AbovePast,
    AboveReference,
    Series,
    ShareDetector,
    Size,
)
from cutline.analyses.monitor.detectors.unrest import KnownUnrest
from cutline.analyses.monitor.parts.score_shift import MATTERS, ScoreBands
from cutline.analyses.monitor.parts.watched_parts import Part
from cutline.common.types import Array
from cutline.data.periods import split_period
from cutline.ranking.confusion import FLAG, REVIEW
from cutline.rules.reference.model_inputs import InputFault

_OF_RATES = Size(tolerated=1.2, matters=1.5)
_OF_BANDS = Size(tolerated=1.2, matters=1.3)  # what matters here is the PSI
_OF_GAPS = Size(matters=2)
_OF_FALLBACKS = _OF_RATES._replace(points=0.1)  # a small new group is no fault
_OF_INPUTS = Size(matters=1.2)
MISSING_TOLERATED = 0.01
OVERFLOW_TOLERATED = 0.05  # of periods, as the choice of a capacity allows
_LOGISTIC = 1.7  # log-odds for each standard deviation of a normal score
_LONGEST = {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}  # in days
_SHORTEST = _LONGEST | {"month": 28, "quarter": 90, "year": 365}


def known_unrest(part: Part, figure: str) -> KnownUnrest:
    if (variation := part.reference.variation) is None:
        return KnownUnrest()
    # A normal score that moves by d standard deviations has a PSI of d^2.
    is_psi = figure == "psi"
    spread = _LOGISTIC * math.sqrt(max(variation.psi, 0)) if is_psi else getattr(variation, figure)
    return KnownUnrest(spread, variation.persistence)


def share_figures(
    detector: ShareDetector, flip: bool, starts: Array, ends: Array
) -> dict[str, Any]:
    """With `flip`, of the rows that the detector calls good."""
    seen, usual = detector.series.over(starts, ends).log_odds, detector.usual(starts)
    value, before = (round(share_of(-each if flip else each).item(), 6) for each in (seen, usual))
    return {"value": value, "usual": before}


def _from_past(part: Part) -> bool:
    """A slice may always have differed from the whole, so it is held to its own earlier periods."""
    return part.slice_key is not None or not part.has_reference


def _both_ways(
    part: Part, series: Series, reference: Shares, size: Size, also: Any = None
) -> Iterator[tuple[bool, ShareDetector]]:
    for flip in (False, True):
        own, before = (series.flipped(), reference.flipped()) if flip else (series, reference)
        if _from_past(part):
            yield flip, AbovePast(own, size, also=also)
        else:
            yield flip, AboveReference(own, size, before, also)


def shift_watches(part: Part) -> Iterator[Watch]:
    """The shift is real if the share of scores above some tenth has changed."""
    bands, from_past, unrest = ScoreBands(part), _from_past(part), known_unrest(part, "psi")

    def matters(starts: Array, ends: Array) -> Array:
        psi, noise = bands.shift(starts, ends, from_past)
        return psi - noise >= MATTERS

    def figures(starts: Array, ends: Array) -> dict[str, Any]:
        psi, noise = bands.shift(starts, ends, from_past)
        return {"value": psi.item(), "usual": noise.item()}

    for edge in range(1, len(bands)):
        shares, reference = bands.above(edge)
        series = Series.known(shares, part.has_rows, unrest)
        for _, detector in _both_ways(part, series, reference, _OF_BANDS, matters):
            yield Watch("scores_shifted", None, detector, figures)


def rate_watches(part: Part) -> Iterator[Watch]:
    codes = {FLAG: "flag_rate_changed", REVIEW: "review_rate_changed"}
    is_of_classes = part.log.rule.kind == "classes"
    for zone in [REVIEW] if is_of_classes else [z for z in part.zones if z in codes]:
        yield from _of_bins(part, part, part.actions == zone, codes[zone])
    if is_of_classes and part.stream is not None:
        is_own = part.reference.stream_of_bin == part.stream
        yield from _of_bins(part, Part(part.log, part.among), is_own, "class_share_changed")


def fallback_watches(part: Part) -> Iterator[Watch]:
    """The rows whose group has no threshold of its own, as when its spelling has changed."""
    if part.log.rule.per is not None and part.is_whole:
        is_pooled = part.reference.stream_of_bin == len(part.log.rule.cuts)
        rise, _ = _of_bins(part, part, is_pooled, "groups_unknown", _OF_FALLBACKS)
        yield rise._replace(subject=part.log.rule.per)


def _of_bins(
    part: Part, among: Part, chosen: Array, code: str, size: Size = _OF_RATES
) -> Iterator[Watch]:
    sides = np.array([chosen, ~chosen], float)
    shares = Shares.of(sides @ among.mass.T, sides @ among.square.T, among.usual_weight)
    mass, square = among.reference_sums
    usual = square.sum() / mass.sum() if mass.any() else 1.0
    series = Series.known(shares, among.has_rows, known_unrest(part, "load"))
    reference = Shares.of(sides @ mass, sides @ square, usual)
    for flip, detector in _both_ways(part, series, reference, size):
        yield Watch(
            code, "down" if flip else "up", detector, partial(share_figures, detector, flip)
        )


def gap_watches(part: Part) -> Iterator[Watch]:
    if not part.sums.missing.shape[1]:
        return
    counts = np.array([part.sums.missing.sum(1), part.sums.rows.sum((0, 2))], float)
    series = Series.known(Shares.of(counts, counts), counts.sum(0) > 0, KnownUnrest())
    limit = log_odds_of(MISSING_TOLERATED)
    detector = (
        AboveLimit(series, _OF_GAPS, limit)
        if part.slice_key is None and not part.log.narrowed_by
        else AbovePast(series, _OF_GAPS._replace(tolerated=_OF_RATES.tolerated), floor=limit)
    )
    yield Watch("scores_missing", None, detector, partial(share_figures, detector, False))


def input_watches(part: Part) -> Iterator[Watch]:
    """A model's column is sound if it is usable half as often as in training, as `predict` asks."""
    for fault in (each for each in part.log.inputs if part.is_whole and each.usual < 1):
        counts, limit = fault.rows, log_odds_of((1 + fault.usual) / 2)
        series = Series.known(Shares.of(counts, counts), counts.sum(0) > 0, KnownUnrest())
        detector = (
            AbovePast(series, _OF_RATES, floor=limit)  # these rows may never have had it
            if part.log.narrowed_by
            else AboveLimit(series, _OF_INPUTS, limit)
        )
        yield Watch(fault.code, fault.column, detector, partial(_input_figures, detector, fault))


def _input_figures(
    detector: ShareDetector, fault: InputFault, starts: Array, ends: Array
) -> dict[str, Any]:
    return share_figures(detector, False, starts, ends) | {"usual": round(fault.usual, 6)}


def capacity_period(part: Part) -> str | None:
    """The period that the rule's capacity is for, where that is not the log's."""
    own = split_period(str((part.log.rule.context or {}).get("time", "")))[1]
    return own if part.log.periods.period not in (None, own) else None


def loads_and_limit(part: Part) -> tuple[Array, float]:
    """Each period's load, and the load beyond which the capacity was surely exceeded."""
    rule, own, period = part.log.rule, capacity_period(part), part.log.periods.period
    assert rule.capacity is not None
    spanned = 1
    if own and period and _LONGEST[period] > _LONGEST[own]:
        spanned = math.ceil(_LONGEST[period] / _SHORTEST[own]) + (own == "week")
    load = REVIEW if REVIEW in part.zones else FLAG
    return part.by_zone(part.mass)[:, load], rule.capacity * spanned


def capacity_watches(part: Part) -> Iterator[Watch]:
    """A sound rule overflows now and then, so it is the share of such periods that is watched."""
    if part.log.rule.capacity is None or not part.is_whole:
        return
    loads, limit = loads_and_limit(part)
    counts = np.array([loads > limit, (loads <= limit) & part.has_rows], float)
    # Busy periods come in runs if they resemble their neighbours, and then each tells less.
    run = 1 + 2 * known_unrest(part, "load").persistence
    series = Series.known(Shares.of(counts, counts * run, run), part.has_rows, KnownUnrest())

    def figures(starts: Array, ends: Array) -> dict[str, Any]:
        over, within = counts[:, starts.item() : ends.item() + 1].sum(1).astype(int).tolist()
        mean = float(loads[starts.item() : ends.item() + 1].sum() / (over + within))
        return {"value": mean, "usual": limit, "over": over, "periods": over + within}

    detector = AboveLimit(series, Size(), log_odds_of(OVERFLOW_TOLERATED))
    yield Watch("over_capacity", None, detector, figures)


def far_watches(part: Part) -> Iterator[Watch]:
    """Scores that the reference rules out, such as -1 or 999 for a probability."""
    if (far := part.sums.far) is None:
        return
    if part.log.rule.kind == "classes" and part.stream is not None:
        return  # the class that a row is given says nothing of which column is at fault
    limit = MISSING_TOLERATED
    if not part.reference.is_probability:
        if part.slice_key is not None or not part.has_reference:
            return  # it may always have been extreme
        # Over 12 / n of all scores lie outside the range of n with a chance under 1e-4 (Wilks).
        mass, square = part.reference_sums
        limit = max(limit, 12 * square.sum() / mass.sum() ** 2)
    counts = np.array([far.sum((0, 2)), (part.sums.rows - far).sum((0, 2))], float)
    series = Series.known(Shares.of(counts, counts), counts.sum(0) > 0, KnownUnrest())
    if limit < 0.5:
        detector = AboveLimit(series, _OF_GAPS, log_odds_of(limit))
        yield Watch("scores_off_scale", None, detector, partial(share_figures, detector, False))
