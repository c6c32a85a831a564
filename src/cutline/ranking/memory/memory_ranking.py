"""Ranked scores in memory: each class sorted once, and everything else read from that."""

from collections.abc import Sequence

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import gathered, in_blocks
from cutline.common.sorting import (
    distinct,
    run_starts,
    sort_in_place,
    sort_with_order,
    split_by,
    taken,
)
from cutline.common.types import Array, Number
from cutline.data.grouping import Grouping, RowGrouping
from cutline.ranking.confusion import FN, Tally, combiner
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.counting import count_flags
from cutline.ranking.memory.memory_sums import over_rows, over_steps
from cutline.ranking.memory.sorted_class import SortedClass, places_of, sums_between
from cutline.ranking.reductions import Reduction, RowSum, StepSum
from cutline.ranking.row_amounts import additive_columns, class_weighted
from cutline.ranking.rows import Rows, design_columns
from cutline.ranking.scale import ACTION_SCALE
from cutline.ranking.score_bins import ScoreBins, at_cuts
from cutline.ranking.setting import Setting

_PIECES = 16


class MemoryRanking(Ranking):
    rows: Rows

    def __init__(self, rows: Rows, setting: Setting) -> None:
        self.rows, self.setting = rows, setting
        # Plain rows carry nothing along, so their scores are sorted without row numbers.
        self._plain = rows.cost_flagged is None and all(each is None for each in rows.design)

    @lazy
    def classes(self) -> tuple[SortedClass, SortedClass]:
        rows = self.rows
        if self._plain:
            positives, negatives = split_by(rows.is_positive, rows.ranks)
            sort_in_place(positives, negatives)
            return SortedClass(positives, {}), SortedClass(negatives, {})
        ordered, order = sort_with_order(rows.ranks)
        is_positive = gathered(rows.is_positive, order)
        carried = (*rows.design[:2], rows.cost_flagged, rows.cost_passed)
        moments = self._design_columns(order[::-1])

        def side(ranks: Array, members: Array) -> SortedClass:
            columns = additive_columns(*(taken(each, members) for each in carried))
            return SortedClass(
                ranks, columns | {k: gathered(v, members) for k, v in moments.items()}
            )

        positive, negative = map(side, split_by(is_positive, ordered), split_by(is_positive, order))
        return positive, negative

    def _design_columns(self, descending: Array) -> dict[str, Array]:
        return design_columns(self.rows, descending)

    @lazy
    def class_mass(self) -> tuple[float, float]:
        return self.class_rows if self._plain else super().class_mass

    @property
    def class_square(self) -> tuple[float, float]:
        return self.class_mass if self._plain else super().class_square

    @lazy
    def class_rows(self) -> tuple[int, int]:
        if self.rows.design.counts is not None:
            return super().class_rows
        positives = int(np.count_nonzero(self.rows.is_positive))
        return positives, len(self.rows.ranks) - positives

    def _summed(self, edges: Array, chances: bool) -> ScoreBins:
        classes = [(side, places_of(side.ranks, edges)) for side in self.classes]
        sums = _sums(classes)
        if chances:
            sums["chance"] = np.array([sums_between(self._chances(s), b) for s, b in classes])
        classes = [(side, places) for side, places in classes if len(side.ranks)]
        lows = [side.ranks.take(places[:-1], mode="clip") for side, places in classes]
        highs = [side.ranks.take(places[1:] - 1, mode="clip") for side, places in classes]
        has_first, has_last = (places[1:] > places[:-1] for _, places in (classes[0], classes[-1]))
        low = np.where(has_first & (~has_last | (lows[0] < lows[-1])), lows[0], lows[-1])
        high = np.where(has_first & (~has_last | (highs[0] > highs[-1])), highs[0], highs[-1])
        return ScoreBins(sums, low, high)

    def _chances(self, side: SortedClass) -> Array:
        return np.multiply(self.setting.chances(side.ranks)[0], side.columns.get("mass", 1))

    def landmarks(self, size: int) -> Array:
        return distinct(*(side.landmarks(size // 2) for side in self.classes))

    def reweighed(self, class_weights: tuple[float, float] | None) -> Ranking:
        rows, design = self.rows, self.rows.design
        if class_weights is not None:
            weights = class_weighted(np.where, rows.is_positive, design.weights, class_weights)
            rows = rows._replace(design=design._replace(weights=weights))
        return MemoryRanking(rows, self.setting.reweighed(class_weights))

    def split(self, grouping: Grouping) -> Sequence[Ranking]:
        assert isinstance(grouping, RowGrouping)
        move, spans = grouping.places
        together = self.rows.take(move)
        setting = self.setting._replace(unlabelled=0)  # no part knows its share of those
        return [MemoryRanking(together.take(span), setting) for span in spans]

    def decided(self, grouping: Grouping | None, thresholds: Sequence[Sequence[Number]]) -> Ranking:
        assert isinstance(grouping, RowGrouping | None)
        ranks, scale = self.rows.ranks, self.setting.scale
        sides, passed = list(map(scale.edges, thresholds)), np.zeros(len(ranks), np.int32)

        def fill(block: slice) -> None:
            codes = grouping.codes[block].astype(np.intp) if grouping else 0
            for edges, reachable in sides:
                flags = ranks[block] >= edges[codes]
                passed[block] += flags if reachable.all() else flags & reachable[codes]

        in_blocks(fill, len(ranks))
        setting = self.setting._replace(scale=ACTION_SCALE)
        return MemoryRanking(self.rows._replace(ranks=passed), setting)

    def refined(self, bins: ScoreBins, which: Array) -> ScoreBins:
        low, high = bins.low[which], bins.high[which]
        inner = (side.inside(low, high, _PIECES) for side in self.classes)
        return self._occupied(distinct(bins.low, high, *inner))

    def finest(self) -> ScoreBins:
        pooled = np.concatenate([side.ranks for side in self.classes])
        sort_in_place(pooled)
        ranks, rows = pooled, np.zeros((2, len(pooled)), np.int64)
        sizes: Array | int = 1
        if (pooled[1:] == pooled[:-1]).any():
            starts = run_starts(pooled)
            ranks, sizes = pooled[starts], np.diff(starts, append=len(pooled))
            rows = np.zeros((2, len(starts)), np.int64)
        # Only the smaller class is looked up; the other has the rest of each bin.
        fewer = int(len(self.classes[1].ranks) < len(self.classes[0].ranks))
        np.add.at(rows[fewer], places_of(ranks, self.classes[fewer].ranks)[1:-1], 1)
        np.subtract(sizes, rows[fewer], out=rows[1 - fewer])
        if self._plain:
            return ScoreBins({"rows": rows, "mass": rows}, ranks, ranks)
        bounds = at_cuts(rows)[FN:]
        sums = _sums(list(zip(self.classes, bounds, strict=True)))
        return self._across_classes(ScoreBins(sums, ranks, ranks))

    def tally_at(self, threshold: Number) -> Tally:
        if not self._plain:
            return super().tally_at(threshold)
        (edge,), (reachable,) = self.setting.scale.edges([threshold])
        if reachable and "classes" not in self.__dict__:
            is_positive, ranks = self.rows[:2]
            parts = in_blocks(
                lambda part: count_flags(is_positive[part], ranks[part] >= edge), len(ranks)
            )
            mass = np.array(parts).sum(0)
        else:
            passed = (
                [side.ranks.searchsorted(edge) for side in self.classes]
                if reachable
                else self.class_rows
            )
            mass = np.array([*np.subtract(self.class_rows, passed), *passed])
        return Tally({"rows": mass, "mass": mass})

    def reduce(self, reductions: Sequence[Reduction]) -> list[Array]:
        by_step = [each for each in reductions if isinstance(each, StepSum)]
        totals = over_steps(*self.classes, by_step) if by_step else []
        if len(by_step) == len(reductions):
            return totals
        by_row = [each for each in reductions if isinstance(each, RowSum)]
        found: dict[Reduction, Array] = dict(zip(by_step, totals, strict=True))
        found.update(zip(by_row, over_rows(self.classes, self.setting, by_row), strict=True))
        return [found[each] for each in reductions]


def _sums(classes: list[tuple[SortedClass, Array]]) -> dict[str, Array]:
    rows = np.empty((2, len(classes[0][1]) - 1), np.int64)
    for counts, (_, places) in zip(rows, classes, strict=True):
        np.subtract(places[1:], places[:-1], out=counts)
    return {"rows": rows, "mass": rows} | {
        name: np.array(
            [sums_between(side.columns[name], places, combiner(name)) for side, places in classes]
        )
        for name in classes[0][0].columns
    }
