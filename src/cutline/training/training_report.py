"""What a training run adds to the report of its test rows."""

from cutline.render.blocks import Record
from cutline.render.html.sections import Bars, ExtraSection, Histogram
from cutline.text.phrases import say
from cutline.training import training_view
from cutline.training.importance import MOST_COLUMNS

_MOST_PANELS, _MOST_BARS = 60, 15


def report_sections(record: Record, lang: str) -> list[ExtraSection]:
    def title(key: str) -> str:
        return say(f"training.{key}", lang)

    profile, top = record["profile"], record["importance"][:_MOST_BARS]
    falls = [each["importance"] for each in top]
    bars = Bars(
        title("fall"),
        [each["column"] for each in top],
        [max(fall, 0) for fall in falls],
        [f"{fall:.4f}" for fall in falls],
    )
    shown = [each for each in profile["columns"] if each["role"] != "dropped"][:_MOST_PANELS]
    sections = [
        ExtraSection(
            title("leaderboard"),
            [
                *training_view.verdict_blocks(record, lang),
                *training_view.method_blocks(record, lang),
                *training_view.leaderboard_blocks(record, lang),
            ],
        ),
        ExtraSection(
            title("importance"),
            training_view.importance_blocks(record, lang, MOST_COLUMNS),
            [bars] * bool(top),
        ),
        ExtraSection(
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
            1, ExtraSection(title("thresholds"), training_view.threshold_blocks(record, lang))
        )
    return sections


def _panel(column: Record) -> Histogram | Bars:
    histogram = column["histogram"]
    counts = histogram["counts"]
    if "edges" in histogram:
        return Histogram(column["name"], histogram["edges"], {"": counts})
    labels = list(map(str, histogram["levels"]))
    return Bars(column["name"], labels, counts, [f"{count:,}" for count in counts])
