"""A user's DuckDB relation, run once into a private file so that its size is known."""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb

from cutline.data.options import ReadOptions
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.query_source import QuerySource
from cutline.data.readers.relations import RelationSource
from cutline.data.readers.sql import connect, file_list

_BEYOND_PARQUET = ("HUGEINT", "UHUGEINT")  # these would be rounded to floats


class NoFileAccessError(Exception):
    """The relation's database is not allowed to write files."""


class SpooledSource(QuerySource):
    """Only the `wanted` columns, and those of `where`, can be read."""

    def __init__(self, relation: Any, options: ReadOptions, wanted: Sequence[str]) -> None:
        given = RelationSource(relation, options)
        asked = [*wanted, *(parse_condition(each).column for each in options.where)]
        fields = ["NULL"] * len(given.names)
        for place in map(given.position, asked):
            is_wide = str(relation.types[place]) in _BEYOND_PARQUET
            fields[place] = f"CAST(#{place + 1} AS VARCHAR)" if is_wide else f"#{place + 1}"
        with ExitStack() as resources, given.guard():
            folder = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="cutline-")))
            path = folder / "relation.parquet"
            chosen = relation.project(", ".join(f"{f} AS f{i}" for i, f in enumerate(fields)))
            try:
                chosen.write_parquet(str(path), compression="uncompressed")
            except duckdb.PermissionException:
                raise NoFileAccessError from None
            connection = resources.enter_context(connect(folder / "spill", options.memory))
            self.connection = connection
            scan = f"FROM read_parquet({file_list([path])}, hive_partitioning = false)"
            rows, types = connection.sql(scan), given.raw.stored_types
            super().__init__(given.name, given.names, options, rows, stored_types=types)
            self.is_ordered = given.is_ordered
            self._resources = resources.pop_all()

    def close(self) -> None:
        self._resources.close()
