"""The allowances for a row that the sample happens not to hold."""

import brute
import numpy as np
import pytest
from scipy import stats

import cutline
from cutline.uncertainty.covariance import CountCovariance

# 400 positives and 100 negatives were flagged. The unflagged rows were labelled one in 200.
LABELS, SCORES = [1] * 400 + [0] * 600, [0.9] * 500 + [0.1] * 500
WEIGHTS = np.repeat([1, 200], 500)
AUDIT = cutline.evaluate(LABELS, SCORES, weights=WEIGHTS)


def bounds(evaluation, name, **options):
    target = "baseline" if options else 0
    (row,) = cutline.check(evaluation, f"{name} >= {target}", **options).to_dict()["checks"]
    return row["low"], row["high"]


def test_one_more_miss_could_be_as_heavy_as_any_unflagged_row():
    assert cutline.check(AUDIT, "recall >= 0.99").status == "inconclusive"
    share = stats.beta.ppf(0.05, 400, 1)
    assert bounds(AUDIT, "recall")[0] == pytest.approx(share / (share + 200 * (1 - share)))
    assert bounds(AUDIT, "precision")[0] == pytest.approx(stats.beta.ppf(0.05, 400, 101))
    with pytest.raises(cutline.NoThresholdError, match="Only flagging everything"):
        AUDIT.choose(require="recall >= 0.9")


@pytest.mark.parametrize("name", ["recall", "f1", "mcc", "roc_auc", "recall@fpr=0.01"])
def test_intervals_allow_for_two_such_misses(name):
    with_two = cutline.evaluate([1] * 400 + [0] * 598 + [1, 1], SCORES, weights=WEIGHTS)
    assert AUDIT.interval(name).low < with_two[name] < 0.85 * AUDIT[name]
    assert bounds(AUDIT, name)[0] < with_two[name]


def test_a_ratio_at_zero_allows_for_them():
    assert AUDIT.interval("lr_negative").high > 0.5


def test_classes_that_were_sampled_at_different_rates_need_no_allowance():
    labels, scores = brute.binormal(1000)
    plain = cutline.evaluate(labels, scores)
    downsampled = cutline.evaluate(labels, scores, weights=np.where(labels, 1, 500))
    for name in ("recall", "roc_auc"):
        assert [*downsampled.interval(name)][:3] == pytest.approx([*plain.interval(name)][:3])
    assert bounds(downsampled, "recall") == pytest.approx(bounds(plain, "recall"))


def test_a_guaranteed_threshold_does_not_reach_into_a_heavier_stratum():
    assert 0.895 < AUDIT.choose(require="precision >= 0.7").threshold <= 0.9
    mirrored = cutline.evaluate(1 - np.array(LABELS), SCORES[::-1], weights=WEIGHTS)
    assert 0.1 < mirrored.choose(require="npv >= 0.7").threshold < 0.105


def test_weights_leave_a_rescaled_precision_as_uncertain_as_the_recall():
    rows = ([1, 0, 1, 0], [0.9, 0.9, 0.1, 0.1])
    options = {"counts": [400, 100, 1, 500], "weights": [1, 1, 200, 200], "prevalence": 0.001}
    evaluation = cutline.evaluate(*rows, **options)
    with_two_more = cutline.evaluate(*rows, **options | {"counts": [400, 100, 3, 498]})
    assert bounds(evaluation, "precision")[0] < with_two_more["precision"]


def test_a_miss_could_cost_as_much_as_any_row_says():
    labels, scores = brute.binormal(1000)
    amounts = np.full(1000, 10.0)
    amounts[labels.argmin()] = 5000  # a negative, which no threshold can miss
    evaluation = cutline.evaluate(labels, scores, fp_cost=10, fn_cost=amounts)
    cost = evaluation["cost"]
    assert cost + 2 * 5 < evaluation.interval("cost").high < cost + 3 * 5
    # With none seen, up to three such misses cannot be ruled out: the exact Poisson bound.
    assert bounds(evaluation, "cost")[1] == pytest.approx(cost - 5 * np.log(0.05), rel=0.03)
    both = cutline.compare(
        labels, {"a": scores, "b": scores * 0.9}, fp_cost=200, fn_cost=amounts, metrics="cost"
    )
    assert (both.best, both.differences[0]["value"] > 1) == (None, True)


