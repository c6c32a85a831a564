"""How wide a review zone must be for a requirement on both of its thresholds, such as accuracy.

A wider zone can only help such a metric. Along a chain of ever wider zones it therefore has one
true boundary, and one test at each zone needs no correction. Among all pairs of thresholds it has
many, so the chain is fixed first: rows join the zone in the order of their fitted chance of an
error (Chow, 1970). The fit has three terms, so it learns next to nothing of any one row's label.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import FLAG, FN, FP, PASS, REVIEW, TP, Confusion
from cutline.ranking.policy import ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins
from cutline.rules.goals import Goal
from cutline.rules.prices import Prices
from cutline.rules.requirements import Requirement
from cutline.rules.resampling import fitted_log_odds
from cutline.rules.search import meets
from cutline.uncertainty.one_sided import one_sided_test_under


def upper_cuts_needed(requirements: Sequence[Requirement], counts: Confusion) -> Array:
    """For each lower cut, the first upper cut that meets them on these rows, or one too many."""
    low = np.arange(len(counts.tp))
    high = np.full_like(low, len(low))
    while (low < high).any():
        middle = np.minimum((low + high) // 2, len(low) - 1)
        met = meets(
            requirements, Confusion(counts.tp, counts.fp[middle], counts.fn, counts.tn[middle])
        )
        low, high = np.where(met, low, np.minimum(middle + 1, high)), np.where(met, middle, high)
    return high


def narrowest_guaranteed(
    requirements: Sequence[Requirement],
    sample: Sample,
    bins: ScoreBins,
    risk: float,
    counts_dropped: bool,
    policy_at: Callable[[int, int], ThresholdPolicy],
) -> tuple[int, int] | None:
    """The lower and upper cut of the first zone in the chain that passes, if any does."""
    lower, upper = _chain(requirements[0], sample, bins)

    def passes(step: int) -> bool:
        policy = policy_at(int(lower[step]), int(upper[step]))
        return all(
            one_sided_test_under(
                policy, sample, each.count_metric, each.sign, risk, counts_dropped
            ).p(each.target)
            <= risk
            for each in requirements
        )

    step = bisect_left(range(len(lower)), True, key=passes)
    return (int(lower[step]), int(upper[step])) if step < len(lower) else None


def _chain(requirement: Requirement, sample: Sample, bins: ScoreBins) -> tuple[Array, Array]:
    """The cuts of zones from an empty one to one of all rows, each wider by a bin."""
    from scipy.special import expit

    whole = bins.tally.mass[:, 0] * 1.0
    factors = np.ones(4) * sample.setting.factors(whole)
    in_real_use = np.log(sample.ranking.weight_ratio * factors[TP] / factors[FP])
    chance = expit(np.maximum.accumulate(fitted_log_odds(bins)) + in_real_use)
    # What each error takes from the metric, for a rule that is right nine times in ten.
    typical = (whole * factors)[:FN, None] * [[0.9, 0.1, 0], [0.1, 0.9, 0]]
    prices = Prices.of(Goal(requirement.count_metric, requirement.sign), typical).by_action
    if_passed = chance * (prices[0, PASS] - prices[0, REVIEW])
    if_flagged = (1 - chance) * (prices[1, FLAG] - prices[1, REVIEW])
    centre = int(np.count_nonzero(if_passed < if_flagged))
    outward = np.concatenate([if_passed[:centre][::-1], if_flagged[centre:]])
    goes_down = np.argsort(-outward, kind="stable") < centre
    return centre - np.r_[0, goes_down.cumsum()], centre + np.r_[0, (~goes_down).cumsum()]
