"""The value labels behind a rule's classes, groups and filter, as its file holds them.

With them, a rule that was chosen on an SPSS file also reads an export that has only the codes.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from cutline.common.types import Record
from cutline.data.readers.conditions import CodedCondition
from cutline.data.value_labels import Codebook, codebook_of


def condition_codes(conditions: Iterable[str]) -> dict[str, Any]:
    """The value labels of each condition that has some, by its text."""
    return {str(c): c.codebook.to_record() for c in conditions if isinstance(c, CodedCondition)}


def coded_conditions(texts: Iterable[str], codes: Any) -> list[str]:
    """The conditions, with what `condition_codes` gave put back."""
    books = {text: Codebook.from_record(each) for text, each in dict(codes).items()}
    return [CodedCondition.of(text, books.get(text)) for text in texts]


def codes_record(fields: Record) -> dict[str, Any]:
    """Empty where the rule has no value label."""
    conditions = (fields["context"] or {}).get("where", ())
    found = {
        "classes": codebook_of([fields["positive"], fields["negative"]]),
        "cuts": codebook_of(cut.name for cut in fields["cuts"]),
    }
    record: dict[str, Any] = {part: book.to_record() for part, book in found.items() if book}
    where = condition_codes(conditions)
    return record | ({"where": where} if where else {})


def with_codes(fields: Record, record: Mapping[str, Any]) -> dict[str, Any]:
    """The stored fields, with what `codes_record` gave put back."""
    fields = dict(fields)
    if "classes" in record:
        classes = Codebook.from_record(record["classes"])
        fields |= {part: classes.with_code(fields[part]) for part in ("positive", "negative")}
    if "cuts" in record:
        groups = Codebook.from_record(record["cuts"])
        fields["cuts"] = [{**cut, "name": groups.with_code(cut["name"])} for cut in fields["cuts"]]
    if "where" in record:
        where = coded_conditions(fields["context"]["where"], record["where"])
        fields["context"] = {**fields["context"], "where": where}
    return fields
