"""NumPy's vectorised sort, put on threads and made to carry row numbers."""

from typing import Any

import numpy as np

from cutline.common.parallel import (
    BLOCK,
    WORTH_THREADS,
    blocks,
    extremes,
    gathered,
    in_blocks,
    mapped,
    spread,
    thread_count,
)
from cutline.common.types import Array

_WORTH_PACKING = 4096


def split_by(mask: Array, values: Array) -> tuple[Array, Array]:
    """New arrays of the values where the mask is true, and where it is false."""
    if len(mask) <= BLOCK:
        # Boolean indexing branches on every row; nonzero and take do not.
        return values.take(mask.nonzero()[0]), values.take((~mask).nonzero()[0])
    parts = blocks(len(mask))
    ends = np.cumsum([0, *(np.count_nonzero(mask[part]) for part in parts)]).tolist()
    chosen = np.empty(ends[-1], values.dtype)
    others = np.empty(len(mask) - ends[-1], values.dtype)

    def fill(index: int) -> None:
        part, start, stop = parts[index], ends[index], ends[index + 1]
        rest = others[part.start - start : part.stop - stop]
        values[part].take(mask[part].nonzero()[0], out=chosen[start:stop], mode="clip")
        values[part].take((~mask[part]).nonzero()[0], out=rest, mode="clip")

    spread(fill, range(len(parts)), len(mask))
    return chosen, others


def sort_in_place(*arrays: Array) -> None:
    rows = sum(map(len, arrays))
    if rows < WORTH_THREADS:
        for array in arrays:
            array.sort()
        return
    pieces = [array for array in arrays if not _is_sorted(array)]
    share = rows / thread_count()
    while pieces:
        pieces.sort(key=len, reverse=True)
        longest = pieces[0]
        if len(longest) <= 1.4 * share + 1 or _has_heavy_tie(longest):
            break
        middle = len(longest) // 2
        longest.partition(middle)
        pieces[:1] = [longest[:middle], longest[middle:]]
    spread(np.ndarray.sort, pieces, rows)


