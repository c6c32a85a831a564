"""Each row's influence on the averages of curve metrics over more than two classes.

Each class's scores are sorted once for all the averages. Rows between the same two positives have
the same influence, so a class leaves only a small table, and each row's place in it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.ordinals import located
from cutline.common.parallel import (
    BLOCK,
    binned,
    blocks,
    blockwise,
    by_rows,
    in_blocks,
    spread,
)
from cutline.common.types import Array, OnDisk
from cutline.metrics.class_metrics import CurveAverage
from cutline.metrics.definition import CurveMetric
from cutline.metrics.over_thresholds import average_precision, roc_auc
from cutline.metrics.values import curve_value, reductions_for, threshold_free_value, totals_of
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.memory.sorted_class import landmark_places
from cutline.ranking.memory.sorted_rows import SortedRows
from cutline.ranking.reductions import RocSteps
from cutline.ranking.sample import Sample
from cutline.uncertainty.curve_intervals import bin_statistic
from cutline.uncertainty.curve_slopes import (
    auc_slopes,
    delong_scales,
    precision_bias,
    precision_slopes,
)
from cutline.uncertainty.delong import PLACEMENTS
from cutline.uncertainty.influence import bin_slopes, grid_places, in_memory

# A class with more positives has only so many as edges, ever closer toward both ends. No bin then
# holds over 0.2% of them, and an interval's width changes by about as much at most.
_MOST_STEPS = 1024


class _ClassSlopes(NamedTuple):
    places: Array  # each row's
    slopes: Array  # (places, averages)
    values: list[float]
    biases: list[float]


class Influence(NamedTuple):
    by_row: Array
    bias: float = 0.0  # small classes all bias an average one way, so more of them do not shrink it


def curve_influences(averages: Sequence[CurveAverage], sample: ClassSample) -> dict[str, Influence]:
    """By the average's name. Their values are left in the sample's cache."""
    if averages:
        sample.scores("An average of curves")
    if np.count_nonzero(sample.class_mass) < 2:
        return {each.name: Influence(np.zeros_like(sample.truth, float)) for each in averages}
    by_steps = [a for a in averages if a.metric.of_auc or a.metric is average_precision]
    found = {}
    for alike in filter(None, [by_steps, *([a] for a in averages if a not in by_steps)]):
        slopes_of = _on_steps if alike is by_steps else _on_grid
        parts = sample.each_class(lambda index: slopes_of(alike, sample, index))  # noqa: B023
        shares = np.array([each.shares(sample) for each in alike]).T
        totals = _summed(parts, shares)
        for place, average in enumerate(alike):
            sample.cache[average.name] = np.array([part.values[place] for part in parts])
            bias = float(np.dot([part.biases[place] for part in parts], shares[:, place]))
            by_row = _with_class_shares(average, totals[place], sample)
            found[average.name] = Influence(by_row, bias)
    return found


def _on_grid(averages: Sequence[CurveAverage], sample: ClassSample, index: int) -> _ClassSlopes:
    """For a metric whose gradient has no formula."""
    (average,) = averages
    part = average.part(sample, index)
    slopes = bin_slopes(bin_statistic(average.metric, part), part.ranking.grid.mass)
    value = threshold_free_value(average.metric, part)
    return _ClassSlopes(grid_places(part.ranking), slopes.reshape(-1, 1), [value], [0.0])


def _on_steps(averages: Sequence[CurveAverage], sample: ClassSample, index: int) -> _ClassSlopes:
    scored = sample.scored(index)
    ranking = in_memory(scored.ranking)
    places, counts = _step_bins(ranking.numbered) if ranking.is_in_memory else _looked_up(ranking)
    # The table of classes shows each one's AUC and its interval, which need no second sort.
    totals_of(scored, reductions_for(scored, [roc_auc, *(a.metric for a in averages)]) | PLACEMENTS)
    parts = [each.part(sample, index) for each in averages]
    steps = {part: RocSteps.of(_bin_mass(part, places, counts)) for part in set(parts)}
    slopes = np.empty((counts.shape[1], 2, len(averages)))
    for place, (average, part) in enumerate(zip(averages, parts, strict=True)):
        slopes[:, 0, place], slopes[:, 1, place] = _step_slopes(average, part, steps[part])
    # With every positive's score an edge, the bins are the curve's own steps.
    is_exact = counts[0].sum() <= _MOST_STEPS
    values = [
        _value(each.metric, steps[part])
        if is_exact and part is not scored
        else threshold_free_value(each.metric, part)
        for each, part in zip(averages, parts, strict=True)
    ]
    unit = ranking.class_square[0] / ranking.class_mass[0]
    biases = [0.0 if a.metric.of_auc else precision_bias(steps[scored], unit) for a in averages]
    return _ClassSlopes(places, slopes.reshape(counts.size, -1), values, biases)


def _bin_mass(part: Sample, places: Array, counts: Array) -> Array:
    mass = in_memory(part.ranking).groups.mass
    return counts * 1.0 if mass is None else binned(places, mass, counts.size).reshape(-1, 2).T


def _value(metric: CurveMetric, steps: RocSteps) -> float:
    totals = np.array([term.sum() for term in metric.terms(steps, None)])
    return curve_value(metric, totals, steps.positives[0], steps.negatives[0])


def _step_slopes(average: CurveAverage, part: Sample, steps: RocSteps) -> tuple[Array, Array]:
    if (of_auc := average.metric.of_auc) is None:
        return precision_slopes(steps)
    own, others = delong_scales(part.ranking.class_mass, part.ranking.class_square)
    span = of_auc(1) - of_auc(0)
    # A class of one row shows no spread of its own. `_with_class_shares` gives it some.
    scales = [own * span if own == own else 0.0, others * span]
    return auc_slopes(steps, _value(roc_auc, steps), scales)


def _step_bins(rows: SortedRows) -> tuple[Array, Array]:
    """Bins that are in turn between positives' scores and at one. Some may be empty.

    Returns twice each row's bin, plus one for a negative; and each class's rows in each bin.
    """
    order, size, (positives,) = rows.order, len(rows.is_tied), rows.is_positive.nonzero()
    assert order is not None
    starts = positives[landmark_places(len(positives), _MOST_STEPS)]
    stops = starts + 1
    if np.count_nonzero(rows.is_tied[starts]) + np.count_nonzero(rows.is_tied[stops % size]):
        (fresh,) = np.append(~rows.is_tied, True).nonzero()
        following = fresh.searchsorted(starts, "right")
        starts, stops = fresh[following - 1], fresh[following]
    bounds = np.sort(np.concatenate([[0, size], starts, stops]))
    lengths, found = np.diff(bounds), np.diff(positives.searchsorted(bounds))
    codes = np.arange(1, 2 * len(lengths), 2, dtype=np.int16).repeat(lengths)
    places = np.empty(size, np.int16)

    def fill(block: slice) -> None:
        places[order[block]] = codes[block] - rows.is_positive[block]

    in_blocks(fill, size)
    return places, np.array([found, lengths - found])


def _looked_up(ranking: MemoryRanking) -> tuple[Array, Array]:
    """As `_step_bins`, for rows on disk."""
    positives = ranking.classes[0].ranks
    edges = np.unique(positives[landmark_places(len(positives), _MOST_STEPS)])

    def place(reached: Array, ranks: Array, is_positive: Array) -> Array:
        return 2 * (2 * reached - (edges.take(reached - 1) == ranks)) + ~is_positive

    is_positive, ranks = ranking.rows[:2]
    places = blockwise(place, np.int16, located(edges, ranks), ranks, is_positive)
    return places, binned(places, None, 4 * len(edges) + 2).reshape(-1, 2).T


def _summed(parts: Sequence[_ClassSlopes], shares: Array) -> Array:
    """Each average's sum over the classes of each row's slope: (averages, rows)."""
    tables = [part.slopes * share for part, share in zip(parts, shares, strict=True)]
    places, rows = [part.places for part in parts], len(parts[0].places)

    def of_block(*own: Array) -> Array:
        total = tables[0].take(own[0], 0)
        for table, each in zip(tables[1:], own[1:], strict=True):
            total += table.take(each, 0)
        return total.T

    if isinstance(places[0], OnDisk):
        return by_rows(of_block, *places)
    totals = np.empty((shares.shape[1], rows))

    def fill(block: slice) -> None:
        totals[:, block] = of_block(*(each[block] for each in places))

    spread(fill, blocks(rows, BLOCK // 10), rows * len(parts))
    return totals


def _with_class_shares(average: CurveAverage, total: Array, sample: ClassSample) -> Array:
    """Adds what a row does by way of its class, whatever its scores."""
    mass, truth, occurs = sample.class_mass, sample.truth, sample.class_mass > 0
    values, shares = average.class_values(sample), average.shares(sample)
    apart, per_mass = np.zeros(len(mass)), 1 / np.where(occurs, mass, 1)
    apart[occurs] = (values - values @ shares) * shares
    if average.how != "weighted":
        # Only in a weighted average does a row move its class's share. But where it is its class's
        # only row, its distance from the average stands in for the spread of that class's AUC.
        apart *= (mass**2.0 <= (1 + 1e-9) * sample.class_square) & (
            average.metric.of_auc is not None
        )
    if average.how == "ovo":
        # The balancing weights hold each class's total fixed, so its mean pull does not count.
        pulls = total if sample.groups.mass is None else total * sample.groups.mass
        apart -= binned(truth, pulls, len(mass)) * per_mass
    elif not apart.any():
        return total
    factors, added = per_mass if average.how == "ovo" else np.ones(len(mass)), apart * per_mass
    return blockwise(lambda own, of: own * factors.take(of) + added.take(of), float, total, truth)
