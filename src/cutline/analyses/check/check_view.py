"""The outcome of a gate."""

import math
from collections.abc import Sequence

from cutline.analyses.check.check_phrases import CHECK
from cutline.analyses.shared.rule_standing_view import left_out_texts, pooled_texts, recalled_texts
from cutline.common.types import Record
from cutline.metrics.of_calibration import OF_CALIBRATION
from cutline.render.blocks import Advice, Block, Grid, Text, Tone
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    bounds_blocks,
    condition,
    dropped_blocks,
    labelling_blocks,
    number,
    signed,
    span,
    value_of,
)
from cutline.rules.rule_view import statement_blocks
from cutline.text import formats
from cutline.text.names import column_label, flagged_at_infinity, key_label, requirement_label
from cutline.text.presentation import most_shown

TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "inconclusive": "caution"}
_MOST_SHOWN = 100
_OF_CALIBRATION = {metric.name for metric in OF_CALIBRATION}


def check_grid(checks: Sequence[Record], lang: str) -> Grid:
    has_slices = any(each.get("slice") for each in checks)
    header = [
        CHECK.say(f"{key}", lang) for key in ("result", "requirement", "where")[: 2 + has_slices]
    ]
    header += [column_label("rows", lang)] * has_slices
    has_labels = any(each.get("label") is not None for each in checks)
    header[2:2] = [column_label("label", lang).capitalize()] * has_labels
    rows = []
    for each in checks:
        row = [CHECK.say(f"{each['status']}", lang), requirement_label(each["requirement"], lang)]
        if has_labels:
            row.append("" if each["label"] is None else str(each["label"]))
        if has_slices:
            where = key_label(each["slice"], lang) if each["slice"] else CHECK.say("overall", lang)
            row += [where, formats.count(each["rows"])]
        name = each["requirement"].split()[0]
        each = {**each, "metric": name}
        value = value_of(each, lang)
        if "baseline" in each:
            new, old = number(each["model"], lang, name), number(each["baseline"], lang, name)
            value = f"{new} - {old} = {signed(each['value'], lang, name)}"
        rows.append([*row, value, span(each)])
    align = "l" * has_labels + ("lllrrl" if has_slices else "llrl")
    return Grid([*header, SUMMARY.say("value", lang), CHECK.say("bounds", lang)], rows, align)


def _model_blocks(role: str, model: Record, lang: str) -> list[Block]:
    blocks: list[Block] = []
    rule = model.get("rule", {}).get("definition", {})
    if (
        rule.get("per")
        or rule.get("review_threshold") is not None
        or rule.get("rank_by") == "expected_cost"
    ):
        blocks += [
            Text(each.text) for each in statement_blocks(rule, lang) if isinstance(each, Text)
        ]
    elif model["threshold"] is not None:
        flagged = flagged_at_infinity(model["threshold"], model["comparison"])
        key = f"{role}.{flagged}" if flagged else role
        blocks.append(Text(CHECK.say(key, lang, condition=condition(model, lang))))
    if (cost := model["cost"]) is not None and math.isfinite(cost):
        key = "gain" if cost < 0 else "cost"
        blocks.append(Text(CHECK.say(key, lang, cost=number(abs(cost), lang))))
    return blocks


def check_blocks(record: Record, lang: str) -> list[Block]:
    checks, status = record["checks"], record["status"]
    counts = {name: sum(each["status"] == name for each in checks) for name in TONES}
    blocks: list[Block] = [
        Text(CHECK.say(f"verdict.{status}", lang, all=len(checks), **counts), TONES[status])
    ]
    # No threshold bears on calibration, and no audit tests it.
    has_others = any(each["requirement"].split()[0] not in _OF_CALIBRATION for each in checks)
    for role, model in zip(("model", "baseline"), record["models"], strict=False):
        blocks += _model_blocks(role, model, lang) if has_others else []
    if record["models"] and record["models"][0]["prevalence"] is not None:
        blocks.append(Text(CHECK.say("at_prevalence", lang, **record["models"][0])))
    standing = record["models"][0].get("rule", {}) if record["models"] else {}
    blocks += [
        *pooled_texts(standing, lang),
        *left_out_texts(standing, lang),
        *recalled_texts(standing, lang),
    ]
    blocks += [*labelling_blocks(record, lang), *dropped_blocks(record, lang)]
    for finding in record.get("findings", ()):
        blocks += [Text(finding["message"], "caution"), Advice(finding["next_step"], "caution")]
    if record["dropped"] and status != "inconclusive":
        blocks.append(Text(CHECK.say("if_at_random", lang), "quiet"))
    if len(checks) > most_shown(_MOST_SHOWN):
        order = ("failed", "inconclusive", "passed")
        checks = sorted(checks, key=lambda each: order.index(each["status"]))[:_MOST_SHOWN]
        blocks.append(Text(CHECK.say("cut", lang, shown=_MOST_SHOWN), "quiet"))
    blocks += [check_grid(checks, lang), *check_notes(record["checks"], lang)]
    how = "by_bounds" if checks[0]["confidence"] == record["confidence"] else "by_shared_bounds"
    values = {**record, "each": checks[0]["confidence"], "all": len(record["checks"])}
    how = "by_value" if record["confidence"] is None else how
    blocks.append(Text(CHECK.say(f"{how}", lang, **values), "quiet"))
    if any(c["status"] == "inconclusive" and not c["dropped_could_overturn"] for c in checks):
        blocks.append(Text(CHECK.say("why_inconclusive", lang), "quiet"))
        blocks.append(Advice(CHECK.say("what_next", lang), "quiet"))
    if status == "inconclusive" and len(record["models"]) == 1 and has_others:
        blocks.append(Advice(CHECK.say("try_audit", lang), "quiet"))
    return blocks


def check_notes(checks: Sequence[Record], lang: str) -> list[Block]:
    """Why some bounds are wider than the rows alone would make them."""
    notes = ("dropped_could_overturn", "chosen_here", "needs_periods")
    blocks: list[Block] = [
        Text(CHECK.say(f"{note}", lang), "caution")
        for note in notes
        if any(each.get(note) and each["status"] == "inconclusive" for each in checks)
    ]
    blocks += bounds_blocks(checks, lang)
    if any("needs_periods" in each for each in checks):
        blocks.append(Text(CHECK.say("peak_load", lang), "quiet"))
    return blocks
