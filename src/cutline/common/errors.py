"""The errors that Cutline raises on purpose."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cutline.common.common_error_phrases import ERRORS
from cutline.text.formats import listing


class CutlineError(Exception):
    """The base of every error that Cutline raises on purpose."""


class InputError(CutlineError, ValueError):
    """The input or an option is wrong. The message names the cause and the fix."""


class NoThresholdError(CutlineError):
    """No threshold meets the requirements. `details` holds the message's figures.

    From `audit`, `labels` is a table like `Audit.labels`, of those that it was given.
    """

    labels: Any = None
    _rows_mark: int | str | None = None  # as in `Audit`

    def __init__(self, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.details = dict(details or {})


class LabelsNeededError(CutlineError):
    """An audit is waiting for a batch to be labelled. `details` has the round and the files."""

    def __init__(self, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.details = dict(details or {})


class UnknownColumnError(InputError):
    """A table has no column of the name that was asked for."""

    def __init__(self, message: str, column: object = None) -> None:
        super().__init__(message)
        self.column = column


class SeveralSheetsError(InputError):
    """These sheets of a workbook are equally likely to be the table that is wanted."""

    def __init__(self, message: str, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.sheets = sheets


class ColumnExistsError(InputError):
    """A column that is to be added has the name of one that the table has."""


class ScoreShiftWarning(UserWarning):
    """The scores that a rule decides are far from those that chose it."""


def unknown_name(kind: str, name: object, known: Iterable[str], most: int = 30) -> InputError:
    """The error for a name that is not among `known`. `kind` is one of `KOREAN_TERMS`."""
    fault = ERRORS.say("unknown_name", kind=kind, name=name)
    return InputError(f"{fault} {suggestions(name, known, most)}")


def suggestions(name: object, known: Iterable[str], most: int = 30) -> str:
    """The nearest of the `known` names, if one is near, and then a list of them."""
    from difflib import get_close_matches

    # Taken apart into its letters, a Korean syllable with one wrong letter is still near.
    def letters(text: object) -> str:
        return unicodedata.normalize("NFD", str(text).casefold())

    names = {letters(each): each for each in known}
    nearest = get_close_matches(letters(name), names, n=1)
    hint = [ERRORS.say("did_you_mean", name=names[each]) for each in nearest]
    choices = listing(map(repr, names.values()), most)
    return " ".join([*hint, ERRORS.say("choices", choices=choices)])
