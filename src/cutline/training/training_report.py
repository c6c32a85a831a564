"""What a training run adds to the report of its test rows."""

from cutline.common.types import Record
from cutline.render.blocks import Block, Section
from cutline.render.html.figures import BarList, Figure, bar_list, histogram
from cutline.render.html.page import Gallery
from cutline.training import profile_view, training_view
from cutline.training.importance import MOST_COLUMNS
from cutline.training.training_phrases import TRAINING

_MOST_PANELS, _MOST_BARS = 60, 15


def report_sections(record: Record, lang: str) -> list[Section]:
    """The sections on the models, the thresholds, the importance and the columns."""

    def section(key: str, blocks: list[Block], *panels: Figure | BarList) -> Section:
        return Section(TRAINING.say(key, lang), [*blocks, Gallery(panels, is_small=True)])

    models = training_view.verdict_blocks(record, lang) + training_view.method_blocks(record, lang)
    sections = [section("leaderboard", models + training_view.leaderboard_blocks(record, lang))]
    sections.append(section("class_counts", training_view.class_count_blocks(record, lang)))
    if record["threshold"] is not None:
        sections.append(section("thresholds", training_view.threshold_blocks(record, lang)))

    drops = {each["column"]: each["importance"] for each in record["importance"][:_MOST_BARS]}
    rows = [(name, max(drop, 0), f"{drop:.4f}") for name, drop in drops.items()]
    bars = [bar_list(TRAINING.say("fall", lang), *zip(*rows, strict=True))] if rows else []
    blocks = training_view.importance_blocks(record, lang, MOST_COLUMNS)
    sections.append(section("importance", blocks, *bars))

    profile = record["profile"]
    shown = [each for each in profile["columns"] if "histogram" in each][:_MOST_PANELS]
    panels = [_panel(each) for each in shown if each["histogram"]["counts"]]
    blocks = [
        profile_view.columns_grid(profile, lang),
        *profile_view.summary_blocks(profile, lang),
    ]
    return [*sections, section("columns", blocks, *panels)]


def _panel(column: Record) -> Figure | BarList:
    bars = column["histogram"]
    counts = bars["counts"]
    if "edges" in bars:
        return histogram(column["name"], bars["edges"], counts)
    labels = list(map(str, bars["levels"]))
    return bar_list(column["name"], labels, counts, [f"{count:,}" for count in counts])
