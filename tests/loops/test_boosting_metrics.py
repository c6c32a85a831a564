"""With the real libraries: the logged values are scikit-learn's, and the best round is kept."""

import pickle
from functools import partial

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.datasets import make_classification

import cutline
from cutline import InputError

REASON = "install the extra `frameworks`"
xgboost = pytest.importorskip("xgboost", reason=REASON)
lightgbm = pytest.importorskip("lightgbm", reason=REASON)

X, Y = make_classification(600, 6, n_informative=4, weights=[0.7], flip_y=0.2, random_state=1)
THREE = np.where(X[:, 0] + np.sin(np.arange(600)) > 1, 2, Y)
WEIGHTS = np.random.default_rng(0).exponential(size=600).astype(np.float32)
FIT, HELD = slice(300), slice(300, None)
ROUNDS, PATIENCE = 25, 4


def logistic(margins, labels):
    chances = expit(margins) if margins.ndim == 1 else softmax(margins, 1)
    hits = labels if margins.ndim == 1 else np.eye(3)[labels.astype(int)]
    return chances - hits, chances * (1 - chances)


def native_objective(margins, rows):
    return logistic(margins, rows.get_label())


def plain_objective(labels, margins):
    return logistic(margins, labels)


def xgboost_native(name, labels, weights, custom, **options):
    metric = cutline.xgboost_metric(name, **options)
    fit, held = (
        xgboost.DMatrix(X[rows], labels[rows], weight=weights and WEIGHTS[rows], nthread=1)
        for rows in (FIT, HELD)
    )
    settings = {"objective": "binary:logistic", "nthread": 1}
    if labels.max() > 1:
        settings |= {"objective": "multi:softprob", "num_class": 3}
    model = xgboost.train(
        settings,
        fit,
        ROUNDS,
        evals=[(held, "held")],
        obj=native_objective if custom else None,
        custom_metric=metric,
        early_stopping_rounds=PATIENCE,
        evals_result=(log := {}),
        verbose_eval=False,
    )
    best = model.best_iteration
    return log["held"][metric.__name__], best, model.predict(held, iteration_range=(0, best + 1))


def xgboost_estimator(name, labels, weights, custom, **options):
    metric = cutline.xgboost_metric(name, **options)
    model = xgboost.XGBClassifier(
        n_estimators=ROUNDS, eval_metric=metric, early_stopping_rounds=PATIENCE, n_jobs=1
    )
    if custom:
        model.set_params(objective=plain_objective)
    model.fit(
        X[FIT],
        labels[FIT],
        eval_set=[(X[HELD], labels[HELD])],
        sample_weight_eval_set=weights and [WEIGHTS[HELD]],
        verbose=False,
    )
    scores = model.predict_proba(X[HELD])
    log = model.evals_result()["validation_0"][metric.__name__]
    return log, model.best_iteration, scores if labels.max() > 1 else scores[:, 1]


def lightgbm_native(name, labels, weights, custom, **options):
    metric = cutline.lightgbm_metric(name, **options)
    fit, held = (
        lightgbm.Dataset(X[rows], labels[rows], weight=weights and WEIGHTS[rows])
        for rows in (FIT, HELD)
    )
    settings = {"objective": "binary", "metric": "None", "verbose": -1, "num_threads": 1}
    if labels.max() > 1:
        settings |= {"objective": "multiclass", "num_class": 3}
    settings |= {"learning_rate": 0.3} | ({"objective": native_objective} if custom else {})
    callbacks = [
        lightgbm.early_stopping(PATIENCE, verbose=False),
        lightgbm.record_evaluation(log := {}),
    ]
    model = lightgbm.train(settings, fit, ROUNDS, [held], feval=metric, callbacks=callbacks)
    scores = model.predict(X[HELD], num_threads=1)
    if custom:
        scores = expit(scores) if scores.ndim == 1 else softmax(scores, 1)
    return log["valid_0"][metric.__name__], model.best_iteration - 1, scores


def lightgbm_estimator(name, labels, weights, custom, **options):
    metric = cutline.lightgbm_metric(name, **options)
    model = lightgbm.LGBMClassifier(
        n_estimators=ROUNDS, learning_rate=0.3, metric="None", verbose=-1, n_jobs=1
    )
    if custom:
        model.set_params(objective=plain_objective)
    model.fit(
        X[FIT],
        labels[FIT],
        eval_X=X[HELD],
        eval_y=labels[HELD],
        eval_sample_weight=weights and [WEIGHTS[HELD]],
        eval_metric=metric,
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )
    margins = model.booster_.predict(X[HELD], raw_score=True, num_threads=1)
    scores = expit(margins) if margins.ndim == 1 else softmax(margins, 1)
    return model.evals_result_["valid_0"][metric.__name__], model.best_iteration_ - 1, scores


