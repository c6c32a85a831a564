"""A result that is a table of named columns."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.common.errors import unknown_name
from cutline.data.columns import Array
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.render.tables import column_grid, dropped_blocks

if TYPE_CHECKING:
    import pandas as pd


class Table(Result):
    """`table["recall"]` is a read-only NumPy array."""

    def __init__(self, columns: Mapping[str, Array], dropped: int = 0) -> None:
        self.dropped = dropped  # the input's rows that were left out for a missing value
        self._columns = {name: read_only(values) for name, values in columns.items()}

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, Any]]) -> "Table":
        def column(name: str) -> Array:
            values = [row[name] for row in rows]
            is_numeric = all(type(value) in (int, float) for value in values)
            return np.array(values) if is_numeric else np.fromiter(values, object)

        return cls({name: column(name) for name in (rows[0] if rows else ())})

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._columns)

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            raise unknown_name("column", name, self._columns)
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def rows(self, which: Any = slice(None)) -> list[dict[str, Any]]:
        values = [column[which].tolist() for column in self._columns.values()]
        return [dict(zip(self._columns, row, strict=True)) for row in zip(*values, strict=True)]

    def record(self, lang: str = "en") -> dict[str, Any]:
        return {"dropped": self.dropped, "rows": self.rows()}

    def blocks(self, lang: str = "en") -> list[Block]:
        return [column_grid(self.rows(), lang), *dropped_blocks({"dropped": self.dropped}, lang)]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._columns, copy=True)


def read_only(values: Array) -> Array:
    view = values.view()
    view.flags.writeable = False
    return view
