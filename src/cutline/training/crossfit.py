"""Cross-validation of every model and baseline. Nothing here is ever given a test row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.training.calibrators import CALIBRATORS, Calibrator
from cutline.training.features import Feature, encode
from cutline.training.learners import (
    MAJORITY,
    ONE_COLUMN,
    Fit,
    Learner,
    learn,
    needs_calibration,
    verify,
)
from cutline.training.one_column import cross_validated_rule
from cutline.training.predictors import Predictor
from cutline.training.progress import Step
from cutline.training.splitting import Fold
from cutline.training.train_option_error_phrases import OPTION_ERRORS
from cutline.training.training_phrases import model_label
from cutline.training.training_rows import TrainingRows
from cutline.training.training_set import TrainingSet, TreeSize


@dataclass
class Candidate:
    """One model's fit in each fold, and its probabilities for the rows that each fold held out."""

    parts: list[Array] = field(default_factory=list)
    predictors: list[Predictor] = field(default_factory=list)
    trials: list[TreeSize] = field(default_factory=list)
    converged: bool = True
    calibrator: Calibrator | None = None
    _uncalibrated: Array | None = None

    @property
    def probs(self) -> Array:
        return np.vstack(self.parts)

    @property
    def raw(self) -> Array:
        return self.probs if self._uncalibrated is None else self._uncalibrated

    def calibrate(
        self, kind: type[Calibrator], truth: Array, weights: Array | None, fold: Array
    ) -> None:
        """Fit a calibrator to the held-out rows, given their labels and folds, and apply it."""
        self._uncalibrated = raw = self.probs
        self.calibrator = kind.fit(raw, truth, weights)
        for index, part in enumerate(self.parts):
            # With more than two classes a calibrator reorders rows, and would flatter those it
            # was fitted to. So each fold gets one fitted to the others, if they have every class.
            others, calibrator = fold != index, self.calibrator
            if 2 < raw.shape[1] == len(np.unique(truth[others])):
                calibrator = kind.fit(
                    raw[others], truth[others], None if weights is None else weights[others]
                )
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
        self._add_baselines()
        self.features: list[list[Feature]] = []  # as fitted in each fold
        self.failures: dict[str, str] = {}
        for number, fold in enumerate(folds, 1):
            self.features.append(features := rows.fitted_features(fold.fitted))
            training_set = rows.training_set(features, fold.fitted)
            matrix = encode(features, rows.take(fold.held_out))
            for name in list(self.models):
                step("fold", model=name, fold=number, folds=len(folds))
                self._add_fit(name, learners[name], training_set, matrix)
        for candidate in self.models.values():
            default = "sigmoid" if needs_calibration(candidate.predictors[0]) else None
            if method := rows.data.settings.calibrate or default:
                truth, weights = rows.labels[self.held_out], rows.weights(self.held_out)
                candidate.calibrate(CALIBRATORS[method], truth, weights, self.fold)

    def refit(self, name: str, learner: Learner) -> tuple[list[Feature], Fit, Array]:
        """Fit the features and one model to all the rows. Also gives the labels that it saw."""
        rows = self.rows
        pairs = zip(rows.fitted_features(rows.every_row), rows.columns, strict=True)
        features = [feature.with_coverage(column) for feature, column in pairs]
        training_set = rows.training_set(features, rows.every_row)
        fit = learn(learner, training_set._replace(trials=tuple(self.models[name].trials)))
        verify(fit, training_set.matrix)
        self.models[name].converged &= fit.converged
        return features, fit, training_set.labels

    def _add_baselines(self) -> None:
        rows, folds = self.rows, self.folds
        weights = rows.weights(rows.every_row)
        self.alone: dict[str, float] = {}  # each column's out-of-fold AUC
        best: list[Array] = []
        for feature, column in zip(rows.features, rows.columns, strict=True):
            rule = cross_validated_rule(feature, column, rows.labels, weights, folds)
            if rule.auc > max(self.alone.values(), default=-1):
                best = rule.held_out_probabilities(folds)
            self.alone[feature.name] = rule.auc
        # The same mix in every fold, since the folds' slight differences would pass for a ranking.
        mass = np.bincount(rows.labels, weights)
        mixes = [np.tile(mass / mass.sum(), (len(fold.held_out), 1)) for fold in folds]
        self.baselines = {ONE_COLUMN: Candidate(best), MAJORITY: Candidate(mixes)}

    def _add_fit(
        self, name: str, learner: Learner, training_set: TrainingSet, matrix: Array
    ) -> None:
        try:
            fit = learn(learner, training_set)
            probs = fit.predictor.probabilities(matrix)
            if probs.shape != (len(matrix), self.rows.classes) or not np.isfinite(probs).all():
                raise ValueError(OPTION_ERRORS.say("no_finite_scores"))
        except (ValueError, IndexError, np.linalg.LinAlgError) as error:
            self.failures[name] = cause = str(error).strip().partition("\n")[0].rstrip(".")
            del self.models[name]
            if not self.models:
                raise InputError(
                    OPTION_ERRORS.say("not_fitted", name=model_label(name), cause=cause)
                ) from error
            return
        candidate = self.models[name]
        candidate.parts.append(probs)
        candidate.predictors.append(fit.predictor)
        candidate.trials += fit.trials
        candidate.converged &= fit.converged
