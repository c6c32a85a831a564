"""The thresholds of one group, label or class in a rule."""

from collections.abc import Hashable
from typing import NamedTuple

from cutline.common.types import Label, Number
from cutline.data.labels import plain


class Cut(NamedTuple):
    name: Label | None  # the group's value (None where that is missing), the label or the class
    threshold: Number
    review_threshold: Number | None = None
    score: str | None = None  # the column, where each label or class has its own


def group_key(value: object) -> Hashable:
    """Equal for the spellings of one group, such as 1, 1.0 and "1". None is the missing value."""
    return None if value is None else plain(value)
