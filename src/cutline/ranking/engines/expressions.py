"""What the core does to arrays, as expressions on an engine's rows."""

from collections.abc import Mapping
from typing import Any

import narwhals as nw
import numpy as np

from cutline.common.types import Array
from cutline.ranking.engines.engine import Engine, Frame
from cutline.ranking.scale import Scale


def number_type(dtype: Any) -> np.dtype[Any]:
    """NumPy's type for a Narwhals type of numbers or booleans."""
    return np.dtype("bool" if dtype == nw.Boolean else str(dtype).lower())


def rank_of(scores: nw.Expr, scale: Scale) -> nw.Expr:
    """As `Scale.ranks`, in the widest type of its kind, which holds each rank exactly."""
    kind = scale.rank_type.kind
    wide = {"f": nw.Float64, "i": nw.Int64, "u": nw.UInt64}[kind]
    scores = scores.cast(wide)
    if not scale.lower_is_positive:
        return scores
    return (scale.scores(np.zeros(1, scale.rank_type)).item() - scores).cast(wide)


def widened(ranks: Array) -> Array:
    """Ranks in the type that `rank_of` gives them."""
    return ranks.astype(f"{ranks.dtype.kind}8", copy=False)


def is_among(column: str, values: list[Any]) -> nw.Expr:
    """False where the column is NULL, unless None is among the values."""
    tests = [nw.col(column).is_null() if v is None else nw.col(column) == v for v in values]
    return nw.any_horizontal(*tests, ignore_nulls=True) if tests else nw.lit(False)


def attached(engine: Engine, frame: Frame, key: str, arrays: Mapping[str, Array]) -> Frame:
    """Each row with the entries of these arrays at the index in its column `key`."""
    kept = [each for each in frame.collect_schema() if each not in arrays]
    frame, entries = engine.entries(frame, key, arrays)
    return engine.select(frame, [*kept, *(f"{sql} AS {name}" for name, sql in entries.items())])


def located(
    engine: Engine, frame: Frame, value: str, group: str, owners: Array, edges: Array, name: str
) -> Frame:
    """Add the index of the last edge at or below `value`, among those of the row's own group.

    `owners` is the group of each edge. Both ascend, and every group has an edge; a row below all
    of its group's gets the first. This is a binary search, so it needs no sort or shuffle, and no
    arithmetic on the values that skew could defeat.
    """
    starts = np.unique(owners, return_index=True)[1]
    kept, node = frame.collect_schema().names(), group
    while True:
        halves = np.diff(starts, append=len(edges)) // 2
        splits = np.minimum(halves, 1).astype(np.int32)
        level = {"middle": edges[starts + halves]}
        if not splits.all():
            level |= {"left": (splits + 1).cumsum(dtype=np.int32) - splits - 1, "splits": splits}
        frame, sql = engine.entries(frame, node, level)
        step = f"CAST({value} >= {sql['middle']} AS INT) * {sql.get('splits', 1)}"
        frame = engine.select(
            frame, [*kept, f"{sql.get('left', f'2 * {node}')} + {step} AS {name}"]
        )
        starts, node = np.union1d(starts, starts + halves), name
        if len(starts) == len(edges):
            return frame


def with_ties(engine: Engine, frame: Frame, amounts: Mapping[str, nw.Expr]) -> Frame:
    """Add each amount's sum over the rows of the same `bin` and `ranked`, and up to them.

    These are `{name}_tied` and `{name}_up_to`. `leads` is true in one row of each tie. Sorting
    within bins spreads over all threads or executors, as one sort of all rows would not.
    """
    order = "PARTITION BY bin ORDER BY ranked"
    frames = {"tied": "CURRENT ROW", "up_to": "UNBOUNDED PRECEDING"}
    sums = [
        f"sum({name}) OVER ({order} RANGE BETWEEN {start} AND CURRENT ROW) AS {name}_{suffix}"
        for name in amounts
        for suffix, start in frames.items()
    ]
    leads = f"lag(ranked) OVER ({order}) IS DISTINCT FROM ranked AS leads"
    as_floats = {name: amount.cast(nw.Float64) for name, amount in amounts.items()}
    return engine.select(frame.with_columns(**as_floats), ["*", *sums, leads])


def where(test: nw.Expr, chosen: nw.Expr | float, other: nw.Expr | float) -> nw.Expr:
    """As `np.where`, for floats. A test that is NULL is false."""
    first, second = (
        v if isinstance(v, nw.Expr) else nw.lit(v).cast(nw.Float64) for v in (chosen, other)
    )
    return nw.when(test).then(first).otherwise(second)
