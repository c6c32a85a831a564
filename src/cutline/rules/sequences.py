"""Fixed sequences of tests along the thresholds: where they start, and how they share the risk.

A sequence stops at its first failure, so it can err only at the first threshold that truly misses
(Learn then Test; Angelopoulos and others, 2021). Several starts share the risk, so that one bad
stretch does not end the search, and a sequence that reaches the next start hands its share on.
Starts are set by class totals and ranks, never by how well a cut happens to do.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import FN, Tally
from cutline.ranking.setting import Setting
from cutline.rules.requirements import Requirement

MORE, FEWER = -1, 1  # a sequence moves toward flagging more, or fewer

_MOST_STARTS = 9  # each start takes risk from the others
# For a metric that peaks: the share of the risk at the likeliest place, and where the rest goes,
# as multiples of the flags there. Those others decide only in samples with power to spare.
CENTRAL_SHARE = 0.9
_OTHER_PLACES = (0.15, 0.45, 2.2, 6)


@dataclass(frozen=True)
class TestSequence:
    """A fixed order of tests along the thresholds, with several starts that share the risk."""

    __test__ = False  # for pytest, which collects by this name

    step: int  # MORE or FEWER
    side: int  # MORE where `sizes` measure the flagged rows, FEWER where the passed ones
    sizes: Array  # at each start, in walking order
    shares: Array  # of the risk, at each start
    class_weights: Array  # what a unit of each class's mass adds to a size
    in_trials: bool  # sizes are effective numbers of rows, not sums of weights

    def places(self, tally: Tally) -> Array:
        """The cut at each start, counted in walking order: shape (starts, ...)."""
        cells = slice(FN) if self.side == MORE else slice(FN, None)
        size = np.tensordot(self.class_weights, tally.mass[cells], 1)
        if self.in_trials:
            square = np.tensordot(self.class_weights**2, tally.square[cells], 1)
            size = size * size / np.maximum(square, 1e-300)
        size = np.maximum.accumulate(size[..., :: self.side], -1)
        last = size.shape[-1] - 1
        places = np.array([(size < each * (1 - 1e-9)).sum(-1) for each in self.sizes])
        places = places.clip(0, last)
        return places if self.step == self.side else last - places

    def levels(self, p: Array, places: Array, risk: float) -> Array:
        """As `sequence_levels`, for cuts in ascending order."""
        return sequence_levels(p[..., :: self.step], places, self.shares, risk)[..., :: self.step]


def sequence_levels(p: Array, places: Array, shares: Array, risk: float) -> Array:
    """The level at which each cut passed its test, or 0 where no sequence got through.

    The cuts are in walking order. `places` are the starts, each with its share of the risk.
    """
    cuts = np.arange(p.shape[-1])
    levels, carried = np.zeros(p.shape), np.zeros((*p.shape[:-1], 1))
    stops = [*places[1:], np.full_like(places[0], len(cuts))]
    for start, stop, share in zip(places, stops, shares, strict=True):
        level = carried + risk * share
        ahead = (cuts >= start[..., None]) & (cuts < stop[..., None])
        has_failed = np.logical_or.accumulate(ahead & (p > level), -1)
        levels = np.where(ahead & ~has_failed, level, levels)
        carried = np.where(has_failed[..., -1:], 0, level)
    return levels


def from_one_end(
    members: Sequence[Requirement],
    step: int,
    risk: float,
    totals: Tally,
    setting: Setting,
    *,
    weight_ratio: float,
    inflation: float,
    budget: float,
    most_trials: Callable[[float], float] | None = None,
) -> TestSequence:
    """For a metric such as precision, which is best at one end. `totals` flags every row.

    Starts are counted in rows as they were sampled, so that a negative which stands for a hundred
    is one trial. `inflation` is the design effect, and `budget` the largest flag rate allowed.
    `most_trials` gives the most at a cut of some purity, where weights go by score, not by class.
    """
    side = 0 if step == MORE else 1  # the class that belongs at that end
    per_row = np.array([1 / weight_ratio, 1])
    mass, square = totals.mass[:FN] * per_row, totals.square[:FN] * per_row**2
    real = (totals.mass * setting.factors(totals.mass))[:FN]
    # What a sampled row of each class stands for.
    worth = (np.ones(4) * setting.factors(totals.mass))[:FN] / per_row
    purity = max(_purity(each, real[side] / real.sum()) for each in members)
    share = purity / (purity + (1 - purity) * worth[side] / worth[1 - side])
    # No cut beyond this many trials can pass: it would need more hits than there are.
    most = mass[side] ** 2 / (square[side] or 1) / share
    if most_trials is not None:
        most = min(totals.sums["rows"][side] / share, most_trials(purity))
    if step == MORE:
        most *= min(budget * real.sum() * purity / (real[side] or 1), 1)
    sizes = _start_sizes(share, risk, max(most / inflation, 1)) * inflation
    return TestSequence(step, step, sizes, np.full(len(sizes), 1 / len(sizes)), per_row, True)


def from_the_peak(
    members: Sequence[Requirement], totals: Tally, setting: Setting
) -> tuple[TestSequence, TestSequence]:
    """For a metric such as F1, which peaks in between: both ways from where it should peak."""
    factors = (np.ones(4) * setting.factors(totals.mass))[:FN]
    sizes = _likely_peak(members, totals, setting) * np.array(sorted([1, *_OTHER_PLACES]))
    shares = np.full(len(sizes), (1 - CENTRAL_SHARE) / len(_OTHER_PLACES))
    shares[len(sizes) // 2] = CENTRAL_SHARE
    return (
        TestSequence(MORE, MORE, sizes, shares / 2, factors, False),
        TestSequence(FEWER, MORE, sizes[::-1], shares / 2, factors, False),
    )


def _likely_peak(members: Sequence[Requirement], totals: Tally, setting: Setting) -> Any:
    """The flagged mass at the best cut of a binormal model that just meets the requirements.

    A much better model passes wherever the tests start, and a worse one nowhere.
    """
    from scipy.special import ndtr

    # From an AUC of 0.57 to one of practically 1, and from flagging nearly all to nearly none.
    gaps, cuts = np.linspace(0.25, 8, 32)[:, None], np.linspace(-3, 7, 101)
    rates = np.array(np.broadcast_arrays(ndtr(gaps - cuts), ndtr(-cuts)))
    mass = np.concatenate([rates, 1 - rates]) * np.tile(totals.mass[:FN], 2)[:, None, None]
    costs: Any = setting.costs
    if totals.has_row_costs:
        by_action = [totals.sums[f"cost_{action}"][:FN] for action in ("flagged", "passed")]
        costs = tuple(np.ravel(by_action / totals.mass[:FN]))
    counts = setting.weighed(mass, costs and (mass.T * costs).T)
    margins = [each.sign * (each.count_metric(counts) - each.target) for each in members]
    margin = np.nan_to_num(np.min(margins, 0), nan=-np.inf)
    (enough,) = (margin.max(1) > 0).nonzero()
    # One step stronger than the weakest that meets them, as that one would pass in no sample.
    model = min(enough[0] + 1, len(gaps) - 1) if len(enough) else -1
    return counts.flagged[model, margin[model].argmax()]


def _purity(requirement: Requirement, base_rate: float) -> float:
    """The share of flagged (or passed) rows that must be right for the requirement to hold."""
    metric, target = requirement.count_metric, requirement.target
    if metric.share is not None:
        purity = target if requirement.sign > 0 else 1 - target
    else:
        odds = max(target, 1e-9) ** requirement.sign * base_rate / (1 - base_rate)
        purity = odds / (1 + odds)
    return min(max(purity, 1e-6), 1 - 1e-12)


def _start_sizes(share: float, risk: float, most: float) -> Array:
    """How many trials to have at each start, given that no cut beyond `most` can pass.

    Each start is the fewest trials at which some whole number of misses passes, as that is where
    a binomial test has the most power for its size. The spacing affects power alone, never the
    risk: its constants were set for the recall kept on the populations in benchmarks/simulation.
    """
    from scipy.special import bdtrin

    flawless = math.log(risk) / math.log(share)
    first = max(2 * flawless, most / 500)
    # A start beyond the true boundary wastes its share of the risk. That costs little in a large
    # sample, which can therefore afford more starts, closer together toward the far end.
    starts = int(np.clip(1.25 * math.log2(max(most / first, 1)), 1, _MOST_STARTS))
    last = most * (0.6 + 0.03 * starts if starts > 1 else 0.5)
    sizes = last * min(first / last, 1) ** (np.linspace(0, 1, starts)[::-1] ** 1.7)
    level = risk / starts
    # The misses that pass at each size, by a normal approximation to the binomial quantile
    # in which z squared is about 1.1 log(1 / level), at the levels that occur here.
    spread = np.sqrt(sizes * share * (1 - share))
    misses = np.floor(sizes * (1 - share) - math.sqrt(-1.1 * math.log(level)) * spread).clip(0)
    exact = np.ceil(bdtrin(misses, level, 1 - share))
    return np.where(np.isfinite(exact), exact, sizes)
