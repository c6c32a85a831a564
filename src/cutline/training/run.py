"""`train`: split the table, cross-validate, choose a model, refit it and test it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.table import table_of
from cutline.common.errors import InputError
from cutline.common.parallel import thread_count
from cutline.common.types import Array, Label, Names, Record, Values
from cutline.data.columns import Column
from cutline.data.declaring import takes
from cutline.data.option_values import flag
from cutline.text.formats import listing
from cutline.training.column_roles import (
    DROPPED,
    ColumnRole,
    assign_roles,
    complete_rows,
    feature_columns,
    without_keys,
)
from cutline.training.crossfit import CrossFit, TrainingRows
from cutline.training.dataset import Dataset, read_dataset
from cutline.training.duplicates import value_codes
from cutline.training.features import Feature
from cutline.training.importance import importances
from cutline.training.learners import ONE_COLUMN, Learner, find_learners
from cutline.training.model import Model
from cutline.training.one_column import best_rule
from cutline.training.predictions import predictions
from cutline.training.predictors import Neighbours
from cutline.training.profile import finding, profile_of
from cutline.training.progress import Step, progress_bar
from cutline.training.related_rows import RelatedRows, find_related
from cutline.training.selection import ModelEvaluator
from cutline.training.splitting import Fold, check_classes, checked_split, make_folds, split_rows
from cutline.training.storage import is_storable
from cutline.training.train_options import TrainOptions
from cutline.training.training import Training

_WORTH_THREADS = 20_000  # rows. Below this, threads mostly wait for each other.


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
    ordinal: Names | Mapping[str, Sequence[Label] | None] | None = None,
    first_letter: Names | Mapping[str, int] | None = None,
    bands: Names | Mapping[str, Sequence[object]] | None = None,
    dates: Names | None = None,
    drop: Names | None = None,
    zero_is_missing: Names | None = None,
    classes: Iterable[Label] | None = None,
    keep_together: bool = True,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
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
    data = read_dataset(source, target, settings, needs_positive=True)
    check_classes(data)
    threads = thread_count() if len(data.rows) >= _WORTH_THREADS else 1
    steps = settings.folds * len(learners) + 3
    with threadpool_limits(threads), progress_bar(steps, progress) as step:
        return _train(data, learners, step)


def _train(data: Dataset, learners: Mapping[str, Learner], step: Step) -> Training:
    related = find_related(data, assign_roles(data, np.arange(len(data.rows))))
    data = replace(data, groups=related.groups)
    training, test = split_rows(data)
    roles = without_keys(assign_roles(data, training), related.identifiers)
    features = _features(roles)
    if data.settings.impute == "drop":
        training, test = checked_split(data, *(complete_rows(roles, r) for r in (training, test)))
    columns, labels = feature_columns(roles, training), data.labels[training]
    rows = TrainingRows(features, columns, labels, len(data.classes), data.settings)
    evaluator = ModelEvaluator(data)
    evaluator.dry_run(training)

    step("profile")
    profile = profile_of(data, roles, training, related)

    fits = CrossFit(rows, make_folds(data, training), learners, step)
    held_out = training[fits.held_out]
    candidates = fits.models | fits.baselines
    evaluations = {n: evaluator.evaluate(held_out, each.probs) for n, each in candidates.items()}
    leaderboard = evaluator.leaderboard(evaluations)
    name = leaderboard[0]["name"]
    chosen, out_of_fold = fits.models[name], evaluations[name]
    choice = evaluator.choose(out_of_fold) if isinstance(out_of_fold, Evaluation) else None

    step("importance")
    importance = importances(fits, chosen, {f.name: profile[f.name]["auc"] for f in features})

    step(name)
    features, fit = rows.refit(learners[name])
    chosen.converged &= fit.converged
    model = Model(
        name=name,
        target=str(data.target),
        classes=data.classes,
        features=tuple(features),
        predictor=fit.predictor,
        calibrator=chosen.calibrator,
        rule=replace(choice.rule, inputs=data.paths) if choice else None,
        score_name=evaluator.score_name,
        inputs=data.paths,
    )
    one_column = next(entry for entry in leaderboard if entry["name"] == ONE_COLUMN)
    one_column["column"] = best_rule(features, columns, labels, rows.classes).feature.name

    probs = model._score_columns(feature_columns(roles, test))
    return Training(
        model=model,
        estimator=fit.estimator,
        profile=profile,
        _leaderboard=leaderboard,
        importance=table_of(importance),
        out_of_fold=out_of_fold,
        choice=choice,
        test=evaluator.evaluate(test, probs, model.rule),
        test_predictions=predictions(data, model, test, probs),
        out_of_fold_predictions=predictions(data, model, held_out, chosen.probs, fits.fold + 1),
        _method=_method(
            data, related, Fold(training, test), len(fits.folds), evaluator.select, model
        ),
        findings=(
            *_test_findings(data, related, training, test, model, feature_columns(roles, test)),
            *profile.findings,
            *_model_findings(fits, model, leaderboard[0], one_column, evaluator.shown[0]),
        ),
    )


def _method(
    data: Dataset, related: RelatedRows, split: Fold, folds: int, select: str, model: Model
) -> Record:
    """How the model was trained, for the summary and the report."""
    by = next((role for role in ("time", "cluster") if role in data.design), None)
    return {
        "split": by or ("stratified" if related.groups is None else "groups"),
        "split_by": data.design[by].name if by else None,
        "entity_keys": list(related.keys),
        "groups_copies": related.has_copies,
        "training_rows": len(split.fitted),
        "test_rows": len(split.held_out),
        "folds": folds,
        "select": select,
        "impute": data.settings.impute,
        "resample": data.settings.resample,
        "class_weight": data.settings.class_weight,
        "calibrate": model.calibrator and model.calibrator.kind,
        "seed": data.settings.seed,
    }


def _test_findings(
    data: Dataset,
    related: RelatedRows,
    training: Array,
    test: Array,
    model: Model,
    read: Sequence[Column],
) -> Iterator[Finding]:
    """Reasons why the test rows' figures may not hold for new data."""

    def shared(codes: Array) -> int:
        return int(np.isin(codes[test], codes[training][codes[training] > 0]).sum())

    if related.copies is not None and (rows := shared(related.copies)):
        yield finding("duplicates_in_test", rows=rows, all=len(test))
    if "time" in data.design:
        stated = [name for name, role in data.reserved.items() if role == "cluster"]
        for name in (*stated, *related.keys):
            if rows := shared(value_codes(data.columns[name])):
                yield finding("clusters_in_test", rows=rows, all=len(test), column=name)
    pairs = zip(model.features, read, strict=True)
    if unseen := [
        f.name for f, column in pairs if f.unseen(data.columns[f.name].take(test), column)
    ]:
        yield finding("unseen_levels", columns=unseen)
    if dropped := len(data.rows) - len(training) - len(test):
        yield finding("incomplete_rows", rows=dropped, all=len(data.rows))


