"""Looking up a phrase, such as `summary.title`, in English or Korean."""

from functools import cache
from importlib import import_module
from string import Formatter
from typing import Any, Literal, get_args

from cutline.text import formats

Language = Literal["en", "ko"]
LANGUAGES: tuple[str, ...] = get_args(Language)

Phrases = dict[str, tuple[str, str]]


class _Filler(Formatter):
    """Fills `{rows:count}` with the function of that name in `formats`, or with a translation."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "reason":
            return say(f"finding.reason.{value}", self.lang)
        if format_spec in ("key", "metric"):
            from cutline.text.names import key_label, prose_label

            return (key_label if format_spec == "key" else prose_label)(value, self.lang)
        return str(getattr(formats, format_spec)(value) if format_spec else value)


@cache
def topic(name: str) -> Phrases:
    phrases: Phrases = import_module(f"cutline.text.wording.{name}").PHRASES
    return phrases


def say(key: str, lang: str = "en", /, **values: Any) -> str:
    """The phrase for `topic.key`, filled in. Values are never read as templates."""
    name, _, rest = key.partition(".")
    return _Filler(lang).vformat(topic(name)[rest][LANGUAGES.index(lang)], (), values)
