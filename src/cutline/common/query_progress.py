"""A line on the terminal that says what a long query or pass is doing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock, Thread

from cutline.common.progress_phrases import PROGRESS

SHOWN = ContextVar("progress", default=False)  # the command line turns it on
QUIET_SECONDS = 1.0
_LINE = Lock()  # the step that began first has it
_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress(stage: str, percent: Callable[[], float] = lambda: -1) -> Iterator[None]:
    """`percent` is negative where the engine cannot tell."""
    if not (SHOWN.get() and sys.stderr.isatty() and _LINE.acquire(blocking=False)):
        yield
        return
    done, start = Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(QUIET_SECONDS):
            share, seconds = percent(), round(time.monotonic() - start)
            doing = PROGRESS.say(stage) + (f" {share:.0f}%" if share >= 1 else "")
            line = PROGRESS.say("line", doing=doing, seconds=seconds)
            print(f"{_CLEAR_LINE}{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    thread = Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        _LINE.release()
