"""The scores cut into ranges, in each of which the labelled rows stand for the others.

This is post-stratification. The scores are first cut into stretches, each with no sign of an uneven
rate of labelling. Those are cut into short ranges, which narrows the intervals and leaves a rate
that varies unnoticed no room to bias them.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.sorting import run_starts
from cutline.common.types import Array
from cutline.ranking.memory.sorted_class import SortedClass
from cutline.ranking.partly.labelling_rate import (
    change_point,
    deviance,
    deviance_from_rest,
    gaps_among,
    is_luck,
)

# Ranges of m labels vary in size by chance, which adds about 1 / m to a variance. They hold the
# square root of the number of labels, but no more than two dozen toward the ends, where rare
# classes lie. A dozen there cost `choose` a tenth of the recall that it could guarantee.
_FEWEST_LABELS, _AT_THE_ENDS, _MOST_RANGES = 12, 24, 64
# Where the rate falls toward one end, its few labels stand for many rows and lie to one side of
# them. Ranges of twelve left a bias of a third of a standard error there. A deviance of 2 is
# Akaike's price of one more parameter.
_FEWEST_ON_A_SLOPE, _SIGN_OF_SLOPE = 2, 2.0
# A range stands out from its stretch at this deviance, which luck gives one range in ten.
_STANDS_OUT = 2.7
_SLIVER = 6  # a threshold that leaves fewer labels in a range moves that range's end instead


class Mark(NamedTuple):
    """A place along the scores, by what lies below it."""

    scores: int  # distinct scores that have a label
    rows: float  # of the unlabelled
    mass: float


class ScoreRange(NamedTuple):
    start: Mark
    stop: Mark
    is_firm: bool = True  # the rate of labelling may change at its start

    @property
    def is_gap(self) -> bool:
        return self.start.scores == self.stop.scores

    @property
    def rows(self) -> float:
        """The unlabelled ones, as for `mass`."""
        return self.stop.rows - self.start.rows

    @property
    def mass(self) -> float:
        return self.stop.mass - self.start.mass


class Unseen(NamedTuple):
    """Beside a threshold: rows that no label on their own side speaks for, as one heavy row."""

    edge: Any
    is_flagged: bool
    weight: float


class ScoreRanges:
    """For rows of one stratum. With `is_whole`, they all had one chance, whatever their score."""

    def __init__(self, labelled: SortedClass, unlabelled: SortedClass, is_whole: bool) -> None:
        self.unlabelled, self.is_whole = unlabelled, is_whole
        starts = run_starts(labelled.ranks) if len(labelled.ranks) else np.zeros(0, int)
        self.scores = labelled.ranks[starts]
        self.labels, self.labelled_mass = _below(labelled, np.r_[starts, len(labelled.ranks)])
        self._before, self._after = (
            _below(unlabelled, unlabelled.ranks.searchsorted(self.scores, side))
            for side in ("left", "right")
        )
        self._end = Mark(len(starts), *_below(unlabelled, len(unlabelled.ranks)).tolist())

    @lazy
    def ranges(self) -> list[ScoreRange]:
        """Ascending, with no threshold in mind."""
        if self.is_whole:
            return self.stretches
        return [
            part
            for each in self.stretches
            for part in ([each] if each.is_gap else self._shortened(each))
        ]

    @lazy
    def stretches(self) -> list[ScoreRange]:
        """The longest ranges that show no sign of an uneven rate of labelling."""
        start = Mark(0, 0.0, 0.0)
        if self.is_whole or not len(self.scores):
            return [ScoreRange(start, self._end)]
        found: list[ScoreRange] = []
        for place in gaps_among(self.labels, self._before[0], self._after[0], self._end.rows):
            gap = ScoreRange(*self._run(int(place)))
            found += [*self._by_rate(start, gap.start), gap]
            start = gap.stop
        return [*found, *self._by_rate(start, self._end)]

    def _run(self, place: int) -> tuple[Mark, Mark]:
        """The ends of the unlabelled rows between this labelled score and the one below it."""
        low = self._after[:, place - 1].tolist() if place else (0.0, 0.0)
        is_last = place == len(self.scores)
        return Mark(place, *low), self._end if is_last else Mark(
            place, *self._before[:, place].tolist()
        )

    def _labels_in(self, start: Mark, stop: Mark) -> float:
        return float(self.labels[stop.scores] - self.labels[start.scores])

    def _by_rate(self, start: Mark, stop: Mark) -> Iterator[ScoreRange]:
        """Binary segmentation: at a change if there is one, or else halfway along a slope."""
        waiting = [ScoreRange(start, stop)] * (start.scores < stop.scores)
        while waiting:
            part = waiting.pop()
            change = self._change_in(part)
            if mark := change or self._middle_of_slope(part):
                waiting += [ScoreRange(mark, part.stop, bool(change)), part._replace(stop=mark)]
            else:
                yield part

    def _shortened(self, stretch: ScoreRange) -> Iterator[ScoreRange]:
        usual = max(math.sqrt(self.labels[-1]), self.labels[-1] / _MOST_RANGES)
        waiting, (first, last, _) = [stretch], stretch
        while waiting:
            part = waiting.pop()
            beyond = min(self._labels_in(first, part.start), self._labels_in(part.stop, last))
            fewest = max(_FEWEST_LABELS, min(usual, max(beyond, _AT_THE_ENDS)))
            if mark := self._middle_of(part, fewest):
                waiting += [ScoreRange(mark, part.stop, False), part._replace(stop=mark)]
            else:
                yield part

    def _change_in(self, part: ScoreRange) -> Mark | None:
        first, last = part.start.scores + 1, part.stop.scores
        if first == last or not part.rows:
            return None
        ends = np.array([self._after[0, first - 1 : last - 1], self._before[0, first:last]])
        found = change_point(
            self.labels[first:last] - self.labels[first - 1],
            ends - part.start.rows,
            (self._labels_in(*part[:2]), part.rows),
        )
        return found and self._run(first + found[1])[found[0]]

    def _middle_of(self, part: ScoreRange, fewest: float) -> Mark | None:
        """Halfway through the labels, if that leaves `fewest` on each side."""
        low, high = self.labels[[part.start.scores, part.stop.scores]].tolist()
        place = int(self.labels.searchsorted((low + high) / 2))
        place -= bool(self.labels[place] + self.labels[place - 1] > low + high)
        if not low + fewest <= self.labels[place] <= high - fewest:
            return None
        below, above = self._run(place)
        return Mark(place, (below.rows + above.rows) / 2, (below.mass + above.mass) / 2)

    def _middle_of_slope(self, part: ScoreRange) -> Mark | None:
        """If there is any sign that its halves were labelled at other rates."""
        mark = self._middle_of(part, _FEWEST_ON_A_SLOPE) if part.rows else None
        if mark is None:
            return None
        labels = np.array([self._labels_in(part.start, mark), self._labels_in(mark, part.stop)])
        rows = labels + np.diff([part.start.rows, mark.rows, part.stop.rows])
        return mark if deviance(labels, rows) > _SIGN_OF_SLOPE else None

    def cut_at(self, edges: Sequence[Any]) -> tuple[list[ScoreRange], list[Unseen]]:
        """The ranges, also ending at these ranks, so that each side's size is known exactly."""
        ranges = self.ranges
        unseen: list[Unseen] = []
        if self.is_whole and len(self.scores):
            return ranges, unseen
        marks = [
            Mark(
                int(self.scores.searchsorted(edge)),
                *_below(self.unlabelled, self.unlabelled.ranks.searchsorted(edge)).tolist(),
            )
            for edge in edges
        ]
        for edge, mark in zip(edges, marks, strict=True):
            for place, part in enumerate(ranges):
                if part.start < mark < part.stop:
                    ranges, found = self._cut(ranges, place, mark, marks)
                    unseen += [Unseen(edge, *each) for each in found]
                    break
        return ranges, unseen

    def _cut(
        self, ranges: list[ScoreRange], place: int, mark: Mark, marks: list[Mark]
    ) -> tuple[list[ScoreRange], list[tuple[bool, float]]]:
        """A half with few labels or none joins its neighbour on the same side of the threshold."""
        whole, unseen = ranges[place], []
        halves = [whole._replace(stop=mark), ScoreRange(mark, whole.stop)]
        lower, upper = ranges[:place], ranges[place + 1 :]
        for is_flagged, half in zip((False, True), halves, strict=True):
            side, nearest = (upper, 0) if is_flagged else (lower, -1)
            beside = side[nearest] if side and half[is_flagged] not in marks else None
            if whole.is_gap:
                joins = beside is not None and self._explains(beside, half)
            elif half.is_gap:
                unseen.append((is_flagged, min(half.mass, self._weight_of(whole))))
                if beside is None:  # by chance, no row on this side has a label
                    return ranges, unseen
                joins = True
            else:
                is_loose = beside is not None and not (beside if is_flagged else half).is_firm
                joins = is_loose and self._labels_in(*half[:2]) < _SLIVER
            if beside is not None and joins:
                side[nearest] = (
                    half._replace(stop=beside.stop) if is_flagged else beside._replace(stop=mark)
                )
            else:
                side.insert(0 if is_flagged else len(side), half)
        return lower + upper, unseen

    def _explains(self, beside: ScoreRange, run: ScoreRange) -> bool:
        """Whether the rate in one range could have left the run beside it with no label."""
        if beside.is_gap or not beside.rows:
            return False
        labels = self._labels_in(*beside[:2])
        return bool(is_luck(run.rows, labels, labels + beside.rows))

    def _weight_of(self, part: ScoreRange) -> float:
        """What a labelled row of this range stands for, on average."""
        own = self.labelled_mass[part.stop.scores] - self.labelled_mass[part.start.scores]
        return float(own + part.mass) / self._labels_in(*part[:2])

    def smooth_factors(self, ranks: Array) -> Array:
        """How many times its own mass a labelled row of each rank stands for, in two ways.

        The first is over its whole stretch. The second, which is level, is over the ranges there
        that do not stand out from the rest; one that does keeps its own.
        """
        starts, stretches = (
            np.array([each.start.scores for each in parts if not each.is_gap], int)
            for parts in (self.ranges, self.stretches)
        )
        ends, within = np.r_[starts, len(self.scores)], stretches.searchsorted(starts, "right") - 1
        labels, own = np.diff(self.labels[ends]), np.diff(self.labelled_mass[ends])
        rows, mass = np.array([(r.rows, r.mass) for r in self.ranges if not r.is_gap]).T
        stands_out = deviance_from_rest(labels, rows, within) > _STANDS_OUT
        level = np.where(stands_out, len(stretches) + np.arange(len(starts)), within)
        factors = [1 + np.bincount(g, mass)[g] / np.bincount(g, own)[g] for g in (within, level)]
        return np.array(factors)[:, self.scores[starts[1:]].searchsorted(ranks, "right")]

    def gap_rows(self) -> list[slice]:
        """Where each gap lies among the sorted unlabelled rows."""
        ranks, ends = self.unlabelled.ranks, len(self.scores)
        return [
            slice(
                ranks.searchsorted(self.scores[place - 1], "right") if place else 0,
                ranks.searchsorted(self.scores[place]) if place < ends else len(ranks),
            )
            for place in (each.start.scores for each in self.stretches if each.is_gap)
        ]


def _below(side: SortedClass, indexes: Any) -> Array:
    """The rows and the mass below each index."""
    return np.array([side.below("rows", indexes), side.below("mass", indexes)], float)
