"""Finding a metric by its name or alias."""

import copyreg
import re
from collections.abc import Callable, Iterable

from cutline.common.errors import InputError, unknown_name
from cutline.metrics.at_operating_point import operating_point
from cutline.metrics.at_threshold import AT_THRESHOLD, f_beta, review_rate
from cutline.metrics.definition import (
    CalibrationMetric,
    CountMetric,
    CurveMetric,
    LossMetric,
    Metric,
    OperatingPoint,
)
from cutline.metrics.korean_names import english_name, has_hangul
from cutline.metrics.metric_error_phrases import ERRORS
from cutline.metrics.of_calibration import OF_CALIBRATION
from cutline.metrics.over_thresholds import OVER_THRESHOLDS, partial_auc
from cutline.ranking.confusion import CELLS
from cutline.text.names import prose_label

CATALOGUE: tuple[Metric, ...] = (*AT_THRESHOLD, review_rate, *OVER_THRESHOLDS)

NAMED = (*CATALOGUE, *OF_CALIBRATION)  # with those that no summary includes

_BY_NAME = {name: metric for metric in NAMED for name in (metric.name, *metric.aliases)}
_OF_THE_CURVE = ("ici", "e50", "e90", "emax", "ece")  # only a calibration gives these
_NUMBER = r"([0-9]{0,9}\.?[0-9]{1,12})"
_F_BETA = re.compile(rf"f_?{_NUMBER}")
_RANGE = re.compile(rf"(\w+)\((\w+)=(?:{_NUMBER}\.\.)?{_NUMBER}\)")


def find_metric(name: str) -> Metric:
    """Also `f3`, `partial_auc(max_fpr=0.2)`, `recall@precision=0.9`, and Korean names."""
    if not isinstance(name, str):
        raise InputError(ERRORS.say("name_not_text", name=name))
    if found := _BY_NAME.get(name.strip().lower()):
        return found
    english = english_name(name)
    if "@" in english:
        measured, _, rest = english.partition("@")
        constraint, has_level, level = rest.partition("=")
        if not has_level or "@" in rest or any(mark in rest for mark in "<>"):
            raise InputError(ERRORS.say("unreadable_point", name=name))
        return operating_point(
            find_metric(measured), find_metric(constraint), level.replace(" ", "")
        )
    head, bracket, tail = english.strip().lower().partition("(")
    key = re.sub(r"[\s-]+", "_", head.strip()) + bracket + tail.replace(" ", "")
    if key in _BY_NAME:
        return _BY_NAME[key]
    if (match := _F_BETA.fullmatch(key)) and float(match[1]) > 0:
        return f_beta(float(match[1]))
    match = _RANGE.fullmatch(key)
    if match and (base := _BY_NAME.get(match[1])) and base.family.startswith("partial_auc"):
        return _ranged(match[2], match[3], float(match[4]), base.family != "partial_auc")
    base_name, _, average = key.rpartition("_")
    if average in ("macro", "micro", "weighted") and base_name in _BY_NAME:
        raise InputError(ERRORS.say("average_for_metric", name=key, base=base_name))
    if key in CELLS:
        raise InputError(ERRORS.say("count_for_metric", cell=key))
    if key in _OF_THE_CURVE:
        raise InputError(ERRORS.say("curve_figure_for_metric", name=key.upper()))
    raise unknown_name("metric", name, spelled_like(name, _BY_NAME), most=14)


def spelled_like(asked: str, names: Iterable[str]) -> Iterable[str]:
    """The names to offer for one that is not known: in Korean, if that is how it was typed."""
    if not has_hangul(asked):
        return names
    return filter(has_hangul, (prose_label(each, "ko") for each in names))


def _ranged(axis: str, start: str | None, end: float, standardized: bool) -> Metric:
    if axis == "max_fpr" and start is None:
        return partial_auc("specificity", round(1 - end, 15), 1, standardized=standardized)
    if axis not in ("specificity", "sensitivity") or start is None:
        raise InputError(ERRORS.say("partial_range_form"))
    return partial_auc(axis, float(start), end, standardized=standardized)


def _by_name(metric: Metric) -> tuple[Callable[[str], Metric], tuple[str]]:
    return find_metric, (metric.name,)


# Formulas cannot be pickled, so a metric travels to another process by name.
for _kind in (CalibrationMetric, CountMetric, CurveMetric, LossMetric, OperatingPoint):
    copyreg.pickle(_kind, _by_name)
