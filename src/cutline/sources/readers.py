"""How each kind of column gets from a query into an array.

A reader names one expression for the shared pass over the source, and finishes the array that
comes back. It goes to the source again only for what the first rows gave no sign of.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from cutline.core.columns import Array, Column
from cutline.sources import numeric
from cutline.sources.cells import Cells, unmask
from cutline.sources.levels import as_integers, factorize, settle, too_many_levels
from cutline.sources.limits import MOST_LEVELS
from cutline.sources.sql import literals

_EMPTY, _UNSEEN = -1, -2
_USUAL_LABELS = ("0", "1", "no", "yes", "No", "Yes", "false", "true", "False", "True")


@dataclass(frozen=True)
class Reader:
    expression: str
    finish: Callable[[Array], Column]


def typed_reader(cells: Cells, expression: str) -> Reader:
    def finish(fetched: Array) -> Column:
        values, absent = unmask(fetched)
        return Column(cells.name, values, absent=absent)

    return Reader(expression, finish)


def number_reader(cells: Cells, checked: Callable[[], str], try_plain: bool) -> Reader:
    """`checked` gives the expression that reads every spelling, or raises for a word."""

    def finish(values: Array) -> Column:
        if type(values) is not np.ndarray and np.ma.is_masked(values):
            (values,) = cells.rows.fetch([checked()])
        column = Column(cells.name, np.asarray(values))
        return _as_whole(column, cells) if numeric.looks_whole(cells) else column

    return Reader(numeric.plain_number(cells) if try_plain else checked(), finish)


def category_reader(cells: Cells, limited: bool) -> Reader:
    """DuckDB numbers the levels of the first rows, so that no text crosses into Python."""
    seen = sorted(each for each in cells.sample if "\0" not in each)
    if len(seen) < 2:  # a rare or sorted class may not have appeared yet
        seen = list(dict.fromkeys([*seen, *_USUAL_LABELS]))
    known = f"enum_code(try_cast({cells.text} AS ENUM({literals(seen)})))"
    width = "TINYINT" if len(seen) < 128 else "INTEGER"
    code = (
        f"coalesce(CAST({known} AS {width}), "
        f"CAST(CASE WHEN {cells.text} IS NULL THEN {_EMPTY} ELSE {_UNSEEN} END AS {width}))"
    )

    def finish(codes: Array) -> Column:
        found: list[object] = list(seen)
        if codes.min(initial=0) == _UNSEEN:
            unseen, rest = codes == _UNSEEN, cells.rows.meeting(f"{code} = {_UNSEEN}")
            if limited and np.count_nonzero(unseen) > MOST_LEVELS:
                (distinct,) = rest.summarise(f"count(DISTINCT hash({cells.text}))")
                if distinct > MOST_LEVELS:
                    raise too_many_levels(cells.name)
            more_codes, more = factorize(rest.fetch([cells.text])[0])
            codes = codes.astype(np.int32)
            codes[unseen] = more_codes.astype(np.int32) + len(found)
            found += more
        return as_integers(settle(cells.name, codes, found))

    return Reader(code, finish)


def identifier_expression(cells: Cells) -> str:
    """A whole number as itself, and other text as a 64-bit hash."""
    if cells.is_integer:
        return cells.field
    text = cells.clean
    if cells.type in ("FLOAT", "DOUBLE"):
        text = f"CASE WHEN NOT isnan({cells.field}) THEN CAST({cells.field} + 0 AS VARCHAR) END"
    # DuckDB hashes eight bytes at a time, and changes to the last bytes of two blocks can cancel.
    # Hashing a shifted copy too moves those bytes.
    hashed = (
        "CAST(CAST(xor(hash(id), hash('###' || id)) AS HUGEINT) - 9223372036854775808 AS BIGINT)"
    )
    number = "try_cast(id AS BIGINT)"
    coded = f"CASE WHEN CAST({number} AS VARCHAR) = id THEN {number} WHEN id IS NOT NULL THEN {hashed} END"
    return f"list_transform([{text}], lambda id: {coded})[1]"


def _as_whole(column: Column, cells: Cells) -> Column:
    absent = column.missing()
    values = column.values if absent is None else np.where(absent, 0, column.values)
    if not (values == np.trunc(values)).all():
        return column
    if np.abs(values).max(initial=0) < 2**53:
        return replace(column, values=values.astype(np.int64), absent=absent)
    exact, unread = unmask(cells.rows.fetch([numeric.whole_number(cells)])[0])
    if unread is not None and (absent is None or (unread != absent).any()):
        return column
    return replace(column, values=exact, absent=absent)
