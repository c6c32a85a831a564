"""Which columns matter: how far the AUC on held-out rows drops when one column is shuffled."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cutline.api import metric
from cutline.common.types import Array
from cutline.training.crossfit import Candidate, CrossFit
from cutline.training.features import encode, spans

MOST_COLUMNS = 50
_ROWS_OF_CLASS = 2_000  # over all folds. The AUC does not depend on the classes' mix.
_SHUFFLES = 3


def importances(
    fits: CrossFit, chosen: Candidate, alone: Mapping[str, float]
) -> list[dict[str, Any]]:
    """Of a wide table, only the columns that are strongest alone are shuffled."""
    rows = fits.rows
    random = np.random.default_rng(rows.settings.seed)
    names = sorted(alone, key=lambda name: -alone[name])[:MOST_COLUMNS]
    drops: dict[str, list[float]] = {name: [] for name in names}
    quota = max(10, 2 * _ROWS_OF_CLASS // rows.classes // len(fits.folds))
    for fold, features, predictor in zip(fits.folds, fits.features, chosen.predictors, strict=True):
        mixed = random.permutation(fold.held_out)
        kept = np.concatenate([mixed[rows.labels[mixed] == c][:quota] for c in range(rows.classes)])
        labels, matrix = rows.labels[kept], encode(features, rows.taken(kept))
        if labels.min() == labels.max():
            continue
        whole = _auc(labels, predictor.probabilities(matrix))
        donors = [
            encode(features, rows.taken(random.choice(mixed, len(kept), replace=False)))
            for _ in range(_SHUFFLES)
        ]
        for feature, span in zip(features, spans(features), strict=True):
            for donor in donors if feature.name in drops else ():
                shuffled = matrix.copy()
                shuffled[:, span] = donor[:, span]
                drops[feature.name].append(whole - _auc(labels, predictor.probabilities(shuffled)))
    means = {name: float(np.mean(values)) for name, values in drops.items() if values}
    ranked = sorted(means, key=lambda name: -means[name])
    return [{"column": name, "importance": means[name], "alone": alone[name]} for name in ranked]


def _auc(labels: Array, shares: Array) -> float:
    classes = [1] if shares.shape[1] == 2 else np.unique(labels).tolist()
    return float(np.mean([metric("roc_auc", labels == c, shares[:, c]) for c in classes]))
