"""A recalibration's verdict, its formula, and the figures before and after."""

import math

from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.analyses.calibration.calibration_view import methods_blocks
from cutline.analyses.recalibration.recalibration_phrases import RECALIBRATION
from cutline.common.types import Record
from cutline.render.blocks import Advice, Block, Grid, Heading, Text, Tone
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import dropped_blocks, labelling_blocks, with_span
from cutline.text import formats
from cutline.text.names import metric_label

_TONES: dict[str, Tone] = {"better": "good", "inconclusive": "caution"}


def _estimate(stored: Record) -> dict[str, float]:
    """From strict JSON."""
    return {
        k: math.nan if stored[k] is None else float(stored[k]) for k in ("value", "low", "high")
    }


def _term(record: Record, lang: str) -> str:
    """What a line is fitted to."""
    name: str = record["score"] or SUMMARY.say("score", lang)
    if record["of_probabilities"]:
        return f"logit(1 - {name})" if record["lower_is_positive"] else f"logit({name})"
    return f"(-{name})" if record["lower_is_positive"] else name


def _formula(record: Record, lang: str) -> str:
    if record["method"] == "isotonic":
        risks = record["risks"]
        return RECALIBRATION.say(
            "isotonic", lang, steps=len(set(risks)), low=risks[0], high=risks[-1]
        )
    term = _term(record, lang)
    if record["method"] == "logistic":
        term = f"{record['slope']:.5g} * {term}"
    return RECALIBRATION.say("line", lang, formula=f"{record['intercept']:.5g} + {term}")


def _figure_grid(evidence: Record, lang: str) -> Grid:
    sides = [side for side in ("before", "after") if evidence[side]]
    rows = [
        [
            CALIBRATION.say(name, lang) if name in CALIBRATION else metric_label(name, lang),
            *(with_span(_estimate(evidence[side][name]), lang, formats.figure) for side in sides),
        ]
        for name in evidence["after"]
    ]
    return Grid(["", *(RECALIBRATION.say(side, lang) for side in sides)], rows, "lll")


def _verdict(evidence: Record, lang: str) -> Text:
    verdict = evidence["verdict"]
    if evidence.get("dropped_rows_differ"):
        return Text(RECALIBRATION.say("dropped_rows_differ", lang), "caution")
    if verdict == "not_compared":
        return Text(RECALIBRATION.say(verdict, lang))
    difference = _estimate(evidence["difference"])
    key = "inconclusive.rise" if difference["low"] > 0 else verdict
    change = with_span(difference, lang, formats.figure)
    return Text(RECALIBRATION.say(key, lang, change=change), _TONES[verdict])


def _how_judged(evidence: Record, lang: str) -> str:
    keys = [
        "judged",
        *["in_folds"] * (evidence["folds"] > 1),
        *["clustered"] * evidence["clustered"],
    ]
    keys += ["in_blocks"] * (evidence["blocks"] > 1)
    return " ".join(RECALIBRATION.say(key, lang, **evidence) for key in keys)


def recalibration_blocks(record: Record, lang: str) -> list[Block]:
    evidence, formula = record["evidence"], _formula(record, lang)
    if evidence["prevalence"] is not None:
        formula += " " + RECALIBRATION.say("at_prevalence", lang, **evidence)
    if where := record.get("where"):
        formula += " " + RECALIBRATION.say("fitted_where", lang, conditions=where)
    return [
        Heading(RECALIBRATION.say(f"title.{record['method']}", lang)),
        _verdict(evidence, lang),
        Text(formula),
        *labelling_blocks(evidence, lang),
        *dropped_blocks(evidence, lang),
        _figure_grid(evidence, lang),
        Text(_how_judged(evidence, lang), "quiet"),
        Advice(RECALIBRATION.say("thresholds", lang), "quiet"),
    ]


def methods_of(record: Record, lang: str) -> list[Block]:
    evidence = record["evidence"]
    keys = [record["method"], "judged", *["compared"] * bool(evidence["before"])]
    values = {"term": _term(record, lang), "parts": evidence["folds"] * evidence["blocks"]}
    said = [RECALIBRATION.say(f"methods.{key}", lang, **evidence, **values) for key in keys]
    return methods_blocks(" ".join(said), evidence.get("seed", 0), lang)
