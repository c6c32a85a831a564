"""The folder itself: its lock, its state, and the record of the files in it."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.labelling.audit_state import AuditState
from cutline.common.errors import InputError
from cutline.common.types import PathLike
from cutline.data.writers.safe_files import FileKind, atomic_path

STATE, LABELS, RULE, REPORT, POOL = "audit.json", "labels", "rule.json", "report.html", "pool"
LOCK_SECONDS = 5.0
_STATE_FILE = FileKind("an audit", (".json",), lambda _: True)  # it was read under the same lock


class AuditFolder:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).expanduser()
        if self.path.exists() and not self.path.is_dir():
            raise InputError(ERRORS.say("not_a_folder", path=path))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with its process however that ends."""
        is_new, lock = not self.path.exists(), self.path / ".lock"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(lock, timeout=LOCK_SECONDS, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise InputError(ERRORS.say("unwritable", path=self.path)) from error
        with closing(connection):
            try:
                connection.execute("PRAGMA journal_mode = OFF")
                connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                key = "busy" if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else "unwritable"
                raise InputError(ERRORS.say(key, path=self.path)) from None
            try:
                yield
            finally:
                if is_new and list(self.path.iterdir()) == [lock]:  # it was refused at the start
                    connection.close()
                    lock.unlink()
                    self.path.rmdir()

    def load(self) -> AuditState | None:
        if not (path := self.path / STATE).exists():
            return None
        try:
            stored = json.loads(path.read_bytes())
        except (ValueError, RecursionError):
            stored = None
        return AuditState.from_stored(stored, str(path))

    def save(self, state: AuditState) -> None:
        text = json.dumps(state.stored(), allow_nan=False)
        with atomic_path(self.path / STATE, _STATE_FILE) as draft, draft.open("wb") as out:
            out.write(f"{text}\n".encode())
            out.flush()
            os.fsync(out.fileno())  # labels that a function gave are nowhere else

    def names(self, stem: str, suffix: str) -> Iterator[Path]:
        """A name, and then those to fall back on."""
        yield self.path / f"{stem}{suffix}"
        yield from (self.path / f"{stem}-{number}{suffix}" for number in count(2))


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def note_file(state: AuditState, path: Path, encoding: str = "utf-8") -> None:
    state.files[path.name] = {"digest": file_digest(path), "encoding": encoding}


def is_unchanged(state: AuditState, path: Path) -> bool:
    """Since it was last written or read."""
    return path.is_file() and state.files.get(path.name, {}).get("digest") == file_digest(path)
