"""The sites, their pooled values and how far they differ."""

import math
from collections.abc import Mapping

from cutline.analyses.cohorts.cohort_phrases import COHORTS
from cutline.analyses.slices.slices_phrases import SLICES
from cutline.analyses.slices.slices_view import MOST_SHOWN
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.figure_cells import form_of
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import p_value, span, with_span
from cutline.text import formats
from cutline.text.names import column_heading, prose_label
from cutline.text.presentation import most_shown


def heterogeneity_message(verdict: Record, record: Record, lang: str) -> str:
    tested = [each for each in record["pooled"].values() if not math.isnan(each["p"])]
    if not tested:
        return COHORTS.say("too_few_sites", lang)
    names = verdict["differs_in"] or [each["metric"] for each in tested]
    key = "sites.differ" if verdict["differs_in"] else "sites.alike"
    labels = [prose_label(name, lang) for name in names]
    key = "sites.dropped" if verdict["dropped_could_overturn"] else key
    said = [COHORTS.say(key, lang, sites=len(record["cohorts"]), metrics=labels)]
    first = tested[0]
    if not math.isnan(first["prediction"]["low"]):
        words = {"metric": first["metric"], "confidence": record["confidence"]}
        form = form_of(first["metric"], formats.brief)
        words |= {end: form(value) for end, value in first["prediction"].items()}
        said.append(COHORTS.say("at_a_new_site", lang, **words))
    return " ".join(said)


def _sites_grid(record: Record, lang: str) -> list[Block]:
    sites = record["cohorts"]
    largest = set(sorted(sites, key=lambda name: -sites[name]["rows"])[: most_shown(MOST_SHOWN)])
    counts = [name for name in ("rows", "positives") if name in next(iter(sites.values()))]
    rows = [
        [
            name,
            *(formats.count(site[each]) for each in counts),
            *(with_span(each, lang) for each in site["metrics"].values()),
        ]
        for name, site in sites.items()
        if name in largest
    ]
    header = [
        COHORTS.say("site", lang),
        *(column_heading(n, lang) for n in (*counts, *record["pooled"])),
    ]
    grid = Grid(header, rows, "l" + "r" * len(counts) + "l" * len(record["pooled"]))
    cut = COHORTS.say("sites_cut", lang, shown=len(rows), all=len(sites))
    return [grid, *[Text(cut, "quiet")] * (len(rows) < len(sites))]


def _pooled_grid(pooled: Mapping[str, Record], lang: str) -> Grid:
    def known(value: float, text: str) -> str:
        return "" if math.isnan(value) else text

    rows = [
        [
            column_heading(name, lang),
            with_span({**each, "metric": name}, lang),
            span({"metric": name, **each["prediction"]}),
            known(
                each["i_squared"], formats.numeral(f"{each['i_squared']:.0%}", each["i_squared"])
            ),
            known(each["tau"], formats.brief(each["tau"])),
            known(each["q"], formats.ratio(each["q"])),
            known(each["q"], formats.count(each["df"])),
            known(each["p"], p_value(each["p"], lang)),
        ]
        for name, each in pooled.items()
    ]
    header = [SUMMARY.say("metric", lang)]
    header += [SLICES.say(key, lang) for key in ("forest.pooled", "forest.new")]
    return Grid([*header, "I\u00b2", "\u03c4", "Q", COHORTS.say("df", lang), "p"], rows, "lllrrrrr")


def site_tables(record: Record, lang: str) -> list[Block]:
    pooled = record["pooled"]
    blocks: list[Block] = [
        _pooled_grid(pooled, lang)._replace(title=COHORTS.say("title.Heterogeneity", lang)),
        Text(COHORTS.say("pooled.note", lang, **record), "quiet"),
        Heading(SLICES.say("forest", lang)),
        *_sites_grid(record, lang),
    ]
    if usual := {
        name: each["conventional"] for name, each in pooled.items() if each["conventional"]
    }:
        note = COHORTS.say("conventional.note", lang)
        pooled_only = (n for n, each in pooled.items() if n not in usual and each["df"] > 0)
        if absent := [prose_label(name, lang) for name in pooled_only]:
            note += " " + COHORTS.say("conventional.absent", lang, metrics=absent)
        blocks += [
            Heading(COHORTS.say("conventional", lang)),
            _pooled_grid(usual, lang),
            Text(note, "quiet"),
        ]
    return blocks
