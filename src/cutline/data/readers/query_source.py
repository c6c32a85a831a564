"""Any table that DuckDB can scan, typed by our rules and never by DuckDB's guesses."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

import numpy as np

from cutline.common.types import Array
from cutline.data.columns import Column, position
from cutline.data.options import ReadOptions
from cutline.data.readers import fetching, numeric
from cutline.data.readers.coded_columns import merged_codebook
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.levels import factorize, settle
from cutline.data.readers.raw_column import RowQuery
from cutline.data.readers.raw_table import RawTable
from cutline.data.readers.source import ColumnRequest, LabelTotals, Source
from cutline.data.readers.sql import Connection, Relation, translating
from cutline.data.readers.stored_types import StoredType
from cutline.data.roles import Kind
from cutline.data.value_labels import Codebook, with_value_labels

if TYPE_CHECKING:
    from cutline.common.disk.scratch import Scratch


class QuerySource(Source):
    """`source` has the columns f0, f1 and so on, one for each of `names`."""

    connection: Connection  # where it is private

    def __init__(
        self,
        name: str,
        names: Sequence[str],
        options: ReadOptions,
        source: Relation,
        locate: Callable[[int], str] = position,
        stored_types: Mapping[int, StoredType] | None = None,
    ) -> None:
        super().__init__(name, names, options)
        rows = RowQuery(source, locate)
        self.raw = RawTable(
            name, self.names, options, self.conditions, rows, stored_types=stored_types or {}
        )

    def read(self, requests: Sequence[ColumnRequest]) -> list[Column]:
        with self.guard():
            return self._fetch(self.raw, requests)

    def read_to_disk(self, scratch: "Scratch") -> None:
        """From now on, `read` gives arrays in this folder."""
        from cutline.data.readers.disk_fetching import fetch_to_disk

        rows = replace(self.raw.all_rows, collect=partial(fetch_to_disk, scratch))
        self.raw = replace(self.raw, all_rows=rows)

    def relation(self, requests: Sequence[ColumnRequest], filtered: bool = True) -> Relation:
        """The columns as a lazy query, named c0, c1 and so on, with NULL for every missing value.

        Categories are trimmed text unless the source has them as numbers or booleans. Text is
        checked here, in a pass that keeps nothing. Run the query inside `guard`.
        """
        table = self.raw if filtered else replace(self.raw, conditions=())
        with self.guard():
            columns = table.columns([name for name, _ in requests], table.kept)
            kinds = (kind for _, kind in requests)
            return table.filled.select(list(map(fetching.lazy_expression, columns, kinds)))

    def unfiltered_totals(self, label: str, weight: str | None, count: str | None) -> LabelTotals:
        amounts = [(name, Kind.NUMBER) for name in (weight, count) if name]
        w, n = "CAST(c1 AS DOUBLE)" if weight else "1", f"c{len(amounts)}" if count else "1"
        every = self.relation([(label, Kind.CATEGORY), *amounts], filtered=False)
        with self.guard():  # summed by DuckDB, since the rows may not fit in memory
            found = every.aggregate(f"c0, sum({w} * {n}), sum({w} * {w} * {n})", "c0").fetchall()
        sums = np.nan_to_num(np.array([row[1:] for row in found], float).reshape(-1, 2).T)
        labels = settle(label, *factorize(np.array([row[0] for row in found], object)))
        return LabelTotals(self.as_declared(labels, Kind.CATEGORY), sums)

    @property
    def has_value_labels(self) -> bool:
        return any(each.codebooks for each in self.raw.stored_types.values())

    def codebook(self, name: str) -> Codebook | None:
        return merged_codebook(name, self.raw.stored_type(name))

    def as_declared(self, column: Column, kind: Kind | None) -> Column:
        """With the value labels and missing values that its file declares."""
        if not self.raw.stored_types:
            return column
        if missing := self.raw.stored_type(column.name).declared_missing:
            codes = (f"{code} = {label!r}" if label else code for code, label in missing)
            column = replace(column, declared_missing=tuple(codes))
        if (codebook := self.codebook(column.name)) and kind in (Kind.CATEGORY, None):
            return with_value_labels(column, codebook, is_category=kind is Kind.CATEGORY)
        return column

    def locate(self, index: int) -> str:
        """Words for a row of `relation`."""
        with self.guard():
            found = self.raw.filled.nth(index)
        return self.raw.all_rows.locate(found[0] if found else index)

    def estimated_rows(self) -> int:
        with self.guard():
            return int(self.raw.all_rows.summarise("count(*)")[0])

    def guard(self) -> AbstractContextManager[None]:
        return translating(self.name)

    def _fetch(self, table: RawTable, requests: Sequence[ColumnRequest]) -> list[Column]:
        rows = table.kept
        raw_columns = table.columns([name for name, _ in requests], rows)
        plans = list(map(fetching.plan_fetch, raw_columns, (kind for _, kind in requests)))
        if not plans:
            return []
        columns = fetching.fetch_columns(rows, plans)
        locate = rows.locator()
        columns = [replace(each, locate=locate) for each in columns]
        if table.is_blank and rows_of_gaps(columns).any():
            filled = np.flatnonzero(rows.fetch([f"NOT ({table.is_blank})"])[0])
            columns = [_without_needless_mask(each.take(filled)) for each in columns]
        if not len(columns[0]):
            raise self.no_rows()
        _refuse_repeated_header(columns)
        return list(map(self.as_declared, columns, (kind for _, kind in requests)))


def _refuse_repeated_header(columns: Sequence[Column]) -> None:
    """Joined files repeat the header, which among categories would pass for one more class."""
    if len({each.name for each in columns if not each.name.isdecimal()}) < 2:
        return
    named = []
    for column in columns:
        if column.levels is None or column.name not in column.levels:
            return
        named.append(column.values == column.levels.index(column.name))
    if (repeats := reduce(np.logical_and, named)).any():
        place = columns[0].locate(int(repeats.argmax()))
        raise numeric.repeated_header(ERRORS.say("own_name", name=columns[0].name, place=place))


def rows_of_gaps(columns: Sequence[Column]) -> Array:
    """Which rows lack a value in all of these columns. Only those can be blank."""
    gaps = []
    for column in columns:
        if (missing := column.missing()) is None:
            return np.zeros(0, bool)
        gaps.append(missing)
    return reduce(np.logical_and, gaps)


def _without_needless_mask(column: Column) -> Column:
    return column if column.absent is None else replace(column, absent=column.missing())
