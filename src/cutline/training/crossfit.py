"""Cross-validation of every model and baseline. Nothing here is ever given a test row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.calibrators import CALIBRATORS, Calibrator
from cutline.training.features import Feature, encode
from cutline.training.learners import (
    MAJORITY,
    ONE_COLUMN,
    Fit,
    Learner,
    TrainingSet,
    learn,
    needs_calibration,
    verify,
)
from cutline.training.one_column import best_rule
from cutline.training.predictors import Predictor
from cutline.training.progress import Step
from cutline.training.splitting import Fold
from cutline.training.train_options import TrainOptions


class TrainingRows(NamedTuple):
    """The training rows: unfitted features, their columns, and labels from 0 to `classes` - 1."""

    features: Sequence[Feature]
    columns: Sequence[Column]
    labels: Array
    classes: int
    settings: TrainOptions

    def take(self, rows: Array) -> list[Column]:
        """These rows of each column."""
        return [column.take(rows) for column in self.columns]

    def fitted_features(self, rows: Array) -> list[Feature]:
        pairs = zip(self.features, self.take(rows), strict=True)
        return [feature.fitted(column, self.settings.impute) for feature, column in pairs]

    def training_set(self, features: Sequence[Feature], rows: Array) -> TrainingSet:
        """These rows, encoded and then resampled or weighted as the settings ask."""
        matrix, labels = encode(features, self.take(rows)), self.labels[rows]
        counts, seed = np.bincount(labels), self.settings.seed
        if self.settings.resample:
            from cutline.training.balancing import resampled  # imblearn is slow to import

            matrix, labels = resampled(matrix, labels, self.settings.resample, seed)
        weights = counts.mean() / counts if self.settings.class_weight else None
        return TrainingSet(matrix, labels, weights, len(self.labels), seed)

    def refit(self, learner: Learner) -> tuple[list[Feature], Fit]:
        """Fit the features and one model to all the rows."""
        rows = np.arange(len(self.labels))
        pairs = zip(self.fitted_features(rows), self.columns, strict=True)
        features = [feature.with_coverage(column) for feature, column in pairs]
        training_set = self.training_set(features, rows)
        fit = learn(learner, training_set)
        verify(fit, training_set.matrix)
        return features, fit


@dataclass
class Candidate:
    """One model's fit in each fold, and its probabilities for the rows that each fold held out."""

    parts: list[Array] = field(default_factory=list)
    predictors: list[Predictor] = field(default_factory=list)
    converged: bool = True
    calibrator: Calibrator | None = None

    @property
    def probs(self) -> Array:
        return np.vstack(self.parts)

    def calibrate(self, kind: type[Calibrator], truth: Array, fold: Array) -> None:
        """Fit a calibrator to the held-out rows, given their labels and folds, and apply it."""
        raw = self.probs
        self.calibrator = kind.fit(raw, truth)
        for index, part in enumerate(self.parts):
            # With more than two classes a calibrator reorders rows, and would flatter those it
            # was fitted to. So each fold gets one fitted to the others, if they have every class.
            others = fold != index
            can_hold_out = 2 < raw.shape[1] == len(np.unique(truth[others]))
            calibrator = kind.fit(raw[others], truth[others]) if can_hold_out else self.calibrator
            self.parts[index] = calibrator(part)


class CrossFit:
    """Fits every learner and baseline in every fold. A learner that fails is noted and left out.

    `held_out` lists the training rows in the order of each candidate's `probs`, and `fold` says
    which fold held each of them out.
    """

    def __init__(
        self, rows: TrainingRows, folds: Sequence[Fold], learners: Mapping[str, Learner], step: Step
    ) -> None:
        self.rows, self.folds = rows, folds
        self.held_out = np.concatenate([fold.held_out for fold in folds])
        self.fold = np.repeat(np.arange(len(folds)), [len(fold.held_out) for fold in folds])
        self.models = {name: Candidate() for name in learners}
        self.baselines = {name: Candidate() for name in (ONE_COLUMN, MAJORITY)}
        self.features: list[list[Feature]] = []  # as fitted in each fold
        self.failures: dict[str, str] = {}
        for number, fold in enumerate(folds, 1):
            self.features.append(features := rows.fitted_features(fold.fitted))
            self._add_baselines(features, fold)
            training_set = rows.training_set(features, fold.fitted)
            matrix = encode(features, rows.take(fold.held_out))
            for name in list(self.models):
                step(f"{name} {number}/{len(folds)}")
                self._add_fit(name, learners[name], training_set, matrix)
        for candidate in self.models.values():
            default = "sigmoid" if needs_calibration(candidate.predictors[0]) else None
            if method := rows.settings.calibrate or default:
                candidate.calibrate(CALIBRATORS[method], rows.labels[self.held_out], self.fold)

    def _add_baselines(self, features: Sequence[Feature], fold: Fold) -> None:
        rows = self.rows
        rule = best_rule(features, rows.take(fold.fitted), rows.labels[fold.fitted], rows.classes)
        column = rows.columns[features.index(rule.feature)].take(fold.held_out)
        self.baselines[ONE_COLUMN].parts.append(rule.probabilities(column))
        # The same mix in every fold, since the folds' slight differences would pass for a ranking.
        mix = np.bincount(rows.labels) / len(rows.labels)
        self.baselines[MAJORITY].parts.append(np.tile(mix, (len(column), 1)))

    def _add_fit(
        self, name: str, learner: Learner, training_set: TrainingSet, matrix: Array
    ) -> None:
        try:
            fit = learn(learner, training_set)
            probs = fit.predictor.probabilities(matrix)
            if probs.shape != (len(matrix), self.rows.classes) or not np.isfinite(probs).all():
                raise ValueError("it did not give a finite score for each row and class")
        except (ValueError, IndexError, np.linalg.LinAlgError) as error:
            self.failures[name] = cause = str(error).strip().partition("\n")[0].rstrip(".")
            del self.models[name]
            if not self.models:
                raise InputError(
                    f"{name} could not be fitted to this table: {cause}. Try another model."
                ) from error
            return
        candidate = self.models[name]
        candidate.parts.append(probs)
        candidate.predictors.append(fit.predictor)
        candidate.converged &= fit.converged
