"""A query's columns as arrays on disk, for a table that does not fit in memory."""

from typing import Any

import numpy as np
import pyarrow as pa

from cutline.common.disk.disk_array import DiskArray
from cutline.common.disk.scratch import ArrayFile, Scratch
from cutline.common.types import Array
from cutline.data.readers.levels import Coded, Gapped
from cutline.data.readers.sql import Relation

_CELLS_PER_BATCH, _FEWEST_ROWS = 1 << 20, 2048


def fetch_to_disk(scratch: Scratch, query: Relation) -> list[Any]:
    """Each column's values: `Gapped` if any is NULL, and `Coded` if they are text."""
    rows = 0
    try:
        size = max(_CELLS_PER_BATCH // len(query.columns), _FEWEST_ROWS)
        with query.to_arrow_reader(size) as batches:
            writers = [_ColumnWriter(scratch, each.type) for each in batches.schema]
            for batch in batches:
                for writer, column in zip(writers, batch.columns, strict=True):
                    writer.write(rows, column)
                rows += len(batch)
    except (OSError, pa.ArrowException):
        # Arrow passes on only the text of DuckDB's error, and readers go by its type.
        query.aggregate("max(COLUMNS(*))").fetchall()
        raise
    return [each.finished(rows) for each in writers]


class _ColumnWriter:
    def __init__(self, scratch: Scratch, stored: pa.DataType) -> None:
        self._is_text = pa.types.is_string(stored) or pa.types.is_large_string(stored)
        dtype = np.int32 if self._is_text else _numbers(pa.array([], stored)).dtype
        self._values, self._absent = ArrayFile(scratch, dtype), ArrayFile(scratch, bool)
        self._codes: dict[object, int] = {}
        self._has_gaps = False

    def write(self, start: int, column: pa.Array) -> None:
        if self._is_text:
            coded, known = column.dictionary_encode("encode"), self._codes
            codes = [known.setdefault(each, len(known)) for each in coded.dictionary.to_pylist()]
            self._values.write(start, np.take(codes, _numbers(coded.indices)))
            return
        # The bytes of a file that are skipped read as false.
        if column.null_count:
            self._absent.write(start, _numbers(column.is_null()))
            self._has_gaps = True
            column = column.fill_null(pa.array(np.zeros(1, self._values.dtype))[0])
        self._values.write(start, _numbers(column))

    def finished(self, rows: int) -> Any:
        values: Any = DiskArray.of_file(self._values, rows)
        if not self._has_gaps:
            return Coded(values, list(self._codes)) if self._is_text else values
        self._absent.write(rows, np.zeros(1, bool))
        absent: Any = DiskArray.of_file(self._absent, rows)
        return Gapped(values, absent)


def _numbers(column: pa.Array) -> Array:
    return column.to_numpy(zero_copy_only=False)
