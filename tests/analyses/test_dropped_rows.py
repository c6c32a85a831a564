import json

import brute
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import cutline

LABELS, SCORES = brute.binormal(3000)
FLAGGED = SCORES >= 0.5
AT_RANDOM = np.random.default_rng(3).random(3000) < 0.3


def without(labels=False, scores=False, **options):
    rows = np.where(labels, np.nan, LABELS), np.where(scores, np.nan, SCORES)
    return cutline.evaluate(*rows, drop_missing=True, **options)


@pytest.mark.parametrize("guarantee", [True, False])
def test_labels_for_flagged_rows_alone_show_precision_but_not_recall(guarantee):
    evaluation = without(labels=~FLAGGED)
    assert evaluation["recall"] == 1
    for require in ("recall >= 0.9", "f1 >= 0.7", "auc >= 0.55", "recall@precision=0.5 >= 0.9"):
        result = cutline.check(evaluation, require, guarantee=guarantee)
        assert result.status == "inconclusive", require
        assert "could overturn" in result.summary()
    assert cutline.check(evaluation, "precision >= 0.6", guarantee=guarantee).passed
    assert cutline.check(evaluation, "specificity >= 0.5").status == "inconclusive"


def test_the_bounds_are_those_of_the_worst_and_the_best_labels():
    (row,) = cutline.check(without(labels=~FLAGGED), "recall >= 0.1").to_dict()["checks"]
    caught = (LABELS & FLAGGED).sum()
    assert row["low"] == pytest.approx(stats.beta.ppf(0.05, caught, (~FLAGGED).sum() + 1))
    assert (row["high"], row["status"]) == (1, "passed")


def test_positives_with_no_score_count_as_missed():
    unscored = LABELS & AT_RANDOM
    evaluation, caught = without(scores=unscored), (LABELS & FLAGGED & ~unscored).sum()
    (row,) = cutline.check(evaluation, "recall >= 0.1").to_dict()["checks"]
    assert row["low"] == pytest.approx(stats.beta.ppf(0.05, caught, LABELS.sum() - caught + 1))
    threshold = evaluation.choose(require="recall >= 0.6").threshold
    assert (~unscored & (threshold <= SCORES))[LABELS].mean() > 0.6


def test_rows_that_are_missing_at_random_cost_only_their_number():
    evaluation = without(labels=AT_RANDOM)
    complete = cutline.evaluate(LABELS[~AT_RANDOM], SCORES[~AT_RANDOM])
    found, expected = (cutline.check(e, "recall >= 0.4").to_frame() for e in (evaluation, complete))
    assert found.equals(expected)
    assert [each.code for each in evaluation.findings] == ["rows_dropped"]


def test_a_guarantee_is_not_given_on_the_labelled_rows_alone():
    evaluation = without(labels=~FLAGGED)
    with pytest.raises(cutline.NoThresholdError, match="could overturn") as caught:
        evaluation.choose(require="recall >= 0.8")
    assert caught.value.details["more_rows"] is None
    assert evaluation.choose(require="precision >= 0.5").threshold >= 0.5


def test_a_comparison_gives_no_verdict_that_they_could_overturn():
    models = {"a": SCORES, "b": SCORES[::-1]}
    both = cutline.compare(np.where(FLAGGED, LABELS, np.nan), models, drop_missing=True)
    assert (both.best, "could overturn" in both.verdict) == (None, True)
    assert (
        cutline.compare(np.where(AT_RANDOM, LABELS, np.nan), models, drop_missing=True).best == "a"
    )


def test_several_classes():
    truth = np.arange(900) % 3
    predicted = np.where(np.arange(900) % 20 == 0, (truth + 1) % 3, truth)
    for missing, status in ((predicted == 2, "inconclusive"), (np.arange(900) % 7 == 0, "passed")):
        labels = np.where(missing, np.nan, truth)
        evaluation = cutline.evaluate(labels, predicted=predicted, drop_missing=True)
        assert cutline.check(evaluation, "accuracy >= 0.85").status == status
        assert cutline.check(evaluation.binary(0), "recall >= 0.85").status == status


