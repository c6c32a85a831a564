"""Which slice each row is in: by value, by period of a date, or by band of a number."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.parallel import by_rows, gathered, mapped
from cutline.common.sorting import Regrouping, dense_codes
from cutline.common.types import Array, OnDisk
from cutline.data.columns import Column
from cutline.data.grouping_error_phrases import GROUPING_ERRORS
from cutline.data.option_values import as_cells
from cutline.data.periods import period_name, period_starts, split_period
from cutline.data.roles import Kind
from cutline.data.slice_bands import quantile_band_names, stated_band_names, stated_edges
from cutline.data.value_labels import code_of
from cutline.text.formats import exact

MOST_SLICES = 10_000
_BANDS = {"quartile": 4, "quintile": 5, "decile": 10}
_EDGE = r" *[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]{1,2})? *"
_STATED = re.compile(f"(?P<column>.+):(?P<edges>{_EDGE}(,{_EDGE})*)(=(?P<names>.+))?", re.I | re.S)


class SliceBy(NamedTuple):
    """A column, and how its values become keys: `signup:month`, `age:q4` or `age:50,65=a,b,c`."""

    column: str
    period: str | None = None
    bands: int | None = None  # of equal row count
    edges: tuple[float, ...] = ()  # between stated bands
    band_names: tuple[str, ...] = ()  # where those are named

    @classmethod
    def parse(cls, text: str, names: Sequence[str] = ()) -> "SliceBy":
        """A column among `names` that is itself called `age:q4` is taken as it is."""
        if text in names:
            return cls(text)
        if stated := _STATED.fullmatch(text.rstrip()):
            edges = tuple(float(each) + 0.0 for each in stated["edges"].split(","))
            named = map(str.strip, as_cells(stated["names"] or ""))
            return cls(stated["column"], edges=edges, band_names=tuple(named))
        column, period = split_period(text)
        if period:
            return cls(column, period=period)
        column, _, how = text.rpartition(":")
        how = how.strip().lower()
        bands = re.fullmatch(r"q([0-9]{1,3})", how)
        if column and (bands or how.removesuffix("s") in _BANDS):
            return cls(
                column, bands=max(int(bands[1]), 1) if bands else _BANDS[how.removesuffix("s")]
            )
        return cls(text)

    @property
    def kind(self) -> Kind:
        if self.bands or self.edges:
            return Kind.NUMBER
        return Kind.DATE if self.period else Kind.CATEGORY

    @property
    def suffix(self) -> str:
        """What follows the colon."""
        return f"q{self.bands}" if self.bands else self.period or ",".join(map(exact, self.edges))


def key_names(specs: Sequence[SliceBy], names: Sequence[str]) -> list[str]:
    """The columns' names, with the period or bands added where a column is used twice."""
    return [
        f"{name}:{spec.suffix}"
        if names.count(name) > 1 and spec.kind is not Kind.CATEGORY
        else name
        for spec, name in zip(specs, names, strict=True)
    ]


def too_many_slices(names: Sequence[str]) -> InputError:
    listed = ", ".join(map(repr, names))
    return InputError(GROUPING_ERRORS.say("too_many_slices", names=listed, most=MOST_SLICES))


class Grouping(ABC):
    """The slices of some rows. A `Ranking` splits itself by one."""

    keys: list[dict[str, Any]]  # each slice's value in each column; None where it is missing
    emptied: Sequence[dict[str, Any]] = ()  # the keys of slices whose rows were all dropped
    levels: Array  # (columns, slices): each slice's place among the values of each column

    @lazy
    def factors(self) -> list[Self]:
        """Where several columns are crossed, the slices of each alone."""
        found = []
        for column, name in enumerate(self.keys[0] if len(self.levels) > 1 else ()):
            firsts = np.unique(self.levels[column], return_index=True)[1].tolist()
            alone = self._of_column(column)
            alone.keys = [{name: self.keys[at][name]} for at in firsts]
            alone.levels = np.arange(len(firsts))[None]
            found.append(alone)
        return found

    @abstractmethod
    def _of_column(self, column: int) -> Self:
        """A grouping, with no keys yet, that tells rows apart by this column alone."""

    def note_dropped(
        self, specs: Sequence[SliceBy], of_dropped: "Callable[[list[SliceBy]], Grouping]"
    ) -> None:
        """Quantiles are those of the kept rows, so their bands cannot be emptied."""
        names = [name for name, spec in zip(self.keys[0], specs, strict=True) if not spec.bands]
        if not names:
            return
        theirs = of_dropped([spec._replace(bands=spec.bands and 1) for spec in specs])
        kept = {tuple(str(key[name]) for name in names) for key in self.keys}
        found = {}
        for key in theirs.keys:
            values = [v for v, spec in zip(key.values(), specs, strict=True) if not spec.bands]
            if None not in values and tuple(map(str, values)) not in kept:
                found[tuple(values)] = dict(zip(names, values, strict=True))
        self.emptied = list(found.values())


