"""Intervals for the metrics of a threshold, for one threshold or thousands at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.core.columns import Array
from cutline.core.confusion import Tally
from cutline.core.parallel import blocks, spread
from cutline.core.setting import Setting
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric
from cutline.uncertainty.estimate import Estimate, percentiles, z_score
from cutline.uncertainty.noise import DRAWS, Noise, gradient
from cutline.uncertainty.proportions import Trials

METHODS = (
    "wilson",
    "exact",
    "log-scale",
    "resampled counts",
    "delta",
    "bootstrap",
    "given",
    "undefined",
)
_WILSON, _EXACT, _LOG, _RESAMPLED, _DELTA, _BOOTSTRAP, _GIVEN, _UNDEFINED = range(len(METHODS))
_FEW_FOR_LOG_SCALE = 10
_NORMAL_FROM = 100  # with this many units in every cell, resampling gives the delta method's bounds


class Bounds(NamedTuple):
    """One metric along a row of thresholds or slices. `method` indexes `METHODS`."""

    value: Array
    low: Array
    high: Array
    method: Array

    def estimates(self) -> list[Estimate]:
        return [Estimate(*row) for row in self.rows()]

    def rows(self) -> Any:
        names = np.array(METHODS, object)[self.method]
        return zip(*(part.tolist() for part in (*self[:3], names)), strict=True)


def count_bounds(
    metrics: Sequence[CountMetric],
    tally: Tally,
    setting: Setting,
    method: str | None = None,
    resamples: int = DRAWS,
) -> list[Bounds]:
    """For a tally of shape (4, thresholds)."""
    size = tally.mass.shape[1]
    parts = spread(
        lambda block: _bounds(metrics, tally[block], setting, method, resamples),
        blocks(size, 1 << 13),
        size * 64,
    )
    if len(parts) == 1:
        return parts[0]
    return [
        Bounds(*map(np.concatenate, zip(*pieces, strict=True)))
        for pieces in zip(*parts, strict=True)
    ]


def _bounds(
    metrics: Sequence[CountMetric], tally: Tally, setting: Setting, method: str | None, draws: int
) -> list[Bounds]:
    noise, counts = Noise.of(tally, setting), setting.confusion(tally)
    found = [_in_closed_form(m, m(counts), noise, setting, method) for m in metrics]
    if method == "bootstrap" and noise.correlation is None and noise.cost_units is None:
        _bootstrap(metrics, found, noise, setting, draws)
    _resample(metrics, found, noise, setting, draws)
    for metric, (value, low, high, how) in zip(metrics, found, strict=True):
        # An undefined value carries through to both bounds.
        np.minimum(np.fmax(low, metric.bounds[0]), value, out=low)
        np.maximum(np.fmin(high, metric.bounds[1]), value, out=high)
        how[np.isnan(value)] = _UNDEFINED
    return found


def _in_closed_form(
    metric: CountMetric, value: Array, noise: Noise, setting: Setting, method: str | None
) -> Bounds:
    """Bounds where a formula gives them; the other entries are marked for resampling."""
    how = np.full(len(value), _RESAMPLED, np.int8)
    if metric is at_threshold.prevalence and setting.prevalence is not None:
        value = np.where(np.isnan(value), np.nan, setting.prevalence)
        return Bounds(value, value.copy(), value.copy(), np.full_like(how, _GIVEN))
    reweighed = setting.prevalence is not None and not metric.within_one_class
    if method == "bootstrap":
        return Bounds(value, value.copy(), value.copy(), how)
    if metric.share is not None and (method or not reweighed):
        trials = Trials.of(metric, noise, setting.factors(noise.mass) if reweighed else 1.0)
        bounds = (trials.exact if method == "exact" else trials.wilson)(setting.confidence)
        return Bounds(value, *bounds, np.full_like(how, _EXACT if method == "exact" else _WILSON))
    units = noise.mass / noise.unit
    if noise.cost_units is not None and metric is at_threshold.cost:
        units = np.minimum(units, noise.cost_units / 10)
    by_formula = units.min(0) > _NORMAL_FROM
    if metric.is_ratio and not by_formula.all():
        by_formula |= _suits_log_scale(metric, value, noise, setting)
    if not by_formula.any():
        return Bounds(value, value.copy(), value.copy(), how)
    how[by_formula] = _LOG if metric.is_ratio else _DELTA
    with np.errstate(all="ignore"):
        reach = z_score(setting.confidence) * standard_error(metric, noise, noise.mass, setting)
        if metric.is_ratio:
            return Bounds(value, value * np.exp(-reach / value), value * np.exp(reach / value), how)
    return Bounds(value, value - reach, value + reach, how)


def _suits_log_scale(metric: CountMetric, value: Array, noise: Noise, setting: Setting) -> Array:
    """Not at 0 or infinity, nor where the variance comes from a few rows that barely move it.

    The latter is a ratio of shares near one, for which the log scale is too narrow.
    """
    slopes = gradient(lambda nudged: value_at(metric, noise, nudged, setting), noise.mass)
    units = noise.mass / noise.unit
    with np.errstate(all="ignore"):
        per_unit = np.abs(slopes * noise.unit / value)
        variances = per_unit**2 * np.maximum(units, 1)  # an empty cell hides its variance
        doubtful = variances * ((units < _FEW_FOR_LOG_SCALE) & (per_unit * units < 0.5))
        is_regular = (value > 0) & (value < np.inf) & (np.count_nonzero(units, 0) > 2)
        return is_regular & (doubtful.sum(0) < 0.6 * variances.sum(0))


def value_at(metric: CountMetric, noise: Noise, mass: Array, setting: Setting) -> Any:
    """The metric if the cells held `mass`, which may have one more axis after the first."""
    costs = noise.unit_cost if metric is at_threshold.cost else None
    if costs is not None:
        costs = mass * (costs if costs.ndim == mass.ndim else costs[:, None])
    with np.errstate(all="ignore"):
        return metric(setting.weighed(mass, costs))


def standard_error(metric: CountMetric, noise: Noise, mass: Array, setting: Setting) -> Any:
    """By the delta method."""
    slopes = gradient(lambda nudged: value_at(metric, noise, nudged, setting), mass)
    variance = noise.variance(slopes, mass)
    if metric is at_threshold.cost and noise.cost_units is not None:
        shares = mass * setting.factors(mass) * noise.unit_cost / mass.sum(0)
        variance = variance + (shares**2 / noise.cost_units).sum(0)
    return np.sqrt(variance)


def _resample(
    metrics: Sequence[CountMetric], found: list[Bounds], noise: Noise, setting: Setting, draws: int
) -> None:
    wanted = [(each.method == _RESAMPLED) & ~np.isnan(each.value) for each in found]
    (entries,) = np.any(wanted, 0).nonzero()

    def fill(block: slice) -> None:
        places = entries[block]
        counts = setting.weighed(*noise[places].draws(setting.seed, draws))
        for metric, bounds, mask in zip(metrics, found, wanted, strict=True):
            if (chosen := mask[places]).any():
                low, high = percentiles(metric(counts), setting.confidence)
                bounds.low[places[chosen]], bounds.high[places[chosen]] = low[chosen], high[chosen]

    spread(fill, blocks(len(entries), max(32_000 // draws, 1)), len(entries) * draws)


def _bootstrap(
    metrics: Sequence[CountMetric], found: list[Bounds], noise: Noise, setting: Setting, draws: int
) -> None:
    """The classic percentile bootstrap. Where that has no width, the default method stands."""
    for place in range(noise.mass.shape[1]):
        one = noise[place]
        mass = resample_rows(one.mass, one.unit, np.random.default_rng(setting.seed), draws).T
        counts = setting.weighed(
            mass, None if one.unit_cost is None else (mass.T * one.unit_cost).T
        )
        for metric, bounds in zip(metrics, found, strict=True):
            low, high = percentiles(metric(counts), setting.confidence)
            if low + 1e-12 < high and bounds.method[place] == _RESAMPLED:
                bounds.low[place], bounds.high[place], bounds.method[place] = low, high, _BOOTSTRAP


def resample_rows(mass: Array, unit: Array, rng: np.random.Generator, draws: int) -> Array:
    """The masses of flat cells when their units are drawn with replacement: (draws, cells)."""
    units = mass / unit
    total = max(round(units.sum()), 1)
    resampled: Array = rng.multinomial(total, units / units.sum(), draws) * unit
    return resampled
