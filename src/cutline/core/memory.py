"""Ranked scores in memory: each class sorted once, and everything else read from that."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from cutline.core.cells import Cells, at_cuts
from cutline.core.columns import Array
from cutline.core.confusion import FN, Tally
from cutline.core.lazy import lazy
from cutline.core.parallel import gathered, in_blocks, spread
from cutline.core.ranking import Ranking
from cutline.core.reductions import Reduction, RowSum, Scored, Steps, StepSum
from cutline.core.rows import Rows, additive_columns, cluster_columns, taken
from cutline.core.scale import Number
from cutline.core.setting import Setting
from cutline.core.side import Side, sums_between
from cutline.core.sorting import distinct, run_starts, sort_in_place, sort_with_order, split_by

_STEP_BLOCK = 1 << 15
_WORTH_A_WINDOW = 2048
_PIECES = 16


class MemoryRanking(Ranking):
    rows: Rows

    def __init__(self, rows: Rows, setting: Setting) -> None:
        self.rows, self.setting = rows, setting
        weights, counts, clusters = rows.design
        # Plain rows carry nothing along, so their scores are sorted without row numbers.
        self._plain = weights is counts is clusters is rows.cost_flagged is None

    @lazy
    def _sides(self) -> tuple[Side, Side]:
        rows = self.rows
        if self._plain:
            positives, negatives = split_by(rows.is_positive, rows.ranks)
            sort_in_place(positives, negatives)
            return Side(positives, {}), Side(negatives, {})
        ordered, order = sort_with_order(rows.ranks)
        is_positive = gathered(rows.is_positive, order)
        carried = (*rows.design[:2], rows.cost_flagged, rows.cost_passed)
        moments = {} if rows.design.clusters is None else cluster_columns(rows, order[::-1])

        def side(ranks: Array, members: Array) -> Side:
            columns = additive_columns(*(taken(each, members) for each in carried))
            return Side(ranks, columns | {k: gathered(v, members) for k, v in moments.items()})

        positive, negative = map(side, split_by(is_positive, ordered), split_by(is_positive, order))
        return positive, negative

    @lazy
    def class_mass(self) -> tuple[float, float]:
        return self.class_rows if self._plain else super().class_mass

    @property
    def class_square(self) -> tuple[float, float]:
        return self.class_mass if self._plain else super().class_square

    @property
    def class_rows(self) -> tuple[int, int]:
        if self.rows.design.counts is not None:
            return super().class_rows
        positives = int(np.count_nonzero(self.rows.is_positive))
        return int(positives), len(self.rows.ranks) - int(positives)

    def cells(self, edges: Array, *, chances: bool = False) -> Cells:
        sides = [(side, _places(side.ranks, edges)) for side in self._sides]
        sums = _sums(sides)
        if chances:
            sums["chance"] = np.array([sums_between(self._chances(s), b) for s, b in sides])
        sides = [(side, places) for side, places in sides if len(side.ranks)]
        lows = [side.ranks.take(places[:-1], mode="clip") for side, places in sides]
        highs = [side.ranks.take(places[1:] - 1, mode="clip") for side, places in sides]
        has_first, has_last = (places[1:] > places[:-1] for _, places in (sides[0], sides[-1]))
        low = np.where(has_first & (~has_last | (lows[0] < lows[-1])), lows[0], lows[-1])
        high = np.where(has_first & (~has_last | (highs[0] > highs[-1])), highs[0], highs[-1])
        return Cells(sums, low, high)

    def _chances(self, side: Side) -> Array:
        return np.multiply(self.setting.chances(side.ranks)[0], side.columns.get("mass", 1))

    def coarse(self, size: int) -> Cells:
        edges = distinct(*(side.landmarks(size // 2) for side in self._sides))
        return self.cells(edges).occupied()

    def refined(self, cells: Cells, which: Array) -> Cells:
        low, high = cells.low[which], cells.high[which]
        inner = (side.inside(low, high, _PIECES) for side in self._sides)
        return self.cells(distinct(cells.low, high, *inner)).occupied()

    def finest(self) -> Cells:
        pooled = np.concatenate([side.ranks for side in self._sides])
        sort_in_place(pooled)
        ranks, rows = pooled, np.zeros((2, len(pooled)), np.int64)
        sizes: Array | int = 1
        if (pooled[1:] == pooled[:-1]).any():
            starts = run_starts(pooled)
            ranks, sizes = pooled[starts], np.diff(starts, append=len(pooled))
            rows = np.zeros((2, len(starts)), np.int64)
        # Only the smaller class is looked up; the other has the rest of each cell.
        fewer = int(len(self._sides[1].ranks) < len(self._sides[0].ranks))
        np.add.at(rows[fewer], _places(ranks, self._sides[fewer].ranks)[1:-1], 1)
        np.subtract(sizes, rows[fewer], out=rows[1 - fewer])
        if self._plain:
            return Cells({"rows": rows, "mass": rows}, ranks, ranks)
        bounds = at_cuts(rows)[FN:]
        return Cells(_sums(list(zip(self._sides, bounds, strict=True))), ranks, ranks)

    def tally_at(self, threshold: Number) -> Tally:
        if not self._plain:
            return super().tally_at(threshold)
        (edge,), (reachable,) = self.setting.scale.edges([threshold])
        tp = flagged = 0
        if reachable and "_sides" in self.__dict__:
            tp, fp = (len(side.ranks) - side.ranks.searchsorted(edge) for side in self._sides)
            flagged = tp + fp
        elif reachable:
            # One threshold needs no sort.
            def count(block: slice) -> tuple[int, int]:
                flags = self.rows.ranks[block] >= edge
                return np.count_nonzero(flags & self.rows.is_positive[block]), np.count_nonzero(
                    flags
                )

            tp, flagged = map(sum, zip(*in_blocks(count, len(self.rows.ranks)), strict=True))
        positives, negatives = self.class_mass
        mass = np.array([tp, flagged - tp, positives - tp, negatives - flagged + tp])
        return Tally({"rows": mass, "mass": mass})

    def reduce(self, reductions: Sequence[Reduction]) -> list[Array]:
        by_step = [each for each in reductions if isinstance(each, StepSum)]
        totals = self._over_steps(by_step) if by_step else []
        if len(by_step) == len(reductions):
            return totals
        by_row = [each for each in reductions if isinstance(each, RowSum)]
        found: dict[Reduction, Array] = dict(zip(by_step, totals, strict=True))
        found.update(zip(by_row, self._over_rows(by_row), strict=True))
        return [found[each] for each in reductions]

    def _over_steps(self, reductions: list[StepSum]) -> list[Array]:
        ranks = self._sides[0].ranks
        squares = not self._plain and any(each.needs_squares for each in reductions)

        def fold(span: tuple[int, int]) -> list[Array]:
            steps = self._steps(*span, squares)
            return [
                np.array([_combine(each)(term) for term in each.terms(steps)])
                for each in reductions
            ]

        if len(ranks) <= _STEP_BLOCK:
            return fold((0, len(ranks)))
        for name in {"mass", *["square"] * squares} & self._sides[0].columns.keys():
            spread(lambda side: side.running(name), self._sides, len(ranks))  # noqa: B023
        # Blocks begin where a score does, so that no tie is split.
        starts = np.unique(ranks.searchsorted(ranks[::_STEP_BLOCK])).tolist()
        parts = spread(fold, list(pairwise([*starts, len(ranks)])), len(self.rows.ranks))
        return [
            _combine(each)(np.array(part))
            for each, part in zip(reductions, zip(*parts, strict=True), strict=True)
        ]

    def _steps(self, start: int, stop: int, squares: bool) -> Steps:
        positive, negative = self._sides
        ranks = positive.ranks[start:stop]
        tied = np.count_nonzero(ranks[1:] == ranks[:-1])
        if tied:
            firsts = run_starts(ranks)
            ranks, bounds = ranks[firsts], np.append(firsts + start, stop)
        below, up_to = _bracket(negative.ranks, ranks)
        positives, negatives = len(positive.ranks), len(negative.ranks)
        if self._plain and not tied:
            neg = 0.0 if up_to is below else np.subtract(up_to, below, dtype=float)
            tp, tn = np.arange(positives - start, positives - stop, -1.0), below.astype(float)
            return Steps(1.0, neg, tp, tn, positives, negatives, 1.0, neg, tn)
        if not tied:
            bounds = np.arange(start, stop + 1)

        def sums(name: str) -> tuple[Array, ...]:
            rising, tn = positive.below(name, bounds) * 1.0, negative.below(name, below) * 1.0
            neg = 0.0 if up_to is below else negative.below(name, up_to) - tn
            whole = positive.below(name, positives), negative.below(name, negatives)
            return np.diff(rising), neg, whole[0] - rising[:-1], tn, *whole  # type: ignore[return-value]

        mass = sums("mass")
        square = sums("square") if squares and "square" in positive.columns else mass
        return Steps(*mass, square[0], square[1], square[3])  # type: ignore[call-arg]

    def _over_rows(self, reductions: list[RowSum]) -> list[Array]:
        def fold(side: Side, is_positive: bool, block: slice) -> list[list[float]]:
            chance, against = self.setting.chances(side.ranks[block])
            mass = side.columns["mass"][block] if "mass" in side.columns else None
            totals = []
            for each in reductions:
                keep = (chance > 0) & (against > 0) if each.interior else slice(None)
                terms = each.terms(Scored(chance[keep], against[keep], is_positive))
                totals.append([np.sum(t if mass is None else t * mass[keep]) for t in terms])
            return totals

        def of_class(side: Side, is_positive: bool) -> list[Array]:
            parts = in_blocks(
                lambda b: fold(side, is_positive, b), len(side.ranks), 2 * _STEP_BLOCK
            )
            parts = parts or [fold(side, is_positive, slice(0))]
            return [np.sum(part, 0) for part in zip(*parts, strict=True)]

        by_class = map(of_class, self._sides, (True, False))
        return [np.array(pair) for pair in zip(*by_class, strict=True)]

    def placements(self) -> Array:
        """For each row, the share of the other class that it outranks, a tie counting half."""
        rows = self.rows
        ordered, order = sort_with_order(rows.ranks)
        is_positive, mass = gathered(rows.is_positive, order), taken(rows.design.mass, order)
        starts = run_starts(ordered)
        shares = []
        for members in (~is_positive, is_positive):
            amounts = members.astype(float) if mass is None else members * mass.astype(float)
            if len(starts) < len(order):
                amounts = np.add.reduceat(amounts, starts)
            running = amounts.cumsum()
            share = (running - amounts / 2) / running[-1]
            tied = len(starts) < len(order)
            shares.append(np.repeat(share, np.diff(starts, append=len(order))) if tied else share)
        result = np.empty(len(order))
        result[order] = np.where(is_positive, *shares)
        return result


def _combine(reduction: StepSum) -> Callable[[Array], Array]:
    return np.maximum.reduce if reduction.peak else np.add.reduce


def _sums(sides: list[tuple[Side, Array]]) -> dict[str, Array]:
    rows = np.empty((2, len(sides[0][1]) - 1), np.int64)
    for counts, (_, places) in zip(rows, sides, strict=True):
        np.subtract(places[1:], places[:-1], out=counts)
    return {"rows": rows, "mass": rows} | {
        name: np.array([sums_between(side.columns[name], places) for side, places in sides])
        for name in sides[0][0].columns
    }


def _places(ranks: Array, edges: Array) -> Array:
    """0, then the number of ranks below each ascending edge, then the number of ranks."""
    places = np.empty(len(edges) + 2, np.int64)
    places[0], places[-1] = 0, len(ranks)

    def fill(block: slice) -> None:
        places[1:-1][block] = _below(ranks, edges[block])

    in_blocks(fill, len(edges), _STEP_BLOCK)
    return places


def _below(ranks: Array, queries: Array) -> Array:
    if len(queries) < _WORTH_A_WINDOW:
        return ranks.searchsorted(queries)
    # Ascending queries fall in a narrow window, which stays in the cache.
    start, stop = ranks.searchsorted(queries[[0, -1]]).tolist()
    return np.add(ranks[start:stop].searchsorted(queries), start)


def _bracket(ranks: Array, queries: Array) -> tuple[Array, Array]:
    """How many ranks lie below each query, and at or below it: one array if none is equal."""
    below = _below(ranks, queries)
    (equal,) = (ranks.take(below, mode="clip") == queries).nonzero()
    if not len(equal):
        return below, below
    up_to = below.copy()
    start = below[0]
    stop = ranks.searchsorted(queries[-1], "right")
    up_to[equal] = ranks[start:stop].searchsorted(queries[equal], "right") + start
    return below, up_to
