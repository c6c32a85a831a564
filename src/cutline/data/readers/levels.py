"""Arrays as columns: text as codes into a short list of levels, and gaps as missing values."""

import re
import sys
from collections.abc import Hashable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple, cast

import numpy as np

from cutline.common.parallel import blocks, gathered
from cutline.common.types import Array, OnDisk
from cutline.data.columns import Column
from cutline.data.readers.column_names import clean
from cutline.data.value_labels import CodedLabel, code_of

_FEW = 12  # up to this many levels, one comparison for each beats hashing or counting
_GLANCE = 2_000
MANY_LEVELS = 50_000  # from which they are worth the import of Arrow


class Gapped(NamedTuple):
    """Values on disk, some of them missing, as a masked array holds them in memory."""

    values: Array
    absent: Array

    def astype(self, dtype: Any) -> "Gapped":
        return self._replace(values=self.values.astype(dtype))


class Coded(NamedTuple):
    """Text on disk."""

    codes: Array
    levels: list[Hashable]


def with_gaps(array: Any) -> tuple[Array, Array | None]:
    """A fetched column's values, and which are missing, if any is."""
    if isinstance(array, Gapped):
        return array
    if type(array) is np.ndarray or isinstance(array, OnDisk):
        return cast(Array, array), None
    absent = np.ma.getmaskarray(array)
    return np.ma.getdata(array), absent if absent.any() else None


def factorize(values: Array | Coded) -> tuple[Array, list[Hashable]]:
    """Codes, and the distinct values of a text or object array. `settle` tidies them."""
    if isinstance(values, Coded):
        return values
    if len(values) > _GLANCE and (few := _factorize_few(values)):
        return few
    items = values.tolist()
    codes = {item: code for code, item in enumerate(dict.fromkeys(items))}
    return np.fromiter(map(codes.__getitem__, items), np.int32, len(items)), list(codes)


def settle(name: str, codes: Array, found: Sequence[object], ordered: bool = False) -> Column:
    """A column whose levels are tidy, distinct, all in use and, unless `ordered`, sorted."""
    if len(found) > MANY_LEVELS and not ordered and set(map(type, found)) == {str}:
        with suppress(UnicodeError):  # Arrow refuses half a character
            return _settled_texts(name, codes, cast(Sequence[str], found))
    tidy = [
        _tidy(each) if used else None
        for each, used in zip(found, _in_use(codes, len(found)), strict=True)
    ]
    levels = list(dict.fromkeys(each for each in tidy if each is not None))
    if not ordered:
        is_text = all(type(each) is str for each in levels)
        levels.sort(key=str if is_text else _mixed_order)
    if tidy[: len(levels)] != levels or len(tidy) > len(levels):
        new_code = {level: code for code, level in enumerate(levels)}
        recode = [*(new_code.get(each, -1) for each in tidy), -1]
        codes = gathered(np.array(recode, np.int8 if len(levels) < 128 else np.int32), codes)
    return Column(name, codes, tuple(levels))


def _settled_texts(name: str, codes: Array, found: Sequence[str]) -> Column:
    """Arrow sorts very many several times as fast as Python, and in the same order."""
    import pyarrow as pa
    import pyarrow.compute as pc

    texts = np.fromiter(map(clean, found), object, len(found))
    kept = np.flatnonzero(np.array(_in_use(codes, len(found))) & (texts != ""))
    ranks = pc.rank(pa.array(texts[kept], pa.large_string()), tiebreaker="dense").to_numpy()
    recode, levels = np.full(len(found) + 1, -1, np.int32), np.empty(ranks.max(initial=0), object)
    recode[kept], levels[ranks - 1] = ranks - 1, texts[kept]
    return Column(name, gathered(recode, codes), tuple(levels.tolist()))


def as_integers(column: Column) -> Column:
    """Levels such as "0" and "1" as plain integers, as a typed file would give them."""
    levels = column.levels
    if not levels or not all(re.fullmatch("0|-?[1-9][0-9]{0,17}", str(each)) for each in levels):
        return column
    numbers = [int(str(each)) for each in levels]
    absent = column.missing()
    if absent is None and numbers == list(range(len(numbers))):
        return Column(column.name, column.values, locate=column.locate)
    values = np.array([*numbers, 0], np.int8 if max(map(abs, numbers)) < 128 else np.int64)
    return Column(column.name, gathered(values, column.values), absent=absent, locate=column.locate)


def unmask(name: str, array: Array) -> Column:
    """Numbers or dates as a column, in which any masked values are missing."""
    values, absent = with_gaps(array)
    if absent is None:
        return Column(name, values)
    if values.dtype.kind in "fM":
        return Column(name, np.where(absent, np.array(None, values.dtype), values))
    return Column(name, np.where(absent, values.dtype.type(0), values), absent=absent)


def is_absent(value: object) -> bool:
    """Whether a Python value is None, NaN, NaT or one of pandas' missing values."""
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return isinstance(value, float | np.floating | np.datetime64) and bool(np.isnan(value))


def _factorize_few(values: Array) -> tuple[Array, list[Hashable]] | None:
    """Compare raw bytes with each of a few values. Objects compare by address."""
    if values.dtype.kind not in "OSU" or not 0 < values.itemsize <= 64:
        return None
    word = next(size for size in (8, 4, 2, 1) if values.itemsize % size == 0)
    raw = values.tobytes() if values.dtype.kind == "O" else np.ascontiguousarray(values).data
    keys = np.frombuffer(raw, f"u{word}").reshape(len(values), -1)
    if len({row.tobytes() for row in keys[:: len(keys) // _GLANCE]}) > _FEW:
        return None
    codes = np.full(len(keys), -1, np.int8)
    firsts: list[int] = []
    for start in range(0, len(keys), 32_768):  # a block stays in the cache for every comparison
        block, block_codes = keys[start : start + 32_768].T.copy(), codes[start : start + 32_768]
        for code in range(_FEW + 1):
            if code == len(firsts):
                firsts.append(start + int(block_codes.argmin()))
            same = (block == keys[firsts[code], :, None]).all(axis=0)
            block_codes += same.view(np.int8) * np.int8(code + 1)
            if block_codes.min() >= 0:
                break
        else:
            return None
    return codes, values[firsts].tolist()


def _in_use(codes: Array, amount: int) -> Sequence[bool]:
    if amount <= _FEW:
        return [bool((codes == code).any()) for code in range(amount)]
    used = np.zeros(amount + 1, bool)
    for block in blocks(len(codes)):
        used[codes[block]] = True
    return list(used[:-1].tolist())


def _tidy(value: object) -> Hashable:
    if isinstance(value, CodedLabel):
        return value
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    if isinstance(value, str):
        return clean(value) or None
    if is_absent(value):
        return None
    if isinstance(value, Decimal) and value.is_finite() and value == int(value):
        return int(value)
    return value.item() if isinstance(value, np.number | np.bool_) else value


def _mixed_order(level: Hashable) -> tuple[bool, float, str]:
    level = code_of(level)
    return (False, level, "") if isinstance(level, int | float) else (True, 0, str(level))
