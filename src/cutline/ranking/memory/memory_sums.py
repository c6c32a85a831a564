"""Reductions over the two sorted classes, in blocks that fit the cache."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from cutline.common.parallel import in_blocks, spread
from cutline.common.sorting import run_starts
from cutline.common.types import Array
from cutline.ranking.memory.sorted_class import SortedClass, count_below
from cutline.ranking.reductions import RocSteps, RowSum, ScoredRows, StepSum
from cutline.ranking.setting import Setting

_STEP_BLOCK = 1 << 15
_SHORT_TIE, _WORTH_STEPPING = 2, 1000
_ROW_BLOCK = 1 << 16


def over_steps(
    positive: SortedClass, negative: SortedClass, reductions: Sequence[StepSum]
) -> list[Array]:
    ranks = positive.ranks
    squares = "square" in positive.columns and any(each.needs_squares for each in reductions)

    def fold(span: tuple[int, int]) -> list[Array]:
        steps = _steps(positive, negative, *span, squares)
        return [np.array([*map(_combine(each), each.terms(steps))]) for each in reductions]

    if len(ranks) <= _STEP_BLOCK:
        return fold((0, len(ranks)))
    rows = len(ranks) + len(negative.ranks)
    if "mass" in positive.columns:
        # The running sums are made first, so that no two threads make the same one.
        wanted = [
            (s, name) for s in (negative, positive) for name in ("mass", "square")[: 1 + squares]
        ]
        spread(lambda each: each[0].running(each[1]), wanted, rows)
    # Blocks begin where a score does, so that no tie is split.
    starts = np.unique(ranks.searchsorted(ranks[::_STEP_BLOCK])).tolist()
    parts = spread(fold, list(pairwise([*starts, len(ranks)])), rows)
    return [
        _combine(each)(np.array(part))
        for each, part in zip(reductions, zip(*parts, strict=True), strict=True)
    ]


def _combine(reduction: StepSum) -> Callable[[Array], Array]:
    return np.maximum.reduce if reduction.peak else np.add.reduce


def _steps(
    positive: SortedClass, negative: SortedClass, start: int, stop: int, squares: bool
) -> RocSteps:
    ranks = positive.ranks[start:stop]
    tied = np.count_nonzero(ranks[1:] == ranks[:-1])
    bounds: Any = slice(start, stop + 1)
    if tied:
        firsts = run_starts(ranks)
        ranks, bounds = ranks[firsts], np.append(firsts + start, stop)
    below, up_to = _bracket(negative.ranks, ranks)
    positives, negatives = len(positive.ranks), len(negative.ranks)
    if not tied and "mass" not in positive.columns:
        neg = 0.0 if up_to is below else np.subtract(up_to, below, dtype=float)
        tp, tn = np.arange(positives - start, positives - stop, -1.0), below.astype(float)
        return RocSteps(1.0, neg, tp, tn, positives, negatives, 1.0, neg, tn)

    def sums(name: str) -> RocSteps:
        rising, tn = positive.below(name, bounds) * 1.0, negative.below(name, below) * 1.0
        neg = 0.0 if up_to is below else negative.below(name, up_to) - tn
        whole = positive.below(name, positives)
        return RocSteps(
            np.diff(rising), neg, whole - rising[:-1], tn, whole, negative.below(name, negatives)
        )

    mass = sums("mass")
    square = sums("square") if squares else mass
    return mass._replace(pos_square=square.pos, neg_square=square.neg, tn_square=square.tn)


def _bracket(ranks: Array, queries: Array) -> tuple[Array, Array]:
    """How many ranks lie below each query, and at or below it: one array if none is equal."""
    below = count_below(ranks, queries)
    (equal,) = (ranks.take(below, mode="clip") == queries).nonzero()
    if not len(equal):
        return below, below
    up_to = below.copy()
    # Most ties are short, as float32's are, and stepping over those is quicker than searching.
    for _ in range(_SHORT_TIE if len(equal) > _WORTH_STEPPING else 0):
        ahead = up_to[equal] + 1
        up_to[equal] = np.minimum(ahead, len(ranks))
        equal = equal.compress(ranks.take(ahead, mode="clip") == queries[equal])
    start, stop = below[0], ranks.searchsorted(queries[-1], "right")
    up_to[equal] = ranks[start:stop].searchsorted(queries[equal], "right") + start
    return below, up_to


def over_rows(
    classes: tuple[SortedClass, SortedClass], setting: Setting, reductions: Sequence[RowSum]
) -> list[Array]:
    def of_class(side: SortedClass, is_positive: bool) -> list[Array]:
        def fold(block: slice) -> list[list[float]]:
            chance, against = setting.chances(side.ranks[block])
            mass = side.columns["mass"][block] if "mass" in side.columns else None
            totals = []
            for each in reductions:
                keep = (chance > 0) & (against > 0) if each.interior else slice(None)
                terms = each.terms(ScoredRows(chance[keep], against[keep], is_positive))
                totals.append([np.sum(t if mass is None else t * mass[keep]) for t in terms])
            return totals

        parts = in_blocks(fold, len(side.ranks), _ROW_BLOCK) or [fold(slice(0))]
        return [np.sum(part, 0) for part in zip(*parts, strict=True)]

    return [np.array(pair) for pair in zip(*map(of_class, classes, (True, False)), strict=True)]
