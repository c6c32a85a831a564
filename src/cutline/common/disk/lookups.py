"""Picking, placing and finding rows of an array on disk."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from cutline.common.disk.blockwise import Blockwise
from cutline.common.parallel import blocks
from cutline.common.types import Array

Disk = TypeVar("Disk", bound=Blockwise)


def take(values: Blockwise, indexes: Any, mode: str = "raise") -> Array:
    """For indexes in memory. Only the pages that hold them are read."""
    wanted, rows = np.ravel(indexes).astype(np.int64), values.rows
    wanted = wanted.clip(0, rows - 1) if mode == "clip" else wanted + (wanted < 0) * rows
    if len(wanted) and not 0 <= wanted.min() <= wanted.max() < rows:
        raise IndexError(indexes)
    found = np.empty(len(wanted), values.dtype)
    for members in _groups(wanted // values.scratch.page):
        own = wanted[members]
        first = int(own.min())
        found[members] = values.read(slice(first, int(own.max()) + 1))[own - first]
    return found.reshape(np.shape(indexes))[()]


def search(ordered: Blockwise, queries: Any, side: Any = "left") -> Array:
    """As `np.searchsorted`. The first value of every page is kept in memory."""
    page, wanted = ordered.scratch.page, np.ravel(queries)
    if "firsts" not in ordered.known:
        firsts = ordered.each_block(lambda block: block[::page].copy())
        ordered.known["firsts"] = np.concatenate(list(firsts))
    pages = (ordered.known["firsts"].searchsorted(wanted, side) - 1).clip(0)
    found = pages * page
    for members in _groups(pages):
        start = int(found[members[0]])
        within = ordered.read(slice(start, min(start + page, ordered.rows)))
        found[members] += within.searchsorted(wanted[members], side)
    return found.reshape(np.shape(queries))[()]


def _groups(keys: Array) -> list[Array]:
    """The indexes of each different key."""
    order = keys.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


def _chosen_before(mask: Blockwise) -> Array:
    """How many are true before each page, and last in all."""
    page = mask.scratch.page
    if "chosen" not in mask.known:
        counts = mask.each_block(lambda b: [np.count_nonzero(b[s]) for s in blocks(len(b), page)])
        mask.known["chosen"] = np.cumsum([0, *(count for each in counts for count in each)])
    return mask.known["chosen"]


def compress(values: Disk, mask: Disk) -> Disk:
    """The values where the mask is true."""
    before, page, rows = _chosen_before(mask), mask.scratch.page, mask.rows
    read_values, read_mask, block, dtype = values.read, mask.read, mask.scratch.block, values.dtype

    def read(span: slice) -> Array:
        first, last = before.searchsorted(span.start, "right") - 1, before.searchsorted(span.stop)
        stop, parts = min(int(last) * page, rows), [np.empty(0, dtype)]
        for start in range(int(first) * page, stop, block):
            source = slice(start, min(start + block, stop))
            if len(chosen := read_mask(source).nonzero()[0]):
                parts.append(read_values(source).take(chosen))
        return np.concatenate(parts)[span.start - before[first] : span.stop - before[first]]

    return type(mask)(mask.scratch, read, (int(before[-1]),), dtype, values.steps + mask.steps)


def expand(others: Disk, mask: Disk, values: Disk) -> Disk:
    """`others`, with the next of `values` in each place where the mask is true."""
    before, page = _chosen_before(mask), mask.scratch.page

    def read(span: slice) -> Array:
        found, first = others.read(span).copy(), before[span.start // page]
        found[mask.read(span)] = values.read(slice(first, before[-(-span.stop // page)]))
        return found

    return type(mask)(mask.scratch, read, others.shape, others.dtype).stored()


def row_numbers(like: Disk) -> Disk:
    return like.by_span(lambda span: np.arange(span.start, span.stop), np.int64)


def joined(parts: Sequence[Disk]) -> Disk:
    """As `np.concatenate`."""
    bounds = np.cumsum([0, *(each.rows for each in parts)]).tolist()
    dtype = reduce(np.promote_types, (each.dtype for each in parts))

    def pieces(span: slice) -> Iterator[Array]:
        yield np.empty(0, dtype)
        for each, (start, stop) in zip(parts, pairwise(bounds), strict=True):
            if start < span.stop and span.start < stop:
                yield each.read(slice(max(span.start - start, 0), min(span.stop, stop) - start))

    def read(span: slice) -> Array:
        return np.concatenate(list(pieces(span)))

    steps = max(each.steps for each in parts)
    return type(parts[0])(parts[0].scratch, read, (bounds[-1],), dtype, steps)
