"""A monitor as one HTML page: the verdict, the alarms, the timeline and every period."""

from collections.abc import Sequence

from cutline.analyses.monitor import monitor_view as view
from cutline.analyses.monitor.monitor_phrases import MONITOR
from cutline.analyses.monitor.timeline import Timeline
from cutline.common.types import PathLike, Record
from cutline.render.blocks import Block, Heading, Section, Text
from cutline.render.html.figures import chart_figure
from cutline.render.html.page import Gallery, Page
from cutline.render.tables import finding_blocks

_MOST_ALARMS, _MOST_PARTS = 50, 500


def monitor_page(record: Record, lang: str, inputs: Sequence[PathLike]) -> Page:
    verdict = view.verdict_blocks(record, lang)
    figures = [chart_figure(each, {}) for each in Timeline(record, lang).charts().values()]
    has_projections = any(each["projected"] for each in record["periods"])
    about = [Text(MONITOR.say("projections", lang), "quiet")] * has_projections
    every = range(len(record["periods"]))
    table = view.period_grid(record, every, record["metrics"], lang)
    # The latest period is the one that is looked for, after the reference's line.
    kept = int(record["reference"] is not None)
    rows, tones = ([*each[:kept], *each[kept:][::-1]] for each in (table.rows, table.tones))
    periods = [*view.key_texts(record, every, lang), table._replace(rows=rows, tones=tones)]  # type: ignore[arg-type]
    sections = [
        *_titled(view.alarm_blocks(record, lang, _MOST_ALARMS)),
        *_titled(view.requirement_blocks(record, lang, _MOST_PARTS)),
        Section(MONITOR.say("timeline", lang), [*about, Gallery(figures)]),
        *_titled(finding_blocks(record["findings"], lang)),
        *_titled(view.part_blocks(record, lang, _MOST_PARTS)),
        Section(MONITOR.say("every_period", lang), periods),
    ]
    title, source = MONITOR.say("title", lang), record["source"] or ""
    return Page(lang, title, source, verdict, (), (), sections, (), (), verdict, inputs)


def _titled(blocks: Sequence[Block]) -> list[Section]:
    """Blocks that begin with a heading, or none, as a section."""
    return [Section(each.text, blocks[1:]) for each in blocks[:1] if isinstance(each, Heading)]
