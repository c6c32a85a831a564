"""bfloat16, which NumPy lacks. Its values are held exactly in a float32 type that is marked."""

from typing import Any

import numpy as np

from cutline.common.types import Array

BFLOAT16 = np.dtype(np.float32, metadata={"bfloat16": True})


def stored_as(numbers: Array, dtype: np.dtype[Any]) -> Array:
    """Each number as the nearest value of a type of floats."""
    numbers = numbers.astype(dtype)
    if dtype.metadata != BFLOAT16.metadata:
        return numbers
    bits = numbers.view(np.uint32)
    rounded: Array = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16  # a tie goes to the even one
    return rounded.view(np.float32)


def next_stored(number: Any, toward: float, dtype: np.dtype[Any]) -> Any:
    """As `np.nextafter`, among the values of a type of floats."""
    beside = np.nextafter(dtype.type(number), toward)
    if dtype.metadata != BFLOAT16.metadata:
        return beside
    is_outward = abs(beside) > abs(number)
    return ((beside.view(np.uint32) + np.uint32(0xFFFF * is_outward)) >> 16 << 16).view(np.float32)
