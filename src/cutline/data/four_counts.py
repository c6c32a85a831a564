"""A two-by-two table as rows: one for each cell, with its count."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from cutline.common.errors import InputError
from cutline.data.four_count_error_phrases import ERRORS
from cutline.data.validation import LARGEST_COUNT

FOUR_COUNTS = "the four counts"  # the name of their origin
_CELLS = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}  # the label and the prediction


def rows_of_counts(given: Mapping[str, object]) -> dict[str, Any]:
    """The keywords of `evaluate` for these counts."""
    counts = [_as_count(given[cell], cell) for cell in _CELLS]
    if not any(counts):
        raise InputError(ERRORS.say("all_zero"))
    labels, predicted = map(list, zip(*_CELLS.values(), strict=True))
    return {"labels": labels, "predicted": predicted, "counts": counts, "positive": 1}


def _as_count(value: Any, cell: str) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and 0 <= value < math.inf and value % 1 == 0):
        raise InputError(ERRORS.say("not_a_count", cell=cell, value=value))
    if value > LARGEST_COUNT:
        raise InputError(ERRORS.say("too_many", cell=cell, most=LARGEST_COUNT))
    return int(value)
