"""Predicting the target from one column alone, as a baseline and to detect leaks."""

from collections.abc import Sequence

import numpy as np

from cutline.api import metric
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.date_parts import CALENDAR, part_values
from cutline.training.features import NOMINAL, NUMERIC, Feature

_BANDS = 10


class OneColumnRule:
    """Predicts the class frequencies within each level of a column, or each quantile bin."""

    def __init__(self, feature: Feature, column: Column, labels: Array, classes: int) -> None:
        self.feature = feature
        if feature.role == NOMINAL:
            size = len(feature.levels) + 1
        else:
            present = column.values[~np.isnan(column.values)]
            bands = np.linspace(0, 1, min(_BANDS, len(present) // 10 + 2) + 1)[1:-1]
            cuts = np.quantile(present, bands, method="lower") if len(present) else present
            self._edges = np.unique(cuts)
            size = len(self._edges) + 2
        cells = np.bincount(self._groups(column) * classes + labels, minlength=size * classes)
        self._counts = counts = cells.reshape(size, classes)
        # One more row of the overall mix keeps a small group from being certain.
        self._probs: Array = (counts + counts.sum(0) / counts.sum()) / (counts.sum(1)[:, None] + 1)

    def _groups(self, column: Column) -> Array:
        if self.feature.role == NOMINAL:
            return self.feature.level_indexes(column)
        bands = np.searchsorted(self._edges, column.values)
        return np.where(np.isnan(column.values), len(self._edges) + 1, bands)

    def probabilities(self, column: Column) -> Array:
        return self._probs.take(self._groups(column), 0)

    def auc(self) -> float:
        """The one-vs-rest AUC on the rows that the rule was fitted to, averaged over classes."""
        totals = self._counts.sum(1)
        is_own = np.repeat([True, False], len(totals))
        classes = list(zip(self._counts.T, self._probs.T, strict=True))
        values = [
            metric("roc_auc", is_own, np.tile(probs, 2), counts=np.r_[own, totals - own])
            for own, probs in (classes[1:] if len(classes) == 2 else classes)  # two have one AUC
        ]
        return float(np.mean(values))


def best_rule(
    features: Sequence[Feature], columns: Sequence[Column], labels: Array, classes: int
) -> OneColumnRule:
    """The rule with the highest AUC among those of these fitted features."""
    pairs = zip(features, columns, strict=True)
    rules = [OneColumnRule(feature, column, labels, classes) for feature, column in pairs]
    return max(rules, key=OneColumnRule.auc)


def auc_alone(feature: Feature, column: Column, labels: Array, classes: int) -> float:
    """A column's AUC by its bins or, if higher, by its values, since bins blur a sharp cut."""
    if feature.dates:  # the date itself, whether it is there, or any one part may give all away
        parts = [part_values(name, column.values) for name in CALENDAR]
        views = [(Feature(feature.name, NUMERIC), column)]
        views += [(Feature(feature.name, NOMINAL), Column(feature.name, each)) for each in parts]
        return max(auc_alone(*view, labels, classes) for view in views)
    feature = feature.fitted(column, "median")
    auc = OneColumnRule(feature, column, labels, classes).auc()
    if feature.role == NOMINAL or classes != 2:
        return auc
    ranked = metric("roc_auc", labels, feature.encode(column)[:, 0])
    return max(auc, ranked, 1 - ranked)
