"""`train`: the order of the work, in which the test rows come last."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from threadpoolctl import threadpool_limits

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.table import table_of
from cutline.common.errors import InputError
from cutline.common.parallel import thread_count
from cutline.common.types import Label, Names, Values
from cutline.data.declaring import takes
from cutline.data.option_values import flag
from cutline.text.formats import listing
from cutline.training.column_roles import DROPPED, ColumnRole, assign_roles, complete_rows, used
from cutline.training.crossfit import CrossFit, TrainingRows
from cutline.training.dataset import Dataset, design_columns, read_dataset
from cutline.training.duplicates import Copies, find_copies
from cutline.training.importance import importances
from cutline.training.learners import ONE_COLUMN, Fit, Learner, find_learners, learn, verify
from cutline.training.model import Model, free_name
from cutline.training.one_column import best_rule
from cutline.training.predictions import predictions
from cutline.training.predictors import Neighbours
from cutline.training.profile import finding, profile_of
from cutline.training.progress import Step, progress_bar
from cutline.training.selection import ModelEvaluator
from cutline.training.splitting import Fold, check_classes, check_split, make_folds, split_rows
from cutline.training.storage import SCORE, is_storable
from cutline.training.train_options import TrainOptions
from cutline.training.training import Training

_WORTH_THREADS = 20_000  # rows. Below this, threads mostly wait for each other.
_VERIFIED_ROWS = 1_000


@takes(TrainOptions)
def train(
    source: object,
    target: str,
    *,
    progress: bool = True,
    # From here on, written by `make reference` from TrainOptions.
    model: object = None,
    select: str | None = None,
    impute: Literal["median", "mean", "drop"] | None = None,
    resample: Literal["under", "over", "smote"] | None = None,
    class_weight: Literal["balanced"] | None = None,
    calibrate: Literal["sigmoid", "isotonic"] | None = None,
    test_size: float = 0.2,
    folds: int = 5,
    cluster: str | None = None,
    time: str | None = None,
    prevalence: float | Literal["observed"] | None = None,
    confidence: float = 0.95,
    seed: int = 0,
    numeric: Names | None = None,
    nominal: Names | None = None,
    ordinal: Mapping[str, Sequence[Label]] | None = None,
    drop: Names | None = None,
    zero_is_missing: Names | None = None,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
    maximize: str | None = None,
    minimize: str | None = None,
    require: Iterable[str] | None = None,
    guarantee: bool = True,
    fp_cost: float | Values | None = None,
    fn_cost: float | Values | None = None,
    tp_cost: float | Values | None = None,
    tn_cost: float | Values | None = None,
) -> Training:
    """Fit models to a raw table, choose one and its threshold, and test both on untouched rows.

    `model` also takes your own scikit-learn estimators. `Training.save` writes the folder.

    Parameters
    ----------
    source
        A file or a data frame.
    target
        The name of its column of classes.
    progress
        Show a progress bar, on a terminal.
    {options}

    Examples
    --------
    >>> table = {"age": [20, 25, 60, 65] * 10, "left": [0, 0, 1, 1] * 10}
    >>> cutline.train(table, "left", model="logistic").test["roc_auc"]
    1.0
    """
    settings = TrainOptions(**TrainOptions.stated(locals()))
    learners = find_learners(settings.model, settings.class_weight is not None)
    if target is None:
        raise InputError(f"Name the column to predict with {flag('target')}.")
    data = read_dataset(source, target, settings, strict=True)
    check_classes(data)
    threads = thread_count() if len(data.rows) >= _WORTH_THREADS else 1
    steps = settings.folds * len(learners) + 3
    with threadpool_limits(threads), progress_bar(steps, progress) as step:
        return _Run(data, settings).carry_out(learners, step)


class _Run:
    def __init__(self, data: Dataset, settings: TrainOptions) -> None:
        self.data, self.settings = data, settings
        self.design = design_columns(data, settings)
        whole = split_rows(data, self.design, settings)
        check_split(data, whole, settings)
        self.roles = assign_roles(data, whole.fitted, settings)
        _require_features(self.roles)
        self.split = whole
        if settings.impute == "drop":
            self.split = Fold(*(complete_rows(self.roles, rows) for rows in whole))
            check_split(data, self.split, settings)
        self.dropped = len(data.rows) - sum(map(len, self.split))
        rows = self.split.fitted
        features, columns = used(self.roles, rows)
        self.rows = TrainingRows(features, columns, data.truth[rows], len(data.classes), settings)
        self.score = free_name(SCORE, list(data.columns))
        self.evaluator = ModelEvaluator(data, self.design, self.score, settings)
        self.evaluator.dry_run(rows)

    def carry_out(self, learners: Mapping[str, Learner], step: Step) -> Training:
        data, evaluator, (training, test) = self.data, self.evaluator, self.split
        step("profile")
        copies = find_copies(data, self.roles, training)
        profile = profile_of(data, self.roles, training, copies, self.settings)

        fits = CrossFit(self.rows, self._folds(copies), learners, step)
        held_out = training[fits.held_out]
        candidates = fits.models | fits.baselines
        evaluations = {
            n: evaluator.evaluate(held_out, each.shares) for n, each in candidates.items()
        }
        leaderboard = evaluator.leaderboard(evaluations)
        chosen = fits.models[leaderboard[0]["name"]]
        out_of_fold = evaluations[chosen.name]
        choice = evaluator.choose(out_of_fold) if isinstance(out_of_fold, Evaluation) else None

        step("importance")
        strengths = {each.name: profile[each.name]["auc"] for each in self.rows.features}
        importance = importances(fits, chosen, strengths)

        step(chosen.name)
        model, fit = self._refitted(chosen.name, learners[chosen.name])
        rule = replace(choice.rule, inputs=data.paths) if choice else None
        model = replace(
            model, calibrator=chosen.calibrator, rule=rule, score_name=self.score, inputs=data.paths
        )
        chosen.converged &= fit.converged
        best = best_rule(model.features, self.rows.columns, self.rows.labels, len(data.classes))[1]
        next(e for e in leaderboard if e["name"] == ONE_COLUMN)["column"] = best.feature.name

        shares = model._score_columns(used(self.roles, test)[1])
        numbers = np.repeat(np.arange(len(fits.folds)) + 1, [len(f.held_out) for f in fits.folds])
        return Training(
            model=model,
            estimator=fit.estimator,
            profile=profile,
            _leaderboard=leaderboard,
            importance=table_of(importance),
            out_of_fold=out_of_fold,
            choice=choice,
            test=evaluator.evaluate(test, shares, rule),
            test_predictions=predictions(data, model, test, shares, self.design),
            out_of_fold_predictions=predictions(
                data, model, held_out, chosen.shares, self.design, numbers
            ),
            _method=self._method(len(fits.folds), model),
            findings=(
                *self._about_test_rows(model),
                *profile.findings,
                *_about_models(fits, model, leaderboard, evaluator.shown[0]),
            ),
        )

    def _folds(self, copies: Copies) -> list[Fold]:
        rows = self.split.fitted
        groups = np.arange(len(rows)) if copies.by_chance else copies.lookalikes
        if "cluster" in self.design:
            groups = self.design["cluster"].values[rows]
        times = self.design["time"].values[rows] if "time" in self.design else None
        return make_folds(self.rows.labels, groups, times, self.settings)

    def _refitted(self, name: str, learner: Learner) -> tuple[Model, Fit]:
        everything = np.arange(len(self.rows.labels))
        features = self.rows.fitted_features(everything)
        training_set = self.rows.training_set(features, everything)
        fit = learn(learner, training_set)
        model = Model(
            name, str(self.data.target), self.data.classes, tuple(features), fit.predictor
        )
        if is_storable(model):
            verify(fit, training_set.matrix[:: len(training_set.matrix) // _VERIFIED_ROWS + 1])
        return model, fit

    def _method(self, folds: int, model: Model) -> dict[str, Any]:
        settings = self.settings
        by = next((role for role in ("time", "cluster") if role in self.design), None)
        return {
            "split": by or "stratified",
            "split_by": self.design[by].name if by else None,
            "training_rows": len(self.split.fitted),
            "test_rows": len(self.split.held_out),
            "folds": folds,
            "select": self.evaluator.select,
            "impute": settings.impute,
            "resample": settings.resample,
            "class_weight": settings.class_weight,
            "calibrate": model.calibrator and model.calibrator.kind,
            "seed": settings.seed,
        }

    def _about_test_rows(self, model: Model) -> Iterator[Finding]:
        data, (training, test) = self.data, self.split
        copies = find_copies(data, self.roles, np.r_[training, test])
        is_copy = np.isin(copies.groups[len(training) :], copies.groups[: len(training)])
        if is_copy.any() and not copies.by_chance:
            yield finding("duplicates_in_test", rows=int(is_copy.sum()), all=len(test))
        cluster = self.design.get("cluster")
        if cluster and (
            shared := int(np.isin(cluster.values[test], cluster.values[training]).sum())
        ):
            yield finding("clusters_in_test", rows=shared, all=len(test), column=cluster.name)
        if strange := [f.name for f in model.features if f.unseen(data.columns[f.name].take(test))]:
            yield finding("unseen_levels", columns=strange)
        if self.dropped:
            yield finding("incomplete_rows", rows=self.dropped, all=len(data.rows))


def _require_features(roles: Sequence[ColumnRole]) -> None:
    if not any(each.feature for each in roles):
        left_out = [
            f"{r.name!r} ({r.reason.replace('_', ' ')})" for r in roles if r.role == DROPPED
        ]
        raise InputError(
            f"There is no column to learn from; left out: {listing(left_out) or 'none'}. Add "
            f"columns, or give one a role with {flag('numeric')} or {flag('nominal')}."
        )


def _about_models(
    fits: CrossFit, model: Model, leaderboard: Sequence[Mapping[str, Any]], auc: str
) -> Iterator[Finding]:
    for name, cause in fits.failures.items():
        yield finding("fit_failed", model=name, cause=cause)
    if unsettled := [name for name, each in fits.models.items() if not each.converged]:
        yield finding("not_converged", models=unsettled)
    best = leaderboard[0]["metrics"][auc]
    simple = next(entry for entry in leaderboard if entry["name"] == ONE_COLUMN)
    if best["low"] <= 0.5:
        yield finding("no_better_than_chance", auc=best["value"])
    elif best["value"] <= simple["metrics"][auc]["value"]:
        yield finding("no_better_than_one_column", column=simple["column"])
    if isinstance(model.predictor, Neighbours):
        yield finding("stores_training_rows", rows=len(model.predictor.points))
    if not is_storable(model):
        yield finding("not_stored", model=model.name)
