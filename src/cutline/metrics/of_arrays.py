"""The AUC and average precision of clean arrays, for callers that need no sample or interval."""

from typing import Any, cast

import numpy as np

from cutline.common.types import Array
from cutline.metrics.over_thresholds import average_precision, roc_auc
from cutline.metrics.values import curve_value, reduction_of
from cutline.ranking.memory.memory_sums import over_steps
from cutline.ranking.memory.sorted_rows import sorted_rows
from cutline.ranking.reductions import StepSum

CURVES = {
    name: (metric, cast(StepSum, reduction_of(metric, None)))
    for metric in (roc_auc, average_precision)
    for name in (metric.name, *metric.aliases)
}


def curve_of_arrays(
    name: str, is_positive: Array, scores: Array, bounds: tuple[Any, Any] | None = None
) -> float | None:
    """None where a class has no rows. No score may be NaN; `bounds` are their extremes."""
    (metric, reduction), positives = CURVES[name], np.count_nonzero(is_positive)
    if positives in (0, len(scores)):
        return None
    (totals,) = over_steps(sorted_rows(is_positive, scores, bounds), None, [reduction])
    return curve_value(metric, totals, positives, len(scores) - positives)
