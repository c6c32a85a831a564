import pickle

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve, recall_score
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    ShuffleSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import estimator_checks_generator

import cutline
from cutline import InputError, ThresholdClassifier

X, Y = make_classification(400, 6, weights=[0.75], flip_y=0.1, random_state=0)
Y3 = np.where(X[:, 0] > 1, 2, Y)


def best_f1(labels, scores):
    precision, recall, _ = precision_recall_curve(labels, scores)
    return np.max(2 * precision * recall / (precision + recall + 1e-300))


@pytest.mark.parametrize(
    ("ours", "theirs", "labels"),
    [
        *((name, name, Y) for name in ("f1", "recall", "roc_auc", "average_precision")),
        *((name, name, Y3) for name in ("accuracy", "f1_macro", "roc_auc_ovo")),
        ("f1_macro", "f1_macro", Y),
        ("top_2_accuracy", "top_k_accuracy", Y3),
        ("brier", "neg_brier_score", Y),
        ("log_loss", "neg_log_loss", Y3),
    ],
)
def test_scorers_agree_with_scikit_learns(ours, theirs, labels):
    found, expected = (
        cross_val_score(LogisticRegression(), X, labels, scoring=scoring, cv=3)
        for scoring in (cutline.scorer(ours), theirs)
    )
    np.testing.assert_allclose(found, expected)


def test_a_scorer_follows_the_positive_class_and_threshold():
    words = np.array(["well", "ill"])[Y]
    model = LinearSVC().fit(X, words)
    found = cutline.scorer("recall", positive="ill", threshold=-0.3)(model, X, words)
    assert found == recall_score(Y, -model.decision_function(X) >= -0.3)
    with pytest.raises(InputError, match="positive class must be named"):
        cutline.scorer("recall")(model, X, words)
    with pytest.raises(InputError, match="Did you mean 'recall'"):
        cutline.scorer("recal")


def test_a_scorer_works_in_other_processes():
    searches = [
        GridSearchCV(LogisticRegression(), {"C": [0.05, 1]}, scoring=scoring, n_jobs=jobs).fit(X, Y)
        for scoring, jobs in ((cutline.scorer("mcc"), 2), ("matthews_corrcoef", 1))
    ]
    assert searches[0].best_score_ == pytest.approx(searches[1].best_score_)


@pytest.mark.parametrize("estimator", [LogisticRegression(), LinearSVC()], ids=str)
@pytest.mark.filterwarnings("ignore")
def test_estimator_checks_pass(estimator):
    ran = 0
    for instance, check in estimator_checks_generator(ThresholdClassifier(estimator)):
        name = check.func.__name__
        # That one wants `predict` to cut probabilities at 0.5. scikit-learn excuses its own
        # TunedThresholdClassifierCV from it too.
        is_excused = name == "check_classifiers_train" and hasattr(estimator, "predict_proba")
        if not is_excused and "array_api" not in name:
            check(instance)
            ran += 1
    assert ran > 40


def test_the_search_is_exact_on_out_of_fold_scores():
    groups, folds = np.arange(400) % 50, GroupKFold(4)
    model = ThresholdClassifier(LogisticRegression(), maximize="f1", cv=folds).fit(X, Y, groups)
    scores = cross_val_predict(
        LogisticRegression(), X, Y, groups=groups, cv=folds, method="predict_proba"
    )[:, 1]
    assert f1_score(Y, scores >= model.threshold_) == pytest.approx(best_f1(Y, scores))
    copy = pickle.loads(pickle.dumps(model))
    assert copy.predict(X).tolist() == (model.predict_proba(X)[:, 1] >= model.threshold_).tolist()


def test_a_fitted_estimator_is_used_as_it_is():
    words = np.array(["well", "ill"])[Y]
    fitted = LinearSVC().fit(X[:200], words[:200])
    for given, options in ((fitted, {"cv": "prefit"}), (FrozenEstimator(fitted), {})):
        model = ThresholdClassifier(given, positive="ill", **options).fit(X[200:], words[200:])
        found = f1_score(words[200:], model.predict(X[200:]), pos_label="ill")
        assert found == pytest.approx(best_f1(Y[200:], -fitted.decision_function(X[200:])))


def test_requirements_are_met_or_refused():
    model = ThresholdClassifier(LogisticRegression(), require="recall >= 0.8").fit(X, Y)
    assert recall_score(Y, model.predict(X)) >= 0.8
    assert model.choice_.guarantee == {"confidence": 0.95, "exact": False}
    with pytest.raises(cutline.NoThresholdError):
        model.set_params(require="precision >= 0.999").fit(X, Y)
    with pytest.raises(InputError, match="more than once"):
        model.set_params(cv=ShuffleSplit(5, random_state=0)).fit(X, Y)
