"""Encoding raw columns as numbers: imputing, standardising and one-hot encoding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cutline.common.errors import InputError
from cutline.common.sorting import dense_codes
from cutline.common.types import Array, Label
from cutline.data.columns import Column
from cutline.data.labels import class_matcher, class_names, plain
from cutline.data.options import ReadOptions
from cutline.data.readers.arrays import interpret
from cutline.data.readers.levels import settle
from cutline.data.readers.spelling import is_missing
from cutline.data.roles import Kind
from cutline.data.value_labels import as_codes
from cutline.training.date_parts import Dates
from cutline.training.training_error_phrases import ERRORS

NUMERIC, NOMINAL, ORDINAL, DATE = "numeric", "nominal", "ordinal", "date"
# Each level takes a column of the matrix, so a longer table has room for fewer of them.
MOST_LEVELS, _LEVELS_OF_ANY_TABLE, _MOST_CELLS = 250, 40, 8_000_000
LARGEST = 1e100  # squares of larger numbers overflow
_LARGEST_Z_SCORE = 1e6
_MISSING_MARKS = ("NA", "N/A", "#N/A", "NULL", "NaN", "nan", "\\N", "?")


@dataclass(frozen=True)
class Feature:
    """A column that a model reads. `fitted` fills in its levels, fill value and scale."""

    name: str
    role: str
    levels: tuple[Label, ...] = ()  # ordinal: lowest first; nominal: common ones, None if missing
    zero_is_missing: bool = False
    fill: float = 0.0
    centre: float = 0.0
    spread: float = 1.0
    other: tuple[float, ...] = ()  # nominal: the encoding of any level that is not in `levels`
    filled_share: float = 1.0  # of the training rows, those that had a value
    learnt_share: float = 1.0  # of those, the ones whose level is in `levels`
    letters: int = 0  # nominal: a value's level is this many of its first letters
    edges: tuple[float, ...] = ()  # nominal: a number's level is its band, named in `levels`
    ranks_numbers: bool = False  # ordinal: `levels` are numbers, and others rank between them
    dates: Dates | None = None
    marks_gaps: bool = False  # numeric and ordinal: a second column is 1 where the value is filled

    @property
    def width(self) -> int:
        return len(self.encoded_names)

    @property
    def encoded_names(self) -> list[str]:
        """What its columns of the matrix are called."""
        if self.dates:
            return [f"{self.name}_{part.name}" for part in self.dates.parts]
        if self.role != NOMINAL:
            return [self.name, *[f"{self.name}_missing"] * self.marks_gaps]
        names = [f"{self.name}_{'missing' if level is None else level}" for level in self.levels]
        return [*names, f"{self.name}_other"][: len(self.other)]

    @property
    def reads_numbers(self) -> bool:
        return self.role == NUMERIC or self.ranks_numbers or bool(self.edges)

    @property
    def kind(self) -> Kind:
        return Kind.NUMBER if self.reads_numbers else Kind.CATEGORY

    def read(self, column: Column, options: ReadOptions) -> Column:
        """A raw column as levels if nominal, and otherwise as floats with NaN for missing."""
        if self.dates:
            return self.dates.read(as_levels(column), options)
        if self.role == NOMINAL and not self.edges:
            return _first_letters(column, self.letters) if self.letters else as_levels(column)
        if self.reads_numbers:
            numbers = self._numbers(column, options)
            if not (self.edges or self.ranks_numbers):
                return numbers
            values = numbers.values
        else:
            ranks = self.level_indexes(column)
            values = np.where(ranks < len(self.levels), ranks, np.nan)
        if self.edges:
            # In the column's own precision, so that a 0.7 held in 32 bits is not under 0.7.
            edges = np.array(self.edges, np.float32 if column.values.dtype == np.float32 else float)
            bands = np.where(np.isnan(values), -1, np.searchsorted(edges, values, "right"))
            return Column(column.name, bands, self._band_names, locate=column.locate)
        if self.ranks_numbers:
            ranks = np.interp(values, np.array(self.levels, float), np.arange(len(self.levels)))
            values = np.where(np.isnan(values), np.nan, ranks)
        return Column(column.name, values, locate=column.locate)

    @property
    def _band_names(self) -> tuple[Label, ...]:
        return self.levels[: len(self.edges) + 1]

    def _numbers(self, column: Column, options: ReadOptions) -> Column:
        numbers = as_numbers(column, options)
        values = numbers.values
        if (huge := huge_rows(numbers)) is not None:
            first = int(huge.argmax())
            value, row = f"{values[first]:g}", column.locate(first)
            raise InputError(ERRORS.say("huge_number", column=column.name, value=value, row=row))
        if self.zero_is_missing:
            return Column(column.name, np.where(values == 0, np.nan, values), locate=column.locate)
        return numbers

    def fitted(self, column: Column, impute: str) -> "Feature":
        """A copy with its levels, or its fill value and scale, learnt from a column from `read`."""
        if self.dates:
            return replace(self, dates=self.dates.fitted(column.values))
        if self.role == NOMINAL:
            return self._with_levels(column)
        gaps = np.isnan(column.values)
        if gaps.all():
            return self
        fill = float((np.mean if impute == "mean" else np.median)(column.values[~gaps]))
        if self.role == ORDINAL:
            return replace(self, fill=fill, spread=len(self.levels) - 1.0)
        filled = np.where(gaps, fill, column.values)
        spread = float(filled.std()) if np.ptp(filled) else 0.0
        return replace(self, fill=fill, centre=float(filled.mean()), spread=spread or 1.0)

    def with_coverage(self, column: Column) -> "Feature":
        """A fitted feature, with the shares of its training column that new rows are held to."""
        filled = self.count_filled(column, column) if self.role == NOMINAL else column.known().sum()
        unseen = sum(self.unseen(column, column).values()) if self.role == NOMINAL else 0
        return replace(
            self,
            filled_share=float(filled / len(column)),
            learnt_share=float(1 - unseen / max(filled, 1)),
        )

    def _with_levels(self, column: Column) -> "Feature":
        counts = level_counts(column)
        if gaps := len(column) - sum(counts.values()):
            counts[None] = gaps
        fewest = 5 if len(column) >= 100 else 2
        ranked = sorted(counts, key=lambda level: (-counts[level], str(level)))
        most = min(max(_MOST_CELLS // len(column), _LEVELS_OF_ANY_TABLE), MOST_LEVELS)
        levels = [level for level in ranked[:most] if counts[level] >= fewest]
        if self.edges:  # every stated band has its column, in order
            levels = [*self._band_names, *[None] * (None in levels)]
        common = sum(counts.get(level, 0) for level in levels)
        if len(column) - common >= fewest or not levels:
            other = [0.0] * len(levels) + [1.0]
        else:  # too few rare rows to learn from, so an unknown level is taken as the average one
            other = [counts.get(level, 0) / common for level in levels]
        return replace(self, levels=tuple(levels), other=tuple(other))

    def encode(self, column: Column) -> Array:
        """`width` numbers for each row of a column that `read` gave."""
        if self.dates:
            return self.dates.encode(column.values)
        if self.role == NOMINAL:
            table = np.vstack([np.eye(len(self.levels), self.width), self.other])
            encoded: Array = table[self.level_indexes(column)]
            return encoded
        filled = np.where(np.isnan(column.values), self.fill, column.values)
        with np.errstate(over="ignore"):
            z_scores = (filled - self.centre) / self.spread
        z_scores = np.clip(z_scores, -_LARGEST_Z_SCORE, _LARGEST_Z_SCORE)
        return np.column_stack([z_scores, *[np.isnan(column.values)] * self.marks_gaps])

    def level_indexes(self, column: Column) -> Array:
        """Each row's index in `levels`.

        One file leaves a cell empty where another writes NA, so a nominal level such as NA also
        takes the missing values.
        """
        marks = [None, *_MISSING_MARKS] if self.role == NOMINAL else []
        gap = next((self.levels.index(mark) for mark in marks if mark in self.levels), None)
        return level_indexes(column, self.levels, gap)

    def unseen(self, raw: Column, read: Column) -> dict[Label, int]:
        """The rows of each level that has no encoding of its own."""
        if self.reads_numbers or self.dates:
            return {}
        column = as_levels(read if self.letters else raw)
        unknown = column.take(np.flatnonzero(self.level_indexes(column) == len(self.levels)))
        return {
            level: n for level, n in level_counts(unknown).items() if not is_missing(str(level))
        }

    def count_filled(self, raw: Column, read: Column) -> int:
        """How many rows have a value, learnt or not."""
        return int(self.is_filled(raw, read).sum())

    def is_filled(self, raw: Column, read: Column) -> Array:
        if self.reads_numbers or self.dates or self.letters:
            return read.known()
        column = as_levels(raw)
        is_value = [not is_missing(str(level)) for level in column.levels or ()]
        return np.array([*is_value, False]).take(column.values)


def encode(features: Sequence[Feature], columns: Sequence[Column]) -> Array:
    matrix = np.empty((len(columns[0]), sum(each.width for each in features)))
    for feature, column, span in zip(features, columns, spans(features), strict=True):
        matrix[:, span] = feature.encode(column)
    return matrix


def named_matrix(features: Sequence[Feature], matrix: Array) -> dict[str, Array]:
    """Each column of the matrix, by name."""
    columns: dict[str, Array] = {}
    names = (name for feature in features for name in feature.encoded_names)
    for name, values in zip(names, matrix.T, strict=True):
        while name in columns:  # a level may be spelt as another column is
            name += "_"
        columns[name] = values
    return columns


def spans(features: Sequence[Feature]) -> list[slice]:
    """The matrix's columns that each feature fills."""
    ends = np.cumsum([each.width for each in features]).tolist()
    return [slice(end - each.width, end) for each, end in zip(features, ends, strict=True)]


