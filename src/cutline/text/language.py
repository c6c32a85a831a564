"""The language in which Cutline speaks when a call names none."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
VARIABLE = "CUTLINE_LANG"
_SPELLINGS: dict[Language, tuple[str, ...]] = {
    "en": ("en", "eng", "english", "영어", "c", "posix"),  # the last two are locales
    "ko": ("ko", "kor", "kr", "korean", "한국어", "한글"),
}


class Preferred:
    language: str | None = None  # as `set_language` left it, which goes before the variable


def language_named(name: object) -> Language | None:
    """From a code, a name or a locale such as `ko_KR.UTF-8`, in any case."""
    head = re.split(r"[-_.@:]", str(name).strip().casefold())[0]
    return next((lang for lang, spellings in _SPELLINGS.items() if head in spellings), None)


def asked_language() -> str:
    """As it was given, and so perhaps not one of `LANGUAGES`."""
    return Preferred.language or os.environ.get(VARIABLE, "").strip() or "en"


def current_language() -> str:
    return language_named(asked_language()) or "en"


@contextmanager
def speaking(lang: str | None) -> Iterator[None]:
    """Set the language for a while. None keeps the one that is set."""
    before = Preferred.language
    Preferred.language = lang or before
    try:
        yield
    finally:
        Preferred.language = before
