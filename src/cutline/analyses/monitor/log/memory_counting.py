"""Counting a log whose columns are in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from cutline.analyses.monitor.log.log_amounts import row_sums
from cutline.analyses.monitor.log.log_cells import BLANK, OUTSIDE, LogCells, finite_extremes
from cutline.analyses.monitor.log.log_counts import EVERY_CLASS, UNLABELLED, LogCounts, ScoreSample
from cutline.analyses.monitor.log.log_outcomes import (
    outcomes_of_answers,
    stated_answers,
    true_classes,
)
from cutline.analyses.monitor.log.log_plan import GROUP, PREDICTION, TIME, LogPlan
from cutline.analyses.monitor.log.log_sampling import needs_sample, sampled_rows
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.input_error_phrases import ERRORS as INPUT_ERRORS
from cutline.data.options import COST_OPTIONS, OPTION_OF_ROLE
from cutline.data.readers.arrays import check_indexes, to_column
from cutline.data.readers.source import Source
from cutline.data.roles import SLICE_ROLE
from cutline.data.validation import SIZE_ROLES, no_rows
from cutline.ranking.confusion import FLAG, REVIEW
from cutline.rules.decider import UNDECIDED
from cutline.rules.reference.model_inputs import InputFault
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.reference_bins import BinLocator, far_limits, is_far
from cutline.rules.reference.sampled_scores import even_places
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_filter import meets

_FOR_STEP = 20_000  # scores that are looked at for rounding


def read_columns(plan: LogPlan, table: Source | None) -> dict[str, Column]:
    """By role."""
    named = {role: each for role, each in plan.wanted.items() if table and isinstance(each[0], str)}
    columns = dict(
        zip(named, table.read(list(named.values())) if table and named else (), strict=True)
    )
    reading, arrays = plan.options.changed(drop_missing=True), {}
    for role, (values, kind) in plan.wanted.items():
        if role not in named:
            name = _name_of(plan, role, values)
            columns[role], arrays[name] = to_column(values, name, kind, reading), values
            if columns[role].values.ndim > 1 and role.startswith("score"):
                raise InputError(ERRORS.say("one_score"))
            if columns[role].values.ndim > 1:
                width = columns[role].values.shape[1]
                raise InputError(INPUT_ERRORS.say("several_values_a_row", name=name, width=width))
    if arrays and table and not table.is_ordered:
        raise InputError(INPUT_ERRORS.say("unordered_relation"))
    check_indexes({"data": plan.options.data, **arrays})
    if not len(columns["score:0"]):
        raise no_rows()
    return columns


def _name_of(plan: LogPlan, role: str, values: object) -> str:
    kind, _, place = role.partition(":")
    if kind == SLICE_ROLE:
        return plan.slicings[int(place)].column
    own = getattr(values, "name", None)
    return own if isinstance(own, str) and own else OPTION_OF_ROLE.get(kind, f"{kind}s")


def counted_in_memory(
    plan: LogPlan,
    reference: Reference,
    columns: Mapping[str, Column],
    inputs: Sequence[InputFault] = (),
) -> LogCounts:
    faults = {
        f"input:{place}:{side}": Column(each.column, marks)
        for place, each in enumerate(inputs)
        for side, marks in enumerate(each.rows)
    }
    cells = LogCells(plan, reference, {**columns, **faults, **_marks(plan, columns)})
    rule, columns = plan.rule, cells.columns
    scores = [columns[role] for role in plan.roles("score")]
    labels = (columns.get(f"label:{place}") for place in range(plan.outputs))
    actions = rule._decider.actions(scores, lambda *asked: columns[plan.role_of(*asked)], None)
    truths = [None if each is None else true_classes(each, plan) for each in labels]
    numbers = {r: columns[r] for r in (*SIZE_ROLES, *COST_OPTIONS) if r in columns}
    extremes = {role: finite_extremes([numbers[role]]) for role in numbers.keys() & COST_OPTIONS}
    streams = rule._decider.places(columns[GROUP]) if rule.per else None
    origins, checked = streams, scores
    if rule.kind == "classes":
        matrix = np.array([e.values if e.absent is None else e.floats() for e in scores])
        streams, origins = matrix.argmax(0), _checked_classes(matrix, reference)
        scores, checked = ([_picked(scores[0], matrix, each)] for each in (streams, origins))
        origins[is_far(matrix, reference).all(0)] = EVERY_CLASS
        decided = np.where(actions == len(rule.cuts), REVIEW, FLAG)
        actions = np.where(actions == UNDECIDED, UNDECIDED, decided)
        if PREDICTION in columns:
            streams, actions = stated_answers(columns[PREDICTION], actions, plan)
        truths = [None if each is None else outcomes_of_answers(each, streams) for each in truths]
    extremes["score"] = finite_extremes(scores)
    amounts = {role: column.floats() for role, column in numbers.items()}
    low, high = far_limits(reference)
    has_far = any(not low <= each <= high for each in finite_extremes(checked))
    if reference.is_probability and reference.size:
        has_far = has_far or any(
            np.isinf(e.values).any() for e in checked if not np.isfinite(e.bounds).all()
        )

    def located(place: int, locator: BinLocator, block: slice) -> tuple[Array, Any, dict[str, Any]]:
        score, truth = scores[place].values[block], truths[place]
        action = actions[block] if actions.ndim == 1 else actions[block, place]
        scale = rule._decider.scale(score.dtype)
        steps = locator.steps(scale.ranks(score), scale)
        bins = locator.bins(None if streams is None else streams[block], action, steps)
        score, own = score.astype(float, copy=False), {r: v[block] for r, v in amounts.items()}
        with np.errstate(invalid="ignore", over="ignore"):
            sums = row_sums(np.where, plan, reference, own, score, action)
        if has_far:
            sums["far"] = is_far(checked[place].values[block], reference) * own.get("count", 1.0)
        return bins, UNLABELLED if truth is None else truth[block], sums

    for place in range(plan.outputs):
        locator = BinLocator(reference, rule, place)
        cells.add(partial(located, place, locator), locator.places)
    counts = cells.counts(extremes, cells.step(scores, cells.size * len(scores) // _FOR_STEP + 1))
    sample = _sample(cells, checked, origins) if needs_sample(counts) else None
    by_period = np.array([cells.by_period(columns[role].values) for role in faults])
    inputs = [e._replace(rows=by_period[2 * at : 2 * at + 2]) for at, e in enumerate(inputs)]
    return replace(counts, sample=sample, inputs=inputs)


def _sample(cells: LogCells, scores: Sequence[Column], streams: Array | None) -> ScoreSample:
    most = sampled_rows(len(scores))
    rows = np.arange(cells.size) if cells.size <= most else even_places(cells.size, most)
    return cells.sample(
        np.tile(rows, len(scores)),
        np.repeat(range(len(scores)), len(rows)) if streams is None else streams[rows],
        np.concatenate([each.take(rows).floats() for each in scores]),
        np.tile(cells.sizes[rows], len(scores)),
    )


def _marks(plan: LogPlan, columns: Mapping[str, Column]) -> dict[str, Column]:
    """The rows that are outside the filter, and those with no time, score or label at all."""
    if len(set(map(len, columns.values()))) > 1:
        return {}  # and they are refused
    marks = {}
    if plan.conditions:
        tested = map(columns.__getitem__, plan.roles("condition"))
        marks[OUTSIDE] = ~np.logical_and.reduce(list(map(meets, plan.conditions, tested)))
    if TIME in columns and columns[TIME].missing() is not None:
        roles = [TIME, *plan.roles("score"), *plan.roles("label")]
        marks[BLANK] = ~np.logical_or.reduce([columns[role].known() for role in roles])
    return {role: Column(role, values) for role, values in marks.items()}


def _checked_classes(matrix: Array, reference: Reference) -> Array:
    """Whose score shows each row's scale: the highest, unless it hides one that is far below 0."""
    found: Array = matrix.argmax(0)
    if reference.is_probability:
        (rows,) = ((matrix.min(0) < far_limits(reference)[0]) & (matrix.max(0) > 0)).nonzero()
        found[rows] = matrix[:, rows].argmin(0)
    return found


def _picked(like: Column, matrix: Array, classes: Array) -> Column:
    return replace(like, values=np.take_along_axis(matrix, classes[None], 0)[0], absent=None)
