"""Joining the reference's bins that a log of rounded scores cannot tell apart."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.common.types import Array
from cutline.rules.reference.reference_bins import bin_starts, streams_of

# Of the rows on an edge's smaller side, which rounding may move across it. It is half the change
# in the odds that a sound rule is allowed.
_MOST_MOVED = 0.1
_SHARP = 0.01  # of all rows. Moved from one tenth to the next, they make a PSI of 0.002.


def in_coarser_bins(log: LogCounts) -> tuple[LogCounts, Array | None]:
    """And which of them begin sharply. It is None if the scores are fine enough for every edge."""
    reference = log.reference
    if log.step is None or not reference.size:
        return log, None
    is_kept, is_sharp = _blur(log, log.step)
    if is_kept.all() and is_sharp.all():
        return log, None
    (starts,) = is_kept.nonzero()

    def summed(amounts: Array) -> Array:
        return np.add.reduceat(amounts, starts, -1)

    def effective(mass: Array, rows: Array) -> Array:
        return _ratio(summed(mass) ** 2, summed(_ratio(mass**2, rows)))

    def mean(values: Array | None, mass: Array) -> Array | None:
        weights = mass + 1e-12  # an empty bin keeps its value
        return None if values is None else summed(values * weights) / summed(weights)

    joined = replace(
        reference,
        streams=streams_of(log.rule, np.bincount(reference.stream_of_bin[starts]).tolist()),
        actions=reference.actions[starts],
        edges=reference.edges[starts],
        mass=summed(reference.mass),
        rows=effective(reference.mass, reference.rows),
        class_mass=summed(reference.class_mass),
        class_rows=effective(reference.class_mass, reference.class_rows),
        chance=mean(reference.chance, reference.mass),
        cost=mean(reference.cost, reference.class_mass),
    )
    # The places after the last bin are those of the missing scores.
    places = np.r_[is_kept, np.ones(len(reference.streams), bool)].cumsum() - 1
    entries = log.entries._replace(bins=places[log.entries.bins])
    return replace(log, reference=joined, entries=entries), is_sharp[starts]


def _blur(log: LogCounts, step: float) -> tuple[Array, Array]:
    """Whether each bin's start is kept, and whether it is sharp.

    A rounded score reaches an edge from half a step below the first multiple that does. The rows
    between that and the edge are read from the reference, as if even within each bin.
    """
    reference, is_lower = log.reference, "<" in log.rule.comparison
    low, high = sorted(-each if is_lower else each for each in reference.score_range)
    is_zone_start = np.isnan(reference.edges)  # which is the rule's own, and stays
    is_kept, is_sharp = is_zone_start.copy(), np.ones(len(reference), bool)
    starts = np.concatenate([bin_starts(reference, e, is_lower) for e in reference.streams])
    smaller = _smaller_sides(reference.mass, is_zone_start)
    # Runs of bins whose scores rise. By expected cost, each zone may have any score.
    firsts = [each.bins.start for each in reference.streams]
    firsts = firsts if log.rule.rank_by == "score" else is_zone_start.nonzero()[0].tolist()
    for first, stop in pairwise([*firsts, len(reference)]):
        inner, below = slice(first + 1, stop), np.r_[0, reference.mass[first:stop].cumsum()]
        edges = starts[inner].clip(low, high)
        acting = (np.ceil(edges / step - 1e-9) - 0.5) * step
        moved = np.abs(np.interp(acting, np.r_[low, edges, high], below) - below[1:-1])
        is_kept[inner] |= moved <= _MOST_MOVED * smaller[inner]
        # Of the edges that act alike only one can be sharp, as no rounded score lies between them.
        order = np.where(is_kept[inner], moved, np.inf).argsort(kind="stable")
        is_best = np.isin(np.arange(len(edges)), order[np.unique(acting[order], True)[1]])
        is_sharp[inner] = (moved <= _SHARP * below[-1]) & (is_best | (moved == 0))
    return is_kept, is_sharp


def _smaller_sides(mass: Array, is_zone_start: Array) -> Array:
    """For each bin, its zone's mass before it or from it on, whichever is less."""
    zones, before = is_zone_start.cumsum() - 1, mass.cumsum() - mass
    before -= before[is_zone_start][zones]
    return np.minimum(before, np.bincount(zones, mass)[zones] - before).clip(0)


def _ratio(top: Array, bottom: Array) -> Array:
    found: Array = top / np.where(bottom > 0, bottom, np.inf)
    return found
