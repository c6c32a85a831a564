"""Tidying text, and matching the names that people type to the names in a table."""

import unicodedata
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from cutline.common.errors import InputError, UnknownColumnError, suggestions
from cutline.data.columns import fold
from cutline.data.periods import PERIODS
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.text.formats import listing

# Padding that cannot be seen. NUL comes from fixed-width exports, U+FEFF from joined files.
BLANKS = " \t\r\n\0\u00a0\u2009\u200b\u202f\u3000\ufeff"


def clean(text: str) -> str:
    """The text as typed, without outer spaces and in one Unicode form."""
    return unicodedata.normalize("NFC", text.strip(BLANKS))


def shown(text: str) -> str:
    """A cell as a message quotes it."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


def is_index(name: str) -> bool:
    """Whether this is what pandas or R call row numbers that they saved with a table."""
    return name in ("", "Unnamed: 0", "...1") or name.startswith("__index_level_")


def find_column(name: object, names: Sequence[str], table: str) -> int:
    """The position of the one column that `name` can mean. An exact match goes first."""
    asked = clean(str(name))
    found = [index for index, each in enumerate(names) if each and each == asked]
    found = found or [i for i, each in enumerate(names) if each and fold(each) == fold(asked)]
    if not found:
        fault = ERRORS.say("unknown_column", name=name, table=table)
        known = [each for each in names if not is_index(each)]
        column = asked.rpartition(":")[0]
        if column and fold(column) in map(fold, known) and not any(":" in each for each in known):
            hint = ERRORS.say("after_colon", column=column, periods=PERIODS)
            raise UnknownColumnError(f"{fault} {hint}", name)
        raise UnknownColumnError(f"{fault} {suggestions(name, known)}", name)
    if len(found) > 1:
        raise InputError(
            ERRORS.say(
                "ambiguous_column",
                columns=len(found),
                table=table,
                name=asked,
                places=listing(index + 1 for index in found),
            )
        )
    return found[0]


def names_columns(values: object) -> bool:
    """Whether this is a list of column names, given that there is a table to find them in."""
    return (
        isinstance(values, list | tuple)
        and bool(values)
        and all(isinstance(v, str) for v in values)
    )


def listed_columns(given: object, names: Sequence[str]) -> Any:
    """With a text such as `a,b` as the columns that it lists. A column of that very name wins."""
    texts: Any = [given] if isinstance(given, str) else given
    if not (names_columns(texts) and any("," in text for text in texts)):
        return given
    known = set(map(fold, names))
    found: list[str] = []
    for text in texts:
        parts = [part for part in map(clean, text.split(",")) if part]
        is_list = any(fold(part) in known or is_pattern(part, names) for part in parts)
        found += parts if is_list and fold(clean(text)) not in known else [text]
    return given if found == list(texts) else found


def is_pattern(name: object, names: Sequence[str]) -> bool:
    """Whether `name` stands for many columns, as `q*` does. A column of that very name wins."""
    return isinstance(name, str) and ("*" in name or "?" in name) and clean(name) not in names


def fits_pattern(name: str, pattern: str) -> bool:
    return fnmatchcase(fold(name), fold(clean(pattern)).replace("[", "[[]"))


def find_columns(name: object, names: Sequence[str], table: str) -> list[int]:
    """The positions of a named column, or of all that a pattern with `*` and `?` matches."""
    if not is_pattern(name, names):
        return [find_column(name, names, table)]
    found = [i for i, each in enumerate(names) if fits_pattern(each, str(name))]
    return [i for i in found if not is_index(names[i])] or [find_column(name, names, table)]
