"""A threshold for each label, with one guarantee over them all.

The labels share the risk equally (Bonferroni), which holds however they depend on each other.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from cutline.analyses.choice.threshold_choosing import ThresholdChoosing
from cutline.analyses.multilabel.multilabel_phrases import MULTILABEL
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.common.errors import InputError, NoThresholdError
from cutline.common.lazy import lazy
from cutline.common.types import Record
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.options import GoalOptions
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.label_metrics import LabelAverage, find_average_or_plain
from cutline.ranking.policy import ThresholdPolicy
from cutline.rules.goals import make_goal
from cutline.rules.requirements import parse_requirements
from cutline.uncertainty.estimate import Estimate

CHOSEN, UNCERTIFIED, UNMET, ONE_CLASS = "chosen", "uncertified", "unmet", "one_class"
_MOST_NAMED = 3


class LabelOutcome(NamedTuple):
    status: str
    observed: BinaryScorecard
    choosing: ThresholdChoosing | None = None
    best_levels: Sequence[str] = ()  # where no threshold qualifies, the requirements that would

    def expected(self, metric: Metric) -> Estimate:
        """On new data. Flagging nothing does the same there as here."""
        found = self.observed.estimates([metric])[metric.name]
        return self.choosing.expected(metric, found) if self.choosing else found


class LabelChoosing:
    def __init__(self, card: LabelScorecard, asked: GoalOptions) -> None:
        card.cards[0].sample.ranked("Choosing a threshold")
        self.requirements = parse_requirements(asked.require, find_average_or_plain)
        for each in self.requirements:
            if isinstance(each.metric, LabelAverage):
                raise InputError(LABEL_ERRORS.say("required_of_each", name=each.metric.name))
        asked = asked.changed(
            maximize=_of_each(asked.maximize),
            minimize=_of_each(asked.minimize),
            require=list(map(str, self.requirements)),
        )
        has_costs = card.setting.costs is not None
        self.goal = make_goal(asked.maximize, asked.minimize, self.requirements, has_costs)
        self.guaranteed = bool(asked.guarantee and self.requirements)
        self.outcomes = [_outcome(own, asked, len(card.cards)) for own in card.cards]
        self.chosen = [each.choosing for each in self.outcomes if each.choosing]
        self.observed = card.with_cards([each.observed for each in self.outcomes])
        if not self.chosen:
            raise self._refusal()

    def _refusal(self) -> Exception:
        card = self.observed
        if all(each.status == ONE_CLASS for each in self.outcomes):
            return InputError(LABEL_ERRORS.say("no_label_varies"))
        labels = [
            {"label": label, "status": each.status, "best_levels": list(each.best_levels)}
            for label, each in zip(card.classes, self.outcomes, strict=True)
        ]
        details: dict[str, Any] = {
            "requirements": list(map(str, self.requirements)),
            "confidence": card.setting.confidence if self.guaranteed else None,
            "met_on_these_rows": any(each.status == UNCERTIFIED for each in self.outcomes),
            "rows": card.rows,
            "dropped": card.setting.dropped,
            "labels": labels,
        }
        key = "refusal.uncertified" if details["met_on_these_rows"] else "refusal.unmet"
        sentences = [MULTILABEL.say(key, size=len(labels), **details)]
        nearest = sorted((each for each in labels if each["best_levels"]), key=self._shortfall)
        sentences += [MULTILABEL.say("refusal.best", **each) for each in nearest[:_MOST_NAMED]]
        sentences += [MULTILABEL.say("refusal.advice")] * details["met_on_these_rows"]
        return NoThresholdError(" ".join(sentences), details)

    def _shortfall(self, label: Record) -> float:
        wanted = {(each.metric.name, each.sign): each.target for each in self.requirements}
        found = parse_requirements(label["best_levels"])
        return min(abs(each.target - wanted[each.metric.name, each.sign]) for each in found)

    def expected_average(self, average: LabelAverage) -> Estimate:
        """The observed estimate, moved by the optimism of every label's choice."""
        observed = self.observed.estimates([average])[average.name]
        if not isinstance(average.metric, CountMetric) or math.isnan(observed.value):
            return observed
        value = self.observed.from_counts(average, self._expected_counts)
        # How much of the optimism there truly is, is itself uncertain: it may have been none.
        shift = value - observed.value
        low, high = observed.low + min(shift, 0), observed.high + max(shift, 0)
        return Estimate.within(
            value, low, high, f"{observed.method}, less optimism", average.bounds
        )

    @lazy
    def _expected_counts(self) -> Any:
        tallies = (
            o.choosing.repeats.expected if o.choosing else o.observed.tally for o in self.outcomes
        )
        return np.array([each.mass for each in tallies], float).T


def _of_each(goal: str | None) -> str | None:
    """A macro or weighted average is best where each label's own figure is."""
    try:
        metric = find_average_or_plain(cast(str, goal))
    except InputError:
        return goal  # a named point, or a mistake that `make_goal` explains
    if not isinstance(metric, LabelAverage):
        return goal
    if metric.how not in ("macro", "weighted") and metric.metric.name not in (
        "error_rate",
        "accuracy",
    ):
        raise InputError(LABEL_ERRORS.say("goal_of_each", name=metric.name))
    return metric.metric.name


def _outcome(card: BinaryScorecard, asked: GoalOptions, labels: int) -> LabelOutcome:
    never = -math.inf if card.setting.scale.lower_is_positive else math.inf
    nothing = BinaryScorecard(card.sample, ThresholdPolicy(never))
    if not all(card.sample.ranking.class_mass):
        return LabelOutcome(ONE_CLASS, nothing)
    try:
        choosing = ThresholdChoosing(card.sample, asked, among=labels)
    except NoThresholdError as refusal:
        status = UNCERTIFIED if refusal.details["met_on_these_rows"] else UNMET
        return LabelOutcome(status, nothing, None, refusal.details["best_levels"])
    return LabelOutcome(CHOSEN, choosing.observed, choosing)
