"""Reading a small table that has been through a spreadsheet."""

import codecs
import io
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import webencodings

from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.answer_reader import bare
from cutline.common.errors import InputError, SeveralSheetsError
from cutline.data.readers.column_names import clean
from cutline.data.readers.formats.delimited import DelimitedReader
from cutline.data.readers.guessing.file_format import is_workbook
from cutline.data.readers.guessing.header import filled
from cutline.data.readers.paths import InputFile, utf8_copy
from cutline.data.readers.wrong_encoding import wrong_encoding

UNDECODED = "\ufffd"
_BAD_BYTE = f"{UNDECODED}\ufdd0"  # the second is a noncharacter, which no pool's own text has
_MARKED_BYTES = {0xDC00 + byte: f"{_BAD_BYTE}{byte:02x}" for byte in range(0x80, 0x100)}
_OF_SPREADSHEETS = ("utf-8", "cp949", "cp1252")


class ReturnedTable(NamedTuple):
    path: Path
    encoding: str
    names: Sequence[str]
    rows: list[list[str]]  # each has a cell for each name
    places: list[str]  # the words for each row


def folder_encoding(labelling: Labelling) -> str:
    """The one that was last named for batches, or else for the pool."""
    options, remembered = labelling.options, labelling.state.labelling
    if options.batch_encoding and _extends_ascii(options.batch_encoding):
        remembered["batch_encoding"] = options.batch_encoding
    of_pool = options.encoding if _extends_ascii(options.encoding) else "utf-8"
    return options.batch_encoding or str(remembered.get("batch_encoding", of_pool))


def read_returned(
    path: Path, wanted: Sequence[str], encoding: str, sheet: str | None = None
) -> ReturnedTable:
    """A byte that is not of the encoding is marked `UNDECODED`, as most cells do not matter."""
    given = InputFile(path, str(path))
    with tempfile.TemporaryDirectory(prefix="cutline-") as folder:
        scratch = Path(folder)
        if is_workbook(given):
            from cutline.data.readers.formats.workbook import SheetReader

            reader: DelimitedReader = SheetReader(given, scratch, wanted, True, sheet)
        else:
            reader = DelimitedReader(_as_text(given, encoding, scratch), scratch, wanted, True)
        records = zip(reader.row_numbers(), reader._records(strict=True), strict=False)
        found = [(number, row) for number, (_, row) in records if filled(row)]
    width = len(reader.names)
    rows = [[*row[:width], *[""] * (width - len(row))] for _, row in found]
    return ReturnedTable(path, encoding, reader.names, rows, [reader.place(n) for n, _ in found])


def read_each_sheet(path: Path, wanted: Sequence[str], encoding: str) -> list[ReturnedTable]:
    """Labellers may have shared a batch out among a workbook's sheets."""
    try:
        return [read_returned(path, wanted, encoding)]
    except SeveralSheetsError as error:
        return [read_returned(path, wanted, encoding, each) for each in error.sheets]


def spellings(words: Iterable[str], encoding: str) -> dict[str, str]:
    """Each word, by what its bytes come to in a file that is read in this encoding.

    No file's encoding is guessed. A cell that has the very bytes of a known word is that word.
    """
    known, found = set(words), dict[str, set[str]]()
    for word in (each for each in known if not each.isascii()):
        for saved_in in _OF_SPREADSHEETS:
            with suppress(UnicodeError):
                found.setdefault(clean(_decoded(word.encode(saved_in), encoding)), set()).add(word)
    return {text: min(of) for text, of in found.items() if len(of) == 1 and text not in known}


def label_cells(table: ReturnedTable, column: int, labelling: Labelling) -> list[str]:
    """With the words that this audit knows as they were typed, in any usual encoding.

    In a file that is not of its encoding, any other word beyond ASCII is marked `UNDECODED`.
    """
    words = {*labelling.reader.words(), *map(str, labelling.state.answers.values())}
    spelled = spellings(words, table.encoding)
    is_garbled = any(_BAD_BYTE in cell for row in (table.names, *table.rows) for cell in row)

    def typed(cell: str) -> str:
        word = spelled.get(cell) or spelled.get(bare(cell), cell)
        is_sure = not is_garbled or word.isascii() or not words.isdisjoint((word, bare(word)))
        return word if is_sure else f"{UNDECODED}{word}"

    return [typed(clean(row[column])) for row in table.rows]


def misread(path: Path, encoding: str) -> InputError:
    if codecs.lookup(encoding).name != "utf-8":
        return InputError(ERRORS.say("not_in_encoding", path=path, encoding=encoding))
    return InputError(f"{wrong_encoding(path, str(path))} {ERRORS.say('batch_encoding')}")


def _extends_ascii(encoding: str) -> bool:
    """UTF-16 does not. Its files say so themselves, and it would garble every other."""
    return "a".encode(encoding) == b"a"


def _decoded(content: bytes, encoding: str) -> str:
    named = webencodings.Encoding(encoding, codecs.lookup(encoding))
    text: str = webencodings.decode(content, named, "surrogateescape")[0]
    return text.translate(_MARKED_BYTES)


def _as_text(given: InputFile, encoding: str, scratch: Path) -> InputFile:
    try:
        text = _decoded(given.path.read_bytes(), encoding)
    except UnicodeError:
        raise misread(given.path, encoding) from None
    if "\0" in text[:16]:  # UTF-16 with no mark, in which not even the header can be found
        raise misread(given.path, encoding)
    return replace(given, path=utf8_copy(io.StringIO(text, newline=""), scratch))
