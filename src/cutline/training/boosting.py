"""Gradient boosting whose size is found by stopping early, on rows that it is not fitted to."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from cutline.common.types import Array
from cutline.training.predictors import Trees
from cutline.training.training_set import TrainingSet, TreeSize

# `python -m benchmarks.training --only rivals` measures what these give.
_SHALLOW, _DEEP = 3, 8  # depths: the first suits noisy tables, and the second interactions
_SOON = 50  # rounds. Deep trees that overfit by then are a sign that shallow ones may do better.
_SMALL = 2_000  # training rows below which a fit cannot spare its validation rows, and is redone
_LARGE = 10_000  # training rows from which shallow trees gain nothing
_FEWEST_ROUNDS, _MOST_ROUNDS = 10, 300
# With few rows, or few of a rare class, the loss turns up well before the ranking stops improving.
_FEWEST_ROUNDS_IF_SMALL, _ROWS_FOR_A_ROUND = 50, 6
_DOMINANT, _PATIENCE_IF_RARE = 0.9, 40  # the commonest class's share, and rounds that are all kept
_LEAST_GAIN = 0.003  # over the last rounds, as a share of the loss of guessing the classes' mix


class Boosted(NamedTuple):
    estimator: Any
    size: TreeSize  # of the estimator
    trials: tuple[TreeSize, ...] = ()  # the stopped fits that the size rests on


def boosted(training_set: TrainingSet) -> Boosted:
    """Take the size from the folds' trials if there are any, or else make a trial of its own."""
    trials = training_set.trials
    if not trials and (parts := training_set.validation_split()):
        best = _stopped(*parts, _DEEP)
        if (
            best.size.rounds < _SOON
            and training_set.all_rows < _LARGE
            and not _has_few_rare_rows(parts[0])
        ):
            best = min(best, _stopped(*parts, _SHALLOW), key=lambda each: each.size.loss)
        if training_set.all_rows >= _SMALL:
            return best
        trials = best.trials
    rows = training_set.real_rows
    size = _agreed(trials, rows) if trials else TreeSize(_SHALLOW, _FEWEST_ROUNDS_IF_SMALL, rows)
    if training_set.all_rows < _SMALL:
        fewest = min(_FEWEST_ROUNDS_IF_SMALL, training_set.all_rows // _ROWS_FOR_A_ROUND)
        size = size._replace(rounds=max(size.rounds, fewest))
    estimator = _estimator(training_set, size.depth, max_iter=size.rounds, early_stopping=False)
    return Boosted(training_set.fitted(estimator), size, trials)


def _estimator(training_set: TrainingSet, depth: int, **stopping: object) -> Any:
    return HistGradientBoostingClassifier(
        learning_rate=0.1,
        max_depth=depth,
        min_samples_leaf=min(20, training_set.all_rows // 20 + 1),
        l2_regularization=1.0,
        random_state=training_set.seed,
        **stopping,
    )


def _class_mix(training_set: TrainingSet) -> Array:
    mass = np.bincount(training_set.labels, training_set.weights)
    return np.divide(mass, mass.sum())


def _has_few_rare_rows(training_set: TrainingSet) -> bool:
    return training_set.all_rows < _LARGE and bool(_class_mix(training_set).max() > _DOMINANT)


def _stopped(fitted: TrainingSet, validation: TrainingSet, depth: int) -> Boosted:
    """Add trees until the validation rows' log loss stops falling."""
    mix, is_rare = _class_mix(fitted), _has_few_rare_rows(fitted)
    patience = 10 if fitted.all_rows >= _LARGE else 20  # a few rows' loss wanders more
    estimator = _estimator(
        fitted,
        depth,
        max_iter=_MOST_ROUNDS,
        early_stopping=True,
        n_iter_no_change=_PATIENCE_IF_RARE if is_rare else patience,
        tol=_LEAST_GAIN * -(mix * np.log(mix)).sum(),
    )
    fitted.fitted(
        estimator,
        X_val=validation.matrix,
        y_val=validation.labels,
        sample_weight_val=validation.weights,
    )
    losses = -estimator.validation_score_  # before the first round, and after each
    rounds = estimator.n_iter_ if is_rare else max(int(losses.argmin()), _FEWEST_ROUNDS)
    del estimator._predictors[rounds:]  # scikit-learn keeps the rounds that brought no gain
    size = TreeSize(depth, rounds, fitted.real_rows, float(losses.min()))
    return Boosted(estimator, size, (size,))


def _agreed(trials: Sequence[TreeSize], rows: int) -> TreeSize:
    """The depth that most trials chose, and their mean rounds, raised for the further rows."""
    by_depth = [[each for each in trials if each.depth == depth] for depth in (_DEEP, _SHALLOW)]
    most = max(by_depth, key=len)
    rounds = np.mean([each.rounds * math.sqrt(rows / each.rows) for each in most])
    return TreeSize(most[0].depth, round(rounds), rows)


def as_trees(estimator: Any) -> Trees:
    """Copy the trees out of scikit-learn's private attributes. `verify` checks the copy."""
    trees = [tree.nodes for outputs in estimator._predictors for tree in outputs]
    sizes = np.array([len(tree) for tree in trees])
    roots, nodes = np.cumsum(sizes) - sizes, np.concatenate(trees)
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    is_leaf = nodes["is_leaf"].astype(bool)
    children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
    return Trees(
        estimator._baseline_prediction.ravel(),
        roots.reshape(len(estimator._predictors), -1),
        np.where(is_leaf, 0, nodes["feature_idx"]),
        np.where(is_leaf, 0, nodes["num_threshold"]),
        children,
        nodes["value"].copy(),
    )
