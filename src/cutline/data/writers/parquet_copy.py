"""Parquet to Parquet through Arrow, which keeps the types and metadata that DuckDB would change."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.formats.part import FileReader
from cutline.data.writers.output_error_phrases import ERRORS

BATCH_ROWS, _BATCH_BYTES, _DICTIONARY_BYTES = 1 << 17, 1 << 26, 1 << 18
# Spark and Avro trust these over the file's own schema, and would not see the new columns.
_STALE_KEYS = (b"org.apache.spark.sql.parquet.row.metadata", b"parquet.avro.schema", b"avro.schema")


def copy_parquet(table: FileSource, added: Sequence[str], path: Path) -> None:
    """Write the kept rows of the table's files, each beside its row of DuckDB's view `added`."""
    try:
        stored, new = _shared_schema(table), _rows_of(table, "added", 0, 0).rename_columns(added)
        folders = [pa.field(name, pa.string()) for name in table.header[len(stored) :]]
        schema = pa.schema([*stored, *folders, *new.schema], _metadata(stored))
        repeating = _repeating_columns(table.parts[0])
        repeating += [each.name for each in [*folders, *new.schema] if each.type == pa.string()]
        with (
            path.open("wb") as out,
            pq.ParquetWriter(out, schema, use_dictionary=repeating) as writer,
        ):
            _write_while_reading(writer, _joined_batches(table, schema))
    except pa.ArrowException as error:
        raise InputError(ERRORS.say("parquet_copy_failed", name=table.name, error=error)) from error


def _write_while_reading(writer: pq.ParquetWriter, batches: Iterator[pa.Table]) -> None:
    """Arrow encodes on one thread, so the next batch is read meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        batch = next(batches, None)
        while batch is not None:
            written = pool.submit(writer.write_table, batch)
            batch = next(batches, None)
            written.result()


def _joined_batches(table: FileSource, schema: pa.Schema) -> Iterator[pa.Table]:
    start = 0
    with table.guard():
        for old in _kept_batches(table):
            new = _rows_of(table, "added", start, len(old))
            yield pa.Table.from_arrays([*old.columns, *new.columns], schema=schema)
            start += len(old)


def _kept_batches(table: FileSource) -> Iterator[pa.Table]:
    """The rows that meet the conditions, with the columns that folders' names add."""
    rows, first = table.raw.kept, table.parts[0]
    folders = [f"f{index}" for index in range(len(first.names), len(table.names))]
    batches = (each for part in table.parts for each in _batches(part, first))
    if not (rows.keep or folders):
        yield from batches
        return
    rows.unfiltered().select([f"coalesce({rows.keep or True}, false)", *folders]).create("beside")
    start = 0
    for batch in batches:
        is_kept, *cells = _rows_of(table, "beside", start, len(batch)).columns
        start += len(batch)
        if len(
            kept := pa.Table.from_arrays([*batch.columns, *cells], names=table.header).filter(
                is_kept
            )
        ):
            yield kept


def _batches(part: FileReader, first: FileReader) -> Iterator[pa.Table]:
    """Large row groups are split and small ones joined, as each batch has a fixed cost."""
    places, waiting, rows = _places(part, first), [], 0
    with _opened(part) as file:
        # Group by group, since Arrow cannot read a nested dictionary across two.
        for index in range(file.num_row_groups):
            group = file.metadata.row_group(index)
            row_bytes = 8 * group.num_columns + group.total_byte_size // max(1, group.num_rows)
            size = max(1, min(BATCH_ROWS, _BATCH_BYTES // row_bytes))
            for batch in file.iter_batches(size, [index]):
                waiting.append(batch.select(places))
                if (rows := rows + len(batch)) >= size // 2:
                    yield pa.Table.from_batches(waiting)
                    waiting, rows = [], 0
    if rows:
        yield pa.Table.from_batches(waiting)


@contextmanager
def _opened(part: FileReader) -> Iterator[pq.ParquetFile]:
    with pa.OSFile(os.fsencode(part.scanned)) as file:
        # In nanoseconds, Spark's INT96 times would wrap round outside the years 1677 to 2262.
        yield pq.ParquetFile(
            file, buffer_size=1 << 16, pre_buffer=False, coerce_int96_timestamp_unit="us"
        )


def _places(part: FileReader, first: FileReader) -> list[int]:
    """Where a file has each of the first file's columns."""
    if part.names == first.names:
        return list(range(len(first.names)))
    found = {fold(name): index for index, name in enumerate(part.names)}
    return [found[fold(name)] for name in first.names]


def _rows_of(table: FileSource, name: str, start: int, amount: int) -> pa.Table:
    rows = f"FROM {name} WHERE rowid >= {start} AND rowid < {start + amount}"
    query = f"SELECT COLUMNS(lambda name: name <> 'rowid') {rows}"
    with table.guard():
        return table.connection.sql(query).to_arrow_table()


def _shared_schema(table: FileSource) -> pa.Schema:
    """The first file's schema, widened where another's types need it."""
    first, schemas = table.parts[0], []
    for part in table.parts:
        with _opened(part) as file:
            own = file.schema_arrow
        named = zip(_places(part, first), first.header, strict=True)
        schemas.append(pa.schema([own.field(i).with_name(name) for i, name in named], own.metadata))
    if all(each == schemas[0] for each in schemas):  # only then may two columns have one name
        return schemas[0]
    return pa.unify_schemas(schemas, promote_options="permissive")


def _repeating_columns(part: FileReader) -> list[str]:
    """Those worth a dictionary. Trying one on all the others would take half as long again."""
    with _opened(part) as file:
        names = [each.name for each in file.schema_arrow if pa.types.is_dictionary(each.type)]
        groups = map(file.metadata.row_group, range(min(1, file.num_row_groups)))
        chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
        return names + [
            each.path_in_schema
            for each in chunks
            if each.has_dictionary_page
            and each.data_page_offset - each.dictionary_page_offset < _DICTIONARY_BYTES
        ]


def _metadata(stored: pa.Schema) -> dict[bytes, bytes]:
    kept = {key: value for key, value in (stored.metadata or {}).items() if key not in _STALE_KEYS}
    pandas = stored.pandas_metadata or {}
    levels = [each.get("pandas_type") for each in pandas.get("column_indexes", ())]
    if levels and levels not in (["unicode"], ["str"], ["string"], ["object"]):
        # pandas would try to read the new names as numbers or tuples too.
        kept[b"pandas"] = json.dumps(pandas | {"column_indexes": []}).encode()
    return kept
