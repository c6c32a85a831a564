"""Each class's scores sorted on disk, with the amounts that follow them."""

from functools import partial
from typing import Any, cast

import numpy as np

from cutline.common.disk.disk_sorting import disk_order, sorted_on_disk
from cutline.common.query_progress import progress
from cutline.common.sorting import distinct, taken
from cutline.common.types import Array
from cutline.data.group_totals import GroupTotals
from cutline.ranking.disk.disk_moments import moments_in_order
from cutline.ranking.memory.sorted_class import SortedClass
from cutline.ranking.row_amounts import additive_columns
from cutline.ranking.rows import Rows, design_columns


class DiskClass(SortedClass):
    __slots__ = ()
    ranks: Any

    def running(self, name: str) -> Array:
        if name not in self._running:
            self._running[name] = np.concatenate([np.zeros(1), self.columns[name].cumsum()])
        return self._running[name]


@progress("ranking")
def disk_classes(rows: Rows, is_plain: bool) -> tuple[SortedClass, SortedClass]:
    """As `MemoryRanking.classes`."""
    ranks: Any = rows.ranks
    if is_plain:
        sides = (sorted_on_disk(ranks[each]) for each in (rows.is_positive, ~rows.is_positive))
        positive, negative = (DiskClass(each, {}) for each in sides)
        return positive, negative
    order = disk_order(ranks)
    is_positive = order(rows.is_positive)
    carried = [taken(e, order) for e in (*rows.design[:2], rows.cost_flagged, rows.cost_passed)]

    def side(members: Array) -> SortedClass:
        ordered, *own = (e if e is None else e[members].stored() for e in (order.ordered, *carried))
        return DiskClass(cast(Any, ordered), additive_columns(*own))

    return side(is_positive), side(~is_positive)


@progress("summing")
def class_moments(rows: Rows) -> list[dict[str, Array]]:
    """As `MemoryRanking._moments`."""
    order = disk_order(cast(Any, rows.ranks))
    moved = Rows(order(rows.is_positive), order.ordered, rows.design.take(order))
    columns = design_columns(moved, GroupTotals(moved.design), partial(moments_in_order, moved))
    sides = moved.is_positive, ~moved.is_positive
    return [
        {name: cast(Any, each[side]).stored() for name, each in columns.items()} for side in sides
    ]


def listed_ranks(classes: tuple[Any, Any], most: int) -> Array | None:
    """Every distinct rank, or None where there are more than this many."""
    found = np.empty(0, classes[0].ranks.dtype)
    for side in classes:
        for own in side.ranks.each_block(lambda block: distinct(block)[: most + 1].copy()):
            if len(found := np.union1d(found, own)) > most:
                return None
    return found
