"""The checks that every row passes, in memory and in the engines, and their messages."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Label
from cutline.data.columns import Column
from cutline.data.labels import class_matcher, class_values, missing_marks
from cutline.data.option_values import flag
from cutline.data.options import ROLES, InputOptions
from cutline.data.roles import SLICE_ROLE
from cutline.text.formats import listing, plural

MISSING = "missing"
_FILL_OR_DROP = "Fill them in, or pass drop_missing=True (--drop-missing) to leave those rows out."
_LARGEST_WEIGHT = 1e60  # MCC and the variances multiply four totals
_LARGEST_COUNT = 1e12  # thousands of these still add up exactly as floats


class Fault(NamedTuple):
    test: Callable[[Any], Any]  # of an array, or of an engine's expression
    fix: str
    shows_in_bounds: bool = True  # if any value has it, the lowest or the highest does


FAULTS = {
    "non-finite": Fault(
        lambda v: (v == math.inf) | (v == -math.inf), "It must be a finite number in every row."
    ),
    "negative": Fault(lambda v: v < 0, "It must be zero or more in every row."),
    "fractional": Fault(
        lambda v: (v % 1 != 0) | ((v > 0) & (v < 1)),  # an engine's remainder loses a tiny value
        "Counts are whole numbers; pass sampling weights as weights= (--weight).",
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
        for role in ("label", "prediction"):
            if role in columns and (levels := columns[role].levels):
                named = options.positive, options.predicted_positive, *(options.classes or ())
                self._marks[role] = missing_marks(levels, named)
                self.kept = {**self.kept, role: with_marks_missing(columns[role], *named)}
        self.dropped: Mapping[str, Column] = {}
        self._check_missing(options.drop_missing)
        if len(columns) > 2:
            self._check_values()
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

    def _about_marks(self, role: str) -> str:
        if not (marks := self._marks.get(role)):
            return ""
        return (
            f" If {listing(map(repr, marks))} is a class, list every class with {flag('classes')}."
        )

    def _check_missing(self, drop_missing: bool) -> None:
        labels, incomplete = self.kept["label"], None
        size = len(labels.values)
        for role, column in self.kept.items():
            if len(column.values) != size:
                raise InputError(
                    f"{labels.name!r} has {plural(size, 'row')} but {column.name!r} has "
                    f"{len(column):,}. Every column must have one value for each row."
                )
            missing = column.missing()
            if missing is not None and not role.startswith(SLICE_ROLE):
                if not drop_missing:
                    self._refuse(role, MISSING, missing, _FILL_OR_DROP + self._about_marks(role))
                incomplete = missing if incomplete is None else incomplete | missing
        if not size:
            raise no_rows()
        if incomplete is not None:
            self.dropped, self.kept = (
                self._where(incomplete, ""),
                self._where(~incomplete, NONE_COMPLETE),
            )

    def _check_values(self) -> None:
        roles = [ROLES[name] for name in self.kept if name in ROLES]
        for role in roles:
            column = self.kept[role.name]
            if role.faults and column.values.ndim != 1:
                raise InputError(
                    f"The {role.name} column {column.name!r} must have one number a row."
                )
            for name in role.faults:
                test, fix, shows_in_bounds = FAULTS[name]
                if (
                    any(map(test, column.bounds))
                    if shows_in_bounds
                    else column.values.dtype.kind == "f"
                ):
                    self._refuse(role.name, name, test(column.values), fix)
        if weights := self.kept.get("weight"):
            _check_scale(weights)
        if (counts := self.kept.get("count")) and counts.bounds[1] > _LARGEST_COUNT:
            raise InputError(
                f"The largest count in {counts.name!r} is {counts.bounds[1]:.3g}, and the limit is "
                f"{_LARGEST_COUNT:.0e}. If these are amounts, pass them as weights= (--weight)."
            )
        sizes = [self.kept[role] for role in SIZE_ROLES if role in self.kept]
        if counted := [each.values > 0 for each in sizes if each.bounds[0] == 0]:
            self.kept = self._where(
                np.logical_and.reduce(counted), " with a weight or count above zero"
            )
        for role in roles:
            column = self.kept[role.name]
            if role.if_constant and column.bounds[0] == column.bounds[1]:
                raise InputError(
                    f"The {role.name} column {column.name!r} has one {role.if_constant}, or leave "
                    "it out."
                )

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
            f"{flag('classes')} does not list {listing(map(repr, dict.fromkeys(strays)))}. List "
            f"every class or leave it out, and name the score's own class with {flag('positive')}."
        )


def _check_scale(weights: Column) -> None:
    largest = float(weights.bounds[1])
    if largest and not 1 / _LARGEST_WEIGHT < largest < _LARGEST_WEIGHT:
        raise InputError(
            f"The largest weight in {weights.name!r} is {largest:.3g}, too extreme to multiply. "
            "Divide them all by it, which changes no metric."
        )


def bad_values(
    role: str, name: str, fault: str, rows: int, first: str | None, fix: str
) -> InputError:
    where = f", the first at {first}" if first else ""
    found = plural(rows, f"{fault} value")
    return InputError(f"The {role.partition(':')[0]} column {name!r} has {found}{where}. {fix}")


def no_rows(reason: str = "") -> InputError:
    return InputError(f"The input has no rows{reason}, so there is nothing to evaluate.")


NONE_COMPLETE = " left once those with a missing value are dropped"


def with_marks_missing(labels: Column, *named: Label | None) -> Column:
    """Text labels in which `NA` and its like count as missing, unless `named` as classes."""
    if not labels.levels or not (marks := missing_marks(labels.levels, named)):
        return labels
    return replace(labels, absent=np.isin(labels.values, [-1, *map(labels.levels.index, marks)]))
