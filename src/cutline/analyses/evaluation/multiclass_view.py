"""The summary of a model of several classes."""

from collections.abc import Sequence

from cutline.analyses.evaluation.multiclass_phrases import MULTICLASS
from cutline.analyses.folds.folds_view import fold_blocks
from cutline.analyses.report.content import ReportContent, with_source
from cutline.analyses.slices.slices_view import titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    MOST_IN_MATRIX,
    column_grid,
    finding_blocks,
    labelling_sentence,
    metric_grid,
    span,
)
from cutline.text import formats
from cutline.text.presentation import most_shown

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


def matrix_grid(record: Record, lang: str) -> Grid:
    labels = list(map(str, record["classes"]))
    rows = [
        [label, *map(formats.count, row)]
        for label, row in zip(labels, record["confusion"], strict=True)
    ]
    return Grid([SUMMARY.say("corner", lang), *labels], rows)


def confused_grid(record: Record, lang: str) -> Grid:
    header = [MULTICLASS.say(f"{key}", lang) for key in ("actual", "taken_for", "count", "share")]
    rows = [
        [
            str(pair["actual"]),
            str(pair["predicted"]),
            formats.count(pair["count"]),
            formats.numeral(f"{pair['share']:.1%}", pair["share"]),
        ]
        for pair in record["most_confused"]
    ]
    return Grid(header, rows, "llrr")


def _rows_sentence(record: Record, lang: str) -> str:
    if "labelling" in record:
        return labelling_sentence(record["labelling"], lang)
    return SUMMARY.say("rows_in_classes", lang, rows=record["rows"], size=len(record["classes"]))


def multiclass_blocks(record: Record, lang: str, shown: Sequence[str] | None = None) -> list[Block]:
    size = len(record["classes"])
    blocks: list[Block] = [Text(_rows_sentence(record, lang), "strong")]
    if size <= most_shown(MOST_IN_MATRIX):
        blocks += [Heading(SUMMARY.say("confusion", lang)), matrix_grid(record, lang)]
    names = shown or [name for name in HEADLINE if name in record["metrics"]]
    blocks += [metric_grid(record, names, lang), *_by_class(record, lang)]
    blocks += fold_blocks(record, lang)
    return blocks + titled_slices(record, lang, shown) + finding_blocks(record["findings"], lang)


def _by_class(record: Record, lang: str) -> list[Block]:
    rows = [*record["per_class"], *record["averages"]]
    blocks: list[Block] = [Heading(SUMMARY.say("per_class", lang)), column_grid(rows, lang)]
    if record["most_confused"]:
        blocks += [Heading(MULTICLASS.say("most_confused", lang)), confused_grid(record, lang)]
    return blocks


def multiclass_report(record: Record, is_weighted: bool, lang: str) -> ReportContent:
    accuracy, cases = record["metrics"]["accuracy"], 1000 if is_weighted else record["rows"]
    right, key = round(accuracy["value"] * cases), "classes_weighted" if is_weighted else "classes"
    values = {"value": accuracy["value"], "span": span(accuracy), **record["baselines"]}
    notes = [MULTICLASS.say("against_majority", lang, **values)]
    notes += [MULTICLASS.say("top_mistake", lang, **pair) for pair in record["most_confused"][:1]]
    return ReportContent(
        with_source(MULTICLASS.say("report_title", lang), record),
        _rows_sentence(record, lang),
        {"": record},
        HEADLINE,
        record["findings"],
        lead=[
            Text(MULTICLASS.say(key, lang, cases=cases, right=right, wrong=cases - right), "strong")
        ],
        notes=list(map(Text, notes)),
        beside_metrics=_by_class(record, lang),
    )
