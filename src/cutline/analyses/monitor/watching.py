"""From a log's counts to the verdict on its rule."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from cutline.analyses.monitor.alarming import standing
from cutline.analyses.monitor.alarming.alarms import Alarm, Signal, alarms_of, signals_in
from cutline.analyses.monitor.alarming.off_scale import OFF_SCALE, with_scale_told
from cutline.analyses.monitor.alarming.score_watches import loads_and_limit
from cutline.analyses.monitor.alarming.watches import CODES
from cutline.analyses.monitor.detectors.episodes import Episode
from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.analyses.monitor.monitor_error_phrases import MONITOR_ERRORS
from cutline.analyses.monitor.monitor_figures import (
    mature_with_labels,
    part_record,
    period_records,
    reference_record,
    shown_metrics,
)
from cutline.analyses.monitor.monitor_findings import monitor_findings
from cutline.analyses.monitor.monitor_options import MonitorOptions
from cutline.analyses.monitor.monitoring import Monitoring, MonitorStatus
from cutline.analyses.monitor.parts.outcomes import Outcomes, over_windows
from cutline.analyses.monitor.parts.stray_periods import thin_end
from cutline.analyses.monitor.parts.watched_log import watched
from cutline.analyses.monitor.parts.watched_parts import (
    Part,
    binds,
    can_watch,
    rule_requirements,
    slice_count,
    slice_parts,
    stream_parts,
)
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric

HORIZONS = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1, None: 100}
_OF_WHOLE, _OF_STREAMS, _OF_SLICES = 0.6, 0.25, 0.15  # shares of the risk, among those there are
_RECENT = 4  # a requirement is shown to hold by periods within this part of the horizon
_PATIENCE, _LEAST_PATIENCE = 10, 2  # labels may lag by this part of a year, or by so many periods
_FEWEST_TO_BLAME = 10  # labelled rows of a slice


class Watching:
    def __init__(self, counted: LogCounts, options: MonitorOptions) -> None:
        log = watched(counted, options)
        self.log, self.options, self.keys = log, options, log.periods.keys
        if options.label_delay is not None and not log.has_labels:
            raise InputError(MONITOR_ERRORS.say("delay_without_labels"))
        self.horizon = options.horizon or HORIZONS[log.periods.period]
        # A row or two with a later date do not show that time has passed.
        self.delay = options.label_delay and options.label_delay + thin_end(log.period_rows)
        self.oldest = self._oldest_fresh()
        self.requirements = rule_requirements(log.rule)
        self.whole = self._outcomes(Part(log, log.whole))
        self.streams = list(map(self._outcomes, stream_parts(log)))
        self.signals: list[Signal] = []
        self.parts: list[Record] = []
        self.lowest: dict[tuple[str, Episode], Record] = {}

    def _oldest_fresh(self) -> int:
        """The earliest period whose labels still speak for the present."""
        patience = max(HORIZONS[self.log.periods.period] // _PATIENCE, _LEAST_PATIENCE)
        (held,) = self.log.period_rows[: max(len(self.keys) - (self.delay or 0), 0)].nonzero()
        return int(held[-patience - 1]) if len(held) > patience else 0

    def _outcomes(self, part: Part) -> Outcomes:
        return Outcomes(part, self.delay, self.options.confidence)

    def result(self) -> Monitoring:
        self._watch_every_part()
        alarms, metrics = alarms_of(self.signals), shown_metrics(self.whole, self.requirements)
        periods = period_records(self.whole, metrics, self.options.seed)
        for place, period in enumerate(periods):
            found = {each.code for each in self.signals if each.marked[place]}
            period["alarms"] = sorted(found, key=CODES.index)
            if OFF_SCALE in found:
                period["projected"] = period["calibration"] = None
        records = [self._alarm_record(each, alarms) for each in alarms]
        requirements = list(self._standings())
        log, labels = self.log, self._labels_record(metrics)
        facts = {
            "confidence": self.options.confidence,
            "horizon": self.horizon,
            "period": log.periods.period,
            "source": log.name if log.paths else None,
            "columns": dict(log.columns),
            "rows": sum(each["rows"] for each in periods),
            "capacity": loads_and_limit(self.whole.part)[1] if log.rule.capacity else None,
            "metrics": [each.name for each in metrics],
            "reference": reference_record(self.whole, metrics),
            "labels": labels,
            "alarms": records,
            "requirements": requirements,
            "periods": periods,
            "parts": self.parts,
        }
        findings = tuple(monitor_findings(self.whole, self.streams, facts))
        status = _status(records, requirements, labels)
        return Monitoring(status, findings, log.rule, facts, log.paths)

    def _watch_every_part(self) -> None:
        """Labels share rows, so it is each of them that is watched, and not their sum."""
        log, slices = self.log, slice_count(self.log)
        shares = np.array([_OF_WHOLE, _OF_STREAMS, _OF_SLICES])
        counts = np.array([log.rule.kind != "labels", len(self.streams), slices])
        risks = (1 - self.options.confidence) * shares / shares[counts > 0].sum() / counts.clip(1)
        if counts[0]:
            self.signals += signals_in(self.whole, self.requirements, risks[0], self.horizon)
        of_whole = [each for each in self.signals if "metric" in each.figures]
        for outcomes in chain(self.streams, map(self._outcomes, slice_parts(log))):
            risk = risks[1 if outcomes.part.slice_key is None else 2]
            self.signals += signals_in(outcomes, self.requirements, risk, self.horizon)
            self.parts.append(part_record(outcomes))
            for signal in of_whole:
                self._note_if_lowest(outcomes, signal)
        self.signals = with_scale_told(log, self.signals)

    def _note_if_lowest(self, outcomes: Outcomes, signal: Signal) -> None:
        """The part in which a metric is most surely poor, while the whole's alarm is on."""
        metric = find_metric(signal.figures["metric"])
        assert isinstance(metric, CountMetric)
        since, _, until = signal.episode
        first, last = np.array([[since], [len(self.keys) - 1 if until is None else until]])
        pool = over_windows(first, last, mature_with_labels(outcomes, metric))
        if pool(outcomes.labelled[outcomes.needs(metric)].sum(0)) < _FEWEST_TO_BLAME:
            return
        (estimate,) = outcomes.observed(metric, pool).estimates()
        margin = metric.better * (signal.figures["value"] - estimate.value)
        clear = metric.better * signal.figures["value"] - max(
            metric.better * estimate.low, metric.better * estimate.high
        )
        key = metric.name, signal.episode
        if margin > 0 and clear > self.lowest.get(key, {}).get("clear", 0):
            where = outcomes.part.where
            self.lowest[key] = {"where": where, "value": estimate.value, "clear": clear}

    def _named(self, episode: Episode) -> dict[str, Any]:
        return {n: None if at is None else self.keys[at] for n, at in episode._asdict().items()}

    def _alarm_record(self, alarm: Alarm, alarms: Sequence[Alarm]) -> dict[str, Any]:
        lead, ended = alarm.lead, alarm.episode.until
        lowest = self.lowest.get((lead.figures.get("metric", ""), lead.episode), {})
        acknowledged = _last_acknowledged(self.keys, self.options.acknowledged)
        return {
            "code": lead.code,
            "subject": lead.subject,
            "where": lead.where,
            **self._named(alarm.episode),
            **lead.figures,
            "also_in": [
                {"where": each.where, **self._named(each.episode), **each.figures}
                for each in alarm.signals[1:]
                if each.where
            ],
            "worst_in": {n: lowest[n] for n in ("where", "value")} if lowest else None,
            "follows_scale": any(_follows_scale(alarm, each) for each in alarms),
            "acknowledged": ended is not None and ended <= acknowledged,
        }

    def _standings(self) -> Iterator[dict[str, Any]]:
        parts = [self.whole, *self.streams]
        claims = [(r, each) for r in self.requirements for each in parts if binds(r, each.part)]
        recent = max(self.horizon // _RECENT, 1)
        for requirement, outcomes in claims:
            where, risk = outcomes.part.where, (1 - self.options.confidence) / len(claims)
            failing = [
                each.episode.since
                for each in self.signals
                if (each.subject, each.where, each.episode.until) == (str(requirement), where, None)
            ]
            if failing:
                found = standing.since_then(outcomes, requirement, standing.FAILED, failing[0])
            else:
                found = standing.standing_of(outcomes, requirement, risk, recent, self.oldest)
            found |= {n: self.keys[found[n]] for n in ("since", "until") if found[n] is not None}
            yield {"requirement": str(requirement), "where": where, **found}
        for requirement in self.requirements:
            is_left_out = self.log.narrowed_by and all(r is not requirement for r, _ in claims)
            if is_left_out or not can_watch(requirement, self.log):
                untested = standing.untested(standing.NOT_WATCHED)
                yield {"requirement": str(requirement), "where": {}, **untested}

    def _labels_record(self, metrics: Sequence[CountMetric]) -> dict[str, Any]:
        """`through` has the last period in which each metric is mature."""
        whole, through, stale = self.whole, {}, []
        for metric in metrics:
            (places,) = mature_with_labels(whole, metric).nonzero()
            if not len(places) and self.streams:  # some group or label may have its own
                (places,) = np.any(
                    [mature_with_labels(e, metric) for e in self.streams], 0
                ).nonzero()
            if len(places):
                through[metric.name] = self.keys[places[-1]]
                stale += [metric.name] * bool(places[-1] < self.oldest)
        return {
            "coverage": float(whole.labelled.sum() / max(whole.rows.sum(), 1)),
            "delay": self.options.label_delay,
            "through": through,
            "stale": stale,
        }


def _follows_scale(alarm: Alarm, other: Alarm) -> bool:
    """Whether it came while scores were on another scale, and they still are."""
    since, _, until = other.episode
    is_apart = alarm.lead.code in (OFF_SCALE, "scores_missing", "groups_unknown")
    is_later = until is None and alarm.episode.raised >= since
    return other.lead.code == OFF_SCALE and is_later and not is_apart


def _status(
    alarms: Sequence[Record], requirements: Sequence[Record], labels: Record
) -> MonitorStatus:
    if not all(each["acknowledged"] for each in alarms):
        return "alarm"
    if requirements and all(each["status"] == standing.HOLDS for each in requirements):
        return "holding"
    return "no_alarm" if labels["through"] else "no_labels"


def _last_acknowledged(keys: Sequence[Any], given: object) -> int:
    """Its place, which is -1 if it lies before the log, as it will once old rows are dropped."""
    if given is None:
        return -1
    text, example = str(given).strip().upper(), keys[-1]
    if not isinstance(example, str) and re.fullmatch(r"-?\d+", text):
        return sum(key <= int(text) for key in keys) - 1
    if isinstance(example, str) and re.sub(r"\d", "0", text) == re.sub(r"\d", "0", example):
        return sum(key <= text for key in keys) - 1
    raise InputError(MONITOR_ERRORS.say("not_a_period", given=given, example=example))
