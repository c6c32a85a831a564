"""The quick routes to a variance, against its definition."""

import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn import metrics

import cutline
from cutline.common import parallel
from cutline.data.design import Design
from cutline.data.group_totals import GroupTotals, PlacedRows
from cutline.metrics.class_catalogue import find_class_metric
from cutline.uncertainty import influence
from cutline.uncertainty.class_curves import curve_influences


def classes(rows, shares, seed=0, digits=12):
    rng = np.random.default_rng(seed)
    truth = rng.choice(len(shares), rows, p=shares)
    scores = rng.standard_t(3, (rows, len(shares))) + 2 * np.eye(len(shares))[truth]
    return truth, scores.round(digits)


def placements(labels, scores):
    """DeLong's components, from midranks."""
    found, pooled = np.empty(len(labels)), rankdata(scores)
    found[labels] = (pooled[labels] - rankdata(scores[labels])) / (~labels).sum()
    found[~labels] = 1 - (pooled[~labels] - rankdata(scores[~labels])) / labels.sum()
    return found


def delong(labels, scores):
    own, sizes = placements(labels, scores), np.where(labels, labels.sum(), (~labels).sum())
    return (own - own[labels].mean()) / np.sqrt(sizes * (sizes - 1.0))


def sample_of(truth, scores, **options):
    return cutline.evaluate(truth, scores, **options)._scorecard.sample


@pytest.mark.parametrize(("rows", "within"), [(900, 1e-9), (40_000, 1e-3)])
@pytest.mark.parametrize("digits", [12, 1])
def test_the_variance_of_the_macro_auc_is_delongs(rows, within, digits):
    truth, scores = classes(rows, [0.7, 0.25, 0.05], digits=digits)
    sample = sample_of(truth, scores)
    ((found, _),) = curve_influences([find_class_metric("roc_auc_macro", sample)], sample).values()
    expected = np.mean([delong(truth == k, scores[:, k]) for k in range(3)], 0)
    assert found @ found == pytest.approx(expected @ expected, rel=within)


@pytest.mark.parametrize("name", ["average_precision_macro", "average_precision_weighted"])
def test_a_rows_influence_on_average_precision_is_its_derivative(name):
    truth, scores = classes(40, [0.5, 0.3, 0.2], digits=0)
    weights = np.random.default_rng(1).uniform(1, 3, 40)
    sample = sample_of(truth, scores, weights=weights)
    found = curve_influences([find_class_metric(name, sample)], sample)[name].by_row

    def value(nudge):
        return metrics.average_precision_score(
            np.eye(3)[truth], scores, average=name.split("_")[-1], sample_weight=weights + nudge
        )

    expected = [(value(each) - value(0)) / 1e-6 for each in 1e-6 * np.eye(40)[:12]]
    assert found[:12] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(
    "name", ["mcc", "kappa", "kappa_linear", "kappa_quadratic", "balanced_accuracy", "error_rate",
             "f1_macro", "npv_weighted", "mcc_micro"],
)  # fmt: skip
def test_a_matrix_metrics_slopes_are_its_derivatives(name):
    formula = find_class_metric(name, sample_of(*classes(50, [0.25] * 4))).formula
    matrix = np.random.default_rng(2).uniform(1, 9, (4, 4)) + 9 * np.eye(4)
    nudges = 1e-5 * np.eye(16).reshape(16, 4, 4)
    expected = [(formula(matrix + each) - formula(matrix - each)) / 2e-5 for each in nudges]
    assert formula.slopes(matrix).ravel() == pytest.approx(expected, abs=1e-9)


def test_a_class_of_one_row_widens_the_interval_of_the_macro_auc():
    truth, scores = classes(5000, [0.5, 0.5, 0, 0, 0, 0])
    truth[:4] = 2, 3, 4, 5
    for name in ("roc_auc_macro", "roc_auc_ovo"):
        found = cutline.evaluate(truth, scores).interval(name)
        assert found.high - found.low > 0.2  # four of its six AUCs rest on one row each


@pytest.mark.parametrize("digits", [12, 1])
def test_paired_delong_is_exact_across_blocks(digits, monkeypatch):
    monkeypatch.setattr(parallel, "BLOCK", 64)
    truth, scores = classes(3000, [0.02, 0.49, 0.49], digits=digits)
    labels, a, b = truth == 0, scores[:, 0], scores[:, 0] + scores[:, 1]
    (found,) = cutline.compare(labels, {"a": a, "b": b}, metrics="roc_auc").differences
    error = np.linalg.norm(delong(labels, a) - delong(labels, b))
    assert found["high"] - found["value"] == pytest.approx(1.959963985 * error, rel=1e-8)


@pytest.mark.parametrize("groups", [5, 2000, 100_000])
def test_the_variance_within_clusters_is_that_of_their_totals(groups):
    rng, rows = np.random.default_rng(groups), 300_000
    clusters, weights = rng.integers(0, groups, rows), rng.uniform(1, 2, rows)
    places, slopes = (clusters % 7 + rng.integers(0, 3, rows)), rng.normal(size=9)
    totals, sizes = (
        np.bincount(clusters, each[places] * weights) for each in (slopes, abs(slopes))
    )
    penalty = influence.level_penalty("cluster", sizes.sum() ** 2 / (sizes @ sizes), 0.95)
    expected = totals @ totals * penalty
    design = Design(weights, clusters=clusters)
    for found in (
        influence.variance_of(slopes[places], design, 0.95),
        influence.variance_of(slopes, PlacedRows(GroupTotals(design), places, 9), 0.95),
    ):
        assert expected * (1 - 1e-9) <= found <= expected * 1.001


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_result_keeps_its_own_copy_of_a_matrix(order):
    truth, scores = classes(200, [0.4, 0.3, 0.3])
    scores = scores.copy(order)
    expected, evaluation = (
        cutline.metric("roc_auc_macro", truth, scores),
        cutline.evaluate(truth, scores),
    )
    scores[:] = 0
    assert evaluation["roc_auc_macro"] == expected
