"""How many rows a rule sends to people in each period, and how often that will be too many.

The promise is that a new period stays within the capacity. It is kept with room to spare, by an
upper tolerance bound on the load that only 1 - confidence of periods exceed (Krishnamoorthy and
Mathew, 2009). Centres and spreads that could have given these periods are drawn from their pivotal
distributions, and the load is taken as a shifted gamma variate with the skew of a lognormal one.
The bound is never below the one that assumes no shape or, with too few periods for that, below
the busiest of them.
"""

from typing import NamedTuple

import numpy as np

from cutline.common.parallel import by_rows
from cutline.common.types import Array
from cutline.data.periods import MOMENT
from cutline.ranking.confusion import FLAG, FN, REVIEW, class_factors
from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.ranking.zones import View
from cutline.rules.demand_error_phrases import ERRORS
from cutline.uncertainty.dropped_bounds import DroppedCounts
from cutline.uncertainty.estimate import Estimate
from cutline.uncertainty.one_sided import GammaTest

FEWEST_PERIODS = 7  # a week of days. With fewer, the simulation overflowed too often.
_FEWEST_WORTH = 2.5  # independent periods, as a variance from two has no mean
_OF_UPPER_HALF = 0.6  # the share of the degrees of freedom that the busier periods keep
_DRAWS = 4000
_MOST_ALIKE = 0.9  # a higher correlation of neighbours cannot be told from a trend


class PeriodLoads(NamedTuple):
    loads: Array  # in real rows, for each period in order
    noise: float  # the variance that sampling adds to a load, where a row stands for several
    rows: float  # in an average period
    unit: float  # the rows that one more sampled row could stand for
    seed: int

    @classmethod
    def of(
        cls, sample: Sample, policy: Policy, counts_dropped: bool, growth: float = 1
    ) -> "PeriodLoads":
        """Of reviews, or of flags where there is no review zone. `growth` multiplies them."""
        sample = sample.with_all_rows()
        periods, weights, counts = _real_rows(sample)
        sizes = np.bincount(periods, weights * counts)
        (loaded,) = (policy.actions(sample) == (REVIEW if policy.reviews else FLAG)).nonzero()
        weight, mass = weights[loaded], weights[loaded] * counts[loaded]
        loads = np.bincount(periods[loaded], mass, len(sizes))[sizes > 0]
        noise = float(mass @ (weight - 1)) / len(loads)
        growth *= _with_dropped(sample, policy, counts_dropped)
        rows = float(sizes.sum()) / len(loads) * (1 + sample.setting.dropped / sample.ranking.size)
        unit = float(weight.max(initial=1))
        return cls(loads * growth, noise * growth**2, rows, unit, sample.setting.seed)

    @property
    def settled(self) -> Array:
        """The loads, drawn toward their mean until sampling's share of their variance is gone."""
        mean, variance = self.loads.mean(), self.loads.var(ddof=1)
        real = max(variance - self.noise, min(mean, variance))
        return mean + (self.loads - mean) * np.sqrt(real / variance if variance else 1)

    def _possible(self) -> GammaTest:
        """Distributions of the load that could have given these periods."""
        size, centred = len(self.loads), self.loads - self.loads.mean()
        squares = max(float(centred @ centred), 1e-300)
        rng = np.random.default_rng(self.seed)
        errors, luck = rng.standard_normal((2, _DRAWS))
        # The correlation of neighbours, less its bias (Marriott and Pope, 1954), with its error.
        seen = float(centred[1:] @ centred[:-1]) / squares
        alike = (seen + (1 + 3 * seen) / size + luck * np.sqrt((1 - seen**2) / size)).clip(
            0, _MOST_ALIKE
        )
        # Periods that resemble their neighbours tell less (Bartlett, 1935).
        for_mean = np.maximum(size * (1 - alike) / (1 + alike), _FEWEST_WORTH)
        freedom = _OF_UPPER_HALF * (size - 1) * (1 - alike**2) / (1 + alike**2)
        freedom = np.maximum(freedom, _FEWEST_WORTH)
        # The spread is that of the busier half, so that quiet weekends do not pass for surges.
        middle, unseen = np.median(self.loads), self.unit / size
        variance = 2 * np.mean((self.loads - middle).clip(0) ** 2) * for_mean / (for_mean - 1)
        variance *= freedom / rng.chisquare(freedom)
        mean = np.maximum(middle + unseen + errors * np.sqrt(variance / for_mean), unseen)
        # Rows that arrive independently vary this much, however steady the periods looked.
        least = mean * (1 - mean / self.rows).clip(1e-9)
        spread = np.sqrt(np.maximum(variance - self.noise, least))
        return GammaTest(mean, spread, (3 * spread / mean).clip(1e-3, 2), -1, False)

    def peak(self, share: float, risk: float) -> Estimate:
        """The load that only this share of periods exceeds, with one-sided bounds at this risk."""
        from scipy.special import bdtr

        low, value, high = np.quantile(
            self._possible().bound(share), [risk, 0.5, 1 - risk]
        ).tolist()
        busiest = np.sort(self.settled)[::-1]
        # So many periods may lie above the distribution-free bound (Wilks, 1941).
        at_most = bdtr(np.arange(len(busiest)), len(busiest), share)
        above = int(np.count_nonzero(at_most <= risk)) - 1
        high = max(high, float(busiest[max(above, 0)]))
        # It is surely too high only if that would be so whatever the shape, too.
        fewest = int(np.count_nonzero(at_most < 1 - risk))
        low = min(low, float(busiest[min(fewest, len(busiest) - 1)]))
        return Estimate(value, low, high, "tolerance bound")

    def overflow(self, capacity: float) -> float:
        """The chance that a new period overflows: as fitted, or as seen if that is more."""
        return max(
            float(self._possible().p(capacity).mean()), float(np.mean(self.settled > capacity))
        )


