"""Whether the scores that a rule is given are like those that chose it.

Scores that are far from the reference get a caution. They are refused only where a change of scale
is the one explanation: the thresholds then mean nothing. The constants were set by the simulation
in benchmarks/simulation/scales.py.
"""

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError, ScoreShiftWarning
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.ranking.scale import Scale
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.reference_bins import (
    far_limits,
    stream_histogram,
    thresholds_of_streams,
)
from cutline.rules.reference.sampled_scores import NO_LIMITS, Sampled
from cutline.rules.reference.scale_phrases import SCALE
from cutline.rules.reference.score_rounding import step_of
from cutline.rules.rule_parts import RuleParts

FEWEST_ROWS = 30  # fewer have no distribution to speak of
# Each is a largest gap between two distribution functions (Kolmogorov and Smirnov).
_FAR, _UNEXPLAINED, _FITS, _LOOSEST_FIT = 0.2, 0.3, 0.08, 0.2
_RISK = 1e-3  # of noise alone exceeding its allowance
_FEWEST_EDGES = 5  # with fewer, too many distributions fit
_NO_PROBABILITY = (-0.5, 5)  # scores that only happened to lie in [0, 1] stay within these
_LEAST_SHARE, _FEWEST_VALUES = 0.01, 3  # less than this may be a few bad rows
_OF_THE_TOP, _BY_CHANCE = 0.2, 1e-6  # a share of the high scores, and its chance if none changed
_MISSED_ROWS = 5  # a tail that should hold more rows than this is seldom empty
_FOR_A_TAIL = 200  # rows
_POINTS = 10  # scores that were all above this are on a scale of points
_OF_ANY_COLUMN = ("placeholder", "no_probabilities")  # causes that one column of many can give
_FACTORS = (100, 1000, 10_000)
_PREVALENCES = np.linspace(0, 1, 21)[:, None]


class Cause(NamedTuple):
    """What has plainly happened to some scores: a phrase's key, and what fills it in."""

    cause: str
    factor: int = 1
    placeholder: float | None = None


class Doubt(NamedTuple):
    facts: Sequence[str]
    cause: Cause | None = None  # with one, the scores are refused
    columns: Sequence[str] = ()  # those at fault, if only some are

    @property
    def message(self) -> str:
        named = [SCALE.say("columns", columns=list(map(repr, self.columns)))] * bool(self.columns)
        if self.cause is None:
            return " ".join([*self.facts, *named, SCALE.say("look")])
        words = SCALE.say(self.cause.cause, **self.cause._asdict())
        told = [*self.facts, *named, words] if self.facts else [words, *named]
        return " ".join([*told, SCALE.say("go_on")])


class _Change(NamedTuple):
    key: str  # of its phrase
    undone: Array  # the scores as they would be without it
    is_plain: bool = False  # if those fit, no choice of rows could be the cause
    factor: int = 1


