"""The ROC curve's steps, read from the sorted rows one span at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from cutline.common import parallel
from cutline.common.parallel import spread
from cutline.common.types import Array
from cutline.ranking.memory.sorted_class import sums_between
from cutline.ranking.memory.sorted_rows import SortedRows, StepPlaces
from cutline.ranking.reductions import RocSteps

Outcome = TypeVar("Outcome")
# For a span of the sorted rows: their masses and, if wanted and not the same, their squares.
Weigh = Callable[[slice], Sequence[Array]]


def for_each_span(
    work: Callable[[slice, RocSteps, float], Outcome], rows: SortedRows, weigh: Weigh | None
) -> list[Outcome]:
    """`work` on each span of rows, its steps among all the rows, and the positives above it."""
    size = len(rows.is_positive)
    within = partial(_counted, rows) if weigh is None else partial(_weighed, rows, weigh)
    if size <= parallel.BLOCK // 2:
        return [work(slice(0, size), _joined(within(slice(0, size))), 0.0)]
    spans = rows.spans()
    # Counts are known at a glance, so their steps need not wait in memory for the totals.
    kept = None if weigh is None else spread(within, spans, size)
    if kept is None:
        positives = [np.count_nonzero(rows.is_positive[span]) for span in spans]
        totals = np.array(
            [[(n, span.stop - span.start - n)] for n, span in zip(positives, spans, strict=True)]
        )
    else:
        totals = np.array([[(each.positives, each.negatives) for each in sums] for sums in kept])
    none = np.zeros((1, totals.shape[1]))
    from_here = np.concatenate([totals[::-1, :, 0].cumsum(0)[::-1], none])
    before = np.concatenate([none, totals[:, :, 1].cumsum(0)])

    def among_all(index: int) -> Outcome:
        sums = within(spans[index]) if kept is None else kept[index]
        for steps, above, below in zip(sums, from_here[index + 1], before[index], strict=True):
            np.add(steps.tp, above, out=steps.tp)
            np.add(steps.tn, below, out=steps.tn)
        whole = _joined(sums)._replace(positives=from_here[0, 0], negatives=before[-1, 0])
        return work(spans[index], whole, from_here[index + 1, 0])

    return spread(among_all, range(len(spans)), size)


def _joined(sums: Sequence[RocSteps]) -> RocSteps:
    """The steps of the masses, with those of the squares."""
    pos, neg, tp, tn, positives, negatives = sums[0][:6]
    square = sums[-1]
    return RocSteps(pos, neg, tp, tn, positives, negatives, square.pos, square.neg, square.tn)


def _counted(rows: SortedRows, span: slice) -> list[RocSteps]:
    starts, firsts, stops = rows.steps(span)
    size = span.stop - span.start
    if stops is None:
        tp = np.arange(len(starts), 0, -1.0)
        tn = tp + starts
        tn -= len(starts)
        return [RocSteps(1.0, 0.0, tp, tn, len(starts), size - len(starts))]
    pos = stops - firsts
    before = pos.cumsum() - pos
    positives = int(before[-1] + pos[-1])
    neg, tp, tn = (
        each.astype(float) for each in (firsts - starts, positives - before, starts - before)
    )
    return [RocSteps(pos.astype(float), neg, tp, tn, positives, size - positives)]


def _weighed(rows: SortedRows, weigh: Weigh, span: slice) -> list[RocSteps]:
    places = rows.steps(span)
    return [_summed(places, each.astype(float)) for each in weigh(span)]


def _summed(places: StepPlaces, amounts: Array) -> RocSteps:
    neg: Array | float = 0.0
    if places.stops is None:
        pos = amounts.take(places.starts)
        amounts[places.starts] = 0
        rising = tn = np.add.reduceat(amounts, np.concatenate([[0], places.starts])).cumsum()
    else:
        sums = sums_between(amounts, stretches(places, len(amounts)))
        pos, neg = sums[2::3].copy(), sums[1::3].copy()
        rising = np.delete(sums, slice(2, None, 3)).cumsum()
        tn = rising[::2].copy()
    tp = np.empty(len(pos))
    pos[::-1].cumsum(out=tp[::-1])
    return RocSteps(pos, neg, tp, tn[:-1], tp[0] if len(tp) else 0.0, rising[-1])


def stretches(places: StepPlaces, size: int) -> Array:
    """Bounds around each step's lower negatives, tied negatives and positives, then the rest."""
    starts, firsts, stops = places
    bounds = np.empty(3 * len(starts) + 2, np.int64)
    bounds[0], bounds[-1] = 0, size
    bounds[1:-1:3], bounds[2::3], bounds[3::3] = (
        starts,
        firsts,
        starts + 1 if stops is None else stops,
    )
    return bounds
