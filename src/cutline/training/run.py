"""`train`: split the table, cross-validate, choose a model, refit it and test it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.card_reference import with_reference
from cutline.analyses.shared.table import Table
from cutline.common.errors import InputError
from cutline.common.parallel import thread_count
from cutline.common.types import Array, Label, Names, Values
from cutline.data.columns import Column
from cutline.data.declaring import takes
from cutline.data.labels import class_array
from cutline.data.option_values import flag
from cutline.training.column_roles import (
    DROPPED,
    ColumnRole,
    assign_roles,
    complete_rows,
    feature_columns,
    without_keys,
)
from cutline.training.coverage import Coverage
from cutline.training.crossfit import CrossFit
from cutline.training.dataset import Dataset, read_dataset
from cutline.training.encoded import Encoder
from cutline.training.features import Feature
from cutline.training.importance import importances
from cutline.training.learners import ONE_COLUMN, Learner, find_learners, for_wide_table
from cutline.training.method_record import fitting_record, split_record
from cutline.training.model import Model
from cutline.training.model_reference import reference_of_classes
from cutline.training.predictions import predictions
from cutline.training.profile import profile_of
from cutline.training.progress import Step, progress_bar
from cutline.training.related_rows import RelatedRows, find_related
from cutline.training.run_findings import (
    coverage_findings,
    leak_findings,
    model_findings,
    shared_day_findings,
)
from cutline.training.selection import ModelEvaluator
from cutline.training.splitting import Fold, check_classes, checked_split, make_folds, split_rows
from cutline.training.train_options import TrainOptions, flags
from cutline.training.training import Training
from cutline.training.training_error_phrases import ERRORS
from cutline.training.training_phrases import TRAINING
from cutline.training.training_rows import TrainingRows
from cutline.training.training_table import TrainingTable, training_table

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
    threshold: float | None = None,
    test: object = None,
    stratify: bool = True,
    test_size: float = 0.2,
    folds: int = 5,
    cluster: str | None = None,
    time: str | None = None,
    weights: str | None = None,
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
    learners = find_learners(settings)
    if target is None:
        raise InputError(ERRORS.say("no_target", option=flag("target")))
    data = read_dataset(source, target, settings, needs_positive=True)
    check_classes(data)
    learners |= for_wide_table(settings, len(data.rows), len(data.columns))
    threads = thread_count() if len(data.rows) >= _WORTH_THREADS else 1
    steps = settings.folds * len(learners) + 3
    with threadpool_limits(threads), progress_bar(steps, progress) as step:
        return _train(data, learners, step)


def _train(data: Dataset, learners: Mapping[str, Learner], step: Step) -> Training:
    related = find_related(data, assign_roles(data, _rows_before_split(data)))
    tied = _tying_within_tables(data, related)
    data = replace(data, groups=tied.groups)
    training, test = split_rows(data)
    roles = without_keys(assign_roles(data, training), related.identifiers)
    features = _features(roles)
    data.require_in_test(each.name for each in features)
    if data.settings.impute == "drop":
        training, test = checked_split(data, *(complete_rows(roles, r) for r in (training, test)))
    split, test_columns = Fold(training, test), feature_columns(roles, test)
    columns = feature_columns(roles, training)
    rows = TrainingRows(data, training, features, columns, data.labels[training])
    evaluator = ModelEvaluator(data)
    evaluator.dry_run(training)
    if data.is_test is not None:
        _check_test_table(rows, test, test_columns)

    step("profile")
    # With a separate test table, nothing was kept on one side, and other findings say so.
    profile = profile_of(data, roles, training, related if data.is_test is None else RelatedRows())

    fits = CrossFit(rows, make_folds(data, training), learners, step)
    held_out, rule = training[fits.held_out], evaluator.stated_rule()
    evaluations = {
        name: evaluator.evaluate(held_out, each.probs, rule, each.raw.argmax(1))
        for name, each in (fits.models | fits.baselines).items()
    }
    leaderboard = evaluator.leaderboard(evaluations)
    one_column = next(entry for entry in leaderboard if entry["name"] == ONE_COLUMN)
    one_column["column"] = max(fits.alone, key=fits.alone.__getitem__)
    name = leaderboard[0]["name"]
    chosen, out_of_fold = fits.models[name], evaluations[name]
    choice = reference = None
    if not isinstance(out_of_fold, Evaluation):
        reference = reference_of_classes(out_of_fold, evaluator.score_name)
    elif rule is None:
        choice = evaluator.choose(out_of_fold)
        rule = choice.rule
    else:
        rule = with_reference(rule, out_of_fold._scorecard, None)

    step("importance")
    importance = importances(fits, chosen)

    step("refit", model=name)
    features, fit, fitted_labels = fits.refit(name, learners[name])
    model = Model(
        name=name,
        target=str(data.target),
        classes=data.classes,
        features=tuple(features),
        predictor=fit.predictor,
        calibrator=chosen.calibrator,
        rule=replace(rule, inputs=data.paths) if rule else None,
        score_name=evaluator.score_name,
        balances_decisions=evaluator.balances_decisions,
        reference=reference,
        inputs=data.paths,
    )

    auc = evaluator.untimed_auc(held_out, chosen.probs, out_of_fold)
    tested, cross_fitted = (
        model._score_columns(test_columns),
        model._decide(chosen.raw, chosen.probs),
    )
    return Training(
        model=model,
        estimator=fit.estimator,
        profile=profile,
        _leaderboard=leaderboard,
        importance=training_table(importance),
        class_counts=_class_counts(data, split, fitted_labels),
        out_of_fold=out_of_fold,
        choice=choice,
        test=evaluator.evaluate(test, tested.probs, model.rule, tested.chosen),
        test_predictions=predictions(data, model, test, tested),
        out_of_fold_predictions=predictions(data, model, held_out, cross_fitted, fits.fold + 1),
        _encoder=Encoder(rows, features, test, test_columns),
        _method={
            **split_record(data, tied, split, len(fits.folds)),
            **fitting_record(data, model, fit, evaluator.select),
        },
        findings=(
            *leak_findings(data, related, split),
            *shared_day_findings(rows, test_columns),
            *coverage_findings(data, split, model, test_columns),
            *profile.findings,
            *model_findings(fits, model, auc, one_column["column"]),
        ),
    )


def _rows_before_split(data: Dataset) -> Array:
    return np.arange(len(data.rows)) if data.is_test is None else np.flatnonzero(~data.is_test)


def _tying_within_tables(data: Dataset, related: RelatedRows) -> RelatedRows:
    """No ties, if they only pair a training row with a row of a separate test table."""
    if data.is_test is None or related.groups is None:
        return related
    return related if np.bincount(2 * related.groups + data.is_test).max() > 1 else RelatedRows()


def _features(roles: Sequence[ColumnRole]) -> list[Feature]:
    """The columns to learn from, of which there must be one."""
    if features := [each.feature for each in roles if each.feature]:
        return features
    dropped = [each for each in roles if each.role == DROPPED]
    left_out = [f"{each.name!r} ({TRAINING.say(f'reason.{each.reason}')})" for each in dropped]
    columns = left_out or [ERRORS.say("none")]
    raise InputError(ERRORS.say("no_features", columns=columns, **flags("numeric", "nominal")))


def _check_test_table(rows: TrainingRows, test: Array, read: Sequence[Column]) -> None:
    """Refuse, before any fitting, a test table that `apply` would refuse."""
    pairs = zip(rows.fitted_features(rows.every_row), rows.columns, strict=True)
    coverage = Coverage([feature.with_coverage(column) for feature, column in pairs])
    coverage.add([rows.data.columns[each.name].take(test) for each in rows.features], read)
    try:
        coverage.check()
    except InputError as error:
        raise InputError(ERRORS.say("about_test_table", error=error)) from None


def _class_counts(data: Dataset, split: Fold, fitted_labels: Array) -> Table:
    parts = {"training": data.labels[split.fitted]}
    if data.settings.resample:
        parts["resampled"] = fitted_labels
    parts["test"] = data.labels[split.held_out]
    counts = {key: np.bincount(each, minlength=len(data.classes)) for key, each in parts.items()}
    return TrainingTable({"class": class_array(data.classes), **counts})
