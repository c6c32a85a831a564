"""The phrases of one part of Cutline, in English and Korean."""

from cutline.text import names
from cutline.text.gap_names import gaps_label
from cutline.text.language import current_language
from cutline.text.presentation import in_style
from cutline.text.templates import Phrase, Translators, fill
from cutline.text.term_phrases import term_in

TRANSLATORS: Translators = {
    "key": names.key_label,
    "gaps": gaps_label,
    "metric": names.prose_label,
    "metric_name": names.column_label,  # in English, the name by which it is asked for
    "metric_names": names.metric_names,
    "requirement": names.requirement_label,
    "requirements": names.requirement_labels,
    "period": names.period_label,
    "reason": names.undefined_reason,
    "system_cause": names.system_cause,
    "listing": names.listing_in,
    "either": names.either_in,
    "term": term_in,
}


class Phrasebook(dict[str, Phrase]):
    def say(self, key: str, lang: str | None = None, /, **values: object) -> str:
        """With no language, as for an error, in the one that is set."""
        return fill(in_style(key, self), lang or current_language(), TRANSLATORS, **values)
