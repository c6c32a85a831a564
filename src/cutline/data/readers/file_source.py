"""One file, or the files of a folder or pattern, as one table."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import groupby
from pathlib import Path

import duckdb

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.options import ReadOptions
from cutline.data.readers.column_names import shown
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.formats.part import FileReader
from cutline.data.readers.paths import InputFile, as_plain_file, as_utf8, find_inputs, first_bytes
from cutline.data.readers.query_source import QuerySource, T
from cutline.data.readers.raw_column import RowQuery
from cutline.data.readers.source import ColumnRequest
from cutline.data.readers.sql import Relation, cleaned, connect, file_list, literal
from cutline.text.formats import listing

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class FileSource(QuerySource):
    """`connection` and `scratch`, a private folder, last until the table is closed."""

    def __init__(
        self,
        source: str,
        options: ReadOptions,
        wanted: Sequence[str] = (),
        every_column: bool = False,
    ) -> None:
        self.name, self.options = "standard input" if source == "-" else source, options
        if wanted:
            wanted = [*map(str, wanted), *(parse_condition(each).column for each in options.where)]
        with ExitStack() as resources, self.guard():
            inputs = find_inputs(source)
            self.paths = tuple(each.path for each in inputs)
            self.scratch = Path(
                resources.enter_context(tempfile.TemporaryDirectory(prefix="cutline-"))
            )
            self.connection = resources.enter_context(
                connect(self.scratch / "spill", options.memory)
            )
            # Spark writes an empty file for a partition with no rows.
            inputs = [
                each for each in inputs if len(inputs) == 1 or each.path.stat().st_size
            ] or inputs
            self.parts = [self._open_part(each, wanted, every_column) for each in inputs]
            self._is_tidy = False
            self.header, names = self._all_names()
            super().__init__(
                self.name, names, options, self._scan(names), partial(_locate, self.parts)
            )
            self._resources = resources.pop_all()

    def close(self) -> None:
        with self._resources, suppress(OSError, InputError):
            for part in self.parts:
                if part.given.path.parent == self.scratch:
                    part.remember_rows()

    def estimated_rows(self) -> int:
        """From the files' sizes or footers, without reading their rows."""
        with self.guard():
            return sum(part.estimated_rows() for part in self.parts)

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            with super().guard():
                yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(f"Could not read {self.name}: {error.strerror or error}.") from error

    def _open_part(self, given: InputFile, wanted: Sequence[str], every_column: bool) -> FileReader:
        """Go by content, which standard input has too. Rarer formats are imported when met."""
        given = as_plain_file(given, self.scratch)
        start, suffixes = first_bytes(given.path), Path(given.name.lower()).suffixes[-2:]
        if start.startswith(_WORKBOOK_STARTS):
            from cutline.data.readers.formats.workbook import SheetReader

            return SheetReader(given, wanted, self.options.sheet, self.scratch)
        if self.options.sheet is not None:
            raise InputError(
                f"{given.name} is not a workbook, so it has no sheets. Leave out --sheet."
            )
        if start.startswith(b"PAR1\x15") or (start and suffixes[-1:] == [".parquet"]):
            from cutline.data.readers.formats.parquet import ParquetReader

            return ParquetReader(given, self.connection)
        given = as_utf8(given, self.options.encoding, self.scratch)
        if {".json", ".jsonl", ".ndjson"} & set(suffixes[-1:]) or _JSON_START.match(
            first_bytes(given.path)
        ):
            from cutline.data.readers.formats.json_lines import JsonReader

            return JsonReader(given, () if every_column else wanted, self.connection, self.scratch)
        part = DelimitedReader(given, wanted)
        if part.needs_tidying:
            part.tidy(self.scratch)
        return part

    def _all_names(self) -> tuple[list[str], list[str]]:
        """The header as written and as tidied: the first file's, then the partition folders'."""
        first = self.parts[0]
        header, names = list(first.header), list(first.names)
        for part in self.parts:
            if odd := (set(map(fold, part.names)) ^ set(map(fold, first.names))) - {""}:
                raise InputError(
                    f"{first.given.name} and {part.given.name} do not have the same columns: only "
                    f"one has {listing(map(repr, sorted(odd)))}. Give a pattern that matches "
                    "only the parts of one table."
                )
            for key, _ in part.given.partitions:
                if fold(key) not in map(fold, names):  # a folder never overrides a real column
                    header.append(key)
                    names.append(key)
        return header, names

    def _scan(self, names: Sequence[str]) -> Relation:
        selects = []
        for _, alike in groupby(self.parts, lambda part: part.layout()):
            parts = list(alike)
            fields = ", ".join(f"{each} AS f{i}" for i, each in enumerate(_fields(parts[0], names)))
            selects.append(
                f"SELECT {fields} FROM {parts[0].scan(file_list(each.scanned for each in parts))}"
            )
        return self.connection.sql(" UNION ALL ".join(selects))

    def _attempt(self, work: Callable[[], T]) -> T:
        """Read the files as they are. If DuckDB balks, tidy them or say what is wrong."""
        with self.guard():
            try:
                return work()
            except (duckdb.InvalidInputException, duckdb.ConversionException):
                if self._is_tidy:
                    raise
            self._is_tidy = True
            for part in self.parts:
                part.tidy(self.scratch)
            self._restart(self._scan(self.names))
            return work()

    def parse_once(self, names: Sequence[str]) -> None:
        """Read a copy of these columns' cells from now on. No other column can be read after."""
        if self.parts[0].is_text:
            self._attempt(partial(self._copy_cells, names))

    def _relation(self, requests: Sequence[ColumnRequest]) -> Relation:
        if self.parts[0].is_text:  # so that a bad line is met here, where it can be explained
            self._all.summarise("count(COLUMNS(*))")
        return super()._relation(requests)

    def _copy_cells(self, names: Sequence[str]) -> None:
        used = {*map(self.position, [*names, *(each.column for each in self._conditions)])}
        used |= {self._nearest(each.column) for part in self.parts for each in part.suspect_rows()}
        fields = [f"{f'f{i}' if i in used else 'NULL'} AS f{i}" for i in range(len(self.names))]
        copy = self.scratch / "cells.parquet"
        cells = self._all.source.project(
            ", ".join([*fields, f"{self._blank_test() or False} AS blank"])
        )
        cells.write_parquet(str(copy), compression="uncompressed")
        self._restart(
            self.connection.sql(
                f"FROM read_parquet({file_list([copy])}, hive_partitioning = false)"
            )
        )

    def _blank_test(self) -> str | None:
        if not isinstance(self.parts[0], DelimitedReader):
            return None
        if "blank" in self._all.source.columns:
            return "blank"
        fields = [f"f{index}" for index in range(len(self.parts[0].names))]
        # The first cell settles nearly every row, and joining all the cells is slow.
        first, joined = cleaned("f0"), cleaned(f"concat({', '.join(fields)})")
        return f"CASE WHEN {first} IS NULL THEN {joined} IS NULL ELSE false END"

    def _file_mark(self) -> str | None:
        return self.parts[0].decimal_mark()

    def _filter(self) -> RowQuery:
        rows = super()._filter()
        suspect_rows = [each for part in self.parts for each in part.suspect_rows()]
        for suspect in suspect_rows:
            test = f"{cleaned(f'f{self._nearest(suspect.column)}')} = {literal(suspect.cell)}"
            (amount,) = self._all.meeting(test).summarise("count(*)")
            alike = sum(each.cell == suspect.cell for each in suspect_rows)
            if amount <= alike and (found := rows.meeting(test).nth(0)):
                condition = shown(f"{suspect.column} != {suspect.cell}")
                raise InputError(
                    f"There is a row of {suspect.holds} in {self._all.locate(found[0])}: it has "
                    f"{shown(suspect.cell)}. Delete that row"
                    + (f", or pass --where {condition}." if suspect.column else ".")
                )
        return rows

    def _nearest(self, name: str) -> int:
        folded = [fold(each) for each in self.names]
        return folded.index(fold(name)) if fold(name) in folded else 0


def _fields(part: FileReader, names: Sequence[str]) -> list[str]:
    """Where a file has each of the table's columns, which need not be in the same order."""
    if list(part.names) == list(names[: len(part.names)]):
        own = {index: f"f{index}" for index in range(len(part.names))}
    else:
        if max(Counter(fold(each) for each in part.names if each).values()) > 1:
            raise InputError(f"Two columns of {part.given.name} have one name. Rename one of them.")
        found = {fold(name): f"f{index}" for index, name in enumerate(part.names)}
        own = {i: found[fold(name)] for i, name in enumerate(names) if fold(name) in found}
    folders = {fold(key): literal(value) for key, value in part.given.partitions}
    return [
        own.get(i) or folders.get(fold(name), "CAST(NULL AS VARCHAR)")
        for i, name in enumerate(names)
    ]


def _locate(parts: Sequence[FileReader], index: int) -> str:
    """Words for a row. Only a message needs them, so only then are the lines counted."""
    left = index
    with suppress(OSError, InputError):  # a large temporary copy is gone once the table is closed
        for part in parts:
            for number in part.remembered_rows or part.row_numbers():
                if not left:
                    return part.place(number)
                left -= 1
    return f"data row {index + 1:,} of {listing((part.given.name for part in parts), 1)}"