def test_every_result_reports_them():
    evaluation, rows = without(labels=AT_RANDOM, by=FLAGGED), AT_RANDOM.sum()
    models = {"a": SCORES, "b": SCORES**2}
    for result in (
        evaluation,
        evaluation.slices,
        evaluation.sweep([0.5]),
        evaluation.calibration(),
        evaluation.gains(),
        evaluation.net_benefit([0.1]),
        evaluation.choose("f1"),
        cutline.check(evaluation, "accuracy >= 0.1"),
        cutline.compare(np.where(AT_RANDOM, np.nan, LABELS), models, drop_missing=True),
    ):
        assert f"Rows left out for a missing value: {rows:,}." in " ".join(result.summary().split())
        assert f'"dropped": {rows}' in json.dumps(result.to_dict())


@pytest.mark.parametrize("command", [["sweep", "--csv"], ["plot", "roc", "-o", "{}/roc.png"]])
def test_output_with_no_place_for_them_says_it_beside(command, cli, tmp_path):
    path = tmp_path / "rows.csv"
    pd.DataFrame({"y": [0, 1, None, 1], "s": [0.1, 0.9, 0.5, 0.4]}).to_csv(path, index=False)
    words = [each.format(tmp_path) for each in command]
    status, _, errors = cli(*words, path, "--label", "y", "--score", "s", "--drop-missing")
    assert (status, "missing value: 1." in errors) == (0, True)


@pytest.mark.parametrize("memory", [None, "0KB"])
@pytest.mark.parametrize(
    ("options", "require"),
    [({"weights": "amount"}, "recall >= 0.3"), ({"fn_cost": "amount"}, "cost <= 1")],
)
def test_a_few_heavy_or_costly_rows_could_overturn_it(options, require, memory, tmp_path):
    few, path = np.arange(3000) % 100 == 0, tmp_path / "rows.parquet"
    for amount, status in ((1, "passed"), (1000, "inconclusive")):
        rows = {"y": np.where(few, np.nan, LABELS), "s": SCORES, "amount": np.where(few, amount, 1)}
        pd.DataFrame(rows).to_parquet(path)
        found = cutline.evaluate("y", "s", data=path, drop_missing=True, memory=memory, **options)
        assert cutline.check(found, require).status == status


@pytest.mark.parametrize("memory", [None, "0KB"])
def test_a_slice_that_lost_every_row_is_inconclusive(memory, tmp_path):
    group, path = np.arange(3000) % 3, tmp_path / "rows.parquet"
    rows = {"y": LABELS, "s": np.where(group == 2, np.nan, SCORES), "g": group, "a": SCORES[::-1]}
    pd.DataFrame(rows).to_parquet(path)
    found = cutline.evaluate(
        "y", "s", data=path, by=["g", "a:q2"], drop_missing=True, memory=memory
    )
    result = cutline.check(found, "recall >= 0.2")
    unsettled = [row["slice"] for row in result.to_dict()["checks"] if row["status"] != "passed"]
    assert (result.status, unsettled) == ("inconclusive", [{"g": 2}])


@pytest.mark.parametrize("exclusive", [False, True])
@pytest.mark.parametrize(
    "scores", [np.float16([0.3, 0.2]), np.uint64([7, 0]), np.int8([-127, -128])]
)
def test_a_guaranteed_threshold_flags_no_dropped_row_below_the_kept_ones(scores, exclusive):
    labels, column = np.r_[[1] * 95, [0] * 5, [np.nan] * 900], scores.repeat([100, 900])
    evaluation = cutline.evaluate(labels, column, exclusive=exclusive, drop_missing=True)
    rule = evaluation.choose(require="precision >= 0.8").rule
    assert rule.flags(scores).tolist() == [True, False]
