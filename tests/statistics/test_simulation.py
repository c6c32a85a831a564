"""A seeded slice of benchmarks/simulation. Limits allow for the error of so few repeats."""

import numpy as np
import pytest
from scipy import stats

from benchmarks.simulation import designs, studies
from benchmarks.simulation.promises import COMMON, RARE, WEAK, needs_tables, rates


def at_most(rate, repeats):
    """What a true rate exceeds in only 1 of 200 runs of this size."""
    return stats.binom.ppf(0.995, repeats, rate) / repeats


@pytest.mark.parametrize(
    "scenario",
    [
        ("binormal", 100, 0.35, "plain"),
        ("tied", 200, 0.03, "downsampled"),
        ("skewed", 400, 0.3, "clustered"),
    ],
)
def test_intervals_cover(scenario):
    coverage = studies.coverage(*scenario, repeats=150)
    assert 0.93 <= np.mean(list(coverage.values())) <= 0.98
    assert min(coverage.values()) >= 1 - at_most(0.07, 150)


@pytest.mark.parametrize("design", ["plain", "weighted", "clustered", "downsampled"])
def test_precision_just_below_the_target_is_seldom_certified(design):
    found = studies.guarantee("flat", 600, 0.3, design, ["precision >= 0.9"], repeats=80)
    assert found["cutline"]["missed"] <= at_most(0.05, 80) < found["usual"]["missed"]


def test_the_guarantee_keeps_most_of_the_recall():
    found = studies.guarantee("binormal", 2000, 0.3, "plain", ["precision >= 0.9"], repeats=100)
    assert found["cutline"]["missed"] <= at_most(0.05, 100)
    assert found["cutline"]["recall"] > 0.85 * found["usual"]["recall"]


def test_expected_f1_has_the_optimism_removed():
    found = studies.optimism("binormal", 300, 0.12, "plain", repeats=300)
    assert abs(found["expected"]) <= 0.015 < 0.04 < found["observed"]


def test_equal_models_and_slices_are_seldom_told_apart():
    assert max(studies.false_verdicts(200, 2, "plain", repeats=150).values()) <= at_most(0.05, 150)
    assert studies.false_slices(1500, 12, "plain", repeats=200) <= at_most(0.05, 200)


def test_downsampled_negatives_do_not_fool_a_comparison():
    found = studies.false_verdicts(200, 2, "downsampled", repeats=150)
    assert found["average_precision"] <= at_most(0.05, 150)


def test_skewed_amounts_seldom_hide_the_true_cost():
    _, above = studies.cost_coverage(500, 0.2, 1.5, repeats=300)
    assert above <= at_most(0.05, 300)


# A design, its arguments, the samples to draw, and the range that each of its figures must lie in.
RARELY, COVERED = (0, 0.05), (0.93, 1)
PROMISES = [
    (designs.equal_models, (2000, 0.05, "recall=0.8", "f1"), 80, {"false winner": RARELY}),
    (designs.equal_models, (1500, 0.1, "recall=0.8", "f1", 10), 80, {"false winner": RARELY}),
    (
        designs.stratified,
        (RARE, (0.9, 0.98), (200, 300, 500)),
        60,
        {"misses": RARELY, "false pass": RARELY, "AUC covered": COVERED},
    ),
    (designs.equal_models, (500, 0.1, None, "specificity@recall=1"), 40, {"false winner": RARELY}),
    (designs.heavy_weights, (2000, 1.5), 100, {"misses": RARELY, "AUC covered": COVERED}),
    (designs.rare_costs, (COMMON, 800, 0.02), 50, {"misses": RARELY, "cost covered": COVERED}),
    (designs.compliant_slices, ("NHANES", 20, 300), 100, {"false failure": RARELY}),
    (designs.at_the_limit, ("TACRED", 2000, "ks"), 300, {"false pass": RARELY}),
    (designs.own_rows, (WEAK, 300, "youden"), 300, {"false pass": RARELY}),
    (designs.alike_days, (COMMON, 60, 30, 0.8), 150, {"precision covered": (0.9, 1)}),
    (
        designs.drifting_amounts,
        (COMMON, 90, 1000, 0.3),
        40,
        {"cost covered": (0.9, 1), "width over truth": (0, 1)},
    ),
    (designs.calibration, ("HPC", 1000), 150, {"intercept covered": COVERED}),
    (
        designs.many_classes,
        (80, 1000, 0.7),
        200,
        {"f1_macro covered": COVERED, "recall_macro covered": COVERED},
    ),
    (
        designs.class_curves,
        (12, 150, 1.5, 1.5),
        60,
        {"roc_auc_macro covered": COVERED, "average_precision_macro covered": COVERED},
    ),
    (designs.expected_after_downsampling, ((0.001, 2.5), 200, 1000), 150, {"F1 covered": COVERED}),
    (
        designs.precision_after_downsampling,
        ((0.001, 3.5), 300, 3000, 0.3),
        80,
        {"answers": (0.6, 1), "misses": RARELY},
    ),
    (designs.guarantee, (WEAK, 500, "f1", 0.6), 100, {"answers": (0.3, 1), "misses": RARELY}),
    (designs.more_rows, (WEAK, 300, 0.8), 80, {"then answers": (0.8, 1)}),
    (designs.operating_point, (COMMON, 200, "recall@specificity=0.9"), 150, {"covered": COVERED}),
]


@pytest.mark.parametrize(
    ("design", "arguments", "repeats", "limits"), PROMISES, ids=[p[0].__name__ for p in PROMISES]
)
def test_the_promise_holds(design, arguments, repeats, limits, request):
    if needs_tables(arguments):
        request.getfixturevalue("shared")
    found = rates(design, arguments, repeats)
    for name, (low, high) in limits.items():
        assert 1 - at_most(1 - low, repeats) <= found[name] <= at_most(high, repeats), name


def test_expected_precision_allows_for_the_luck_of_passing():
    found = rates(designs.barely_passed, (WEAK, 300, 0.7), 150)
    assert abs(found["expected error"]) < 0.025 < 0.07 < found["observed error"]
    lucky = rates(designs.barely_passed, (COMMON, 200, 0.8), 500)
    assert lucky["expected error"] < 0.6 * lucky["observed error"]
