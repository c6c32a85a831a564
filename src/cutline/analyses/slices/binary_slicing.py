"""Slices of two classes: their errors, their gaps and the test between two AUCs."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.slices.slicing import Slicing
from cutline.analyses.slices.worse_slices import Errors
from cutline.common.lazy import lazy
from cutline.common.parallel import spread
from cutline.common.types import Array
from cutline.data.grouping import Grouping
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.confusion import Tally
from cutline.ranking.policy import ThresholdPolicy
from cutline.ranking.zones import View
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import metric_design_effect
from cutline.uncertainty.delong import auc_variance
from cutline.uncertainty.differences import independent_difference
from cutline.uncertainty.estimate import Estimate, z_score
from cutline.uncertainty.proportions import Trials

# With more slices than this, the record keeps the AUC as its only threshold-free metric, as each
# of the others needs a resampling of its own.
MOST_IN_FULL = 50
GAPS = (at_threshold.recall, at_threshold.fpr, at_threshold.flag_rate)


class BinarySlicing(Slicing[BinaryScorecard]):
    def __init__(self, whole: BinaryScorecard, grouping: Grouping) -> None:
        super().__init__(whole, grouping)
        self.setting = self.cards[0].setting
        self._trials: dict[str, Trials] = {}
        self._tallies: dict[View, Tally] = {}
        self.is_in_full = len(self.cards) <= MOST_IN_FULL

    def alone(self, factor: Grouping) -> Self:
        slicing = super().alone(factor)
        slicing.is_in_full = self.is_in_full
        return slicing

    def tally_in(self, view: View) -> Tally:
        view = view if self.whole.reviews else View.OUTCOMES
        if view not in self._tallies:
            self._tallies[view] = Tally.stack([card.tally_in(view) for card in self.cards])
        return self._tallies[view]

    def records(self, metrics: Sequence[Metric]) -> dict[str, list[dict[str, Any]]]:
        """The metrics of a threshold are computed for all slices at once."""
        counted = [each for each in metrics if isinstance(each, CountMetric)]
        others = [each for each in metrics if not isinstance(each, CountMetric)]
        # Threads pay only for long work: on small slices they mostly wait for each other.
        ranking = self.whole.sample.ranking
        rows_each = 100 if len(others) > 1 else 50_000  # resampling is long work from few rows
        is_long = bool(ranking.rows) and ranking.size > rows_each * len(self.cards)
        by_card = self.estimates(others, threads=is_long)
        found = {name: [each.to_dict() for each in column] for name, column in by_card.items()}
        for view, alike in self.whole.by_view(counted).items():
            bounds = count_bounds(alike, self.tally_in(view), self.setting)
            found |= {m.name: b.records() for m, b in zip(alike, bounds, strict=True)}
        return {metric.name: found[metric.name] for metric in metrics}

    @property
    def usual(self) -> Sequence[Metric]:
        return [
            m
            for m in self.whole.metrics
            if self.is_in_full or isinstance(m, CountMetric) or m is roc_auc
        ]

    def summarise_beside_whole(self) -> None:
        """Many small slices keep only one thread busy, so the whole's summary takes another."""
        if len(self.cards) > MOST_IN_FULL:
            both: tuple[BinaryScorecard | BinarySlicing, ...] = (self.whole, self)
            spread(lambda each: each.summary, both, self.whole.sample.ranking.size)

    @property
    def tested(self) -> Sequence[CountMetric]:
        return (at_threshold.recall, at_threshold.fpr) if self.whole.has_decisions else ()

    def trials(self, metric: CountMetric) -> Trials:
        if metric.name not in self._trials:
            covariance = CountCovariance.of(self.tally_in(metric.view), self.setting)
            self._trials[metric.name] = Trials.of(
                metric, covariance.of_metric(metric, self.setting)
            )
        return self._trials[metric.name]

    def values(self, metric: Metric) -> Array:
        if isinstance(metric, CountMetric):
            return np.asarray(metric(self.setting.confusion(self.tally_in(metric.view))), float)
        return super().values(metric)

    def errors(self, metric: Metric) -> Errors:
        """A slice's size is the number of independent rows that would be as precise."""
        assert isinstance(metric, CountMetric)
        rates = self.values(metric)
        sizes = self.trials(metric).plain_rows(rates)
        if self.setting.sampling.partly_labelled:
            sizes = np.fmin(sizes, self._sizes_by_interval(metric))
        assert metric.share is not None
        masses = self.tally_in(metric.view).mass[[*metric.share[0], *metric.share[1]]].sum(0)
        return Errors(np.nan_to_num(1 - rates if metric.better > 0 else rates), sizes, masses)

    def _sizes_by_interval(self, metric: CountMetric) -> Array:
        """The rows whose Wilson interval reaches as far. It allows for a heavy row that was missed.

        Where there is no value, nothing can be tested.
        """
        ((value, low, high, _),) = count_bounds([metric], self.tally_in(metric.view), self.setting)
        with np.errstate(all="ignore"):
            sizes = (end * (1 - end) / (end - value) ** 2 for end in (low, high))
            return np.nan_to_num(np.fmin(*sizes) * z_score(self.setting.confidence) ** 2)

    @property
    def shares_one_threshold(self) -> bool:
        return isinstance(self.whole.policy, ThresholdPolicy)

    def sizes(self, metric: Metric) -> Array:
        """The rows of which it is a share. Any other metric rests on the smaller class."""
        if isinstance(metric, CountMetric) and metric.share:
            hits, misses, _ = self.trials(metric)
            return np.asarray(hits + misses)
        if self.tested:
            return np.minimum(*map(self.sizes, self.tested))
        return np.array([min(card.sample.ranking.class_rows) for card in self.cards])

    @lazy
    def gaps(self) -> list[dict[str, Any]]:
        """Highest minus lowest, with an interval that allows for having picked the extremes."""
        found = []
        for metric in GAPS if self.whole.has_decisions else ():
            among = self.ascending(metric, self.values(metric))
            if len(among) < 2:
                continue
            ends, left_out = among[[-1, 0]], np.flatnonzero(~self.large_enough(metric))
            risk = self.risk_for_each_pair(len(among))
            setting = self.setting._replace(confidence=1 - risk)
            high, low = count_bounds([metric], self.tally_in(metric.view)[ends], setting)[
                0
            ].estimates()
            gap = independent_difference(high, low).to_dict()
            highest, lowest = (self.named_keys[end] for end in ends)
            found.append(
                {
                    "metric": metric.name,
                    **gap,
                    "highest": highest,
                    "lowest": lowest,
                    "slices": len(among),
                    "too_small": [self.named_keys[place] for place in left_out.tolist()],
                }
            )
        return found


