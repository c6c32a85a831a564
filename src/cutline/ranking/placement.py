"""Where a table is evaluated: in memory if it fits the budget, or else on disk or in an engine."""

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from cutline.common.disk.scratch import Scratch
from cutline.common.errors import InputError
from cutline.common.query_progress import progress
from cutline.data.arguments import column_names, given_columns, slice_columns
from cutline.data.cross_validation import refuse_likely_repeats
from cutline.data.design import STRATA
from cutline.data.grouping import Grouping, SliceBy
from cutline.data.inputs import Inputs, Origin, gather, unfiltered_totals
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_values import flag
from cutline.data.options import ROLES, InputOptions, kind_of
from cutline.data.readers.foreign import library_of
from cutline.data.readers.opening import is_relation, open_source
from cutline.data.readers.source import LabelTotals, refuse_no_header
from cutline.data.roles import SLICE_ROLE, Kind
from cutline.ranking.engines.budget import budget_bytes, bytes_in_memory
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.sample import Sample

if TYPE_CHECKING:
    from cutline.data.readers.query_source import QuerySource
    from cutline.ranking.engines.engine import Snapshot, Wanted

_WORKING_COLUMNS = 3  # by the peaks of a weighted comparison, and of choosing with clusters
_SHARE_FOR_READING = 0.4  # of the budget, for DuckDB, as Python and a batch of rows need the rest


class InEngine(NamedTuple):
    sample: Sample
    grouping: Grouping | None
    unfiltered: LabelTotals | None


def load_rows(options: InputOptions) -> Inputs | InEngine:
    """The checked columns, in memory or on disk, or the sample in an engine."""
    data = options.data
    if data is None:
        return gather(options)
    if isinstance(data, str | os.PathLike) or is_relation(data):
        return _by_size(options)
    return _in_spark(data, options) if library_of(data) == "pyspark" else gather(options)


def _by_size(options: InputOptions) -> Inputs | InEngine:
    budget = budget_bytes(options.memory)
    table = _opened(options)
    if table is None:
        return gather(options)
    with table:
        rows = table.estimated_rows()
        needs_memory = table.has_value_labels or table.weighted_by
        if bytes_in_memory(rows, _width(table, options)) <= budget or needs_memory:
            return gather(options.changed(data=table))  # standard input cannot be opened twice
        return (_in_duckdb if options.partly_labelled else _on_disk)(table, options, budget, rows)


def _width(table: "QuerySource", options: InputOptions) -> int:
    """In columns, with those that pairing models and totalling groups add while they work."""
    given = given_columns(options, table.columns)
    width = len(given) + len(slice_columns(options))
    if options.partly_labelled:  # only the labelled rows are paired or totalled
        return width
    groupings = sum(role in ROLES and ROLES[role].is_grouping for role in given)
    return width + _WORKING_COLUMNS * (groupings + any(r.startswith("score:") for r in given))


def _on_disk(table: "QuerySource", options: InputOptions, budget: int, rows: int) -> Inputs:
    from cutline.data.readers.sql import hold_to  # arrays in memory do not wait for DuckDB

    with table.guard():
        hold_to(table.connection, int(budget * _SHARE_FOR_READING))
    table.read_to_disk(Scratch(budget, rows))
    with progress("reading"):
        return gather(options.changed(data=table))


