"""Comparing scores with a rule's thresholds, and naming the resulting classes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import BLOCK, gathered
from cutline.common.types import Array, Label, Number
from cutline.data.columns import Column
from cutline.data.labels import class_array
from cutline.data.options import COST_OPTIONS
from cutline.data.roles import Kind
from cutline.data.validation import MISSING, bad_values, with_declared_missing
from cutline.data.value_labels import codebook_of
from cutline.ranking.confusion import FLAG
from cutline.ranking.row_amounts import expected_saving
from cutline.ranking.scale import Scale
from cutline.rules.cuts import REVIEWED, Cut, by_group, distinct_values
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_parts import RuleParts

PREDICTED = "predicted"
UNDECIDED = -1  # the action of a row that lacks a value, as a `Column` codes a gap
Read: TypeAlias = Callable[[str, Kind], Column]  # gives a column of the rows by its name


class Decider:
    """Gives each row its action, which is an index in `classes`."""

    def __init__(self, rule: RuleParts) -> None:
        self.rule = rule
        decided = [rule.positive, rule.negative]
        if rule.kind == "classes":
            decided = [cut.name for cut in rule.cuts]
        self.classes: tuple[Label, ...] = (*decided, *[REVIEWED] * rule._reviews)
        self.names = class_array(self.classes)
        # The columns that it reads besides scores, each with the key of its use in an error.
        self.other_columns = {(c, Kind.NUMBER): "cost" for c in rule._costs if isinstance(c, str)}
        if rule.per:
            self.other_columns[rule.per, Kind.CATEGORY] = "group"
        pooled = [Cut(None, rule.threshold, rule.review_threshold)] if rule.kind == "binary" else []
        self.cuts = [*rule.cuts, *pooled]
        self.thresholds = [cut.threshold for cut in self.cuts]
        self.review_thresholds = [
            cut.threshold if cut.review_threshold is None else cut.review_threshold
            for cut in self.cuts
        ]
        self._edges: dict[object, tuple[Array, Array | None]] = {}

    def scale(self, dtype: np.dtype[Any]) -> Scale:
        return Scale.comparing(self.rule.comparison, dtype)

    def outputs(self, column: str = PREDICTED) -> list[str]:
        """The names of the columns that are added to a table."""
        if self.rule.kind != "labels":
            return [column]
        return [f"{column}_{cut.name}" for cut in self.cuts]

    def actions(
        self, scores: Sequence[Column], read: Read, if_missing: str | None = "fill_or_drop"
    ) -> Array:
        """Of shape (n,), or (n, k) for labels, whose `scores` are k columns or one of that shape.

        A missing number is refused with the advice whose key is `if_missing`. If that is None, its
        row is `UNDECIDED`.
        """
        if self.rule.kind != "binary":
            return self._of_several(scores, if_missing)
        (ranked,) = scores
        if ranked.values.ndim != 1:
            raise InputError(ERRORS.say("one_score"))
        gaps = _gaps(ranked, "score", if_missing)
        if self.rule.rank_by == "expected_cost":
            ranked = self._savings(ranked, read, if_missing)
            gaps = ranked.missing()
        places = self.places(read(self.rule.per, Kind.CATEGORY)) if self.rule.per else -1
        flagged = self._meeting(ranked.values, places)
        actions = np.logical_not(flagged, out=flagged).view(np.int8)
        if self.rule._reviews:
            # FLAG, PASS and REVIEW are 0, 1 and 2, so a row that is not flagged moves up by one.
            actions += actions & self._meeting(ranked.values, places, to_review=True)
        if gaps is not None:
            actions[gaps] = UNDECIDED
        return actions

    def places(self, groups: Column) -> Array:
        """Each row's index in `cuts`, of which the last is the pooled one."""
        is_coded = self.rule._has_coded_groups or codebook_of(groups.levels or ())
        place = self.rule._placer(distinct_values(groups) if is_coded else ())
        return by_group(groups, place, np.intp)

    def named(self, actions: Array) -> Array:
        if actions.size <= BLOCK:
            return self.names.take(actions)
        if self.classes == (1, 0) and self.names.dtype != object:  # much quicker than looking up
            return np.logical_not(actions).astype(self.names.dtype)
        return gathered(self.names, actions.ravel()).reshape(actions.shape)

    def flags(self, actions: Array) -> Array:
        if self.rule.kind == "classes":
            return actions[:, None] == np.arange(len(self.cuts))
        return actions == FLAG

    def _meeting(self, values: Array, places: Any, to_review: bool = False) -> Array:
        """Whether each value meets the threshold of the cut at its place, compared in its type."""
        scale = self.scale(values.dtype)
        key = values.dtype, bool(values.dtype.metadata), to_review
        if key not in self._edges:
            edges, reachable = scale.edges(self.review_thresholds if to_review else self.thresholds)
            self._edges[key] = edges, None if reachable.all() else reachable
        edges, limited = self._edges[key]
        own = gathered(edges, places) if isinstance(places, np.ndarray) else edges[places]
        met: Array = scale.ranks(values) >= own
        return met if limited is None else met & limited[places]

    def _savings(self, score: Column, read: Read, if_missing: str | None) -> Column:
        """NaN where the score is no probability, or a cost is missing or infinite."""
        chance = _within(score, 0, 1, "not_a_probability" if if_missing else None)
        costs: list[Any] = []
        for role, cost in zip(COST_OPTIONS, self.rule._costs, strict=True):
            if isinstance(cost, str):
                _gaps(column := read(cost, Kind.NUMBER), role, if_missing)
                most = float(np.finfo(float).max)
                costs.append(_within(column, -most, most, "infinite_cost" if if_missing else None))
            else:
                costs.append(float(cost))
        return Column(score.name, expected_saving(chance, costs))

    def _of_several(self, scores: Sequence[Column], if_missing: str | None) -> Array:
        first = scores[0].values
        width = len(scores) if first.ndim == 1 else first.shape[1] * len(scores)
        if width != len(self.cuts):
            names = [cut.name for cut in self.cuts]
            raise InputError(ERRORS.say("score_count", names=names, found=width))
        gaps = [_gaps(each, "score", if_missing) for each in scores]
        if first.ndim == 2:
            met = self._meeting(first, slice(None))
        else:
            met = np.array([self._meeting(each.values, i) for i, each in enumerate(scores)]).T
        if self.rule.kind == "labels":
            actions = np.logical_not(met, out=met).view(np.int8)
            for label, missing in enumerate(gaps):
                if missing is not None:
                    actions[missing, label] = UNDECIDED
            return actions
        matrix = first if first.ndim == 2 else np.array([each.values for each in scores]).T
        best = matrix.argmax(1)
        actions = np.where(met[np.arange(len(best)), best], best, width)
        for missing in (each for each in gaps if each is not None):
            actions[missing] = UNDECIDED
        return actions


