"""Finding when a watched figure went wrong, and when it came right again."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array

_RECOVERY = math.log(1000)  # the likelihood ratio at which an alarm is taken to have ended


class Episode(NamedTuple):
    """Periods, by their places in the log."""

    since: int  # where the change most likely began
    raised: int  # where the evidence first sufficed
    until: int | None  # the last one before it came right, if it has


class Detector(ABC):
    """Windows are the periods from `starts` to `ends`, both included."""

    judged: Array  # whether each period's own figure is known

    @abstractmethod
    def first_beyond(self, bar: float, starts: Array, ends: Array) -> int | None:
        """The first window whose evidence reaches `bar`, for a change large enough to matter."""

    @abstractmethod
    def likelihoods(self, starts: Array, ends: Array) -> Array:
        """How well a change at each window's start explains it."""

    @abstractmethod
    def relief(self, since: int, raised: int) -> Array:
        """Each period's log-likelihood ratio: of being sound, against half that window's change."""

    def set_aside(self, risk: float) -> float:
        """Take what is spent once, and return what the starts share."""
        return risk

    def forget(self, episode: Episode) -> None:  # noqa: B027
        """These periods are no baseline for later ones."""


@lru_cache(maxsize=4)
def windows(periods: int) -> tuple[Array, Array]:
    """Starts and ends, in order of their ends.

    The risk is paid for every start, so any of the windows may be tested. These have lengths that
    grow by about a quarter, and lose a few percent of the evidence.
    """
    steps = np.arange(math.ceil(math.log(periods, 1.25)) + 2)
    lengths = np.unique(np.round(1.25**steps).astype(int))
    ends, places = np.nonzero(np.r_[0, lengths[:-1]] <= np.arange(periods)[:, None])
    return (ends + 1 - lengths[places]).clip(0), ends


def episodes(detector: Detector, risk: float, horizon: int) -> Iterator[Episode]:
    """If the figure is sound, any begins within `horizon` periods with a chance of at most `risk`.

    Each start has an equal share of the risk, so no number of good periods can mask a change.
    """
    bar, first = math.log(horizon / detector.set_aside(risk)), 0
    starts, ends = windows(len(detector.judged))
    while (found := detector.first_beyond(bar, starts, ends)) is not None:
        raised = int(ends[found])
        possible = np.arange(first, raised + 1)
        fits = detector.likelihoods(possible, np.full_like(possible, raised))
        since = raised - int(fits[::-1].argmax())  # the latest, where empty periods make a tie
        episode = Episode(since, raised, _last_bad(detector.relief(since, raised), raised))
        yield episode
        if episode.until is None:
            return
        detector.forget(episode)
        first = episode.until + 1
        starts, ends = starts[starts >= first], ends[starts >= first]


def _last_bad(relief: Array, raised: int) -> int | None:
    """By Page's cumulative sum, on the periods after the alarm."""
    sums = np.r_[0, relief[raised + 1 :].cumsum()]
    (recovered,) = (sums - np.minimum.accumulate(sums) >= _RECOVERY).nonzero()
    return raised + int(sums[: recovered[0]].argmin()) if len(recovered) else None
