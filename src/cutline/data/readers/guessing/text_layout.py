"""The layout of a delimited file, from its first and last lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from cutline.common.errors import InputError
from cutline.data.readers.column_names import BLANKS, clean, shown
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.guessing.header import (
    HEAD_ROWS,
    Row,
    filled,
    find_header,
    is_like_the_rows,
)
from cutline.data.readers.guessing.suspect_rows import SuspectRow, find_suspect_rows
from cutline.data.readers.limits import MOST_COLUMNS, MOST_LINE_BYTES, line_too_long
from cutline.data.readers.paths import InputFile, empty_file
from cutline.data.readers.spelling import is_number
from cutline.data.readers.wrong_encoding import decoding, wrong_encoding

_SEPARATORS = "\x01\t;,| "  # where two fit equally, the other is more likely to be inside values
_TAIL_BYTES = 16_384


class TextLayout(NamedTuple):
    separator: str
    is_spaced: bool  # a space stands between the separator and an opening quotation mark
    skipped_rows: int  # the header and everything above it
    has_plain_top: bool  # the skipped rows have one kind of line end, and no stray quotes
    header: list[str]  # as written, with a cell for each column
    names: list[str]
    first_rows: list[Row]
    suspect_rows: list[SuspectRow]
    rows_per_byte: float


def guess_layout(
    given: InputFile,
    wanted: Sequence[str],
    place: Callable[[int], str],
    separator: str | None,
    has_header: bool | None = None,
) -> TextLayout:
    """`wanted` are the columns that the user named, and `place` gives the words for a line.

    `has_header` is None unless the user said.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MOST_LINE_BYTES))
    head = _first_lines(given, place)
    choices = _SEPARATORS
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', head[0], re.IGNORECASE):
        head[0] = _line_end(head[0]) or "\n"
        choices = declared[1] if declared[1] in _SEPARATORS else _SEPARATORS
    fit = partial(_bare_fit, head) if has_header is False else partial(_fit, head, wanted=wanted)
    try:
        separator = separator or max(choices, key=fit)
        is_spaced = _is_spaced(head, separator)
        rows = list(csv_reader(head, separator, is_spaced))
    except csv.Error as error:
        raise line_too_long(place(1)) from error
    if has_header is False:
        skipped = next((index for index, row in enumerate(rows) if len(row) > 1 or filled(row)), 0)
        widths = Counter(
            len(row) for row in rows if filled(row)
        )  # Spark's escapes may split a cell
        top = max(rows, key=lambda row: widths[len(row)] * bool(filled(row)))
    else:
        skipped = find_header(rows, wanted)[0] + 1
        top = rows[skipped - 1]
    body = [row for row in rows[skipped:] if filled(row)]
    is_whole = len(head) < HEAD_ROWS
    if not is_whole:
        body = body[:-1]  # it may end inside a quoted cell
    _check_size(top, given.name)
    header = list(top)
    if has_header is False:
        header = [str(number) for number in range(1, len(top) + 1)]
    elif has_header is None and is_like_the_rows(top, body, wanted):
        raise _no_header(given.name, separator.join(top))
    elif separator == " " and top[0] == "#" and body and len(body[0]) < len(top):
        del header[0]  # numpy.savetxt writes its header as a comment
    elif body and _has_row_names(body, len(header), separator, head[skipped]):
        header.insert(0, "")
    while not header[-1].strip(BLANKS) and not _is_used(body, len(header) - 1):
        if not is_whole and all(len(row) >= len(header) for row in body):
            break  # a later row may fill it
        header.pop()
    first = filled(header)[0]
    names = [
        clean(cell) or (f"column {index + 1}" if index > first and _is_used(body, index) else "")
        for index, cell in enumerate(header)
    ]
    return TextLayout(
        separator=separator,
        is_spaced=is_spaced,
        skipped_rows=skipped,
        has_plain_top=_has_plain_top(head, skipped, separator, is_spaced),
        header=header,
        names=names,
        first_rows=body,
        suspect_rows=find_suspect_rows(names, body, _last_rows(given.path, separator, is_spaced)),
        rows_per_byte=len(body) / sum(len(line.encode()) for line in head),
    )


