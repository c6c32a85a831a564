"""The choice of a rule with a review zone, groups, a capacity, or a ranking by expected cost."""

import math
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

import numpy as np

from cutline.analyses.choice.choosing import Choosing, Stability
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.labelling import require_every_range
from cutline.common.errors import InputError, NoThresholdError
from cutline.common.lazy import lazy
from cutline.common.parallel import spread
from cutline.common.types import Array, Number
from cutline.data.columns import fold
from cutline.data.grouping import Grouping, SliceBy
from cutline.data.options import RuleOptions
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FLAG, FN, Tally
from cutline.ranking.policy import ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.ranking.zones import View
from cutline.rules.allocation import Allocation, Allocator
from cutline.rules.capacity import period_obstacle
from cutline.rules.cut_menu import CutMenu
from cutline.rules.cuts import Cut, group_key
from cutline.rules.demand_error_phrases import ERRORS
from cutline.rules.demands import demands_of, goal_for
from cutline.rules.enacting import by_expected_saving, groups_of, under_rule
from cutline.rules.guarantee import is_exact
from cutline.rules.load_limits import Load, within_limits
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule import Rule
from cutline.rules.small_groups import large_enough
from cutline.rules.zone_optimism import SHIFTED, ZoneOptimism, zone_optimism
from cutline.rules.zone_shortfall import no_cuts, over_limit
from cutline.uncertainty.dropped_bounds import are_concentrated


