"""The filter, columns and costs that a rule remembers, as the defaults of its evaluation."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.common.errors import InputError, UnknownColumnError
from cutline.common.types import Record
from cutline.data.columns import fold
from cutline.data.inputs import Origin
from cutline.data.option_values import as_conditions
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.periods import split_period
from cutline.data.readers.conditions import parse_condition
from cutline.rules.rule import Rule
from cutline.text.formats import joined

Loaded = TypeVar("Loaded")


class Recalled(NamedTuple):
    """Options by name, with the values that the rule remembers."""

    used: Record
    absent: Record  # these rows lack the columns for them

    @classmethod
    def of(cls, rule: Rule, stated: Record) -> "Recalled":
        """What is stated goes first. A stated condition replaces those on its own column."""
        context = rule.context or {}
        used = {
            n: v for n, v in context.items() if n in InputOptions.declared and stated.get(n) is None
        }
        typed = {
            _column_of(str(each)) for each in as_conditions(stated.get("where") or (), "where")
        }
        used["where"] = [each for each in rule.binding_conditions if _column_of(each) not in typed]
        recalled = cls({name: value for name, value in used.items() if value != []}, {})
        if stated.get("data") is None:
            for column in recalled._columns():
                recalled = recalled.without(column)
        return recalled

    def _columns(self) -> set[str]:
        named = {_column_in(name, value) for name, value in self.used.items() if name != "where"}
        return (named | set(map(_column_of, self.used.get("where", ())))) - {""}

    def without(self, column: str) -> "Recalled":
        """The costs go together, as some of them alone would give a wrong total."""
        gone = {n: v for n, v in self.used.items() if _column_in(n, v) == column}
        if not gone.keys().isdisjoint(COST_OPTIONS):
            gone |= {n: v for n, v in self.used.items() if n in COST_OPTIONS}
        used, absent = (
            {n: v for n, v in self.used.items() if n not in gone},
            {**self.absent, **gone},
        )
        conditions = used.pop("where", ())
        if kept := [each for each in conditions if _column_of(each) != column]:
            used["where"] = kept
        if lost := [each for each in conditions if each not in kept]:
            absent["where"] = [*absent.get("where", ()), *lost]
        return Recalled(used, absent)

    def beside(self, stated: Record, period: str | None) -> dict[str, Any]:
        """A column of times that names no period takes this one."""
        keywords = {**stated, **self.used}
        if period and isinstance(time := keywords.get("time"), str) and not split_period(time)[1]:
            keywords["time"] = f"{time}:{period}"
        if "where" in self.used:
            keywords["where"] = [
                *as_conditions(stated.get("where") or (), "where"),
                *self.used["where"],
            ]
        return keywords


def loaded_under(
    rule: Rule, stated: Record, load: Callable[[Record], Loaded]
) -> tuple[Loaded, Recalled]:
    """`load` is given the keywords, and again without any remembered column that it cannot find."""
    recalled = Recalled.of(rule, stated)
    while True:
        try:
            return load(recalled.beside(stated, capacity_period(rule))), recalled
        except InputError as error:
            column = fold(str(error.column)) if isinstance(error, UnknownColumnError) else None
            needed = {_column_in(name, recalled.used.get(name)) for name in _needed_by(rule)}
            # Standard input cannot be read twice.
            if column not in recalled._columns() - needed or _is_standard_input(stated):
                raise _with_origin(error, rule, recalled, needed) from None
            recalled = recalled.without(str(column))


def capacity_period(rule: Rule) -> str | None:
    return split_period((rule.context or {}).get("time", ""))[1] if rule.capacity else None


def require_capacity_period(rule: Rule, origin: Origin) -> None:
    if (own := capacity_period(rule)) and origin.period not in (None, own):
        raise InputError(EVALUATION_ERRORS.say("other_period", period=own))


def _needed_by(rule: Rule) -> tuple[str, ...]:
    return ("labels", *COST_OPTIONS) if rule.rank_by == "expected_cost" else ("labels",)


def _is_standard_input(stated: Record) -> bool:
    return isinstance(data := stated.get("data"), str) and data == "-"


def _with_origin(error: InputError, rule: Rule, recalled: Recalled, needed: set[str]) -> InputError:
    """An error may be about an option that the user never typed."""
    message = fold(str(error))
    if isinstance(error, UnknownColumnError):  # its message lists every other column too
        message = repr(fold(str(error.column)))
        if rule.per is not None and message == repr(fold(rule.per)):
            error.args = (f"{error} {EVALUATION_ERRORS.say('groups_absent', per=rule.per)}",)
    for name, value in recalled.used.items():
        columns = set(map(_column_of, value)) if name == "where" else {_column_in(name, value)}
        marks = [
            f"--{name.removesuffix('s').replace('_', '-')}",
            *(repr(each) for each in columns - {""}),
        ]
        if any(mark in message for mark in marks) and columns != {""}:
            key = "needed_from_rule" if columns <= needed else "from_rule"
            shown = joined(value) if name == "where" else value
            kind = "costs" if name in COST_OPTIONS else name
            error.args = (
                f"{error} {EVALUATION_ERRORS.say(key, option=name, value=shown, kind=kind)}",
            )
            break
    return error


def _column_of(condition: str) -> str:
    return fold(parse_condition(condition).column)


def _column_in(option: str, value: object) -> str:
    """Nothing for a number or a filter."""
    if not isinstance(value, str):
        return ""
    return fold(split_period(value)[0] if option == "time" else value)
