"""One class's scores, sorted."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cutline.common.parallel import in_blocks
from cutline.common.types import Array, OnDisk

_WORTH_A_WINDOW = 2048


class SortedClass:
    __slots__ = ("_running", "columns", "ranks")

    def __init__(self, ranks: Array, columns: Mapping[str, Array]) -> None:
        self.ranks = ranks
        self.columns = columns  # additive columns in the order of `ranks`; absent ones are all 1
        self._running: dict[str, Array] = {}

    def running(self, name: str) -> Array:
        """The sum of a column below each index, from 0 to the number of rows."""
        if name not in self._running:
            running = np.zeros(len(self.ranks) + 1)
            np.cumsum(self.columns[name], out=running[1:])
            self._running[name] = running
        return self._running[name]

    def below(self, name: str, indexes: Any) -> Any:
        return self.running(name)[indexes] if name in self.columns else indexes

    def landmarks(self, size: int) -> Array:
        """About `size` edges, spaced by row count and ever closer toward both ends."""
        places = landmark_places(int(self.below("rows", len(self.ranks))), size)
        if "rows" in self.columns:
            places = self.running("rows").searchsorted(places, "right") - 1
        return with_ties_apart(self.ranks[places])

    def inside(self, low: Array, high: Array, pieces: int) -> Array:
        """Ranks that cut each range from `low` to `high` into pieces of equal row count."""
        if not len(self.ranks):
            return self.ranks
        start, stop = self.ranks.searchsorted(low), self.ranks.searchsorted(high, "right")
        places = start[:, None] + (stop - start)[:, None] * np.arange(pieces) // pieces
        return self.ranks[places[stop > start].ravel()]


def landmark_places(total: int, size: int) -> Array:
    """About `size` ascending places among `total` sorted rows, ever closer toward both ends."""
    if total <= size:
        return np.arange(total)
    middle = total * np.sin(np.linspace(0, np.pi / 2, size)) ** 2
    tail = 2.0 ** np.arange(np.log2(max(middle[2], 2)))
    return np.unique(np.concatenate([middle, tail, total - tail]).astype(int).clip(0, total - 1))


def with_ties_apart(found: Array) -> Array:
    """Ascending ranks as edges. One that was found twice is a tie, and gets a bin of its own."""
    tied = found[1:][found[1:] == found[:-1]]
    if not len(tied):
        return found
    if tied.dtype.kind != "f":
        return np.concatenate([found, tied + (tied < np.iinfo(tied.dtype).max)])
    with np.errstate(over="ignore"):
        return np.concatenate([found, np.nextafter(tied, np.inf)])


def sums_between(values: Array, bounds: Array, combine: np.ufunc = np.add) -> Array:
    """The sums between ascending indexes that run from 0 to the end."""
    sums = np.zeros(len(bounds) - 1, values.dtype)
    filled = bounds[1:] > bounds[:-1]
    if len(values):
        sums[filled] = combine.reduceat(values, bounds[:-1][filled])
    return sums


def places_of(ranks: Array, edges: Array) -> Array:
    """0, then the number of ranks below each ascending edge, then the number of ranks."""
    places = np.empty(len(edges) + 2, np.int64)
    places[0], places[-1] = 0, len(ranks)

    def fill(block: slice) -> None:
        places[1:-1][block] = _count_below(ranks, edges[block])

    in_blocks(fill, len(edges), 1 << 15)
    return places


def _count_below(ranks: Array, queries: Array) -> Array:
    if len(queries) < _WORTH_A_WINDOW or isinstance(ranks, OnDisk):
        return ranks.searchsorted(queries)
    # Ascending queries fall in a narrow window, which stays in the cache.
    start, stop = ranks.searchsorted(queries[[0, -1]]).tolist()
    return np.add(ranks[start:stop].searchsorted(queries), start)
