"""No class is merged, invented or given another's scores."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, recall_score, roc_auc_score

import cutline
from cutline import InputError

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(300) < 0.4
CHANCE = np.clip(0.35 * TRUTH + 0.65 * RANDOM.random(300), 0.01, 0.99).round(2)
GUESS = CHANCE >= 0.5
LEVELS = np.array(["low", "very high", "high"])
LEVEL = RANDOM.integers(0, 3, 300)
SCORES = np.eye(3)[LEVEL] * 0.4 + RANDOM.random((300, 3))


@pytest.fixture(params=[None, "1KB"], ids=["memory", "engine"])
def evaluate(request, tmp_path):
    def of(columns, *arguments, **options):
        pd.DataFrame(columns).to_csv(tmp_path / "rows.csv", index=False)
        return cutline.evaluate(
            *arguments, data=tmp_path / "rows.csv", memory=request.param, **options
        )

    return of


@pytest.mark.parametrize(
    "form", ["{}", "p_{}", ".pred_{}", "{} (prob)", "P(y={})", "Prob{}", "p_{}_cal"]
)
def test_score_columns_keep_the_classes_that_they_are_named_after(form):
    scores = {form.format(name): SCORES[:, place] for place, name in enumerate(LEVELS)}
    found = cutline.evaluate(LEVELS[LEVEL], scores, classes=["low", "high", "very high"])
    assert found.classes == ("low", "high", "very high")
    assert cutline.evaluate(LEVELS[LEVEL], scores)["accuracy"] == found["accuracy"]
    assert found["accuracy"] == pytest.approx(accuracy_score(LEVEL, SCORES.argmax(1)))


def test_columns_that_are_only_numbered_follow_the_stated_order_unless_in_doubt():
    for labels, scores, classes in (
        (LEVEL + 1, pd.DataFrame(SCORES), [1, 2, 3]),
        (2 - LEVEL, SCORES, [2, 1, 0]),
        (LEVEL, pd.DataFrame(SCORES).add_prefix("p"), [2, 1, 0]),
    ):
        found = cutline.evaluate(labels, scores, classes=classes)
        assert found["accuracy"] == pytest.approx(accuracy_score(LEVEL, SCORES.argmax(1)))
    with pytest.raises(InputError, match="their classes or only their places"):
        cutline.evaluate(LEVEL, pd.DataFrame(SCORES), classes=[2, 1, 0])


def test_a_column_is_not_given_to_another_class():
    with pytest.raises(InputError, match=r"'high' is named after one class.*gives it to 'low'"):
        cutline.evaluate(
            LEVELS[LEVEL], dict(zip(("high", "b", "c"), SCORES.T, strict=True)), classes=LEVELS
        )


@pytest.mark.parametrize("sure", [1, 100])
def test_confidence_in_the_predicted_class_is_refused_and_can_be_converted(evaluate, sure):
    table = {"y": TRUTH, "guess": GUESS, "s": (np.maximum(CHANCE, 1 - CHANCE) * sure).round(2)}
    with pytest.raises(
        InputError, match=r"confidence in the predicted class.*--score-of predicted"
    ):
        evaluate(table, "y", "s", predicted="guess")
    converted = cutline.evaluate("y", "s", predicted="guess", data=table, score_of="predicted")
    assert converted["roc_auc"] == pytest.approx(roc_auc_score(TRUTH, CHANCE))
    as_given = evaluate(table, "y", "s", predicted="guess", score_of="positive")
    assert as_given["roc_auc"] == pytest.approx(roc_auc_score(TRUTH, table["s"]))


@pytest.mark.parametrize("cut", [0.3, 0.45, 0.7])
def test_such_confidence_is_known_at_any_cut_and_makes_no_rule(evaluate, cut):
    table = {"y": TRUTH, "guess": cut <= CHANCE, "s": np.where(cut <= CHANCE, CHANCE, 1 - CHANCE)}
    with pytest.raises(InputError, match="confidence in the predicted class"):
        evaluate(table, "y", "s", predicted="guess")
    choice = cutline.evaluate(
        "y", "s", predicted="guess", data=table, score_of="predicted"
    ).choose()
    assert "converted s" in str(choice)
    with pytest.raises(InputError, match="unconverted"):
        _ = choice.rule


def test_a_filter_finds_a_class_that_apply_guarded(evaluate):
    table = {"y": TRUTH, "s": CHANCE, "guess": np.where(GUESS, "'+ve", "'-ve")}
    assert evaluate(table, "y", "s", where="guess != +ve").rows == (~GUESS).sum()


def test_high_scores_that_agree_with_the_predictions_are_taken_as_they_are(evaluate):
    found = evaluate(
        {"y": TRUTH, "guess": GUESS, "s": 0.5 + CHANCE / 2}, "y", "s", predicted="guess"
    )
    assert found["roc_auc"] == pytest.approx(roc_auc_score(TRUTH, CHANCE))


@pytest.mark.parametrize("mark", ["NA", "?", "1:?", "<NA>", "#N/A", "null", "."])
def test_a_mark_for_no_label_is_no_class(evaluate, mark):
    labels = np.where(np.arange(300) < 20, mark, LEVELS[LEVEL])
    table, one = {"y": labels, "s": SCORES[:, 0]}, {"positive": "low", "one_vs_rest": True}
    with pytest.raises(InputError, match=r"20 missing values.*is a class, list every class"):
        evaluate(table, "y", "s", **one)
    kept = evaluate(table, "y", "s", drop_missing=True, **one)
    assert kept["roc_auc"] == pytest.approx(roc_auc_score(LEVEL[20:] == 0, SCORES[20:, 0]))
    assert evaluate(table, "y", "s", classes=[*LEVELS, mark], **one).rows == 300
    for pair in ((labels, LEVELS[LEVEL]), (LEVELS[LEVEL], labels)):
        many = cutline.evaluate(pair[0], predicted=pair[1], drop_missing=True)
        assert (many.rows, len(many.classes), many["accuracy"]) == (280, 3, 1)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("A a B b", 4),
        ("A a other", 3),
        ("M m F", 3),
        ("Y y N n", 2),
        ("No no Yes YES", 2),
        ("+ve '+ve -ve '-ve", 2),
    ],
)
def test_which_spellings_are_one_class(labels, classes):
    names = labels.split()
    positive = {"positive": names[0]} if classes == 2 else {}
    assert len(cutline.evaluate(names, predicted=names, **positive).classes) == classes


@pytest.mark.parametrize(
    "more", [{}, {"positive": "Poor"}, {"positive": "Poor", "one_vs_rest": True}]
)
def test_predictions_with_other_names(evaluate, more):
    table = {"y": np.where(TRUTH, "Poor", "Good"), "test": np.where(GUESS, "positive", "negative")}
    with pytest.raises(InputError, match=r"share no class.*--predicted-positive") as refusal:
        evaluate(table, "y", predicted="test", **more)
    assert "one-vs-rest" not in str(refusal.value)
    found = evaluate(table, "y", predicted="test", positive="Poor", predicted_positive="positive")
    assert found["sensitivity"] == pytest.approx(recall_score(TRUTH, GUESS))


def test_codings_that_share_one_number_are_not_three_classes():
    for more in ({}, {"positive": 2, "one_vs_rest": True}):
        with pytest.raises(InputError, match="share only one class"):
            cutline.evaluate(TRUTH + 1, predicted=GUESS * 1, **more)
    found = cutline.evaluate(TRUTH + 1, predicted=GUESS * 1, positive=2, predicted_positive=1)
    assert found["accuracy"] == pytest.approx(accuracy_score(TRUTH, GUESS))


def test_argmax_is_advised_only_for_one_hot_rows():
    with pytest.raises(InputError, match="argmax"):
        cutline.evaluate(LEVEL, predicted=np.eye(3)[LEVEL])
    with pytest.raises(InputError, match=r"one of predictions for each\.$"):
        cutline.evaluate(LEVEL, predicted=SCORES > 0.7)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize(
    ("options", "comparison"),
    [({}, ">="), ({"exclusive": True}, ">"), ({"lower_is_positive": True}, "<=")],
)
def test_a_chosen_threshold_splits_alike_at_every_width(dtype, options, comparison):
    for low in np.arange(1, 99) / 100:
        for high in (dtype(low + 0.01), np.nextafter(dtype(low), dtype(1))):
            scores = np.array([low, high], dtype)
            labels = [1, 0] if "lower_is_positive" in options else [0, 1]
            choice = cutline.evaluate(labels, scores, **options).choose("f1")
            rule = cutline.Rule(choice.threshold, comparison)
            for form in (scores, scores.tolist(), [float(str(each)) for each in scores]):
                assert rule.flags(form).tolist() == labels


@pytest.mark.parametrize("option", ["threshold", "fp_cost", "prevalence"])
def test_a_number_of_401_digits_is_refused(option):
    with pytest.raises(InputError, match="too many digits"):
        cutline.evaluate(TRUTH, CHANCE, **{option: 10**400})
