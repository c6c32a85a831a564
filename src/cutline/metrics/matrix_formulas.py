"""Metrics of a confusion matrix of any size, as formulas over its margins."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cutline.common.types import Array
from cutline.ranking.confusion import Confusion

COMPLEX_STEP = 1e-20  # so small that the method's own error is far below rounding


class Margins(NamedTuple):
    """Arrays with the classes on their first axis, and numbers that hold for every class."""

    correct: Array
    actual: Array
    predicted: Array
    total: Any
    total_predicted: Any  # the same, but for rounding, so that a lone class leaves exactly nothing
    # For ordered classes: the total distance of a class from its own predictions, and from all.
    distance: Any = 0.0
    chance_distance: Any = 0.0

    @classmethod
    def of(cls, matrix: Array) -> "Margins":
        actual, predicted = matrix.sum(1, float), matrix.sum(0, float)
        return cls(matrix.diagonal() * 1.0, actual, predicted, actual.sum(), predicted.sum())

    def against_rest(self) -> Confusion:
        fp, fn = self.predicted - self.correct, self.actual - self.correct
        return Confusion(self.correct, fp, fn, self.total - self.actual - fp)


class Formula(NamedTuple):
    """Some terms of each class alone, and a function of their sums over the classes.

    In this form the gradient takes time in proportion to the number of classes.
    """

    terms: Callable[[Margins], tuple[Any, ...]]
    finish: Callable[..., Any]
    power: int = 0  # of the distance between two classes, where that counts

    def __call__(self, matrix: Array) -> float:
        with np.errstate(all="ignore"):
            return float(self.finish(*map(np.sum, self.terms(self._margins(matrix)))))

    def _margins(self, matrix: Array) -> Margins:
        margins = Margins.of(matrix)
        if not self.power:
            return margins
        apart = _class_distances(len(matrix), self.power)
        return margins._replace(
            distance=(matrix * apart).sum(1), chance_distance=(apart * margins.predicted).sum(1)
        )

    def slopes(self, matrix: Array) -> Array:
        """How the metric moves with each cell of the matrix, by the complex step."""
        margins = self._margins(matrix)
        step = COMPLEX_STEP * margins.total
        nudges = 1j * step * np.eye(len(margins))[:, None].repeat(len(matrix), 1)
        nudged = Margins(
            *(np.reshape(m, (-1, 1)) + n for m, n in zip(margins, nudges, strict=True))
        )
        with np.errstate(all="ignore"):
            # Each class's nudge reaches the sums through its own terms only.
            pairs = zip(self.terms(margins), self.terms(nudged), strict=True)
            moved = self.finish(*(np.sum(term) + 1j * np.imag(own) for term, own in pairs))
            by = Margins(*np.nan_to_num(np.imag(moved) / step).T)
        cells: Array = np.add.outer(by.actual + np.sum(by.total + by.total_predicted), by.predicted)
        cells.flat[:: len(cells) + 1] += by.correct
        if self.power:
            apart = _class_distances(len(matrix), self.power)
            cells += apart * by.distance[:, None] + (apart * by.chance_distance).sum(1)
        return cells


def _class_distances(size: int, power: int) -> Array:
    """|true - predicted| ^ power for each cell, as a view of a single row."""
    row = np.abs(np.arange(1.0 - size, size)) ** power
    return sliding_window_view(row, size)[::-1]


def _hits(m: Margins) -> tuple[Any, ...]:
    return m.correct, m.actual


def _recalls(m: Margins) -> tuple[Any, ...]:
    """Of the classes that occur."""
    occurs = np.real(m.actual) > 0
    return np.where(occurs, m.correct / m.actual, 0), occurs


def _errors(m: Margins) -> tuple[Any, ...]:
    """Those made, and those that chance would make."""
    return m.actual - m.correct, m.actual * (m.total_predicted - m.predicted) / m.total


def _distances(m: Margins) -> tuple[Any, ...]:
    return m.distance, m.actual * m.chance_distance / m.total


def _products(m: Margins) -> tuple[Any, ...]:
    spreads = m.actual * (m.total - m.actual), m.predicted * (m.total_predicted - m.predicted)
    return m.correct, m.actual, m.actual * m.predicted, *spreads


def _correlation(correct: Any, total: Any, by_chance: Any, actual: Any, predicted: Any) -> Any:
    spreads = np.sqrt(actual), np.sqrt(predicted)
    agreement = correct * total - by_chance
    return np.where(spreads[0] * spreads[1] == 0, np.nan, agreement / spreads[0] / spreads[1])


def _rest(part: Any, whole: Any) -> Any:
    return 1 - part / whole


def ordinal_kappa(power: int) -> Formula:
    return Formula(_distances, _rest, power)


accuracy = Formula(_hits, np.divide)
error_rate = Formula(_hits, _rest)
balanced_accuracy = Formula(_recalls, np.divide)
kappa = Formula(_errors, _rest)
mcc = Formula(_products, _correlation)
