"""The kinds of multiclass metric: each has an exact value, and an interval from rows' influence."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.data.columns import Array
from cutline.data.design import Design
from cutline.metrics import class_curves as curves
from cutline.metrics.class_averages import jackknife
from cutline.metrics.definition import CountMetric, CurveMetric
from cutline.metrics.matrix_formulas import Formula, Margins, cell_gradient
from cutline.ranking.memory.class_sample import ClassSample
from cutline.uncertainty.estimate import UNDEFINED, Estimate, z_score
from cutline.uncertainty.influence import variance_of
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.unseen import excess, unseen_rows, widened

# The jackknife misses the bias from classes of one row or none. Its estimate is given this relative
# error, which was set for 93% coverage on the many-class cases in benchmarks/simulation.
_BIAS_DOUBT = 0.75


@dataclass(frozen=True)
class ClassMetric(ABC):
    name: str
    bounds: tuple[float, float]

    @abstractmethod
    def value(self, sample: ClassSample) -> float: ...

    @abstractmethod
    def variance(self, sample: ClassSample) -> float: ...

    @abstractmethod
    def slopes(self, sample: ClassSample) -> tuple[Array, Array]:
        """The least and the most that a unit of mass in each cell of the matrix could add."""

    def bias(self, sample: ClassSample) -> float:
        """How far the value runs above the population's, on average."""
        return 0.0

    def estimate(self, sample: ClassSample) -> Estimate:
        """Wilson's interval at the effective sample size, or on the log scale if unbounded.

        A check takes Clopper and Pearson's in place of Wilson's.
        """
        value = self.value(sample)
        if not math.isfinite(value):
            return UNDEFINED if math.isnan(value) else Estimate(value, value, value, "infinite")
        low, high, method = self._around(value, sample)
        if (heaviest := sample.heaviest) is not None:
            rows = unseen_rows(sample.setting.confidence, for_verdict=sample.setting.for_verdict)
            pulls = np.array(self.slopes(sample)) * rows
            unit = sample.matrix.sum() / sample.summed(sample.design.counts).sum()
            reach = excess((pulls * heaviest).ravel(), (pulls * unit).ravel())
            low, high = widened(value, min(low, value), max(high, value), *reach)
        return Estimate.within(value, low, high, method, self.bounds)

    def _around(self, value: float, sample: ClassSample) -> tuple[Any, Any, str]:
        variance, confidence = self.variance(sample), sample.setting.confidence
        low, high = self.bounds
        if math.isinf(high) and value > 0 and variance > 0:
            reach = math.exp(min(z_score(confidence) * math.sqrt(variance) / value, 50))
            return value / reach, value * reach, "log-scale"
        span, bias = high - low if math.isfinite(high) else 1 + value, self.bias(sample)
        variance += (_BIAS_DOUBT * bias) ** 2
        # The bias is itself uncertain, so the interval spans those with and without it.
        shares = ((value - np.array([0, bias]) - low) / span).clip(0, 1)
        sizes = shares * (1 - shares) * span**2 / variance if variance > 1e-20 else 0 * shares
        if (sizes < 1e-6).any():
            sizes[sizes < 1e-6] = _independent_rows(sample.design, len(sample.truth))
        hits, misses, tail = shares * sizes, (1 - shares) * sizes, (1 - confidence) / 2
        ends, method = Trials(hits, misses).wilson(confidence), "wilson"
        if sample.setting.for_verdict:
            ends = Trials(hits, misses).lowest(tail), 1 - Trials(misses, hits).lowest(tail)
            method = "exact"
        is_share = self.name.startswith(("accuracy", "error_rate", "top_"))
        return (
            low + span * ends[0].min(),
            low + span * ends[1].max(),
            method if is_share else f"{method}-type",
        )


def _independent_rows(design: Design, rows: int) -> float:
    """Kish's effective size, with each cluster as one row."""
    mass = np.ones(rows) if design.mass is None else design.mass
    unstratified = design._replace(strata=None, stratum_sizes=None)
    return 1 / variance_of(np.full(rows, 1 / mass.sum()), unstratified, 0.95)


def _variance(influence: Array, sample: ClassSample) -> float:
    return variance_of(influence, sample.design, sample.setting.confidence)


