"""How a unit of mass at each score moves the AUC and the average precision."""

from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.memory.memory_steps import for_each_span, stretches
from cutline.ranking.reductions import RocSteps


def delong_scales(mass: Any, square: Any) -> list[float]:
    """For each class, sqrt(n / (n - 1)) over its mass, where n is its effective number of rows."""
    sizes = (total / squares * total for total, squares in zip(mass, square, strict=True))
    return [
        (size / (size - 1)) ** 0.5 / total if size > 1 + 1e-9 else np.nan
        for size, total in zip(sizes, mass, strict=True)
    ]


def auc_slopes(steps: RocSteps, auc: float, scales: list[float]) -> tuple[Any, Any]:
    """A positive's and a negative's placement at each step, less the AUC, times `scales`."""
    return (
        ((steps.tn + steps.neg / 2) / steps.negatives - auc) * scales[0],
        ((steps.tp - steps.pos / 2) / steps.positives - auc) * scales[1],
    )


def precision_slopes(steps: RocSteps) -> tuple[Array, Array]:
    """The same for average precision, sum(pos * tp / flagged) / positives.

    A row changes the precision at its own step and all lower ones, and a positive adds its own.
    """
    flagged = np.maximum(steps.tp + (steps.negatives - steps.tn), steps.tp)
    flagged[flagged == 0] = 1
    precision, shares = steps.tp / flagged, steps.pos / flagged
    lowered = (shares * precision).cumsum()
    value = (steps.pos * precision).sum() / steps.positives
    of_positive = precision - value + shares.cumsum() - lowered
    return of_positive / steps.positives, -lowered / steps.positives


def precision_bias(steps: RocSteps, unit: float) -> float:
    """How much average precision gains because each positive, of this weight, counts itself.

    The share of positives among the other flagged rows is unbiased. Where there are none it is
    taken as a half.
    """
    flagged = np.maximum(steps.tp + (steps.negatives - steps.tn), steps.tp)
    with np.errstate(all="ignore"):
        others = np.where(flagged > 1.001 * unit, (steps.tp - unit).clip(0) / (flagged - unit), 0.5)
        gains = np.where(steps.pos > 0, steps.pos * (steps.tp / flagged - others), 0)
    return max(float(gains.sum() / steps.positives[0]), 0.0)


def auc_influence(ranking: MemoryRanking, auc: float) -> Array:
    """Each row's slope, scaled so that the squares sum to DeLong's variance."""
    scales = delong_scales(ranking.class_mass, ranking.class_square)
    if not ranking.is_in_memory:
        from cutline.ranking.disk.disk_steps import at_own_steps

        return at_own_steps(ranking.rows, lambda steps: auc_slopes(steps, auc, scales))
    rows = ranking.numbered
    influence, order = np.empty(len(rows.is_positive)), rows.order
    assert order is not None

    def fill(span: slice, steps: RocSteps, above: float) -> None:
        bounds = stretches(rows.steps(span), span.stop - span.start)
        slopes = np.empty(len(bounds) - 1)
        slopes[2::3], slopes[1::3] = auc_slopes(steps, auc, scales)
        # The negatives between two steps lose to all the positives of the higher one.
        slopes[::3] = (np.append(steps.tp, above) / steps.positives - auc) * scales[1]
        influence[order[span]] = slopes.take(np.bincount(bounds[1:]).cumsum()[:-1])

    for_each_span(fill, rows, ranking.weigh())
    return influence
