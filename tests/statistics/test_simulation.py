"""A seeded slice of benchmarks/simulation. Limits allow for the error of so few repeats."""

import numpy as np
import pytest
from scipy import stats

from benchmarks.simulation import studies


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
