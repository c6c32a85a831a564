"""Adding classes to the ends of a CSV file's own lines, which is quicker than rewriting them."""

import codecs
import csv
import io
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from gzip import GzipFile
from itertools import zip_longest
from typing import BinaryIO, NamedTuple, cast

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import thread_count
from cutline.common.types import Array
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
from cutline.data.readers.paths import first_bytes
from cutline.data.writers.output_error_phrases import ERRORS

_BLOCKS_AT_ONCE = 16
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


def write_lines(
    table: FileSource,
    plain: PlainLines,
    classes: Sequence[Sequence[object]],
    out: BinaryIO | GzipFile,
) -> None:
    """Each line with its row of DuckDB's table `codes`, whose columns have these `classes`."""
    part, threads = plain.part, thread_count()
    cells = [_padded_cells(own, part.separator) for own in classes]
    spans = line_spans(part.given.path, _first_row(part))

    def extended(span: slice, codes: Array) -> Array:
        block = _with_line_feeds(read_span(part.given.path, span))
        added = np.hstack([own.take(each, 0) for own, each in zip(cells, codes, strict=True)])
        text = np.frombuffer(bytearray(block).replace(b"\n", _PAD * added.shape[1] + b"\n"), "u1")
        starts = np.flatnonzero(text == ord("\n")) - added.shape[1]
        if len(starts) != len(added):
            raise InputError(ERRORS.say("changed_meanwhile", name=table.name))
        # Any run of that many bytes is one item, so that a line takes one assignment.
        item = np.dtype((np.void, added.shape[1]))
        runs = np.ndarray(len(text) - item.itemsize, item, text, strides=1)
        runs[starts] = added.view(item)[:, 0]
        return text[text != ord(_PAD)] if added.max() == ord(_PAD) else text

    with ThreadPoolExecutor(threads) as workers:
        waiting: deque[Future[Array]] = deque()
        for span, codes in zip_longest(spans, _codes_by_block(table, plain.lines)):
            if span is None or codes is None:
                raise InputError(ERRORS.say("changed_meanwhile", name=table.name))
            waiting.append(workers.submit(extended, span, codes))
            if len(waiting) > 2 * threads:
                out.write(waiting.popleft().result().data)
        for each in waiting:
            out.write(each.result().data)


def _codes_by_block(table: FileSource, lines: Sequence[int]) -> Iterator[Array]:
    """(columns, lines) for each block. A query fetches those of several blocks."""
    bounds = np.cumsum([0, *lines])
    for first in range(0, len(lines), _BLOCKS_AT_ONCE):
        ends = bounds[first : first + _BLOCKS_AT_ONCE + 1]
        with table.guard():
            query = f"FROM codes WHERE rowid >= {ends[0]} AND rowid < {ends[-1]}"
            codes = np.stack(list(table.connection.sql(query).fetchnumpy().values()))
        yield from np.split(codes, ends[1:-1] - ends[0], axis=1)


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
