"""Watching a share of rows: against a fixed limit, the reference, or its own past."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.monitor.detectors.episodes import Detector, Episode
from cutline.analyses.monitor.detectors.evidence import (
    Counts,
    Shares,
    against_baseline,
    against_limit,
    at_most,
    log_odds_of,
    share_of,
)
from cutline.analyses.monitor.detectors.unrest import KnownUnrest, Unrest
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.uncertainty.proportions import Trials

_AT_ONCE = 64  # windows whose evidence is worked out in full. The first few usually settle it.
_FOR_CEILING = 0.15  # of a watch's risk
_MOST_UNREST = math.log(2)  # between two periods' log-odds


class Size(NamedTuple):
    """How large a change must be. The first two are odds ratios."""

    tolerated: float = 1.0  # a true change of up to this is sound, and is covered by the promise
    matters: float = 1.0  # an alarm also needs this much to be seen
    points: float = 0.0  # and this difference in the share itself


@dataclass
class Series:
    """The share of bad rows in each period."""

    least: Shares  # with the labels that have yet to come counted as good
    most: Shares  # and as bad
    judged: Array  # whether enough of them have come
    unrest: KnownUnrest

    @classmethod
    def known(cls, shares: Shares, has_rows: Array, unrest: KnownUnrest) -> "Series":
        return cls(shares, shares, has_rows, unrest)

    def flipped(self) -> "Series":
        return Series(self.most.flipped(), self.least.flipped(), self.judged, self.unrest)

    @lazy
    def _running(self) -> Array:
        return self.least.running()

    def over(self, starts: Array, ends: Array) -> Shares:
        sums = self._running.take(ends + 1, 1) - self._running.take(starts, 1)
        # Rounding can lose a trace beside a very large total.
        return Shares(*np.maximum(sums, np.min(self.least, 1)[:, None]))


class ShareDetector(Detector):
    """`also` picks, of some windows, those whose change matters by a measure of its own."""

    own_past = False

    def __init__(
        self, series: Series, size: Size, also: Callable[[Array, Array], Array] | None = None
    ) -> None:
        self.series, self.size, self.also, self.judged = series, size, also, series.judged
        self.tolerance = math.log(size.tolerated)
        self.sound = series.judged  # the periods that no alarm has covered

    def usual(self, starts: Any) -> Any:
        """The log-odds that windows with these starts are set against."""
        raise NotImplementedError

    def baseline(self, starts: Any) -> Counts | None:
        """The rows that `usual` comes from, if it is no fixed number."""
        return None

    def ceiling(self) -> float:
        """The highest log-odds that could lie behind the baseline."""
        return math.inf

    def first_beyond(self, bar: float, starts: Array, ends: Array) -> int | None:
        shares = self.series.over(starts, ends)
        seen, usual = shares.log_odds, self.usual(starts)
        (places,) = (seen - usual > math.log(self.size.matters)).nonzero()
        if not len(places):
            return None
        counts = Shares(*(each[places] for each in shares)).trials()
        is_large = share_of(seen) - share_of(usual) >= self.size.points
        is_hopeful = self._at_most(counts, starts[places], self.ceiling()) >= bar
        (hopeful,) = (is_hopeful & is_large[places]).nonzero()
        if self.also is not None and len(hopeful):
            hopeful = hopeful[self.also(starts[places[hopeful]], ends[places[hopeful]])]
        if not len(hopeful):
            return None
        places, counts = places[hopeful], counts.at(hopeful)
        found = [
            self._first_shown(bar, counts, starts[places], ends[places], ceiling)
            for ceiling in {math.inf, self.ceiling()}
        ]
        return min((int(places[each]) for each in found if each is not None), default=None)

    def _first_shown(
        self, bar: float, counts: Counts, starts: Array, ends: Array, ceiling: float
    ) -> int | None:
        """Unrest raises the bar as it does the variance. It never lowers it, so the promise stands.

        A ceiling is a fixed number, and has no variance to share the unrest with.
        """
        baseline, variance = self.baseline(starts), counts.variance
        if baseline is not None and ceiling == math.inf:
            variance = variance + baseline.variance
        bars = bar * (1 + self._unrest.added_variance(starts, ends, self.own_past) / variance)
        (left,) = (self._at_most(counts, starts, ceiling) >= bars).nonzero()
        for chunk in np.split(left, range(_AT_ONCE, len(left), _AT_ONCE)):
            is_beyond = self._evidence(counts.at(chunk), starts[chunk], ceiling) >= bars[chunk]
            if is_beyond.any():
                return int(chunk[is_beyond.argmax()])
        return None

    def likelihoods(self, starts: Array, ends: Array) -> Array:
        counts = self.series.over(starts, ends).trials()
        is_worse = counts.log_odds > self.usual(starts) + self.tolerance
        return np.where(is_worse, self._at_most(counts, starts, self.ceiling()), 0).round(2)

    def relief(self, since: int, raised: int) -> Array:
        start, end = np.array([[since], [raised]])
        bad, sound = self.series.over(start, end).log_odds, self.usual(start) + self.tolerance
        # The window that raised the alarm overstates the change, so it is half of that which must
        # be ruled out. One of nothing but bad rows must not make a single good row a recovery.
        bad = (sound + np.clip(bad, sound, np.maximum(sound + 1, 3))) / 2
        counts = self.series.most.trials()
        ratios = counts.log_likelihood(sound) - counts.log_likelihood(bad)
        return np.where(self.judged, ratios, 0)

    def forget(self, episode: Episode) -> None:
        self.sound = self.sound.copy()
        self.sound[episode.since : (episode.until or 0) + 1] = False
        vars(self).pop("_unrest", None)

    def _at_most(self, counts: Counts, starts: Array, ceiling: float) -> Any:
        if (baseline := self.baseline(starts)) is None:
            return counts.divergence(self.usual(starts) + self.tolerance)
        return at_most(counts, baseline, self.tolerance, ceiling)

    def _evidence(self, counts: Counts, starts: Array, ceiling: float) -> Any:
        if (baseline := self.baseline(starts)) is None:
            return against_limit(counts, self.usual(starts) + self.tolerance)
        return against_baseline(counts, baseline, self.tolerance, ceiling)

    @lazy
    def _unrest(self) -> Unrest:
        counts = self.series.least.trials()
        levels = np.log((counts.bad + 0.5) / (counts.good + 0.5)) + counts.offset
        variances = np.where(self.sound, counts.variance, np.inf)
        return Unrest(levels, variances, _MOST_UNREST, self.series.unrest)


class AboveLimit(ShareDetector):
    def __init__(self, series: Series, size: Size, limit: float) -> None:
        super().__init__(series, size)
        self.limit = limit  # as log-odds

    def usual(self, starts: Any) -> Any:
        return self.limit


class AboveReference(ShareDetector):
    def __init__(
        self,
        series: Series,
        size: Size,
        reference: Shares,
        also: Callable[[Array, Array], Array] | None = None,
    ) -> None:
        super().__init__(series, size, also)
        self.reference, self.risk_of_ceiling = reference.trials(), 0.0

    def set_aside(self, risk: float) -> float:
        """The reference errs once, and not at every start, so it is also bounded once."""
        self.risk_of_ceiling = _FOR_CEILING * risk
        return risk - self.risk_of_ceiling

    def ceiling(self) -> float:
        bad, good, offset = self.reference
        return float(offset - log_odds_of(Trials(good, bad).lowest(self.risk_of_ceiling)))

    def usual(self, starts: Any) -> Any:
        return self.reference.log_odds

    def baseline(self, starts: Any) -> Counts:
        return self.reference


class AbovePast(ShareDetector):
    """Against the judged periods before each window. A change counts only beyond `floor` too."""

    own_past = True

    def __init__(
        self,
        series: Series,
        size: Size,
        floor: float = -math.inf,
        also: Callable[[Array, Array], Array] | None = None,
    ) -> None:
        super().__init__(series, size, also)
        self.floor = floor  # as log-odds
        self._learn_from(self.sound)

    def _learn_from(self, periods: Array) -> None:
        before = self.series.most.kept(periods).running()
        before[:, 0] = 1
        self.past = Shares(*before).trials()
        has_past = np.r_[False, periods.cumsum() > 0]
        self.levels = np.where(has_past, np.maximum(self.past.log_odds, self.floor), np.inf)

    def forget(self, episode: Episode) -> None:
        super().forget(episode)
        self._learn_from(self.sound)

    def usual(self, starts: Any) -> Any:
        return self.levels[starts]

    def baseline(self, starts: Any) -> Counts:
        return self.past.at(starts)
