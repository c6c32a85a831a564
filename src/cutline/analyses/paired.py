"""The difference between two models on the same rows."""

import math
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.scorecard import Scorecard
from cutline.core.columns import Array
from cutline.core.confusion import Tally
from cutline.core.lazy import lazy
from cutline.core.reductions import Scored
from cutline.core.rows import Rows
from cutline.core.sample import Sample
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, CurveMetric, LossMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.uncertainty.curves import cell_statistic, places_in_grid, unseen_variance
from cutline.uncertainty.estimate import UNDEFINED, Estimate, percentiles, two_sided_p, z_score
from cutline.uncertainty.influence import auc_influence, cell_slopes, rows_of, variance_of
from cutline.uncertainty.noise import Noise

_DRAWS = 4000


class Difference(NamedTuple):
    estimate: Estimate
    p: float  # two-sided


class Pair:
    def __init__(self, first: Scorecard, second: Scorecard) -> None:
        self.first, self.second, self.setting = first, second, first.setting
        self.rows = rows_of(first.sample.ranking)

    def difference(self, metric: Metric) -> Difference:
        """The first model's value minus the second's."""
        value = self.first.value(metric) - self.second.value(metric)
        if not math.isfinite(value):
            return Difference(UNDEFINED, math.nan)
        by_row_cost = metric is at_threshold.cost and self.rows.cost_flagged is not None
        if isinstance(metric, CountMetric) and not by_row_cost:
            return self._resampled(metric, value)
        influence = row_influence(metric, self.first) - row_influence(metric, self.second)
        variance = variance_of(influence, self.rows.design, self.setting.confidence)
        if math.sqrt(variance) > 1e-13 * abs(self.first.value(metric)):
            method = "paired jackknife"
            if isinstance(metric, CurveMetric) and metric.of_auc:
                method = "paired delong"
            elif isinstance(metric, CurveMetric):
                variance += sum(
                    unseen_variance(metric, c.sample) for c in (self.first, self.second)
                )
            reach = z_score(self.setting.confidence) * math.sqrt(variance)
            estimate = Estimate.within(value, value - reach, value + reach, method, _span(metric))
            return Difference(estimate, two_sided_p(value / math.sqrt(variance)))
        # No row tells the two apart, so their own intervals must say how far apart they could be.
        first, second = (c.estimates([metric])[metric.name] for c in (self.first, self.second))
        _, low, high, method = independent_difference(first, second)
        return self._with_p(Estimate.within(value, low, high, method, _span(metric)))

    def _with_p(self, estimate: Estimate) -> Difference:
        """With the p-value that agrees with the interval."""
        value, low, high, _ = estimate
        reach = value - low if value > 0 else high - value
        z = z_score(self.setting.confidence) * value / reach if reach > 0 else 0.0
        return Difference(estimate, two_sided_p(z))

    @lazy
    def _joint(self) -> Noise:
        """Eight cells: the class, plus 2 if the first model passes a row, 4 if the second."""
        first, second = (~c.sample.flags(c.threshold) for c in (self.first, self.second))
        cells = (~self.rows.is_positive).view(np.uint8) + 2 * first.view(np.uint8)
        cells += 4 * second.view(np.uint8)
        design = self.rows.design
        weights = design.mass
        mass = square = np.bincount(cells, weights, 8)
        if design.weights is not None:
            square = np.bincount(cells, design.weights * weights, 8)
        moments = None
        if design.clusters is not None:
            size = 8 * (int(design.clusters.max()) + 1)
            totals = np.bincount(design.clusters * 8 + cells, weights, size).reshape(-1, 8) * 1.0
            moments = totals.T @ totals
        return Noise.of_cells(mass, square, moments, self.setting.confidence)

    def _resampled(self, metric: CountMetric, value: float) -> Difference:
        mass = self._joint.draws(self.setting.seed, _DRAWS)[0].reshape(2, 2, 2, -1)
        values = []
        for cells in (mass.sum(0).reshape(4, -1), mass.sum(1).reshape(4, -1)):
            values.append(metric(self.setting.confusion(Tally({"mass": cells}))))
        low, high = percentiles(values[0] - values[1], self.setting.confidence)
        estimate = Estimate.within(value, low, high, "paired resampling", _span(metric))
        discordant = self.discordant(metric)
        if discordant is None:
            return self._with_p(estimate)
        return Difference(
            Estimate(value, estimate.low, estimate.high, "mcnemar"), mcnemar(*discordant)["p"]
        )

    def discordant(self, metric: CountMetric) -> tuple[int, int] | None:
        """The hits of only the first model, and of only the second, where McNemar applies."""
        weights, _, clusters = self.rows.design
        if metric.share is None or weights is not None or clusters is not None:
            return None
        hits, counted = metric.share[0], {*metric.share[0], *metric.share[1]}
        is_reweighed = self.setting.prevalence is not None and not metric.within_one_class
        if is_reweighed or any((cell + 2) % 4 not in counted for cell in counted):
            return None
        only = [0, 0]
        for cell, rows in enumerate(self._joint.mass.tolist()):
            first, second = cell % 4 in hits, cell % 2 + 2 * (cell // 4) in hits
            if first != second:
                only[second] += round(rows)
        return only[0], only[1]


def _span(metric: Metric) -> tuple[float, float]:
    """The range of a difference."""
    low, high = metric.bounds
    return low - high, high - low


def mcnemar(only_first: int, only_second: int) -> dict[str, Any]:
    """The exact p-value, and the two chi-squared forms that papers report."""
    from scipy.special import betainc

    total, gap, fewer = (
        only_first + only_second,
        abs(only_first - only_second),
        min(only_first, only_second),
    )
    tests: dict[str, Any] = {"only_a": only_first, "only_b": only_second}
    tests["p"] = min(2 * float(betainc(total - fewer, fewer + 1, 0.5)), 1.0) if gap else 1.0
    for name, excess in (("corrected", max(gap - 1, 0)), ("uncorrected", gap)):
        chi2 = excess**2 / max(total, 1)
        tests[name] = {"chi2": chi2, "p": two_sided_p(math.sqrt(chi2))}
    return tests


def independent_difference(first: Estimate, second: Estimate) -> Estimate:
    """From two intervals, by Newcombe's square-and-add."""
    value = first.value - second.value
    down = math.hypot(first.value - first.low, second.high - second.value)
    up = math.hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - down, value + up, "newcombe") if value == value else UNDEFINED


