"""The few scores of a batch from which its scale is judged."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.data.columns import Column

_SAMPLED, _SAMPLED_OF_EACH = 2048, 128  # scores in all, and the fewest of each column
_CLOSER = 16  # times as many, where some are no probabilities: with rare positives, few will be
NO_LIMITS = -math.inf, math.inf
_GRID_ROWS = 10


def even_places(rows: int, most: int) -> Array:
    """Of `most` of these rows. Any first part of them is spread evenly, in step with no cycle."""
    return (np.arange(most) * ((math.sqrt(5) - 1) / 2) % 1 * rows).astype(np.intp)


class Sampled(NamedTuple):
    """Some of a batch's rows."""

    scores: Array  # (rows, columns), with NaN where one is missing
    rows: int  # of the whole batch
    is_grid: bool  # it begins in equal steps, as when a rule is drawn or tried out
    names: Sequence[str] = ()  # of the columns

    @classmethod
    def of(cls, columns: Sequence[Column], limits: tuple[float, float] = NO_LIMITS) -> "Sampled":
        """More are taken if any score is beyond the `limits`."""
        first, rows = columns[0].values, len(columns[0])
        width = len(columns) * (first.shape[1] if first.ndim == 2 else 1)
        most = max(_SAMPLED // width, _SAMPLED_OF_EACH)
        if rows > most and limits != NO_LIMITS:
            are_within = (limits[0] <= e.bounds[0] and e.bounds[1] <= limits[1] for e in columns)
            most *= 1 if all(are_within) else _CLOSER
        if rows > most:
            places = even_places(rows, most)
            columns = [each.take(places) for each in columns]
        parts = [each.values if each.absent is None else each.floats() for each in columns]
        scores = parts[0].reshape(len(parts[0]), width) if len(parts) == 1 else np.array(parts).T
        is_grid = _is_grid(first[:_GRID_ROWS].reshape(-1, width // len(parts))[:, 0])
        return cls(scores, rows, is_grid, [each.name for each in columns])

    @classmethod
    def joined(cls, batches: Sequence["Sampled"]) -> "Sampled":
        """Each gives its share, which any first part of it is an even sample of."""
        rows, most = sum(each.rows for each in batches), max(len(e.scores) for e in batches)
        rate = min(most / rows, *(len(each.scores) / each.rows for each in batches))
        parts = [each.scores[: math.ceil(rate * each.rows)] for each in batches]
        return cls(np.concatenate(parts), rows, batches[0].is_grid, batches[0].names)


def _is_grid(head: Array) -> bool:
    values = head.tolist()
    step = values[1] - values[0] if len(values) > 2 else 0
    return bool(step) and all(
        abs(value - values[0] - place * step) < abs(step) / 50 for place, value in enumerate(values)
    )
