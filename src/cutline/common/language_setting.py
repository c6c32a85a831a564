"""Setting the language once, and checking one that a call names."""

from cutline.common.errors import unknown_name
from cutline.text.language import LANGUAGES, Language, Preferred, asked_language


def set_language(lang: Language | None) -> None:
    """Speak English ("en") or Korean ("ko") in results, plots, reports and errors.

    Parameters
    ----------
    lang
        None returns to the default: `CUTLINE_LANG`, or else English.

    Examples
    --------
    >>> cutline.set_language(None)
    """
    Preferred.language = None if lang is None else check_language(lang)


def check_language(lang: str | None) -> str:
    """The language that a call names, or else the one that is set."""
    lang = asked_language() if lang is None else lang
    if lang not in LANGUAGES:
        raise unknown_name("language", lang, LANGUAGES)
    return lang
