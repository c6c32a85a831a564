"""Adding a rule's decisions to a data frame of any library. A lazy frame stays lazy."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Names
from cutline.data.roles import Kind
from cutline.ranking.engines.expressions import number_type, rank_of
from cutline.rules.applying import Rows, read_rows
from cutline.rules.decider import PREDICTED, UNDECIDED, Decider, of_one_type
from cutline.rules.reference.scale_check import ScaleCheck
from cutline.rules.rule_columns import RuleColumns
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_sql import RuleQuery
from cutline.rules.sql_dialects import DUCKDB, SPARK, Dialect

_FEW_ROWS = 500


def with_columns(frame: nw.DataFrame[Any], columns: Mapping[str, Array]) -> Any:
    """The frame in its own library, with these columns added."""
    _refuse_taken(columns, frame.columns)
    added = (_series(frame, name, of_one_type(values)) for name, values in columns.items())
    return frame.with_columns(*added).to_native()


def apply_to_frame(
    decider: Decider, native: Any, score: Names | None, check: ScaleCheck | None
) -> Any:
    """The same kind of frame, with the decisions added."""
    frame, outputs = nw.from_native(native), decider.outputs()
    if isinstance(frame, nw.LazyFrame):
        return _lazily(decider, frame, score)
    _refuse_taken(outputs, frame.columns)
    actions = _frame_rows(decider, frame, score).actions(decider, check)
    names, added = of_one_type(decider.names), []
    for name, codes in zip(outputs, np.atleast_2d(actions.T), strict=True):
        if names.dtype.kind == "U" and len(codes) > _FEW_ROWS:
            added.append(_series(frame, name, names)[codes])  # converts each class's text only once
        else:
            added.append(_series(frame, name, names.take(codes)))
    return frame.with_columns(*added).to_native()


def rows_of_frame(decider: Decider, native: Any, score: Names | None) -> Rows:
    """Of a lazy frame, only the columns that the rule reads are collected."""
    frame = nw.from_native(native)
    names = frame.collect_schema().names()
    if len(names) == 1 and decider.rule.kind == "binary":
        score = score or str(names[0])
    if not isinstance(frame, nw.LazyFrame):
        return _frame_rows(decider, frame, score)
    columns = RuleColumns.find(decider, names, score)
    places = sorted(set(columns.places.values()))
    found = _by_position(frame, len(names)).select(nw.nth(*places)).collect()
    held = {at: each.to_native() for at, each in zip(places, found.iter_columns(), strict=True)}
    return read_rows(columns, names, held)


def _frame_rows(decider: Decider, frame: nw.DataFrame[Any], score: Names | None) -> Rows:
    labels = frame.columns
    names = list(map(str, labels))
    columns = RuleColumns.find(decider, names, score)
    held = {at: frame.get_column(labels[at]).to_native() for at in columns.places.values()}
    return read_rows(columns, names, held)


def _refuse_taken(added: Iterable[str], names: Sequence[str]) -> None:
    for name in added:
        if name in names:
            raise InputError(ERRORS.say("column_taken", name=name))


def _series(frame: nw.DataFrame[Any], name: str, values: Array) -> nw.Series[Any]:
    return nw.new_series(name, values, backend=frame.implementation)


def _lazily(decider: Decider, frame: nw.LazyFrame[Any], score: Names | None) -> Any:
    """No row is read here, so none can be refused. One that would be gets no class."""
    schema, outputs, engine = frame.collect_schema(), decider.outputs(), frame.implementation
    names, types = schema.names(), schema.dtypes()
    # SQL engines do not tell names apart by their case.
    _refuse_taken(map(str.lower, outputs), [name.lower() for name in names])
    columns = RuleColumns.find(decider, names, score)
    for name in (*columns.scores, *(c for c in decider.rule._costs if isinstance(c, str))):
        stored = types[place := columns.places[name, Kind.NUMBER]]
        if not (stored.is_numeric() or stored == nw.Boolean):
            key = "score_type" if name in columns.scores else "cost_type"
            raise InputError(ERRORS.say(key, name=names[place], stored=stored))
    frame = _by_position(frame, len(names))
    if decider.rule._is_plain and not columns.conditions:
        (place,) = columns.places.values()
        added = frame.with_columns(_plain_classes(decider, place, types[place])).to_native()
    elif engine.is_polars():
        added = _in_polars(decider, frame.to_native(), columns, names)
    elif engine.is_duckdb():
        decided = _queries(decider, DUCKDB, columns, [f"#{at + 1}" for at in range(len(names))])
        named = (
            f"{sql} AS {DUCKDB.identifier(name)}"
            for sql, name in zip(decided, outputs, strict=True)
        )
        added = frame.to_native().project(", ".join(["*", *named]))
    elif engine.is_spark_like():
        decided = _queries(decider, SPARK, columns, frame.collect_schema().names())
        added = frame.to_native().selectExpr(
            "*", *(f"{sql} AS a{i}" for i, sql in enumerate(decided))
        )
    else:
        raise InputError(ERRORS.say("other_engine", engine=engine))
    return added.toDF(*names, *outputs) if engine.is_spark_like() else added


def _by_position(frame: nw.LazyFrame[Any], width: int) -> nw.LazyFrame[Any]:
    """Spark's columns are renamed, as it would parse a name with a dot in it."""
    if not frame.implementation.is_spark_like():
        return frame
    return nw.from_native(frame.to_native().toDF(*(f"f{i}" for i in range(width))))


