"""The errors that Cutline raises on purpose."""

from collections.abc import Iterable, Mapping
from typing import Any

from cutline.text.formats import listing


class CutlineError(Exception):
    """The base of every error that Cutline raises on purpose."""


class InputError(CutlineError, ValueError):
    """The input or an option is wrong. The message names the cause and the fix."""


class NoThresholdError(CutlineError):
    """No threshold meets the requirements. `details` holds the message's figures."""

    def __init__(self, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.details = dict(details or {})


def unknown_name(kind: str, name: object, known: Iterable[str], most: int = 30) -> InputError:
    """The error for a name that is not among `known`, with the nearest one suggested."""
    from difflib import get_close_matches

    names = {each.casefold(): each for each in known}
    nearest = get_close_matches(str(name).casefold(), names, n=1)
    hint = f" Did you mean {names[nearest[0]]!r}?" if nearest else ""
    choices = listing(map(repr, names.values()), most)
    return InputError(f"There is no {kind} {name!r}.{hint} The choices are {choices}.")
