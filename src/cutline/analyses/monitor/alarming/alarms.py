"""Running every watch within the one risk, and joining what they find into alarms."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.monitor.alarming.label_watches import (
    calibration_watches,
    fall_watches,
    requirement_watch,
)
from cutline.analyses.monitor.alarming.score_watches import (
    capacity_watches,
    fallback_watches,
    far_watches,
    gap_watches,
    input_watches,
    rate_watches,
    shift_watches,
)
from cutline.analyses.monitor.alarming.watches import CODES, Watch
from cutline.analyses.monitor.detectors.episodes import Episode, episodes
from cutline.analyses.monitor.parts.outcomes import Outcomes
from cutline.analyses.monitor.parts.watched_parts import Part, binds
from cutline.common.types import Array, Record
from cutline.rules.requirements import Requirement

# How a part's risk is shared. Labels are few, so what rests on them gets most of it: a watch with
# a tenth of another's risk needs only about a fifth more rows. No share depends on the labels.
_SHARES = {
    "requirements": 0.35,
    "falls": 0.45,
    "calibration": 0.03,
    "shift": 0.08,
    "rates": 0.05,
    "gaps": 0.005,
    "far": 0.005,
    "capacity": 0.03,
}


class Signal(NamedTuple):
    """One episode of one watch."""

    code: str
    subject: str | None
    where: Record
    episode: Episode
    figures: Record
    marked: Array  # the periods in which it was on


class Alarm(NamedTuple):
    """A signal, which gives the dates, and those of its cause in other parts at that time."""

    signals: Sequence[Signal]

    @property
    def lead(self) -> Signal:
        return self.signals[0]

    @property
    def episode(self) -> Episode:
        return self.lead.episode


def signals_in(
    outcomes: Outcomes, requirements: Sequence[Requirement], risk: float, horizon: int
) -> Iterator[Signal]:
    part = outcomes.part
    binding = [each for each in requirements if binds(each, part)]
    has_labels = bool(outcomes.labelled.any())
    families = {
        "requirements": [requirement_watch(outcomes, each) for each in binding],
        "falls": list(fall_watches(outcomes, requirements) if has_labels else ()),
        "calibration": list(calibration_watches(outcomes) if has_labels else ()),
        "shift": list(shift_watches(part)),
        "rates": list(rate_watches(part)),
        "gaps": [*gap_watches(part), *fallback_watches(part)],
        "far": [*far_watches(part), *input_watches(part)],  # a model's own scores are never far
        "capacity": list(capacity_watches(part)),
    }
    risk /= 1 - _SHARES["requirements"] * (not binding)
    found = [
        (watch, episode)
        for name, watches in families.items()
        for watch in watches
        for episode in episodes(watch.detector, risk * _SHARES[name] / len(watches), horizon)
    ]
    for run in _overlapping(found, lambda each: (each[0].code, each[0].subject, each[1])):
        for each in _ended_apart(run):
            yield _ended_with_its_rows(_signal(each, part.where), part)


def _ended_apart(run: Sequence[tuple[Watch, Episode]]) -> list[Sequence[tuple[Watch, Episode]]]:
    """A change that goes on is told apart from one that had ended before it began."""
    ended = [each for each in run if each[1].until is not None]
    going = [each for each in run if each[1].until is None]
    if not (ended and going):
        return [run]
    first_end = min(ended, key=lambda each: each[1].raised)[1].until or 0
    return [ended, going] if all(each.since > first_end for _, each in going) else [run]


def _ended_with_its_rows(signal: Signal, part: Part) -> Signal:
    """A part that has gone can show no recovery. That a class has gone is itself the alarm."""
    episode, last = signal.episode, part.gone_after
    if signal.code == "scores_missing":
        last = part.last_of(part.sums.rows.sum((0, 2)) + part.sums.missing.sum(1))
    if episode.until is not None or last is None or signal.code == "class_share_changed":
        return signal
    return signal._replace(episode=episode._replace(until=max(last, episode.raised)))


def _signal(run: Sequence[tuple[Watch, Episode]], where: Record) -> Signal:
    """The watch that was first to tell says since when."""
    watch, first = min(run, key=lambda each: each[1].raised)
    episode = _spanning([each for _, each in run])._replace(since=first.since)
    marked = np.zeros(len(watch.detector.judged), bool)
    for each, (_, raised, until) in run:
        span = slice(raised, None if until is None else until + 1)
        marked[span] |= each.detector.judged[span]
        marked[raised] = True
    # A figure that has since come right must not be given as that of an alarm that is on.
    watch, told = min(run, key=lambda each: (each[1].until is not None, each[1].raised))
    last = len(marked) - 1 if told.until is None else told.until
    figures = watch.figures(np.array([told.since]), np.array([last]))
    return Signal(watch.code, watch.subject, where, episode, figures, marked)


def alarms_of(signals: Sequence[Signal]) -> list[Alarm]:
    """Those that are still on come first, and then the graver."""
    runs: list[list[Signal]] = []
    for signal in sorted(signals, key=lambda each: (bool(each.where), each.episode.raised)):
        if run := next((each for each in runs if _covers(each[0], signal)), None):
            run.append(signal)
        else:
            runs.append([signal])

    def gravity(alarm: Alarm) -> tuple[bool, int, int]:
        episode = alarm.episode
        return episode.until is not None, CODES.index(alarm.lead.code), -episode.raised

    return sorted(map(Alarm, runs), key=gravity)


def _covers(lead: Signal, other: Signal) -> bool:
    """Whether the other has the same cause, and was on only within the lead's periods."""
    if (lead.code, lead.subject) != (other.code, other.subject) or lead.where == other.where:
        return False
    (since, _, until), own = lead.episode, other.episode
    return own.raised >= since and (until is None or (own.until is not None and own.until <= until))


def _spanning(found: Sequence[Episode]) -> Episode:
    ends = [each.until for each in found if each.until is not None]
    until = max(ends) if len(ends) == len(found) else None
    return Episode(min(e.since for e in found), min(e.raised for e in found), until)


def _overlapping(items: Sequence[Any], described: Any) -> Iterator[list[Any]]:
    """Runs of the items of one code and subject whose episodes overlap or touch."""

    def cause(item: Any) -> tuple[str, str]:
        code, subject, _ = described(item)
        return code, subject or ""

    ordered = sorted(items, key=lambda item: (cause(item), described(item)[2].since))
    for _, alike in groupby(ordered, cause):
        run: list[Any] = []
        reach = -np.inf
        for item in alike:
            since, _, until = described(item)[2]
            if run and since > reach + 1:
                yield run
                run = []
            run.append(item)
            reach = max(reach, np.inf if until is None else until)
        yield run
