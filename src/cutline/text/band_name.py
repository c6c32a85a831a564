"""A band's key, which is the same in every language and is shown in each."""

from typing import Self

from cutline.text.band_phrases import BAND_NAMES
from cutline.text.templates import fill


class BandName(str):
    """Its value is the English name. Users' own text that reads like one is never translated."""

    __slots__ = ("_ends", "_form")
    _ends: dict[str, str]
    _form: str

    @classmethod
    def of(cls, form: str, **ends: str) -> Self:
        name = cls(fill(BAND_NAMES[form], "en", {}, **ends))
        name._form, name._ends = form, ends
        return name

    def say(self, lang: str) -> str:
        return fill(BAND_NAMES[self._form], lang, {}, **self._ends)