def _plain_classes(decider: Decider, place: int, stored: Any) -> nw.Expr:
    if stored.is_decimal() or stored in (nw.Int128, nw.UInt128):
        stored = nw.Float64()
    scale = decider.scale(number_type(stored))
    (edge,), (reachable,) = scale.edges(decider.thresholds)
    ranks = rank_of(nw.nth(place), scale)
    is_missing = ranks.is_null() | ranks.is_nan() if scale.dtype.kind == "f" else ranks.is_null()
    positive, negative = map(nw.lit, of_one_type(decider.names).tolist())
    is_flagged = (ranks >= edge.item()) & bool(reachable)
    decided = nw.when(is_flagged).then(positive).otherwise(negative)
    return nw.when(~is_missing).then(decided).alias(PREDICTED)


def _queries(
    decider: Decider, dialect: Dialect, columns: RuleColumns, fields: Sequence[str]
) -> list[str]:
    field_of = {name: fields[place] for (name, _), place in columns.places.items()}
    query = RuleQuery(decider, dialect, field_of.__getitem__)
    return query.expressions(columns.scores, columns.conditions.values())


def _in_polars(decider: Decider, frame: Any, columns: RuleColumns, names: Sequence[str]) -> Any:
    """Each batch is decided as rows in memory are, when the frame is collected."""
    import polars as pl

    places, outputs = sorted(set(columns.places.values())), decider.outputs()
    classes = pl.Series([*of_one_type(decider.names).tolist(), None])

    def decide(batch: pl.Series) -> pl.Series:
        rows = read_rows(columns, names, dict(zip(places, batch.struct.unnest(), strict=True)))
        actions = columns.actions(decider, rows.read, None)
        if (outside := columns.outside(rows.read)) is not None:
            actions[outside] = UNDECIDED  # which indexes the last of `classes`
        decided = (classes.gather(each.astype(np.int32)) for each in np.atleast_2d(actions.T))
        return pl.DataFrame(dict(zip(outputs, decided, strict=True))).to_struct()

    needed = pl.struct(pl.nth(place).alias(f"f{place}") for place in places)
    returned = pl.Struct(dict.fromkeys(outputs, classes.dtype))
    decided = needed.map_batches(decide, returned, is_elementwise=True)
    return frame.with_columns(decided.alias(outputs[0])).unnest(outputs[0])
