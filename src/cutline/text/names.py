"""What metrics, requirements, columns and slices are called."""

import errno
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cutline.text.band_name import BandName
from cutline.text.column_phrases import COLUMN_NAMES
from cutline.text.formats import joined, listing
from cutline.text.interval_phrases import KOREAN_INTERVAL_METHODS
from cutline.text.metric_phrases import METRIC_NAMES
from cutline.text.presentation import in_style, is_clinical
from cutline.text.system_phrases import SYSTEM_ERRORS
from cutline.text.templates import fill

_SUFFIXED = re.compile(r"(.+)_(macro|micro|weighted)")
_WITH_NUMBER = {
    "f_beta": re.compile(r"f([0-9.e+-]+)"),
    "top_k": re.compile(r"top_([0-9]+)_accuracy"),
}
_PROPER = re.compile(r"\w+'s|[A-Z][A-Z0-9-]|Matthews|Jaccard|Brier|Gini|Hand|Hamming")
_EPONYMS = {
    name.lower(): name
    for name in ("Cochran", "DeLong", "McNemar", "Newcombe", "Pearson", "Wald", "Wilson")
}
_POINT = re.compile(r"(.+)@(.+)=(.+)")
_REQUIREMENT = re.compile(r"(.+) ([<>]=?) (.+)")
_PARTIAL = re.compile(r"(partial_auc(?:_standardized)?)(?:\((\w+)=(.+)\.\.(.+)\))?")

# The proportions, and the ratios from zero to infinity. A test holds both to the catalogue.
_SHARES = frozenset(
    {
        *(
            "accuracy",
            "error_rate",
            "balanced_accuracy",
            "precision",
            "recall",
            "specificity",
            "npv",
        ),
        *("fpr", "fnr", "fdr", "false_omission_rate", "prevalence", "flag_rate", "review_rate"),
        *("jaccard", "share", "positive_share"),
    }
)
_RATIOS = frozenset(
    {"lr_positive", "lr_negative", "diagnostic_odds_ratio", "lift", "likelihood_ratio"}
)


def _measured(name: str) -> str:
    """The metric within an average or an operating point."""
    averaged = _SUFFIXED.fullmatch(name)
    return averaged[1] if averaged else name.partition("@")[0]


def is_share(name: str) -> bool:
    return _measured(name) in _SHARES


def is_ratio(name: str) -> bool:
    return _measured(name) in _RATIOS


def _metric(key: str, lang: str, **values: object) -> str:
    return fill(in_style(key, METRIC_NAMES), lang, {"metric": prose_label}, **values)


def _phrase(name: str, suffix: str, lang: str) -> str | None:
    if point := _POINT.fullmatch(name):
        measured = metric_label(point[1], lang) if not suffix else prose_label(point[1], lang)
        values = {"measured": measured, "constraint": point[2], "level": point[3]}
        return _metric(f"at_point{suffix}", lang, **values)
    if partial := _PARTIAL.fullmatch(name):
        axis = _metric(f"{partial[2] or 'specificity'}.short", lang)
        return _metric(
            f"{partial[1]}{suffix}",
            lang,
            detail=f"{axis} {partial[3] or 0.9}-{partial[4] or 1}",
        )
    if name + suffix in METRIC_NAMES:
        return _metric(f"{name}{suffix}", lang)
    for family, pattern in _WITH_NUMBER.items():
        if (match := pattern.fullmatch(name)) and family + suffix in METRIC_NAMES:
            return _metric(f"{family}{suffix}", lang, detail=match[1])
    return None


def metric_label(name: str, lang: str) -> str:
    if averaged := _SUFFIXED.fullmatch(name):
        return _metric(f"{averaged[2]}", lang, metric=_phrase(averaged[1], "", lang) or averaged[1])
    return _phrase(name, "", lang) or name


def metric_meaning(name: str, lang: str, of_labels: bool = False) -> str:
    """One line that explains the metric."""
    averaged = _SUFFIXED.fullmatch(name)
    if averaged and of_labels:
        return _metric(f"{averaged[2]}.labels.means", lang)
    return _phrase(averaged[2] if averaged else name, ".means", lang) or ""


