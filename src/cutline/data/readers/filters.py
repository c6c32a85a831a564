"""A condition as a test that DuckDB runs on each row."""

import re

import numpy as np

from cutline.common.errors import InputError
from cutline.data.readers.coded_columns import codes_tested
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import shown
from cutline.data.readers.conditions import Condition, date_in, number_in
from cutline.data.readers.dates import checked_date
from cutline.data.readers.guessing.notation import decimal_mark, likely_mark
from cutline.data.readers.numeric import any_number, checked_number, whole_number
from cutline.data.readers.raw_column import RawColumn
from cutline.data.readers.spelling import ZERO_PADDED
from cutline.data.readers.sql import literal, literals, matches
from cutline.data.readers.stored_types import EXACT_IN_FLOAT
from cutline.text.formats import FORMULA_STARTS

_TRUTH_OF = {"1": "true", "0": "false"}


def row_test(condition: Condition, raw: RawColumn) -> str:
    raw.require_every_digit()
    if condition.operator.endswith("in"):
        values = codes_tested(condition, raw)
        _refuse_list_as_one_value(raw, values)
        _refuse_other_case(raw, values)
        test = _is_among(raw, values)
        test = test if condition.operator == "in" else f"NOT ({test})"
        empty = f"{raw.clean} IS NULL"
        if raw.is_float:
            empty += f" OR isnan({raw.field})"
        return f"CASE WHEN {empty} THEN {condition.keeps_empty} ELSE {test} END"
    (value,) = condition.values
    if moment := date_in(value):
        # A bare day means all of it, so that "<= 2024-01-31" includes that afternoon.
        unit = "DATE" if len(value) == len("2024-01-31") else "TIMESTAMP"
        date = checked_date(raw)
        return f"CAST({date} AS {unit}) {condition.operator} CAST({literal(str(moment))} AS {unit})"
    number = checked_number(raw, raw.options.drop_missing)
    limit = number_in(value) or 0
    comparison = f"{condition.operator} {_constant(raw, limit)}"
    test = f"NOT isnan(CAST({number} AS DOUBLE)) AND {number} {comparison}"
    if abs(limit) >= EXACT_IN_FLOAT and not raw.is_numeric:
        return f"coalesce({whole_number(raw)} {comparison}, {test})"
    return test


def _refuse_list_as_one_value(raw: RawColumn, values: tuple[str, ...]) -> None:
    """Such as `answer != Yes, No`, which would leave out nothing."""
    for value in (each for each in values if "," in each):
        are_cells = all(piece.strip() in raw.sample for piece in value.split(","))
        holding_it = raw.rows.unfiltered().meeting(f"{raw.clean} = {literal(value)}")
        if are_cells and not holding_it.nth(0):
            raise InputError(ERRORS.say("list_as_one_value", value=shown(value), name=raw.name))


def _refuse_other_case(raw: RawColumn, values: tuple[str, ...]) -> None:
    """A value that is in the column only in another letter case is a slip, and not a filter."""
    words = [each for each in values if each.lower() != each.upper() and each not in raw.sample]
    words = [each for each in words if each.lower() not in ("true", "false")]
    if raw.is_numeric or not words:
        return
    lowered = ", ".join(f"lower({literal(each)})" for each in words)
    alike = raw.rows.unfiltered().meeting(f"lower({raw.clean}) IN ({lowered})")
    found = sorted(cell for (cell,) in alike.select([raw.clean]).distinct().fetchall())
    for word in (each for each in words if each not in found):
        for cell in found:
            if cell.lower() == word.lower() and cell not in values:
                raise InputError(
                    ERRORS.say("other_case", value=shown(word), name=raw.name, cell=shown(cell))
                )


def _is_among(raw: RawColumn, values: tuple[str, ...]) -> str:
    """Equal as text, or as numbers so that 1 finds 1.0. The code 007 is not the number 7."""
    guarded = [f"'{each}" for each in values if each.startswith(FORMULA_STARTS)]  # by `apply`
    tests = [f"{raw.clean} IN ({literals([*values, *guarded])})"]
    truths = [value.lower() for value in values if value.lower() in ("true", "false")]
    truths += [_TRUTH_OF[value] for value in values if value in _TRUTH_OF and not raw.is_numeric]
    if truths:
        tests.append(f"lower({raw.clean}) IN ({literals(truths)})")
    parsed = [number_in(value) for value in values if not re.fullmatch(ZERO_PADDED, value)]
    numbers = [each for each in parsed if each is not None]
    constants = ", ".join(_constant(raw, each) for each in numbers)
    if numbers and raw.is_numeric:
        tests.append(f"{raw.value} IN ({constants})")
    elif numbers:
        mark = likely_mark(raw) or decimal_mark(raw)
        long = any(abs(each) >= EXACT_IN_FLOAT for each in numbers)
        number = whole_number(raw) if long else any_number(raw, mark, allow_markers=False)
        tests.append(f"({number} IN ({constants}) AND NOT {matches(raw.clean, ZERO_PADDED)})")
    return f"coalesce({' OR '.join(tests)}, false)"


def _constant(raw: RawColumn, number: int | float) -> str:
    """In the column's own float type, so that a float32 0.7 meets 0.7."""
    if raw.stored.is_half and abs(number) <= float(np.finfo(np.float16).max):
        number = float(np.float16(number))
    if isinstance(number, int):
        return f"({number})"
    return f"try_cast('{number!r}' AS {'FLOAT' if raw.type == 'FLOAT' else 'DOUBLE'})"
