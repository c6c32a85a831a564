"""One column's summary, its distribution by class, and what looks wrong in it."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.common.parallel import in_blocks
from cutline.common.sorting import run_starts
from cutline.common.types import Array, Label
from cutline.data.columns import Column, fold
from cutline.data.labels import plain
from cutline.training.by_class import ClassRows
from cutline.training.column_roles import DROPPED, ColumnRole
from cutline.training.features import (
    DATE,
    NOMINAL,
    NUMERIC,
    ORDINAL,
    as_levels,
    as_numbers,
    holds_numbers,
    level_counts,
    level_indexes,
)
from cutline.training.profile_distributions import (
    CYCLES,
    FEW_LEVELS,
    FEWEST_NAMED,
    ClassCounter,
    Distribution,
    PartKind,
    sorted_finite,
)
from cutline.training.profile_view import STATISTICS
from cutline.training.stated_roles import BANDS
from cutline.training.train_options import TrainOptions

_BARS = 10  # in a summary's histogram
_FEWEST_ZEROS = 3  # one or two may be the tail of a count
_LOW_VALUES = 20  # how many of the lowest show how densely a column starts


class ColumnProfile(NamedTuple):
    summary: dict[str, Any]
    distribution: Distribution
    findings: list[str]  # their codes


def shows_feature(role: ColumnRole) -> bool:
    """Whether a column is described as its feature reads it: as dates, bands or first letters."""
    return role.is_derived or (role.feature is not None and role.feature.role == DATE)


def profile_column(
    role: ColumnRole, column: Column, table: ClassRows, settings: TrainOptions
) -> tuple[ColumnProfile, ClassCounter]:
    """`column` is as the table has it, or as the feature reads it if that `shows_feature`."""
    if role.feature and role.feature.role == DATE:
        summarise = _dates
    elif role.role in (DROPPED, "cluster") or (role.role == "time" and not holds_numbers(column)):
        summarise = _unused
    elif role.role == NUMERIC or (role.feature is None and holds_numbers(column)):
        summarise, column = _numbers, as_numbers(column, settings)
    else:
        summarise, column = _levels, as_levels(column)
    counter = ClassCounter(column, table)
    found = summarise(role, counter)
    names = {"name": role.name, "role": role.role, "reason": role.reason}
    return found._replace(summary=names | found.summary), counter


def _unused(role: ColumnRole, counter: ClassCounter) -> ColumnProfile:
    """Counts alone, since such values are often personal, and a profile is saved."""
    column = counter.column
    as_spelt = {"missing": int(counter.gaps.sum()), "distinct": column.distinct}
    if holds_numbers(column):
        summary = {"zeros": int(np.count_nonzero((column.values == 0) & column.known()))} | as_spelt
    elif role.role == "cluster" or role.reason in ("identifier", "free_text"):
        summary = as_spelt  # aB and Ab are two keys
    else:
        summary = _level_totals(column, level_counts(column))
    if role.role == "cluster" or role.reason == "identifier":
        distribution = counter.repeats()
    elif role.reason == "free_text":
        distribution = counter.lengths()
    else:
        distribution = counter.presence("constant" if role.reason == "constant" else "filled")
    is_inferred = role.role == DROPPED and role.reason != "stated"
    return ColumnProfile(summary, distribution, [f"{role.reason}_column"] * is_inferred)


def _dates(role: ColumnRole, counter: ClassCounter) -> ColumnProfile:
    """No single date is kept, since it may be a birthday."""
    summary = {"missing": int(counter.gaps.sum()), "distinct": counter.column.distinct}
    distribution = counter.numbers(counter.column.ordered, measure="date")
    cycles = {unit: counter.cycle(unit) for unit in CYCLES}
    varying = {unit: each for unit, each in cycles.items() if each is not None}
    return ColumnProfile(summary, distribution._replace(cycles=varying), [])


def _numbers(role: ColumnRole, counter: ClassCounter) -> ColumnProfile:
    column, ordered = counter.column, sorted_finite(counter.column)
    zeros = int(ordered.searchsorted(0, "right") - ordered.searchsorted(0))
    missing, infinite = len(column) - len(column.ordered), len(column.ordered) - len(ordered)
    zeros_are: PartKind | None = None
    if role.feature and role.feature.zero_is_missing:
        zeros_are, missing, ordered = "missing_zero", missing + zeros, ordered[ordered != 0]
    elif role.feature and zeros >= _FEWEST_ZEROS and _zeros_stand_apart(ordered):
        zeros_are = "suspicious_zero"
    is_all = len(ordered) == len(column.ordered)
    distinct = column.distinct if is_all else len(run_starts(ordered))
    summary = {"zeros": zeros, "missing": missing} | _statistics(ordered, distinct)
    findings = ["zeros_look_missing"] * (zeros_are == "suspicious_zero")
    if infinite:
        summary["infinite"] = infinite
        findings.append("infinite_values")
    return ColumnProfile(summary, counter.numbers(ordered, zeros=zeros_are), findings)


def _statistics(ordered: Array, distinct: int) -> dict[str, Any]:
    if distinct <= _BARS:
        firsts = run_starts(ordered)
        histogram = {"levels": list(map(plain, ordered[firsts]))}
    else:
        edges = np.linspace(ordered[0], ordered[-1], _BARS + 1)
        firsts, histogram = ordered.searchsorted(edges[:-1]), {"edges": edges.tolist()}
    histogram["counts"] = np.diff(firsts, append=len(ordered)).tolist()
    summary = {"distinct": distinct, "histogram": histogram}
    if not len(ordered):
        return summary
    mean = ordered.mean()
    squares = sum(in_blocks(lambda block: np.square(ordered[block] - mean).sum(), len(ordered)))
    spread = math.sqrt(squares / (len(ordered) - 1)) if len(ordered) > 1 else np.nan
    # As `np.quantile` interpolates, without its search through values that are in order already.
    places, past = np.divmod(np.arange(5) * (len(ordered) - 1), 4)
    quartiles = ordered[places] + past / 4 * (ordered[places + (past > 0)] - ordered[places])
    figures = [float(mean), spread, *quartiles.tolist()]
    return summary | dict(zip(STATISTICS, figures, strict=True))


def _zeros_stand_apart(ordered: Array) -> bool:
    """Whether the lowest values are zeros, below a gap that is wide for the column's low values.

    It must be four times the usual step between them, and a quarter of the way to the 20th lowest:
    a count that is dense near zero leaves no such gap by chance.
    """
    above = ordered[ordered.searchsorted(0, "right") :]
    if ordered[0] != 0 or len(distinct := above[run_starts(above)]) < 10:
        return False
    step = np.median(np.diff(distinct[: len(distinct) // 2]))
    return bool(above[0] >= max(4 * step, above[:_LOW_VALUES][-1] / 4))


def _levels(role: ColumnRole, counter: ClassCounter) -> ColumnProfile:
    column, is_ordinal = counter.column, role.role == ORDINAL or role.reason == BANDS
    if role.feature and is_ordinal:
        order = role.feature.levels
        places = level_indexes(counter.condensed.column, order)
        rows = counter.counts(places, len(order)).sum(1).tolist()
        shown = counts = dict(zip(order, rows, strict=False))
    else:
        counts = level_counts(column)
        fewest = FEWEST_NAMED if len(counts) > FEW_LEVELS else 0
        shown = {level: n for level, n in Counter(counts).most_common(_BARS) if n >= fewest}
    histogram = {"levels": list(shown), "counts": list(shown.values())}
    summary = _level_totals(column, counts) | {"histogram": histogram}
    distribution = counter.levels(counts, is_ordinal=is_ordinal)
    is_misspelt = role.role == NOMINAL and not role.is_derived and _has_misspelt_level(counts)
    return ColumnProfile(summary, distribution, ["similar_levels"] * is_misspelt)


def _level_totals(column: Column, counts: Mapping[Label, int]) -> dict[str, Any]:
    return {
        "missing": len(column) - sum(counts.values()),
        "distinct": sum(map(bool, counts.values())),
    }


def _has_misspelt_level(counts: Mapping[Label, int]) -> bool:
    """Whether a rare level differs from a common one only in its spaces or punctuation."""
    alike: dict[str, list[int]] = {}
    for level, rows in counts.items():
        if isinstance(level, str):
            alike.setdefault(re.sub(r"[\s._'-]", "", fold(level)), []).append(rows)
    return any(10 * min(rows) <= max(rows) for rows in alike.values())
