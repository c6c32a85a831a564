"""Calibration figures and the reliability table, for one model or several side by side."""

import math
from collections.abc import Sequence

from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text, Tone
from cutline.render.summary_phrases import SUMMARY
from cutline.render.table_note_phrases import NOTES
from cutline.render.tables import (
    column_grid,
    dropped_blocks,
    estimate_heading,
    finding_blocks,
    interval_heading,
    labelling_blocks,
    number,
    p_value,
    span,
    with_span,
)
from cutline.text import formats
from cutline.text.names import column_label, key_value
from cutline.text.presentation import is_clinical, most_shown, presented
from cutline.text.rest_name import class_label
from cutline.version import __version__

# Each figure that has an interval, with its ideal value.
FIGURES = {
    "observed_over_expected": 1,
    "slope": 1,
    "intercept": 0,
    "ici": 0,
    "e50": 0,
    "e90": 0,
}
_OF_SHAPE = ("slope", "intercept", "ici", "e90")
_MOST_SHOWN = 60


def _decomposition(parts: Record, lang: str) -> list[Block]:
    is_defined = all(map(math.isfinite, parts.values()))
    return [Text(CALIBRATION.say("decomposition", lang, **parts))] if is_defined else []


def _ideal(name: str) -> str:
    return formats.count(FIGURES.get(name, 0))


def _figure_grid(record: Record, lang: str) -> Grid:
    def row(name: str, value: float, beside: str) -> list[str]:
        return [CALIBRATION.say(name, lang), number(value, lang), beside, _ideal(name)]

    reasons = {k: CALIBRATION.say(f"why.{v}", lang) for k, v in record["undefined"].items()}
    if is_clinical():  # a figure has one cell, as a paper quotes it
        cells = {name: reasons.get(name) or with_span(record[name], lang) for name in FIGURES}
        cells |= {name: number(record[name], lang) for name in ("emax", "ece")}
        quoted = [[CALIBRATION.say(n, lang), cell, _ideal(n)] for n, cell in cells.items()]
        heading = estimate_heading((), record["confidence"], lang)
        return Grid(["", heading, CALIBRATION.say("ideal", lang)], quoted, "llr")
    rows = [row(n, record[n]["value"], reasons.get(n) or span(record[n])) for n in FIGURES]
    noise = CALIBRATION.say("ece_noise", lang, **record) if record["ece_noise"] >= 0 else ""
    rows += [row("emax", record["emax"], ""), row("ece", record["ece"], noise)]
    header = ["", SUMMARY.say("value", lang), interval_heading(record["confidence"], lang)]
    return Grid([*header, CALIBRATION.say("ideal", lang)], rows, "lrlr")


def _about_curve(record: Record, lang: str) -> list[Block]:
    said = []
    if record["curve"]:
        knots = [formats.brief(each) for each in record["knots"]]
        said.append(CALIBRATION.say("spline" if knots else "straight", lang, knots=knots))
    if record["certain"]:
        said.append(CALIBRATION.say("certain", lang, **record))
    return [Text(" ".join(said), "quiet")] if said else []


def calibration_tables(record: Record, lang: str) -> list[Block]:
    blocks = [*labelling_blocks(record, lang), *dropped_blocks(record, lang)]
    if math.isfinite(record["expected"]):
        key = "events.weighted" if record["weighted"] else "events"
        blocks.append(Text(CALIBRATION.say(key, lang, **record)))
    blocks += [
        _figure_grid(record, lang),
        *_about_curve(record, lang),
        *_decomposition(record["decomposition"], lang),
        *([] if record["complete"] else [Text(CALIBRATION.say("coarse", lang), "quiet")]),
    ]
    for name in ("distribution", "table"):
        if record[name]:
            blocks += [Heading(CALIBRATION.say(name, lang)), column_grid(record[name], lang)]
    return [*blocks, *_slice_blocks(record, CALIBRATION.say("slices", lang), lang)]


def calibration_blocks(record: Record, lang: str, uses: Sequence[Block] = ()) -> list[Block]:
    """The findings come last, which is what stays in view in a terminal."""
    title, tables = Heading(CALIBRATION.say("title", lang)), calibration_tables(record, lang)
    return [title, *tables, *uses, *finding_blocks(record["findings"], lang)]


