"""Watching a requirement on a metric that is no share of rows, such as MCC or cost."""

import math

import numpy as np

from cutline.analyses.monitor.detectors.episodes import Detector
from cutline.analyses.monitor.detectors.unrest import KnownUnrest, Unrest
from cutline.analyses.monitor.parts.outcomes import Outcomes, Reading, over_windows, pooled
from cutline.common.types import Array
from cutline.ranking.confusion import Tally
from cutline.rules.requirements import Requirement
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.one_sided import GammaTest

# The windows of one start are looked at after every row. They overlap so much that they are worth
# about this many separate tests, by the law of the iterated logarithm over a 100,000-fold growth.
_LOOKS = 100
_MOST_UNREST = 0.2  # of the target, between two periods


class MetricDetector(Detector):
    """By the approximate test that `check` uses, with the risk shared among looks too."""

    def __init__(self, outcomes: Outcomes, requirement: Requirement) -> None:
        self.outcomes, self.metric = outcomes, requirement.count_metric
        self.sign, self.target = requirement.sign, requirement.target
        self.judged = outcomes.mature(outcomes.needs(self.metric))
        kind, harsh = readings_of(requirement)
        self.kind = outcomes.for_alarms.tally(self.metric, kind)
        self.harsh = outcomes.tally(self.metric, harsh)

    def _test(self, tally: Tally) -> GammaTest:
        """That the metric is on the wrong side of the target."""
        setting = self.outcomes.setting
        return GammaTest.of(self.metric, -self.sign, CountCovariance.of(tally, setting), setting)

    def _over(self, starts: Array, ends: Array) -> GammaTest:
        return self._test(pooled(self.kind, over_windows(starts, ends, np.ones_like(self.judged))))

    def _shortfall(self, test: GammaTest) -> Array:
        with np.errstate(all="ignore"):
            target = np.log(self.target) if test.on_logs else self.target
            found: Array = np.nan_to_num(self.sign * (target - test.centre), posinf=0, neginf=0)
        return found

    def first_beyond(self, bar: float, starts: Array, ends: Array) -> int | None:
        test, each = self._over(starts, ends), self._test(self.kind)
        is_known = self.judged & (each.error > 0)
        most = _MOST_UNREST * (1 if test.on_logs else abs(self.target) or 1)
        variances = np.where(is_known, each.error**2, np.inf)
        unrest = Unrest(self._shortfall(each), variances, most, KnownUnrest())
        error = np.sqrt(test.error**2 + unrest.added_variance(starts, ends, False))
        is_beyond = test._replace(error=error).p(self.target) <= math.exp(-bar) / _LOOKS
        return int(is_beyond.argmax()) if is_beyond.any() else None

    def likelihoods(self, starts: Array, ends: Array) -> Array:
        test = self._over(starts, ends)
        with np.errstate(all="ignore"):
            return np.nan_to_num(self._shortfall(test) / test.error)

    def relief(self, since: int, raised: int) -> Array:
        bad = self._shortfall(self._over(*np.array([[since], [raised]]))) / 2
        each = self._test(self.harsh)
        with np.errstate(all="ignore"):
            ratios = bad * (bad / 2 - self._shortfall(each)) / each.error**2
        return np.where(self.judged & np.isfinite(ratios), ratios, 0)


def readings_of(requirement: Requirement) -> tuple[Reading, Reading]:
    """How pending rows help to meet it most, and least."""
    return (
        ("worst", "best") if requirement.sign == -requirement.metric.better else ("best", "worst")
    )
