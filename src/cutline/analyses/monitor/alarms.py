"""Running every watch within the one risk, and joining what they find into alarms."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.monitor.episodes import Episode, episodes
from cutline.analyses.monitor.label_watches import (
    calibration_watches,
    fall_watches,
    requirement_watch,
)
from cutline.analyses.monitor.outcomes import Outcomes
from cutline.analyses.monitor.score_watches import (
    capacity_watches,
    gap_watches,
    rate_watches,
    shift_watches,
)
from cutline.analyses.monitor.watched_parts import binds
from cutline.analyses.monitor.watches import CODES, Watch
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
    "gaps": 0.01,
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
    """The signals of one cause that overlap in time. Each part has one, and the whole's leads."""

    signals: Sequence[Signal]

    @property
    def lead(self) -> Signal:
        return self.signals[0]

    @property
    def episode(self) -> Episode:
        return _spanning([each.episode for each in self.signals])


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
        "gaps": list(gap_watches(part)),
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
        yield _signal(run, part.where)


def _signal(run: Sequence[tuple[Watch, Episode]], where: Record) -> Signal:
    """The watch that was first to tell gives the figures, and says since when."""
    watch, first = min(run, key=lambda each: each[1].raised)
    episode = _spanning([each for _, each in run])._replace(since=first.since)
    marked = np.zeros(len(watch.detector.judged), bool)
    for each, (_, raised, until) in run:
        span = slice(raised, None if until is None else until + 1)
        marked[span] |= each.detector.judged[span]
        marked[raised] = True
    last = len(marked) - 1 if first.until is None else first.until
    figures = watch.figures(np.array([episode.since]), np.array([last]))
    return Signal(watch.code, watch.subject, where, episode, figures, marked)


def alarms_of(signals: Sequence[Signal]) -> list[Alarm]:
    """Those that are still on come first, and then the graver."""
    runs = _overlapping(signals, lambda each: (each.code, each.subject, each.episode))
    alarms = [Alarm(sorted(run, key=lambda s: (bool(s.where), s.episode.raised))) for run in runs]

    def gravity(alarm: Alarm) -> tuple[bool, int, int]:
        episode = alarm.episode
        return episode.until is not None, CODES.index(alarm.lead.code), -episode.raised

    return sorted(alarms, key=gravity)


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
