"""The summary of one binary model."""

from collections.abc import Sequence

from cutline.analyses.check.check_view import check_grid, check_notes
from cutline.analyses.slices.slices_view import slice_blocks
from cutline.render.blocks import Block, Grid, Heading, Record, Text
from cutline.render.tables import column_grid, condition, finding_blocks, metric_grid
from cutline.text.phrases import say

HEADLINE = (
    "accuracy",
    "precision",
    "recall",
    "specificity",
    "npv",
    "f1",
    "mcc",
    "cost",
    "roc_auc",
    "average_precision",
    "brier",
)
_WITHOUT_THRESHOLD = ("roc_auc", "partial_auc_standardized", "average_precision", "ks")


def headline(record: Record) -> list[str]:
    names = HEADLINE if record["confusion"] else _WITHOUT_THRESHOLD
    return [name for name in names if name in record["metrics"]]


def rows_sentence(record: Record, lang: str) -> str:
    sentence = say("summary.rows", lang, share=record["positives"] / record["rows"], **record)
    if record.get("weighted"):
        sentence += " " + say("summary.weighted", lang)
    if record["prevalence"] is not None:
        sentence += " " + say("summary.at_prevalence", lang, **record)
    return sentence


def confusion_grid(record: Record, lang: str) -> Grid:
    def cell(name: str) -> str:
        return say(f"summary.{name}", lang, count=record["confusion"][name])

    labels = record["negative"], record["positive"]
    header = ["", *(say("summary.predicted", lang, label=label) for label in labels)]
    sides = [say("summary.actual", lang, label=label) for label in labels]
    return Grid(
        header, [[sides[0], cell("tn"), cell("fp")], [sides[1], cell("fn"), cell("tp")]], "lll"
    )


def evaluation_blocks(record: Record, lang: str, shown: Sequence[str] | None = None) -> list[Block]:
    blocks: list[Block] = [Text(rows_sentence(record, lang), "strong")]
    if record["threshold"] is not None:
        blocks.append(
            Text(say("summary.flagged_when", lang, condition=condition(record, lang), **record))
        )
    if record["confusion"]:
        blocks += [Heading(say("summary.confusion", lang)), confusion_grid(record, lang)]
    blocks.append(metric_grid(record, shown or headline(record), lang))
    if "accuracy" in record["baselines"] and "accuracy" in (shown or HEADLINE):
        label = record["positive" if record["metrics"]["prevalence"]["value"] > 0.5 else "negative"]
        guess = say("summary.majority", lang, label=label, accuracy=record["baselines"]["accuracy"])
        blocks.append(Text(guess, "quiet"))
    if record["per_class"] and not shown:
        blocks += [Heading(say("summary.per_class", lang)), column_grid(record["per_class"], lang)]
    if "slices" in record:
        blocks += slice_blocks(record, lang, shown)
    if rule := record.get("rule"):
        blocks += rule_test_blocks(rule, lang)
    return blocks + finding_blocks(record["findings"], lang)


def rule_test_blocks(rule: Record, lang: str) -> list[Block]:
    if not rule["checks"]:
        return []
    return [
        Heading(say("check.of_rule", lang)),
        check_grid(rule["checks"], lang),
        *check_notes(rule["checks"], lang),
    ]
