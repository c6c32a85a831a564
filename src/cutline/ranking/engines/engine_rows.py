"""Checked rows in an engine."""

from typing import Any, NamedTuple

import narwhals as nw
import numpy as np

from cutline.common.types import Array
from cutline.ranking.engines.engine import Engine, Frame
from cutline.ranking.engines.expressions import attached, located, widened
from cutline.ranking.row_amounts import additive_columns
from cutline.ranking.scale import Scale

CARRIED = ("weight", "count", "cost_flagged", "cost_passed")


class Ranges(NamedTuple):
    """Closed ranges of ranks, ascending by slice and then by `low`. Of two, the later one wins."""

    owners: Array  # each range's slice
    low: Array
    high: Array


class EngineRows(NamedTuple):
    """`frame` has the columns slice (from 0), is_positive and ranked, and any of `CARRIED`."""

    engine: Engine
    frame: Frame
    size: int  # the rows of the frame, whatever each stands for
    scale: Scale
    is_probability: bool = False
    slices: int = 1

    def amounts(self) -> dict[str, nw.Expr]:
        """What each row adds to each of a bin's sums."""
        present = self.frame.collect_schema()
        columns = additive_columns(*(nw.col(n) if n in present else None for n in CARRIED))
        one = nw.lit(1, nw.Int64)
        return {"rows": one, "mass": one} | columns

    def chances(self) -> tuple[nw.Expr, nw.Expr]:
        """As `Setting.chances`."""
        ranked = nw.col("ranked").cast(nw.Float64)
        if not self.scale.lower_is_positive:
            return ranked, 1 - ranked
        scores = self.scale.scores(np.zeros(1, self.scale.rank_type)).item() - ranked
        return 1 - scores, scores

    def within(self, ranges: Ranges) -> Frame:
        """The rows in these ranges, with each one's range as `bin` in place of its slice."""
        low, high, ranked = widened(ranges.low), widened(ranges.high), nw.col("ranked")
        frame = self.frame.filter(ranked.is_between(low.min().item(), high.max().item()))
        present, owners = np.unique(ranges.owners, return_inverse=True)
        if len(present) < self.slices:
            numbers = np.full(self.slices, -1, np.int32)
            numbers[present] = np.arange(len(present))
            frame = attached(self.engine, frame, "slice", {"slice": numbers})
            frame = frame.filter(nw.col("slice") >= 0)
        frame = located(self.engine, frame, "ranked", "slice", owners, low, "bin")
        frame = attached(self.engine, frame, "bin", {"low": low, "high": high})
        return frame.filter(ranked.is_between("low", "high")).drop("slice", "low", "high")


def of_class(amount: Any, is_positive: bool) -> nw.Expr:
    """The amount in the rows of one class, and 0 in the others."""
    members = nw.col("is_positive") if is_positive else ~nw.col("is_positive")
    return nw.when(members).then(amount).otherwise(0)
