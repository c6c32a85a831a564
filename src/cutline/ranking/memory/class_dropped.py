"""The rows of a multiclass table that were dropped for a missing value."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.inputs import Inputs
from cutline.data.labels import looked_up
from cutline.ranking.memory.memory_sample import DroppedSizes, dropped_rows
from cutline.ranking.sample import DroppedRows
from cutline.ranking.setting import Setting

_UNKNOWN = -1  # as an index, the extra last row or column of a matrix


class DroppedClasses(NamedTuple):
    truth: Array  # indexes of classes
    predicted: Array
    ranks: Array | None  # (classes, rows)
    sizes: DroppedSizes

    @classmethod
    def of(
        cls,
        inputs: Inputs,
        ranks: Array | None,
        place_of: Callable[[Any], int | None],
    ) -> "DroppedClasses":
        def places(column: Column) -> Array:
            def place(value: Hashable) -> int:
                return _UNKNOWN if (found := place_of(value)) is None else found

            return np.where(column.known(), looked_up(column, lambda v: [*map(place, v)]), _UNKNOWN)

        dropped = inputs.dropped
        is_scored = np.ones_like(dropped["label"].values, bool)
        for role, column in dropped.items():
            if role.startswith("score:"):
                is_scored &= column.known()
        if "prediction" in dropped:
            predicted = places(dropped["prediction"])
        else:
            assert ranks is not None
            predicted = ranks.argmax(0)
        predicted = np.where(is_scored, predicted, _UNKNOWN)
        return cls(places(dropped["label"]), predicted, ranks, DroppedSizes.of(inputs))

    def against_rest(self, index: int, setting: Setting) -> DroppedRows:
        ranks = None if self.ranks is None else self.ranks[index]
        known = self.truth != _UNKNOWN, self.predicted != _UNKNOWN
        flags = self.predicted == index
        return dropped_rows(*known, self.truth == index, ranks, flags, self.sizes, setting)

    def matrix(self, size: int, amounts: Array | None) -> Array:
        """Their confusion matrix, with a last row and column for an unknown class."""
        matrix = np.zeros((size + 1, size + 1))
        np.add.at(matrix, (self.truth, self.predicted), 1 if amounts is None else amounts)
        return matrix
