"""What a training run adds to the report of its test rows."""

from collections.abc import Sequence

from cutline.common.types import Record
from cutline.render.blocks import Block, Section
from cutline.render.html.figures import BarList, Figure, bar_list, histogram
from cutline.render.html.page import Gallery
from cutline.training import training_view
from cutline.training.importance import MOST_COLUMNS
from cutline.training.training_phrases import TRAINING

_MOST_PANELS, _MOST_BARS = 60, 15


def report_sections(record: Record, lang: str) -> list[Section]:
    def title(key: str) -> str:
        return TRAINING.say(f"{key}", lang)

    profile, top = record["profile"], record["importance"][:_MOST_BARS]
    falls = [each["importance"] for each in top]
    bars = bar_list(
        title("fall"),
        [each["column"] for each in top],
        [max(fall, 0) for fall in falls],
        [f"{fall:.4f}" for fall in falls],
    )
    shown = [each for each in profile["columns"] if each["role"] != "dropped"][:_MOST_PANELS]
    sections = [
        _section(
            title("leaderboard"),
            [
                *training_view.verdict_blocks(record, lang),
                *training_view.method_blocks(record, lang),
                *training_view.leaderboard_blocks(record, lang),
            ],
        ),
        _section(
            title("importance"),
            training_view.importance_blocks(record, lang, MOST_COLUMNS),
            [bars] * bool(top),
        ),
        _section(
            title("columns"),
            [
                training_view.columns_grid(profile, lang),
                *training_view.summary_blocks(profile, lang),
            ],
            [_panel(each) for each in shown if each["histogram"]["counts"]],
        ),
    ]
    if record["choice"]:
        sections.insert(
            1, _section(title("thresholds"), training_view.threshold_blocks(record, lang))
        )
    return sections


def _panel(column: Record) -> Figure | BarList:
    bars = column["histogram"]
    counts = bars["counts"]
    if "edges" in bars:
        return histogram(column["name"], bars["edges"], counts)
    labels = list(map(str, bars["levels"]))
    return bar_list(column["name"], labels, counts, [f"{count:,}" for count in counts])


def _section(
    title: str, blocks: Sequence[Block], panels: Sequence[Figure | BarList] = ()
) -> Section:
    return Section(title, [*blocks, Gallery(panels, is_small=True)])
