"""What every way of choosing gives: a rule, how it does on these rows, and what to expect of it."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.choice.choice_error_phrases import ERRORS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Number
from cutline.data.options import GoalOptions
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.values import require_applies
from cutline.ranking.confusion import Tally
from cutline.ranking.sample import Sample
from cutline.ranking.zones import View
from cutline.rules.goals import BREAK_EVEN, TOP_LEFT, Goal
from cutline.rules.requirements import Requirement
from cutline.rules.rule import Rule
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.estimate import Estimate


class Stability(NamedTuple):
    """Of the choice, over resamples of the rows."""

    threshold_range: tuple[Number, Number] | None
    review_range: tuple[Number, Number] | None
    found: float  # the share in which a rule qualified


class Choosing(ABC):
    sample: Sample
    asked: GoalOptions
    goal: Goal
    requirements: tuple[Requirement, ...]
    guaranteed: bool
    is_exact: bool
    observed: BinaryScorecard
    _has_sequences: bool  # some requirement was tested along a fixed sequence
    _optimisms: tuple[float, ...] = (1,)  # multiples of it, all of which an interval allows for

    @property
    @abstractmethod
    def bare_rule(self) -> Rule:
        """With no evidence."""

    @property
    @abstractmethod
    def stability(self) -> Stability: ...

    @abstractmethod
    def _expected_tally(self, view: View, times: float) -> Tally:
        """The observed sums, less the optimism of choosing taken this many times."""

    def _rule_at(self, threshold: Number, review_cost: float | None = None, **more: Any) -> Rule:
        setting = self.sample.setting
        context = dict(setting.origin.context) | (
            {"review_cost": review_cost} if review_cost else {}
        )
        return Rule(
            threshold,
            setting.scale.comparison,
            *setting.classes,
            score=setting.origin.columns.get("score"),
            goal=self.goal.to_dict(),
            requirements=tuple(map(str, self.requirements)),
            inputs=setting.origin.paths,
            context=context or None,
            **more,
        )

    @property
    def named(self) -> list[str]:
        """The catalogue metrics that the goal and the requirements name."""
        metrics = (self.goal.metric, *(each.metric for each in self.requirements))
        return list(dict.fromkeys(m.name for m in metrics if m not in (BREAK_EVEN, TOP_LEFT)))

    def _check(self, reviews: bool) -> None:
        ranking = self.sample.ranked("Choosing a threshold")
        for metric in (self.goal.metric, *(each.metric for each in self.requirements)):
            require_applies(metric, self.sample, True, reviews)
        for each in self.requirements:
            if each.is_relative:
                raise InputError(ERRORS.say("names_baseline", requirement=each))
            if each.metric is at_threshold.cost and each.sign > 0:
                raise InputError(ERRORS.say("high_cost", requirement=each))
        if not all(ranking.class_mass):
            raise InputError(ERRORS.say("one_class"))

    def expected(self, metric: Metric, observed: Estimate) -> Estimate:
        """The observed estimate, moved by the optimism of choosing."""
        if not isinstance(metric, CountMetric) or metric is at_threshold.prevalence:
            return observed
        if math.isnan(observed.value):
            return observed
        known = self._at_expected_counts
        value, low, high, _ = known.get(metric.name) or self._moved([metric])[metric.name]
        if self._has_sequences:
            # How much of passing was luck is itself uncertain: it may have been none.
            low, high = min(low, observed.low), max(high, observed.high)
        return Estimate.within(value, low, high, f"{observed.method}, less optimism", metric.bounds)

    @lazy
    def _at_expected_counts(self) -> dict[str, Estimate]:
        return self._moved([m for m in self.observed.metrics if isinstance(m, CountMetric)])

    def _moved(self, metrics: list[CountMetric]) -> dict[str, Estimate]:
        """The intervals that these rows would give if they held the expected counts."""
        found: dict[str, Estimate] = {}
        card = self.observed
        for view, counted in card.by_view(metrics).items():
            tally = Tally.stack([self._expected_tally(view, each) for each in self._optimisms])
            bounds = count_bounds(counted, tally, card.setting)
            for metric, each in zip(counted, bounds, strict=True):
                low, high = float(np.fmin.reduce(each.low)), float(np.fmax.reduce(each.high))
                found[metric.name] = replace(each.estimates()[0], low=low, high=high)
        return found
