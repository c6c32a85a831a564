"""A sample at one threshold: any metric's value and interval."""

from collections.abc import Sequence

import numpy as np

from cutline.common.errors import InputError, unknown_name
from cutline.common.lazy import lazy
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric, Metric, OperatingPoint
from cutline.metrics.values import (
    NO_THRESHOLD,
    applicable,
    reductions_for,
    require_applies,
    threshold_free_value,
    totals_of,
)
from cutline.ranking.confusion import Confusion, Tally
from cutline.ranking.sample import Sample
from cutline.ranking.scale import Number
from cutline.ranking.setting import Setting
from cutline.rules.operating_points import point_estimate, point_value
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.curve_intervals import curve_estimate
from cutline.uncertainty.delong import PLACEMENTS
from cutline.uncertainty.estimate import Estimate

METHODS = ("wilson", "exact", "delong", "bootstrap")


class Scorecard:
    """`promised` is None unless the threshold was chosen on these rows, which flatters them.

    It then lists the requirements that the choice guaranteed.
    """

    def __init__(
        self, sample: Sample, threshold: Number | None, promised: tuple[str, ...] | None = None
    ) -> None:
        self.sample, self.setting, self.threshold = sample, sample.setting, threshold
        self.has_decisions = threshold is not None or sample.decisions is not None
        self.promised = promised

    @classmethod
    def chosen(cls, sample: Sample, threshold: Number, promised: tuple[str, ...]) -> "Scorecard":
        """At a threshold that these rows chose. The sample remembers it, for `at`."""
        sample.cache["chosen", threshold] = True
        return cls(sample, threshold, promised)

    def at(self, threshold: Number) -> "Scorecard":
        return Scorecard(
            self.sample, threshold, () if ("chosen", threshold) in self.sample.cache else None
        )

    def of_part(self, part: Sample) -> "Scorecard":
        """A slice at the same threshold. No guarantee speaks for a slice."""
        return Scorecard(part, self.threshold, None if self.promised is None else ())

    @lazy
    def tally(self) -> Tally:
        tally = self.sample.tally(self.threshold)
        if tally is None:
            raise InputError(f"Counts need a threshold. {NO_THRESHOLD}")
        return tally

    @lazy
    def confusion(self) -> Confusion:
        """The counts as observed, whatever the prevalence of real use."""
        if self.setting.class_weights is None:
            return Confusion(*self.tally.mass.tolist())
        observed = self.tally.mass / (self.setting.class_weights * 2)
        rows = self.tally.sums["rows"]
        return Confusion(*(rows if np.allclose(observed, rows, 1e-9, 0) else observed).tolist())

    @property
    def prevalence(self) -> float | None:
        """The positive rate that the metrics are for, where it is not the rows' own."""
        if self.setting.class_weights is None:
            return self.setting.prevalence
        positives, negatives = self.sample.ranking.class_mass
        return positives / (positives + negatives)

    @lazy
    def metrics(self) -> list[Metric]:
        return applicable(self.sample, self.has_decisions)

    def value(self, metric: Metric) -> float:
        require_applies(metric, self.sample, self.has_decisions)
        if isinstance(metric, CountMetric):
            return float(metric(self.setting.confusion(self.tally)))
        if isinstance(metric, OperatingPoint):
            return point_value(metric, self.sample)
        assert isinstance(metric, CurveMetric | LossMetric)
        if self.sample.ranking.rows is None:
            self.prepare([*self.metrics, metric])  # in an engine, every pass is a scan
        return threshold_free_value(metric, self.sample)

    def prepare(self, metrics: Sequence[Metric]) -> None:
        """Gather the sums for these metrics and their intervals in one pass."""
        wanted = reductions_for(self.sample, metrics)
        has_auc = any(isinstance(metric, CurveMetric) and metric.of_auc for metric in metrics)
        if has_auc and all(self.sample.ranking.class_mass):
            wanted |= PLACEMENTS
        totals_of(self.sample, wanted)

    def estimates(
        self,
        metrics: Sequence[Metric],
        method: str | None = None,
        resamples: int = DRAWS,
    ) -> dict[str, Estimate]:
        for metric in metrics:
            require_applies(metric, self.sample, self.has_decisions)
            check_method(metric, method)
        found: dict[str, Estimate] = {}
        level = self.setting.confidence, self.setting.for_verdict
        if others := [each for each in metrics if isinstance(each, CurveMetric | LossMetric)]:
            if method != "bootstrap":
                self.prepare(others if self.sample.ranking.rows else [*self.metrics, *others])
            for metric in others:
                key = (metric.name, method, resamples, *level)
                if key not in self.sample.cache:
                    self.sample.cache[key] = curve_estimate(metric, self.sample, method, resamples)
                found[metric.name] = self.sample.cache[key]
        for point in (each for each in metrics if isinstance(each, OperatingPoint)):
            key = (point.name, None, resamples, *level)
            if key not in self.sample.cache:
                self.sample.cache[key] = point_estimate(point, self.sample, resamples)
            found[point.name] = self.sample.cache[key]
        if counted := [each for each in metrics if isinstance(each, CountMetric)]:
            bounds = count_bounds(counted, self.tally[None], self.setting, method, resamples)
            found |= {m.name: b.estimates()[0] for m, b in zip(counted, bounds, strict=True)}
        return {metric.name: found[metric.name] for metric in metrics}

    @lazy
    def summary(self) -> dict[str, Estimate]:
        """Every metric that applies, by its default method."""
        return self.estimates(self.metrics)

    def with_setting(self, setting: Setting) -> "Scorecard":
        """For intervals at another level."""
        return Scorecard(self.sample.with_setting(setting), self.threshold, self.promised)


def check_method(metric: Metric, method: str | None) -> None:
    if method is not None and isinstance(metric, OperatingPoint):
        raise InputError(
            f"{metric.name} has one method, which resamples its threshold. Leave it out."
        )
    if method is None or method == "bootstrap":
        return
    if method not in METHODS:
        raise unknown_name("interval method", method, METHODS)
    if method == "delong":
        fits, meant_for = (
            isinstance(metric, CurveMetric) and bool(metric.of_auc),
            "roc_auc and gini",
        )
    else:
        fits = isinstance(metric, CountMetric) and metric.share is not None
        meant_for = "proportions such as recall"
    if not fits:
        raise InputError(
            f"method={method!r} is for {meant_for}, not for {metric.name}. "
            "Use method='bootstrap', or leave the method out."
        )
