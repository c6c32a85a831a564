"""The kinds of metric for more than two classes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cutline.common.parallel import spread
from cutline.common.types import Array
from cutline.data.design import Design
from cutline.metrics.definition import CountMetric, CurveMetric, Metric
from cutline.metrics.matrix_formulas import Formula, Margins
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
        with np.errstate(all="ignore"):
            return float(self.formula(Margins.of(sample.matrix)))


@dataclass(frozen=True, kw_only=True)
class RowMean(ClassMetric):
    """The mean of a value for each row."""

    per_row: Callable[[ClassSample], Array]

    def value(self, sample: ClassSample) -> float:
        return float(np.average(self.per_row(sample), weights=sample.design.mass))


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
        return np.array(self.each_class(partial(threshold_free_value, self.metric), sample))

    def shares(self, sample: ClassSample) -> Array:
        mass = sample.class_mass[sample.class_mass > 0]
        return mass / mass.sum() if self.how == "weighted" else np.full(len(mass), 1 / len(mass))

    def each_class(self, of: Callable[[Sample], Any], sample: ClassSample) -> list[Any]:
        sample.scores("An average of curves")
        present, part = sample.class_mass.nonzero()[0].tolist(), sample.scored
        if self.how == "ovo":
            # With every class weighing the same, one against the rest is the mean over its pairs.
            weights, counts = sample.design[:2]
            balanced = (1.0 if weights is None else weights) / sample.class_mass.take(sample.truth)

            def part(index: int) -> Sample:
                return Sample(sample.ranking(index, Design(balanced, counts)))

        return spread(lambda index: of(part(index)), present, len(sample.truth) * len(present))
