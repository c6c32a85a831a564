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
from cutline.rules.rule_error_phrases import ERRORS

PREDICTED = "predicted"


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

    def actions(self, scores: Column, if_missing: str | None = "fill_or_drop") -> Array:
        """Each row's index in `classes`.

        A missing score is refused with the advice whose key is `if_missing`, unless that is None.
        """
        if scores.values.ndim != 1:
            raise InputError(ERRORS.say("one_score"))
        if if_missing and (missing := scores.missing()) is not None:
            first = scores.locate(int(missing.argmax()))
            advice = ERRORS.say(if_missing)
            raise bad_values("score", scores.name, MISSING, int(missing.sum()), first, advice)
        scale = self.scale(scores.values.dtype)
        return actions_at(self.threshold, scale.ranks(scores.values), scale)


def plain_values(column: Column) -> Array:
    """A column's values, with any codes replaced by their levels."""
    return column.values if column.levels is None else class_array(column.levels)[column.values]
