"""`group_key` in SQL: a column of any type as text, and the texts that stand for each group."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from cutline.data.readers.conditions import number_in
from cutline.rules.cuts import TRUTHS, group_key
from cutline.rules.sql_dialects import Dialect
from cutline.text.formats import FORMULA_STARTS

_MISSING = ""


def group_text(dialect: Dialect, column: str, keys: Sequence[Hashable], is_filter: bool) -> str:
    """The column as text, tidied only in the ways that could make it one of these keys."""
    raw = dialect.as_text(column)
    text = dialect.trimmed(raw)
    if dialect.normalizer and not all(str(key).isascii() for key in keys):
        text = f"{dialect.normalizer}({text})"
    if any(map(_fraction, keys)):
        if is_filter:
            text = dialect.plain_fraction(text)
        elif is_decimal := dialect.has_type(column, "decimal"):
            text = f"CASE WHEN {is_decimal} THEN {dialect.plain_fraction(raw)} ELSE {text} END"
    if any(isinstance(key, int) for key in keys):
        text = dialect.plain_whole(text)
    if None in keys and (is_float := dialect.has_type(column, "float")):
        text = f"CASE WHEN NOT ({is_float} AND lower({raw}) LIKE '%nan') THEN {text} END"
    return f"coalesce({text}, '')" if None in keys or is_filter else text


def spellings(
    dialect: Dialect, names: Sequence[Any], key_of: Callable[[Any], Hashable] = group_key
) -> dict[str, int]:
    """Each text that `group_text` may give for one of the names, with that name's index."""
    keys = list(map(key_of, names))
    found = {_MISSING if key is None else str(key): place for place, key in enumerate(keys)}
    for place, (name, key) in enumerate(zip(names, keys, strict=True)):
        as_typed = [name] if isinstance(name, str) else []
        for text in (*as_typed, *_other_spellings(dialect, key)):
            found.setdefault(text, place)
    return found


def _other_spellings(dialect: Dialect, key: Hashable) -> list[str]:
    if key is None:
        return []
    text, others = str(key), []
    for word in (word for word, number in TRUTHS.items() if number == key):
        others += [word, word.title(), word.upper()]
    if key == 0:
        others += ["-0"]
    elif (number := key if isinstance(key, int) else _fraction(key)) and float(number) == number:
        others += filter(None, [dialect.exponent_form(float(number))])
        short = np.format_float_scientific(float(number), trim="-")  # as R and pandas write it
        others += [short] * (len(short) < len(text) and group_key(short) == key)
    if not dialect.normalizer:
        others += [unicodedata.normalize("NFD", text)]
    if text.startswith(FORMULA_STARTS) and len(text) > 1 and number_in(text) is None:
        others += [f"'{text}"]  # as `apply` writes it for a spreadsheet
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        others += [f"{text} 00:00:00"]
    return others


def _fraction(key: Hashable) -> float | None:
    """The float whose key this is."""
    number = number_in(key) if isinstance(key, str) else None
    return number if isinstance(number, float) and repr(number) == key else None
