"""One-sided tests of a threshold's metrics: the ones behind every "guaranteed" and "passed".

Where an interval aims at its level on average, these err on the safe side. As the exact binomial
bound does, each counts one more row in every cell that does harm, and that row is the heaviest and
costliest that could fall there.
"""

from statistics import NormalDist
from typing import Any, NamedTuple, Protocol

import numpy as np

from cutline.common.types import Array
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric
from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.dropped_bounds import DroppedCounts
from cutline.uncertainty.estimate import JEFFREYS
from cutline.uncertainty.proportions import Trials

_MOST_SKEW = 2.0  # that of one unseen row, which is an exponential variate
_LEAST_SKEW = 1e-3  # as good as normal, and safe to divide by


class OneSidedTest(Protocol):
    @property
    def method(self) -> str: ...

    def p(self, target: float) -> Any:
        """The p-value against "the true value is on the wrong side of `target`"."""

    def bound(self, risk: float) -> Any:
        """The strictest target whose p-value is `risk`."""


def one_sided_test(
    metric: CountMetric,
    sign: int,
    covariance: CountCovariance,
    setting: Setting,
    dropped: DroppedCounts | None = None,
) -> OneSidedTest:
    """For a floor (`sign` 1) or a ceiling (-1). `dropped` rows are counted against it."""
    covariance = covariance.of_metric(metric, setting)
    if dropped is not None:
        covariance = dropped.against(metric, sign, covariance, setting)
    if covariance.in_gaps is not None:
        covariance = DroppedCounts.in_gaps(covariance.in_gaps, setting).against(
            metric, sign, covariance, setting
        )
    if not is_binomial(metric, setting):
        return GammaTest.of(metric, sign, covariance, setting)
    return _BinomialTest(
        Trials.guarded(metric, covariance, setting.factors(covariance.mass), sign), sign
    )


def one_sided_test_under(
    policy: Policy, sample: Sample, metric: CountMetric, sign: int, risk: float, dropped: bool
) -> OneSidedTest:
    """For what a policy does to a sample, with its `dropped` rows counted against it or not."""
    setting = policy.priced(sample.setting).one_sided(risk)
    covariance = CountCovariance.of(policy.tally(sample, metric.view), setting)
    counts = DroppedCounts.under(sample, policy, metric.view) if dropped else None
    return one_sided_test(metric, sign, covariance, setting, counts)


def is_binomial(metric: CountMetric, setting: Setting) -> bool:
    """A share of counts is, unless it is rescaled by class totals that weights leave in doubt."""
    is_rescaled = setting.prevalence is not None and not metric.within_one_class
    return metric.weighted_share is not None and not (is_rescaled and setting.sampling.weighted)


class _BinomialTest(NamedTuple):
    trials: Trials  # whose hits are on the side that meets the target
    sign: int
    method: str = "exact"

    def p(self, target: float) -> Any:
        return self.trials.p_at_most(target if self.sign > 0 else 1 - target)

    def bound(self, risk: float) -> Any:
        lowest = self.trials.lowest(risk)
        return lowest if self.sign > 0 else 1 - lowest


class GammaTest(NamedTuple):
    """The delta method with three moments, as a shifted gamma in Wilson and Hilferty's form.

    Each cell's total is a gamma variate. Only skew toward harm is used.
    """

    centre: Any
    error: Any
    skew: Any
    sign: int
    on_logs: bool
    method: str = "gamma"

    @classmethod
    def of(
        cls, metric: CountMetric, sign: int, covariance: CountCovariance, setting: Setting
    ) -> "GammaTest":
        is_cost, unseen = metric is at_threshold.cost, covariance.unseen
        costlier = covariance.extreme_costs(setting)[int(sign < 0)] if is_cost else 0
        with np.errstate(all="ignore"):
            harmful = sign * (covariance.slopes(metric, covariance.middle, setting) + costlier) < 0
            seen: Array = covariance.mass
            if metric.is_ratio:
                # The logarithm of a gamma variate runs low by half a unit.
                seen = (seen - ~harmful * JEFFREYS * covariance.unit).clip(0)
            mass = seen + harmful * unseen
            slopes = covariance.slopes(
                metric, np.maximum(mass, JEFFREYS * covariance.unit), setting
            )
            centre = covariance.value(metric, mass, setting) + (harmful * unseen * costlier).sum(0)
            means, pulls = slopes * seen, harmful * unseen * (slopes + costlier)
            variances = slopes * means * covariance.unit
            if is_cost:
                variances = variances + covariance.amount_variance(seen, setting)
            error = np.sqrt((variances + pulls**2).sum(0))
            if metric.is_ratio:
                return cls(np.log(centre), error / centre, _LEAST_SKEW, sign, True)
            third = 2 * (np.where(means != 0, variances**2 / means, 0) + pulls**3).sum(0)
            skew = np.nan_to_num(-sign * third / error**3).clip(_LEAST_SKEW, _MOST_SKEW)
        return cls(centre, error, skew, sign, False)

    def p(self, target: float) -> Any:
        from scipy.special import ndtr

        with np.errstate(all="ignore"):
            margin = self.sign * (self.centre - (np.log(target) if self.on_logs else target))
            root = np.cbrt(1 + self.skew / 2 * margin / self.error)
            return np.nan_to_num(ndtr(-(root - 1) * 6 / self.skew - self.skew / 6), nan=1.0)

    def bound(self, risk: float) -> Any:
        z, sixth = -NormalDist().inv_cdf(risk), self.skew / 6
        with np.errstate(all="ignore"):
            reach = ((1 + sixth * (z - sixth)) ** 3 - 1) * 2 / self.skew
            bound = self.centre - self.sign * reach * self.error
            return np.exp(bound) if self.on_logs else bound
