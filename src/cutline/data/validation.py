"""The checks that every row passes at the door, and their messages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.data.columns import Array, Column
from cutline.data.labels import missing_marks
from cutline.text.formats import plural

# Columns travel in a mapping keyed by role: "label", "score", "prediction", "weight", "count",
# "cluster", "time", "strata", "fp_cost" and so on.
# Several of one role are "score:a", "score:b".
SLICE_ROLE = "slice"

_LARGEST_WEIGHT = 1e60  # MCC and the variances multiply four totals
_FIXES = {
    "missing": "Fill them in, or pass drop_missing=True (--drop-missing) to leave those rows out.",
    "negative": "It must be zero or more in every row.",
    "non-finite": "It must be a finite number in every row.",
    "fractional": "Counts are whole numbers; pass sampling weights as weights= (--weight).",
}
_NEED_SEVERAL = {
    "cluster": "value, so no two rows are independent. Name the column of the customer or patient",
    "time": "period, so no two rows are independent. Name a shorter period, such as date:day",
    "strata": "value, so it divides nothing. Name the column within which rows were sampled",
}


def bad_values(
    role: str, name: str, fault: str, rows: int, first: str | None, fix: str | None = None
) -> InputError:
    """The error for `rows` values that are missing, negative, non-finite or fractional."""
    where = f", the first at {first}" if first else ""
    found = plural(rows, f"{fault} value")
    kind = role.partition(":")[0]
    return InputError(f"The {kind} column {name!r} has {found}{where}. {fix or _FIXES[fault]}")


def no_rows(reason: str = "") -> InputError:
    return InputError(f"The input has no rows{reason}, so there is nothing to evaluate.")


NONE_COMPLETE = " left once those with a missing value are dropped"
NONE_WEIGHTED = " with a weight or count above zero"


def refuse(role: str, column: Column, fault: str, faulty: Array, fix: str | None = None) -> None:
    if faulty.any():
        first = column.locate(int(faulty.argmax()))
        raise bad_values(role, column.name, fault, int(np.count_nonzero(faulty)), first, fix)


def checked(
    columns: Mapping[str, Column], drop_missing: bool
) -> tuple[Mapping[str, Column], Mapping[str, Column]]:
    """The rows that count, and those that were dropped for a missing value (no column if none)."""
    labels = columns["label"]
    size = len(labels.values)
    incomplete: Array | None = None
    for role, column in columns.items():
        if len(column.values) != size:
            raise InputError(
                f"{labels.name!r} has {plural(size, 'row')} but {column.name!r} has "
                f"{len(column):,}. Every column must have one value for each row."
            )
        missing = column.missing()
        if missing is not None and not role.startswith(SLICE_ROLE):
            if not drop_missing:
                refuse(role, column, "missing", missing)
            incomplete = missing if incomplete is None else incomplete | missing
    if not size:
        raise no_rows()
    dropped: Mapping[str, Column] = {}
    if incomplete is not None:
        dropped = _kept(columns, incomplete, "")
        columns = _kept(columns, ~incomplete, NONE_COMPLETE)
    if len(columns) > 2:
        columns = _with_checked_amounts(columns)
        for role, fix in _NEED_SEVERAL.items():
            if (groups := columns.get(role)) and groups.bounds[0] == groups.bounds[1]:
                raise InputError(
                    f"The {role} column {groups.name!r} has one {fix}, or leave it out."
                )
    return columns, dropped


def _with_checked_amounts(columns: Mapping[str, Column]) -> Mapping[str, Column]:
    counted: Any = True
    for role, column in columns.items():
        is_amount = role in ("weight", "count")
        if not is_amount and not role.endswith("_cost"):
            continue
        if column.values.ndim != 1:
            raise InputError(f"The {role} column {column.name!r} must have one number a row.")
        low, high = column.bounds
        if np.isinf(low) or np.isinf(high):
            refuse(role, column, "non-finite", np.isinf(column.values))
        if is_amount and low < 0:
            refuse(role, column, "negative", column.values < 0)
        if role == "weight" and high and not 1 / _LARGEST_WEIGHT < float(high) < _LARGEST_WEIGHT:
            raise InputError(
                f"The largest weight in {column.name!r} is {high:.3g}, too extreme to multiply. "
                "Divide them all by it, which changes no metric."
            )
        if role == "count" and column.values.dtype.kind == "f":
            refuse(role, column, "fractional", column.values % 1 != 0)
        if is_amount and low == 0:
            counted = counted & (column.values > 0)
    return columns if counted is True else _kept(columns, counted, NONE_WEIGHTED)


def _kept(columns: Mapping[str, Column], keep: Array, reason: str) -> dict[str, Column]:
    rows = keep.nonzero()[0]
    if not len(rows):
        raise no_rows(reason)
    return {role: column.take(rows) for role, column in columns.items()}


def with_marks_missing(labels: Column, positive: Any) -> Column:
    """Two-class text labels in which `NA` and its like count as missing."""
    if labels.levels is None or not 2 < len(labels.levels) < 20:
        return labels
    marks = [labels.levels.index(mark) for mark in missing_marks(labels.levels, positive)]
    if not marks:
        return labels
    return replace(labels, absent=np.isin(labels.values, [-1, *marks]))
