"""The arguments of a call, sorted into columns to read and plain options."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import fields
from numbers import Real
from typing import Any, Literal, NamedTuple

from cutline.common.errors import InputError, unknown_name
from cutline.data.options import Options, as_cost, checked_options, flag
from cutline.data.readers.read_options import ReadKeywords, ReadOptions
from cutline.ranking.confusion import CELLS


class Keywords(ReadKeywords, total=False):
    """The options of `evaluate`, `metric` and `compare`. See docs/reference.md."""

    data: Any
    predicted: Any
    classes: Sequence[Any] | None
    positive: Any
    one_vs_rest: bool
    threshold: Any
    exclusive: bool
    lower_is_positive: Any
    weights: Any
    counts: Any
    prevalence: float | Literal["observed"] | None
    prevalence_of: Literal["all", "kept"] | None
    cluster: Any
    time: Any
    strata: Any
    fp_cost: Any
    fn_cost: Any
    tp_cost: Any
    tn_cost: Any
    by: Any
    confidence: float
    seed: int


class Request(NamedTuple):
    """In `given`, `scores` and `by`, text is the name of a column of `data`."""

    given: dict[str, Any]  # by role: "label", "prediction", "weight", "fp_cost", ...
    scores: Any
    by: Mapping[str, Any] = {}
    classes: tuple[Any, ...] | None = None
    data: Any = None
    options: Options = Options()
    reading: ReadOptions = ReadOptions()


_ROLES = {"predicted": "prediction", "weights": "weight", "counts": "count"}
_ROLES |= {name: name for name in ("cluster", "time", "strata")}
_READING = [each.name for each in fields(ReadOptions)]
_KNOWN = frozenset((*Keywords.__annotations__, *_READING))


def make_request(labels: Any, scores: Any, keywords: Mapping[str, Any]) -> Request:
    if scores is None and keywords.get("predicted") is None:
        raise InputError(
            "Give scores (--score), hard predictions (predicted=, --predicted) or both."
        )
    given = {"label": labels}
    if not keywords:
        return Request(given, scores)
    for name in keywords.keys() - _KNOWN:
        raise unknown_name("option", name, Keywords.__annotations__)
    stated = {name: value for name, value in keywords.items() if value is not None}
    given |= {role: stated[name] for name, role in _ROLES.items() if name in stated}
    costs = {f"{cell}_cost": stated.get(f"{cell}_cost") for cell in CELLS}
    if any(cost is not None for cost in costs.values()):
        given |= {role: cost for role, cost in costs.items() if not _is_constant(cost)}
        stated["costs"] = tuple(
            0.0 if role in given else as_cost(cost or 0, role) for role, cost in costs.items()
        )
    classes = stated.get("classes")
    if isinstance(classes, str) or not (classes is None or hasattr(classes, "__iter__")):
        raise InputError(f"classes= takes a list of the classes, not {classes!r}.")
    options = checked_options(stated)
    if options.prevalence_of and not (stated.get("where") and options.prevalence):
        raise InputError(
            f"{flag('prevalence_of')} says whose rate {flag('prevalence')} is beside "
            f"{flag('where')}. Give both of those, or leave it out."
        )
    if "strata" in given and stated.get("where"):
        raise InputError(
            f"{flag('strata')} needs every sampled row of each stratum, and {flag('where')} hides "
            f"some. Slice with {flag('by')} instead, or leave the strata out."
        )
    return Request(
        given,
        scores,
        _slicers(stated.get("by"), "data" in stated),
        None if classes is None else tuple(classes),
        stated.get("data"),
        options,
        ReadOptions(**{name: stated[name] for name in _READING if name in stated}),
    )


def _is_constant(cost: Any) -> bool:
    return cost is None or isinstance(cost, Real) or getattr(cost, "ndim", None) == 0


def names_columns(values: Any) -> bool:
    """Whether this is a list of column names, given that there is a table to find them in."""
    return (
        isinstance(values, list | tuple)
        and bool(values)
        and all(isinstance(v, str) for v in values)
    )


def _slicers(by: Any, has_data: bool) -> Mapping[str, Any]:
    """Each slicing's description, such as "age:q4", with its values or with that text again."""
    from cutline.data.readers.foreign import frame_columns

    if by is None or (isinstance(by, list | tuple) and not by):
        return {}
    if isinstance(by, str) or (has_data and names_columns(by)):
        return {name: name for name in ([by] if isinstance(by, str) else by)}
    if isinstance(by, Mapping):
        return {str(name): values for name, values in by.items()}
    if parts := frame_columns(by):
        return {str(name): values for name, values in parts}
    is_several = (
        isinstance(by, list | tuple) and hasattr(by[0], "__len__") and not isinstance(by[0], str)
    )
    several = by if is_several else [by]
    return {
        str(getattr(each, "name", None) or (f"group {place}" if is_several else "group")): each
        for place, each in enumerate(several, 1)
    }


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)
