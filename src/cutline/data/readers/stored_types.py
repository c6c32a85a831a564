"""What a typed column holds that a query's own types would lose."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cutline.data.value_labels import Code, Codebook

EXACT_IN_FLOAT = 2**53


class StoredType(NamedTuple):
    zones: frozenset[str] = frozenset()  # of a timestamp, in each of a table's files
    is_half: bool = False  # float16, which DuckDB widens
    is_rounded: bool = False  # a decimal of more than 38 digits, which DuckDB reads as a double
    codebooks: tuple[Codebook, ...] = ()  # the different ones of a table's files
    declared_missing: tuple[tuple[str, str], ...] = ()  # the codes that occur, with any labels
    undeclared_missing: tuple[tuple[Code, str], ...] = ()  # those that only their labels give away


def is_zoned(stored: str) -> bool:
    """Whether DuckDB's type is that of moments, which need a zone to fall on a day."""
    return stored in ("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS")


def joined(types: Sequence[StoredType]) -> StoredType:
    """The type of one column over several files."""
    zones = frozenset(zone for each in types for zone in each.zones)
    is_half = bool(types) and all(each.is_half for each in types)
    codebooks = tuple(dict.fromkeys(book for each in types for book in each.codebooks))
    missing = tuple(dict(pair for each in types for pair in each.declared_missing).items())
    undeclared = tuple(dict(pair for each in types for pair in each.undeclared_missing).items())
    is_rounded = any(each.is_rounded for each in types)
    return StoredType(zones, is_half, is_rounded, codebooks, missing, undeclared)


def exact_type(field: str, stored: str, summarise: Callable[..., Sequence[Any]]) -> str | None:
    """BIGINT or STRING for a decimal column with more whole digits than a double holds.

    Warehouses declare every whole number as DECIMAL(38,0), so the values decide. DuckDB and Spark
    both read the SQL.
    """
    found = re.fullmatch(r"decimal\((\d+),(\d+)\)", stored.lower())
    if not found or int(found[1]) - int(found[2]) <= 15:
        return None
    largest, is_whole = summarise(f"max(abs({field}))", f"bool_and({field} = floor({field}))")
    if largest is None or largest < EXACT_IN_FLOAT:
        return None
    return "BIGINT" if is_whole and largest < 2**63 else "STRING"
