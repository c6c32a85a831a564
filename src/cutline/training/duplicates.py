"""Finding rows that are equal in some columns."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import in_blocks
from cutline.common.sorting import dense_codes, sort_in_place
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.column_roles import ColumnRole, is_named_as_identifier
from cutline.training.features import holds_numbers
from cutline.training.value_codes import value_codes

_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, which mixes bits well
_FEW_SUSPECTS = 0.01  # of the rows: so few are quick to compare in full
_HASHED_AT_ONCE = 1 << 15  # rows, whose hashes stay in the cache from one column to the next


class Matches(NamedTuple):
    """Rows grouped by some columns. Those that equal no other are let go, which saves most work."""

    rows: Array
    groups: Array  # for each of `rows`, from 0

    @classmethod
    def among(cls, rows: Array) -> "Matches":
        return cls(rows, np.zeros(len(rows), np.int64))

    @property
    def repeats(self) -> int:
        return len(self.groups) - int(self.groups.max(initial=-1)) - 1

    def split_by(self, columns: Iterable[Column]) -> "Matches":
        if not len(self.rows):
            return self
        keys = self.groups
        for column in columns:
            codes = value_codes(column.take(self.rows))
            width = int(codes.max()) + 1
            if (int(keys.max()) + 1) * width >= 1 << 62:
                keys = dense_codes(keys)[1]
            keys = keys * width + codes
        groups = dense_codes(keys)[1]
        is_shared = np.bincount(groups) > 1
        if is_shared.all():
            return Matches(self.rows, groups)
        kept = np.flatnonzero(is_shared[groups])
        return Matches(self.rows[kept], (np.cumsum(is_shared) - 1)[groups[kept]])


def count_duplicates(columns: Sequence[Column], roles: Sequence[ColumnRole], labels: Array) -> int:
    """How many rows repeat an earlier one in every column but those that number the rows."""
    compared = [Column("", labels)]
    for column, role in zip(columns, roles, strict=True):
        is_serial = role.reason == "identifier" and holds_numbers(column)
        may_number_rows = is_serial or is_named_as_identifier(role.name)
        if role.role != "target" and (not may_number_rows or column.repeats):
            compared.append(column)
    return equal_rows(compared).repeats


def equal_rows(columns: Sequence[Column]) -> Matches:
    if not all(each.repeats for each in columns):
        return Matches.among(np.arange(0))
    # Different rows may share a hash, so those that do are compared in full.
    keys, is_tied = _sorted_hashes(columns)
    is_suspect = np.zeros(len(keys), bool)
    is_suspect[keys[np.append(is_tied, False) | np.append(False, is_tied)] & _places(keys)] = True
    return Matches.among(np.flatnonzero(is_suspect)).split_by(columns)


def most_repeats(columns: Sequence[Column]) -> int:
    """At least as many as `equal_rows` finds, and hardly more."""
    return int(np.count_nonzero(_sorted_hashes(columns)[1]))


def _places(keys: Array) -> np.uint64:
    """The low bits of a key, which hold its row's number."""
    return np.uint64((1 << len(keys).bit_length()) - 1)


def _sorted_hashes(columns: Sequence[Column]) -> tuple[Array, Array]:
    """Keys of each row's hash above its number, and whether each hash equals the next.

    The most varied columns usually tell nearly all rows apart, and then the rest are spared.
    """
    rows, varied_first = len(columns[0]), sorted(columns, key=lambda each: each.repeats)
    combinations = accumulate((rows - each.repeats for each in varied_first), mul)
    needed = 1 + sum(each < rows**2 for each in combinations)
    if needed < len(columns):
        keys, is_tied = _hashed(varied_first[:needed])
        if np.count_nonzero(is_tied) <= _FEW_SUSPECTS * rows:
            return keys, is_tied
    return _hashed(columns)


def _hashed(columns: Sequence[Column]) -> tuple[Array, Array]:
    keys = np.zeros(len(columns[0]), np.uint64)
    gaps, places = [each.missing() for each in columns], _places(keys)

    def mix(block: slice) -> None:
        own = keys[block]
        for column, missing in zip(columns, gaps, strict=True):
            values = column.values[block]
            if values.dtype.kind == "f":
                values = np.add(values, 0, dtype=float).view(np.int64)  # -0.0 becomes 0.0
            bits = values.astype(np.int64, copy=False).view(np.uint64)
            own += bits if missing is None else np.where(missing[block], _ODD, bits)
            own ^= own >> np.uint64(29)
            own *= _ODD
        own &= ~places
        own |= np.arange(block.start, block.stop, dtype=np.uint64)

    def tie(block: slice) -> None:
        np.less_equal(keys[block] ^ keys[1:][block], places, out=is_tied[block])

    in_blocks(mix, len(keys), _HASHED_AT_ONCE)
    sort_in_place(keys)
    is_tied = np.empty(len(keys) - 1, bool)
    in_blocks(tie, len(is_tied))
    return keys, is_tied
