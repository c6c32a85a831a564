"""Metrics of a confusion matrix of any size, as formulas over its margins."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import Confusion


class Margins(NamedTuple):
    """Arrays with the classes on their first axis."""

    correct: Array
    actual: Array
    predicted: Array
    distances: Array  # the totals of |true - predicted| and of its square

    @classmethod
    def of(cls, matrix: Array) -> "Margins":
        matrix = matrix.astype(float)
        distances = [(matrix * class_distances(len(matrix), power)).sum() for power in (1, 2)]
        return cls(matrix.diagonal(), matrix.sum(1), matrix.sum(0), np.array(distances))

    @property
    def total(self) -> Any:
        return self.actual.sum(0)

    def against_rest(self) -> Confusion:
        fp, fn = self.predicted - self.correct, self.actual - self.correct
        return Confusion(self.correct, fp, fn, self.total - self.actual - fp)


Formula = Callable[[Margins], Any]


def class_distances(size: int, power: int) -> Array:
    places = np.arange(size)
    return np.abs(places[:, None] - places) ** float(power)


def accuracy(m: Margins) -> Any:
    return m.correct.sum(0) / m.total


def mcc(m: Margins) -> Any:
    agreement = m.correct.sum(0) * m.total - (m.actual * m.predicted).sum(0)
    spreads = [np.sqrt((side * (side.sum(0) - side)).sum(0)) for side in (m.actual, m.predicted)]
    return np.where(spreads[0] * spreads[1] == 0, np.nan, agreement / spreads[0] / spreads[1])


def kappa(m: Margins) -> Any:
    by_chance = (m.actual * (m.predicted.sum(0) - m.predicted)).sum(0) / m.total
    return 1 - (m.actual - m.correct).sum(0) / by_chance


def ordinal_kappa(power: int) -> Formula:
    def formula(m: Margins) -> Any:
        by_chance = (m.actual * (class_distances(len(m.actual), power) @ m.predicted)).sum(
            0
        ) / m.total
        return 1 - m.distances[power - 1] / by_chance

    return formula


def balanced_accuracy(m: Margins) -> Any:
    """The mean recall of the classes that occur."""
    occurs = np.real(m.actual) > 0
    return np.where(occurs, m.correct / m.actual, 0).sum(0) / occurs.sum(0)
