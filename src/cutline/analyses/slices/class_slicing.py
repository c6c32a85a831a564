"""Slices of more than two classes, which are tested on their accuracy."""

from collections.abc import Sequence

import numpy as np

from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.slicing import Slicing
from cutline.analyses.slices.worse_slices import Errors
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.metrics.at_threshold import review_rate
from cutline.metrics.definition import Metric
from cutline.uncertainty.estimate import z_score

_USUAL = ("accuracy", "balanced_accuracy", "f1_macro", "mcc", "kappa")
TABLED_WITH_ABSTENTION = ("precision", "accuracy", "review_rate")


class ClassSlicing(Slicing[Scorecard]):
    @property
    def usual(self) -> Sequence[Metric]:
        return self.whole.named(
            TABLED_WITH_ABSTENTION if review_rate in self.whole.metrics else _USUAL
        )

    @lazy
    def tested(self) -> Sequence[Metric]:
        return self.whole.named(["accuracy"])

    def errors(self, metric: Metric) -> Errors:
        return Errors(1 - self.values(metric), self._rows, self._masses)

    @lazy
    def _masses(self) -> Array:
        return np.array([card.matrix.sum() for card in self.cards], float)

    def sizes(self, metric: Metric) -> Array:
        return self._rows

    @lazy
    def _rows(self) -> Array:
        """The independent rows that would give each accuracy's interval.

        A Wilson bound b on a share p of n rows has n = z^2 b (1 - b) / (b - p)^2.
        """
        rows, setting = np.array([card.rows for card in self.cards], float), self.whole.setting
        if not (self.tested and (setting.sampling.weighted or setting.sampling.levels)):
            return rows
        found = self.estimates(self.tested)[self.tested[0].name]
        shares, *bounds = np.array([(each.value, each.low, each.high) for each in found]).T
        for bound in bounds:
            with np.errstate(all="ignore"):
                implied = (
                    z_score(setting.confidence) ** 2 * bound * (1 - bound) / (bound - shares) ** 2
                )
            rows = np.where(np.abs(bound - shares) > 1e-9, np.fmin(rows, implied), rows)
        return rows
