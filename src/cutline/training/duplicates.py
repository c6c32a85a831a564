"""Finding rows that are equal, in the whole table or in what a model sees of it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import in_blocks
from cutline.common.sorting import dense_codes, distinct
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.column_roles import ColumnRole, is_named_as_identifier
from cutline.training.dataset import Dataset
from cutline.training.features import holds_numbers

_MATCHES_BY_CHANCE = 0.5  # expected for each row, above which equal rows are taken as chance
_STANDARD_ERRORS = 3  # by which the matches in a table must outnumber those of chance
_MOST_STAMPS = 2  # columns in which copies may differ, such as an export's time and its batch
_FAR = 10  # times: the margin by which stamped copies must stand out, as their rows do differ
_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, which mixes bits well
_SAMPLED_ROWS = 2_000  # enough to order columns by their variety


class _Matches(NamedTuple):
    """Rows grouped by some columns. Those that equal no other are let go, which saves most work."""

    rows: Array
    groups: Array  # for each of `rows`, from 0

    @classmethod
    def of_all(cls, rows: int) -> "_Matches":
        return cls(np.arange(rows), np.zeros(rows, np.int64))

    @property
    def repeats(self) -> int:
        return len(self.groups) - int(self.groups.max(initial=-1)) - 1

    def split_by(self, codes: Array) -> "_Matches":
        """`codes` has one entry for each of `rows`."""
        if not len(codes):
            return self
        groups = dense_codes(self.groups * (codes.max() + 1) + codes)[1]
        is_shared = np.bincount(groups) > 1
        if is_shared.all():
            return _Matches(self.rows, groups)
        kept = np.flatnonzero(is_shared[groups])
        return _Matches(self.rows[kept], (np.cumsum(is_shared) - 1)[groups[kept]])


def count_duplicates(data: Dataset, roles: Sequence[ColumnRole], rows: Array) -> int:
    """How many rows repeat an earlier one in every column but those that number the rows."""
    compared = [Column("", data.labels)]
    for role in (each for each in roles if each.role != "target"):
        column = data.columns[role.name]
        is_serial = role.reason == "identifier" and holds_numbers(column)
        may_number_rows = is_serial or is_named_as_identifier(role.name)
        if not may_number_rows or np.bincount(value_codes(column.take(rows))).max() > 1:
            compared.append(column)
    hashes = _row_hashes(compared)[rows]
    if not _repeats_in(hashes):
        return 0
    matches = _Matches.of_all(len(rows)).split_by(dense_codes(hashes)[1])
    for column in compared:  # as different rows may share a hash
        matches = matches.split_by(value_codes(column.take(rows[matches.rows])))
    return matches.repeats


def _row_hashes(columns: Sequence[Column]) -> Array:
    """Numbers that are equal for equal rows, and hardly ever for others."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    gaps = [each.missing() for each in columns]

    def mix(block: slice) -> None:
        own = hashes[block]
        for column, missing in zip(columns, gaps, strict=True):
            values = column.values[block]
            if values.dtype.kind == "f":
                values = np.add(values, 0, dtype=float).view(np.int64)  # -0.0 becomes 0.0
            bits = values.astype(np.int64, copy=False).view(np.uint64)
            own += bits if missing is None else bits * ~missing[block]
            own ^= own >> np.uint64(29)
            own *= _ODD

    in_blocks(mix, len(hashes))
    return hashes


def _repeats_in(values: Array) -> int:
    return len(values) - len(distinct(values))


def _may_have_copies(varied_first: Sequence[Column]) -> bool:
    """A quick test that spares most tables the search, and never misses what that would find."""
    rows = len(varied_first[0])
    if _repeats_in(_row_hashes(varied_first)):
        return True
    # Stamped copies are a tenth of the rows. Of three sets of columns, one has no stamp, and so
    # repeats that often. So does each of its columns, and those must take many values together.
    sets = (varied_first[start :: _MOST_STAMPS + 1] for start in range(_MOST_STAMPS + 1))
    if all(each and _repeats_in(_row_hashes(each)) * _FAR < rows for each in sets):
        return False
    repeats = (_repeats_in(_row_hashes([each])) for each in varied_first)
    return math.prod(rows - each + 1 for each in repeats if each * _FAR >= rows) >= _FAR * rows


def find_copies(features: Sequence[Column]) -> Array | None:
    """A number shared by each row's copies, or 0 where it has none or may equal others by chance.

    None if there are no copies, or if the features take so few values that most rows would have.
    """
    rows = len(features[0])
    step = rows // _SAMPLED_ROWS + 1
    varied_first = sorted(features, key=lambda each: -len(np.unique(each.values[::step])))
    if not _may_have_copies(varied_first):
        return None
    # A stamp, such as the time of an export, is a feature that alone tells copies apart.
    exact = stamped = _Matches.of_all(rows)
    stamps = 0
    # For each row, how many would equal it were the columns independent.
    exact_chance, stamped_chance = np.full(rows, float(rows)), np.full(rows, float(rows))
    others = np.full(rows, rows - 1.0)  # as `exact_chance`, with no row matching itself
    for column in varied_first:
        if not exact.repeats and (stamps > _MOST_STAMPS or stamped.repeats * _FAR < rows):
            return None
        codes = value_codes(column)
        shares = (np.bincount(codes) / rows)[codes]
        exact = exact.split_by(codes[exact.rows])
        exact_chance *= shares
        others *= (shares * rows - 1) / max(rows - 1, 1)
        finer = stamped.split_by(codes[stamped.rows]) if stamps else exact
        if finer.repeats * _FAR < stamped.repeats:
            stamps += 1
        else:
            stamped = finer
            stamped_chance *= shares
    is_stamped = stamps <= min(_MOST_STAMPS, len(features) / 2)
    is_stamped &= stamped.repeats >= max(rows / _FAR, _FAR * stamped_chance.sum())
    matches, chance = (stamped, stamped_chance) if is_stamped else (exact, exact_chance)
    if not matches.repeats or chance.mean() > _MATCHES_BY_CHANCE:
        return None
    # The number of pairs that match by chance is about Poisson.
    pairs = max(others.sum() / 2, 0)
    if not is_stamped and matches.repeats <= pairs + _STANDARD_ERRORS * np.sqrt(pairs):
        return None
    copies = np.zeros(rows, np.int64)
    copies[matches.rows] = matches.groups + 1
    copies[chance > _MATCHES_BY_CHANCE] = 0
    return copies


def differing_columns(features: Sequence[Column], copies: Array) -> list[str]:
    """The names of those in which some copies are not equal."""
    rows = np.flatnonzero(copies)
    matches = _Matches(rows, dense_codes(copies[rows])[1])
    return [
        each.name
        for each in features
        if matches.split_by(value_codes(each.take(rows))).repeats < matches.repeats
    ]


def value_codes(column: Column) -> Array:
    """Each row's value as a code from 1, in order of value. A missing value gets 0."""
    values = column.values.view(np.int64) if column.values.dtype.kind == "M" else column.values
    if (missing := column.missing()) is None:
        return dense_codes(values)[1] + 1
    codes = np.zeros(len(values), np.int64)
    codes[~missing] = dense_codes(values[~missing])[1] + 1
    return codes
