import brute
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score

import cutline

LABELS, SCORES = brute.binormal(400)
COSTS = {"fp_cost": 1, "fn_cost": 5}


def bounds(labels=LABELS, scores=SCORES, **options):
    metrics = cutline.evaluate(labels, scores, **COSTS, **options)._record()["metrics"]
    return {name: np.array([each["low"], each["high"]]) for name, each in metrics.items()}


def widths(*arguments, **options):
    return {name: np.ptp(each) for name, each in bounds(*arguments, **options).items()}


@pytest.mark.parametrize("scale", [1e-9, 1000])
def test_scaling_the_weights_changes_nothing(scale):
    weights = np.random.default_rng(0).uniform(1, 4, 400)
    for first, second in ((weights, weights * scale), (None, np.full(400, scale))):
        expected = bounds(weights=first)
        for name, found in bounds(weights=second).items():
            assert found == pytest.approx(expected[name], rel=1e-6), name


def test_copies_within_a_cluster_add_no_information():
    alone, copies = widths(), (np.repeat(LABELS, 9), np.repeat(SCORES, 9))
    ignored, clustered = widths(*copies), widths(*copies, cluster=np.arange(3600) // 9)
    for name, width in alone.items():
        assert clustered[name] == pytest.approx(width, rel=0.13), name
        assert ignored[name] == pytest.approx(width / 3, rel=0.3), name


def test_clusters_of_unrelated_rows_cost_little():
    labels, scores = brute.binormal(20_000)
    alone = widths(labels, scores)
    for name, width in widths(labels, scores, cluster=np.arange(20_000) % 200).items():
        assert width == pytest.approx(alone[name], rel=0.2), name


def test_cluster_variance_is_that_of_a_ratio_estimator():
    labels, scores = brute.binormal(30_000)
    cluster = np.argsort(np.argsort(scores + np.random.default_rng(1).normal(0, 0.2, 30_000))) // 10
    caught, all_positive = (
        np.bincount(cluster, each) for each in (labels & (scores >= 0.5), labels)
    )
    recall = caught.sum() / all_positive.sum()
    error = np.sqrt(np.sum((caught - recall * all_positive) ** 2)) / all_positive.sum()
    assert widths(labels, scores, cluster=cluster)["recall"] == pytest.approx(
        2 * 1.96 * error, rel=0.01
    )


def test_prevalence_keeps_within_class_intervals_and_moves_the_others():
    plain, rare = bounds(), bounds(prevalence=0.01)
    for name in ("recall", "specificity", "roc_auc", "lr_positive"):
        assert rare[name] == pytest.approx(plain[name])
    odds = plain["lr_positive"] * 0.01 / 0.99
    assert rare["precision"] == pytest.approx(odds / (1 + odds), rel=0.06)


def test_downsampled_negatives_are_bounded_on_the_raw_counts():
    evaluation = cutline.evaluate(LABELS, SCORES, weights=np.where(LABELS, 1, 20))
    raw = cutline.evaluate(LABELS, SCORES).confusion
    shares = np.array(stats.binomtest(raw.tp, raw.tp + raw.fp).proportion_ci())
    _, *found, _ = evaluation.interval("precision", "exact")
    assert found == pytest.approx(shares / (shares + 20 * (1 - shares)))


@pytest.mark.parametrize("options", [{}, {"cluster": np.arange(40) // 2}, {"prevalence": 0.1}])
@pytest.mark.parametrize("method", [None, "bootstrap"])
def test_perfect_separation_has_width(options, method):
    labels = np.arange(40) >= 20
    evaluation = cutline.evaluate(
        labels, np.where(labels, 0.9, 0.1) + np.arange(40) / 1e3, **COSTS, **options
    )
    for metric in evaluation._scorecard.metrics:
        estimate = evaluation.interval(metric.name, method)
        assert estimate.low < estimate.high or estimate.method == "given", metric.name
    assert evaluation.interval("auc", "delong").low < 0.99


@pytest.mark.parametrize(
    ("name", "statistic"), [("roc_auc", roc_auc_score), ("f1", lambda y, s: f1_score(y, s >= 0.5))]
)
def test_the_bootstrap_agrees_with_resampling_rows(name, statistic):
    rows = np.random.default_rng(0).integers(0, 400, (800, 400))
    expected = np.quantile([statistic(LABELS[each], SCORES[each]) for each in rows], [0.025, 0.975])
    _, *found, method = cutline.evaluate(LABELS, SCORES).interval(name, "bootstrap", resamples=4000)
    assert method == "bootstrap"
    assert found == pytest.approx(expected, abs=0.08 * np.ptp(expected))


def test_costs_by_row_widen_the_interval_as_their_spread_says():
    labels, scores = brute.binormal(50_000)
    amounts = np.random.default_rng(1).lognormal(0, 1, 50_000)
    by_row = np.where(labels, amounts * (scores < 0.5), scores >= 0.5)
    value, low, high, _ = cutline.evaluate(labels, scores, fp_cost=1, fn_cost=amounts).interval(
        "cost"
    )
    assert value == pytest.approx(by_row.mean())
    assert high - low == pytest.approx(2 * 1.96 * stats.sem(by_row), rel=0.04)


def test_a_sweeps_intervals_are_those_of_each_threshold():
    evaluation = cutline.evaluate(LABELS, SCORES, cluster=np.arange(400) // 3)
    for row in evaluation.sweep([0.2, 0.5, 0.8], "recall,mcc", intervals=True).rows():
        for name in ("recall", "mcc"):
            _, *expected, _ = evaluation.at(row["threshold"]).interval(name)
            assert [row[f"{name}_low"], row[f"{name}_high"]] == pytest.approx(expected)


def test_the_seed_fixes_the_output():
    assert bounds()["ks"].tolist() == bounds()["ks"].tolist() != bounds(seed=1)["ks"].tolist()


def test_one_class_and_tiny_samples_raise_no_warning():
    alone = cutline.evaluate([0, 0, 0], [0.1, 0.2, 0.7], cluster=[1, 2, 3]).interval("brier")
    assert alone.low < 0.18 < alone.high
    rare = cutline.evaluate([0, 0, 0, 1], [0.1, 0.2, 0.7, 0.8], prevalence=0.1)
    assert rare.interval("precision", "bootstrap").value == pytest.approx(0.25)


def test_clusters_never_narrow_a_paired_interval():
    scores = {"a": SCORES, "b": SCORES[::-1]}
    (plain,) = cutline.compare(LABELS, scores, metrics="auc").differences
    for seed in range(10):
        cluster = np.random.default_rng(seed).integers(0, 30, 400)
        (row,) = cutline.compare(LABELS, scores, metrics="auc", cluster=cluster).differences
        assert row["low"] <= plain["low"]
