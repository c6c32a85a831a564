"""One file, or the files of a folder or pattern, as one table."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, islice, starmap
from pathlib import Path

from cutline.common.errors import InputError
from cutline.data.columns import Column, fold
from cutline.data.options import ReadOptions
from cutline.data.readers.column_names import clean, fits_pattern
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.fetching import lazy_expression, quick_expression
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.formats.part import FileReader, with_tidy_fallback
from cutline.data.readers.guessing import file_format
from cutline.data.readers.guessing.notation import file_mark
from cutline.data.readers.paths import InputFile, as_plain_file, as_utf8, find_inputs
from cutline.data.readers.query_source import QuerySource
from cutline.data.readers.source import ColumnRequest, refuse_no_header
from cutline.data.readers.sql import Connection, Relation, connect, file_list, literal
from cutline.data.readers.stored_types import StoredType, joined
from cutline.text.formats import listing
from cutline.text.language import current_language
from cutline.text.term_phrases import term_in


class FileSource(QuerySource):
    """`connection` and `scratch`, a private folder, last until the table is closed.

    Some formats are costly to read whole. Given a file's names, `only` says which will be read.
    `for_copy` adds columns for what another format cannot hold, and spells their text.
    """

    def __init__(
        self,
        source: str,
        options: ReadOptions,
        wanted: Sequence[str] = (),
        every_column: bool = False,
        may_lack: Sequence[str] = (),
        only: Callable[[Sequence[str]], Sequence[str]] | None = None,
        for_copy: Callable[[str], str] | None = None,
    ) -> None:
        self._only, self._for_copy = only, for_copy
        self.name, self.options = "standard input" if source == "-" else source, options
        if options.header is False:
            wanted = ()  # no row holds the names
        elif wanted:
            wanted = [*map(str, wanted), *(parse_condition(each).column for each in options.where)]
        with ExitStack() as resources, self.guard():
            inputs = find_inputs(source)
            self.paths = tuple(each.path for each in inputs)
            folder = resources.enter_context(tempfile.TemporaryDirectory(prefix="cutline-"))
            self.scratch = Path(folder)
            self.connection = connect(self.scratch / "spill", options.memory)
            resources.enter_context(self.connection)
            inputs = [as_plain_file(each, self.scratch) for each in inputs]
            # Spark writes an empty file for a partition with no rows, and may compress it.
            inputs = [each for each in inputs if each.path.stat().st_size] or inputs
            self.parts = [self._open_part(each, wanted, every_column) for each in inputs]
            self.header, names = self._all_names(
                [*may_lack, *(name for part in self.parts for name in part.added_names)]
            )
            scan = self._scan(names)
            super().__init__(self.name, names, options, scan, partial(_locate, self.parts))
            first = self.parts[0]
            self.weighted_by = next(filter(None, (p.weighted_by for p in self.parts)), None)
            self.raw = replace(
                self.raw,
                # Where gaps are expected, a row of them is counted like any other.
                is_blank=None if options.drop_missing else first.blank_test(),
                stored_types=_stored_types(self.parts, names),
                may_group_by_points=any(part.may_group_by_points for part in self.parts),
                may_hold_underscores=any(
                    part.may_hold_underscores or part.given.partitions for part in self.parts
                ),
                file_mark=file_mark(first.first_rows),
                suspect_rows=[each for part in self.parts for each in part.suspect_rows],
            )
            self._resources = resources.pop_all()

    def close(self) -> None:
        with self._resources, suppress(OSError, InputError):
            for part in self.parts:
                part.remember_rows()

    def read(self, requests: Sequence[ColumnRequest]) -> list[Column]:
        with self.guard():
            return with_tidy_fallback(lambda: self._fetch(self.raw, requests), self._tidy)

    def relation(self, requests: Sequence[ColumnRequest], filtered: bool = True) -> Relation:
        self.meet_bad_lines()
        return super().relation(requests, filtered)

    def meet_bad_lines(self) -> None:
        """Parse every cell now, where a fault can be mended or explained."""
        if any(part.is_text for part in self.parts):
            with self.guard():
                every_cell = "count(COLUMNS(*))"
                with_tidy_fallback(lambda: self.raw.all_rows.summarise(every_cell), self._tidy)

    def store(self, requests: Sequence[ColumnRequest], name: str) -> None:
        """Make a DuckDB table like `relation`, but in which a missing number may be NaN.

        That takes one pass, unless some number is not plain.
        """

        def create() -> None:
            columns = self.raw.columns([each for each, _ in requests], self.raw.kept)
            pairs = list(zip(columns, (kind for _, kind in requests), strict=True))
            quick = list(starmap(quick_expression, pairs))
            fields = [own or lazy_expression(*pair) for own, pair in zip(quick, pairs, strict=True)]
            self.raw.filled.select(fields).create(name)
            unread = " OR ".join(f"c{place} IS NULL" for place, own in enumerate(quick) if own)
            if unread and self.connection.sql(f"FROM {name} WHERE {unread} LIMIT 1").fetchall():
                self.connection.sql(f"DROP TABLE {name}")
                self.raw.filled.select(list(starmap(lazy_expression, pairs))).create(name)

        with self.guard():
            with_tidy_fallback(create, self._tidy)

    def parse_once(self, names: Sequence[str]) -> None:
        """Read a copy of these columns' cells from now on. No other column can be read after."""
        if not self.parts[0].is_text:
            return
        copy = self.scratch / "cells.parquet"
        fields = f"{self.raw.needed_fields(names)}, {self.raw.is_blank or False} AS blank"

        def write() -> None:
            cells = self.raw.all_rows.source.project(fields)
            cells.write_parquet(str(copy), compression="uncompressed")

        with self.guard():
            with_tidy_fallback(write, self._tidy)
            scan = f"FROM read_parquet({file_list([copy])}, hive_partitioning = false)"
            cells = self.raw.scanning(self.connection.sql(scan))
        self.raw = replace(cells, is_blank="blank") if cells.is_blank else cells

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
            raise InputError(ERRORS.say("unreadable", name=self.name, error=error)) from error

    def _open_part(self, given: InputFile, wanted: Sequence[str], every_column: bool) -> FileReader:
        """The reader for a file's format. Rarer formats are imported when met."""
        has_header = self.options.header
        form = file_format.package_format(given)
        if file_format.is_workbook(given):
            from cutline.data.readers.formats.workbook import SheetReader

            return SheetReader(given, self.scratch, wanted, has_header, self.options.sheet)
        if self.options.sheet is not None:
            raise InputError(ERRORS.say("no_sheets", name=given.name))
        if form:
            return self._open_package(given, form)
        if file_format.is_parquet(given):
            from cutline.data.readers.formats.parquet import ParquetReader

            refuse_no_header(self.options, ERRORS.say("parquet_file", name=given.name))
            return ParquetReader(given, self.scratch, self.connection)
        given = as_utf8(given, self.options.encoding, self.scratch)
        if file_format.is_json(given):
            from cutline.data.readers.formats.json_lines import JsonReader

            refuse_no_header(self.options, ERRORS.say("json_file", name=given.name))
            return JsonReader(given, self.scratch, () if every_column else wanted, self.connection)
        file_format.refuse_arff(given)
        return DelimitedReader(given, self.scratch, wanted, has_header)

    def _open_package(self, given: InputFile, form: str) -> FileReader:
        from cutline.data.readers.formats.statistical.package_file import PackageFile
        from cutline.data.readers.formats.statistical.package_reader import PackageReader

        package = file_format.PACKAGES[form]
        refuse_no_header(self.options, ERRORS.say("package_file", name=given.name, package=package))
        file = PackageFile(given, form, vars(self.options).get("encoding"))  # if it was stated
        self.paths += (file.catalogue,) if file.catalogue else ()
        needed = file.names
        if self._only:
            tested = [parse_condition(each).column for each in self.options.where]
            needed = [*self._only([*file.names, *dict(given.partitions)]), *tested]
        folded = {fold(clean(str(each))) for each in needed}
        return PackageReader(
            file, self.scratch, self.connection, lambda name: fold(name) in folded, self._for_copy
        )

    def _all_names(self, may_lack: Sequence[str]) -> tuple[list[str], list[str]]:
        """The header as written and as tidied: the first file's, then the partition folders'."""
        first = self.parts[0]
        header, names = list(first.header), list(first.names)
        for part in self.parts:
            own, known = set(map(fold, part.names)), set(map(fold, names))
            odd = {n for n in own ^ known if n and not any(fits_pattern(n, p) for p in may_lack)}
            is_sparse = part.omits_missing and first.omits_missing and own & known
            if odd and not is_sparse:
                raise InputError(
                    ERRORS.say(
                        "unlike_parts",
                        first=first.given.name,
                        other=part.given.name,
                        columns=listing(map(repr, sorted(odd))),
                    )
                )
            new = [i for i, name in enumerate(part.names) if name and fold(name) not in known]
            header += [part.header[i] for i in new]
            names += [part.names[i] for i in new]
        for part in self.parts:
            for key, _ in part.given.partitions:
                if fold(key) not in map(fold, names):  # a folder never overrides a real column
                    header.append(key)
                    names.append(key)
        return header, names

    def _scan(self, names: Sequence[str]) -> Relation:
        selects = []
        for _, alike in groupby(self.parts, lambda part: part.scan_key()):
            parts = list(alike)
            fields = ", ".join(f"{each} AS f{i}" for i, each in enumerate(_fields(parts[0], names)))
            selects.append(
                f"SELECT {fields} FROM {parts[0].scan(file_list(each.scanned for each in parts))}"
            )
        if len(selects) > 1 and not any(part.is_text for part in self.parts):
            selects = _with_floats_as_spelt(self.connection, selects)
        return self.connection.sql(" UNION ALL ".join(selects))

    def _tidy(self) -> None:
        for part in self.parts:
            part.tidy()
        self.raw = self.raw.scanning(self._scan(self.names))


