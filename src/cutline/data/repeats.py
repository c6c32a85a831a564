"""Telling, from the rows alone, that a table holds each case's prediction several times."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import blocks, gathered
from cutline.common.sorting import dense_codes, taken
from cutline.common.types import Array
from cutline.data.columns import Column

_MOST_REPEATS = 200  # twice what any guide to cross-validation asks for
_REPEATS = np.arange(_MOST_REPEATS, 1, -1)
_FEWEST_CASES = 20
_FEWEST_RUNS = 10  # of labels, whose order then recurs by chance less than once in a thousand
_GLANCE = 4096  # rows or pairs, which settle each of these questions
_CLEAR = 4.5  # standard errors, as up to 30 lengths of a repeat are tried
_BANDS = 16  # in narrower ones, few of a case's scores would stay
_MOST_SHUFFLED = 2_000_000  # rows; that search reads them all
_MOST_READ = 1 << 20  # labels of one repeat, that are held in memory to look for a pattern
_LEAST_FOLD = 5  # rows; folds that are dealt row by row recur too
_MOST_PLAIN_FOLDS = 11  # five times two folds cannot be told from the usual ten
_REPEAT_IN_NAME = re.compile(r"rep(?:eat)?[ _]?([0-9]+)", re.I)  # caret's Fold01.Rep2


class Repeats(NamedTuple):
    """Each row's case, its repeat, or both."""

    found_by: str  # "order", "column" or "stated"
    cases: Array | None = None
    codes: Array | None = None
    column: str | None = None