class ScaleCheck:
    def __init__(self, rule: RuleParts, reference: Reference) -> None:
        self._rule, self._reference, histogram = rule, reference, reference.overall
        self._limits, self._is_lower = far_limits(reference), "<" in rule.comparison
        # A last bin at each end, with no mass, holds what is beyond the reference's range.
        low, high = reference.score_range
        margin = high / 1e4 - low / 1e4
        ends = math.nextafter(low - margin, -math.inf), math.nextafter(high + margin, math.inf)
        first, last = ends[::-1] if self._is_lower else ends
        self._edges = np.r_[first, histogram.edges.clip(*ends), last]
        self._rows, mass, positives = (np.pad(each, 1) for each in histogram[1:])
        self._classes = np.array([positives, (mass - positives).clip(0)])
        # The rows that chose a rule are like it, whatever they were reweighted to.
        self._below = _shares_below(np.array([mass, self._rows]))
        effective = mass.sum() ** 2 / (mass**2 / self._rows.clip(1)).sum()
        self._size = min(effective, reference.size) / reference.design_effect
        self._possible = self._limits if reference.is_probability else NO_LIMITS
        self._ranked_edges: dict[object, tuple[Scale, Array]] = {}

    def of_label(self, place: int) -> "ScaleCheck | None":
        """One label's scores are not like all together. None if the reference has none of them."""
        reference = self._reference
        own = stream_histogram(reference, reference.streams[place], reference.rows)
        return ScaleCheck(self._rule, replace(reference, overall=own)) if own.rows.any() else None

    def sampled(self, columns: Sequence[Column]) -> Sampled:
        return Sampled.of(columns, self._possible)

    def enforce(self, columns: Sequence[Column], may_refuse: bool = True, level: int = 3) -> None:
        """Warn, as from `level` calls up, or raise."""
        values = columns[0].values
        if len(values) < FEWEST_ROWS and (
            not len(values) or self._limits[0] <= values.item(0) <= self._limits[1]
        ):
            return
        if doubt := self.doubt(self.sampled(columns), may_refuse):
            if doubt.cause:
                raise InputError(doubt.message)
            warnings.warn(doubt.message, ScoreShiftWarning, stacklevel=level)

    def doubt(self, sampled: Sampled, may_refuse: bool = True) -> Doubt | None:
        if sampled.is_grid:
            return None
        found = self._doubt(sampled.scores, may_refuse)
        is_of_all = found and found.cause and found.cause.cause not in _OF_ANY_COLUMN
        return self._in_columns(sampled, found) if found and not is_of_all else found

    def _in_columns(self, sampled: Sampled, found: Doubt) -> Doubt:
        """The same doubt with the columns at fault, and their own cause, if others are sound."""
        matrix, cuts = sampled.scores, self._rule.cuts
        beyond = ((matrix < self._possible[0]) | (matrix > self._possible[1])).sum(0)
        places = [at for at in (-beyond).argsort(kind="stable").tolist() if beyond[at]]
        if len(places) in (0, len(beyond)):
            return found
        if found.cause and self._rule.kind == "labels":
            checks = {at: self.of_label(at) for at in places}
            own = {at: e._doubt(matrix[:, [at]], True) for at, e in checks.items() if e}
            if refused := {at: each for at, each in own.items() if each and each.cause}:
                found = next(iter(refused.values()))
                places = [at for at, each in refused.items() if each.cause == found.cause]
        names = sampled.names
        if len(set(names)) < len(beyond):  # an array's columns go by the rule's names
            names = [str(cut.score or cut.name) for cut in cuts]
        return found._replace(columns=[names[at] for at in sorted(places)])

    def _doubt(self, every: Array, may_refuse: bool) -> Doubt | None:
        """With classes, the reference knows only the top score. All must be probabilities."""
        matrix = every.max(1, keepdims=True) if self._rule.kind == "classes" else every
        scores, is_probability = matrix[np.isfinite(matrix)], self._reference.is_probability
        rows = min(len(matrix), len(scores))
        may_refuse = may_refuse and len(matrix) >= FEWEST_ROWS
        if may_refuse and is_probability and (cause := _placeholder(every)):
            return Doubt([], cause)
        if not rows:
            return None
        ranged = every[np.isfinite(every)] if is_probability and every is not matrix else scores
        lowest, highest = float(ranged.min()), float(ranged.max())
        is_outside = is_probability and not self._limits[0] <= lowest <= highest <= self._limits[1]
        gap = 0.0 if rows < FEWEST_ROWS else self._gap(scores)
        is_far = gap > _FAR + _noise(rows, self._size)
        if not (is_far or is_outside):
            return None
        low, high = self._reference.score_range
        if is_probability and every is not matrix:
            low, high = 0.0, 1.0
        ranges = SCALE.say(
            "ranges",
            low=float(f"{lowest:.3g}"),
            high=float(f"{highest:.3g}"),
            then_low=low,
            then_high=high,
        )
        if may_refuse and rows >= FEWEST_ROWS and (cause := self._cause(every, scores, rows)):
            return Doubt([SCALE.say("refused"), ranges], cause)
        if not is_outside and self._gap_if_unrounded(scores) <= _FAR + _noise(rows, self._size):
            return None
        return Doubt([SCALE.say("far"), ranges if is_outside else self._widest_gap(scores)])

    def _counted(self, scores: Array) -> Array:
        """The scores in each bin, compared in their own type."""
        key = scores.dtype, bool(scores.dtype.metadata)
        if key not in self._ranked_edges:
            scale = Scale.comparing(self._rule.comparison, scores.dtype)
            self._ranked_edges[key] = scale, scale.edges(self._edges)[0]
        scale, edges = self._ranked_edges[key]
        return np.bincount(edges.searchsorted(scale.ranks(scores), "right"), None, len(edges) + 1)

    def _gap(self, scores: Array) -> float:
        return float(np.abs(_shares_below(self._counted(scores)) - self._below).max(1).min())

    def _gap_if_unrounded(self, scores: Array) -> float:
        """The least that it could be, if they are rounded and that leaves the decisions alone."""
        wide = scores.astype(float)
        if (step := step_of(wide, np.zeros(len(wide), int))) is None:
            return 1.0
        cuts = (e for pair in thresholds_of_streams(self._rule) for e in pair if e is not None)
        if any((np.abs(wide - each) < step / 2).mean() > _FAR for each in cuts):
            return 1.0
        ends = [_shares_below(self._counted(wide + each)) for each in (-step / 2, step / 2)]
        nearest = self._below.clip(np.min(ends, 0), np.max(ends, 0))
        return float(np.abs(nearest - self._below).max(1).min())

    def _widest_gap(self, scores: Array) -> str:
        now, then = _shares_below(self._counted(scores))[:-1], self._below[0, :-1]
        gaps = np.abs(now - then)
        at = int(gaps[1:-1].argmax()) + 1 if len(gaps) > 2 else int(gaps.argmax())
        test = f"{self._rule.comparison} {self._edges[at]:.6g}"
        return SCALE.say("shares", test=test, now=1 - now[at], then=1 - then[at])

    def _cause(self, matrix: Array, scores: Array, rows: int) -> Cause | None:
        """The change of scale, if one is plain."""
        wide, is_probability = scores.astype(float), self._reference.is_probability
        with np.errstate(all="ignore"):
            tried = [
                (self._misfit(each.undone, rows), at, each)
                for at, each in enumerate(self._changes(wide))
            ]
        gap, _, best = min(tried, default=(1.0, 0, _Change("", wide)))
        fits = gap <= min(_FITS + _noise(rows, self._size, 0.05), _LOOSEST_FIT)
        if fits and (best.is_plain or self._is_unexplained(scores, rows)):
            return Cause(best.key, best.factor)
        # Odds and distances may have lain in [0, 1] by chance, and their top rows go on from there.
        may_be_top = (
            wide.min() > self._reference.score_range[1] / 4 and np.median(wide) < _NO_PROBABILITY[1]
        )
        are_many = (fits or not may_be_top) and _are_beyond(matrix, *_NO_PROBABILITY)
        if self._rule.kind == "classes":
            are_many = _are_beyond(matrix, _NO_PROBABILITY[0], math.inf) or are_many
            matrix = matrix.max(1, keepdims=True)
        if is_probability and (are_many or (not may_be_top and self._passes_ceiling(matrix))):
            return Cause(best.key, best.factor) if fits else Cause("no_probabilities")
        are_probabilities = wide.min() >= 0 and wide.max() <= 1 and (wide % 1).any()
        if are_probabilities and self._reference.score_range[0] >= _POINTS and not self._is_lower:
            return Cause("probabilities_alone")
        return None

    def _passes_ceiling(self, matrix: Array) -> bool:
        """Whether too many of any column's high scores are well above 1, where none had been.

        Only the high ones are compared, so it does not matter how rare they are. If b of these and
        m of the reference's are alike, the k highest are all among the b with a chance of at most
        (b / (b + m))^k. The m are of the high-scoring class alone, which may have the longer tail.
        """
        floors = np.r_[self._edges, -np.inf] if self._is_lower else np.r_[-np.inf, self._edges]
        held = self._classes[int(self._is_lower)] / self._classes.sum(0).clip(1e-300) * self._rows
        floor = min(self._reference.score_range[1] / 2, floors[held > 0].max(initial=-np.inf))
        floor = floors[floors >= floor].min()
        before = held[floors >= floor].sum() / self._reference.design_effect
        for column in matrix.T:
            high = column[column >= floor]
            beyond = high[high > self._limits[1]]
            distinct = len(np.unique(beyond))  # a row that is repeated is no further evidence
            are_many = distinct >= _FEWEST_VALUES and len(beyond) >= _OF_THE_TOP * len(high)
            if are_many and (len(high) / (len(high) + before)) ** distinct < _BY_CHANCE:
                return True
        return False

    def _misfit(self, scores: Array, rows: int) -> float:
        """The gap, unless the scores stop short of a tail, as ones that were picked would."""
        counts = self._counted(scores)
        first, last = counts.nonzero()[0][[0, -1]]
        unreached = np.maximum(self._below[:, first - 1] * bool(first), 1 - self._below[:, last])
        gaps = np.abs(_shares_below(counts) - self._below).max(1)
        is_whole = unreached <= _MISSED_ROWS * (1 / rows + 1 / self._size)
        return float(np.where(is_whole & (len(self._edges) - 2 >= _FEWEST_EDGES), gaps, 1).min())

    def _changes(self, scores: Array) -> Iterator[_Change]:
        """What may have been done to the scores."""
        is_probability, (then_low, then_high) = (
            self._reference.is_probability,
            self._reference.score_range,
        )
        low, high = scores.min(), scores.max()
        is_in_unit, has_both_signs = low >= 0 and high <= 1, low < 0 < high
        is_over_one = is_probability and _are_beyond(scores[:, None], -math.inf, 1)
        for factor in (10, *_FACTORS) if is_over_one else _FACTORS:
            key = "percentages" if is_probability and factor == 100 else "multiplied"
            # The top rows of a heavy tail, as of odds, are much like all rows made larger.
            if is_probability or not 0 <= then_low < then_high / 100 or len(scores) >= _FOR_A_TAIL:
                yield _Change(key, scores / factor, factor=factor)
        # Small scores are the top ones where lower is positive, and usual in a group of low risk.
        for factor in () if (self._is_lower or self._rule.per) and not has_both_signs else _FACTORS:
            if not is_probability or high * factor <= 1 + 1e-6:
                yield _Change("divided", scores * factor, has_both_signs, factor)
        if is_probability and low < 0:
            yield _Change("log_odds", 1 / (1 + np.exp(-scores)))
        if is_probability and high <= 0:
            yield _Change("logarithms", np.exp(scores))
        if not is_probability and is_in_unit and then_low < -1:
            yield _Change("probabilities", np.log(scores / (1 - scores)), is_plain=True)
        # With scores on one side of a half alone, these may be the top rows of a good model.
        if is_probability and is_in_unit and (low < 0.5 < high or not then_low < 0.5 < then_high):
            yield _Change("other_class", 1 - scores)

    def _is_unexplained(self, scores: Array, rows: int) -> bool:
        """By any prevalence, even with only the rows above some score."""
        counts = self._counted(scores)
        first = int(counts.nonzero()[0][0])
        totals = self._classes.sum(1, keepdims=True)
        positives, negatives = self._classes / np.where(totals > 0, totals, 1)
        mixed = _PREVALENCES * positives + (1 - _PREVALENCES) * negatives
        mixed = np.vstack([mixed, self._classes.sum(0) / totals.sum()])
        mixed[:, :first] = 0
        # The batch begins somewhere within its first bin.
        mixed = np.vstack(
            [mixed * np.where(np.arange(len(counts)) == first, s, 1) for s in (1, 0.4, 0.1)]
        )
        mixed = mixed[mixed.any(1)]
        if not len(mixed):
            return True
        gap = np.abs(_shares_below(mixed) - _shares_below(counts)).max(1).min()
        return bool(gap > _UNEXPLAINED + _noise(rows, min(self._size, self._rows[first:].sum())))


