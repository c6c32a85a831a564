"""Comparing scores with a rule's threshold, and naming the resulting classes."""

from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Label, Number
from cutline.data.columns import Column
from cutline.data.labels import class_array
from cutline.data.validation import MISSING, bad_values
from cutline.ranking.policy import actions_at
from cutline.ranking.scale import Scale

PREDICTED = "predicted"
_FILL_OR_DROP = "A row with no score has no class: fill it in or drop it."


class Decider(NamedTuple):
    """The threshold, comparison and classes of a `Rule`."""

    threshold: Number
    comparison: str
    classes: tuple[Label, ...]  # by action

    @property
    def names(self) -> Array:
        return class_array(self.classes)

    def scale(self, dtype: np.dtype[Any]) -> Scale:
        return Scale(dtype, self.comparison[0] == "<", "=" not in self.comparison)

    def actions(self, scores: Column, if_missing: str | None = _FILL_OR_DROP) -> Array:
        """Each row's index in `classes`.

        A missing score is refused with the advice `if_missing`, unless that is None.
        """
        if scores.values.ndim != 1:
            raise InputError(
                "A rule takes one score for each row. Pass the positive class's column."
            )
        if if_missing and (missing := scores.missing()) is not None:
            first = scores.locate(int(missing.argmax()))
            raise bad_values("score", scores.name, MISSING, int(missing.sum()), first, if_missing)
        scale = self.scale(scores.values.dtype)
        return actions_at(self.threshold, scale.ranks(scores.values), scale)


def plain_values(column: Column) -> Array:
    """A column's values, with any codes replaced by their levels."""
    return column.values if column.levels is None else class_array(column.levels)[column.values]
