"""One model's checked and ranked rows."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.grouping import Grouping
from cutline.ranking.confusion import class_factors
from cutline.ranking.interface import Ranking
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.setting import Setting


class Sample:
    """Scores, hard predictions or both. Hard predictions are a ranking of zeros and ones."""

    __slots__ = ("cache", "decisions", "dropped_rows", "ranking", "scores", "setting", "undecided")

    def __init__(
        self,
        scores: Ranking | None,
        decisions: Ranking | None = None,
        dropped_rows: "DroppedRows | None" = None,
    ) -> None:
        ranking = scores or decisions
        assert ranking is not None
        self.scores, self.decisions, self.ranking = scores, decisions, ranking
        self.setting, self.dropped_rows = ranking.setting, dropped_rows
        self.cache: dict[Hashable, Any] = {}  # figures that no threshold changes
        self.undecided: Sample | None = None  # the same scores, whose slices may be sorted already

    def __reduce__(self) -> tuple[object, ...]:
        # The cache is keyed by functions.
        return Sample, (self.scores, self.decisions, self.dropped_rows)

    def ranked(self, purpose: str) -> Ranking:
        """`purpose` is what needs scores: one of `KOREAN_TERMS`, or already worded."""
        if self.scores is None:
            raise InputError(ERRORS.say("needs_scores", purpose=purpose))
        return self.scores

    def with_setting(self, setting: Setting) -> "Sample":
        """The same rankings and exact sums, for intervals at another level."""
        other = Sample(self.scores, self.decisions, self.dropped_rows)
        other.setting, other.cache, other.undecided = setting, self.cache, self.undecided
        return other

    def with_decisions(self, decisions: Ranking) -> "Sample":
        other = Sample(self.scores, decisions, self.dropped_rows)
        other.undecided = self.undecided or self
        return other

    def with_all_rows(self) -> "Sample":
        """With those that have no label, for figures that need none."""
        if self.ranking.all_rows is self.ranking:
            return self
        scores, decisions = (r and r.all_rows for r in (self.scores, self.decisions))
        return Sample(scores, decisions, self.dropped_rows)

    def reweighed(self, class_weights: tuple[float, float] | None) -> "Sample":
        """The same rows with no `prevalence`, and with each class's weights multiplied by these."""
        scores, decisions = (
            r and r.reweighed(class_weights) for r in (self.scores, self.decisions)
        )
        return Sample(scores, decisions, self.dropped_rows)

    def parts(self, grouping: Grouping) -> "list[Sample]":
        """Each slice's rows. They are kept, so that another threshold needs no second sort."""
        if grouping not in self.cache:
            whole, prevalence = self, self.setting.prevalence
            if prevalence is not None:
                # The prevalence of real use is that of all rows: each slice inherits it as weights.
                whole = self.reweighed(class_factors(*self.ranking.class_mass, prevalence))
            none = [None] * len(grouping.keys)
            decisions = whole.decisions.split(grouping) if whole.decisions else none
            scores: Sequence[Ranking | None] = none
            if self.undecided:
                scores = [part.scores for part in self.undecided.parts(grouping)]
            elif whole.scores:
                scores = whole.scores.split(grouping)
            self.cache[grouping] = [
                Sample(*pair, self.dropped_rows) for pair in zip(scores, decisions, strict=True)
            ]
        parts: list[Sample] = self.cache[grouping]
        return parts


class DroppedRows(NamedTuple):
    """The rows that were left out for a missing value, as far as they are known."""

    labelled: Sample | None  # with a label and a score, but no cost, say
    unlabelled: Sample | None  # with a score; all are held as negatives
    unscored_rows: Array  # of those with no score: the positives, the negatives, the unlabelled
    unscored_mass: Array
    are_heavier: bool  # in their known weights or costs, beyond chance

    def without_scores(self) -> "DroppedRows":
        """As if none had a score, so that any action could be taken on each."""
        rows, mass = self.unscored_rows * 1.0, self.unscored_mass * 1.0
        for part, kinds in ((self.labelled, [0, 1]), (self.unlabelled, [2, 2])):
            if part:
                np.add.at(rows, kinds, part.ranking.class_rows)
                np.add.at(mass, kinds, part.ranking.class_mass)
        return DroppedRows(None, None, rows, mass, self.are_heavier)
