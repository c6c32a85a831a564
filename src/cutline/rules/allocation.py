"""The best thresholds for all groups together, with or without a budget that they share."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.metrics.at_threshold import cost
from cutline.ranking.confusion import FLAG, Confusion
from cutline.rules.cut_menu import CutMenu
from cutline.rules.goals import Goal
from cutline.rules.knapsack import Offer, share_budget, undominated
from cutline.rules.prices import Prices

_MOST_PAIRS = 65_536  # of cuts, over all groups, among which a budget is shared
_MOST_TANGENTS, _MOST_REFINEMENTS = 10, 12
_ROUNDING = 1e-12  # a load that equals the budget fits it, however the sums rounded


class Allocation(NamedTuple):
    cuts: list[tuple[int, int]]  # each group's lower and upper, in its bins as they are now
    zones: Array  # (2, 3): the mass of each class under each action
    prices: Prices  # under which no group would rather have other cuts
    price_of_load: float
    rows_above: Sequence[Array] = ()  # each group's cuts, in a form that outlasts its bins


class Allocator:
    """`fixed` holds the zones of the rows that no menu covers."""

    def __init__(
        self, menus: Sequence[CutMenu], goal: Goal, review_cost: float, fixed: Array
    ) -> None:
        self.menus, self._goal, self._review_cost, self._fixed = menus, goal, review_cost, fixed
        self._demands = menus[0].demands
        self._class_mass = fixed.sum(1) + sum(each.above[:, 0] for each in menus)
        # As a share of all rows. Budgets that differ by less than this buy much the same cuts.
        self.half_row = 0.5 / sum(each.sample.ranking.size for each in menus)
        self._most_cuts = max(int((_MOST_PAIRS / len(menus)) ** 0.5), 32)
        # A first tangent: at a rule that finds most positives, and flags as many negatives.
        found = self._class_mass.min() * 0.7
        self._first = np.array([[found, each - found, 0] for each in self._class_mass])
        self.prices = self._prices_at(self._first)
        self._offers: dict[Hashable, tuple[Array, Offer]] = {}  # many budgets may be tried

    def load(self, allocation: Allocation) -> float:
        """The share of all rows that get the limited action."""
        return float(allocation.zones[:, self._demands.loaded].sum() / self._class_mass.sum())

    def lightest(self) -> Allocation:
        """The one that takes the least of the budget."""
        only_load = Prices(np.zeros((2, 3))).charging(self._demands.loaded, 1)
        return self._lasting(self._free(only_load)._replace(prices=self.prices))

    def best(self, budget: float | None) -> Allocation:
        """`budget` is a share of all rows, and no less than the lightest allocation takes."""
        found = self._solved(budget)
        for _ in range(_MOST_REFINEMENTS):
            prices = found.prices.charging(self._demands.loaded, found.price_of_load)
            refined = [
                m.refine(cuts, prices) for m, cuts in zip(self.menus, found.cuts, strict=True)
            ]
            if not any(refined):
                break
            found = self._solved(budget)
        return self._lasting(found)

    def _lasting(self, found: Allocation) -> Allocation:
        pairs = zip(self.menus, found.cuts, strict=True)
        return found._replace(rows_above=[menu.rows_above[list(cuts)] for menu, cuts in pairs])

    def again(self, earlier: Allocation) -> Allocation:
        """The same thresholds, in bins that may have been split since."""
        pairs = zip(self.menus, earlier.rows_above, strict=True)
        places = ((-menu.rows_above).searchsorted(-rows).tolist() for menu, rows in pairs)
        return earlier._replace(cuts=[(lower, upper) for lower, upper in places])

    def _prices_at(self, zones: Array) -> Prices:
        prices = Prices.of(self._goal, zones, self._review_cost)
        size = np.abs(prices.by_action).max(1) @ self._class_mass
        if prices.of_cost:
            size += sum(np.abs(m.setting.confusion(m.bins.tally).cost).max() for m in self.menus)
        return prices.breaking_ties(self._class_mass, size, self._demands.reviews)

    def _solved(self, budget: float | None) -> Allocation:
        """A goal such as F1 is followed along its tangents until they stop improving it.

        For a ratio of two linear functions that reaches the optimum (Dinkelbach, 1967).
        """
        found = self._at(self.prices, budget)
        if self._goal.metric is cost or self._is_linear(found.zones):
            return found
        for _ in range(_MOST_TANGENTS):
            other = self._at(self._prices_at(found.zones), budget)
            if not self._merit(other.zones) > self._merit(found.zones):
                break
            found = other
        found = self._polished(found, budget)
        return found._replace(prices=self._prices_at(found.zones))

    def _is_linear(self, zones: Array) -> bool:
        first, now = (Prices.of(self._goal, each).by_action for each in (self._first, zones))
        return bool(np.abs(first - now).max() <= 1e-9 * np.abs(first).max())

    def _merit(self, zones: Array) -> Array:
        merit = self._goal.merit(Confusion(*self._goal.metric.view.cells(zones)))
        return np.where(np.isnan(merit), -np.inf, merit)

    def _free(self, prices: Prices) -> Allocation:
        cuts = [menu.best(prices) or (0, 0) for menu in self.menus]
        return Allocation(cuts, self._zones(cuts), prices, 0)

    def _zones(self, cuts: Sequence[tuple[int, int]]) -> Array:
        return sum((m.zones(*each) for m, each in zip(self.menus, cuts, strict=True)), self._fixed)

    def _room(self, budget: float | None) -> float:
        return np.inf if budget is None else budget * self._class_mass.sum() * (1 + _ROUNDING)

    def _at(self, prices: Prices, budget: float | None) -> Allocation:
        loaded, price = self._demands.loaded, 0.0
        found = self._free(prices)
        if found.zones[:, loaded].sum() <= self._room(budget):
            return found
        # The price from a first look tells which pairs of cuts are worth a second.
        for _ in range(1 + self._demands.reviews):
            options, offers = zip(*(self._offer(m, prices, price) for m in self.menus), strict=True)
            shared = share_budget(offers, self._room(budget) - self._fixed[:, loaded].sum())
            if shared is None:
                return self.lightest()
            picks, price = shared
        cuts = [(int(o[0, pick]), int(o[1, pick])) for o, pick in zip(options, picks, strict=True)]
        return Allocation(cuts, self._zones(cuts), prices, price)

    def _offer(self, menu: CutMenu, prices: Prices, price: float) -> tuple[Array, Offer]:
        """The pairs of cuts worth having at about this price of load, and their figures."""
        loaded = self._demands.loaded
        is_thinned = self._demands.reviews and len(menu.bins) >= self._most_cuts
        price = 2 ** round(math.log2(price), 1) if price and is_thinned else 0
        key = menu, len(menu.bins), prices.by_action.tobytes(), price
        if key not in self._offers:
            lower, upper = options = menu.options(prices.charging(loaded, price), self._most_cuts)
            (at_pass, at_flag), above = menu.losses(prices), menu.above.sum(0)
            loss = at_pass[lower] + at_flag[upper]
            load = above[upper] if loaded == FLAG else above[lower] - above[upper]
            kept = undominated(loss, load)
            self._offers[key] = options[:, kept], Offer(loss[kept], load[kept])
        return self._offers[key]

    def _polished(self, found: Allocation, budget: float | None) -> Allocation:
        """Each group in turn takes its best cuts by the goal itself, given those of the others."""
        cuts, zones, loaded = list(found.cuts), found.zones, self._demands.loaded
        prices = found.prices.charging(loaded, found.price_of_load)
        for place, menu in enumerate(self.menus):
            lower, upper = menu.options(prices, self._most_cuts)
            others = (zones - menu.zones(*cuts[place])).clip(0)
            totals = others[..., None] + menu.zones(lower, upper)
            fits = totals[:, loaded].sum(0) <= self._room(budget)
            merits = np.where(fits, self._merit(totals), -np.inf)
            best = int(merits.argmax())
            if merits[best] - _ROUNDING > self._merit(zones):
                cuts[place], zones = (int(lower[best]), int(upper[best])), totals[..., best]
        return found._replace(cuts=cuts, zones=zones)
