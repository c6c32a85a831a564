"""English and Korean stay in step."""

import re
from pathlib import Path
from runpy import run_path
from string import Formatter

import pytest

import cutline
from cutline.text import formats
from cutline.text.phrases import TRANSLATORS

SOURCE = Path(cutline.__file__).parent
BOOKS = {
    f"{path.stem}.{name}": book
    for path in SOURCE.rglob("*_phrases.py")
    for name, book in run_path(str(path)).items()
    if isinstance(book, dict) and name.isupper() and not name.startswith(("_", "KOREAN_"))
    if not any(isinstance(each, dict) for each in book.values())  # a choice among books
}


def placeholders(phrase):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(phrase) if name is not None}


@pytest.mark.parametrize("name", BOOKS)
def test_both_languages_have_every_key_and_placeholder(name):
    for key, (english, korean) in BOOKS[name].items():
        assert bool(english) == bool(korean), key
        # A value may be worded in one language and shown as it is in the other.
        assert dict(placeholders(english)).keys() == dict(placeholders(korean)).keys(), key
        for _, spec in placeholders(english) | placeholders(korean):
            form, _, particle = spec.partition("+")
            assert form in ("", *TRANSLATORS) or hasattr(formats, form), key
            assert particle in ("", "이", "은", "을"), key


@pytest.mark.parametrize("name", BOOKS)
def test_each_sentence_is_in_its_own_language(name):
    for key, (english, korean) in BOOKS[name].items():
        assert not re.search("[가-힣]", english), key
        if len(re.findall(r"\b[a-z]{3,}\b", re.sub(r"\{.*?\}", "", english))) > 2:
            assert re.search("[가-힣]", korean), key
