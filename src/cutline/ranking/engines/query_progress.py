"""A line on the terminal that says what a long query is doing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Thread

SHOWN = ContextVar("progress", default=False)  # the command line turns it on
QUIET_SECONDS = 1.0
_CLEAR_LINE = "\r\x1b[K"
_STAGES = {
    "reading": "Reading the columns",
    "checking": "Checking the rows",
    "slicing": "Finding the slices",
    "counting": "Counting by score range",
    "refining": "Refining score ranges",
    "ranking": "Ranking the scores",
    "summing": "Summing over the rows",
}


@contextmanager
def progress(stage: str, percent: Callable[[], float]) -> Iterator[None]:
    """`percent` is negative where the engine cannot tell."""
    if not (SHOWN.get() and sys.stderr.isatty()):
        yield
        return
    done, start = Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(QUIET_SECONDS):
            share, seconds = percent(), round(time.monotonic() - start)
            line = _STAGES[stage] + (f" {share:.0f}%" if share >= 1 else "")
            print(f"{_CLEAR_LINE}{line} ({seconds} s)", end="", file=sys.stderr, flush=True)
        if line:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    thread = Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
