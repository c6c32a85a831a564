"""Checks for options that are plain values, and the ways of typing them in a shell."""

import csv
import math
import re
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from cutline.common.errors import InputError
from cutline.common.types import Label, Number
from cutline.data.option_error_phrases import ERRORS


def flag(option: str) -> str:
    """How messages name an option, for Python and for the command line."""
    return f"{option}= (--{option.replace('_', '-')})"


def as_number(value: Any, what: str) -> Number:
    """A Python number; whole numbers never pass through float."""
    if getattr(value, "shape", None) == ():
        value = value.item()
    try:
        is_whole = isinstance(value, str) and value.strip().lstrip("+-").isdecimal()
        number: Number = int(value) if is_whole or isinstance(value, int) else float(value)
        float(number)
    except OverflowError:
        raise InputError(ERRORS.say("too_many_digits", what=what)) from None
    except (TypeError, ValueError):
        number = math.nan
    if number != number:
        raise InputError(ERRORS.say("not_a_number", what=what, value=value))
    return number


def as_share(value: object, option: str, low: float = 0.0) -> float:
    number = as_number(value, flag(option))
    if not low < number < 1:
        example = "0.95" if low else ERRORS.say("share_example")
        raise InputError(
            ERRORS.say(
                "not_a_share",
                option=flag(option),
                low=format(low, "g"),
                example=example,
                value=value,
            )
        )
    return float(number)


def as_whole(value: object, option: str, low: int, high: float = math.inf) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        key = "not_whole_from" if high == math.inf else "not_whole_within"
        raise InputError(ERRORS.say(key, option=option, low=low, high=high, value=value))
    return int(value)


def as_cost(value: object, option: str) -> object:
    """A number as a float. Anything else is a column."""
    if not (isinstance(value, Real) or getattr(value, "ndim", None) == 0):
        return value
    number = float(as_number(value, flag(option)))
    if math.isinf(number):
        raise InputError(ERRORS.say("not_finite", option=flag(option), value=value))
    return number


def as_amount(value: object, option: str) -> float:
    number = float(as_number(value, flag(option)))
    if not 0 < number < math.inf:
        raise InputError(ERRORS.say("not_an_amount", option=flag(option), value=value))
    return number


def whole_or_text(text: str) -> int | str:
    return int(text) if text.strip().isdecimal() else text


def as_switch(value: object, option: str) -> bool:
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise InputError(ERRORS.say("not_a_switch", option=option, value=value))
    return bool(value)


def as_prevalence(value: object, option: str) -> float | None:
    is_observed = isinstance(value, str) and value.strip().lower() == "observed"
    return None if is_observed else as_share(value, option)


def as_classes(value: object, option: str) -> tuple[Label, ...]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise InputError(ERRORS.say("not_classes", option=option, value=value))
    return tuple(value)


def as_conditions(value: object, option: str) -> tuple[object, ...]:
    conditions = tuple(value) if isinstance(value, list | tuple) else (value,) if value else ()
    if not all(isinstance(each, str) for each in conditions):
        raise InputError(ERRORS.say("not_conditions", option=flag(option)))
    return conditions


def as_size(value: object, option: str) -> object:
    if not re.fullmatch(r"\d+(\.\d+)? ?[KMGT]i?B", str(value), re.IGNORECASE | re.ASCII):
        raise InputError(ERRORS.say("not_a_size", option=flag(option), value=value))
    return value


def size_in_bytes(memory: str) -> int:
    """Of a checked size, such as "2GB" or "1.5 GiB"."""
    size = memory.upper().removesuffix("B")
    base = 1024 if size.endswith("I") else 1000
    size = size.removesuffix("I")
    return int(float(size[:-1]) * base ** ("KMGT".index(size[-1]) + 1))


def as_encoding(value: str, _: str) -> str:
    try:
        "".encode(value)
    except (LookupError, TypeError, ValueError):
        raise InputError(ERRORS.say("unknown_encoding", value=value)) from None
    return value


def as_names(names: str | Iterable[Any]) -> list[str]:
    """One name, several joined by commas, or a list of them."""
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else list(names)


def as_cells(text: str) -> list[str]:
    """Names are written as in a CSV row, so one with a comma goes in double quotes."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))


def split_commas(values: list[str]) -> list[str]:
    return [name for value in values for name in as_names(value)]


def one_or_all(values: list[str]) -> str | list[str]:
    return values[0] if len(values) == 1 else values


def number_or_name(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def share_or_name(text: str) -> float | str:
    """`0.5%` is 0.005, with no rounding error from the division."""
    number = number_or_name(text.removesuffix("%"))
    is_percent = isinstance(number, float) and text.endswith("%")
    return float(f"{float(number) / 100:.15g}") if is_percent else number


def one_or_by_name(texts: list[str]) -> object:
    """`0.05`, or `recall=0.05,specificity=10%` as a dict."""
    parts = [each.rpartition("=") for each in split_commas(texts)]
    if all(name for name, _, _ in parts):
        return {name: share_or_name(value) for name, _, value in parts}
    return share_or_name(texts[0]) if len(parts) == 1 else ",".join(texts)
