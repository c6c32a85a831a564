"""The options that are plain values, checked once."""

import math
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from cutline.common.errors import InputError
from cutline.ranking.scale import Number, as_number


class Options(NamedTuple):
    positive: Any = None
    one_vs_rest: bool = False
    threshold: Number | None = None
    exclusive: bool = False
    lower_is_positive: bool = False
    prevalence: float | None = None
    prevalence_of: str | None = None  # beside a filter: of "all" rows, or of those "kept"
    drop_missing: bool = False
    confidence: float = 0.95
    seed: int = 0
    costs: tuple[float, float, float, float] | None = None  # of tp, fp, fn, tn; 0 for a column


def flag(option: str) -> str:
    """How messages name an option, for Python and for the command line."""
    return f"{option}= (--{option.replace('_', '-')})"


def as_share(value: object, option: str, low: float = 0.0) -> float:
    number = as_number(value, flag(option))
    if not low < number < 1:
        example = "0.95" if low else "0.05 for 5%"
        raise InputError(
            f"{flag(option)} must lie between {low:g} and 1, such as {example}; it is {value!r}."
        )
    return float(number)


def as_whole(value: object, option: str, low: int, high: float = math.inf) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        limits = f"from {low:,} " + ("up" if high == math.inf else f"to {high:,}")
        raise InputError(f"{flag(option)} must be a whole number {limits}, not {value!r}.")
    return int(value)


def as_cost(value: object, option: str) -> float:
    number = float(as_number(value, flag(option)))
    if math.isinf(number):
        raise InputError(f"{flag(option)} must be finite, not {value!r}.")
    return number


def _as_switch(value: Any, option: str) -> bool:
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise InputError(f"{option}= must be True or False, not {value!r}.")
    return bool(value)


def _as_prevalence(value: Any, option: str) -> float | None:
    return None if is_observed(value) else as_share(value, option)


def is_observed(prevalence: Any) -> bool:
    """Whether the rows' own positive rate is said to be that of real use."""
    return isinstance(prevalence, str) and prevalence.strip().lower() == "observed"


def _as_whose(value: Any, option: str) -> str:
    if not isinstance(value, str) or value not in ("all", "kept"):
        raise InputError(f"{flag(option)} is 'all' or 'kept', not {value!r}.")
    return value


_CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "one_vs_rest": _as_switch,
    "threshold": lambda value, option: as_number(value, flag(option)),
    "exclusive": _as_switch,
    "lower_is_positive": _as_switch,
    "prevalence": _as_prevalence,
    "prevalence_of": _as_whose,
    "drop_missing": _as_switch,
    "confidence": lambda value, option: as_share(value, option, 0.5),
    "seed": lambda value, option: as_whole(value, option, 0),
}


def checked_options(given: Mapping[str, Any]) -> Options:
    values: dict[str, Any] = {
        name: _CHECKS[name](given[name], name) if name in _CHECKS else given[name]
        for name in Options._fields
        if given.get(name) is not None
    }
    if values.get("one_vs_rest") and "positive" not in values:
        raise InputError(f"{flag('one_vs_rest')} needs {flag('positive')} to name the one class.")
    return Options(**values)
