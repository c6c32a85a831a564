"""The checks that every row passes, in memory and in the engines, and their messages."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Label
from cutline.data.columns import Column
from cutline.data.labels import class_matcher, class_values, missing_marks
from cutline.data.options import COST_OPTIONS, ROLES, InputOptions
from cutline.data.roles import SLICE_ROLE
from cutline.data.row_error_phrases import ERRORS
from cutline.data.unlabelled import with_labels_filled, with_unknown_costs_filled
from cutline.text.formats import listing, plural

MISSING = "missing"
NONE_COMPLETE = "no_complete_rows"  # a reason for `no_rows`
_LARGEST_WEIGHT = 1e60  # MCC and the variances multiply four totals
LARGEST_COUNT = 1e12  # thousands of these still add up exactly as floats


class Fault(NamedTuple):
    test: Callable[[Any], Any]  # of an array, or of an engine's expression
    fix: str  # the key of its phrase
    shows_in_bounds: bool = True  # if any value has it, the lowest or the highest does


FAULTS = {
    "non-finite": Fault(lambda v: (v == math.inf) | (v == -math.inf), "must_be_finite"),
    "negative": Fault(lambda v: v < 0, "must_not_be_negative"),
    "fractional": Fault(
        lambda v: (v % 1 != 0) | ((v > 0) & (v < 1)),  # an engine's remainder loses a tiny value
        "must_be_whole",
        shows_in_bounds=False,
    ),
}
SIZE_ROLES = ("weight", "count")  # a row in which one of these is zero is as good as absent


class InputValidator:
    """`kept` holds the rows that count, and `dropped` those with a missing value, if any have.

    An engine gives it one entry for each group of rows that are alike in all that is checked.
    """

    def __init__(self, columns: Mapping[str, Column], options: InputOptions) -> None:
        self.kept, self._marks = columns, {}
        for role, column in columns.items():
            if (levels := column.levels) and role.startswith(("label", "prediction")):
                named = options.positive, options.predicted_positive, *(options.classes or ())
                self._marks[role] = missing_marks(levels, named)
                self.kept = {**self.kept, role: with_marks_missing(column, *named)}
        self.dropped: Mapping[str, Column] = {}
        self._is_partly_labelled = options.partly_labelled
        if options.partly_labelled and "label" not in columns:
            raise InputError(ERRORS.say("partly_of_several_labels"))
        self._check_missing(options.drop_missing)
        if len(columns) > 2:
            self._check_values()
        self.has_label: Array | None = None  # set where some of the kept rows have none
        if options.partly_labelled:
            self.kept, self.has_label = with_labels_filled(self.kept)
        if options.classes is not None and "score" in columns:
            _require_listed(self.kept, options.classes)

    def faulty_rows(self, role: str, fault: str, faulty: Array) -> tuple[int, str | None]:
        """How many rows these entries of `kept` stand for, and words for the first of them."""
        return int(np.count_nonzero(faulty)), self.kept[role].locate(int(faulty.argmax()))

    def _refuse(self, role: str, fault: str, faulty: Array, fix: str) -> None:
        if faulty.any():
            raise bad_values(
                role, self.kept[role].name, fault, *self.faulty_rows(role, fault, faulty), fix
            )

    def _fix_for_missing(self, role: str) -> str:
        fix = ERRORS.say("fill_count_or_drop" if role == "label" else "fill_or_drop")
        fix = with_declared_missing(self.kept[role], fix)
        if not (marks := self._marks.get(role)):
            return fix
        return f"{fix} {ERRORS.say('mark_may_be_class', marks=listing(map(repr, marks)))}"

    def _check_missing(self, drop_missing: bool) -> None:
        labels, incomplete = self.kept["label" if "label" in self.kept else "label:0"], None
        size = len(labels.values)
        for role, column in self.kept.items():
            if len(column.values) != size:
                raise InputError(
                    ERRORS.say(
                        "unequal_lengths",
                        first=labels.name,
                        rows=plural(size, "row"),
                        other=column.name,
                        size=len(column),
                    )
                )
            if self._is_partly_labelled and role == "label":
                continue
            if self._is_partly_labelled and role in COST_OPTIONS:
                column = with_unknown_costs_filled(column, labels)
                self.kept = {**self.kept, role: column}
            missing = column.missing()
            if missing is not None and not role.startswith(SLICE_ROLE):
                if not drop_missing:
                    self._refuse(role, MISSING, missing, self._fix_for_missing(role))
                incomplete = missing if incomplete is None else incomplete | missing
        if not size:
            raise no_rows()
        if incomplete is not None:
            self.dropped, self.kept = (
                self._where(incomplete, "no_rows"),
                self._where(~incomplete, NONE_COMPLETE),
            )

    def _check_values(self) -> None:
        roles = [ROLES[name] for name in self.kept if name in ROLES]
        for role in roles:
            column = self.kept[role.name]
            if role.faults and column.values.ndim != 1:
                raise InputError(ERRORS.say("not_one_number", role=role.name, name=column.name))
            for name in role.faults:
                test, fix, shows_in_bounds = FAULTS[name]
                if (
                    any(map(test, column.bounds))
                    if shows_in_bounds
                    else column.values.dtype.kind == "f"
                ):
                    self._refuse(role.name, name, test(column.values), ERRORS.say(fix))
        if weights := self.kept.get("weight"):
            _check_scale(weights)
        if (counts := self.kept.get("count")) and counts.bounds[1] > LARGEST_COUNT:
            raise InputError(
                ERRORS.say(
                    "count_too_large",
                    name=counts.name,
                    largest=format(counts.bounds[1], ".3g"),
                    limit=format(LARGEST_COUNT, ".0e"),
                )
            )
        sizes = [self.kept[role] for role in SIZE_ROLES if role in self.kept]
        if counted := [each.values > 0 for each in sizes if each.bounds[0] == 0]:
            self.kept = self._where(reduce(np.logical_and, counted), "no_weighted_rows")
        for role in roles:
            column = self.kept[role.name]
            if role.is_grouping and column.bounds[0] == column.bounds[1]:
                raise InputError(ERRORS.say(f"constant.{role.name}", name=column.name))

    def _where(self, keep: Array, reason: str) -> dict[str, Column]:
        rows = keep.nonzero()[0]
        if not len(rows):
            raise no_rows(reason)
        return {role: column.take(rows) for role, column in self.kept.items()}


def _require_listed(columns: Mapping[str, Column], classes: Sequence[Label]) -> None:
    """Beside one score column, `classes` only says which values are classes."""
    values = [value for each in class_values(columns) for value in each.values]
    key = class_matcher([*values, *classes])
    if strays := [value for value in values if key(value) not in map(key, classes)]:
        raise InputError(
            ERRORS.say("classes_incomplete", strays=listing(map(repr, dict.fromkeys(strays))))
        )


def _check_scale(weights: Column) -> None:
    largest = float(weights.bounds[1])
    if largest and not 1 / _LARGEST_WEIGHT < largest < _LARGEST_WEIGHT:
        raise InputError(
            ERRORS.say("weight_too_extreme", name=weights.name, largest=format(largest, ".3g"))
        )


def bad_values(
    role: str, name: str, fault: str, rows: int, first: str | None, fix: str
) -> InputError:
    """`first` and `fix` are already worded."""
    where = ERRORS.say("first_at", place=first) if first else ""
    found, role = plural(rows, f"{fault} value"), role.partition(":")[0]
    return InputError(
        ERRORS.say("bad_values", role=role, name=name, found=found, where=where, fix=fix)
    )


def with_declared_missing(column: Column, fix: str) -> str:
    """Cells that look filled in SPSS or Stata may be among a column's gaps."""
    if not column.declared_missing:
        return fix
    return f"{ERRORS.say('declared_missing', codes=listing(column.declared_missing))} {fix}"


def no_rows(reason: str = "no_rows") -> InputError:
    return InputError(ERRORS.say(reason))


def with_marks_missing(labels: Column, *named: Label | None) -> Column:
    """Text labels in which `NA` and its like count as missing, unless `named` as classes."""
    if not labels.levels or not (marks := missing_marks(labels.levels, named)):
        return labels
    return replace(labels, absent=np.isin(labels.values, [-1, *map(labels.levels.index, marks)]))