def row_influence(metric: Metric, card: Scorecard) -> Array:
    sample = card.sample
    rows = rows_of(sample.ranking)
    if isinstance(metric, CurveMetric):
        return curve_influence(metric, sample)
    if isinstance(metric, LossMetric):
        chances = sample.setting.chances(rows.ranks)
        with np.errstate(all="ignore"):
            losses = [metric.loss(Scored(*chances, side)) for side in (True, False)]
        return _of_mean(np.where(rows.is_positive, *losses), rows, sample)
    assert rows.cost_flagged is not None
    assert rows.cost_passed is not None
    return _of_mean(
        np.where(sample.flags(card.threshold), rows.cost_flagged, rows.cost_passed), rows, sample
    )


def curve_influence(metric: CurveMetric, sample: Sample) -> Array:
    if metric.of_auc is None:
        slopes = cell_slopes(cell_statistic(metric, sample), sample.ranking.grid.mass)
        return slopes.take(places_in_grid(sample))
    if "auc influence" not in sample.cache:
        sample.cache["auc influence"] = auc_influence(rows_of(sample.ranking))
    influence: Array = sample.cache["auc influence"]
    return influence if metric is roc_auc else influence * (metric.of_auc(1) - metric.of_auc(0))


def _of_mean(values: Array, rows: Rows, sample: Sample) -> Array:
    mass, prevalence = rows.design.mass, sample.setting.prevalence
    class_mass = np.array(sample.ranking.class_mass[::-1], float)
    totals = np.bincount(rows.is_positive, values if mass is None else values * mass, 2)
    if prevalence is None:
        return (values - totals.sum() / class_mass.sum()) / class_mass.sum()
    shares = np.array([1 - prevalence, prevalence]) / class_mass
    means = totals / class_mass
    return (values - means.take(rows.is_positive)) * shares.take(rows.is_positive)
