"""Adding classes to the ends of a CSV file's own lines, which is quicker than rewriting them."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import partial
from gzip import GzipFile
from typing import BinaryIO, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.limits import MOST_LINE_BYTES
from cutline.data.writers.output_error_phrases import ERRORS

_BLOCK_BYTES = 1 << 18
_CODES_AT_ONCE = 2_000_000
_NEWLINE, _QUOTE = b'\n"'


class PlainLines(NamedTuple):
    """A file in which each line is one whole row, and which can be written as it stands."""

    part: DelimitedReader
    lines: int

    def are_rows(self, rows: int) -> bool:
        """Whether DuckDB found the same rows in it."""
        return self.lines == rows and self.part.scanned == self.part.given.path


def plain_lines(table: FileSource, separator: str) -> PlainLines | None:
    """For one file with no filter, whose output has this separator too."""
    part = table.parts[0]
    if type(part) is not DelimitedReader or part.separator != separator:
        return None
    if len(table.parts) > 1 or part.given.partitions or table.conditions:
        return None
    lines, mark = 0, ord(separator)
    with table.guard():
        for block in _blocks_of_lines(part):
            data = np.frombuffer(block, np.uint8)
            ends = np.count_nonzero(data == _NEWLINE)
            # DuckDB lets a row end with spare separators, after which a class would be misplaced.
            is_even = _separators(block, data, mark) == ends * (len(part.names) - 1)
            if not is_even or b"\r" in block or not _is_utf8(block):
                return None
            lines += int(ends)
    return PlainLines(part, lines)


def write_lines(
    table: FileSource,
    part: DelimitedReader,
    classes: Sequence[Sequence[object]],
    out: BinaryIO | GzipFile,
) -> None:
    """Each line with its row of DuckDB's table `codes`, whose columns have these `classes`."""
    # The code of no class, -1, takes the last.
    cells = [np.array([_cell(c, part.separator) for c in (*own, "")], object) for own in classes]
    line_end, waiting = b"%b" * len(cells) + b"\n", np.empty((0, len(cells)), object)
    batches = _batches_of_cells(table, cells)
    for block in _blocks_of_lines(part):
        lines = np.count_nonzero(np.frombuffer(block, np.uint8) == _NEWLINE)
        while len(waiting) < lines:
            waiting = np.concatenate([waiting, next(batches)])
        template = block.replace(b"%", b"%%") if b"%" in block else block
        out.write(template.replace(b"\n", line_end) % tuple(waiting[:lines].ravel().tolist()))
        waiting = waiting[lines:]


def _batches_of_cells(table: FileSource, cells: Sequence[Array]) -> Iterator[Array]:
    size, start = max(_CODES_AT_ONCE // len(cells), 1), 0
    while True:
        with table.guard():
            query = f"FROM codes WHERE rowid >= {start} AND rowid < {start + size}"
            codes = list(table.connection.sql(query).fetchnumpy().values())
        if not len(codes[0]):
            raise InputError(ERRORS.say("changed_meanwhile", name=table.name))
        yield np.column_stack([own[each] for own, each in zip(cells, codes, strict=True)])
        start += size


def _blocks_of_lines(part: DelimitedReader) -> Iterator[bytes]:
    """The lines below the header, each ending in a line feed alone."""
    with part.given.path.open("rb") as file:
        file.seek(3 * (file.read(3) == b"\xef\xbb\xbf"))
        for _ in range(part.layout.skipped_rows):
            file.readline(MOST_LINE_BYTES)
        for start in iter(partial(file.read, _BLOCK_BYTES), b""):
            block = start + file.readline(MOST_LINE_BYTES)
            block = block.replace(b"\r\n", b"\n") if b"\r" in block else block
            yield block if block.endswith(b"\n") else block + b"\n"


def _separators(block: bytes, data: Array, mark: int) -> int:
    """Those outside quotation marks."""
    if b'"' not in block:
        return int(np.count_nonzero(data == mark))
    is_quote = data[(data == mark) | (data == _QUOTE)] == _QUOTE
    return int(np.count_nonzero(~is_quote & ~np.logical_xor.accumulate(is_quote)))


def _is_utf8(block: bytes) -> bool:
    try:
        return block.isascii() or bool(block.decode())
    except UnicodeDecodeError:
        return False


def _cell(name: object, separator: str) -> bytes:
    """With the separator before it."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\r\n").writerow(["", name])
    return text.getvalue().removesuffix("\r\n").encode(errors="replace")
