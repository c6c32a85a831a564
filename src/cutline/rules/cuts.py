"""The thresholds of one group, label or class in a rule."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.sorting import dense_codes
from cutline.common.types import Array, Label, Number
from cutline.data.columns import Column
from cutline.data.labels import plain
from cutline.data.readers.column_names import clean
from cutline.data.readers.levels import is_absent
from cutline.data.value_labels import CodedLabel

REVIEWED = "review"  # what a row that is left to a person gets in place of a class
TRUTHS = {"true": 1, "false": 0}
_LONGEST_FLOAT32 = len("-1.23456789e-10")


class Cut(NamedTuple):
    name: Label | None  # the group's value (None where that is missing), the label or the class
    threshold: Number
    review_threshold: Number | None = None
    score: str | None = None  # the column, where each label or class has its own


def group_key(value: object) -> Hashable:
    """Equal for the spellings of one group, such as 1, 1.0, "1" and "true", in any type of file.

    It is a whole number, or text, or None for the missing value. "007" is not 7, nor "kr" "KR".
    """
    if is_absent(value):
        return None
    value = str(value) if isinstance(value, CodedLabel) else value
    if isinstance(value, str) and (value := clean(value)) != value.strip():
        return value  # padded with a space that the readers keep
    key = plain(value)
    if isinstance(key, float):
        return _decimal(key)
    if not isinstance(key, str):
        return int(key)
    return TRUTHS.get(key.lower(), key.removesuffix(" 00:00:00") or None)  # as a day is named


def _decimal(number: float) -> str:
    """As a file would spell it. A widened float32 0.1 is still 0.1."""
    is_widened = len(repr(number)) > _LONGEST_FLOAT32 and float(np.float32(number)) == number
    return repr(float(str(np.float32(number))) if is_widened else number)


def by_group(column: Column, convert: Callable[[Any], Any], dtype: type) -> Array:
    """`convert` of each row's value, or of None, called once for each different value."""
    if column.levels is not None:  # the code of a missing value is -1
        return np.array([*map(convert, column.levels), convert(None)], dtype)[column.values]
    missing = column.missing()
    values = column.values if missing is None else np.where(missing, False, column.values)
    found, codes = dense_codes(values) if len(values) > 1 else (values, np.arange(len(values)))
    converted: Array = np.array([*map(convert, found.tolist())], dtype)[codes]
    if missing is not None:
        converted[missing] = convert(None)
    return converted


def distinct_values(column: Column) -> Sequence[Any]:
    if column.levels is not None:
        return column.levels
    return np.unique(column.values[column.known()]).tolist()
