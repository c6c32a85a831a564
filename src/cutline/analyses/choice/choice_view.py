"""A chosen threshold, for the terminal and the report."""

import math
from collections.abc import Sequence

from cutline.analyses.choice.choice_phrases import CHOICE
from cutline.analyses.choice.groups_view import gain_blocks, uncertified_texts
from cutline.analyses.report.content import PassLine, ReportContent, with_source
from cutline.analyses.report.methods import choice_sentences
from cutline.analyses.shared.rule_standing_view import capacity_texts, pooled_texts
from cutline.analyses.slices.slices_view import titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    bearing_on,
    count_blocks,
    finding_blocks,
    headline_metrics,
    interval_heading,
    metric_grid,
    number,
    rows_sentence,
    signed,
    span,
    value_of,
)
from cutline.rules.rule_view import (
    cut_blocks,
    each_period,
    limited_work,
    rule_title,
    statement_blocks,
)
from cutline.text import formats
from cutline.text.names import column_label, metric_label, requirement_labels
from cutline.text.presentation import is_clinical, presented

_USUAL = (
    "precision",
    "recall",
    "specificity",
    "npv",
    "f1",
    "accuracy",
    "flag_rate",
    "review_rate",
    "cost",
)
_CLINICAL = ("recall", "specificity", "precision", "npv", "accuracy", "review_rate", "cost")


def goal_sentence(goal: Record, lang: str) -> str:
    if goal["metric"] in CHOICE:
        return CHOICE.say(f"{goal['metric']}", lang)
    return CHOICE.say(f"{goal['direction']}", lang, metric=goal["metric"])


def promise_sentence(record: Record, lang: str, scopes: Sequence[str] = ()) -> str | None:
    """`scopes` are the phrases for what holds in each part, and for what the parts share."""
    own, together = scopes or (
        "in_each_group" if "groups" in record else "as_stated",
        "over_all_groups",
    )
    guarantee, shared = record["guarantee"], record.get("shared", [])
    strength = (
        "not_guaranteed"
        if guarantee is None
        else "guaranteed"
        if guarantee["exact"]
        else "roughly_guaranteed"
    )
    parts = []
    if in_each := [each for each in record["requirements"] if each not in shared]:
        parts.append(CHOICE.say(own, lang, requirements=in_each))
    if shared:
        parts.append(CHOICE.say(together, lang, requirements=shared))
    if (rule := _rule(record)) and rule["capacity"]:
        work = limited_work(rule)
        words = {"capacity": rule["capacity"], "each": each_period(rule, lang)}
        key = f"capacity.{work}.{'most' if guarantee else 'all'}"
        parts.append(CHOICE.say(key, lang, **words, **guarantee or {}))
    return CHOICE.say(strength, lang, claims="; ".join(parts), **guarantee or {}) if parts else None


def _rule(record: Record) -> Record | None:
    """Where it is more than one threshold on the score."""
    rule: Record | None = record["observed"].get("rule", {}).get("definition")
    return rule


def _statement(record: Record, lang: str) -> list[Block]:
    if rule := _rule(record):
        return [*statement_blocks(rule, lang), *cut_blocks(rule, lang)]
    return [rule_title(record["observed"], lang)]


def _cautions(record: Record, lang: str) -> list[Text]:
    standing = record["observed"].get("rule", {})
    texts = [
        *uncertified_texts(record, lang),
        *pooled_texts(standing, lang),
        *capacity_texts(standing, lang),
    ]
    if record["goal"]["metric"] in record["observed"].get("only_bounds", ()):
        texts.append(Text(CHOICE.say("goal_at_worst", lang), "caution"))
    if cheaper := record["by_expected_cost"]:
        saved = round(cheaper["saved"], 2)
        texts.append(Text(CHOICE.say("by_expected_cost", lang, saved=saved), "caution"))
    return texts


def expected_grid(record: Record, lang: str) -> Grid:
    observed, expected, before = record["observed"], record["expected"], record["before"]
    named = [record["goal"]["metric"], *(text.split()[0] for text in record["requirements"])]
    header = [
        SUMMARY.say("metric", lang),
        CHOICE.say("observed", lang),
        CHOICE.say("expected", lang),
    ]
    header.append(interval_heading(observed["confidence"], lang))
    if before:
        at = before["threshold"]
        header += [
            SUMMARY.say("as_predicted", lang)
            if at is None
            else CHOICE.say("at", lang, threshold=at)
        ]
        header += [CHOICE.say("change", lang)]
    rows = []
    for name in dict.fromkeys([*named, *(_CLINICAL if is_clinical() else _USUAL)]):
        if name in expected:
            value, later = observed["metrics"][name]["value"], {**expected[name], "metric": name}
            row = [
                metric_label(name, lang),
                value_of(observed["metrics"][name], lang),
                value_of(later, lang),
            ]
            row.append(span(later))
            if before:
                earlier = before["values"].get(name)
                row += (
                    ["", ""]
                    if earlier is None or earlier != earlier
                    else [number(earlier, lang, name), signed(value - earlier, lang, name)]
                )
            rows.append(row)
    return Grid(header, rows, "lrrlrr", title=CHOICE.say("on_new_data", lang))


