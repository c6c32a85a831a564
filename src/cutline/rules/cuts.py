"""The thresholds of one group, label or class in a rule."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from cutline.common.types import Label, Number
from cutline.data.labels import plain
from cutline.data.readers.column_names import clean
from cutline.data.readers.levels import is_absent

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
    key = plain(clean(value) if isinstance(value, str) else value)
    if isinstance(key, float):
        return _decimal(key)
    return TRUTHS.get(key.lower(), key or None) if isinstance(key, str) else int(key)


def _decimal(number: float) -> str:
    """As a file would spell it. A widened float32 0.1 is still 0.1."""
    is_widened = len(repr(number)) > _LONGEST_FLOAT32 and float(np.float32(number)) == number
    return repr(float(str(np.float32(number))) if is_widened else number)
