"""A chosen threshold for each label, for the terminal and the report."""

from cutline.analyses.choice.choice_phrases import CHOICE
from cutline.analyses.choice.choice_view import goal_sentence, promise_sentence
from cutline.analyses.multilabel.label_choosing import CHOSEN, ONE_CLASS
from cutline.analyses.multilabel.multilabel_phrases import MULTILABEL
from cutline.analyses.multilabel.multilabel_view import (
    HEADLINE,
    MOST_LABELS_SHOWN,
    brief_number,
    cut_short,
    labels_sentence,
    threshold_cell,
)
from cutline.analyses.report.content import ReportContent, with_source
from cutline.analyses.report.methods import choice_sentences
from cutline.analyses.slices.slices_view import MOST_ON_A_PAGE, titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text, Tone
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import finding_blocks, interval_heading, number, span, with_span
from cutline.text import formats
from cutline.text.names import column_label, flagged_at_infinity, metric_label, requirement_label
from cutline.text.presentation import most_shown


def _best_unflagged(record: Record) -> list[str]:
    """The labels in which flagging nothing qualifies, and is the best that does."""
    comparison = record["observed"]["comparison"]
    return [
        row["label"]
        for row in record["per_label"]
        if row["status"] == CHOSEN and flagged_at_infinity(row["threshold"], comparison) == "none"
    ]


def _verdict(record: Record, lang: str) -> list[Block]:
    size, left_out = len(record["per_label"]), record["left_out"]
    unflagged = _best_unflagged(record)
    chosen = size - len(left_out) - len(unflagged)
    title = MULTILABEL.say("chosen", lang, chosen=chosen, size=size, **record["observed"])
    blocks: list[Block] = [Text(title, "strong"), Text(goal_sentence(record["goal"], lang))]
    if promise := promise_sentence(record, lang):
        if record["guarantee"]:
            promise += " " + MULTILABEL.say("together", lang)
        blocks.append(Text(promise, "good" if record["guarantee"] else "caution"))
    if unflagged:
        blocks.append(Text(MULTILABEL.say("best_unflagged", lang, labels=unflagged), "caution"))
    if left_out:
        blocks.append(Text(MULTILABEL.say("flag_nothing", lang, size=len(left_out)), "caution"))
    return blocks


def _label_grid(record: Record, lang: str, most: int) -> Grid:
    """Those that flag nothing come first, and then the worst by the goal."""
    rows, goal = record["per_label"], record["goal"]
    names = list(rows[0]["expected"])[: 2 if record["left_out"] else 3]
    sign = 1 if goal["direction"] == "maximize" and goal["metric"] == names[0] else -1
    sign = sign if goal["metric"] == names[0] else 1

    def badness(row: Record) -> tuple[bool, float]:
        value = row["expected"][names[0]]["value"]
        return (True, sign * value) if row["status"] == CHOSEN else (False, -row["positives"])

    def figure(row: Record, name: str) -> str:
        estimate = row["expected"][name]
        if row["status"] == CHOSEN:
            return with_span(estimate, lang)
        return (
            brief_number(estimate["value"], lang) if estimate["value"] == estimate["value"] else ""
        )

    rows = sorted(rows, key=badness)[:most]
    header = [column_label(name, lang) for name in ("label", "positives", "threshold", *names)]
    cells = [
        [
            str(row["label"]),
            formats.count(row["positives"]),
            threshold_cell(row["threshold"], record["observed"]["comparison"], lang),
            *(figure(row, name) for name in names),
        ]
        for row in rows
    ]
    if record["left_out"]:
        header.append(MULTILABEL.say("best_certified" if record["guarantee"] else "best_met", lang))
        for row, line in zip(rows, cells, strict=True):
            line.append(_best_level(row, lang))
    tones: list[Tone] = ["plain" if row["status"] == CHOSEN else "caution" for row in rows]
    return Grid(header, cells, "lrr" + "l" * len(header), tones)


def _best_level(row: Record, lang: str) -> str:
    if row["status"] == CHOSEN:
        return ""
    levels = [requirement_label(each, lang) for each in row["best_levels"]]
    key = "one_class" if row["status"] == ONE_CLASS else "levels" if levels else "no_level"
    return MULTILABEL.say(key, lang, levels=levels)


def _by_label(record: Record, lang: str, most: int) -> list[Block]:
    return [_label_grid(record, lang, most), *cut_short(record["per_label"], lang, most)]


def _averages(record: Record, lang: str) -> list[Block]:
    observed, expected, before = record["observed"], record["expected"], record["before"]
    header = [SUMMARY.say("metric", lang), *(CHOICE.say(k, lang) for k in ("observed", "expected"))]
    header += [interval_heading(observed["confidence"], lang)]
    header += [MULTILABEL.say("before", lang)] * bool(before)
    rows = [
        [
            metric_label(name, lang),
            number(observed["metrics"][name]["value"], lang),
            number(expected[name]["value"], lang),
            span(expected[name]),
            *([number(before[name], lang)] if before else ()),
        ]
        for name in HEADLINE
        if name in expected
    ]
    notes = ["optimism", *["one_sided"] * bool(record["guarantee"])]
    return [
        Grid(header, rows, "lrrlr"),
        Text(" ".join(CHOICE.say(key, lang) for key in notes), "quiet"),
    ]


def _findings(record: Record) -> list[Record]:
    """The table says which labels flag nothing, and that makes them the worst."""
    told = ("label_never_flagged", "label_worse") if record["left_out"] else ()
    return [each for each in record["observed"]["findings"] if each["code"] not in told]


def label_choice_blocks(record: Record, lang: str) -> list[Block]:
    return [
        *_verdict(record, lang),
        Text(labels_sentence(record["observed"], lang)),
        Heading(MULTILABEL.say("each_on_new_data", lang)),
        *_by_label(record, lang, most_shown(MOST_LABELS_SHOWN)),
        Heading(MULTILABEL.say("all_labels", lang)),
        *_averages(record, lang),
        *titled_slices(record["observed"], lang),
        *finding_blocks(_findings(record), lang),
    ]


def label_choice_report(record: Record, lang: str) -> ReportContent:
    observed, (lead, *notes) = record["observed"], _verdict(record, lang)
    shared = [MULTILABEL.say("methods.shared_risk", lang)] * bool(record["guarantee"])
    return ReportContent(
        with_source(CHOICE.say("report_title", lang), observed),
        labels_sentence(observed, lang),
        {"": observed},
        HEADLINE,
        _findings(record),
        lead=[lead],
        notes=notes,
        evidence=[
            Section(
                MULTILABEL.say("each_on_new_data", lang), _by_label(record, lang, MOST_ON_A_PAGE)
            ),
            Section(CHOICE.say("on_new_data", lang), _averages(record, lang)),
        ],
        how_set=[MULTILABEL.say("methods.each", lang), *choice_sentences(record, lang), *shared],
    )
