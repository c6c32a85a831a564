"""A log's columns as a query that has not run, in DuckDB or in Spark."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import narwhals as nw
import numpy as np

from cutline.analyses.monitor.log.log_plan import TIME, LogPlan
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.readers.column_names import clean, find_column
from cutline.data.readers.dates import period_in
from cutline.data.readers.fetching import settled_kind
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.query_source import QuerySource
from cutline.data.roles import Kind
from cutline.ranking.engines.expressions import number_type
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.rules.sql_dialects import DUCKDB, SPARK, Dialect

_SPARK_DATES = ("date", "timestamp", "timestamp_ntz")
_CLOCK = "([0-9][0-9]?):([0-9][0-9]):?([0-9]?[0-9]?)"


def field_of(role: str) -> str:
    """Its column in the query."""
    return f"{role.replace(':', '')}_"


class LogQuery(NamedTuple):
    """`frame` has NULL for every missing value, and a date as its days from 1970.

    Where the times are dates, `clock` has the seconds since midnight.
    """

    frame: Any
    dialect: Dialect
    names: Mapping[str, str]  # each role's column name in the source
    kinds: Mapping[str, Kind]
    collect: Callable[[Any], Any]  # runs a query, and gives an Arrow table
    period: str | None = None  # where the times are written as whole periods
    time_is_text: bool = False  # it is then left as it is written, less its clock

    def select(self, frame: Any, expressions: Sequence[str]) -> Any:
        if self.dialect is SPARK:
            return frame.selectExpr(*expressions)
        return frame.project(", ".join(expressions))

    def type_of(self, field: str) -> np.dtype[Any]:
        stored = nw.from_native(self.select(self.frame, [field])).collect_schema()[field]
        is_wide = stored.is_decimal() or stored in (nw.Int128, nw.UInt128)
        return np.dtype(float) if is_wide else number_type(stored)


def duckdb_query(plan: LogPlan, table: QuerySource) -> LogQuery:
    """Run it inside the table's `guard`."""
    names = {role: table.resolve(name) for role, (name, _) in plan.wanted.items()}
    if isinstance(table, FileSource):
        table.parse_once(list(names.values()))
    raw = table.raw.columns(list(names.values()), table.raw.kept)
    kinds = {r: settled_kind(c, k) for c, (r, (_, k)) in zip(raw, plan.wanted.items(), strict=True)}
    fields, period = [], None
    for place, (role, kind) in enumerate(kinds.items()):
        day = f"CAST(c{place} AS DATE) - DATE '1970-01-01'"
        fields.append(f"{day if kind is Kind.DATE else f'c{place}'} AS {field_of(role)}")
        if role == TIME and kind is Kind.DATE:
            fields.append(f"epoch(CAST(CAST(c{place} AS TIMESTAMP) AS TIME)) AS clock")
            period = period_in(raw[place])
    typed = table.relation([(names[role], kind) for role, kind in kinds.items()])
    frame = typed.project(", ".join(fields))
    return LogQuery(frame, DUCKDB, names, kinds, lambda query: query.to_arrow_table(), period)


def spark_query(plan: LogPlan, source: Any) -> LogQuery:
    from cutline.ranking.engines.spark import NAME, collected, typed

    if source.isStreaming:
        raise InputError(ERRORS.say("streaming"))
    every, types = [clean(each) for each in source.columns], source.dtypes
    names, kinds, fields, is_text = {}, {}, [], False
    for role, (name, kind) in plan.wanted.items():
        place = find_column(name, every, NAME)
        field, stored = f"f{place}", types[place][1]
        is_code = kind is Kind.DATE and stored in ("int", "bigint")  # such as 20260105
        if role == TIME and (stored == "string" or is_code):
            names[role], kinds[role], is_text = every[place], kind, True
            fields += _day_and_clock(f"CAST({field} AS STRING)")
            continue
        if kind is Kind.TIME:
            kind = Kind.DATE if stored in _SPARK_DATES else Kind.NUMBER
        if stored == "void":  # a column of labels to come
            field, stored = f"CAST({field} AS INT)", "int"
        elif stored.startswith("decimal"):
            stored = "string" if kind is Kind.CATEGORY else "double"
            field = f"CAST({field} AS {stored})"
        names[role], kinds[role] = every[place], kind
        fields.append(f"{typed(field, stored, every[place], kind)} AS {field_of(role)}")
        if role == TIME and kind is Kind.DATE:
            fields.append(f"hour({field}) * 3600 + minute({field}) * 60 + second({field}) AS clock")
    # Renamed by position, so that no name of the user's is ever parsed.
    frame = source.toDF(*(f"f{i}" for i in range(len(every)))).selectExpr(*fields)
    return LogQuery(frame, SPARK, names, kinds, collected, time_is_text=is_text)


def _day_and_clock(text: str) -> list[str]:
    """Spark's SQL for them. With the clock cut off, few different texts are left."""
    hour, minute, second = (
        f"coalesce(try_cast(regexp_extract({text}, '{_CLOCK}', {part}) AS INT), 0)"
        for part in (1, 2, 3)
    )
    hour = (
        f"CASE WHEN {text} RLIKE '(?i)[0-9] ?pm|오후' THEN {hour} % 12 + 12 "
        f"WHEN {text} RLIKE '(?i)[0-9] ?am|오전' THEN {hour} % 12 ELSE {hour} END"
    )
    day = f"nullif(trim(regexp_replace({text}, '[ T,]+(오[전후] ?)?{_CLOCK}.*$', '')), '')"
    return [f"{day} AS {field_of(TIME)}", f"({hour}) * 3600 + {minute} * 60 + {second} AS clock"]


def quantiles_of(plan: LogPlan, log: LogQuery, shares: Array) -> list[Array]:
    """Of each label's finite scores, or else of all: near these shares, and at both ends."""
    dialect, figures = log.dialect, []
    scores = [dialect.as_double(field_of(role)) for role in plan.roles("score")]
    listed = ", ".join(f"{each:.6f}" for each in shares.tolist())
    for score in [dialect.greatest(scores)] if plan.rule.kind == "classes" else scores:
        finite = f"CASE WHEN abs({score}) < {dialect.double(math.inf)} THEN {score} END"
        inner = f"percentile_approx({finite}, array({listed}))"
        if dialect is not SPARK:
            inner = f"approx_quantile({finite}, CAST([{listed}] AS FLOAT[]))"
        figures += [inner, f"min({finite})", f"max({finite})"]
    every = (
        log.frame.selectExpr(*figures)
        if dialect is SPARK
        else log.frame.aggregate(", ".join(figures))
    )
    found = [column[0].as_py() for column in log.collect(every).columns]
    return [
        np.array([*inner, low, high] if inner else [], float)
        for inner, low, high in zip(found[::3], found[1::3], found[2::3], strict=True)
    ]