def _fields(part: FileReader, names: Sequence[str]) -> list[str]:
    """Where a file has each of the table's columns, which need not be in the same order."""
    if list(part.names) == list(names[: len(part.names)]):
        own = {index: f"f{index}" for index in range(len(part.names))}
    else:
        if max(Counter(fold(each) for each in part.names if each).values()) > 1:
            raise InputError(ERRORS.say("columns_share_name", name=part.given.name))
        found = {fold(name): f"f{index}" for index, name in enumerate(part.names)}
        own = {i: found[fold(name)] for i, name in enumerate(names) if fold(name) in found}
    folders = {fold(key): literal(value) for key, value in part.given.partitions}
    return [
        own.get(i) or folders.get(fold(name), "CAST(NULL AS VARCHAR)")
        for i, name in enumerate(names)
    ]


def _with_floats_as_spelt(connection: Connection, selects: Sequence[str]) -> list[str]:
    """Beside float64 parts, a float32 0.7 becomes 0.7 and not 0.699999988."""
    types = [list(map(str, connection.sql(each).types)) for each in selects]
    has_double = ["DOUBLE" in column for column in zip(*types, strict=True)]

    def field(index: int, stored: str) -> str:
        is_widened = stored == "FLOAT" and has_double[index]
        return f"CAST(CAST(f{index} AS VARCHAR) AS DOUBLE) AS " * is_widened + f"f{index}"

    return [
        f"SELECT {', '.join(starmap(field, enumerate(own)))} FROM ({select})"
        for select, own in zip(selects, types, strict=True)
    ]


def _stored_types(parts: Sequence[FileReader], names: Sequence[str]) -> dict[int, StoredType]:
    if not any(any(each) for part in parts for each in part.stored_types):
        return {}
    own = [dict(zip(map(fold, part.names), part.stored_types, strict=False)) for part in parts]
    return {
        index: joined([each.get(fold(name), StoredType()) for each in own])
        for index, name in enumerate(names)
    }


def _locate(parts: Sequence[FileReader], index: int) -> str:
    """Words for a row. Only a message needs them, so only then are the lines counted."""
    rows = ((part, n) for part in parts for n in part.remembered_rows or part.row_numbers())
    with suppress(OSError, InputError):  # a large temporary copy is gone once the table is closed
        for part, number in islice(rows, index, None):
            return part.place(number)
    names = listing((term_in(part.given.name, current_language()) for part in parts), 1)
    return ERRORS.say("data_row_of", number=index + 1, names=names)
