"""The paragraph that says what was done, fit to paste into a paper."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cutline.ranking.confusion import CELLS
from cutline.ranking.setting import Setting
from cutline.render.blocks import Record
from cutline.render.tables import condition
from cutline.text import formats
from cutline.text.names import metric_label
from cutline.text.phrases import say, topic
from cutline.uncertainty.covariance import DRAWS
from cutline.version import __version__


class Provenance(NamedTuple):
    setting: Setting
    design: Sequence[str]  # the roles that describe the sampling, such as "weight" and "cluster"
    row_costs: bool
    in_engine: bool


def source_name(setting: Setting) -> str | None:
    """Without its folders, which say more about a machine than a reader should learn."""
    return re.split(r"[/\\]", setting.source.rstrip("/\\"))[-1] if setting.source else None


def _input(record: Record, facts: Provenance, lang: str) -> list[str]:
    setting, name = facts.setting, source_name(facts.setting)
    columns = {role: c for role, c in setting.columns.items() if ":" not in role}
    sentences = [say("methods.file" if name else "methods.rows", lang, name=name, **record)]
    if "label" in columns:
        sentences.append(say("methods.label", lang, column=columns["label"]))
    if "classes" in record:
        sentences.append(say("methods.classes", lang, classes=record["classes"]))
    else:
        sentences.append(say("methods.positive", lang, **record))
    if setting.dropped:
        sentences.append(say("methods.dropped", lang, **record))
    for role in facts.design:
        named = f' ("{columns[role]}")' if role in columns else ""
        sentences.append(say(f"methods.{role}", lang, column=named))
    if setting.prevalence is not None:
        sentences.append(say("methods.prevalence", lang, prevalence=setting.prevalence))
    if setting.costs:
        costs = [
            f'{cell.upper()} "{columns[f"{cell}_cost"]}"'
            if f"{cell}_cost" in columns
            else f"{cell.upper()} {formats.exact(amount)}"
            for cell, amount in zip(CELLS, setting.costs, strict=True)
            if amount or f"{cell}_cost" in columns
        ]
        is_unnamed = facts.row_costs and not any(role.endswith("_cost") for role in columns)
        costs += [say("methods.by_row", lang)] * is_unnamed
        sentences.append(say("methods.costs", lang, costs=costs or ["0"]))
    return sentences


def _decision(name: str, record: Record, lang: str) -> str:
    if "classes" in record:
        is_scored = "roc_auc_macro" in record["metrics"] and "prediction" not in record["columns"]
        return say("methods.highest" if is_scored else "methods.as_given", lang)
    record = {**record, "columns": {"score": name or None}}
    if record["threshold"] is not None:
        return say("methods.threshold", lang, condition=condition(record, lang))
    if record["confusion"]:
        return say("methods.as_given", lang)
    return say("methods.no_threshold", lang, name=name or say("summary.score", lang))


def _intervals(record: Record, shown: Mapping[str, Record], lang: str) -> str:
    by_method: dict[str, list[str]] = {}
    for name, estimate in shown.items():
        method = estimate["method"]
        label = re.sub(r", (.+)", r" (\1)", metric_label(name, lang))  # commas part the list
        by_method.setdefault(method, []).append(label)
    ways = [
        say(
            "methods.way",
            lang,
            way=say(f"methods.by.{method}", lang, draws=DRAWS)
            if f"by.{method}" in topic("methods")
            else method,
            metrics=labels,
        )
        for method, labels in by_method.items()
        if method not in ("undefined", "infinite", "given")
    ]
    return say("methods.intervals", lang, ways="; ".join(ways), **record)


def methods_paragraph(
    whole: Record,
    models: Mapping[str, Record],
    shown: Mapping[str, Record],
    facts: Provenance,
    lang: str,
) -> str:
    """`models` holds the record of each model, and `shown` the estimates on the page."""
    first = next(iter(models.values()))
    sentences = _input(first, facts, lang)
    sentences += [_decision(name, record, lang) for name, record in models.items()]
    if "goal" in whole:
        goal, guarantee = whole["goal"], whole["guarantee"]
        sentences += [
            say("methods.chosen", lang),
            say(f"methods.{goal['direction']}", lang, **goal),
        ]
        if whole["requirements"]:
            key = "methods.guaranteed" if guarantee else "methods.required"
            sentences.append(say(key, lang, **whole, **guarantee or {}))
    if "rule" in whole:
        sentences.append(say("methods.rule", lang))
    if whole.get("match"):
        sentences.append(say("methods.matched", lang, **whole))
    sentences.append(_intervals(first, shown, lang))
    if "differences" in whole:
        tests = dict.fromkeys(row["method"] for row in whole["differences"])
        sentences.append(say("methods.paired", lang, tests=tests))
        sentences += [say("methods.holm", lang)] * (len(models) > 2)
    if first.get("slices"):
        sentences.append(say("methods.slices", lang, columns=list(first["slices"][0]["key"])))
    if facts.in_engine:
        sentences.append(say("methods.engine", lang))
    sentences.append(say("methods.software", lang, version=__version__, seed=facts.setting.seed))
    return " ".join(sentences)
