import numpy as np
import pandas as pd
import pytest
from peers import SHARED, cases, close
from sklearn import metrics

import cutline

RNG = np.random.default_rng(0)
NAMES = np.array(["low", "mid", "high"])
TRUTH = RNG.choice(3, 500, p=[0.6, 0.3, 0.1])
CHANCES = np.exp(RNG.normal(size=(500, 3)) + 1.2 * np.eye(3)[TRUTH])
CHANCES /= CHANCES.sum(1, keepdims=True)
THEIR_NAMES = {"auc_ovr_macro": "roc_auc_macro", "auc_ovr_macro_weighted": "roc_auc_weighted"}


@pytest.mark.parametrize("case", cases("peers.json", "multiclass"))
def test_matches_yardstick(case):
    given, values = case["input"], {name: each["value"] for name, each in case["values"].items()}
    table = pd.read_csv(SHARED / given["file"])
    for prefix, weights in (("weighted_", table.Resample.str[-2:].astype(int)), ("", None)):
        found = cutline.evaluate("obs", given["classes"], data=table, weights=weights)
        hard = cutline.evaluate(
            "obs", predicted="pred", data=table, weights=weights, classes=given["classes"]
        )
        for name, value in values[f"{prefix}labels"].items():
            parts = value if isinstance(value, dict) else {None: value}
            for part, expected in parts.items():
                ours = f"{part}_{name.removeprefix('macro_')}" if part else name
                assert [found[ours], hard[ours]] == close([expected] * 2), ours
        for name, value in values[f"{prefix}scores"].items():
            # The peers clip the one probability that lies below 2**-52.
            assert found[THEIR_NAMES.get(name, name)] == close(
                value, 2e-4 if name == "log_loss" else 1e-9
            )
    assert round(found["log_loss"], 6) == 0.802188
    assert found.confusion.tolist() == values["confusion"]
    assert found["roc_auc_ovo"] == close(values["auc_hand_till"])
    assert found["brier"] == close(2 * values["brier_halved"])
    assert found["balanced_accuracy_macro"] == close(values["balanced_accuracy_ovr"])
    for row in found.to_dict()["per_class"]:
        expected = values["per_class"][row["class"]]
        assert (row["support"], row["roc_auc"]) == (
            expected.pop("support"),
            close(expected["roc_auc"]),
        )
        assert {name: found.binary(row["class"])[name] for name in expected} == close(expected)


def test_columns_are_matched_by_name_in_any_order():
    frame = pd.DataFrame(CHANCES, columns=NAMES)[["high", "low", "mid"]]
    for found in (
        cutline.evaluate(NAMES[TRUTH], frame),
        cutline.evaluate(NAMES[TRUTH], CHANCES, classes=NAMES),
    ):
        assert found["roc_auc_ovo"] == close(
            metrics.roc_auc_score(TRUTH, CHANCES, multi_class="ovo")
        )
        assert found["top_2_accuracy"] == close(metrics.top_k_accuracy_score(TRUTH, CHANCES))
        assert found["log_loss"] == close(metrics.log_loss(TRUTH, CHANCES))
        assert found["balanced_accuracy"] == close(
            metrics.balanced_accuracy_score(TRUTH, CHANCES.argmax(1))
        )
    one = cutline.evaluate(NAMES[TRUTH], frame, positive="mid")
    assert one["auc"] == close(metrics.roc_auc_score(TRUTH == 1, CHANCES[:, 1]))


@pytest.mark.parametrize(
    "name", ["f1_macro", "mcc", "kappa_quadratic", "roc_auc_ovo", "roc_auc_weighted", "log_loss"]
)
def test_intervals_agree_with_a_bootstrap_of_rows(name):
    rows = RNG.integers(0, 500, (300, 500))
    spread = np.std([cutline.metric(name, TRUTH[each], CHANCES[each]) for each in rows])
    copies = np.repeat(TRUTH, 3), np.repeat(CHANCES, 3, 0)
    for found in (
        cutline.evaluate(TRUTH, CHANCES),
        cutline.evaluate(*copies, cluster=np.arange(1500) // 3),
    ):
        _, low, high, _ = found.interval(name)
        assert high - low == pytest.approx(2 * 1.96 * spread, rel=0.15)


def test_classes_that_are_never_predicted_or_never_seen():
    found = cutline.evaluate(list("aabbc"), predicted=list("aabab"), classes=list("abcd"))
    assert found["precision_macro"] == close((2 / 3 + 1 / 2 + 0) / 3)
    about = {finding.code: finding.values.get("labels") for finding in found.findings}
    assert (about["class_never_predicted"], about["class_left_out"]) == (["c"], ["d"])
    assert found.most_confused[0] == {"actual": "b", "predicted": "a", "count": 1, "share": 0.5}
    assert found.to_dict()["per_class"][2]["precision"] is None


def test_a_perfect_model_still_has_width():
    found = cutline.evaluate(TRUTH, np.eye(3)[TRUTH])
    for name, estimate in found.to_dict()["metrics"].items():
        assert estimate["low"] < estimate["high"], name


def test_slices_and_checks():
    found = cutline.evaluate(TRUTH, CHANCES, by=np.arange(500) % 2)
    assert found.slices[1]["mcc"] == close(
        metrics.matthews_corrcoef(TRUTH[1::2], CHANCES[1::2].argmax(1))
    )
    assert cutline.check(found, "f1_macro >= 0.4").passed
    assert cutline.check(found, "accuracy >= 0.9").status == "failed"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cutline.evaluate(NAMES[TRUTH], CHANCES), "which class each is for"),
        (
            lambda: cutline.evaluate(NAMES[TRUTH], {"low": CHANCES[:, 0], "mid": CHANCES[:, 1]}),
            "'high' have no score column",
        ),
        (lambda: cutline.evaluate(TRUTH, CHANCES, classes=[0, 1]), "2 classes for 3"),
        (lambda: cutline.evaluate(TRUTH, CHANCES, threshold=0.5), "one class against the rest"),
        (lambda: cutline.evaluate(TRUTH, CHANCES)["f1"], "f1_macro"),
        (lambda: cutline.evaluate(NAMES[TRUTH], predicted=NAMES[TRUTH])["kappa_linear"], "order"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(cutline.InputError, match=message):
        call()


def test_classes_of_three_rows_get_at_least_the_unbiased_variance():
    truth = np.arange(900) // 3
    predicted = np.where(np.arange(900) % 3 == 0, (truth + 1) % 300, truth)
    _, low, high, _ = cutline.evaluate(truth, predicted=predicted).interval("balanced_accuracy")
    error = np.sqrt(2 / 3 * 1 / 3 / (3 - 1) / 300)
    assert 2 * 1.96 * error < high - low < 1.3 * 2 * 1.96 * error
