"""The summary of one binary model."""

from collections.abc import Sequence

from cutline.analyses.check.check_phrases import CHECK
from cutline.analyses.check.check_view import TONES, check_grid, check_notes
from cutline.analyses.evaluation.evaluation_phrases import EVALUATION
from cutline.analyses.folds.folds_view import fold_blocks
from cutline.analyses.report.content import PassLine, ReportContent, with_source
from cutline.analyses.report.methods_phrases import METHODS
from cutline.analyses.shared.rule_standing_view import (
    capacity_texts,
    left_out_texts,
    pooled_texts,
    recalled_texts,
)
from cutline.analyses.slices.slices_view import titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Heading, Section, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    BINARY_HEADLINE,
    bearing_on,
    column_grid,
    condition,
    count_blocks,
    finding_blocks,
    has_only_bounds,
    headline_metrics,
    metric_grid,
    rows_sentence,
    with_span,
)
from cutline.rules.rule_view import cut_blocks, statement_blocks
from cutline.text import formats
from cutline.text.presentation import is_clinical

_WITHOUT_THRESHOLD = ("roc_auc", "partial_auc_standardized", "average_precision", "ks")


def headline(record: Record) -> list[str]:
    names = headline_metrics(record) if record["confusion"] or is_clinical() else _WITHOUT_THRESHOLD
    return [name for name in dict.fromkeys([*_rates(record), *names]) if name in record["metrics"]]


def _rates(record: Record) -> tuple[str, ...]:
    """Where not all rows have a label, the true rate is itself something to estimate."""
    return ("prevalence", "flag_rate") if "labelling" in record else ()


def _true_rate(record: Record, lang: str) -> list[Text]:
    """How many rows are called positive, and how many truly are."""
    true, called = (record["metrics"].get(name) for name in ("prevalence", "flag_rate"))
    if "labelling" not in record or not true or record["prevalence"] is not None:
        return []
    key = "true_rate.bounds" if has_only_bounds(true) else "true_rate"
    values = {"positive": record["positive"], "confidence": record["confidence"]}
    sentences = (
        EVALUATION.say("called_rate", lang, **called, **values),
        EVALUATION.say(key, lang, **true, **values),
    )
    return [Text(" ".join(sentences), "strong")]


def evaluation_blocks(record: Record, lang: str, shown: Sequence[str] | None = None) -> list[Block]:
    blocks: list[Block] = [Text(rows_sentence(record, lang), "strong")]
    standing = record.get("rule", {})
    blocks += _decision(record, lang)
    blocks += [*_standing(standing, lang), *_true_rate(record, lang)]
    if record["confusion"]:
        title = SUMMARY.say("zones" if "zones" in record else "confusion", lang)
        blocks += [Heading(title), *count_blocks(record, lang)]
    blocks.append(metric_grid(record, shown or headline(record), lang))
    if not is_clinical():
        blocks += _beside_metrics(record, lang, shown)
    blocks += fold_blocks(record, lang) + titled_slices(record, lang, shown)
    if tested := _rule_test(record, lang):
        blocks += [Heading(CHECK.say("of_rule", lang)), *tested]
    return blocks + finding_blocks(bearing_on(record["findings"], shown or ()), lang)


def _beside_metrics(record: Record, lang: str, shown: Sequence[str] | None) -> list[Block]:
    """The accuracy of always guessing the majority, and each class's figures."""
    blocks: list[Block] = []
    if "accuracy" in record["baselines"] and "accuracy" in (shown or BINARY_HEADLINE):
        label = record["positive" if record["metrics"]["prevalence"]["value"] > 0.5 else "negative"]
        guess = EVALUATION.say(
            "majority", lang, label=label, accuracy=record["baselines"]["accuracy"]
        )
        blocks.append(Text(guess, "quiet"))
    if record["per_class"] and not shown:
        blocks += [Heading(SUMMARY.say("per_class", lang)), column_grid(record["per_class"], lang)]
    return blocks


def _decision(record: Record, lang: str) -> list[Block]:
    if record["threshold"] is not None and "zones" not in record:
        flagged_when = condition(record, lang)
        return [Text(EVALUATION.say("flagged_when", lang, condition=flagged_when, **record))]
    rule = record.get("rule", {}).get("definition")
    return [*statement_blocks(rule, lang), *cut_blocks(rule, lang)] if rule else []


def _standing(standing: Record, lang: str) -> list[Text]:
    return [
        *pooled_texts(standing, lang),
        *capacity_texts(standing, lang),
        *recalled_texts(standing, lang),
    ]


def _rule_test(record: Record, lang: str) -> list[Block]:
    checks = record.get("rule", {}).get("checks")
    if not checks:
        return []
    return [
        check_grid(checks, lang),
        *check_notes(checks, lang),
        *left_out_texts(record["rule"], lang),
    ]


def _pass_line(record: Record, lang: str) -> PassLine | None:
    checks = record.get("rule", {}).get("checks")
    if not checks:
        return None
    statuses = {check["status"] for check in checks}
    status = next(each for each in ("failed", "inconclusive", "passed") if each in statuses)
    line = Text(EVALUATION.say(f"rule.{status}", lang), TONES[status])
    return PassLine(record["rule"]["definition"]["requirements"], line)


def evaluation_report(record: Record, lang: str, lower_is_positive: bool = False) -> ReportContent:
    standing = record.get("rule", {})
    notes = _standing(standing, lang)
    has_gaps = bool(record.get("labelling", {}).get("gaps"))
    is_plain = not has_gaps and record["threshold"] is not None and "zones" not in record
    zones = count_blocks(record, lang) if "zones" in record else []
    if (auc := record["metrics"].get("roc_auc")) and auc["value"] == auc["value"]:
        share = float(formats.brief(auc["value"]))
        key = "ranks.lower" if lower_is_positive else "ranks"
        notes.append(
            Text(EVALUATION.say(key, lang, share=share, auc=with_span(auc, lang)), "quiet")
        )
    return ReportContent(
        with_source(EVALUATION.say("report_title", lang), record),
        rows_sentence(record, lang),
        {record["columns"].get("score", ""): record},
        list(dict.fromkeys([*_rates(record), *headline_metrics(record)])),
        record["findings"],
        pass_line=_pass_line(record, lang),
        notes=notes,
        only_as_reported=capacity_texts(standing, lang),
        lead=() if is_plain else [*_decision(record, lang), *_true_rate(record, lang)],
        evidence=[
            Section(CHECK.say("of_rule", lang), _rule_test(record, lang)),
            Section(SUMMARY.say("zones", lang), zones),
        ],
        how_set=[METHODS.say("rule", lang)] * ("rule" in record),
    )
