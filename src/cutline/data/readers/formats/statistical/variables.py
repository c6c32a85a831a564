"""One variable's cells as an Arrow array, in which whatever is declared missing is null."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.data.readers.column_names import clean
from cutline.data.readers.conditions import number_in
from cutline.data.readers.formats.statistical.package_dates import as_dates
from cutline.data.readers.guessing.missing_codes import undeclared_missing
from cutline.data.readers.stored_types import EXACT_IN_FLOAT, StoredType
from cutline.data.value_labels import Code, Codebook


class Declaration(NamedTuple):
    """What a file's dictionary says of a variable."""

    package: str
    storage: str  # "string", "float", "double", "int8" and so on
    display: str
    labels: Mapping[Any, str]
    missing_ranges: Sequence[Mapping[str, Any]]  # SPSS's, each with "lo" and "hi"
    missing_letters: Sequence[str]  # those of Stata's and SAS's .a to .z that occur


class Variable(NamedTuple):
    values: pa.Array
    missing_codes: pa.Array | None  # as text, in the rows that hold one
    labels: Mapping[Code, str]  # of missing codes too
    stored: StoredType

    def cell_labels(self, spell: Callable[[str], str]) -> pa.Array:
        """Each row's value label, or null."""
        cells = self.values.cast(pa.string())
        if self.missing_codes is not None:
            cells = pc.coalesce(cells, self.missing_codes)
        places = pc.index_in(cells, pa.array(map(str, self.labels), pa.string()))
        return pa.array(map(spell, self.labels.values()), pa.string()).take(places)


def read_variable(cells: list[Any], declared: Declaration) -> Variable:
    is_text = declared.storage == "string"
    values, codes = (_texts if is_text else _numbers)(cells, declared)
    given = {_code(code, is_text): clean(label) for code, label in declared.labels.items()}
    labels = {code: label for code, label in given.items() if label and code == code}
    if pa.types.is_temporal(values.type):
        labels = {}
    missing: tuple[tuple[str, str], ...] = ()
    if codes is not None:
        by_text = {str(code): label for code, label in labels.items()}
        found = sorted(codes.drop_null().unique().to_pylist())
        missing = tuple((each, by_text.get(each, "")) for each in found)
    pairs = tuple(
        (code, _apart(code, label, labels, values))
        for code, label in labels.items()
        if isinstance(code, str) == is_text and not _in_ranges(code, declared)
    )
    stored = StoredType(
        codebooks=(Codebook(pairs),) if pairs else (),
        declared_missing=missing,
        undeclared_missing=() if is_text else undeclared_missing(pairs, values),
    )
    return Variable(values, codes, labels, stored)


def _apart(code: Code, label: str, labels: Mapping[Code, str], values: pa.Array) -> str:
    """A label that reads as one of the unlabelled numbers must not merge with it."""
    number = None if isinstance(code, str) else number_in(label)
    if number is None or number in labels or abs(number) >= EXACT_IN_FLOAT:
        return label
    return f"{label} ({code})" if pc.any(pc.equal(values, number)).as_py() else label


def _code(code: Any, is_text: bool) -> Code:
    if isinstance(code, str):
        return clean(code) if is_text else f".{code}"
    return int(code) if float(code).is_integer() else float(code)


def _in_ranges(values: Any, declared: Declaration) -> Any:
    found: Any = False
    for each in declared.missing_ranges:
        found = found | ((each["lo"] <= values) & (values <= each["hi"]))
    return found


def _texts(cells: list[Any], declared: Declaration) -> tuple[pa.Array, pa.Array | None]:
    """These packages have no empty text apart from a missing one."""
    texts = pa.array(cells, pa.string())
    codes = pa.array([each["lo"] for each in declared.missing_ranges], pa.string())
    texts = pc.if_else(pc.equal(texts, ""), None, texts)
    if not pc.any(is_declared := pc.is_in(texts, codes)).as_py():
        return texts, None
    return pc.if_else(is_declared, None, texts), pc.if_else(is_declared, texts, None)


def _numbers(cells: list[Any], declared: Declaration) -> tuple[pa.Array, pa.Array | None]:
    codes = None
    if declared.missing_letters:
        codes = pa.array([f".{each}" if type(each) is str else None for each in cells], pa.string())
        cells = [None if type(each) is str else each for each in cells]
    numbers = pa.array(cells, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    if np.any(is_declared := _in_ranges(numbers, declared)):
        codes = pa.array(numbers, mask=~is_declared).cast(pa.string())
        numbers[is_declared] = np.nan
    gaps = np.isnan(numbers)
    with np.errstate(invalid="ignore"):
        if (dates := as_dates(numbers, declared.package, declared.display)) is not None:
            return pa.array(dates, mask=gaps), codes
    numbers[gaps] = 0
    # SPSS and SAS hold every number as a double, codes and identifiers too.
    if (numbers == np.trunc(numbers)).all() and np.abs(numbers).max(initial=0) < EXACT_IN_FLOAT:
        return pa.array(numbers.astype(np.int64), mask=gaps), codes
    width = np.float32 if declared.storage == "float" else np.float64
    return pa.array(numbers.astype(width, copy=False), mask=gaps), codes
