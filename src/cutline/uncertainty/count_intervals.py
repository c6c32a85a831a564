"""Intervals for the metrics of a threshold, for one threshold or thousands at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cutline.common.parallel import blocks, spread
from cutline.common.types import Array
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import Confusion, Tally
from cutline.ranking.setting import Setting
from cutline.uncertainty.covariance import DRAWS, CountCovariance
from cutline.uncertainty.dropped_bounds import DroppedCounts
from cutline.uncertainty.estimate import (
    JEFFREYS,
    WORST_CASE,
    Estimate,
    percentiles,
    resampled_bounds,
    z_score,
)
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.unseen import unseen_margin, unseen_rows, widened

METHODS = (
    "wilson",
    "exact",
    "log-scale",
    "resampled counts",
    "delta",
    "bootstrap",
    "given",
    "undefined",
    WORST_CASE,
)
_WILSON, _EXACT, _LOG, _RESAMPLED, _DELTA, _BOOTSTRAP, _GIVEN, _UNDEFINED, _WORST = range(
    len(METHODS)
)
_FEW_FOR_LOG_SCALE = 10  # the usual least count for a normal approximation
_NORMAL_FROM = 100  # with this many units in every cell, resampling gives the delta method's bounds


class MetricBounds(NamedTuple):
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

    def records(self) -> list[dict[str, Any]]:
        """As `Estimate.to_dict`, without making thousands of estimates."""
        return [
            {"value": v, "low": low, "high": high, "method": m} for v, low, high, m in self.rows()
        ]


def count_bounds(
    metrics: Sequence[CountMetric],
    tally: Tally,
    setting: Setting,
    method: str | None = None,
    resamples: int = DRAWS,
) -> list[MetricBounds]:
    """Each metric's value and interval at every threshold of a tally of shape (4, thresholds)."""
    if not metrics:
        return []
    size = tally.mass.shape[1]
    parts = spread(
        lambda block: _bounds(metrics, tally[block], setting, method, resamples),
        blocks(size, 1 << 13),
        size * 64,
    )
    if len(parts) == 1:
        return parts[0]
    return [
        MetricBounds(*map(np.concatenate, zip(*pieces, strict=True)))
        for pieces in zip(*parts, strict=True)
    ]


def _bounds(
    metrics: Sequence[CountMetric], tally: Tally, setting: Setting, method: str | None, draws: int
) -> list[MetricBounds]:
    whole, counts = CountCovariance.of(tally, setting), setting.confusion(tally)
    found = _around(metrics, whole, counts, setting, method, draws)
    if whole.in_gaps is not None:
        for metric, bounds in zip(metrics, found, strict=True):
            _bound_over_gaps(metric, bounds, whole, counts, setting, draws)
    return found


def _bound_over_gaps(
    metric: CountMetric,
    bounds: MetricBounds,
    whole: CountCovariance,
    counts: Confusion,
    setting: Setting,
    draws: int,
) -> None:
    """Where gaps leave no value: the outer ends of the intervals at their worst and their best."""
    lowest, highest = metric.extremes(counts)
    is_open = np.isnan(bounds.value) & (lowest < highest)
    if not is_open.any():
        return
    assert whole.in_gaps is not None
    covariance = whole.of_metric(metric, setting)
    gaps = DroppedCounts.in_gaps(whole.in_gaps, setting)
    for sign, end, extreme in ((1, bounds.low, lowest), (-1, bounds.high, highest)):
        with np.errstate(all="ignore"):  # a slice may have no labelled row
            filled = gaps.against(metric, sign, covariance, setting)
        if filled.cost_units is not None:  # of a cell's cost, only the labelled part is in doubt
            labelled = (covariance.mass / filled.mass.clip(1e-300)).clip(1e-3, 1)
            filled = replace(filled, cost_units=filled.cost_units / labelled**2)
        costs = None if filled.unit_cost is None else filled.mass * filled.unit_cost
        (found,) = _around(
            [metric], filled, setting.weighed(filled.mass, costs), setting, None, draws
        )
        outer = np.fmin(found.low, extreme) if sign > 0 else np.fmax(found.high, extreme)
        end[is_open] = outer[is_open]
    bounds.method[is_open] = _WORST


