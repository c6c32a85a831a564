"""Checking a pool's columns in memory, and ranking its rows."""

from collections.abc import Mapping

import numpy as np

from cutline.analyses.audit.pools.memory_pool import MemoryPool
from cutline.analyses.audit.pools.pool_error_phrases import ERRORS
from cutline.analyses.audit.pools.pool_request import PoolRequest
from cutline.analyses.audit.pools.pool_tables import identifiers, repeated_id
from cutline.common.errors import InputError
from cutline.common.sorting import sort_with_order
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.inputs import Origin
from cutline.data.row_error_phrases import ERRORS as ROW_ERRORS
from cutline.data.validation import MISSING, NONE_COMPLETE, bad_values, no_rows, with_marks_missing
from cutline.ranking.confusion import FLAG, REVIEW
from cutline.ranking.interface import FLAGGED_RANK, REVIEWED_RANK
from cutline.text.formats import plural


def memory_pool(
    request: PoolRequest, columns: Mapping[str, Column], numbers: Array | None, origin: Origin
) -> MemoryPool:
    """`columns` are by role. `numbers` are the rows' own, where they are not 0, 1, 2 and so on."""
    options, ranked = request.options, columns[request.role]
    if ranked.values.ndim != 1:
        width = ranked.values.shape[1]
        raise InputError(ERRORS.say("several_scores", name=ranked.name, width=width))
    for each in columns.values():
        _require_same_length(ranked, each)
    if request.role == "prediction":
        named = options.positive, options.predicted_positive
        columns = {**columns, request.role: with_marks_missing(ranked, *named)}
    if (kept := _complete_rows(columns, options.drop_missing)) is not None:
        columns = {role: each.take(kept) for role, each in columns.items()}
        numbers = kept if numbers is None else numbers[kept]
    values = _ranked_values(request, columns)
    if "id" in columns:
        numbers, order = _in_order(columns["id"])
        values = values[order]
    scale, dropped = request.scale(values.dtype), len(ranked) - len(values)
    pool = MemoryPool(values, scale, request.thresholds, numbers, origin, dropped)
    if pool.has_decisions:
        pool.some_scores = columns[request.role].values
    return pool


def missing_values(role: str, name: str, rows: int, first: str | None) -> InputError:
    return bad_values(role, name, MISSING, rows, first, ROW_ERRORS.say("fill_or_drop"))


def _require_same_length(first: Column, other: Column) -> None:
    if len(other) != len(first):
        sizes = {"rows": plural(len(first), "row"), "size": len(other)}
        raise InputError(
            ROW_ERRORS.say("unequal_lengths", first=first.name, other=other.name, **sizes)
        )
    if not len(first):
        raise no_rows()


def _complete_rows(columns: Mapping[str, Column], may_drop: bool) -> Array | None:
    """None where all are. A row with no group is complete: a rule gives it the pooled cut."""
    gaps = []
    for role, column in columns.items():
        if role != "segment" and (missing := column.missing()) is not None:
            if not may_drop:
                first = column.locate(int(missing.argmax()))
                raise missing_values(role, column.name, int(missing.sum()), first)
            gaps.append(missing)
    if not gaps:
        return None
    kept = np.flatnonzero(~np.logical_or.reduce(gaps))
    if not len(kept):
        raise no_rows(NONE_COMPLETE)
    return kept


def _ranked_values(request: PoolRequest, columns: Mapping[str, Column]) -> Array:
    ranked = columns[request.role]
    if request.role == "prediction":
        return request.flags(ranked)
    if request.rule is None or not request.is_by_decision:
        return ranked.values
    by_name = {wanted: columns[role] for role, wanted in request.rule_columns.items()}
    actions = request.rule._decider.actions([ranked], lambda name, kind: by_name[name, kind])
    ranks = np.zeros(3, np.int32)
    ranks[[FLAG, REVIEW]] = FLAGGED_RANK, REVIEWED_RANK
    return ranks[actions]


def _in_order(ids: Column) -> tuple[Array, Array]:
    """The identifiers in ascending order, so that the order of the rows changes no draw."""
    keys = identifiers(ids)
    if ids.levels is None:
        keys, order = sort_with_order(keys)
    else:  # sorting each row's text would be far slower than sorting its code
        places = np.argsort(np.argsort(np.array([*map(str, ids.levels)], object)))
        order = sort_with_order(places[ids.values])[1]
        keys = keys[order]
    if (repeats := keys[1:] == keys[:-1]).any():
        raise repeated_id(ids.name, keys.item(repeats.argmax()))
    return keys, order
