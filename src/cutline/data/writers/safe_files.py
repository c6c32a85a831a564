"""Writing files so that a failure loses nothing."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cutline.common.errors import InputError
from cutline.common.types import PathLike

_PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


@contextmanager
def atomic_path(path: PathLike, *, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """Yield a temporary sibling of `path`, which takes its place if the block succeeds."""
    target = Path(path).expanduser()
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    if target.exists() and any(Path(each).exists() and target.samefile(each) for each in inputs):
        raise InputError(f"{path} is an input, and is never overwritten. Choose another name.")
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not an ordinary file. Give the name of a file to write.")
    target = target.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}{''.join(target.suffixes[-2:])}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: PathLike, text: str, *, inputs: Iterable[PathLike] = ()) -> None:
    with atomic_path(path, inputs=inputs) as draft:
        draft.write_text(text, encoding="utf-8")


def spreadsheet_safe(text: str) -> str:
    """Text for a CSV cell that a spreadsheet will show and not run."""
    runs = text.lstrip().startswith(("=", "+", "-", "@")) and len(text) > 1
    return f"'{text}" if runs and not _PLAIN_NUMBER.fullmatch(text) else text