class RuleChoosing(Choosing):
    asked: RuleOptions
    # Over many thresholds the optimism outgrows the sampling error, so its own error counts. In
    # the simulation, resampling missed up to two fifths of it.
    _optimisms = (1, 1.7)

    def __init__(self, sample: Sample, grouping: Grouping | None, asked: RuleOptions) -> None:
        self.sample, self.asked, setting = sample, asked, sample.setting
        self.requirements = parse_requirements(asked.require)
        self.demands = demands = demands_of(self.requirements, asked, setting.confidence)
        self.goal = goal_for(asked, demands, setting.costs is not None)
        self._check(asked.review)
        if asked.review:
            require_every_range(sample, "A review zone")
        self.groups = _groups(sample, grouping, asked.per) if asked.per is not None else None
        self._choose()

    def _choose(self) -> None:
        sample, asked, demands, setting = self.sample, self.asked, self.demands, self.sample.setting
        self.guaranteed = bool(asked.guarantee and (self.requirements or asked.capacity))
        if asked.capacity and (obstacle := period_obstacle(sample)):
            raise InputError(obstacle)
        self.counts_dropped = self.guaranteed and are_concentrated(sample)
        ranked = by_expected_saving(sample) if asked.rank_by == "expected_cost" else sample
        self._ranked = ranked
        if self.groups and sample.ranking.rows:
            # The pooled rule is mostly one long sort, and the groups mostly short steps.
            spread(lambda name: getattr(self, name), ("menus", "pooled"), sample.ranking.size)
        self._allocator = Allocator(
            list(self.menus.values()), self.goal, asked.review_cost or 0, self._of_small_groups()
        )
        self._allocation, self._is_capped = self._allocated()
        self._rule = self._rule_of(self._allocation)
        promised = self._rule.requirements if self.guaranteed else ()
        self.observed = BinaryScorecard(*under_rule(self._rule, sample, self.groups), promised)
        self.observed.thresholds_chosen = len(self.menus) * (1 + asked.review)
        of_one_cut = (*demands.at_flag, *demands.at_pass)
        self.is_exact = not (demands.joint or demands.is_limited) and is_exact(of_one_cut, setting)
        self._has_sequences = self.guaranteed and not all(
            r.count_metric.is_monotone for r in of_one_cut
        )

    @property
    def bare_rule(self) -> Rule:
        return self._rule

    @lazy
    def parts(self) -> list[Sample]:
        return self._ranked.parts(self.groups) if self.groups else [self._ranked]

    @lazy
    def menus(self) -> dict[int, CutMenu]:
        """By the place of each group that gets thresholds of its own."""
        places, sharing = [0], 0
        if self.groups:
            tested = self.demands.of_quality if self.guaranteed else ()
            large, sharing = large_enough(self.parts, tested, self.demands.risk)
            places = large.nonzero()[0].tolist()
        if not places:
            raise InputError(ERRORS.say("all_groups_small", per=self.asked.per))
        menus = {
            place: CutMenu(
                self.parts[place], self.demands, sharing, self.guaranteed, self.counts_dropped
            )
            for place in places
        }
        for place, menu in menus.items():
            if not menu.has_choice():
                raise self._refusal(menu, place)
        largest = max(menus, key=lambda place: self.parts[place].ranking.size)
        for side in (0, 1):
            if not any(menu.verdicts[side].certified.any() for menu in menus.values()):
                raise self._refusal(menus[largest], largest)
        return menus

    def _refusal(self, menu: CutMenu, place: int) -> NoThresholdError:
        error = no_cuts(menu, self.guaranteed, self.sample.setting.confidence)
        if not self.groups:
            return error
        key = self.groups.keys[place]
        message = ERRORS.say("in_group", key=key, message=str(error))
        return NoThresholdError(message, error.details | {"group": dict(key)})

    @lazy
    def pooled(self) -> "RuleChoosing | None":
        """The same choice for all rows at once, if they allow one."""
        with suppress(NoThresholdError):
            return RuleChoosing(self.sample, None, self.asked.changed(per=None))
        return None

    @lazy
    def _fallback(self) -> tuple[Number, Number | None]:
        """For small and unseen groups. With no pooled rule, they are never flagged."""
        if self.pooled:
            return self.pooled.bare_rule.threshold, self.pooled.bare_rule.review_threshold
        beyond = -math.inf if self.parts[0].setting.scale.lower_is_positive else math.inf
        return beyond, -beyond if self.asked.review else None

    def _of_small_groups(self) -> Array:
        small = [part for place, part in enumerate(self.parts) if place not in self.menus]
        return sum(
            (ThresholdPolicy(*self._fallback).zones(part).mass for part in small), np.zeros((2, 3))
        )

    def _rule_of(self, allocation: Allocation) -> Rule:
        found = [
            menu.thresholds(*cuts)
            for menu, cuts in zip(self.menus.values(), allocation.cuts, strict=True)
        ]
        (threshold, review_threshold), per, cuts = found[0], None, []
        if self.groups:
            (per,), (threshold, review_threshold) = self.groups.keys[0], self._fallback
            cuts = [
                Cut(self.groups.keys[at][per], *each)
                for at, each in zip(self.menus, found, strict=True)
            ]
        return self._rule_at(
            threshold,
            self.asked.review_cost,
            review_threshold=review_threshold,
            per=per,
            cuts=tuple(cuts),
            capacity=self.asked.capacity,
            rank_by=self.asked.rank_by or "score",
        )

    def _allocated(self) -> tuple[Allocation, bool]:
        """And whether a budget or the capacity held it back."""
        demands, allocator = self.demands, self._allocator
        if not demands.is_limited:
            return allocator.best(None), False
        found, is_capped = within_limits(allocator, demands, self._load)
        if found and (hidden := self._hidden_load(found, is_capped)):
            found, is_capped = within_limits(allocator, demands, partial(self._load, hidden=hidden))
        if found is None:
            raise over_limit(self._load(allocator.lightest()), demands, self.requirements)
        return found, is_capped

    def _load(self, allocation: Allocation, hidden: float = 0) -> Load:
        sample, policy = under_rule(self._rule_of(allocation), self.sample, self.groups)
        return Load.of(
            sample, policy, self.demands, self.guaranteed, self.counts_dropped, 1 + hidden
        )

    def _hidden_load(self, allocation: Allocation, is_capped: bool) -> float:
        """The share by which the load on these rows is too low, as they chose the thresholds.

        Each threshold lies in a gap, and takes half a row more than it shows. Where rows differ in
        weight, the search also favours thresholds that happened to miss the heavy ones.
        """
        menus, loaded = list(self.menus.values()), self.demands.loaded
        observed = allocation.zones[:, loaded].sum()
        if not (self.guaranteed and observed and (self.groups or self.asked.review)):
            return 0
        hidden = 0.0
        if loaded == FLAG and self.groups:
            active = [
                m
                for m, (_, upper) in zip(menus, allocation.cuts, strict=True)
                if upper < len(m.bins)
            ]
            hidden += sum(m.above[:, 0].sum() / m.sample.ranking.size / 2 for m in active[1:])
        if self.sample.setting.is_reweighed:
            shifts = zone_optimism(menus, allocation, is_capped).shifts["mass"][:, loaded]
            factors = np.ones(4) * menus[0].setting.factors(menus[0].bins.tally.mass[:, 0])
            hidden += max(float(shifts @ factors[:FN]), 0)
        return float(hidden / observed)

    @lazy
    def _optimism(self) -> ZoneOptimism:
        return zone_optimism(list(self.menus.values()), self._allocation, self._is_capped)

    @property
    def stability(self) -> Stability:
        ranges = self._optimism.ranges
        review_range = ranges[0] if len(ranges) > 1 else None
        return Stability(ranges[-1] if ranges else None, review_range, self._optimism.found)

    @property
    def shown(self) -> list[CountMetric]:
        """The metrics by which groups, and rules, are set side by side."""
        named = (self.goal.metric, *(each.count_metric for each in self.requirements))
        usual = (at_threshold.precision, at_threshold.recall)
        load = at_threshold.review_rate if self.asked.review else at_threshold.flag_rate
        return list({each.name: each for each in (*named, *usual, load)}.values())

    def _expected_tally(self, view: View, times: float) -> Tally:
        card = self.observed
        shifts = {name: each * times for name, each in self._optimism.shifts.items()}
        assert card.policy is not None
        weights = self.parts[0].setting.class_weights
        if weights is not None and card.setting.class_weights is None:
            # The groups carry the prevalence as weights, which the whole applies by itself.
            shifts = {name: each / np.array(weights)[:, None] for name, each in shifts.items()}
        zones = card.policy.zones(card.sample).shifted(shifts)
        if view is View.OUTCOMES:
            zones = zones.priced(card.setting.costs, card.policy.review_cost)
        observed, moved = card.tally_in(view).sums, zones.tally(view).sums
        return Tally({**observed, **{name: moved[name] for name in SHIFTED if name in moved}})


def _groups(sample: Sample, grouping: Grouping | None, per: str) -> Grouping:
    column = SliceBy.parse(per).column
    if fold(column) in map(fold, sample.setting.origin.ranged):
        raise InputError(ERRORS.say("per_of_ranges", per=column))
    groups = groups_of(grouping, per)
    spellings: dict[Hashable, object] = {}
    for (value,) in (key.values() for key in groups.keys):
        if (other := spellings.setdefault(group_key(value), value)) is not value:
            raise InputError(ERRORS.say("group_spelt_twice", per=per, first=other, second=value))
    return groups
