"""The private folder that holds arrays beyond memory, and its files."""

import math
import os
import shutil
import tempfile
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from cutline.common.common_error_phrases import ERRORS
from cutline.common.errors import CutlineError, InputError
from cutline.common.parallel import BLOCK, thread_count
from cutline.common.types import Array

# A row that is being sorted takes about 50 bytes. The rest is for Python and the allocator's slack.
_BYTES_PER_SORTED_ROW = 200
_LONGEST_RUN = 1 << 22  # longer ones sort more slowly, and save few reads
_PAGES_PER_BLOCK = 16
_MADE: ContextVar[list["Scratch"]] = ContextVar("scratches")


class Scratch:
    """It is removed by `close`, when the last array in it goes, or at exit.

    A thread sorts `run` rows at a time, a pass reads `block`, and a look-up reads `page`.
    """

    def __init__(self, budget: int, rows: int) -> None:
        affordable = min(budget // (_BYTES_PER_SORTED_ROW * thread_count()), _LONGEST_RUN)
        # A sort reads (rows / run)^2 pieces, which this keeps at 256 rows or more.
        self.run = max(affordable, 16 * math.isqrt(rows + 1))
        self.most_totals = 2 * self.run  # by group, that are summed in memory
        self.page = min(self.run, BLOCK) // _PAGES_PER_BLOCK
        self.block = self.page * _PAGES_PER_BLOCK
        self.folder, self._process = Path(tempfile.mkdtemp(prefix="cutline-")), os.getpid()
        self.close = weakref.finalize(self, _remove, self.folder, self._process)
        self._numbers = count()
        self._paths: dict[weakref.ref[Any], Path] = {}
        self._dropped: deque[weakref.ref[Any]] = deque()
        _MADE.get([]).append(self)

    def __reduce__(self) -> NoReturn:
        raise rows_elsewhere(ERRORS.say("on_disk"), "be_pickled")

    def path_for(self, owner: object) -> Path:
        """A new file, which is removed at the first access after its owner has gone.

        A finalizer would be sooner, but Python discards a Ctrl-C that arrives while one runs.
        """
        path = self.folder / str(next(self._numbers))
        with self.access():
            path.touch()
        self._paths[weakref.ref(owner, self._dropped.append)] = path
        return path

    def _remove_dropped(self) -> None:
        while self._dropped:
            with suppress(IndexError):  # another thread took the last one
                self._paths.pop(self._dropped.popleft()).unlink(missing_ok=True)

    @contextmanager
    def access(self) -> Iterator[None]:
        if os.getpid() != self._process:  # the parent may remove the files at any time
            raise rows_elsewhere(ERRORS.say("on_disk"), "be_forked")
        try:
            self._remove_dropped()
            yield
        except OSError as error:
            facts = {"folder": str(self.folder.parent), "error": error.strerror or error}
            raise InputError(ERRORS.say("scratch_failed", **facts)) from error


class ArrayFile:
    """Values of one type, end to end. It is open only while in use, as there may be thousands."""

    def __init__(self, scratch: Scratch, dtype: Any) -> None:
        self.scratch, self.dtype = scratch, np.dtype(dtype)
        self._path = scratch.path_for(self)

    def write(self, start: int, values: Array) -> None:
        with self.scratch.access(), self._path.open("r+b") as file:
            file.seek(start * self.dtype.itemsize)
            file.write(np.ascontiguousarray(values, self.dtype).view(np.uint8).data)

    def read(self, *spans: slice) -> Array:
        """The values in these spans, joined."""
        values, size = (
            np.empty(sum(s.stop - s.start for s in spans), self.dtype),
            self.dtype.itemsize,
        )
        unread = values.view(np.uint8).data
        with self.scratch.access(), self._path.open("rb") as file:
            for span in spans:
                length = (span.stop - span.start) * size
                file.seek(span.start * size)
                if file.readinto(unread[:length]) < length:
                    raise OSError(ERRORS.say("cut_short"))
                unread = unread[length:]
        return values


@contextmanager
def removed_on_error() -> Iterator[None]:
    """Remove the folders that are made inside, which the error's traceback would keep."""
    token = _MADE.set([])
    try:
        yield
    except BaseException:
        for each in _MADE.get():
            each.close()
        raise
    finally:
        _MADE.reset(token)


def rows_elsewhere(place: str, action: str) -> CutlineError:
    facts = {"place": place, "action": ERRORS.say(action)}
    return CutlineError(ERRORS.say("rows_elsewhere", **facts))


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() != owner:  # a forked child must leave its parent's files alone
        return
    try:
        shutil.rmtree(folder, ignore_errors=True)
    except KeyboardInterrupt:  # nothing would try again
        shutil.rmtree(folder, ignore_errors=True)
        raise
