"""Checking what a call asks of a result's presentation."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from cutline.common.errors import InputError, unknown_name
from cutline.render.presenting_error_phrases import ERRORS
from cutline.text.presentation import IntervalMethod, Presentation, Style, presented, presenting

MOST_DIGITS = 12


def asked_presentation(
    style: Style | None = None,
    digits: int | None = None,
    interval: str | Iterable[str] | None = None,
) -> Presentation:
    """The style and digits in force, with whatever is given here."""
    asked = presented()
    if style is not None:
        if style not in get_args(Style):
            raise unknown_name("style", style, get_args(Style))
        asked = asked._replace(style=style)
    if digits is not None:
        if isinstance(digits, bool) or digits not in range(MOST_DIGITS + 1):
            raise InputError(ERRORS.say("digits", most=MOST_DIGITS, value=digits))
        asked = asked._replace(digits=int(digits))
    return asked._replace(intervals=() if interval is None else _methods(interval))


def _methods(interval: str | Iterable[str]) -> tuple[str, ...]:
    texts = (
        [interval] if isinstance(interval, str) or not isinstance(interval, Iterable) else interval
    )
    methods = [name.strip().lower() for text in texts for name in str(text).split(",")]
    for name in methods:
        if name not in get_args(IntervalMethod):
            raise unknown_name("interval method", name, get_args(IntervalMethod))
    if {"wilson", "exact"} <= {*methods}:
        raise InputError(ERRORS.say("two_for_proportions"))
    return tuple(dict.fromkeys(methods))


@contextmanager
def honouring(asked: Presentation) -> Iterator[None]:
    """Present in this way, and refuse an interval method that suited none of the figures."""
    served: set[str] = set()
    with presenting(asked._replace(served=served)):
        yield
    for method in asked.intervals:
        if method not in served:
            raise InputError(ERRORS.say("unserved", method=method, use=ERRORS.say(f"use.{method}")))
