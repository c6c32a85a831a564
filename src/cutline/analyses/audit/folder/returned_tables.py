"""Reading a small table that has been through a spreadsheet."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.guessing.file_format import is_workbook
from cutline.data.readers.guessing.header import filled
from cutline.data.readers.paths import InputFile, utf8_copy
from cutline.data.readers.wrong_encoding import wrong_encoding

UNDECODED = "\ufffd"


class ReturnedTable(NamedTuple):
    path: Path
    encoding: str
    names: Sequence[str]
    rows: list[list[str]]  # each has a cell for each name
    places: list[str]  # the words for each row


def read_returned(path: Path, wanted: Sequence[str], encoding: str) -> ReturnedTable:
    """Bytes that are not of the encoding become `UNDECODED`, as most cells do not matter."""
    given = InputFile(path, str(path))
    with tempfile.TemporaryDirectory(prefix="cutline-") as folder:
        scratch = Path(folder)
        if is_workbook(given):
            from cutline.data.readers.formats.workbook import SheetReader

            reader: DelimitedReader = SheetReader(given, scratch, wanted, True, None)
        else:
            reader = DelimitedReader(_decoded(given, encoding, scratch), scratch, wanted, True)
        records = zip(reader.row_numbers(), reader._records(strict=True), strict=False)
        found = [(number, row) for number, (_, row) in records if filled(row)]
    width = len(reader.names)
    rows = [[*row[:width], *[""] * (width - len(row))] for _, row in found]
    return ReturnedTable(path, encoding, reader.names, rows, [reader.place(n) for n, _ in found])


def misread(path: Path, encoding: str) -> InputError:
    cause = wrong_encoding(path, str(path), encoding.upper())
    return InputError(f"{cause} {ERRORS.say('batch_encoding')}")


def _decoded(given: InputFile, encoding: str, scratch: Path) -> InputFile:
    try:
        with given.path.open(encoding=encoding, errors="replace", newline="") as text:
            copy = utf8_copy(text, scratch)
    except UnicodeError:
        raise misread(given.path, encoding) from None
    with copy.open("rb") as file:
        if b"\0" in file.read(16):  # UTF-16, in which not even the header can be found
            raise misread(given.path, encoding)
    return replace(given, path=copy)
