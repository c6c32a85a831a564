"""Calibration figures and the reliability table."""

import math

from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    column_grid,
    dropped_blocks,
    finding_blocks,
    interval_heading,
    labelling_blocks,
    number,
    span,
)


def _decomposition(parts: Record, lang: str) -> list[Block]:
    is_defined = all(map(math.isfinite, parts.values()))
    return [Text(CALIBRATION.say("decomposition", lang, **parts))] if is_defined else []


def calibration_tables(record: Record, lang: str) -> list[Block]:
    has_gaps = record.get("labelling", {}).get("gaps")
    reason = CALIBRATION.say("unlabelled_range" if has_gaps else "no_fit", lang)
    rows = [
        [
            CALIBRATION.say(f"{name}", lang),
            number(record[name]["value"], lang),
            span(record[name]) or reason,
            ideal,
        ]
        for name, ideal in (("slope", "1"), ("intercept", "0"))
    ]
    rows.append(
        [
            CALIBRATION.say("ece", lang),
            number(record["ece"], lang),
            CALIBRATION.say("ece_noise", lang, **record)
            if math.isfinite(record["ece_noise"])
            else "",
            "0",
        ]
    )
    header = ["", SUMMARY.say("value", lang), interval_heading(record["confidence"], lang)]
    return [
        *labelling_blocks(record, lang),
        *dropped_blocks(record, lang),
        Grid([*header, CALIBRATION.say("ideal", lang)], rows, "lrlr"),
        *_decomposition(record["decomposition"], lang),
        *([] if record["complete"] else [Text(CALIBRATION.say("coarse", lang), "quiet")]),
        Heading(CALIBRATION.say("table", lang)),
        column_grid(record["table"], lang),
    ]


def calibration_blocks(record: Record, lang: str) -> list[Block]:
    title = Heading(CALIBRATION.say("title", lang))
    return [title, *calibration_tables(record, lang), *finding_blocks(record["findings"], lang)]
