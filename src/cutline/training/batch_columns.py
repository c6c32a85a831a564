"""A batch's columns as arrays of their own, and many batches' as one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Record
from cutline.data.arguments import columns_to_slice
from cutline.data.readers.arrays import as_stored, check_indexes
from cutline.data.readers.foreign import frame_columns, tensor_values
from cutline.data.row_error_phrases import ERRORS
from cutline.text.formats import plural

Key = tuple[str, Any]  # an option, and the column's name where it has several that are named
Batch = dict[Key, Array]


def copied(given: Record) -> Batch:
    """The caller may then reuse its buffers, and no tensor keeps its graph alive."""
    batch: Batch = {}
    for option, values in given.items():
        if option != "by" and (array := _plain_copy(values)) is not None:
            batch[option, None] = array
            continue
        for name, column in _named_columns(option, values):
            array = _plain_copy(column)
            batch[option, name] = _read_copy(column, option) if array is None else array
        check_indexes(given)
    (first, _), labels = next(iter(batch.items()))
    for key, array in batch.items():
        if key[0] in ("fold", "repeat") and len(array) == 1:
            batch[key] = array.repeat(len(labels))  # one number serves the whole batch
        elif len(array) != len(labels):
            if key[0] != "scores" or len(labels) != 1 or array.ndim != 1 or not len(array):
                rows, size = plural(len(labels), "row"), len(array)
                raise InputError(
                    ERRORS.say("unequal_lengths", first=first, rows=rows, other=key[0], size=size)
                )
            batch[key] = array[None]  # squeeze() leaves this of one row's scores by class
    return batch


def _named_columns(option: str, values: Any) -> Sequence[tuple[Any, Any]]:
    if option == "by":
        return list(columns_to_slice(values, False).items())
    if isinstance(values, Mapping):
        return list(values.items())
    columns = frame_columns(values) or ()
    return columns if len(columns) > 1 else [(None, values)]


def _plain_copy(values: Any) -> Array | None:
    """The short way, for an array or a tensor of numbers."""
    if type(values) is not np.ndarray:
        if not hasattr(values, "detach"):
            return None
        values = tensor_values(values.cpu())
    if values.dtype.kind not in "fiub" or values.ndim > 2:
        return None
    is_one_column = values.ndim == 0 or values.shape[1:] == (1,)
    return values.flatten() if is_one_column else values.copy()


def _read_copy(values: Any, name: str) -> Array:
    if np.isscalar(values) or getattr(values, "ndim", 1) == 0:
        values = [values]
    column = as_stored(values, name)
    if column.levels is not None:
        return np.array([*column.levels, None], object)[column.values]
    if column.absent is not None:
        return np.where(column.absent, np.array(None), column.values.astype(object))
    return column.values.copy()


def joined(arrays: Sequence[Array]) -> Array:
    if len(arrays) == 1:
        return arrays[0]
    types = {(each.dtype, bool(each.dtype.metadata)) for each in arrays}
    if len(types) == 1:
        return np.concatenate(arrays).view(arrays[0].dtype)  # which may mark it as bfloat16
    if {dtype.kind for dtype, _ in types} >= {"O", "M"}:
        arrays = [each.astype("M8[us]") if each.dtype.kind == "M" else each for each in arrays]
    whole = np.concatenate(arrays)
    return whole if whole.dtype.metadata is None else whole.view(whole.dtype.type)


def as_keywords(batch: Batch) -> dict[str, Any]:
    keywords: dict[str, Any] = {}
    for (option, name), array in batch.items():
        if name is None:
            keywords[option] = array
        else:
            keywords.setdefault(option, {})[name] = array
    return keywords
