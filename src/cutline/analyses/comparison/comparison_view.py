"""Several models side by side."""

from collections.abc import Sequence

from cutline.analyses.evaluation.evaluation_view import rows_sentence
from cutline.analyses.slices.slices_view import slice_blocks
from cutline.render.blocks import Block, Grid, Heading, Record, Text
from cutline.render.tables import (
    finding_blocks,
    interval_heading,
    p_value,
    signed,
    span,
    with_span,
)
from cutline.text import formats
from cutline.text.names import metric_label
from cutline.text.phrases import say


def verdict_sentence(verdict: Record, differences: Sequence[Record], lang: str) -> str:
    rows = [row for row in differences if row["metric"] == verdict["metric"]]
    metric, wins = metric_label(verdict["metric"], lang), verdict["wins"]
    if all(row["value"] != row["value"] for row in rows):
        return say("comparison.undefined", lang, metric=metric)
    if verdict["dropped_could_overturn"] and not wins:
        return say("comparison.dropped", lang, metric=metric)
    if len(rows) == 1:
        (row,) = rows
        values = {"metric": metric, "a": row["a"], "b": row["b"], "p": p_value(row["p"], lang)}
        values["difference"] = f"{signed(row['value'], lang)} {span(row)}".strip()
        if wins:
            return say("comparison.better", lang, winner=wins[0][0], loser=wins[0][1], **values)
        return say("comparison.tied", lang, **values)
    if verdict["best"] is not None:
        return say("comparison.best", lang, winner=verdict["best"], metric=metric)
    if not wins:
        return say("comparison.all_tied", lang, metric=metric)
    beats = "; ".join(say("comparison.beats", lang, winner=a, loser=b) for a, b in wins)
    return say("comparison.no_best", lang, metric=metric, wins=beats)


def models_grid(record: Record, lang: str) -> Grid:
    models = record["models"]
    names = dict.fromkeys(row["metric"] for row in record["differences"])
    if record["match"]:
        names["flag_rate"] = None
    rows = [
        [
            metric_label(name, lang),
            *(with_span(each["metrics"][name], lang) for each in models.values()),
        ]
        for name in names
    ]
    cuts = [
        ""
        if each["threshold"] is None
        else f"{each['comparison']} {formats.exact(each['threshold'])}"
        for each in models.values()
    ]
    if any(cuts):
        rows.insert(0, [say("column.threshold", lang), *cuts])
    return Grid(["", *models], rows, "l" * (len(models) + 1))


def differences_grid(record: Record, lang: str) -> Grid:
    several = len(record["models"]) > 2
    confidence = next(iter(record["models"].values()))["confidence"]
    header = [
        say("summary.metric", lang),
        "",
        say("comparison.difference", lang),
        interval_heading(confidence, lang),
        "p",
    ]
    header += [say("comparison.holm", lang)] * several + [say("comparison.test", lang)]
    rows = [
        [
            metric_label(row["metric"], lang),
            f"{row['a']} - {row['b']}",
            signed(row["value"], lang),
            span(row),
            *(p_value(row[key], lang) for key in ("p", "p_adjusted")[: 1 + several]),
            row["method"],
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
    if record["match"]:
        blocks.append(Text(say("comparison.matched", lang, match=record["match"])))
    blocks += [
        models_grid(record, lang),
        Heading(say("comparison.differences", lang)),
        differences_grid(record, lang),
    ]
    points = [*dict.fromkeys(r["metric"] for r in record["differences"] if "@" in r["metric"])]
    for name, model in record["models"].items():
        if "slices" in model:
            blocks += [
                Heading(f"{say('summary.slices', lang)}: {name}"),
                *slice_blocks(model, lang, points or None)[1:],
            ]
    return blocks + finding_blocks(model_findings(record), lang)
