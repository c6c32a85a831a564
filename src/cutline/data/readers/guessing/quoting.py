"""Quotation marks that do not follow the CSV standard."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from cutline.data.readers.guessing.header import Row
from cutline.data.readers.line_blocks import over_blocks, places_of, quoted_places
from cutline.data.readers.spelling import is_number

_MARK = re.compile(r'\\["\\]|"')


def has_open_quote(lines: bytes) -> bool:
    """Whether one of these has an odd number of marks."""
    if b'"' not in lines:
        return False
    quoted, ends = quoted_places(lines), (mark for mark in "\n\r" if mark.encode() in lines)
    is_open_at_end = quoted[-1] >> np.uint64(63)
    return bool(is_open_at_end) or any((quoted & places_of(lines, end)).any() for end in ends)


def has_escaped_quote(path: Path) -> bool:
    return any(over_blocks(lambda block: b'\\"' in block, path))


def swallows_rows(row: Row, separator: str) -> bool:
    """Whether the lines that a quoted cell joins are each a row, so that its marks are stray."""
    lines = [each.split(separator) for each in re.split("[\r\n]+", separator.join(row)) if each]
    if len(row) < 2 or len(lines) < 2 or any(len(each) != len(lines[0]) for each in lines):
        return False
    if len(lines[0]) < len(row):
        return False
    # Prose may hold separators too, so the lines must also have numbers in the same place. Only
    # tabs are rare enough in it to speak for themselves.
    numbers = [list(map(is_number, column)) for column in zip(*lines, strict=True)]
    if separator == "\t" and not any(map(any, numbers)):
        return True
    may_be_chance = len(lines) == 2 and separator in ",; "
    return sum(2 * sum(column) > len(lines) for column in numbers) > may_be_chance


def with_doubled_quotes(lines: Iterable[str]) -> Iterator[str]:
    """Spark's lines as standard CSV. Only inside quotes is its backslash an escape."""
    is_inside = False

    def standard(found: re.Match[str]) -> str:
        nonlocal is_inside
        if found[0] == '"':
            is_inside = not is_inside
        elif is_inside:
            return found[0][1].replace('"', '""')
        return found[0]

    return (_MARK.sub(standard, line) for line in lines)
