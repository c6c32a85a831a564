"""Numbering a column's values in order, for all its rows or for a few."""

import numpy as np

from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column

_FEW_ROWS = 1 / 8  # of the column's. Up to here, looking each row up beats sorting them all.


def value_codes(column: Column, rows: Array | None = None) -> Array:
    """Each row's value as its place in the column's `tally`, from 1. A missing value gets 0."""
    if rows is not None:
        if len(rows) > _FEW_ROWS * len(column):
            return value_codes(column)[rows]
        some = column.take(rows)
        return np.where(some.known(), column.tally.values.searchsorted(some.values) + 1, 0)
    values = column.values.view(np.int64) if column.values.dtype.kind == "M" else column.values
    if (missing := column.missing()) is None:
        return dense_codes(values)[1] + 1
    codes = np.zeros(len(values), np.int64)
    codes[~missing] = dense_codes(values[~missing])[1] + 1
    return codes


def rows_alike(column: Column, rows: Array) -> Array:
    """For each of these rows, how many in the column have its value, or lack one as it does."""
    if column.values.dtype.kind != "f" or len(rows) > _FEW_ROWS * len(column):
        return code_counts(column)[value_codes(column, rows)]
    values, ordered = column.values[rows], column.ordered
    alike = ordered.searchsorted(values, "right") - ordered.searchsorted(values)
    return np.where(np.isnan(values), len(column) - len(ordered), alike)


def code_counts(column: Column) -> Array:
    """How many rows have each of `value_codes`, the missing ones first."""
    counts = column.tally.counts
    return np.append(len(column) - counts.sum(), counts)
