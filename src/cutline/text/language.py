"""The language in which Cutline speaks when a call names none."""

import os
from typing import Literal, get_args

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
VARIABLE = "CUTLINE_LANG"


class Preferred:
    language: str | None = None  # as `set_language` left it, which goes before the variable


def asked_language() -> str:
    """As it was given, and so perhaps not one of `LANGUAGES`."""
    return Preferred.language or os.environ.get(VARIABLE) or "en"


def current_language() -> str:
    asked = asked_language()
    return asked if asked in LANGUAGES else "en"
