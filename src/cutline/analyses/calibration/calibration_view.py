"""Calibration figures and the reliability table."""

from cutline.render.blocks import Block, Grid, Heading, Record, Text
from cutline.render.tables import (
    column_grid,
    dropped_blocks,
    finding_blocks,
    interval_heading,
    number,
    span,
)
from cutline.text.phrases import say


def calibration_blocks(record: Record, lang: str) -> list[Block]:
    rows = [
        [
            say(f"calibration.{name}", lang),
            number(record[name]["value"], lang),
            span(record[name]) or say("calibration.no_fit", lang),
            ideal,
        ]
        for name, ideal in (("slope", "1"), ("intercept", "0"))
    ]
    rows.append(
        [
            say("calibration.ece", lang),
            number(record["ece"], lang),
            say("calibration.ece_noise", lang, **record),
            "0",
        ]
    )
    header = ["", say("summary.value", lang), interval_heading(record["confidence"], lang)]
    return [
        Heading(say("calibration.title", lang)),
        *dropped_blocks(record, lang),
        Grid([*header, say("calibration.ideal", lang)], rows, "lrlr"),
        Text(say("calibration.decomposition", lang, **record["decomposition"])),
        *([] if record["complete"] else [Text(say("calibration.coarse", lang), "quiet")]),
        Heading(say("calibration.table", lang)),
        column_grid(record["table"], lang),
        *finding_blocks(record["findings"], lang),
    ]
