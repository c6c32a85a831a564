"""The value labels behind a rule's classes, groups and filter, as its file holds them.

With them, a rule that was chosen on an SPSS file also reads an export that has only the codes.
"""

from collections.abc import Mapping
from typing import Any

from cutline.common.types import Record
from cutline.data.readers.conditions import CodedCondition
from cutline.data.value_labels import Codebook, codebook_of


def codes_record(fields: Record) -> dict[str, Any]:
    """Empty where the rule has no value label."""
    conditions = (fields["context"] or {}).get("where", ())
    found = {
        "classes": codebook_of([fields["positive"], fields["negative"]]),
        "cuts": codebook_of(cut.name for cut in fields["cuts"]),
    }
    record: dict[str, Any] = {part: book.to_record() for part, book in found.items() if book}
    where = {str(c): c.codebook.to_record() for c in conditions if isinstance(c, CodedCondition)}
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
        books = {text: Codebook.from_record(each) for text, each in dict(record["where"]).items()}
        where = [CodedCondition.of(text, books.get(text)) for text in fields["context"]["where"]]
        fields["context"] = {**fields["context"], "where": where}
    return fields
