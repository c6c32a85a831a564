"""Two classes under one policy: any metric's value and interval."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Self, get_args

import numpy as np

from cutline.analyses.shared.asked_intervals import asked_method, explanation, fraction
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.analyses.shared.worst_case import dropped_reach, gap_reach, over_gaps, without_gaps
from cutline.common.errors import InputError, unknown_name
from cutline.common.lazy import lazy
from cutline.common.types import Array, Number, Record
from cutline.data.grouping import Grouping
from cutline.metrics.baselines import baselines
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import (
    CalibrationMetric,
    CountMetric,
    CurveMetric,
    LossMetric,
    Metric,
    OperatingPoint,
)
from cutline.metrics.values import (
    applicable,
    reductions_for,
    require_applies,
    threshold_free_value,
    totals_of,
)
from cutline.ranking.confusion import FN, Confusion, Tally
from cutline.ranking.policy import Policy, ThresholdPolicy
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.ranking.zones import View
from cutline.rules.operating_points import point_estimate, point_threshold, point_value
from cutline.text.presentation import IntervalMethod, presented
from cutline.uncertainty.calibration_intervals import calibration_estimate, calibration_value
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.curve_intervals import curve_estimate
from cutline.uncertainty.delong import PLACEMENTS
from cutline.uncertainty.dropped_bounds import are_concentrated
from cutline.uncertainty.estimate import UNDEFINED, Estimate

_METHODS = get_args(IntervalMethod)
# For each empty margin, a table in which it alone is empty.
_EMPTY = {
    "no_positives": (0, 1, 0, 1),
    "no_negatives": (1, 0, 1, 0),
    "none_flagged": (0, 0, 1, 1),
    "all_flagged": (1, 1, 0, 0),
}


class BinaryScorecard(Scorecard):
    """`promised` is None unless the threshold was chosen on these rows, which flatters them.

    It then lists the requirements that the choice guaranteed.
    """

    thresholds_chosen = 1  # on these rows, if any were

    def __init__(
        self, sample: Sample, policy: Policy | None, promised: tuple[str, ...] | None = None
    ) -> None:
        self.sample, self.policy, self.promised = sample, policy, promised
        self.classes = sample.setting.classes[::-1]
        self.setting = policy.priced(sample.setting) if policy else sample.setting
        self.threshold = policy.threshold if policy else None
        self.has_decisions, self.reviews = policy is not None, bool(policy and policy.reviews)
        self._tallies: dict[View, Tally] = {}

    @classmethod
    def chosen(cls, sample: Sample, threshold: Number, promised: tuple[str, ...]) -> Self:
        """At a threshold that these rows chose. The sample remembers it, for `at`."""
        sample.cache["chosen", threshold] = True
        return cls(sample, ThresholdPolicy(threshold), promised)

    def at(self, threshold: Number) -> "BinaryScorecard":
        promised = () if ("chosen", threshold) in self.sample.cache else None
        return BinaryScorecard(self.sample, ThresholdPolicy(threshold), promised)

    def with_setting(self, setting: Setting) -> Self:
        return type(self)(self.sample.with_setting(setting), self.policy, self.promised)

    def parts(self, grouping: Grouping) -> list[Self]:
        promised = None if self.promised is None else ()  # no guarantee speaks for a slice
        return [type(self)(part, self.policy, promised) for part in self.sample.parts(grouping)]

    @property
    def rows(self) -> int:
        return self.sample.ranking.size + self.setting.unlabelled

    @lazy
    def tally(self) -> Tally:
        if self.policy is None:
            raise InputError(SCORECARD_ERRORS.say("counts_need_threshold"))
        return self.policy.tally(self.sample)

    def tally_in(self, view: View) -> Tally:
        """The counts that a metric of this view reads. With no review zone, they are all alike."""
        if not self.reviews or view is View.OUTCOMES:
            return self.tally
        if view not in self._tallies:
            assert self.policy is not None
            self._tallies[view] = self.policy.tally(self.sample, view)
        return self._tallies[view]

    def by_view(self, metrics: Sequence[CountMetric]) -> dict[View, list[CountMetric]]:
        """The metrics, grouped so that those which read the same counts are computed together."""
        groups: dict[View, list[CountMetric]] = {}
        for metric in metrics:
            groups.setdefault(metric.view if self.reviews else View.OUTCOMES, []).append(metric)
        return groups

    @lazy
    def confusion(self) -> Confusion:
        """As observed, whatever the prevalence of real use. A reviewed row is decided rightly."""
        if self.setting.class_weights is None:
            return Confusion(*self.tally.mass.tolist())
        observed = self.tally.mass / (self.setting.class_weights * 2)
        rows = self.tally.sums["rows"]
        return Confusion(*(rows if np.allclose(observed, rows, 1e-9, 0) else observed).tolist())

    @property
    def known_confusion(self) -> Confusion:
        """With NaN on a side that holds a range with no label, which `confusion` leaves out."""
        if self.tally.in_gaps is None:
            return self.confusion
        cells = list(self.confusion.to_dict().values())
        return Confusion(*np.where(np.isnan(self.tally.known_mass), np.nan, cells).tolist())

    @property
    def matrix(self) -> Array:
        return np.array(self.known_confusion)

    def counts(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            **self.labelled(),
            "positives": self.sample.ranking.class_rows[0],
            "confusion": self.known_confusion.to_dict() if self.has_decisions else None,
        }

    @property
    def prevalence(self) -> float | None:
        """The positive rate that the metrics are for, where it is not the rows' own."""
        if self.setting.class_weights is None:
            return self.setting.prevalence
        positives, negatives = self.sample.ranking.class_mass
        return positives / (positives + negatives)

    @lazy
    def metrics(self) -> list[Metric]:
        return applicable(self.sample, self.has_decisions, self.reviews)

    def find_metric(self, name: str) -> Metric:
        return find_metric(name)

    def value(self, metric: Metric) -> float:
        require_applies(metric, self.sample, self.has_decisions, self.reviews)
        if isinstance(metric, CountMetric):
            return float(metric(self.setting.confusion(self.tally_in(metric.view))))
        if isinstance(metric, CalibrationMetric):
            return calibration_value(metric, self.sample)
        if self._has_only_bounds(metric):
            return math.nan
        if isinstance(metric, OperatingPoint):
            return point_value(metric, self.sample)
        assert isinstance(metric, CurveMetric | LossMetric)
        if not self.sample.ranking.is_in_memory:
            self.prepare([*self.metrics, metric])  # beyond memory, every pass is a scan
        return threshold_free_value(metric, self.sample)

    def _has_only_bounds(self, metric: Metric) -> bool:
        """For a metric of no threshold: whether it depends on ranges that have no label."""
        if self.sample.ranking.gap_rows is None or isinstance(metric, CalibrationMetric):
            return False
        if isinstance(metric, OperatingPoint) and metric.constraint.needs_no_label:
            return math.isnan(point_value(metric, self.sample))
        return True

    def extremes(self, metric: Metric) -> tuple[float, float]:
        if isinstance(metric, CountMetric):
            low, high = metric.extremes(self.setting.confusion(self.tally_in(metric.view)))
            return float(low), float(high)
        if not self._has_only_bounds(metric):
            return super().extremes(metric)
        value, (down, up) = self._among_labelled(metric).value, gap_reach(metric, self.sample)
        ends = Estimate.bounded(value - down, value + up, metric.bounds)
        return ends.low, ends.high

    def _among_labelled(
        self, metric: Metric, method: str | None = None, resamples: int = DRAWS
    ) -> Estimate:
        """A metric of no threshold, without the ranges that have no label."""
        if not self.sample.ranking.size:
            return UNDEFINED
        if isinstance(metric, CalibrationMetric):
            return calibration_estimate(metric, self.sample)
        if isinstance(metric, OperatingPoint):
            return point_estimate(metric, without_gaps(self.sample), resamples)
        assert isinstance(metric, CurveMetric | LossMetric)
        return curve_estimate(metric, self.sample, method, resamples)

    def _of_no_threshold(self, metric: Metric, method: str | None, resamples: int) -> Estimate:
        if self._has_only_bounds(metric):
            return over_gaps(metric, self.sample, self._among_labelled(metric, method, resamples))
        if isinstance(metric, OperatingPoint) and self.sample.ranking.gap_rows:
            card = self.at(point_threshold(metric, self.sample))
            return card.estimates([metric.measured], None, resamples)[metric.measured.name]
        return self._among_labelled(metric, method, resamples)

    def prepare(self, metrics: Sequence[Metric]) -> None:
        """Gather the sums for these metrics and their intervals in one pass."""
        if not self.sample.ranking.size:
            return
        wanted = reductions_for(self.sample, metrics)
        has_auc = any(isinstance(metric, CurveMetric) and metric.of_auc for metric in metrics)
        if has_auc and all(self.sample.ranking.class_mass):
            wanted |= PLACEMENTS
        totals_of(self.sample, wanted)

    def estimates(
        self, metrics: Sequence[Metric], method: str | None = None, resamples: int = DRAWS
    ) -> dict[str, Estimate]:
        for metric in metrics:
            require_applies(metric, self.sample, self.has_decisions, self.reviews)
            _check_method(metric, method)
        sample, found = self.sample, {}
        of_curve = [each for each in metrics if isinstance(each, CurveMetric | LossMetric)]
        if of_curve and method != "bootstrap":
            self.prepare(of_curve if sample.ranking.is_in_memory else [*self.metrics, *of_curve])
        for metric in metrics:
            key = (
                metric.name,
                method,
                resamples,
                self.setting.confidence,
                self.setting.for_verdict,
            )
            if key not in sample.cache and not isinstance(metric, CountMetric):
                sample.cache[key] = self._of_no_threshold(metric, method, resamples)
            found[metric.name] = sample.cache.get(key, UNDEFINED)
        if not sample.ranking.is_in_memory:  # those of many slices would outgrow the budget
            sample.cache.pop("draws", None)
        for view, counted in self.by_view(
            [m for m in metrics if isinstance(m, CountMetric)]
        ).items():
            tally = self.tally_in(view)[None]
            bounds = count_bounds(counted, tally, self.setting, method, resamples)
            found |= {m.name: b.estimates()[0] for m, b in zip(counted, bounds, strict=True)}
        return found

    @lazy
    def baselines(self) -> dict[str, float]:
        if self.sample.ranking.gap_rows:
            return {}  # they follow from the positive rate, which is unknown
        return baselines(self.sample, self.metrics, self.has_decisions)

    def reported(self, records: Mapping[str, Record]) -> Mapping[str, Record]:
        if not (presented().explains or presented().intervals):
            return records
        found, setting = {}, self.setting
        for name, record in records.items():
            metric = find_metric(name)
            if method := asked_method(metric, setting):
                record = self.estimates([metric], method)[metric.name].to_dict()
            found[name] = {**record, **explanation(name, setting)}
            if isinstance(metric, CountMetric):
                found[name] |= fraction(metric, self.tally_in(metric.view).sums["rows"], setting)
        return found

    def figures(self, estimates: Mapping[str, Estimate]) -> dict[str, Any]:
        found = super().figures(estimates) | {"undefined": self.undefined_reasons(estimates)}
        bounded = [name for name, each in estimates.items() if each.has_only_bounds]
        return found | (
            {"only_bounds": dict.fromkeys(bounded, "unlabelled_range")} if bounded else {}
        )

    def undefined_reasons(self, estimates: Mapping[str, Estimate]) -> dict[str, str]:
        """For each undefined metric, the key of the reason."""
        sides = [1, 1]
        if self.has_decisions:  # a reviewed row is neither flagged nor passed
            flags, not_passes = self.tally_in(View.FLAGS), self.tally_in(View.NOT_PASSES)
            sides = [flags.mass[:FN].sum(), not_passes.mass[FN:].sum()]
        margins = (*self.sample.ranking.class_mass, *sides)
        empty = [reason for reason, margin in zip(_EMPTY, margins, strict=True) if not margin]
        reasons = {}
        for metric in self.metrics:
            if metric.name not in estimates or estimates[metric.name].has_only_bounds:
                continue
            if math.isnan(estimates[metric.name].value):
                causes = [
                    reason
                    for reason in empty
                    if isinstance(metric, CountMetric)
                    and np.isnan(metric(Confusion(*np.array([*_EMPTY[reason], 0.0]))))
                ]
                reason = (causes or empty)[0]
                is_reviewed = self.reviews and reason == "all_flagged"
                reasons[metric.name] = "none_passed" if is_reviewed else reason
                if self.setting.sampling.partly_labelled:
                    reasons[metric.name] = self._among_labels(reasons[metric.name])
        return reasons

    def _among_labels(self, reason: str) -> str:
        """A side of the threshold that has no labelled row may well have others."""
        sides = {"none_flagged": slice(FN), "all_flagged": slice(FN, None)}
        if reason in sides and (every := self.tally_in(View.FLAGS).of_all):
            return "no_label_there" if every.mass[sides[reason]].any() else reason
        return reason

    @lazy
    def dropped_rows_differ(self) -> bool:
        return are_concentrated(self.sample, self.policy)

    def dropped_reach(self, metric: Metric) -> tuple[float, float]:
        return dropped_reach(metric, self.sample, self.policy)


def _check_method(metric: Metric, method: str | None) -> None:
    if method is not None and isinstance(metric, OperatingPoint):
        raise InputError(SCORECARD_ERRORS.say("operating_point_has_one_method", name=metric.name))
    if method is not None and isinstance(metric, CalibrationMetric):
        raise InputError(SCORECARD_ERRORS.say("calibration_has_one_method", name=metric.name))
    if method is None or method == "bootstrap":
        return
    if method not in _METHODS:
        raise unknown_name("interval method", method, _METHODS)
    if method == "delong" and not (isinstance(metric, CurveMetric) and metric.of_auc):
        raise InputError(SCORECARD_ERRORS.say("method_is_for_auc", method=method, name=metric.name))
    if method != "delong" and not (isinstance(metric, CountMetric) and metric.share):
        raise InputError(
            SCORECARD_ERRORS.say("method_is_for_proportions", method=method, name=metric.name)
        )
