"""One column that is already in memory, whatever holds it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.foreign import as_numpy, frame_columns, is_lazy_frame, unwrap
from cutline.data.readers.iso_dates import iso_dates, iso_levels
from cutline.data.readers.levels import factorize, is_absent, settle, unmask
from cutline.data.readers.spelling import WITH_POINT_ZERO
from cutline.data.readers.stored_types import EXACT_IN_FLOAT
from cutline.data.roles import Kind
from cutline.data.value_labels import as_codes

_NUMBER, _CATEGORY = Kind.NUMBER, Kind.CATEGORY  # looking up a member costs more than the rest
_DEFAULTS = ReadOptions()


def to_column(values: object, name: str, kind: Kind, options: ReadOptions = _DEFAULTS) -> Column:
    """Read a list, array, series, tensor or frame. Only numbers may have several columns."""
    if (
        type(values) is np.ndarray
        and values.ndim == 1
        and values.dtype.kind in "fiub"
        and values.dtype.isnative
        and (kind is _NUMBER or kind is _CATEGORY)
    ):
        return Column(name, values)
    if kind in (Kind.DATE, Kind.TIME) and (dates := iso_dates(values, name)):
        return dates
    return interpret(as_stored(values, name), kind, options)


def check_indexes(named: Mapping[str, object]) -> None:
    """Refuse pandas inputs whose rows would be paired differently by position and by index."""
    indexes: list[tuple[str, Any]] = [
        (name, values.index)  # type: ignore[attr-defined]
        for name, values in named.items()
        if hasattr(values, "iloc")
    ]
    for name, index in indexes[1:]:
        first_name, first = indexes[0]
        if len(index) == len(first) and not index.equals(first):
            raise InputError(ERRORS.say("unlike_indexes", first=first_name, other=name))


def as_stored(values: Any, name: str) -> Column:
    """The values in their own type, with text as levels, before they are given a meaning."""
    if is_lazy_frame(values):
        values = values.collect()
    if parts := frame_columns(values):
        if len(parts) == 1:
            return as_stored(parts[0][1], name)
        return _side_by_side([to_column(each, str(title), _NUMBER) for title, each in parts], name)
    values = unwrap(values, name)
    if isinstance(values, Column):
        return values
    array = _as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim not in (1, 2) or 0 in array.shape[1:]:
        raise InputError(ERRORS.say("wrong_shape", name=name, shape=array.shape))
    if array.ndim == 2 and (array.dtype.kind not in "fiub" or type(array) is not np.ndarray):
        return _side_by_side([to_column(each, name, _NUMBER) for each in array.T], name)
    if type(array) is not np.ndarray:
        return _from_masked(array, name)
    if array.dtype.kind in "fiubM":
        return Column(name, array.astype(array.dtype.newbyteorder("="), copy=False))
    if array.dtype.kind == "m":
        raise InputError(ERRORS.say("durations", name=name))
    if array.dtype.kind not in "OSUT":
        raise InputError(ERRORS.say("wrong_type", name=name, dtype=array.dtype))
    return _from_objects(array, name)


def interpret(column: Column, kind: Kind, options: ReadOptions) -> Column:
    """A stored column as the kind that was asked for."""
    if column.levels and kind is not _CATEGORY:
        column = as_codes(column)
    values = column.values
    if values.ndim == 2 and kind is not _NUMBER:
        fix = ERRORS.say("several_labels")
        if ((values == 1).sum(1) == 1).all() and np.isin(values, (0, 1)).all():
            fix = ERRORS.say("one_hot")
        raise InputError(
            ERRORS.say("several_columns", name=column.name, columns=values.shape[1], fix=fix)
        )
    is_date = values.dtype.kind == "M"
    if kind is Kind.IDENTIFIER:
        return _identifiers(column)
    if kind is _CATEGORY:
        return _dates_as_levels(column) if is_date else column
    if is_date and kind is _NUMBER:
        raise InputError(ERRORS.say("dates_for_numbers", name=column.name))
    if is_date or (kind in (_NUMBER, Kind.TIME) and column.levels is None):
        return column
    if kind is not _NUMBER and column.levels and (dates := iso_levels(column)):
        return dates
    # Text is read by the same rules as in files. Imported here, since it loads DuckDB.
    from cutline.data.readers.relations import parse_text

    return parse_text(column, kind, options)


def _as_array(values: Any, name: str) -> Array:
    if isinstance(values, np.ndarray):
        return values if hasattr(values, "mask") else np.asarray(values)
    if isinstance(values, str | bytes) or not (
        isinstance(values, Sequence) or hasattr(values, "__array__")
    ):
        fault = ERRORS.say("not_an_array", name=name, type=type(values).__name__)
        raise InputError(f"{fault} {ERRORS.say('pass_data')}" if isinstance(values, str) else fault)
    try:
        if isinstance(values, Sequence) and values and isinstance(values[0], str):
            return np.fromiter(values, object, len(values))
        array = as_numpy(values)
        if array.dtype.kind == "f" and isinstance(values, list) and _are_long_integers(values):
            return np.array(values, object)  # which NumPy would round
        # NumPy would turn the other items of a list with some text in it into text too.
        return np.array(values, object) if array.dtype.kind in "SU" else array
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(ERRORS.say("not_one_value_a_row", name=name, error=error)) from error


def _are_long_integers(values: list[Any]) -> bool:
    return all(type(each) is int for each in values) and max(values, default=0) >= 2**63


def _from_masked(array: Array, name: str) -> Column:
    hidden, values = np.ma.getmaskarray(array), np.ma.getdata(array)
    if not hidden.any():
        return as_stored(values, name)
    if values.dtype.kind in "fiubM":
        return unmask(name, array)
    return as_stored(np.where(hidden, np.array(None), values.astype(object)), name)


def _from_objects(array: Array, name: str) -> Column:
    if array.dtype.kind == "O" and len(array) and not isinstance(array[0], str):
        if _are_rows(array):
            return as_stored(_as_array(array.tolist(), name), name)
        if numbers := _from_numbers(array, name):
            return numbers
    try:
        return settle(name, *factorize(array))
    except TypeError as error:
        raise InputError(ERRORS.say("holds_containers", name=name)) from error


def _are_rows(array: Array) -> bool:
    return all(
        isinstance(row, list | np.ndarray) and all(isinstance(each, Real) for each in row)
        for row in array
    )


def _from_numbers(array: Array, name: str) -> Column | None:
    """Python numbers with gaps, as an array of the narrowest kind that holds them all."""
    absent = np.fromiter(map(is_absent, array), bool, len(array))
    present = array[~absent]
    types = set(map(type, present))
    if not all(issubclass(each, Real | Decimal | np.bool_) for each in types):
        return None
    dtype: Any = np.float64
    if types and types <= {bool, np.bool_}:
        dtype = bool
    elif types in ({np.float32}, {np.float16}):
        (dtype,) = types
    elif types and all(issubclass(each, Integral) for each in types):
        dtype = np.int64
    values = np.zeros(len(array), dtype)
    try:
        values[~absent] = present
    except (OverflowError, ValueError):
        return None
    if Decimal in types and np.abs(values[np.isfinite(values)]).max(initial=0) >= EXACT_IN_FLOAT:
        return None  # long keys, which as floats would merge
    if values.dtype.kind == "f":
        values[absent] = np.nan
        return Column(name, values)
    return Column(name, values, absent=absent if absent.any() else None)


def _side_by_side(columns: Sequence[Column], name: str) -> Column:
    filled = [
        each.values if each.absent is None else np.where(each.absent, np.nan, each.values)
        for each in columns
    ]
    return Column(name, np.column_stack(filled))


def _identifiers(column: Column) -> Column:
    """Integers that do not depend on the order of the rows. Levels are already sorted."""
    column = _without_point_zero(column)
    values, absent = column.values, column.missing()
    identities: Any = column.levels
    if values.dtype.kind in "fM":
        identities, values = np.unique(values, return_inverse=True)
    elif values.dtype.kind == "b":
        values = values.view(np.int8)
    return replace(column, values=values, levels=None, absent=absent, identities=identities)


def _without_point_zero(column: Column) -> Column:
    """Where 12.0 stands beside 12, the two are one identifier."""
    texts = list(map(str, column.levels or ()))
    ending = (each for each in texts if each.endswith(".0"))
    whole = {each: found[1] for each in ending if (found := re.fullmatch(WITH_POINT_ZERO, each))}
    if not whole or set(whole.values()).isdisjoint(texts):
        return column
    merged = settle(column.name, column.values, [whole.get(each, each) for each in texts])
    return replace(column, values=merged.values, levels=merged.levels)


def _dates_as_levels(column: Column) -> Column:
    found, codes = dense_codes(column.values.view(np.int64))
    moments: list[date | None] = found.view(column.values.dtype).astype("M8[us]").tolist()
    texts = [each and str(each).removesuffix(" 00:00:00") for each in moments]
    return replace(settle(column.name, codes, texts), locate=column.locate)
