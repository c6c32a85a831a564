"""Whether rows meet the filter that a rule was chosen with.

The readers' filters run in DuckDB, which takes too long to start for a rule that decides one row.
"""

import re
from collections.abc import Hashable
from functools import lru_cache

import numpy as np

from cutline.common.types import Array, Record
from cutline.data.columns import Column, fold
from cutline.data.periods import split_period
from cutline.data.readers.conditions import Condition, date_in, number_in, parse_condition
from cutline.data.readers.spelling import YEAR_FIRST, YEAR_LAST, ZERO_PADDED
from cutline.data.roles import Kind
from cutline.data.value_labels import code_of, codebook_of
from cutline.ranking.scale import Scale
from cutline.rules.cuts import by_group, group_key

_DATE = re.compile(rf"{YEAR_FIRST}|{YEAR_LAST}|(?:19|20)\d\d-(?:0[1-9]|1[0-2]|Q[1-4]|W\d\d)")


def binds(condition: Condition, time: str | None) -> bool:
    """A condition on dates, or on the column `time`, only says when the sample was taken."""
    if time and fold(condition.column) in (fold(time), fold(split_period(time)[0])):
        return False
    values = [each for each in condition.values if each]
    return not values or not all(date_in(each) or _DATE.fullmatch(each) for each in values)


def binding(context: Record) -> dict[str, Condition]:
    """Of the remembered conditions, those that new rows must meet, by their text."""
    parsed = {text: parse_condition(text) for text in context.get("where", ())}
    return {text: each for text, each in parsed.items() if binds(each, context.get("time"))}


def kind_tested(condition: Condition) -> Kind:
    return Kind.CATEGORY if condition.operator.endswith("in") else Kind.NUMBER


def limit_of(condition: Condition) -> int | float:
    return number_in(condition.values[0]) or 0


def filter_key(value: object) -> Hashable:
    """As `group_key`, but a filter also takes 1.50 for 1.5."""
    is_number = isinstance(value, str) and not re.fullmatch(ZERO_PADDED, value)
    number = number_in(str(value)) if is_number else None
    return group_key(value if number is None else number)


@lru_cache(maxsize=64)
def _listed(values: tuple[str, ...]) -> frozenset[Hashable]:
    return frozenset(map(filter_key, values))


def meets(condition: Condition, column: Column) -> Array:
    """Which rows meet a condition, given its column as `kind_tested`."""
    if kind_tested(condition) is Kind.CATEGORY:
        listed = _listed(condition.values_in(codebook_of(column.levels or ())))
        is_wanted = condition.operator == "in"
        return by_group(column, lambda v: (filter_key(code_of(v)) in listed) == is_wanted, bool)
    scale = Scale.comparing(condition.operator, column.values.dtype)
    held = scale.flags(scale.ranks(column.values), limit_of(condition))
    return held if column.absent is None else np.logical_and(held, ~column.absent)
