"""Writing a table of numbers as CSV."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from cutline.common.types import Array, PathLike
from cutline.data.readers.sql import connect, path_literal, translating
from cutline.data.writers.safe_files import FileKind, atomic_path


def write_numbers(
    columns: Mapping[str, Array], path: PathLike | None, kind: FileKind, inputs: Iterable[PathLike]
) -> None:
    """To `path`, or to standard output. Numbers keep every digit, and undefined ones are empty."""
    if path is not None:
        with atomic_path(path, kind, inputs) as draft:
            _write(columns, draft, str(path))
        return
    with tempfile.TemporaryDirectory(prefix="cutline-") as folder:
        _write(columns, draft := Path(folder, "table.csv"), "the table")
        with draft.open(encoding="utf-8") as text:
            shutil.copyfileobj(text, sys.stdout)


def _write(columns: Mapping[str, Array], draft: Path, name: str) -> None:
    # Only whole thresholds beyond 64 bits are objects; as text they keep their digits.
    plain = {
        key: each.astype(str) if each.dtype == object else each for key, each in columns.items()
    }
    with translating(name), connect() as connection:
        connection.register("numbers", plain)
        connection.execute(f"COPY numbers TO {path_literal(draft)} (FORMAT csv, HEADER)")
