"""Where a table is evaluated: in memory if it fits the budget, and otherwise in an engine."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from cutline.common.errors import InputError
from cutline.data.columns import Kind
from cutline.data.design import CLUSTER, STRATA, TIME
from cutline.data.inputs import (
    KINDS,
    Inputs,
    column_names,
    gather,
    score_roles,
    slicing_of,
    unfiltered_totals,
)
from cutline.data.options import flag
from cutline.data.readers.foreign import library_of
from cutline.data.readers.opening import open_source
from cutline.data.request import Request, is_path
from cutline.data.validation import SLICE_ROLE
from cutline.ranking.engines.budget import LEAST_FOR_DUCKDB, budget_bytes, bytes_in_memory
from cutline.ranking.routing import check_one_decision
from cutline.ranking.sample import Sample

if TYPE_CHECKING:
    from cutline.data.grouping import Grouping, SliceBy
    from cutline.data.readers.query_source import QuerySource
    from cutline.data.readers.source import LabelTotals
    from cutline.ranking.engines.engine import Snapshot, Wanted


class InEngine(NamedTuple):
    sample: Sample
    grouping: "Grouping | None"
    unfiltered: "LabelTotals | None" = None


def placed(request: Request) -> Inputs | InEngine:
    """The checked columns in memory, or the sample in an engine."""
    data = request.data
    if data is None:
        return gather(request)
    if is_path(data):
        return _by_size(request)
    library = library_of(data)
    if library == "pyspark":
        return _in_spark(request)
    is_relation = library in ("duckdb", "_duckdb") and hasattr(data, "project")
    return _by_size(request) if is_relation else gather(request)


def _by_size(request: Request) -> Inputs | InEngine:
    budget, options = budget_bytes(request.reading.memory), request.reading
    if options.memory and budget < LEAST_FOR_DUCKDB:
        options = replace(options, memory=f"{LEAST_FOR_DUCKDB // 10**6}MB")
    given = request.given | score_roles(request)
    table = _opened(request._replace(reading=options), given)
    if table is None:
        return gather(request)
    with table:
        needed = bytes_in_memory(table.estimated_rows(), len(given) + len(request.by))
        if needed <= budget:
            return gather(request._replace(data=table))  # standard input cannot be opened twice
        from cutline.ranking.engines.duck import DuckEngine

        megabytes = -(-needed // 10**6)
        fix = f"Raise {flag('memory')} to {megabytes}MB, or keep fewer rows with {flag('where')}."
        wanted, slicings = _columns(request, table.columns, f"{table.name} is too large", fix)
        unfiltered = unfiltered_totals(table, request)
        engine = DuckEngine(table, max(budget, LEAST_FOR_DUCKDB))
        try:
            facts = {"source": table.name, "paths": tuple(getattr(table, "paths", ()))}
            return _built(engine.snapshot(wanted), slicings, request, facts)._replace(
                unfiltered=unfiltered
            )
        except BaseException:
            engine.close()
            raise


def _opened(request: Request, given: dict[str, Any]) -> "QuerySource | None":
    """None for a relation that can only be read straight into memory."""
    names = column_names(given)
    by = [text for text, values in request.by.items() if isinstance(values, str)]
    if is_path(request.data):
        names += [slicing_of(text, ()).column for text in by]
        return cast("QuerySource", open_source(request.data, request.reading, names))
    from cutline.ranking.engines.spooled import NoFileAccessError, SpooledSource

    names += [slicing_of(text, tuple(request.data.columns)).column for text in by]
    try:
        return SpooledSource(request.data, request.reading, names)
    except NoFileAccessError:
        return None


def _in_spark(request: Request) -> InEngine:
    from cutline.ranking.engines.spark import NAME, SparkEngine

    data = request.data
    if not hasattr(data, "localCheckpoint"):
        raise InputError(
            f"data must be a Spark DataFrame, not {type(data).__name__}. From pandas on Spark, "
            "pass .to_spark()."
        )
    if request.reading.where:
        raise InputError(f"where= is not available for {NAME}. Use its own .filter(...).")
    fix = "Collect the columns, or a sample of the rows, with .toArrow()."
    wanted, slicings = _columns(request, tuple(data.columns), f"{NAME} stays in Spark", fix)
    snapshot = SparkEngine(data.sparkSession).snapshot(data, wanted)
    return _built(snapshot, slicings, request, {"source": NAME})


def _columns(
    request: Request, names: tuple[str, ...], reason: str, fix: str
) -> tuple["Wanted", "list[SliceBy]"]:
    """The columns for an engine to read. What it cannot do is refused before any is read."""
    given = request.given | score_roles(request)
    unavailable = {
        **{flag(role): role in given for role in (CLUSTER, TIME, STRATA)},
        "More than one score column (compare, a baseline or multiclass)": any(
            role.startswith("score:") for role in given
        ),
        flag("classes"): request.classes is not None,
        "An array in place of a column's name": not all(
            isinstance(each, str) for each in (*given.values(), *request.by.values())
        ),
    }
    for what in (what for what, is_asked in unavailable.items() if is_asked):
        raise InputError(f"{what} needs the rows in memory, and {reason}. {fix}")
    check_one_decision(request.options, "prediction" in given)
    slicings = [slicing_of(text, names) for text in request.by]
    wanted = {role: (name, KINDS.get(role, Kind.NUMBER)) for role, name in given.items()}
    by = {f"{SLICE_ROLE}{place}": (each.column, each.kind) for place, each in enumerate(slicings)}
    return wanted | by, slicings


def _built(
    snapshot: "Snapshot", slicings: "list[SliceBy]", request: Request, facts: dict[str, Any]
) -> InEngine:
    from cutline.ranking.engines.engine_sample import engine_sample

    names = {r: name for r, name in snapshot.names.items() if not r.startswith(SLICE_ROLE)}
    return InEngine(*engine_sample(snapshot, slicings, request.options, facts | {"columns": names}))
