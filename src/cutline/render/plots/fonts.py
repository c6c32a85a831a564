"""Text settings that show any name as typed, Hangul included."""

import re
import unicodedata
from typing import Any

from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from cutline.render.plots.hangul_file import hangul_file
from cutline.render.terminal import printable

_HANGUL = "NanumGothic (Cutline)"
_EAST_ASIAN = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]")
_LONGEST = 60


class _WithHangul(FontProperties):
    """A font whose last family is read from a file, with nothing added to the font manager.

    Matplotlib looks up each family through a copy of the properties, and asks that copy for its
    file first. As the text itself carries the fallback, it holds whenever the figure is saved.
    """

    @classmethod
    def behind(cls, font: FontProperties) -> "_WithHangul":
        twin = object.__new__(cls)
        vars(twin).update(vars(font))
        return twin

    def get_file(self) -> Any:
        return hangul_file() if list(self.get_family()) == [_HANGUL] else super().get_file()

    def __copy__(self) -> "_WithHangul":
        return self.behind(self)


def allow_hangul(drawn: Artist) -> None:
    """If any of its texts has Hangul, put a Korean font behind the font of each."""
    texts = drawn.findobj(Text)
    if any(_EAST_ASIAN.search(each.get_text()) for each in texts):
        for each in texts:
            if _HANGUL not in (families := each.get_fontfamily()):
                each.set_fontproperties(_WithHangul.behind(each.get_fontproperties()))
                each.set_fontfamily([*families, _HANGUL])


def font(size: str | float = "medium") -> FontProperties:
    """The caller's default font."""
    return FontProperties(size=size)


def literal_style(size: str | float = "medium") -> dict[str, Any]:
    """Keywords for text in which dollar signs and backslashes mean nothing."""
    return {"fontproperties": font(size), "parse_math": False, "usetex": False}


def shortened(text: str, longest: int = _LONGEST) -> str:
    """Cut the middle out of long lines. Both ends stay, as either may tell names apart."""

    def line(words: str) -> str:
        half = longest // 2
        return words if len(words) <= longest else f"{words[:half]}…{words[1 - half :]}"

    # macOS writes a syllable as its separate letters, which the font does not join.
    lines = unicodedata.normalize("NFC", text).split("\n")
    return "\n".join(line(printable(each)) for each in lines)
