"""Filling in a phrase, which is a pair of templates: one in English and one in Korean."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from cutline.text import formats
from cutline.text.language import LANGUAGES
from cutline.text.particles import with_particle
from cutline.text.rest_name import class_label

Phrase = tuple[str, str]
Translators = Mapping[str, Callable[[Any, str], str]]  # each takes a value and the language


class _Filler(Formatter):
    def __init__(self, lang: str, translators: Translators) -> None:
        self.lang, self.translators = lang, translators

    def format_field(self, value: Any, format_spec: str) -> str:
        format_spec, _, particle = format_spec.partition("+")
        if particle:
            return with_particle(self.format_field(value, format_spec), particle)
        if format_spec in self.translators:
            return self.translators[format_spec](value, self.lang)
        if format_spec:
            return str(getattr(formats, format_spec)(value))
        return class_label(value, self.lang)


def fill(phrase: Phrase, lang: str, translators: Translators, /, **values: object) -> str:
    """`{rows:count}` is worded by the translator, or the function in `formats`, of that name.

    `{name:metric+이}` adds that Korean particle in the form that fits.
    Values are never read as templates.
    """
    return _Filler(lang, translators).vformat(phrase[LANGUAGES.index(lang)], (), values)