def _gaps(column: Column, role: str, if_missing: str | None) -> Array | None:
    if (missing := column.missing()) is None or not if_missing:
        return missing
    first = column.locate(int(np.argwhere(missing)[0, 0]))
    advice = ERRORS.say(if_missing) if role == "score" else ERRORS.say(f"cost.{if_missing}")
    advice = with_declared_missing(column, advice)
    raise bad_values(role, column.name, MISSING, int(missing.sum()), first, advice)


def _within(column: Column, low: Number, high: Number, refusal: str | None) -> Array:
    """The numbers in float64. One outside the range is refused with that key, or else is NaN."""
    if not len(column) or (
        column.absent is None and low <= float(column.bounds[0]) and float(column.bounds[1]) <= high
    ):
        return column.values.astype(float, copy=False)
    values = column.floats()
    outside = (values < low) | (values > high)
    if refusal and outside.any():
        at = int(outside.argmax())
        place, value = column.locate(at), values[at].item()
        raise InputError(ERRORS.say(refusal, name=column.name, value=value, place=place))
    return np.where(outside, np.nan, values)


def plain_values(column: Column) -> Array:
    """A column's values, with any codes replaced by their levels."""
    return column.values if column.levels is None else class_array(column.levels)[column.values]


def of_one_type(classes: Array) -> Array:
    """Classes of mixed types as text, since a column of a frame or a query has one type."""
    return classes.astype(str) if classes.dtype == object else classes
