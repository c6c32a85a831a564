"""From checked columns to a sample of several classes."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import (
    blocks,
    spread,
)
from cutline.common.types import Array, OnDisk
from cutline.data.columns import Column
from cutline.data.inputs import Inputs
from cutline.data.labels import (
    MOST_CLASSES,
    BinaryClasses,
    class_matcher,
    class_names,
    class_order,
    class_values,
    plain,
    too_many_classes,
)
from cutline.data.option_values import flag
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.two_classes import require_shared_classes
from cutline.data.value_labels import code_of
from cutline.ranking.memory.class_dropped import DroppedClasses
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.partly.partly_sample import design_of
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.setting import Setting, make_setting
from cutline.text.formats import listing


def class_sample(inputs: Inputs, options: InputOptions) -> ClassSample:
    """`options.classes` names each score column's class, or else states the classes' order."""
    for name in (
        "threshold",
        "exclusive",
        "prevalence",
        "predicted_positive",
        "score_of",
        *COST_OPTIONS,
    ):
        if getattr(options, name) is not options.declared[name].default:
            raise InputError(ERRORS.say("for_one_class", option=flag(name)))
    columns, dropped, classes = inputs.columns, inputs.dropped, options.classes
    roles = [role for role in columns if role.startswith("score:")]
    scores = [columns[role] for role in roles]
    found = class_values(columns)
    require_shared_classes(found, options)
    values = [value for each in found for value in each.values]
    key = class_matcher([*values, *(classes or ())])
    names = class_names(values, lambda: [n for each in found for n in each.counts()], key)
    is_numeric = not any(isinstance(code_of(name), str) for name in names.values())
    if classes is None:
        # A fraction's key is text, so numbers go by their own size.
        order = sorted(
            names,
            key=lambda each: code_of(names[each]) if is_numeric else class_order(names[each], each),
        )
    else:
        order = _stated_order(classes, names, key, bool(scores))
        names = {key(each): plain(each) for each in classes} | names
    if len(order) > MOST_CLASSES:
        raise too_many_classes(columns["label"].name)
    places = {each: place for place, each in enumerate(order)}
    truth, *stated = (
        each.lookup(np.array([places[key(value)] for value in each.values], np.int16))
        for each in found
    )
    facts_of_scores, ranks = None, None
    if scores:
        lows, highs = zip(*(column.bounds for column in scores), strict=True)
        facts_of_scores = np.result_type(*(each.values for each in scores)), min(lows), max(highs)
    missing, left_out = len(dropped["label"]) if dropped else 0, None
    setting = make_setting(
        BinaryClasses(None, None), facts_of_scores, options, columns, inputs.origin, missing
    )
    if scores:
        ranks = _shared(scores, setting) if inputs.is_matrix else None
        ranks = _stacked(scores, setting) if ranks is None else ranks
    if dropped:
        their_ranks = _stacked([dropped[role] for role in roles], setting) if roles else None
        left_out = DroppedClasses.of(inputs, their_ranks, lambda v: places.get(key(v)))
    labels = tuple(names[each] for each in order)
    is_ordered = classes is not None or is_numeric
    return ClassSample(
        labels,
        is_ordered,
        truth,
        stated[0] if stated else None,
        ranks,
        design_of(columns, options),
        setting,
        left_out,
        tuple(map(inputs.origin.columns.get, roles)),
        tuple(each.values.dtype for each in scores),
    )


def _shared(scores: Sequence[Column], setting: Setting) -> Array | None:
    """The copy that a matrix's columns were cut from, if it holds their ranks as it stands."""
    whole: Any = None if isinstance(scores[0].values, OnDisk) else scores[0].values.base
    shape, scale = (len(scores), len(scores[0])), setting.scale
    if whole is None or whole.shape != shape or any(s.values.base is not whole for s in scores):
        return None
    return None if scale.lower_is_positive or whole.dtype != scale.rank_type else whole


def _stacked(scores: Sequence[Column], setting: Setting) -> Array:
    if isinstance(scores[0].values, OnDisk):
        scale = setting.scale
        return np.stack([scale.ranks(each.values.astype(scale.rank_type)) for each in scores])
    ranks = np.empty((len(scores), len(scores[0])), setting.scale.rank_type)

    def fill(piece: tuple[int, slice]) -> None:
        values = scores[piece[0]].values[piece[1]]
        ranks[piece] = setting.scale.ranks(values.astype(ranks.dtype, copy=False))

    spread(fill, list(product(range(len(ranks)), blocks(ranks.shape[1]))), ranks.size)
    return ranks


def _stated_order(
    classes: Sequence[Any], names: Mapping[Any, Any], key: Any, scored: bool
) -> list[Any]:
    order = list(map(key, classes))
    if len(set(order)) < len(order):
        raise InputError(ERRORS.say("class_twice", classes=listing(map(repr, classes), 20)))
    if absent := [name for each, name in names.items() if each not in order]:
        fault = "labels_unscored" if scored else "labels_unlisted"
        labels, given = listing(map(repr, absent)), listing(map(repr, classes), 20)
        raise InputError(ERRORS.say(fault, labels=labels, classes=given))
    return order
