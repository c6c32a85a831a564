"""Blocks as text for a terminal."""

import re
from collections.abc import Sequence

from cutline.render.blocks import Block, Grid, Heading, Note, Text

_STYLES = {"strong": "1", "quiet": "2", "good": "1;32", "bad": "1;31", "caution": "1;33"}
# Control and direction characters in users' text could move the cursor or reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text with its control characters written as escapes."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def screen_width(text: str) -> int:
    """How many columns of the screen the text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    """Lines of up to `width` screen columns, broken at spaces. `first` and `rest` indent them."""
    head, *words = printable(text).split(" ")
    lines = [first + head]
    for word in words:
        if screen_width(lines[-1]) + 1 + screen_width(word) > width:
            lines.append(rest + word)
        else:
            lines[-1] += f" {word}"
    return lines


def _grid(grid: Grid) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in (grid.header, *grid.rows)]
    widths = [max(map(screen_width, column)) for column in zip(*rows, strict=True)]

    def padded(place: int, cell: str) -> str:
        gap = " " * (widths[place] - screen_width(cell))
        return cell + gap if grid.is_left(place) else gap + cell

    return [f"  {'  '.join(padded(*each) for each in enumerate(row))}".rstrip() for row in rows]


def to_text(blocks: Sequence[Block], *, colour: bool = False, width: int = 100) -> str:
    def styled(lines: list[str], tone: str) -> list[str]:
        code = _STYLES.get(tone) if colour else None
        return [f"\x1b[{code}m{line}\x1b[0m" for line in lines] if code else lines

    lines: list[str] = []
    previous: Block | None = None
    for block in blocks:
        is_run = any(
            isinstance(block, k) and isinstance(previous, k) for k in (Heading, Text, Note)
        )
        if previous is not None and not is_run and not isinstance(previous, Heading):
            lines.append("")
        if isinstance(block, Heading):
            lines += styled([printable(block.text)], "strong")
        elif isinstance(block, Grid):
            header, *rows = _grid(block)
            lines += styled([header] if header else [], "quiet")
            for place, row in enumerate(rows):
                lines += styled([row], block.tone_of(place))
        elif isinstance(block, Note):
            lines += styled(_wrapped(block.message, width, "  ! ", "    "), "caution")
            lines += _wrapped(f"{block.next_step} [{block.code}]", width, "    ", "    ")
        else:
            lines += styled(_wrapped(block.text, width), block.tone)
        previous = block
    return "\n".join(lines)
