"""Sorting on disk: each run of rows in memory, and then each range of values.

The ranges' edges come from a sample, so that they hold about a run's rows each. They decide only
how the work is spread. Rows that equal an edge are kept apart and need no second sort, so a tie may
be of any size.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, Generic, NamedTuple

import numpy as np

from cutline.common.disk.blockwise import Blockwise
from cutline.common.disk.lookups import Disk, take
from cutline.common.disk.scratch import ArrayFile
from cutline.common.parallel import blocks, spread
from cutline.common.sorting import sort_with_order
from cutline.common.types import Array

_SAMPLED_PER_RANGE = 24  # a range then holds twice its share about once in 20,000


class _Range(NamedTuple):
    span: slice  # among the sorted rows
    starts: Array  # of its pieces of the sorted runs
    stops: Array

    @property
    def pieces(self) -> list[slice]:
        return list(map(slice, self.starts.tolist(), self.stops.tolist()))


def _in_two_passes(
    keys: Disk,
    sort_run: Callable[[Array, slice], Array],
    sort_range: Callable[[Array, slice], Array],
) -> tuple[Disk, list[_Range]]:
    scratch, runs = keys.scratch, blocks(keys.rows, keys.scratch.run)
    places = np.random.default_rng(0).random(_SAMPLED_PER_RANGE * (len(runs) - 1 if runs else 0))
    sample = np.sort(take(keys, (places * keys.rows).astype(np.int64)))
    edges = np.unique(sample[_SAMPLED_PER_RANGE // 2 :: _SAMPLED_PER_RANGE])
    by_run, by_range = ArrayFile(scratch, keys.dtype), ArrayFile(scratch, keys.dtype)

    def first_pass(run: slice) -> Array:
        by_run.write(run.start, ordered := sort_run(keys.read(run), run))
        around = np.c_[ordered.searchsorted(edges), ordered.searchsorted(edges, "right")]
        return np.r_[0, around.ravel(), len(ordered)] + run.start

    def second_pass(each: _Range) -> None:
        by_range.write(each.span.start, sort_range(by_run.read(*each.pieces), each.span))

    ranges = _ranges(np.array(spread(first_pass, runs, keys.rows)), scratch.run)
    spread(second_pass, ranges, keys.rows)
    return keys.of_file(by_range, keys.rows), ranges


def _ranges(cuts: Array, longest: int) -> list[_Range]:
    """From each run's cuts, between which ranges and ties alternate."""
    found, done = [], 0
    for place, ends in enumerate(pairwise(cuts.T)):
        pieces = np.array(ends)[:, ends[0] < ends[1]]
        is_long_tie = place % 2 and np.diff(pieces, axis=0).sum() > longest
        for starts, stops in pieces.T[..., None] if is_long_tie else [pieces]:
            if size := int((stops - starts).sum()):
                found.append(_Range(slice(done, done + size), starts, stops))
                done += size
    return found


def sorted_on_disk(values: Disk) -> Disk:
    def in_place(part: Array, _: slice) -> Array:
        part.sort()
        return part

    return _in_two_passes(values, lambda part, _: np.sort(part), in_place)[0]


class DiskOrder(Generic[Disk]):
    """The move that sorts some keys, for any other values of the same rows."""

    def __init__(self, keys: Disk) -> None:
        self._runs = blocks(keys.rows, keys.scratch.run)
        self._in_runs, self._in_ranges = (ArrayFile(keys.scratch, np.int32) for _ in range(2))

        def noting(file: ArrayFile) -> Callable[[Array, slice], Array]:
            def noted(part: Array, span: slice) -> Array:
                ordered, order = sort_with_order(part)
                file.write(span.start, order)
                return ordered

            return noted

        self.ordered, self._ranges = _in_two_passes(
            keys, noting(self._in_runs), noting(self._in_ranges)
        )

    def __call__(self, values: Any) -> Disk:
        source = self.ordered.beside(values)
        if source.ndim > 1:
            return source.stack([self(source.member(place)) for place in range(len(source))])
        by_run, by_range = self._files(source)

        def within_run(run: slice) -> None:
            by_run.write(run.start, source.read(run).take(self._in_runs.read(run)))

        def within_range(each: _Range) -> None:
            moved = by_run.read(*each.pieces).take(self._in_ranges.read(each.span))
            by_range.write(each.span.start, moved)

        spread(within_run, self._runs, source.rows)
        spread(within_range, self._ranges, source.rows)
        return source.of_file(by_range, source.rows)

    def undo(self, values: Disk) -> Disk:
        """Values in the sorted order, moved back to their rows."""
        by_run, by_row = self._files(values)

        def within_range(each: _Range) -> None:
            moved, done = _put(values.read(each.span), self._in_ranges.read(each.span)), 0
            for piece in each.pieces:
                by_run.write(piece.start, moved[done : (done := done + piece.stop - piece.start)])

        def within_run(run: slice) -> None:
            by_row.write(run.start, _put(by_run.read(run), self._in_runs.read(run)))

        spread(within_range, self._ranges, values.rows)
        spread(within_run, self._runs, values.rows)
        return values.of_file(by_row, values.rows)

    @staticmethod
    def _files(like: Blockwise) -> tuple[ArrayFile, ArrayFile]:
        return ArrayFile(like.scratch, like.dtype), ArrayFile(like.scratch, like.dtype)


def _put(values: Array, places: Array) -> Array:
    moved = np.empty_like(values)
    moved[places] = values
    return moved


def disk_order(keys: Disk) -> DiskOrder[Disk]:
    if "order" not in keys.known:
        keys.known["order"] = DiskOrder(keys)
    return keys.known["order"]
