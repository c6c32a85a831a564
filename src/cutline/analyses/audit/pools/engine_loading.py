"""Checking a pool's columns in DuckDB or Spark, and ranking its rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import narwhals as nw
import numpy as np

from cutline.analyses.audit.pools.engine_pool import DuckPool, EnginePool, SparkPool
from cutline.analyses.audit.pools.memory_loading import missing_values
from cutline.analyses.audit.pools.pool_error_phrases import ERRORS
from cutline.analyses.audit.pools.pool_request import PoolRequest
from cutline.analyses.audit.pools.pool_tables import SparkTable, fractional_ids, repeated_id
from cutline.analyses.audit.pools.query_table import KEY, QueryTable
from cutline.common.errors import InputError
from cutline.data.labels import MOST_CLASSES, too_many_classes
from cutline.data.readers.column_names import clean, find_column
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.source import Source
from cutline.data.roles import Kind
from cutline.data.validation import NONE_COMPLETE, no_rows, with_marks_missing
from cutline.ranking.engines.duck import DuckEngine
from cutline.ranking.engines.engine import Frame, Snapshot
from cutline.ranking.engines.engine_rows import EngineRows
from cutline.ranking.engines.expressions import is_among, number_type, rank_of
from cutline.ranking.interface import FLAGGED_RANK, REVIEWED_RANK
from cutline.rules.cuts import REVIEWED
from cutline.rules.rule import Rule
from cutline.rules.rule_sql import RuleQuery
from cutline.rules.sql_dialects import DUCKDB, SPARK, Dialect

_KEY_ROLE = "row_key"


def duck_pool(request: PoolRequest, table: QueryTable, budget: int) -> tuple[DuckPool, DuckEngine]:
    keyed, id_name = table.keyed(request.column_names), request.options.id
    engine = DuckEngine(keyed, budget)
    try:
        snapshot = engine.snapshot(_wanted(request, KEY))
        if isinstance(id_name, str):
            snapshot = snapshot._replace(
                names={**snapshot.names, _KEY_ROLE: table.source.resolve(id_name)}
            )
        with engine.working():
            return DuckPool(*_ranked(request, snapshot, DUCKDB, table.source)), engine
    except BaseException:
        engine.close()
        raise


def spark_pool(request: PoolRequest, data: Any) -> tuple[EnginePool, SparkTable]:
    """The only conditions that reach here are those that a rule remembers."""
    from cutline.ranking.engines.spark import NAME, SparkEngine

    id_name, names = str(request.options.id), [clean(each) for each in data.columns]
    data = _meeting(data, names, request.options.where, NAME)
    snapshot = SparkEngine(data.sparkSession).snapshot(data, _wanted(request, id_name))
    pool = SparkPool(*_ranked(request, snapshot, SPARK, NAME))
    return pool, SparkTable(NAME, data, find_column(id_name, names, NAME))


def _wanted(request: PoolRequest, key: str) -> dict[str, tuple[str, Kind]]:
    ranked = {request.role: (str(request.given), request.kind)}
    return ranked | request.rule_columns | {_KEY_ROLE: (key, Kind.CATEGORY)}


def _meeting(data: Any, names: Sequence[str], where: Sequence[str], table: str) -> Any:
    if not where:
        return data
    # A rule's SQL is NULL outside its filter, and this one's score is a constant.
    query = RuleQuery(
        Rule(0)._decider, SPARK, lambda n: f"f{find_column(n, names, table)}" if n else "1"
    )
    (decided,) = query.expressions([""], map(parse_condition, where))
    renamed = data.toDF(*(f"f{place}" for place in range(len(names))))
    return renamed.filter(f"({decided}) IS NOT NULL").toDF(*data.columns)


def _ranked(
    request: PoolRequest, snapshot: Snapshot, dialect: Dialect, table: Source | str
) -> tuple[EngineRows, list[Any], Any, int]:
    """The arguments of `EnginePool`."""
    names = {request.role: snapshot.names[request.role]}
    lacks = {role: nw.col(role).is_null() for role in snapshot.names if role != "segment"}
    value = nw.col(request.role)
    if request.role == "prediction":
        value, lacks["prediction"] = _predictions(request, snapshot)
    frame, size, dropped = _complete_rows(snapshot, lacks, request.options.drop_missing)
    if request.options.id is not None:
        names["id"] = snapshot.names[_KEY_ROLE]
        _check_identifiers(snapshot, frame)
    if request.is_by_decision:
        frame, value = _decided(request, snapshot, frame, dialect), nw.col("decided")
    stored = frame.select(value=value).collect_schema()["value"]
    scale = request.scale(np.dtype("f2") if snapshot.has_half_scores else number_type(stored))
    frame = frame.select(
        _KEY_ROLE, ranked=rank_of(value, scale), slice=nw.lit(0, nw.Int32), is_positive=nw.lit(True)
    )
    rows = EngineRows(snapshot.engine, frame, size, scale)
    return rows, request.thresholds, request.origin(names, table), dropped


def _predictions(request: PoolRequest, snapshot: Snapshot) -> tuple[nw.Expr, nw.Expr]:
    """Whether a row's is positive, and whether it is missing."""
    engine, name, options = snapshot.engine, snapshot.names["prediction"], request.options
    groups = snapshot.frame.group_by("prediction").agg(size=nw.len()).head(MOST_CLASSES + 1)
    found = engine.lists(groups, "checking")
    if len(values := found["prediction"]) > MOST_CLASSES:
        raise too_many_classes(name, "prediction")
    named = options.positive, options.predicted_positive
    column = with_marks_missing(engine.categories(values, name), *named)
    known = np.flatnonzero(column.known())
    if not len(known):
        raise no_rows(NONE_COMPLETE)
    flags = request.flags(column.take(known), np.array(found["size"])[known])
    positives = [values[at] for at in known[flags]]
    absent = [values[at] for at in np.flatnonzero(~column.known())]
    return is_among("prediction", positives), is_among("prediction", [None, *absent])


