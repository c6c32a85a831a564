"""The table behind a pool: its rows' keys, and the cells of the few rows that are drawn."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime, time
from typing import Any

import numpy as np

from cutline.analyses.audit.pools.pool_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers.column_names import clean, is_index
from cutline.data.readers.foreign import library_of
from cutline.data.readers.frames import FrameSource
from cutline.data.readers.levels import is_absent
from cutline.data.roles import Kind

Cells = dict[Hashable, list[str]]  # each row's, by its key


class PoolTable(ABC):
    name: str
    names: tuple[str, ...]

    @abstractmethod
    def cells(self, keys: Sequence[Hashable]) -> Cells:
        """As text, with a cell for each of `names`. A key that no row has is left out."""

    def drawn_cells(self, keys: Sequence[Hashable]) -> Cells:
        """Of rows that the pool has given."""
        found = self.cells(keys)
        for key in (each for each in keys if each not in found):
            raise InputError(ERRORS.say("row_gone", key=key, table=self.name))
        return found

    @property
    def places(self) -> list[int]:
        """Of the columns that are not row numbers saved by pandas or R."""
        return [place for place, name in enumerate(self.names) if not is_index(name)]


class FrameTable(FrameSource, PoolTable):
    """A frame or a mapping in memory."""

    id: str | None = None

    @lazy
    def kept_rows(self) -> Array | None:
        """The numbers of the rows that meet `where`, or None where it is not given."""
        if not self.conditions:
            return None
        from cutline.data.readers.relations import rows_meeting

        every, tested = copy(self), [each.column for each in self.conditions]
        every.conditions = []
        return np.flatnonzero(
            rows_meeting(dict(zip(tested, every._stored(tested), strict=True)), self.options)
        )

    def cells(self, keys: Sequence[Hashable]) -> Cells:
        rows = self._rows_of(keys)
        wanted = list(rows.values())
        if self._lazy is None:
            columns = [_taken(values, wanted) for _, values in self._parts]
        else:
            found = self._lazy.select(sys.modules["polars"].all().gather(wanted)).collect()
            columns = [each.to_list() for each in found.get_columns()]
        return {key: [cell_text(each[at]) for each in columns] for at, key in enumerate(rows)}

    def _rows_of(self, keys: Sequence[Hashable]) -> dict[Hashable, int]:
        if self.id is None:
            return {key: key for key in keys if isinstance(key, int) and 0 <= key < self.size}
        own = identifiers(self.read([(self.id, Kind.CATEGORY)])[0])
        wanted = set(keys)
        places = [at for at, key in enumerate(own.tolist()) if key in wanted]
        rows = places if self.kept_rows is None else self.kept_rows[places].tolist()
        return dict(zip(own[places].tolist(), rows, strict=True))

    @lazy
    def size(self) -> int:
        if self._lazy is None:
            return len(self._parts[0][1])
        return int(self._lazy.select(sys.modules["polars"].len()).collect().item())


class ArrayTable(FrameTable):
    """A pool that came as arrays. Its columns are named by their roles."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self.arrays = {role: _with_gaps(column) for role, column in columns.items()}
        super().__init__(self.arrays, ReadOptions())
        self.id = "id" if "id" in columns else None


class SparkTable(PoolTable):
    def __init__(self, name: str, frame: Any, id_place: int) -> None:
        self.name, self.names = name, tuple(map(clean, frame.columns))
        self._frame = frame.toDF(*(f"f{place}" for place in range(len(self.names))))
        self._id = f"f{id_place}"

    def cells(self, keys: Sequence[Hashable]) -> Cells:
        by_text = {str(key): key for key in keys}
        texts = self._frame.selectExpr(
            *(f"CAST({f} AS STRING) AS {f}" for f in self._frame.columns)
        )
        rows = texts.filter(texts[self._id].isin(list(by_text))).collect()
        return {by_text[row[self._id]]: [cell or "" for cell in row] for row in rows}


def identifiers(column: Column) -> Array:
    """Whole numbers or text. What stands in a missing row means nothing."""
    if column.levels is not None:
        return np.array([*map(str, column.levels), ""], object)[column.values]
    if column.values.dtype.kind == "f":
        column = replace(column, values=np.nan_to_num(column.values))
        exact_below = 2.0 ** (np.finfo(column.values.dtype).nmant + 1)
        if (column.values % 1).any() or np.abs(column.values).max() >= exact_below:
            raise fractional_ids(column.name)
        return column.values.astype(np.int64)
    return column.values


def fractional_ids(name: str) -> InputError:
    return InputError(ERRORS.say("fractional_ids", name=name))


def repeated_id(name: str, key: object) -> InputError:
    return InputError(ERRORS.say("repeated_id", name=name, key=key))


def cell_text(value: object) -> str:
    if is_absent(value):
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value)


def _taken(values: Any, rows: list[int]) -> list[Any]:
    library = library_of(values)
    if library == "pandas":
        return list(values.take(rows).array)
    if library == "polars":
        return list(values.gather(rows).to_list())
    if library == "pyarrow":
        return list(values.take(np.array(rows, np.int64)).to_pylist())
    return [values[row] for row in rows]


def _with_gaps(column: Column) -> Array:
    """The values, with NaN or None for a missing one."""
    if column.levels is not None:
        return np.array([*column.levels, None], object)[column.values]
    if column.absent is None:
        return column.values
    return np.where(column.absent, np.array(None), column.values.astype(object))
