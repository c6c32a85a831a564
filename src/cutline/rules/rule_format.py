"""A rule's fields as its file holds them. The format is in docs/reference.md."""

import json
import re
from pathlib import Path
from typing import Any

from cutline.common.errors import InputError
from cutline.common.types import PathLike, Record
from cutline.rules.reference.reference_format import reference_record
from cutline.rules.rule_codes import codes_record, with_codes
from cutline.rules.rule_error_phrases import ERRORS

FORMAT, NEWEST_VERSION = "cutline-rule", 2
_NEEDED = ("threshold", "comparison", "positive", "negative")
_OPTIONAL = {"score": str, "goal": dict, "requirements": list, "evidence": dict}
# What version 2 added, with the values that every rule of version 1 has.
_ADDED = {
    "kind": "binary",
    "rank_by": "score",
    "review_threshold": None,
    "per": None,
    "cuts": (),
    "capacity": None,
    "context": None,
}
_NUMBERS = re.compile(r'\[\n((?: +(?:[-+.e\d]+|null|"-?inf"),?\n)+) *\]')
_MOST_BYTES = 1 << 26  # ample for 10,000 groups and their evidence


def stored_form(fields: Record) -> dict[str, Any]:
    """In version 1 wherever that can hold the decisions, so that earlier releases open it.

    They pass over the reference.
    """
    version = 1 if all(fields[key] == usual for key, usual in _ADDED.items()) else 2
    stored = {"format": FORMAT, "format_version": version}
    stored |= {key: fields[key] for key in (*_NEEDED, *_OPTIONAL)}
    if version == 2:
        evidence = {"evidence": stored.pop("evidence")}  # the longest parts go last
        cuts = {"cuts": [cut._asdict() for cut in fields["cuts"]]}
        stored |= {key: fields[key] for key in _ADDED} | cuts | evidence
    if codes := codes_record(fields):
        stored["value_labels"] = codes
    if fields["reference"] is not None:
        stored["reference"] = reference_record(fields["reference"])
    return stored


def as_json(stored: Record, indent: int = 2) -> str:
    """Of strict JSON data, with each list of numbers on one line."""
    text = json.dumps(stored, indent=indent, ensure_ascii=False, allow_nan=False)
    return _NUMBERS.sub(lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"


def read_json(path: PathLike) -> object:
    """None where the file is not JSON."""
    try:
        with Path(path).open("rb") as file:
            return json.loads(file.read(_MOST_BYTES))
    except OSError as error:
        raise InputError(ERRORS.say("unopened", path=path, error=error)) from error
    except (ValueError, RecursionError):
        return None


def stored_fields(stored: object, name: str) -> dict[str, Any]:
    """The arguments of `Rule`, which checks their values. `name` is what an error calls it."""
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError(ERRORS.say("not_a_rule", name=name))
    if (version := stored.get("format_version")) not in range(1, NEWEST_VERSION + 1):
        raise InputError(ERRORS.say("newer_format", name=name, found=version, known=NEWEST_VERSION))
    faulty = [key for key in _NEEDED if key not in stored]
    faulty += [
        key for key, kind in _OPTIONAL.items() if not isinstance(stored.get(key), kind | None)
    ]
    # A lost or misspelt key would change the decisions without a word.
    added = tuple(_ADDED) if version == 2 else ()
    faulty += [key for key in added if key not in stored]
    if faulty:
        raise InputError(ERRORS.say("damaged", name=name, key=faulty[0]))
    fields = {key: stored.get(key) for key in (*_NEEDED, *_OPTIONAL, *added, "reference")}
    try:
        return with_codes(fields, stored.get("value_labels", {}))
    except (KeyError, TypeError, ValueError):
        raise InputError(ERRORS.say("damaged", name=name, key="value_labels")) from None
