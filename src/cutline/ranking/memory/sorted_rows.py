"""Both classes sorted together, from which the ROC curve's steps are read without a search."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cutline.common import parallel
from cutline.common.parallel import extremes, gathered, in_blocks, mapped
from cutline.common.sorting import order_of, sort_in_place
from cutline.common.types import Array

_INTEGERS = {size: np.dtype(f"i{size}") for size in (4, 8)}  # by a rank's bytes


class StepPlaces(NamedTuple):
    """Where each score that a positive has lies among some sorted rows."""

    starts: Array  # its first row
    positives: Array  # its first positive
    stops: Array | None  # the row after its last, or None where each step is one row


class SortedRows(NamedTuple):
    """Rows by ascending rank. Within a tie, the negatives come first."""

    is_positive: Array
    is_tied: Array  # with the row before
    ranks: Callable[[], Array]  # a function, as the ROC curve's steps do not need them
    order: Array | None = None  # where each row came from, if that was asked for

    def spans(self) -> list[slice]:
        """Blocks that fit the cache, and split no tie."""
        size, starts = len(self.is_tied), [0]
        while (place := starts[-1] + parallel.BLOCK // 2) < size:
            place += int(self.is_tied[place:].argmin())
            if self.is_tied[place]:
                break
            starts.append(place)
        return [slice(*ends) for ends in pairwise([*starts, size])]

    def steps(self, span: slice) -> StepPlaces:
        """Counted from the start of the span."""
        is_positive, is_tied = self.is_positive[span], self.is_tied[span]
        if not np.count_nonzero(is_tied & is_positive):
            (places,) = is_positive.nonzero()
            return StepPlaces(places, places, None)
        bounds = np.append(~is_tied, True).nonzero()[0]
        (wanted,) = is_positive.take(bounds[1:] - 1).nonzero()
        is_first = is_positive.copy()
        is_first[1:] &= ~(is_tied[1:] & is_positive[:-1])
        return StepPlaces(bounds.take(wanted), is_first.nonzero()[0], bounds[1:].take(wanted))


def sorted_with_order(is_positive: Array, ranks: Array) -> SortedRows:
    order, is_tied, flags = order_of(ranks, is_positive)
    return SortedRows(flags, is_tied, partial(gathered, ranks, order), order)


def sorted_rows(
    is_positive: Array, ranks: Array, bounds: tuple[Any, Any] | None = None
) -> SortedRows:
    """One sort of integer keys: twice each rank's bits, plus its label.

    Floats under 2 in size leave a bit free for that, and larger ones do once they are divided by a
    power of two. Ranks that this would round are sorted with their row numbers instead.
    """
    if not len(ranks) or ranks.itemsize not in _INTEGERS:
        return sorted_with_order(is_positive, ranks)
    low, high = extremes(ranks) if bounds is None else bounds
    largest, is_float = max(-float(low), float(high)), ranks.dtype.kind == "f"
    if not largest < (math.inf if is_float else 2.0 ** (8 * ranks.itemsize - 2)):
        return sorted_with_order(is_positive, ranks)
    divisor = 2.0 ** (math.frexp(largest)[1] - 1) if is_float and largest >= 2 else 1
    keys, has_signs = np.empty(len(ranks), _INTEGERS[ranks.itemsize]), is_float and low < 0

    def pack(block: slice) -> bool:
        values, key = ranks[block] if divisor == 1 else ranks[block] / divisor, keys[block]
        bits = values.view(keys.dtype)
        np.add(bits, bits, out=key)  # which drops a float's sign
        if has_signs:
            signs = bits >> (8 * keys.itemsize - 1)
            key ^= signs
            key -= signs
        key |= is_positive[block]
        return divisor == 1 or np.array_equal(values * divisor, ranks[block])

    def unpack(block: slice) -> None:
        key = keys[block]
        np.bitwise_and(key.astype(np.uint8), 1, out=flags[block].view(np.uint8))
        key >>= 1
        np.equal(key[1:], key[:-1], out=is_tied[block][1:])

    if not all(in_blocks(pack, len(keys))):
        return sorted_with_order(is_positive, ranks)
    sort_in_place(keys)
    flags, is_tied = np.empty(len(keys), bool), np.zeros(len(keys), bool)
    in_blocks(unpack, len(keys))
    if len(keys) > (size := parallel.BLOCK):
        is_tied[size::size] = keys[size::size] == keys[size - 1 : -1 : size]
    if has_signs or divisor > 1:
        return SortedRows(flags, is_tied, partial(_restored, keys, ranks.dtype, divisor))
    return SortedRows(flags, is_tied, partial(keys.view, ranks.dtype))


def _restored(keys: Array, dtype: np.dtype[Any], divisor: float) -> Array:
    """The floats that signed keys were made from."""
    sign = np.iinfo(keys.dtype).min
    return mapped(lambda key: (np.abs(key) | (key & sign)).view(dtype) * divisor, keys, dtype)
