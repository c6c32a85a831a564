"""Cells and tables that several results share."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from cutline.common.types import Record
from cutline.data.four_counts import FOUR_COUNTS
from cutline.render.blocks import Block, Grid, Heading, Note, Text
from cutline.render.figure_cells import EstimateHeading
from cutline.render.figure_cells import has_only_bounds as has_only_bounds
from cutline.render.figure_cells import number as number
from cutline.render.figure_cells import p_value as p_value
from cutline.render.figure_cells import signed as signed
from cutline.render.figure_cells import span as span
from cutline.render.figure_cells import value_of as value_of
from cutline.render.figure_cells import with_span as with_span
from cutline.render.summary_phrases import SUMMARY
from cutline.text import formats
from cutline.text.names import column_heading, column_label, metric_label, undefined_reason
from cutline.text.presentation import is_clinical, most_shown, presented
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
CLINICAL_HEADLINE = (
    "recall",
    "specificity",
    "precision",
    "npv",
    "lr_positive",
    "lr_negative",
    "diagnostic_odds_ratio",
    "accuracy",
    "prevalence",
    "review_rate",
    "cost",
    "roc_auc",
)
_ABOUT_ONE_METRIC = {
    "average_precision_runs_high": "average_precision",
    "infinite_log_loss": "log_loss",
}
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


def headline_metrics(*records: Record) -> tuple[str, ...]:
    """An odds ratio counts reviewed rows as right, so it would belie the likelihood ratios."""
    if not is_clinical():
        return BINARY_HEADLINE
    reviews = any("zones" in each for each in records)
    return tuple(n for n in CLINICAL_HEADLINE if not (reviews and n == "diagnostic_odds_ratio"))


def bearing_on(findings: Sequence[Record], shown: Collection[str]) -> list[Record]:
    """The clinical style leaves out a finding about one figure that it does not show."""
    hidden = {code for code, name in _ABOUT_ONE_METRIC.items() if name not in shown}
    return [each for each in findings if not (is_clinical() and each["code"] in hidden)]


def condition(record: Record, lang: str) -> str:
    """The test that flags a row, such as `score >= 0.5`."""
    score = record["columns"].get("score") or SUMMARY.say("score", lang)
    return f"{score} {record['comparison']} {formats.exact(record['threshold'])}"


def interval_heading(confidence: float, lang: str) -> str:
    return SUMMARY.say("interval", lang, confidence=confidence)


def _cell(name: str, value: object, lang: str) -> str:
    if name == "class" and value in ("macro avg", "weighted avg"):
        return column_label(str(value), lang)
    if name in ("zone", "basis"):
        return column_label(f"{name}.{value}", lang)
    if name == "class" or not isinstance(value, int | float):
        return class_label(value, lang)
    if name in ("threshold", "review_threshold"):
        return formats.exact(value) if value == value else SUMMARY.say("no_threshold", lang)
    return formats.count(value) if name in _COUNTS else number(value, lang, name)


def column_grid(rows: Sequence[Record], lang: str) -> Grid:
    """A table of records, in which `x_low` and `x_high` join into one interval column.

    `x_about` may hold the rest of that estimate's record.
    """
    first = rows[0] if rows else {}
    names = [n for n, v in first.items() if not n.endswith("_high") and not isinstance(v, dict)]

    def cell(row: Record, name: str) -> str:
        if name.endswith("_low"):
            metric = name.removesuffix("_low")
            bounds = {"metric": metric, "low": row[name], "high": row[f"{metric}_high"]}
            return span(bounds | row.get(f"{metric}_about", {}))
        return _cell(name, row[name], lang) if name in row else ""

    header = [column_heading("interval" if n.endswith("_low") else n, lang) for n in names]
    align = "".join("l" if name == "class" or name.endswith("_low") else "r" for name in names)
    return Grid(header, [[cell(row, name) for name in names] for row in rows], align)


def baseline_grid(record: Record, names: Sequence[str], lang: str) -> Grid:
    """Each metric's value, interval and baseline or, where it is undefined, the reason."""
    baselines, reasons, rows = record["baselines"], record.get("undefined", {}), []
    for name in names:
        estimate, baseline = record["metrics"][name], baselines.get(name)
        rows.append(
            [
                metric_label(name, lang),
                value_of(estimate, lang),
                undefined_reason(reasons[name], lang) if name in reasons else span(estimate),
                "" if baseline is None else number(baseline, lang, name),
            ]
        )
    words = [SUMMARY.say(key, lang) for key in ("metric", "value", "no_model")]
    header = [*words[:2], interval_heading(record["confidence"], lang), words[2]]
    return Grid(header, rows, "lrlr", title=SUMMARY.say("metrics", lang))