def _complete_rows(
    snapshot: Snapshot, lacks: dict[str, nw.Expr], may_drop: bool
) -> tuple[Frame, int, int]:
    """With their number, and that of the others."""
    incomplete = nw.any_horizontal(*lacks.values(), ignore_nulls=True)
    tests = {**lacks, "incomplete": incomplete}
    figures = {role: test.cast(nw.Int64).sum() for role, test in tests.items()}
    found = snapshot.engine.lists(snapshot.frame.select(size=nw.len(), **figures), "checking")
    for role, test in () if may_drop else lacks.items():
        if rows := int(found[role][0]):
            shown, name = "id" if role == _KEY_ROLE else role, snapshot.names[role]
            raise missing_values(shown, name, rows, snapshot.first_row(test))
    dropped = int(found["incomplete"][0])
    if dropped == found["size"][0]:
        raise no_rows(NONE_COMPLETE)
    frame = snapshot.frame.filter(~incomplete) if dropped else snapshot.frame
    return frame, found["size"][0] - dropped, dropped


def _check_identifiers(snapshot: Snapshot, frame: Frame) -> None:
    name = snapshot.names[_KEY_ROLE]
    if frame.collect_schema()[_KEY_ROLE].is_float():
        raise fractional_ids(name)
    repeats = frame.group_by(_KEY_ROLE).agg(size=nw.len()).filter(nw.col("size") > 1).head(1)
    for key in snapshot.engine.lists(repeats, "checking")[_KEY_ROLE]:
        raise repeated_id(name, key)


def _decided(request: PoolRequest, snapshot: Snapshot, frame: Frame, dialect: Dialect) -> Frame:
    """With the rank of the rule's decision as `decided`."""
    assert request.rule is not None
    roles = {name: role for role, (name, _) in request.rule_columns.items()}
    decider = replace(request.rule, positive="flag", negative="pass")._decider
    query = RuleQuery(decider, dialect, lambda name: roles.get(name, "score"))
    (action,) = query.expressions([""], ())
    ranks = f"WHEN 'flag' THEN {FLAGGED_RANK} WHEN '{REVIEWED}' THEN {REVIEWED_RANK}"
    frame = snapshot.engine.select(
        frame, [_KEY_ROLE, f"CASE ({action}) {ranks} WHEN 'pass' THEN 0 END AS decided"]
    )
    undecided = frame.filter(nw.col("decided").is_null()).select(size=nw.len())
    if rows := snapshot.engine.lists(undecided, "checking")["size"][0]:
        raise InputError(ERRORS.say("undecided_rows", rows=rows))
    return frame
