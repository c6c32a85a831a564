"""From what the user typed to plain files that DuckDB can read."""

import codecs
import importlib
import itertools
import re
import shutil
import sys
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, TextIO
from urllib.parse import unquote

from cutline.common.errors import InputError
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.folders import folder_files, pattern_files
from cutline.data.readers.wrong_encoding import decoding

# For each signature: the module that unpacks it, and that module's error for damaged data.
_COMPRESSORS = {
    rb"\x1f\x8b": ("gzip", "BadGzipFile"),
    rb"BZh\d1AY&SY": ("bz2", ""),
    rb"\xfd7zXZ\x00": ("lzma", "LZMAError"),
}
_COUNTER = itertools.count()


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str  # as the user knows it
    partitions: tuple[tuple[str, str], ...] = ()  # from folders with names such as country=KR


def find_inputs(source: str) -> list[InputFile]:
    """The file itself if there is one of that name, else a folder's or a pattern's files."""
    if source == "-":
        return [InputFile(Path("-"), "standard input")]
    if re.match(r"\w\w+://", source):
        raise InputError(ERRORS.say("web_address", source=source))
    if not source.strip() or "\0" in source:
        raise InputError(ERRORS.say("not_a_path", source=source))
    path = Path(source).expanduser() if source.startswith(("~/", "~\\")) else Path(source)
    if path.is_dir():
        root, files = path, folder_files(path)
    elif path.exists():
        return [InputFile(path.absolute(), source)]
    else:
        root = next((each for each in path.parents if each.is_dir()), Path())
        files = pattern_files(root, str(path.relative_to(root)))
    if not files and path.is_dir():
        raise InputError(ERRORS.say("empty_folder", source=source))
    if not files:
        raise InputError(ERRORS.say("no_file", source=source))
    return [
        InputFile(each.absolute(), str(each), _partitions(each.relative_to(root))) for each in files
    ]


def scratch_file(scratch: Path) -> Path:
    return scratch / f"{next(_COUNTER)}.tmp"


def as_plain_file(given: InputFile, scratch: Path) -> InputFile:
    """A file that can be read more than once and is not compressed."""
    if given.path == Path("-"):
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError(ERRORS.say("nothing_piped"))
        given = _copied(sys.stdin.buffer, given, scratch)
    elif not given.path.is_file():
        with given.path.open("rb") as pipe:
            given = _copied(pipe, given, scratch)
    start = first_bytes(given.path)
    for signature, (library, fault) in _COMPRESSORS.items():
        if re.match(signature, start):
            module = importlib.import_module(library)
            try:
                with module.open(given.path) as unpacked:
                    return _copied(unpacked, given, scratch)
            except (EOFError, zlib.error, getattr(module, fault, EOFError)) as error:
                raise damaged(given.name, error) from error
    return given


def as_utf8(given: InputFile, encoding: str, scratch: Path) -> InputFile:
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        return given
    with (
        given.path.open(encoding=encoding, newline="") as text,
        decoding(given.path, given.name, encoding),
    ):
        return replace(given, path=utf8_copy(text, scratch))


def utf8_copy(text: TextIO, scratch: Path) -> Path:
    copy = scratch_file(scratch)
    with copy.open("w", encoding="utf-8", newline="") as out:
        shutil.copyfileobj(text, out)
    return copy


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1_024)


def empty_file(name: str) -> InputError:
    return InputError(ERRORS.say("empty_file", name=name))


def damaged(name: str, cause: object) -> InputError:
    return InputError(ERRORS.say("damaged", name=name, cause=cause))


def _copied(stream: BinaryIO, given: InputFile, scratch: Path) -> InputFile:
    copy = scratch_file(scratch)
    with copy.open("wb") as out:
        shutil.copyfileobj(stream, out, 1 << 20)
    return replace(given, path=copy)


def _partitions(relative: Path) -> tuple[tuple[str, str], ...]:
    pairs = (folder.partition("=") for folder in relative.parts[:-1])
    return tuple(
        (unquote(key), unquote(value).replace("__HIVE_DEFAULT_PARTITION__", ""))
        for key, equals, value in pairs
        if key and equals
    )