def trade_off_grid(steps: list[Record], lang: str) -> Grid:
    names = list(steps[0]["values"])
    rows = [
        [
            CHOICE.say("with_guarantee", lang)
            if step["guaranteed"]
            else requirement_labels(step["requirements"], lang)
            or CHOICE.say("unconstrained", lang),
            formats.exact(step["threshold"]),
            *(number(step["values"][name], lang, name) for name in names),
            signed(step["change"], lang, names[0]) if step["requirements"] else "",
        ]
        for step in steps
    ]
    labels = [column_label(name, lang) for name in ("threshold", *names)]
    return Grid(["", *labels, CHOICE.say("change_in", lang, metric=labels[1])], rows)


def _range_sentence(low: float, high: float, confidence: float, lang: str) -> str:
    if low == high:
        key = "range.beyond" if math.isinf(low) else "range.same"
    elif math.isinf(low):
        key = "range.any" if math.isinf(high) else "range.up_to"
    else:
        key = "range.from" if math.isinf(high) else "range"
    return CHOICE.say(key, lang, low=low, high=high, confidence=confidence)


def _grounds(record: Record, lang: str) -> list[Text]:
    blocks = [Text(goal_sentence(record["goal"], lang))]
    if promise := promise_sentence(record, lang):
        blocks.append(Text(promise, "good" if record["guarantee"] else "caution"))
    return blocks


def _on_new_data(record: Record, lang: str) -> list[Block]:
    notes = []
    sentences = [CHOICE.say("optimism", lang)]
    for name in ("threshold_range", "review_threshold_range"):
        if ends := record.get(name):
            side = CHOICE.say(f"of.{name}", lang) if "review_threshold" in record else ""
            sentences.append(
                side + _range_sentence(ends[0], ends[1], record["observed"]["confidence"], lang)
            )
    if record["threshold_range"] or _rule(record):
        notes.append(" ".join(sentences))
    if record["guarantee"]:
        notes.append(CHOICE.say("one_sided", lang))
    if record["found_in_resamples"] < 0.8:
        notes.append(CHOICE.say("fragile", lang, share=record["found_in_resamples"]))
    blocks: list[Block] = [expected_grid(record, lang), *(Text(each, "quiet") for each in notes)]
    if steps := record["trade_offs"]:
        blocks += [Heading(CHOICE.say("trade_offs", lang)), trade_off_grid(steps, lang)]
    return blocks + gain_blocks(record, lang)


def _findings(record: Record) -> list[Record]:
    """A threshold that was chosen for another goal may well lose to the majority on accuracy."""
    is_for_accuracy = record["goal"]["metric"] in ("accuracy", "error_rate")
    found = record["observed"]["findings"]
    return [f for f in found if is_for_accuracy or f["code"] != "no_better_than_majority"]


def _on_these_rows(observed: Record, lang: str) -> list[Block]:
    """A paper gives the observed figures their own intervals, by the method that it names."""
    if not (is_clinical() or presented().intervals):
        return []
    names = [name for name in headline_metrics(observed) if name in observed["metrics"]]
    titles = (Heading(CHOICE.say(key, lang)) for key in ("here", "on_new_data"))
    return [next(titles), metric_grid(observed, names, lang), next(titles)]


def choice_blocks(record: Record, lang: str) -> list[Block]:
    observed = record["observed"]
    return [
        *_statement(record, lang),
        *_grounds(record, lang),
        *_cautions(record, lang),
        Text(rows_sentence(observed, lang)),
        *count_blocks(observed, lang),
        *_on_these_rows(observed, lang),
        *_on_new_data(record, lang),
        *titled_slices(observed, lang),
        *finding_blocks(bearing_on(_findings(record), ()), lang),
    ]


def choice_report(record: Record, lang: str) -> ReportContent:
    observed = record["observed"]
    goal, *promise = _grounds(record, lang)
    return ReportContent(
        with_source(CHOICE.say("report_title", lang), observed),
        rows_sentence(observed, lang),
        {observed["columns"].get("score", ""): observed},
        headline_metrics(observed),
        _findings(record),
        lead=_statement(record, lang),
        pass_line=PassLine(record["requirements"], promise[0]) if promise else None,
        notes=[goal, *_cautions(record, lang)],
        only_as_reported=capacity_texts(observed.get("rule", {}), lang),
        evidence=[
            Section(
                SUMMARY.say("zones", lang),
                count_blocks(observed, lang) if "zones" in observed else [],
            ),
            Section(CHOICE.say("on_new_data", lang), _on_new_data(record, lang)),
        ],
        how_set=choice_sentences(record, lang),
    )
