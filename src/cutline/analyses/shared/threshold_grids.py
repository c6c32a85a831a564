"""Thresholds as they were meant, without the rounding error of the grid that made them.

`np.arange(0.3, 0.5, 0.05)` holds 0.39999999999999997 where 0.4 was meant. The number itself is
mended, not its print, so that the counts are those of the threshold shown.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cutline.common.types import Array, Number
from cutline.data.readers.bfloat import next_stored
from cutline.ranking.sample import Sample

_FINER_THAN_STEP = 3  # decimal places, which is room for a start such as 0.0125 with steps of 0.1
_CLEAR_OF_NOISE = 20  # the last place kept is this many times the rounding error, or more


def as_meant(thresholds: Sequence[Number], given: Any, sample: Sample) -> list[Number]:
    """`thresholds` are the numbers in `given`. One that equals a score keeps that score's cut."""
    if not all(type(each) is float for each in thresholds) or _is_text(given):
        return list(thresholds)
    values, kind = np.array(thresholds), _float_type(given)
    # A narrow float stands for the shortest decimal that it can be read from.
    meant = values.copy() if kind is np.float64 else values.astype(kind).astype(str).astype(float)
    on_grid = np.zeros(len(values), bool)
    for run, noise in _even_runs(values, float(np.finfo(kind).eps)):
        if (rounded := _rounded(meant[run], noise)) is not None:
            meant[run], on_grid[run] = rounded, True
    if (moved := np.flatnonzero(meant != values)).size:
        scale = sample.setting.scale
        is_same_cut = scale.edges(values[moved])[0] == scale.edges(meant[moved])[0]
        kept = moved[_is_a_score(values[moved], sample) & ~(is_same_cut & on_grid[moved])]
        meant[kept] = values[kept]
    return meant.tolist()


def _items(given: Any) -> Sequence[Any]:
    return given if isinstance(given, list | tuple) else [given]


def _is_text(given: Any) -> bool:
    """Digits that were typed were meant."""
    return any(isinstance(each, str) for each in _items(given))


def _float_type(given: Any) -> Any:
    """By its name, which NumPy, pandas, Polars and PyTorch spell nearly alike."""
    names = {str(getattr(each, "dtype", "")).lower().split(".")[-1] for each in _items(given)}
    return (
        np.float32 if names == {"float32"} else np.float16 if names == {"float16"} else np.float64
    )


def _even_runs(values: Array, epsilon: float) -> Iterator[tuple[slice, float]]:
    """Each run of three or more evenly spaced values, with a bound on its rounding error."""
    if len(values) < 3:
        return
    with np.errstate(all="ignore"):
        size = np.abs(values[np.isfinite(values)]).max(initial=0)
        is_even = np.abs(np.diff(values, 2)) <= 4 * epsilon * size
    ends = np.flatnonzero(np.diff(is_even, prepend=False, append=False))
    for start, stop in ends.reshape(-1, 2).tolist():
        run = np.abs(values[start : stop + 2])
        # `arange` takes its step from its first two values, so their error adds up along it.
        yield slice(start, stop + 2), epsilon * float(4 * run.max() + len(run) * run[:2].max())


def _rounded(run: Array, noise: float) -> Array | None:
    """The short decimals that lie within `noise` of the values, or None if this is no such grid."""
    step = abs(float(run[1] - run[0]))
    if not step > _CLEAR_OF_NOISE * noise > 0:
        return None
    places = min(
        _FINER_THAN_STEP - math.floor(math.log10(step)),
        math.floor(-math.log10(_CLEAR_OF_NOISE * noise)),
    )
    short = np.array([round(each, places) + 0.0 for each in run.tolist()])
    # Where every value is just off, as after `np.nextafter`, that was the intent.
    return np.where(np.abs(short - run) <= noise, short, run) if (short == run).any() else None


def _is_a_score(values: Array, sample: Sample) -> Array:
    """Whether the counts change between each value and the next number past it."""
    scale = sample.setting.scale
    toward = math.inf if scale.exclusive == scale.lower_is_positive else -math.inf
    dtype = scale.dtype if scale.dtype.kind == "f" else np.dtype(float)
    with np.errstate(over="ignore"):
        past = next_stored(values, toward, dtype)
    mass = sample.ranking.tally([*values.tolist(), *past.tolist()]).mass
    return (mass[:, : len(values)] != mass[:, len(values) :]).any(0)
