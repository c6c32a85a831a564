"""Which class a label means, and which class is positive."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import BLOCK, gathered, in_blocks, mapped
from cutline.common.sorting import dense_codes
from cutline.common.types import Array, Label
from cutline.data.columns import Column, fold
from cutline.text.formats import listing

MOST_CLASSES = 1000

_WHOLE_NUMBER = re.compile(r"([+-]?(?:0|[1-9][0-9]{0,30}))(?:[.,]0*)?")
# As numpy.savetxt and spreadsheets write a number. A code such as 1E5 has no sign, and stays text.
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,30})?[eE]\+0[0-9]")
_TRUTH = {"true": 1, "false": 0}
_KNOWN_CODINGS: tuple[tuple[Hashable, Hashable], ...] = ((1, 0), (1, -1), ("yes", "no"))
_OPPOSITES = {"yes": "no", "no": "yes", "true": "false", "false": "true"}
# What R, Excel and databases write for a missing value. "None" may well be a class.
_MISSING_MARKS = frozenset({"na", "n/a", "#n/a", "nan", "null", "\\n"})


class BinaryClasses(NamedTuple):
    positive: Hashable
    negative: Hashable


def plain(label: Any) -> Any:
    """The label as it is shown and stored: `1`, `1.0` and `"1"` are all 1."""
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, float) and label.is_integer():
        return int(label)
    if isinstance(label, int | float):
        return label
    text = str(label).strip()
    whole = _WHOLE_NUMBER.fullmatch(text)
    if not whole and _SCIENTIFIC.fullmatch(text) and (number := float(text)).is_integer():
        return int(number)
    return int(whole[1]) if whole else text


def class_matcher(labels: Iterable[Any]) -> Callable[[Any], Hashable]:
    """A function that gives equal keys to spellings of one class among these labels."""
    words = {word for word in map(plain, labels) if isinstance(word, str)}
    folded = set(map(fold, words))
    # In short codes, such as the genotypes AA, Aa and aa, the case is the meaning.
    case_matters = (
        len(folded) not in (2, len(words)) and max(map(len, words)) <= 2 and folded != {"no"}
    )

    def key(label: Any) -> Hashable:
        label = plain(label)
        if not isinstance(label, str):
            return int(label) if isinstance(label, bool) else str(label) if label % 1 else label
        return label if case_matters else _TRUTH.get(fold(label), fold(label))

    return key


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
        return table.take(self.column.values != self._raw[0])


def looked_up(column: Column, convert: Callable[[list[Any]], Sequence[Any]]) -> Array:
    """`convert` takes the different values, and each row gets its value's result.

    The column may have gaps. What a missing row gets means nothing.
    """
    stored, levels = column.values, column.levels
    found, codes = dense_codes(np.nan_to_num(stored) if stored.dtype.kind == "f" else stored)
    values = [each if levels is None else (*levels, None)[each] for each in found.tolist()]
    return np.array(convert(values))[codes]


def holds_class(column: Column, name: Label) -> Array:
    """Which rows hold this class, in any spelling."""

    def matches(values: list[Any]) -> list[bool]:
        key = class_matcher([name, *(each for each in values if each is not None)])
        return [key(value) == key(name) for value in values]

    return looked_up(column, matches)


def too_many_classes(name: str, hint: str = "label") -> InputError:
    return InputError(
        f"The {hint} column {name!r} has more than {MOST_CLASSES:,} different values, so it does "
        "not hold classes. If it holds scores, pass it as scores (--score)."
    )


def class_names(
    values: Sequence[Any], counts: Callable[[], Sequence[int]], key: Callable[[Any], Hashable]
) -> dict[Hashable, Any]:
    """Each class's key with its commonest spelling."""
    names = {key(value): plain(value) for value in values}
    if len(names) < len(values):
        ranked = sorted(zip(counts(), map(str, values), values, strict=True), key=lambda x: x[:2])
        names = {key(value): plain(value) for _, _, value in ranked}
    return names


def missing_marks(values: Sequence[Any], positive: Label) -> list[Any]:
    """Values such as `NA` that stand beside exactly two classes, and so mean "no label"."""
    key = class_matcher(values)
    named = None if positive is None else key(positive)
    marks = [value for value in values if key(value) in _MISSING_MARKS - {named}]
    return marks if len({key(value) for value in values if value not in marks}) == 2 else []


def is_known_coding(keys: Iterable[Hashable]) -> bool:
    """Whether these classes say by themselves which is positive."""
    return any(map(set(keys).issubset, _KNOWN_CODINGS))


