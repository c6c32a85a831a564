"""Copying a table with new columns added, in bounded memory and with every cell as it was."""

import csv
import gzip
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from cutline.common.errors import InputError
from cutline.common.types import PathLike
from cutline.data.columns import fold
from cutline.data.options import ReadOptions
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.formats.json_lines import JsonReader
from cutline.data.readers.formats.parquet import ParquetReader
from cutline.data.readers.paths import first_bytes, scratch_file
from cutline.data.readers.source import ColumnRequest
from cutline.data.readers.sql import file_list, identifier, literal, path_literal
from cutline.data.readers.stored_types import StoredType
from cutline.data.writers.added_columns import Added, Compute, compute_all
from cutline.data.writers.line_copy import plain_lines, write_lines
from cutline.data.writers.output_error_phrases import ERRORS
from cutline.data.writers.safe_files import atomic_path, check_output, spreadsheet_safe
from cutline.data.writers.table_files import format_of, table_kind

_DEFAULT_MEGABYTES = 1_000


def add_columns(
    source: PathLike,
    output: PathLike | None,
    options: ReadOptions,
    requests: Sequence[ColumnRequest],
    compute: Compute,
    inputs: Iterable[PathLike] = (),
    approve: Callable[[], object] = lambda: None,
    plan: Callable[[FileSource], Sequence[ColumnRequest]] | None = None,
) -> int:
    """Write the table with the columns that `compute` makes from each batch, and count its rows.

    With no `output`, CSV goes to standard output. `inputs` are other files not to overwrite.
    `approve` may refuse the whole table after its last batch, before anything is written.
    `plan` gives the columns to read in place of `requests`, once the table's own are known.
    """
    output = None if output == "-" else output
    form = "csv" if output is None else format_of(output)
    budgeted = options.changed(memory=options.memory or f"{_DEFAULT_MEGABYTES}MB")
    wanted = [name for name, _ in requests]
    spell = spreadsheet_safe if form in ("csv", "tsv") else str
    with FileSource(
        os.fspath(source), budgeted, wanted, every_column=True, for_copy=spell
    ) as table:
        table.raw = replace(table.raw, is_blank=None)  # an empty row keeps its place too
        requests = plan(table) if plan else requests
        _allow_for_width(table, options.memory)
        is_parquet_copy = form == "parquet" and _suits_arrow(table)
        if not is_parquet_copy:
            _refuse_wide_decimals(table)
        separator = _separator(table, form)
        plain = plain_lines(table, separator) if form in ("csv", "tsv") else None
        if not plain:
            table.meet_bad_lines()
        if output is None:
            added = compute_all(table, requests, compute, form, plain)
            approve()
            sys.stdout.flush()
            _write_text(table, added, form, sys.stdout.buffer, "utf-8")
            sys.stdout.buffer.flush()
            return added.rows
        inputs = [*table.paths, *inputs]
        kind_with = partial(table_kind, table, form, separator)
        added = compute_all(
            table,
            requests,
            compute,
            form,
            plain,
            lambda new: check_output(output, kind_with(new), inputs),
        )
        approve()
        with atomic_path(output, kind_with(added.names), inputs) as draft:
            if is_parquet_copy:
                from cutline.data.writers.parquet_copy import copy_parquet

                copy_parquet(table, added.names, draft)
            elif form == "parquet":
                _write_rows(table, added.names, form, draft)
            else:
                opener = gzip.open if os.fspath(output).lower().endswith(".gz") else open
                with opener(draft, "wb") as out:
                    _write_text(table, added, form, out, _encoding(table))
        return added.rows


def _allow_for_width(table: FileSource, stated_memory: str | None) -> None:
    """Each of DuckDB's threads reserves up to a megabyte a column, however few the rows."""
    width, connection = len(table.names), table.connection
    ((threads,),) = connection.sql("SELECT current_setting('threads')").fetchall()
    connection.sql(f"SET threads = {min(threads, max(1, _DEFAULT_MEGABYTES // width))}")
    if not stated_memory:
        connection.sql(f"SET memory_limit = '{max(_DEFAULT_MEGABYTES, width)}MB'")


def _suits_arrow(table: FileSource) -> bool:
    """All Parquet, and with neither of the types that DuckDB keeps and Arrow takes for bytes."""
    if not all(isinstance(part, ParquetReader) for part in table.parts):
        return False
    if len(table.parts) > 1 and any(part.added_names for part in table.parts):  # which may differ
        return False
    types = map(str, table.raw.all_rows.source.types)
    return not any(re.search(r"\b(INTERVAL|VARIANT)\b", each) for each in types)


