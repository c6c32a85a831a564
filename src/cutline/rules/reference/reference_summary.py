"""From sums over many narrow bins to a reference that is small and gives away no row."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import REVIEW
from cutline.ranking.zones import View
from cutline.rules.reference.reference import Histogram, Reference
from cutline.rules.reference.reference_bins import stream_histogram, streams_of, zones_of
from cutline.rules.rule_parts import RuleParts

FEWEST_ROWS = 5  # no figure describes fewer: the usual rule for the cells of a published table
_MOST_BINS, _FEWEST_BINS = 32, 4  # of a stream, besides one for each zone
_BINS_IN_ALL = 1200  # the streams share these, which keeps a file under about 100 KB
_DIGITS = 5

# The first axis of `NarrowBins.sums`. The first four are summed over all rows, and the others over
# the labelled positives and the labelled negatives.
ROWS, MASS, SQUARE, CHANCE = range(4)
CLASS_ROWS, CLASS_MASS, CLASS_SQUARE, COST_FLAGGED, COST_PASSED = (
    slice(start, start + 2) for start in range(4, 14, 2)
)
SUMS = 14


class NarrowBins(NamedTuple):
    """One stream, in ranges of scores that are the same in each zone."""

    edges: Array  # from the least positive score to the most
    sums: Array  # (SUMS, actions, len(edges) + 1)

    @classmethod
    def empty(cls, edges: Array) -> "NarrowBins":
        return cls(edges, np.zeros((SUMS, 3, len(edges) + 1)))


class Pricing(NamedTuple):
    constants: Sequence[float] | None  # of tp, fp, fn and tn. None where they vary by row.
    review_cost: float = 0


def summarised(
    rule: RuleParts,
    streams: Sequence[NarrowBins],
    overall: NarrowBins,
    extremes: Array,
    is_probability: bool,
    pricing: Pricing | None,
    design_effect: float = 1.0,
) -> Reference:
    """`extremes` are any scores, among which are the lowest and the highest."""
    wanted = min(max(_BINS_IN_ALL // len(streams), _FEWEST_BINS), _MOST_BINS)
    merged = [_merged(each, zones_of(rule), wanted) for each in streams]
    actions, edges, sums = (np.concatenate(each, -1) for each in zip(*merged, strict=True))
    cost = None if pricing is None else _mean_costs(sums, actions, pricing)
    labelled = slice(CLASS_ROWS.start, CLASS_SQUARE.stop)
    sums[labelled] = _blended(sums[labelled], sums[CLASS_ROWS].sum(0), actions)[0]
    sums[: labelled.start], is_exposed = _blended(sums[: labelled.start], sums[ROWS], actions)
    chance = _ratio(sums[CHANCE], sums[MASS])
    shares = _ratio(sums[CLASS_MASS], sums[CLASS_MASS].sum(0))
    class_rows = _ratio(sums[CLASS_MASS] ** 2, sums[CLASS_SQUARE])
    reference = Reference(
        streams_of(rule, [len(each[0]) for each in merged]),
        actions,
        edges,
        mass=rounded(sums[MASS]),
        rows=rounded(_ratio(sums[MASS] ** 2, sums[SQUARE]) / design_effect),
        class_mass=rounded(shares * sums[MASS]),
        class_rows=rounded(class_rows / design_effect),
        chance=rounded(np.where(is_exposed, chance.round(1), chance)) if is_probability else None,
        cost=cost,
        overall=_histogram(overall),
        score_range=_range_of(extremes),
        is_probability=is_probability,
        size=round(overall.sums[ROWS].sum() / (len(streams) if rule.kind == "labels" else 1)),
        design_effect=rounded(np.array(design_effect), 3).item(),
    )
    if len(streams) > 1 or rule.rank_by != "score":
        return reference
    # The one stream's own bins, as two sets of bins could differ by a single row.
    return replace(reference, overall=stream_histogram(reference, reference.streams[0], sums[ROWS]))


def rounded(values: Array, digits: int = _DIGITS) -> Array:
    """To so many significant digits, but never by more than to a whole number."""

    def of_one(value: float) -> float:
        return round(value, 0) if abs(value) >= 10**digits else float(f"{value:.{digits}g}")

    return np.reshape([of_one(each) for each in values.ravel().tolist()], values.shape)


def _ratio(top: Array, bottom: Array) -> Array:
    ratio: Array = np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)
    return ratio


def _merged(narrow: NarrowBins, zones: Sequence[int], wanted: int) -> tuple[Array, Array, Array]:
    """The actions, edges and sums of about `wanted` bins.

    They are even in the arcsine of the share that lies below, of each class and of all rows, which
    makes them narrow in every tail.
    """
    sums = narrow.sums[:, zones].reshape(SUMS, -1)
    masses = np.vstack([sums[MASS], sums[CLASS_MASS]])
    masses = masses[masses.any(1)] if masses.any() else masses + 1
    below = (masses.cumsum(1) - masses) / masses.sum(1, keepdims=True)
    # The small step keeps a tie from falling either way by the order in which it was summed.
    marks = (np.arcsin(below.clip(0, 1) ** 0.5).mean(0) / (np.pi / 2) * wanted + 1e-6).astype(int)
    width, starts = len(narrow.edges) + 1, []
    for first in range(0, sums.shape[1], width):
        zone = slice(first, first + width)
        starts += [first + each for each in _starts(sums[ROWS, zone], marks[zone])]
    zone_of, places = np.divmod(starts, width)
    edges = np.r_[np.nan, narrow.edges][places]
    return np.array(zones)[zone_of], edges, np.add.reduceat(sums, starts, 1)


def _starts(rows: Array, marks: Array) -> list[int]:
    """A bin begins where the mark changes, if that leaves enough rows on both sides."""
    starts, held, left, mark = [0], 0.0, float(rows.sum()), None
    (occupied,) = rows.nonzero()
    for place, size, own in zip(
        *(each.tolist() for each in (occupied, rows[occupied], marks[occupied])), strict=True
    ):
        if mark is None:
            mark = own
        elif own != mark and min(held, left) >= FEWEST_ROWS:
            starts.append(place)
            held, mark = 0.0, own
        held, left = held + size, left - size
    return starts


def _blended(sums: Array, rows: Array, actions: Array) -> tuple[Array, Array]:
    """The bins of too few rows share their sums, among those of one action, whose totals stay.

    Also gives which bins still describe too few, as their whole action has no more.
    """
    sums, is_exposed = sums.copy(), np.zeros(len(rows), bool)
    for action in np.unique(actions):
        own = (actions == action) & (rows > 0)
        thin = own & (rows < FEWEST_ROWS)
        if not thin.any():
            continue
        if rows[thin].sum() < FEWEST_ROWS and (own & ~thin).any():
            thin[np.where(own & ~thin, rows, np.inf).argmin()] = True
        sums[:, thin] = sums[:, thin].sum(1, keepdims=True) * rows[thin] / rows[thin].sum()
        is_exposed[thin] = rows[thin].sum() < FEWEST_ROWS
    return sums, is_exposed


def _mean_costs(sums: Array, actions: Array, pricing: Pricing) -> Array:
    """Where a class has no row in a bin, or too few in the whole zone, its mean over all bins."""
    as_flagged = View.OUTCOMES.counted[:, actions]
    reviews = pricing.review_cost * (actions == REVIEW)
    if pricing.constants is not None:
        flagged, passed = np.reshape(pricing.constants, (2, 2, 1))
        return np.add(np.where(as_flagged, flagged, passed), reviews)
    means = []
    for side, (rows, mass) in enumerate(zip(sums[CLASS_ROWS], sums[CLASS_MASS], strict=True)):
        totals = sums[COST_FLAGGED][side], sums[COST_PASSED][side]
        usual = np.where(as_flagged[side], *(each.sum() / (mass.sum() or 1) for each in totals))
        paid = np.where(as_flagged[side], *totals)
        (paid, mass), is_exposed = _blended(np.array([paid, mass]), rows, actions)
        means.append(np.where(is_exposed | (mass == 0), usual, _ratio(paid, mass)))
    return rounded(np.array(means) + reviews)


def _histogram(overall: NarrowBins) -> Histogram:
    together = NarrowBins(overall.edges, overall.sums.sum(1, keepdims=True))
    _, edges, sums = _merged(together, [0], _MOST_BINS)
    labelled = _blended(sums[CLASS_MASS], sums[CLASS_ROWS].sum(0), np.zeros(len(edges)))[0]
    positives = _ratio(labelled[0], labelled.sum(0)) * sums[MASS]
    return Histogram(edges[1:], sums[ROWS], rounded(sums[MASS]), rounded(positives))


def _range_of(scores: Array) -> tuple[float, float]:
    """Rounded outward, in steps of between a hundredth and a tenth of its width."""
    finite = scores[np.isfinite(scores)].astype(float)
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    half = high / 2 - low / 2 or abs(high)
    if not 1e-300 < half < 1e300:
        return low, high
    digits = -math.floor(math.log10(half / 5))
    step = 10.0**-digits
    down, up = math.floor(low / step) * step, math.ceil(high / step) * step
    return round(down, digits) + 0.0, round(up, digits) + 0.0
