"""A rule that abstains: the parts that its choice, its evaluation and its check share."""

from collections.abc import Sequence

from cutline.analyses.abstention.abstention_phrases import ABSTENTION
from cutline.analyses.report.content import ReportContent, with_source
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Section, Text, Tone
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import labelling_sentence, with_span, zone_counts
from cutline.rules.rule_view import statement_blocks
from cutline.text import formats
from cutline.text.names import column_label, flagged_at_infinity, requirement_labels
from cutline.text.presentation import most_shown

HEADLINE = ("precision", "accuracy", "review_rate", "cost")
_MOST_CLASSES = 40


def statement(rule: Record, lang: str, tone: Tone = "strong") -> list[Block]:
    thresholds = {float(cut["threshold"]) for cut in rule["cuts"]}
    if len(thresholds) > 1:
        return [Text(b.text, tone) for b in statement_blocks(rule, lang) if isinstance(b, Text)]
    (threshold,), comparison = thresholds, rule["comparison"]
    key = f"statement.{flagged_at_infinity(threshold, comparison) or 'some'}"
    return [Text(ABSTENTION.say(key, lang, comparison=comparison, threshold=threshold), tone)]


def rows_sentence(record: Record, lang: str) -> str:
    if "labelling" in record:
        return labelling_sentence(record["labelling"], lang)
    sentence = SUMMARY.say(
        "rows_in_classes", lang, rows=record["rows"], size=len(record["classes"])
    )
    return " ".join([sentence, *[SUMMARY.say("weighted", lang)] * record["weighted"]])


def zone_blocks(record: Record, lang: str) -> list[Block]:
    count, _ = zone_counts(record["zones"])
    rows = [
        [
            column_label(f"zone.{zone['zone']}", lang),
            formats.count(zone[count]),
            with_span(zone["share"], lang),
            with_span(zone["accuracy"], lang) if zone["rows"] else "",
        ]
        for zone in record["zones"]
    ]
    header = ["", *(column_label(name, lang) for name in (count, "share"))]
    return [Grid([*header, ABSTENTION.say("model_is_right", lang)], rows, "lrll")]


def meaning_texts(record: Record, lang: str) -> list[Text]:
    """Which figure is over the answered rows, and which over all."""
    sentences = [ABSTENTION.say("which_is_which", lang)]
    if "cost" in record["metrics"]:
        sentences.append(ABSTENTION.say("cost.means", lang))
    return [Text(" ".join(sentences), "quiet")]


def class_blocks(rows: Sequence[Record], lang: str) -> list[Block]:
    """Where they are too many, the classes that are predicted most often."""
    largest = sorted(range(len(rows)), key=lambda at: -rows[at]["rows"])[
        : most_shown(_MOST_CLASSES)
    ]
    shown = [rows[at] for at in sorted(largest)]
    cells = [
        [
            str(row["class"]),
            _threshold_cell(row["threshold"], lang),
            *(formats.count(row[name]) for name in ("rows", "answered")),
            with_span(row["precision"], lang) if row["answered"] else _reason(row, lang),
        ]
        for row in shown
    ]
    header = [
        ABSTENTION.say("predicted", lang),
        *(column_label(name, lang) for name in ("threshold", "rows")),
        column_label("answered", lang),
        column_label("precision", lang),
    ]
    tones: list[Tone] = ["caution" if _reason(row, lang) else "plain" for row in shown]
    blocks: list[Block] = [Grid(header, cells, "llrrl", tones)]
    if len(shown) < len(rows):
        cut = ABSTENTION.say("classes_cut", lang, shown=len(shown), all=len(rows))
        blocks.append(Text(cut, "quiet"))
    return blocks


def _threshold_cell(threshold: float, lang: str) -> str:
    if answered := flagged_at_infinity(threshold, ">="):
        return ABSTENTION.say(f"answers.{answered}", lang)
    return formats.exact(threshold)


def _reason(row: Record, lang: str) -> str:
    """Why a choice left this class to the reviewer, if it had to."""
    if (status := row.get("status", "chosen")) == "chosen":
        return ""
    reason = ABSTENTION.say(f"status.{status}", lang)
    if not row["best_levels"]:
        return reason
    levels = requirement_labels(row["best_levels"], lang)
    return ABSTENTION.say("at_best", lang, reason=reason, levels=levels)


def worded_checks(checks: Sequence[Record], lang: str) -> list[Record]:
    """With each predicted class as a slice."""
    name = ABSTENTION.say("predicted", lang)
    return [
        each if each["predicted"] is None else {**each, "slice": {name: each["predicted"]}}
        for each in checks
    ]


def answers_report(
    title: str, record: Record, classes: Sequence[Record], lang: str
) -> ReportContent:
    """`record` is the evaluation's, and `classes` are the rows for its predicted classes."""
    lead = statement(record["rule"]["definition"], lang) if "rule" in record else []
    answered, reviewed = record["zones"]
    if answered["rows"]:
        shares = {
            "answered": answered["share"],
            "reviewed": reviewed["share"],
            "right": answered["accuracy"],
        }
        words = {name: round(each["value"], 3) for name, each in shares.items()}
        lead.append(Text(ABSTENTION.say("in_short", lang, **words)))
    return ReportContent(
        with_source(title, record),
        rows_sentence(record, lang),
        {"": record},
        HEADLINE,
        record["findings"],
        lead=lead,
        evidence=_answer_sections(record, classes, lang),
        how_set=[ABSTENTION.say("methods", lang)],
        meanings={
            name: ABSTENTION.say(f"{name}.means", lang)
            for name in ("precision", "fdr", "accuracy", "error_rate", "cost")
        },
    )


def _answer_sections(record: Record, classes: Sequence[Record], lang: str) -> list[Section]:
    return [
        Section(ABSTENTION.say("zones", lang), zone_blocks(record, lang)),
        Section(ABSTENTION.say("by_prediction", lang), class_blocks(classes, lang)),
    ]
