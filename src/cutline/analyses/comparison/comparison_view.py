"""Several models side by side."""

from collections.abc import Sequence

from cutline.analyses.comparison.comparison_phrases import COMPARISON
from cutline.analyses.folds.folds_view import model_fold_blocks
from cutline.analyses.report.content import ReportContent, with_source
from cutline.analyses.report.methods import matching_sentences, paired_test_sentences
from cutline.analyses.slices.slices_view import titled_slices
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Section, Text
from cutline.render.figure_cells import p_equals
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import (
    bearing_on,
    finding_blocks,
    headline_metrics,
    interval_heading,
    p_value,
    rows_sentence,
    signed,
    span,
    with_span,
)
from cutline.text import formats
from cutline.text.names import (
    column_heading,
    flagged_at_infinity,
    interval_method_label,
    metric_label,
)
from cutline.text.presentation import is_clinical

_MOST_DIFFERENCES = 200


def verdict_sentence(verdict: Record, differences: Sequence[Record], lang: str) -> str:
    rows = [row for row in differences if row["metric"] == verdict["metric"]]
    metric, wins = metric_label(verdict["metric"], lang), verdict["wins"]
    if all(row["value"] != row["value"] for row in rows):
        return COMPARISON.say("undefined", lang, metric=metric)
    if verdict["dropped_could_overturn"] and not wins:
        return COMPARISON.say("dropped", lang, metric=metric)
    if len(rows) == 1:
        (row,) = rows
        values = {"metric": metric, "a": row["a"], "b": row["b"], "p": p_equals(row["p"], lang)}
        values["difference"] = f"{signed(row['value'], lang, row['metric'])} {span(row)}".strip()
        if wins:
            return COMPARISON.say("better", lang, winner=wins[0][0], loser=wins[0][1], **values)
        return COMPARISON.say("tied", lang, **values)
    if verdict["best"] is not None:
        return COMPARISON.say("best", lang, winner=verdict["best"], metric=metric)
    if not wins:
        return COMPARISON.say("all_tied", lang, metric=metric)
    beats = "; ".join(COMPARISON.say("beats", lang, winner=a, loser=b) for a, b in wins)
    return COMPARISON.say("no_best", lang, metric=metric, wins=beats)


def cutpoint(model: Record, lang: str) -> str:
    if model["threshold"] is None:
        return ""
    if flagged := flagged_at_infinity(model["threshold"], model["comparison"]):
        return COMPARISON.say(f"flags.{flagged}", lang)
    return f"{model['comparison']} {formats.exact(model['threshold'])}"


def _matched_blocks(matched: Record | None, lang: str) -> list[Block]:
    if matched is None:
        return []
    key = "matched" if matched["first"] is None else "matched.first"
    return [Text(COMPARISON.say(key, lang, **matched))]


def models_grid(record: Record, lang: str) -> Grid:
    models = record["models"]
    names = dict.fromkeys(row["metric"] for row in record["differences"])
    if is_clinical():  # a paper gives each test's accuracy in full, whatever is compared
        usual = (name for name in headline_metrics(*models.values()) if name != "prevalence")
        shared = [name for name in usual if all(name in m["metrics"] for m in models.values())]
        names = dict.fromkeys([*shared, *names])
    if record["match"]:
        names["flag_rate"] = None
    rows = [
        [
            metric_label(name, lang),
            *(with_span(each["metrics"][name], lang) for each in models.values()),
        ]
        for name in names
    ]
    cuts = [cutpoint(each, lang) for each in models.values()]
    if any(cuts):
        rows.insert(0, [column_heading("threshold", lang), *cuts])
    return Grid(["", *models], rows, "l" * (len(models) + 1), title=COMPARISON.say("models", lang))


def differences_grid(record: Record, lang: str) -> Grid:
    several = len(record["models"]) > 2
    confidence = next(iter(record["models"].values()))["confidence"]
    header = [
        SUMMARY.say("metric", lang),
        "",
        COMPARISON.say("difference", lang),
        interval_heading(confidence, lang),
        "p",
    ]
    header += [COMPARISON.say("holm", lang)] * several + [COMPARISON.say("test", lang)]
    rows = [
        [
            metric_label(row["metric"], lang),
            f"{row['a']} - {row['b']}",
            signed(row["value"], lang, row["metric"]),
            span(row),
            *(p_value(row[key], lang) for key in ("p", "p_adjusted")[: 1 + several]),
            interval_method_label(row["method"], lang),
        ]
        for row in record["differences"]
    ]
    return Grid(header, rows, "llrlr" + "r" * several + "l")


def model_findings(record: Record) -> list[Record]:
    """Each finding once, with the models that it is about unless it is about them all."""
    about: dict[str, tuple[Record, list[str]]] = {}
    for name, model in record["models"].items():
        for finding in model["findings"]:
            about.setdefault(finding["message"], (finding, []))[1].append(name)
    return [
        finding
        if len(names) == len(record["models"])
        else {**finding, "message": f"{', '.join(names)}: {message}"}
        for message, (finding, names) in about.items()
    ]


def comparison_blocks(record: Record, lang: str) -> list[Block]:
    first = next(iter(record["models"].values()))
    blocks: list[Block] = [
        Text(record["verdict"]["message"], "strong"),
        Text(rows_sentence(first, lang)),
    ]
    blocks += [
        *_matched_blocks(record["matched"], lang),
        models_grid(record, lang),
        Heading(COMPARISON.say("differences", lang)),
        differences_grid(record, lang),
        *model_fold_blocks(record["models"], lang),
    ]
    points = [*dict.fromkeys(r["metric"] for r in record["differences"] if "@" in r["metric"])]
    for name, model in record["models"].items():
        blocks += titled_slices(model, lang, points or None, name)
    compared = {row["metric"] for row in record["differences"]}
    return blocks + finding_blocks(bearing_on(model_findings(record), compared), lang)


def comparison_report(record: Record, lang: str) -> ReportContent:
    first, rows = next(iter(record["models"].values())), record["differences"]
    matched = _matched_blocks(record["matched"], lang)
    shown = {**record, "differences": rows[:_MOST_DIFFERENCES]}
    differences: list[Block] = [differences_grid(shown, lang)]
    if len(rows) > _MOST_DIFFERENCES:
        note = COMPARISON.say("differences_cut", lang, shown=_MOST_DIFFERENCES, all=len(rows))
        differences.append(Text(note, "quiet"))
    return ReportContent(
        with_source(COMPARISON.say("report_title", lang), first),
        rows_sentence(first, lang),
        record["models"],
        headline_metrics(*record["models"].values()),
        model_findings(record),
        lead=[Text(record["verdict"]["message"], "strong")],
        evidence=[Section(COMPARISON.say("models", lang), [*matched, models_grid(record, lang)])],
        appendix=[Section(COMPARISON.say("differences", lang), differences)],
        how_set=matching_sentences(record["matched"], lang),
        how_tested=paired_test_sentences(record, lang),
    )