def estimate_heading(estimates: Iterable[Record], confidence: float, lang: str) -> str:
    has_fractions = any("fraction" in each for each in estimates)
    heading = EstimateHeading(
        SUMMARY.say("estimate", lang, confidence=confidence) + ", n/N" * has_fractions
    )
    heading.value = SUMMARY.say("estimate.alone", lang)
    heading.bounds = interval_heading(confidence, lang)
    return heading


def metric_grid(record: Record, names: Sequence[str], lang: str) -> Grid:
    """In the clinical style, a figure has one cell, as a paper quotes it."""
    if not is_clinical():
        return baseline_grid(record, names, lang)
    reasons, estimates = record.get("undefined", {}), [record["metrics"][name] for name in names]
    rows = [
        [
            metric_label(name, lang),
            SUMMARY.say("undefined_as", lang, reason=reasons[name])
            if name in reasons
            else with_span(estimate, lang),
        ]
        for name, estimate in zip(names, estimates, strict=True)
    ]
    header = [SUMMARY.say("metric", lang), estimate_heading(estimates, record["confidence"], lang)]
    return Grid(header, rows, "ll", title=SUMMARY.say("metrics", lang))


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
    most = most_shown(most)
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
        key = "rows.counts" if is_clinical() and record.get("source") == FOUR_COUNTS else "rows"
        sentence = SUMMARY.say(key, lang, share=record["positives"] / record["rows"], **record)
    if record.get("weighted"):
        sentence += " " + SUMMARY.say("weighted", lang)
    if record["prevalence"] is not None:
        sentence += " " + SUMMARY.say("at_prevalence", lang, **record)
    return sentence


def confusion_grid(record: Record, lang: str) -> Grid:
    def cell(name: str) -> str:
        return SUMMARY.say(name, lang, count=record["confusion"][name])

    if is_clinical():
        tp, fp, fn, tn = (record["confusion"][name] for name in ("tp", "fp", "fn", "tn"))
        return _cross_tabulation({"flag": (tp, fp), "pass": (fn, tn)}, lang)
    labels = record["negative"], record["positive"]
    header = ["", *(SUMMARY.say("predicted", lang, label=label) for label in labels)]
    sides = [SUMMARY.say("actual", lang, label=label) for label in labels]
    rows = [[sides[0], cell("tn"), cell("fp")], [sides[1], cell("fn"), cell("tp")]]
    if presented().medium == "document":  # where a count is a number, and has a cell to itself
        counts = [formats.count(record["confusion"][name]) for name in ("tn", "fp", "fn", "tp")]
        return Grid(
            header,
            [[sides[0], *counts[:2]], [sides[1], *counts[2:]]],
            title=SUMMARY.say("confusion", lang),
        )
    return Grid(header, rows, "lll")


def _cross_tabulation(by_result: Mapping[str, tuple[float, float]], lang: str) -> Grid:
    """The index test's results against the reference standard's, as STARD's item 23 asks."""
    counts = {column_label(f"zone.{zone}", lang): pair for zone, pair in by_result.items()}
    positives, negatives = map(sum, zip(*counts.values(), strict=True))
    counts[SUMMARY.say("total", lang)] = positives, negatives
    rows = [[name, *map(formats.count, (*pair, sum(pair)))] for name, pair in counts.items()]
    words = [
        SUMMARY.say(key, lang) for key in ("reference.positive", "reference.negative", "total")
    ]
    return Grid([column_label("zone", lang), *words], rows, title=SUMMARY.say("confusion", lang))


def _zones_by_reference(zones: Sequence[Record], lang: str) -> Grid:
    size, positives = zone_counts(zones)
    grid = _cross_tabulation(
        {z["zone"]: (z[positives], z[size] - z[positives]) for z in zones}, lang
    )
    names = ("positive_share", "likelihood_ratio")
    figures = [[with_span(z[name], lang) if z["rows"] else "" for name in names] for z in zones]
    rows = [[*row, *more] for row, more in zip(grid.rows, [*figures, ["", ""]], strict=True)]
    header = [*grid.header, *(column_label(name, lang) for name in names)]
    return grid._replace(header=header, rows=rows, align="lrrrll")


def zone_counts(zones: Sequence[Record]) -> tuple[str, str]:
    """What a table of zones adds up: like a confusion matrix, the weights if there are any."""
    return ("weight", "positive_weight") if "weight" in zones[0] else ("rows", "positives")


def count_blocks(record: Record, lang: str) -> list[Block]:
    """The confusion matrix or, where rows are reviewed, the three zones."""
    if "zones" not in record:
        return [confusion_grid(record, lang)]
    note = Text(SUMMARY.say("reviewed_rightly", lang), "quiet")
    if is_clinical():
        return [_zones_by_reference(record["zones"], lang), note]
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
    return [Grid(header, rows, "lrrlll", title=SUMMARY.say("zones", lang)), note]