def _placeholder(matrix: Array) -> Cause | None:
    """A value or two that no probability has, such as -1 or 999, in many rows of a column."""
    is_beyond = (matrix < _NO_PROBABILITY[0]) | (matrix > _NO_PROBABILITY[1])
    for column in np.flatnonzero(is_beyond.mean(0) >= _LEAST_SHARE):
        scores, own = matrix[:, column], is_beyond[:, column]
        values, rows = np.unique(scores[own], return_counts=True)
        # Rounded scores on another scale repeat too, but have neighbours between 1 and 5.
        is_apart = not ((scores[~own] < 0) | (scores[~own] > 1)).any()
        if is_apart and len(values) < _FEWEST_VALUES <= rows.max():
            return Cause("placeholder", placeholder=float(values[rows.argmax()]))
    return None


def _shares_below(masses: Array) -> Array:
    running = masses.cumsum(-1)
    shares: Array = running / running[..., -1:]
    return shares


def _noise(rows: float, other_rows: float, risk: float = _RISK) -> float:
    """The gap that two samples of one distribution exceed with this chance (Massart, 1990)."""
    return math.sqrt(math.log(2 / risk) / 2 * (1 / rows + 1 / other_rows))


def _are_beyond(matrix: Array, low: float, high: float) -> bool:
    """Whether enough of the scores are, in any one column."""
    is_beyond = ((matrix < low) | (matrix > high)) & np.isfinite(matrix)
    return any(
        len(np.unique(matrix[is_beyond[:, column], column])) >= _FEWEST_VALUES
        for column in np.flatnonzero(is_beyond.mean(0) >= _LEAST_SHARE)
    )


class BatchCheck:
    """For a file, whose scores are judged together once its last batch has been seen."""

    def __init__(self, check: ScaleCheck | None, may_refuse: bool = True) -> None:
        self._check, self._may_refuse = check, may_refuse
        self._batches: list[Sampled] = []
        self._doubt: Doubt | None = None

    def add(self, columns: Sequence[Column]) -> None:
        if self._check and len(columns[0]):
            self._batches.append(self._check.sampled(columns))

    def approve(self) -> None:
        if self._check and self._batches:
            self._doubt = self._check.doubt(Sampled.joined(self._batches), self._may_refuse)
        if self._doubt and self._doubt.cause:
            raise InputError(self._doubt.message)

    def tell(self, notify: Callable[[str], object] | None) -> None:
        """After the file is written, so that a warning which is made an error loses nothing."""
        if self._doubt and notify:
            notify(self._doubt.message)
        elif self._doubt:
            warnings.warn(self._doubt.message, ScoreShiftWarning, stacklevel=3)
