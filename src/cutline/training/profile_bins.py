"""Choosing a histogram's bins, so that a few far values do not squeeze the rest into one."""

import math
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.render.ticks import round_up

_FEWEST_BINS, _MOST_BINS = 12, 40
# Tukey's fences, drawn from the deciles: this many times their distance apart, beyond each. That
# is 6.4 standard deviations of a normal column, and cuts 0.1% off an exponential one.
_FENCE = 2
_QUARTILE_FENCE = 5  # in interquartile ranges: a little further out, for both those shapes
_SLACK = 0.5  # a tail that lengthens the axis by no more than this share stays on it
# How much further above the median the top decile must lie than the bottom one lies below it. It
# is 2.7 times for an exponential column, and e^(1.28 sigma) for a log-normal one.
_SKEWED = 4.5
_MOST_POWERS = 200  # of ten on one axis, so that the ratio of its ends is still a float
_DATE_STEPS = (
    *(("m", 1), ("m", 10), ("h", 1), ("h", 6), ("D", 1), ("D", 7), ("M", 1), ("M", 3)),
    *(("Y", years) for years in (1, 2, 5, 10, 50, 500)),
)
_FIRST_MONDAY = 4  # days after the start of 1970


class Bins(NamedTuple):
    """As in `numpy.histogram`, each bin holds its lower edge, and the last its upper edge too."""

    edges: Array
    is_log: bool = False
    is_whole: bool = False  # whether the values are whole numbers
    date_unit: str = ""  # NumPy's code for it, where the edges are dates in seconds since 1970


def _deciles(ordered: Array) -> list[float]:
    """The bottom decile, the median and the top decile."""
    last = len(ordered) - 1
    places = [math.ceil(last / 10), last // 2, last - math.ceil(last / 10)]
    return sorted(ordered[places].tolist())


def _fenced(ordered: Array) -> Array:
    """Without a tail that lies beyond the fences, and would take much of the axis."""
    low, _, high = _deciles(ordered)
    reach = _FENCE * (high - low)
    low, high = low - reach, high + reach
    # Where even the deciles lie far out, as with gains and losses, the quartiles set the fences.
    lower, upper = ordered[[len(ordered) // 4, -1 - len(ordered) // 4]]
    if reach := _QUARTILE_FENCE * (upper - lower):
        low, high = max(low, lower - reach), min(high, upper + reach)
    kept = ordered[ordered.searchsorted(low) : ordered.searchsorted(high, "right")]
    slack = _SLACK * (kept[-1] - kept[0])
    first, last = ordered.searchsorted(kept[0]), ordered.searchsorted(kept[-1], "right")
    first = 0 if kept[0] - ordered[0] <= slack else first
    last = len(ordered) if ordered[-1] - kept[-1] <= slack else last
    return ordered[first:last] if slack else ordered


def is_heavy_tailed(ordered: Array) -> bool:
    """Whether sorted values are positive and spread over powers of ten, as incomes are."""
    if not len(ordered) or ordered[0] <= 0:
        return False
    low, middle, high = _deciles(ordered)
    return high >= 8 * low and high - middle > _SKEWED * (middle - low)


def bin_count(rows: int, smallest_class: int) -> int:
    """The Rice rule, within what a small figure can show and the smallest class can fill."""
    rice = 2 * math.cbrt(min(rows, 2 * smallest_class))
    return min(max(round(rice), _FEWEST_BINS), _MOST_BINS)


def _common_step(ordered: Array) -> int:
    """The step between whole numbers, such as 2 for a pulse; 0 where there are fractions."""
    some = ordered[:: len(ordered) // 2_000 + 1]
    if max(-ordered[0], ordered[-1]) > 2**53 or (some % 1).any():
        return 0
    return int(np.gcd.reduce((some - some[0]).astype(np.int64))) or 1


def number_bins(ordered: Array, count: int) -> Bins:
    """About `count` bins with round edges, for sorted finite values that are not all equal."""
    if is_heavy_tailed(ordered):
        return _log_bins(ordered, count)
    shown = _fenced(ordered)
    low, high = float(shown[0]), float(shown[-1])
    # No step is finer than floats can tell apart.
    wanted = max((high - low) / count, 1e-13 * max(-low, high), 1e-300)
    step = round_up(wanted * 0.8, (1, 2, 5, 10))
    if grain := _common_step(shown):
        # Otherwise some bins would hold one more possible value than their neighbours.
        step = grain * math.ceil(step / grain)
    last = math.floor(high / step) + 1 if grain else math.ceil(high / step)
    places = range(math.floor(low / step) - 1, last + 2)
    edges = np.array([float(f"{place * step:.15g}") for place in places])  # 0.3, not 0.3000..04
    return Bins(_covering(edges, low, high + grain / 2), is_whole=bool(grain))


def _covering(edges: Array, low: float, high: float) -> Array:
    """The fewest of these edges that reach from `low` to `high`."""
    return edges[max(edges.searchsorted(low, "right") - 1, 0) : edges.searchsorted(high) + 1]


def _log_bins(ordered: Array, count: int) -> Bins:
    logarithms = np.log10(ordered)
    first, last = _fenced(logarithms)[[0, -1]]
    first = max(first, last - _MOST_POWERS)
    shown = ordered[logarithms.searchsorted(first) : logarithms.searchsorted(last, "right")]
    step = round_up(max(last - first, 1) / count * 0.8, (1, 2, 5, 10))
    powers = np.arange(math.floor(first / step) - 1, math.ceil(last / step) + 2) * step
    edges = np.array([float(f"{10**power:.3g}") for power in powers.clip(-307, 307)])
    is_whole = bool(_common_step(shown))
    edges = np.unique(np.ceil(edges) if is_whole else edges)
    return Bins(_covering(edges, shown[0], shown[-1] + is_whole / 2), True, is_whole)


def date_bins(ordered: Array, count: int) -> Bins:
    """Whole calendar periods, for sorted moments in seconds since 1970."""
    ends = _fenced(ordered)[[0, -1]].astype(np.int64).view("M8[s]")
    has_clock = bool((ordered[:: len(ordered) // 2_000 + 1] % 86_400).any())
    for unit, size in _DATE_STEPS:
        origin = _FIRST_MONDAY if unit == "D" else 0
        first, last = (ends.astype(f"M8[{unit}]").view(np.int64) - origin) // size
        if last - first < min(2 * count, _MOST_BINS + _FEWEST_BINS) and (
            has_clock or unit not in "mh"
        ):
            break
    starts = (np.arange(first, last + 2) * size + origin).view(f"M8[{unit}]")
    return Bins(starts.astype("M8[s]").view(np.int64).astype(float), date_unit=unit)
