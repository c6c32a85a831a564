"""Joining a separate test table to the end of the training table."""

from collections.abc import Mapping

import numpy as np

from cutline.data.columns import Column, fold
from cutline.data.labels import plain
from cutline.data.readers.levels import settle
from cutline.data.value_labels import as_codes
from cutline.training.features import as_levels
from cutline.training.training_error_phrases import ERRORS


def matched_columns(
    training: Mapping[str, Column], test: Mapping[str, Column]
) -> dict[str, Column]:
    """The test table's columns under the training table's names, for those that it has."""
    folded = {fold(name): column for name, column in test.items()}
    found = {name: test.get(name, folded.get(fold(name))) for name in training}
    return {name: column for name, column in found.items() if column is not None}


def stacked(first: Column, second: Column | None, rows: int) -> Column:
    """One column after the other. Without a second, its `rows` are missing."""

    def locate(index: int) -> str:
        if index < len(first) or second is None:
            return first.locate(index)
        return ERRORS.say("in_test_table", row=second.locate(index - len(first)))

    if second is None or not second.known().any():
        gaps = np.ones(rows, bool)
        blank = np.zeros(rows, first.values.dtype)
        values = Column(first.name, blank, absent=gaps)
    else:
        values = second if first.levels else as_codes(second)
    kinds = {each.values.dtype.kind == "b" for each in (first, values)}
    if first.levels is None and values.levels is None and len(kinds) == 1:
        numbers = np.r_[first.values, values.values]
        absent = ~np.r_[first.known(), values.known()]
        if numbers.dtype.kind == "f":
            return Column(first.name, np.where(absent, np.nan, numbers), locate=locate)
        return Column(first.name, numbers, absent=absent if absent.any() else None, locate=locate)
    upper, lower = as_levels(first), as_levels(values)
    levels = upper.levels or ()
    codes = np.r_[
        upper.values, np.where(lower.values < 0, -1, lower.values.astype(int) + len(levels))
    ]
    # A number is written as its file would have it, so that it meets the other table's text.
    added = [each if isinstance(each, str) else str(plain(each)) for each in lower.levels or ()]
    joined = settle(first.name, codes, [*levels, *added])
    return Column(first.name, joined.values, joined.levels, locate=locate)
