"""Text settings that show any name as typed, Hangul included."""

from typing import Any

from matplotlib.font_manager import FontProperties
from pylopdf_fonts_ko import sans_path

from cutline.render.terminal import printable

_HANGUL = "Noto Sans KR (Cutline)"
_LONGEST = 60


class _WithHangul(FontProperties):
    """A font whose last family is read from a file, with nothing added to the font manager.

    Matplotlib looks up each family through a copy of the properties, and asks that copy for its
    file first. As the text itself carries the fallback, it holds whenever the figure is saved.
    """

    def get_file(self) -> Any:
        return str(sans_path()) if list(self.get_family()) == [_HANGUL] else super().get_file()

    def __copy__(self) -> "_WithHangul":
        twin = object.__new__(_WithHangul)
        vars(twin).update(vars(self))
        return twin


def font(size: str | float = "medium") -> FontProperties:
    """The caller's default font, with Hangul behind it."""
    return _WithHangul(family=[*FontProperties().get_family(), _HANGUL], size=size)


def literal_style(size: str | float = "medium") -> dict[str, Any]:
    """Keywords for text in which dollar signs and backslashes mean nothing."""
    return {"fontproperties": font(size), "parse_math": False, "usetex": False}


def shortened(text: str, longest: int = _LONGEST) -> str:
    """Cut the middle out of long lines. Both ends stay, as either may tell names apart."""

    def line(words: str) -> str:
        half = longest // 2
        return words if len(words) <= longest else f"{words[:half]}…{words[1 - half :]}"

    return "\n".join(line(printable(each)) for each in text.split("\n"))
