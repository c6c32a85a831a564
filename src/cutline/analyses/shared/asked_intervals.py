"""The interval methods that a summary asks for, and the fractions that it prints.

They change what is reported and never a verdict: findings, checks and choices keep their own tests.
"""

from collections.abc import Sequence
from typing import Any

from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.metrics.definition import (
    CalibrationMetric,
    CountMetric,
    CurveMetric,
    Metric,
    OperatingPoint,
)
from cutline.ranking.confusion import Tally
from cutline.ranking.setting import Setting
from cutline.text.presentation import is_clinical, presented
from cutline.uncertainty.count_intervals import MetricBounds, count_bounds


def _is_share_of_rows(metric: Metric, setting: Setting) -> bool:
    """A stated prevalence reweighs the classes, which leaves only the shares within one class."""
    if not (isinstance(metric, CountMetric) and metric.share):
        return False
    return metric.within_one_class or not (setting.prevalence or setting.class_weights)


def asked_method(metric: Metric, setting: Setting) -> str | None:
    """The one that suits this metric, or None where its default stands."""
    asked = presented()
    if not asked.intervals or isinstance(metric, OperatingPoint | CalibrationMetric):
        return None
    if "exact" in asked.intervals:
        _require_binomial(setting)
    suited = ["exact", "wilson"] * _is_share_of_rows(metric, setting)
    suited += ["delong"] * bool(isinstance(metric, CurveMetric) and metric.of_auc)
    method = next(filter(asked.intervals.__contains__, [*suited, "bootstrap"]), None)
    if method and asked.served is not None:
        asked.served.add(method)
    return method


def _require_binomial(setting: Setting) -> None:
    sampling = setting.sampling
    roles = [role for role in sampling.given.roles if role != "count"]
    for design in ["partly_labelled"] * sampling.partly_labelled + roles:
        named = SCORECARD_ERRORS.say(f"design.{design}")
        raise InputError(SCORECARD_ERRORS.say("not_binomial", design=named))


def asked_bounds(
    metrics: Sequence[CountMetric], tally: Tally, setting: Setting
) -> list[MetricBounds]:
    """As `count_bounds`, each metric by the method that was asked for."""
    methods = [asked_method(each, setting) for each in metrics]
    found: dict[int, MetricBounds] = {}
    for method in dict.fromkeys(methods):
        places = [at for at, own in enumerate(methods) if own == method]
        bounds = count_bounds([metrics[at] for at in places], tally, setting, method)
        found |= dict(zip(places, bounds, strict=True))
    return [found[at] for at in range(len(metrics))]


def explanation(name: str, setting: Setting) -> dict[str, Any]:
    """What an estimate's record gains where tables explain themselves."""
    return {"metric": name, "level": setting.confidence} if presented().explains else {}


def fraction(metric: Metric, rows: Array, setting: Setting) -> dict[str, Any]:
    """For the clinical style: the two numbers of rows whose ratio the figure is, if it is one."""
    if not (is_clinical() and presented().explains and _is_share_of_rows(metric, setting)):
        return {}
    if setting.sampling.weighted:  # as partly labelled rows are too
        return {}
    assert isinstance(metric, CountMetric)
    assert metric.share is not None
    hits, misses = (sum(int(rows[cell]) for cell in cells) for cells in metric.share)
    return {"fraction": (hits, hits + misses)}
