"""What metrics, columns and slices are called."""

import re
from collections.abc import Mapping
from typing import Any

from cutline.text.phrases import say, topic

_SUFFIXED = re.compile(r"(.+)_(macro|micro|weighted)")
_WITH_NUMBER = {
    "f_beta": re.compile(r"f([0-9.e+-]+)"),
    "top_k": re.compile(r"top_([0-9]+)_accuracy"),
}
_PROPER = re.compile(r"\w+'s|[A-Z][A-Z0-9-]|Matthews|Jaccard|Brier|Gini")
_POINT = re.compile(r"(.+)@(.+)=(.+)")
_PARTIAL = re.compile(r"(partial_auc(?:_standardized)?)(?:\((\w+)=(.+)\.\.(.+)\))?")


def _phrase(name: str, suffix: str, lang: str) -> str | None:
    if point := _POINT.fullmatch(name):
        measured = metric_label(point[1], lang) if not suffix else prose_label(point[1], lang)
        values = {"measured": measured, "constraint": point[2], "level": point[3]}
        return say(f"metric.at_point{suffix}", lang, **values)
    if partial := _PARTIAL.fullmatch(name):
        axis = say(f"metric.{partial[2] or 'specificity'}.short", lang)
        return say(
            f"metric.{partial[1]}{suffix}",
            lang,
            detail=f"{axis} {partial[3] or 0.9}-{partial[4] or 1}",
        )
    if name + suffix in topic("metric"):
        return say(f"metric.{name}{suffix}", lang)
    for family, pattern in _WITH_NUMBER.items():
        if (match := pattern.fullmatch(name)) and family + suffix in topic("metric"):
            return say(f"metric.{family}{suffix}", lang, detail=match[1])
    return None


def metric_label(name: str, lang: str) -> str:
    if averaged := _SUFFIXED.fullmatch(name):
        return say(
            f"metric.{averaged[2]}", lang, metric=_phrase(averaged[1], "", lang) or averaged[1]
        )
    return _phrase(name, "", lang) or name


def metric_meaning(name: str, lang: str) -> str:
    """One line that explains the metric."""
    averaged = _SUFFIXED.fullmatch(name)
    return _phrase(averaged[2] if averaged else name, ".means", lang) or ""


def column_label(name: str, lang: str) -> str:
    """A narrow heading. In English, metrics keep the names by which they are asked for."""
    if name in topic("column"):
        return say(f"column.{name}", lang)
    return (
        name
        if lang == "en"
        else say(f"metric.{name}.short", lang)
        if f"{name}.short" in topic("metric")
        else metric_label(name, lang)
    )


def prose_label(name: str, lang: str) -> str:
    """The metric's name in the middle of a sentence."""
    label = (
        say(f"metric.{name}.short", lang)
        if f"{name}.short" in topic("metric")
        else metric_label(name, lang)
    )
    return label if _PROPER.match(label) else label[:1].lower() + label[1:]


def key_value(value: Any, lang: str) -> str:
    return say("summary.missing", lang) if value is None else str(value)


def key_label(key: Mapping[str, Any], lang: str) -> str:
    return ", ".join(f"{name}={key_value(value, lang)}" for name, value in key.items())
