"""A result that is a table of named columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.common.errors import unknown_name
from cutline.common.frozen import read_only
from cutline.common.types import Array, Record
from cutline.metrics.korean_names import english_name
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.render.tables import column_grid, dropped_blocks
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Table(Result):
    """Named columns. `table["recall"]` is a read-only NumPy array."""

    _columns: Mapping[str, Array]
    dropped: int = 0  # the input's rows that were left out for a missing value

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._columns)

    def __getitem__(self, name: str) -> Array:
        key = name if name in self._columns else english_name(name)
        if key not in self._columns:
            raise unknown_name("column", name, self._columns)
        return read_only(self._columns[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def keys(self) -> tuple[str, ...]:
        """The columns' names, so that `dict(table)` gives the arrays."""
        return self.columns

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def rows(self, which: slice | Array = slice(None)) -> list[dict[str, Any]]:
        """One dict for each row, or for the rows at these places."""
        values = [column[which].tolist() for column in self._columns.values()]
        return [dict(zip(self._columns, row, strict=True)) for row in zip(*values, strict=True)]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return {"dropped": self.dropped, "rows": self.rows()}

    def _blocks(self, lang: str = "en") -> list[Block]:
        return [column_grid(self.rows(), lang), *dropped_blocks({"dropped": self.dropped}, lang)]

    def to_frame(self) -> "pd.DataFrame":
        """A copy, as a pandas data frame."""
        import pandas as pd

        return pd.DataFrame(self._columns, copy=True)


def table_of(rows: Sequence[Record]) -> Table:
    def column(name: str) -> Array:
        values = [row[name] for row in rows]
        is_numeric = all(type(value) in (int, float) for value in values)
        return np.array(values) if is_numeric else np.fromiter(values, object)

    return Table({name: column(name) for name in (rows[0] if rows else ())})


def estimates_frame(estimates: Mapping[str, Estimate]) -> "pd.DataFrame":
    rows = [{"metric": name, **each.to_dict()} for name, each in estimates.items()]
    return table_of(rows).to_frame().set_index("metric")


def expected_frame(expected: Mapping[str, Estimate], observed: "pd.DataFrame") -> "pd.DataFrame":
    """The figures expected on new data, after those of an evaluation's frame."""
    frame = estimates_frame(expected).rename(columns={"value": "expected"})
    frame.insert(0, "observed", observed["value"])
    return frame
