"""The evaluation of several classes under a rule that abstains."""

from collections.abc import Sequence

from cutline.analyses.abstention.abstention_phrases import ABSTENTION
from cutline.analyses.abstention.abstention_view import (
    HEADLINE,
    answers_report,
    class_blocks,
    meaning_texts,
    rows_sentence,
    statement,
    worded_checks,
    zone_blocks,
)
from cutline.analyses.check.check_phrases import CHECK
from cutline.analyses.check.check_view import TONES, check_grid, check_notes
from cutline.analyses.check.gate import overall
from cutline.analyses.evaluation.evaluation_phrases import EVALUATION
from cutline.analyses.evaluation.multiclass_phrases import MULTICLASS
from cutline.analyses.folds.folds_view import fold_blocks
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.methods_phrases import METHODS
from cutline.analyses.shared.rule_standing_view import capacity_texts, recalled_texts
from cutline.analyses.slices.slices_view import titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import MOST_IN_MATRIX, finding_blocks, metric_grid
from cutline.text import formats
from cutline.text.names import column_label
from cutline.text.presentation import most_shown


def _decision_blocks(record: Record, lang: str) -> list[Block]:
    if len(labels := list(map(str, record["classes"]))) > most_shown(MOST_IN_MATRIX):
        return []
    rows = [
        [label, *map(formats.count, row)]
        for label, row in zip(labels, record["decisions"], strict=True)
    ]
    header = [SUMMARY.say("corner", lang), *labels, column_label("zone.review", lang)]
    return [Heading(SUMMARY.say("confusion", lang)), Grid(header, rows)]


def _rule_test(record: Record, lang: str) -> list[Block]:
    checks = worded_checks(record.get("rule", {}).get("checks", ()), lang)
    return [check_grid(checks, lang), *check_notes(checks, lang)] if checks else []


def _standing(record: Record, lang: str) -> tuple[list[Block], list[Text]]:
    """The rule in words, and the notes on it. A slice has neither."""
    if not (standing := record.get("rule")):
        return [], []
    notes = [*capacity_texts(standing, lang), *recalled_texts(standing, lang)]
    return statement(standing["definition"], lang), notes


def abstention_blocks(record: Record, lang: str, shown: Sequence[str] | None) -> list[Block]:
    lead, notes = _standing(record, lang)
    names = shown or [name for name in HEADLINE if name in record["metrics"]]
    metrics = metric_grid(record, names, lang)
    blocks = [
        *lead,
        Text(rows_sentence(record, lang)),
        *notes,
        *zone_blocks(record, lang),
        Grid(metrics.header[:-1], [row[:-1] for row in metrics.rows], metrics.align),
        *meaning_texts(record, lang),
        Heading(ABSTENTION.say("by_prediction", lang)),
        *class_blocks(record["per_class"], lang),
        *_decision_blocks(record, lang),
        *fold_blocks(record, lang),
        *titled_slices(record, lang, shown),
    ]
    if tested := _rule_test(record, lang):
        blocks += [Heading(CHECK.say("of_rule", lang)), *tested]
    return blocks + finding_blocks(record["findings"], lang)


def abstention_report(record: Record, lang: str) -> ReportContent:
    content = answers_report(
        MULTICLASS.say("report_title", lang), record, record["per_class"], lang
    )
    lead = list(content.lead)
    if checks := record.get("rule", {}).get("checks"):
        status = overall(each["status"] for each in checks)
        lead.append(Text(EVALUATION.say(f"rule.{status}", lang), TONES[status]))
    return content._replace(
        lead=lead,
        notes=_standing(record, lang)[1],
        evidence=[Section(CHECK.say("of_rule", lang), _rule_test(record, lang)), *content.evidence],
        how_set=[*content.how_set, METHODS.say("rule", lang)],
    )
