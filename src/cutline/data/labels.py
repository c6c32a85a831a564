"""Which class a label means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import BLOCK, gathered, in_blocks, mapped
from cutline.common.sorting import dense_codes
from cutline.common.types import Array, Label
from cutline.data.columns import Column, fold
from cutline.data.row_error_phrases import ERRORS
from cutline.data.value_labels import CodedLabel, answering_to_codes
from cutline.text.formats import FORMULA_STARTS
from cutline.text.rest_name import RestName

MOST_CLASSES = 1000

_WHOLE_NUMBER = re.compile(r"([+-]?(?:0|[1-9][0-9]{0,30}))(?:[.,]0*)?")
# As R, numpy and spreadsheets write a number. A code such as 1E5 has no sign, and stays text.
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,30})?[eE]\+[0-9]{2,3}")
# The apostrophe that keeps +ve from running as a formula.
_GUARDED = re.compile(f"^'(?=[{re.escape(''.join(FORMULA_STARTS))}].)")
_TRUTH = {"true": 1, "false": 0}
KNOWN_CODINGS: tuple[tuple[Hashable, Hashable], ...] = (
    (1, 0),
    (1, -1),
    ("yes", "no"),
    ("양성", "음성"),
    *product(("예", "네"), ("아니오", "아니요")),
    ("참", "거짓"),
    ("있음", "없음"),
    ("유", "무"),
)
_POSITIVE_OR_BENIGN = "양성"  # it is "positive" beside 음성, but "benign" beside 악성
# What R, pandas, Excel, SAS, Weka and databases write for no value. "None" may well be a class.
_MISSING_MARK = re.compile(
    r"<?na>?|#?n/a|n\.a\.|na[nt]|null|\\n|\.|([0-9]+:)?\?|#(div/0|value|num|ref|null)!|#name\?"
)
_SHORT_WORDS = ({"y", "n"}, {"t", "f"})  # these abbreviate words, in which case means nothing


class BinaryClasses(NamedTuple):
    positive: Hashable
    negative: Hashable


def plain(label: Any) -> Any:
    """The label as it is shown and stored: `1`, `1.0` and `"1"` are all 1."""
    if isinstance(label, CodedLabel):
        return label
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, float) and label.is_integer():
        return int(label)
    if isinstance(label, int | float):
        return label
    text = _GUARDED.sub("", str(label).strip())
    whole = _WHOLE_NUMBER.fullmatch(text)
    if not whole and _SCIENTIFIC.fullmatch(text) and (number := float(text)).is_integer():
        return int(number)
    return int(whole[1]) if whole else text


def class_matcher(labels: Iterable[Any], beside: Iterable[Any] = ()) -> Callable[[Any], Hashable]:
    """A function that gives equal keys to spellings of one class among these labels.

    A code is a spelling of its value label, whether that is among them or `beside` them.
    """
    labels = list(labels)
    words = {unicodedata.normalize("NFKC", w) for w in map(plain, labels) if isinstance(w, str)}
    spellings = Counter(map(fold, words))
    # In short codes, such as the genotypes AA, Aa and aa, the case is the meaning.
    codes = {word for word, ways in spellings.items() if ways > 1 and len(word) <= 2} - {"no", "ok"}
    if codes and any(spellings.keys() <= pair for pair in _SHORT_WORDS):
        codes = set()

    def key(label: Any) -> Hashable:
        label = plain(str(label) if isinstance(label, CodedLabel) else label)
        if not isinstance(label, str):
            return int(label) if isinstance(label, bool) else str(label) if label % 1 else label
        folded = fold(label)
        return (
            unicodedata.normalize("NFKC", label) if folded in codes else _TRUTH.get(folded, folded)
        )

    return answering_to_codes(key, [*labels, *beside])


class Labels:
    """A label column's different values, and which row holds which."""

    def __init__(self, column: Column, hint: str = "label") -> None:
        self.column = column
        self._codes: Array | None = None
        self._raw = self._two_values() or self._many_values(hint)
        levels = column.levels
        self.values: list[Any] = [raw if levels is None else levels[raw] for raw in self._raw]

    def _two_values(self) -> list[Any]:
        """The values if there are at most two, found without coding each row."""
        low, high = (bound.item() for bound in self.column.bounds)
        values = self.column.values
        if low == high:
            return [low]
        if values.dtype.kind != "f" and high - low == 1:
            return [low, high]

        def only_ends(block: slice) -> bool:
            return bool(((values[block] == low) | (values[block] == high)).all())

        fits = only_ends(slice(BLOCK)) and all(in_blocks(only_ends, len(values))[1:])
        return [low, high] if fits else []

    def _many_values(self, hint: str) -> list[Any]:
        # A glance at the first rows refuses a column of scores without sorting it.
        for values in (self.column.values[: 20 * MOST_CLASSES], self.column.values):
            raw, self._codes = dense_codes(values, narrow=True)
            if len(raw) > MOST_CLASSES:
                raise too_many_classes(self.column.name, hint)
        return list(raw.tolist())

    def counts(self, sizes: Array | None = None) -> list[int]:
        return list(map(int, np.bincount(self.lookup(np.arange(len(self.values))), sizes)))

    def lookup(self, table: Array) -> Array:
        """For each row, the entry of `table` that stands at its value's place in `values`."""
        if self._codes is not None:
            return gathered(table, self._codes)
        if table.dtype == bool and table[0] != table[-1]:
            wanted = self._raw[-1 if table[-1] else 0]
            return mapped(lambda part: part == wanted, self.column.values, bool)
        return gathered(table, self.column.values != self._raw[0])