class RowGrouping(Grouping):
    """For rows in memory or on disk."""

    def __init__(
        self, specs: Sequence[SliceBy], columns: Sequence[Column], counts: Array | None
    ) -> None:
        names = key_names(specs, [column.name for column in columns])
        keys: list[tuple[Any, ...]] = [()]
        self.levels = np.empty((0, 1), int)
        for spec, column in zip(specs, columns, strict=True):
            values, codes = _coded(spec, column, counts)
            if len(keys) == 1:
                used, self.codes = np.arange(len(values)), codes
            else:
                used, self.codes = dense_codes(
                    self.codes * np.int64(len(values)) + codes, narrow=True
                )
            if len(used) > MOST_SLICES:
                raise too_many_slices(names)
            keys = [(*keys[at // len(values)], values[at % len(values)]) for at in used.tolist()]
            self.levels = np.vstack([self.levels[:, used // len(values)], used % len(values)])
        self.keys = [dict(zip(names, key, strict=True)) for key in keys]

    def _of_column(self, column: int) -> Self:
        alone = object.__new__(type(self))
        alone.codes = gathered(self.levels[column].astype(self.codes.dtype), self.codes)
        return alone

    @lazy
    def places(self) -> tuple[Regrouping, list[slice]]:
        """The move that puts each slice's rows together, and where each then lies."""
        if isinstance(self.codes, OnDisk):
            move, bounds = self.codes.order, np.r_[0, np.bincount(self.codes).cumsum()]
        else:
            move = Regrouping(self.codes, len(self.keys))
            bounds = move.bounds
        return move, [slice(*ends) for ends in pairwise(bounds.tolist())]


def key_order(value: Any) -> tuple[int, float, str]:
    """Numbers by size, also where they are text; then text; then the missing key.

    A value label takes its code's place.
    """
    if value is None:
        return 2, 0, ""
    try:
        number = float(code_of(value))
    except (TypeError, ValueError):
        number = np.nan
    return (0, number, str(value)) if number == number else (1, 0, str(value))


def _coded(spec: SliceBy, column: Column, counts: Array | None) -> tuple[list[Any], Array]:
    """The keys that occur, in order, and each row's index among them."""
    missing = column.missing()
    present = column.values if missing is None else column.values[~missing]
    if spec.bands and len(present):
        keys, codes = _bands(
            present, spec.bands, counts if missing is None or counts is None else counts[~missing]
        )
    elif spec.edges:
        edges = stated_edges(column.name, spec.edges, present.dtype)
        found, codes = dense_codes(
            by_rows(lambda part: edges.searchsorted(part, "right"), present), narrow=True
        )
        names = stated_band_names(spec.column, spec.edges, spec.band_names)
        keys = [names[band] for band in found.tolist()]
    else:
        found, codes = dense_codes(
            period_starts(present, spec.period) if spec.period else present, narrow=True
        )
        if len(found) > MOST_SLICES:
            raise too_many_slices([column.name])
        keys = [period_name(day, spec.period) if spec.period else day for day in found.tolist()]
        if column.levels is not None:
            keys = [_plain_key(column.levels[code]) for code in keys]
            ranked = sorted(range(len(keys)), key=lambda index: key_order(keys[index]))
            if ranked != sorted(ranked):
                keys, codes = [keys[index] for index in ranked], gathered(np.argsort(ranked), codes)
        elif found.dtype.kind == "f":
            keys = list(map(_plain_key, keys))
    if missing is None:
        return keys, codes
    every = np.full_like(missing, len(keys), np.int64)
    every[~missing] = codes
    return [*keys, None], every


def _plain_key(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    return value if isinstance(value, int | str) else str(value)


def _bands(values: Array, bands: int, counts: Array | None) -> tuple[list[Any], Array]:
    """Bands of about equal row count that never split equal values, named by what they hold."""
    found, codes = dense_codes(values)
    running = np.bincount(codes, counts).cumsum()
    last = np.unique(running.searchsorted(running[-1] * np.arange(1, bands + 1) / bands - 1e-9))
    first = np.r_[0, last[:-1] + 1]
    names = quantile_band_names(found[first], found[last])
    return names, mapped(last.searchsorted, codes, np.int64)
