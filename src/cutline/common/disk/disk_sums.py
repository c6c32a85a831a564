"""Sums over an array on disk: in all, by range, by code and running."""

from functools import reduce
from typing import Any

import numpy as np

from cutline.common.disk.blockwise import Blockwise
from cutline.common.disk.disk_sorting import disk_order
from cutline.common.disk.lookups import Disk, search
from cutline.common.disk.scratch import ArrayFile
from cutline.common.lazy import lazy
from cutline.common.parallel import blocks, spread
from cutline.common.query_progress import progress
from cutline.common.types import Array


def block_totals(combine: np.ufunc, values: Blockwise, **options: Any) -> Array:
    """With the blocks on the first axis."""
    key = combine, *options.items()
    if key not in values.known:
        totals = values.each_block(lambda block: combine.reduce(block, -1, **options))
        values.known[key] = np.array(list(totals))
    return values.known[key]


def reduce_at(combine: np.ufunc, values: Blockwise, starts: Array) -> Array:
    """As `reduceat`, for rising starts. A block is read again only if one lies inside it."""
    spans = values.spans()
    firsts = np.array([span.start for span in spans])
    cuts = np.union1d(firsts, starts)
    bounds, totals = np.r_[cuts.searchsorted(firsts), len(cuts)], block_totals(combine, values)

    def pieces(block: int) -> Array:
        inside = cuts[bounds[block] : bounds[block + 1]] - firsts[block]
        if len(inside) == 1:
            return totals[block : block + 1]
        return combine.reduceat(values.read(spans[block]), inside)

    parts = spread(pieces, range(len(spans)), (len(cuts) - len(spans)) * values.scratch.block)
    return combine.reduceat(np.concatenate(parts), cuts.searchsorted(starts))


def running_sums(values: Disk, dtype: Any = None) -> Disk:
    file, carried = ArrayFile(values.scratch, np.empty(0, values.dtype).cumsum(0, dtype).dtype), 0
    for span in values.spans():
        running = values.read(span).cumsum(0, dtype) + carried
        file.write(span.start, running)
        carried = running[-1]
    return values.of_file(file, values.rows)


class DiskRuns:
    """The runs of equal values in a sorted array."""

    def __init__(self, ordered: Any) -> None:
        differs, true = ordered.part(slice(1, None)) != ordered.part(slice(-1)), np.ones(1, bool)
        differs = differs.stored()
        self.is_first: Any = np.concatenate([true, differs])
        self._is_last, self._has_ties = np.concatenate([differs, true]), not differs.all()

    @lazy
    def codes(self) -> Any:
        return self.is_first.cumsum() - 1

    def sums(self, amounts: Any) -> Any:
        if not self._has_ties:
            return amounts
        up_to = amounts.cumsum()[self._is_last].stored()
        return up_to - np.concatenate([np.zeros(1), up_to.part(slice(-1))])

    def repeated(self, values: Any) -> Any:
        def of_block(codes: Array) -> Array:
            return values[codes[0] : codes[-1] + 1].take(codes - codes[0])

        return self.codes.derive(of_block, self.codes) if self._has_ties else values


@progress("summing")
def bincount(codes: Disk, weights: Disk | None, least: int) -> Any:
    """As `np.bincount`. The counts are on disk too, if there are more than memory holds."""
    size = max(int(block_totals(np.maximum, codes, initial=0).max()) + bool(codes.rows), least)
    if size <= codes.scratch.most_totals:
        return _counted(codes, weights, slice(0, size))
    order = disk_order(codes)
    ordered, moved = order.ordered, None if weights is None else order(weights)

    def read(span: slice) -> Array:
        rows = slice(*search(ordered, [span.start, span.stop]).tolist())
        return _counted(ordered.part(rows), None if moved is None else moved.part(rows), span)

    search(ordered, 0)  # before the threads, which would each index it
    return type(codes)(codes.scratch, read, (size,), int if moved is None else float).stored()


def _counted(codes: Blockwise, weights: Blockwise | None, of: slice) -> Array:
    size = of.stop - of.start

    def count(span: slice) -> Array:
        own = codes.read(span)
        amounts = None if weights is None else weights.read(span)
        return np.bincount(own - of.start if of.start else own, amounts, size)

    # A block is never much shorter than its counts, and few of those are held at a time.
    spans = blocks(codes.rows, max(codes.scratch.block, size // 2))
    turns = blocks(len(spans), max(4 * codes.scratch.run // (size or 1), 1))
    found = (each for turn in turns for each in spread(count, spans[turn], codes.rows))
    return reduce(np.add, found, np.zeros(size, int if weights is None else float))
