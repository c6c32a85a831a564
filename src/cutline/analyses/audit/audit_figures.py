"""An audit's estimates and the bounds of its tests, at the thresholds that its question names."""

import math
from dataclasses import replace

import numpy as np

from cutline.analyses.audit.audit_error_phrases import ERRORS
from cutline.analyses.audit.labelled_pool import LabelledPool
from cutline.analyses.audit.question import Question
from cutline.analyses.check.gate import Claim, claim
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.metrics.at_threshold import prevalence
from cutline.metrics.definition import CountMetric, Metric
from cutline.ranking.policy import ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.rules.requirements import Requirement
from cutline.uncertainty.estimate import Estimate

# A figure is hardly measured where its interval spans this much, or reaches this many times it.
_VAGUE_WIDTH, _VAGUE_RATIO = 0.4, 4


class Figures:
    """Values are those of the sure labels, and bounds hold whatever the unsure ones are."""

    def __init__(self, labelled: LabelledPool, question: Question) -> None:
        self._labelled, self.question = labelled, question

    def _card(self, sample: Sample) -> BinaryScorecard:
        question = self.question
        threshold = math.inf if question.threshold is None else question.threshold
        return BinaryScorecard(sample, ThresholdPolicy(threshold, question.review_threshold))

    @lazy
    def _completed(self) -> list[BinaryScorecard]:
        return list(map(self._card, self._labelled.completions(self.question.threshold)))

    @lazy
    def _of_every_score(self) -> list[BinaryScorecard]:
        """For what needs no label, which strata's totals would show less well than the pool."""
        return [self._card(replace(self._labelled, starts=None).completions(None)[0])]

    def _cards(self, metric: Metric) -> list[BinaryScorecard]:
        if not isinstance(metric, CountMetric):
            raise InputError(ERRORS.say("no_such_estimate", name=metric.name))
        if self.question.threshold is None and metric is not prevalence:
            raise InputError(ERRORS.say("no_threshold", name=metric.name))
        return self._of_every_score if metric.needs_no_label else self._completed

    @lazy
    def card(self) -> BinaryScorecard:
        sample = self._labelled.of_sure_labels if len(self._completed) > 1 else None
        return self._card(sample) if sample else self._completed[0]

    def _spanning(self, estimates: list[Estimate], metric: Metric) -> Estimate:
        if len(estimates) == 1:
            return estimates[0]
        low = np.fmin.reduce([each.low for each in estimates])
        high = np.fmax.reduce([each.high for each in estimates])
        value = self.card.value(metric) if self._labelled.of_sure_labels else math.nan
        if math.isnan(value):
            return Estimate.bounded(low, high, metric.bounds)
        return Estimate.within(value, low, high, estimates[-1].method, metric.bounds)

    def estimate(self, metric: Metric) -> Estimate:
        """Labels that were spent to choose a rule may say too little to give a value."""
        found = [card.estimates([metric])[metric.name] for card in self._cards(metric)]
        estimate = self._spanning(found, metric)
        if self.question.task == "choose" and is_vague(estimate, metric):
            return Estimate.bounded(estimate.low, estimate.high, metric.bounds)
        return estimate

    def claim(self, requirement: Requirement) -> Claim:
        cards = self._cards(requirement.metric)
        claims = [claim(requirement, card, None, False, {}) for card in cards]

        def bounds(risk: float) -> Estimate:
            return self._spanning([each.bounds(risk) for each in claims], requirement.metric)

        return claims[0]._replace(bounds=bounds)


def is_vague(estimate: Estimate, metric: Metric) -> bool:
    if metric is prevalence:
        return estimate.high > _VAGUE_RATIO * estimate.value
    return metric.bounds == (0, 1) and estimate.high - estimate.low > _VAGUE_WIDTH
