"""Adding a rule's or a model's decisions to a data frame of any library."""

from collections.abc import Iterable, Mapping
from typing import Any

import narwhals as nw

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.readers.arrays import to_column
from cutline.data.readers.column_names import find_column
from cutline.data.roles import Kind
from cutline.ranking.engines.expressions import number_type, rank_of
from cutline.rules.decider import PREDICTED, Decider
from cutline.rules.rule_error_phrases import ERRORS


def with_columns(frame: nw.DataFrame[Any], columns: Mapping[str, Array]) -> Any:
    """The frame in its own library, with these columns added."""
    added = []
    for name, values in columns.items():
        _refuse_taken(name, frame.columns)
        added.append(nw.new_series(name, _of_one_type(values), backend=frame.implementation))
    return frame.with_columns(*added).to_native()


def apply_to_frame(rule: Decider, native: Any, score: str) -> Any:
    """The same kind of frame, with the column "predicted" added. A lazy frame stays lazy."""
    frame = nw.from_native(native)
    names = frame.collect_schema().names()
    is_lazy = isinstance(frame, nw.LazyFrame)
    # SQL engines do not tell names apart by their case.
    _refuse_taken(PREDICTED, map(str.lower, names) if is_lazy else names)
    place = find_column(score, [str(each) for each in names], "the table")
    name = names[place]
    if not is_lazy:
        scores = to_column(frame[name].to_native(), str(name), Kind.NUMBER)
        return with_columns(frame, {PREDICTED: rule.names.take(rule.actions(scores))})
    if is_spark := frame.implementation.is_spark_like():
        # Renamed by position, as Spark would parse a name with a dot in it.
        frame = nw.from_native(native.toDF(*(f"f{i}" for i in range(len(names)))))
    added = frame.with_columns(_lazy_classes(rule, frame, place, name).alias(PREDICTED)).to_native()
    return added.toDF(*names, PREDICTED) if is_spark else added


def _refuse_taken(name: str, names: Iterable[str]) -> None:
    if name in names:
        raise InputError(ERRORS.say("column_taken", name=name))


def _of_one_type(classes: Array) -> Array:
    """Classes of mixed types as text, since a column of a frame has one type."""
    return classes.astype(str) if classes.dtype == object else classes


def _lazy_classes(rule: Decider, frame: nw.LazyFrame[Any], place: int, name: str) -> nw.Expr:
    """An expression for each row's class.

    No row is read here, so a missing score cannot be refused. Its class is missing too.
    """
    scores, stored = nw.nth(place), frame.collect_schema().dtypes()[place]
    if stored.is_decimal() or stored in (nw.Int128, nw.UInt128):
        stored = nw.Float64()
    elif not (stored.is_numeric() or stored == nw.Boolean):
        raise InputError(ERRORS.say("score_type", name=name, stored=stored))
    scale = rule.scale(number_type(stored))
    (edge,), (reachable,) = scale.edges([rule.threshold])
    ranks = rank_of(scores, scale)
    is_missing = ranks.is_null() | ranks.is_nan() if scale.dtype.kind == "f" else ranks.is_null()
    positive, negative = map(nw.lit, _of_one_type(rule.names).tolist())
    is_flagged = (ranks >= edge.item()) & bool(reachable)
    return nw.when(~is_missing).then(nw.when(is_flagged).then(positive).otherwise(negative))
