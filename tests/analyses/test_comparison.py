import brute
import numpy as np
import pytest
from peers import SHARED, cases, close, evaluation
from sklearn.metrics import average_precision_score, brier_score_loss, f1_score

import cutline

LABELS, GOOD = brute.binormal(600, gap=1.6)
NOISE = np.random.default_rng(1).random((2, 600))
WORSE, WORST = 0.6 * GOOD + 0.4 * NOISE[0], 0.3 * GOOD + 0.7 * NOISE[1]


@pytest.mark.parametrize("case", cases("peers.json", "paired"))
def test_paired_tests_match_r(case):
    given, delong, mcnemar = case["input"], *(each["value"] for each in case["values"].values())
    auc, accuracy = cutline.compare(
        given["label"], given["scores"], data=SHARED / given["file"], positive=given["positive"],
        threshold=given["thresholds"], metrics=["auc", "accuracy"],
    ).differences  # fmt: skip
    assert [auc["low"], auc["high"], auc["p"]] == close([*delong["difference_ci95"], delong["p"]])
    assert accuracy["p"] == close(mcnemar["exact_p"])
    found = accuracy["mcnemar"]
    assert (found["only_a"], found["only_b"]) == (
        mcnemar["only_first_correct"],
        mcnemar["only_second_correct"],
    )
    for form in ("corrected", "uncorrected"):
        assert found[form] == close(mcnemar[form])


@pytest.mark.parametrize("case", cases("peers.json", "unpaired"))
def test_unpaired_delong_matches_proc(case):
    slices = evaluation(case["input"], by=case["input"]["group"]).slices
    found, expected = (
        slices.auc_difference(*case["input"]["groups"]),
        case["values"]["delong_unpaired"]["value"],
    )
    for name in ("statistic", "df", "p"):
        assert found[name] == close(expected[name])


def test_verdicts_and_holms_correction():
    comparison = cutline.compare(
        LABELS, {"worse": WORSE, "good": GOOD, "worst": WORST}, metrics="auc"
    )
    assert comparison.best == "good"
    rows = sorted(comparison.differences, key=lambda row: row["p"])
    expected = np.maximum.accumulate([3 * rows[0]["p"], 2 * rows[1]["p"], rows[2]["p"]])
    assert [row["p_adjusted"] for row in rows] == pytest.approx(expected, rel=1e-12, abs=0)
    assert cutline.compare(LABELS, {"a": WORST, "b": GOOD}, metrics="brier").best == "b"


def test_a_model_cannot_be_told_from_itself_run_backwards():
    comparison = cutline.compare(
        LABELS, {"a": GOOD, "b": -GOOD}, lower_is_positive=["b"], threshold={"b": -0.5}
    )
    assert "cannot tell them apart" in comparison.verdict
    assert {(row["value"], row["p"]) for row in comparison.differences} == {(0, 1)}


@pytest.mark.parametrize(
    ("name", "statistic"),
    [
        ("f1", lambda y, s: f1_score(y, s >= 0.5)),
        ("ap", average_precision_score),
        ("brier", brier_score_loss),
    ],
)
def test_differences_agree_with_a_paired_bootstrap_of_rows(name, statistic):
    rows = np.random.default_rng(0).integers(0, 600, (300, 600))
    spread = np.std([statistic(LABELS[r], GOOD[r]) - statistic(LABELS[r], WORSE[r]) for r in rows])
    copies = [np.repeat(each, 4) for each in (LABELS, GOOD, WORSE)]
    for (labels, a, b), cluster in (((LABELS, GOOD, WORSE), None), (copies, np.arange(2400) // 4)):
        (row,) = cutline.compare(
            labels, {"a": a, "b": b}, metrics=name, cluster=cluster
        ).differences
        assert row["value"] == pytest.approx(statistic(LABELS, GOOD) - statistic(LABELS, WORSE))
        assert row["high"] - row["low"] == pytest.approx(2 * 1.96 * spread, rel=0.15)


def test_counts_equal_repeated_rows():
    counts = np.arange(600) % 3 + 1
    labels, a, b = (np.repeat(each, counts) for each in (LABELS, GOOD, WORSE))
    expected = cutline.compare(labels, {"a": a, "b": b}).differences
    found = cutline.compare(LABELS, {"a": GOOD, "b": WORSE}, counts=counts).differences
    for ours, theirs in zip(found, expected, strict=True):
        assert [ours["low"], ours["p"]] == pytest.approx([theirs["low"], theirs["p"]], rel=1e-5)


def test_a_matched_operating_point():
    scores = {"a": GOOD, "b": WORSE}
    matched = cutline.compare(LABELS, scores, match="flag_rate")
    assert matched["b"].confusion.flagged == np.count_nonzero(GOOD >= 0.5)
    for model in cutline.compare(LABELS, scores, match="recall=80%").models.values():
        assert model["tp"] == np.ceil(0.8 * LABELS.sum())
