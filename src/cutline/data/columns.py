"""One named column of input, as every source hands it to the core."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import BLOCK, extremes, in_blocks
from cutline.common.sorting import ValueCounts, tally_of_sorted
from cutline.common.types import Array
from cutline.data.row_error_phrases import ERRORS


def position(index: int) -> str:
    return ERRORS.say("position", row=index + 1, index=index)


@dataclass(frozen=True)
class Column:
    """Plain values, or codes into `levels` where the values are text or categories.

    A missing value is NaN, NaT, the code -1, or true in `absent` (for integers and booleans,
    which have no missing value of their own).
    """

    name: str
    values: Array
    levels: tuple[Hashable, ...] | None = None
    absent: Array | None = None
    locate: Callable[[int], str] = position  # words for a row, such as "line 7 of a.csv"
    period: str | None = None  # where dates were written as whole periods, such as 2026-W07
    declared_missing: tuple[str, ...] = ()  # the codes that its file says are missing, in words
    identities: Sequence[Hashable] | None = None  # what identifiers were, before they were coded

    def __len__(self) -> int:
        return len(self.values)

    def __getstate__(self) -> dict[str, Any]:
        """For pickle. `locate` refers to the source, which does not travel."""
        return vars(self) | {"locate": position}

    @lazy
    def bounds(self) -> tuple[Any, Any]:
        """The lowest and highest of `values`, both NaN if any is."""
        return extremes(self.values.ravel() if self.values.ndim > 1 else self.values)

    @lazy
    def ordered(self) -> Array:
        """The values that are present, ascending."""
        if self.levels is None and self.values.dtype.kind == "f":
            ordered = np.sort(self.values)
            return ordered[: ordered.searchsorted(ordered.dtype.type("nan"))]
        missing = self.missing()
        return np.sort(self.values if missing is None else self.values[~missing])

    @lazy
    def tally(self) -> ValueCounts:
        """The different values that are present, and the rows that have each."""
        if not self._is_countable:
            return tally_of_sorted(self.ordered)
        low, high = map(int, self.bounds)
        values = self.values if self.absent is None else self.values[~self.absent]

        def count(block: slice) -> Array:
            return np.bincount(np.subtract(values[block], low, dtype=np.int64), None, size)

        size = high - low + 1
        counts = sum(in_blocks(count, len(values), max(BLOCK, 8 * size)), np.zeros(size, np.int64))
        counts[: max(-low, 0) * (self.levels is not None)] = 0  # the code of a missing level
        present = np.flatnonzero(counts)
        return ValueCounts((present + low).astype(values.dtype), counts[present])

    @property
    def _is_countable(self) -> bool:
        """Whether the values are whole numbers close enough together to need no sort."""
        if self.values.dtype.kind not in "ib" or not len(self):
            return False
        return int(self.bounds[1]) - int(self.bounds[0]) <= len(self)

    @lazy
    def distinct(self) -> int:
        """How many different values are present."""
        if self._is_countable:
            return len(self.tally.values)
        ordered = self.ordered
        return len(ordered) - int(np.count_nonzero(ordered[1:] == ordered[:-1]))

    @lazy
    def repeats(self) -> int:
        """How many rows have the value of an earlier one. A gap counts as a value."""
        return len(self) - self.distinct - (self.missing() is not None)

    @property
    def numbers(self) -> "Column":
        """As `floats`, but shared by all who ask, and so not to be changed."""
        return self if self.values.dtype == float and self.absent is None else self._as_floats

    @lazy
    def _as_floats(self) -> "Column":
        return Column(self.name, self.floats(), locate=self.locate)

    def missing(self) -> Array | None:
        """Which rows have no value, or None when all have one."""
        if self.absent is not None:
            found = self.absent
        elif self.levels is not None:
            found = self.values < 0
        elif self.values.dtype.kind in "fM":
            if not self.values.size or self.bounds[0] == self.bounds[0]:
                return None
            found = np.isnan(self.values)
        else:
            return None
        return found if found.any() else None

    def known(self) -> Array:
        """Which rows have a value."""
        missing = self.missing()
        return (
            np.ones_like(self.values, bool, shape=None if self.values.ndim == 1 else len(self))
            if missing is None
            else ~missing
        )

    def floats(self) -> Array:
        """A copy of the numbers, with NaN where one is missing."""
        values = self.values.astype(float)
        if self.absent is not None:
            values[self.absent] = np.nan
        return values

    def take(self, rows: Array) -> "Column":
        """The rows at these indexes, still located as in the source."""
        return replace(
            self,
            values=self.values[rows],
            absent=None if self.absent is None else self.absent[rows],
            locate=lambda index: self.locate(int(rows[index])),
        )


def fold(text: str) -> str:
    """What is left of a name or label when case, outer spaces and Unicode form are ignored."""
    return unicodedata.normalize("NFKC", text).strip().casefold()
