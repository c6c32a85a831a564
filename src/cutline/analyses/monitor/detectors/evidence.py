"""Evidence that a share is too high, which may be looked at after every row.

For a share of at most p, the likelihood ratio of odds e^theta times as high,

    exp(theta * bad) / (1 - p + p e^theta)^rows,

is a supermartingale, and so is a mixture over theta and over the period in which the change began.
By Ville's inequality it ever reaches 1 / risk with a chance of at most `risk` (an e-detector; Shin,
Ramdas and Rinaldo, 2023). All evidence here is the logarithm of such a ratio.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array

# The odds ratios of the mixture, and their weights. Most go to the changes that a few hundred rows
# can show, and the rest lets millions of rows show a small one, and a handful of rows a collapse.
_ODDS_RATIOS = (1.02, 1.07, 1.2, 1.5, 2.2, 3.5, 8, 30, 1000)
_WEIGHTS = (0.02, 0.03, 0.08, 0.17, 0.38, 0.17, 0.08, 0.04, 0.03)
_THETAS, _LOG_WEIGHTS = np.log(_ODDS_RATIOS), np.log(_WEIGHTS)
# With L the one-sided log-likelihood ratio of a fixed sample at its true share, the mean of
# exp(0.8 L) is 1.62 for many rows and under 2 for any number. Half of it is then an e-value.
BASELINE_POWER, BASELINE_MEAN = 0.8, 2.0
_GRID = np.linspace(0, 1, 33)[:, None]
# The part of a row that each sum holds from the start, so that an empty cell still has a weight.
_TRACE = 1e-4


class Shares(NamedTuple):
    """The total weight of the bad rows and of the good ones, and of their squared weights."""

    bad: Any
    good: Any
    bad_square: Any
    good_square: Any

    @classmethod
    def of(cls, mass: Array, square: Array, usual: Any = 1.0) -> "Shares":
        """From arrays of shape (2, ...). `usual` is what a row would weigh in an empty cell."""
        usual = np.reshape(usual, np.shape(usual) + (1,) * (mass.ndim - np.ndim(usual)))
        with np.errstate(all="ignore"):
            unit = np.where((mass > 0) & (square > 0), square / mass, usual)
        mass = mass + _TRACE * unit
        return cls(*mass, *(mass * unit))

    def flipped(self) -> "Shares":
        return Shares(self.good, self.bad, self.good_square, self.bad_square)

    def kept(self, periods: Array) -> "Shares":
        """With only a trace of the other periods."""
        with np.errstate(all="ignore"):
            trials = self.trials()
            bad, good = (np.where(periods, 1, _TRACE / each) for each in trials[:2])
        return Shares(*(np.multiply(self, [bad, good, bad, good])))

    def running(self) -> Array:
        """The sums before each period, and last those of all: (4, periods + 1)."""
        return np.concatenate([np.zeros((4, 1)), np.cumsum(self, 1)], 1)

    def trials(self) -> "Counts":
        """Kish's effective rows, taken for the bad and the good apart."""
        bad_unit, good_unit = self.bad_square / self.bad, self.good_square / self.good
        return Counts(self.bad / bad_unit, self.good / good_unit, np.log(bad_unit / good_unit))

    @property
    def log_odds(self) -> Any:
        return np.log(self.bad / self.good)


class Counts(NamedTuple):
    """Independent trials. The log-odds of a share by weight are theirs plus `offset`."""

    bad: Any
    good: Any
    offset: Any

    def at(self, index: Any) -> "Counts":
        return Counts(*(each[index] if np.ndim(each) else each for each in self))

    @property
    def log_odds(self) -> Any:
        return np.log(self.bad / self.good) + self.offset

    @property
    def variance(self) -> Any:
        """Of the log-odds, with half a row added to each side (Haldane)."""
        return 1 / (self.bad + 0.5) + 1 / (self.good + 0.5)

    def log_likelihood(self, log_odds: Any) -> Any:
        own = log_odds - self.offset
        return self.bad * own - (self.bad + self.good) * np.logaddexp(0, own)

    def divergence(self, log_odds: Any) -> Any:
        """How much better the rows' own share fits them: rows x Kullback-Leibler."""
        return self.log_likelihood(self.log_odds) - self.log_likelihood(log_odds)


def against_limit(counts: Counts, limit: Any) -> Any:
    """The evidence that the log-odds are above `limit`."""
    thetas = _THETAS.reshape(-1, *[1] * np.broadcast(counts.bad, limit).ndim)
    ratios = counts.log_likelihood(limit + thetas) - counts.log_likelihood(limit)
    return np.logaddexp.reduce(ratios + _LOG_WEIGHTS.reshape(thetas.shape), 0)


def against_baseline(counts: Counts, baseline: Counts, tolerance: float, ceiling: float) -> Any:
    """The evidence that the log-odds are more than `tolerance` above those behind `baseline`.

    Those are not known. Each value that they could have is contradicted by the baseline's rows, or
    by the later ones, and the value that both contradict least decides. So the baseline's own error
    is counted once, however many rows are set against it. Values above `ceiling` are ruled out.
    """
    low = baseline.log_odds
    possible = low + _GRID * (np.minimum(counts.log_odds - tolerance, ceiling) - low).clip(0)
    of_baseline = BASELINE_POWER * baseline.divergence(possible) - math.log(BASELINE_MEAN)
    return (of_baseline + against_limit(counts, possible + tolerance)).min(0)


def at_most(counts: Counts, baseline: Counts, tolerance: float, ceiling: float) -> Any:
    """A bound on `against_baseline` that is quick to find, from the one value that fits both."""
    low, high = baseline.log_odds, counts.log_odds - tolerance
    possible = low + (high - low) * baseline.variance / (baseline.variance + counts.variance)
    possible = np.minimum(possible, ceiling)
    return BASELINE_POWER * baseline.divergence(possible) + counts.divergence(possible + tolerance)


def log_odds_of(share: Any) -> Any:
    """Finite also at 0 and 1, where one row on the wrong side is all but proof."""
    share = np.clip(share, 1e-12, 1 - 1e-12)
    return np.log(share / (1 - share))


def share_of(log_odds: Any) -> Any:
    return np.exp(-np.logaddexp(0, -log_odds))
