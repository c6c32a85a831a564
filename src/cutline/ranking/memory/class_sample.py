"""Checked rows of several classes, and each class as a binary sample."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.parallel import in_blocks
from cutline.common.sorting import taken
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.design import Design
from cutline.data.grouping import Grouping, RowGrouping
from cutline.data.inputs import Inputs
from cutline.data.labels import (
    MOST_CLASSES,
    BinaryClasses,
    class_matcher,
    class_names,
    class_order,
    class_values,
    plain,
    too_many_classes,
)
from cutline.data.option_values import flag
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.two_classes import require_shared_classes
from cutline.data.value_labels import code_of
from cutline.ranking.memory.class_dropped import DroppedClasses
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.memory.memory_sample import ranked
from cutline.ranking.partly.partly_sample import design_of
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting, make_setting
from cutline.text.formats import listing
from cutline.text.rest_name import RestName

_SUM_TOLERANCE = 0.006  # for each class: probabilities are often saved with two decimals


@dataclass(frozen=True)
class ClassSample:
    classes: tuple[Any, ...]
    is_ordered: bool  # the order was stated, or is that of numbers
    truth: Array  # indexes into `classes`
    stated: Array | None  # hard predictions
    ranks: Array | None  # (classes, rows)
    design: Design
    setting: Setting
    dropped: DroppedClasses | None = None
    # Of each class's column of scores, as it was given. Only a table's columns have names.
    score_columns: tuple[str | None, ...] = ()
    score_types: tuple[np.dtype[Any], ...] = ()
    _binary: dict[int, Sample] = field(default_factory=dict, init=False, repr=False)

    @lazy
    def highest(self) -> tuple[Array, int]:
        """The class with the highest score, the earliest on a tie, and how many rows had a tie."""
        ranks, chosen = self.scores("A prediction"), np.zeros(len(self.truth), np.int16)

        def pick(block: slice) -> int:
            is_top = ranks[:, block] == ranks[:, block].max(0)
            order = np.arange(len(ranks), 0, -1, dtype=np.int16)[:, None]
            chosen[block] = len(ranks) - (is_top * order).max(0)
            return int(np.count_nonzero(is_top.sum(0, dtype=np.int16) > 1))

        return chosen, sum(in_blocks(pick, len(chosen), 1 << 14))

    @property
    def predicted(self) -> Array:
        return self.highest[0] if self.stated is None else self.stated

    @lazy
    def class_mass(self) -> Array:
        return np.bincount(self.truth, self.design.mass, len(self.classes))

    @lazy
    def cells(self) -> Array:
        """Each row's place in the flattened confusion matrix."""
        return np.add(self.truth.astype(np.int64) * len(self.classes), self.predicted)

    def summed(self, weights: Array | None) -> Array:
        """A confusion matrix whose rows are the true classes."""
        size = len(self.classes)
        sums = np.bincount(self.cells, weights, size * size).reshape(size, size)
        return sums if weights is None else sums.astype(weights.dtype)

    @lazy
    def matrix(self) -> Array:
        return self.summed(self.design.mass)

    @lazy
    def squares(self) -> Array:
        """The sum of the squared weights in each cell of the matrix."""
        return self.matrix if self.design.weights is None else self.summed(self.design.square)

    @lazy
    def heaviest(self) -> Array | None:
        """What a row with each prediction could weigh. None if its class alone would say."""
        weights, size = self.design.weights, len(self.classes)
        if weights is None:
            return None
        of_class, of_prediction = np.zeros((2, size))
        np.maximum.at(of_class, self.truth, weights)
        np.maximum.at(of_prediction, self.predicted, weights)
        are_mixed = (np.count_nonzero(self.matrix, 0) > 1).any()
        return None if are_mixed and (weights == of_class[self.truth]).all() else of_prediction

    @lazy
    def has_probabilities(self) -> bool:
        if self.ranks is None or not self.setting.is_probability:
            return False
        if self.setting.scale.lower_is_positive:
            return False
        return bool(
            np.abs(self.ranks.sum(0, dtype=float) - 1).max()
            <= min(_SUM_TOLERANCE * len(self.ranks), 0.1)
        )

    def scores(self, purpose: str) -> Array:
        if self.ranks is None:
            raise InputError(ERRORS.say("needs_class_scores", purpose=purpose))
        return self.ranks

    def _setting_of(self, index: int) -> Setting:
        label = self.classes[index]
        return self.setting._replace(classes=BinaryClasses(label, RestName.of(label)))

    def ranking(self, index: int, design: Design) -> MemoryRanking:
        rows = Rows(self.truth == index, self.scores("This")[index], design)
        return MemoryRanking(rows, self._setting_of(index))

    def scored(self, index: int) -> Sample:
        """One class's scores against the rest."""
        if index not in self._binary:
            self._binary[index] = Sample(self.ranking(index, self.design))
        return self._binary[index]

    def against_rest(self, index: int) -> Sample:
        """One class, flagged where it is the prediction."""
        carried, setting = (self.design, None, None, None), self._setting_of(index)
        _, decisions = ranked(self.truth == index, carried, None, self.predicted == index, setting)
        scores = None if self.ranks is None else self.scored(index).ranking
        return Sample(
            scores, decisions, self.dropped and self.dropped.against_rest(index, self.setting)
        )

    def parts(self, grouping: Grouping) -> "list[ClassSample]":
        assert isinstance(grouping, RowGrouping)
        move, spans = grouping.places
        order = move(np.arange(len(self.truth)))
        return [self.take(order[span]) for span in spans]

    def take(self, rows: Array) -> "ClassSample":
        return replace(
            self,
            truth=self.truth[rows],
            stated=taken(self.stated, rows),
            ranks=None if self.ranks is None else self.ranks[:, rows],
            design=self.design.take(rows),
        )


