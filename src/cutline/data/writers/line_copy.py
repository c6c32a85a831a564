"""Adding classes to the ends of a CSV file's own lines, which is quicker than rewriting them."""

import codecs
import csv
import io
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from gzip import GzipFile
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import thread_count
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers.file_source import FileSource
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.line_blocks import (
    line_spans,
    over_blocks,
    places_of,
    quoted_places,
    read_span,
    start_below,
)
from cutline.data.readers.paths import first_bytes, scratch_file
from cutline.data.writers.output_error_phrases import ERRORS

_PAD = b"\xff"  # which UTF-8 never has


class PlainLines(NamedTuple):
    """A file in which each line is one whole row, and which can be written as it stands."""

    part: DelimitedReader
    lines: Sequence[int]  # in each block

    def are_rows(self, rows: int) -> bool:
        """Whether DuckDB found the same rows in it."""
        return sum(self.lines) == rows and self.part.scanned == self.part.given.path


def plain_lines(table: FileSource, separator: str) -> PlainLines | None:
    """For one file with no filter, whose output has this separator too."""
    part = table.parts[0]
    if type(part) is not DelimitedReader or part.separator != separator:
        return None
    if len(table.parts) > 1 or part.given.partitions or table.conditions:
        return None

    def count(lines: bytes) -> int | None:
        block = _with_line_feeds(lines)
        ends = _amount(places_of(block, "\n"))
        separators = places_of(block, separator)
        if b'"' in block:
            separators &= ~quoted_places(block)
        # DuckDB lets a row end with spare separators, after which a class would be misplaced.
        is_even = _amount(separators) == ends * (len(part.names) - 1)
        return ends if is_even and b"\r" not in block and _is_utf8(block) else None

    with table.guard():
        counts = over_blocks(count, part.given.path, _first_row(part))
    return None if None in counts else PlainLines(part, cast(list[int], counts))


class LineCodes:
    """Each line's classes, which wait in a scratch file until the whole table is approved."""

    def __init__(self, plain: PlainLines, classes: Sequence[Sequence[str]], scratch: Path) -> None:
        self.plain, self._path = plain, scratch_file(scratch)
        self._cells = [_padded_cells(own, plain.part.separator) for own in classes]
        self._dtype = np.min_scalar_type(-max(map(len, self._cells)))

    def add(self, columns: Sequence[Column]) -> None:
        codes = np.stack([each.values for each in columns], 1, dtype=self._dtype)
        with self._path.open("ab") as file:
            file.write(codes.data)

    def cells(self, first: int, lines: int) -> Array:
        """For each of these lines, a row of the bytes to add, with `_PAD` among them."""
        size = len(self._cells) * self._dtype.itemsize
        stored = read_span(self._path, slice(first * size, (first + lines) * size))
        codes = np.frombuffer(stored, self._dtype).reshape(lines, -1).T
        return np.hstack([own.take(each, 0) for own, each in zip(self._cells, codes, strict=True)])


def write_lines(codes: LineCodes, out: BinaryIO | GzipFile, name: str) -> None:
    """Each line of the table with this name, and its classes."""
    (part, lines), threads = codes.plain, thread_count()
    spans = line_spans(part.given.path, _first_row(part))
    if len(spans) != len(lines):
        raise InputError(ERRORS.say("changed_meanwhile", name=name))

    def extended(span: slice, first: int, amount: int) -> Array:
        block = _with_line_feeds(read_span(part.given.path, span))
        added = codes.cells(first, amount)
        text = np.frombuffer(bytearray(block).replace(b"\n", _PAD * added.shape[1] + b"\n"), "u1")
        starts = np.flatnonzero(text == ord("\n")) - added.shape[1]
        if len(starts) != len(added):
            raise InputError(ERRORS.say("changed_meanwhile", name=name))
        # Any run of that many bytes is one item, so that a line takes one assignment.
        item = np.dtype((np.void, added.shape[1]))
        runs = np.ndarray(len(text) - item.itemsize, item, text, strides=1)
        runs[starts] = added.view(item)[:, 0]
        return text[text != ord(_PAD)] if added.max() == ord(_PAD) else text

    with ThreadPoolExecutor(threads) as workers:
        waiting: deque[Future[Array]] = deque()
        for block in zip(spans, accumulate([0, *lines[:-1]]), lines, strict=True):
            waiting.append(workers.submit(extended, *block))
            if len(waiting) > 2 * threads:
                out.write(waiting.popleft().result().data)
        for each in waiting:
            out.write(each.result().data)


def _padded_cells(classes: Sequence[object], separator: str) -> Array:
    """A row of bytes for each class, and last an empty cell for the code of no class, -1."""
    cells = [_cell(name, separator) for name in (*classes, "")]
    width = max(map(len, cells))
    return np.array([list(each.ljust(width, _PAD)) for each in cells], np.uint8)


def _first_row(part: DelimitedReader) -> int:
    """Its place in the file's bytes."""
    if below := start_below(part.given.path, part.layout.skipped_rows):
        return below
    return len(codecs.BOM_UTF8) * first_bytes(part.given.path).startswith(codecs.BOM_UTF8)


def _with_line_feeds(lines: bytes) -> bytes:
    """With each line ending in a line feed alone."""
    block = lines.replace(b"\r\n", b"\n") if b"\r" in lines else lines
    return block if block.endswith(b"\n") else block + b"\n"


def _amount(bits: Array) -> int:
    return int(np.bitwise_count(bits).sum())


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
