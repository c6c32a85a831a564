"""Resampling the rows that a model is fitted to, so that the classes are balanced."""

import math

import numpy as np
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler

from cutline.common.types import Array

_SMOTE_ROWS = 2_000  # neighbours are sought among this many rows at a time, so that time is linear


def resampled(matrix: Array, labels: Array, method: str, seed: int) -> tuple[Array, Array]:
    """As many rows of each class, by the method "under", "over" or "smote"."""
    if method == "smote":
        return _with_synthetic_rows(matrix, labels, seed)
    sampler = RandomOverSampler if method == "over" else RandomUnderSampler
    matrix, labels = sampler(random_state=seed).fit_resample(matrix, labels)
    return matrix, labels


def _with_synthetic_rows(matrix: Array, labels: Array, seed: int) -> tuple[Array, Array]:
    """Bring each class up to the size of the largest with SMOTE, applied to it in pieces."""
    counts, random = np.bincount(labels), np.random.default_rng(seed)
    parts, part_labels = [matrix], [labels]
    for label in np.flatnonzero(counts < counts.max()):
        rows = random.permutation(np.flatnonzero(labels == label))
        pieces = math.ceil(len(rows) / _SMOTE_ROWS)
        lacking = int(counts.max() - len(rows))
        for index in range(min(pieces, lacking)):
            amount = len(range(index, lacking, pieces))
            parts.append(_smote(matrix[rows[index::pieces]], amount, seed))
            part_labels.append(np.full(amount, label))
    return np.vstack(parts), np.concatenate(part_labels)


def _smote(points: Array, amount: int, seed: int) -> Array:
    """`amount` new points, each between a point and a neighbour (SMOTE; Chawla et al. 2002)."""
    if len(points) == 1:
        return points.repeat(amount, 0)
    smote = SMOTE(
        sampling_strategy={1: len(points) + amount},
        k_neighbors=min(5, len(points) - 1),
        random_state=seed,
    )
    # SMOTE insists on a second class, though it never looks at it.
    is_own = np.r_[0, np.ones(len(points), int)]
    made: Array = smote.fit_resample(np.vstack([points[:1], points]), is_own)[0][-amount:]
    return made
