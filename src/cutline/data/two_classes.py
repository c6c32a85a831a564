"""Which class is positive, and which rows hold it."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import BLOCK, in_blocks
from cutline.common.types import Array, Label, OnDisk
from cutline.data.columns import Column, fold
from cutline.data.labels import (
    KNOWN_CODINGS,
    BinaryClasses,
    Labels,
    class_matcher,
    class_names,
    class_order,
    class_values,
    known_positive,
    plain,
)
from cutline.data.option_values import flag
from cutline.data.options import InputOptions
from cutline.data.outcome_words import labelled_one
from cutline.data.padding import refuse_padding
from cutline.data.readers.conditions import number_in
from cutline.data.row_error_phrases import ERRORS
from cutline.data.value_labels import CodedLabel
from cutline.text.formats import listing
from cutline.text.rest_name import RestName

_OPPOSITES = {
    one: other
    for pair in (("true", "false"), *reversed(KNOWN_CODINGS))  # so that the first pair wins
    for one, other in (pair, pair[::-1])
}
_MOST_STRANGE_NUMBERS = 10  # a few classes may be predicted that these rows happen not to hold
_TRUE_FALSE, _ONE_ZERO = BinaryClasses(True, False), BinaryClasses(1, 0)


def encode_labelled(
    columns: Mapping[str, Column], options: InputOptions, sizes: Array | None = None
) -> tuple[BinaryClasses, list[Array]]:
    """The classes, and which rows are positive by their label and by any hard prediction."""
    labels, predictions = columns["label"], columns.get("prediction")
    if predictions is None or options.predicted_positive is not None:
        classes, masks = encode_binary(labels, options.positive, options.one_vs_rest, sizes)
        if predictions is not None:
            found = [Labels(predictions, "prediction")]
            named = options.predicted_positive, "predicted_positive"
            masks += _encoded(found, *named, options.one_vs_rest, sizes)[1]
        return classes, masks
    found = class_values(columns)
    require_shared_classes(found, options, sizes)
    return _encoded(found, options.positive, "positive", options.one_vs_rest, sizes)


def encode_binary(
    labels: Column, positive: Label | None, one_vs_rest: bool, sizes: Array | None = None
) -> tuple[BinaryClasses, list[Array]]:
    """For a column of labels. `sizes` says how many rows each entry stands for, if not one."""
    if positive is None and labels.levels is None:
        mask = zeros_and_ones(labels.values)
        if mask is not None:
            return _TRUE_FALSE if mask is labels.values else _ONE_ZERO, [mask]
    return _encoded([Labels(labels)], positive, "positive", one_vs_rest, sizes)


def require_shared_classes(
    found: Sequence[Labels], options: InputOptions, sizes: Array | None = None
) -> None:
    """Refuse labels and predictions that evidently call their classes by different names."""
    if len(found) < 2 or options.classes is not None:
        return
    key = class_matcher([value for each in found for value in each.values])
    true, predicted = (set(map(key, each.values)) for each in found)
    if true & predicted and len(true | predicted) > 2 and _look_like_scores(true, predicted):
        facts = {
            "found": _described(found, key, sizes),
            "fix": ERRORS.say("predictions_are_scores"),
        }
        raise InputError(ERRORS.say("numbers_that_are_no_class", **facts))
    are_other_pairs = len(true) == len(predicted) == 2
    if len(true | predicted) <= 2 or (true & predicted and not are_other_pairs):
        return
    fix = "same_names_or_positives" if len(predicted) <= 2 else "same_names"
    if _look_like_scores(true, predicted):
        fix = "predictions_are_scores"
    fault = "one_shared_class" if true & predicted else "no_shared_class"
    raise InputError(ERRORS.say(fault, found=_described(found, key, sizes), fix=ERRORS.say(fix)))


def _look_like_scores(true: set[Hashable], predicted: set[Hashable]) -> bool:
    """Whether the predictions hold fractions where no label does, or many numbers that none is."""

    def numbers(keys: set[Hashable]) -> list[Any]:
        return [n for n in (number_in(str(each)) for each in keys) if n is not None]

    strangers = numbers(predicted - true)
    if len(strangers) > max(_MOST_STRANGE_NUMBERS, 2 * len(true)):
        return True
    return any(each % 1 for each in strangers) and not any(each % 1 for each in numbers(true))


def _described(found: Sequence[Labels], key: Callable[[Any], Hashable], sizes: Array | None) -> str:
    """Each column's classes, with their row counts."""

    def of_column(labels: Labels) -> str:
        counts = labels.counts(sizes)
        names, totals = class_names(labels.values, lambda: counts, key), Counter[Hashable]()
        for value, rows in zip(labels.values, counts, strict=True):
            totals[key(value)] += rows
        ordered = sorted(totals, key=lambda each: class_order(names[each], each))
        classes = [f"{_with_code(names[each])} ({totals[each]:,})" for each in ordered]
        return ERRORS.say("column_has", name=labels.column.name, classes=listing(classes, 12))

    return "; ".join(map(of_column, found))


