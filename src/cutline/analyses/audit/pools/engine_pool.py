"""A pool whose rows stay in DuckDB or Spark."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence

import narwhals as nw
import numpy as np

from cutline.analyses.audit.pool import Bands, band_starts
from cutline.analyses.audit.pools.fingerprint import FingerprintedPool, checksum
from cutline.analyses.audit.pools.memory_pool import band_edges
from cutline.common.types import Array, Number
from cutline.data.inputs import Origin
from cutline.ranking.engines.bin_index import BinIndex
from cutline.ranking.engines.engine_rows import EngineRows, Ranges
from cutline.ranking.engines.expressions import attached

_ROWS_PER_BATCH = 1 << 20
_NUMBERS_PER_BUCKET = 1 << 16
_HASH_BUCKETS = 1 << 10


class EnginePool(FingerprintedPool):
    """`rows` are all in one slice, count as positive, and have the column `row_key`.

    A row is found in two steps, so that a large tie is never sorted: its range of ranks is counted
    in buckets, and then its bucket alone is put in order.
    """

    _order: str  # SQL for the order within a bucket

    def __init__(
        self, rows: EngineRows, thresholds: Sequence[Number], origin: Origin, dropped: int
    ) -> None:
        self.scale, self.origin, self.dropped, self._rows = rows.scale, origin, dropped, rows
        starts = band_starts(rows.size)
        with rows.engine.working():
            index = BinIndex(rows, np.empty(0, rows.scale.rank_type))
            edges = band_edges(
                index.ranks_at({0: [starts, starts[:0]]})[0][0], self.scale, thresholds
            )
            index.cut(edges, [0])
        self._bins = fine = Bands(index.bins.sums["rows"][0], index.bins.low, index.bins.high)
        bounds = np.union1d(fine.low.searchsorted(edges), len(fine.low))
        sizes = np.add.reduceat(fine.rows, bounds[:-1])
        self.bands = Bands(sizes, fine.low[bounds[:-1]], fine.high[bounds[1:] - 1])

    def release(self) -> None:
        del self._rows

    @abstractmethod
    def _ranges(self) -> Bands:
        """The ranges of ranks within which rows are put in order."""

    @abstractmethod
    def _bucket(self) -> str:
        """SQL for a row's bucket. `is_tie` is 1 where its range holds one rank."""

    def keys_at(self, bands: Array, positions: Array) -> list[Hashable]:
        if not len(bands):
            return []
        engine, ranges = self._rows.engine, self._ranges()
        holders, places = _split(
            (self.bands.rows.cumsum() - self.bands.rows)[bands] + positions, ranges.rows
        )
        used, holders = np.unique(holders, return_inverse=True)
        low, high, sizes = ranges.low[used], ranges.high[used], ranges.rows[used]
        with engine.working():
            frame = self._rows.within(Ranges(np.zeros(len(used), int), low, high))
            frame = attached(engine, frame, "bin", {"is_tie": (low == high).astype(np.int32)})
            frame = engine.select(
                frame, ["bin", "ranked", "row_key", f"{self._bucket()} AS bucket"]
            )
            counted = engine.arrays(frame.group_by("bin", "bucket").agg(size=nw.len()), "counting")
            order = np.lexsort((counted["bucket"], counted["bin"]))
            at, places = _split((sizes.cumsum() - sizes)[holders] + places, counted["size"][order])
            buckets = {name: counted[name][order] for name in ("bin", "bucket")}
            needed = engine.table({name: each[np.unique(at)] for name, each in buckets.items()})
            place = f"row_number() OVER (PARTITION BY bin, bucket ORDER BY {self._order}) - 1"
            frame = engine.select(frame.join(needed, on=list(buckets)), ["*", f"{place} AS place"])
            wanted = {name: each[at] for name, each in buckets.items()} | {"place": places}
            frame = frame.join(engine.table(wanted | {"draw": np.arange(len(at))}), on=list(wanted))
            found = engine.lists(frame.select("draw", "row_key"), "refining")
        return [key for _, key in sorted(zip(found["draw"], found["row_key"], strict=True))]


class DuckPool(EnginePool):
    """Its order and its fingerprint are those of memory, so the budget changes no draw."""

    _order = "ranked, row_key"

    def _ranges(self) -> Bands:
        return self._bins

    def _bucket(self) -> str:
        if "id" in self.origin.columns:  # identifiers need not lie close together
            return "0"
        return f"is_tie * (row_key // {_NUMBERS_PER_BUCKET})"

    def _checksum(self) -> int:
        total = 0
        with self._rows.engine.working():
            pairs = self._rows.frame.select("row_key", "ranked").to_native()
            for batch in pairs.to_arrow_reader(_ROWS_PER_BATCH):
                keys, ranks = (each.to_numpy(zero_copy_only=False) for each in batch.columns)
                total += checksum(keys, self.scale.scores(ranks.astype(self.scale.rank_type)))
        return total


class SparkPool(EnginePool):
    """Within a band, rows are in order of a hash of their identifiers, which spreads the work."""

    _order = "row_key"

    def _ranges(self) -> Bands:
        return self.bands

    def _bucket(self) -> str:
        return f"pmod(xxhash64(row_key), {_HASH_BUCKETS})"

    def _checksum(self) -> int:
        engine, total = self._rows.engine, "bit_xor(xxhash64(row_key, CAST(ranked AS FLOAT)))"
        with engine.working():
            summed = engine.select(self._rows.frame, [f"{total} AS total"])
            return int(engine.lists(summed, "checking")["total"][0])


def _split(indexes: Array, sizes: Array) -> tuple[Array, Array]:
    """For indexes into parts of these sizes laid end to end: the part, and the place within it."""
    ends = sizes.cumsum()
    parts = ends.searchsorted(indexes, "right")
    return parts, indexes - (ends - sizes)[parts]
