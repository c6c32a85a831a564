"""Periods that differ by more than chance, and that resemble their neighbours.

Each period is taken to have a departure of its own, with variance tau^2 and a correlation rho with
the next. The mean of k periods then varies by up to tau^2 min(1, (1 + rho) / ((1 - rho) k)) more
than its rows alone would make it. Both are read from the variogram: half the mean squared
difference between periods that lie 1, 2, 4 and 8 apart, less what chance gives. Differences, unlike
deviations from a mean, are hardly touched by the very change that is being tested.
"""

from typing import NamedTuple

import numpy as np

from cutline.common.types import Array

_LAGS = (1, 2, 4, 8)
_MOST_ALIKE = 0.9  # a higher correlation cannot be told from a trend
_FEWEST_PAIRS = 3
_SURE = 2.5  # standard errors. Unrest that is only imagined would delay every alarm.
_BY_CHANCE = 9.0  # a squared difference of three standard errors is never cut down


class KnownUnrest(NamedTuple):
    """What the reference's own periods showed."""

    spread: float = 0.0
    persistence: float = 0.0


class Unrest:
    """`levels` and `variances` are the periods' figures, with an infinite variance for no figure.

    A difference counts for no more than `most`. Swings beyond that are changes, and not unrest.
    """

    def __init__(self, levels: Array, variances: Array, most: float, known: KnownUnrest) -> None:
        self.known, self.most = known, most
        self.sums = {lag: _running_pairs(levels, variances, lag, most) for lag in _LAGS}

    def added_variance(self, starts: Array, ends: Array, past_counts: bool) -> Array:
        """To the mean of each window, and where `past_counts` to that of the periods before it.

        It is judged from the periods up to the window's end, so later ones change no alarm.
        """
        found = np.array([self._variogram(lag, starts, ends) for lag in _LAGS])
        spread = found.max(0)
        with np.errstate(all="ignore"):
            alike = np.nan_to_num(1 - found[0] / spread)

        def of_mean(spread: Array | float, alike: Array | float) -> Array:
            alike = np.clip(alike, 0, _MOST_ALIKE)
            memory = (1 + alike) / (1 - alike)
            share = np.minimum(memory / (ends - starts + 1), 1)
            added: Array = spread * (share + past_counts * np.minimum(memory / starts.clip(1), 1))
            return added

        known = min(self.known.spread, self.most / 2) ** 2
        return np.maximum(of_mean(spread, alike), of_mean(known, self.known.persistence))

    def _variogram(self, lag: int, starts: Array, ends: Array) -> Array:
        """Without the pairs that lie on both sides of the window's start."""
        sums, stops = self.sums[lag], ends + 1
        pairs, excess, information = (
            sums[:, stops] - sums[:, np.minimum(starts + lag, stops)] + sums[:, starts]
        )
        # Pairs share their periods, which makes the excess of each vary by 3 and not by 2.
        is_real = (pairs >= _FEWEST_PAIRS) & (excess > _SURE * np.sqrt(3 * pairs))
        return np.where(is_real, excess / (2 * information.clip(1e-300)), 0)


def _running_pairs(levels: Array, variances: Array, lag: int, most: float) -> Array:
    """Over the pairs that end before each period: their number, sum(z^2 - 1) and information."""
    information = 1 / (variances[lag:] + variances[:-lag])
    squares = np.nan_to_num(levels[lag:] - levels[:-lag]) ** 2 * information
    squares = np.minimum(squares, _BY_CHANCE + most**2 * information)
    is_pair = information > 0
    sums = np.zeros((3, len(levels) + 1))
    sums[:, lag + 1 :] = np.cumsum([is_pair, squares - is_pair, information], 1)
    return sums
