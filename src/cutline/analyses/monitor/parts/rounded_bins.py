"""Joining the reference's bins that a log of rounded scores cannot tell apart."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.common.types import Array
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.reference_bins import streams_of

# Of the rows on an edge's smaller side, which rounding may move across it. It is half the change
# in the odds that a sound rule is allowed.
_MOST_MOVED = 0.1


def in_coarser_bins(log: LogCounts) -> LogCounts:
    """The same log, if its scores are fine enough for every edge."""
    reference = log.reference
    if log.decimals is None or not reference.size:
        return log
    is_kept = _sound_edges(reference, 10.0**-log.decimals, -1 if "<" in log.rule.comparison else 1)
    if is_kept.all():
        return log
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
    return replace(log, reference=joined, entries=entries)


def _sound_edges(reference: Reference, step: float, sign: int) -> Array:
    """Whether each bin's start divides rounded scores nearly as it does exact ones.

    A rounded score reaches an edge from half a step below the first multiple that does. The rows
    between that and the edge are read from the reference, as if even within each bin.
    """
    edges = sign * reference.edges
    low, high = sorted(sign * each for each in reference.score_range)
    is_kept = np.isnan(edges)  # a zone's start is the rule's own
    for first, stop in pairwise([*is_kept.nonzero()[0], len(edges)]):
        inner, below = edges[first + 1 : stop], np.r_[0, reference.mass[first:stop].cumsum()]
        acting = (np.ceil(inner / step - 1e-9) - 0.5) * step
        moved = np.abs(np.interp(acting, np.r_[low, inner, high], below) - below[1:-1])
        smaller = np.minimum(below, below[-1] - below)[1:-1]
        is_kept[first + 1 : stop] = moved <= _MOST_MOVED * smaller
    found: Array = is_kept
    return found


def _ratio(top: Array, bottom: Array) -> Array:
    found: Array = top / np.where(bottom > 0, bottom, np.inf)
    return found
