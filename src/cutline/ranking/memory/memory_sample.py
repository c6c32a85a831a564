"""From checked columns to a sample, with the rows that were dropped from it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import mapped
from cutline.data.columns import Array, Column
from cutline.data.design import Design, Sampling
from cutline.data.labels import BinaryClasses, holds_class
from cutline.data.options import Options, flag
from cutline.ranking.confusion import CELLS
from cutline.ranking.dropped_amounts import Amounts, DroppedRows, are_heavier
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.rows import Rows
from cutline.ranking.sample import DECISION_SCALE, Sample
from cutline.ranking.scale import Scale
from cutline.ranking.setting import Setting

_INDEPENDENT = Design()


def make_setting(
    classes: BinaryClasses,
    scores: tuple[np.dtype[Any], Any, Any] | None,
    options: Options,
    facts: Mapping[str, Any],
) -> Setting:
    """`scores` is their type, lowest and highest; `facts` are further fields of the setting."""
    scale, is_probability = DECISION_SCALE, False
    if scores is None and (options.exclusive or options.lower_is_positive):
        name = "exclusive" if options.exclusive else "lower_is_positive"
        raise InputError(f"{flag(name)} is about scores, and only hard predictions were given.")
    if scores is not None:
        dtype, low, high = scores
        scale = Scale(dtype, options.lower_is_positive, options.exclusive)
        is_probability = bool(low >= 0 and high <= 1)
    return Setting(
        classes,
        scale,
        is_probability,
        options.prevalence,
        options.costs,
        options.confidence,
        options.seed,
        **facts,
    )


def one_class_at_prevalence() -> InputError:
    return InputError(
        "prevalence= (--prevalence) reweighs the two classes, but the labels hold only one."
    )


def build_sample(
    columns: Mapping[str, Column],
    dropped: Mapping[str, Column],
    classes: BinaryClasses,
    masks: list[Array],
    options: Options,
    facts: Mapping[str, Any],
    *,
    own: bool,
) -> Sample:
    """From checked columns, the dropped rows, and the masks of positive labels and predictions.

    With `own`, the sample shares no memory with the caller's arrays.
    """
    is_positive, scores = masks[0], columns.get("score")
    if own and is_positive is columns["label"].values:
        is_positive = is_positive.copy()
    found = None if scores is None else (scores.values.dtype, *scores.bounds)
    setting = make_setting(classes, found, options, facts)
    carried: tuple[Any, ...] = (_INDEPENDENT,)
    if len(columns) > 2:
        carried = (Design.of(columns), *_row_costs(columns, is_positive, options))
        setting = setting._replace(sampling=Sampling.of(columns))
    if dropped or options.costs:
        setting = _with_amounts(setting, columns, dropped, options)
    if options.prevalence is not None and (is_positive.all() or not is_positive.any()):
        raise one_class_at_prevalence()
    ranks = None if scores is None else setting.scale.ranks(scores.values)
    if own and scores is not None and ranks is scores.values:
        ranks = mapped(np.asarray, scores.values, scores.values.dtype)
    return _ranked(is_positive, ranks, masks[1] if len(masks) > 1 else None, carried, setting)


def _ranked(
    is_positive: Array,
    ranks: Array | None,
    flags: Array | None,
    carried: tuple[Any, ...],
    setting: Setting,
) -> Sample:
    ranking = decisions = None
    if ranks is not None:
        ranking = MemoryRanking(Rows(is_positive, ranks, *carried), setting)
    if flags is not None:
        rows = Rows(is_positive, DECISION_SCALE.ranks(flags), *carried)
        decisions = MemoryRanking(rows, setting._replace(scale=DECISION_SCALE))
    return Sample(ranking, decisions)


def dropped_design(dropped: Mapping[str, Column], kept: Mapping[str, Column]) -> Design:
    """The dropped rows' weights and counts, with the gaps and any faulty values filled in."""

    def filled(role: str, usual: float) -> Array:
        if role not in dropped:
            return np.ones(len(dropped["label"]))
        values = dropped[role].values
        return np.where(dropped[role].known() & (values >= 0) & (values < np.inf), values, usual)

    heaviest = kept["weight"].bounds[1] if "weight" in kept else 1
    weights = filled("weight", heaviest).astype(np.float64)
    return Design(weights, filled("count", 1).astype(np.int64) * (weights > 0))


