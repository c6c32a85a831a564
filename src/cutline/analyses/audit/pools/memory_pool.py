"""A pool whose ranks are in memory."""

from collections.abc import Hashable, Sequence

import numpy as np

from cutline.analyses.audit.pool import Bands, band_starts
from cutline.analyses.audit.pools.fingerprint import FingerprintedPool, checksum
from cutline.common.lazy import lazy
from cutline.common.parallel import blocks, in_blocks, mapped
from cutline.common.sorting import sort_in_place
from cutline.common.types import Array, Number
from cutline.data.inputs import Origin
from cutline.ranking.memory.sorted_class import with_ties_apart
from cutline.ranking.scale import Scale

_RUN = 1 << 14  # rows that are sorted together, and searched for one row


class MemoryPool(FingerprintedPool):
    """Of scores with no gaps. Within a band, rows are in order of rank and then of place.

    `keys` ascend, and are given where they are not the rows' places. `thresholds` are a rule's.
    """

    def __init__(
        self,
        scores: Array,
        scale: Scale | None = None,
        thresholds: Sequence[Number] = (),
        keys: Array | None = None,
        origin: Origin = Origin(),  # noqa: B008
        dropped: int = 0,
    ) -> None:
        self.scale = scale or Scale(scores.dtype)
        self.origin, self.dropped, self.keys = origin, dropped, keys
        self.ranks = self.scale.ranks(scores)
        self._sorted = ordered = mapped(lambda part: part, self.ranks, self.ranks.dtype)
        sort_in_place(ordered)
        edges = band_edges(ordered[band_starts(len(ordered))], self.scale, thresholds)
        self._bounds = bounds = np.union1d(ordered.searchsorted(edges), len(ordered))
        # Adding zero turns -0.0 into 0.0.
        self.bands = Bands(np.diff(bounds), ordered[bounds[:-1]] + 0, ordered[bounds[1:] - 1] + 0)

    def keys_at(self, bands: Array, positions: Array) -> list[Hashable]:
        places = self._places(self._bounds[bands] + positions)
        return list((places if self.keys is None else self.keys[places]).tolist())

    def release(self) -> None:
        self.ranks = self._sorted = self.ranks[:0].copy()
        self.keys, self._sorted_runs, self.some_scores = None, [], None

    def _checksum(self) -> int:
        def of_block(block: slice) -> int:
            keys = np.arange(block.start, block.stop) if self.keys is None else self.keys[block]
            return checksum(keys, self.scale.scores(self.ranks[block]))

        return sum(in_blocks(of_block, len(self.ranks)))

    def _places(self, wanted: Array) -> Array:
        """The rows at these indexes of a stable sort, at a small part of its cost."""
        values = self._sorted[wanted]
        earlier_ties = wanted - self._sorted.searchsorted(values)
        distinct, which = np.unique(values, return_inverse=True)
        runs = blocks(len(self.ranks), _RUN)
        held = np.array([self._count(run, distinct) for run in self._sorted_runs])
        up_to = held.cumsum(0)
        places = np.empty(len(wanted), np.int64)
        for at, (value, before) in enumerate(zip(which, earlier_ties, strict=True)):
            run = up_to[:, value].searchsorted(before, "right")
            ties = np.flatnonzero(self.ranks[runs[run]] == distinct[value])
            places[at] = runs[run].start + ties[before - up_to[run, value] + held[run, value]]
        return places

    @lazy
    def _sorted_runs(self) -> list[Array]:
        return in_blocks(lambda run: np.sort(self.ranks[run]), len(self.ranks), _RUN)

    @staticmethod
    def _count(ordered: Array, values: Array) -> Array:
        return ordered.searchsorted(values, "right") - ordered.searchsorted(values)


def band_edges(at_starts: Array, scale: Scale, thresholds: Sequence[Number]) -> Array:
    """The ranks at which bands begin, given those found at `band_starts`."""
    edges, reachable = scale.edges(thresholds) if thresholds else (at_starts[:0], slice(None))
    return np.union1d(with_ties_apart(at_starts), edges[reachable])
