"""Short seeded runs of the simulations in benchmarks/simulation."""

import pytest

from benchmarks.simulation import cohorts, planning
from benchmarks.simulation.promises import rates


def test_aucs_near_one_in_a_small_cohort():
    found = rates(cohorts.two_aucs, ("wide positives", 0.95, 0.05, (200, 800), (20, 400)), 300)
    assert found["covers"] >= 0.92
    assert found["wrong verdict"] <= 0.05


def test_many_small_sites_that_are_alike():
    found = rates(cohorts.site_aucs, ("wide positives", 0.95, 0, 25, 50, 0.1), 40)
    assert found["false finding"] <= 0.13
    assert found["pooled covers"] >= 0.87


def test_likelihood_ratios_with_few_misses_are_not_found_to_differ():
    assert (
        rates(cohorts.alike_sites, ("lr_negative", "plain", 12, 120), 150)["false finding"] < 0.06
    )


def test_a_new_site_lies_in_the_prediction_interval():
    found = rates(cohorts.site_sensitivities, (0.85, 0.5, 6, 400, 0.25), 150)
    assert found["conventional prediction covers"] < 0.92 < found["prediction covers"] < 0.98
    assert found["pooled covers"] >= 0.9


@pytest.mark.parametrize(
    "case", [("wide positives", 0.8, 0.15, 0.1), ("wide negatives", 0.75, 0.15, 0.5)]
)
def test_a_planned_auc_gets_its_width_with_unequal_variances(case):
    found = rates(planning.auc_width, case, 150)
    assert found["met by textbook"] < 0.75 < found["met"]


@pytest.mark.parametrize(
    "case",
    [
        ("binormal", 0.85, 0.8, 0.3, (("auc", 0.05),), False, "binormal"),
        ("skewed", 0.85, 0.8, 0.3, (("f1", 0.07),), False),
        ("binormal", 0.9, 0.7, 0.3, (("precision", 0.1), ("sensitivity", 0.1)), True, "binormal"),
    ],
)
def test_a_planned_requirement_is_met_as_often_as_planned(case):
    found = rates(planning.requirements, case, 100)
    assert found["met"] == pytest.approx(found["planned"], abs=0.1)
