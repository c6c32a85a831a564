"""Telling a log that keeps only the rows which the rule acted on."""

import math
from dataclasses import replace

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.common.types import Array
from cutline.ranking.confusion import FLAG, PASS, REVIEW
from cutline.rules.reference.reference_bins import bin_starts

_SURELY_SOME = 30  # expected rows, which are not all absent by chance
_FEW, _OF_A_PERIOD = 0.02, 0.25  # of the rows that a zone should have, in all and in any period
_MOST_FAR = 0.5  # of the rows acted on


def absent_zones(log: LogCounts) -> list[int]:
    """The passes, and any other zone that was left out with them. Empty if they were logged."""
    if log.rule.kind != "binary":
        return []
    actions, rows = log.reference.actions, log.whole.rows.sum(0)
    far = 0 * rows if log.whole.far is None else log.whole.far.sum(0)
    # Scores on another scale may all be flagged too, but that is a fault to be told.
    if far[:, actions != PASS].sum() > _MOST_FAR * rows[:, actions != PASS].sum():
        return []
    rows, is_near = rows - far, _near_a_threshold(log)  # a placeholder shows no zone to be logged

    def is_absent(zone: int) -> bool:
        own = actions == zone
        return _lacks(log, rows, own) or _lacks(log, rows, own & ~is_near)

    if not is_absent(PASS) and not _only_rounded_down(log, rows):
        return []
    others = [z for z in (REVIEW, FLAG) if is_absent(z) or not rows[:, actions == z].any()]
    return [PASS, *others] if len(others) < 2 else []


def without_zones(log: LogCounts, zones: list[int]) -> LogCounts:
    """Their few rows were logged for an action, and so go to the nearest bin that has one."""
    reference = log.reference
    places = np.arange(len(reference) + 1)
    for stream in reference.streams:
        own = places[stream.bins]
        logged = own[~np.isin(reference.actions[own], zones)]
        places[stream.bins] = logged[np.abs(own[:, None] - logged).argmin(1)]
    entries = log.entries._replace(bins=places[log.entries.bins])
    return replace(
        log, entries=entries, reference=reference.only(~np.isin(reference.actions, zones))
    )


def _lacks(log: LogCounts, rows: Array, chosen: Array) -> bool:
    """Whether these bins have next to none of the rows that they should."""
    seen, expected = rows[:, chosen].sum(1), rows.sum(1) * _usual_share(log, chosen)
    is_full = (expected >= _SURELY_SOME) & (seen > _OF_A_PERIOD * expected)
    are_few = expected.sum() >= _SURELY_SOME and seen.sum() <= _FEW * expected.sum()
    return bool(are_few and not is_full.any())


def _usual_share(log: LogCounts, chosen: Array) -> float:
    reference = log.reference
    if not reference.size:
        return 0.5 * math.isfinite(log.rule.threshold) * chosen.any()
    return float(reference.mass[chosen].sum() / reference.mass.sum())


def _near_a_threshold(log: LogCounts) -> Array:
    """The bins into which rounding could move a row from another zone."""
    reference = log.reference
    is_near = np.zeros(len(reference), bool)
    if log.step is None or log.rule.rank_by != "score":
        return is_near
    for stream in reference.streams:
        starts = bin_starts(reference, stream, "<" in log.rule.comparison)
        ends = np.r_[starts[1:], np.inf]
        for threshold in starts[np.isnan(reference.edges[stream.bins])][1:]:
            is_near[stream.bins] |= (starts < threshold + log.step) & (ends > threshold - log.step)
    return is_near


def _only_rounded_down(log: LogCounts, rows: Array) -> bool:
    """With no reference the passes are one bin, so the least positive score has to tell."""
    reference, is_lower = log.reference, "<" in log.rule.comparison
    if reference.size or log.step is None or not log.score_range or log.rule.rank_by != "score":
        return False
    lowest = -log.score_range[1] if is_lower else log.score_range[0]
    first = min(bin_starts(reference, each, is_lower)[1] for each in reference.streams)
    # A threshold within a step of 0 leaves the true passes no other value either.
    has_room = abs(first) > log.step and rows.sum() / 2 >= _SURELY_SOME
    return bool(has_room and lowest > first - log.step)
