"""Slices of rows that stay in an engine, with the keys that they would have in memory."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import add
from typing import Any, NamedTuple, Self

import narwhals as nw
import numpy as np

from cutline.data.columns import Column
from cutline.data.grouping import (
    MOST_SLICES,
    Grouping,
    RowGrouping,
    SliceBy,
    key_names,
    too_many_slices,
)
from cutline.data.roles import SLICE_ROLE
from cutline.data.slice_bands import quantile_band_names, stated_band_names, stated_edges
from cutline.ranking.engines.bin_index import BinIndex
from cutline.ranking.engines.engine import Frame
from cutline.ranking.engines.engine_rows import EngineRows
from cutline.ranking.engines.expressions import located, number_type, rank_of, widened
from cutline.ranking.scale import Scale

_MOST_VALUES = 20 * MOST_SLICES  # many days, or many spellings, may make one slice


class Coding(NamedTuple):
    """One column's keys in order, and a function that adds each row's index among them."""

    keys: list[Any]
    add_codes: Callable[[Frame], Frame]


class EngineGrouping(Grouping):
    def __init__(
        self, rows: EngineRows, specs: Sequence[SliceBy], names: Mapping[str, str]
    ) -> None:
        roles = [f"{SLICE_ROLE}{place}" for place in range(len(specs))]
        shown = key_names(specs, [names[role] for role in roles])
        self._codings = codings = [
            _coding(rows, spec._replace(column=names[role]), role)
            for spec, role in zip(specs, roles, strict=True)
        ]
        codes = [f"{role}_code" for role in roles]
        used = np.arange(len(codings[0].keys))[:, None]
        if len(specs) > 1:
            combined = self._coded(rows.frame).select(codes).unique().head(MOST_SLICES + 1)
            found = rows.engine.arrays(combined, "slicing")
            used = np.unique(np.array([found[code] for code in codes]).T, axis=0)
        if len(used) > MOST_SLICES:
            raise too_many_slices(shown)
        self._code_columns, self.levels = codes, used.T
        self.keys = [
            {name: each.keys[code] for name, each, code in zip(shown, codings, key, strict=True)}
            for key in used.tolist()
        ]

    def _of_column(self, column: int) -> Self:
        alone = object.__new__(type(self))
        alone._codings, alone._code_columns = [self._codings[column]], [self._code_columns[column]]
        return alone

    def _coded(self, frame: Frame) -> Frame:
        for coding in self._codings:
            frame = coding.add_codes(frame)
        return frame

    def sliced(self, rows: EngineRows) -> EngineRows:
        """The rows with their slice's number."""
        size = len(self.keys)
        used = dict(zip(self._code_columns, self.levels.astype(np.int32), strict=True))
        numbers = rows.engine.table({**used, "slice": np.arange(size, dtype=np.int32)})
        frame = self._coded(rows.frame).drop("slice").join(numbers, on=self._code_columns)
        return rows._replace(frame=frame, slices=size)


def _coding(rows: EngineRows, spec: SliceBy, role: str) -> Coding:
    return (_by_band if spec.bands else _by_edges if spec.edges else _by_value)(rows, spec, role)


def _by_edges(rows: EngineRows, spec: SliceBy, role: str) -> Coding:
    """Each row's band is the number of edges that it reaches, which is then grouped as a value."""
    edges = stated_edges(spec.column, spec.edges, number_type(rows.frame.collect_schema()[role]))
    value = nw.col(role).cast(nw.Float64)
    band = reduce(add, ((value >= edge).cast(nw.Int32) for edge in edges.tolist()))

    def banded(frame: Frame) -> Frame:
        return frame.with_columns(band.alias(role))

    coding = _by_value(rows._replace(frame=banded(rows.frame)), SliceBy(spec.column), role)
    names = stated_band_names(spec.column, spec.edges, spec.band_names)
    keys = [None if place is None else names[int(place)] for place in coding.keys]
    return Coding(keys, lambda frame: coding.add_codes(banded(frame)))


def _by_value(rows: EngineRows, spec: SliceBy, role: str) -> Coding:
    """The distinct values, or days, are collected and grouped as rows in memory would be."""
    engine, code = rows.engine, f"{role}_code"
    values = engine.lists(rows.frame.select(role).unique().head(_MOST_VALUES), "slicing")[role]
    if len(values) == _MOST_VALUES:
        raise too_many_slices([spec.column])
    if spec.period:
        column = Column(spec.column, np.array(values, "M8[D]"))
    else:
        column = engine.categories(values, spec.column)
    grouped = RowGrouping([spec], [column], None)
    keys = [key[spec.column] for key in grouped.keys]
    present = [index for index, value in enumerate(values) if value is not None]
    stored = [values[index] for index in present]

    def add_codes(frame: Frame) -> Frame:
        if not stored:
            return frame.with_columns(nw.lit(0, nw.Int32).alias(code))
        is_text = isinstance(stored[0], str)
        kind = object if is_text else number_type(frame.collect_schema()[role])
        known = {role: np.array(stored, kind), code: grouped.codes[present].astype(np.int32)}
        joined = frame.join(engine.table(known), on=role, how="left")
        return joined.with_columns(nw.col(code).fill_null(len(keys) - 1))

    return Coding(keys, add_codes)


def _by_band(rows: EngineRows, spec: SliceBy, role: str) -> Coding:
    """Exact quantiles, found by ranking the column as if it were scores."""
    assert spec.bands
    engine, code, schema = rows.engine, f"{role}_code", rows.frame.collect_schema()
    counted = rows.frame.select(present=nw.col(role).count())
    (present,) = engine.lists(counted, "slicing")["present"]
    if not present:
        return _by_value(rows, SliceBy(spec.column), role)
    scale = Scale(number_type(schema[role]))
    value = rank_of(nw.col(role), scale)
    frame = rows.frame.filter(~value.is_null()).select(
        "slice", *{"count"} & set(schema), is_positive=nw.lit(True), ranked=value
    )
    index = BinIndex(EngineRows(engine, frame, present, scale), np.empty(0, scale.rank_type))
    total = index.bins.sums["rows"].sum()
    places = -(-total * np.arange(1, spec.bands + 1) // spec.bands) - 1
    highs = np.unique(index.ranks_at({0: [places, places[:0]]})[0][0])
    lows = index.bins.low[np.r_[0, index.bins.low.searchsorted(highs[:-1], "right")]]
    ends = (each.astype(scale.dtype) for each in (lows, highs))
    keys = [*quantile_band_names(*ends), *[None] * (present < rows.size)]

    def add_codes(frame: Frame) -> Frame:
        filled = frame.with_columns(banded=value.fill_null(lows[0].item()))
        owners = np.zeros(len(lows), int)
        frame = located(engine, filled, "banded", "slice", owners, widened(lows), code)
        band = nw.when(value.is_null()).then(nw.lit(len(lows), nw.Int32)).otherwise(code)
        return frame.with_columns(band.alias(code))

    return Coding(keys, add_codes)
