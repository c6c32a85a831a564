"""Slices of several labels a row, which are tested on their subset accuracy."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.slices.class_slicing import ClassSlicing
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.metrics.definition import Metric
from cutline.metrics.label_metrics import subset_accuracy

TABLED_OF_LABELS = ("f1_macro", "f1_micro", "subset_accuracy")
TABLED_OF_LABEL_SCORES = ("roc_auc_macro", "average_precision_macro")


class LabelSlicing(ClassSlicing):
    @property
    def usual(self) -> Sequence[Metric]:
        return self.whole.named(TABLED_OF_LABELS if self.tested else TABLED_OF_LABEL_SCORES)

    @lazy
    def tested(self) -> Sequence[Metric]:
        return [subset_accuracy] if cast(LabelScorecard, self.whole).has_decisions else []

    @lazy
    def _masses(self) -> Array:
        """Any one label's matrix holds every row."""
        return np.array([card.matrix[0].sum() for card in self.cards], float)
