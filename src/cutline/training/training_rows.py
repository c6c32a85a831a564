"""The training rows, and how some of them become a matrix to fit."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.dataset import Dataset
from cutline.training.features import NUMERIC, ORDINAL, Feature, encode
from cutline.training.splitting import validation_split
from cutline.training.training_set import TrainingSet

_TELLING_GAPS = 0.001  # a p-value: strict, since many columns are tried in every fold
_FEWEST_GAPS = 10  # below this, the chi-squared test's p-values are too small


class TrainingRows(NamedTuple):
    """Unfitted features and their columns. Every `rows` here indexes into `positions`."""

    data: Dataset
    positions: Array  # of the training rows, in `data`
    features: Sequence[Feature]
    columns: Sequence[Column]
    labels: Array  # from 0 to `classes` - 1

    @property
    def classes(self) -> int:
        return len(self.data.classes)

    @property
    def every_row(self) -> Array:
        return np.arange(len(self.labels))

    def take(self, rows: Array) -> list[Column]:
        """These rows of each column."""
        return [column.take(rows) for column in self.columns]

    def weights(self, rows: Array) -> Array | None:
        """Scaled to a mean of 1."""
        if (stated := self.data.design.get("weights")) is None:
            return None
        weights: Array = stated.values[self.positions[rows]]
        return np.divide(weights, weights.mean())

    def fitted_features(self, rows: Array) -> list[Feature]:
        fitted = []
        for feature, column in zip(self.features, self.take(rows), strict=True):
            is_filled = feature.role in (NUMERIC, ORDINAL)
            marks_gaps = is_filled and _tell_of_class(np.isnan(column.values), self.labels[rows])
            feature = feature.fitted(column, self.data.settings.impute)
            fitted.append(replace(feature, marks_gaps=marks_gaps))
        return fitted

    def training_set(self, features: Sequence[Feature], rows: Array) -> TrainingSet:
        """These rows, encoded and then resampled or weighted as the settings ask."""
        settings = self.data.settings
        plain = self._encoded(features, rows, is_balanced=bool(settings.class_weight))
        plain = plain._replace(validation_split=partial(self._validation_split, features, rows))
        if not settings.resample:
            return plain
        from cutline.training.balancing import resampled  # imblearn is slow to import

        matrix, labels = resampled(plain.matrix, plain.labels, settings.resample, settings.seed)
        return plain._replace(matrix=matrix, labels=labels, rows_before_resampling=len(rows))

    def _encoded(self, features: Sequence[Feature], rows: Array, is_balanced: bool) -> TrainingSet:
        matrix, labels = encode(features, self.take(rows)), self.labels[rows]
        weights = self.weights(rows)
        mass = np.bincount(labels, weights)
        by_class = mass.mean() / np.where(mass > 0, mass, 1) if is_balanced else None
        seed = self.data.settings.seed
        return TrainingSet(matrix, labels, by_class, len(self.labels), seed, weights)

    def _validation_split(
        self, features: Sequence[Feature], rows: Array
    ) -> tuple[TrainingSet, TrainingSet] | None:
        """The validation rows are never resampled. Weights give them the balance of the fit."""
        if (split := validation_split(self.data, self.positions[rows])) is None:
            return None
        is_balanced = bool(self.data.settings.resample or self.data.settings.class_weight)
        return (
            self.training_set(features, rows[split.fitted]),
            self._encoded(features, rows[split.held_out], is_balanced),
        )


def _tell_of_class(gaps: Array, labels: Array) -> bool:
    """Whether the classes differ in their share of gaps, by Pearson's chi-squared test."""
    if not _FEWEST_GAPS <= gaps.sum() <= len(gaps) - _FEWEST_GAPS:
        return False
    share, sizes = gaps.mean(), np.bincount(labels)
    excess = np.bincount(labels, gaps) - share * sizes
    statistic = (excess**2 / (share * (1 - share) * sizes)).sum()
    return bool(chdtrc(len(sizes) - 1, statistic) < _TELLING_GAPS)
