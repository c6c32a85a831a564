"""What one fit learns from."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from cutline.common.types import Array


class TreeSize(NamedTuple):
    """How far boosting went on some rows, and its loss there on the rows kept to validate it."""

    depth: int
    rounds: int
    rows: int
    loss: float = math.nan


class TrainingSet(NamedTuple):
    matrix: Array
    labels: Array
    class_weights: Array | None
    all_rows: int  # of the whole training set. Hyperparameters follow it, so all fits are alike.
    seed: int
    row_weights: Array | None = None  # with a mean of 1, so that their scale moves no penalty
    rows_before_resampling: int | None = None
    # The same rows in two parts, made before any resampling: one to fit and one to validate on.
    validation_split: "Callable[[], tuple[TrainingSet, TrainingSet] | None]" = lambda: None
    trials: tuple[TreeSize, ...] = ()  # for the last fit: what boosting found in the folds

    @property
    def real_rows(self) -> int:
        return self.rows_before_resampling or len(self.labels)

    @property
    def weights(self) -> Array | None:
        """Each row's own weight times that of its class."""
        if self.class_weights is None:
            return self.row_weights
        weights: Array = self.class_weights[self.labels]
        return weights if self.row_weights is None else weights * self.row_weights

    def fitted(self, estimator: Any, **extra: object) -> Any:
        if (weights := self.weights) is not None:
            extra["sample_weight"] = weights
        estimator.fit(self.matrix, self.labels, **extra)
        return estimator
