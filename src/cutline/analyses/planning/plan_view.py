"""A study's size in words, as a table, and as a paragraph for its protocol."""

import math
from functools import partial
from itertools import starmap

from cutline.analyses.planning.planning_phrases import PLANNING
from cutline.common.types import Record
from cutline.render.blocks import Advice, Block, Grid, Heading, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.text import formats
from cutline.text.names import is_share, prose_label, requirement_label
from cutline.text.presentation import is_clinical
from cutline.version import __version__


def _named(metric: str, lang: str) -> str:
    """A study's protocol says sensitivity, as the options do."""
    key = f"name.{metric}"
    return PLANNING.say(key, lang) if key in PLANNING else prose_label(metric, lang)


def _chance(chance: float) -> str:
    """Rounded down, so that it never passes for more than it is, in a workbook either."""
    whole = min(math.floor(chance * 100 + 1e-6), 99)
    return formats.numeral(f"{whole}%", whole / 100)


def _short(value: float) -> str:
    return formats.numeral(f"{value:.4g}", value)


def _is_percentage(metric: str) -> bool:
    return is_clinical() and is_share(metric)


def _expected(metric: str, value: float) -> str:
    return formats.percent(value) if _is_percentage(metric) else _short(value)


def _span(metric: str, width: float, lang: str, is_given: bool = False) -> str:
    """The width of a percentage's interval is in percentage points."""
    if not _is_percentage(metric):
        return _short(width) if is_given else formats.brief(width)
    size = (formats.percent if is_given else formats.share)(width).removesuffix("%")
    return formats.numeral(SUMMARY.say("points", lang, size=size), width)


def _width(aim: Record, lang: str) -> str:
    return _span(aim["metric"], aim["width"], lang, aim["width_given"])


def _requirements(guarantee: Record, lang: str) -> str:
    worded = [requirement_label(each, lang, _named) for each in guarantee["requirements"]]
    return formats.listing(worded, lang=lang)


def _size(record: Record, lang: str) -> str:
    if record["design"] == "cohort":
        return PLANNING.say("size.cohort", lang, **record)
    classes = [name for name in ("positives", "negatives") if record[name]]
    return PLANNING.say(".".join(["size", *classes]), lang, **record)


def _textbook(aim: Record, lang: str) -> list[str]:
    figures = aim["textbook_rows"] or aim["textbook_width"]
    form = formats.count if aim["width_given"] else partial(_span, aim["metric"], lang=lang)
    return [f"{form(each)} ({PLANNING.say(source, lang)})" for source, each in figures.items()]


def _aims_grid(record: Record, lang: str) -> Grid:
    rows = [
        [
            PLANNING.say(
                "aim.width", lang, metric=_named(aim["metric"], lang), width=_width(aim, lang)
            ),
            _expected(aim["metric"], aim["expected"]),
            formats.count(aim["rows"] or 0),
            _chance(aim["chance"]),
            _span(aim["metric"], aim["typical_width"], lang),
        ]
        for aim in record["widths"]
    ]
    if aim := record["guarantee"]:
        expected = list(starmap(_expected, aim["expected"].items()))
        rows.append(
            [
                PLANNING.say(f"aim.{aim['by']}", lang, requirements=_requirements(aim, lang)),
                formats.joined(expected)
                if len(expected) > 1
                else expected[0],  # one stays a number
                formats.count(aim["rows"] or 0),
                _chance(aim["chance"]),
                "",
            ]
        )
    keys = ("aim", "expected", "needs", "chance", "typical")
    header = [PLANNING.say(key, lang, rows=record["rows"]) for key in keys]
    kept = [0, 1, *[2] * (not record["rows_given"]), 3, *[4] * bool(record["widths"])]
    cells = [[row[at] for at in kept] for row in rows]
    return Grid([header[at] for at in kept], cells, title=PLANNING.say("title", lang))


def plan_blocks(record: Record, lang: str) -> list[Block]:
    lead = "given" if record["rows_given"] else "enrol"
    blocks: list[Block] = [
        Text(PLANNING.say(lead, lang, size=_size(record, lang)), "strong"),
        _aims_grid(record, lang),
    ]
    notes = [PLANNING.say("whole_width", lang, **record)] * bool(record["widths"])
    if record["shape"]:
        notes.append(PLANNING.say(f"shape.{record['shape']}", lang))
    if record["guarantee"] and (fewest := record["guarantee"]["any_threshold"]):
        notes.append(PLANNING.say("any_threshold", lang, **fewest))
    blocks += [Text(note, "quiet") for note in notes]
    blocks += [Advice(PLANNING.say("try_binormal", lang), "quiet")] * (record["shape"] == "any")
    if record["widths"]:
        kind = "rows" if record["widths"][0]["width_given"] else "width"
        blocks.append(Heading(PLANNING.say(f"textbook.{kind}", lang)))
        blocks += [
            Text(f"{_named(aim['metric'], lang)}: {formats.joined(_textbook(aim, lang))}")
            for aim in record["widths"]
        ]
        blocks.append(Text(PLANNING.say("textbook", lang), "quiet"))
    return [*blocks, Heading(PLANNING.say("protocol", lang)), Text(record["protocol"])]


def protocol_paragraph(record: Record, lang: str) -> str:
    assumed = [
        PLANNING.say("assumed.one", lang, metric=_named(name, lang), value=_expected(name, value))
        for name, value in record["expected"].items()
    ]
    sentences = [
        PLANNING.say("assumed", lang, values=formats.listing(assumed, lang=lang)),
        PLANNING.say("will_enrol", lang, size=_size(record, lang)),
    ]
    for aim in record["widths"]:
        words = {"metric": _named(aim["metric"], lang), "method": PLANNING.say(aim["method"], lang)}
        words |= {"width": _width(aim, lang), "chance": _chance(aim["chance"])}
        sentences.append(PLANNING.say("delivers", lang, confidence=record["confidence"], **words))
    if aim := record["guarantee"]:
        key = "shows.choose.one_way" if aim["any_threshold"] else f"shows.{aim['by']}"
        words = {"requirements": _requirements(aim, lang), "chance": _chance(aim["chance"])}
        sentences.append(PLANNING.say(key, lang, level=1 - record["confidence"], **words))
    if record["shape"]:
        sentences.append(PLANNING.say(f"assumed.{record['shape']}", lang))
    key = "computed.cohort" if record["design"] == "cohort" else "computed"
    return " ".join([*sentences, PLANNING.say(key, lang, version=__version__)])