def of_predictions(function, **options):
    def value(labels, scores, **weights):
        predicted = scores >= 0.5 if scores.ndim == 1 else scores.argmax(1)
        return function(labels, predicted * 1, **options, **weights)

    return value


def recall_at_precision(labels, scores, **weights):
    precision, recall, _ = metrics.precision_recall_curve(labels, scores, **weights)
    return recall[precision >= 0.6].max()


def last_class_auc(labels, scores, **weights):
    return metrics.roc_auc_score(labels == 2, scores[:, 2], **weights)


def macro_f1_at_30(labels, scores, **weights):
    return metrics.f1_score(labels, scores >= 0.3, average="macro", **weights)


CASES = [
    ("average_precision", {}, Y, metrics.average_precision_score, np.argmax),
    ("recall@precision=0.6", {}, Y, recall_at_precision, np.argmax),
    ("mcc", {}, Y, of_predictions(metrics.matthews_corrcoef), np.argmax),
    ("f1", {"positive": 0}, Y, of_predictions(metrics.f1_score, pos_label=0), np.argmax),
    ("f1_macro", {}, Y, of_predictions(metrics.f1_score, average="macro"), np.argmax),
    ("f1_macro", {"threshold": 0.3}, Y, macro_f1_at_30, np.argmax),
    ("brier", {}, Y, metrics.brier_score_loss, np.argmin),
    ("f1_macro", {}, THREE, of_predictions(metrics.f1_score, average="macro"), np.argmax),
    ("roc_auc_macro", {}, THREE, partial(metrics.roc_auc_score, multi_class="ovr"), np.argmax),
    ("roc_auc", {"positive": 2}, THREE, last_class_auc, np.argmax),
    ("log_loss", {}, THREE, metrics.log_loss, np.argmin),
]
INTERFACES = [xgboost_native, xgboost_estimator, lightgbm_native, lightgbm_estimator]


@pytest.mark.parametrize("train", INTERFACES)
@pytest.mark.parametrize(("weights", "custom"), [(True, False), (None, True)])
def test_the_best_round_is_kept_and_its_value_is_right(train, weights, custom):
    for name, options, labels, function, best_of in CASES:
        log, best, scores = train(name, labels, weights, custom, logits=custom, **options)
        assert best == best_of(log), name
        assert len(set(log)) > 1, name
        expected = function(labels[HELD], scores, sample_weight=weights and WEIGHTS[HELD])
        assert log[best] == pytest.approx(expected, abs=2e-6), name


@pytest.mark.parametrize("train", INTERFACES)
def test_margins_are_not_taken_for_probabilities(train):
    with pytest.raises(InputError, match="logits=True"):
        train("f1", Y, None, True)
    with pytest.raises(InputError, match="probabilities already"):
        train("log_loss", THREE, None, False, logits=True)


def test_hard_classes_and_several_labels():
    metric = pickle.loads(pickle.dumps(cutline.xgboost_metric("f1_macro")))
    for labels, settings in (
        (THREE, {"objective": "multi:softmax", "num_class": 3}),
        (np.column_stack([Y, THREE == 2]), {"objective": "binary:logistic"}),
    ):
        rows = xgboost.DMatrix(X, labels, nthread=1)
        model = xgboost.train(settings | {"nthread": 1}, rows, 2)
        expected = metrics.f1_score(labels, model.predict(rows).round(), average="macro")
        assert metric(model.predict(rows), rows)[1] == pytest.approx(expected)


def test_one_class_among_hard_classes():
    predicted = np.roll(THREE, 1)
    found = cutline.xgboost_metric("recall", positive=2)(THREE, predicted * 1.0)
    assert found == pytest.approx(metrics.recall_score(THREE == 2, predicted == 2))


def test_one_metric_at_two_thresholds_has_two_logs():
    rows, log = lightgbm.Dataset(X, Y), {}
    both = [cutline.lightgbm_metric("f1"), cutline.lightgbm_metric("f1", threshold=0.3)]
    settings = {"objective": "binary", "metric": "None", "verbose": -1, "num_threads": 1}
    callbacks = [lightgbm.record_evaluation(log)]
    scores = lightgbm.train(settings, rows, 5, [rows], feval=both, callbacks=callbacks).predict(X)
    assert {name: values[-1] for name, values in log["training"].items()} == pytest.approx(
        {
            "f1": metrics.f1_score(Y, scores >= 0.5),
            "f1_threshold_0.3": metrics.f1_score(Y, scores >= 0.3),
        }
    )


def test_mistakes_are_named():
    with pytest.raises(InputError, match="from 0 to 1"):
        cutline.lightgbm_metric("f1", positive="ill")(Y, expit(X[:, 0]))
    with pytest.raises(InputError, match="neither better high nor better low"):
        cutline.xgboost_metric("flag_rate")
