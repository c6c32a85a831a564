"""Keeping a rule within a budget or a capacity on new data.

The search is given a cap on the share of these rows that it may flag or review. The rule that it
finds is tested, and the cap is moved until the test just passes. A load depends on no label, so
choosing among rules of one load takes next to nothing from the test.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.rules.allocation import Allocation, Allocator
from cutline.rules.capacity import PeriodLoads
from cutline.rules.demands import Demands
from cutline.uncertainty.one_sided import one_sided_test_under

_MOST_TRIES, _PROPORTIONAL_TRIES, _NEAR_STEP = 20, 3, 0.9
_CLOSE = 0.002  # a cap this near to the best one is good enough


class Load(NamedTuple):
    """What a rule asks of people on new data at most or, with no guarantee, on these rows."""

    rate: float
    peak: float  # in one period

    @classmethod
    def of(
        cls,
        sample: Sample,
        policy: Policy,
        demands: Demands,
        guaranteed: bool,
        counts_dropped: bool,
        growth: float,
    ) -> "Load":
        """`growth` multiplies it, for what the choice of thresholds has hidden."""
        rate, peak, risk = 0.0, 0.0, demands.risk_after_search
        if demands.limits and guaranteed:
            metric = demands.limits[0].count_metric
            test = one_sided_test_under(policy, sample, metric, -1, risk, counts_dropped)
            rate = float(test.bound(risk)) * growth
        elif demands.limits:
            metric = demands.limits[0].count_metric
            rate = float(metric(sample.setting.confusion(policy.tally(sample, metric.view))))
        if demands.capacity:
            periods = PeriodLoads.of(sample, policy, counts_dropped, growth)
            share = 1 - sample.setting.confidence
            peak = (
                periods.peak(share, demands.risk).high if guaranteed else float(periods.loads.max())
            )
        return cls(rate, peak)

    def fits(self, demands: Demands) -> bool:
        return all(each.met_by(self.rate) for each in demands.limits) and self.peak <= (
            demands.capacity or 0
        )

    def use(self, demands: Demands) -> float:
        """As a multiple of the tightest limit."""
        uses = [self.rate / max(each.target, 1e-300) for each in demands.limits]
        return max([*uses, self.peak / (demands.capacity or math.inf)])


def within_limits(
    allocator: Allocator, demands: Demands, load_of: Callable[[Allocation], Load]
) -> tuple[Allocation | None, bool]:
    """The best allocation that fits the limits, if any does, and whether they held it back."""
    tried = allocator.best(None)
    load = load_of(tried)
    if load.fits(demands):
        return tried, False
    fitting = allocator.lightest()
    if not load_of(fitting).fits(demands):
        return None, True
    low, high = allocator.load(fitting), allocator.load(tried)
    has_tried_low = False
    for attempt in range(_MOST_TRIES):
        cap = allocator.load(tried) / max(load.use(demands), 1e-300)
        if attempt >= _PROPORTIONAL_TRIES or not low < cap < high:
            # Once the proportion has stopped helping, the answer is probably near.
            cap = float(np.clip((low + high) / 2, cap * _NEAR_STEP, cap / _NEAR_STEP))
            cap = cap if low < cap < high else (low + high) / 2
        tried = allocator.best(cap)
        load = load_of(tried)
        if load.fits(demands):
            low, fitting, has_tried_low = cap, tried, True
        else:
            high = allocator.load(tried)
        # The busiest period may be full while others have room, so a capacity is searched on.
        is_full = low == cap and load.use(demands._replace(capacity=None)) > 1 - _CLOSE
        if is_full or high - low <= max(_CLOSE * high, allocator.half_row):
            break
    if not has_tried_low and load_of(tried := allocator.best(low)).fits(demands):
        fitting = tried  # the best of those that are as light
    return allocator.again(fitting), True
