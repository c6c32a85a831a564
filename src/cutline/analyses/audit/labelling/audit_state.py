"""All that an unfinished audit knows, as plain data. The format is in docs/guides/labelling.md."""

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from cutline.analyses.audit.labelling.answer_reader import Answer
from cutline.analyses.audit.labelling.labelling_error_phrases import ERRORS
from cutline.common.errors import InputError

FORMAT, NEWEST_VERSION = "cutline-audit", 1
_TAG_LETTERS = "bcdfghjkmnpqrstvwxz"  # with no vowel, a spreadsheet sees no month in them
_TAG_LENGTH = 5


@dataclass
class Batch:
    """The rows of one round."""

    round: int
    tag: str
    keys: list[Hashable]
    # By column, a digest of each row's cell as it was first written to a file.
    digests: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, number: int, keys: Sequence[Hashable], pool: str) -> "Batch":
        digest = hashlib.sha256(repr((pool, list(keys))).encode()).digest()
        tag = "".join(_TAG_LETTERS[byte % len(_TAG_LETTERS)] for byte in digest[:_TAG_LENGTH])
        return cls(number, tag, list(keys))

    @property
    def ids(self) -> list[str]:
        """They tell nothing of a row's place in the pool, which may be sorted by score."""
        width = len(str(len(self.keys)))
        return [f"{self.tag}-{number:0{width}}" for number in range(1, len(self.keys) + 1)]


@dataclass
class AuditState:
    settings: dict[str, Any]  # the options that are fixed from the first label on
    rule: dict[str, Any] | None = None  # the one under test
    fingerprint: str | None = None  # of the pool; it is taken when the state is first saved
    source: dict[str, Any] = field(default_factory=dict)  # the options that open the pool
    labelling: dict[str, Any] = field(default_factory=dict)  # the options for labels and batches
    auditor: Any = None
    batches: list[Batch] = field(default_factory=list)
    answers: dict[Hashable, Answer] = field(default_factory=dict)  # by key
    known: dict[str, Answer] = field(default_factory=dict)  # bought elsewhere, by `known_key`
    unmatched: list[dict[str, Any]] = field(default_factory=list)  # replies of a wrong length
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # each one's digest and encoding

    def stored(self) -> dict[str, Any]:
        plain = {"batches": list(map(vars, self.batches)), "answers": list(self.answers.items())}
        return {"format": FORMAT, "format_version": NEWEST_VERSION, **vars(self), **plain}

    @classmethod
    def from_stored(cls, stored: object, name: str) -> "AuditState":
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError(ERRORS.say("not_an_audit", name=name))
        if (version := stored.get("format_version")) != NEWEST_VERSION:
            raise InputError(ERRORS.say("newer_format", name=name, found=version))
        try:
            state = cls(**{each.name: stored[each.name] for each in fields(cls)})
            state.batches = [Batch(**each) for each in stored["batches"]]
            for each in ("settings", "source", "labelling", "answers", "known", "files"):
                setattr(state, each, dict(stored[each]))
        except (KeyError, TypeError, ValueError):
            raise InputError(ERRORS.say("not_an_audit", name=name)) from None
        return state
