"""Intervals and tests for a share of hits among hits and misses."""

from typing import Any, NamedTuple

import numpy as np

from cutline.metrics.definition import CountMetric
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.estimate import JEFFREYS, z_score

_SETTLED = 9.0  # beyond this many standard errors, a p-value is 0 or 1 for any practical level


class Trials(NamedTuple):
    """A proportion as independent trials, where a hit weighs `odds` times as much as a miss.

    A bound is found for the trials and converted afterwards. For plain rows, and for negatives
    that were downsampled at one rate, the trials are the raw counts.
    """

    hits: Any
    misses: Any
    odds: Any = 1.0

    @classmethod
    def of(cls, metric: CountMetric, covariance: CountCovariance, factors: Any = 1.0) -> "Trials":
        """For independent units. `factors` reweigh the cells to another prevalence."""
        assert metric.share is not None
        groups = [list(cells) for cells in metric.share]
        with np.errstate(all="ignore"):
            mass, unit = covariance.mass * factors, covariance.unit * factors
            expected = mass + JEFFREYS * unit
            totals = [mass[cells].sum(0) for cells in groups]
            units = [(expected * unit)[cells].sum(0) / expected[cells].sum(0) for cells in groups]
            hits, misses = totals[0] / units[0], totals[1] / units[1]
            return cls(hits, misses, units[0] / units[1])

    @classmethod
    def guarded(
        cls, metric: CountMetric, covariance: CountCovariance, factors: Any, sign: int
    ) -> "Trials":
        """For an exact lower bound on the share (`sign` 1), or on one minus it (-1).

        That bound counts one more miss. Here the miss is the heaviest row that could be one, and
        the misses with it are matched to a gamma variate by mean and variance (Fay and Feuer).
        """
        assert metric.weighted_share is not None
        *groups, weights = metric.weighted_share
        good, bad = (list(cells) for cells in groups[::sign])
        with np.errstate(all="ignore"):
            factors = factors * np.reshape(weights, (-1, *[1] * (covariance.mass.ndim - 1)))
            mass, unit = covariance.mass * factors, covariance.unit * factors
            unseen = (covariance.unseen * factors)[bad].max(0)
            hit_mass, miss_mass = mass[good].sum(0), mass[bad].sum(0) + unseen
            hit_unit = np.where(hit_mass > 0, (mass * unit)[good].sum(0) / hit_mass, unseen)
            miss_unit = ((mass * unit)[bad].sum(0) + unseen**2) / miss_mass
            return cls(hit_mass / hit_unit, miss_mass / miss_unit - 1, hit_unit / miss_unit)

    def plain_rows(self, share: Any) -> Any:
        """How many independent rows of equal weight would give this share as precisely."""
        hits, misses, _ = self
        with np.errstate(all="ignore"):
            rows = hits * misses / (hits + misses) / (share * (1 - share))
        return np.nan_to_num(np.where(hits * misses > 0, rows, hits + misses))

    def _converted(self, share: Any) -> Any:
        return share * self.odds / (share * self.odds + (1 - share))

    def wilson(self, confidence: float) -> tuple[Any, Any]:
        """Wilson's score interval: (x + z^2/2 +- z sqrt(x (n - x) / n + z^2/4)) / (n + z^2)."""
        z, total = z_score(confidence), self.hits + self.misses
        with np.errstate(all="ignore"):
            reach = z * np.sqrt(self.hits * self.misses / total + z * z / 4)
            low, high = ((self.hits + z * z / 2 + way) / (total + z * z) for way in (-reach, reach))
            return self._converted(np.where(self.hits > 0, low, 0)), self._converted(high)

    def lowest(self, risk: float) -> Any:
        """Clopper and Pearson's lower bound: the `risk` quantile of Beta(hits, misses + 1)."""
        from scipy.special import betaincinv

        with np.errstate(all="ignore"):
            share = np.where(self.hits > 0, betaincinv(self.hits, self.misses + 1, risk), 0)
            return self._converted(share)

    def p_at_most(self, target: float) -> Any:
        """The exact binomial p-value against "the true share is no more than `target`"."""
        from scipy.special import betainc

        with np.errstate(all="ignore"):
            share = target / (target + (1 - target) * self.odds)
            hits, misses, share = np.broadcast_arrays(self.hits, self.misses, share)
            total = hits + misses
            z = (hits - total * share) / (np.sqrt(total * share * (1 - share)) + 1)
        p = np.where(z > _SETTLED, 0.0, 1.0)
        # Below the target the p-value is about a half or more, which no test accepts.
        close = (z <= _SETTLED) & (z >= 0) & (hits > 0)
        p[close] = betainc(hits[close], misses[close] + 1, share[close])
        return p
