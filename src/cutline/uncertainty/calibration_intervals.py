"""Values and intervals of the calibration metrics, and their safer bounds for a check."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.metrics.definition import CalibrationMetric
from cutline.metrics.of_calibration import calibration_slope, observed_over_expected
from cutline.ranking.confusion import HEAVIEST
from cutline.ranking.sample import Sample
from cutline.uncertainty.binned_logistic import expit, fit_logistic, log_likelihood
from cutline.uncertainty.calibration_line import (
    centred,
    exact_fit,
    factors_of,
    grid_log_odds,
    inflation_of,
)
from cutline.uncertainty.estimate import JEFFREYS, UNDEFINED, Estimate
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.unseen import largest_changes, unseen_margin, unseen_rows, widened

_PROFILE_STEPS = 8


class Events(NamedTuple):
    """The positives that were observed, and those that the probabilities expect."""

    observed: float
    expected: float
    mass: float

    @classmethod
    def of(cls, sample: Sample) -> "Events":
        if "events" not in sample.cache:
            ranking, factors = sample.ranking, factors_of(sample)
            chance = ranking.bins(ranking.grid.low[:0], chances=True).sums["chance"][:, 0]
            mass = factors * ranking.class_mass
            sample.cache["events"] = cls(*map(float, (mass[0], factors @ chance, mass.sum())))
        events: Events = sample.cache["events"]
        return events

    @property
    def ratio(self) -> float:
        if self.expected:
            return self.observed / self.expected
        return math.inf if self.observed else math.nan


def can_be_judged(sample: Sample) -> bool:
    ranking = sample.ranking
    lacks_a_class = sample.setting.prevalence is not None and not all(ranking.class_mass)
    return bool(ranking.size) and ranking.gap_rows is None and not lacks_a_class


def calibration_value(metric: CalibrationMetric, sample: Sample) -> float:
    if not can_be_judged(sample):
        return math.nan
    if metric is observed_over_expected:
        return Events.of(sample).ratio
    fit = exact_fit(sample)
    return float(fit.values[_place(metric)]) if fit else math.nan


def _place(metric: CalibrationMetric) -> int:
    return 2 if metric is calibration_slope else 0


def calibration_slopes(metric: CalibrationMetric, sample: Sample) -> Array:
    """What a unit of mass in each class and bin of the grid does to a metric that has a value."""
    if metric is not observed_over_expected:
        fit = exact_fit(sample)
        assert fit is not None
        slopes: Array = fit.slopes[_place(metric)]
        return slopes
    grid, events = sample.ranking.grid, Events.of(sample)
    risks = (sample.setting.chances(grid.low)[0] + sample.setting.chances(grid.high)[0]) / 2
    residuals = np.array([[1], [0]]) - events.ratio * risks
    return centred(residuals * factors_of(sample)[:, None] / events.expected, sample)


def calibration_estimate(metric: CalibrationMetric, sample: Sample) -> Estimate:
    value, setting = calibration_value(metric, sample), sample.setting
    if math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return Estimate(value, value, value, "infinite")
    if metric is observed_over_expected:
        low, high, method = _ratio_bounds(sample)
    else:
        fit = exact_fit(sample)
        assert fit is not None
        _, low, high, method = fit.estimate(_place(metric), setting.confidence)
        if not setting.for_verdict:
            return Estimate(value, low, high, method)
        # The likelihood has the skew that few events give; Wald's bounds allow for a wrong line.
        down, up = _profile_reach(metric, sample, (high - low) / 2)
        low, high, method = min(low, value - down), max(high, value + up), "profile likelihood"
    if setting.for_verdict:
        low, high = _with_margins(metric, sample, value, low, high)
    return Estimate.within(value, low, high, method, metric.bounds)


def _as_trials(sample: Sample) -> Trials:
    """Independent trials whose share of hits varies as observed less expected does.

    This is Korn and Graubard's effective sample size. Rows that share one probability are their
    own trials.
    """
    grid, events = sample.ranking.grid, Events.of(sample)
    share, factors = events.observed / events.mass, factors_of(sample)[:, None]
    slopes = calibration_slopes(observed_over_expected, sample) * events.expected / events.mass
    of_one_row = float(np.sum(factors**2 * grid.square)) / events.mass**2
    variance = float(np.sum(slopes**2 * grid.square))
    if not 0 < share < 1:
        return Trials(*np.array([share, 1 - share]) / of_one_row / inflation_of(0 * slopes, sample))
    if not sample.setting.is_reweighed and (fit := exact_fit(sample)):
        # A sample with few surprises hides its variance, which the probabilities still show.
        log_odds, inside = grid_log_odds(sample)
        risks = expit(log_odds + np.nan_to_num(fit.values[0]))
        variance = max(variance, grid.mass.sum(0)[inside] @ (risks * (1 - risks)) / events.mass**2)
    variance = max(variance, JEFFREYS * of_one_row**2) * inflation_of(slopes, sample)
    return Trials(*np.array([share, 1 - share]) * share * (1 - share) / variance)


def _ratio_bounds(sample: Sample) -> tuple[float, float, str]:
    events, trials, setting = Events.of(sample), _as_trials(sample), sample.setting
    if setting.for_verdict:
        risk = (1 - setting.confidence) / 2
        ends = trials.lowest(risk), 1 - Trials(trials.misses, trials.hits).lowest(risk)
    else:
        ends = trials.wilson(setting.confidence)
    low, high = np.array(ends) * events.mass / events.expected
    return low, high, "exact-type" if setting.for_verdict else "wilson-type"


def ratio_p_value(sample: Sample) -> float:
    """Against "observed equals expected": twice the smaller tail of a binomial."""
    from scipy.special import betainc

    if not math.isfinite(ratio := calibration_value(observed_over_expected, sample)):
        return 0.0 if ratio > 0 else math.nan
    events, (hits, misses, _) = Events.of(sample), _as_trials(sample)
    share = min(events.expected / events.mass, 1)
    more = betainc(hits, misses + 1, share) if hits else 1
    fewer = betainc(misses, hits + 1, 1 - share) if misses else 1
    return float(min(2 * more, 2 * fewer, 1))


def _with_margins(
    metric: CalibrationMetric, sample: Sample, value: float, low: float, high: float
) -> tuple[float, float]:
    """Further out by half the row that moves the metric most, and by an unseen heavy row."""
    grid, slopes = sample.ranking.grid, calibration_slopes(metric, sample)
    slopes = slopes * sample.setting.repeats  # a case moves it by all its rows
    with np.errstate(all="ignore"):
        units = np.divide(sample.ranking.class_mass, sample.ranking.class_rows)[:, None]
    units = np.where(np.isnan(units), np.nanmax(units), units)
    if sample.setting.sampling.weighted:
        pulls = unseen_rows(sample.setting.confidence, for_verdict=True) * slopes
        reach = unseen_margin((pulls * grid.sums[HEAVIEST]).ravel(), (pulls * units).ravel())
        low, high = widened(value, low, high, *reach)
    if metric is observed_over_expected and not grid.divisible.any() and len(grid) == 1:
        return low, high  # one probability for all rows makes the binomial bounds exact
    down, up = largest_changes(JEFFREYS * slopes * units)
    if metric is calibration_slope:
        return low - down, high + max(up, down / 4)  # as `safety_margins` does
    # A positive fewer counts as a positive more does. The likelihood's bounds, unlike the binomial
    # ones, have no margin of their own, and took a whole row to hold 5% in simulation.
    down = up = max(down, up) * (1 if metric is observed_over_expected else 2)
    return low - down, high + up


def _profile_reach(metric: CalibrationMetric, sample: Sample, wald: float) -> tuple[float, float]:
    """How far down and up the profile likelihood falls as much as it would by `wald` if normal."""
    log_odds, inside = grid_log_odds(sample)
    mass = (sample.ranking.grid.mass * factors_of(sample)[:, None])[:, inside]
    ones = np.ones((1, len(log_odds)))
    is_slope = metric is calibration_slope
    best = fit_logistic(
        *((np.vstack([ones, log_odds]), mass) if is_slope else (ones, mass, log_odds))
    )
    if best is None:
        return math.inf, math.inf
    leaning = best.inverse[0, -1] / best.inverse[-1, -1]

    def fall(change: float) -> float:
        """The root of the likelihood ratio statistic."""
        intercept, last = best.coefficients[:1] + leaning * change, best.coefficients[-1] + change
        if not is_slope:
            height = log_likelihood(log_odds + last, mass)
        elif held := fit_logistic(ones, mass, last * log_odds, intercept):
            height = held.log_likelihood
        else:
            return math.nan
        return math.sqrt(max(2 * (best.log_likelihood - height), 1e-300))

    wanted = wald / math.sqrt(best.inverse[-1, -1])
    return _reach(fall, -wald, wanted), _reach(fall, wald, wanted)


def _reach(fall: Callable[[float], float], change: float, wanted: float) -> float:
    """`fall` is nearly proportional to the change, so rescaling finds where it is `wanted`."""
    for _ in range(_PROFILE_STEPS):
        factor = wanted / fall(change)
        if not factor < 1e3:
            return math.inf
        change *= factor
        if abs(factor - 1) < 1e-3:
            break
    return abs(change)