def class_sample(inputs: Inputs, options: InputOptions) -> ClassSample:
    """`options.classes` names each score column's class, or else states the classes' order."""
    for name in (
        "threshold",
        "exclusive",
        "prevalence",
        "predicted_positive",
        "score_of",
        *COST_OPTIONS,
    ):
        if getattr(options, name) is not options.declared[name].default:
            raise InputError(ERRORS.say("for_one_class", option=flag(name)))
    columns, dropped, classes = inputs.columns, inputs.dropped, options.classes
    roles = [role for role in columns if role.startswith("score:")]
    scores = [columns[role] for role in roles]
    found = class_values(columns)
    require_shared_classes(found, options)
    values = [value for each in found for value in each.values]
    key = class_matcher([*values, *(classes or ())])
    names = class_names(values, lambda: [n for each in found for n in each.counts()], key)
    is_numeric = not any(isinstance(code_of(name), str) for name in names.values())
    if classes is None:
        # A fraction's key is text, so numbers go by their own size.
        order = sorted(
            names,
            key=lambda each: code_of(names[each]) if is_numeric else class_order(names[each], each),
        )
    else:
        order = _stated_order(classes, names, key, bool(scores))
        names = {key(each): plain(each) for each in classes} | names
    if len(order) > MOST_CLASSES:
        raise too_many_classes(columns["label"].name)
    places = {each: place for place, each in enumerate(order)}
    truth, *stated = (
        each.lookup(np.array([places[key(value)] for value in each.values], np.int16))
        for each in found
    )
    facts_of_scores, ranks = None, None
    if scores:
        lows, highs = zip(*(column.bounds for column in scores), strict=True)
        facts_of_scores = np.result_type(*(each.values for each in scores)), min(lows), max(highs)
    missing, left_out = len(dropped["label"]) if dropped else 0, None
    setting = make_setting(
        BinaryClasses(None, None), facts_of_scores, options, columns, inputs.origin, missing
    )
    if scores:
        ranks = _stacked(scores, setting)
    if dropped:
        their_ranks = _stacked([dropped[role] for role in roles], setting) if roles else None
        left_out = DroppedClasses.of(inputs, their_ranks, lambda v: places.get(key(v)))
    labels = tuple(names[each] for each in order)
    is_ordered = classes is not None or is_numeric
    return ClassSample(
        labels,
        is_ordered,
        truth,
        stated[0] if stated else None,
        ranks,
        design_of(columns, options),
        setting,
        left_out,
        tuple(map(inputs.origin.columns.get, roles)),
        tuple(each.values.dtype for each in scores),
    )


def _stacked(scores: Sequence[Column], setting: Setting) -> Array:
    ranks = np.empty((len(scores), len(scores[0])), setting.scale.rank_type)

    def fill(block: slice) -> None:
        for row, column in zip(ranks, scores, strict=True):
            row[block] = setting.scale.ranks(column.values[block].astype(ranks.dtype, copy=False))

    in_blocks(fill, ranks.shape[1])
    return ranks


def _stated_order(
    classes: Sequence[Any], names: Mapping[Any, Any], key: Any, scored: bool
) -> list[Any]:
    order = list(map(key, classes))
    if len(set(order)) < len(order):
        raise InputError(ERRORS.say("class_twice", classes=listing(map(repr, classes), 20)))
    if absent := [name for each, name in names.items() if each not in order]:
        fault = "labels_unscored" if scored else "labels_unlisted"
        labels, given = listing(map(repr, absent)), listing(map(repr, classes), 20)
        raise InputError(ERRORS.say(fault, labels=labels, classes=given))
    return order
