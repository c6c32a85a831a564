"""A user's DuckDB relation as a table, and arrays passed to DuckDB to be read as files are."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import clean
from cutline.data.readers.query_source import QuerySource
from cutline.data.readers.source import ColumnRequest, refuse_no_header
from cutline.data.readers.sql import Connection, connect, translating
from cutline.data.readers.stored_types import StoredType
from cutline.data.roles import Kind

_SETTINGS = "count(*), current_setting('preserve_insertion_order'), current_setting('TimeZone')"


class RelationSource(QuerySource):
    def __init__(self, relation: Any, options: ReadOptions) -> None:
        refuse_no_header(options, "a relation")
        with translating("the relation"):  # with no rows asked for, its query does not run
            ((_, self.is_ordered, zone),) = relation.limit(0).aggregate(_SETTINGS).fetchall()
        names = [clean(each) for each in relation.columns]
        zoned = dict.fromkeys(range(len(names)), StoredType(frozenset([zone])))
        fields = ", ".join(f"#{index + 1} AS f{index}" for index in range(len(names)))
        super().__init__(
            "the relation", names, options, relation.project(fields), stored_types=zoned
        )

    def read(self, requests: Sequence[ColumnRequest]) -> list[Column]:
        # A query may give other rows, or another order, each time it runs. So it runs once.
        with self.guard():
            fields = self.raw.needed_fields([name for name, _ in requests])
            once = self.raw.all_rows.source.project(fields).materialize()
            return self._fetch(self.raw.scanning(once), requests)


def parse_text(column: Column, kind: Kind | None, options: ReadOptions) -> Column:
    """Text in memory as numbers or dates, or with no `kind` as whatever it turns out to be."""
    if not len(column):
        return Column(column.name, np.empty(0, "M8[us]" if kind is Kind.DATE else float))
    if kind in (Kind.DATE, Kind.TIME) and 0 < len(column.levels or ()) < len(column):
        with suppress(InputError):  # which is raised again below, with its row
            return _parsed_once_each(column, kind, options)
    with _as_source([column], options.changed(where=())) as table:
        (parsed,) = table.read([(table.names[0], kind)])
    return column if parsed.levels is not None else replace(parsed, name=column.name)


def _parsed_once_each(column: Column, kind: Kind, options: ReadOptions) -> Column:
    """Many rows share a date. The code of a missing one, -1, takes the gap that is put last."""
    codes = np.arange(len(column.levels or ()))
    distinct = parse_text(replace(column, values=codes), kind, options)
    values, absent = distinct.values, distinct.absent
    if column.missing() is not None:
        has_own_gap = values.dtype.kind in "fM"
        values = np.append(values, np.array(None if has_own_gap else 0, values.dtype))
        absent = None if has_own_gap else np.append(~distinct.known(), True)
    parsed = replace(distinct, values=values, absent=absent).take(column.values)
    return replace(parsed, locate=column.locate)


def rows_meeting(named: Mapping[str, Column], options: ReadOptions) -> Array:
    """Which rows meet `options.where`, given the columns that it names."""
    renamed = [replace(each, name=name) for name, each in named.items()]
    with _as_source(renamed, options) as table:
        return table.raw.kept.mask()


def register_columns(connection: Connection, columns: Sequence[Column], prefix: str) -> str:
    """Register the columns as "arrays", and give a query that names them by prefix and number."""
    arrays, fields = {}, []
    for index, column in enumerate(columns):
        arrays[f"v{index}"], field = _as_plain_array(column), f"v{index}"
        if (missing := column.missing()) is not None:
            arrays[f"m{index}"], field = missing, f"CASE WHEN NOT m{index} THEN v{index} END"
        fields.append(f"{field} AS {prefix}{index}")
    connection.register("arrays", arrays)
    return f"SELECT {', '.join(fields)} FROM arrays"


@contextmanager
def _as_source(columns: Sequence[Column], options: ReadOptions) -> Iterator[QuerySource]:
    with connect() as connection:
        source = connection.sql(register_columns(connection, columns, "f"))
        names = [clean(each.name) or "values" for each in columns]
        types = {i: StoredType(is_half=c.values.dtype == np.float16) for i, c in enumerate(columns)}
        table = QuerySource("the data", names, options, source, columns[0].locate, types)
        with table.guard():
            yield table


def _as_plain_array(column: Column) -> Array:
    """A column in a type that DuckDB takes. What stands in its missing rows means nothing."""
    values = column.values
    if values.ndim != 1:
        raise InputError(ERRORS.say("several_values", name=column.name))
    if column.levels is not None:
        texts = (str(each).encode(errors="replace").decode() for each in column.levels)
        return np.array([*texts, ""], object)[values]
    if values.dtype.kind == "M":
        return values.astype("M8[us]")
    if values.dtype.kind == "f" and values.itemsize not in (4, 8):
        return values.astype(float)
    return np.ascontiguousarray(values)
