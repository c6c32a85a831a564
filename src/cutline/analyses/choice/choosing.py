"""One choice of threshold, with what it cost and what to expect of it."""

import math
from typing import Any

from cutline.analyses.choice.choice_error_phrases import ERRORS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Number
from cutline.data.options import GoalOptions
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.values import require_applies
from cutline.ranking.sample import Sample
from cutline.rules.goals import BREAK_EVEN, TOP_LEFT, make_goal
from cutline.rules.guarantee import GuaranteePlanner, is_exact, tested_threshold
from cutline.rules.optimism import RepeatedChoices, repeat_choice
from cutline.rules.requirements import parse_requirements
from cutline.rules.search import ThresholdSearch
from cutline.rules.shortfall import no_threshold
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.estimate import Estimate


class ThresholdChoosing:
    def __init__(self, sample: Sample, asked: GoalOptions) -> None:
        self.sample, setting = sample, sample.setting
        self.requirements = requirements = parse_requirements(asked.require)
        self.goal = make_goal(
            asked.maximize, asked.minimize, requirements, setting.costs is not None
        )
        self.guaranteed = bool(asked.guarantee and requirements)
        self._check()
        self._search = search = ThresholdSearch(sample.ranking, setting)
        self._planner = planner = GuaranteePlanner(sample)
        self._tests = planner.plan(requirements) if self.guaranteed else ()
        cut = search.best_cut(self.goal, requirements, self._tests)
        if cut < 0:
            met_here = self.guaranteed and search.best(self.goal, requirements) is not None
            raise no_threshold(
                requirements, search.bins, planner, guaranteed=self.guaranteed, met_here=met_here
            )
        self._bins = bins = search.bins
        self.threshold: Number = (
            tested_threshold(bins, cut, setting.scale, planner.counts_dropped)
            if self.guaranteed
            else bins.threshold(cut, setting.scale)
        )
        promised = tuple(map(str, requirements)) if self.guaranteed else ()
        self.observed = BinaryScorecard.chosen(sample, self.threshold, promised)
        self.is_exact = is_exact(requirements, setting)

    @property
    def named(self) -> list[str]:
        """The catalogue metrics that the goal and the requirements name."""
        metrics = (self.goal.metric, *(each.metric for each in self.requirements))
        return list(dict.fromkeys(m.name for m in metrics if m not in (BREAK_EVEN, TOP_LEFT)))

    def _check(self) -> None:
        ranking = self.sample.ranked("Choosing a threshold")
        for metric in (self.goal.metric, *(each.metric for each in self.requirements)):
            require_applies(metric, self.sample, has_decisions=True)
        for each in self.requirements:
            if each.is_relative:
                raise InputError(ERRORS.say("names_baseline", requirement=each))
            if each.metric is at_threshold.cost and each.sign > 0:
                raise InputError(ERRORS.say("high_cost", requirement=each))
        if not all(ranking.class_mass):
            raise InputError(ERRORS.say("one_class"))

    @lazy
    def repeats(self) -> RepeatedChoices:
        return repeat_choice(
            self._bins,
            self.observed.tally,
            self.goal,
            self.requirements,
            self._tests,
            self.sample.setting,
            self._planner.inflation,
        )

    def expected(self, metric: Metric, observed: Estimate) -> Estimate:
        """The observed estimate, moved by the optimism of choosing."""
        if not isinstance(metric, CountMetric) or metric is at_threshold.prevalence:
            return observed
        if math.isnan(observed.value):
            return observed
        known = self._at_expected_counts
        value, low, high, _ = known.get(metric.name) or self._moved([metric])[metric.name]
        if any(family.sequences for family in self._tests):
            # How much of passing was luck is itself uncertain: it may have been none.
            low, high = min(low, observed.low), max(high, observed.high)
        return Estimate.within(value, low, high, f"{observed.method}, less optimism", metric.bounds)

    @lazy
    def _at_expected_counts(self) -> dict[str, Estimate]:
        return self._moved([m for m in self.observed.metrics if isinstance(m, CountMetric)])

    def _moved(self, metrics: list[CountMetric]) -> dict[str, Estimate]:
        """The intervals that these rows would give if they held the expected counts."""
        bounds = count_bounds(metrics, self.repeats.expected[None], self.sample.setting)
        return {m.name: b.estimates()[0] for m, b in zip(metrics, bounds, strict=True)}

    @lazy
    def trade_offs(self) -> list[dict[str, Any]]:
        """The best threshold with no requirement, each alone, all of them, and the guarantee."""
        if not self.requirements:
            return []
        sets = [(), *((each,) for each in self.requirements)]
        sets += [self.requirements] * (len(self.requirements) > 1)
        steps = [(each, False, self._search.best(self.goal, each)) for each in sets]
        steps += [(self.requirements, True, self.threshold)] * self.guaranteed
        thresholds = [threshold for *_, threshold in steps if threshold is not None]
        counts = self.sample.setting.confusion(self.sample.ranking.tally(thresholds))
        shown = dict.fromkeys([self.goal.metric, *(each.metric for each in self.requirements)])
        values = {m.name: m(counts).tolist() for m in shown if isinstance(m, CountMetric)}
        goal = values[self.goal.metric.name]
        return [
            {
                "requirements": [str(each) for each in requirements],
                "guaranteed": guaranteed,
                "threshold": threshold,
                "values": {name: column[row] for name, column in values.items()},
                "change": goal[row] - goal[0],
            }
            for row, (requirements, guaranteed, threshold) in enumerate(steps)
        ]
