"""The finest bins that an engine has counted so far, in every slice.

A question that these bins answer exactly costs no scan. Any other splits just the bins that it
must, for all slices in one query. Answers never depend on which bins happen to be known.
"""

import math
from collections.abc import Mapping, Sequence

import narwhals as nw
import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import HEAVIEST
from cutline.ranking.engines.engine import Frame
from cutline.ranking.engines.engine_rows import EngineRows, Ranges, of_class
from cutline.ranking.engines.expressions import attached, located, widened, with_ties
from cutline.ranking.memory.sorted_class import with_ties_apart
from cutline.ranking.score_bins import ScoreBins

_MOST_RANGES = 1 << 16
_SAMPLED_PER_RANGE = 8

Places = Sequence[Array]  # for each class, ascending places among its sorted rows, from 0


class BinIndex:
    """The finest bins counted so far.

    `bins` are all occupied, and ascend by slice (`owners`) and then by rank.
    """

    bins: ScoreBins
    owners: Array

    def __init__(self, rows: EngineRows, expected: Array) -> None:
        """Count the rows in ranges of about equal size, with `expected` among their edges."""
        self.rows = rows
        owners, edges = self._flattened(self._first_edges(expected))
        frame = located(rows.engine, rows.frame, "ranked", "slice", owners, widened(edges), "bin")
        self._arrange(*self._counted(frame, owners, "counting"))

    def _first_edges(self, expected: Array) -> dict[int, Array]:
        """Quantiles of a sample. They decide how evenly the work is spread, and no figure."""
        rows = self.rows
        wanted = min(math.isqrt(rows.size), _MOST_RANGES) * _SAMPLED_PER_RANGE
        sample = rows.engine.sample(
            rows.frame.select("slice", "ranked"), min(wanted / rows.size, 1.0)
        )
        found = rows.engine.arrays(sample, "counting")
        order = np.lexsort((found["ranked"], found["slice"]))[::_SAMPLED_PER_RANGE]
        ranks = found["ranked"][order].astype(rows.scale.rank_type)
        parts = np.split(ranks, found["slice"][order].searchsorted(np.arange(1, rows.slices)))
        lowest = -np.inf if ranks.dtype.kind == "f" else np.iinfo(ranks.dtype).min
        always = np.append(expected, np.array(lowest, ranks.dtype))
        return {i: np.union1d(always, with_ties_apart(part)) for i, part in enumerate(parts)}

    @staticmethod
    def _flattened(by_slice: Mapping[int, Array]) -> tuple[Array, Array]:
        owners = np.repeat(list(by_slice), [len(each) for each in by_slice.values()])
        return owners, np.concatenate(list(by_slice.values()))

    def span(self, part: int) -> slice:
        """Where a slice's bins lie."""
        return slice(*self.owners.searchsorted([part, part + 1]).tolist())

    def of_slice(self, part: int) -> ScoreBins:
        return _taken(self.bins, self.span(part))

    def ranges(self, which: Array) -> Ranges:
        return Ranges(self.owners[which], self.bins.low[which], self.bins.high[which])

    def cut(self, edges: Array, parts: Sequence[int]) -> None:
        """Split bins until none of these slices has one that reaches across an edge."""
        low, high = self.bins.low, self.bins.high
        parents, inner = [], []
        for span in map(self.span, parts):
            places = low[span].searchsorted(edges) - 1 + span.start
            is_inside = (places >= span.start) & (high[places] >= edges)
            parents.append(places[is_inside])
            inner.append(edges[is_inside])
        divided = np.unique(np.concatenate(parents))
        if len(divided):
            sources, lows = (
                np.concatenate([divided, *parents]),
                np.concatenate([low[divided], *inner]),
            )
            order = np.lexsort((lows, sources))
            ranges = self.ranges(sources[order])._replace(low=lows[order])
            counted = self._counted(self.rows.within(ranges), ranges.owners, "counting")
            self._replace(divided, *counted)

    def ranks_at(self, wanted: Mapping[int, Places]) -> dict[int, list[Array]]:
        """Each slice's exact ranks at these places. Each is then a bin of its own."""
        running = self._running()
        places = [
            np.concatenate(
                [each[side] + running[side, self.span(part).start] for part, each in wanted.items()]
            )
            for side in (0, 1)
        ]
        self._isolate(places)
        running, found = self._running(), []
        for side in (0, 1):
            ranks = self.bins.low[running[side].searchsorted(places[side], "right") - 1]
            found.append(np.split(ranks, np.cumsum([len(each[side]) for each in wanted.values()])))
        return {part: [found[0][i], found[1][i]] for i, part in enumerate(wanted)}

    def _running(self) -> Array:
        """Each class's rows in all earlier bins, of any slice, and last its total."""
        return np.pad(self.bins.sums["rows"].cumsum(1), ((0, 0), (1, 0)))

    def _isolate(self, places: Places) -> None:
        """Split off the ties that hold these places. Only their bins' rows are sorted."""
        engine, running = self.rows.engine, self._running()
        holders = [running[side].searchsorted(places[side], "right") - 1 for side in (0, 1)]
        divided = np.unique(np.concatenate(holders))
        divided = divided[self.bins.divisible[divided]]
        if not len(divided):
            return
        ranges, rows = self.ranges(divided), self.rows.amounts()["rows"]
        counts = {f"rows{side}": of_class(rows, not side) for side in (0, 1)}
        frame, keys = with_ties(engine, self.rows.within(ranges), counts), []
        for side, name in enumerate(counts):
            is_open = self.bins.divisible[holders[side]]
            bins = holders[side][is_open]
            # Places are counted from 1 within each bin, which has a 0 for the rows before them.
            owners = np.r_[np.arange(len(divided)), divided.searchsorted(bins)]
            marks = np.r_[np.zeros(len(divided)), places[side][is_open] - running[side, bins] + 1]
            order = np.lexsort((marks, owners))
            passed, holds, up_to = f"passed{side}", f"holds{side}", f"{name}_up_to"
            frame = located(engine, frame, up_to, "bin", owners[order], marks[order], passed)
            frame = attached(engine, frame, passed, {holds: marks[order]})
            frame = frame.with_columns(nw.col(holds) > nw.col(up_to) - nw.col(f"{name}_tied"))
            keys += [passed, holds]
        self._replace(divided, *self._counted(frame, ranges.owners, "refining", keys))

    def _counted(
        self, frame: Frame, owners: Array, stage: str, keys: Sequence[str] = ()
    ) -> tuple[Array, ScoreBins]:
        """A bin for each value of `bin` and `keys`, and its slice."""
        amounts = self.rows.amounts()
        if self.rows.is_probability:
            amounts["chance"] = self.rows.chances()[0] * amounts["mass"]
        is_whole = amounts["mass"] is amounts["rows"]
        if is_whole:
            del amounts["mass"]
        types = {name: nw.Int64 if name == "rows" else nw.Float64 for name in amounts}
        found = self.rows.engine.arrays(
            frame.select(
                "bin",
                *keys,
                "is_positive",
                "ranked",
                **{f"sum_{n}": a for n, a in amounts.items()},
            )
            .group_by("bin", *keys, "is_positive")
            .agg(
                *(
                    nw.col(f"sum_{name}").max() if name == HEAVIEST else nw.col(f"sum_{name}").sum()
                    for name in amounts
                ),
                low=nw.col("ranked").min(),
                high=nw.col("ranked").max(),
            )
            .with_columns(*(nw.col(f"sum_{name}").cast(kind) for name, kind in types.items())),
            stage,
        )
        # Each bin came as one row for each class that it holds.
        labels = np.array([found[key] for key in ("bin", *keys)]).T
        _, firsts, bin_of = np.unique(labels, return_index=True, return_inverse=True, axis=0)
        low, high = found["low"][firsts], found["high"][firsts]
        np.minimum.at(low, bin_of, found["low"])
        np.maximum.at(high, bin_of, found["high"])
        sums = {name: np.zeros((2, len(firsts)), found[f"sum_{name}"].dtype) for name in amounts}
        for name, each in sums.items():
            each[1 - found["is_positive"], bin_of] = found[f"sum_{name}"]
        if is_whole:
            sums["mass"] = sums["rows"]
        rank_type = self.rows.scale.rank_type
        ends = (each.astype(rank_type) + rank_type.type(0) for each in (low, high))  # not -0.0
        return owners[found["bin"][firsts]], ScoreBins(sums, *ends)

    def _replace(self, divided: Array, owners: Array, pieces: ScoreBins) -> None:
        others = np.delete(np.arange(len(self.bins)), divided)
        kept = _taken(self.bins, others)
        sums = {name: np.hstack([each, pieces.sums[name]]) for name, each in kept.sums.items()}
        joined = ScoreBins(sums, np.r_[kept.low, pieces.low], np.r_[kept.high, pieces.high])
        self._arrange(np.r_[self.owners[others], owners], joined)

    def _arrange(self, owners: Array, bins: ScoreBins) -> None:
        order = np.lexsort((bins.low, owners))
        self.owners, self.bins = owners[order], _taken(bins, order)


def _taken(bins: ScoreBins, which: Array | slice) -> ScoreBins:
    sums = {name: each[:, which] for name, each in bins.sums.items()}
    return ScoreBins(sums, bins.low[which], bins.high[which])
