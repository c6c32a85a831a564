"""Wherever scikit-learn takes one of its own scorers, Cutline's gives the same figures."""

import pickle
from copy import deepcopy

import numpy as np
import pytest
import sklearn
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import UnsetMetadataPassedError
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import f1_score, get_scorer, make_scorer, precision_recall_curve
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    TunedThresholdClassifierCV,
    cross_val_predict,
    cross_validate,
)
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import cutline
from cutline import InputError, ThresholdClassifier

X, Y = make_classification(300, 6, weights=[0.75], flip_y=0.1, random_state=0)
WORDS, THREE = np.array(["well", "ill"])[Y], np.array(list("bca"))[np.where(X[:, 0] > 1, 2, Y)]
WEIGHTS = np.random.default_rng(0).exponential(size=300) * (1 + 2 * Y)


def f1_of_ill(truth, predicted, pos_label, sample_weight=None):
    """Without `labels=`, for which LogisticRegressionCV fails on a scorer that has a pos_label."""
    return f1_score(truth, predicted, pos_label=pos_label, sample_weight=sample_weight)


PAIRS = {
    "mcc": (cutline.scorer("mcc"), get_scorer("matthews_corrcoef"), Y),
    "auc": (cutline.scorer("roc_auc"), get_scorer("roc_auc"), Y),
    "text": (cutline.scorer("f1", positive="ill"), make_scorer(f1_of_ill, pos_label="ill"), WORDS),
    "macro": (cutline.scorer("f1_macro"), get_scorer("f1_macro"), THREE),
    "loss": (cutline.scorer("log_loss"), get_scorer("neg_log_loss"), THREE),
}


@pytest.fixture(autouse=True)
def _one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture
def _routing():
    with sklearn.config_context(enable_metadata_routing=True):
        yield


def searched(scoring, labels):
    search = GridSearchCV(LogisticRegression(), {"C": [0.01, 1]}, scoring=scoring, cv=3)
    return search.fit(X, labels, sample_weight=WEIGHTS).cv_results_["mean_test_score"]


def stopped_early(scoring, labels):
    model = HistGradientBoostingClassifier(
        scoring=scoring, early_stopping=True, n_iter_no_change=2, max_iter=5, random_state=0
    )
    return model.fit(X, labels, sample_weight=WEIGHTS).validation_score_


def permuted(scoring, labels):
    model = LogisticRegression().fit(X, labels)
    options = {"n_repeats": 1, "random_state": 0, "sample_weight": WEIGHTS}
    return permutation_importance(model, X, labels, scoring=scoring, **options).importances


def along_a_path(scoring, labels):
    model = LogisticRegressionCV(
        Cs=[1e-6, 1], cv=3, scoring=scoring, l1_ratios=(0,), use_legacy_attributes=False
    )
    return model.fit(X, labels, sample_weight=WEIGHTS).scores_


@pytest.mark.parametrize("use", [searched, stopped_early, permuted, along_a_path])
@pytest.mark.parametrize("pair", PAIRS)
def test_it_gives_what_scikit_learns_own_gives(use, pair):
    ours, theirs, labels = PAIRS[pair]
    np.testing.assert_allclose(use(ours, labels), use(theirs, labels), atol=1e-12)


@pytest.mark.parametrize(
    ("ours", "theirs", "labels"),
    [PAIRS["mcc"], PAIRS["text"], (*PAIRS["macro"][:2], WORDS)],
    ids=["mcc", "text", "macro"],
)
def test_it_tunes_a_threshold(ours, theirs, labels):
    found, expected = (
        TunedThresholdClassifierCV(LogisticRegression(), scoring=each, cv=2, thresholds=15).fit(
            X, labels
        )
        for each in (ours, theirs)
    )
    assert found.best_threshold_ == expected.best_threshold_
    assert found.best_score_ == pytest.approx(expected.best_score_)
    assert found.predict(X).tolist() == expected.predict(X).tolist()


def test_an_average_over_two_classes():
    model = LogisticRegression().fit(X, Y)
    found = cutline.scorer("roc_auc_ovr")(model, X, Y)
    assert found == pytest.approx(get_scorer("roc_auc_ovr")(model, X, Y))


def test_a_metric_of_no_threshold_cannot_tune_one():
    with pytest.raises(InputError, match="same at every threshold"):
        TunedThresholdClassifierCV(LogisticRegression(), scoring=PAIRS["auc"][0]).fit(X, Y)


@pytest.mark.usefixtures("_routing")
def test_routed_weights_are_used_or_refused_and_never_ignored():
    model = LogisticRegression().set_fit_request(sample_weight=False)

    def run(**scoring):
        return cross_validate(model, X, Y, scoring=scoring, params={"sample_weight": WEIGHTS}, cv=3)

    with pytest.raises(UnsetMetadataPassedError, match=r"cutline\.scorer\('f1'\)"):
        run(f1=cutline.scorer("f1"))
    found = run(
        **{
            f"{who} {wanted}": make("f1").set_score_request(sample_weight=wanted)
            for who, make in (("ours", cutline.scorer), ("theirs", get_scorer))
            for wanted in (True, False)
        }
    )
    for wanted in (True, False):
        np.testing.assert_allclose(found[f"test_ours {wanted}"], found[f"test_theirs {wanted}"])
    assert not np.allclose(found["test_ours True"], found["test_ours False"])


