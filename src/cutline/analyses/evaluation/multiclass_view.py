"""The summary of a model of several classes."""

from collections.abc import Sequence

from cutline.analyses.slices.slices_view import slice_blocks
from cutline.render.blocks import Block, Grid, Heading, Record, Text
from cutline.render.tables import column_grid, finding_blocks, metric_grid
from cutline.text import formats
from cutline.text.phrases import say

HEADLINE = (
    "accuracy",
    "balanced_accuracy",
    "f1_macro",
    "f1_weighted",
    "mcc",
    "kappa",
    "top_2_accuracy",
    "roc_auc_macro",
    "roc_auc_ovo",
    "log_loss",
)
MOST_IN_MATRIX = 20


def matrix_grid(record: Record, lang: str) -> Grid:
    labels = list(map(str, record["classes"]))
    rows = [
        [label, *map(formats.count, row)]
        for label, row in zip(labels, record["confusion"], strict=True)
    ]
    return Grid([say("multiclass.corner", lang), *labels], rows)


def confused_grid(record: Record, lang: str) -> Grid:
    header = [say(f"multiclass.{key}", lang) for key in ("actual", "taken_for", "count", "share")]
    rows = [
        [
            str(pair["actual"]),
            str(pair["predicted"]),
            formats.count(pair["count"]),
            f"{pair['share']:.1%}",
        ]
        for pair in record["most_confused"]
    ]
    return Grid(header, rows, "llrr")


def multiclass_blocks(record: Record, lang: str, shown: Sequence[str] | None = None) -> list[Block]:
    size = len(record["classes"])
    blocks: list[Block] = [
        Text(say("multiclass.rows", lang, rows=record["rows"], size=size), "strong")
    ]
    if size <= MOST_IN_MATRIX:
        blocks += [Heading(say("summary.confusion", lang)), matrix_grid(record, lang)]
    names = shown or [name for name in HEADLINE if name in record["metrics"]]
    blocks += [
        metric_grid(record, names, lang),
        Heading(say("summary.per_class", lang)),
        column_grid([*record["per_class"], *record["averages"]], lang),
    ]
    if record["most_confused"]:
        blocks += [Heading(say("multiclass.most_confused", lang)), confused_grid(record, lang)]
    if "slices" in record:
        blocks += slice_blocks(record, lang, shown or ("accuracy", "f1_macro", "mcc"))
    return blocks + finding_blocks(record["findings"], lang)
