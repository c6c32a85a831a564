"""Ranked scores in memory or on disk: sorted once, and everything else read from that."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import blockwise, gathered, in_blocks
from cutline.common.sorting import distinct, split_by, taken
from cutline.common.types import Array, Number, OnDisk
from cutline.data.design import Design
from cutline.data.group_totals import GroupTotals
from cutline.data.grouping import Grouping, RowGrouping
from cutline.ranking.confusion import FN, Tally, combiner
from cutline.ranking.interface import GRID, Ranking
from cutline.ranking.memory.counting import count_flags
from cutline.ranking.memory.memory_steps import Weigh
from cutline.ranking.memory.memory_sums import over_rows, over_steps
from cutline.ranking.memory.sorted_class import SortedClass, places_of, sums_between
from cutline.ranking.memory.sorted_rows import SortedRows, sorted_rows, sorted_with_order
from cutline.ranking.reductions import Reduction, RowSum, StepSum
from cutline.ranking.row_amounts import additive_columns, class_weighted
from cutline.ranking.rows import Rows, design_columns, moment_columns, moments_of_cells
from cutline.ranking.scale import ACTION_SCALE
from cutline.ranking.score_bins import ScoreBins, at_cuts
from cutline.ranking.setting import Setting

_PIECES = 16
_FEW_EDGES = 2  # those of a review zone


class MemoryRanking(Ranking):
    rows: Rows

    def __init__(self, rows: Rows, setting: Setting) -> None:
        self.rows, self.setting = rows, setting
        design = rows.design
        # Plain rows carry nothing along, so their scores are sorted without row numbers.
        self._plain = rows.cost_flagged is design.weights is design.counts is None
        self._whole_moments: dict[str, Array] = {}  # those of any bins, added up

    @lazy
    def ordered(self) -> SortedRows:
        if self._plain and "numbered" not in self.__dict__:
            return sorted_rows(*self.rows[:2])
        return self.numbered

    @lazy
    def numbered(self) -> SortedRows:
        """As `ordered`, with the place that each row came from."""
        return sorted_with_order(*self.rows[:2])

    def release(self) -> None:
        """Free the sorted rows, which are sorted again if they are needed."""
        for name in ("ordered", "numbered", "classes", "_sorted_sizes", "_moments"):
            self.__dict__.pop(name, None)
        if isinstance(self.rows.ranks, OnDisk):
            self.rows.ranks.known.clear()

    @lazy
    def groups(self) -> GroupTotals:
        return GroupTotals(self.rows.design)

    @lazy
    def classes(self) -> tuple[SortedClass, SortedClass]:
        if not self.is_in_memory:
            from cutline.ranking.disk.disk_classes import disk_classes

            return disk_classes(self.rows, self._plain)
        rows, ordered = self.rows, self.ordered
        ranks = split_by(ordered.is_positive, ordered.ranks())
        if self._plain:
            return SortedClass(ranks[0], {}), SortedClass(ranks[1], {})

        def by_class(values: Array | None) -> tuple[Any, Any]:
            return (None, None) if values is None else split_by(ordered.is_positive, values)

        costs = (taken(each, ordered.order) for each in (rows.cost_flagged, rows.cost_passed))
        carried = list(map(by_class, (*self._sorted_sizes[:2], *costs)))
        others = {k: by_class(taken(v, ordered.order)) for k, v in self._other_columns().items()}

        def side(at: int) -> SortedClass:
            columns = additive_columns(*(each[at] for each in carried))
            return SortedClass(ranks[at], columns | {k: v[at] for k, v in others.items()})

        return side(0), side(1)

    @lazy
    def _sorted_sizes(self) -> Design:
        """The weights and counts, by ascending rank."""
        return Design(*self.rows.design[:2]).take(self.numbered.order)

    def _other_columns(self) -> dict[str, Array]:
        """More amounts for the bins to sum, in the order of the rows."""
        return {}

    @lazy
    def _moments(self) -> list[dict[str, Array]]:
        """For each class, the sorted columns that give the design's moments at any threshold."""
        if not self.is_in_memory:
            from cutline.ranking.disk.disk_classes import class_moments

            return class_moments(self.rows)
        order = self.numbered.order
        assert order is not None
        of_level = partial(moment_columns, self.rows, descending=order[::-1])
        columns = design_columns(self.rows, self.groups, of_level)
        members = split_by(self.numbered.is_positive, order)
        return [{k: gathered(v, each) for k, v in columns.items()} for each in members]

    def weigh(self, squares: bool = False) -> Weigh | None:
        """None where each row counts as one."""
        weights, counts = self.rows.design[:2]
        if weights is counts is None:
            return None
        sizes, has_squares = self._sorted_sizes, squares and weights is not None

        def amounts(span: slice) -> list[Any]:
            design = sizes.take(span)
            return [design.mass, design.square] if has_squares else [design.mass]

        return amounts

    @lazy
    def class_mass(self) -> tuple[float, float]:
        design = self.rows.design
        if design.weights is None:
            return self.class_rows
        return self._by_class(lambda block: Design(*design[:2]).take(block).mass)

    @lazy
    def class_square(self) -> tuple[float, float]:
        design = self.rows.design
        if design.weights is None:
            return self.class_rows
        return self._by_class(lambda block: Design(*design[:2]).take(block).square)

    def _by_class(self, amounts_in: Callable[[slice], Any]) -> tuple[Any, Any]:
        def of_block(block: slice) -> list[Any]:
            sides = split_by(self.rows.is_positive[block], amounts_in(block)[:])
            return [each.sum() for each in sides]

        parts = in_blocks(of_block, len(self.rows.ranks)) or [[0, 0]]
        positives, negatives = np.sum(parts, 0).tolist()
        return positives, negatives

    @lazy
    def class_rows(self) -> tuple[int, int]:
        if (counts := self.rows.design.counts) is not None:
            return self._by_class(counts.__getitem__)
        positives = int(np.count_nonzero(self.rows.is_positive))
        return positives, len(self.rows.ranks) - positives

    @lazy
    def grid(self) -> ScoreBins:
        return self._across_classes(self._without_moments(self.landmarks(GRID))).occupied()

    def _summed(self, edges: Array, chances: bool) -> ScoreBins:
        bins = self._without_moments(edges, chances)
        if self.rows.design.is_independent:
            return bins
        return ScoreBins({**bins.sums, **self._moments_in(edges)}, bins.low, bins.high)

    def _moments_in(self, edges: Array) -> dict[str, Array]:
        """For a few bins, totalling the groups is far quicker than sorting them."""
        if len(edges) > _FEW_EDGES:
            places = [places_of(side.ranks, edges) for side in self.classes]
            return _column_sums(self._moments, places)
        if not len(edges) and self._whole_moments:
            return self._whole_moments
        cells = np.logical_not(self.rows.is_positive).view(np.uint8)
        for edge in edges:
            cells += (self.rows.ranks < edge).view(np.uint8) * np.uint8(2)
        moments = moments_of_cells(self.groups, cells, 2 * len(edges) + 2)
        by_bin = {name: each.reshape(-1, 2)[::-1].T for name, each in moments.items()}
        self._whole_moments = {name: each.sum(1, keepdims=True) for name, each in by_bin.items()}
        return by_bin

    def _without_moments(self, edges: Array, chances: bool = False) -> ScoreBins:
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
        sides, codes = list(map(scale.edges, thresholds)), grouping.codes if grouping else 0

        def count(own: Array, groups: Any) -> Array:
            found, places = np.zeros(len(own), np.int32), np.asarray(groups, np.intp)
            for edges, reachable in sides:
                flags = own >= edges[places]
                found += flags if reachable.all() else flags & reachable[places]
            return found

        passed = blockwise(count, np.int32, ranks, codes)
        setting = self.setting._replace(scale=ACTION_SCALE)
        return MemoryRanking(self.rows._replace(ranks=passed), setting)

    def refined(self, bins: ScoreBins, which: Array) -> ScoreBins:
        low, high = bins.low[which], bins.high[which]
        inner = (side.inside(low, high, _PIECES) for side in self.classes)
        return self._occupied(distinct(bins.low, high, *inner))

    def _distinct_ranks(self, most: int) -> Array | None:
        from cutline.ranking.disk.disk_classes import listed_ranks

        return listed_ranks(self.classes, most)

    def finest(self) -> ScoreBins:
        if not self.is_in_memory:
            return super().finest()
        ordered = self.ordered
        ranks, is_positive = ordered.ranks(), ordered.is_positive
        if np.count_nonzero(ordered.is_tied):
            (starts,) = (~ordered.is_tied).nonzero()
            ranks, rows = gathered(ranks, starts), _class_counts(is_positive, starts)
        else:
            rows = np.array([is_positive, ~is_positive]).view(np.int8)
        sums = {"rows": rows, "mass": rows}
        if self._plain and self.rows.design.is_independent:
            return ScoreBins(sums, ranks, ranks)
        places = at_cuts(rows)[FN:]
        sums = _sums(list(zip(self.classes, places, strict=True)))
        if not self.rows.design.is_independent:
            sums |= _column_sums(self._moments, places)
        return self._across_classes(ScoreBins(sums, ranks, ranks))

    def tally_at(self, threshold: Number) -> Tally:
        if not (self._plain and self.rows.design.is_independent):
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
        totals = self._over_steps(by_step) if by_step else []
        if len(by_step) == len(reductions):
            return totals
        by_row = [each for each in reductions if isinstance(each, RowSum)]
        found: dict[Reduction, Array] = dict(zip(by_step, totals, strict=True))
        found.update(zip(by_row, over_rows(self.classes, self.setting, by_row), strict=True))
        return [found[each] for each in reductions]

    def _over_steps(self, reductions: Sequence[StepSum]) -> list[Array]:
        if not self.is_in_memory:
            from cutline.ranking.disk.disk_steps import over_steps_on_disk

            return over_steps_on_disk(self.classes, reductions)
        weigh = None if self._plain else self.weigh(any(e.needs_squares for e in reductions))
        return over_steps(self.ordered, weigh, reductions)


