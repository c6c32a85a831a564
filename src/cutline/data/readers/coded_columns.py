"""A column whose file declares value labels or missing values, and conditions on it."""

from itertools import combinations

from cutline.common.errors import InputError
from cutline.data.readers.column_error_phrases import ERRORS
from cutline.data.readers.column_names import shown
from cutline.data.readers.conditions import Condition, number_in
from cutline.data.readers.raw_column import RawColumn
from cutline.data.readers.stored_types import StoredType
from cutline.data.value_labels import Codebook
from cutline.text.formats import joined, listing


def merged_codebook(name: str, stored: StoredType) -> Codebook | None:
    """One for all of a table's files, which must not contradict each other."""
    for first, second in combinations(stored.codebooks, 2):
        if not first.agrees_with(second):
            books = {"first": _listed(first), "second": _listed(second)}
            raise InputError(ERRORS.say("unlike_codebooks", name=name, **books))
    pairs = dict(pair for each in stored.codebooks for pair in each.pairs)
    no_numbers = tuple(code for code, _ in stored.undeclared_missing)
    return Codebook(tuple(pairs.items()), no_numbers) if pairs else None


def codes_tested(condition: Condition, raw: RawColumn) -> tuple[str, ...]:
    """The condition's values as the column holds them. One that could match nothing is refused."""
    codebook = merged_codebook(raw.name, raw.stored)
    values = condition.values_in(codebook)
    missing = {word for pair in raw.stored.declared_missing for word in pair}
    for value in filter(None, values):
        facts = {"value": shown(value), "name": raw.name}
        if value in missing:
            raise InputError(ERRORS.say("filter_on_missing", **facts))
        if codebook and raw.is_numeric and number_in(value) is None:
            raise InputError(ERRORS.say("no_such_label", labels=_listed(codebook), **facts))
    return values


def measured(raw: RawColumn, allow_markers: bool) -> str:
    """The column as numbers, where a code that is labelled as missing is a marker like `NA`."""
    labels = raw.stored.undeclared_missing
    for code, label in () if allow_markers else labels:
        if found := raw.first(f"{raw.field} = {code}"):
            raise InputError(ERRORS.say("labelled_as_missing", found=found.words, label=label))
    codes = joined(code for code, _ in labels)
    return f"CASE WHEN {raw.field} NOT IN ({codes}) THEN {raw.value} END"


def _listed(codebook: Codebook) -> str:
    return listing((f"{code} = {label!r}" for code, label in codebook.pairs), 12)
