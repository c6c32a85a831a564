"""Ranked scores that stay in an engine."""

from collections.abc import Sequence

import narwhals as nw
import numpy as np

from cutline.common.lazy import lazy
from cutline.data.columns import Array
from cutline.ranking.confusion import combiner
from cutline.ranking.engines.bin_index import Atlas, Places
from cutline.ranking.engines.engine_rows import EngineRows
from cutline.ranking.engines.engine_sums import over_rows, over_steps
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.sorted_class import landmark_places, sums_between, with_ties_apart
from cutline.ranking.reductions import Reduction, RowSum, StepSum
from cutline.ranking.score_bins import Cells
from cutline.ranking.setting import Setting

MOST_LISTED = 5_000  # distinct scores that `finest` still gives one by one
_CURVE_CELLS = 2_048
_MOST_SHARED = 100_000  # new cells that one slice's question may make for the others
_PLACES_PER_SCAN, _FEWEST_PIECES = 4_096, 16


class Slices:
    """What the rankings of all slices share, so that one scan serves them all."""

    def __init__(self, rows: EngineRows, expected: Array) -> None:
        self.rows, self.expected = rows, expected
        self.totals: dict[Reduction, Array] = {}
        self.landmarks: dict[int, dict[int, list[Array]]] = {}  # by size, slice and class

    @lazy
    def atlas(self) -> Atlas:
        return Atlas(self.rows, self.expected)

    def along_with(self, part: int, cells: int) -> Sequence[int]:
        """The slices to answer when one asks for this many cells: all, as they will ask next."""
        return range(self.rows.slices) if cells * self.rows.slices <= _MOST_SHARED else [part]


class EngineRanking(Ranking):
    def __init__(self, shared: Slices, part: int, setting: Setting) -> None:
        self.shared, self._part, self.setting = shared, part, setting
        self._working = shared.rows.engine.working

    def _summed(self, edges: Array, chances: bool) -> Cells:
        with self._working():
            atlas = self.shared.atlas
            if not _are_between(edges, known := atlas.of_slice(self._part)):
                atlas.cut(edges, self.shared.along_with(self._part, len(edges)))
                known = atlas.of_slice(self._part)
        bounds = np.r_[0, known.low.searchsorted(edges), len(known)]
        sums = {
            name: np.array([sums_between(side, bounds, combiner(name)) for side in each])
            for name, each in known.sums.items()
            if chances or name != "chance"
        }
        return Cells(sums, known.low.take(bounds[:-1], mode="clip"), known.high[bounds[1:] - 1])

    def landmarks(self, size: int) -> Array:
        with self._working():
            atlas, found = self.shared.atlas, self.shared.landmarks.setdefault(size, {})
            if self._part not in found:
                wanted: dict[int, Places] = {}
                for part in self.shared.along_with(self._part, size):
                    totals = atlas.of_slice(part).sums["rows"].sum(1).tolist()
                    wanted[part] = [landmark_places(total, size // 2) for total in totals]
                found |= atlas.ranks_at(wanted)
        return np.unique(np.concatenate([*map(with_ties_apart, found[self._part])]))

    def reweighed(self, class_weights: tuple[float, float] | None) -> Ranking:
        shared = self.shared
        if class_weights is not None:
            with self._working():
                frame = shared.rows.frame
                weight = nw.when("is_positive").then(class_weights[0]).otherwise(class_weights[1])
                if "weight" in frame.collect_schema():
                    weight *= nw.col("weight")
                rows = shared.rows._replace(frame=frame.with_columns(weight=weight))
            shared = Slices(rows, shared.expected)
        return EngineRanking(shared, self._part, self.setting.reweighed(class_weights))

    def refined(self, cells: Cells, which: Array) -> Cells:
        # A scan costs the same however many pieces it makes, so few cells are cut into many.
        which = which & cells.divisible
        pieces = max(_PLACES_PER_SCAN // (int(which.sum()) or 1), _FEWEST_PIECES)
        places = []
        for rows in cells.sums["rows"]:
            held = which & (rows > 0)
            starts, sizes = (rows.cumsum() - rows)[held, None], rows[held, None]
            places.append(np.unique(starts + (sizes - 1) * np.arange(pieces + 1) // pieces))
        with self._working():
            found = self.shared.atlas.ranks_at({self._part: places})[self._part]
        return self._marked_off(cells.low, *map(with_ties_apart, found))

    def finest(self) -> Cells:
        return self.coarse(_CURVE_CELLS) if self._listed is None else self._marked_off(self._listed)

    @lazy
    def _listed(self) -> Array | None:
        """Every distinct rank, or None where there are too many to collect."""
        with self._working():
            atlas = self.shared.atlas
            span, known = atlas.span(self._part), atlas.of_slice(self._part)
            ranks = np.union1d(known.low, known.high)
            if len(ranks) <= MOST_LISTED and known.divisible.any():
                frame = atlas.rows.within(
                    atlas.ranges(np.flatnonzero(known.divisible) + span.start)
                )
                inner = frame.select("ranked").unique().head(MOST_LISTED + 1)
                found = atlas.rows.engine.arrays(inner, "refining")["ranked"]
                ranks = np.union1d(ranks, found.astype(ranks.dtype))
        return ranks if len(ranks) <= MOST_LISTED else None

    def _marked_off(self, *edges: Array) -> Cells:
        return self.cells(np.unique(np.concatenate(edges))).occupied()

    def reduce(self, reductions: Sequence[Reduction]) -> list[Array]:
        with self._working():
            totals = self.shared.totals
            unknown = [each for each in dict.fromkeys(reductions) if each not in totals]
            if by_step := [each for each in unknown if isinstance(each, StepSum)]:
                totals.update(zip(by_step, over_steps(self.shared.atlas, by_step), strict=True))
            if by_row := [each for each in unknown if isinstance(each, RowSum)]:
                totals.update(zip(by_row, over_rows(self.shared.rows, by_row), strict=True))
        return [totals[each][self._part] for each in reductions]


def _are_between(edges: Array, cells: Cells) -> bool:
    """Whether no edge lies inside a cell."""
    return bool((cells.low.searchsorted(edges) == cells.high.searchsorted(edges)).all())
