"""Parquet, whose columns already have names and types."""

import re
from collections.abc import Iterator
from pathlib import Path

import duckdb

from cutline.data.readers.column_names import clean
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.part import FileReader
from cutline.data.readers.paths import InputFile, damaged
from cutline.data.readers.sql import Connection, file_list
from cutline.data.readers.stored_types import StoredType, is_zoned


class ParquetReader(FileReader):
    is_text = False
    place_phrase = "row_of"

    def __init__(self, given: InputFile, scratch: Path, connection: Connection) -> None:
        super().__init__(given, scratch)
        file = file_list([given.path])
        try:
            types = connection.sql(f"FROM read_parquet({file}, hive_partitioning = false)").types
            schema = f"SELECT name, num_children, logical_type FROM parquet_schema({file})"
            columns = _top_columns(connection.sql(schema).fetchall())
            self._types = [str(each) for each in types]
            zones = _zones(given.path) if any(map(is_zoned, self._types)) else {}
            counted = connection.sql(f"SELECT num_rows FROM parquet_file_metadata({file})")
            self._rows = int(counted.fetchall()[0][0])
        except duckdb.InterruptException:
            raise
        except (duckdb.Error, ValueError, OSError) as error:
            raise damaged(given.name, ERRORS.say("not_whole_parquet")) from error
        self.header = [name for name, _ in columns]
        self.stored_types = [
            StoredType(
                frozenset([zones[name]] if zones.get(name) else []),
                is_half=logical.startswith("Float16"),
                is_rounded=any(int(n) > 38 for n in re.findall(r"precision=(\d+)", logical)),
            )
            for name, logical in columns
        ]
        self.names = [clean(each) for each in self.header]

    def scan(self, files: str) -> str:
        fields = ", ".join(f"f{index}" for index in range(len(self.names)))
        return f"read_parquet({files}, hive_partitioning = false) AS part({fields})"

    def scan_key(self) -> object:
        # Scanned together, later files would be cast to the first one's types: 0.6 to 1.
        return super().scan_key(), self._types

    def estimated_rows(self) -> int:
        return self._rows

    def row_numbers(self) -> Iterator[int]:
        return iter(range(1, self._rows + 1))


def _zones(path: Path) -> dict[str, str]:
    """Parquet has only UTC. pandas, Polars and Arrow add a schema, which DuckDB ignores."""
    import pyarrow.parquet as pq

    return {
        field.name: field.type.tz for field in pq.read_schema(path) if hasattr(field.type, "tz")
    }


def _top_columns(schema: list[tuple[str, int | None, str | None]]) -> list[tuple[str, str]]:
    """Each column's name as written, and its logical type. A scan would rename a repeated name."""
    columns, nested = [], 0
    for name, children, logical in schema[1:]:
        if nested:
            nested -= 1
        else:
            columns.append((name, logical or ""))
        nested += children or 0
    return columns
