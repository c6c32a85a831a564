"""Writing a run's folder so that a failure, or a wrong path, loses nothing."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cutline.common.errors import InputError
from cutline.common.types import PathLike, Record
from cutline.render.result import strict
from cutline.training.model_file_error_phrases import FILE_ERRORS

MANIFEST, FORMAT = "manifest.json", "cutline-run"
MODEL_FILE, ARRAYS_FILE, RULE_FILE = "model.json", "model.npz", "rule.json"
RECORD_FILE, REPORT_FILE = "training.json", "report.html"
TEST_FILE, OUT_OF_FOLD_FILE = "test_predictions.csv", "out_of_fold_predictions.csv"
ENCODED_FILES = {part: f"encoded_{part}.csv" for part in ("training", "resampled", "test")}
ALL_FILES = (
    MODEL_FILE,
    ARRAYS_FILE,
    RULE_FILE,
    RECORD_FILE,
    REPORT_FILE,
    TEST_FILE,
    OUT_OF_FOLD_FILE,
    *ENCODED_FILES.values(),
)
_DRAFT = ".cutline-draft-"
_MOST_JSON_BYTES = 1 << 26


def digest(path: Path) -> str:
    """The file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def text_digests(path: Path) -> list[str]:
    """The file's SHA-256 with either line end, since git may have changed them."""
    lines = path.read_bytes().splitlines()
    return [hashlib.sha256(end.join([*lines, b""])).hexdigest() for end in (b"\n", b"\r\n")]


def read_json(path: Path, form: str) -> dict[str, Any] | None:
    """The file's object if it says that it has this format. A pipe or device is never opened."""
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file() and path.stat().st_size <= _MOST_JSON_BYTES:
            stored = json.loads(path.read_bytes())
            if isinstance(stored, dict) and stored.get("format") == form:
                return stored
    return None


def written_digests(folder: Path) -> dict[str, Any] | None:
    """Each file's digest as the run wrote it, if the folder has a manifest."""
    written = (read_json(folder / MANIFEST, FORMAT) or {}).get("files")
    return written if isinstance(written, dict) else None


def write_json(path: Path, record: Record) -> None:
    text = json.dumps(strict(record), indent=1, ensure_ascii=False, allow_nan=False)
    path.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")


def check_destination(path: PathLike, inputs: Iterable[PathLike] = ()) -> Path:
    """Refuse a folder in which writing would replace anything but an earlier run's own files."""
    folder = Path(path).expanduser()
    try:
        if not folder.exists():
            return folder
        if not folder.is_dir():
            raise InputError(FILE_ERRORS.say("folder_is_file", path=path))
        names = {each.name for each in folder.iterdir() if not each.name.startswith(_DRAFT)}
        written = written_digests(folder)
        if names and written is None:
            raise InputError(FILE_ERRORS.say("folder_in_use", path=path))
        for file in (folder / name for name in ALL_FILES if name in names):
            if not file.is_file() or digest(file) != (written or {}).get(file.name):
                raise InputError(FILE_ERRORS.say("file_changed", path=file))
            if any(Path(each).exists() and file.samefile(each) for each in inputs):
                raise InputError(FILE_ERRORS.say("file_is_input", path=file))
    except OSError as error:
        raise _unwritable(path, error) from error
    return folder


@contextmanager
def run_folder(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """Yield an empty draft folder, whose files replace the earlier run's if the block succeeds."""
    folder = check_destination(path, inputs)
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=folder))
        draft, earlier = scratch / "new", scratch / "earlier"
        try:
            draft.mkdir()
            earlier.mkdir()
            yield draft
            files = {each.name: digest(each) for each in sorted(draft.iterdir())}
            write_json(draft / MANIFEST, {"format": FORMAT, "format_version": 1, "files": files})
            _swap_files(folder, draft, earlier)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            with suppress(OSError):  # it stays if it holds files that could not be put back
                earlier.rmdir()
                scratch.rmdir()
                if is_new:
                    folder.rmdir()
    except OSError as error:
        raise _unwritable(path, error) from error


def _swap_files(folder: Path, draft: Path, earlier: Path) -> None:
    """Move the old files to `earlier` and the draft's into place, or undo it all on an error.

    The folder itself stays, since it may hold other files or be the working directory.
    """
    names = (*ALL_FILES, MANIFEST)
    moves = [(folder / name, earlier / name) for name in names if (folder / name).exists()]
    moves += [(draft / name, folder / name) for name in names if (draft / name).exists()]
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.replace(source)
        raise
    shutil.rmtree(earlier)
    earlier.mkdir()


def _unwritable(path: PathLike, error: OSError) -> InputError:
    return InputError(FILE_ERRORS.say("unwritable", path=path, error=error))
