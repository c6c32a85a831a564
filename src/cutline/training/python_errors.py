"""Errors as a caller in a training loop needs them, who has no command line and few options."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from cutline.common.errors import CutlineError
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS

# Messages give an option's flag in brackets after its keyword, or now and then the flag alone.
_IN_BRACKETS = re.compile(r" ?\(--[a-z][^()]*\)|, --[a-z-]+(?=\))")
_ALONE = re.compile(r"(?<!\S)--([a-z][a-z-]*)")
_SENTENCE_END = re.compile(r"(?<=\.) ")

# Options that a scorer and a booster's metric lack, each with the advice to give in its place.
NOT_OF_SCORERS = {"drop_missing": "fill_or_leave_out", "partly_labelled": "", "classes": ""}
NOT_OF_BOOSTERS = NOT_OF_SCORERS | {"one_vs_rest": "class_or_average"}


@contextmanager
def in_python_terms(lacking: Mapping[str, str] | None = None) -> Iterator[None]:
    """Also a decorator. No error then names a flag, or advises an option that is `lacking`."""
    try:
        yield
    except CutlineError as error:
        text = _IN_BRACKETS.sub("", str(error))
        text = _ALONE.sub(lambda flag: flag[1].replace("-", "_") + "=", text)
        cause, *advice = _SENTENCE_END.split(text)
        kept = (_usable(each, lacking or {}) for each in advice)
        error.args = (" ".join([cause, *filter(None, kept)]),)
        raise


def _usable(advice: str, lacking: Mapping[str, str]) -> str:
    for option, instead in lacking.items():
        if f"{option}=" in advice:
            return instead and ESTIMATOR_ERRORS.say(instead)
    return advice