def period_obstacle(sample: Sample) -> str | None:
    """Why these rows cannot show the load of a period, if they cannot."""
    sample = sample.with_all_rows()
    rows = sample.ranking.rows
    if rows is None or rows.design.periods is None:
        return ERRORS.say("capacity_needs_time")
    if (facts := sample.setting.origin.cross_validation) and facts.repeats > 1:
        return ERRORS.say("capacity_of_repeats", repeats=facts.repeats)
    periods = int(np.count_nonzero(np.bincount(rows.design.periods)))
    if periods < FEWEST_PERIODS:
        return ERRORS.say("capacity_needs_periods", fewest=FEWEST_PERIODS, periods=periods)
    if periods > sample.ranking.size / 2 or sample.setting.origin.period == MOMENT:
        return ERRORS.say("capacity_of_moments")
    weights = _real_rows(sample)[1]
    lowest = float(weights.min(where=weights > 0, initial=1))
    return ERRORS.say("capacity_of_small_weights", weight=lowest) if lowest < 1 - 1e-6 else None


def _real_rows(sample: Sample) -> tuple[Array, Array, Array]:
    """Each row's period, the rows in real use that it stands for, and its count.

    A prevalence gives only the ratio of the classes' weights. The class that it makes rarer is
    taken to be complete.
    """
    rows, setting = sample.ranking.rows, sample.setting
    assert rows is not None
    assert rows.design.periods is not None
    ones = by_rows(lambda ranks: np.broadcast_to(1.0, len(ranks)), rows.ranks)
    weights = ones if rows.design.weights is None else rows.design.weights
    if setting.prevalence is not None:
        factors = class_factors(*sample.ranking.class_mass, setting.prevalence)
        weights = weights * np.where(rows.is_positive, *factors) / min(factors)
    elif setting.class_weights is not None:  # they are in the rows' weights already
        weights = weights / min(setting.class_weights)
    return rows.design.periods, weights, ones if rows.design.counts is None else rows.design.counts


def _with_dropped(sample: Sample, policy: Policy, counts_dropped: bool) -> float:
    """What the load is multiplied by, as rows that lack a label will still come."""
    if sample.dropped_rows is None:
        return 1
    view, setting = View.REVIEWS if policy.reviews else View.FLAGS, sample.setting
    kept = policy.tally(sample, view).mass
    if not counts_dropped:
        return float(1 + sample.dropped_rows.without_scores().unscored_mass.sum() / kept.sum())
    factors = np.ones(4) * setting.factors(kept)
    added = DroppedCounts.under(sample, policy, view).placed(factors * [1, 1, 0, 0])
    return float(1 + (added * factors)[:FN].sum() / max((kept * factors)[:FN].sum(), 1))
