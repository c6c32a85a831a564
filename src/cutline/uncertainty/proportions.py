"""Intervals and tests for a share of hits among hits and misses."""

from typing import Any, NamedTuple

import numpy as np

from cutline.metrics.definition import CountMetric
from cutline.uncertainty.estimate import z_score
from cutline.uncertainty.noise import JEFFREYS, Noise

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
    def of(cls, metric: CountMetric, noise: Noise, factors: Any = 1.0) -> "Trials":
        """`factors` reweigh the cells to another prevalence."""
        assert metric.share is not None
        groups = [list(cells) for cells in metric.share]
        with np.errstate(all="ignore"):
            mass, unit = noise.mass * factors, noise.unit * factors
            expected = mass + JEFFREYS * unit
            totals = [mass[cells].sum(0) for cells in groups]
            units = [(expected * unit)[cells].sum(0) / expected[cells].sum(0) for cells in groups]
            hits, misses = totals[0] / units[0], totals[1] / units[1]
            if noise.correlation is not None:
                slopes = np.zeros_like(mass)
                slopes[groups[0]], slopes[groups[1]] = 1 / totals[0], -1 / totals[1]
                apart = (slopes**2 * mass * unit).sum(0)
                shared = noise.variance(slopes * factors, noise.mass) / apart
                shared = np.where(hits * misses > 0, shared, 1)
                hits, misses = hits / shared, misses / shared
            return cls(hits, misses, units[0] / units[1])

    def _converted(self, share: Any) -> Any:
        return share * self.odds / (share * self.odds + (1 - share))

    def wilson(self, confidence: float) -> tuple[Any, Any]:
        z, total = z_score(confidence), self.hits + self.misses
        with np.errstate(all="ignore"):
            reach = z * np.sqrt(self.hits * self.misses / total + z * z / 4)
            low, high = ((self.hits + z * z / 2 + way) / (total + z * z) for way in (-reach, reach))
            return self._converted(np.where(self.hits > 0, low, 0)), self._converted(high)

    def exact(self, confidence: float) -> tuple[Any, Any]:
        """Clopper and Pearson's bounds."""
        from scipy.special import betaincinv

        tail = (1 - confidence) / 2
        low = np.where(self.hits > 0, betaincinv(self.hits, self.misses + 1, tail), 0)
        high = np.where(self.misses > 0, betaincinv(self.hits + 1, self.misses, 1 - tail), 1)
        return self._converted(low), self._converted(high)

    def opposite(self) -> "Trials":
        return Trials(self.misses, self.hits, 1 / self.odds)

    def p_at_most(self, target: float) -> Any:
        """The exact binomial p-value against "the true share is no more than `target`"."""
        from scipy.special import betainc

        with np.errstate(all="ignore"):
            share = target / (target + (1 - target) * self.odds)
            hits, misses, share = np.broadcast_arrays(self.hits, self.misses, share)
            total = hits + misses
            z = (hits - total * share) / (np.sqrt(total * share * (1 - share)) + 1)
        p = np.where(z > _SETTLED, 0.0, 1.0)
        close = (np.abs(z) <= _SETTLED) & (hits > 0)
        p[close] = betainc(hits[close], misses[close] + 1, share[close])
        return p
