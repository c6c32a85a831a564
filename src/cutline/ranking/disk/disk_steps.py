"""The ROC curve's steps, for rows on disk."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np

from cutline.common.disk.disk_sorting import disk_order
from cutline.common.disk.disk_sums import DiskRuns
from cutline.common.parallel import spread
from cutline.common.query_progress import progress
from cutline.common.sorting import run_starts
from cutline.common.types import Array
from cutline.ranking.confusion import TN, TP
from cutline.ranking.memory.sorted_class import SortedClass, sums_between
from cutline.ranking.reductions import RocSteps, StepSum
from cutline.ranking.rows import Rows
from cutline.ranking.score_bins import at_cuts


@progress("summing")
def over_steps_on_disk(classes: Sequence[Any], reductions: Sequence[StepSum]) -> list[Array]:
    """Short ranges of scores alternate with the ties at their edges, which are one step each."""
    edges = np.union1d(*(side.ranks[:: side.ranks.scratch.block] for side in classes))
    bounds = [_around(side.ranks, edges) for side in classes]
    has_squares = "square" in classes[0].columns and any(e.needs_squares for e in reductions)
    names = ["mass", "square"][: 1 + has_squares]
    sums = {name: _sums(classes, bounds, name) for name in names}
    cuts = {name: at_cuts(each) for name, each in sums.items()}
    whole = cuts["mass"][TP, 0], cuts["mass"][TN, -1]

    def folded(parts: Sequence[Sequence[Array]]) -> list[Array]:
        """From pos, neg, tp and tn, of the masses and perhaps of their squares."""
        pos, neg, _, tn = parts[-1]
        steps = RocSteps._make([*parts[0], *whole, pos, neg, tn])
        return [np.array([*map(each.combine, each.terms(steps))]) for each in reductions]

    def of_range(place: int) -> list[Array]:
        spans = [slice(*each[place : place + 2].tolist()) for each in bounds]
        positives, negatives = (s.ranks[span] for s, span in zip(classes, spans, strict=True))
        scores = positives.take(starts := run_starts(positives))
        ends = np.append(starts, len(positives))
        below, up_to = negatives.searchsorted(scores), negatives.searchsorted(scores, "right")
        parts = []
        for name in names:
            own, other = (_running(s, span, name) for s, span in zip(classes, spans, strict=True))
            rising, tn = own(ends), other(below)
            tp = cuts[name][TP, place + 1] + (rising[-1] - rising[:-1])
            parts.append([np.diff(rising), other(up_to) - tn, tp, cuts[name][TN, place] + tn])
        return folded(parts)

    (filled,) = np.diff(bounds[0]).nonzero()
    rows = sum(len(side.ranks) for side in classes)
    found = spread(of_range, filled[filled % 2 == 0].tolist(), rows)
    ties = filled[filled % 2 == 1]  # the first positive is always at an edge
    found.append(folded([[*sums[n][:, ties], *cuts[n][[TP, TN]][:, ties]] for n in names]))
    return [
        each.combine(np.array(part))
        for each, part in zip(reductions, zip(*found, strict=True), strict=True)
    ]


def _around(ranks: Any, edges: Array) -> Array:
    inner = np.c_[ranks.searchsorted(edges), ranks.searchsorted(edges, "right")]
    return np.r_[0, inner.ravel(), len(ranks)]


def _sums(classes: Sequence[SortedClass], bounds: Sequence[Array], name: str) -> Array:
    found = (
        sums_between(side.columns[name], own) if name in side.columns else np.diff(own)
        for side, own in zip(classes, bounds, strict=True)
    )
    return np.array(list(found), float)


def _running(side: SortedClass, span: slice, name: str) -> Callable[[Array], Array]:
    """From places in the span to the column's sum before each."""
    if name not in side.columns:
        return lambda places: places.astype(float)
    return np.append(0.0, side.columns[name][span].cumsum()).take


@progress("ranking")
def at_own_steps(rows: Rows, of_steps: Callable[[RocSteps], Sequence[Any]]) -> Array:
    """For each row, what `of_steps` gives a positive or else a negative at the row's score."""
    order, mass = disk_order(cast(Any, rows.ranks)), rows.design.mass
    is_positive, runs = order(rows.is_positive), DiskRuns(order.ordered)
    amounts = 1.0 if mass is None else order(mass) * 1.0
    pos, neg = (runs.sums(each * amounts) for each in (is_positive, ~is_positive))
    rising, up_to = pos.cumsum(), neg.cumsum()
    steps = RocSteps(pos, neg, rising[-1] - rising + pos, up_to - neg, rising[-1], up_to[-1])
    return order.undo(np.where(is_positive, *map(runs.repeated, of_steps(steps))))