def _in_duckdb(
    table: "QuerySource", options: InputOptions, budget: int, rows: int
) -> Inputs | InEngine:
    """For a partly labelled table, whose unlabelled rows need only be counted."""
    from cutline.data.readers.sql import LEAST_FOR_DUCKDB
    from cutline.ranking.engines.duck import DuckEngine

    needed = bytes_in_memory(rows, _width(table, options))
    obstacle = ERRORS.say("too_large", table=table.name, megabytes=-(-needed // 10**6))
    wanted, slicings = _columns(options, table.columns, obstacle)
    unfiltered = unfiltered_totals(table, options)
    engine = DuckEngine(table, max(budget, LEAST_FOR_DUCKDB))
    try:
        origin = Origin({}, table.name, table.paths)
        found = _built(engine.snapshot(wanted), slicings, options, origin, unfiltered)
        if isinstance(found, Inputs):
            engine.close()
        return found
    except BaseException:
        engine.close()
        raise


def _opened(options: InputOptions) -> "QuerySource | None":
    """None for a relation that can only be read straight into memory."""
    data: Any = options.data
    if not is_relation(data):
        only = partial(column_names, options)
        return cast("QuerySource", open_source(data, options, column_names(options), only=only))
    from cutline.ranking.engines.spooled import NoFileAccessError, SpooledSource

    try:
        return SpooledSource(data, options, column_names(options, data.columns))
    except NoFileAccessError:
        return None


def _in_spark(data: Any, options: InputOptions) -> Inputs | InEngine:
    from cutline.ranking.engines.spark import NAME, SparkEngine

    if not hasattr(data, "selectExpr"):
        raise InputError(ERRORS.say("not_a_spark_frame", type=type(data).__name__))
    refuse_no_header(options, NAME)
    if options.where:
        raise InputError(ERRORS.say("where_in_spark"))
    wanted, slicings = _columns(options, tuple(data.columns), ERRORS.say("stays_in_spark"))
    snapshot = SparkEngine(data.sparkSession).snapshot(data, wanted)
    return _built(snapshot, slicings, options, Origin({}, NAME), None)


def _columns(
    options: InputOptions, names: Sequence[str], obstacle: str
) -> tuple["Wanted", list[SliceBy]]:
    """The columns for an engine to read. What it cannot do is refused before any is read."""
    given, by = given_columns(options, names), slice_columns(options)
    # The strata of a partly labelled table only divide its rows, as a slice does.
    kinds = {STRATA: Kind.CATEGORY} if options.partly_labelled else {}
    needs_rows = [role.name for role in ROLES.values() if not role.in_engines]
    unavailable = {
        **{flag(role): role in given and role not in kinds for role in needs_rows},
        LABEL_ERRORS.say("in_engine"): "label" not in given,
        ERRORS.say("several_scores"): any(role.startswith("score:") for role in given),
        flag("classes"): options.classes is not None and "score" not in given,
        f"{flag('score_of')} predicted": options.score_of == "predicted",
        ERRORS.say("array_for_name"): not all(
            isinstance(each, str) for each in (*given.values(), *by.values())
        ),
    }
    for what in (what for what, is_asked in unavailable.items() if is_asked):
        raise InputError(ERRORS.say("needs_memory", what=what, obstacle=obstacle))
    refuse_likely_repeats(names, options, obstacle)
    slicings = [SliceBy.parse(text, names) for text in by]
    keys = {f"{SLICE_ROLE}{place}": (each.column, each.kind) for place, each in enumerate(slicings)}
    return {
        role: (name, kinds.get(role) or kind_of(role)) for role, name in given.items()
    } | keys, slicings


def _built(
    snapshot: "Snapshot",
    slicings: Sequence[SliceBy],
    options: InputOptions,
    origin: Origin,
    unfiltered: LabelTotals | None,
) -> Inputs | InEngine:
    from cutline.ranking.engines.condensing import condensed
    from cutline.ranking.engines.engine_sample import engine_sample

    names = {r: name for r, name in snapshot.names.items() if not r.startswith(SLICE_ROLE)}
    origin = origin._replace(columns=names)
    if options.partly_labelled:
        if inputs := condensed(snapshot, slicings, options, origin):
            return inputs._replace(unfiltered=unfiltered)
        names = {role: name for role, name in snapshot.names.items() if role != STRATA}
        snapshot = snapshot._replace(frame=snapshot.frame.drop(STRATA, strict=False), names=names)
    return InEngine(*engine_sample(snapshot, slicings, options, origin), unfiltered)
