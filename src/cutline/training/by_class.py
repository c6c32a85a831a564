"""A column's rows sorted or counted by class, once for all the figures that need that."""

from typing import NamedTuple

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import in_blocks
from cutline.common.sorting import tally_of_sorted
from cutline.common.types import Array
from cutline.data.columns import Column


class ClassRows:
    """Which rows of a table each class has. With no target, there is one class."""

    def __init__(self, labels: Array, classes: int) -> None:
        self.labels, self.classes = labels.astype(np.int16), max(classes, 1)
        self.order = np.argsort(self.labels, kind="stable")
        self.bounds = self.labels.take(self.order).searchsorted(np.arange(self.classes + 1))
        self.totals = np.diff(self.bounds)


class Condensed(NamedTuple):
    """One entry for all the rows that have the same value and class."""

    column: Column
    labels: Array
    rows: Array


class ColumnByClass:
    def __init__(self, column: Column, table: ClassRows) -> None:
        self.column, self.table = column, table

    @lazy
    def sorted_classes(self) -> list[Array]:
        """Each class's numbers in order, without the missing ones."""
        numbers = self.column.numbers
        if self.table.classes == 1:
            return [numbers.ordered]
        classes = np.split(numbers.values.take(self.table.order), self.table.bounds[1:-1])
        for each in classes:
            each.sort()
        return [each[: each.searchsorted(np.nan)] for each in classes]

    @lazy
    def gaps(self) -> Array:
        """The rows of each class that have no value."""
        missing, labels = self.column.missing(), self.table.labels
        return np.bincount(labels[:0] if missing is None else labels[missing], None, self.classes)

    @property
    def classes(self) -> int:
        return self.table.classes

    @lazy
    def condensed(self) -> Condensed:
        column = self.column
        if column.levels is not None:
            cells = self._rows_by_level()
            filled = np.flatnonzero(cells)
            codes, labels = np.divmod(filled, self.classes)
            return Condensed(Column(column.name, codes - 1, column.levels), labels, cells[filled])
        values, rows = zip(*map(tally_of_sorted, self.sorted_classes), strict=True)
        gapped = np.flatnonzero(self.gaps)
        return Condensed(
            Column(column.name, np.concatenate([*values, np.full(len(gapped), np.nan)])),
            np.append(np.repeat(np.arange(self.classes), list(map(len, values))), gapped),
            np.concatenate([*rows, self.gaps[gapped]]),
        )

    def _rows_by_level(self) -> Array:
        """Flat, by level and then class. Missing values come first."""
        codes, labels = self.column.values, self.table.labels
        size = (len(self.column.levels or ()) + 1) * self.classes

        def count(block: slice) -> Array:
            return np.bincount(
                (codes[block] + np.intp(1)) * self.classes + labels[block], None, size
            )

        return np.sum(in_blocks(count, len(codes), max(1 << 16, 4 * size)), axis=0)

    def counts(self, groups: Array, size: int = 0) -> Array:
        """(groups, classes), where `groups` has a number from 0 for each entry of `condensed`."""
        _, labels, rows = self.condensed
        size = max(size, groups.max() + 1)
        cells = np.bincount(groups * self.classes + labels, rows, size * self.classes)
        return cells.astype(np.int64).reshape(size, self.classes)
