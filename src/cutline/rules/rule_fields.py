"""Checking a rule's fields, whether they were passed to `Rule` or read from a file."""

import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.frozen import frozen
from cutline.common.types import Number, Record
from cutline.data.columns import fold
from cutline.data.labels import class_matcher
from cutline.data.option_values import as_number
from cutline.data.options import COST_OPTIONS
from cutline.data.readers.conditions import parse_condition
from cutline.data.readers.levels import is_absent
from cutline.rules.cuts import REVIEWED, Cut, group_key
from cutline.rules.reference.reference_format import reference_from
from cutline.rules.rule_error_phrases import ERRORS

_COMPARISONS = (">=", ">", "<=", "<")
_CHOICES = {"kind": ("binary", "labels", "classes"), "rank_by": ("score", "expected_cost")}
_OPTIONAL = {"score": str, "per": str, "goal": Mapping, "evidence": Mapping, "context": Mapping}


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(value)


def _is_amount(value: Any) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and abs(value) <= sys.float_info.max


def _are_texts(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)


# What a rule may remember, in the order in which it is shown.
CONTEXT: dict[str, Callable[[Any], bool]] = {
    "where": _are_texts,
    "labels": lambda value: _is_name(value) or _are_texts(value),
    **dict.fromkeys(("weights", "counts", "cluster", "strata", "time"), _is_name),
    **dict.fromkeys(COST_OPTIONS, lambda value: _is_name(value) or _is_amount(value)),
    "review_cost": _is_amount,
}


def checked_fields(given: Record) -> dict[str, Any]:
    """The fields in the types that a rule keeps, which cannot be changed."""
    if given["comparison"] not in _COMPARISONS:
        raise InputError(ERRORS.say("comparison", comparison=given["comparison"]))
    classes = given["positive"], given["negative"]
    if not all(map(_is_class, classes)) or classes[0] == classes[1]:
        raise InputError(ERRORS.say("classes"))
    for name, choices in _CHOICES.items():
        if given[name] not in choices:
            raise InputError(ERRORS.say("choice", key=name, choices=choices, value=given[name]))
    for name, kind in _OPTIONAL.items():
        _require(given[name] is None or isinstance(given[name], kind), name, given[name])
    requirements = given["requirements"] or ()
    requirements = (requirements,) if isinstance(requirements, str) else requirements
    _require(_are_texts(requirements), "requirements", requirements)
    _require(isinstance(given["cuts"], list | tuple), "cuts", given["cuts"])
    _require(given["per"] != "", "per", "")
    fields = {
        **given,
        "threshold": _threshold(given["threshold"]),
        "review_threshold": _review_threshold(given["review_threshold"]),
        "goal": given["goal"] and frozen(given["goal"]),
        "evidence": given["evidence"] and frozen(given["evidence"]),
        "requirements": tuple(requirements),
        "cuts": tuple(map(_cut, given["cuts"])),
        "capacity": _capacity(given["capacity"]),
        "context": _context(given["context"] or {}),
        "reference": reference_from(given["reference"]),
    }
    (_check_binary if fields["kind"] == "binary" else _check_several)(fields)
    return fields


def _require(holds: bool, key: str, value: object) -> None:
    if not holds:
        raise InputError(ERRORS.say("field", key=key, value=f"{value!r:.80}"))


def _is_class(name: object) -> bool:
    return isinstance(name, str | int | float) and name == name


def _threshold(value: object) -> Number:
    if type(value) is float and value == value:  # without wording an error for each of many groups
        return value
    return as_number(value, ERRORS.say("the_threshold"))


def _review_threshold(value: object) -> Number | None:
    return None if value is None else _threshold(value)


def _capacity(value: Any) -> int | None:
    if value is None:
        return None
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    _require(is_whole and value >= 0, "capacity", value)
    return int(value)


def _cut(given: Any) -> Cut:
    """From a `Cut`, or from its fields by name as a file has them."""
    fields = given._asdict() if isinstance(given, Cut) else given
    is_whole = isinstance(fields, Mapping) and {"name", "threshold"} <= fields.keys()
    _require(is_whole and fields.keys() <= set(Cut._fields), "cuts", given)
    name, threshold, review_threshold, score = Cut(**fields)
    name = None if is_absent(name) else name.item() if isinstance(name, np.generic) else name
    _require(name is None or _is_class(name), "cuts", given)
    _require(score is None or _is_name(score), "cuts", given)
    return Cut(name, _threshold(threshold), _review_threshold(review_threshold), score)


def _context(given: Record) -> Record | None:
    context: dict[str, Any] = {}
    for name, value in given.items():
        _require(name in CONTEXT and CONTEXT[name](value), "context", {name: value})
        if isinstance(value, list | tuple):
            context |= {name: tuple(value)} if value else {}
        else:
            context[name] = value if isinstance(value, str | int) else float(value)
    for condition in context.get("where", ()):
        parse_condition(condition)
    return frozen(context) if context else None


def _check_binary(rule: Record) -> None:
    if rule["cuts"] and rule["per"] is None:
        raise InputError(ERRORS.say("cuts_without_per"))
    _refuse_repeats(rule["cuts"], group_key)
    is_lower = rule["comparison"].startswith("<")
    for cut in (Cut(None, rule["threshold"], rule["review_threshold"]), *rule["cuts"]):
        _require(cut.score is None, "cuts", cut)
        if (review := cut.review_threshold) is None:
            continue
        if review < cut.threshold if is_lower else review > cut.threshold:
            side = "review_below" if is_lower else "review_above"
            raise InputError(ERRORS.say(side, review=review, threshold=cut.threshold))
    if rule["review_threshold"] is not None or any(
        cut.review_threshold is not None for cut in rule["cuts"]
    ):
        _refuse_review_as_class([rule["positive"], rule["negative"]])
    if rule["rank_by"] == "expected_cost":
        if (rule["context"] or {}).keys().isdisjoint(COST_OPTIONS):
            raise InputError(ERRORS.say("no_costs"))
        _require(not is_lower, "comparison", rule["comparison"])


def _check_several(rule: Record) -> None:
    """A rule with a cut for each label or class."""
    kind, cuts = rule["kind"], rule["cuts"]
    misplaced = {
        "per": rule["per"] is not None,
        "rank_by": rule["rank_by"] != "score",
        "review_threshold": rule["review_threshold"] is not None
        or any(cut.review_threshold is not None for cut in cuts),
    }
    for key in filter(misplaced.get, misplaced):
        raise InputError(ERRORS.say("binary_only", key=key, kind=kind))
    names, scores = [cut.name for cut in cuts], [cut.score for cut in cuts]
    if len(cuts) < (2 if kind == "classes" else 1) or None in names:
        raise InputError(ERRORS.say(f"too_few.{kind}"))
    if any(scores) and not all(scores):
        raise InputError(ERRORS.say("some_scores"))
    _refuse_repeats(cuts, class_matcher(names) if kind == "classes" else str)
    if kind == "classes":
        _refuse_review_as_class(names)
        _require(rule["comparison"].startswith(">"), "comparison", rule["comparison"])


def _refuse_repeats(cuts: Sequence[Cut], key: Callable[[Any], Hashable]) -> None:
    first: dict[Hashable, int] = {}
    for place, cut in enumerate(cuts):
        if (earlier := first.setdefault(key(cut.name), place)) != place:
            raise InputError(ERRORS.say("repeated_cut", first=cuts[earlier].name, second=cut.name))


def _refuse_review_as_class(names: Sequence[object]) -> None:
    for name in names:
        if fold(str(name)) == REVIEWED:
            raise InputError(ERRORS.say("class_called_review", name=name))
