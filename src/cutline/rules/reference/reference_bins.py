"""Where a reference's bins begin, and which of them a row falls in."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from cutline.common.parallel import blocks, by_rows
from cutline.common.types import Array, Number, OnDisk
from cutline.ranking.confusion import FLAG, PASS, REVIEW
from cutline.ranking.scale import Scale
from cutline.rules.decider import UNDECIDED
from cutline.rules.reference.reference import Histogram, Reference, Stream
from cutline.rules.rule_parts import RuleParts

ZONES = (PASS, REVIEW, FLAG)  # from the least positive rows to the most
# Scores that are closer than this share of their size are one, as they may be in float32.
_SAME = 3e-7
_IN_CACHE = 1 << 16
_MOST_COMPARED = 100  # beyond this many edges, a binary search beats comparing with each


def zones_of(rule: RuleParts) -> list[int]:
    """The actions that the rule has, in the order of `ZONES`."""
    if rule.kind == "classes":
        return [REVIEW, FLAG]
    return list(ZONES) if rule._reviews else [PASS, FLAG]


def thresholds_of_streams(rule: RuleParts) -> list[tuple[Number, Number | None]]:
    pairs = [(cut.threshold, cut.review_threshold) for cut in rule.cuts]
    return pairs + [(rule.threshold, rule.review_threshold)] * (rule.kind == "binary")


def streams_of(rule: RuleParts, sizes: Sequence[int]) -> tuple[Stream, ...]:
    """`sizes` are the numbers of their bins."""
    spans = (slice(*ends) for ends in pairwise(np.cumsum([0, *sizes]).tolist()))
    pairs = zip(spans, thresholds_of_streams(rule), strict=True)
    return tuple(Stream(span, *thresholds) for span, thresholds in pairs)


def fits(reference: Reference, rule: RuleParts) -> bool:
    """Not where the rule's thresholds were changed after it was chosen."""
    same_zones = set(reference.actions.tolist()) == set(zones_of(rule))
    return same_zones and [each[1:] for each in reference.streams] == thresholds_of_streams(rule)


def far_limits(reference: Reference) -> tuple[float, float]:
    """A score beyond these is of another kind: half the range's width outside it."""
    low, high = (0.0, 1.0) if reference.is_probability else reference.score_range
    return low - (high - low) / 2, high + (high - low) / 2


def is_far(scores: Any, reference: Reference) -> Any:
    """For an array or an expression. Only a probability cannot be infinite: log-odds may."""
    low, high = far_limits(reference)
    is_beyond = (scores < low) | (scores > high)
    if reference.is_probability:
        return is_beyond
    return is_beyond & (scores > -math.inf) & (scores < math.inf)


def _edges_of(reference: Reference, stream: Stream) -> Array:
    """With the thresholds at which its zones begin."""
    review = stream.threshold if stream.review_threshold is None else stream.review_threshold
    zone_starts = np.where(reference.actions[stream.bins] == REVIEW, review, stream.threshold)
    edges = reference.edges[stream.bins]
    return np.where(np.isnan(edges), zone_starts, edges)


def bin_starts(reference: Reference, stream: Stream, lower_is_positive: bool) -> Array:
    """Rising from -inf, where the score alone decides. They are negated if lower is positive."""
    return np.r_[-np.inf, _edges_of(reference, stream)[1:] * (-1 if lower_is_positive else 1)]


def stream_histogram(reference: Reference, stream: Stream, rows: Array) -> Histogram:
    """Its own bins, where the score alone decides. `rows` has those of all streams' bins."""
    (own,) = (rows[stream.bins] > 0).nonzero()
    edges, held = _edges_of(reference, stream)[own][1:], stream.bins.start + own
    return Histogram(edges, rows[held].round(), reference.mass[held], reference.class_mass[0, held])


def edges_between(scores: Array, lower_is_positive: bool) -> Array:
    """A short decimal near the middle of each gap, so that no edge is a row's own score."""
    found = np.unique(scores[np.isfinite(scores)].astype(float)).tolist()
    edges = [
        round(low / 2 + high / 2, -math.floor(math.log10(half)))
        for low, high in pairwise(found)
        if (half := high / 2 - low / 2) > _SAME * max(abs(low), abs(high), 1e-30)
    ]
    return np.array(edges[::-1] if lower_is_positive else edges, float) + 0.0


def empty_reference(
    rule: RuleParts, edges: Sequence[Array] | None = None, is_probability: bool = False
) -> Reference:
    """Bins with no rows: one for each zone, or as many as each stream's `edges` mark off."""
    zones = zones_of(rule)
    if edges is None:
        edges = [np.empty(0)] * len(thresholds_of_streams(rule))
    starts = [np.tile(np.r_[np.nan, each], len(zones)) for each in edges]
    actions = np.concatenate([np.repeat(zones, len(each) + 1) for each in edges])
    none, by_class = np.zeros(len(actions)), np.zeros((2, len(actions)))
    return Reference(
        streams_of(rule, list(map(len, starts))),
        actions,
        np.concatenate(starts),
        mass=none,
        rows=none,
        class_mass=by_class,
        class_rows=by_class,
        chance=none if is_probability else None,
        cost=None,
        overall=Histogram(np.empty(0), *np.zeros((3, 1))),
        score_range=(-math.inf, math.inf),
        is_probability=is_probability,
        size=0,
    )


class BinLocator:
    """For one label's stream, or else for all streams, which then share the rows.

    A row's step is the number of `edges` that its score reaches.
    """

    def __init__(self, reference: Reference, rule: RuleParts, label: int = 0) -> None:
        span = reference.streams[label].bins if rule.kind == "labels" else slice(0, len(reference))
        # The reference's bin for each of its own. The last is for the rows with no action.
        self.places = np.r_[span.start : span.stop, len(reference) + label]
        streams, sign = reference.stream_of_bin[span] - label, -1 if "<" in rule.comparison else 1
        starts = sign * reference.edges[span]
        ascending = np.unique(starts[~np.isnan(starts)])
        self.edges = sign * ascending
        steps = np.where(np.isnan(starts), 0, ascending.searchsorted(starts, "right"))
        table = np.zeros((streams[-1] + 1, len(ZONES) - UNDECIDED, len(ascending) + 1), np.intp)
        table[streams, reference.actions[span] - UNDECIDED, steps] = range(len(starts))
        table[:, 0] = len(starts)
        self._table = np.maximum.accumulate(table, 2)

    def steps(self, ranks: Array, scale: Scale) -> Array:
        if isinstance(ranks, OnDisk):
            return by_rows(lambda block: self.steps(block, scale), ranks)
        edges = scale.edges(self.edges)[0]
        if len(edges) > _MOST_COMPARED:
            return edges.searchsorted(ranks, "right")
        steps, reached = np.zeros(len(ranks), np.int8), np.empty(len(ranks), bool)
        for block in blocks(len(ranks), _IN_CACHE):
            own, held, met = ranks[block], steps[block], reached[block]
            for edge in edges:
                held += np.greater_equal(own, edge, out=met).view(np.int8)
        return steps

    def bins(self, streams: Array | None, actions: Array, steps: Array) -> Array:
        """As indexes in `places`."""
        _, zones, width = self._table.shape
        places = np.subtract(actions, UNDECIDED, dtype=np.intp)
        if streams is not None:
            places += np.multiply(streams, zones, dtype=np.intp)
        places *= width
        places += steps
        return by_rows(self._table.take, places)
