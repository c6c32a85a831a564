"""Short, seeded versions of benchmarks/simulation/calibrating.py."""

import pytest

from benchmarks.simulation.calibrating import COMMON, RARE, boundary, coverage, grades, rates


@pytest.mark.parametrize(
    "case", [((*COMMON, "calibrated"), 300), ((*COMMON, "too sure"), 600, "weights")]
)
def test_intervals_cover_with_and_without_a_fault(case):
    assert rates(coverage, case, 40).min() >= 0.85


def test_a_check_at_the_boundary_holds_with_few_events():
    assert rates(boundary, ((*RARE, "too high"), 200), 150).max() <= 0.05


def test_calibrated_grades_are_seldom_named():
    assert rates(grades, (10, 300), 60).max() <= 0.07
