"""Predicting the target from one column alone, as a baseline and to detect leaks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.metrics.of_arrays import curve_of_arrays
from cutline.metrics.over_thresholds import roc_auc
from cutline.training.by_class import ColumnByClass
from cutline.training.date_parts import CALENDAR, HOUR, part_values
from cutline.training.features import NOMINAL, Feature

if TYPE_CHECKING:
    from cutline.training.splitting import Fold

_BANDS, _FOLDS = 10, 5
_TIED = 16  # rows for each value, from which counting them by value saves time


class OneColumnRule(NamedTuple):
    """Predicts the class frequencies within each level of a column, or each quantile bin."""

    groups: Array  # each row's level or bin
    probs: Array  # (folds, groups, classes)
    auc: float  # on the rows that the folds held out

    def held_out_probabilities(self, folds: Sequence["Fold"]) -> list[Array]:
        pairs = zip(self.probs, folds, strict=True)
        return [probs[self.groups[fold.held_out]] for probs, fold in pairs]


def cross_validated_rule(
    feature: Feature, column: Column, labels: Array, weights: Array | None, folds: Sequence["Fold"]
) -> OneColumnRule:
    """Of a date, the rule on its best part."""

    def rule(groups: Array) -> OneColumnRule:
        def counts(rows: Array | slice) -> Array:
            return _class_counts(groups, labels, weights, rows)

        parts = [(counts(fold.fitted), counts(fold.held_out)) for fold in folds]
        return OneColumnRule(groups, *_out_of_fold(counts(slice(None)), parts))

    return max(map(rule, _groupings(feature, column, column)), key=lambda each: each.auc)


def auc_alone(feature: Feature, by_class: ColumnByClass) -> float:
    """A column's AUC out of fold by its bins or, if higher, by its values.

    Bins find a risk that rises at both ends, but blur a sharp cut.
    """
    column = by_class.column
    if feature.role == NOMINAL or feature.dates or column.distinct * _TIED <= len(column):
        groupings = _groupings(feature, column, by_class.condensed.column)
        tables = list(map(by_class.counts, groupings))
    else:
        edges = np.append(_band_edges(column), np.inf)
        up_to = np.array([each.searchsorted(edges, "right") for each in by_class.sorted_classes])
        tables = [np.vstack([np.diff(up_to, prepend=0).T, by_class.gaps])]
    auc = max(map(_auc_of_counts, tables))
    if feature.role == NOMINAL or by_class.classes != 2 or not column.distinct:
        return auc
    ranked = _auc_by_value(by_class)
    return max(auc, ranked, 1 - ranked)


def _auc_of_counts(counts: Array) -> float:
    """Out of fold. Each cell's rows are dealt to the folds at random, as single rows would be."""
    dealt = np.random.default_rng(0).multinomial(counts, [1 / _FOLDS] * _FOLDS)
    return _out_of_fold(counts, [(counts - own, own) for own in np.moveaxis(dealt, -1, 0)])[1]


def _out_of_fold(overall: Array, folds: Sequence[tuple[Array, Array]]) -> tuple[Array, float]:
    """Each fold's probabilities and the pooled AUC, from its fitted and its held-out counts."""
    probs = np.array([_in_order_of(fitted, overall) for fitted, _ in folds])
    return probs, _auc(np.vstack(list(probs)), np.vstack([held_out for _, held_out in folds]))


def _auc_by_value(by_class: ColumnByClass) -> float:
    """For two classes, with the median in each gap."""
    column = by_class.column

    def filled(values: Array) -> Array:
        if not by_class.gaps.any():
            return values
        middle = column.ordered[[(len(column.ordered) - 1) // 2, len(column.ordered) // 2]]
        return np.where(np.isnan(values), middle.mean(), values)

    if column.distinct * _TIED <= len(column):
        places = dense_codes(filled(by_class.condensed.column.values))[1]
        return float(roc_auc.of_bins(by_class.counts(places).T[::-1].astype(float), None))
    is_positive = by_class.table.labels == 1
    return cast(float, curve_of_arrays("roc_auc", is_positive, filled(column.values)))


def _band_edges(column: Column) -> Array:
    """The deciles, or fewer quantiles where the rows are few."""
    present = column.ordered
    bands = np.linspace(0, 1, min(_BANDS, len(present) // 10 + 2) + 1)[1:-1]
    return np.unique(present[(bands * (len(present) - 1)).astype(int)] if len(present) else [])


def _groupings(feature: Feature, column: Column, grouped: Column) -> Iterator[Array]:
    """The level or bin of each row of `grouped`, from 0, among those that `column` has.

    A date also gives one grouping for each of its parts.
    """
    if feature.role == NOMINAL:
        yield feature.fitted(column, "median").level_indexes(grouped)
        return
    gaps, edges = np.isnan(grouped.values), _band_edges(column)
    bins = gaps * np.int8(len(edges) + 1)
    for edge in edges:  # with so few, quicker than a search
        bins += grouped.values > edge
    yield bins.astype(np.intp)
    if feature.dates:
        hours, codes = dense_codes(np.where(gaps, np.inf, grouped.values // HOUR))
        hours[hours == np.inf] = np.nan
        for name in CALENDAR:
            yield np.unique(part_values(name, hours * HOUR), return_inverse=True)[1][codes]


def _class_counts(
    groups: Array, labels: Array, weights: Array | None, rows: Array | slice
) -> Array:
    """(groups, classes), for these rows."""
    size, classes = groups.max() + 1, labels.max() + 1
    mass = None if weights is None else weights[rows]
    cells = np.bincount(groups[rows] * classes + labels[rows], mass, size * classes)
    return cells.reshape(size, classes)


def _frequencies(counts: Array) -> Array:
    """One more row of the overall mix keeps a small group from being certain."""
    probs: Array = (counts + counts.sum(0) / (counts.sum() or 1)) / (counts.sum(1)[:, None] + 1)
    return probs


def _in_order_of(fitted: Array, overall: Array) -> Array:
    """All the rows' frequencies, dealt out to the groups in the order that one fold learnt.

    A fold's own frequencies differ a little from the next fold's. Pooled, those differences would
    pass for a ranking, and a bad one, as the fold that saw fewer positives holds out more.
    """
    own, shared, mass = _frequencies(fitted), _frequencies(overall), overall.sum(1)
    probs = np.empty_like(shared)
    for label in range(shared.shape[1]):
        learnt, ranked = (np.argsort(each[:, label], kind="stable") for each in (own, shared))
        middles = mass[learnt].cumsum() - mass[learnt] / 2
        places = mass[ranked].cumsum().searchsorted(middles).clip(max=len(mass) - 1)
        probs[learnt, label] = shared[ranked[places], label]
    if shared.shape[1] == 2:  # exactly, since rounding would break the ties
        return np.column_stack([1 - probs[:, 1], probs[:, 1]])
    return np.divide(probs, probs.sum(1, keepdims=True))


def _auc(probs: Array, counts: Array) -> float:
    """The one-vs-rest AUC of groups with these class counts, averaged over the classes."""
    totals, values = counts.sum(1), []
    for own, scores in zip(counts.T, probs.T, strict=True):
        places = dense_codes(scores)[1]
        mass = np.array([np.bincount(places, each) for each in (own, totals - own)])
        values.append(roc_auc.of_bins(mass, None).clip(0, 1))
    return float(np.mean(values[1:] if len(values) == 2 else values))
