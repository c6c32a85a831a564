import brute
import numpy as np
import pytest
from scipy import stats

import cutline

LABELS = np.arange(200) < 100
SCORES = np.where(np.arange(200) < 85, 0.9, 0.1)  # recall is 85 of 100
LOW, HIGH = stats.beta.ppf(0.05, 85, 16), stats.beta.ppf(0.95, 86, 15)


@pytest.mark.parametrize(
    ("target", "status", "by_value"),
    [
        (LOW - 1e-6, "passed", "passed"),
        (LOW + 1e-6, "inconclusive", "passed"),
        (HIGH - 1e-6, "inconclusive", "failed"),
        (HIGH + 1e-6, "failed", "failed"),
    ],
)
def test_one_sided_exact_bounds_decide(target, status, by_value):
    evaluation = cutline.evaluate(LABELS, SCORES)
    for require in (f"recall >= {target}", f"fnr <= {1 - target}"):
        result = cutline.check(evaluation, require)
        assert (result.status, bool(result)) == (status, status == "passed")
        assert cutline.check(evaluation, require, guarantee=False).status == by_value


def test_an_undefined_metric_never_passes():
    evaluation = cutline.evaluate(LABELS, SCORES, threshold=1)
    assert cutline.check(evaluation, "precision >= 0.1", guarantee=False).status == "inconclusive"


def test_one_failing_slice_fails_the_check():
    evaluation = cutline.evaluate(LABELS, SCORES, by={"late": np.arange(200) >= 80})
    rows = cutline.check(evaluation, "recall >= 0.7").to_dict()["checks"]
    assert [(row["slice"], row["status"]) for row in rows] == [
        (None, "passed"), ({"late": False}, "passed"), ({"late": True}, "failed")
    ]  # fmt: skip


def test_against_a_baseline():
    labels, scores = brute.binormal(5000)
    old, worse = (cutline.evaluate(labels, each) for each in (scores, scores * 0.8))
    require = "recall >= baseline - 0.02"
    assert cutline.check(cutline.evaluate(labels, scores * 0.999), require, baseline=old).passed
    (row,) = cutline.check(worse, require, baseline=old).to_dict()["checks"]
    assert (row["status"], row["value"]) == (
        "failed",
        pytest.approx(worse["recall"] - old["recall"]),
    )
    with pytest.raises(cutline.InputError, match="same rows"):
        cutline.check(old, require, baseline=cutline.evaluate(~labels, scores))
    with pytest.raises(cutline.InputError, match="needs both"):
        cutline.check(old, require)


def test_a_baseline_must_share_the_costs_and_be_binary():
    new, old = (cutline.evaluate(LABELS, SCORES, fn_cost=cost) for cost in (5, SCORES))
    with pytest.raises(cutline.InputError, match="prevalence and costs"):
        cutline.check(new, "cost <= baseline", baseline=old)
    many = cutline.evaluate([0, 1, 2], predicted=[0, 1, 2])
    with pytest.raises(cutline.InputError, match="two classes"):
        cutline.check(many, "accuracy >= 0.1", baseline=many)
