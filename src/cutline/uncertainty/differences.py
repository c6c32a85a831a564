"""Tests and intervals for a difference that need only counts or two intervals."""

import math
from typing import Any

from cutline.uncertainty.estimate import UNDEFINED, Estimate, two_sided_p


def mcnemar(only_first: int, only_second: int) -> dict[str, Any]:
    """The exact p-value, and the two chi-squared forms that papers report."""
    from scipy.special import betainc

    total, gap, fewer = (
        only_first + only_second,
        abs(only_first - only_second),
        min(only_first, only_second),
    )
    tests: dict[str, Any] = {"only_a": only_first, "only_b": only_second}
    tests["p"] = min(2 * float(betainc(total - fewer, fewer + 1, 0.5)), 1.0) if gap else 1.0
    for name, excess in (("corrected", max(gap - 1, 0)), ("uncorrected", gap)):
        chi2 = excess**2 / max(total, 1)
        tests[name] = {"chi2": chi2, "p": two_sided_p(math.sqrt(chi2))}
    return tests


def independent_difference(first: Estimate, second: Estimate) -> Estimate:
    """From two intervals, by Newcombe's square-and-add."""
    value = first.value - second.value
    down = math.hypot(first.value - first.low, second.high - second.value)
    up = math.hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - down, value + up, "newcombe") if value == value else UNDEFINED
