"""Blocks as a paper has them: each table numbered, with a caption above and its notes below."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from cutline.render.blocks import Advice, Block, Grid, Heading, Note, Text
from cutline.render.table_note_phrases import NOTES
from cutline.render.table_notes import abbreviation_notes, interval_notes
from cutline.render.terminal import printable

_ONLY_ADVICE = ("no_threshold",)  # findings that say nothing about the figures


class Captioned(NamedTuple):
    name: str  # such as "Table 2"
    caption: str
    grid: Grid
    notes: list[str]


Part: TypeAlias = Heading | Text | Note | Captioned


def without_advice(blocks: Sequence[Block]) -> list[Block]:
    """A paper's reader needs what was found, and cannot act on what to run next."""
    kept: list[Block] = []
    for block, after in zip_longest(blocks, blocks[1:]):
        if not isinstance(block, Note):
            kept += [block] * (not isinstance(block, Advice))
        elif block.code not in _ONLY_ADVICE:
            kept.append(block._replace(next_step=""))
        elif not isinstance(after, Note) and isinstance(kept[-1], Heading):
            kept.pop()  # no finding is left under it
    return kept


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