def _around(
    metrics: Sequence[CountMetric],
    whole: CountCovariance,
    counts: Confusion,
    setting: Setting,
    method: str | None,
    draws: int,
) -> list[MetricBounds]:
    found = []
    can_bootstrap = method == "bootstrap" and whole.dependence is None and whole.cost_units is None
    # Independent rows are the same units for every metric, so their metrics share the draws.
    for together in [[each] for each in metrics] if whole.dependence else [metrics]:
        covariance = whole.of_metric(together[0], setting)
        bounds = [_in_closed_form(m, m(counts), covariance, setting, method) for m in together]
        if can_bootstrap:
            _bootstrap(together, bounds, covariance, setting, draws)
        _resample(together, bounds, covariance, setting, draws)
        _allow_for_empty_cells(together, bounds, covariance, setting, draws)
        for metric, each in zip(together, bounds, strict=True):
            _allow_for_unseen(metric, each, covariance, setting)
        found += bounds
    for metric, (value, low, high, how) in zip(metrics, found, strict=True):
        # An undefined value carries through to both bounds.
        np.minimum(np.fmax(low, metric.bounds[0]), value, out=low)
        np.maximum(np.fmin(high, metric.bounds[1]), value, out=high)
        how[np.isnan(value)] = _UNDEFINED
    return found


def _in_closed_form(
    metric: CountMetric,
    value: Array,
    covariance: CountCovariance,
    setting: Setting,
    method: str | None,
) -> MetricBounds:
    """Bounds where a formula gives them; the other entries are marked for resampling."""
    how = np.full(len(value), _RESAMPLED, np.int8)
    if metric is at_threshold.prevalence and setting.prevalence is not None:
        value = np.where(np.isnan(value), np.nan, setting.prevalence)
        return MetricBounds(value, value.copy(), value.copy(), np.full_like(how, _GIVEN))
    reweighed = setting.prevalence is not None and not metric.within_one_class
    if method == "bootstrap":
        return MetricBounds(value, value.copy(), value.copy(), how)
    if metric.share is not None and (method or not reweighed):
        factors = setting.factors(covariance.mass) if reweighed else 1.0
        if method != "exact":
            bounds = Trials.of(metric, covariance, factors).wilson(setting.confidence)
            return MetricBounds(value, *bounds, np.full_like(how, _WILSON))
        tail = (1 - setting.confidence) / 2
        low, rest = (Trials.guarded(metric, covariance, factors, s).lowest(tail) for s in (1, -1))
        return MetricBounds(value, low, 1 - rest, np.full_like(how, _EXACT))
    units = covariance.mass / covariance.unit
    if covariance.cost_units is not None and metric is at_threshold.cost:
        # Amounts are skewed, so their mean needs ten times as many units to look normal.
        units = np.minimum(units, covariance.cost_units / 10)
    by_formula = units.min(0) > _NORMAL_FROM
    if metric.is_ratio and not by_formula.all():
        by_formula |= _suits_log_scale(metric, value, covariance, setting)
    if not by_formula.any():
        return MetricBounds(value, value.copy(), value.copy(), how)
    how[by_formula] = _LOG if metric.is_ratio else _DELTA
    with np.errstate(all="ignore"):
        reach = z_score(setting.confidence) * covariance.standard_error(
            metric, covariance.mass, setting
        )
        if metric.is_ratio:
            return MetricBounds(
                value, value * np.exp(-reach / value), value * np.exp(reach / value), how
            )
    return MetricBounds(value, value - reach, value + reach, how)


def _suits_log_scale(
    metric: CountMetric, value: Array, covariance: CountCovariance, setting: Setting
) -> Array:
    """Where a ratio's interval may be taken on the log scale.

    Not at 0 or infinity, and not for a ratio of shares near one, whose variance comes from a few
    rows that barely move it. There the log scale is too narrow.
    """
    slopes = covariance.slopes(metric, covariance.mass, setting)
    units = covariance.mass / covariance.unit
    with np.errstate(all="ignore"):
        per_unit = np.abs(slopes * covariance.unit / value)
        variances = per_unit**2 * np.maximum(units, 1)  # an empty cell hides its variance
        # A cell is doubtful if it is small and doubling it would move the ratio by under a half.
        # Where such cells make most of the variance (60%), resampling takes over.
        doubtful = variances * ((units < _FEW_FOR_LOG_SCALE) & (per_unit * units < 0.5))
        is_regular = (value > 0) & (value < np.inf) & (np.count_nonzero(units, 0) > 2)
        return is_regular & (doubtful.sum(0) < 0.6 * variances.sum(0))


