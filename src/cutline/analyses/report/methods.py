"""The paragraph that says what was done, fit to paste into a paper."""

import re
from collections.abc import Mapping

from cutline.analyses.report.content import ReportContent, source_name
from cutline.analyses.report.methods_phrases import METHODS
from cutline.common.types import Record
from cutline.ranking.confusion import CELLS
from cutline.ranking.setting import Setting
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import condition
from cutline.text import formats
from cutline.text.names import metric_label
from cutline.uncertainty.covariance import DRAWS
from cutline.version import __version__


def _input(record: Record, setting: Setting, lang: str) -> list[str]:
    name = source_name(record)
    columns = {role: c for role, c in setting.origin.columns.items() if ":" not in role}
    sentences = [METHODS.say("file" if name else "rows", lang, name=name, **record)]
    if "label" in columns:
        sentences.append(METHODS.say("label", lang, column=columns["label"]))
    if "classes" in record:
        sentences.append(METHODS.say("classes", lang, classes=record["classes"]))
    else:
        sentences.append(METHODS.say("positive", lang, **record))
    if setting.dropped:
        sentences.append(METHODS.say("dropped", lang, **record))
    for role in setting.sampling.roles:
        named = f' ("{columns[role]}")' if role in columns else ""
        sentences.append(METHODS.say(f"{role}", lang, column=named))
    if setting.prevalence is not None:
        sentences.append(METHODS.say("prevalence", lang, prevalence=setting.prevalence))
    if setting.costs:
        costs = [
            f'{cell.upper()} "{columns[f"{cell}_cost"]}"'
            if f"{cell}_cost" in columns
            else f"{cell.upper()} {formats.exact(amount)}"
            for cell, amount in zip(CELLS, setting.costs, strict=True)
            if amount or f"{cell}_cost" in columns
        ]
        is_unnamed = bool(setting.cost_range) and not any(
            role.endswith("_cost") for role in columns
        )
        costs += [METHODS.say("by_row", lang)] * is_unnamed
        sentences.append(METHODS.say("costs", lang, costs=costs or ["0"]))
    return sentences


def _decision(name: str, record: Record, lang: str) -> str:
    if "classes" in record:
        is_scored = "roc_auc_macro" in record["metrics"] and "prediction" not in record["columns"]
        return METHODS.say("highest" if is_scored else "as_given", lang)
    record = {**record, "columns": {"score": name or None}}
    if record["threshold"] is not None:
        return METHODS.say("threshold", lang, condition=condition(record, lang))
    if record["confusion"]:
        return METHODS.say("as_given", lang)
    return METHODS.say("no_threshold", lang, name=name or SUMMARY.say("score", lang))


def choice_sentences(choice: Record, lang: str) -> list[str]:
    """How a threshold was chosen, from the record of a `Choice`."""
    goal, guarantee = choice["goal"], choice["guarantee"]
    sentences = [METHODS.say("chosen", lang), METHODS.say(goal["direction"], lang, **goal)]
    if choice["requirements"]:
        key = "guaranteed" if guarantee else "required"
        sentences.append(METHODS.say(key, lang, **choice, **guarantee or {}))
    return sentences


def _intervals(record: Record, shown: Mapping[str, Record], lang: str) -> str:
    by_method: dict[str, list[str]] = {}
    for name, estimate in shown.items():
        method = estimate["method"]
        label = re.sub(r", (.+)", r" (\1)", metric_label(name, lang))  # commas part the list
        by_method.setdefault(method, []).append(label)
    ways = [
        METHODS.say(
            "way",
            lang,
            way=METHODS.say(f"by.{method}", lang, draws=DRAWS)
            if f"by.{method}" in METHODS
            else method,
            metrics=labels,
        )
        for method, labels in by_method.items()
        if method not in ("undefined", "infinite", "given")
    ]
    return METHODS.say("intervals", lang, ways="; ".join(ways), **record)


def methods_paragraph(
    content: ReportContent,
    shown: Mapping[str, Record],
    setting: Setting,
    in_engine: bool,
    lang: str,
) -> str:
    """`shown` holds the estimates on the page."""
    first = next(iter(content.models.values()))
    sentences = _input(first, setting, lang)
    sentences += [_decision(name, record, lang) for name, record in content.models.items()]
    sentences += [*content.how_set, _intervals(first, shown, lang), *content.how_tested]
    if first.get("slices"):
        sentences.append(METHODS.say("slices", lang, columns=list(first["slices"][0]["key"])))
    sentences += [METHODS.say("engine", lang)] * in_engine
    sentences.append(METHODS.say("software", lang, version=__version__, seed=setting.seed))
    return " ".join(sentences)
