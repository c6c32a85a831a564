"""The unlabelled rows that an audit draws from, seen as bands of scores."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.types import Array, Number
from cutline.data.inputs import Origin
from cutline.ranking.scale import ACTION_SCALE, DECISION_SCALE, Scale

# Finer bands gain nothing: a sequence of tests then has more places to fail by chance.
_BAND_GROWTH = 1.03
_SOME = 30_000


class Bands(NamedTuple):
    """Ascending ranges of ranks, none empty. No tie is split. Cut `j` flags band `j` and above."""

    rows: Array
    low: Array  # the lowest rank found in each
    high: Array

    def threshold(self, cut: int, scale: Scale) -> Number:
        """The shortest decimal that makes this cut."""
        return scale.shortest_threshold(
            self.high[cut - 1] if cut else None, self.low[cut] if cut < len(self.low) else None
        )


class Pool(ABC):
    """In memory or in an engine. Its bands depend on the scores alone, and on any rule under test.

    With a rule, each of its thresholds lies between two bands. The ranks of a rule that reads more
    than the score are its decisions: 0 to pass, `REVIEWED_RANK` and `FLAGGED_RANK`.
    """

    scale: Scale
    bands: Bands
    origin: Origin  # the score column's name, the files read, and the filter for a rule to keep
    dropped: int  # rows left out for a missing score

    @property
    def size(self) -> int:
        return int(self.bands.rows.sum())

    @property
    def has_predictions(self) -> bool:
        """Whether it holds hard predictions in place of scores."""
        return self.scale.dtype == DECISION_SCALE.dtype

    @property
    def has_decisions(self) -> bool:
        """Whether its ranks are a rule's decisions."""
        return self.scale is ACTION_SCALE

    @lazy
    def chances(self) -> Array | None:
        """What each band's scores say is its chance of a positive, if they are probabilities."""
        low, high = (self.scale.scores(each).astype(float) for each in self.bands[1:])
        if self.has_decisions or np.minimum(low, high).min() < 0 or np.maximum(low, high).max() > 1:
            return None
        return 1 - (low + high) / 2 if self.scale.lower_is_positive else (low + high) / 2

    @lazy
    def some_scores(self) -> Array | None:
        """Spread as the pool's are. None where its ranks are not scores."""
        if self.has_decisions or self.has_predictions:
            return None
        places = np.linspace(0, self.size - 1, min(self.size, _SOME))
        ends = self.bands.rows.cumsum()
        bands = ends.searchsorted(places, "right")
        is_upper = ends[bands] - places <= self.bands.rows[bands] / 2
        return self.scale.scores(np.where(is_upper, self.bands.high[bands], self.bands.low[bands]))

    def cut_at(self, threshold: Number) -> int:
        """The first band that a threshold flags."""
        return int(np.count_nonzero(~self.scale.flags(self.bands.low, threshold)))

    @abstractmethod
    def keys_at(self, bands: Array, positions: Array) -> list[Hashable]:
        """The row numbers or identifiers of these rows.

        A position counts from 0 within its band, in any order that is the same at every call.
        """


def band_starts(size: int) -> Array:
    """Where bands should begin among this many sorted rows: narrow toward both ends."""
    steps = int(np.log(max(size / 2, 1)) / np.log(_BAND_GROWTH)) + 2
    from_an_end = np.geomspace(1, max(size / 2, 1), steps).round().astype(np.int64)
    starts = np.unique(np.concatenate([[0], from_an_end, size - from_an_end]))
    return starts[starts < size]
