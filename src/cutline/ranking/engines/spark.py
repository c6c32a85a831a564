"""Spark as the engine, in the session that the user's DataFrame belongs to."""

import json
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import narwhals as nw
import numpy as np
from pyspark.errors import PySparkException

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.readers.column_names import clean, find_column
from cutline.data.readers.stored_types import exact_type
from cutline.data.roles import Kind
from cutline.data.validation import no_rows
from cutline.ranking.engines.engine import Engine, Frame, Snapshot, Wanted
from cutline.ranking.ranking_error_phrases import ERRORS

NAME = "the Spark DataFrame"
_EXACT = ("boolean", "tinyint", "smallint", "int", "bigint")
_TYPES = {
    **dict(zip(("bool", "int8", "int16", "int32", "int64"), _EXACT, strict=True)),
    "float32": "float",
    "float64": "double",
    "object": "string",
}


class SparkEngine(Engine):
    name = "in_spark"

    def __init__(self, session: Any) -> None:
        super().__init__()
        self._session = session
        self._is_remote = type(session).__module__.startswith("pyspark.sql.connect")

    def snapshot(self, source: Any, wanted: Wanted) -> Snapshot:
        if source.isStreaming:
            raise InputError(ERRORS.say("streaming"))
        names = [clean(each) for each in source.columns]
        places = {role: find_column(name, names, NAME) for role, (name, _) in wanted.items()}
        # Renamed by position, so that no name of the user's is ever parsed.
        renamed, types = source.toDF(*(f"f{i}" for i in range(len(names)))), source.dtypes
        chosen = renamed.selectExpr(
            *(
                f"{typed(f'f{at}', types[at][1], names[at], wanted[role][1])} AS {role}"
                for role, at in places.items()
            )
        )
        # A cache would be silently recomputed from a source that has changed. A checkpoint is not.
        kept = chosen.checkpoint() if self._has_checkpoint_folder() else chosen.localCheckpoint()
        if kept.isEmpty():
            raise no_rows()
        kept = _without_decimals(kept, wanted)
        spelled = {role: names[at] for role, at in places.items()}
        return Snapshot(self, nw.from_native(kept), spelled, lambda _: None)  # rows have no order

    def _has_checkpoint_folder(self) -> bool:
        if not self._is_remote:
            return bool(self._session.sparkContext.getCheckpointDir())
        try:  # a client cannot read the server's folder, and a lazy checkpoint writes nothing
            self._session.range(0).checkpoint(eager=False)
        except NotImplementedError:
            raise InputError(ERRORS.say("old_spark_connect")) from None
        except PySparkException:
            return False
        return True

    def table(self, columns: Mapping[str, Array]) -> Frame:
        functions = import_module(f"pyspark.sql{'.connect' * self._is_remote}.functions")
        # As a constant, which every version of Spark takes without Python on its executors.
        values = zip(*(each.tolist() for each in columns.values()), strict=True)
        text = functions.lit(json.dumps([dict(zip(columns, row, strict=True)) for row in values]))
        fields = ", ".join(f"{name} {_TYPES[each.dtype.name]}" for name, each in columns.items())
        rows = functions.inline(functions.from_json(text, f"array<struct<{fields}>>"))
        small = self._session.range(0, 1, 1, 1).select(rows)
        return nw.from_native(functions.broadcast(small))

    def select(self, frame: Frame, expressions: list[str]) -> Frame:
        return nw.from_native(frame.to_native().selectExpr(*expressions))

    def entries(
        self, frame: Frame, key: str, arrays: Mapping[str, Array]
    ) -> tuple[Frame, dict[str, str]]:
        # Spark pushes a filter below a projection by copying its expressions, which would double
        # at each level of a search. It leaves alone one that depends on the partition.
        index = f"{key} + 0 * spark_partition_id()"
        return frame, {name: f"{_constant(each)}[{index}]" for name, each in arrays.items()}

    def sample(self, frame: Frame, share: float) -> Frame:
        return nw.from_native(frame.to_native().sample(fraction=share, seed=0))

    def arrays(self, frame: Frame, stage: str) -> dict[str, Array]:
        found = collected(frame.to_native())
        return {name: np.asarray(found[name]) for name in found.column_names}

    def lists(self, frame: Frame, stage: str) -> dict[str, list[Any]]:
        return dict(collected(frame.to_native()).to_pydict())


def collected(frame: Any) -> Any:
    """As an Arrow table. Spark has had `toArrow` only since 4.0."""
    return nw.from_native(frame).collect("pyarrow").to_native()


def _without_decimals(frame: Any, wanted: Wanted) -> Any:
    def narrowed(role: str, stored: str) -> str:
        if not stored.startswith("decimal"):
            return role
        kind = exact_type(role, stored, lambda *figures: frame.selectExpr(*figures).first())
        if kind is None or (kind == "STRING" and wanted[role][1] is not Kind.CATEGORY):
            kind = "BIGINT" if stored.endswith(",0)") and int(stored[8:-3]) <= 18 else "DOUBLE"
        return f"CAST({role} AS {kind}) AS {role}"

    return frame.selectExpr(*(narrowed(*each) for each in frame.dtypes))


def _constant(numbers: Array) -> str:
    kind = "double" if numbers.dtype.kind == "f" else "bigint" if numbers.itemsize == 8 else "int"
    return f"from_json('{json.dumps(numbers.tolist(), separators=(',', ':'))}', 'array<{kind}>')"


def typed(field: str, stored: str, name: str, kind: Kind) -> str:
    """SQL for a column of the type `stored`, as a `Snapshot` holds it."""
    if kind is Kind.DATE:
        if stored in ("date", "timestamp", "timestamp_ntz"):  # in the session's time zone
            return f"unix_date(CAST({field} AS DATE))"
        raise _wrong_type(name, stored, "spark_not_dates", "to_date")
    if stored in _EXACT:
        return field
    if stored in ("float", "double"):
        return f"nanvl({field}, CAST(NULL AS {stored}))"
    if stored.startswith("decimal"):
        return field  # `_without_decimals` narrows it once its values are fixed
    if kind is Kind.CATEGORY:
        return f"CAST({field} AS STRING)"
    if stored == "vector":
        raise _wrong_type(name, stored, "spark_not_numbers", "vector_to_array(...)[1]")
    raise _wrong_type(name, stored, "spark_not_numbers", ".cast('double')")


def _wrong_type(name: str, stored: str, fault: str, fix: str) -> InputError:
    return InputError(ERRORS.say(fault, name=name, type=stored, fix=fix))
