"""One named column of input, as every source hands it to the core."""

import unicodedata
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cutline.common.lazy import lazy
from cutline.common.parallel import extremes

Array: TypeAlias = NDArray[Any]


class Kind(Enum):
    """What a column is used for, which decides how its text is read."""

    NUMBER = "number"  # scores, weights, costs: a word among them is an error
    CATEGORY = "category"  # labels and slice keys: values stay as typed
    IDENTIFIER = "identifier"  # clusters: only equality matters, and most values may be distinct
    DATE = "date"
    TIME = "time"  # dates, or numbers that put the rows in order


def position(index: int) -> str:
    return f"row {index + 1:,} (index {index})"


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

    def __len__(self) -> int:
        return len(self.values)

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
        return np.ones(len(self), bool) if missing is None else ~missing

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