@dataclass(frozen=True)
class OfMatrix(ClassMetric):
    formula: Formula
    smooth: bool = True  # let a rare class's unseen errors count toward the variance
    averaged: tuple[CountMetric, str] | None = None  # where it is an average over the classes

    def value(self, sample: ClassSample) -> float:
        with np.errstate(all="ignore"):
            return float(self.formula(Margins.of(sample.matrix)))

    def _prior(self, sample: ClassSample) -> Array:
        """Rows added to each class, half of them wrong: fewer for each, the more classes there are.

        With 1 / sqrt(classes), their part in the variance of an average shrinks as its error does.
        """
        matrix = sample.matrix
        prior, occurs = np.zeros(matrix.shape), matrix.sum(1) > 0
        if self.smooth and (present := int(occurs.sum())) > 1:
            prior[np.ix_(occurs, occurs)] = (np.eye(present) * (present - 2) + 1) / (present - 1)
            prior *= sample.squares.sum() / matrix.sum() / present**0.5
        return prior

    def slopes(self, sample: ClassSample) -> tuple[Array, Array]:
        slopes = cell_gradient(self.formula, sample.matrix + self._prior(sample))
        return slopes, slopes

    def variance(self, sample: ClassSample) -> float:
        squares, prior = sample.squares, self._prior(sample)
        slopes = cell_gradient(self.formula, sample.matrix + prior)
        unseen = float((slopes**2 * prior).sum() * squares.sum() / sample.matrix.sum())
        if self.averaged is not None:
            # In a class of a few rows, leaving one out does more than the gradient says.
            tp, fp, fn, tn = self._jackknife(sample)[0]
            left_out = (fn - tn)[:, None] + (fp - tn) + np.diag(tp - fn - fp + tn) + tn.sum()
            left_out -= np.average(left_out, weights=sample.matrix)
            slopes = max(slopes, left_out, key=lambda each: (each**2 * squares).sum())
        if sample.design.is_independent:
            return float((slopes**2 * squares).sum()) + unseen
        return _variance(slopes.take(sample.cells), sample) + unseen

    def bias(self, sample: ClassSample) -> float:
        """Small classes all bias an average one way, so more of them do not shrink it."""
        return 0.0 if self.averaged is None else self._jackknife(sample)[1]

    def _jackknife(self, sample: ClassSample) -> tuple[Array, float]:
        assert self.averaged is not None
        counts, squares = (Margins.of(m).against_rest() for m in (sample.matrix, sample.squares))
        return jackknife(*self.averaged, counts, squares)


def _at_the_ends(ends: tuple[float, float], value: float, per_class: Array) -> tuple[Array, Array]:
    """Slopes for a row that is as bad, or as good, as any can be, whatever it is predicted as."""
    low, high = (np.tile((end - value) * per_class[:, None], len(per_class)) for end in ends)
    return low, high


@dataclass(frozen=True)
class OfRows(ClassMetric):
    per_row: Callable[[ClassSample], Array]

    def value(self, sample: ClassSample) -> float:
        return float(np.average(self.per_row(sample), weights=sample.design.mass))

    def variance(self, sample: ClassSample) -> float:
        values = self.per_row(sample)
        mean = np.average(values, weights=sample.design.mass)
        return _variance((values - mean) / sample.matrix.sum(), sample)

    def slopes(self, sample: ClassSample) -> tuple[Array, Array]:
        low, high = self.bounds
        high = high if math.isfinite(high) else float(self.per_row(sample).max())
        per_class = np.full(len(sample.classes), 1 / sample.matrix.sum())
        return _at_the_ends((low, high), self.value(sample), per_class)


@dataclass(frozen=True)
class OfCurves(ClassMetric):
    metric: CurveMetric
    how: str

    def value(self, sample: ClassSample) -> float:
        return curves.average(self.metric, self.how, sample)

    def variance(self, sample: ClassSample) -> float:
        return _variance(curves.influence(self.metric, self.how, sample), sample)

    def slopes(self, sample: ClassSample) -> tuple[Array, Array]:
        mass, per_class = sample.class_mass, np.zeros(len(sample.classes))
        per_class[mass > 0] = curves.shares(self.how, sample) / mass[mass > 0]
        return _at_the_ends(self.bounds, self.value(sample), per_class)