def _features(roles: Sequence[ColumnRole]) -> list[Feature]:
    """The columns to learn from, of which there must be one."""
    if features := [each.feature for each in roles if each.feature]:
        return features
    left_out = [f"{r.name!r} ({r.reason.replace('_', ' ')})" for r in roles if r.role == DROPPED]
    raise InputError(
        f"There is no column to learn from; left out: {listing(left_out) or 'none'}. Add "
        f"columns, or give one a role with {flag('numeric')} or {flag('nominal')}."
    )


def _model_findings(
    fits: CrossFit, model: Model, chosen: Record, one_column: Record, auc: str
) -> Iterator[Finding]:
    """`chosen` and `one_column` are rows of the leaderboard, and `auc` names their AUC."""
    for name, cause in fits.failures.items():
        yield finding("fit_failed", model=name, cause=cause)
    if unsettled := [name for name, each in fits.models.items() if not each.converged]:
        yield finding("not_converged", models=unsettled)
    best = chosen["metrics"][auc]
    if best["low"] <= 0.5:
        yield finding("no_better_than_chance", auc=best["value"])
    elif best["value"] <= one_column["metrics"][auc]["value"]:
        yield finding("no_better_than_one_column", column=one_column["column"])
    if isinstance(model.predictor, Neighbours):
        yield finding("stores_training_rows", rows=len(model.predictor.points))
    if not is_storable(model):
        yield finding("not_stored", model=model.name)
