"""Finding duplicate rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.column_roles import DROPPED, ColumnRole
from cutline.training.dataset import Dataset

_MATCHES_BY_CHANCE = 0.5  # expected for each row, above which equal rows are taken as chance


class Copies(NamedTuple):
    """Group numbers for rows, and whether equal rows are to be expected anyway."""

    groups: Array  # equal for equal rows
    feature_groups: Array  # equal for rows that differ in their target at most
    by_chance: bool  # the columns take so few values that unrelated rows would be equal too

    @property
    def repeats(self) -> int:
        return len(self.groups) - int(self.groups.max()) - 1


def find_copies(data: Dataset, roles: Sequence[ColumnRole], rows: Array) -> Copies:
    """Group equal rows. An identifier that differs in every row is ignored.

    Were the columns independent, a row would match about n * prod(sum(share of each value ** 2))
    others. Where that is high, equal rows are no sign of copying.
    """
    groups, chance = np.zeros(len(rows), np.int64), float(len(rows))
    for role in (each for each in roles if each.role != "target"):
        codes = _value_codes(data.columns[role.name].take(rows))
        counts = np.bincount(codes)
        is_identifier = role.role == DROPPED and role.reason in ("identifier", "stated")
        if is_identifier and len(counts) == len(rows):
            continue
        chance *= float(np.square(counts / len(rows)).sum())
        groups = dense_codes(groups * len(counts) + codes)[1]
        if groups.max() + 1 == len(rows):
            break
    whole = dense_codes(groups * (len(data.classes) + 1) + data.labels[rows])[1]
    return Copies(whole, groups, chance > _MATCHES_BY_CHANCE)


def _value_codes(column: Column) -> Array:
    """Each row's value as a code. Missing values, if there are any, get 0."""
    values = column.values.view(np.int64) if column.values.dtype.kind == "M" else column.values
    if (missing := column.missing()) is None:
        return dense_codes(values)[1]
    codes = np.zeros(len(values), np.int64)
    codes[~missing] = dense_codes(values[~missing])[1] + 1
    return codes
