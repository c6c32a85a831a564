"""Reading an estimator's `decision_function` as margins by class."""

from itertools import combinations
from typing import Any

import numpy as np

from cutline.common.types import Array


def class_margins(estimator: Any, rows: object) -> Array:
    """One column for each class or, with two classes, one value for each row."""
    margins = np.asarray(estimator.decision_function(rows))
    if margins.ndim == 1 or not _is_by_pairs(estimator):
        return margins
    votes, sums = np.zeros((2, len(margins), len(estimator.classes_)))
    for margin, pair in zip(margins.T, combinations(range(votes.shape[1]), 2), strict=True):
        votes[:, pair] += np.column_stack([margin >= 0, margin < 0])
        sums[:, pair] += np.column_stack([margin, -margin])
    # As with "ovr", the sums stay within a third of a vote, so they only break ties.
    return np.asarray(votes + sums / (3 * (np.abs(sums) + 1)))


def _is_by_pairs(estimator: Any) -> bool:
    """Whether the columns are pairs of classes. Three classes make three, so shape cannot tell."""
    if hasattr(estimator, "steps"):
        return _is_by_pairs(estimator.steps[-1][1])
    for name in ("best_estimator_", "final_estimator_", "estimator_"):
        if hasattr(estimator, name):
            return _is_by_pairs(getattr(estimator, name))
    return getattr(estimator, "decision_function_shape", None) == "ovo"
