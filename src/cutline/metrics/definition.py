"""What a metric is: one formula, and the facts that travel with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import CELLS, FN, FP, TN, TP, Confusion
from cutline.ranking.reductions import RocSteps, ScoredRows
from cutline.ranking.zones import View

HIGHER, LOWER, NEITHER = 1, -1, 0
RISES, FALLS = 1, -1
_ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True)
class Metric:
    name: str
    aliases: tuple[str, ...] = ()
    better: int = HIGHER
    bounds: tuple[float, float] = (0.0, 1.0)
    family: str = ""  # the wording's key, where the name holds a parameter
    detail: str = ""  # that parameter, as shown


@dataclass(frozen=True, kw_only=True)
class CountMetric(Metric):
    """A formula over the four counts, in any shape.

    It must be monotone in tp and in fp, as the threshold search bounds it by its corners, and use
    only arithmetic and `np.sqrt`, as its gradient is taken with complex numbers.
    """

    formula: Callable[[Confusion], Any]
    trend: int = 0  # which way it tends as more rows are flagged; 0 if it peaks in between
    share: tuple[tuple[int, ...], tuple[int, ...]] | None = None  # a proportion's hits and misses
    share_weights: tuple[float, ...] | None = None  # set where it is tp's share of weighted errors
    is_ratio: bool = False
    view: View = View.OUTCOMES  # the counts that it reads where some rows are reviewed

    def __call__(self, counts: Confusion) -> Any:
        """NaN where it depends on rows that no label speaks for."""
        if counts.completed is not None:
            low, high = self.extremes(counts)
            with np.errstate(all="ignore"):
                return np.where((low == high) | (high - low < _ROUNDING * abs(low)), low, np.nan)
        with np.errstate(all="ignore"):
            return self.formula(counts.of_all if counts.of_all and self.needs_no_label else counts)

    def extremes(self, counts: Confusion) -> tuple[Any, Any]:
        """The lowest and the highest value, whatever the labels in ranges that have none."""
        if counts.completed is None or (counts.of_all and self.needs_no_label):
            value = self(replace(counts, completed=None))
            return value, value
        values = self(counts.completed)
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        # Just short of 0 / 0, it may be anything.
        is_open = np.isnan(values).any(0) & (low == high)
        return np.where(is_open, self.bounds[0], low), np.where(is_open, self.bounds[1], high)

    def at_worst(self, counts: Confusion, sign: int) -> Any:
        """The value, or else the extreme that does most harm to a floor (1) or a ceiling (-1)."""
        return self(counts) if counts.completed is None else self.extremes(counts)[sign < 0]

    @property
    def needs_no_label(self) -> bool:
        return self.share == ((TP, FP), (FN, TN))

    @property
    def weighted_share(self) -> tuple[tuple[int, ...], tuple[int, ...], tuple[float, ...]] | None:
        """The hits, the misses and each cell's weight, where a binomial test applies."""
        if self.share_weights is not None:
            return (TP,), (FP, FN), self.share_weights
        return self.share and (*self.share, (1, 1, 1, 1))

    @property
    def is_monotone(self) -> bool:
        """Whether its true value can only move one way with the threshold."""
        if self.share is None or not self.trend:
            return False
        cells = {*self.share[0], *self.share[1]}
        return all((cell + 2) % 4 in cells for cell in cells)

    @property
    def within_one_class(self) -> bool:
        return self.share is not None and len({c % 2 for part in self.share for c in part}) == 1


def proportion(hits: str, misses: str, **facts: Any) -> CountMetric:
    """The share of `hits` among hits and misses, each a sum such as "tp + tn"."""
    first, second = hits.split(" + "), misses.split(" + ")

    def formula(counts: Confusion) -> Any:
        found = sum(getattr(counts, cell) for cell in first)
        return found / sum((getattr(counts, cell) for cell in second), found)

    share = tuple(map(CELLS.index, first)), tuple(map(CELLS.index, second))
    return CountMetric(formula=formula, share=share, **facts)


@dataclass(frozen=True, kw_only=True)
class CurveMetric(Metric):
    """A sum, or a peak, over the steps of the ROC curve."""

    terms: Callable[[RocSteps, float | None], tuple[Any, ...]]  # of the steps and the prevalence
    finish: Callable[[Array, Any, Any], Any]  # of the totals, the positives and the negatives
    peak: bool = False
    without_negatives: float = np.nan
    of_auc: Callable[[Any], Any] | None = None  # set where it is a rising function of the AUC

    def of_bins(self, mass: Array, prevalence: float | None, steps: RocSteps | None = None) -> Any:
        """The value for bin sums of shape (2, ..., bins), each bin taken as one tie."""
        steps = steps or RocSteps.of(mass)
        combine = np.max if self.peak else np.sum
        with np.errstate(all="ignore"):
            totals = np.array([combine(term, -1) for term in self.terms(steps, prevalence)])
            return self.finish(totals, steps.positives[..., 0], steps.negatives[..., 0])


@dataclass(frozen=True, kw_only=True)
class OperatingPoint(Metric):
    """The best value of `measured` among the thresholds at which `constraint` meets `target`."""

    measured: CountMetric
    constraint: CountMetric
    sign: int  # 1 where the target is a floor, -1 where it is a ceiling
    target: float


@dataclass(frozen=True, kw_only=True)
class CalibrationMetric(Metric):
    """A figure of probabilities that is best at `ideal`. It is computed only where it is named."""

    ideal: float
    better: int = NEITHER


@dataclass(frozen=True, kw_only=True)
class LossMetric(Metric):
    """The mean of a loss for each row, where scores are probabilities."""

    loss: Callable[[ScoredRows], Any]
    better: int = LOWER

    @staticmethod
    def mean(losses: Any, mass: Any, prevalence: float | None) -> Any:
        """From each class's total loss and mass."""
        if prevalence is None:
            return (losses[0] + losses[1]) / (mass[0] + mass[1])
        return prevalence * losses[0] / mass[0] + (1 - prevalence) * losses[1] / mass[1]
