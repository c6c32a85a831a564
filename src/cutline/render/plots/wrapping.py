"""Long names on several lines, so that names which differ anywhere stay distinct."""

import re

from cutline.render.plots.fonts import shortened

NAME_WIDTH, TITLE_WIDTH = 32, 60  # in Latin letters
_LONGEST = 240  # more than this would crowd out the picture, and loses its middle
_PIECE = re.compile(r"[^ _/-]*[ _/-]*")  # a line may break after each


def text_width(text: str) -> int:
    """The width in Latin letters, of which a Hangul syllable takes two."""
    return max(sum(1 + (letter > "\u2e80") for letter in line) for line in text.split("\n"))


def wrapped(text: str, width: int = TITLE_WIDTH) -> str:
    """Broken between words where it can be, with control characters written as escapes."""
    lines = []
    for paragraph in shortened(text, _LONGEST).split("\n"):
        lines.append("")
        for piece in _PIECE.findall(paragraph):
            for part in [piece] if text_width(piece) <= width else piece:
                if text_width((lines[-1] + part).rstrip()) > width:
                    lines[-1:] = [lines[-1].rstrip(), ""]
                lines[-1] += part
    return "\n".join(lines)


def line_count(text: str, width: int) -> int:
    return wrapped(text, width).count("\n") + 1