def _refuse_wide_decimals(table: FileSource) -> None:
    """DuckDB reads a decimal of more than 38 digits as a double."""
    if paths := [part.scanned for part in table.parts if isinstance(part, ParquetReader)]:
        query = f"SELECT name FROM parquet_schema({file_list(paths)}) WHERE precision > 38"
        with table.guard():
            found = table.connection.sql(query).limit(1).fetchall()
        if found:
            raise InputError(ERRORS.say("long_decimals", column=found[0][0], name=table.name))


def _write_rows(table: FileSource, added: Sequence[str], form: str, path: Path) -> None:
    """Write each row beside its new cells. CSV gets no header here, since DuckDB renames."""
    old = [f"f{index}" for index in range(len(table.names))]
    if form != "parquet":
        old = [_with_own_zone(table, index) for index in range(len(old))]
    new = [f"a{index}" for index in range(len(added))]
    json_parts = [part for part in table.parts if isinstance(part, JsonReader)]
    with table.guard():
        rows = table.raw.kept
        source = f"({rows.source.sql_query()})"
        if form == "json" and len(json_parts) == len(table.parts):
            objects = " UNION ALL ".join(f"FROM {part.objects()}" for part in json_parts)
            source += f" POSITIONAL JOIN ({objects})"
            fields = _extended_object(added)
            settings = "csv, HEADER false, QUOTE '', ESCAPE ''"
        elif form in ("json", "parquet"):
            named = zip(old + new, [*_keys(table), *added], strict=True)
            fields = ", ".join(f"{field} AS {identifier(name)}" for field, name in named)
            settings = form
        else:
            fields = ", ".join(old + new)
            settings = f"csv, HEADER false, DELIMITER {literal(_separator(table, form))}"
        kept = f"FROM {source} WHERE {rows.keep or True}"
        table.connection.sql(
            f"COPY (SELECT {fields} FROM ({kept}) POSITIONAL JOIN added) "
            f"TO {path_literal(path)} (FORMAT {settings}, USE_TMP_FILE false)"
        )


def _with_own_zone(table: FileSource, index: int) -> str:
    """A column for a text file. In UTC, a zoned time could fall on another day."""
    if not table.raw.stored_types.get(index, StoredType()).zones - {"UTC"}:
        return f"f{index}"
    (raw,) = table.raw.columns([table.names[index]], table.raw.all_rows)
    ahead = f"(epoch_us({raw.value}) - epoch_us(CAST({raw.field} AS TIMESTAMPTZ)))"
    local = raw.value
    if raw.type.endswith("_NS"):
        local = f"make_timestamp_ns(epoch_ns({raw.field}) + {ahead} * 1000)"
    offset = f"strftime(make_timestamp(abs({ahead})), '%H:%M')"
    return f"CAST({local} AS VARCHAR) || if({ahead} < 0, '-', '+') || {offset}"


def _extended_object(added: Sequence[str]) -> str:
    """Add to each object's own text, which keeps its types, nesting and digits."""
    pairs = ", ".join(f"{literal(name)}, a{index}" for index, name in enumerate(added))
    opened = r"regexp_replace(regexp_replace(json, '[\r\n]+', ' ', 'g'), '[\s,]*\}\s*$', '')"
    comma = f"CASE WHEN trim({opened}) = '{{' THEN '' ELSE ',' END"
    return f"{opened} || {comma} || CAST(json_object({pairs}) AS VARCHAR)[2:]"


def _keys(table: FileSource) -> list[str]:
    """Names for formats in which each column needs one of its own."""
    return [
        table.resolve(name) if name else f"column {number}"
        for number, name in enumerate(table.names, 1)
    ]


def _separator(table: FileSource, form: str) -> str:
    """Semicolons stay, since a spreadsheet that wrote them expects them."""
    first = table.parts[0]
    if form == "tsv":
        return "\t"
    return ";" if isinstance(first, DelimitedReader) and first.separator == ";" else ","


def _write_text(
    table: FileSource,
    added: Added,
    form: str,
    out: BinaryIO | gzip.GzipFile,
    encoding: str,
) -> None:
    header = io.StringIO()
    if form != "json" and table.options.header is not False:
        writer = csv.writer(header, delimiter=_separator(table, form), lineterminator="\n")
        writer.writerow([*table.header, *map(spreadsheet_safe, added.names)])
    start = b"" if form == "json" else header.getvalue().encode(encoding)
    if added.line_codes:
        out.write(start)
        write_lines(added.line_codes, out, table.name)
        return
    _write_rows(table, added.names, form, body := scratch_file(table.scratch))
    out.write(start)
    with body.open("rb") as text:
        shutil.copyfileobj(text, out)


def _encoding(table: FileSource) -> str:
    """Excel shows UTF-8 rightly only after a byte-order mark, so its own files get one."""
    marked = first_bytes(table.parts[0].given.path).startswith(b"\xef\xbb\xbf")
    return (
        "utf-8-sig" if marked or fold(table.options.encoding) not in ("utf-8", "utf8") else "utf-8"
    )