class Predictions(NamedTuple):
    labels: Array  # one whole or real number for each class, and one for a missing label
    outputs: Sequence[Column]  # a few of the columns of scores or predictions

    @classmethod
    def of(cls, labels: Column, outputs: Sequence[Column]) -> "Predictions":
        missing = labels.missing()
        values = labels.values if missing is None else np.where(missing, -np.inf, labels.values)
        return cls(values, outputs[:3])

    def in_order(self) -> Repeats | None:
        """Where whole repeats follow one another, or each case's predictions do."""
        size = len(self.labels)
        if size < 2 * _FEWEST_CASES:
            return None
        lengths = size // _REPEATS[size % _REPEATS == 0]
        lengths = lengths[lengths >= _FEWEST_CASES]
        if not len(lengths):
            return None
        stacked = next(filter(None, map(self._stacked, lengths.tolist())), None)
        return stacked or self._side_by_side() or self._shuffled(lengths)

    def _stacked(self, length: int) -> Repeats | None:
        labels = self.labels

        def recurs(span: slice) -> bool:
            later = labels[span.start + length : span.stop + length]
            return labels[span].tobytes() == later.tobytes()

        rows = len(labels) - length
        # Nearly always, the first few say no.
        if not recurs(slice(0, min(rows, 64))) or not all(map(recurs, blocks(rows))):
            return None
        firsts = _spread(rows)
        if _is_irregular(labels[: min(length, _MOST_READ)]):
            if not self._are_alike(firsts, firsts + length, if_constant=True):
                return None
            places = places_of(labels)
            return Repeats("order", places % length, places // length)
        # Labels that are sorted or alternate would recur anyway, and need not be the same cases'.
        firsts = _spread(length)
        later = (firsts + length, firsts + len(labels) - length)  # a pattern would drift
        if all(self._are_alike(firsts, each) for each in later) and self._beyond_pattern(length):
            return Repeats("order", None, places_of(labels) // length)
        return None

    def _beyond_pattern(self, length: int) -> bool:
        """Whether varied scores are nearer to the next repeat's than to their neighbours'."""
        rows = np.argsort(self.labels[: min(length, _GLANCE)], kind="stable")
        for column in self.outputs:
            own, later = (_numbers(column, each) for each in (rows, rows + length))
            if len(np.unique(own)) >= _FEWEST_CASES:
                with np.errstate(invalid="ignore"):
                    near, beside = abs(own - later), abs(np.diff(own))
                if np.count_nonzero(near[1:] < beside) > np.count_nonzero(near[1:] > beside):
                    return True
        return False

    def _side_by_side(self) -> Repeats | None:
        """Rows that are equal in everything are left as they are, since `counts` means the same."""
        labels = self.labels
        if labels[0] != labels[1] or any(_common_run(labels[:n]) == 1 for n in (64, 16 * _GLANCE)):
            return None
        length = math.gcd(_common_run(labels), len(labels))
        if not 2 <= length <= _MOST_REPEATS or not _is_irregular(
            labels[: length * _MOST_READ : length], 2 * _FEWEST_RUNS
        ):
            return None
        firsts = _spread(len(labels) // length) * length
        are_equal = all(
            np.array_equal(_numbers(each, firsts), _numbers(each, firsts + 1), equal_nan=True)
            for each in self.outputs
        )
        if are_equal or not self._are_alike(firsts, firsts + 1):
            return None
        places = places_of(labels)
        return Repeats("order", places // length, places % length)

    def _shuffled(self, lengths: Array) -> Repeats | None:
        """Whole repeats, each in an order of its own, as a loop over the folds leaves them."""
        if len(self.labels) > _MOST_SHUFFLED:
            return None
        labels, size = self.labels, len(self.labels)
        # One pass finds the lengths whose first repeat has its due share of the labels' sum.
        wide = np.float64 if labels.dtype.kind == "f" else np.int64
        sums = np.add.reduceat(labels, np.append(0, lengths), dtype=wide).cumsum()
        for length in lengths[sums[:-1] * (size // lengths) == sums[-1]].tolist():
            if labels[length : 2 * length].sum(dtype=wide) != labels[:length].sum(dtype=wide):
                continue
            codes = np.arange(len(self.labels)) // length
            is_likely = self._hold_the_same(codes) and not _is_pattern(self.labels[:length])
            if is_likely and any(self._is_too_even(each, codes) for each in self.outputs):
                return Repeats("order", None, codes)
        return None

    def _is_too_even(self, column: Column, codes: Array) -> bool:
        """Whether the groups' scores are spread more alike than independent samples' could be.

        It is the lower tail of Pearson's chi-squared over bands of each class's scores, by Wilson
        and Hilferty's cube root.
        """
        groups, statistic, freedom = int(codes[-1]) + 1, 0.0, 0
        classes, labels = dense_codes(self.labels)
        for members in (labels == each for each in range(min(len(classes), _BANDS))):
            values = column.values[members]
            bands = min(_BANDS, len(values) // (4 * groups) + 1)
            edges = np.sort(values)[np.arange(1, bands) * len(values) // bands]
            cells = edges.searchsorted(values, "right") * groups + codes[members]
            counts = np.bincount(cells, minlength=bands * groups).reshape(bands, groups)
            counts = counts[counts.any(1)]
            statistic += groups * np.sum(counts.var(1) / counts.mean(1))
            freedom += (len(counts) - 1) * (groups - 1)
        if freedom < _BANDS - 1 or len(np.unique(column.values[:_GLANCE])) < _FEWEST_CASES:
            return False
        variance = 2 / (9 * freedom)
        return bool((statistic / freedom) ** (1 / 3) < 1 - variance - _CLEAR * variance**0.5)

    def by_case(self, column: Column, within: Sequence[Column]) -> Repeats | None:
        """A case has one label and like scores, and is at most once in any fold of any repeat."""
        if column.missing() is not None:
            return None
        found, cases = dense_codes(column.values)
        if not _FEWEST_CASES <= len(found) < len(cases):
            return None
        size = len(cases)
        by_case = dense_codes(cases * size + places_of(cases))[0]
        is_again, order = ~_changes(by_case // size), by_case % size
        earlier, later = (taken(order, each)[is_again] for each in (slice(-1), slice(1, None)))
        some = _spread(len(earlier))
        if not self._are_alike(earlier[some], later[some], if_constant=True):
            return None
        if (self.labels[earlier] != self.labels[later]).any():
            return None
        are_same = (each.values[earlier] == each.values[later] for each in within)
        if within and reduce(np.logical_and, are_same).any():
            return None
        return Repeats("column", cases, None, column.name)

    def by_repeat(self, column: Column) -> Repeats | None:
        codes = dense_codes(column.values)[1]
        return Repeats("column", None, codes, column.name) if self._hold_the_same(codes) else None

    def by_fold(self, folds: Column) -> Repeats | None:
        if folds.missing() is not None:
            return None
        named = [_REPEAT_IN_NAME.search(str(each)) for each in folds.levels or ()]
        numbers = [int(each[1]) for each in named if each]
        if len(numbers) == len(named) and len(set(numbers)) > 1:
            codes = gathered(np.unique(numbers, return_inverse=True)[1], folds.values)
            return Repeats("column", None, codes, folds.name)
        for codes in filter(self._hold_the_same, _runs_of_folds(folds)):
            return Repeats("column", None, codes, folds.name)
        return None

    def _hold_the_same(self, codes: Array) -> bool:
        """Whether each group has just as many rows of each class, as repeats of one table do."""
        groups = int(codes.max()) + 1
        if not 2 <= groups <= len(codes) / _FEWEST_CASES or len(codes) % groups:
            return False
        classes, labels = dense_codes(self.labels)
        cells = codes.astype(np.int64) * len(classes) + labels
        counts = np.bincount(cells, minlength=groups * len(classes)).reshape(groups, -1)
        return bool((counts == counts[0]).all())

    def _are_alike(self, rows: Array, others: Array, if_constant: bool = False) -> bool:
        """Whether these pairs' scores go together within a class: Spearman's rho, Fisher's z."""
        classes, labels = dense_codes(self.labels[rows])
        sizes, spare = np.bincount(labels), max(len(rows) - len(classes) - 2, 0)
        for column in self.outputs:
            values = _numbers(column, np.array([rows, others]))
            ranks = np.sort(values, None).searchsorted(values) * 1.0
            one, other = (each - (np.bincount(labels, each) / sizes)[labels] for each in ranks)
            if not (scale := np.sqrt((one @ one) * (other @ other))):
                if if_constant:
                    return True
            elif one @ other / scale > np.tanh(_CLEAR / max(spare, 1) ** 0.5):
                return True
        return False


def _runs_of_folds(folds: Column) -> Iterator[Array]:
    """Ways to join folds into repeats: where their numbers start again, or so many at a time."""
    found, codes = dense_codes(folds.values)
    if len(codes) < _LEAST_FOLD * len(found):
        return
    is_start = np.concatenate([np.ones(1, bool), _changes(codes)])
    runs = np.count_nonzero(is_start)
    if len(found) < runs <= len(codes) / _LEAST_FOLD:
        yield (is_start.cumsum() - 1) // len(found)
    if len(found) > _MOST_PLAIN_FOLDS:
        if folds.levels and runs == len(found):  # Fold10 sorts before Fold2
            codes = gathered(np.argsort(codes[is_start][:]), codes)
        for each in range(3, min(len(found) // 2, 20) + 1):
            if len(found) % each == 0:
                yield codes // each


def places_of(rows: Array) -> Array:
    """As `np.arange`, but on disk if the rows are."""
    return np.ones_like(rows, np.int8).cumsum(dtype=np.int64) - 1


def _changes(values: Array) -> Array:
    """Whether each value but the first differs from the one before."""
    return taken(values, slice(1, None)) != taken(values, slice(-1))


def _spread(size: int) -> Array:
    return np.arange(0, size, -(-size // _GLANCE))


def _numbers(column: Column, rows: Array) -> Array:
    return column.values[rows].astype(np.float64)


def _common_run(labels: Array) -> int:
    """The longest length of which every run of one label, but the last, is a multiple."""
    return int(np.gcd.reduce(np.flatnonzero(_changes(labels)) + 1))


def _is_irregular(labels: Array, fewest_runs: int = _FEWEST_RUNS) -> bool:
    """Neither sorted nor a pattern, so that their order tells the cases."""
    codes = dense_codes(labels, narrow=True)[1]
    changes = np.count_nonzero(_changes(codes))
    by_chance = len(codes) - np.sum(np.bincount(codes) ** 2.0) / len(codes)
    return bool(changes >= max(fewest_runs, by_chance / 2)) and not _is_pattern(codes)


def _is_pattern(labels: Array) -> bool:
    """Whether they are a shorter run of labels again and again."""
    text = labels.tobytes()
    if len(labels) == _MOST_READ:  # perhaps cut off in the middle of a run
        return text.find(text[: len(text) // 2], 1) > 0
    return (2 * text).find(text, 1) < len(text)
