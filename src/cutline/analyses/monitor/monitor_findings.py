"""Cautions about a log. None of them is an alarm."""

from collections.abc import Iterator, Sequence

from cutline.analyses.monitor.log.log_counts import UNLABELLED
from cutline.analyses.monitor.monitor_figures import can_project
from cutline.analyses.monitor.monitor_finding_phrases import MONITOR_FINDINGS
from cutline.analyses.monitor.outcomes import Outcomes
from cutline.analyses.monitor.score_watches import capacity_period, loads_and_limit
from cutline.analyses.shared.finding import Finding
from cutline.common.types import Record
from cutline.ranking.confusion import PASS


def _finding(code: str, **values: object) -> Finding:
    return Finding(code, values, MONITOR_FINDINGS)


def monitor_findings(
    whole: Outcomes, streams: Sequence[Outcomes], facts: Record
) -> Iterator[Finding]:
    part, periods = whole.part, facts["periods"]
    log = part.log
    if not part.has_reference:
        yield _finding("no_reference")
    elif not can_project(part):
        yield _finding("reference_unlabelled")
    if log.absent_labels:
        yield _finding("label_column_absent", columns=list(map(repr, log.absent_labels)))
    if log.has_labels and part.has_rows.any():
        yield from _about_labels(whole, streams, facts["labels"])
    if _contradict_projections(facts):
        yield _finding("projections_contradicted")
    if empty := [each["key"] for each in periods if not each["rows"]]:
        yield _finding("empty_periods", periods=len(empty), last=empty[-1])
    if missing := sum(each["missing"] for each in periods):
        yield _finding("rows_unscored", rows=missing)
    if over := [each["key"] for each in periods if each.get("overflow")]:
        limit = loads_and_limit(part)[1]
        yield _finding("periods_overflowed", periods=len(over), limit=limit, last=over[-1])
    if log.rule.capacity is not None and (own := capacity_period(part)):
        yield _finding("capacity_of_other_periods", unit=own)
    if log.dropped or log.outside:
        yield _finding("rows_not_watched", dropped=log.dropped, outside=log.outside)
    if len(periods) > facts["horizon"]:
        yield _finding("beyond_horizon", periods=len(periods), horizon=facts["horizon"])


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
    if any(zone.is_uneven for each in streams or [whole] for zone in each.coverages):
        yield _finding("labels_uneven")
    elif not labels["through"] and labels["delay"] is None:
        yield _finding("labels_unsettled" if by_class.all() else "labels_of_one_class")
    elif whole.is_sampled and labels["delay"] is None:
        yield _finding("labels_sampled")
    if whole.rows[PASS].any() and not whole.labelled[PASS].any():
        yield _finding("labels_of_flags_only")