def as_numbers(column: Column, options: ReadOptions) -> Column:
    """As floats, in which an empty cell and marks such as `NA` are NaN. It may be no copy."""
    numbers = interpret(column, Kind.NUMBER, options.changed(drop_missing=True)).numbers
    return numbers if column.levels is None else replace(numbers, locate=column.locate)


def huge_rows(column: Column) -> Array | None:
    """Which rows hold an infinity or a number beyond `LARGEST`, if any does."""
    values, largest = column.values, np.float64(LARGEST)
    if values.dtype.kind != "f" or not len(values) or max(map(abs, column.bounds)) <= largest:
        return None
    is_huge: Array = (values > largest) | (values < -largest)
    return is_huge if is_huge.any() else None


def count_missing(columns: Sequence[Column]) -> Array:
    """For each row, how many of these columns have no value."""
    masks = (column.missing() for column in columns)
    return sum((mask for mask in masks if mask is not None), np.zeros(len(columns[0]), int))


def holds_numbers(column: Column) -> bool:
    return column.levels is None and column.values.dtype.kind != "b"


def as_levels(column: Column) -> Column:
    """The column as codes into levels, even if it holds numbers."""
    if column.levels is not None:
        return column
    if column.values.dtype.kind in "iub":
        found, codes = dense_codes(column.values)
    else:
        found, codes = np.unique(column.values, return_inverse=True)
    if (missing := column.missing()) is not None:
        codes[missing] = -1
    return Column(column.name, codes, tuple(found.tolist()), locate=column.locate)


