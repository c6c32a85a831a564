"""The phrases of one part of Cutline, in English and Korean."""

from cutline.text.language import current_language
from cutline.text.names import either_in, key_label, listing_in, prose_label, undefined_reason
from cutline.text.templates import Phrase, Translators, fill
from cutline.text.term_phrases import term_in

_TRANSLATORS: Translators = {
    "key": key_label,
    "metric": prose_label,
    "reason": undefined_reason,
    "listing": listing_in,
    "either": either_in,
    "term": term_in,
}


class Phrasebook(dict[str, Phrase]):
    def say(self, key: str, lang: str | None = None, /, **values: object) -> str:
        """With no language, as for an error, in the one that is set."""
        return fill(self[key], lang or current_language(), _TRANSLATORS, **values)
