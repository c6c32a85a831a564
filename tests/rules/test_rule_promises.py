"""A short run of the simulation: each kind of rule holds in the population that it came from.

Each limit lies between the rate that was measured and the one with the safeguard taken out.
"""

import pytest

from benchmarks.simulation import rule_kinds
from benchmarks.simulation.promises import rates

ZONE = (("review", True),)
COMMON, RARE = (0.2, 1.8), (0.03, 2.5)


@pytest.mark.parametrize(
    ("arguments", "repeats", "limit"),
    [
        ((COMMON, 1, 3000, "plain", ("recall >= 0.9", "specificity >= 0.9"), ZONE), 600, 0.065),
        ((COMMON, 8, 4000, "plain", ("recall >= 0.8",)), 100, 0.1),
        ((COMMON, 1, 500, "plain", ("accuracy >= 0.95",), ZONE), 200, 0.08),
        ((COMMON, 1, 300, "plain", ("review_rate <= 0.2",), ZONE), 100, 0.1),
        ((RARE, 12, 20_000, "downsampled", ("flag_rate <= 0.03",)), 40, 0.11),
    ],
    ids=["both cuts", "every group", "accuracy", "review budget", "shared budget"],
)
def test_a_rule_seldom_misses(arguments, repeats, limit):
    found = rates(rule_kinds.rule_holds, arguments, repeats)
    assert found["misses"] <= limit
    assert found["answers"] > 0.95


def test_the_luckiest_of_many_small_groups_do_not_get_all_of_the_risk():
    assert rates(rule_kinds.many_small_groups, (30, 40, 20), 200)["misses"] <= 0.02


@pytest.mark.parametrize("volume", ["steady", "weekly", "skewed"])
def test_a_period_seldom_overflows_and_the_capacity_is_used(volume):
    found = rates(rule_kinds.capacity_holds, (COMMON, 1, 21, 300, volume, "plain", 60), 30)
    assert found["overflow"] < 0.03
    assert found["stated overflow"] == pytest.approx(found["overflow"], abs=0.02)
    assert found["capacity used"] > 0.4


def test_most_of_the_optimism_of_many_thresholds_is_removed():
    found = rates(rule_kinds.rule_expected, (COMMON, 10, 2000, "plain", "cost"), 40)
    assert abs(found["expected error"]) < 0.35 * abs(found["observed error"])
    assert found["covered"] >= 0.85
