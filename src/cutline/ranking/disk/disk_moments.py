"""The moments of clusters, blocks of time and strata, for rows on disk."""

from collections import defaultdict
from typing import Any

import numpy as np

from cutline.common.disk.disk_sorting import DiskOrder
from cutline.common.disk.lookups import row_numbers
from cutline.common.disk.scratch import ArrayFile
from cutline.common.parallel import spread
from cutline.common.types import Array
from cutline.data.design import Design, DesignLevel
from cutline.ranking.rows import Rows, moment_columns

_SIDES = np.array([True, False])


def moments_in_order(rows: Rows, level: DesignLevel) -> dict[str, Array]:
    """As `moment_columns`, for rows whose scores ascend.

    The rows are sorted by group and read in blocks. What a block's first group has before it, and
    its last group after it, stands beside it as one row of each class.
    """
    codes: Any = level.codes
    size, mass = len(codes), rows.design.mass
    order = DiskOrder(codes * size + (size - 1 - row_numbers(codes)))
    weights = order(level.scaled(np.ones_like(codes, float) if mass is None else mass * 1.0))
    groups, is_positive, spans = order.ordered // size, order(rows.is_positive), codes.spans()

    def ends(span: slice) -> list[tuple[int, Array]]:
        own, amounts, sides = groups[span], weights[span], ~is_positive[span]
        return [(end, np.bincount(sides, amounts * (own == end), 2)) for end in own[[0, -1]]]

    firsts, lasts = zip(*spread(ends, spans, size), strict=True)
    before, after = _carried(firsts, lasts), _carried(lasts[::-1], firsts[::-1])[::-1]
    files: dict[str, ArrayFile] = {}

    def fill(place: int) -> None:
        span = spans[place]
        own = np.pad(groups[span], 2, "edge")
        design = Design(np.r_[before[place], weights[span], after[place]])
        block = Rows(np.r_[_SIDES, is_positive[span], _SIDES], own, design)
        found = moment_columns(block, DesignLevel(own - own[0]), np.arange(len(own)))
        for name, values in found.items():
            if name not in files:
                files[name] = ArrayFile(codes.scratch, float)
            files[name].write(span.start, values[2:-2])

    fill(0)  # which makes the files
    spread(fill, range(1, len(spans)), size)
    return {name: order.undo(codes.of_file(file, size)) for name, file in files.items()}


def _carried(entering: Any, leaving: Any) -> list[Array]:
    """For the group with which each block begins, each class's total in the earlier blocks."""
    totals: dict[int, Array] = defaultdict(lambda: np.zeros(2))
    found = []
    for (first, _), (last, amounts) in zip(entering, leaving, strict=True):
        found.append(totals[first])
        totals[last] = totals[last] + amounts
    return found