def binary_classes(
    values: Sequence[Any],
    counts: Callable[[], Sequence[int]],
    positive: Label,
    one_vs_rest: bool,
    column: str,
) -> tuple[BinaryClasses, list[bool]]:
    """The two classes, and which of `values` mean the positive one."""
    key = class_matcher(values)
    names = class_names(values, counts, key)

    def found() -> str:
        totals: Counter[Hashable] = Counter()
        for value, rows in zip(values, counts(), strict=True):
            totals[key(value)] += rows
        return listing((f"{names[k]!r} ({rows:,})" for k, rows in _by_name(totals)), 12)

    if len(names) > 2 and (positive is None or not one_vs_rest):
        fix = (
            "Name the positive class (positive=, --positive) and add" if positive is None else "Add"
        )
        raise InputError(
            f"The label column {column!r} has {len(names)} classes, with these row counts: "
            f"{found()}. A rare one is usually a typo or a totals row. {fix} one_vs_rest=True "
            "(--one-vs-rest) to count all other classes as negative, or give one score column "
            "per class."
        )
    if positive is None:
        coding = next((pair for pair in _KNOWN_CODINGS if set(names) <= set(pair)), None)
        if coding is None:
            raise InputError(
                f"The positive class must be named. The labels in {column!r}, with their row "
                f"counts, are {found()}. Pass positive= (--positive)."
            )
        chosen = coding[0]
    else:
        chosen = key(positive)
        if chosen not in names and len(names) > 1:
            raise InputError(
                f"The positive class {positive!r} is not among the labels in {column!r}, which "
                f"are {found()}. Check positive= (--positive)."
            )
    others = [name for each, name in names.items() if each != chosen]
    if chosen in names:
        name = names[chosen]
    else:
        name = _opposite(others[0]) if positive is None else plain(positive)
    negative = others[0] if len(others) == 1 else f"not {name}" if others else _opposite(name)
    return BinaryClasses(name, negative), [key(value) == chosen for value in values]


def _by_name(totals: Mapping[Hashable, int]) -> list[tuple[Hashable, int]]:
    return sorted(totals.items(), key=lambda item: (isinstance(item[0], str), item[0]))


def _opposite(name: Label) -> Hashable:
    """A name for the class that these rows happen not to hold."""
    if isinstance(name, bool):
        return not name
    if name in (-1, 0, 1):
        return int(name != 1)
    return _OPPOSITES.get(fold(str(name)), f"not {name}")


def encode_binary(
    columns: Sequence[Column], positive: Label, one_vs_rest: bool, sizes: Array | None = None
) -> tuple[BinaryClasses, list[Array]]:
    """The classes of the labels and any hard predictions, and which rows are positive in each.

    `sizes` says how many rows each entry stands for, where that is not one.
    """
    first = columns[0]
    if len(columns) == 1 and positive is None and first.levels is None:
        mask = zeros_and_ones(first.values)
        if mask is not None:
            return _TRUE_FALSE if mask is first.values else _ONE_ZERO, [mask]
    found = [Labels(first), *(Labels(column, "prediction") for column in columns[1:])]
    classes, is_positive = binary_classes(
        [value for each in found for value in each.values],
        lambda: [rows for each in found for rows in each.counts(sizes)],
        positive,
        one_vs_rest,
        "' and '".join(column.name for column in columns),
    )
    tables = np.split(
        np.array(is_positive), np.cumsum([len(each.values) for each in found[:-1]], dtype=int)
    )
    return classes, [each.lookup(table) for each, table in zip(found, tables, strict=True)]


_TRUE_FALSE, _ONE_ZERO = BinaryClasses(True, False), BinaryClasses(1, 0)


def zeros_and_ones(values: Array) -> Array | None:
    """The usual labels as booleans, checked and converted in one pass over memory."""
    if values.dtype.kind == "b":
        return values
    if values.dtype.kind not in "iu":
        return None
    if len(values) <= BLOCK:
        return values.astype(bool) if 0 <= np.bitwise_or.reduce(values) <= 1 else None
    mask = np.empty(len(values), bool)

    def convert(block: slice) -> bool:
        np.equal(values[block], 1, out=mask[block])
        return bool(0 <= np.bitwise_or.reduce(values[block]) <= 1)

    return mask if all(in_blocks(convert, len(values))) else None


def labelled(columns: Mapping[str, Column]) -> list[Column]:
    """The labels, and any hard predictions."""
    return [columns[role] for role in ("label", "prediction") if role in columns]


def class_values(columns: Mapping[str, Column]) -> list[Labels]:
    return list(map(Labels, labelled(columns), ("label", "prediction")))


def has_many_classes(columns: Mapping[str, Column]) -> bool:
    values = [value for each in class_values(columns) for value in each.values]
    return len(set(map(class_matcher(values), values))) > 2


def class_array(classes: Sequence[Label]) -> Array:
    return np.array(classes, None if len(set(map(type, classes))) == 1 else object)
