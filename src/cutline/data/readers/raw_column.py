"""One column of a query before it has a meaning, and the questions that can be put to it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.options import ReadOptions
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import shown
from cutline.data.readers.sql import Relation, cleaned, literal
from cutline.data.readers.stored_types import StoredType, is_zoned
from cutline.text.formats import listing

_INTEGERS = {
    f"{sign}{size}" for sign in ("", "U") for size in ("TINYINT", "SMALLINT", "INTEGER", "BIGINT")
}


@dataclass(frozen=True)
class RowQuery:
    """The rows of `source` for which the expression `keep` holds."""

    source: Relation
    locate: Callable[[int], str]  # words for a row of `source`
    keep: str | None = None
    collect: Callable[[Relation], list[Array]] | None = None  # where that is not into memory

    def meeting(self, test: str) -> "RowQuery":
        return replace(self, keep=f"({self.keep}) AND ({test})" if self.keep else test)

    def unfiltered(self) -> "RowQuery":
        return replace(self, keep=None)

    def select(self, expressions: Sequence[str]) -> Relation:
        """The expressions as columns c0, c1 and so on."""
        kept = self.source.filter(self.keep) if self.keep else self.source
        return kept.project(", ".join(f"{each} AS c{i}" for i, each in enumerate(expressions)))

    def fetch(self, expressions: Sequence[str]) -> list[Array]:
        """One array for each expression, masked where it is NULL."""
        query = self.select(expressions)
        return self.collect(query) if self.collect else list(query.fetchnumpy().values())

    def summarise(self, *aggregates: str) -> tuple[Any, ...]:
        return self.select(aggregates).fetchall()[0]

    def mask(self) -> Array:
        """Which rows of the source are kept."""
        return self.unfiltered().fetch([f"coalesce({self.keep or True}, false)"])[0]

    def locator(self) -> Callable[[int], str]:
        """`locate` for the index of a kept row. It works after the source is closed."""
        if not self.keep:
            return self.locate
        kept, locate = np.flatnonzero(self.mask()), self.locate
        return lambda index: locate(int(kept[index]))

    def nth(self, index: int, expression: str = "NULL") -> tuple[int, Any] | None:
        """Where in the source a kept row is, and the expression's value in it."""
        if not self.select(["1"]).limit(1).fetchall():  # on all threads, unlike the numbering
            return None
        numbered = self.unfiltered().select(
            ["row_number() OVER () - 1", expression, self.keep or "true"]
        )
        found = numbered.filter("c2").limit(1, index).fetchall()
        return found[0][:2] if found else None


@dataclass(frozen=True)
class RawColumn:
    name: str
    field: str  # the column in queries, which never hold the user's name for it
    type: str
    rows: RowQuery
    options: ReadOptions
    file_mark: str | None  # the decimal mark that the whole file shows
    may_group_by_points: bool  # with no sign of the mark, 1.200 could be twelve hundred
    may_hold_underscores: bool
    stored: StoredType
    sample: Sequence[str] = ()  # the distinct cells of the first rows, where the column is text

    @property
    def is_integer(self) -> bool:
        return self.type in _INTEGERS

    @property
    def is_numeric(self) -> bool:
        return self.is_integer or self.is_float or self.type == "BOOLEAN" or self._is_decimal

    @property
    def is_float(self) -> bool:
        return self.type in ("FLOAT", "DOUBLE")

    @property
    def _is_decimal(self) -> bool:
        return self.type.startswith("DECIMAL") and self.type.endswith(")")

    @property
    def is_date(self) -> bool:
        return self.type.startswith(("DATE", "TIMESTAMP")) and not self.type.endswith("]")

    @property
    def value(self) -> str:
        """The column in a type that NumPy has."""
        if self._is_decimal:
            whole = self.type.endswith(",0)") and int(self.type[8:-3]) <= 18
            return f"CAST({self.field} AS {'BIGINT' if whole else 'DOUBLE'})"
        if is_zoned(self.type):
            return self._on_own_clock
        return f"make_timestamp(epoch_us({self.field}))" if self.is_date else self.field

    @property
    def _on_own_clock(self) -> str:
        """The date and time in the column's zone, or else in UTC, wherever this runs."""
        zone, *others = sorted(self.stored.zones) or ["UTC"]
        if others:
            raise InputError(
                ERRORS.say("several_zones", name=self.name, zones=listing([zone, *others]))
            )
        moment = f"CAST({self.field} AS TIMESTAMPTZ)"
        if offset := re.fullmatch(r"(?:Etc/)?UTC|([-+])(\d\d):?(\d\d)", zone):
            minutes = 60 * int(offset[2] or 0) + int(offset[3] or 0)
            return f"make_timestamp(epoch_us({moment}) {offset[1] or '+'} {minutes * 60_000_000})"
        return f"timezone({literal(zone)}, {moment})"

    @property
    def text(self) -> str:
        if self.type == "VARCHAR":
            return self.field
        if self.is_date:
            return f"replace(CAST({self.value} AS VARCHAR), ' 00:00:00', '')"
        return f"CAST({self.field} AS VARCHAR)"

    @property
    def clean(self) -> str:
        return cleaned(self.text)

    def require_every_digit(self) -> None:
        """For a column whose values are told apart."""
        if self.stored.is_rounded:
            raise InputError(ERRORS.say("long_decimals", name=self.name))

    def first(self, test: str) -> "BadCell | None":
        """The first cell for which the test holds."""
        found = self.rows.meeting(test).nth(0, self.clean)
        if found is None:
            return None
        index, cell = found[0], found[1] or ""
        return BadCell(
            cell,
            ERRORS.say("bad_cell", name=self.name, cell=shown(cell), place=self.rows.locate(index)),
        )


class BadCell(NamedTuple):
    cell: str
    words: str  # the start of a message: the column, the cell and its row
