"""A study that is yet to be done: what is expected of the test, and how its rows will come."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cutline.analyses.planning.planning_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.metrics.at_threshold import cost, review_rate
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.confusion import Confusion

_LARGEST_SET = 101  # a ratio such as 1.37 is met as nearly as whole rows allow
_MOST_COUNTS = 200  # the values of a random count that are tried; more change no third decimal


class Study(NamedTuple):
    sensitivity: float | None
    specificity: float | None
    auc: float | None
    share: float  # of positives among the rows
    is_cohort: bool  # so that their number is left to chance
    is_binormal: bool
    confidence: float

    @property
    def cells(self) -> Array:
        """The chances of tp, fp, fn and tn. Nothing reads a rate that was not stated."""
        hit, clear = self.sensitivity or 0.5, self.specificity or 0.5
        return np.multiply([hit, 1 - clear, 1 - hit, clear], [self.share, 1 - self.share] * 2)

    @property
    def smallest_set(self) -> int:
        """The fewest rows that hold the classes in their ratio, as 3 for two controls a case."""
        ratio = Fraction(self.share).limit_denominator(_LARGEST_SET)
        return ratio.denominator if not self.is_cohort and math.isclose(ratio, self.share) else 1

    def truth(self, metric: Metric) -> float:
        """Raises unless what is expected fixes the metric's value."""
        if metric is roc_auc:
            needed = ["auc"]
        elif not isinstance(metric, CountMetric) or metric in (cost, review_rate):
            raise InputError(ERRORS.say("not_plannable", metric=metric.name))
        elif (side := class_of(metric)) is not None:
            needed = [("sensitivity", "specificity")[side]]
        else:
            needed = ["sensitivity", "specificity"]
        for name in needed:
            if getattr(self, name) is None:
                raise InputError(ERRORS.say("not_expected", metric=metric.name, option=name))
        if not isinstance(metric, CountMetric):
            return float(self.auc or math.nan)
        value = float(metric(Confusion(*self.cells)))
        if not self.is_cohort and len(needed) > 1:
            rarer = float(metric(Confusion(*self.cells * [0.5, 1, 0.5, 1])))
            if not math.isclose(value, rarer):
                raise InputError(ERRORS.say("needs_prevalence", metric=metric.name))
        return value

    def class_rows(self, rows: int) -> tuple[int, int]:
        """The positives and the negatives, or in a cohort as many as are expected."""
        positives = round(rows * self.share)
        return positives, rows - positives

    def drawn_class_rows(self, rows: int, draws: int, rng: np.random.Generator) -> Array:
        """The same in each of so many studies: shape (2, draws)."""
        fixed = np.full(draws, self.class_rows(rows)[0])
        positives = rng.binomial(rows, self.share, draws) if self.is_cohort else fixed
        return np.array([positives, rows - positives])

    def trial_rate(self, metric: CountMetric) -> float:
        """The share of rows that a proportion is taken over."""
        assert metric.share is not None
        return min(float(self.cells[[*metric.share[0], *metric.share[1]]].sum()), 1)

    def trials(self, metric: CountMetric, rows: int) -> tuple[Array, Array]:
        """The numbers of rows that a proportion may be taken over, and the chance of each."""
        from scipy.special import bdtr

        if not self.is_cohort:
            return np.array([self.class_rows(rows)[class_of(metric) or 0]]), np.ones(1)
        rate = self.trial_rate(metric)
        reach = 5 * math.sqrt(rows * rate * (1 - rate)) + 5
        low, high = max(rows * rate - reach, 0), min(rows * rate + reach, rows)
        counts = np.unique(np.linspace(low, high, _MOST_COUNTS).round().astype(int))
        below = bdtr((counts[:-1] + counts[1:]) // 2, rows, rate)
        return counts, np.diff(below, prepend=0, append=1)


def class_of(metric: Metric) -> int | None:
    """0 for a share of the positives, 1 for one of the negatives, and otherwise None."""
    if isinstance(metric, CountMetric) and metric.share and metric.within_one_class:
        return metric.share[0][0] % 2
    return None
