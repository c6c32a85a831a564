"""What a set of columns means: one binary model, several models, or several classes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from cutline.common.errors import InputError
from cutline.data.columns import Column
from cutline.data.inputs import Inputs
from cutline.data.labels import Labels, class_matcher, encode_binary, is_known_coding, plain
from cutline.data.options import Options, flag
from cutline.data.request import Request
from cutline.data.validation import SLICE_ROLE
from cutline.ranking.memory.memory_sample import build_sample
from cutline.ranking.sample import Sample
from cutline.text.formats import listing

if TYPE_CHECKING:
    from cutline.data.grouping import Grouping
    from cutline.ranking.memory.class_sample import ClassSample

Shape = Literal["binary", "models", "classes"]


def route(inputs: Inputs, request: Request) -> tuple[Shape, Inputs, Request]:
    """The shape, with the inputs and request narrowed to it."""
    columns, options = inputs.columns, request.options
    if "score" in columns:
        if request.classes is not None:
            raise InputError(
                f"{flag('classes')} names the class of each of several score columns. With one "
                f"column, name its class with {flag('positive')}."
            )
        return "binary", inputs, request
    scores = inputs.with_role("score")
    if options.positive is not None and not scores:
        return "binary", inputs, request
    found = [Labels(columns[role], role) for role in ("label", "prediction") if role in columns]
    values = [value for each in found for value in each.values]
    if not scores:
        is_binary = request.classes is None and len(set(map(class_matcher(values), values))) <= 2
        return "binary" if is_binary else "classes", inputs, request
    classes = request.classes or _classes_of(scores, found[0].values, inputs.is_matrix)
    if classes is None:
        return "models", inputs, request
    if len(classes) != len(scores):
        raise InputError(
            f"{flag('classes')} names {len(classes)} classes for {len(scores)} score columns. "
            "Give one for each column, in the same order."
        )
    key = class_matcher([*values, *classes])
    keys = list(map(key, classes))
    is_predict_proba = inputs.is_matrix and request.classes is None
    is_binary = len(keys) == 2 and (is_predict_proba or is_known_coding(keys))
    if options.positive is None and not is_binary:
        return "classes", inputs, request._replace(classes=tuple(classes))
    one_vs_rest = options.one_vs_rest or len(keys) > 2
    named = encode_binary([columns["label"]], options.positive, one_vs_rest)[0].positive
    if key(named) not in keys:
        raise InputError(
            f"The positive class {named!r} has no score column; they are for "
            f"{listing(map(repr, classes))}. Name each column's class with {flag('classes')}."
        )
    chosen = list(scores)[keys.index(key(named))]
    narrowed = request._replace(classes=None, options=options._replace(one_vs_rest=one_vs_rest))
    return "binary", one_model(inputs, chosen), narrowed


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


def one_model(inputs: Inputs, name: str) -> Inputs:
    """With only this one of several score columns."""

    def narrowed(columns: Mapping[str, Column]) -> dict[str, Column]:
        others = {role: c for role, c in columns.items() if not role.startswith("score:")}
        return others | {"score": columns[f"score:{name}"]} if columns else {}

    columns, facts = narrowed(inputs.columns), dict(inputs.facts)
    if "columns" in facts:
        named = {r: name for r, name in facts["columns"].items() if not r.startswith("score:")}
        facts["columns"] = named | {"score": columns["score"].name}
    return Inputs(columns, inputs.slicings, facts, narrowed(inputs.dropped), inputs.unfiltered)


def check_one_decision(options: Options, has_predictions: bool) -> None:
    if has_predictions and options.threshold is not None:
        raise InputError(
            f"{flag('threshold')} and {flag('predicted')} both say which rows are flagged. "
            "Give one of them."
        )


def binary_sample(inputs: Inputs, options: Options, *, own: bool = True) -> Sample:
    columns = inputs.columns
    check_one_decision(options, "prediction" in columns)
    labelled = [columns["label"]]
    if "prediction" in columns:
        labelled.append(columns["prediction"])
    classes, masks = encode_binary(labelled, options.positive, options.one_vs_rest)
    return build_sample(columns, inputs.dropped, classes, masks, options, inputs.facts, own=own)


def class_sample(inputs: Inputs, request: Request) -> "ClassSample":
    from cutline.ranking.memory.class_sample import build_class_sample

    options = request.options
    for name, value in (
        ("threshold", options.threshold),
        ("exclusive", options.exclusive or None),
        ("prevalence", options.prevalence),
        ("fp_cost", options.costs),
    ):
        if value is not None:
            raise InputError(
                f"{flag(name)} is for one class against the rest. Name that class with "
                f"{flag('positive')} and add one_vs_rest=True (--one-vs-rest)."
            )
    return build_class_sample(
        inputs.columns, inputs.dropped, request.classes, options, inputs.facts
    )


def grouping_of(inputs: Inputs) -> "Grouping | None":
    if not inputs.slicings:
        return None
    from cutline.data.grouping import RowGrouping

    counts = inputs.columns.get("count")
    columns = list(inputs.with_role(SLICE_ROLE).values())
    grouping = RowGrouping(inputs.slicings, columns, None if counts is None else counts.values)
    if inputs.dropped:
        theirs = list(inputs._replace(columns=inputs.dropped).with_role(SLICE_ROLE).values())
        grouping.note_dropped(inputs.slicings, lambda by: RowGrouping(by, theirs, None))
    return grouping
