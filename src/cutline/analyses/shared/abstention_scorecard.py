"""Several classes under a rule that reviews: any metric's value and interval."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from cutline.analyses.shared.answers import NO_PASS, Answers
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Array, Number
from cutline.data.grouping import Grouping
from cutline.metrics.at_threshold import accuracy, cost, error_rate, fdr, precision, review_rate
from cutline.metrics.catalogue import find_metric
from cutline.metrics.class_catalogue import find_class_metric
from cutline.metrics.class_metrics import MatrixMetric
from cutline.metrics.definition import CountMetric, Metric
from cutline.ranking.confusion import REVIEW
from cutline.ranking.interface import FLAGGED_RANK, REVIEWED_RANK
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.policy import Policy, RuleDecisions, ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.ranking.scale import ACTION_SCALE
from cutline.ranking.setting import Setting
from cutline.ranking.zones import View
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.estimate import Estimate

OF_ANSWERED_ROWS = (precision, fdr)
OF_ANSWERS = (*OF_ANSWERED_ROWS, accuracy, error_rate, review_rate, cost)


def metric_of_answers(name: str) -> CountMetric | None:
    try:
        metric = find_metric(name)
    except InputError:
        return None
    return metric if isinstance(metric, CountMetric) and metric in OF_ANSWERS else None


class AbstentionScorecard(ClassScorecard):
    """In its `sample` and `matrix`, a reviewed row is decided rightly.

    `thresholds` has one for each class, and `promised` is as for two classes.
    """

    def __init__(
        self, answers: Answers, thresholds: Sequence[Number], promised: tuple[str, ...] | None
    ) -> None:
        self.answers, self.thresholds, self.promised = answers, thresholds, promised
        self.model = model = answers.model
        self.decided = BinaryScorecard(*self._deciding(), promised)
        self.decided.thresholds_chosen = len(set(thresholds))
        super().__init__(
            replace(model, stated=np.where(self.is_reviewed, model.truth, model.predicted))
        )

    def __reduce__(self) -> tuple[object, ...]:
        return AbstentionScorecard, (self.answers, self.thresholds, self.promised)

    def _deciding(self) -> tuple[Sample, Policy]:
        answers, sample = self.answers, self.answers.sample
        if len(set(self.thresholds)) == 1:
            return sample, ThresholdPolicy(self.thresholds[0], NO_PASS, answers.review_cost)
        edges = [self.thresholds[place] for place in answers.places]
        decisions = sample.ranking.decided(answers.groups, [[NO_PASS] * len(edges), edges])
        return sample.with_decisions(decisions), RuleDecisions(True, answers.review_cost)

    @lazy
    def is_reviewed(self) -> Array:
        assert self.decided.policy is not None
        return np.equal(self.decided.policy.actions(self.decided.sample), REVIEW)

    @lazy
    def by_prediction(self) -> dict[int, BinaryScorecard]:
        """By the place of each class that is ever predicted."""
        return {
            place: BinaryScorecard(
                part, ThresholdPolicy(self.thresholds[place], NO_PASS), self.promised
            )
            for place, part in zip(self.answers.places, self.answers.parts, strict=True)
        }

    @lazy
    def decisions(self) -> Array:
        """The confusion matrix of the answered rows, with the reviewed ones in a last column."""
        mass = self.model.design.mass
        reviewed = self.model.summed(self.is_reviewed * (1 if mass is None else mass))
        answered = self.model.summed(~self.is_reviewed * (1 if mass is None else mass))
        return np.column_stack([answered, reviewed.sum(1)])

    def _of(self, model: ClassSample, promised: tuple[str, ...] | None) -> Self:
        return type(self)(Answers(model, self.answers.review_cost), self.thresholds, promised)

    def with_setting(self, setting: Setting) -> Self:
        return self._of(replace(self.model, setting=setting), self.promised)

    def parts(self, grouping: Grouping) -> list[Self]:
        promised = None if self.promised is None else ()  # no guarantee speaks for a slice
        return [self._of(part, promised) for part in self.model.parts(grouping)]

    def against_rest(self, index: int) -> BinaryScorecard:
        """Flagged where it is the answer, and passed where another class is."""
        whole = self.model.against_rest(index)
        rows, setting = whole.ranking.rows, whole.setting._replace(scale=ACTION_SCALE)
        assert rows is not None
        actions = np.where(
            self.is_reviewed, REVIEWED_RANK, FLAGGED_RANK * (self.model.predicted == index)
        )
        decisions = MemoryRanking(rows._replace(ranks=actions.astype(np.int32)), setting)
        promised = None if self.promised is None else ()
        return BinaryScorecard(whole.with_decisions(decisions), RuleDecisions(True), promised)

    @lazy
    def metrics(self) -> list[Metric]:
        return [each for each in OF_ANSWERS if each is not cost or self.answers.review_cost]

    def find_metric(self, name: str) -> Metric:
        if own := metric_of_answers(name):
            if own not in self.metrics:
                raise InputError(SCORECARD_ERRORS.say("cost_needs_review_cost"))
            return own
        metric = find_class_metric(name, self.sample)
        if isinstance(metric, MatrixMetric) and _reads_own_decisions(metric):
            raise InputError(SCORECARD_ERRORS.say("average_with_review", name=metric.name))
        return metric

    def value(self, metric: Metric) -> float:
        return self.decided.value(metric) if metric in OF_ANSWERS else super().value(metric)

    def estimates(
        self, metrics: Sequence[Metric], method: str | None = None, resamples: int = DRAWS
    ) -> dict[str, Estimate]:
        found = self.decided.estimates([m for m in metrics if m in OF_ANSWERS], method, resamples)
        if others := [each for each in metrics if each not in OF_ANSWERS]:
            found |= super().estimates(others, method, resamples)
        return {each.name: found[each.name] for each in metrics}

    @lazy
    def baselines(self) -> dict[str, float]:
        return {}  # a guess has no reviewer's help, so it is nothing to compare with

    @lazy
    def dropped_rows_differ(self) -> bool:
        return self.decided.dropped_rows_differ

    def dropped_reach(self, metric: Metric) -> tuple[float, float]:
        if metric in OF_ANSWERS:
            return self.decided.dropped_reach(metric)
        return super().dropped_reach(metric)


def _reads_own_decisions(metric: MatrixMetric) -> bool:
    """Such as macro precision, which a matrix that holds the reviewed rows would overstate."""
    base, _, how = metric.name.rpartition("_")
    if how not in ("macro", "micro", "weighted"):
        return False
    counted = find_metric(base)
    if not isinstance(counted, CountMetric):
        return False
    return counted.view is not View.OUTCOMES and not counted.within_one_class
