"""The conditions of --where, such as `country == KR` and `amount >= 100`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from cutline.common.errors import InputError
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import clean, shown
from cutline.data.value_labels import Codebook, code_of

_QUOTED = r"""'[^']*'|"[^"]*"|`[^`]*`"""
_SYMBOL = re.compile(rf"({_QUOTED}|[^=!<>]+?) ?(==|!=|<>|<=|>=|=|<|>)(?![=<>]) ?(.+)", re.DOTALL)
_WORD = re.compile(
    rf"({_QUOTED}|[^=!<>]+?) (not in|in)(?: |(?=[(\[]))(.+)", re.DOTALL | re.IGNORECASE
)
_ITEM = re.compile(rf"\s*({_QUOTED}|[^,]+?)\s*(?:,|$)")
_JOINED = re.compile(r"\s(and|or|&&?|\|\|?)\s.*([=<>]|\sin\s)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_OPERATORS = {"=": "in", "==": "in", "!=": "not in", "<>": "not in"}


class CodedCondition(str):
    """A condition that a rule remembers, with the value labels that its column then had."""

    codebook: Codebook

    @classmethod
    def of(cls, text: str, codebook: Codebook | None) -> str:
        if codebook is None:
            return text
        coded = cls(text)
        coded.codebook = codebook
        return coded


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str  # "in", "not in", "<", "<=", ">" or ">="
    values: tuple[str, ...]
    codebook: Codebook | None = field(default=None, compare=False)  # that it was written for

    def values_in(self, codebook: Codebook | None) -> tuple[str, ...]:
        """As codes for a column with these value labels. One with none may hold either."""
        values = self.values
        if own := self.codebook:
            values = tuple(each for value in values for each in own.meant_by(value) or [value])
            if codebook is None:
                codes = (str(code_of(each)) for each in values)
                return (*values, *(code for code in codes if own.with_code(code) is code))
        if codebook is None:
            return values
        meant = (each for value in values for each in codebook.meant_by(value) or [str(value)])
        return tuple(str(code_of(each)) for each in meant)

    @property
    def keeps_empty(self) -> bool:
        """Whether a row with no value in the column meets the condition."""
        return self.operator.endswith("in") and ("" in self.values) == (self.operator == "in")


def parse_condition(text: str) -> Condition:
    words = clean(text)
    found = len(words) <= 100_000 and (_SYMBOL.fullmatch(words) or _WORD.fullmatch(words))
    if not found:
        raise InputError(ERRORS.say("not_a_condition", text=shown(text)))
    column, operator, rest = found[1].strip(), found[2].lower(), found[3].strip()
    if _JOINED.search(re.sub(_QUOTED, "", rest)):
        raise InputError(ERRORS.say("joined_conditions", text=shown(text)))
    items = [rest]
    if operator.endswith("in"):
        items = _ITEM.findall(rest[1:-1] if rest[0] + rest[-1] in ("()", "[]") else rest)
    values = tuple(map(_unquoted, items))
    if not values:
        raise InputError(ERRORS.say("no_values", text=shown(text)))
    if (
        operator in ("<", "<=", ">", ">=")
        and number_in(values[0]) is None
        and not date_in(values[0])
    ):
        raise InputError(ERRORS.say("not_comparable", text=shown(text), operator=operator))
    if not operator.endswith("in") and operator not in _OPERATORS:
        _refuse_zone(text, date_in(values[0]))
    codebook = text.codebook if isinstance(text, CodedCondition) else None
    return Condition(_unquoted(column), _OPERATORS.get(operator, operator), values, codebook)


def number_in(value: str) -> int | float | None:
    if re.fullmatch("[-+]?[0-9]{1,30}", value):
        return int(value)
    if value.endswith("%"):
        value = f"{value[:-1]}e-2"
    return float(value) if _NUMBER.fullmatch(value) else None


def date_in(value: str) -> datetime | None:
    if re.match(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(value)
    return None


def _refuse_zone(text: str, moment: datetime | None) -> None:
    if moment and moment.tzinfo:
        raise InputError(ERRORS.say("zoned_condition", text=shown(text)))


def _unquoted(text: str) -> str:
    return clean(text[1:-1] if re.fullmatch(_QUOTED, text) else text)
