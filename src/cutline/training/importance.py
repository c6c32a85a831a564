"""Permutation importance: how far the held-out AUC falls when one column is shuffled."""

from typing import Any

import numpy as np

from cutline.api import metric
from cutline.common.types import Array
from cutline.training.crossfit import Candidate, CrossFit
from cutline.training.features import encode, spans
from cutline.training.predictors import Trees

MOST_COLUMNS = 50
_ROWS_OF_CLASS = 2_000  # over all folds. The AUC does not depend on the classes' mix.
_SHUFFLES = 3
_MUCH_WORK = 5_000  # trees times columns, above which one shuffle in each fold has to do


def importances(fits: CrossFit, chosen: Candidate) -> list[dict[str, Any]]:
    """Each column's mean drop in AUC over folds and shuffles, largest first (Breiman 2001).

    Of a wide table, only the columns with the best AUC alone are shuffled.
    """
    rows, alone = fits.rows, fits.alone
    random = np.random.default_rng(rows.data.settings.seed)
    names = sorted(alone, key=lambda name: -alone[name])[:MOST_COLUMNS]
    drops: dict[str, list[float]] = {name: [] for name in names}
    quota = max(10, 2 * _ROWS_OF_CLASS // rows.classes // len(fits.folds))
    for fold, features, predictor in zip(fits.folds, fits.features, chosen.predictors, strict=True):
        mixed = random.permutation(fold.held_out)
        kept = np.concatenate([mixed[rows.labels[mixed] == c][:quota] for c in range(rows.classes)])
        labels, matrix = rows.labels[kept], encode(features, rows.take(kept))
        if labels.min() == labels.max():
            continue
        weights = rows.weights(kept)
        unshuffled = _auc(labels, weights, predictor.probabilities(matrix))
        trees = predictor.roots.size if isinstance(predictor, Trees) else 0
        other_rows = [
            encode(features, rows.take(random.choice(mixed, len(kept), replace=False)))
            for _ in range(1 if trees * len(names) > _MUCH_WORK else _SHUFFLES)
        ]
        for feature, span in zip(features, spans(features), strict=True):
            for other in other_rows if feature.name in drops else ():
                shuffled = matrix.copy()
                shuffled[:, span] = other[:, span]
                auc = _auc(labels, weights, predictor.probabilities(shuffled))
                drops[feature.name].append(unshuffled - auc)
    means = {name: float(np.mean(values)) for name, values in drops.items() if values}
    ranked = sorted(means, key=lambda name: -means[name])
    return [{"column": name, "importance": means[name], "alone": alone[name]} for name in ranked]


def _auc(labels: Array, weights: Array | None, probs: Array) -> float:
    """The ROC AUC or, with more than two classes, the mean of each class against the rest."""
    classes = [1] if probs.shape[1] == 2 else np.unique(labels).tolist()
    aucs = [metric("roc_auc", labels == c, probs[:, c], weights=weights) for c in classes]
    return float(np.mean(aucs))
