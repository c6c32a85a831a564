"""The metrics' own terms, summed by the engine for every slice at once."""

from collections.abc import Sequence
from types import SimpleNamespace

import narwhals as nw
import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import TN, TP
from cutline.ranking.engines.bin_index import BinIndex
from cutline.ranking.engines.engine_rows import EngineRows, of_class
from cutline.ranking.engines.expressions import attached, with_ties
from cutline.ranking.reductions import RocSteps, RowSum, ScoredRows, StepSum
from cutline.ranking.score_bins import at_cuts

_MATH = SimpleNamespace(log=nw.Expr.log, exp=nw.Expr.exp)


def over_rows(rows: EngineRows, reductions: Sequence[RowSum]) -> list[Array]:
    """Each reduction's totals, of shape (slices, 2, terms)."""
    chance, against = rows.chances()
    mass, groups = rows.amounts()["mass"], []
    for reduction in reductions:
        by_class = (
            reduction.terms(ScoredRows(chance, against, side, _MATH)) for side in (True, False)
        )
        terms = [
            nw.when("is_positive").then(positive).otherwise(negative) * mass
            for positive, negative in zip(*by_class, strict=True)
        ]
        if reduction.interior:
            terms = [nw.when(chance > 0, against > 0).then(t).otherwise(0.0) for t in terms]
        groups.append(terms)
    named, keys = _named(groups), ("slice", "is_positive")
    summed = rows.frame.select(*keys, **named).group_by(*keys).agg(nw.col(*named).sum())
    found = rows.engine.arrays(summed, "summing")
    totals = np.zeros((rows.slices, 2, len(named)))
    totals[found["slice"], 1 - found["is_positive"]] = np.array([found[n] for n in named]).T
    return _regrouped(totals, groups)


def over_steps(index: BinIndex, reductions: Sequence[StepSum]) -> list[Array]:
    """Each reduction's totals, of shape (slices, terms). They mean nothing for a single class.

    A bin with one score is one step, however many rows share it, and is summed here. So a huge
    tie is never sorted, and neither is a bin with no positive.
    """
    bins, steps = index.bins, _bins_as_steps(index)
    matters = (steps.pos > 0) & (steps.negatives > 0)
    is_tie, is_mixed = matters & ~bins.divisible, matters & bins.divisible
    ties = RocSteps(*(field[is_tie] for field in steps))
    groups = [each.terms(ties) for each in reductions]
    peaks = [each.peak for each, terms in zip(reductions, groups, strict=True) for _ in terms]
    parts = [(index.owners[is_tie], [term for terms in groups for term in terms])]
    if is_mixed.any():
        parts.append(_sorted_totals(index, is_mixed, steps, reductions, peaks))
    totals = np.tile(np.where(peaks, -np.inf, 0), (index.rows.slices, 1))
    for owners, terms in parts:
        for column, term, peak in zip(totals.T, terms, peaks, strict=True):
            (np.maximum if peak else np.add).at(column, owners, term)
    return _regrouped(totals, groups)


def _bins_as_steps(index: BinIndex) -> RocSteps:
    fields = []
    for bins in map(index.of_slice, range(index.rows.slices)):
        cuts, squares = at_cuts(bins.mass * 1.0), at_cuts(bins.square * 1.0)
        whole = (np.full(len(bins), total) for total in (cuts[TP, 0], cuts[TN, -1]))
        outside = cuts[TP, :-1], cuts[TN, :-1]
        fields.append([*bins.mass, *outside, *whole, *bins.square, squares[TN, :-1]])
    return RocSteps(*np.hstack(fields))


def _sorted_totals(
    index: BinIndex, which: Array, bins: RocSteps, reductions: Sequence[StepSum], peaks: list[bool]
) -> tuple[Array, list[Array]]:
    """Each of these bins' slice and its totals of the terms, from sorting within it."""
    rows, amounts = index.rows, index.rows.amounts()
    has_squares = "square" in amounts and any(each.needs_squares for each in reductions)
    summed = {"pos": of_class(amounts["mass"], True), "neg": of_class(amounts["mass"], False)}
    if has_squares:
        summed["pos_square"] = of_class(amounts["square"], True)
        summed["neg_square"] = of_class(amounts["square"], False)
    frame = with_ties(rows.engine, rows.within(index.ranges(which)), summed)
    frame = frame.filter("leads", nw.col("pos_tied") > 0)
    outside = ("tp", "tn", "tn_square", "positives", "negatives")
    known = {name: getattr(bins, name)[which] for name in outside}
    frame = attached(rows.engine, frame, "bin", known)

    def before(name: str) -> nw.Expr:
        return nw.col(f"{name}_up_to") - nw.col(f"{name}_tied")

    square = "_square" if has_squares else ""
    frame = frame.select(
        *("bin", "positives", "negatives"),
        pos="pos_tied",
        neg="neg_tied",
        tp=nw.max_horizontal(nw.col("tp") - before("pos"), "pos_tied"),  # whatever the rounding
        tn=nw.col("tn") + before("neg"),
        pos_square=f"pos{square}_tied",
        neg_square=f"neg{square}_tied",
        tn_square=nw.col("tn_square") + before(f"neg{square}"),
    )
    steps = RocSteps(*map(nw.col, RocSteps._fields))
    named = _named([each.terms(steps) for each in reductions])
    combined = (
        nw.col(name).max() if peak else nw.col(name).sum()
        for name, peak in zip(named, peaks, strict=True)
    )
    # By bin, as one running total over all steps would lose digits.
    totals = frame.select("bin", **named).group_by("bin").agg(*combined)
    found = rows.engine.arrays(totals, "ranking")
    return index.owners[which][found["bin"]], [found[name] for name in named]


def _named(groups: Sequence[Sequence[nw.Expr]]) -> dict[str, nw.Expr]:
    return {f"term{i}": term for i, term in enumerate(t for terms in groups for t in terms)}


def _regrouped(totals: Array, groups: Sequence[Sequence[object]]) -> list[Array]:
    return np.split(totals, np.cumsum([len(terms) for terms in groups])[:-1], -1)
