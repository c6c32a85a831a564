"""A text file's bytes in blocks of whole lines, and where its quotation marks leave them."""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from cutline.common.parallel import spread
from cutline.common.types import Array
from cutline.data.readers.limits import MOST_LINE_BYTES

Outcome = TypeVar("Outcome")

BLOCK_BYTES = 1 << 19  # small enough to stay in the cache for every look at it
_BYTES_A_ROW = 32  # about, to judge whether threads are worth starting
_LINE_END = re.compile(rb"\r\n?|\n")


def line_spans(path: Path, start: int = 0) -> list[slice]:
    """From `start` to the end of the file. Only a line too long to be read is ever split."""
    bounds, size = [start], path.stat().st_size
    with path.open("rb") as file:
        while bounds[-1] < size:
            file.seek(bounds[-1] + BLOCK_BYTES)
            file.readline(MOST_LINE_BYTES)
            bounds.append(min(file.tell(), size))
    return [slice(*ends) for ends in pairwise(bounds)]


def read_span(path: Path, span: slice) -> bytes:
    with path.open("rb") as file:
        file.seek(span.start)
        return file.read(span.stop - span.start)


def over_blocks(work: Callable[[bytes], Outcome], path: Path, start: int = 0) -> list[Outcome]:
    """`work` on each block, on threads if the file is large."""
    rows = path.stat().st_size // _BYTES_A_ROW
    return spread(lambda span: work(read_span(path, span)), line_spans(path, start), rows)


def start_below(path: Path, lines: int) -> int:
    """Where the text goes on after so many lines, or after as many as its first blocks have."""
    top = read_span(path, slice(0, MOST_LINE_BYTES)) if lines else b""
    return max((each.end() for each in islice(_LINE_END.finditer(top), lines)), default=0)


def places_of(block: bytes, mark: str) -> Array:
    """One bit for each byte, set where it is this mark."""
    bits = np.zeros(-(-len(block) // 64), "<u8")
    packed = np.packbits(np.frombuffer(block, np.uint8) == ord(mark), bitorder="little")
    bits.view(np.uint8)[: len(packed)] = packed
    return bits


def quoted_places(block: bytes) -> Array:
    """One bit for each byte, set where an odd number of quotation marks has been passed."""
    bits = places_of(block, '"')
    for shift in (1, 2, 4, 8, 16, 32):  # a running exclusive-or within each word
        bits ^= bits << np.uint64(shift)
    ends_quoted = np.bitwise_xor.accumulate(bits >> np.uint64(63))
    bits[1:] ^= -ends_quoted[:-1]
    return bits
