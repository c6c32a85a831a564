"""An array on disk that NumPy's operators and functions accept.

So the code that checks rows, and every formula over them, runs beyond memory as it is written.
A slice gives its rows in memory. Whatever has no blockwise form here reads the whole array.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partialmethod
from typing import Any, Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from cutline.common.disk import disk_sums, lookups
from cutline.common.disk.blockwise import Blockwise
from cutline.common.disk.disk_sorting import DiskOrder, disk_order
from cutline.common.disk.disk_sums import DiskRuns
from cutline.common.sorting import distinct
from cutline.common.types import Array

_EVERY = slice(None)


class DiskArray(Blockwise, NDArrayOperatorsMixin):
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.read(slice(0, self.rows)), dtype, copy=copy or None)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(name)
        whole = np.asarray(self).view()
        whole.flags.writeable = False  # a change to this copy would be lost
        return getattr(whole, name)

    def __bool__(self) -> bool:
        return bool(np.asarray(self.part(slice(2))))

    def __iter__(self) -> Iterator[Any]:
        return map(self.member, range(len(self))) if self.ndim > 1 else iter(np.asarray(self))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        outs = options.get("out", ())
        if method == "__call__" and ufunc.nout == 1 and ufunc.signature is None:
            return self._called(ufunc, *inputs, **options)
        if ufunc is np.matmul and not options and all(np.ndim(each) == 1 for each in inputs):
            return np.multiply(*inputs).sum()
        if method == "reduce" and not outs:
            return inputs[0]._reduced(ufunc, **options)
        if method == "reduceat" and self.ndim == 1 and set(options) <= {"dtype"}:
            values = self.astype(options.get("dtype") or self.dtype, copy=False)
            return disk_sums.reduce_at(ufunc, values, inputs[1])
        if any(isinstance(each, DiskArray) for each in (*outs, *inputs[: method == "at"])):
            return NotImplemented
        if method == "at":
            for span in self.spans():
                ufunc.at(inputs[0], *_loaded(inputs[1:], span, self.rows))
            return None
        return getattr(ufunc, method)(*_loaded(inputs), **options)

    def _called(
        self, ufunc: np.ufunc, *inputs: Any, out: Any = None, where: Any = True, **options: Any
    ) -> Any:
        found = self.derive(lambda *parts: ufunc(*parts, **options), *inputs)
        if out is None:
            return found
        (target,) = out
        found = found if where is True else self.derive(np.where, where, found, target)
        if isinstance(target, DiskArray):
            target.become(found.astype(target.dtype))
        else:
            for span in found.spans():
                target[..., span] = found.read(span)
        return target

    def _reduced(
        self, combine: np.ufunc, axis: int | None = 0, where: Any = True, **options: Any
    ) -> Any:
        if axis is not None and axis % self.ndim < self.ndim - 1:
            return self.derive(
                lambda b, w: combine.reduce(b, axis, where=w, **options), self, where
            )
        values = self if where is True else self[where]
        options = {name: each for name, each in options.items() if each is not None}
        totals = disk_sums.block_totals(combine, values, **options)
        return combine.reduce(totals, axis and 0)

    def _by(self, combine: np.ufunc, axis: int | None = None, **options: Any) -> Any:
        return self._reduced(combine, None if self.ndim == 1 else axis, **options)

    sum, max, min = (
        partialmethod(_by, np.add),
        partialmethod(_by, np.maximum),
        partialmethod(_by, np.minimum),
    )
    any, all = partialmethod(_by, np.logical_or), partialmethod(_by, np.logical_and)

    def mean(self) -> Any:
        return self.sum(dtype=float) / self.size

    def var(self) -> Any:
        return ((self - self.mean()) ** 2).mean()

    def argmax(self, axis: int | None = None) -> Any:
        if self.ndim > 1:
            return (
                self.derive(lambda block: block.argmax(0), self)
                if axis == 0
                else np.asarray(self).argmax(axis)
            )
        span = self.spans()[disk_sums.block_totals(np.maximum, self).argmax()]
        return span.start + self.read(span).argmax()

    def cumsum(self, dtype: Any = None) -> Self:
        return disk_sums.running_sums(self.ravel(), dtype)

    def astype(self, dtype: Any, copy: bool = True) -> Self:
        if self.dtype == dtype and self.dtype.metadata == np.dtype(dtype).metadata:
            return self.copy() if copy else self
        return self.derive(lambda block: block.astype(dtype), self)

    def view(self, dtype: Any) -> Self:
        return self.derive(lambda block: block.view(dtype), self)

    def clip(self, low: Any = None, high: Any = None) -> Self:
        return self.derive(np.clip, self, low, high)

    def round(self, decimals: int = 0) -> Self:
        return self.derive(np.round, self, decimals)

    def ravel(self) -> Self:
        return self if self.ndim == 1 else lookups.joined([each.ravel() for each in self])

    def reshape(self, *shape: Any) -> Any:
        if len(shape) != 2 or shape[1] != -1:
            return np.asarray(self).reshape(*shape)
        flat, rows = self.ravel(), self.size // shape[0]
        return self.stack([flat.part(slice(i * rows, (i + 1) * rows)) for i in range(shape[0])])

    def nonzero(self) -> tuple[Self]:
        (_,) = self.shape
        found = lookups.compress(lookups.row_numbers(self), mask := self.astype(bool))
        found.known["mask"] = mask
        return (found,)

    def searchsorted(self, queries: Any, side: str = "left") -> Array:
        return lookups.search(self, queries, side)

    def take(self, indexes: Any, mode: str = "raise") -> Any:
        if not isinstance(indexes, DiskArray):
            return lookups.take(self, indexes, mode)
        if (mask := indexes.known.get("mask")) is not None and mask.rows == self.rows:
            return lookups.compress(self, mask)
        order, values = disk_order(indexes), self.copy()
        return order.undo(indexes.derive(lambda part: values.take(part, mode), order.ordered))

    def __getitem__(self, key: Any) -> Any:
        if key is None:
            return self.stack([self])
        if self.ndim > 1:
            return self._of_several(key)
        if isinstance(key, slice):
            start, stop, step = key.indices(self.rows)
            if step != 1:
                return self.take(np.arange(start, stop, step))
            return self.read(slice(start, max(start, stop)))
        if getattr(key, "dtype", None) == np.dtype(bool):
            return lookups.compress(self, self.beside(key))
        return np.asarray(self)[key] if isinstance(key, tuple) else self.take(key)

    def _of_several(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            return self.member(int(key))
        if not (
            isinstance(key, tuple)
            and self.ndim == len(key) == 2
            and key[0] is not None
            and isinstance(key[0], slice)
            and key[0] == _EVERY
        ):
            return np.asarray(self)[key]
        if isinstance(key[1], slice) and key[1].step is None:
            return np.asarray(self.part(key[1]))
        parts = [each[key[1]] for each in self]
        return self.stack(parts) if isinstance(parts[0], DiskArray) else np.array(parts)

    def __setitem__(self, key: Any, values: Any) -> None:
        """For a mask, or the indexes that `nonzero` found in one."""
        mask = self.beside(key.known.get("mask", key) if isinstance(key, DiskArray) else key)
        assert mask.dtype == np.dtype(bool)
        if np.ndim(values):
            self.become(lookups.expand(self, mask, self.beside(values)))
        else:
            self.become(self.derive(np.where, mask, np.array(values, self.dtype), self))

    @property
    def order(self) -> DiskOrder[Self]:
        return disk_order(self)

    def dense_codes(self) -> tuple[Any, Self]:
        """As `sorting.dense_codes`. The different values stay on disk if they are many."""
        found = np.empty(0, self.dtype)
        for own in self.each_block(distinct):
            if len(found := np.union1d(found, own)) > self.scratch.block:
                break
        else:
            return found, self.derive(found.searchsorted, self).stored()
        order = DiskOrder(self)
        runs = DiskRuns(order.ordered)
        return order.ordered[runs.is_first], order.undo(runs.codes)

    def __array_function__(self, function: Any, _: Any, given: Any, options: Any) -> Any:
        is_plain = not (_has_disk(options.values()) or options.get("shape"))
        if is_plain and (function in _OF_EACH_ROW or (function is np.where and len(given) == 3)):
            return self.derive(lambda *parts: function(*parts, **options), *given)
        if function in _OF_ALL_ROWS:
            return _OF_ALL_ROWS[function](*given, **options)
        if function in _METHODS and given[0] is self:
            return getattr(self, function.__name__)(*given[1:], **options)
        return function(
            *_loaded(given), **dict(zip(options, _loaded([*options.values()]), strict=True))
        )


def _has_disk(values: Any) -> bool:
    return any(isinstance(each, DiskArray) for each in values)


def _loaded(given: Any, span: slice | None = None, rows: int = -1) -> Any:
    """Arguments with their arrays in memory, or this span of those that have so many rows."""
    if isinstance(given, list | tuple):
        return (tuple if isinstance(given, tuple) else list)(_loaded(e, span, rows) for e in given)
    if span is not None and np.shape(given) == (rows,):
        return given[span]
    return np.asarray(given) if isinstance(given, DiskArray) else given


def _alike(*arrays: Any) -> list[Any]:
    first = next(each for each in arrays if isinstance(each, DiskArray))
    return [None if each is None else first.beside(each) for each in arrays]


def _bincount(codes: Any, weights: Any = None, minlength: int = 0) -> Any:
    codes, weights = _alike(codes, weights)
    return disk_sums.bincount(codes, weights, int(minlength))


def _concatenate(arrays: Sequence[Any]) -> Any:
    return lookups.joined(
        _alike(*(e if isinstance(e, DiskArray) else np.asarray(e) for e in arrays))
    )


def _average(values: Any, weights: Any = None) -> Any:
    return values.mean() if weights is None else (values * weights).sum() / weights.sum()


def _array_equal(first: Any, second: Any) -> bool:
    return np.shape(first) == np.shape(second) and bool((first == second).all())


def _unique(values: DiskArray, **options: Any) -> Any:
    return np.unique(np.asarray(values), **options) if options else values.dense_codes()[0]


def _ravel_multi_index(indexes: Sequence[Any], shape: Any) -> Any:
    return _alike(*indexes)[0].derive(lambda *parts: np.ravel_multi_index(parts, shape), *indexes)


def _einsum(subscripts: str, *arrays: Any) -> Any:
    return np.matmul(*arrays) if subscripts == "i,i" else np.einsum(subscripts, *_loaded(arrays))


_OF_EACH_ROW = {
    *(np.clip, np.round, np.nan_to_num, np.isclose),
    *(np.zeros_like, np.ones_like, np.full_like),
}
_METHODS = {np.sum, np.max, np.min, np.any, np.all, np.mean, np.argmax, np.nonzero, np.ravel}
_OF_ALL_ROWS: dict[Any, Callable[..., Any]] = {
    np.allclose: lambda *given, **options: bool(np.isclose(*given, **options).all()),
    np.array_equal: _array_equal,
    np.average: _average,
    np.bincount: _bincount,
    np.concatenate: _concatenate,
    np.count_nonzero: lambda values: int(values.astype(bool, copy=False).sum()),
    np.einsum: _einsum,
    np.flatnonzero: lambda values: values.nonzero()[0],
    np.isin: lambda values, among: values.derive(lambda block: np.isin(block, among), values),
    np.ndim: lambda values: values.ndim,
    np.ptp: lambda values: values.max() - values.min(),
    np.ravel_multi_index: _ravel_multi_index,
    np.result_type: lambda *given: np.result_type(*(getattr(e, "dtype", e) for e in given)),
    np.shape: lambda values: values.shape,
    np.stack: DiskArray.stack,
    np.unique: _unique,
}
