"""Blocks as a paper has them: each table numbered, with a caption above and its notes below."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from cutline.render.blocks import Block, Grid, Heading, Note, Text
from cutline.render.table_note_phrases import NOTES
from cutline.render.table_notes import abbreviation_notes, interval_notes
from cutline.render.terminal import printable


class Captioned(NamedTuple):
    name: str  # such as "Table 2"
    caption: str
    grid: Grid
    notes: list[str]


Part: TypeAlias = Heading | Text | Note | Captioned


def document_parts(blocks: Sequence[Block], lang: str) -> list[Part]:
    parts: list[Part] = []
    heading, tables = NOTES.say("results", lang), 0
    for block in blocks:
        last = parts[-1] if parts else None
        if isinstance(block, Grid):
            if isinstance(last, Heading):  # which becomes the caption
                parts.pop()
            tables += 1
            notes = [*interval_notes([block], lang), *abbreviation_notes(block, lang)]
            name = NOTES.say("table", lang, number=tables)
            parts.append(Captioned(name, block.title or heading, block, [n.text for n in notes]))
        elif isinstance(block, Text) and block.tone == "quiet" and isinstance(last, Captioned):
            last.notes.append(block.text)
        else:
            heading = block.text if isinstance(block, Heading) else heading
            parts.append(block)
    return parts


def xml_safe(text: str) -> str:
    """With an escape for each character that is invisible, or that XML cannot hold."""
    return printable(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")
