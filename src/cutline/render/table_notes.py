"""What stands under a table: how its intervals were made, and what its abbreviations mean."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.figure_cells import EstimateCell
from cutline.render.table_note_phrases import ABBREVIATIONS, NOTES
from cutline.text.formats import listing
from cutline.text.interval_phrases import DRAWS
from cutline.text.names import interval_method_label, prose_label
from cutline.text.phrases import Phrasebook

_WITHOUT_INTERVAL = ("undefined", "infinite", "given")
_ABBREVIATION = re.compile(
    rf"(?<![A-Za-z_])({'|'.join(map(re.escape, ABBREVIATIONS))})(?![A-Za-z_])"
)


def estimates_in(blocks: Sequence[Block]) -> Iterator[Record]:
    """Those in the tables that say which metric they are of, and at what level."""
    for grid in blocks:
        for row in grid.rows if isinstance(grid, Grid) else ():
            for cell in row:
                if isinstance(cell, EstimateCell) and "level" in cell.estimate:
                    yield cell.estimate


def ways(
    used: Iterable[tuple[str, str]], lang: str, phrases: Phrasebook = NOTES, family: str = "by"
) -> str:
    """Each method with the metrics that it served, from pairs of a metric and a method."""
    by_method: dict[str, list[str]] = {}
    named: set[tuple[str, str]] = set()
    for name, method in dict.fromkeys(used):
        basic, _, shift = method.partition(", ")
        if basic not in _WITHOUT_INTERVAL:
            label = prose_label(name, lang)
            # As where one subgroup's AUC is 1, or its table has an empty cell.
            label = NOTES.say("other", lang, metric=label) if (name, shift) in named else label
            by_method.setdefault(method, []).append(label)
            named.add((name, shift))

    def described(method: str) -> str:
        key = f"{family}.{method}"
        book = next((each for each in (phrases, NOTES) if key in each), None)
        return book.say(key, lang, draws=DRAWS) if book else interval_method_label(method, lang)

    return "; ".join(
        NOTES.say(
            "way",
            lang,
            way=" ".join(map(described, method.split(", "))),
            metrics=listing(labels, len(labels), lang),
        )
        for method, labels in by_method.items()
    )


def interval_notes(blocks: Sequence[Block], lang: str) -> list[Text]:
    estimates = list(estimates_in(blocks))
    if not (named := ways(((each["metric"], each["method"]) for each in estimates), lang)):
        return []
    return [Text(NOTES.say("intervals", lang, level=estimates[0]["level"], ways=named), "quiet")]


def with_interval_note(blocks: Sequence[Block], lang: str) -> list[Block]:
    """One note for all the tables, at the end of the last section that it is about."""
    last = max((at for at, each in enumerate(blocks) if any(estimates_in([each]))), default=0)
    end = next(
        (at for at in range(last, len(blocks)) if isinstance(blocks[at], Heading)), len(blocks)
    )
    return [*blocks[:end], *interval_notes(blocks, lang), *blocks[end:]]


def abbreviation_notes(grid: Grid, lang: str) -> list[Text]:
    cells = [*grid.header, *(cell for row in grid.rows for cell in row if not cell[-1:].isdigit())]
    found = sorted({*_ABBREVIATION.findall("\n".join(cells))}, key=str.casefold)
    pairs = [f"{short}, {ABBREVIATIONS.say(short, lang)}" for short in found]
    return [Text("; ".join(pairs) + ".", "quiet")] if pairs else []
