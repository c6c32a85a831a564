"""Periods that differ by more than chance, and that resemble their neighbours.

Each period is taken to have a departure of its own, with variance tau^2 and a correlation rho with
the next. The mean of k periods then varies by up to tau^2 min(1, (1 + rho) / ((1 - rho) k)) more
than its rows alone would make it. Both are read from the variogram: half the mean squared
difference between periods that lie 1, 2, 4 and 8 apart, less what chance gives. Differences, unlike
deviations from a mean, are hardly touched by the very change that is being tested. A steady trend
does show in them, so tau^2 is capped by what second differences give, which no trend touches.
"""

from typing import NamedTuple

import numpy as np

from cutline.common.types import Array

_LAGS = (1, 2, 4, 8)
_MOST_ALIKE = 0.9  # a higher correlation cannot be told from a trend
_DIFFERENCES = {1: (-1, 1), 2: (1, -2, 1)}
_OF_SECOND = 2  # second differences see less of a long memory than first ones do
_FEWEST_DIFFERENCES = 3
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
        self.sums = {
            (order, lag): _running_sums(levels, variances, order, lag, most)
            for order in _DIFFERENCES
            for lag in _LAGS
        }

    def added_variance(self, starts: Array, ends: Array, past_counts: bool) -> Array:
        """To the mean of each window, and where `past_counts` to that of the periods before it.

        It is judged from the periods up to the window's end, so later ones change no alarm.
        """
        (first, sureness), (second, _) = (
            np.swapaxes([self._variogram(order, lag, starts, ends) for lag in _LAGS], 0, 1)
            for order in _DIFFERENCES
        )
        first = np.where(sureness > _SURE, first, 0)
        with np.errstate(all="ignore"):
            alike = np.nan_to_num(1 - first[0] / first.max(0))
        spread = np.fmin(first.max(0), _OF_SECOND * np.fmax.reduce(second)).clip(0)

        def of_mean(spread: Array | float, alike: Array | float) -> Array:
            alike = np.clip(alike, 0, _MOST_ALIKE)
            memory = (1 + alike) / (1 - alike)
            share = np.minimum(memory / (ends - starts + 1), 1)
            added: Array = spread * (share + past_counts * np.minimum(memory / starts.clip(1), 1))
            return added

        known = min(self.known.spread, self.most / 2) ** 2
        return np.maximum(of_mean(spread, alike), of_mean(known, self.known.persistence))

    def _variogram(self, order: int, lag: int, starts: Array, ends: Array) -> tuple[Array, Array]:
        """And how many standard errors it is above 0. NaN where there are too few differences.

        Those that lie on both sides of the window's start are left out.
        """
        sums, stops = self.sums[order, lag], ends + 1
        terms, excess, information = (
            sums[:, stops] - sums[:, np.minimum(starts + order * lag, stops)] + sums[:, starts]
        )
        excess = np.where(terms >= _FEWEST_DIFFERENCES, excess, np.nan)
        # Differences share their periods, which makes the excess of each vary by 3 and not by 2.
        return excess / information.clip(1e-300), excess / np.sqrt(3 * terms.clip(1))


def _running_sums(levels: Array, variances: Array, order: int, lag: int, most: float) -> Array:
    """Over the differences that end before each period: their number, sum(z^2 - 1), and what one
    unit of tau^2 would add to that sum."""
    weights, size = _DIFFERENCES[order], max(len(levels) - order * lag, 0)
    spans = [(weight, slice(at * lag, at * lag + size)) for at, weight in enumerate(weights)]
    information = 1 / sum(weight**2 * variances[span] for weight, span in spans)
    differences = np.nan_to_num(sum(weight * levels[span] for weight, span in spans))
    squares = np.minimum(
        differences**2 * information, _BY_CHANCE + (order * most) ** 2 * information
    )
    is_known = np.greater(information, 0)
    sums = np.zeros((3, len(levels) + 1))
    terms = [is_known, squares - is_known, information * np.square(weights).sum()]
    sums[:, order * lag + 1 :] = np.cumsum(terms, 1)
    return sums
