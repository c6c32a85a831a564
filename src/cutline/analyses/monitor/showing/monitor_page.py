"""A monitor as one HTML page: the verdict, the alarms, the timeline and every period."""

from collections.abc import Sequence

from cutline.analyses.monitor.showing import monitor_view as view
from cutline.analyses.monitor.showing.monitor_phrases import MONITOR
from cutline.analyses.monitor.showing.timeline import Timeline
from cutline.common.types import PathLike, Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text
from cutline.render.html.figures import chart_figure
from cutline.render.html.page import Gallery, Page
from cutline.render.tables import finding_blocks
from cutline.text.names import column_label

_MOST_ALARMS, _MOST_PARTS = 50, 500
_MOST_METRICS = 3  # that fit in one table
_ABOUT = "≈"  # in a page's small type, a tilde looks like a minus sign


def monitor_page(record: Record, lang: str, inputs: Sequence[PathLike]) -> Page:
    verdict = view.verdict_blocks(record, lang)
    figures = [chart_figure(each, {}) for each in Timeline(record, lang).charts().values()]
    has_projections = any(each["projected"] for each in record["periods"])
    about = [Text(MONITOR.say("projections", lang), "quiet")] * has_projections
    every = range(len(record["periods"]))
    periods = [*view.key_texts(record, every, lang, _ABOUT), *_period_grids(record, lang)]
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


def _period_grids(record: Record, lang: str) -> list[Grid]:
    """One table, or two where the metrics would not fit side by side."""
    metrics, every = record["metrics"], range(len(record["periods"]))
    table = view.period_grid(record, every, metrics, lang, _ABOUT)
    first = view.METRICS_IN_A_LINE if len(metrics) > _MOST_METRICS else len(metrics)
    further = {column_label(name, lang) for name in metrics[first:]}
    others = [at for at, name in enumerate(table.header) if name in further]
    main = [at for at in range(1, len(table.header)) if at not in others]
    # The alarms follow the period, so that a narrow screen shows them.
    main.sort(key=lambda at: table.header[at] != MONITOR.say("alarm", lang))
    # The latest period is the one that is looked for, after the reference's line.
    kept = int(record["reference"] is not None)
    order = [*range(kept), *reversed(range(kept, len(table.rows)))]
    return [
        Grid(
            [table.header[at] for at in columns],
            [[table.rows[row][at] for at in columns] for row in order],
            "".join(table.align[at] for at in columns),
            [table.tones[row] for row in order],
        )
        for columns in ([0, *main], [0, *others])
        if len(columns) > 1
    ]


def _titled(blocks: Sequence[Block]) -> list[Section]:
    """Blocks that begin with a heading, or none, as a section."""
    return [Section(each.text, blocks[1:]) for each in blocks[:1] if isinstance(each, Heading)]
