"""Running NumPy work on threads, in blocks that stay in the processor's cache.

Threads live for one call only, so there is no pool that a fork could leave broken.
"""

import os
import threading
from collections.abc import Callable, Sequence
from contextvars import ContextVar, copy_context
from functools import reduce
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cutline.common.common_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.common.types import OnDisk

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

BLOCK = 1 << 17
WORTH_THREADS = 1 << 18  # below this many rows, starting a thread costs more than it saves
_MOST_BY_DEFAULT = 8  # the work is bound by memory traffic beyond this

_limit: int | None = None
_inside_worker = ContextVar("inside_worker", default=False)


def set_threads(limit: int | None) -> None:
    """Use at most `limit` threads on large inputs.

    Parameters
    ----------
    limit
        None returns to the default: `CUTLINE_THREADS`, `OMP_NUM_THREADS`, or up to eight.

    Examples
    --------
    >>> cutline.set_threads(None)
    """
    global _limit
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(ERRORS.say("bad_thread_limit", limit=limit))
    _limit = limit


def thread_count() -> int:
    if _inside_worker.get():
        return 1
    if _limit is not None:
        return _limit
    # joblib sets OMP_NUM_THREADS in its workers, to share the cores between them.
    for variable in ("CUTLINE_THREADS", "OMP_NUM_THREADS"):
        setting = os.environ.get(variable, "")
        if setting.isdecimal() and int(setting) > 0:
            return int(setting)
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _MOST_BY_DEFAULT)


def spread(work: Callable[[Item], Outcome], items: Sequence[Item], rows: int) -> list[Outcome]:
    """`work` on each item, in order, on threads if the items cover enough `rows`."""
    threads = min(thread_count(), len(items)) if rows >= WORTH_THREADS else 1
    if threads <= 1:
        return [work(item) for item in items]
    results: list[Any] = [None] * len(items)
    failures: dict[int, BaseException] = {}
    waiting = list(enumerate(items))[::-1]

    def drain() -> None:
        _inside_worker.set(True)
        while not failures:
            try:
                index, item = waiting.pop()
            except IndexError:
                return
            try:
                results[index] = work(item)
            except BaseException as failure:
                failures[index] = failure

    helpers = [
        threading.Thread(target=copy_context().run, args=(drain,)) for _ in range(threads - 1)
    ]
    for helper in helpers:
        helper.start()
    copy_context().run(drain)
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[min(failures)]  # the one that a single thread would have met
    return results


def blocks(rows: int, size: int = 0) -> list[slice]:
    size = size or BLOCK
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]


def in_blocks(work: Callable[[slice], Outcome], rows: int, size: int = 0) -> list[Outcome]:
    if 0 < rows <= (size or BLOCK):
        return [work(slice(0, rows))]
    return spread(work, blocks(rows, size), rows)


def mapped(
    convert: Callable[[NDArray[Any]], NDArray[Any]], values: NDArray[Any], dtype: Any, size: int = 0
) -> NDArray[Any]:
    """A new array of `convert(values)`, for a `convert` that works element by element."""
    if isinstance(values, OnDisk):
        found = values.derive(convert, values).astype(dtype)
        return values.astype(dtype) if convert is np.asarray else found.stored()
    result = np.empty(len(values), dtype)

    def fill(block: slice) -> None:
        result[block] = convert(values[block])

    in_blocks(fill, len(values), size)
    return result


def gathered(values: NDArray[Any], indexes: NDArray[Any]) -> NDArray[Any]:
    if isinstance(values, OnDisk):
        return values.take(indexes)
    if isinstance(indexes, OnDisk):
        return indexes.derive(values.copy().take, indexes)
    values, result = np.ascontiguousarray(values), np.empty(len(indexes), values.dtype)
    # In its usual mode, `take` writes to a buffer first, in case an index is out of range.
    in_blocks(lambda part: values.take(indexes[part], out=result[part], mode="wrap"), len(result))
    return result


def binned(places: NDArray[Any], amounts: NDArray[Any] | None, size: int) -> NDArray[Any]:
    """`np.bincount` for places under `size`."""
    if isinstance(places, OnDisk):
        return np.bincount(places, amounts, size)[:]

    def of_block(block: slice) -> NDArray[Any]:
        return np.bincount(places[block], None if amounts is None else amounts[block], size)

    # With many bins, a block's totals must not outweigh its rows.
    parts = in_blocks(of_block, len(places), max(BLOCK, 16 * size)) or [of_block(slice(0))]
    return reduce(np.add, parts)


def blockwise(convert: Callable[..., Any], dtype: Any, *arrays: Any) -> NDArray[Any]:
    """As `mapped`, for several arrays whose last axis is the rows. A number is passed whole."""
    if any(isinstance(each, OnDisk) for each in arrays):
        found: Any = by_rows(convert, *arrays)
        return found.astype(dtype).stored()
    result = np.empty(arrays[0].shape[-1], dtype)

    def fill(block: slice) -> None:
        result[block] = convert(*(each[..., block] if np.ndim(each) else each for each in arrays))

    in_blocks(fill, len(result))
    return result


def by_rows(convert: Callable[..., Any], *arrays: Any) -> NDArray[Any]:
    """`convert(*arrays)`, which must treat each row alone, as it gets those on disk in blocks."""
    for each in arrays:
        if isinstance(each, OnDisk):
            return each.derive(convert, *arrays)
    return convert(*arrays)


def transposed(matrix: NDArray[Any], *, copy: bool = False) -> NDArray[Any]:
    """With each column contiguous, so that a pass over one does not read them all."""
    if matrix.flags.f_contiguous:
        return matrix.T.copy() if copy else matrix.T
    result = np.empty(matrix.shape[::-1], matrix.dtype)

    def fill(block: slice) -> None:
        result[:, block] = matrix[block].T

    spread(fill, blocks(len(matrix), max(BLOCK // matrix.shape[1], 1)), matrix.size)
    return result


def extremes(values: NDArray[Any]) -> tuple[Any, Any]:
    """The lowest and highest value, both NaN if any value is."""
    if len(values) <= BLOCK and not isinstance(values, OnDisk):
        # On short arrays argmin costs a third of min, and it too stops at NaN.
        return values[values.argmin()], values[values.argmax()]
    found = np.array(in_blocks(lambda part: (values[part].min(), values[part].max()), len(values)))
    return found.min(), found.max()
