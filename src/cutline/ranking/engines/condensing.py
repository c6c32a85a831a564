"""A partly labelled table in an engine, made small enough for memory.

The labelled rows are collected. The others are only counted, between each two labelled scores and
round thresholds, which is all that the weights and the flag rates read of them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.design import STRATA
from cutline.data.grouping import SliceBy
from cutline.data.inputs import Inputs, Origin
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.roles import SLICE_ROLE, Kind
from cutline.data.validation import InputValidator
from cutline.ranking.engines.engine import Frame, Snapshot
from cutline.ranking.engines.engine_validation import EngineValidator
from cutline.ranking.engines.expressions import located, number_type, rank_of, widened
from cutline.ranking.partly.partly_error_phrases import PARTLY_ERRORS
from cutline.ranking.scale import Scale

Lists = dict[str, list[Any]]

_MOST_COLLECTED = 1_000_000  # labelled rows, and likewise counts of the others
_DECADES = 5  # below the largest score, in which thresholds of three digits are counted at


def condensed(
    snapshot: Snapshot, slicings: Sequence[SliceBy], options: InputOptions, origin: Origin
) -> Inputs | None:
    """None if every row has a label."""
    names = {role: name for role, name in snapshot.names.items() if role != STRATA}
    with snapshot.engine.working():
        checked = EngineValidator(snapshot._replace(names=names), options)
        if checked.has_label is None:
            return None
        is_counted = checked.is_unlabelled & ~checked.is_incomplete
        if STRATA in snapshot.names:  # one that lacks it is refused, or dropped, in memory
            is_counted &= ~nw.col(STRATA).is_null()
        whole = snapshot.frame.filter(~is_counted).select(*snapshot.names)
        rows = _collected(snapshot, whole, "too_many_labelled")
        frame = snapshot.frame.filter(is_counted)
        counted = _counted(snapshot, frame, rows.get("score", []), checked, options)
    rows.setdefault("count", [1] * len(rows["label"]))
    size = len(counted["count"])
    kinds = {f"{SLICE_ROLE}{place}": each.kind for place, each in enumerate(slicings)}
    kinds |= dict.fromkeys(("label", "prediction", STRATA), Kind.CATEGORY)
    columns = {
        role.replace(SLICE_ROLE, f"{SLICE_ROLE}:"): _column(
            snapshot, role, values + counted.get(role, [None] * size), kinds.get(role, Kind.NUMBER)
        )
        for role, values in rows.items()
    }
    validator = InputValidator(columns, options)
    return Inputs(
        validator.kept,
        validator.dropped,
        origin,
        slicings,
        has_label=validator.has_label,
        is_condensed=True,
    )


def _collected(snapshot: Snapshot, frame: Frame, refusal: str) -> Lists:
    found = snapshot.engine.lists(frame.head(_MOST_COLLECTED + 1), "counting")
    if any(len(values) > _MOST_COLLECTED for values in found.values()):
        raise InputError(PARTLY_ERRORS.say(refusal, most=_MOST_COLLECTED))
    return found


def _counted(
    snapshot: Snapshot,
    frame: Frame,
    labelled: list[Any],
    checked: EngineValidator,
    options: InputOptions,
) -> Lists:
    """Entries that stand for the unlabelled rows: the lowest score of a group, and its highest."""
    names = snapshot.names
    keys = [r for r in names if r in ("prediction", STRATA) or r.startswith(SLICE_ROLE)]
    count = nw.col("count").cast(nw.Int64) if "count" in names else nw.lit(1, nw.Int64)
    frame = frame.with_columns(count=count).filter(nw.col("count") > 0)
    figures, bins = {"count": nw.col("count").sum().cast(nw.Int64)}, []
    if "weight" in names:
        # Rows within a factor of two share their mean weight, which keeps their squares too.
        weight = nw.col("weight").cast(nw.Float64)
        frame = frame.filter(weight > 0).with_columns(
            mass=weight * nw.col("count"), octave=weight.log(2).floor()
        )
        figures["mass"], bins = nw.col("mass").sum(), ["octave"]
    if "score" in names:
        scale = Scale(_type_of(snapshot, "score"), options.lower_is_positive, options.exclusive)
        edges = _edges(scale, labelled, checked.ranges["score"], options)
        frame = frame.with_columns(
            ranked=rank_of(nw.col("score"), scale), everything=nw.lit(0, nw.Int32)
        )
        owners = np.zeros(len(edges), np.int32)
        frame = located(snapshot.engine, frame, "ranked", "everything", owners, edges, "bin")
        figures |= {"low": nw.col("score").min(), "high": nw.col("score").max()}
        bins.append("bin")
    found = _collected(snapshot, frame.group_by(*keys, *bins).agg(**figures), "too_many_counts")
    return _entries(found, keys, checked.ranges)


def _entries(found: Lists, keys: Sequence[str], ranges: Mapping[str, tuple[Any, Any]]) -> Lists:
    entries = {key: found[key] * 2 for key in keys}
    entries["count"] = [each - 1 for each in found["count"]] + [1] * len(found["count"])
    if "low" in found:
        entries["score"] = found["low"] + found["high"]
    if "mass" in found:
        entries["weight"] = np.divide(found["mass"], found["count"]).tolist() * 2
    for role in ranges.keys() & COST_OPTIONS:  # only their range is read
        entries[role] = [end for end in ranges[role] for _ in found["count"]]
    return entries


def _edges(
    scale: Scale, labelled: list[Any], ends: tuple[Any, Any], options: InputOptions
) -> Array:
    """Ranks that put each labelled score in a bin of its own, and end bins at round thresholds."""
    scores = np.array([*ends, *(each for each in labelled if each is not None)], scale.dtype)
    own = widened(scale.ranks(scores))
    with np.errstate(over="ignore"):
        past = np.nextafter(own, np.inf) if own.dtype.kind == "f" else own + 1
    thresholds = _round_numbers(np.abs(scores[np.isfinite(scores)] * 1.0).max(initial=1e-300))
    thresholds += [options.threshold] * (options.threshold is not None)
    found = np.concatenate([own, past, widened(scale.edges(thresholds)[0])])
    return np.unique(found[(found >= own.min()) & (found <= own.max())])


def _round_numbers(largest: float) -> list[Any]:
    top = int(np.floor(np.log10(largest))) - 2
    sizes = [float(f"{n}e{top - k}") for k in range(_DECADES) for n in range(100, 1000)]
    near_one = [float(f"0.{'9' * nines}{n:02}") for nines in (2, 3, 4) for n in range(100)]
    return [0, *sizes, *(-each for each in sizes), *near_one]


def _type_of(snapshot: Snapshot, role: str) -> np.dtype[Any]:
    if role == "score" and snapshot.has_half_scores:
        return np.dtype("f2")
    is_summed = role in ("weight", "count", *COST_OPTIONS)
    return np.dtype(float) if is_summed else number_type(snapshot.frame.collect_schema()[role])


def _column(snapshot: Snapshot, role: str, values: list[Any], kind: Kind) -> Column:
    name = snapshot.names.get(role, role)
    if kind is Kind.CATEGORY:
        return snapshot.engine.categories(values, name)
    dtype = np.dtype("M8[D]") if kind is Kind.DATE else _type_of(snapshot, role)
    known = np.array([0 if each is None else each for each in values], dtype)
    return Column(name, known, absent=np.array([each is None for each in values]))
