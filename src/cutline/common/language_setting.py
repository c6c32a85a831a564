"""Setting the language once, and checking one that a call names."""

from cutline.common.errors import InputError
from cutline.common.language_error_phrases import ERRORS
from cutline.text.language import Language, Preferred, asked_language, language_named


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


def check_language(lang: str | None) -> Language:
    """The language that a call names, or else the one that is set."""
    name = asked_language() if lang is None else lang
    if known := language_named(name):
        return known
    raise InputError(ERRORS.say("in_variable" if lang is None else "unknown", name=name))