@pytest.mark.usefixtures("_routing")
def test_costs_by_row_are_routed_under_any_name():
    scoring = cutline.scorer("cost", fp_cost=1).set_score_request(fn_cost="amount")
    found = cross_validate(
        LogisticRegression(), X, Y, scoring=scoring, params={"amount": WEIGHTS}, cv=KFold(3)
    )
    predicted = cross_val_predict(LogisticRegression(), X, Y, cv=KFold(3))
    costs = (predicted > Y) + (predicted < Y) * WEIGHTS
    np.testing.assert_allclose(found["test_score"], -costs.reshape(3, -1).mean(1))
    with pytest.raises(InputError, match="Did you mean 'sample_weight'"):
        scoring.set_score_request(sample_weights=True)
    with pytest.raises(InputError, match="must be one number"):
        cutline.scorer("cost", fn_cost=WEIGHTS)


@pytest.mark.usefixtures("_routing")
def test_copies_are_equal_and_keep_their_request():
    scoring = cutline.scorer("f2", positive="ill").set_score_request(sample_weight=True)
    search = GridSearchCV(LogisticRegression(), {}, scoring=scoring)
    copies = pickle.loads(pickle.dumps(scoring)), deepcopy(scoring), clone(search).scoring
    assert {scoring, *copies} == {scoring}
    assert scoring != cutline.scorer("f2", positive="ill")


def test_a_model_that_predicts_one_class_has_no_merit():
    model = DummyClassifier().fit(X, Y)
    assert [cutline.scorer(name)(model, X, Y) for name in ("precision", "mcc", "fdr")] == [0, 0, -1]
    assert np.isnan(cutline.scorer("roc_auc")(model, X, Y * 0))


@pytest.mark.parametrize(
    "model", [OneVsRestClassifier(LogisticRegression()), KNeighborsClassifier()]
)
def test_several_labels_a_row(model):
    labels = np.column_stack([Y, X[:, 0] > 0, X[:, 1] > 0])
    model.fit(X, labels)
    for ours, theirs in (("f1_macro", "f1_macro"), ("roc_auc_macro", "roc_auc")):
        assert cutline.scorer(ours)(model, X, labels) == pytest.approx(
            get_scorer(theirs)(model, X, labels)
        )


def best_weighted_f1(scores):
    precision, recall, _ = precision_recall_curve(Y, scores, sample_weight=WEIGHTS)
    return np.max(2 * precision * recall / (precision + recall + 1e-300))


def assert_chosen_with_weights(model, estimator, folds, groups=None, **params):
    scores = cross_val_predict(
        estimator, X, Y, groups=groups, cv=folds, params=params, method="predict_proba"
    )[:, 1]
    found = f1_score(Y, scores >= model.threshold_, sample_weight=WEIGHTS)
    assert found == pytest.approx(best_weighted_f1(scores))
    assert model.choice_.observed["f1"] == pytest.approx(found)
    np.testing.assert_allclose(
        model.predict_proba(X), clone(estimator).fit(X, Y, **params).predict_proba(X)
    )


def test_the_classifier_weighs_each_fit_and_the_threshold():
    pipeline, folds = make_pipeline(StandardScaler(), LogisticRegression()), KFold(3)
    more = {"standardscaler__sample_weight": WEIGHTS[::-1] ** 2}
    model = ThresholdClassifier(pipeline, cv=folds).fit(X, Y, sample_weight=WEIGHTS, **more)
    assert_chosen_with_weights(
        model, pipeline, folds, logisticregression__sample_weight=WEIGHTS, **more
    )
    with pytest.warns(UserWarning, match="only in the choice of the threshold"):
        model.set_params(estimator=KNeighborsClassifier()).fit(X, Y, sample_weight=WEIGHTS)
    assert_chosen_with_weights(model, KNeighborsClassifier(), folds)
    with pytest.raises(InputError, match="already fitted"):
        ThresholdClassifier(pipeline.fit(X, Y), cv="prefit").fit(X, Y, **more)


def test_the_classifier_follows_metadata_routing():
    groups, folds = np.arange(300) % 50, GroupKFold(3)
    with sklearn.config_context(enable_metadata_routing=True):
        with pytest.raises(UnsetMetadataPassedError):
            ThresholdClassifier(LogisticRegression()).fit(X, Y, sample_weight=WEIGHTS)
        inner = LogisticRegression().set_fit_request(sample_weight="for_fit")
        model = ThresholdClassifier(inner, cv=folds)
        with pytest.raises(TypeError, match="stray"):
            model.fit(X, Y, groups, stray=WEIGHTS)
        scoring = cutline.scorer("f1").set_score_request(sample_weight=True)
        search = GridSearchCV(model, {"seed": [0]}, scoring=scoring, cv=GroupKFold(2))
        search.fit(X, Y, groups=groups, sample_weight=WEIGHTS, for_fit=WEIGHTS[::-1])
    assert_chosen_with_weights(
        search.best_estimator_, LogisticRegression(), folds, groups, sample_weight=WEIGHTS[::-1]
    )
