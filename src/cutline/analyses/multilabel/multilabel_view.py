"""The summary of a model of several labels."""

from collections.abc import Sequence

from cutline.analyses.check.check_phrases import CHECK
from cutline.analyses.check.check_view import TONES, check_grid, check_notes
from cutline.analyses.check.gate import overall
from cutline.analyses.evaluation.evaluation_phrases import EVALUATION
from cutline.analyses.folds.folds_view import fold_blocks
from cutline.analyses.multilabel.multilabel_phrases import MULTILABEL
from cutline.analyses.report.content import ReportContent, with_source
from cutline.analyses.report.methods_phrases import METHODS
from cutline.analyses.shared.rule_standing_view import recalled_texts
from cutline.analyses.slices.slices_view import MOST_ON_A_PAGE, titled_slices
from cutline.common.types import Label, Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text, Tone
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import finding_blocks, metric_grid, number, span, with_span
from cutline.text import formats
from cutline.text.names import column_label, flagged_at_infinity
from cutline.text.presentation import most_shown

HEADLINE = (
    *(f"{name}_{how}" for name in ("f1", "precision", "recall") for how in ("macro", "micro")),
    "f1_weighted",
    "subset_accuracy",
    "hamming_loss",
    "roc_auc_macro",
    "average_precision_macro",
    "average_precision_micro",
)
MOST_LABELS_SHOWN = 60
_MARKED = ("label_worse", "label_never_flagged", "label_ranked_backwards")
_COLUMNS = ("f1", "precision", "recall", "cost", "roc_auc", "average_precision")


def labels_sentence(record: Record, lang: str) -> str:
    positives, rows = sum(row["positives"] for row in record["per_label"]), record["rows"]
    sentence = MULTILABEL.say(
        "rows", lang, rows=rows, size=len(record["labels"]), mean=positives / rows
    )
    return f"{sentence} {SUMMARY.say('weighted', lang)}" if record["weighted"] else sentence


def decisions_sentence(record: Record, lang: str) -> str:
    thresholds = {row.get("threshold") for row in record["per_label"]}
    if len(thresholds) > 1:
        return MULTILABEL.say("own_thresholds", lang, **record)
    if None not in thresholds:
        return MULTILABEL.say("one_threshold", lang, threshold=thresholds.pop(), **record)
    return MULTILABEL.say("as_predicted" if record["confusion"] else "no_threshold", lang)


def threshold_cell(threshold: float, comparison: str, lang: str) -> str:
    flagged = flagged_at_infinity(threshold, comparison)
    return MULTILABEL.say(f"flags.{flagged}", lang) if flagged else formats.exact(threshold)


def brief_number(value: float, lang: str) -> str:
    return formats.brief(value) if value == value else number(value, lang)


def cut_short(rows: Sequence[Record], lang: str, most: int) -> list[Block]:
    if len(rows) <= most:
        return []
    return [Text(MULTILABEL.say("cut", lang, shown=most, all=len(rows)), "quiet")]


def _label_grid(record: Record, lang: str, shown: Sequence[str] | None, most: int) -> Grid:
    """The first metric has its interval."""
    by_name = {row["label"]: row for row in record["per_label"]}
    rows = [by_name[label] for label in record["worst_first"][:most]]
    asked = dict.fromkeys(name.rpartition("_")[0] for name in shown or ())
    first, *others = [n for n in asked if n in rows[0]] or [n for n in _COLUMNS if n in rows[0]]
    has_own = len({row.get("threshold") for row in by_name.values()}) > 1
    header = ["label", "positives", *["threshold"] * has_own, first, *others]
    cells = [
        [
            str(row["label"]),
            formats.count(row["positives"]),
            *([threshold_cell(row["threshold"], record["comparison"], lang)] if has_own else ()),
            with_span(row["intervals"][first], lang),
            *(brief_number(row[name], lang) for name in others),
        ]
        for row in rows
    ]
    worse = [n for f in record["findings"] if f["code"] in _MARKED for n in f["values"]["labels"]]
    tones: list[Tone] = ["caution" if row["label"] in worse else "plain" for row in rows]
    align = "lr" + "r" * has_own + "l"
    return Grid([column_label(name, lang) for name in header], cells, align, tones)


def label_blocks(record: Record, lang: str, shown: Sequence[str] | None, most: int) -> list[Block]:
    return [_label_grid(record, lang, shown, most), *cut_short(record["per_label"], lang, most)]


def left_out_blocks(labels: Sequence[Label], lang: str) -> list[Block]:
    return (
        [Text(MULTILABEL.say("left_out", lang, labels=[f'"{each}"' for each in labels]), "caution")]
        if labels
        else []
    )


def _rule_test(record: Record, lang: str) -> list[Block]:
    tested = record.get("rule", {})
    if not (checks := tested.get("checks")):
        return []
    left_out = left_out_blocks(tested["labels_left_out"], lang)
    return [*left_out, check_grid(checks, lang), *check_notes(checks, lang)]


def multilabel_blocks(record: Record, lang: str, shown: Sequence[str] | None = None) -> list[Block]:
    blocks: list[Block] = [
        Text(labels_sentence(record, lang), "strong"),
        Text(decisions_sentence(record, lang)),
        *recalled_texts(record.get("rule", {}), lang),
        metric_grid(record, shown or [n for n in HEADLINE if n in record["metrics"]], lang),
        Heading(MULTILABEL.say("each_label", lang)),
        *label_blocks(record, lang, shown, most_shown(MOST_LABELS_SHOWN)),
        *fold_blocks(record, lang),
        *titled_slices(record, lang, shown),
    ]
    if tested := _rule_test(record, lang):
        blocks += [Heading(CHECK.say("of_rule", lang)), *tested]
    return blocks + finding_blocks(record["findings"], lang)


def _lead(record: Record, lang: str) -> list[Block]:
    name = "f1" if record["confusion"] else "average_precision"
    average = record["metrics"][f"{name}_macro"]
    worst = next(row for row in record["per_label"] if row["label"] == record["worst_first"][0])
    lead: list[Block] = []
    for key, estimate in (("lead", average), ("lead.worst", worst["intervals"][name])):
        if estimate["value"] == estimate["value"]:
            values = {"value": estimate["value"], "span": span(estimate), "label": worst["label"]}
            sentence = MULTILABEL.say(key, lang, metric=name, size=len(record["labels"]), **values)
            lead.append(Text(sentence, "plain" if lead else "strong"))
    if checks := record.get("rule", {}).get("checks"):
        status = overall(each["status"] for each in checks)
        lead.append(Text(EVALUATION.say(f"rule.{status}", lang), TONES[status]))
    return lead


def multilabel_report(record: Record, lang: str) -> ReportContent:
    return ReportContent(
        with_source(EVALUATION.say("report_title", lang), record),
        labels_sentence(record, lang),
        {"": record},
        HEADLINE,
        record["findings"],
        lead=_lead(record, lang),
        notes=[
            Text(decisions_sentence(record, lang), "quiet"),
            *recalled_texts(record.get("rule", {}), lang),
        ],
        evidence=[
            Section(CHECK.say("of_rule", lang), _rule_test(record, lang)),
            Section(
                MULTILABEL.say("each_label", lang), label_blocks(record, lang, None, MOST_ON_A_PAGE)
            ),
        ],
        how_set=[METHODS.say("rule", lang)] * ("rule" in record),
    )