def _sums(classes: list[tuple[SortedClass, Array]]) -> dict[str, Array]:
    rows = np.empty((2, len(classes[0][1]) - 1), np.int64)
    for counts, (_, places) in zip(rows, classes, strict=True):
        np.subtract(places[1:], places[:-1], out=counts)
    columns, bounds = zip(*((side.columns, places) for side, places in classes), strict=True)
    return {"rows": rows, "mass": rows} | _column_sums(columns, bounds)


def _column_sums(columns: Sequence[Mapping[str, Array]], places: Any) -> dict[str, Array]:
    """Each class's columns, summed between its places."""
    sides = list(zip(columns, places, strict=True))
    return {
        name: np.array([sums_between(own[name], bounds, combiner(name)) for own, bounds in sides])
        for name in columns[0]
    }


def _class_counts(is_positive: Array, starts: Array) -> Array:
    """The positives and the negatives from each start to the next."""
    counts, bounds = np.empty((2, len(starts)), np.int64), np.append(starts, len(is_positive))

    def fill(block: slice) -> None:
        ends = bounds[block.start : block.stop + 1]
        running = is_positive[ends[0] : ends[-1]].cumsum().take(ends[1:] - (ends[0] + 1))
        counts[0, block] = np.diff(running, prepend=0)
        np.subtract(np.diff(ends), counts[0, block], out=counts[1, block])

    in_blocks(fill, len(starts))
    return counts