@pytest.mark.parametrize(
    ("name", "harmful"), [("mcc", (0, 1, 1, 0)), ("lr_positive", (0, 1, 1, 0))]
)
@pytest.mark.parametrize("counts", [(30, 0, 2, 60), (3, 5, 20, 200), (80, 40, 30, 300)])
def test_other_metrics_count_one_more_row_in_each_harmful_cell(name, harmful, counts):
    cells = np.random.default_rng(0).gamma(np.add(counts, harmful), size=(4000, 4))
    lowest = np.quantile([brute.from_counts(*each)[name] for each in cells], 0.05)
    evaluation = cutline.evaluate([1, 0, 1, 0], [0.9, 0.9, 0.1, 0.1], counts=counts)
    assert 0.55 * lowest - 0.03 < bounds(evaluation, name)[0] < 1.03 * lowest


def test_a_check_is_stricter_than_an_interval_by_half_a_row():
    labels, scores = brute.binormal(200)
    new, old = (cutline.evaluate(labels, each) for each in (scores, scores[::-1]))
    low = new.interval("auc", confidence=0.9).low
    assert bounds(new, "auc")[0] == pytest.approx(low - new["auc"] * 0.5 / labels.sum(), abs=1e-3)
    models = {"new": scores, "old": scores[::-1]}
    for row in cutline.compare(labels, models, metrics="recall,auc", confidence=0.9).differences:
        assert bounds(new, row["metric"], baseline=old)[0] < row["low"] - 0.003


@pytest.mark.parametrize("name", ["recall", "roc_auc"])
def test_a_heavy_row_could_undo_a_lead(name):
    # The second model misses 40 sampled positives, and flags some rows of the heavy stratum.
    second = np.array(SCORES)
    second[:40], second[500:520] = 0.1, 0.95
    assert cutline.compare(LABELS, {"a": SCORES, "b": second}, metrics=name).best == "a"
    both = cutline.compare(LABELS, {"a": SCORES, "b": second}, weights=WEIGHTS, metrics=name)
    assert both.best is None


def test_several_classes_allow_for_a_heavy_error():
    truth = np.arange(330) % 3
    predicted = np.where(np.arange(330) < 30, (truth + 1) % 3, truth)
    weights = np.where(np.arange(330) < 300, 1, 100)
    evaluation = cutline.evaluate(truth, predicted=predicted, weights=weights)
    assert evaluation.interval("accuracy").low < evaluation["accuracy"] - 200 / weights.sum()
    assert evaluation.to_dict()["per_class"][0]["intervals"]["recall"]["low"] < 0.85


def test_a_check_of_several_classes_uses_the_exact_bound():
    truth = np.arange(60) % 3
    evaluation = cutline.evaluate(truth, predicted=np.where(np.arange(60) < 2, 2, truth))
    assert bounds(evaluation, "accuracy")[0] == pytest.approx(stats.beta.ppf(0.05, 58, 3))


def test_a_cell_of_one_light_row_leans_on_its_class():
    """Ten hits weigh 100 each and one miss weighs 1, which says little of the next miss."""
    mass, square = np.array([1000.0, 50, 1, 50]), np.array([100_000.0, 50, 1, 50])
    of_class = 100_001 / 1001
    expected = [100, 1, (1 * of_class) ** 0.5, 1]  # the geometric mean, as of one row of each
    assert CountCovariance.of_cells(mass, square).unit.tolist() == pytest.approx(expected)
