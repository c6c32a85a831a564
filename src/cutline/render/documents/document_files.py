"""Writing a Word or Excel file, and knowing one that nobody has edited since.

People go on writing in these files, and Office keeps the name of whatever made them. So a file's
properties hold a digest of its other parts, and only a file that still matches it is replaced.
"""

import hashlib
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from cutline.common.types import PathLike
from cutline.data.writers.safe_files import FileKind, atomic_path
from cutline.render.blocks import Block

_PROPERTIES, _BLANK_STAMP = "docProps/core.xml", "cutline:stamp"


def _stamp(package: zipfile.ZipFile) -> bytes:
    parts = [
        (p.filename, p.CRC, p.file_size) for p in package.infolist() if p.filename != _PROPERTIES
    ]
    return f"Cutline {hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}".encode()


def _is_unedited(path: Path) -> bool:
    unreadable = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError)
    with suppress(*unreadable), zipfile.ZipFile(path) as package:
        return _stamp(package) in package.read(_PROPERTIES)
    return False


WORD_FILE = FileKind("an unedited Word file from Cutline", (".docx",), _is_unedited)
EXCEL_FILE = FileKind("an unedited workbook from Cutline", (".xlsx",), _is_unedited)


def document_kind(path: PathLike) -> FileKind | None:
    return {".docx": WORD_FILE, ".xlsx": EXCEL_FILE}.get(Path(path).suffix.lower())


def write_document(
    blocks: Sequence[Block], lang: str, path: PathLike, kind: FileKind, inputs: Iterable[PathLike]
) -> Path:
    from cutline.render.documents.document_parts import document_parts

    if kind is WORD_FILE:
        from cutline.render.documents.word_file import write_word as write
    else:
        from cutline.render.documents.excel_file import write_excel as write

    with atomic_path(path, kind, inputs) as draft:
        write(document_parts(blocks, lang), lang, made := BytesIO(), _BLANK_STAMP)
        with zipfile.ZipFile(made) as package, zipfile.ZipFile(draft, "w") as stamped:
            for part in package.infolist():
                content = package.read(part)
                if part.filename == _PROPERTIES:
                    content = content.replace(_BLANK_STAMP.encode(), _stamp(package))
                stamped.writestr(zipfile.ZipInfo(part.filename), content, zipfile.ZIP_DEFLATED, 1)
    return Path(path).expanduser()