def looked_up(column: Column, convert: Callable[[list[Any]], Sequence[Any]]) -> Array:
    """`convert` takes the different values, and each row gets its value's result.

    The column may have gaps. What a missing row gets means nothing.
    """
    stored, levels = column.values, column.levels
    found, codes = dense_codes(np.nan_to_num(stored) if stored.dtype.kind == "f" else stored)
    values = [each if levels is None else (*levels, None)[each] for each in found.tolist()]
    return gathered(np.array(convert(values)), codes)


def holds_class(column: Column, name: Label) -> Array:
    """Which rows hold this class, in any spelling."""

    def matches(values: list[Any]) -> list[bool]:
        key = class_matcher([name, *(each for each in values if each is not None)])
        return [key(value) == key(name) for value in values]

    return looked_up(column, matches)


def too_many_classes(name: str, hint: str = "label") -> InputError:
    return InputError(ERRORS.say("too_many_classes", role=hint, name=name, most=MOST_CLASSES))


def class_names(
    values: Sequence[Any], counts: Callable[[], Sequence[int]], key: Callable[[Any], Hashable]
) -> dict[Hashable, Any]:
    """Each class's key with its value label, or else its commonest spelling."""
    names = {key(value): plain(value) for value in values}
    if len(names) < len(values):
        ranked = sorted(zip(counts(), map(str, values), values, strict=True), key=lambda x: x[:2])
        names = {key(value): plain(value) for _, _, value in ranked}
        names |= {key(value): value for value in values if isinstance(value, CodedLabel)}
    return names


def class_order(name: Any, key: Hashable) -> tuple[bool, Any]:
    """For sorting: numbers and then text, with a value label in its code's place."""
    place = name.code if isinstance(name, CodedLabel) else key
    return isinstance(place, str), place


def missing_marks(values: Sequence[Any], named: Iterable[Label | None]) -> list[Any]:
    """Values such as `NA` and `?`, which mean "no label" unless they were `named` as classes."""
    marks = [
        each for each in values if isinstance(each, str) and _MISSING_MARK.fullmatch(fold(each))
    ]
    return [
        each for each in marks if fold(each) not in (fold(str(n)) for n in named if n is not None)
    ]


def known_positive(keys: Iterable[Hashable]) -> Hashable | None:
    """The positive class's key, where these classes say by themselves which that is."""
    found = set(keys)
    if found == {_POSITIVE_OR_BENIGN}:
        return None
    return next((pair[0] for pair in KNOWN_CODINGS if found.issubset(pair)), None)


def is_known_coding(keys: Iterable[Hashable]) -> bool:
    return known_positive(keys) is not None


def class_values(columns: Mapping[str, Column]) -> list[Labels]:
    """Of the labels, and of any hard predictions."""
    return [Labels(columns[role], role) for role in ("label", "prediction") if role in columns]


def class_array(classes: Sequence[Label]) -> Array:
    classes = [str(each) if isinstance(each, RestName | CodedLabel) else each for each in classes]
    return np.array(classes, None if len(set(map(type, classes))) == 1 else object)
