"""The phrases of one part of Cutline, in English and Korean."""

from cutline.text.names import key_label, prose_label, undefined_reason
from cutline.text.templates import Phrase, Translators, fill

_TRANSLATORS: Translators = {"key": key_label, "metric": prose_label, "reason": undefined_reason}


class Phrasebook(dict[str, Phrase]):
    def say(self, key: str, lang: str = "en", /, **values: object) -> str:
        return fill(self[key], lang, _TRANSLATORS, **values)
