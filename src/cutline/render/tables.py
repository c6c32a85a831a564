"""Cells and tables that several results share."""

from collections.abc import Callable, Iterable, Sequence

from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Note, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.text import formats
from cutline.text.names import column_label, metric_label, undefined_reason
from cutline.text.rest_name import class_label

MOST_IN_MATRIX = 20
BINARY_HEADLINE = (
    "accuracy",
    "precision",
    "recall",
    "specificity",
    "npv",
    "f1",
    "mcc",
    "review_rate",
    "cost",
    "roc_auc",
    "average_precision",
    "brier",
)
_COUNTS = {
    "tp",
    "fp",
    "fn",
    "tn",
    "rows",
    "labelled",
    "positives",
    "weight",
    "positive_weight",
    "support",
    "group",
    "count",
    "training",
    "resampled",
    "answered",
    "test",
}


def number(value: float, lang: str) -> str:
    return formats.figure(value) if value == value else SUMMARY.say("undefined", lang)


def has_only_bounds(estimate: Record) -> bool:
    return bool(estimate["value"] != estimate["value"] and estimate["low"] == estimate["low"])


def value_of(estimate: Record, lang: str) -> str:
    if has_only_bounds(estimate):
        return SUMMARY.say("no_value", lang)
    return number(estimate["value"], lang)


def signed(value: float, lang: str) -> str:
    return "+" * (value > 0) + number(value, lang)


def span(estimate: Record) -> str:
    """An interval as "[low, high]", or nothing if it is undefined."""
    low, high = estimate["low"], estimate["high"]
    return f"[{formats.figure(low)}, {formats.figure(high)}]" if low == low else ""


def with_span(estimate: Record, lang: str, form: Callable[[float], str] = formats.brief) -> str:
    """A value and its interval in one narrow cell."""
    if has_only_bounds(estimate):
        return f"[{form(estimate['low'])}, {form(estimate['high'])}]"
    if estimate["value"] != estimate["value"]:
        return number(estimate["value"], lang)
    value, low, high = (form(estimate[part]) for part in ("value", "low", "high"))
    return f"{value} [{low}, {high}]"


def condition(record: Record, lang: str) -> str:
    """The test that flags a row, such as `score >= 0.5`."""
    score = record["columns"].get("score") or SUMMARY.say("score", lang)
    return f"{score} {record['comparison']} {formats.exact(record['threshold'])}"


def interval_heading(confidence: float, lang: str) -> str:
    return SUMMARY.say("interval", lang, confidence=confidence)


def p_value(p: float, lang: str) -> str:
    return "<0.0001" if p < 0.0001 else f"{p:.4f}" if p == p else number(p, lang)


def _cell(name: str, value: object, lang: str) -> str:
    if name == "class" and value in ("macro avg", "weighted avg"):
        return column_label(str(value), lang)
    if name in ("zone", "basis"):
        return column_label(f"{name}.{value}", lang)
    if name == "class" or not isinstance(value, int | float):
        return class_label(value, lang)
    if name in ("threshold", "review_threshold"):
        return formats.exact(value) if value == value else SUMMARY.say("no_threshold", lang)
    return formats.count(value) if name in _COUNTS else number(value, lang)


def column_grid(rows: Sequence[Record], lang: str) -> Grid:
    """A table of records, in which `x_low` and `x_high` join into one interval column."""
    first = rows[0] if rows else {}
    names = [n for n, v in first.items() if not n.endswith("_high") and not isinstance(v, dict)]

    def cell(row: Record, name: str) -> str:
        if name.endswith("_low"):
            return span({"low": row[name], "high": row[name.removesuffix("low") + "high"]})
        return _cell(name, row[name], lang) if name in row else ""

    header = [column_label("interval" if n.endswith("_low") else n, lang) for n in names]
    align = "".join("l" if name == "class" or name.endswith("_low") else "r" for name in names)
    return Grid(header, [[cell(row, name) for name in names] for row in rows], align)


