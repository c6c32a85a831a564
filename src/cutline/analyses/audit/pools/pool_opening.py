"""From a call's arguments to a pool: in memory if it fits the budget, and else in an engine."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from cutline.analyses.audit.pools.fingerprint import FingerprintedPool
from cutline.analyses.audit.pools.memory_loading import memory_pool
from cutline.analyses.audit.pools.pool_error_phrases import ERRORS
from cutline.analyses.audit.pools.pool_options import PoolOptions
from cutline.analyses.audit.pools.pool_request import PoolRequest
from cutline.analyses.audit.pools.pool_tables import ArrayTable, FrameTable, PoolTable
from cutline.analyses.evaluation.recalling import Recalled
from cutline.common.errors import InputError
from cutline.data.columns import Column, fold
from cutline.data.input_error_phrases import ERRORS as INPUT_ERRORS
from cutline.data.inputs import Origin
from cutline.data.readers.arrays import check_indexes, to_column
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.foreign import library_of
from cutline.data.readers.opening import is_relation
from cutline.data.readers.source import Source, refuse_no_header
from cutline.data.roles import Kind
from cutline.ranking.engines.budget import budget_bytes, bytes_in_memory
from cutline.ranking.ranking_error_phrases import ERRORS as RANKING_ERRORS
from cutline.rules.rule import Rule
from cutline.rules.rule_columns import refuse_bare_scores

if TYPE_CHECKING:
    from cutline.data.readers.query_source import QuerySource


class OpenPool(NamedTuple):
    pool: FingerprintedPool
    table: PoolTable
    ranked_column: str | None  # that of the scores or predictions, if the table has them


@contextmanager
def open_pool(
    options: PoolOptions, rule: Rule | None = None, needs_cells: bool = True
) -> Iterator[OpenPool]:
    """Without `needs_cells`, only the columns that rank a relation's rows are copied."""
    options.check_pool()
    request, data = PoolRequest(options, rule), options.data
    with ExitStack() as resources:
        if data is None:
            opened = _of_arrays(request)
        elif isinstance(data, str | os.PathLike) or is_relation(data):
            opened = _of_query(request, resources, needs_cells)
        elif library_of(data) == "pyspark":
            opened = _of_spark(request, data)
        else:
            opened = _of_frame(request, data)
        resources.callback(opened.pool.release)
        yield opened


def _of_arrays(request: PoolRequest) -> OpenPool:
    options = request.options
    if options.where:
        raise InputError(INPUT_ERRORS.say("where_without_data"))
    refuse_no_header(options, "arrays")
    if request.rule:
        refuse_bare_scores(request.rule._decider)
    name = "scores" if request.role == "score" else "predicted"
    columns = {request.role: to_column(request.given, name, request.kind, options)}
    if options.id is not None:
        check_indexes({name: request.given, "id": options.id})
        columns["id"] = to_column(options.id, "id", Kind.CATEGORY)
    pool, table = memory_pool(request, columns, None, Origin()), ArrayTable(columns)
    return OpenPool(pool, table, request.role)


def _of_frame(request: PoolRequest, data: Any) -> OpenPool:
    if library_of(data) == "pyarrow" and hasattr(data, "read_all"):
        data = data.read_all()  # a stream can be read only once
    request = _with_rule_filter(request, FrameTable(data, request.options).names)
    table, options = FrameTable(data, request.options), request.options
    if not isinstance(options.id, str | None):
        raise InputError(ERRORS.say("names_only"))
    table.id = options.id
    columns = _read(request, table, {"id": (options.id, Kind.CATEGORY)} if options.id else {})
    origin = _origin(request, columns, table)
    if not isinstance(request.given, str):
        if options.where:
            raise InputError(ERRORS.say("names_only"))
        check_indexes({"data": data, "scores": request.given})
        columns[request.role] = to_column(request.given, "scores", request.kind, options)
        if len(columns[request.role]) != table.size:
            raise InputError(
                ERRORS.say("unequal_rows", rows=table.size, values=len(columns[request.role]))
            )
    pool = memory_pool(request, columns, table.kept_rows, origin)
    return OpenPool(pool, table, origin.columns.get(request.role))


