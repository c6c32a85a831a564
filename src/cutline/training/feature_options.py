"""What may be given for the options that state a feature: levels, first letters and bands."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

from cutline.common.errors import InputError
from cutline.data.option_values import as_cells, as_names, as_number, as_whole, flag
from cutline.text.formats import exact
from cutline.training.train_option_error_phrases import OPTION_ERRORS

_MOST_BANDS = 40
MOST_LETTERS = 20
_BANDS = re.compile(r"(.+?):([-+\d.eE,\s]+)(?:=(.+))?", re.DOTALL)


class Bands(NamedTuple):
    """A band runs from one edge up to, but not including, the next."""

    edges: tuple[float, ...]
    names: tuple[Any, ...]  # one more than the edges


def _entries(value: object, option: str) -> list[Any]:
    if isinstance(value, str | int):
        return [value]
    if not isinstance(value, Iterable):
        raise InputError(OPTION_ERRORS.say(f"wrong_{option}", option=flag(option), value=value))
    return list(value)


def as_orders(value: object, option: str) -> dict[Any, Any]:
    """Each column's levels, lowest first, or None where its numbers give the order."""
    if isinstance(value, Mapping):
        return dict(value)
    orders: dict[Any, Any] = {}
    for entry in _entries(value, option):
        name, sign, levels = str(entry).partition("=")
        if name in orders or (sign and not levels):
            raise InputError(OPTION_ERRORS.say("wrong_ordinal", option=flag(option), value=entry))
        orders[name] = as_cells(levels) if levels else None
    return orders


def as_letter_counts(value: object, option: str) -> dict[Any, int]:
    """How many letters to take from each column: `Cabin` is one, and `postcode:2` two."""
    if not isinstance(value, Mapping):
        names = [name for entry in _entries(value, option) for name in as_names(str(entry))]
        found = [re.fullmatch(r"(.*?)(?::\s*([-+]?\d+))?", name, re.DOTALL) for name in names]
        value = {each[1]: int(each[2] or 1) for each in found if each}
    return {name: as_whole(count, flag(option), 1, MOST_LETTERS) for name, count in value.items()}


def as_bands(value: object, option: str) -> dict[Any, Bands]:
    """From texts such as `age:18,65=child,adult,senior`, or a mapping to edges and any names."""
    if isinstance(value, Mapping):
        return {name: _bands(name, given) for name, given in value.items()}
    stated = {}
    for entry in _entries(value, option):
        found = _BANDS.fullmatch(str(entry))
        if not found or found[1] in stated:
            raise InputError(OPTION_ERRORS.say("wrong_bands", option=flag(option), value=entry))
        edges = as_names(found[2])
        stated[found[1]] = _bands(found[1], (edges, as_cells(found[3])) if found[3] else edges)
    return stated


def _bands(column: object, given: object) -> Bands:
    """`given` is the edges, or the edges and the names."""
    option = flag("bands")
    if isinstance(given, Real):  # to pandas.cut, that is a number of bands
        raise InputError(OPTION_ERRORS.say("bare_edge", option=option, column=column, value=given))
    items = as_names(given) if isinstance(given, str) else _entries(given, "bands")
    is_pair = len(items) == 2 and isinstance(items[0], Iterable) and not isinstance(items[0], str)
    try:
        edges = tuple(float(as_number(each, option)) for each in (items[0] if is_pair else items))
    except InputError:
        edges = ()
    is_rising = all(map(math.isfinite, edges)) and all(a < b for a, b in pairwise(edges))
    if not (is_rising and 0 < len(edges) < _MOST_BANDS):
        raise InputError(
            OPTION_ERRORS.say("wrong_edges", option=option, column=column, most=_MOST_BANDS - 1)
        )
    if not is_pair:
        return Bands(edges, _band_names(edges))
    names = as_names(items[1]) if isinstance(items[1], Iterable) else []
    if len(names) != len(edges) + 1:
        raise wrong_band_names(column, edges)
    return Bands(edges, tuple(names))


def wrong_band_names(column: object, edges: tuple[float, ...]) -> InputError:
    return InputError(
        OPTION_ERRORS.say(
            "wrong_band_names", option=flag("bands"), column=column, bands=len(edges) + 1
        )
    )


def _band_names(edges: tuple[float, ...]) -> tuple[str, ...]:
    """In signs alone, since a stored model has no language."""
    texts = list(map(exact, edges))
    between = (f"[{low}, {high})" for low, high in pairwise(texts))
    return (f"<{texts[0]}", *between, f">={texts[-1]}")
