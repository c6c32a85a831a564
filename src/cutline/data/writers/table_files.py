"""The files that `apply` writes: their format by name, and how to know an earlier one."""

import csv
import io
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cutline.common.errors import InputError
from cutline.common.types import PathLike
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.formats.parquet import ParquetReader
from cutline.data.readers.limits import MOST_LINE_BYTES
from cutline.data.readers.paths import InputFile
from cutline.data.writers.output_error_phrases import ERRORS
from cutline.data.writers.safe_files import FileKind, opening_bytes, spreadsheet_safe

_FORMATS = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
    ".jsonl": "json",
    ".ndjson": "json",
}


def format_of(output: PathLike) -> str:
    name = os.fspath(output).lower()
    form = _FORMATS.get(Path(name.removesuffix(".gz")).suffix)
    if form is None or name.endswith(".parquet.gz"):
        raise InputError(ERRORS.say("unknown_format", output=output))
    return form


def table_kind(table: FileSource, form: str, separator: str, added: Sequence[str]) -> FileKind:
    """An earlier output ends with the same added column. With no header, none can be known."""
    is_named, last = table.options.header is not False or form in ("parquet", "json"), added[-1]

    def matches(path: Path) -> bool:
        row = _first_row(path, table, form, separator)
        return is_named and row[-1:] in ([last], [spreadsheet_safe(last)])

    name = ERRORS.say("table_ending_with" if is_named else "earlier_output", last=last)
    return FileKind(name, (*_FORMATS, ".gz"), matches)


def _first_row(path: Path, table: FileSource, form: str, separator: str) -> list[str]:
    """The columns' names or the first cells, and nothing for a file of another format."""
    with suppress(InputError, ValueError, TypeError, RecursionError, csv.Error):
        if form == "parquet":
            given = InputFile(path, str(path))
            return list(ParquetReader(given, table.scratch, table.connection).header)
        start = opening_bytes(path, MOST_LINE_BYTES).decode("utf-8-sig", errors="replace")
        if form == "json":
            return list(json.loads(start.partition("\n")[0]))
        return next(csv.reader(io.StringIO(start, newline=""), delimiter=separator), [])
    return []
