"""Checked rows of several classes, and each class as a binary sample."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar, cast

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.parallel import (
    BLOCK,
    WORTH_THREADS,
    binned,
    blocks,
    blockwise,
    gathered,
    spread,
    thread_count,
)
from cutline.common.sorting import taken
from cutline.common.types import Array, OnDisk
from cutline.data.design import Design
from cutline.data.group_totals import GroupTotals, PlacedRows
from cutline.data.grouping import Grouping, RowGrouping
from cutline.data.labels import (
    BinaryClasses,
)
from cutline.ranking.memory.balanced_ranking import BalancedRanking, ClassBalance
from cutline.ranking.memory.class_dropped import DroppedClasses
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.memory.memory_sample import ranked
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.text.rest_name import RestName

Outcome = TypeVar("Outcome")
_FEWEST_IN_BLOCK = 2048  # rows; NumPy is slow along shorter ones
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
    cache: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """For pickle, which need not carry what can be computed again."""
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"cache": {}}

    def by_row(self, convert: Callable[..., Any], dtype: Any = float, *others: Array) -> Array:
        """A value for each row, from a block's ranks (classes, rows), its truth and `others`."""
        ranks, columns = self.scores("This"), (self.truth, *others)
        if isinstance(ranks, OnDisk):
            return blockwise(convert, dtype, ranks, *columns)
        found = np.empty(len(self.truth), dtype)

        def fill(block: slice) -> None:
            found[block] = convert(ranks[:, block], *(each[block] for each in columns))

        spread(fill, blocks(len(found), max(BLOCK // len(ranks), _FEWEST_IN_BLOCK)), ranks.size)
        return found

    @lazy
    def own_ranks(self) -> Array:
        """What each row gives to its true class."""
        dtype = self.scores("This").dtype
        return self.by_row(lambda ranks, truth: ranks[truth, np.arange(len(truth))], dtype)

    @lazy
    def highest(self) -> tuple[Array, int]:
        """The class with the highest score, the earliest on a tie, and how many rows had a tie."""
        size = len(self.scores("A prediction"))
        order = np.arange(size, 0, -1, dtype=np.int16)[:, None]

        def pick(ranks: Array, _: Array) -> Any:
            """Inverted where there is a tie."""
            is_top = ranks == ranks.max(0)
            first = size - (is_top * order).max(0)
            if np.count_nonzero(is_top) > ranks.shape[1]:
                return np.where(is_top.sum(0, dtype=np.int16) > 1, ~first, first)
            return first

        picked = self.by_row(pick, np.int16)
        ties = int(np.count_nonzero(picked < 0))
        return np.maximum(picked, ~picked) if ties else picked, ties

    @lazy
    def ahead(self) -> Array:
        """How many classes each row's scores put before its own. The earlier class wins a tie."""
        order = np.arange(len(self.classes), dtype=np.int16)[:, None]

        def count(ranks: Array, truth: Array, own: Array) -> Any:
            is_ahead = ranks > own
            if np.count_nonzero(is_tied := ranks == own) > len(own):
                is_ahead |= is_tied & (order < truth)
            return is_ahead.sum(0, dtype=np.int16)

        return self.by_row(count, np.int16, self.own_ranks)

    @lazy
    def groups(self) -> GroupTotals:
        return GroupTotals(self.design)

    @property
    def predicted(self) -> Array:
        return self.highest[0] if self.stated is None else self.stated

    @lazy
    def class_mass(self) -> Array:
        return binned(self.truth, self.groups.mass, len(self.classes))

    @lazy
    def class_square(self) -> Array:
        """Each class's sum of squared weights."""
        if self.design.weights is None:
            return self.class_mass
        return binned(self.truth, self.groups.square, len(self.classes))

    @lazy
    def cells(self) -> Array:
        """Each row's place in the flattened confusion matrix."""
        return np.add(self.truth * np.int32(len(self.classes)), self.predicted)

    @lazy
    def rows_in_cells(self) -> PlacedRows:
        return PlacedRows(self.groups, self.cells, len(self.classes) ** 2)

    def summed(self, weights: Array | None) -> Array:
        """A confusion matrix whose rows are the true classes."""
        size = len(self.classes)
        sums = binned(self.cells, weights, size * size).reshape(size, size)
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
        return (
            None
            if are_mixed and (weights == gathered(of_class, self.truth)).all()
            else of_prediction
        )

    @lazy
    def has_probabilities(self) -> bool:
        if self.ranks is None or not self.setting.is_probability:
            return False
        if self.setting.scale.lower_is_positive:
            return False
        most = min(_SUM_TOLERANCE * len(self.ranks), 0.1)
        return bool(self.by_row(lambda ranks, _: abs(ranks.sum(0, float) - 1) <= most, bool).all())

    def scores(self, purpose: str) -> Array:
        if self.ranks is None:
            raise InputError(ERRORS.say("needs_class_scores", purpose=purpose))
        return self.ranks

    def _setting_of(self, index: int) -> Setting:
        label = self.classes[index]
        return self.setting._replace(classes=BinaryClasses(label, RestName.of(label)))

    def scored(self, index: int) -> Sample:
        """One class's scores against the rest."""
        if ("scored", index) not in self.cache:
            rows = Rows(self.truth == index, self.scores("This")[index], self.design)
            ranking = MemoryRanking(rows, self._setting_of(index))
            ranking.groups = self.groups
            self.cache["scored", index] = Sample(ranking)
        sample: Sample = self.cache["scored", index]
        return sample

    def balanced(self, index: int) -> Sample:
        """As `scored`, with every class weighing one."""
        if ("balanced", index) not in self.cache:
            scored = cast(MemoryRanking, self.scored(index).ranking)
            self.cache["balanced", index] = Sample(BalancedRanking(scored, self.balance, index))
        sample: Sample = self.cache["balanced", index]
        return sample

    @lazy
    def balance(self) -> ClassBalance:
        return ClassBalance(self.truth, self.design, self.class_mass, self.class_square)

    def each_class(self, work: Callable[[int], Outcome]) -> list[Outcome]:
        """`work` on each class that occurs. Only those being worked on stay sorted in memory."""

        def and_release(index: int) -> Outcome:
            found = work(index)
            cast(MemoryRanking, self.scored(index).ranking).release()
            return found

        present, rows = self.class_mass.nonzero()[0].tolist(), len(self.truth)
        # A few large classes would leave threads idle, so each of those gets them all.
        are_few = rows >= 4 * WORTH_THREADS and len(present) < 3 * thread_count()
        return spread(and_release, present, 0 if are_few else rows * len(present))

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
        together = self.take(move)
        return [together.take(span) for span in spans]

    def take(self, rows: Any) -> "ClassSample":
        """The rows in this slice, or in this regrouping."""
        ranks = self.ranks
        if isinstance(rows, slice) and type(ranks) is np.ndarray:
            ranks = ranks[:, rows]
        elif ranks is not None:
            ranks = np.stack([taken(each, rows) for each in ranks])
        return replace(
            self,
            truth=taken(self.truth, rows),
            stated=taken(self.stated, rows),
            ranks=ranks,
            design=self.design.take(rows),
        )
