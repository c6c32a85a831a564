"""What a set of columns means: one binary model, several models, or several classes."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from cutline.common.errors import InputError
from cutline.data.columns import Column
from cutline.data.inputs import Inputs
from cutline.data.labels import (
    class_matcher,
    class_values,
    encode_binary,
    has_many_classes,
    is_known_coding,
    plain,
)
from cutline.data.option_values import flag
from cutline.data.options import InputOptions
from cutline.text.formats import listing

Shape = Literal["binary", "models", "classes"]


def route(inputs: Inputs, options: InputOptions) -> tuple[Shape, Inputs, InputOptions]:
    """The shape, with the inputs and options narrowed to it."""
    columns = inputs.columns
    if "score" in columns:
        if options.classes is not None:
            raise InputError(
                f"{flag('classes')} names the class of each of several score columns. With one "
                f"column, name its class with {flag('positive')}."
            )
        return "binary", inputs, options
    scores = inputs.with_role("score")
    if options.positive is not None and not scores:
        return "binary", inputs, options
    if not scores:
        is_binary = options.classes is None and not has_many_classes(columns)
        return "binary" if is_binary else "classes", inputs, options
    found = class_values(columns)
    values = [value for each in found for value in each.values]
    classes = options.classes or _classes_of(scores, found[0].values, inputs.is_matrix)
    if classes is None:
        return "models", inputs, options
    if len(classes) != len(scores):
        raise InputError(
            f"{flag('classes')} names {len(classes)} classes for {len(scores)} score columns. "
            "Give one for each column, in the same order."
        )
    key = class_matcher([*values, *classes])
    keys = list(map(key, classes))
    is_predict_proba = inputs.is_matrix and options.classes is None
    is_binary = len(keys) == 2 and (is_predict_proba or is_known_coding(keys))
    if options.positive is None and not is_binary:
        return "classes", inputs, options.changed(classes=classes)
    one_vs_rest = options.one_vs_rest or len(keys) > 2
    named = encode_binary([columns["label"]], options.positive, one_vs_rest)[0].positive
    if key(named) not in keys:
        raise InputError(
            f"The positive class {named!r} has no score column; they are for "
            f"{listing(map(repr, classes))}. Name each column's class with {flag('classes')}."
        )
    chosen = list(scores)[keys.index(key(named))]
    narrowed = options.changed(classes=None, one_vs_rest=one_vs_rest)
    return "binary", inputs.of_model(chosen), narrowed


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
    if is_matrix or len(wanted) == len(scores) > 2:
        raise InputError(
            f"There are {len(scores)} score columns, and nothing says which class each is for. "
            f"Give the classes in the columns' order with {flag('classes')}; for predict_proba "
            "that is model.classes_."
        )
    return None


def _predict_proba_classes(scores: Mapping[str, Column], labels: list[Any]) -> tuple[Any, ...]:
    first, second = (column.values for column in scores.values())
    if not np.allclose(first + second, 1, atol=0.011):
        raise InputError(
            "scores has two columns that do not sum to 1, so it is not from predict_proba. Pass "
            f"the positive class's column, name each column's class with {flag('classes')}, or "
            "use compare for two models."
        )
    key = class_matcher(labels)
    names = list({key(label): label for label in labels}.values())
    if len(names) == 1 and is_known_coding([key(names[0])]):
        names = list(
            encode_binary([Column("labels", np.zeros(1, int), (names[0],))], None, False)[0]
        )
    if len(names) != 2:
        raise InputError(
            f"scores has two columns, but the labels are {listing(map(repr, names))}. Name each "
            f"column's class with {flag('classes')}."
        )
    # predict_proba orders its columns as the classes sort.
    return tuple(sorted(names, key=lambda name: (isinstance(name, str), name)))
