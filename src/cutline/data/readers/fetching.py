"""How each kind of column gets from a query into an array.

A `Fetch` names one expression for the shared pass over the source, and finishes the array that
comes back. It goes to the source again only for what the first rows gave no sign of.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import extremes, in_blocks, mapped
from cutline.common.sorting import run_starts
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers import numeric, spelling
from cutline.data.readers.coded_columns import measured
from cutline.data.readers.dates import checked_date, period_in
from cutline.data.readers.guessing import notation
from cutline.data.readers.levels import as_integers, factorize, settle, unmask, with_gaps
from cutline.data.readers.limits import MOST_LEVELS, too_many_levels
from cutline.data.readers.raw_column import RawColumn, RowQuery
from cutline.data.readers.sql import literal, literals
from cutline.data.readers.stored_types import EXACT_IN_FLOAT
from cutline.data.roles import Kind

_EMPTY, _UNSEEN = -1, -2
_MOST_COMPARED = 12  # levels that are compared one by one, which beats looking them up
_MOST_GUESSED = 24  # levels that are taken from the first rows alone
_MOST_LISTED = 5_000  # levels that DuckDB numbers at all
_USUAL_LABELS = ("0", "1", "no", "yes", "No", "Yes", "false", "true", "False", "True")


class Fetch(NamedTuple):
    expression: str
    finish: Callable[[Array], Column]


class FetchFromCopy(NamedTuple):
    """For text that takes several looks, each of which would parse a whole file again."""

    raw: RawColumn
    plan: Callable[[RawColumn], Fetch]

    @property
    def expression(self) -> str:
        return self.raw.text


def fetch_columns(rows: RowQuery, plans: Sequence[Fetch | FetchFromCopy]) -> list[Column]:
    """In one pass over the source."""
    ready = [plan for plan in plans if isinstance(plan, Fetch)]
    if len(ready) < len(plans):
        rows = RowQuery(rows.select([plan.expression for plan in plans]).materialize(), rows.locate)
        ready = [
            plan._replace(expression=f"c{place}")
            if isinstance(plan, Fetch)
            else plan.plan(replace(plan.raw, field=f"c{place}", type="VARCHAR", rows=rows))
            for place, plan in enumerate(plans)
        ]
    fetched = rows.fetch([plan.expression for plan in ready])
    return [plan.finish(values) for plan, values in zip(ready, fetched, strict=True)]


def settled_kind(raw: RawColumn, kind: Kind) -> Kind:
    """Times are numbers or dates."""
    if kind is not Kind.TIME:
        return kind
    is_number = raw.is_numeric or (not raw.is_date and notation.looks_numeric(raw))
    return Kind.NUMBER if is_number else Kind.DATE


def plan_fetch(raw: RawColumn, kind: Kind | None) -> Fetch | FetchFromCopy:
    """How to bring a column into memory as this kind."""
    kind = kind and settled_kind(raw, kind)
    if typed := _typed_expression(raw, kind):
        if kind is Kind.DATE:
            period = period_in(raw)
            return Fetch(typed, lambda values: replace(unmask(raw.name, values), period=period))
        if raw.stored.is_half and kind is not Kind.IDENTIFIER:
            return Fetch(typed, lambda values: unmask(raw.name, values.astype(np.float16)))
        return Fetch(typed, partial(unmask, raw.name))
    if kind is Kind.CATEGORY:
        return _plan_categories(raw, limited=True)
    if kind is Kind.NUMBER:
        return _fetch_numbers(raw, raw.options.drop_missing)
    return _fetch_either(raw)


def lazy_expression(raw: RawColumn, kind: Kind | None) -> str:
    """The column as this kind, for a query whose rows stay in DuckDB. Missing values are NULL."""
    if typed := _typed_expression(raw, kind):
        has_nan = raw.is_float and not raw.stored.is_rounded
        is_plain = kind in (Kind.NUMBER, Kind.CATEGORY)
        return f"CASE WHEN NOT isnan({typed}) THEN {typed} END" if has_nan and is_plain else typed
    if kind is Kind.CATEGORY:
        return raw.clean
    number = numeric.plain_number(raw, notation.likely_mark(raw), raw.options.drop_missing)
    if raw.rows.summarise(f"count(*) - count({number})")[0]:
        number = numeric.checked_number(raw, raw.options.drop_missing)
    number, whole = f"nullif({number}, {numeric.NAN})", numeric.whole_number(raw)
    if notation.looks_whole(raw) and not raw.rows.summarise(f"count({number}) - count({whole})")[0]:
        return whole
    return number


def quick_expression(raw: RawColumn, kind: Kind | None) -> str | None:
    """For decimals in text: as `plain_number`, which needs no pass to check them first."""
    if kind is not Kind.NUMBER or raw.is_numeric or notation.looks_whole(raw):
        return None
    return numeric.plain_number(raw, notation.likely_mark(raw), raw.options.drop_missing)


def _typed_expression(raw: RawColumn, kind: Kind | None) -> str | None:
    """The finished values, unless they are numbers or categories that are stored as text."""
    if kind in (Kind.CATEGORY, Kind.IDENTIFIER):
        raw.require_every_digit()
    if kind is Kind.DATE:
        return checked_date(raw)
    if kind is Kind.IDENTIFIER:
        return _identifier_expression(raw)
    if kind is Kind.NUMBER and raw.is_numeric and raw.stored.undeclared_missing:
        return measured(raw, raw.options.drop_missing)
    return raw.value if raw.is_numeric else None


def _fetch_numbers(raw: RawColumn, allow_markers: bool) -> Fetch:
    def finish(values: Array) -> Column:
        if with_gaps(values)[1] is not None:  # a cell was not plain
            (values,) = raw.rows.fetch([numeric.checked_number(raw, allow_markers)])
        column = Column(raw.name, with_gaps(values)[0])
        return _as_whole(column, raw) if notation.looks_whole(raw) else column

    return Fetch(numeric.plain_number(raw, notation.likely_mark(raw), allow_markers), finish)


def _fetch_either(raw: RawColumn) -> Fetch | FetchFromCopy:
    """Numbers if every cell turns out to be one, and otherwise categories."""
    if raw.is_date or not notation.looks_numeric(raw):
        return _plan_categories(raw, limited=False)
    numbers = _fetch_numbers(raw, allow_markers=True)

    def finish(values: Array) -> Column:
        with suppress(numeric.NotNumbersError):
            if not _are_long_codes(column := numbers.finish(values), raw):
                return column
        categories = _fetch_categories(raw, limited=False)
        return categories.finish(raw.rows.fetch([categories.expression])[0])

    return Fetch(numbers.expression, finish)


def _are_long_codes(column: Column, raw: RawColumn) -> bool:
    """Whether whole numbers came as floats for having too many digits, and so may have merged."""
    if column.values.dtype.kind != "f" or not notation.looks_whole(raw):
        return False
    return bool((np.isfinite(column.values) & (np.abs(column.values) >= EXACT_IN_FLOAT)).any())


def _plan_categories(raw: RawColumn, limited: bool) -> Fetch | FetchFromCopy:
    may_be_refused = limited and len(raw.sample) > _MOST_LISTED // 10  # before it takes memory
    if len(raw.sample) <= _MOST_GUESSED or raw.rows.collect or may_be_refused:
        return _fetch_categories(raw, limited)
    return FetchFromCopy(raw, partial(_fetch_categories, limited=limited))


def _fetch_categories(raw: RawColumn, limited: bool) -> Fetch:
    """DuckDB numbers the levels, so that little text crosses into Python."""
    seen = list(raw.sample)
    if len(seen) < 2:  # a rare or sorted class may not have appeared yet
        seen += _USUAL_LABELS
    elif len(seen) > _MOST_GUESSED:
        # Each cell that is not in an ENUM costs time in proportion to the ENUM's length.
        listed = _all_levels(raw, limited)
        if listed is None and raw.rows.collect:  # the cells would not fit in memory
            return Fetch(raw.text, lambda texts: _categories(raw, limited, *factorize(texts)))
        if listed is None:
            return Fetch("true", lambda each: _ranked_categories(raw, len(each), limited))
        seen = listed
    seen = sorted({each for each in seen if "\0" not in each})
    code = _code_among(raw.text, seen)

    def finish(codes: Array) -> Column:
        found = list[object](seen)
        if codes.min(initial=0) == _UNSEEN:
            unseen, rest = codes == _UNSEEN, raw.rows.meeting(f"{code} = {_UNSEEN}")
            if limited and np.count_nonzero(unseen) > MOST_LEVELS:
                _distinct(raw, limited)
            more_codes, more = factorize(rest.fetch([raw.text])[0])
            codes = codes.astype(np.int32)
            codes[unseen] = more_codes.astype(np.int32) + len(found)
            found += more
        return _categories(raw, limited, codes, found)

    return Fetch(code, finish)


def _ranked_categories(raw: RawColumn, rows: int, limited: bool) -> Column:
    """DuckDB tidies and sorts very many levels several times as fast as Python."""
    cells = raw.rows.select([raw.clean]).materialize()  # on all threads, unlike the numbering
    numbered = cells.project("c0, row_number() OVER () - 1 AS c1")
    ordered = numbered.filter("c0 IS NOT NULL").order("c0").fetchnumpy()
    texts, starts = ordered["c0"], run_starts(ordered["c0"])
    if limited and len(starts) > MOST_LEVELS:
        raise too_many_levels(raw.name)
    codes = np.full(rows, _EMPTY, np.int32)
    codes[ordered["c1"]] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(texts)))
    return as_integers(Column(raw.name, codes, tuple(texts[starts].tolist())))


def _code_among(text: str, levels: Sequence[str]) -> str:
    width = "TINYINT" if len(levels) < 128 else "INTEGER"
    others = f"WHEN {text} IS NULL THEN ({_EMPTY})::{width} ELSE ({_UNSEEN})::{width} END"
    if len(levels) <= _MOST_COMPARED:
        known = (
            f"WHEN {text} = {literal(each)} THEN {i}::{width}" for i, each in enumerate(levels)
        )
        return f"CASE {' '.join(known)} {others}"
    return (
        f"coalesce(enum_code(try_cast({text} AS ENUM({literals(levels)})))::{width}, CASE {others})"
    )


def _all_levels(raw: RawColumn, limited: bool) -> list[str] | None:
    """Every distinct cell, unless there are too many to list."""
    if len(raw.sample) > _MOST_LISTED // 10 and _distinct(raw, limited) > _MOST_LISTED:
        return None
    listed = raw.rows.select([raw.text]).distinct().limit(2 * _MOST_LISTED).fetchall()
    if len(listed) == 2 * _MOST_LISTED:
        _distinct(raw, limited)
        return None
    return [each for (each,) in listed if each is not None]


def _distinct(raw: RawColumn, limited: bool) -> int:
    """Roughly how many levels there are. Far too many are refused before any is fetched."""
    (estimate,) = raw.rows.summarise(f"approx_count_distinct({raw.text})")
    if limited and estimate > 2 * MOST_LEVELS:
        raise too_many_levels(raw.name)
    return int(estimate)


def _categories(raw: RawColumn, limited: bool, codes: Array, found: Sequence[object]) -> Column:
    if limited and len(found) > MOST_LEVELS:
        raise too_many_levels(raw.name)
    return as_integers(settle(raw.name, codes, found))


def _identifier_expression(raw: RawColumn) -> str:
    """A whole number as itself, and other text as a 64-bit hash."""
    if raw.is_integer:
        return raw.field
    text = raw.clean
    if raw.is_float:
        text = f"CASE WHEN NOT isnan({raw.field}) THEN CAST({raw.field} + 0 AS VARCHAR) END"
    whole = f"regexp_replace(cell, {literal(f'^{spelling.WITH_POINT_ZERO}$')}, '\\1')"
    bare = f"CASE WHEN ends_with(cell, '.0') THEN {whole} ELSE cell END"
    text = f"list_transform([{text}], lambda cell: {bare})[1]"
    # DuckDB hashes eight bytes at a time, and changes to the last bytes of two blocks can cancel.
    # Hashing a shifted copy too moves those bytes.
    bits = "xor(hash(id), hash('###' || id))"
    hashed = f"CAST(CAST({bits} AS HUGEINT) - {2**63} AS BIGINT)"
    is_number = "CASE WHEN ascii(id) <= 57 THEN CAST(try_cast(id AS BIGINT) AS VARCHAR) = id END"
    coded = f"CASE WHEN {is_number} THEN CAST(id AS BIGINT) WHEN id <> '' THEN {hashed} END"
    return f"list_transform([{text}], lambda id: {coded})[1]"


def _as_whole(column: Column, raw: RawColumn) -> Column:
    absent = column.missing()
    values = column.values if absent is None else np.where(absent, 0, column.values)
    if not all(in_blocks(lambda b: (values[b] == np.trunc(values[b])).all(), len(values))):
        return column
    if not len(values) or max(map(abs, extremes(values))) < EXACT_IN_FLOAT:
        return replace(column, values=mapped(np.asarray, values, np.int64), absent=absent)
    exact = unmask(raw.name, raw.rows.fetch([numeric.whole_number(raw)])[0])
    return exact if np.array_equal(exact.known(), column.known()) else column
