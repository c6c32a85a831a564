"""Checked rows of several classes, and each class as a binary sample."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cutline.core.columns import Array, Column
from cutline.core.errors import InputError
from cutline.core.labels import (
    MOST_CLASSES,
    BinaryClasses,
    Labels,
    class_matcher,
    class_names,
    plain,
    too_many_classes,
)
from cutline.core.lazy import lazy
from cutline.core.memory import MemoryRanking
from cutline.core.options import Options
from cutline.core.parallel import in_blocks
from cutline.core.rows import Design, Rows, taken
from cutline.core.sample import DECISION_SCALE, Sample, make_setting
from cutline.core.setting import Setting
from cutline.text.formats import listing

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
            raise InputError(f"{purpose} needs one score column for each class (--score).")
        return self.ranks

    def ranking(self, index: int, design: Design) -> MemoryRanking:
        label = self.classes[index]
        setting = self.setting._replace(classes=BinaryClasses(label, f"not {label}"))
        return MemoryRanking(Rows(self.truth == index, self.scores("This")[index], design), setting)

    def scored(self, index: int) -> Sample:
        """One class's scores against the rest."""
        if index not in self._binary:
            self._binary[index] = Sample(self.ranking(index, self.design))
        return self._binary[index]

    def against_rest(self, index: int) -> Sample:
        """One class, flagged where it is the prediction."""
        label = self.classes[index]
        setting = self.setting._replace(
            classes=BinaryClasses(label, f"not {label}"), scale=DECISION_SCALE
        )
        rows = Rows(self.truth == index, DECISION_SCALE.ranks(self.predicted == index), self.design)
        scores = None if self.ranks is None else self.scored(index).ranking
        return Sample(scores, MemoryRanking(rows, setting))

    def take(self, rows: Array) -> "ClassSample":
        return replace(
            self,
            truth=self.truth[rows],
            stated=taken(self.stated, rows),
            ranks=None if self.ranks is None else self.ranks[:, rows],
            design=self.design.take(rows),
        )


def build_class_sample(
    columns: Mapping[str, Column],
    scores: Sequence[Column],
    classes: Sequence[Any] | None,
    options: Options,
    facts: Mapping[str, Any],
) -> ClassSample:
    """`classes` names the class of each of `scores` or, with none, states the classes' order."""
    found = [Labels(columns[role], role) for role in ("label", "prediction") if role in columns]
    values = [value for each in found for value in each.values]
    key = class_matcher([*values, *(classes or ())])
    names = class_names(values, lambda: [n for each in found for n in each.counts()], key)
    is_numeric = not any(isinstance(name, str) for name in names.values())
    if classes is None:
        order = sorted(names, key=lambda each: (isinstance(each, str), each))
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
    setting = make_setting(BinaryClasses(None, None), facts_of_scores, options, facts)
    if scores:
        ranks = _stacked(scores, setting)
    labels = tuple(names[each] for each in order)
    is_ordered = classes is not None or is_numeric
    return ClassSample(
        labels, is_ordered, truth, stated[0] if stated else None, ranks, Design.of(columns), setting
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
        raise InputError(f"A class is named twice among {listing(map(repr, classes), 20)}.")
    if absent := [name for each, name in names.items() if each not in order]:
        lack = "have no score column" if scored else "are not among the classes"
        raise InputError(
            f"The labels {listing(map(repr, absent))} {lack}; the classes given are "
            f"{listing(map(repr, classes), 20)}. Check for a typo, or give every class with "
            "classes= (--classes)."
        )
    return order
