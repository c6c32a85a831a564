"""Writing files so that neither a failure nor a wrong name loses anything."""

import gzip
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cutline.common.errors import InputError
from cutline.common.types import PathLike
from cutline.data.writers.output_error_phrases import ERRORS
from cutline.text.formats import FORMULA_STARTS

_PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
# Endings that promise a format. Any other, such as .v2 or .out, promises nothing.
_FORMAT_ENDING = re.compile(
    r"\.(csv|tsv|tab|jsonl?|ndjson|parquet|pq|arrow|feather|orc|avro|xls[xmb]?|od[stp]|docx?|pptx?"
    r"|hwpx?|rtf|pdf|html?|md|tex|xml|ya?ml|toml|ipynb|png|svg|jpe?g|gif|tiff?|webp|e?ps|pkl|pickle"
    r"|joblib|np[yz]|h5|rds|rdata|sav|dta|db|duckdb|sqlite|zip|tar|7z|gz|bz2|xz|zst)"
)


class FileKind(NamedTuple):
    """Something that Cutline writes, and how to know an earlier one."""

    name: str  # as in "x.csv is not a rule": one of `KOREAN_TERMS`, or already worded
    endings: tuple[str, ...]  # the usual one first
    matches: Callable[[Path], object]


def check_output(path: PathLike, kind: FileKind, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a name of another format, and any file there but a writable one of this kind."""
    target = Path(path).expanduser()
    with _writing(path):
        if target.is_dir():
            raise InputError(ERRORS.say("is_a_folder", path=path))
        if any(_is_same(target, each) for each in inputs):
            raise InputError(ERRORS.say("is_an_input", path=path))
        if ending := _foreign_ending(target, kind):
            raise InputError(
                ERRORS.say(
                    "foreign_ending",
                    path=path,
                    ending=ending,
                    kind=kind.name,
                    usual=kind.endings[0],
                )
            )
        if not target.exists():
            return
        if not target.is_file():
            raise InputError(ERRORS.say("not_ordinary", path=path))
        # Renaming over a file ignores its permissions, and for root so does os.access.
        if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise InputError(ERRORS.say("read_only", path=path))
        if target.stat().st_size and not kind.matches(target):
            raise InputError(ERRORS.say("other_kind_exists", path=path, kind=kind.name))


@contextmanager
def atomic_path(path: PathLike, kind: FileKind, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """Yield a temporary sibling of `path`, which takes its place if the block succeeds."""
    check_output(path, kind, inputs)
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}{''.join(target.suffixes[-2:])}")
    try:
        with _writing(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def opening_bytes(path: Path, amount: int = 4_096) -> bytes:
    """The start of a file, unpacked if it is gzip."""
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(path) as unpacked:
        return unpacked.read(amount)
    with path.open("rb") as file:
        return file.read(amount)


def spreadsheet_safe(text: str) -> str:
    """Text for a CSV cell that a spreadsheet will show and not run."""
    runs = text.lstrip().startswith(FORMULA_STARTS) and len(text) > 1
    return f"'{text}" if runs and not _PLAIN_NUMBER.fullmatch(text) else text


def _is_same(target: Path, given: PathLike) -> bool:
    with suppress(OSError, ValueError):
        # "-" is standard input, which the shell may have opened from a file.
        found = os.fstat(0) if os.fspath(given) == "-" else Path(given).stat()
        return os.path.samestat(target.stat(), found)
    return False


def _foreign_ending(target: Path, kind: FileKind) -> str | None:
    name = target.name.lower()
    ending = Path(name.removesuffix(".gz") if ".gz" in kind.endings else name).suffix
    return ending if _FORMAT_ENDING.fullmatch(ending) and ending not in kind.endings else None


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(ERRORS.say("unwritable", path=path, error=error)) from error
