"""From checked columns to a sample, with the rows that were dropped from it."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import mapped
from cutline.common.sorting import taken
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.design import Design, Sampling
from cutline.data.inputs import Inputs
from cutline.data.labels import holds_class
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.score_meaning import (
    converted_origin,
    of_positive_class,
    require_score_of_positive,
)
from cutline.data.two_classes import encode_labelled
from cutline.data.validation import SIZE_ROLES
from cutline.ranking.dropped_amounts import amounts_of, are_heavier, cost_range
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.partly.partly_sample import design_of, partly_ranked
from cutline.ranking.row_amounts import dropped_sizes, expected_saving, row_costs
from cutline.ranking.rows import Rows
from cutline.ranking.sample import DroppedRows, Sample
from cutline.ranking.scale import DECISION_SCALE
from cutline.ranking.setting import Setting, make_setting, require_both_classes

_INDEPENDENT = Design()
Carried = tuple[
    Design, Array | None, Array | None, Array | None
]  # the fields of `Rows` after its ranks


def binary_sample(
    inputs: Inputs, options: InputOptions, *, own: bool = True, design: Design | None = None
) -> Sample:
    """With `own`, the sample shares no memory with the caller's arrays.

    `design` is that of these rows, where several samples share it.
    """
    columns, dropped, origin = inputs.columns, inputs.dropped, inputs.origin
    classes, (is_positive, *flags) = encode_labelled(columns, options)
    require_both_classes(is_positive, options)
    if own and is_positive is columns["label"].values:
        is_positive = is_positive.copy()
    scores, left_out = columns.get("score"), len(dropped["label"]) if dropped else 0
    if flags and scores is not None:
        require_score_of_positive(
            scores.values, scores.values, flags[0], columns["prediction"], options
        )
        if options.score_of == "predicted":
            scores, origin = of_positive_class(scores, flags[0]), converted_origin(origin)
    found = None if scores is None else (scores.values.dtype, *scores.bounds)
    setting = make_setting(classes, found, options, columns, origin, left_out)
    carried: Carried = _INDEPENDENT, None, None, None
    if len(columns) > 2:
        costs = {role: columns[role] for role in COST_OPTIONS if role in columns}
        amounts = {role: column.floats() for role, column in costs.items()}
        by_action = row_costs(np.where, is_positive, amounts, options.costs)
        savings = None
        if amounts and scores is not None and setting.is_probability:
            by_cell = list(map(amounts.get, COST_OPTIONS, options.costs or ()))
            savings = expected_saving(scores.floats(), by_cell)
            telling = (c.name for role, c in costs.items() if _tells_label(role, c, is_positive))
            setting = setting._replace(
                origin=setting.origin._replace(cost_of_label=next(telling, None))
            )
        carried = design or design_of(columns, options), *by_action, savings
        bounds = {role: column.bounds for role, column in costs.items()}
        setting = setting._replace(cost_range=cost_range(bounds, amounts_of(dropped), options))
    ranks = None if scores is None else setting.scale.ranks(scores.values)
    if own and scores is not None and ranks is scores.values:
        ranks = mapped(np.asarray, scores.values, scores.values.dtype)
    predicted = flags[0] if flags else None
    if inputs.has_label is None:
        rankings = ranked(is_positive, carried, ranks, predicted, setting)
    else:
        rankings = partly_ranked(inputs, is_positive, carried, ranks, predicted, setting)
    return Sample(*rankings, _dropped_rows(inputs, options, setting) if dropped else None)


def _tells_label(role: str, costs: Column, is_positive: Array) -> bool:
    """Whether it is filled in only for the class that pays it, as a loss from fraud may be."""
    others = ~is_positive if role in ("tp_cost", "fn_cost") else is_positive
    first = costs.values[others.argmax()]
    return bool(costs.bounds[0] < costs.bounds[1]) and not (others & (costs.values != first)).any()


def ranked(
    is_positive: Array, carried: Carried, ranks: Array | None, flags: Array | None, setting: Setting
) -> tuple[Ranking | None, Ranking | None]:
    """These rows ranked by their scores and by their hard predictions, where they have them."""
    scores = decisions = None
    if ranks is not None:
        scores = MemoryRanking(Rows(is_positive, ranks, *carried), setting)
    if flags is not None:
        decided = Rows(is_positive, DECISION_SCALE.ranks(flags), *carried)
        decisions = MemoryRanking(decided, setting._replace(scale=DECISION_SCALE))
    return scores, decisions


class DroppedSizes(NamedTuple):
    design: Design
    are_heavier: bool

    @classmethod
    def of(cls, inputs: Inputs) -> "DroppedSizes":
        kept, dropped = inputs.columns, inputs.dropped
        weight, count = (
            dropped[r].floats() if r in dropped else np.ones_like(dropped["label"].values, float)
            for r in SIZE_ROLES
        )
        heaviest = float(kept["weight"].bounds[1]) if "weight" in kept else 1.0
        weight, count = dropped_sizes(np.where, weight, count, heaviest)
        return cls(
            Design(weight, count.astype(np.int64)),
            are_heavier(amounts_of(dropped), amounts_of(kept)),
        )


def _dropped_rows(inputs: Inputs, options: InputOptions, setting: Setting) -> DroppedRows:
    labels, positive = inputs.dropped["label"], setting.classes.positive
    scores, predictions = inputs.dropped.get("score"), inputs.dropped.get("prediction")
    flags = None
    if predictions is not None:
        flags = holds_class(predictions, options.positive_prediction(positive))
        if scores is not None and options.score_of == "predicted":
            scores = of_positive_class(scores, flags)
    return dropped_rows(
        labels.known(),
        reduce(
            np.logical_and, (each.known() for each in (scores, predictions) if each is not None)
        ),
        holds_class(labels, positive),
        None if scores is None else setting.scale.ranks(scores.values),
        flags,
        DroppedSizes.of(inputs),
        setting,
    )


def dropped_rows(
    has_label: Array,
    has_score: Array,
    is_positive: Array,
    ranks: Array | None,
    flags: Array | None,
    sizes: DroppedSizes,
    setting: Setting,
) -> DroppedRows:
    design, independent = sizes.design, setting._replace(sampling=Sampling())

    def part(members: Array) -> Sample | None:
        (which,) = (has_score & members).nonzero()
        if not len(which):
            return None
        positives, carried = (
            (is_positive & has_label)[which],
            (design.take(which), None, None, None),
        )
        return Sample(
            *ranked(positives, carried, taken(ranks, which), taken(flags, which), independent)
        )

    kinds = np.where(has_label, ~is_positive, 2)
    rows, mass = (np.bincount(kinds, each * ~has_score, 3) for each in (design.counts, design.mass))
    return DroppedRows(part(has_label), part(~has_label), rows, mass, sizes.are_heavier)
