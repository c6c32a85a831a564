"""The pieces of a laid-out result. They hold plain text; each renderer escapes it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Tone = Literal["plain", "strong", "quiet", "good", "bad", "caution"]


class Heading(NamedTuple):
    text: str


class Text(NamedTuple):
    text: str
    tone: Tone = "plain"


class Advice(Text):
    """What to do next with Cutline, which a document for a paper leaves out."""

    __slots__ = ()


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""  # "l" or "r" for each column; by default the first is left and the rest right
    tones: Sequence[Tone] = ()  # for each row, where some stand out
    title: str = ""  # its caption in a document; by default, the heading above it

    def is_left(self, column: int) -> bool:
        return self.align[column] == "l" if column < len(self.align) else column == 0

    def tone_of(self, row: int) -> Tone:
        return self.tones[row] if self.tones else "plain"


class Note(NamedTuple):
    """A finding."""

    code: str
    message: str
    next_step: str

    @property
    def text(self) -> str:
        return f"{self.message} {self.next_step}".rstrip()


Block: TypeAlias = Heading | Text | Grid | Note


class Section(NamedTuple):
    """A titled part of a report."""

    title: str
    parts: Sequence[object]  # blocks, scoreboards, galleries and matrices
