"""Which options cannot change a metric's value, and so are refused beside its name."""

import re
from functools import lru_cache

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.metrics.at_threshold import cost
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, Metric, OperatingPoint
from cutline.metrics.korean_names import english_name
from cutline.metrics.metric_error_phrases import ERRORS
from cutline.ranking.confusion import CELLS

OF_CLASSES = re.compile(
    r"^top_?\d+_|_(macro|micro|weighted|samples|ovo|ovr|hand_till|linear|quadratic)$", re.I
)
_OF_LABELS = {
    "subset_accuracy": "accuracy",
    "exact_match": "accuracy",
    "hamming_loss": "error_rate",
}
_OF_THRESHOLD = ("threshold", "exclusive")
_OF_INTERVALS = ("cluster", "time", "strata", "confidence", "seed")


def base_metric(name: str) -> Metric:
    """The binary metric behind any name: `f1` for `f1_macro`, `accuracy` for `top_2_accuracy`."""
    if not isinstance(name, str):
        return find_metric(name)
    english = english_name(name)
    return find_metric(_OF_LABELS.get(english) or OF_CLASSES.sub("", english))


def idle_options(name: str, stated: Record) -> list[str]:
    """Those of `stated` that the metric never reads.

    Facts about the rows, such as `positive` and `prevalence`, are never among them: the value is
    the one for those facts, even where others would give the same.
    """
    unread = _unread_by(name) if isinstance(name, str) else ()
    idle = [each for each in stated if each in unread and _is_set(each, stated[each])]
    if stated.get("partly_labelled"):  # where strata say which rows got a label
        return [each for each in idle if each != "strata"]
    return idle


def refuse_idle_options(name: str, stated: Record) -> None:
    for option in idle_options(name, stated):
        fault = "idle_threshold" if option in _OF_THRESHOLD else "idle_interval_option"
        fault = "idle_cost" if option in COST_OPTIONS else fault
        raise InputError(ERRORS.say(fault, option=option, name=name))


@lru_cache(256)
def _unread_by(name: str) -> frozenset[str]:
    if english_name(name) in CELLS:
        return frozenset((*COST_OPTIONS, *_OF_INTERVALS))
    try:
        base = base_metric(name)
    except InputError:
        return frozenset()  # only the rows tell which names to suggest
    is_top = english_name(name).lower().startswith("top")
    parts = (base.measured, base.constraint) if isinstance(base, OperatingPoint) else (base,)
    return frozenset(
        _OF_INTERVALS
        + (() if isinstance(base, CountMetric) and not is_top else _OF_THRESHOLD)
        + (() if cost in parts else COST_OPTIONS)
    )


def _is_set(option: str, value: object) -> bool:
    default = InputOptions.declared[option].default
    return value is not None and not (np.isscalar(value) and value == default)
