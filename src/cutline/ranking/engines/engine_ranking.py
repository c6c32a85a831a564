"""Ranked scores that stay in an engine."""

from collections.abc import Sequence
from typing import NoReturn

import narwhals as nw
import numpy as np

from cutline.common.lazy import lazy
from cutline.common.types import Array, Number
from cutline.data.grouping import Grouping
from cutline.ranking.confusion import combiner
from cutline.ranking.engines.bin_index import BinIndex, Places
from cutline.ranking.engines.engine_grouping import EngineGrouping
from cutline.ranking.engines.engine_rows import EngineRows
from cutline.ranking.engines.engine_sums import over_rows, over_steps
from cutline.ranking.engines.expressions import attached, where, widened
from cutline.ranking.interface import FLAGGED_RANK, MOST_SHARED_BINS, REVIEWED_RANK, Ranking
from cutline.ranking.memory.sorted_class import landmark_places, sums_between, with_ties_apart
from cutline.ranking.reductions import Reduction, RowSum, StepSum
from cutline.ranking.row_amounts import class_weighted
from cutline.ranking.scale import ACTION_SCALE
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting

_PLACES_PER_SCAN, _FEWEST_PIECES = 4_096, 16


class SharedScans:
    """What the rankings of all slices share, so that one scan serves them all."""

    def __init__(self, rows: EngineRows, expected: Array) -> None:
        self.rows, self.expected = rows, expected
        self.totals: dict[Reduction, Array] = {}
        self.landmarks: dict[int, dict[int, list[Array]]] = {}  # by size, slice and class

    @lazy
    def index(self) -> BinIndex:
        return BinIndex(self.rows, self.expected)

    def along_with(self, part: int, bins: int) -> Sequence[int]:
        """The slices to answer when one asks for this many bins: all, as they will ask next."""
        return range(self.rows.slices) if bins * self.rows.slices <= MOST_SHARED_BINS else [part]


