"""Numbers as integers in the same order, which can be shifted, packed and looked up in a table."""

import sys

import numpy as np

from cutline.common.parallel import by_rows, mapped
from cutline.common.types import Array

_LOWEST, _HIGHEST = -(1 << 63), (1 << 63) - 1
_WORTH_A_TABLE = 4096
_TABLE_BITS = 20  # at most; even margins of both signs then get 500 cells between powers of two


def ordinals(values: Array) -> Array:
    """New int64 values that sort as these do. Long doubles that are very close come out equal."""
    if values.itemsize > 8:
        values = values.clip(-sys.float_info.max, sys.float_info.max).astype(np.float64)
    if values.dtype.kind != "f":
        found = values.astype(np.int64)
        return found ^ _LOWEST if values.dtype == np.uint64 else found
    # Adding zero turns -0.0 into 0.0. Below zero, a float's other bits run backwards.
    bits: Array = (values + 0).view(f"i{values.itemsize}")
    if bits.min(initial=0) < 0:
        bits ^= (bits >> (8 * values.itemsize - 1)) & np.iinfo(bits.dtype).max
    return bits.astype(np.int64, copy=False)


def above(keys: Array, lowest: int, lost_bits: int) -> Array:
    """How far each ordinal is above the lowest, without its last bits. It overwrites `keys`."""
    keys -= lowest
    unsigned = keys.view(np.uint64)  # the distance may need all 64 bits
    unsigned >>= lost_bits
    return keys


def located(edges: Array, values: Array) -> Array:
    """How many of a few hundred ascending edges lie at or below each value, as int16.

    A binary search mispredicts a branch at each step. Here a table of the values' leading bits
    gives a place that is right, or one short, for nearly all, and only the rest are searched for.
    """
    if len(values) < _WORTH_A_TABLE or not len(edges) or values.dtype.itemsize > 8:
        return by_rows(lambda part: edges.searchsorted(part, "right").astype(np.int16), values)
    marks = ordinals(edges.astype(values.dtype, copy=False))
    low, high = int(marks[0]), int(marks[-1])
    lost_bits = max((high - low).bit_length() - min(len(values).bit_length(), _TABLE_BITS), 0)
    cells = above(marks.copy(), low, lost_bits)
    in_lower_cells = np.repeat(np.arange(len(cells), dtype=np.int16), np.diff(cells, prepend=-1))
    following = np.append(marks, [_HIGHEST, _HIGHEST])

    def locate(block: Array) -> Array:
        keys = ordinals(block)
        places: Array = in_lower_cells.take(above(keys.clip(low, high), low, lost_bits))
        places += keys >= following.take(places)
        (short,) = (keys >= following.take(places)).nonzero()
        places[short] = marks.searchsorted(keys[short], "right")
        return places

    return mapped(locate, values, np.int16, 1 << 15)
