"""Any table that DuckDB can scan, typed by our rules and never by DuckDB's guesses."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property, partial, reduce
from typing import TypeVar

import numpy as np

from cutline.common.types import Array
from cutline.data.columns import Column, position
from cutline.data.options import ReadOptions
from cutline.data.readers import fetching, numeric
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.dates import checked_date
from cutline.data.readers.filters import row_test
from cutline.data.readers.levels import factorize, settle
from cutline.data.readers.raw_column import RawColumn, RowQuery
from cutline.data.readers.source import ColumnRequest, LabelTotals, Source
from cutline.data.readers.sql import Relation, translating
from cutline.data.roles import Kind

T = TypeVar("T")
_SAMPLE_ROWS, _SAMPLE_CELLS = 2_000, 200_000


class QuerySource(Source):
    """`source` has the columns f0, f1 and so on, one for each of `names`."""

    def __init__(
        self,
        name: str,
        names: Sequence[str],
        options: ReadOptions,
        source: Relation,
        locate: Callable[[int], str] = position,
    ) -> None:
        super().__init__(name, names, options)
        self._conditions = [parse_condition(each) for each in options.where]
        self._all = RowQuery(source, locate)
        self._samples: dict[int, list[str]] = {}

    def read(self, requests: Sequence[ColumnRequest]) -> list[Column]:
        return self._attempt(partial(self._read, requests))

    def read_all(self) -> list[Column]:
        return self._attempt(partial(self._read, [(name, None) for name in self.columns]))

    def relation(self, requests: Sequence[ColumnRequest]) -> Relation:
        """The columns as a lazy query, named c0, c1 and so on, with NULL for every missing value.

        Categories are trimmed text unless the source has them as numbers or booleans. Text is
        checked here, in a pass that keeps nothing. Run the query inside `guard`.
        """
        return self._attempt(partial(self._relation, requests))

    def unfiltered_totals(self, label: str, weight: str | None, count: str | None) -> LabelTotals:
        amounts = [(name, Kind.NUMBER) for name in (weight, count) if name]
        w, n = "CAST(c1 AS DOUBLE)" if weight else "1", f"c{len(amounts)}" if count else "1"
        conditions, self._conditions = self._conditions, []
        try:
            self.__dict__.pop("_kept", None)
            every = self.relation([(label, Kind.CATEGORY), *amounts])
            with self.guard():
                found = every.aggregate(
                    f"c0, sum({w} * {n}), sum({w} * {w} * {n})", "c0"
                ).fetchall()
        finally:
            self._conditions = conditions
            self.__dict__.pop("_kept", None)
        sums = np.nan_to_num(np.array([row[1:] for row in found], float).reshape(-1, 2).T)
        return LabelTotals(
            settle(label, *factorize(np.array([row[0] for row in found], object))), sums
        )

    def rows(self) -> RowQuery:
        """The rows that `relation` gives, with their cells as stored."""
        blank = self._blank_test()
        return self._kept.meeting(f"NOT ({blank})") if blank else self._kept

    def locate(self, index: int) -> str:
        """Words for a row of `relation`."""
        with self.guard():
            found = self.rows().nth(index)
        return self._all.locate(found[0] if found else index)

    def estimated_rows(self) -> int:
        with self.guard():
            return int(self._all.summarise("count(*)")[0])

    def guard(self) -> AbstractContextManager[None]:
        return translating(self.name)

    def _attempt(self, work: Callable[[], T]) -> T:
        with self.guard():
            return work()

    def _blank_test(self) -> str | None:
        """An expression for rows that are mere spacing, in formats that have such rows."""
        return None

    def _file_mark(self) -> str | None:
        """The decimal mark of the whole source, for a column that does not show its own."""
        return None

    def _restart(self, source: Relation) -> None:
        self._all = replace(self._all, source=source)
        self._samples.clear()
        self.__dict__.pop("_kept", None)

    @cached_property
    def _kept(self) -> RowQuery:
        return self._filter()

    def _filter(self) -> RowQuery:
        rows = self._all
        # Equalities go first, so that rows which they leave out need not hold numbers or dates.
        for condition in sorted(
            self._conditions, key=lambda each: not each.operator.endswith("in")
        ):
            (raw,) = self._raw_columns([condition.column], rows)
            number_of = partial(self._number, allow_markers=self.options.drop_missing)
            rows = rows.meeting(row_test(condition, raw, self.options, number_of))
        return rows

    def _raw_columns(self, names: Sequence[str], rows: RowQuery) -> list[RawColumn]:
        types = [str(each) for each in rows.source.types]
        found = {
            i: RawColumn(self.names[i], f"f{i}", types[i], rows) for i in map(self.position, names)
        }
        if new := [
            i for i, each in found.items() if i not in self._samples and not each.is_numeric
        ]:
            amount = max(50, min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(new)))
            first = self._all.select([found[i].text for i in new]).limit(amount).fetchall()
            for column, index in enumerate(new):
                self._samples[index] = list({row[column] for row in first} - {None})
        return [
            replace(found[i], sample=self._samples.get(i, ())) for i in map(self.position, names)
        ]

    def _number(self, raw: RawColumn, allow_markers: bool) -> str:
        if raw.is_numeric:
            return f"CAST({raw.field} AS TINYINT)" if raw.type == "BOOLEAN" else raw.value
        mark = self.options.decimal or numeric.decimal_mark(raw, self._file_mark())
        return numeric.checked_number(raw, mark, allow_markers)

    def _read(self, requests: Sequence[tuple[str, Kind | None]]) -> list[Column]:
        rows = self._kept
        raw_columns = self._raw_columns([name for name, _ in requests], rows)
        plans = [
            self._reader(raw, kind) for raw, (_, kind) in zip(raw_columns, requests, strict=True)
        ]
        if not plans:
            return []
        fetched = rows.fetch([plan.expression for plan in plans])
        columns = [plan.finish(values) for plan, values in zip(plans, fetched, strict=True)]
        if rows.keep:
            kept = np.flatnonzero(rows.mask())
            locate = self._all.locate
            columns = [replace(each, locate=lambda i: locate(int(kept[i]))) for each in columns]
        else:
            columns = [replace(each, locate=self._all.locate) for each in columns]
        if (blank := self._blank_test()) and _has_row_of_gaps(columns):
            filled = np.flatnonzero(rows.fetch([f"NOT ({blank})"])[0])
            columns = [_without_needless_mask(each.take(filled)) for each in columns]
        if not len(columns[0]):
            raise self.no_rows()
        _refuse_repeated_header(columns)
        return columns

    def _reader(self, raw: RawColumn, kind: Kind | None) -> fetching.Fetch:
        if kind is Kind.TIME:
            is_number = raw.is_numeric or (not raw.is_date and numeric.looks_numeric(raw))
            kind = Kind.NUMBER if is_number else Kind.DATE
        if kind is Kind.DATE or kind is Kind.IDENTIFIER or raw.is_numeric:
            return fetching.typed_reader(raw, self._typed(raw, kind))
        if kind is Kind.CATEGORY:
            return fetching.category_reader(raw, limited=True)
        if kind is Kind.NUMBER:
            return self._number_reader(raw, self.options.drop_missing)
        return self._either_reader(raw)

    def _typed(self, raw: RawColumn, kind: Kind | None) -> str:
        if kind is Kind.DATE:
            return checked_date(raw, self.options.date_order)
        return fetching.identifier_expression(raw) if kind is Kind.IDENTIFIER else raw.value

    def _number_reader(self, raw: RawColumn, allow_markers: bool) -> fetching.Fetch:
        mark = self.options.decimal or numeric.likely_mark(raw, self._file_mark())
        quick = numeric.plain_number(raw, mark, allow_markers)
        return fetching.number_reader(raw, quick, partial(self._number, raw, allow_markers))

    def _either_reader(self, raw: RawColumn) -> fetching.Fetch:
        """Numbers if every cell turns out to be one, and otherwise categories."""
        if raw.is_date or not numeric.looks_numeric(raw):
            return fetching.category_reader(raw, limited=False)
        numbers = self._number_reader(raw, allow_markers=True)

        def finish(values: Array) -> Column:
            try:
                return numbers.finish(values)
            except numeric.NotNumbersError:
                categories = fetching.category_reader(raw, limited=False)
                return categories.finish(raw.rows.fetch([categories.expression])[0])

        return fetching.Fetch(numbers.expression, finish)

    def _relation(self, requests: Sequence[ColumnRequest]) -> Relation:
        raw_columns = self._raw_columns([name for name, _ in requests], self._kept)
        return self.rows().select(
            [self._lazy(raw, kind) for raw, (_, kind) in zip(raw_columns, requests, strict=True)]
        )

    def _lazy(self, raw: RawColumn, kind: Kind) -> str:
        if raw.is_float and kind in (Kind.NUMBER, Kind.CATEGORY):
            return f"CASE WHEN NOT isnan({raw.field}) THEN {raw.field} END"
        if kind is Kind.DATE or kind is Kind.IDENTIFIER or raw.is_numeric:
            return self._typed(raw, kind)
        if kind is Kind.CATEGORY:
            return raw.clean
        number = self._number_reader(raw, self.options.drop_missing).expression
        if raw.rows.summarise(f"count(*) - count({number})")[0]:
            number = self._number(raw, self.options.drop_missing)
        number = f"nullif({number}, {numeric.NAN})"
        if numeric.looks_whole(raw):
            whole = numeric.whole_number(raw)
            if not raw.rows.summarise(f"count({number}) - count({whole})")[0]:
                return whole
        return number


def _refuse_repeated_header(columns: Sequence[Column]) -> None:
    """Joined files repeat the header, which among categories would pass for one more class."""
    if len({each.name for each in columns}) < 2:
        return
    named = []
    for column in columns:
        if column.levels is None or column.name not in column.levels:
            return
        named.append(column.values == column.levels.index(column.name))
    if (repeats := reduce(np.logical_and, named)).any():
        place = columns[0].locate(int(repeats.argmax()))
        raise numeric.repeated_header(f"Column {columns[0].name!r} has its own name in {place}")


def _has_row_of_gaps(columns: Sequence[Column]) -> bool:
    gaps = []
    for column in columns:
        if (missing := column.missing()) is None:
            return False
        gaps.append(missing)
    return bool(reduce(np.logical_and, gaps).any())


def _without_needless_mask(column: Column) -> Column:
    return column if column.absent is None else replace(column, absent=column.missing())
