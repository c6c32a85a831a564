"""The value labels of SPSS, Stata and SAS: a column holds codes, and each code has a name."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from cutline.data.columns import Column, fold

Code: TypeAlias = int | float | str


class CodedLabel(str):
    """Reads as its label, and also answers to its code."""

    code: Code
    codebook: "Codebook"


@dataclass(frozen=True)
class Codebook:
    pairs: tuple[tuple[Code, str], ...]  # each code with its label
    # Such as 999 = "Not measured": a category like any other, but a gap among numbers.
    no_numbers: tuple[Code, ...] = field(default=(), compare=False)

    @classmethod
    def from_record(cls, stored: Any) -> Self:
        """Raises a `ValueError` or `TypeError` for anything that `to_record` would not give."""
        pairs = tuple((code, label) for code, label in stored)
        if not all(isinstance(code, Code) and isinstance(label, str) for code, label in pairs):
            raise ValueError(stored)
        return cls(pairs)

    def to_record(self) -> list[list[Code]]:
        return [list(pair) for pair in self.pairs]

    @cached_property
    def _by_code(self) -> dict[str, tuple[Code, str]]:
        """Codes that share a label stay apart, as `Other (8)` and `Other (9)`."""
        uses = Counter(fold(label) for _, label in self.pairs)
        return {
            _spelt(code): (code, label if uses[fold(label)] == 1 else f"{label} ({code})")
            for code, label in self.pairs
        }

    @cached_property
    def _by_name(self) -> dict[str, Code]:
        return {name: code for code, name in self._by_code.values()}

    @property
    def names(self) -> list[CodedLabel]:
        return [self.name_of(code) for code, _ in self.pairs]

    def name_of(self, value: Any) -> Any:
        """A code's label. Any other value stays as it is."""
        if (found := self._by_code.get(_spelt(value))) is None:
            return value
        name = CodedLabel(found[1])
        name.code, name.codebook = found[0], self
        return name

    def with_code(self, name: Any) -> Any:
        """A label that was stored as plain text, with its code again."""
        return self.name_of(self._by_name[name]) if name in self._by_name else name

    def meant_by(self, typed: str) -> list[str]:
        """The labels that a word or code stands for. Where it could be either, it is a label."""
        codes = [code for code, label in self.pairs if label == typed]
        named = map(self.name_of, codes or [self._by_name.get(typed, typed)])
        return [each for each in named if isinstance(each, CodedLabel)]

    def agrees_with(self, other: "Codebook") -> bool:
        """Whether no code has two meanings, and no label two codes."""
        own, theirs = ({(c, fold(label)) for c, label in each.pairs} for each in (self, other))
        only_own, only_theirs = dict(own - theirs), dict(theirs - own)
        is_moved = not set(only_own.values()).isdisjoint(only_theirs.values())
        return only_own.keys().isdisjoint(only_theirs) and not is_moved


def _spelt(code: object) -> str:
    """Equal for 1, 1.0 and "1"."""
    return str(code).removesuffix(".0")


def code_of(value: Any) -> Any:
    return value.code if isinstance(value, CodedLabel) else value


def codebook_of(values: Iterable[object]) -> Codebook | None:
    return next((each.codebook for each in values if isinstance(each, CodedLabel)), None)


def answering_to_codes(
    key: Callable[[Any], Hashable], values: Sequence[Any]
) -> Callable[[Any], Hashable]:
    """`key`, but a bare code has the key of its label, if any of the `values` has a codebook."""
    books = {id(each.codebook): each.codebook for each in values if isinstance(each, CodedLabel)}
    if not books:
        return key
    pairs = {(key(name.code), key(name)) for book in books.values() for name in book.names}
    meanings, labels = Counter(code for code, _ in pairs), {label for _, label in pairs}
    label_of = {code: label for code, label in pairs if meanings[code] == 1}
    # R writes the levels 0 and 1 of a factor as labels of the codes 1 and 2. A bare 1 is then the
    # label, unless the other bare values show that they are codes.
    bare = {key(each) for each in values if not isinstance(each, CodedLabel)}
    if not (bare & label_of.keys()) - labels or (bare & labels) - label_of.keys():
        label_of = {code: label for code, label in label_of.items() if code not in labels}

    def coded_key(value: Any) -> Hashable:
        own = key(value)
        return own if isinstance(value, CodedLabel) else label_of.get(own, own)

    return coded_key


def with_value_labels(column: Column, codebook: Codebook, *, is_category: bool) -> Column:
    """The column as its labels, in the order of their codes.

    One that need not be a category stays as it is if some codes have no label, as in a rating
    with names for its ends alone.
    """
    known = column.known()
    found, places = np.unique(column.values[known], return_inverse=True)
    codes = [each if column.levels is None else column.levels[each] for each in found.tolist()]
    levels = tuple(map(codebook.name_of, codes))
    is_named = [isinstance(each, CodedLabel) for each in levels]
    is_scale = column.levels is None and len(levels) > 2 and not all(is_named)
    if not any(is_named):
        return column
    if is_scale and not is_category:
        return _with_gaps(column, codebook)
    values = np.full(len(column), -1, np.int8 if len(levels) < 128 else np.int32)
    values[known] = places
    return replace(column, values=values, levels=levels, absent=None)


def as_codes(column: Column) -> Column:
    """A column of labels as the numbers behind them. Any other stays as it is."""
    if not column.levels or (codebook := codebook_of(column.levels)) is None:
        return column
    codes = list(map(code_of, column.levels))
    if any(isinstance(each, str) for each in codes):
        return replace(column, levels=tuple(map(str, codes)))
    values, absent = np.array([*codes, 0])[column.values], column.missing()
    return _with_gaps(replace(column, values=values, levels=None, absent=absent), codebook)


def _with_gaps(numbers: Column, codebook: Codebook) -> Column:
    if not (gaps := np.isin(numbers.values, codebook.no_numbers)).any():
        return numbers
    if numbers.values.dtype.kind == "f" and numbers.absent is None:
        return replace(numbers, values=np.where(gaps, np.nan, numbers.values))
    return replace(numbers, absent=gaps | ~numbers.known())
