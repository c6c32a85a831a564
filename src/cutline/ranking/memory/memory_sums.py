"""Reductions over the sorted rows, in blocks that fit the cache."""

from collections.abc import Sequence

import numpy as np

from cutline.common.parallel import in_blocks
from cutline.common.types import Array
from cutline.ranking.memory.memory_steps import Weigh, for_each_span
from cutline.ranking.memory.sorted_class import SortedClass
from cutline.ranking.memory.sorted_rows import SortedRows
from cutline.ranking.reductions import RocSteps, RowSum, ScoredRows, StepSum
from cutline.ranking.setting import Setting

_ROW_BLOCK = 1 << 16


def over_steps(rows: SortedRows, weigh: Weigh | None, reductions: Sequence[StepSum]) -> list[Array]:
    def fold(_span: slice, steps: RocSteps, _above: float) -> list[Array] | None:
        if not len(steps.tp):
            return None
        return [np.array([*map(each.combine, each.terms(steps))]) for each in reductions]

    parts = [part for part in for_each_span(fold, rows, weigh) if part]
    if len(parts) == 1:
        return parts[0]
    return [
        each.combine(np.array(part))
        for each, part in zip(reductions, zip(*parts, strict=True), strict=True)
    ]


def over_rows(
    classes: tuple[SortedClass, SortedClass], setting: Setting, reductions: Sequence[RowSum]
) -> list[Array]:
    def of_class(side: SortedClass, is_positive: bool) -> list[Array]:
        def fold(block: slice) -> list[list[float]]:
            chance, against = setting.chances(side.ranks[block])
            mass = side.columns["mass"][block] if "mass" in side.columns else None
            totals = []
            for each in reductions:
                keep = (chance > 0) & (against > 0) if each.interior else slice(None)
                terms = each.terms(ScoredRows(chance[keep], against[keep], is_positive))
                totals.append([np.sum(t if mass is None else t * mass[keep]) for t in terms])
            return totals

        parts = in_blocks(fold, len(side.ranks), _ROW_BLOCK) or [fold(slice(0))]
        return [np.sum(part, 0) for part in zip(*parts, strict=True)]

    return [np.array(pair) for pair in zip(*map(of_class, classes, (True, False)), strict=True)]
