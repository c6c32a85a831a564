"""A chosen rule for when to abstain, for the terminal and the report."""

from cutline.analyses.abstention.abstention_phrases import ABSTENTION
from cutline.analyses.abstention.abstention_view import (
    answers_report,
    class_blocks,
    meaning_texts,
    rows_sentence,
    statement,
    zone_blocks,
)
from cutline.analyses.choice.choice_phrases import CHOICE
from cutline.analyses.choice.choice_view import expected_grid, goal_sentence, promise_sentence
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.methods import choice_sentences
from cutline.analyses.shared.rule_standing_view import capacity_texts
from cutline.analyses.slices.slices_view import titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Heading, Section, Text
from cutline.render.tables import finding_blocks


def _grounds(record: Record, lang: str) -> list[Text]:
    texts = [Text(goal_sentence(record["goal"], lang))]
    scopes = ("in_each_class", "over_all_classes") if record["per"] else ("as_stated",) * 2
    if promise := promise_sentence(record, lang, scopes):
        texts.append(Text(promise, "good" if record["guarantee"] else "caution"))
    if record["left_out"]:
        texts.append(Text(ABSTENTION.say("left_out", lang, names=record["left_out"]), "caution"))
    if record["missed_in"]:
        texts.append(
            Text(ABSTENTION.say("not_in_each", lang, names=record["missed_in"]), "caution")
        )
    if any(each.startswith(("accuracy", "error_rate")) for each in record["requirements"]):
        texts.append(Text(ABSTENTION.say("accuracy_counts_reviews", lang), "caution"))
    return texts + capacity_texts(record["observed"]["rule"], lang)


def _on_new_data(record: Record, lang: str) -> list[Block]:
    grid = expected_grid(record, lang)
    header = [*grid.header[:4], ABSTENTION.say("no_review", lang)]
    notes = [CHOICE.say("optimism", lang)]
    notes += [CHOICE.say("one_sided", lang)] * bool(record["guarantee"])
    return [
        grid._replace(header=header, rows=[row[:5] for row in grid.rows]),
        *meaning_texts(record["observed"], lang),
        Text(" ".join(notes), "quiet"),
    ]


def abstention_choice_blocks(record: Record, lang: str) -> list[Block]:
    observed = record["observed"]
    return [
        *statement(observed["rule"]["definition"], lang),
        *_grounds(record, lang),
        Text(rows_sentence(observed, lang)),
        *zone_blocks(observed, lang),
        *_on_new_data(record, lang),
        Heading(ABSTENTION.say("by_prediction", lang)),
        *class_blocks(record["per_class"], lang),
        *titled_slices(observed, lang),
        *finding_blocks(observed["findings"], lang),
    ]


def abstention_choice_report(record: Record, lang: str) -> ReportContent:
    observed = record["observed"]
    content = answers_report(CHOICE.say("report_title", lang), observed, record["per_class"], lang)
    how_set = [*content.how_set, *choice_sentences(record, lang)]
    how_set += [ABSTENTION.say("methods.by_class", lang)] * bool(
        record["per"] and record["guarantee"] and record["requirements"] != record["shared"]
    )
    expected = Section(CHOICE.say("on_new_data", lang), _on_new_data(record, lang))
    return content._replace(
        notes=_grounds(record, lang), evidence=[*content.evidence, expected], how_set=how_set
    )