def column_label(name: str, lang: str) -> str:
    """A narrow heading. In English, metrics keep the names by which they are asked for."""
    if name in COLUMN_NAMES:
        return fill(in_style(name, COLUMN_NAMES), lang, {})
    if is_clinical() and f"{name}.narrow" in METRIC_NAMES:
        return _metric(f"{name}.narrow", lang)
    if lang != "en":
        return _short_label(name, lang)
    return prose_label(name, lang) if is_clinical() and metric_label(name, lang) != name else name


def column_heading(name: str, lang: str) -> str:
    """At the head of a column, which a journal begins with a capital. Its `n` stays a symbol."""
    label = column_label(name, lang)
    return label[0].upper() + label[1:] if is_clinical() and len(label) > 1 else label


def _short_label(name: str, lang: str) -> str:
    if averaged := _SUFFIXED.fullmatch(name):
        return _metric(f"{averaged[2]}.short", lang, metric=averaged[1])
    is_long = f"{name}.short" in METRIC_NAMES
    return _metric(f"{name}.short", lang) if is_long else metric_label(name, lang)


def undefined_reason(reason: str, lang: str) -> str:
    return column_label(f"reason.{reason}", lang)


def interval_method_label(method: str, lang: str) -> str:
    if lang == "en":
        spelled = re.sub("[a-z]+", lambda word: _EPONYMS.get(word[0], word[0]), method)
        return spelled if is_clinical() else method
    return joined(KOREAN_INTERVAL_METHODS.get(part, part) for part in method.split(", "))


def prose_label(name: str, lang: str) -> str:
    """The metric's name in the middle of a sentence."""
    label = column_label(name, lang) if name in COLUMN_NAMES else _short_label(name, lang)
    return label if _PROPER.match(label) else label[:1].lower() + label[1:]


def metric_names(names: Iterable[str], lang: str) -> str:
    return joined(column_label(name, lang) for name in names)


def requirement_label(
    requirement: object, lang: str, named: Callable[[str, str], str] = column_label
) -> str:
    """`precision >= 0.9` as it is stored, or in Korean `정밀도 >= 0.9`."""
    parts = _REQUIREMENT.fullmatch(str(requirement))
    if parts is None:
        return str(requirement)
    target = parts[3].replace("baseline", column_label("baseline_model", lang))
    return f"{named(parts[1], lang)} {parts[2]} {target}"


def requirement_labels(requirements: Iterable[object], lang: str) -> str:
    return joined(requirement_label(each, lang) for each in requirements)


def flagged_at_infinity(threshold: float | str, comparison: str) -> str | None:
    """An infinite threshold flags "all" finite scores or "none", which a sentence says in words."""
    threshold = float(threshold)  # JSON holds an infinity as text
    if not math.isinf(threshold):
        return None
    return "none" if (threshold > 0) == comparison.startswith(">") else "all"


def system_cause(error: OSError, lang: str) -> str:
    name = errno.errorcode.get(error.errno or 0, "other")
    phrase = SYSTEM_ERRORS.get(name, SYSTEM_ERRORS["other"])
    return fill(phrase, lang, {}, cause=error.strerror or error)


def listing_in(items: Iterable[object], lang: str) -> str:
    return listing(items, lang=lang)


def either_in(items: Iterable[object], lang: str) -> str:
    return (" or " if lang == "en" else " 또는 ").join(map(str, items))


def key_value(value: Any, lang: str) -> str:
    if isinstance(value, BandName):
        return value.say(lang)
    return column_label("missing", lang) if value is None else str(value)


def key_label(key: Mapping[str, Any], lang: str) -> str:
    return ", ".join(f"{name}={key_value(value, lang)}" for name, value in key.items())


def period_label(key: object, lang: str) -> str:
    """In a Korean sentence, a bare number does not read as a period."""
    return f"기간 {key}" if lang == "ko" and isinstance(key, int) else str(key)
