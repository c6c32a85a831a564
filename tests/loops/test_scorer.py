"""Wherever scikit-learn takes one of its own scorers, Cutline's gives the same figures."""

import pickle
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import UnsetMetadataPassedError
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import f1_score, get_scorer, make_scorer, precision_recall_curve
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    RepeatedKFold,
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
    "either class": (cutline.scorer("mcc"), get_scorer("matthews_corrcoef"), WORDS),
    "either column": (cutline.scorer("neg_log_loss"), get_scorer("neg_log_loss"), WORDS),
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
    [PAIRS["mcc"], PAIRS["text"], (*PAIRS["macro"][:2], WORDS), PAIRS["either class"]],
    ids=["mcc", "text", "macro", "either class"],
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


@pytest.mark.usefixtures("_routing")
def test_it_tunes_a_threshold_with_routed_weights():
    """This reads the most of scikit-learn's private members, and fails if they change."""
    model = LogisticRegression().set_fit_request(sample_weight=False)
    found, expected = (
        TunedThresholdClassifierCV(
            model, scoring=make("f1").set_score_request(sample_weight=True), cv=2, thresholds=15
        ).fit(X, Y, sample_weight=WEIGHTS)
        for make in (cutline.scorer, get_scorer)
    )
    assert found.best_threshold_ == expected.best_threshold_
    assert found.best_score_ == pytest.approx(expected.best_score_)


def test_an_average_over_two_classes():
    model = LogisticRegression().fit(X, Y)
    found = cutline.scorer("roc_auc_ovr")(model, X, Y)
    assert found == pytest.approx(get_scorer("roc_auc_ovr")(model, X, Y))


@pytest.mark.parametrize("labels", [WORDS, Y + 1])
def test_the_positive_class_is_asked_for_only_where_it_matters(labels):
    model = LogisticRegression().fit(X, labels)
    for name in ("accuracy", "balanced_accuracy", "roc_auc", "neg_brier_score"):
        expected = get_scorer(name)(LogisticRegression().fit(X, Y), X, Y)
        assert cutline.scorer(name)(model, X, labels) == pytest.approx(expected)
    matters = ("f1", "npv", "lift", "average_precision", "partial_auc", "recall@precision=0.5")
    for scoring in (
        *map(cutline.scorer, matters),
        cutline.scorer("accuracy", threshold=0.3),
        cutline.scorer("brier", prevalence=0.1),
        cutline.scorer("cost", fp_cost=1),
    ):
        with pytest.raises(InputError, match=rf"must be named.*\({Y.sum()}\)"):
            scoring(model, X, labels)


@pytest.mark.parametrize("labels", [Y, THREE])
def test_a_sure_mistake_leaves_forests_comparable(labels):
    model = RandomForestClassifier(2, random_state=0).fit(X, labels)
    expected = get_scorer("neg_log_loss")(model, X, labels)
    assert cutline.scorer("log_loss")(model, X, labels) == pytest.approx(expected)


def test_a_class_that_the_fit_did_not_see_counts_as_missed():
    model = LogisticRegression().fit(X[THREE != "b"], THREE[THREE != "b"])
    for name in ("accuracy", "f1_macro", "matthews_corrcoef"):
        expected = get_scorer(name)(model, X, THREE)
        assert cutline.scorer(name)(model, X, THREE) == pytest.approx(expected)
    with pytest.raises(InputError, match="not among the classes"):
        cutline.scorer("f1_macro")(model, X, WORDS)


def test_a_gap_in_the_labels_is_no_class():
    model, known = LogisticRegression().fit(X, WORDS), WEIGHTS < 5
    for labels in (np.where(known, WORDS, "?"), pd.Series(WORDS, dtype="string").where(known)):
        for scoring in (cutline.scorer("accuracy"), cutline.scorer("f1", positive="ill")):
            with pytest.raises(InputError, match="missing values"):
                scoring(model, X, labels)


def test_an_average_has_no_positive_class():
    with pytest.raises(InputError, match="Leave out positive=, or ask for one class's f1"):
        cutline.scorer("f1_macro", positive=1)(LogisticRegression().fit(X, Y), X, Y)


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_an_average_over_two_classes_at_a_threshold(average):
    model = LogisticRegression().fit(X, WORDS)
    is_flagged = model.predict_proba(X)[:, 0] >= 0.2
    expected = f1_score(Y, is_flagged, average=average, sample_weight=WEIGHTS)
    scoring = cutline.scorer(f"f1_{average}", positive="ill", threshold=0.2)
    assert scoring(model, X, WORDS, WEIGHTS) == pytest.approx(expected)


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


def test_costs_by_row_stay_with_their_rows():
    folds, model = KFold(3, shuffle=True, random_state=0), LogisticRegression()
    amounts = np.where(X[:, 1] > 0, 20.0, 0.1)
    scores = cross_val_predict(model, X, Y, cv=folds, method="predict_proba")[:, 1]

    def cost_at(threshold):
        return np.mean(np.where(scores >= threshold, 1 - Y, Y * amounts))

    plain = ThresholdClassifier(model, minimize="cost", fp_cost=1, cv=folds)
    stated = clone(plain).set_params(fn_cost=amounts)
    with sklearn.config_context(enable_metadata_routing=True):
        routed = GridSearchCV(plain, {}, cv=2).fit(X, Y, fn_cost=amounts).best_estimator_
    for each in (plain.fit(X, Y, fn_cost=amounts), stated.fit(X, Y), routed):
        assert cost_at(each.threshold_) == pytest.approx(min(map(cost_at, scores)))
        assert each.choice_.observed["cost"] == pytest.approx(cost_at(each.threshold_))
        assert each.predict(X).tolist() == (each.predict_proba(X)[:, 1] >= each.threshold_).tolist()
    with pytest.raises(InputError, match="both to the classifier and to fit"):
        stated.fit(X, Y, fn_cost=amounts)
    with pytest.raises(ValueError, match="inconsistent numbers of samples"):
        stated.fit(X[:200], Y[:200])


def test_a_repeated_splitter_counts_each_row_once():
    def chosen(folds):
        return ThresholdClassifier(LogisticRegression(), require="recall >= 0.7", cv=folds).fit(
            X, Y
        )

    folds = list(RepeatedKFold(n_splits=3, n_repeats=3, random_state=0).split(X))
    once, again, varied = chosen(folds[:3]), chosen(folds[:3] * 5), chosen(folds)
    # Five copies taken as new rows would certify a recall of 0.747, and not 0.797.
    assert again.choice_.observed["recall"] == pytest.approx(
        once.choice_.observed["recall"], abs=0.015
    )
    assert "these 9 folds" in " ".join(str(varied.choice_).split())
    recalls = [
        np.mean(scores[Y == 1, 1] >= varied.threshold_)
        for start in (0, 3, 6)
        for scores in [
            cross_val_predict(
                LogisticRegression(), X, Y, cv=folds[start : start + 3], method="predict_proba"
            )
        ]
    ]
    assert varied.choice_.observed["recall"] == pytest.approx(np.mean(recalls))
