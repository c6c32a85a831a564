"""The kinds of metric for more than two classes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from cutline.common.types import Array
from cutline.metrics.definition import CountMetric, CurveMetric, Metric
from cutline.metrics.matrix_formulas import Formula
from cutline.metrics.values import threshold_free_value
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.sample import Sample


@dataclass(frozen=True, kw_only=True)
class ClassMetric(Metric, ABC):
    @abstractmethod
    def value(self, sample: ClassSample) -> float: ...


@dataclass(frozen=True, kw_only=True)
class MatrixMetric(ClassMetric):
    """A formula over the confusion matrix."""

    formula: Formula
    smooth: bool = True  # let a rare class's unseen errors count toward the variance
    averaged: tuple[CountMetric, str] | None = None  # where it is an average over the classes

    def value(self, sample: ClassSample) -> float:
        return self.formula(sample.matrix)


@dataclass(frozen=True, kw_only=True)
class RowMean(ClassMetric):
    """The mean of a value for each row."""

    per_row: Callable[[ClassSample], Array]

    def value(self, sample: ClassSample) -> float:
        return self.mean(self.per_row(sample), sample)

    @staticmethod
    def mean(values: Array, sample: ClassSample) -> float:
        return float(np.average(values, weights=sample.groups.mass))


@dataclass(frozen=True, kw_only=True)
class CurveAverage(ClassMetric):
    """A curve metric of each class that occurs, against the rest.

    `how` is "macro", "weighted", or "ovo" for Hand and Till's mean over pairs of classes.
    """

    metric: CurveMetric
    how: str

    def value(self, sample: ClassSample) -> float:
        return float(self.class_values(sample) @ self.shares(sample))

    def class_values(self, sample: ClassSample) -> Array:
        sample.scores("An average of curves")
        if self.name not in sample.cache:
            sample.cache[self.name] = np.array(sample.each_class(partial(self.of_class, sample)))
        values: Array = sample.cache[self.name]
        return values

    def of_class(self, sample: ClassSample, index: int) -> float:
        return threshold_free_value(self.metric, self.part(sample, index))

    def part(self, sample: ClassSample, index: int) -> Sample:
        # With every class weighing the same, one against the rest is the mean over its pairs.
        return sample.balanced(index) if self.how == "ovo" else sample.scored(index)

    def shares(self, sample: ClassSample) -> Array:
        mass = sample.class_mass[sample.class_mass > 0]
        return mass / mass.sum() if self.how == "weighted" else np.full(len(mass), 1 / len(mass))
