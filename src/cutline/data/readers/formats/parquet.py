"""Parquet, whose columns already have names and types."""

from collections.abc import Iterator
from pathlib import Path

import duckdb

from cutline.data.readers.column_names import clean
from cutline.data.readers.formats.part import FileReader
from cutline.data.readers.paths import InputFile, damaged
from cutline.data.readers.sql import Connection, file_list


class ParquetReader(FileReader):
    is_text = False
    row_word = "row"

    def __init__(self, given: InputFile, scratch: Path, connection: Connection) -> None:
        super().__init__(given, scratch)
        file = file_list([given.path])
        try:
            types = connection.sql(f"FROM read_parquet({file}, hive_partitioning = false)").types
            schema = connection.sql(f"SELECT name, num_children FROM parquet_schema({file})")
            self.header = _top_names(schema.fetchall())
            counted = connection.sql(f"SELECT num_rows FROM parquet_file_metadata({file})")
            self._rows = int(counted.fetchall()[0][0])
        except duckdb.InterruptException:
            raise
        except (duckdb.Error, UnicodeError) as error:
            raise damaged(given.name, "it is not a whole Parquet file") from error
        self._types = [str(each) for each in types]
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


def _top_names(schema: list[tuple[str, int | None]]) -> list[str]:
    """The columns' names as written. A scan would rename the second of two equal ones."""
    names, nested = [], 0
    for name, children in schema[1:]:
        if nested:
            nested -= 1
        else:
            names.append(name)
        nested += children or 0
    return names
