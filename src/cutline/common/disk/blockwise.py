"""An array that is read a block of rows at a time, and passes over it."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeVar

import numpy as np

from cutline.common.disk.scratch import ArrayFile, Scratch
from cutline.common.parallel import blocks, spread, thread_count
from cutline.common.types import Array, OnDisk

Outcome = TypeVar("Outcome")
Reader = Callable[[slice], Array]

_MOST_STEPS = 24  # a longer formula is written out, as every pass would compute it again
_BLOCKS_PER_TURN = 16  # for each thread, before their results are handed on
_WIDEST_BLOCK = 8  # in blocks of one column
_FEWEST_IN_BLOCK = 512  # rows; below that, opening the files is most of the work


class Blockwise(OnDisk):
    """Its last axis is the rows. It is a file, or a formula over other such arrays.

    `read` gives a span of rows in memory, and `steps` is how much work that is for each value.
    A file never changes once it is filled, so a formula keeps the meaning that it had when made.
    """

    def __init__(
        self, scratch: Scratch, read: Reader, shape: tuple[int, ...], dtype: Any, steps: int = 1
    ) -> None:
        self.scratch, self.read, self.shape, self.dtype = scratch, read, shape, np.dtype(dtype)
        self.steps = steps
        self.members: Sequence[Self] = ()  # of a stack, so that one is read without the others
        self.known: dict[Any, Any] = {}  # what earlier passes found

    @classmethod
    def of_file(cls, file: ArrayFile, rows: int) -> Self:
        return cls(file.scratch, file.read, (rows,), file.dtype)

    @classmethod
    def stack(cls, arrays: Sequence[Any]) -> Self:
        first = next(each for each in arrays if isinstance(each, cls))
        members = [first.beside(each) for each in arrays]
        stacked = cls(
            first.scratch,
            lambda span: np.array([each.read(span) for each in members]),
            (len(members), *first.shape),
            np.result_type(*(each.dtype for each in members)),
            max(each.steps for each in members),
        )
        stacked.members = members
        return stacked

    @property
    def rows(self) -> int:
        return self.shape[-1]

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def width(self) -> int:
        """The values in one row."""
        return math.prod(self.shape[:-1])

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def __reduce__(self) -> Any:
        return self.scratch.__reduce__()

    def copy(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def become(self, other: Self) -> None:
        """What changing an array in place comes to."""
        vars(self).update(vars(other))

    def beside(self, values: Any) -> Self:
        """Other values, which may be in memory, as an array like this one."""
        if isinstance(values, type(self)):
            return values.copy()
        return type(self)(self.scratch, lambda span: values[..., span], values.shape, values.dtype)

    def by_span(self, read: Reader, dtype: Any) -> Self:
        """Other values of the same rows, which `read` computes."""
        return type(self)(self.scratch, read, (self.rows,), dtype)

    def part(self, span: slice) -> Self:
        """A span of the rows, left on disk."""
        if self.members:
            return self.stack([each.part(span) for each in self.members])
        (start, stop, _), read = span.indices(self.rows), self.read
        return type(self)(
            self.scratch,
            lambda inner: read(slice(start + inner.start, start + inner.stop)),
            (*self.shape[:-1], max(stop - start, 0)),
            self.dtype,
            self.steps,
        )

    def derive(self, convert: Callable[..., Any], *operands: Any) -> Self:
        """`convert(*operands)`, for a `convert` that treats each row alone.

        An operand is cut into blocks if its last axis is the rows, and otherwise passed whole.
        """
        given, errors = list(map(self._aligned, operands)), np.geterr()
        inputs = [each for each in given if isinstance(each, Blockwise)]

        most = self._rows_in_block(sum(each.width for each in inputs))

        def of_block(start: int, stop: int) -> Array:
            span = slice(start, min(start + most, stop))
            parts = (each.read(span) if isinstance(each, Blockwise) else each for each in given)
            with np.errstate(**errors):
                return convert(*parts)

        def read(span: slice) -> Array:
            if span.stop - span.start <= most:
                return of_block(span.start, span.stop)
            starts = range(span.start, span.stop, most)
            return np.concatenate([of_block(start, span.stop) for start in starts], -1)

        with np.errstate(all="ignore"):
            one = convert(*map(_one_row, given))
        width = math.prod(one.shape[:-1])
        steps = 1 + sum(each.steps * max(each.width // width, 1) for each in inputs)
        found = type(self)(self.scratch, read, (*one.shape[:-1], self.rows), one.dtype, steps)
        return found.stored() if steps > _MOST_STEPS and found.ndim == 1 else found

    def _aligned(self, operand: Any) -> Any:
        if isinstance(operand, list | tuple) and any(isinstance(e, Blockwise) for e in operand):
            return self.stack(operand)
        has_rows = isinstance(operand, np.ndarray | Blockwise) and operand.shape[-1:] == (
            self.rows,
        )
        return self.beside(operand) if has_rows else operand

    def _rows_in_block(self, width: int) -> int:
        return max(self.scratch.block // max(width // _WIDEST_BLOCK, 1), _FEWEST_IN_BLOCK)

    def spans(self) -> list[slice]:
        return blocks(
            self.rows, self._rows_in_block(self.width) if self.ndim > 1 else self.scratch.block
        )

    def each_block(self, work: Callable[[Array], Outcome]) -> Iterator[Outcome]:
        """`work` on each block, on threads. An empty array has one empty block."""
        spans = self.spans() or [slice(0, 0)]
        for turn in blocks(len(spans), _BLOCKS_PER_TURN * thread_count()):
            yield from spread(lambda span: work(self.read(span)), spans[turn], self.size)

    def stored(self) -> Self:
        """The same values in a file of their own."""
        if self.ndim > 1:
            return self.stack([self.member(place).stored() for place in range(len(self))])
        file = ArrayFile(self.scratch, self.dtype)
        spread(lambda span: file.write(span.start, self.read(span)), self.spans(), self.rows)
        return self.of_file(file, self.rows)

    def member(self, place: int) -> Self:
        """The entry of the first axis, where there are several."""
        if self.members:
            found = self.members[place].copy()
            return found if found.dtype == self.dtype else found.derive(self._as_own, found)
        return self.derive(lambda block: block[place], self)

    def _as_own(self, block: Array) -> Array:
        return block.astype(self.dtype)


def _one_row(operand: Any) -> Any:
    is_array = isinstance(operand, Blockwise)
    return np.zeros((*operand.shape[:-1], 1), operand.dtype) if is_array else operand
