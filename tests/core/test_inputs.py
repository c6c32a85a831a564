import pickle

import brute
import numpy as np
import pandas as pd
import pytest

import cutline

LABELS, SCORES = [0, 1, 0, 1, 1], [0.1, 0.8, 0.6, 0.4, 0.9]
AUC = 5 / 6


def test_results_do_not_change_with_the_callers_arrays():
    labels, scores = brute.binormal(50)
    weights, groups, costs = np.ones(50), np.arange(50) % 2, np.ones(50)
    options = {"weights": weights, "by": groups, "fn_cost": costs, "cluster": groups}
    expected = cutline.evaluate(labels, scores, **options).to_dict()
    plain_auc = cutline.metric("auc", labels, scores)
    evaluation, plain = (
        cutline.evaluate(labels, scores, **options),
        cutline.evaluate(labels, scores),
    )
    for array in (labels, scores, weights, groups, costs):
        array[:] = 0
    assert evaluation.to_dict() == expected
    assert plain["auc"] == plain_auc


def test_results_cannot_be_changed():
    evaluation = cutline.evaluate(LABELS, SCORES)
    with pytest.raises(AttributeError):
        evaluation.threshold = 0.1
    with pytest.raises(ValueError, match="read-only"):
        evaluation.sweep()["tp"][0] = 9


def test_the_inputs_are_left_as_they_were():
    labels, scores = brute.binormal(300_000)
    before = scores.copy()
    cutline.metric("auc", labels, scores)
    assert (scores == before).all()


@pytest.mark.parametrize(
    ("labels", "positive"),
    [(LABELS, None), (["a", "b", "a", "b", "b"], "b"), (["no", "yes", "no", "yes", "yes"], None)],
)
def test_predict_proba_gives_its_positive_column(labels, positive):
    matrix = np.c_[1 - np.array(SCORES), SCORES]
    assert cutline.evaluate(labels, matrix, positive=positive)["auc"] == pytest.approx(AUC)


def test_predict_proba_with_the_first_class_as_positive():
    matrix = np.c_[1 - np.array(SCORES), SCORES]
    evaluation = cutline.evaluate(LABELS, matrix, positive=0)
    assert (evaluation["auc"], evaluation["tp"], evaluation["fp"]) == (pytest.approx(AUC), 1, 1)


def test_hard_predictions_alone_and_beside_scores():
    predicted = ["no", "YES", "no", "yes", "no"]
    labels = ["Yes" if each else "No" for each in LABELS]
    alone = cutline.evaluate(labels, predicted=predicted)
    assert alone.confusion.to_dict() == {"tp": 2, "fp": 0, "fn": 1, "tn": 2}
    assert "roc_auc" not in alone.to_dict()["metrics"]
    both = cutline.evaluate(labels, SCORES, predicted=predicted)
    assert (both["fp"], both.at(0.5)["fp"], both["auc"]) == (0, 1, pytest.approx(AUC))


def test_one_against_the_rest():
    evaluation = cutline.evaluate(["a", "b", "c", "b", "b"], SCORES, positive="b", one_vs_rest=True)
    assert evaluation["auc"] == pytest.approx(AUC)
    assert evaluation.to_dict()["negative"] == "not b"


def test_dropped_rows_are_counted():
    labels, scores = ["yes", "NA", "no", None, "yes", "no"], [0.9, 0.1, 0.2, 0.3, None, 0.95]
    evaluation = cutline.evaluate(labels, scores, drop_missing=True)
    assert (evaluation.rows, evaluation.to_dict()["dropped"], evaluation["auc"]) == (3, 3, 0.5)
    assert "rows_dropped" in [finding.code for finding in evaluation.findings]


def test_unused_categories_are_not_classes():
    labels = pd.Categorical(["ill" if each else "well" for each in LABELS], ["x", "well", "ill"])
    assert cutline.metric("auc", labels, SCORES, positive="ill") == pytest.approx(AUC)


def test_case_is_kept_where_it_is_the_meaning():
    genotypes = ["AA", "Aa", "aa", "Aa"]
    assert cutline.evaluate(genotypes, predicted=genotypes).classes == ("AA", "Aa", "aa")