def _allow_for_unseen(
    metric: CountMetric, bounds: MetricBounds, covariance: CountCovariance, setting: Setting
) -> None:
    """Widen the bounds where an unsampled row could be heavier or costlier than a unit."""
    has_amounts = metric is at_threshold.cost and covariance.cost_units is not None
    applies = (covariance.unseen > covariance.unit * (1 + 1e-9)).any(0) | has_amounts
    if not applies.any():
        return
    rows, in_each_cell = unseen_rows(setting.confidence, for_verdict=False), np.eye(4)[..., None]
    to_scale, back = (np.log, np.exp) if metric.is_ratio else (np.positive, np.positive)
    with np.errstate(all="ignore"):
        value, low, high = map(to_scale, bounds[:3])
        heavy, ordinary = (
            to_scale(
                covariance.value(
                    metric, covariance.mass[:, None] + in_each_cell * rows * each, setting
                )
            )
            for each in (covariance.unseen, covariance.unit)
        )
        if has_amounts:
            heavy = np.concatenate(
                heavy + rows * covariance.unseen * covariance.extreme_costs(setting)
            )
            ordinary = np.tile(ordinary, (2, 1))
        ends = list(
            map(back, widened(value, low, high, *unseen_margin(heavy - value, ordinary - value)))
        )
        # At 0 or infinity a ratio has no scale to add on, so the bounds reach as far as the rows.
        reached = back(np.fmin.reduce(heavy)), back(np.fmax.reduce(heavy))
    applies &= ~np.isin(bounds.method, (_EXACT, _BOOTSTRAP, _GIVEN))
    np.fmin(bounds.low, np.fmin(ends[0], reached[0]), out=bounds.low, where=applies)
    np.fmax(bounds.high, np.fmax(ends[1], reached[1]), out=bounds.high, where=applies)


def _resample(
    metrics: Sequence[CountMetric],
    found: list[MetricBounds],
    covariance: CountCovariance,
    setting: Setting,
    draws: int,
) -> None:
    wanted = [(each.method == _RESAMPLED) & ~np.isnan(each.value) for each in found]
    (entries,) = np.any(wanted, 0).nonzero()

    def fill(block: slice) -> None:
        places = entries[block]
        counts = setting.weighed(*covariance[places].draws(setting.seed, draws))
        for metric, bounds, mask in zip(metrics, found, wanted, strict=True):
            if (chosen := mask[places]).any():
                low, high = resampled_bounds(metric(counts), setting.confidence)
                bounds.low[places[chosen]], bounds.high[places[chosen]] = low[chosen], high[chosen]

    spread(fill, blocks(len(entries), max(32_000 // draws, 1)), len(entries) * draws)


def _allow_for_empty_cells(
    metrics: Sequence[CountMetric],
    found: list[MetricBounds],
    covariance: CountCovariance,
    setting: Setting,
    draws: int,
) -> None:
    """Widen the resampled bounds of ratios and shares as if an empty cell held a row, not a half.

    With the half, a cell that expects three rows and gets none, as one in twenty do, always misses.
    The whole row gives Clopper and Pearson's bound at zero, as in the modified Jeffreys interval.
    """
    is_empty = covariance.mass == 0
    pairs = [pair for pair in zip(metrics, found, strict=True) if pair[0].is_ratio or pair[0].share]
    if not (pairs and is_empty.any()):
        return
    wider = [
        MetricBounds(
            b.value, b.low.copy(), b.high.copy(), np.where(is_empty.any(0), b.method, _UNDEFINED)
        )
        for _, b in pairs
    ]
    filled = replace(covariance, mass=covariance.mass + is_empty * JEFFREYS * covariance.unit)
    _resample([metric for metric, _ in pairs], wider, filled, setting, draws)
    for (_, bounds), other in zip(pairs, wider, strict=True):
        np.fmin(bounds.low, other.low, out=bounds.low)
        np.fmax(bounds.high, other.high, out=bounds.high)


def _bootstrap(
    metrics: Sequence[CountMetric],
    found: list[MetricBounds],
    covariance: CountCovariance,
    setting: Setting,
    draws: int,
) -> None:
    """The classic percentile bootstrap. Where that has no width, the default method stands."""
    for place in range(covariance.mass.shape[1]):
        one = covariance[place]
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
