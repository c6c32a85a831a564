"""The calls to pyreadstat, and what its errors and silences mean."""

import codecs
import mmap
import re
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyreadstat

from cutline.common.errors import InputError
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.statistical.variables import Declaration
from cutline.data.readers.guessing.file_format import PACKAGES
from cutline.data.readers.paths import InputFile, damaged, first_bytes
from cutline.data.readers.wrong_encoding import evident_encoding

_FAILURES = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError)
_OF_ENCODING = re.compile("encoding|codec|character set")
_WESTERN = "ISO-8859-1"  # which gives every byte a letter, so that the bytes can be had back
_SEGMENT = 252  # SPSS stores longer text in parts of this many bytes, each in 32 cells
_CARD = 80  # the length of a record in transport and portable files


class PackageFile:
    """`form` is a key of `PACKAGES`. An `encoding` overrides the one that the file declares."""

    def __init__(self, given: InputFile, form: str, encoding: str | None) -> None:
        self.given, self.form, self.encoding = given, form, encoding
        if form == "por" and encoding:
            raise InputError(ERRORS.say("portable_encoding", name=given.name))
        if encoding and "a".encode(encoding).removeprefix(codecs.BOM_UTF8) != b"a":
            raise self._wrong_encoding(b"")  # none of them writes UTF-16 or its like
        _, self.dictionary = self._parsed(metadataonly=True)
        self._require_one_whole_table()
        self.names: list[str] = self.dictionary.column_names
        self.catalogue = _catalogue_beside(Path(given.name)) if form == "sas7bdat" else None
        self._formats = self._read_catalogue(self.catalogue) if self.catalogue else {}

    def variables(self, names: Sequence[str]) -> Iterator[tuple[str, list[Any], Declaration]]:
        """Each with its cells, in one pass over the file."""
        cells, found = self._parsed(usecols=list(names))
        for name in names:
            display = found.original_variable_types.get(name) or ""
            declared = Declaration(
                PACKAGES[self.form],
                found.readstat_variable_types[name],
                display,
                found.variable_value_labels.get(name)
                or self._formats.get(_format_name(display), {}),
                found.missing_ranges.get(name, ()),
                found.missing_user_values.get(name, ()),
            )
            yield name, cells.pop(name), declared

    def weighted_by(self) -> str | None:
        """The column of SPSS's WEIGHT BY, which pyreadstat does not give.

        The header has its place, counted from 1 in cells of eight bytes.
        """
        if self.form != "sav":
            return None
        header = first_bytes(self.given.path)
        (place,) = struct.unpack_from("<i" if header[64] else ">i", header, 76)
        start = 1
        for name, width in self.dictionary.variable_storage_width.items():
            if start == place:
                return str(name)
            whole, rest = divmod(width - 1, _SEGMENT) if width > 256 else (0, width - 1)
            start += 32 * whole + rest // 8 + 1
        return "?" if place else None

    def _read(self, encoding: str | None, **options: Any) -> tuple[dict[str, list[Any]], Any]:
        if self.form not in ("por", "xport"):
            options["user_missing"] = True
        if encoding:
            options["encoding"] = _iconv_name(encoding)
        read = getattr(pyreadstat, f"read_{self.form}")
        return read(
            self.given.path, output_format="dict", disable_datetime_conversion=True, **options
        )

    def _parsed(self, **options: Any) -> tuple[dict[str, list[Any]], Any]:
        try:
            cells, found = self._read(self.encoding, **options)
        except _FAILURES as error:
            if self.form == "por" or not _OF_ENCODING.search(str(error)):
                raise damaged(self.given.name, error) from error
            sample = b""
            with suppress(*_FAILURES):
                sample = _beyond_ascii(_texts(*self._read(_WESTERN, row_limit=10_000)), _WESTERN)
            raise self._wrong_encoding(sample) from error
        # Stata before version 14 records no encoding, and some writers record a Western one
        # whatever the text is. Korean would then be garbled without any error.
        is_old_stata = self.form == "dta" and not first_bytes(self.given.path).startswith(
            (b"<stata_dta><header><release>118", b"<stata_dta><header><release>119")
        )
        is_western = is_old_stata or re.search("1252|8859", found.file_encoding or "")
        if is_western and not self.encoding:
            sample = _beyond_ascii(_texts(cells, found), "cp1252")
            if evident_encoding(sample):
                raise self._wrong_encoding(sample)
        return cells, found

    def _wrong_encoding(self, sample: bytes) -> InputError:
        fix = ERRORS.say("name_package_encoding")
        if seen := evident_encoding(sample):
            fix = ERRORS.say("package_text_seems", encoding=seen[0], word=seen[1])
        return InputError(ERRORS.say("package_encoding", name=self.given.name, fix=fix))

    def _read_catalogue(self, path: Path) -> Mapping[str, Mapping[Any, str]]:
        encoding = self.encoding and _iconv_name(self.encoding)
        try:
            _, found = pyreadstat.read_sas7bcat(path, encoding=encoding, output_format="dict")
        except _FAILURES as error:
            raise InputError(ERRORS.say("bad_catalogue", name=path, cause=error)) from error
        return {_format_name(name): labels for name, labels in found.value_labels.items()}

    def _require_one_whole_table(self) -> None:
        """The parser stops wherever the file does, in formats that do not count their rows."""
        with (
            self.given.path.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
        ):
            end, is_whole = content[-2 * _CARD :].rstrip(b"\r\n\x1a "), True
            if self.form == "por":
                is_whole = end.endswith(b"Z")
            elif self.form == "dta" and content[:1] == b"<":  # its value labels come last
                is_whole = b"</stata_dta>" in end
            elif self.form == "xport":
                member = b"HEADER RECORD*******MEMB"
                if content.find(member, content.find(member) + 1) > 0:
                    raise InputError(ERRORS.say("several_members", name=self.given.name))
                start = content.find(b"HEADER RECORD*******OBS") + _CARD
                width = sum(self.dictionary.variable_storage_width.values()) or 1
                padding = content[len(content) - (len(content) - start) % width :]
                is_whole = len(content) % _CARD == 0 and not padding.strip(b" \0")
        if not is_whole:
            raise damaged(self.given.name, ERRORS.say("no_proper_end"))


def _iconv_name(encoding: str) -> str:
    name = codecs.lookup(encoding).name.removesuffix("-sig").upper()
    return re.sub("^EUC_", "EUC-", name).replace("ISO8859", "ISO-8859")


def _format_name(display: str) -> str:
    """A SAS format without its width, as its own name cannot end in a digit."""
    return display.upper().rstrip("0123456789.")


def _catalogue_beside(path: Path) -> Path | None:
    """SAS keeps value labels in a file of their own: one of the same name, or the library's."""
    if not path.is_file():
        return None
    beside = {each.name.lower(): each for each in path.parent.iterdir()}
    stem = path.name.lower().partition(".sas7bdat")[0]
    return beside.get(f"{stem}.sas7bcat") or beside.get("formats.sas7bcat")


def _texts(cells: Mapping[str, list[Any]], found: Any) -> Iterator[str]:
    yield from found.column_names
    yield from filter(None, found.column_labels)
    for labels in found.value_labels.values():
        yield from labels.values()
    for name, storage in found.readstat_variable_types.items():
        if storage == "string":
            yield from filter(None, dict.fromkeys(cells.get(name, ())))


def _beyond_ascii(texts: Iterable[str], read_as: str) -> bytes:
    """As the file holds them."""
    return " ".join(each for each in texts if not each.isascii()).encode(read_as, "ignore")
