"""Computing a table's new columns in batches, and keeping them until they are written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from cutline.common.errors import ColumnExistsError
from cutline.common.types import Array
from cutline.data.columns import Column, fold
from cutline.data.readers.arrays import as_stored
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.levels import as_integers
from cutline.data.readers.query_source import rows_of_gaps
from cutline.data.readers.relations import register_columns
from cutline.data.readers.source import ColumnRequest
from cutline.data.readers.sql import literals
from cutline.data.roles import Kind
from cutline.data.writers.line_copy import LineCodes, PlainLines
from cutline.data.writers.output_error_phrases import ERRORS
from cutline.data.writers.safe_files import spreadsheet_safe

# A column of classes has the same levels in every batch.
Compute: TypeAlias = Callable[[list[Column]], Mapping[str, Column]]

BATCH_CELLS = 2_000_000


class Added(NamedTuple):
    rows: int
    names: list[str]
    line_codes: LineCodes | None  # in place of the view `added`, where the lines will be copied


def compute_all(
    table: FileSource,
    requests: Sequence[ColumnRequest],
    compute: Compute,
    form: str,
    plain: PlainLines | None,
    check: Callable[[Sequence[str]], None] | None = None,
) -> Added:
    """Fill the view `added` or `line_codes`, batch by batch. What memory cannot hold is spilled.

    `check` is given the new columns' names as soon as they are known.
    """
    connection = table.connection
    table.store(requests, "typed")
    with table.guard():
        rows = int(connection.sql("SELECT count(*) FROM typed").fetchall()[0][0])
    if not rows:
        raise table.no_rows()
    is_blank = table.parts[0].blank_test()

    @cache
    def blanks() -> Array:
        with table.guard():
            return table.raw.kept.fetch([str(is_blank)])[0]

    size = max(1, BATCH_CELLS // len(requests))
    for start in range(0, rows, size):
        with table.guard():
            batch = connection.sql(
                f"FROM typed WHERE rowid >= {start} AND rowid < {start + size}"
            ).fetchnumpy()
        columns = [
            _as_column(table, request, values, start)
            for request, values in zip(requests, batch.values(), strict=True)
        ]
        if is_blank and rows_of_gaps(columns).any():
            computed = _around_blanks(compute, columns, blanks()[start : start + size])
        else:
            computed = compute(columns)
        if not start:
            classes = [_classes(each, form) for each in computed.values()]
            codes = None
            if plain and plain.are_rows(rows) and all(classes):
                codes = LineCodes(plain, classes, table.scratch)
            added = Added(rows, list(computed), codes)
            _refuse_taken(added.names, table)
            if check:
                check(added.names)
        new = [computed[name] for name in added.names]
        with table.guard():
            if added.line_codes:
                added.line_codes.add(new)
            else:
                _store(table, new, is_first=not start)
    if added.line_codes:
        return added
    fields = (
        f"[{literals(own)}][nullif(a{index} + 1::BIGINT, 0)] AS a{index}" if own else f"a{index}"
        for index, own in enumerate(classes)
    )
    connection.sql(f"CREATE VIEW added AS SELECT rowid, {', '.join(fields)} FROM codes")
    return added


def _around_blanks(
    compute: Compute, columns: list[Column], is_blank: Array
) -> Mapping[str, Column]:
    """A row of empty cells keeps its place, and its new cells are empty too."""
    filled = np.flatnonzero(~is_blank)
    spread = {}
    for name, column in compute([each.take(filled) for each in columns]).items():
        values = np.full(len(is_blank), -1 if column.levels else np.nan, column.values.dtype)
        values[filled] = column.values
        spread[name] = replace(column, values=values)
    return spread


def _as_column(table: FileSource, request: ColumnRequest, values: Array, start: int) -> Column:
    if request[1] is Kind.NUMBER and table.raw.stored_type(request[0]).is_half:
        values = values.astype(np.float16)
    column = as_stored(values, table.resolve(request[0]))
    if request[1] is Kind.CATEGORY:
        column = as_integers(column)
    column = table.as_declared(column, request[1])
    return replace(column, locate=lambda index: table.locate(start + index))


def _refuse_taken(names: Sequence[str], table: FileSource) -> None:
    for name in names:
        if fold(name) in map(fold, table.names):
            raise ColumnExistsError(
                ERRORS.say("column_exists", column=table.resolve(name), name=table.name)
            )


def _store(table: FileSource, columns: Sequence[Column], is_first: bool) -> None:
    """Classes stay codes in the table `codes`, as text is slow to hand over."""
    numbers = [replace(each, levels=None) for each in columns]
    action = "CREATE TABLE codes AS" if is_first else "INSERT INTO codes"
    table.connection.sql(f"{action} {register_columns(table.connection, numbers, 'a')}")
    table.connection.unregister("arrays")


def _classes(column: Column, form: str) -> list[str]:
    """As they are written. A column of numbers has none."""
    names = map(str, column.levels or ())
    return list(map(spreadsheet_safe, names) if form in ("csv", "tsv") else names)
