"""How each database spells names, constants, types and lookups."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import groupby
from typing import ClassVar

import numpy as np

from cutline.data.readers.column_names import BLANKS

_PADDING = BLANKS.replace("\0", "")  # which not every database can hold
_WHOLE_NUMBER = "^[+]?(-?(0|[1-9][0-9]*))([.,]0*)?$"


class Dialect:
    """Standard SQL, from which each database departs."""

    text_type, double_type = "TEXT", "DOUBLE"
    # Tests of `typeof`, for those types that the database has.
    type_tests: ClassVar[Mapping[str, str]]
    normalizer: str | None = None  # the function that composes Unicode, as for Hangul
    character = "chr"
    first_group = "\\1"  # in the replacement of a pattern

    def identifier(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def text(self, text: str) -> str:
        """What cannot be seen is written by its number, so that it survives being copied."""
        parts = []
        for is_seen, run in groupby(text, str.isprintable):
            if is_seen:
                parts.append("'" + "".join(run).replace("'", "''") + "'")
            else:
                parts += [f"{self.character}({ord(each)})" for each in run]
        return f"({' || '.join(parts)})" if len(parts) > 1 else parts[0] if parts else "''"

    def double(self, number: float) -> str:
        if math.isinf(number):
            return f"CAST('{'-' * (number < 0)}Infinity' AS {self.double_type})"
        return self._finite(number)

    def _finite(self, number: float) -> str:
        """Without an exponent it would be a DECIMAL, whose conversion can be a step out."""
        return repr(number) if "e" in repr(number) else f"{number!r}e0"

    def as_double(self, column: str) -> str:
        return f"CAST({column} AS {self.double_type})"

    def as_text(self, column: str) -> str:
        return f"CAST({column} AS {self.text_type})"

    def as_whole(self, column: str) -> str:
        return f"CAST({column} AS DECIMAL(38, 0))"

    def has_type(self, column: str, kind: str) -> str | None:
        """For "float32", "float", "long" or "decimal". None where the database has no such type."""
        return f"typeof({column}) {self.type_tests[kind]}" if kind in self.type_tests else None

    def lacks_number(self, column: str) -> str:
        return f"{column} IS NULL OR isnan({self.as_double(column)})"

    def greatest(self, numbers: list[str]) -> str:
        return f"greatest({', '.join(numbers)})"

    def trimmed(self, text: str) -> str:
        return f"btrim({text}, {self.text(_PADDING)})"

    def plain_whole(self, text: str) -> str:
        """Text such as 7.0 and +7 as 7."""
        return self._replaced(text, _WHOLE_NUMBER)

    def plain_fraction(self, text: str) -> str:
        """Text such as 1.50 as 1.5."""
        return self._replaced(text, "^(-?[0-9]+[.][0-9]*[1-9])0+$")

    def _replaced(self, text: str, pattern: str) -> str:
        return f"regexp_replace({text}, '{pattern}', {self.text(self.first_group)})"

    def exponent_form(self, number: float) -> str | None:
        """A float as text, where the database may write it with an exponent."""
        return None if 1e-4 <= abs(number) < 1e15 else np.format_float_scientific(number, trim="-")

    def lookup(self, key: str, table: Mapping[str, str], other: str) -> str:
        """A flat list, since the depth of an expression is limited. `key` is worked out once."""
        entries = "".join(f"\n      WHEN {self.text(k)} THEN {value}" for k, value in table.items())
        return f"CASE {key}{entries}\n      ELSE {other} END"


class DuckDB(Dialect):
    normalizer = "nfc_normalize"
    type_tests: ClassVar = {
        "float32": "= 'FLOAT'",
        "float": "IN ('FLOAT', 'DOUBLE')",
        "long": "SIMILAR TO 'U?(BIG|HUGE)INT|DECIMAL.*,0[)]'",
        "decimal": "LIKE 'DECIMAL%'",
    }

    def trimmed(self, text: str) -> str:
        """Its `trim` is slow with characters beyond ASCII."""
        escaped = re.sub(r"\\u(....)", r"\\x{\1}", BLANKS.encode("unicode_escape").decode())
        blanks = f"[{escaped}]+"
        return f"regexp_replace({text}, '^{blanks}|{blanks}$', '', 'g')"

    def lookup(self, key: str, table: Mapping[str, str], other: str) -> str:
        """A CASE would work out the key again for each entry."""
        entries = ",".join(f"\n      {self.text(k)}: {value}" for k, value in table.items())
        return f"coalesce(MAP {{{entries}\n    }}[{key}], {other})"


class Postgres(Dialect):
    double_type, normalizer = "DOUBLE PRECISION", "normalize"
    type_tests: ClassVar = {
        "float32": "= 'real'::regtype",
        "float": "IN ('real'::regtype, 'double precision'::regtype)",
        "long": "IN ('bigint'::regtype, 'numeric'::regtype)",
        "decimal": "= 'numeric'::regtype",
    }

    def text(self, text: str) -> str:
        """With E, a backslash means the same whatever `standard_conforming_strings` is."""
        escaped = "".join(_escaped(each, "\\") for each in text).replace("'", "''")
        return f"E'{escaped}'" if "\\" in escaped else f"'{escaped}'"

    def _finite(self, number: float) -> str:
        return repr(number)

    def has_type(self, column: str, kind: str) -> str | None:
        return f"pg_{super().has_type(column, kind)}"

    def lacks_number(self, column: str) -> str:
        return f"{column} IS NULL OR {self.as_double(column)} = 'NaN'"


class Spark(Dialect):
    text_type, first_group = "STRING", "$1"
    type_tests: ClassVar = {
        "float32": "= 'float'",
        "float": "IN ('float', 'double')",
        "long": "RLIKE 'bigint|decimal.*,0[)]'",
        "decimal": "LIKE 'decimal%'",
    }

    def identifier(self, name: str) -> str:
        """Spark replaces ${...} anywhere in a query, and only text has a way to escape it."""
        quoted = "`" + name.replace("`", "``") + "`"
        return f"IDENTIFIER({self.text(quoted)})" if "${" in name else quoted

    def text(self, text: str) -> str:
        escaped = "".join(_escaped(each, "\\'") for each in text)
        return "'" + escaped.replace("${", "\\u0024{") + "'"

    def _finite(self, number: float) -> str:
        return f"{number!r}D"

    def exponent_form(self, number: float) -> str | None:
        if 1e-3 <= abs(number) < 1e7:
            return None
        java = np.format_float_scientific(number, trim="0", exp_digits=1)
        return java.replace("+", "").upper()

    def lookup(self, key: str, table: Mapping[str, str], other: str) -> str:
        """A CASE would work out the key again for each entry."""
        entries = ",".join(f"\n      {self.text(k)}, {value}" for k, value in table.items())
        return f"coalesce(try_element_at(map({entries}\n    ), {key}), {other})"


class SQLite(Dialect):
    double_type, character = "REAL", "char"
    type_tests: ClassVar = {"long": "= 'integer'"}
    _MOST_ARGUMENTS = 100

    def identifier(self, name: str) -> str:
        """In double quotes, the name of a column that is not there would pass for text."""
        return "`" + name.replace("`", "``") + "`"

    def double(self, number: float) -> str:
        """SQLite can read a long decimal a step out, but divides exactly."""
        if math.isinf(number):
            return f"{'-' * (number < 0)}9e999"
        places = -int(Decimal(repr(number)).as_tuple().exponent)
        if places <= 4 and abs(number) < 1e11:
            return repr(number)
        if 0 < places <= 18 and abs(digits := int(Decimal(repr(number)).scaleb(places))) < 2**53:
            return f"({digits}.0 / {10**places})"
        fraction, exponent = math.frexp(number)
        steps, rest = divmod(abs(exponent - 53), 62)
        operator = " / " if exponent < 53 else " * "
        factors = [f"1.0 * {int(fraction * 2**53)}", *[str(2**62)] * steps, str(2**rest)]
        return f"({operator.join(factors)})"

    def as_whole(self, column: str) -> str:
        return column

    def lacks_number(self, column: str) -> str:
        """It stores NaN as NULL. Any column may hold text, which a cast would make 0."""
        return f"{column} IS NULL OR CAST({column} AS NUMERIC) <> {column}"

    def greatest(self, numbers: list[str]) -> str:
        if len(numbers) > self._MOST_ARGUMENTS:
            half = len(numbers) // 2
            numbers = [self.greatest(numbers[:half]), self.greatest(numbers[half:])]
        return f"max({', '.join(numbers)})"

    def trimmed(self, text: str) -> str:
        return f"trim({text}, char({', '.join(str(ord(each)) for each in _PADDING)}))"

    def plain_whole(self, text: str) -> str:
        whole, unsigned = f"CAST({text} AS INTEGER)", f"ltrim({text}, '+')"
        forms = f"{unsigned} || '.', rtrim(replace({unsigned}, ',', '.'), '0')"
        return f"CASE WHEN {whole} || '.' IN ({forms}) THEN {whole} || '' ELSE {text} END"

    def plain_fraction(self, text: str) -> str:
        is_fraction = f"{text} GLOB '*.*[1-9]*' AND {text} NOT GLOB '*[^0-9.-]*'"
        return f"CASE WHEN {is_fraction} THEN rtrim({text}, '0') ELSE {text} END"

    def exponent_form(self, number: float) -> str | None:
        return super().exponent_form(number) and np.format_float_scientific(number, trim="0")


def _escaped(character: str, special: str) -> str:
    if character in special:
        return f"\\{character}"
    if character.isprintable():
        return character
    return f"\\u{ord(character):04x}" if ord(character) < 1 << 16 else f"\\U{ord(character):08x}"


DUCKDB, SPARK = DuckDB(), Spark()
DIALECTS = {"duckdb": DUCKDB, "sqlite": SQLite(), "postgres": Postgres(), "spark": SPARK}