def csv_reader(lines: Iterable[str], separator: str, is_spaced: bool, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=strict)


def _first_lines(given: InputFile, place: Callable[[int], str]) -> list[str]:
    with (
        decoding(given.path, given.name),
        given.path.open(encoding="utf-8-sig", newline="") as text,
    ):
        lines = list(islice(iter(lambda: text.readline(MOST_LINE_BYTES), ""), HEAD_ROWS))
    if not any(line.strip(BLANKS + ',;"|') for line in lines):
        raise empty_file(given.name)
    if 3 * lines[0].count("\0") > len(lines[0]):  # UTF-16 without its mark
        raise wrong_encoding(given.path, given.name)
    for number, line in enumerate(lines, 1):
        if len(line) >= MOST_LINE_BYTES:
            raise line_too_long(place(number))
    return lines


def _last_rows(path: Path, separator: str, is_spaced: bool) -> list[Row]:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        lines = list(io.StringIO(file.read().decode(errors="replace"), newline=""))[1:]
    rows = (next(csv_reader([line], separator, is_spaced)) for line in reversed(lines))
    return list(islice(filter(filled, rows), 3))


def _is_spaced(head: Sequence[str], separator: str) -> bool:
    return separator != " " and any(f'{separator} "' in line for line in head)


def _fit(head: Sequence[str], separator: str, wanted: Sequence[str]) -> tuple[int, float, int]:
    """How well a separator explains the first lines: by names found, then by even rows."""
    if separator != "," and not any(separator in line for line in head):
        return (-1, 0, 0)
    rows = list(csv_reader(head, separator, _is_spaced(head, separator)))
    top, found = find_header(rows, wanted)
    widths = Counter(len(row) for row in rows[top + 1 :] if row)
    width = len(rows[top])
    even = (widths[width] + widths[width + 1] + 1) / (widths.total() + 1)
    is_names = width > 1 and (top == 0 or bool(widths)) and not all(map(is_number, rows[top]))
    if separator == " " and not head[0].startswith('"'):
        return (found if found == len(set(wanted)) > 1 else 0, 0, 0)  # spaces are in any text
    # A file with one column splits nowhere, and is then read as if it had commas.
    return (found, round(even, 1) if is_names else 0.1 * (separator == ","), -top)


def _bare_fit(head: Sequence[str], separator: str) -> tuple[int, float, int]:
    """As `_fit`, for a file with no header: by even rows alone."""
    rows = [row for row in csv_reader(head, separator, _is_spaced(head, separator)) if filled(row)]
    if not rows or len(rows[0]) < 2 or (separator == " " and not all(map(is_number, rows[0]))):
        return (0, 0.1 * (separator == ","), 0)
    return (0, round(sum(len(row) == len(rows[0]) for row in rows) / len(rows), 1), 0)


def _check_size(row: Row, name: str) -> None:
    if not filled(row):
        raise empty_file(name)
    if len(row) > MOST_COLUMNS:
        raise InputError(
            ERRORS.say("too_many_columns", name=name, columns=len(row), most=MOST_COLUMNS)
        )


def _no_header(name: str, line: str) -> InputError:
    return InputError(ERRORS.say("no_header", name=name, line=shown(line)))


def _has_row_names(body: Sequence[Row], width: int, separator: str, first_line: str) -> bool:
    """R's write.table starts each row with a name, and gives that column no header cell."""
    if any(len(row) != width + 1 for row in body) or not _is_used(body, width):
        return False
    # Unquoted decimal commas also make every row one cell too long.
    is_quoted = first_line.startswith('"')
    return (is_quoted or separator != ",") and len({row[0] for row in body}) == len(body)


def _is_used(body: Sequence[Row], column: int) -> bool:
    return any(filled(row[column : column + 1]) for row in body)


def _has_plain_top(head: Sequence[str], rows: int, separator: str, is_spaced: bool) -> bool:
    reader = csv_reader(head, separator, is_spaced, strict=True)
    try:
        list(islice(reader, rows))
    except csv.Error:
        return False
    lines = head[: reader.line_num]
    return len(set(map(_line_end, lines))) <= 1 and not any('"' in line for line in lines[:-1])


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
