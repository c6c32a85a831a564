"""The rows of a multiclass table that were dropped for a missing value."""

from collections.abc import Callable, Hashable, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from cutline.data.columns import Array, Column
from cutline.data.design import Design
from cutline.data.labels import looked_up
from cutline.ranking.dropped_amounts import DroppedRows
from cutline.ranking.memory.memory_sample import dropped_design, dropped_rows
from cutline.ranking.setting import Setting
from cutline.uncertainty.dropped_bounds import CHANCE, is_uneven

_UNKNOWN = -1  # as an index, the extra last row or column of a matrix


class DroppedClasses(NamedTuple):
    truth: Array  # indexes of classes
    predicted: Array
    ranks: Array | None  # (classes, rows)
    design: Design

    @classmethod
    def of(
        cls,
        dropped: Mapping[str, Column],
        kept: Mapping[str, Column],
        ranks: Array | None,
        place_of: Callable[[Any], int | None],
    ) -> "DroppedClasses":
        def places(column: Column) -> Array:
            def place(value: Hashable) -> int:
                return _UNKNOWN if (found := place_of(value)) is None else found

            return np.where(column.known(), looked_up(column, lambda v: [*map(place, v)]), _UNKNOWN)

        is_scored = np.ones(len(dropped["label"]), bool)
        for role, column in dropped.items():
            if role.startswith("score:"):
                is_scored &= column.known()
        if "prediction" in dropped:
            predicted = places(dropped["prediction"])
        else:
            assert ranks is not None
            predicted = ranks.argmax(0)
        predicted = np.where(is_scored, predicted, _UNKNOWN)
        return cls(places(dropped["label"]), predicted, ranks, dropped_design(dropped, kept))

    def against_rest(self, index: int, setting: Setting) -> DroppedRows:
        ranks = None if self.ranks is None else self.ranks[index]
        known = self.truth != _UNKNOWN, self.predicted != _UNKNOWN
        flags = self.predicted == index
        return dropped_rows(*known, self.truth == index, ranks, flags, self.design, setting)

    def _matrix(self, size: int, amounts: Array | None) -> Array:
        matrix = np.zeros((size + 1, size + 1))
        np.add.at(matrix, (self.truth, self.predicted), 1 if amounts is None else amounts)
        return matrix

    def are_concentrated(self, kept_rows: Array) -> bool:
        """Whether any true or predicted class is too common or rare among them to be chance."""
        size = len(kept_rows)
        rows = self._matrix(size, self.design.counts)
        limit = NormalDist().inv_cdf(1 - CHANCE / 2 / size)

        def against_rest(margin: Array) -> Array:
            return np.array([margin, margin.sum() - margin])

        return any(
            is_uneven(against_rest(rows.sum(axis)[:-1]), against_rest(kept_rows.sum(axis)), limit)
            for axis in (0, 1)
        )

    def reach(self, lowest: Array, highest: Array) -> tuple[float, float]:
        """How far down and up they could move a figure with these slopes in each cell."""
        mass, ends = self._matrix(len(lowest), self.design.mass), []
        for slopes in (-lowest, highest):
            # An unknown class is taken as the one that moves the figure most.
            slopes = np.vstack([slopes, slopes.max(0)])
            slopes = np.column_stack([slopes, slopes.max(1)])
            ends.append(max(float((slopes * mass).sum()), 0))
        return ends[0], ends[1]
