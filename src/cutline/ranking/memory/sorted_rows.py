"""Both classes sorted together, from which the ROC curve's steps are read without a search."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cutline.common import parallel
from cutline.common.lazy import lazy
from cutline.common.parallel import gathered, in_blocks
from cutline.common.sorting import order_of, sort_in_place, split_by
from cutline.common.types import Array

# By a rank's bytes: the signed and the unsigned integer of that size, and the sign bit.
_INTEGERS = {
    size: (np.dtype(f"i{size}"), np.dtype(f"u{size}"), np.array(-1 << (8 * size - 1), f"i{size}"))
    for size in (4, 8)
}


class StepPlaces(NamedTuple):
    """Where each score that a positive has lies among some sorted rows."""

    starts: Array  # its first row
    positives: Array  # its first positive
    stops: Array | None  # the row after its last, or None where each step is one row


class SortedRows:
    """Rows by ascending rank. Within a tie, the negatives come first."""

    def __init__(
        self, is_positive: Array, is_tied: Array, ranks: Callable[[], Array], order: Array | None
    ) -> None:
        self.is_positive = is_positive
        self.is_tied = is_tied  # with the row before
        self.order = order  # where each row came from, if that was asked for
        self._ranks = ranks

    @lazy
    def ranks(self) -> Array:
        return self._ranks()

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


def sorted_rows(is_positive: Array, ranks: Array) -> SortedRows:
    """One sort of integer keys, each a rank's bits with its label appended.

    The sign bit makes room for the label, so the ranks below zero are sorted apart from the rest.
    """
    if ranks.dtype.kind == "u" or ranks.itemsize not in _INTEGERS or not len(ranks):
        return sorted_with_order(is_positive, ranks)
    signed, unsigned, sign = _INTEGERS[ranks.itemsize]
    keys, is_float = np.empty(len(ranks), signed), ranks.dtype.kind == "f"

    def pack(block: slice) -> bool:
        bits, key = ranks[block].view(signed), keys[block]
        has_signs = bool(bits[bits.argmin()] < 0)
        if has_signs and is_float:
            # Adding zero turns -0.0 into 0.0. Below zero, a float's other bits run backwards.
            bits = (ranks[block] + 0).view(signed)
            bits ^= bits >> (8 * ranks.itemsize - 1)
        np.add(bits, bits, out=key)
        key |= is_positive[block]
        key ^= sign  # so that they sort as signed integers, which AVX2 compares more quickly
        return has_signs

    def unpack(block: slice) -> None:
        key = keys[block]
        np.bitwise_and(key.astype(np.uint8), 1, out=flags[block].view(np.uint8))
        key ^= sign
        bits = key.view(unsigned)
        bits >>= 1
        if block.start < below_zero:
            key[: below_zero - block.start] ^= -1 if is_float else sign
        np.equal(key[1:], key[:-1], out=is_tied[block][1:])

    below_zero = 0
    if any(in_blocks(pack, len(keys))):
        by_sign = np.empty_like(keys)
        lower, upper = split_by(ranks < 0, keys, by_sign)
        keys, below_zero = by_sign, len(lower)
        sort_in_place(lower, upper)
    else:
        sort_in_place(keys)
    flags, is_tied = np.empty(len(keys), bool), np.zeros(len(keys), bool)
    in_blocks(unpack, len(keys))
    if len(keys) > (size := parallel.BLOCK):
        is_tied[size::size] = keys[size::size] == keys[size - 1 : -1 : size]
    return SortedRows(flags, is_tied, partial(keys.view, ranks.dtype), None)