def metric_grid(record: Record, names: Sequence[str], lang: str) -> Grid:
    """Each metric's value, interval and baseline or, where it is undefined, the reason."""
    baselines, reasons, rows = record["baselines"], record.get("undefined", {}), []
    for name in names:
        estimate, baseline = record["metrics"][name], baselines.get(name)
        rows.append(
            [
                metric_label(name, lang),
                value_of(estimate, lang),
                undefined_reason(reasons[name], lang) if name in reasons else span(estimate),
                "" if baseline is None else formats.figure(baseline),
            ]
        )
    words = [SUMMARY.say(key, lang) for key in ("metric", "value", "no_model")]
    return Grid([*words[:2], interval_heading(record["confidence"], lang), words[2]], rows, "lrlr")


def dropped_blocks(record: Record, lang: str) -> list[Block]:
    """A note on the rows left out, for a result that has no findings to report them in."""
    return [Text(SUMMARY.say("dropped", lang, **record), "caution")] if record["dropped"] else []


def finding_notes(findings: Sequence[Record]) -> list[Note]:
    return [Note(each["code"], each["message"], each["next_step"]) for each in findings]


def findings_title(findings: Sequence[Record], lang: str, most: int) -> str:
    key = "findings" if len(findings) <= most else "findings_cut"
    return SUMMARY.say(key, lang, shown=most, all=len(findings))


def finding_blocks(findings: Sequence[Record], lang: str, most: int = 12) -> list[Block]:
    if not findings:
        return []
    return [Heading(findings_title(findings, lang, most)), *finding_notes(findings[:most])]


def labelling_basis(labelling: Record, lang: str) -> str:
    return SUMMARY.say(".".join(["basis", *labelling["decided_by"]]), lang)


def labelling_sentence(labelling: Record, lang: str) -> str:
    return SUMMARY.say("labelled", lang, basis=labelling_basis(labelling, lang), **labelling)


def labelling_blocks(record: Record, lang: str) -> list[Block]:
    """For a result that does not begin with its rows."""
    return [Text(labelling_sentence(record["labelling"], lang))] if "labelling" in record else []


def bounds_blocks(estimates: Iterable[Record], lang: str) -> list[Block]:
    """Why some of these have bounds and no value, if any have."""
    return [Text(SUMMARY.say("only_bounds", lang), "caution")] * any(
        map(has_only_bounds, estimates)
    )


def rows_sentence(record: Record, lang: str) -> str:
    if "labelling" in record:
        named = SUMMARY.say("positive_class", lang, **record)
        sentence = f"{labelling_sentence(record['labelling'], lang)} {named}"
    else:
        sentence = SUMMARY.say("rows", lang, share=record["positives"] / record["rows"], **record)
    if record.get("weighted"):
        sentence += " " + SUMMARY.say("weighted", lang)
    if record["prevalence"] is not None:
        sentence += " " + SUMMARY.say("at_prevalence", lang, **record)
    return sentence


def confusion_grid(record: Record, lang: str) -> Grid:
    def cell(name: str) -> str:
        return SUMMARY.say(name, lang, count=record["confusion"][name])

    labels = record["negative"], record["positive"]
    header = ["", *(SUMMARY.say("predicted", lang, label=label) for label in labels)]
    sides = [SUMMARY.say("actual", lang, label=label) for label in labels]
    rows = [[sides[0], cell("tn"), cell("fp")], [sides[1], cell("fn"), cell("tp")]]
    return Grid(header, rows, "lll")


def zone_counts(zones: Sequence[Record]) -> tuple[str, str]:
    """What a table of zones adds up: like a confusion matrix, the weights if there are any."""
    return ("weight", "positive_weight") if "weight" in zones[0] else ("rows", "positives")


def count_blocks(record: Record, lang: str) -> list[Block]:
    """The confusion matrix or, where rows are reviewed, the three zones."""
    if "zones" not in record:
        return [confusion_grid(record, lang)]
    counts = zone_counts(record["zones"])
    figures = {
        "share": formats.brief,
        "positive_share": formats.brief,
        "likelihood_ratio": formats.ratio,
    }
    rows = [
        [
            column_label(f"zone.{zone['zone']}", lang),
            *(formats.count(zone[name]) for name in counts),
            *(
                with_span(zone[name], lang, form) if zone["rows"] else ""
                for name, form in figures.items()
            ),
        ]
        for zone in record["zones"]
    ]
    header = [column_label(name, lang) for name in ("zone", *counts, *figures)]
    return [Grid(header, rows, "lrrlll"), Text(SUMMARY.say("reviewed_rightly", lang), "quiet")]