def _with_code(name: Label) -> str:
    return f"{name.code} = {name!r}" if isinstance(name, CodedLabel) else repr(name)


def _encoded(
    found: Sequence[Labels],
    positive: Label | None,
    option: str,
    one_vs_rest: bool,
    sizes: Array | None,
) -> tuple[BinaryClasses, list[Array]]:
    """`option` is the one that names the positive class."""
    values = [value for each in found for value in each.values]
    key = class_matcher(values, [positive] if isinstance(positive, CodedLabel) else ())
    names: dict[Hashable, Any] = {}
    for each in found:  # a class is called as the labels spell it, if they hold it
        own = class_names(each.values, partial(each.counts, sizes), key)
        names |= {found_key: name for found_key, name in own.items() if found_key not in names}

    def refusal(fault: str) -> InputError:
        refuse_padding(found, [positive], sizes)  # the likelier cause, which has another fix
        facts = {"classes": len(names), "positive": positive, "option": flag(option)}
        return InputError(ERRORS.say(fault, found=_described(found, key, sizes), **facts))

    if len(names) > 2 and (positive is None or not one_vs_rest):
        raise refusal("many_classes_unnamed" if positive is None else "many_classes")
    if positive is None:
        chosen = known_positive(names)
        if chosen is None and (positive := labelled_one(list(names.values()))) is not None:
            chosen = key(positive)
        if chosen is None:
            raise refusal("positive_unnamed")
    else:
        chosen = key(positive)
        if chosen not in names and len(names) > 1:
            raise refusal("positive_absent")
    others = [name for each, name in names.items() if each != chosen]
    if chosen in names:
        name = names[chosen]
    else:
        name = _opposite(others[0]) if positive is None else plain(positive)
    negative = others[0] if len(others) == 1 else RestName.of(name) if others else _opposite(name)
    masks = [
        each.lookup(np.array([key(value) == chosen for value in each.values])) for each in found
    ]
    return BinaryClasses(name, negative), masks


def _opposite(name: Label) -> Hashable:
    """A name for the class that these rows happen not to hold."""
    if isinstance(name, bool):
        return not name
    if name in (-1, 0, 1):
        return int(name != 1)
    return _OPPOSITES.get(fold(str(name)), RestName.of(name))


def zeros_and_ones(values: Array) -> Array | None:
    """The usual labels as booleans, checked and converted in one pass over memory."""
    if values.dtype.kind == "b":
        return values
    if values.dtype.kind not in "iu":
        return None
    if len(values) <= BLOCK or isinstance(values, OnDisk):
        return values.astype(bool) if 0 <= np.bitwise_or.reduce(values) <= 1 else None
    mask = np.empty(len(values), bool)

    def convert(block: slice) -> bool:
        np.equal(values[block], 1, out=mask[block])
        return bool(0 <= np.bitwise_or.reduce(values[block]) <= 1)

    return mask if all(in_blocks(convert, len(values))) else None
