"""A value with its interval."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.text.formats import figure
from cutline.text.language import current_language
from cutline.text.names import interval_method_label

JEFFREYS = 0.5  # the rows added to each cell, so that an empty one is not taken as impossible
WORST_CASE = "worst case"  # the method of bounds that come with no value
# A thousand draws leave ten outside their central 99%, which is about the fewest that place it.
_RESOLVED, _DRAWS_IN_THE_TAILS = 0.99, 10


@dataclass(frozen=True)
class Estimate:
    """`low` and `high` are two-sided bounds, and `method` says how they were made."""

    value: float
    low: float
    high: float
    method: str

    @classmethod
    def within(
        cls, value: float, low: float, high: float, method: str, bounds: tuple[float, float]
    ) -> "Estimate":
        """With bounds that hold the value and stay in the metric's range."""
        if math.isnan(value):
            return UNDEFINED
        low = bounds[0] if math.isnan(low) else max(low, bounds[0])
        high = bounds[1] if math.isnan(high) else min(high, bounds[1])
        return cls(float(value), float(min(low, value)), float(max(high, value)), method)

    @classmethod
    def bounded(cls, low: float, high: float, bounds: tuple[float, float]) -> "Estimate":
        """With no value, as it depends on rows that no label speaks for."""
        low, high = np.fmax(low, bounds[0]), np.fmin(high, bounds[1])
        return cls(math.nan, float(low), float(high), WORST_CASE)

    @property
    def has_only_bounds(self) -> bool:
        return self.method == WORST_CASE

    def to_dict(self) -> dict[str, Any]:
        return {"value": self.value, "low": self.low, "high": self.high, "method": self.method}

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        """With a number's format, such as `.2f`, the value alone."""
        return format(self.value if re.search(r"[.]\d|[efgEFG%]$", spec) else str(self), spec)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.value, self.low, self.high, self.method))

    def __repr__(self) -> str:
        method = interval_method_label(self.method, current_language())
        if self.has_only_bounds:
            return f"[{figure(self.low)}, {figure(self.high)}] ({method})"
        if math.isnan(self.value):
            return interval_method_label("undefined", current_language())
        return f"{figure(self.value)} [{figure(self.low)}, {figure(self.high)}] ({method})"


UNDEFINED = Estimate(math.nan, math.nan, math.nan, "undefined")


@lru_cache
def z_score(confidence: float) -> float:
    """How many standard errors a two-sided interval reaches."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def few_groups_penalty(groups: Any, confidence: float) -> Any:
    """What a variance from so few groups is multiplied by, to use z in place of Student's t.

    It includes G / (G - 1), for the mean that was taken out of the groups' totals.
    """
    from scipy.special import stdtrit

    freedom = np.fmax(np.subtract(groups, 1), 0.5)  # one group alone then gives the whole range
    # The quantile is slow, and every threshold of a sample asks for the same one but for rounding.
    found, places = np.unique(freedom.astype(np.float32), return_inverse=True)
    t = stdtrit(found.astype(float), (1 + confidence) / 2)[places]
    return (t / z_score(confidence)) ** 2 * (1 + 1 / freedom)


def resampled_bounds(draws: Array, confidence: float) -> tuple[Any, Any]:
    """As `percentiles`, also at levels beyond those that the draws can resolve.

    There the tail is taken as exponential, the longest that gamma draws have.
    """
    if confidence <= _RESOLVED or (1 - confidence) * draws.shape[-1] >= _DRAWS_IN_THE_TAILS:
        return percentiles(draws, confidence)
    (low, high), (middle, _) = percentiles(draws, _RESOLVED), percentiles(draws, 0)
    stretch = (z_score(confidence) / z_score(_RESOLVED)) ** 2
    with np.errstate(invalid="ignore"):
        return middle + (low - middle) * stretch, middle + (high - middle) * stretch


def percentiles(draws: Array, confidence: float) -> tuple[Any, Any]:
    """The central range along the last axis, leaving out undefined draws."""
    draws = np.sort(draws, -1)
    last = np.maximum(np.count_nonzero(draws == draws, -1, keepdims=True) - 1, 0)
    # Rounding outward needs no interpolation, which infinite draws would spoil.
    first = ((last + 1) * (1 - confidence) / 2 - 0.499).astype(int)
    low, high = (np.take_along_axis(draws, place, -1)[..., 0] for place in (first, last - first))
    return low, high


def holm(p_values: Array) -> Array:
    """Holm's step-down correction. Undefined tests stay undefined and do not count."""
    order = np.argsort(p_values)
    remaining = np.count_nonzero(p_values == p_values) - np.arange(len(order))
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(np.maximum.accumulate(p_values[order] * remaining), 1)
    return adjusted