def _of_query(request: PoolRequest, resources: ExitStack, needs_cells: bool) -> OpenPool:
    from cutline.analyses.audit.pools.query_table import QueryTable
    from cutline.data.readers.sql import LEAST_FOR_DUCKDB
    from cutline.ranking.engines.spooled import NoFileAccessError

    _require_names(request)
    try:
        request, source = _opened(request, needs_cells)
    except NoFileAccessError:
        relation: Any = request.options.data
        return _of_frame(request, relation.to_arrow_table())
    resources.enter_context(source)
    id_name = None if request.options.id is None else str(request.options.id)
    if not (source.is_ordered or id_name):
        raise InputError(ERRORS.say("unordered_relation"))
    table, budget = QueryTable(source, id_name), budget_bytes(request.options.memory)
    needed = bytes_in_memory(source.estimated_rows(), len(request.column_names) + 1)
    if needed > budget and not source.has_value_labels:
        from cutline.analyses.audit.pools.engine_loading import duck_pool

        pool, engine = duck_pool(request, table, max(budget, LEAST_FOR_DUCKDB))
        resources.callback(engine.close)
        return OpenPool(pool, table, str(request.given))
    columns, keys = _read(request, source, {}), table.keys()
    columns |= {"id": keys} if id_name else {}
    origin = _origin(request, columns, source)
    return OpenPool(memory_pool(request, columns, keys.values, origin), table, str(request.given))


def _opened(request: PoolRequest, needs_cells: bool) -> tuple[PoolRequest, "QuerySource"]:
    from cutline.data.readers.file_source import FileSource
    from cutline.ranking.engines.spooled import SpooledSource

    data: Any = request.options.data
    if is_relation(data):
        request = _with_rule_filter(request, data.columns)
        wanted = data.columns if needs_cells else request.column_names
        return request, SpooledSource(data, request.options, wanted)
    source = FileSource(os.fsdecode(data), request.options, request.column_names, True)
    request = _with_rule_filter(request, source.names)
    # Its names are known only now, and standard input cannot be opened twice.
    source.options, source.conditions = (
        request.options,
        [*map(parse_condition, request.options.where)],
    )
    source.raw = replace(source.raw, conditions=source.conditions)
    return request, source


def _of_spark(request: PoolRequest, data: Any) -> OpenPool:
    from cutline.analyses.audit.pools.engine_loading import spark_pool

    if not hasattr(data, "selectExpr"):
        raise InputError(RANKING_ERRORS.say("not_a_spark_frame", type=type(data).__name__))
    refuse_no_header(request.options, "the Spark DataFrame")
    if request.options.where:
        raise InputError(RANKING_ERRORS.say("where_in_spark"))
    if request.options.id is None:
        raise InputError(ERRORS.say("spark_needs_id"))
    _require_names(request)
    return OpenPool(*spark_pool(_with_rule_filter(request, data.columns), data), str(request.given))


def _require_names(request: PoolRequest) -> None:
    if not (isinstance(request.given, str) and isinstance(request.options.id, str | None)):
        raise InputError(ERRORS.say("names_only"))


def _with_rule_filter(request: PoolRequest, names: Sequence[str]) -> PoolRequest:
    """A rule is tested on the rows that it is for, as far as the table has its filter's columns."""
    if request.rule is None:
        return request
    options, known = request.options, set(map(fold, names))
    recalled = Recalled.of(request.rule, {"where": options.where, "data": options.data})
    added = [c for c in recalled.used.get("where", ()) if fold(parse_condition(c).column) in known]
    return request._replace(options=options.changed(where=[*options.where, *added]))


def _read(
    request: PoolRequest, table: Source, more: dict[str, tuple[str, Kind]]
) -> dict[str, Column]:
    ranked = {request.role: (request.given, request.kind)} if isinstance(request.given, str) else {}
    wanted = ranked | request.rule_columns | more
    return dict(zip(wanted, table.read(list(wanted.values())), strict=True))


def _origin(request: PoolRequest, columns: dict[str, Column], table: Source) -> Origin:
    names = {role: columns[role].name for role in (request.role, "id") if role in columns}
    return request.origin(names, table)