def _slice_blocks(record: Record, title: str, lang: str) -> list[Block]:
    if "slices" not in record:
        return []
    return [Heading(title), *_side_by_side(record["slices"], "slice", lang)]


def _side_by_side(members: Sequence[Record], kind: str, lang: str) -> list[Block]:
    """Two tables: observed against expected, and the shape of the curve."""
    if not members:
        return []
    # Of too many, those that are off come first and then the largest, each in its own place.
    order = sorted(range(len(members)), key=lambda i: (not members[i]["off"], -members[i]["rows"]))
    shown = [members[at] for at in sorted(order[: most_shown(_MOST_SHOWN)])]
    if kind == "slice":
        heads = list(shown[0]["key"])
        names = [[key_value(v, lang) for v in each["key"].values()] for each in shown]
    else:
        heads = [CALIBRATION.say(f"kind.{kind}", lang)]
        names = [[class_label(each["key"], lang)] for each in shown]
    left = "l" * len(heads)
    words = [CALIBRATION.say(f"short.{n}", lang) for n in ("observed", "expected", "ratio", "p")]
    counted = [[*name, *_counted(each, lang)] for name, each in zip(names, shown, strict=True)]
    tones: list[Tone] = ["caution" if each["off"] else "plain" for each in shown]
    header = [*heads, column_label("rows", lang), *words, ""]
    blocks: list[Block] = [
        Grid(header, counted, f"{left}rrrlrl", tones),
        Text(CALIBRATION.say("tested", lang), "quiet"),
    ]
    if any(math.isfinite(each["slope"]["value"]) for each in shown):
        header = [*heads, *(CALIBRATION.say(f"short.{n}", lang) for n in _OF_SHAPE)]
        shapes = [
            [*name, *(with_span(each[n], lang, _narrow) for n in _OF_SHAPE)]
            for name, each in zip(names, shown, strict=True)
        ]
        blocks.append(Grid(header, shapes, f"{left}llll", title=CALIBRATION.say("shape", lang)))
    reasons = dict.fromkeys(filter(None, (each["undefined"].get("slope") for each in shown)))
    if why := [CALIBRATION.say(f"why.{each}", lang) for each in reasons]:
        blocks.append(Text(CALIBRATION.say("no_slope", lang, reasons=why), "quiet"))
    if len(shown) < len(members):
        cut = CALIBRATION.say("cut_short", lang, shown=len(shown), all=len(members))
        blocks.append(Text(cut, "quiet"))
    return blocks


def _narrow(value: float) -> str:
    """Two digits, so that four intervals fit in a line, unless others were asked for."""
    if is_clinical() or presented().digits is not None:
        return formats.figure(value)
    return formats.numeral(formats.rough(value), value)


def _counted(member: Record, lang: str) -> list[str]:
    expected = member["expected"]
    return [
        formats.count(member["rows"]),
        formats.count(member["observed"]),
        formats.count(expected if expected < 1 else round(expected, 2)),
        with_span(member["observed_over_expected"], lang, formats.ratio),
        p_value(member["p_adjusted"], lang) if "p_adjusted" in member else "",
        "!" * member["off"],
    ]


def methods_blocks(said: str, seed: int, lang: str) -> list[Block]:
    software = NOTES.say("software", lang, version=__version__, seed=seed)
    return [Heading(NOTES.say("methods", lang)), Text(f"{said} {software}")]


def set_tables(record: Record, lang: str) -> list[Block]:
    members = record["members"]
    if "top" in record:
        members = [*members, record["top"] | {"key": CALIBRATION.say("top", lang), "off": False}]
    blocks = [*labelling_blocks(record, lang), *dropped_blocks(record, lang)]
    key = "intervals" + ".class" * (record["kind"] == "class")
    blocks += [Text(CALIBRATION.say(key, lang, **record))] if members else []
    blocks += _side_by_side(members, record["kind"], lang)
    for each in members:
        title = CALIBRATION.say("slices_of", lang, name=each["key"])
        blocks += _slice_blocks(each, title, lang)
    return blocks


def set_blocks(record: Record, lang: str) -> list[Block]:
    title = Heading(CALIBRATION.say("title", lang))
    return [title, *set_tables(record, lang), *finding_blocks(record["findings"], lang)]
