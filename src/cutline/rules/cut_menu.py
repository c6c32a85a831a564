"""The thresholds that one group may have, and the best of them at given prices.

A choice is a lower and an upper cut: rows below the first pass, and rows from the second on are
flagged. With no review zone the two are the same.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array, Number
from cutline.ranking.confusion import FN
from cutline.ranking.interface import MOST_SHARED_BINS
from cutline.ranking.policy import ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.rules.demands import Demands, Requirements
from cutline.rules.guarantee import (
    CutVerdicts,
    GuaranteePlanner,
    RequirementFamily,
    families_of,
    tested_threshold,
)
from cutline.rules.narrowest_zone import narrowest_guaranteed, upper_cuts_needed
from cutline.rules.prices import Prices
from cutline.rules.requirements import Requirement
from cutline.rules.search import screen
from cutline.uncertainty.one_sided import one_sided_test_under

EXACT_ROWS = 2048  # a group of so few starts from every score, and a larger one from bins
# With more groups than this, or a budget to share, those bins are never split. That takes one pass
# over the rows where splitting takes several for each group, and moves recall by about 0.002.
_MOST_REFINED = 16
_GRID, _FEWEST_BINS = 1024, 128
_MOST_SPLIT = 32  # bins that are split at once for one cut: the nearest of those that could gain


class Side(NamedTuple):
    """What is asked of one of the two cuts."""

    requirements: Requirements
    planner: GuaranteePlanner
    tests: list[RequirementFamily]
    idle_cut: int  # the cut at which this side decides no row: -1 for flags, and 0 for passes

    @property
    def can_idle(self) -> bool:
        """Whether deciding no row meets its requirements, in any population."""
        return all(each.pull == (1 if self.idle_cut == 0 else -1) for each in self.requirements)


class CutMenu:
    """`groups` share the risk. One of several may leave a side idle, where that is safe."""

    def __init__(
        self, sample: Sample, demands: Demands, groups: int, guaranteed: bool, counts_dropped: bool
    ) -> None:
        self.sample, self.setting, self.demands = sample, sample.setting, demands
        self._guaranteed, self._counts_dropped = guaranteed, counts_dropped
        self._groups = max(groups, 1)
        self._may_idle = groups > 0
        self.sides = self._side(demands.at_pass, 0), self._side(demands.at_flag, -1)
        ranking = sample.ranking
        is_fine = ranking.size <= EXACT_ROWS or bool(demands.joint)
        self.on_grid = groups > (1 if demands.is_limited else _MOST_REFINED)
        size = 2 * EXACT_ROWS if is_fine else _GRID if self.on_grid else 512
        self.bins = ranking.coarse(max(min(size, MOST_SHARED_BINS // max(groups, 1)), _FEWEST_BINS))
        # For the joint requirements: the fewest rows not passed, and the most rows flagged.
        self.width: tuple[float, float] = 0, math.inf
        if guaranteed and demands.joint:
            self.width = self._guaranteed_width()
        self._screen()

    def _side(self, requirements: Requirements, idle_cut: int) -> Side:
        risk = self.demands.risk / self._groups * max(len(families_of(requirements)), 1)
        planner = GuaranteePlanner(
            self.sample.with_setting(self.setting._replace(confidence=1 - risk))
        )
        planner.counts_dropped = self._counts_dropped
        tests = planner.plan(requirements) if self._guaranteed and requirements else []
        return Side(requirements, planner, tests, idle_cut)

    def _guaranteed_width(self) -> tuple[float, float]:
        cuts = narrowest_guaranteed(
            self.demands.joint,
            self.sample,
            self.bins,
            self.demands.risk_after_search / self._groups,
            self._counts_dropped,
            lambda lower, upper: ThresholdPolicy(*self.thresholds(lower, upper)),
        )
        if cuts is None:
            return (self.sample.ranking.size, 0) if self._may_idle else (math.inf, -1)
        return self.rows_above[cuts[0]], self.rows_above[cuts[1]]

    def with_all_reviewed(self) -> Iterator[Requirement]:
        """The most that so many rows can show of each joint requirement."""
        policy = ThresholdPolicy(*self.thresholds(0, len(self.bins)))
        risk = self.demands.risk_after_search / self._groups
        for each in self.demands.joint:
            test = one_sided_test_under(
                policy, self.sample, each.count_metric, each.sign, risk, self._counts_dropped
            )
            level = each.sign * math.floor(each.sign * float(test.bound(risk)) * 1e4) / 1e4
            yield replace(each, target=level)

    @property
    def rows_above(self) -> Array:
        """At each cut. Unlike its index, this stays the same when bins are split."""
        return self.bins.tally.sums["rows"][:FN].sum(0)

    def _screen(self) -> None:
        while True:
            found = [
                screen(self.bins, self.setting, each.requirements, each.tests, on_grid=self.on_grid)
                for each in self.sides
            ]
            if not (in_doubt := found[0].in_doubt | found[1].in_doubt).any():
                break
            self.bins = self.sample.ranking.refined(self.bins, in_doubt)
        self.verdicts: list[CutVerdicts] = found
        counts = self.setting.confusion(self.bins.tally)
        self.above = np.array([counts.tp, counts.fp])  # the mass of each class, in real use
        self.allowed = [each.certified.copy() for each in found]
        for side, allowed in zip(self.sides, self.allowed, strict=True):
            allowed[side.idle_cut] |= self._may_idle and side.can_idle
        scale = self.setting.scale
        if scale.dtype.kind == "f":  # no threshold lies beyond an infinite score
            end, rank = (0, -self.bins.low[0]) if scale.exclusive else (-1, self.bins.high[-1])
            for allowed in self.allowed:
                allowed[end] &= bool(rank < math.inf)
        self.needed = np.arange(len(self.bins) + 1)  # for each lower cut, the first upper one
        if self.demands.joint:
            self.allowed[0] &= self.rows_above >= self.width[0]
            self.allowed[1] &= self.rows_above <= self.width[1]
            self.needed = upper_cuts_needed(self.demands.joint, counts)

    def is_certified(self, side: int) -> bool:
        """Whether that side's requirements allow it to decide any row."""
        return bool(np.delete(self.verdicts[side].certified, self.sides[side].idle_cut).any())

    def has_choice(self) -> bool:
        """Whether any cuts are allowed, once the bins that could hold some are split."""
        anyhow = Prices(np.zeros((2, 3)))
        while self.best(anyhow) is None or not (self.is_certified(0) and self.is_certified(1)):
            if not self.refine(None, anyhow):
                break
        return self.best(anyhow) is not None

    def losses(self, prices: Prices) -> list[Array]:
        """What each cut adds to the loss as the lower and as the upper, or infinity if barred."""
        by_class = prices.losses(self.bins.tally, self.setting)
        return [
            np.where(ok, each.sum(0), np.inf)
            for ok, each in zip(self.allowed, by_class, strict=True)
        ]

    def best(self, prices: Prices) -> tuple[int, int] | None:
        at_pass, at_flag = self.losses(prices)
        if not self.demands.reviews:
            cut = int((at_pass + at_flag).argmin())
            return (cut, cut) if self.allowed[1][cut] else None
        from_here_on = np.r_[np.minimum.accumulate(at_flag[::-1])[::-1], np.inf]
        totals = at_pass + from_here_on[self.needed]
        lower = int(totals.argmin())
        if totals[lower] == np.inf:
            return None
        first = int(self.needed[lower])
        return lower, first + int(at_flag[first:].argmin())

    def options(self, prices: Prices, most: int) -> Array:
        """Allowed pairs of cuts, of shape (2, pairs).

        Where a side has more than `most` cuts, half of those taken are its best at these prices.
        """
        (same,) = (
            self.allowed[0] & self.allowed[1] & (self.needed == np.arange(len(self.needed)))
        ).nonzero()
        if not self.demands.reviews:
            return np.array([same, same])
        lower, upper = (_promising(each, most) for each in self.losses(prices))
        first, second = (upper >= self.needed[lower, None]).nonzero()
        lightest = Prices(np.zeros((2, 3))).charging(self.demands.loaded, 1)
        ends = np.transpose([self.best(prices), self.best(lightest)])
        return np.hstack([[same, same], [lower[first], upper[second]], ends])

    def zones(self, lower: Array | int, upper: Array | int) -> Array:
        """The mass of each class under each action, in real use: shape (2, 3, ...)."""
        everything = self.above[:, np.zeros_like(lower)]
        flagged, not_passed = self.above[:, upper], self.above[:, lower]
        return np.stack([flagged, everything - not_passed, not_passed - flagged], 1)

    def refine(self, cuts: tuple[int, int] | None, prices: Prices) -> bool:
        """Split the bins that could hold a better cut than these. False if there are none."""
        if self.on_grid:
            return False
        split = np.zeros(len(self.bins), bool)
        by_class = prices.losses(self.bins.tally, self.setting)
        if not self.demands.reviews:
            by_class = (by_class[0] + by_class[1],) * 2
        for side in (0, 1)[not self.demands.reviews :]:
            open_bins, losses = self.verdicts[side].reached, by_class[side]
            if cuts is None:
                split |= open_bins & (not self.is_certified(side))
                continue
            # Inside a bin, the loss is least if only the classes that gain from it cross the cut.
            least = losses[:, 1:].sum(0) + (-np.diff(losses)).clip(None, 0).sum(0)
            (could_gain,) = (open_bins & (least < losses[:, cuts[side]].sum())).nonzero()
            split[could_gain[np.abs(could_gain - cuts[side]).argsort()[:_MOST_SPLIT]]] = True
            if self.demands.is_limited or self.demands.joint:
                split[max(cuts[side] - 1, 0) : cuts[side] + 1] = True
        if not (split := split & self.bins.divisible).any():
            return False
        self.bins = self.sample.ranking.refined(self.bins, split)
        self._screen()
        return True

    def thresholds(self, lower: int, upper: int) -> tuple[Number, Number | None]:
        """For flagging, and for review if there is a zone."""
        flag = self._threshold(upper)
        if not self.demands.reviews:
            return flag, None
        if lower == 0 < upper:  # no row may pass, however low a new score is
            return flag, math.inf if self.setting.scale.lower_is_positive else -math.inf
        return flag, flag if lower == upper else self._threshold(lower)

    def _threshold(self, cut: int) -> Number:
        if self._guaranteed:
            return tested_threshold(self.bins, cut, self.setting.scale, self._counts_dropped)
        return self.bins.threshold(cut, self.setting.scale)


def _promising(losses: Array, most: int) -> Array:
    (allowed,) = (losses < np.inf).nonzero()
    if len(allowed) <= most:
        return allowed
    spread = np.linspace(0, len(allowed) - 1, most // 2).astype(int)
    return allowed[np.union1d(np.argpartition(losses[allowed], most // 2)[: most // 2], spread)]
