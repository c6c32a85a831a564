"""Two cohorts side by side."""

import math
from collections.abc import Sequence

from cutline.analyses.cohorts.cohort_phrases import COHORTS
from cutline.analyses.comparison.comparison_phrases import COMPARISON
from cutline.analyses.comparison.comparison_view import cutpoint
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.figure_cells import p_equals
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    bounds_blocks,
    interval_heading,
    p_value,
    signed,
    span,
    with_span,
)
from cutline.text import formats
from cutline.text.names import column_heading, interval_method_label, is_share, metric_label
from cutline.text.presentation import is_clinical


def verdict_message(verdicts: Sequence[Record], differences: Sequence[Record], lang: str) -> str:
    rows = {row["metric"]: row for row in differences}
    return " ".join(_sentences(each, rows[each["metric"]], lang) for each in verdicts)


def _sentences(verdict: Record, row: Record, lang: str) -> str:
    words = {"a": row["a"], "b": row["b"], "metric": metric_label(row["metric"], lang)}
    if math.isnan(verdict["low"]):
        return COMPARISON.say("undefined", lang, **words)
    value = "" if math.isnan(row["value"]) else signed(row["value"], lang, row["metric"])
    words |= {"difference": f"{value} {span(row)}".strip(), "p": p_equals(row["p"], lang)}
    key = next((each for each in ("better", "higher") if verdict[each] is not None), "tied")
    ahead = verdict.get(key)
    winner, loser = (row[side] for side in ("ab" if ahead == row["a"] else "ba"))
    said = [COHORTS.say(key, lang, winner=winner, loser=loser, **words)]
    if verdict["status"]:
        margin = _margin(verdict["margin"], row["metric"], lang)
        said.insert(0, COHORTS.say(verdict["status"], lang, margin=margin, **words))
    marks = [0] if ahead is None else []
    marks += [verdict["margin"], -verdict["margin"]] if verdict["status"] == "inconclusive" else []
    if verdict["dropped_could_overturn"]:
        said.append(COHORTS.say("dropped", lang))
    elif any(_holds(verdict, mark) and not _holds(row, mark) for mark in marks):
        said.append(COHORTS.say("too_close", lang, bounds=span(verdict)))
    return " ".join(said)


def _margin(margin: float, metric: str, lang: str) -> str:
    """In the units of the difference beside it, and never rounded."""
    if is_clinical() and is_share(metric):
        return SUMMARY.say("points", lang, size=formats.percent(margin).removesuffix("%"))
    return formats.exact(margin)


def _holds(bounds: Record, mark: float) -> bool:
    return bool(bounds["low"] <= mark <= bounds["high"])


def _cohorts_grid(record: Record, lang: str) -> Grid:
    cohorts = list(record["cohorts"].values())
    rows = [
        [
            column_heading(name, lang),
            *(formats.count(each.get(name, each["rows"])) for each in cohorts),
        ]
        for name in ("rows", "labelled", "positives")
        if any(name in each for each in cohorts)
    ]
    if "positive" in cohorts[0]:
        facts = {
            COHORTS.say("positive", lang): [str(each["positive"]) for each in cohorts],
            COHORTS.say("at_prevalence", lang): [
                formats.percent(each["prevalence"]) if each["prevalence"] else ""
                for each in cohorts
            ],
            column_heading("threshold", lang): [cutpoint(each, lang) for each in cohorts],
        }
        rows += [[label, *cells] for label, cells in facts.items() if any(cells)]
    rows += [
        [metric_label(name, lang), *(with_span(each["metrics"][name], lang) for each in cohorts)]
        for name in cohorts[0]["metrics"]
    ]
    return Grid(
        ["", *record["cohorts"]], rows, "lll", title=COHORTS.say("title.CohortComparison", lang)
    )


def cohort_tables(record: Record, lang: str) -> list[Block]:
    differences = record["differences"]
    header = [SUMMARY.say("metric", lang), COMPARISON.say("difference", lang)]
    header += [interval_heading(record["confidence"], lang), "p", COMPARISON.say("test", lang)]
    rows = [
        [
            metric_label(row["metric"], lang),
            signed(row["value"], lang, row["metric"]),
            span(row),
            p_value(row["p"], lang),
            interval_method_label(row["test"], lang),
        ]
        for row in differences
    ]
    set_aside = {
        row["delong"]["p"]
        for row in differences
        if row["test"] == "newcombe" and row.get("delong", {}).get("p", math.nan) >= 0
    }
    return [
        _cohorts_grid(record, lang),
        Heading(COHORTS.say("differences", lang, **differences[0])),
        Grid(header, rows, "lrlrl"),
        *(Text(COHORTS.say("delong_aside", lang, p=p_equals(p, lang)), "quiet") for p in set_aside),
        *bounds_blocks(differences, lang),
    ]
