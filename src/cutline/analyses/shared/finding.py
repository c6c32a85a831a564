"""A caution about a result."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cutline.analyses.shared.finding_phrases import FINDING
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.frozen import frozen
from cutline.common.language_setting import check_language
from cutline.common.types import Record
from cutline.text.phrases import Phrasebook


@dataclass(frozen=True)
class Finding:
    """A caution with a stable `code`, a plain sentence and a next step."""

    code: str
    values: Record = field(default_factory=dict)
    _phrases: Phrasebook = field(default_factory=lambda: FINDING, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", frozen(self.values))

    @property
    def message(self) -> str:
        return self._phrases.say(self.code, **self.values)

    @property
    def next_step(self) -> str:
        return self._phrases.say(f"{self.code}.next", **self.values)

    def to_dict(self, lang: str | None = None) -> dict[str, Any]:
        """With the message and the next step in this language."""
        lang = check_language(lang)
        return {
            "code": self.code,
            "message": self._phrases.say(self.code, lang, **self.values),
            "next_step": self._phrases.say(f"{self.code}.next", lang, **self.values),
            "values": dict(self.values),
        }

    def __str__(self) -> str:
        return f"{self.message} {self.next_step}"


def about_dropped_rows(card: Scorecard) -> Iterator[Finding]:
    if dropped := card.setting.dropped:
        yield Finding("rows_dropped", {"rows": dropped})
        if card.dropped_rows_differ:
            yield Finding("dropped_rows_differ", {"rows": dropped})
