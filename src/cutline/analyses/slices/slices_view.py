"""The table of slices, and the gaps between them."""

import math
from collections.abc import Sequence

from cutline.analyses.slices.binary_slicing import GAPS
from cutline.analyses.slices.slice_marks import (
    MARK_TONES,
    TOO_SMALL,
    WORSE,
    WORST,
    marking_metrics,
    marks_legend,
    places_shown,
    slice_name,
    with_marks,
)
from cutline.analyses.slices.slices_phrases import SLICES
from cutline.analyses.slices.slices_record import tabled
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.figure_cells import MarkedName, form_of, gap_with_span, marked, p_equals
from cutline.render.tables import bounds_blocks, with_span
from cutline.text import formats
from cutline.text.names import column_heading, column_label, key_label
from cutline.text.presentation import most_shown

MOST_SHOWN, MOST_ON_A_PAGE = 60, 500


def slice_blocks(
    record: Record, lang: str, shown: Sequence[str] | None = None, most: int = MOST_SHOWN
) -> list[Block]:
    """Each column alone where several are crossed, and then the slices themselves."""
    tables, first = [*record.get("factors", ()), record], record["slices"][0]
    names = [name for name in shown or tabled(first) if name in first["metrics"]]
    blocks: list[Block] = []
    used: set[str] = set()
    for table in tables:
        every = table["slices"]
        slices = [every[at] for at in _places(table, names, most_shown(most))]
        if len(tables) > 1:
            blocks.append(Heading(SLICES.say("by", lang, columns=list(every[0]["key"]))))
        if len(slices) < len(every):
            cut = SLICES.say("slices_cut", lang, shown=len(slices), all=len(every))
            blocks.append(Text(cut, "quiet"))
        blocks.append(_slice_grid(slices, names, lang))
        marks = {m for each in slices for name in names for m in _figure_marks(each, name)}
        marks |= set(_name_marks(slices, names))
        blocks += [Text(line, "quiet") for line in marks_legend(marks - used, lang)]
        used |= marks
        blocks += [*_gap_blocks(table, lang), *_auc_blocks(table, lang)]
    return blocks + bounds_blocks((s["metrics"][n] for s in record["slices"] for n in names), lang)


def _name_marks(slices: Sequence[Record], names: Sequence[str]) -> list[str]:
    marking = set(marking_metrics(names, len(slices)))
    return [
        WORSE if each["worse_in"] else WORST * bool(marking & {*each["worst_in"]})
        for each in slices
    ]


def _figure_marks(row: Record, name: str) -> str:
    if math.isnan(row["metrics"][name]["value"]):
        return ""
    fields = {WORSE: "worse_in", WORST: "worst_in", TOO_SMALL: "too_small_for"}
    return "".join(mark for mark, field in fields.items() if name in row[field])


def _places(table: Record, names: Sequence[str], most: int) -> list[int]:
    slices = table["slices"]
    marks = _name_marks(slices, names)
    ends = [gap[end] for gap in table.get("gaps", ()) for end in ("highest", "lowest")]
    needed = [at for mark in (WORSE, WORST) for at, own in enumerate(marks) if own == mark]
    needed += [at for at, each in enumerate(slices) if each["key"] in ends]
    return places_shown([each["rows"] for each in slices], needed, MOST_SHOWN, most)


def _slice_grid(slices: Sequence[Record], names: Sequence[str], lang: str) -> Grid:
    sizes = ("rows", "labelled" if "labelled" in slices[0] else "positives")
    counts = [name for name in sizes if name in slices[0]]
    marks = _name_marks(slices, names)
    rows = [
        [
            _marked_name(slice_name(each["key"], lang), mark),
            *(formats.count(each[name]) for name in counts),
            *(
                marked(with_span(each["metrics"][name], lang), _figure_marks(each, name))
                for name in names
            ),
        ]
        for each, mark in zip(slices, marks, strict=True)
    ]
    header = [", ".join(slices[0]["key"]), *(column_heading(n, lang) for n in (*counts, *names))]
    tones = [MARK_TONES.get(mark, "plain") for mark in marks]
    return Grid(header, rows, "l" + "r" * len(counts) + "l" * len(names), tones)


def _marked_name(name: str, marks: str) -> str:
    cell = MarkedName(with_marks(name, marks))
    cell.name, cell.marks = name, marks
    return cell


def _gap_blocks(table: Record, lang: str) -> list[Block]:
    slices = table["slices"]
    if "gaps" not in table or not slices[0]["confusion"] or len(slices) < 2:
        return []

    def with_value(key: Record, metric: str) -> str:
        value = next(each for each in slices if each["key"] == key)["metrics"][metric]["value"]
        return f"{form_of(metric, formats.brief)(value)} ({slice_name(key, lang)})"

    gaps, rows, notes = {gap["metric"]: gap for gap in table["gaps"]}, [], []
    for metric in (each.name for each in GAPS):
        label = column_label(metric, lang)
        if not (gap := gaps.get(metric)):
            notes.append(SLICES.say("no_gap", lang, metric=label))
            continue
        ends = (with_value(gap[end], metric) for end in ("highest", "lowest"))
        rows.append([column_heading(metric, lang), gap_with_span(gap, lang), *ends])
        if small := [f'"{slice_name(key, lang)}"' for key in gap["too_small"]]:
            notes.append(SLICES.say("too_small", lang, metric=label, names=small))
    header = [SLICES.say(key, lang) for key in ("gap_in", "gap", "highest", "lowest")]
    return [
        *[Grid(header, rows, "llll", title=SLICES.say("gaps", lang))] * bool(rows),
        *(Text(each, "quiet") for each in notes),
    ]


def _auc_blocks(table: Record, lang: str) -> list[Block]:
    test = table.get("auc_difference")
    if not test or math.isnan(test["p"]):
        return []
    values = {side: key_label(test[side], lang) for side in "ab"}
    words = {"difference": with_span(test, lang), "p": p_equals(test["p"], lang)}
    return [Text(SLICES.say("auc_difference", lang, **values, **words))]


def titled_slices(
    record: Record, lang: str, shown: Sequence[str] | None = None, name: str = ""
) -> list[Block]:
    """With a heading, which may name the model. Nothing where the record has no slices."""
    title = ": ".join(filter(None, [SLICES.say("slices", lang), name]))
    return [Heading(title), *slice_blocks(record, lang, shown)] if "slices" in record else []
