"""CSV and its relatives. DuckDB reads the rows; the csv module looks at what DuckDB cannot."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from cutline.common.errors import InputError
from cutline.data.readers.column_names import BLANKS, clean, shown
from cutline.data.readers.formats.part import FileReader, SuspectRow
from cutline.data.readers.guessing.header import Row, filled, find_header, totals_cell, units_cell
from cutline.data.readers.limits import MOST_COLUMNS, MOST_LINE_BYTES
from cutline.data.readers.paths import InputFile, decoding, scratch_file, wrong_encoding
from cutline.data.readers.spelling import evident_mark, is_number
from cutline.data.readers.sql import literal
from cutline.text.formats import plural

_SEPARATORS = "\t;,| "  # where two fit equally, the other is more likely to be inside values
_HEAD_LINES, _TAIL_BYTES = 200, 16_384


class DelimitedReader(FileReader):
    def __init__(
        self, given: InputFile, wanted: Sequence[str], separator: str | None = None
    ) -> None:
        super().__init__(given)
        csv.field_size_limit(max(csv.field_size_limit(), MOST_LINE_BYTES))
        self._head = self._first_lines()
        declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', self._head[0], re.IGNORECASE)
        if declared:
            self._head[0] = _line_end(self._head[0]) or "\n"
        choices = separator or (
            declared[1] if declared and declared[1] in _SEPARATORS else _SEPARATORS
        )
        self.separator = max(choices, key=lambda each: self._fit(each, wanted))
        rows = self._parse(self._head, self.separator)
        top, _ = find_header(rows, wanted)
        self._skipped = top + 1
        self._body = [row for row in rows[top + 1 :] if filled(row)]
        if len(self._head) == _HEAD_LINES:
            self._body = self._body[:-1]  # it may end inside a quoted cell
        self.header = self._full_header(rows[top], wanted)
        first = filled(self.header)[0]
        self.names = [
            clean(cell) or (f"column {index + 1}" if index > first and self._is_used(index) else "")
            for index, cell in enumerate(self.header)
        ]
        self.needs_tidying = not self._is_safe_to_skip()

    def scan(self, files: str) -> str:
        columns = ", ".join(f"f{index}: 'VARCHAR'" for index in range(len(self.names)))
        skipped = self._skipped if self.scanned == self.given.path else 1
        return (
            f"read_csv({files}, auto_detect = false, header = false, skip = {skipped}, "
            f"delim = {literal(self.separator)}, quote = '\"', escape = '\"', strict_mode = true, "
            f"compression = 'none', hive_partitioning = false, max_line_size = {MOST_LINE_BYTES}, "
            f"columns = {{{columns}}})"
        )

    def estimated_rows(self) -> int:
        sampled = sum(len(line.encode()) for line in self._head)
        return round(self.given.path.stat().st_size * len(self._body) / sampled)

    def row_numbers(self) -> Iterator[int]:
        return (number for number, _ in self._records(strict=False))

    def tidy(self, scratch: Path) -> None:
        copy, width = scratch_file(scratch), len(self.names)
        with copy.open("w", encoding="utf-8", newline="") as out:
            out.write("header\r\n")  # DuckDB takes the first line break as the kind to expect
            csv.writer(out, delimiter=self.separator).writerows(
                row if len(row) == width else self._fitted(row, number)
                for number, row in self._records(strict=True)
            )
        self.scanned = copy

    def suspect_rows(self) -> list[SuspectRow]:
        found = []
        if (column := units_cell(self._body)) is not None:
            found.append((self._body[0], column, "units or a second header"))
        for row in self._last_rows():
            if (column := totals_cell(row)) is not None:
                found.append((row, column, "totals"))
        distinct = dict.fromkeys(
            SuspectRow(self.names[column], clean(row[column]), what)
            for row, column, what in found
            if column < len(self.names) and clean(row[column]) != self.names[column]
        )
        return list(distinct)

    def decimal_mark(self) -> str | None:
        return self._mark

    @cached_property
    def _mark(self) -> str | None:
        cells = [cell for row in self._body for cell in row]
        with_commas = [cell for cell in cells if "," in cell]
        return evident_mark(cells if with_commas else islice((c for c in cells if "." in c), 50))

    def _first_lines(self) -> list[str]:
        name = self.given.name
        with decoding(name), self.given.path.open(encoding="utf-8-sig", newline="") as text:
            lines = list(islice(iter(lambda: text.readline(MOST_LINE_BYTES), ""), _HEAD_LINES))
        if not any(line.strip(BLANKS + ',;"|') for line in lines):
            raise InputError(f"{name} is empty. Check the export that made it.")
        if 3 * lines[0].count("\0") > len(lines[0]):  # UTF-16 without its mark
            raise wrong_encoding(name)
        for number, line in enumerate(lines, 1):
            if len(line) >= MOST_LINE_BYTES:
                raise self._too_long(number)
        return lines

    def _reader(self, lines: Iterable[str], separator: str, strict: bool = False) -> Any:
        spaced = separator != " " and any(f'{separator} "' in line for line in self._head)
        return csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=strict)

    def _parse(self, lines: Iterable[str], separator: str) -> list[Row]:
        try:
            return list(self._reader(lines, separator))
        except csv.Error as error:
            raise self._too_long(1) from error

    def _fit(self, separator: str, wanted: Sequence[str]) -> tuple[int, float, int]:
        """How well a separator explains the first lines: by names found, then by even rows."""
        if separator != "," and not any(separator in line for line in self._head):
            return (-1, 0, 0)
        rows = self._parse(self._head, separator)
        top, found = find_header(rows, wanted)
        widths = Counter(len(row) for row in rows[top + 1 :] if row)
        width = len(rows[top])
        even = (widths[width] + widths[width + 1] + 1) / (widths.total() + 1)
        is_names = width > 1 and (top == 0 or bool(widths)) and not all(map(is_number, rows[top]))
        if separator == " " and not self._head[0].startswith('"'):
            return (found if found == len(set(wanted)) > 1 else 0, 0, 0)  # spaces are in any text
        # A file with one column splits nowhere, and is then read as if it had commas.
        return (found, round(even, 1) if is_names else 0.1 * (separator == ","), -top)

    def _full_header(self, row: Row, wanted: Sequence[str]) -> list[str]:
        """The header with a cell for each column of the rows below it."""
        header = list(row)
        if not filled(header):
            raise InputError(f"{self.given.name} is empty. Check the export that made it.")
        if len(header) > MOST_COLUMNS:
            raise InputError(
                f"{self.given.name} has {len(header):,} columns, and the limit is "
                f"{MOST_COLUMNS:,}. Give one row for each case and one column for each variable."
            )
        cells = [clean(header[index]) for index in filled(header)]
        counted = cells == [str(number) for number in range(len(cells))]  # pandas' default names
        if all(map(is_number, cells)) and not counted and not set(cells) & set(wanted):
            raise InputError(
                f"{self.given.name} starts with numbers ({shown(self.separator.join(row))}), not "
                "with column names. Add a first line that names the columns."
            )
        if self._has_row_names(len(header)):
            header.insert(0, "")
        while not header[-1].strip(BLANKS) and not self._is_used(len(header) - 1):
            header.pop()
        return header

    def _is_safe_to_skip(self) -> bool:
        """Told to skip lines with mixed ends or stray quotes, DuckDB silently skips rows too."""
        reader = self._reader(self._head, self.separator, strict=True)
        try:
            list(islice(reader, self._skipped))
        except csv.Error:
            return False
        lines = self._head[: reader.line_num]
        return len(set(map(_line_end, lines))) == 1 and not any('"' in line for line in lines[:-1])

    def _has_row_names(self, width: int) -> bool:
        """R's write.table starts each row with a name, and gives that column no header cell."""
        body = self._body
        if not body or any(len(row) != width + 1 for row in body) or not self._is_used(width):
            return False
        # Unquoted decimal commas also make every row one cell too long.
        quoted = self._head[self._skipped].startswith('"')
        return (quoted or self.separator != ",") and len({row[0] for row in body}) == len(body)

    def _is_used(self, column: int) -> bool:
        return any(filled(row[column : column + 1]) for row in self._body)

    def _last_rows(self) -> list[Row]:
        with self.given.path.open("rb") as file:
            file.seek(max(0, self.given.path.stat().st_size - _TAIL_BYTES))
            lines = list(io.StringIO(file.read().decode(errors="replace"), newline=""))[1:]
        rows = (self._parse([line], self.separator)[0] for line in reversed(lines))
        return list(islice(filter(filled, rows), 3))

    def _records(self, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """The rows that DuckDB gives, each with the number of its first line."""
        errors = "strict" if strict else "replace"
        with (
            decoding(self.given.name),
            self.given.path.open(encoding="utf-8-sig", errors=errors, newline="") as text,
        ):
            above = self._reader(text, self.separator)
            for _ in islice(above, self._skipped):
                pass
            reader = self._reader(text, self.separator, strict)
            number = above.line_num + 1
            try:
                for row in reader:
                    if row or len(self.names) == 1:
                        yield number, row
                    number = above.line_num + reader.line_num + 1
            except csv.Error as error:
                if "field limit" in str(error):
                    raise self._too_long(number) from error
                raise InputError(
                    f"A quotation mark in {self.place(number)} is not closed at the end of its "
                    'cell. Write a mark inside a cell as "", and check that the file is whole.'
                ) from error

    def _fitted(self, row: list[str], number: int) -> list[str]:
        width = len(self.names)
        if not filled(row):
            return [""] * width
        if len(row) > width and not filled(row[width:]):
            return row[:width]
        fix = f"Put quotes around cells that contain {self.separator!r}."
        if len(row) < width:
            fix = "Complete or delete that line, and check that the file is not cut short."
        raise InputError(
            f"The header names {plural(width, 'column')}, but {self.place(number)} has "
            f"{plural(len(row), 'cell')}: {shown(self.separator.join(row))}. {fix}"
        )

    def _too_long(self, number: int) -> InputError:
        return InputError(
            f"The row in {self.place(number)} is longer than the limit of {MOST_LINE_BYTES:,} "
            "bytes. Check that the file is a table and that its quotation marks are closed."
        )


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
