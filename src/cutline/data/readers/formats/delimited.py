"""CSV and its relatives. DuckDB reads the rows; the csv module looks at what DuckDB cannot."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from cutline.common.errors import InputError
from cutline.data.readers.column_names import shown
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.part import FileReader
from cutline.data.readers.guessing import quoting
from cutline.data.readers.guessing.header import filled
from cutline.data.readers.guessing.text_layout import csv_reader, guess_layout
from cutline.data.readers.limits import MOST_LINE_BYTES, line_too_long
from cutline.data.readers.line_blocks import over_blocks, read_span, start_below
from cutline.data.readers.paths import InputFile, scratch_file
from cutline.data.readers.sql import cleaned, literal
from cutline.data.readers.wrong_encoding import decoding
from cutline.text.formats import plural


class DelimitedReader(FileReader):
    def __init__(
        self,
        given: InputFile,
        scratch: Path,
        wanted: Sequence[str],
        has_header: bool | None,
        separator: str | None = None,
    ) -> None:
        super().__init__(given, scratch)
        self.layout = layout = guess_layout(given, wanted, self.place, separator, has_header)
        self.header, self.names, self.separator = layout.header, layout.names, layout.separator
        self.first_rows, self.suspect_rows = layout.first_rows, layout.suspect_rows
        self.may_group_by_points = self.separator == ";"
        self._is_escaped = False  # a backslash escapes each quotation mark in a cell
        self._is_our_own = separator is not None  # written here, and so quoted rightly
        has_open_quote, self.may_hold_underscores = self._look_at_bytes()
        # Told to skip lines that are not plain, DuckDB skips rows too.
        if not layout.has_plain_top or (has_open_quote and self._has_stray_quotes()):
            self.tidy()

    def scan(self, files: str) -> str:
        columns = ", ".join(f"f{index}: 'VARCHAR'" for index in range(len(self.names)))
        skipped = self.layout.skipped_rows if self.scanned == self.given.path else 1
        return (
            f"read_csv({files}, auto_detect = false, header = false, skip = {skipped}, "
            f"delim = {literal(self.separator)}, quote = '\"', escape = '\"', strict_mode = true, "
            f"compression = 'none', hive_partitioning = false, max_line_size = {MOST_LINE_BYTES}, "
            f"columns = {{{columns}}})"
        )

    def blank_test(self) -> str:
        fields = ", ".join(f"f{index}" for index in range(len(self.names)))
        # The first cell settles nearly every row, and joining all the cells is slow.
        first, joined = cleaned("f0"), cleaned(f"concat({fields})")
        return f"CASE WHEN {first} IS NULL THEN {joined} IS NULL ELSE false END"

    def estimated_rows(self) -> int:
        return round(self.given.path.stat().st_size * self.layout.rows_per_byte)

    def row_numbers(self) -> Iterator[int]:
        return (number for number, _ in self._records(strict=False))

    def tidy(self) -> None:
        if self.scanned != self.given.path:
            return
        try:
            self._copy_rows()
        except InputError as error:
            # Spark's dialect is tried only on a file that the standard one cannot explain.
            self._is_escaped = quoting.has_escaped_quote(self.given.path)
            if not self._is_escaped:
                raise
            try:
                self._copy_rows()
            except InputError:
                raise error from None

    def _look_at_bytes(self) -> tuple[bool, bool]:
        """Whether any line leaves a quotation open, and whether any row has an underscore."""
        path = self.given.path
        below = start_below(path, self.layout.skipped_rows)
        top = quoting.has_open_quote(read_span(path, slice(0, below))), False
        rows = over_blocks(lambda b: (quoting.has_open_quote(b), b"_" in b), path, below)
        quotes, underscores = zip(top, *rows, strict=True)
        return any(quotes), any(underscores)

    def _has_stray_quotes(self) -> bool:
        """DuckDB would take the rows between two stray marks for one cell, with no error."""
        if self._is_our_own:
            return False
        try:
            deque(self._lines(strict=False), maxlen=0)
        except InputError:
            return True
        return False

    def _copy_rows(self) -> None:
        copy, width = scratch_file(self.scratch), len(self.names)
        with copy.open("w", encoding="utf-8", newline="") as out:
            out.write("header\r\n")  # DuckDB takes the first line break as the kind to expect
            csv.writer(out, delimiter=self.separator).writerows(
                row if len(row) == width else self._fitted(row, number)
                for number, row in self._records(strict=True)
            )
        self.scanned = copy

    def _records(self, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """The table's rows, each with the number of its first line.

        An empty line is a row only in a file of one column, as it is for DuckDB.
        """
        is_single = len(self.names) == 1
        for number, row in self._lines(strict):
            if is_single or len(row) > 1 or filled(row):
                yield number, row

    def _lines(self, strict: bool) -> Iterator[tuple[int, list[str]]]:
        errors = "strict" if strict else "replace"
        with (
            decoding(self.given.path, self.given.name),
            self.given.path.open(encoding="utf-8-sig", errors=errors, newline="") as text,
        ):
            lines = quoting.with_doubled_quotes(text) if self._is_escaped else text
            above = csv_reader(lines, self.separator, self.layout.is_spaced)
            list(islice(above, self.layout.skipped_rows))
            reader = csv_reader(lines, self.separator, self.layout.is_spaced, strict)
            number = above.line_num + 1
            try:
                for row in reader:
                    last = above.line_num + reader.line_num
                    if last > number and not self._is_our_own:
                        self._refuse_swallowed(row, number, last)
                    yield number, row
                    number = last + 1
            except csv.Error as error:
                if "field limit" in str(error):
                    raise line_too_long(self.place(number)) from error
                raise InputError(ERRORS.say("open_quote", place=self.place(number))) from error

    def _refuse_swallowed(self, row: list[str], first: int, last: int) -> None:
        if quoting.swallows_rows(row, self.separator):
            raise InputError(ERRORS.say("quote_swallows_rows", place=self.place(first), last=last))

    def _fitted(self, row: list[str], number: int) -> list[str]:
        width = len(self.names)
        if not filled(row):
            return [""] * width
        if len(row) > width and not filled(row[width:]):
            return row[:width]
        fix = ERRORS.say("quote_the_cells", separator=self.separator)
        if len(row) < width:
            fix = ERRORS.say("complete_the_line")
        raise InputError(
            ERRORS.say(
                "ragged_row",
                columns=plural(width, "column"),
                place=self.place(number),
                cells=plural(len(row), "cell"),
                line=shown(self.separator.join(row)),
                fix=fix,
            )
        )