def test_probabilities_of_the_negative_class():
    flipped = cutline.evaluate(LABELS, 1 - np.array(SCORES), lower_is_positive=True)
    assert flipped["brier"] == pytest.approx(brute.everything(LABELS, SCORES, 0.5)["brier"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cutline.metric("recal", LABELS, SCORES), "Did you mean 'recall'"),
        (lambda: cutline.evaluate(LABELS, SCORES, weight=[1] * 5), "Did you mean 'weights'"),
        (lambda: cutline.evaluate(LABELS), "Give scores"),
        (lambda: cutline.metric("f1", np.array([0, 2]), np.ones(2)), "must be named"),
        (lambda: cutline.metric("f1", np.array([0, 1]), np.array([0, 1.5])), "no default"),
        (
            lambda: cutline.metric("f1", np.array([0, 1]), np.array([2, np.nan]), threshold=1),
            "missing",
        ),
        (lambda: cutline.evaluate(LABELS, SCORES, cluster=[7] * 5), "has one value"),
        (lambda: cutline.evaluate(LABELS, SCORES, weights=[1e200] * 5), "too extreme"),
        (lambda: cutline.evaluate(LABELS, predicted=LABELS, exclusive=True), "about scores"),
        (lambda: cutline.evaluate(LABELS, [0.5]), "5 rows but 'scores' has 1"),
        (lambda: cutline.evaluate("y", "p"), "pass data="),
        (lambda: cutline.evaluate(SCORES, LABELS), "5 classes"),
        (
            lambda: cutline.evaluate(np.arange(1e5) / 1e5, np.arange(1e5)),
            "more than 1,000 different",
        ),
        (lambda: cutline.evaluate([0, 1, 2, 1, 0], SCORES, positive=1), r"2 \(1\).*one_vs_rest"),
        (lambda: cutline.evaluate(LABELS, SCORES, one_vs_rest=True), "needs positive="),
        (lambda: cutline.evaluate(LABELS, np.c_[SCORES, SCORES]), "do not sum to 1"),
        (lambda: cutline.evaluate(LABELS, SCORES, counts=[1.5] * 5), "5 fractional values"),
        (lambda: cutline.evaluate(LABELS, SCORES, weights=[0] * 5), "no rows with a weight"),
        (lambda: cutline.evaluate(LABELS, SCORES, threshold=float("nan")), "must be a number"),
        (lambda: cutline.evaluate(LABELS, SCORES, confidence=95), "between 0.5 and 1"),
        (lambda: cutline.metric("f1_macro", LABELS, SCORES), "For two classes, ask for f1,"),
        (lambda: cutline.evaluate(LABELS, SCORES, prevalence=5), "0.05 for 5%"),
        (lambda: cutline.evaluate([1, 1], [0.2, 0.3], prevalence=0.1), "only one"),
        (lambda: cutline.evaluate(LABELS, SCORES, predicted=LABELS, threshold=0.2), "Give one"),
        (lambda: cutline.metric("f1", LABELS, [5, 1, 2, 3, 4]), "no default threshold"),
        (lambda: cutline.metric("brier", LABELS, [5, 1, 2, 3, 4]), "needs probabilities"),
        (lambda: cutline.metric("auc", LABELS, predicted=LABELS), "needs scores"),
        (lambda: cutline.metric("cost", LABELS, SCORES), "needs fp_cost"),
        (lambda: cutline.evaluate(LABELS, SCORES).sweep(metrics="auc"), "same at every threshold"),
        (lambda: cutline.evaluate(LABELS, SCORES).interval("f1", "wilson"), "for proportions"),
        (lambda: cutline.evaluate(pd.Series(LABELS), pd.Series(SCORES)[::-1]), "different indexes"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(cutline.InputError, match=message):
        call()


def test_results_travel_between_processes():
    labels, scores = brute.binormal(200)
    evaluation = cutline.evaluate(labels, scores, by=np.arange(200) % 2)
    for result in (
        evaluation,
        evaluation.choose("top_left", require="f3 >= 0.1"),
        evaluation.sweep(),
        cutline.compare(labels, {"a": scores, "b": 1 - scores}),
        cutline.evaluate(np.arange(9) % 3, np.eye(3)[np.arange(9) // 3]),
    ):
        expected = result.to_dict()
        assert pickle.loads(pickle.dumps(result)).to_dict() == expected


def test_labels_in_scientific_notation_are_whole_numbers_but_codes_are_not():
    written = ["0.000000000000000000e+00", "1.000000000000000000e+00", "0E+00", "1E+00"]
    assert cutline.metric("roc_auc", written, [0.1, 0.4, 0.5, 0.8]) == 0.75
    codes = ["1E1", "10", "2E5"]
    assert cutline.evaluate(codes, predicted=codes).classes == (10, "1E1", "2E5")


def test_classes_are_called_as_the_labels_spell_them():
    evaluation = cutline.evaluate([0, 1, 1, 1], predicted=[False, False, False, True])
    assert list(map(repr, evaluation.classes)) == ["0", "1"]
