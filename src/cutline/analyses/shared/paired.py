"""The difference between two models on the same rows."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.lazy import lazy
from cutline.common.parallel import binned, by_rows
from cutline.common.types import Array
from cutline.metrics import at_threshold
from cutline.metrics.definition import (
    CalibrationMetric,
    CountMetric,
    CurveMetric,
    LossMetric,
    Metric,
    OperatingPoint,
)
from cutline.ranking.confusion import FN, Confusion, Tally
from cutline.ranking.interface import either_class
from cutline.ranking.policy import ThresholdPolicy
from cutline.rules.operating_points import ThresholdTarget, point_threshold
from cutline.rules.rematching import MatchedModel, Matching, rematched
from cutline.uncertainty.covariance import CountCovariance, gradient
from cutline.uncertainty.curve_intervals import unseen_variance
from cutline.uncertainty.dependence import DesignMoments
from cutline.uncertainty.differences import independent_difference, mcnemar
from cutline.uncertainty.estimate import (
    JEFFREYS,
    UNDEFINED,
    Estimate,
    resampled_bounds,
    two_sided_p,
    z_score,
)
from cutline.uncertainty.influence import in_memory, rows_of, variance_of
from cutline.uncertainty.row_influence import either_label_influence, row_influence
from cutline.uncertainty.unseen import largest_changes, unseen_margin, unseen_rows, widened

_DRAWS = 4000  # more than for one model, as a p-value is read from the bounds


class Difference(NamedTuple):
    estimate: Estimate
    p: float  # two-sided


class PairedModels:
    """Two models on the same rows.

    With `matching`, their thresholds were matched on these rows, and so count as estimates too.
    """

    def __init__(
        self, first: BinaryScorecard, second: BinaryScorecard, matching: Matching | None = None
    ) -> None:
        self.first, self.second, self.setting = first, second, first.setting
        self.rows, self._matching = rows_of(first.sample.ranking), matching
        self._unseen_rows = unseen_rows(self.setting.confidence, for_verdict=True)
        self._matched_draws: dict[float, list[tuple[Confusion, Confusion]]] = {}

    @property
    def _models(self) -> list[MatchedModel]:
        return [
            MatchedModel(card.sample, card.policy)
            for card in (self.first, self.second)
            if card.policy
        ]

    def difference(self, metric: Metric) -> Difference:
        """The first model's value minus the second's."""
        value = self.first.value(metric) - self.second.value(metric)
        if not math.isfinite(value):
            return Difference(UNDEFINED, math.nan)
        if isinstance(metric, OperatingPoint):
            samples = self.first.sample, self.second.sample
            first, second = (
                BinaryScorecard(each, ThresholdPolicy(point_threshold(metric, each)))
                for each in samples
            )
            return PairedModels(first, second, Matching(ThresholdTarget.of(metric))).difference(
                metric.measured
            )
        by_row_cost = metric is at_threshold.cost and self.rows.cost_flagged is not None
        if not isinstance(metric, CountMetric):
            (_, low, high, method), p = self._with_p(self._by_influence(metric, value))
            return Difference(
                Estimate.within(value, low, high, method, difference_range(metric)), p
            )
        estimate = (self._by_influence if by_row_cost else self._resampled)(metric, value)
        if self._matching is not None:
            return self._with_p(self._rematched(metric, estimate))
        if (discordant := self.discordant(metric)) is None:
            return self._with_p(estimate)
        return Difference(replace(estimate, method="mcnemar"), mcnemar(*discordant)["p"])

    def _with_p(self, estimate: Estimate) -> Difference:
        """Add the normal p-value that agrees with the interval's bound on the side of zero."""
        value, low, high, _ = estimate
        reach = value - low if value > 0 else high - value
        z = z_score(self.setting.confidence) * value / reach if reach > 0 else 0.0
        return Difference(estimate, two_sided_p(z))

    def _by_influence(self, metric: Metric, value: float) -> Estimate:
        cards = self.first, self.second
        first, second = (row_influence(metric, card.sample, card.policy) for card in cards)
        groups = in_memory(self.first.sample.ranking).groups
        variance = variance_of(first.minus(second), groups, self.setting.confidence)
        if not math.sqrt(variance) > 1e-13 * abs(self.first.value(metric)):
            # No row tells the two apart, so their own intervals must say how far apart they can be.
            _, low, high, method = independent_difference(
                *(card.estimates([metric])[metric.name] for card in cards)
            )
            return Estimate(value, low, high, method)
        method = "paired jackknife"
        if isinstance(metric, CurveMetric) and metric.of_auc:
            method = "paired delong"
        elif isinstance(metric, CurveMetric):
            variance += sum(unseen_variance(metric, card.sample) for card in cards)
        reach = z_score(self.setting.confidence) * math.sqrt(variance)
        low, high = widened(value, value - reach, value + reach, *self._unseen_reach(metric))
        return Estimate(value, float(low), float(high), method)

    def _unseen_reach(self, metric: Metric) -> tuple[Any, Any]:
        """How far a heavy or costly row that was not sampled could move the difference."""
        rows, weights = self._unseen_rows * self.setting.repeats, self.rows.design.weights
        if isinstance(metric, CountMetric):
            return unseen_margin(rows * self._costliest_disagreements(), np.zeros(1))
        assert isinstance(metric, CurveMetric | LossMetric | CalibrationMetric)
        if weights is None or not self.setting.sampling.weighted:
            return 0.0, 0.0
        ranking, is_positive = self.first.sample.ranking, self.rows.is_positive
        pulls, units = self._pulls(metric)
        ratio = ranking.weight_ratio
        heaviest = by_rows(lambda w, y: either_class(w * [y, ~y], ratio), weights, is_positive)
        return unseen_margin((rows * pulls * heaviest).ravel(), (rows * pulls * units).ravel())

    def _pulls(self, metric: CurveMetric | LossMetric | CalibrationMetric) -> tuple[Array, Array]:
        """What a unit of each class at each row does to the difference, and their mean weights."""
        cards, ranking = (self.first, self.second), self.first.sample.ranking
        pulls = np.subtract(*(either_label_influence(metric, card.sample) for card in cards))
        with np.errstate(all="ignore"):
            return pulls, np.divide(ranking.class_mass, ranking.class_rows)[:, None]

    def safety_margins(self, metric: Metric) -> tuple[float, float]:
        """How far a check's bounds move out: by half the row on which the models differ most."""
        if isinstance(metric, CurveMetric | LossMetric | CalibrationMetric):
            return largest_changes(
                JEFFREYS * self.setting.repeats * np.multiply(*self._pulls(metric))
            )
        if not isinstance(metric, CountMetric) or (
            metric is at_threshold.cost and self.rows.cost_flagged is not None
        ):
            return 0.0, 0.0
        mass, added = self._joint.mass, JEFFREYS * np.diag(self._covariance_of(metric).unit)
        with np.errstate(all="ignore"):
            changed = self._of_joint(metric, mass[:, None] + added)
            return largest_changes(changed - self._of_joint(metric, mass))

    def _costliest_disagreements(self) -> Array:
        """What one row that only one model flags could add to the difference in mean cost."""
        assert self.setting.cost_range is not None
        lowest, highest = np.array(self.setting.cost_range).T
        of_flagging = np.array([lowest[:FN] - highest[FN:], highest[:FN] - lowest[FN:]])
        joint, mass = self._joint, self.first.tally.mass
        per_mass = (np.ones(4) * self.setting.factors(mass))[:FN] / mass.sum()
        return np.concatenate(
            [
                (
                    way * of_flagging * per_mass * joint.unseen[cells] * joint.mass[cells].any()
                ).ravel()
                for way, cells in ((1, slice(4, 6)), (-1, slice(2, 4)))
            ]
        )

    @lazy
    def _joint(self) -> CountCovariance:
        """Eight cells: the class, plus 2 if the first model passes a row, 4 if the second."""
        first, second = (each.policy.actions(each.sample) for each in self._models)
        cells = (~self.rows.is_positive).view(np.uint8) + 2 * first
        cells += 4 * second
        design, heaviest = self.rows.design, None
        mass = square = binned(cells, design.mass, 8)
        if design.weights is not None:
            square, heaviest = binned(cells, design.square, 8), np.zeros(8)
            np.maximum.at(heaviest, cells, design.weights)
            ratio = self.first.sample.ranking.weight_ratio
            heaviest = either_class(heaviest.reshape(4, 2).T, ratio).T.ravel()
            # Where the models never part, a row on which they do would be like its neighbours.
            heaviest = np.where(heaviest > 0, heaviest, np.tile(heaviest[[0, 1]], 4))
        covariance = CountCovariance.of_cells(mass, square, heaviest)
        if design.is_independent:
            return covariance
        dependence = DesignMoments.of_rows(
            design, cells, covariance.mass, covariance.unit, self.setting.confidence
        )
        return replace(covariance, dependence=dependence)

    def _of_joint(self, metric: CountMetric, mass: Array) -> Any:
        """The difference, for masses of shape (8, ...)."""
        mass = mass.reshape(2, 2, 2, *mass.shape[1:])
        tallies = (Tally({"mass": mass.sum(other).reshape(4, *mass.shape[3:])}) for other in (0, 1))
        first, second = (
            metric(self.setting.weighed(each.mass, self.setting.cell_costs(each)))
            for each in tallies
        )
        return first - second

    def _covariance_of(self, metric: CountMetric) -> CountCovariance:
        joint = self._joint.repeated(self.setting.repeats)
        if joint.dependence is None:
            return joint
        return joint.along(gradient(lambda mass: self._of_joint(metric, mass), joint.middle))

    def _resampled(self, metric: CountMetric, value: float) -> Estimate:
        covariance, confidence = self._covariance_of(metric), self.setting.confidence
        with np.errstate(all="ignore"):
            draws = self._of_joint(metric, covariance.draws(self.setting.seed, _DRAWS)[0])
            low, high = resampled_bounds(draws, confidence)
            heavy, ordinary = (
                self._of_joint(metric, covariance.mass[:, None] + self._unseen_rows * np.diag(each))
                for each in (covariance.unseen, covariance.unit)
            )
        reach = unseen_margin(heavy - value, ordinary - value)
        low, high = widened(value, min(low, value), max(high, value), *reach)
        return Estimate.within(value, low, high, "paired resampling", difference_range(metric))

    def _rematched(self, metric: CountMetric, fixed: Estimate) -> Estimate:
        """The interval with thresholds matched in each resample, never narrower than `fixed`."""
        assert self._matching is not None
        effects = (
            self._covariance_of(each).unit[0] / self._joint.unit[0]
            for each in (metric, self._matching.target.requirement.count_metric)
        )
        inflation = float(max(effects))
        if inflation not in self._matched_draws:
            self._matched_draws[inflation] = rematched(self._models, self._matching, inflation)
        first, second = self._matched_draws[inflation]
        with np.errstate(all="ignore"):
            draws = np.array(
                [metric(a) - metric(b) for a, b in zip(first, second[::-1], strict=True)]
            )
        lows, highs = resampled_bounds(draws, self.setting.confidence)
        low, high = np.fmin.reduce([*lows, fixed.low]), np.fmax.reduce([*highs, fixed.high])
        return Estimate.within(
            fixed.value, low, high, "paired rematching", difference_range(metric)
        )

    def discordant(self, metric: CountMetric) -> tuple[int, int] | None:
        """The hits of only the first model, and of only the second, where McNemar applies."""
        design = self.rows.design
        if metric.share is None or design.weights is not None or not design.is_independent:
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


def difference_range(metric: Metric) -> tuple[float, float]:
    """The range of a difference."""
    low, high = metric.bounds
    return low - high, high - low


def dropped_reach_of_difference(
    metric: Metric, first: Scorecard, second: Scorecard
) -> tuple[float, float]:
    (down, up), (other_down, other_up) = first.dropped_reach(metric), second.dropped_reach(metric)
    return down + other_up, up + other_down
