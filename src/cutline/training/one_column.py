"""Predicting the target from one column alone, as a baseline and to detect leaks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cutline.api import metric
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.date_parts import CALENDAR, part_values
from cutline.training.features import NOMINAL, Feature

if TYPE_CHECKING:
    from cutline.training.splitting import Fold

_BANDS = 10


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

        overall = counts(slice(None))
        probs = np.array([_in_order_of(counts(fold.fitted), overall) for fold in folds])
        held_out = np.vstack([counts(fold.held_out) for fold in folds])
        return OneColumnRule(groups, probs, _auc(np.vstack(list(probs)), held_out))

    return max(map(rule, _groupings(feature, column)), key=lambda each: each.auc)


def auc_alone(feature: Feature, column: Column, labels: Array, classes: int) -> float:
    """A column's AUC by its bins or, if higher, by its values, since bins blur a sharp cut."""
    tables = (_class_counts(groups, labels) for groups in _groupings(feature, column))
    auc = max(_auc(_frequencies(counts), counts) for counts in tables)
    values, gaps = column.values, column.missing()
    if feature.role == NOMINAL or classes != 2 or (gaps is not None and gaps.all()):
        return auc
    filled = values if gaps is None else np.where(gaps, np.median(values[~gaps]), values)
    ranked = metric("roc_auc", labels, filled)
    return max(auc, ranked, 1 - ranked)


def _groupings(feature: Feature, column: Column) -> Iterator[Array]:
    """Each row's level or bin, from 0. A date also gives one grouping for each of its parts."""
    if feature.role == NOMINAL:
        yield feature.fitted(column, "median").level_indexes(column)
        return
    gaps = np.isnan(column.values)
    present = np.sort(column.values)[: len(gaps) - np.count_nonzero(gaps)]
    bands = np.linspace(0, 1, min(_BANDS, len(present) // 10 + 2) + 1)[1:-1]
    edges = np.unique(present[(bands * (len(present) - 1)).astype(int)] if len(present) else [])
    bins = gaps * np.int8(len(edges) + 1)
    for edge in edges:  # with so few, quicker than a search
        bins += column.values > edge
    yield bins.astype(np.intp)
    if feature.dates:
        dates, codes = dense_codes(np.where(gaps, np.inf, column.values))
        dates[dates == np.inf] = np.nan
        for name in CALENDAR:
            yield np.unique(part_values(name, dates), return_inverse=True)[1][codes]


def _class_counts(
    groups: Array, labels: Array, weights: Array | None = None, rows: Array | slice = slice(None)
) -> Array:
    """(groups, classes), for these rows."""
    size, classes = groups.max() + 1, labels.max() + 1
    mass = None if weights is None else weights[rows]
    cells = np.bincount(groups[rows] * classes + labels[rows], mass, size * classes)
    return cells.reshape(size, classes)


def _frequencies(counts: Array) -> Array:
    """One more row of the overall mix keeps a small group from being certain."""
    probs: Array = (counts + counts.sum(0) / counts.sum()) / (counts.sum(1)[:, None] + 1)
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
    totals, is_own = counts.sum(1), np.repeat([True, False], len(counts))
    values = [
        metric("roc_auc", is_own, np.tile(scores, 2), weights=np.r_[own, totals - own])
        for own, scores in zip(counts.T, probs.T, strict=True)
    ]
    return float(np.mean(values[1:] if len(values) == 2 else values))
