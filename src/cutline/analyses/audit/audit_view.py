"""An audit in words and tables, and as a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cutline.analyses.audit.audit_phrases import AUDIT
from cutline.analyses.audit.question import needs_labels
from cutline.analyses.check.check_view import TONES, check_grid
from cutline.analyses.report.content import with_source
from cutline.analyses.report.report_phrases import REPORT
from cutline.common.types import PathLike, Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text
from cutline.render.chart import Chart
from cutline.render.tables import (
    condition,
    dropped_blocks,
    has_only_bounds,
    metric_grid,
    with_span,
)
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule_view import statement_blocks
from cutline.text import formats

if TYPE_CHECKING:
    from cutline.render.html.page import Page


def audit_blocks(record: Record, lang: str) -> list[Block]:
    return [
        *_verdict(record, lang),
        Text(_spending(record, lang)),
        *_evidence(record, lang),
        Heading(AUDIT.say("estimates", lang)),
        *_estimates(record, lang),
    ]


def _verdict(record: Record, lang: str) -> list[Block]:
    rule, task = record["rule"], record["task"]
    statement = statement_blocks(rule, lang) if rule else []
    if task == "choose":
        key = "guaranteed" if record["guarantee"]["exact"] else "guaranteed.approximately"
        return [*statement, Text(AUDIT.say(key, lang, **record), "good")]
    if task == "test":
        verdict = Text(
            AUDIT.say(f"verdict.{record['status']}", lang, **record), TONES[record["status"]]
        )
    else:
        rate = with_span(record["metrics"]["prevalence"], lang)
        verdict = Text(AUDIT.say("true_rate", lang, rate=rate, **record), "strong")
    if not rule and "flag_rate" in record["metrics"]:
        rate = formats.brief(record["metrics"]["flag_rate"]["value"])
        if record["threshold"] is None:
            statement = [Text(AUDIT.say("predicted_rate", lang, rate=rate))]
        else:
            statement = [Text(AUDIT.say("at_threshold", lang, condition=condition(record, lang)))]
    return [verdict, *(Text(each.text) for each in statement if isinstance(each, Text))]


def _spending(record: Record, lang: str) -> str:
    facts = {**record, "rounds": len(record["rounds"])}
    keys = ["spent" if facts["rounds"] > 1 else "spent.one_round"]
    keys += [f"ending.{record['ending']}"] * (record["ending"] != "complete")
    return " ".join(AUDIT.say(key, lang, **facts) for key in keys)


def _evidence(record: Record, lang: str) -> list[Block]:
    blocks: list[Block] = [
        Text(AUDIT.say(f"tested.{each['zone']}", lang, **each)) for each in record["tests"]
    ]
    if checks := record["checks"]:
        each, rule = checks[0]["confidence"], record["rule"] or {}
        blocks += [
            check_grid(checks, lang),
            Text(AUDIT.say("by_bounds", lang, each=each, **record), "quiet"),
        ]
        for name in ("per", "capacity"):
            blocks += (
                [Text(AUDIT.say(f"untested.{name}", lang, **rule), "caution")]
                if rule.get(name)
                else []
            )
        if record["status"] == "inconclusive":
            left_open = [each["requirement"] for each in checks if each["status"] == "inconclusive"]
            key = (
                "inconclusive_next"
                if needs_labels(parse_requirements(left_open))
                else "inconclusive.by_rows"
            )
            blocks.append(Text(AUDIT.say(key, lang), "quiet"))
    if unsure := sum(each["unsure"] for each in record["rounds"]):
        key = "unsure" if record["requirements"] else "unsure.in_intervals"
        blocks.append(Text(AUDIT.say(key, lang, unsure=unsure), "caution"))
    return blocks + dropped_blocks(record, lang)


def _estimates(record: Record, lang: str) -> list[Block]:
    grid = metric_grid({**record, "baselines": {}}, list(record["metrics"]), lang)
    blocks: list[Block] = [Grid(grid.header[:3], [row[:3] for row in grid.rows], grid.align[:3])]
    if any(map(has_only_bounds, record["metrics"].values())):
        blocks.append(Text(AUDIT.say("only_bounds", lang), "quiet"))
    if record["hardly_measured"]:
        blocks.append(Text(AUDIT.say("vague", lang, names=record["hardly_measured"]), "quiet"))
    if record["task"] == "choose":
        blocks.append(Text(AUDIT.say("chosen_here", lang), "quiet"))
    return blocks


def _round_grid(rounds: Sequence[Record], lang: str) -> Grid:
    names = ("round", "labels", "positives", "unsure")
    header = [AUDIT.say(f"column.{name}", lang) for name in names]
    return Grid(header, [[formats.count(each[name]) for name in names] for each in rounds])


def _methods(record: Record, lang: str) -> str:
    kind = record["task"]
    if kind == "choose":
        kind = "walk" if record["tests"] else "random" if record["guarantee"]["exact"] else "sample"
    return " ".join(AUDIT.say(f"methods.{key}", lang, **record) for key in (kind, "estimates"))


def audit_page(record: Record, chart: Chart, inputs: Sequence[PathLike], lang: str) -> "Page":
    from cutline.render.html.figures import chart_figure
    from cutline.render.html.page import Gallery, Page

    verdict = _verdict(record, lang)
    labels = [Gallery([chart_figure(chart, {})]), _round_grid(record["rounds"], lang)]
    sections = [
        Section(AUDIT.say("evidence", lang), _evidence(record, lang)),
        Section(AUDIT.say("estimates", lang), _estimates(record, lang)),
        Section(AUDIT.say("labels", lang), labels),
        Section(REPORT.say("methods", lang), [Text(_methods(record, lang))]),
    ]
    return Page(
        lang,
        with_source(AUDIT.say("title", lang), record),
        _spending(record, lang),
        lead=verdict,
        notes=(),
        sliders=(),
        opening=[each for each in sections if each.parts],
        following=(),
        closing=(),
        verdict=verdict,
        inputs=inputs,
    )