def _with_amounts(
    setting: Setting, kept: Mapping[str, Column], dropped: Mapping[str, Column], options: Options
) -> Setting:
    def amounts(column: Column) -> Amounts:
        values = column.values[column.known() & np.isfinite(column.values)].astype(np.float64)
        if not len(values):
            return Amounts(0, 0, 0, np.inf, -np.inf)
        return Amounts(len(values), values.mean(), values.var(), values.min(), values.max())

    roles = [role for role in kept if is_amount(role)]
    theirs = {role: amounts(dropped[role]) for role in roles if dropped}
    setting = setting._replace(
        cost_range=cost_range({r: kept[r].bounds for r in roles}, theirs, options)
    )
    if not dropped:
        return setting
    heavier = any(are_heavier(theirs[role], amounts(kept[role])) for role in roles)
    rows = _dropped_rows(dropped, kept, setting)._replace(are_heavier=heavier)
    return setting._replace(dropped_rows=rows)


def is_amount(role: str) -> bool:
    return role == "weight" or role.endswith("_cost")


def _dropped_rows(
    dropped: Mapping[str, Column], kept: Mapping[str, Column], setting: Setting
) -> DroppedRows:
    scores, predictions = dropped.get("score"), dropped.get("prediction")
    return dropped_rows(
        dropped["label"].known(),
        np.all([each.known() for each in (scores, predictions) if each is not None], 0),
        holds_class(dropped["label"], setting.classes.positive),
        None if scores is None else setting.scale.ranks(scores.values),
        None if predictions is None else holds_class(predictions, setting.classes.positive),
        dropped_design(dropped, kept),
        setting,
    )


def dropped_rows(
    has_label: Array,
    has_score: Array,
    is_positive: Array,
    ranks: Array | None,
    flags: Array | None,
    design: Design,
    setting: Setting,
) -> DroppedRows:
    every = _ranked(
        is_positive & has_label, ranks, flags, (design,), setting._replace(sampling=Sampling())
    )
    parts = (np.flatnonzero(has_score & each) for each in (has_label, ~has_label))
    labelled, unlabelled = (every.take(rows) if len(rows) else None for rows in parts)
    kinds = np.where(has_label, ~is_positive, 2)
    rows, mass = (np.bincount(kinds, each * ~has_score, 3) for each in (design.counts, design.mass))
    return DroppedRows(labelled, unlabelled, rows, mass)


def cost_range(
    kept: Mapping[str, tuple[Any, Any]], dropped: Mapping[str, Amounts], options: Options
) -> tuple[tuple[float, float], ...] | None:
    """The lowest and highest cost of each cell in any row, from each column's bounds by role."""
    roles = [f"{cell}_cost" for cell in CELLS]
    if not any(role in kept for role in roles):
        return None
    found = []
    for role, constant in zip(roles, options.costs or (), strict=True):
        low, high = map(float, kept.get(role, (constant, constant)))
        if role in dropped:
            low, high = min(low, dropped[role].low), max(high, dropped[role].high)
        found.append((low, high))
    return tuple(found)


def _row_costs(
    columns: Mapping[str, Column], is_positive: Array, options: Options
) -> tuple[Array | None, Array | None]:
    """What each row costs when flagged and when passed, where any cost varies by row."""
    given = [columns.get(f"{cell}_cost") for cell in CELLS]
    if all(column is None for column in given):
        return None, None
    tp, fp, fn, tn = (
        constant if column is None else column.values.astype(np.float64)
        for column, constant in zip(given, options.costs or (0.0,) * 4, strict=True)
    )
    return np.where(is_positive, tp, fp), np.where(is_positive, fn, tn)