def auc_difference(first: BinaryScorecard, second: BinaryScorecard) -> dict[str, Any]:
    """DeLong's test for two separate groups, with Welch's degrees of freedom, as pROC has it."""
    from scipy.special import stdtr, stdtrit

    values = [card.value(roc_auc) for card in (first, second)]
    variances, sizes = np.full(2, np.nan), np.full(2, np.nan)
    for side, (card, auc) in enumerate(zip((first, second), values, strict=True)):
        if not math.isnan(auc):
            spread_of_auc, inflation = (
                auc_variance(card.sample, auc),
                metric_design_effect(roc_auc, card.sample),
            )
            variances[side], sizes[side] = (
                spread_of_auc.variance * inflation,
                sum(spread_of_auc[1:]),
            )
    value = values[0] - values[1]
    if first.setting.sampling.partly_labelled:
        # The intervals allow for a heavy row that was missed, and DeLong's variance does not.
        ends = [card.estimates([roc_auc])[roc_auc.name] for card in (first, second)]
        higher, lower = ends[:: 1 if value > 0 else -1]
        inward = [higher.value - higher.low, lower.high - lower.value][:: 1 if value > 0 else -1]
        variances = np.maximum(
            variances, np.square(inward) / z_score(first.setting.confidence) ** 2
        )
    with np.errstate(all="ignore"):
        error = np.sqrt(variances.sum())
        freedom = variances.sum() ** 2 / np.sum(variances**2 / (sizes - 1))
        statistic = value / error
    reach = float(stdtrit(freedom, (1 + first.setting.confidence) / 2) * error)
    estimate = Estimate.within(value, value - reach, value + reach, "unpaired delong", (-1, 1))
    p = 2 * float(stdtr(freedom, -abs(statistic)))
    return {**estimate.to_dict(), "statistic": float(statistic), "df": float(freedom), "p": p}