def _has_heavy_tie(values: Array) -> bool:
    """NumPy's partition takes ten times as long as its sort where many values are the lowest."""
    glimpse = np.sort(values[:: len(values) // 256 + 1])
    return bool(glimpse[0] == glimpse[len(glimpse) // 4])


def _is_sorted(values: Array) -> bool:
    glimpse = values[:: len(values) // 64 + 1]
    return bool((glimpse[:-1] <= glimpse[1:]).all() and (values[:-1] <= values[1:]).all())


def sort_with_order(values: Array) -> tuple[Array, Array]:
    """The values in ascending order, and the index that each came from.

    `argsort` is several times slower than `sort`, so each index rides in the low bits of a key
    whose high bits are the value's. Values that differ only in the lost bits are then repaired.
    """
    if len(values) < _WORTH_PACKING:
        order = values.argsort()
        return values[order], order
    index_bits = len(values).bit_length()
    low, high = _ordinals(np.array(extremes(values)))
    lost_bits = max(int(high - low).bit_length() + index_bits - 64, 0)
    keys = np.empty(len(values), np.uint64)

    def pack(block: slice) -> None:
        key = _ordinals(values[block])
        key -= low
        key >>= lost_bits
        key <<= index_bits
        np.bitwise_or(key, np.arange(block.start, block.stop, dtype=np.uint64), out=keys[block])

    in_blocks(pack, len(values))
    sort_in_place(keys)
    order = mapped(lambda key: key & ((1 << index_bits) - 1), keys, np.uint64).view(np.int64)
    ordered = gathered(values, order)
    if lost_bits:
        _repair(ordered, order, keys, index_bits)
    return ordered, order


def _ordinals(values: Array) -> Array:
    """New unsigned integers that sort as the values do."""
    if values.dtype.kind in "ub":
        return values.astype(np.uint64)
    if values.dtype.kind == "f":
        # Adding zero turns -0.0 into 0.0. Below zero, a float's other bits run backwards.
        signed = (values + 0).view(f"i{values.itemsize}")
        signed ^= (signed >> (8 * values.itemsize - 1)) & np.iinfo(signed.dtype).max
        values = signed
    return values.astype(np.int64, copy=False).view(np.uint64) ^ np.uint64(1 << 63)


def _repair(ordered: Array, order: Array, keys: Array, index_bits: int) -> None:
    """Sort again each run of keys with equal high bits that holds values out of order."""
    falls = np.flatnonzero(ordered[1:] < ordered[:-1])
    if not len(falls):
        return
    heads = keys[falls] >> index_bits << index_bits
    heads = heads[run_starts(heads)]
    starts = keys.searchsorted(heads)
    lengths = keys.searchsorted(heads | ((1 << index_bits) - 1), "right") - starts
    members = np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())
    mended = members[ordered[members].argsort()]
    ordered[members], order[members] = ordered[mended], order[mended]


def run_starts(ordered: Array) -> Array:
    """Where each run of equal values begins."""
    fresh = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:])
    return fresh.nonzero()[0]


def distinct(*arrays: Array) -> Array:
    """The different values in the arrays, ascending."""
    pooled = np.concatenate(arrays)
    sort_in_place(pooled)
    return pooled[run_starts(pooled)]


def dense_codes(values: Array, *, narrow: bool = False) -> tuple[Array, Array]:
    """The different values, ascending, and each row's index among them.

    The indexes are int64 or, with `narrow`, perhaps int16, which is quicker but easy to overflow.
    """
    if values.dtype.kind in "iub" and len(values):
        low, high = map(int, extremes(values))
        if high - low <= 2 * len(values) and high < 1 << 63:
            dtype = np.int16 if narrow and high - low < 1 << 15 else np.int64
            offsets, present = np.empty(len(values), dtype), np.zeros(high - low + 1, bool)

            def shift(block: slice) -> None:
                offsets[block] = shifted = values[block].astype(np.int64, copy=False) - low
                if len(present) > BLOCK or not present.all():
                    present[shifted] = True

            in_blocks(shift, len(values))
            codes = offsets if present.all() else gathered(present.cumsum(dtype=dtype) - 1, offsets)
            return (present.nonzero()[0] + low).astype(values.dtype), codes
    ordered, order = sort_with_order(values)
    starts = run_starts(ordered)
    codes = np.empty(len(values), np.int64)
    codes[order] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(values)))
    return ordered[starts], codes


class Regrouping:
    """Moves rows so that those of each code lie together, in the order that they had.

    Each block is sorted by itself and then written to its groups' places, which keeps to the cache
    where gathering by a global order would not.
    """

    def __init__(self, codes: Array, groups: int) -> None:
        self._parts = blocks(len(codes), BLOCK // 2)
        ramp = np.arange(self._parts[0].stop, dtype=np.uint32)
        firsts = np.arange(groups + 1, dtype=np.uint32) << 16

        def arrange(part: slice) -> tuple[Array, Array]:
            # A row's code above its place in the block: 16 bits each.
            keys = codes[part].astype(np.uint32) << 16
            keys |= ramp[: len(keys)]
            keys.sort()
            return keys.astype(np.uint16), np.diff(keys.searchsorted(firsts))

        self._orders, sizes = zip(*spread(arrange, self._parts, len(codes)), strict=True)
        self._sizes = np.array(sizes)
        self.bounds = np.r_[0, self._sizes.sum(0).cumsum()]
        # For each block and group, how far its rows move from their place in the sorted block.
        self._shifts = self.bounds[:-1] + self._sizes.cumsum(0) - self._sizes.cumsum(1)

    def __call__(self, values: Array) -> Array:
        moved, ramp = np.empty(len(values), values.dtype), np.arange(len(self._orders[0]))

        def move(index: int) -> None:
            places = np.repeat(self._shifts[index], self._sizes[index])
            places += ramp[: len(places)]
            moved[places] = values[self._parts[index]].take(self._orders[index])

        spread(move, range(len(self._parts)), len(values))
        return moved


def taken(values: Array | None, rows: Any) -> Any:
    """The values at these indexes, in this slice, or in this regrouping."""
    if values is None:
        return None
    if isinstance(rows, slice):
        return values[rows]
    return rows(values) if isinstance(rows, Regrouping) else gathered(values, rows)
