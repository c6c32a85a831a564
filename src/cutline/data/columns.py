"""One named column of input, as every source hands it to the core."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import extremes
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
