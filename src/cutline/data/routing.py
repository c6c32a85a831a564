"""What a set of columns means: one binary model, several models, or several classes."""

import re
from collections.abc import Mapping, Sequence
from itertools import product, takewhile
from typing import Any, Literal

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Label
from cutline.data.columns import Column
from cutline.data.input_error_phrases import ERRORS
from cutline.data.inputs import Inputs
from cutline.data.labels import class_matcher, class_order, class_values, is_known_coding, plain
from cutline.data.options import InputOptions
from cutline.data.padding import refuse_padding
from cutline.data.two_classes import encode_binary
from cutline.text.formats import listing

Shape = Literal["binary", "models", "classes"]


def route(inputs: Inputs, options: InputOptions) -> tuple[Shape, Inputs, InputOptions]:
    """The shape, with the inputs and options narrowed to it."""
    columns = inputs.columns
    if "score" in columns:
        return "binary", inputs, options
    scores = inputs.with_role("score")
    if not scores:
        return "classes" if wants_many_classes(columns, options) else "binary", inputs, options
    if options.classes and not inputs.is_matrix:
        inputs = _in_order_of(options.classes, inputs)
        scores = inputs.with_role("score")
    found = class_values(columns)
    if inputs.is_matrix or options.classes:
        refuse_padding(found, [options.positive, *(options.classes or ())])
    values = [value for each in found for value in each.values]
    classes = options.classes or _classes_of(scores, found[0].values, inputs.is_matrix)
    if classes is None:
        return "models", inputs, options
    if len(classes) != len(scores):
        raise InputError(
            ERRORS.say("classes_unlike_columns", classes=len(classes), columns=len(scores))
        )
    key = class_matcher([*values, *classes])
    keys = list(map(key, classes))
    is_predict_proba = inputs.is_matrix and options.classes is None
    is_binary = len(keys) == 2 and (is_predict_proba or is_known_coding(keys))
    if options.positive is None and not is_binary:
        return "classes", inputs, options.changed(classes=classes)
    one_vs_rest = options.one_vs_rest or len(keys) > 2
    named = encode_binary(columns["label"], options.positive, one_vs_rest)[0].positive
    if key(named) not in keys:
        raise InputError(
            ERRORS.say("positive_unscored", positive=named, classes=listing(map(repr, classes)))
        )
    chosen = list(scores)[keys.index(key(named))]
    narrowed = options.changed(classes=None, one_vs_rest=one_vs_rest)
    return "binary", inputs.of_model(chosen), narrowed


def wants_many_classes(columns: Mapping[str, Column], options: InputOptions) -> bool:
    """For hard predictions alone."""
    if options.positive is not None or options.predicted_positive is not None:
        return False
    found = class_values(columns)
    refuse_padding(found, options.classes or ())
    values = [value for each in found for value in each.values]
    return options.classes is not None or len(set(map(class_matcher(values), values))) > 2


def _in_order_of(classes: Sequence[Label], inputs: Inputs) -> Inputs:
    """Score columns that are named after the classes keep their classes, in any order."""
    names = list(inputs.with_role("score"))
    key = class_matcher([*classes, *names])
    wanted, are_positions = list(map(key, classes)), list(map(key, names)) == [*range(len(names))]
    if named := _named_after(classes, names):
        if are_positions and named != list(classes):
            raise InputError(ERRORS.say("classes_or_places", names=listing(names)))
        order = [f"score:{names[named.index(each)]}" for each in classes]

        def ordered(columns: Mapping[str, Column]) -> dict[str, Column]:
            others = {role: each for role, each in columns.items() if role not in order}
            return others | {role: columns[role] for role in order if role in columns}

        return inputs._replace(columns=ordered(inputs.columns), dropped=ordered(inputs.dropped))
    for name, given in zip(() if are_positions else names, classes, strict=False):
        words = set(map(key, [name, *re.split(r"[\W_]+", name)]))
        if key(given) not in words and not words.isdisjoint(wanted):
            raise InputError(ERRORS.say("named_after_other", name=name, given=plain(given)))
    return inputs


def _named_after(classes: Sequence[Label], names: Sequence[str]) -> list[Label] | None:
    """Each column's class, if the names are the classes within one frame, as in prob(low)."""
    key = class_matcher(classes)
    by_key = {key(each): each for each in classes}
    if not len(by_key) == len(names) > 1:
        return None
    before, after = _shared_start(names), _shared_start([name[::-1] for name in names])
    for start, end in product(range(before + 1), range(after + 1)):
        found = [key(name[start : len(name) - end]) for name in names]
        if set(found) == by_key.keys():
            return [by_key[each] for each in found]
    return None


def _shared_start(names: Sequence[str]) -> int:
    """How many letters all the names begin with."""
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))))


def _classes_of(
    scores: Mapping[str, Column], labels: list[Any], is_matrix: bool
) -> tuple[Any, ...] | None:
    """Each score column's class, or None where the columns are different models."""
    key = class_matcher([*labels, *scores])
    have, wanted = set(map(key, scores)), set(map(key, labels))
    if is_matrix and len(scores) == 2:
        return _predict_proba_classes(scores, labels)
    if wanted <= have or (len(wanted & have) > 1 and not is_matrix):
        return tuple(map(plain, scores))
    if len(scores) > 2 and not is_matrix and (named := _named_after(labels, list(scores))):
        return tuple(map(plain, named))
    if is_matrix or len(wanted) == len(scores) > 2:
        raise InputError(ERRORS.say("columns_without_classes", columns=len(scores)))
    return None


def _predict_proba_classes(scores: Mapping[str, Column], labels: list[Any]) -> tuple[Any, ...]:
    first, second = (column.values for column in scores.values())
    if not np.allclose(first + second, 1, atol=0.011):
        raise InputError(ERRORS.say("not_predict_proba"))
    key = class_matcher(labels)
    names = list({key(label): label for label in labels}.values())
    if len(names) == 1 and is_known_coding([key(names[0])]):
        names = list(encode_binary(Column("labels", np.zeros(1, int), (names[0],)), None, False)[0])
    if len(names) != 2:
        raise InputError(ERRORS.say("two_columns_other_labels", labels=listing(map(repr, names))))
    # predict_proba orders its columns as the classes sort.
    return tuple(sorted(names, key=lambda name: class_order(name, name)))