class EngineRanking(Ranking):
    def __init__(self, shared: SharedScans, part: int, setting: Setting) -> None:
        self.shared, self._part, self.setting = shared, part, setting
        self._working = shared.rows.engine.working

    def __reduce__(self) -> NoReturn:
        raise self.shared.rows.engine.cannot("be_pickled")

    def _summed(self, edges: Array, chances: bool) -> ScoreBins:
        with self._working():
            index = self.shared.index
            if not _are_between(edges, known := index.of_slice(self._part)):
                index.cut(edges, self.shared.along_with(self._part, len(edges)))
                known = index.of_slice(self._part)
        bounds = np.r_[0, known.low.searchsorted(edges), len(known)]
        sums = {
            name: np.array([sums_between(side, bounds, combiner(name)) for side in each])
            for name, each in known.sums.items()
            if chances or name != "chance"
        }
        return ScoreBins(sums, known.low.take(bounds[:-1], mode="clip"), known.high[bounds[1:] - 1])

    def landmarks(self, size: int) -> Array:
        with self._working():
            index, found = self.shared.index, self.shared.landmarks.setdefault(size, {})
            if self._part not in found:
                wanted: dict[int, Places] = {}
                for part in self.shared.along_with(self._part, size):
                    totals = index.of_slice(part).sums["rows"].sum(1).tolist()
                    wanted[part] = [landmark_places(total, size // 2) for total in totals]
                found |= index.ranks_at(wanted)
        return np.unique(np.concatenate([*map(with_ties_apart, found[self._part])]))

    def reweighed(self, class_weights: tuple[float, float] | None) -> Ranking:
        shared = self.shared
        if class_weights is not None:
            with self._working():
                frame = shared.rows.frame
                weights = nw.col("weight") if "weight" in frame.collect_schema() else None
                weight = class_weighted(where, nw.col("is_positive"), weights, class_weights)
                rows = shared.rows._replace(frame=frame.with_columns(weight=weight))
            shared = SharedScans(rows, shared.expected)
        return EngineRanking(shared, self._part, self.setting.reweighed(class_weights))

    def split(self, grouping: Grouping) -> Sequence[Ranking]:
        assert isinstance(grouping, EngineGrouping)
        with self._working():
            shared = SharedScans(grouping.sliced(self.shared.rows), self.shared.expected)
        return [EngineRanking(shared, part, self.setting) for part in range(len(grouping.keys))]

    def decided(self, grouping: Grouping | None, thresholds: Sequence[Sequence[Number]]) -> Ranking:
        assert isinstance(grouping, EngineGrouping)
        rows, passed = self.shared.rows, []
        arrays: dict[str, Array] = {}
        for side, each in enumerate(thresholds):
            edges, reachable = self.setting.scale.edges(each)
            arrays |= {f"edge{side}": widened(edges), f"reach{side}": reachable.astype(np.int32)}
            flags = nw.col("ranked") >= nw.col(f"edge{side}")
            passed.append(flags.cast(nw.Int32) * nw.col(f"reach{side}"))
        with self._working():
            frame = attached(rows.engine, grouping.sliced(rows).frame, "slice", arrays)
            ranked = nw.sum_horizontal(passed).cast(nw.Int64)
            frame = frame.with_columns(ranked=ranked, slice=nw.lit(0, nw.Int32))
            frame = frame.select(rows.frame.collect_schema().names())
        decided = rows._replace(frame=frame, scale=ACTION_SCALE, is_probability=False)
        shared = SharedScans(decided, np.array([REVIEWED_RANK, FLAGGED_RANK], np.int32))
        return EngineRanking(shared, 0, self.setting._replace(scale=ACTION_SCALE))

    def refined(self, bins: ScoreBins, which: Array) -> ScoreBins:
        # A scan costs the same however many pieces it makes, so few bins are cut into many.
        which = which & bins.divisible
        pieces = max(_PLACES_PER_SCAN // (int(which.sum()) or 1), _FEWEST_PIECES)
        places = []
        for rows in bins.sums["rows"]:
            held = which & (rows > 0)
            starts, sizes = (rows.cumsum() - rows)[held, None], rows[held, None]
            places.append(np.unique(starts + (sizes - 1) * np.arange(pieces + 1) // pieces))
        with self._working():
            found = self.shared.index.ranks_at({self._part: places})[self._part]
        return self._marked_off(bins.low, *map(with_ties_apart, found))

    def _distinct_ranks(self, most: int) -> Array | None:
        with self._working():
            index = self.shared.index
            span, known = index.span(self._part), index.of_slice(self._part)
            ranks = np.union1d(known.low, known.high)
            if len(ranks) <= most and known.divisible.any():
                frame = index.rows.within(
                    index.ranges(np.flatnonzero(known.divisible) + span.start)
                )
                inner = frame.select("ranked").unique().head(most + 1)
                found = index.rows.engine.arrays(inner, "refining")["ranked"]
                ranks = np.union1d(ranks, found.astype(ranks.dtype))
        return ranks if len(ranks) <= most else None

    def _marked_off(self, *edges: Array) -> ScoreBins:
        return self.bins(np.unique(np.concatenate(edges))).occupied()

    def reduce(self, reductions: Sequence[Reduction]) -> list[Array]:
        with self._working():
            totals = self.shared.totals
            unknown = [each for each in dict.fromkeys(reductions) if each not in totals]
            if by_step := [each for each in unknown if isinstance(each, StepSum)]:
                totals.update(zip(by_step, over_steps(self.shared.index, by_step), strict=True))
            if by_row := [each for each in unknown if isinstance(each, RowSum)]:
                totals.update(zip(by_row, over_rows(self.shared.rows, by_row), strict=True))
        return [totals[each][self._part] for each in reductions]


def _are_between(edges: Array, bins: ScoreBins) -> bool:
    """Whether no edge lies inside a bin."""
    return bool((bins.low.searchsorted(edges) == bins.high.searchsorted(edges)).all())