def _first_letters(column: Column, letters: int) -> Column:
    column = as_levels(as_codes(column))
    texts = [str(plain(level)) for level in column.levels or ()]
    starts = [None if is_missing(text) else text[:letters].upper() for text in texts]
    return replace(settle(column.name, column.values, starts), locate=column.locate)


def level_counts(column: Column) -> dict[Label, int]:
    """How many rows each level has. Spellings of one level are merged, as those of a class are."""
    column = as_levels(column)
    levels = column.levels or ()
    used = [levels[code] for code in column.tally.values.tolist()]
    rows = column.tally.counts.tolist()
    key = class_matcher(used)
    names = class_names(used, lambda: rows, key)
    totals = dict.fromkeys(names.values(), 0)
    for level, amount in zip(used, rows, strict=True):
        totals[names[key(level)]] += amount
    return totals


def level_indexes(column: Column, levels: Sequence[Label], gap: int | None = None) -> Array:
    """Each row's index in `levels`: `len(levels)` if unknown, and `gap`, if given, if missing."""
    column = as_levels(column)
    key = class_matcher((level for level in levels if level is not None), column.levels or ())
    known = {key(level): index for index, level in enumerate(levels) if level is not None}
    gap = len(levels) if gap is None else gap
    table = [
        known.get(key(level), gap if is_missing(str(level)) else len(levels))
        for level in column.levels or ()
    ]
    return np.array([*table, gap]).take(column.values)
