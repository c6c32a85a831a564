"""The table of slices, and the gaps between them."""

from collections.abc import Sequence

from cutline.analyses.slices.slices_phrases import SLICES
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.tables import p_value, with_span
from cutline.text import formats
from cutline.text.names import column_label, key_label, key_value

MOST_SHOWN = 60
_USUAL = ("precision", "recall", "fpr", "roc_auc")
_OF_CLASSES = ("accuracy", "f1_macro", "mcc")


def slice_grid(slices: Sequence[Record], names: Sequence[str], lang: str) -> Grid:
    keys = list(slices[0]["key"])
    counts = [name for name in ("rows", "positives") if name in slices[0]]
    names = [name for name in names if name in slices[0]["metrics"]]
    rows = [
        [
            *(key_value(value, lang) for value in each["key"].values()),
            *(formats.count(each[name]) for name in counts),
            *(with_span(each["metrics"][name], lang) for name in names),
        ]
        for each in slices
    ]
    header = [*keys, *(column_label(name, lang) for name in (*counts, *names))]
    return Grid(header, rows, "l" * len(keys) + "r" * len(counts) + "l" * len(names))


def slice_blocks(record: Record, lang: str, shown: Sequence[str] | None = None) -> list[Block]:
    slices = record["slices"]
    blocks: list[Block] = []
    if len(slices) > MOST_SHOWN:
        largest = sorted(range(len(slices)), key=lambda at: -slices[at]["rows"])[:MOST_SHOWN]
        blocks.append(
            Text(SLICES.say("slices_cut", lang, shown=MOST_SHOWN, all=len(slices)), "quiet")
        )
        slices = [slices[at] for at in sorted(largest)]
    blocks.append(
        slice_grid(slices, shown or (_USUAL if "positives" in slices[0] else _OF_CLASSES), lang)
    )
    if gaps := record.get("gaps"):
        header = [SLICES.say(f"{key}", lang) for key in ("gap_in", "gap", "highest", "lowest")]
        rows = [
            [
                column_label(gap["metric"], lang),
                with_span(gap, lang),
                *(key_label(gap[end], lang) for end in ("highest", "lowest")),
            ]
            for gap in gaps
        ]
        blocks.append(Grid(header, rows, "llll"))
    if (test := record.get("auc_difference")) and test["p"] == test["p"]:
        values = {side: key_label(test[side], lang) for side in "ab"}
        words = {"difference": with_span(test, lang), "p": p_value(test["p"], lang)}
        blocks.append(Text(SLICES.say("auc_difference", lang, **values, **words)))
    return blocks


def titled_slices(
    record: Record, lang: str, shown: Sequence[str] | None = None, name: str = ""
) -> list[Block]:
    """With a heading, which may name the model. Nothing where the record has no slices."""
    title = ": ".join(filter(None, [SLICES.say("slices", lang), name]))
    return [Heading(title), *slice_blocks(record, lang, shown)] if "slices" in record else []
