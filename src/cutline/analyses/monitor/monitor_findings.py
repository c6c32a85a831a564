"""Cautions about a log. None of them is an alarm."""

from collections.abc import Iterator, Sequence

import numpy as np

from cutline.analyses.monitor.alarming.score_watches import capacity_period, loads_and_limit
from cutline.analyses.monitor.alarming.standing import STALE
from cutline.analyses.monitor.log.log_counts import UNLABELLED
from cutline.analyses.monitor.monitor_figures import can_project
from cutline.analyses.monitor.monitor_finding_phrases import MONITOR_FINDINGS
from cutline.analyses.monitor.parts.outcomes import Outcomes
from cutline.analyses.monitor.parts.watched_parts import SURELY_SOME, Part
from cutline.analyses.shared.finding import Finding
from cutline.common.types import Record
from cutline.ranking.confusion import PASS

_FEWER = 5  # times fewer rows than before
_FEWEST_QUIET = 3  # periods: more than a weekend, or than the one that is still running
_FEWEST_USUAL = 20  # rows of a period


def _finding(code: str, **values: object) -> Finding:
    return Finding(code, values, MONITOR_FINDINGS)


def monitor_findings(
    whole: Outcomes, streams: Sequence[Outcomes], facts: Record
) -> Iterator[Finding]:
    part, periods = whole.part, facts["periods"]
    log = part.log
    yield from _about_rows(whole, streams, facts)
    if not part.has_reference and not log.narrowed_by:
        yield _finding("no_reference")
    elif part.has_reference and not can_project(part):
        yield _finding("reference_unlabelled")
    if log.absent_labels:
        yield _finding("label_column_absent", columns=list(map(repr, log.absent_labels)))
    if log.has_labels and part.has_rows.any():
        yield from _about_labels(whole, streams, facts["labels"])
    yield from _about_staleness(streams, facts)
    if _contradict_projections(facts):
        yield _finding("projections_contradicted")
    if empty := [each["key"] for each in periods if not each["rows"]]:
        yield _finding("empty_periods", periods=len(empty), last=empty[-1])
    if missing := sum(each["missing"] for each in periods):
        yield _finding("rows_unscored", rows=missing)
    if log.reference.is_probability and (far := sum(each["off_scale"] for each in periods)):
        yield _finding("rows_off_scale", rows=far)
    if over := [each["key"] for each in periods if each.get("overflow")]:
        limit = loads_and_limit(part)[1]
        yield _finding("periods_overflowed", periods=len(over), limit=limit, last=over[-1])
    if log.rule.capacity is not None and (own := capacity_period(part)):
        yield _finding("capacity_of_other_periods", unit=own)
    if log.dropped or log.outside:
        yield _finding("rows_not_watched", dropped=log.dropped, outside=log.outside)
    if len(periods) > facts["horizon"]:
        yield _finding("beyond_horizon", periods=len(periods), horizon=facts["horizon"])


def _about_rows(whole: Outcomes, streams: Sequence[Outcomes], facts: Record) -> Iterator[Finding]:
    log = whole.part.log
    if log.narrowed_by:
        yield _finding("rows_filtered", conditions=list(log.narrowed_by))
    if log.lacks_passes:
        yield _finding("passes_absent")
    if log.strays:
        yield _finding("stray_times", rows=log.strays)
    if log.is_sharp is not None:
        yield _finding("scores_rounded", step=log.step)
    if log.rule.per is not None and not log.narrowed_by:
        parts = (each.part for each in streams if each.part.cut is not None)
        gone = [each.cut.name for each in parts if each.cut and _has_gone(each)]
        if gone:
            yield _finding("groups_absent", per=log.rule.per, groups=len(gone), example=gone[0])
    yield from _about_volume(facts["periods"])


def _has_gone(part: Part) -> bool:
    if part.has_rows.any() or not part.has_reference:
        return part.gone_after is not None
    share = part.reference_sums[0].sum() / part.reference.mass.sum()
    return bool(share * part.log.period_rows.sum() >= SURELY_SOME)


def _about_volume(periods: Sequence[Record]) -> Iterator[Finding]:
    """The latest run of periods that all have far fewer rows than those before did on average."""
    held = [each for each in periods if each["rows"] and not each["partial"]]
    rows = np.array([each["rows"] for each in held])
    usual = (rows.cumsum() / np.arange(1, len(rows) + 1))[:-_FEWEST_QUIET]
    highest = np.maximum.accumulate(rows[::-1])[::-1][1 : len(usual) + 1]
    for last in ((usual >= _FEWEST_USUAL) & (highest * _FEWER <= usual)).nonzero()[0][:1]:
        now, since = round(rows[last + 1 :].mean()), held[last + 1]["key"]
        yield _finding("rows_fell", usual=round(usual[last]), now=now, since=since)


def _about_staleness(streams: Sequence[Outcomes], facts: Record) -> Iterator[Finding]:
    labels = facts["labels"]
    lasts = [labels["through"][name] for name in labels["stale"]]
    gone = [each.part.where for each in streams if each.part.gone_after is not None]
    stale = (each for each in facts["requirements"] if each["status"] == STALE)
    lasts += [each["until"] for each in stale if each["where"] not in gone]
    if lasts:
        yield _finding("labels_stale", last=min(lasts))


def _contradict_projections(facts: Record) -> bool:
    """Whether a metric that is in alarm was last observed outside its projected range."""
    for name in {each.get("metric") for each in facts["alarms"] if each["until"] is None}:
        both = [e for e in facts["periods"] if e["projected"] and name in (e["observed"] or ())]
        for seen, projected in ((e["observed"][name], e["projected"][name]) for e in both[-1:]):
            if seen["value"] < projected["low"] or seen["value"] > projected["high"]:
                return True
    return False


def _about_labels(
    whole: Outcomes, streams: Sequence[Outcomes], labels: Record
) -> Iterator[Finding]:
    by_class = whole.part.sums.rows[:UNLABELLED].sum((1, 2))
    if not by_class.any():
        yield _finding("labels_absent")
        return
    uneven = {zone.uneven_by for each in streams or [whole] for zone in each.coverages}
    if "slice" in uneven:
        yield _finding("labels_uneven_by_slice")
    elif "score" in uneven:
        yield _finding("labels_uneven")
    elif any(zone.is_lopsided for zone in whole.coverages):
        yield _finding("labels_lopsided")
    elif not labels["through"] and labels["delay"] is None:
        yield _finding("labels_unsettled" if by_class.all() else "labels_of_one_class")
    elif whole.is_sampled and labels["delay"] is None:
        yield _finding("labels_sampled")
    if whole.rows[PASS].any() and not whole.labelled[PASS].any():
        yield _finding("labels_of_flags_only")
