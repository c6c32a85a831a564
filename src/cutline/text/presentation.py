"""How results are being worded and rounded. A call sets it, and each phrase and cell reads it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

Style = Literal["standard", "clinical"]
IntervalMethod = Literal["wilson", "exact", "delong", "bootstrap"]
Medium = Literal["screen", "document", "data"]


class Presentation(NamedTuple):
    style: Style = "standard"
    digits: int | None = None
    intervals: tuple[str, ...] = ()  # the methods that were asked for
    medium: Medium = "screen"
    lang: str | None = None
    served: set[str] | None = None  # gathers those of `intervals` that suited some figure

    @property
    def explains(self) -> bool:
        """Whether a table says how its figures and their intervals came about."""
        if self.medium == "screen":
            return self.style == "clinical" or bool(self.intervals)
        return self.medium == "document"


_CURRENT = ContextVar("presentation", default=Presentation())  # noqa: B039, as it is immutable
presented = _CURRENT.get


@contextmanager
def presenting(presentation: Presentation) -> Iterator[None]:
    before = _CURRENT.set(presentation)
    try:
        yield
    finally:
        _CURRENT.reset(before)


def is_clinical() -> bool:
    return presented().style == "clinical"


def in_style(key: str, phrases: dict[str, tuple[str, str]]) -> tuple[str, str]:
    """The phrase, or in the clinical style its `.clinical` form if it has one."""
    return (is_clinical() and phrases.get(f"{key}.clinical")) or phrases[key]


def most_shown(on_screen: int) -> int:
    """How many rows a table may have. A document has room for them all."""
    return sys.maxsize if presented().medium == "document" else on_screen
