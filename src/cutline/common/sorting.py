"""NumPy's vectorised sort, put on threads and made to carry row numbers."""

from typing import Any, NamedTuple

import numpy as np

from cutline.common.ordinals import above, ordinals
from cutline.common.parallel import (
    BLOCK,
    WORTH_THREADS,
    blocks,
    extremes,
    gathered,
    in_blocks,
    spread,
    thread_count,
)
from cutline.common.types import Array, OnDisk

_WORTH_PACKING = 4096
_NEARLY_ALL = 0.97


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
        for members, out in ((mask[part], chosen[start:stop]), (~mask[part], rest)):
            if len(out) > _NEARLY_ALL * len(members):
                out[:] = values[part][members]  # which copies whole runs
            else:
                values[part].take(members.nonzero()[0], out=out, mode="clip")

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
    """The values in ascending order, and the index that each came from."""
    if len(values) < _WORTH_PACKING:
        order = values.argsort()
    else:
        order = order_of(values, np.zeros(len(values), bool)).order
    return gathered(values, order), order


class Ordering(NamedTuple):
    order: Array  # the index of each value, from the lowest
    is_tied: Array  # in that order: whether it equals the one before
    flags: Array  # in that order


def order_of(values: Array, flags: Array) -> Ordering:
    """By value, and then by flag.

    `argsort` is several times slower than `sort`, so each flag and index rides in the low bits of a
    key whose high bits are the value's. Values that differ only in the lost bits are then repaired.
    """
    size, index_bits = len(values), len(values).bit_length()
    found = Ordering(np.empty(size, np.int64), np.zeros(size, bool), np.empty(size, bool))
    if not size:
        return found
    low, high = ordinals(np.array(extremes(values))).tolist()
    lost_bits = max((high - low).bit_length() + 1 + index_bits - 63, int(values.itemsize > 8))
    keys = np.empty(size, np.int64)

    def pack(block: slice) -> None:
        key = above(ordinals(values[block]), low, lost_bits)
        key <<= 1
        key |= flags[block]
        key <<= index_bits
        np.bitwise_or(key, np.arange(block.start, block.stop), out=keys[block])

    def unpack(block: slice) -> Array:
        """Returns the places that hold a lower value than the one before."""
        np.bitwise_and(keys[block], (1 << index_bits) - 1, out=found.order[block])
        first = max(block.start - 1, 0)
        heads = keys[first : block.stop] >> index_bits
        np.bitwise_and(
            heads[block.start - first :].astype(np.uint8), 1, out=found.flags[block].view(np.uint8)
        )
        heads >>= 1
        is_near = np.equal(heads[1:], heads[:-1], out=found.is_tied[first + 1 : block.stop])
        if not lost_bits or not np.count_nonzero(is_near):
            return np.empty(0, np.int64)
        near = is_near.nonzero()[0] + first
        before, after = (
            values.take(keys.take(each) & ((1 << index_bits) - 1)) for each in (near, near + 1)
        )
        found.is_tied[near[before != after] + 1] = False
        falls: Array = near[after < before] + 1
        return falls

    values = np.ascontiguousarray(values)
    in_blocks(pack, size, BLOCK // 2)
    sort_in_place(keys)
    if len(falls := np.concatenate(in_blocks(unpack, size, BLOCK // 2))):
        _repair(found, values, _sharing_heads(keys, falls, index_bits + 1))
    return found


def _sharing_heads(keys: Array, places: Array, low_bits: int) -> Array:
    """The places of all sorted keys that have the high bits of a key at one of these places."""
    heads = keys[places] >> low_bits << low_bits
    heads = heads[run_starts(heads)]
    starts = keys.searchsorted(heads)
    lengths = keys.searchsorted(heads | ((1 << low_bits) - 1), "right") - starts
    firsts = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    return np.add(firsts, np.arange(len(firsts)))


def _repair(found: Ordering, values: Array, places: Array) -> None:
    """Sort the rows at these places again, by their whole values."""
    rows, flags = found.order[places], found.flags[places]
    whole = values[rows]
    mended = whole.argsort()
    whole = whole[mended]
    is_tied = np.append(False, whole[1:] == whole[:-1])
    if is_tied.any():
        mended = mended[(2 * (~is_tied).cumsum() + flags[mended]).argsort(kind="stable")]
    found.order[places], found.flags[places] = rows[mended], flags[mended]
    found.is_tied[places] = is_tied


def run_starts(ordered: Array) -> Array:
    """Where each run of equal values begins."""
    fresh = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:])
    return fresh.nonzero()[0]


class ValueCounts(NamedTuple):
    values: Array  # ascending
    counts: Array


def tally_of_sorted(ordered: Array) -> ValueCounts:
    starts = run_starts(ordered)
    return ValueCounts(ordered.take(starts), np.diff(starts, append=len(ordered)))


def distinct(*arrays: Array) -> Array:
    """The different values in the arrays, ascending."""
    pooled = np.concatenate(arrays)
    sort_in_place(pooled)
    return pooled[run_starts(pooled)]


def dense_codes(values: Array, *, narrow: bool = False) -> tuple[Array, Array]:
    """The different values, ascending, and each row's index among them.

    The indexes are int64 or, with `narrow`, perhaps int16, which is quicker but easy to overflow.
    """
    if isinstance(values, OnDisk):
        return values.dense_codes()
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
    order, is_tied, _ = order_of(values, np.zeros(len(values), bool))
    codes = np.empty(len(values), np.int64)
    codes[order] = (~is_tied).cumsum() - 1
    return values[order[~is_tied]], codes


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
        return values.part(rows) if isinstance(values, OnDisk) else values[rows]
    return rows(values) if callable(rows) else gathered(values, rows)
