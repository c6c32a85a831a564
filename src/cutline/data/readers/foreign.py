"""Columns of pandas, Polars, Arrow and tensor libraries, known without importing them."""

# Narwhals is not used here. It takes 1.5 to 7 times as long over text, 100 times over a pandas
# categorical, and adds half to a metric of 1,000 rows. It also refuses a frame that repeats a name.

import importlib
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers.bfloat import BFLOAT16
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.levels import MANY_LEVELS, settle


def library_of(value: object) -> str:
    """The package that a value's type, or a type that it extends, comes from."""
    packages = [kind.__module__.partition(".")[0] for kind in type(value).__mro__]
    return next(
        (each for each in packages if each in ("pandas", "polars", "pyarrow", "torch")), packages[0]
    )


def is_lazy_frame(value: object) -> bool:
    return library_of(value) == "polars" and hasattr(value, "collect")


def frame_columns(frame: Any) -> list[tuple[object, Any]] | None:
    """The names and columns of a data frame, or None for anything else."""
    library = library_of(frame)
    if library == "pandas" and hasattr(type(frame), "columns"):
        return list(frame.items())
    if library == "polars" and hasattr(frame, "get_columns"):
        return [(each.name, each) for each in frame.get_columns()]
    if library == "pyarrow" and hasattr(frame, "column_names"):
        return list(zip(frame.column_names, frame.columns, strict=True))
    return None


def unwrap(values: Any, name: str) -> Any:
    """A finished column, an array that still needs reading, or the value if it is not foreign."""
    library = library_of(values)
    if library == "pandas" and hasattr(values, "dtype"):
        return _from_pandas(values, name)
    if library == "polars" and hasattr(values, "dtype"):
        return _from_polars(values, name)
    if library == "pyarrow" and hasattr(values, "null_count"):
        return _from_arrow(values, name)
    if library == "torch" and hasattr(values, "detach"):
        return _from_tensor(values, name)
    return values


def _from_pandas(values: Any, name: str) -> Column | Array:
    dtype = values.dtype
    if isinstance(dtype, np.dtype):
        return np.asarray(values)
    array = getattr(values, "array", values)
    if dtype.name == "category":
        return _categorical(name, array.codes, array.categories, bool(dtype.ordered))
    if hasattr(dtype, "pyarrow_dtype"):
        return _from_arrow(array.__arrow_array__(), name)
    if dtype.kind == "M":
        return np.asarray(array.tz_localize(None))  # on its own clock
    if dtype.kind in "biuf" and hasattr(dtype, "numpy_dtype"):
        if dtype.kind == "f":
            return np.asarray(array.to_numpy(dtype.numpy_dtype, na_value=np.nan))
        return _nullable(name, array.to_numpy(dtype.numpy_dtype, na_value=0), array.isna())
    if dtype.name in ("str", "string"):
        codes, found = array.factorize()
        return settle(name, codes, found.tolist())
    return np.asarray(array)


def _from_polars(series: Any, name: str) -> Column | Array:
    polars, dtype = sys.modules["polars"], series.dtype
    if dtype in (polars.String, polars.Categorical, polars.Enum):
        ordered = dtype == polars.Enum
        if not ordered:
            found = series.unique().drop_nulls().cast(polars.String)
            if len(found) > MANY_LEVELS:  # an Enum of so many is slow to make
                return _from_arrow(series.cast(polars.String).to_arrow(), name)
            series = series.cast(polars.Enum(found.sort()))
        codes = series.to_physical().cast(polars.Int32).fill_null(-1).to_numpy()
        return settle(name, codes, series.dtype.categories.to_list(), ordered)
    if series.null_count() and (dtype.is_integer() or dtype == polars.Boolean):
        return _nullable(
            name, series.fill_null(strategy="zero").to_numpy(), series.is_null().to_numpy()
        )
    if getattr(dtype, "time_zone", None):
        series = series.dt.replace_time_zone(None)
    if dtype in (polars.Int128, polars.List):
        return np.array(series.to_list(), object)
    return np.asarray(series.to_numpy())


def _from_arrow(array: Any, name: str) -> Column | Array:
    arrow = sys.modules["pyarrow"]
    kind, types = array.type, arrow.types
    is_text = types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind)
    if is_text or types.is_dictionary(kind):
        encoded = array.dictionary_encode()
        encoded = encoded.combine_chunks() if hasattr(encoded, "chunks") else encoded
        codes = encoded.indices.cast(arrow.int32()).fill_null(-1).to_numpy()
        return _categorical(name, codes, encoded.dictionary, encoded.type.ordered)
    if types.is_timestamp(kind) and kind.tz:
        array = importlib.import_module("pyarrow.compute").local_timestamp(array)
    if array.null_count and (types.is_integer(kind) or types.is_boolean(kind)):
        filled = array.fill_null(False if types.is_boolean(kind) else 0)
        return _nullable(name, np.asarray(filled), np.asarray(array.is_null()))
    return np.asarray(array)


def _from_tensor(tensor: Any, name: str) -> Array:
    if tensor.device.type != "cpu":
        raise InputError(ERRORS.say("on_a_device", name=name, device=tensor.device))
    return tensor_values(tensor)


def tensor_values(tensor: Any) -> Array:
    """Of a tensor on the CPU. They may share its memory."""
    tensor = tensor.detach()
    if "bfloat16" in str(tensor.dtype):
        return np.asarray(tensor.float().numpy()).view(BFLOAT16)
    return np.asarray(tensor.numpy())


def as_numpy(values: Any) -> Array:
    """`np.asarray`, also of a list of tensors that carry gradients or are of bfloat16."""
    try:
        return np.asarray(values)
    except (RuntimeError, TypeError):
        if library_of(values) == "torch":
            return tensor_values(values.cpu())
        if not isinstance(values, Sequence):
            raise
    parts = list(map(as_numpy, values))
    whole = np.asarray(parts)
    return whole.view(BFLOAT16) if all(each.dtype.metadata for each in parts) else whole


def _categorical(name: str, codes: Array, categories: Any, ordered: bool) -> Column:
    """By value: categories that are numbers give those numbers, never their codes."""
    found = categories.tolist()
    column = settle(name, codes, found, ordered)
    if not column.levels or not all(isinstance(each, int | float) for each in column.levels):
        return column
    numbers = np.array(column.levels)
    if numbers.dtype.kind == "f":
        stored = np.asarray(categories).dtype  # a float32 0.7 must still meet 0.7
        numbers = np.append(numbers, np.nan).astype(stored if stored.kind == "f" else float)
        return Column(name, numbers[column.values])
    return replace(column, values=numbers[column.values], levels=None, absent=column.missing())


def _nullable(name: str, values: Array, absent: Array) -> Column:
    return Column(name, values, absent=absent if absent.any() else None)
