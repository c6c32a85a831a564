"""The metrics' own terms, summed by the engine for every slice at once."""

from collections.abc import Sequence
from types import SimpleNamespace

import narwhals as nw
import numpy as np

from cutline.data.columns import Array
from cutline.ranking.confusion import TN, TP
from cutline.ranking.engines.bin_index import Atlas
from cutline.ranking.engines.engine_rows import EngineRows, of_class
from cutline.ranking.engines.expressions import attached, with_ties
from cutline.ranking.reductions import RowSum, Scored, Steps, StepSum
from cutline.ranking.score_bins import at_cuts

_MATH = SimpleNamespace(log=nw.Expr.log, exp=nw.Expr.exp)


def over_rows(rows: EngineRows, reductions: Sequence[RowSum]) -> list[Array]:
    """Each reduction's totals, of shape (slices, 2, terms)."""
    chance, against = rows.chances()
    mass, groups = rows.amounts()["mass"], []
    for reduction in reductions:
        by_class = (reduction.terms(Scored(chance, against, side, _MATH)) for side in (True, False))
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


def over_steps(atlas: Atlas, reductions: Sequence[StepSum]) -> list[Array]:
    """Each reduction's totals, of shape (slices, terms). They mean nothing for a single class.

    A cell with one score is one step, however many rows share it, and is summed here. So a huge
    tie is never sorted, and neither is a cell with no positive.
    """
    cells, steps = atlas.cells, _cells_as_steps(atlas)
    matters = (steps.pos > 0) & (steps.negatives > 0)
    is_tie, is_mixed = matters & ~cells.divisible, matters & cells.divisible
    ties = Steps(*(field[is_tie] for field in steps))
    groups = [each.terms(ties) for each in reductions]
    peaks = [each.peak for each, terms in zip(reductions, groups, strict=True) for _ in terms]
    parts = [(atlas.owners[is_tie], [term for terms in groups for term in terms])]
    if is_mixed.any():
        parts.append(_sorted_totals(atlas, is_mixed, steps, reductions, peaks))
    totals = np.tile(np.where(peaks, -np.inf, 0), (atlas.rows.slices, 1))
    for owners, terms in parts:
        for column, term, peak in zip(totals.T, terms, peaks, strict=True):
            (np.maximum if peak else np.add).at(column, owners, term)
    return _regrouped(totals, groups)


def _cells_as_steps(atlas: Atlas) -> Steps:
    fields = []
    for cells in map(atlas.of_slice, range(atlas.rows.slices)):
        cuts, squares = at_cuts(cells.mass * 1.0), at_cuts(cells.square * 1.0)
        whole = (np.full(len(cells), total) for total in (cuts[TP, 0], cuts[TN, -1]))
        outside = cuts[TP, :-1], cuts[TN, :-1]
        fields.append([*cells.mass, *outside, *whole, *cells.square, squares[TN, :-1]])
    return Steps(*np.hstack(fields))


def _sorted_totals(
    atlas: Atlas, which: Array, cells: Steps, reductions: Sequence[StepSum], peaks: list[bool]
) -> tuple[Array, list[Array]]:
    """Each of these cells' slice and its totals of the terms, from sorting within it."""
    rows, amounts = atlas.rows, atlas.rows.amounts()
    has_squares = "square" in amounts and any(each.needs_squares for each in reductions)
    summed = {"pos": of_class(amounts["mass"], True), "neg": of_class(amounts["mass"], False)}
    if has_squares:
        summed["pos_square"] = of_class(amounts["square"], True)
        summed["neg_square"] = of_class(amounts["square"], False)
    frame = with_ties(rows.engine, rows.within(atlas.ranges(which)), summed)
    frame = frame.filter("leads", nw.col("pos_tied") > 0)
    outside = ("tp", "tn", "tn_square", "positives", "negatives")
    known = {name: getattr(cells, name)[which] for name in outside}
    frame = attached(rows.engine, frame, "cell", known)

    def before(name: str) -> nw.Expr:
        return nw.col(f"{name}_up_to") - nw.col(f"{name}_tied")

    square = "_square" if has_squares else ""
    frame = frame.select(
        *("cell", "positives", "negatives"),
        pos="pos_tied",
        neg="neg_tied",
        tp=nw.max_horizontal(nw.col("tp") - before("pos"), "pos_tied"),  # whatever the rounding
        tn=nw.col("tn") + before("neg"),
        pos_square=f"pos{square}_tied",
        neg_square=f"neg{square}_tied",
        tn_square=nw.col("tn_square") + before(f"neg{square}"),
    )
    steps = Steps(*map(nw.col, Steps._fields))
    named = _named([each.terms(steps) for each in reductions])
    combined = (
        nw.col(name).max() if peak else nw.col(name).sum()
        for name, peak in zip(named, peaks, strict=True)
    )
    # By cell, as one running total over all steps would lose digits.
    totals = frame.select("cell", **named).group_by("cell").agg(*combined)
    found = rows.engine.arrays(totals, "ranking")
    return atlas.owners[which][found["cell"]], [found[name] for name in named]


def _named(groups: Sequence[Sequence[nw.Expr]]) -> dict[str, nw.Expr]:
    return {f"term{i}": term for i, term in enumerate(t for terms in groups for t in terms)}


def _regrouped(totals: Array, groups: Sequence[Sequence[object]]) -> list[Array]:
    return np.split(totals, np.cumsum([len(terms) for terms in groups])[:-1], -1)
