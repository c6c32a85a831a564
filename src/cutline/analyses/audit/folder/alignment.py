"""Signs that labels, identifiers and cells no longer belong to the same rows."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby

from cutline.data.columns import fold

BLANK = 0  # the digest of a cell that tells nothing
_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.:] ?\d{1,2}[-/.:].*")
_LEAST_MOVED, _SHARE_MOVED = 2, 0.2
_CHANCE_OF_ORDER = 1e-4  # so at most one honest batch in 10,000 is questioned


def cell_digest(cell: str) -> int:
    """Of what is left when a spreadsheet has had its way with numbers, dates and spaces."""
    text = fold(cell).lstrip("'")
    try:
        text = format(float(text.replace(",", ".")) + 0.0, ".5g")
    except ValueError:
        text = "" if _DATE_OR_TIME.fullmatch(text) else "".join(filter(str.isalnum, text))
    return zlib.crc32(text.encode())


def moved_cells(own: Sequence[int], found: Sequence[int]) -> list[int]:
    """The rows that hold another row's cell, if there are too many for edits to explain.

    A cell that is merely garbled or retyped is no other row's.
    """
    times = Counter(own)
    pairs = enumerate(zip(own, found, strict=True))
    moved = [row for row, (was, now) in pairs if now not in (was, BLANK) and now in times]
    distinctive = sum(times[found[row]] == 1 for row in moved)
    is_many = len(moved) >= max(_LEAST_MOVED, _SHARE_MOVED * len(own))
    return moved if is_many or distinctive >= _LEAST_MOVED else []


def mostly_differs(own: Sequence[int], found: Sequence[int]) -> bool:
    """Whether a column holds other rows now. Cells that were blank may have been filled in."""
    differs = [was != now for was, now in zip(own, found, strict=True) if was != BLANK]
    return sum(differs) >= max(_LEAST_MOVED, len(differs) / 2)


def are_sorted_alone(places: Sequence[int], labels: Sequence[Hashable]) -> bool:
    """Whether rows are still in their random order, while like labels lie together.

    Of the n! / (k1! k2! ...) orders of labels of g kinds, g! have each kind in one run.
    """
    sizes = Counter(labels).values()
    if list(places) != sorted(places) or len(list(groupby(labels))) > len(sizes):
        return False
    log_orders = math.lgamma(len(labels) + 1) - sum(math.lgamma(size + 1) for size in sizes)
    return math.lgamma(len(sizes) + 1) - log_orders < math.log(_CHANCE_OF_ORDER)
