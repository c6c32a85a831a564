"""Tables that are already in memory: mappings of arrays, and pandas, Polars and Arrow frames."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers.arrays import as_stored, check_indexes, interpret
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import clean
from cutline.data.readers.conditions import date_in
from cutline.data.readers.foreign import frame_columns, is_lazy_frame, library_of
from cutline.data.readers.iso_dates import iso_dates
from cutline.data.readers.source import ColumnRequest, LabelTotals, Source, refuse_no_header
from cutline.data.readers.spelling import is_number
from cutline.data.roles import Kind


class FrameSource(Source):
    def __init__(self, source: Any, options: ReadOptions) -> None:
        refuse_no_header(options, "a table in memory")
        self._lazy = source if is_lazy_frame(source) else None
        self._parts = _named_parts(source)
        super().__init__("the data", [clean(str(name)) for name, _ in self._parts], options)

    def read(self, requests: Sequence[ColumnRequest]) -> list[Column]:
        stored = self._stored([name for name, _ in requests], self._only_dates(requests))
        return [
            interpret(column, kind, self.options) if kind else self._as_found(column)
            for column, (_, kind) in zip(stored, requests, strict=True)
        ]

    def unfiltered_totals(self, label: str, weight: str | None, count: str | None) -> LabelTotals:
        every = copy(self)
        every.options, every.conditions = self.options.changed(where=()), []
        (labels,) = every.read([(label, Kind.CATEGORY)])
        amounts = (name and every.read([(name, Kind.NUMBER)])[0] for name in (weight, count))
        weights, counts = (
            np.where(each.known(), each.values, 0.0) if each else np.ones(len(labels))
            for each in amounts
        )
        return LabelTotals(labels, np.array([weights * counts, weights * weights * counts]))

    def _as_found(self, column: Column) -> Column:
        if column.levels and any(is_number(str(each)) for each in column.levels[:1_000]):
            from cutline.data.readers.relations import parse_text

            return parse_text(column, None, self.options)
        return interpret(column, Kind.CATEGORY, self.options)

    def _only_dates(self, requests: Sequence[ColumnRequest]) -> set[int]:
        """The positions of the columns whose text is needed for nothing but its dates."""
        uses = [(name, kind in (Kind.DATE, Kind.TIME)) for name, kind in requests]
        for each in self.conditions:
            compares = not each.operator.endswith("in") and date_in(each.values[0]) is not None
            uses.append((each.column, compares))
        dates = {self.position(name) for name, is_date in uses if is_date}
        return dates and dates - {self.position(name) for name, is_date in uses if not is_date}

    def _stored(self, names: Sequence[str], dates: Collection[int] = ()) -> list[Column]:
        asked = [*names, *(each.column for each in self.conditions)]
        positions = [self.position(name) for name in asked]
        held = {index: self._parts[index][1] for index in positions}
        if self._lazy is not None:
            picked = self._lazy.select(self._lazy.collect_schema().names()[i] for i in held)
            held = dict(zip(held, picked.collect().get_columns(), strict=True))
        check_indexes({self.names[index]: values for index, values in held.items()})
        parsed = {index: iso_dates(held[index], self.names[index]) for index in dates}
        stored = {i: parsed.get(i) or as_stored(each, self.names[i]) for i, each in held.items()}
        columns = [replace(stored[index], name=self.names[index]) for index in positions]
        for column in columns[1:]:
            if len(column) != len(columns[0]):
                raise InputError(
                    ERRORS.say(
                        "unequal_columns",
                        first=columns[0].name,
                        rows=len(columns[0]),
                        other=column.name,
                        other_rows=len(column),
                    )
                )
        if self.conditions:
            from cutline.data.readers.relations import rows_meeting

            tested = dict(zip(asked[len(names) :], columns[len(names) :], strict=True))
            rows = np.flatnonzero(rows_meeting(tested, self.options))
            columns = [column.take(rows) for column in columns[: len(names)]]
        if columns and not len(columns[0]):
            raise self.no_rows()
        return columns


def _named_parts(source: Any) -> list[tuple[object, Any]]:
    if is_lazy_frame(source):  # its columns are collected when they are asked for
        return [(name, None) for name in source.collect_schema()]
    if isinstance(source, Mapping):
        return list(source.items())
    if isinstance(source, np.ndarray) and source.dtype.names:
        return [(name, source[name]) for name in source.dtype.names]
    if library_of(source) == "pyarrow" and hasattr(source, "read_all"):
        source = source.read_all()
    parts = frame_columns(source)
    if parts is None:
        raise InputError(ERRORS.say("not_a_table", type=type(source).__name__))
    return parts
