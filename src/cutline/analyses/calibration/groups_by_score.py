"""Exact quantile groups of the scores: the reliability table and the gains table."""

from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.data.design import Sampling
from cutline.metrics import at_threshold
from cutline.metrics.over_thresholds import brier, roc_auc
from cutline.ranking.confusion import HEAVIEST, Tally
from cutline.ranking.interface import Ranking
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.curve_intervals import metric_design_effect


def at_prevalence(sums: Array, ranking: Ranking) -> Array:
    """Bin sums of shape (2, bins), reweighted to the prevalence of real use."""
    factors = ranking.setting.factors(ranking.whole.tally.mass[:, :1])
    scaled: Array = sums * (factors if isinstance(factors, float) else factors[:2])
    return scaled


def quantile_edges(ranking: Ranking, groups: int) -> Array:
    """Edges of groups of equal weight, closed on the right, that never split a tie."""
    shares = np.arange(1, groups) / groups
    bins = ranking.grid
    amounts = shares * at_prevalence(bins.mass, ranking).sum() * (1 - 1e-12)
    if not bins.is_weighted and ranking.setting.prevalence is None:
        amounts = np.floor((ranking.size - 1) * shares + 1e-9) + 0.5  # as numpy.percentile cuts
    while True:
        running = at_prevalence(bins.mass, ranking).sum(0).cumsum()
        last = np.unique(running.searchsorted(amounts).clip(0, len(bins) - 1))
        unsettled = np.zeros(len(bins), bool)
        unsettled[last] = bins.divisible[last]
        if not unsettled.any():
            return bins.low[last[last < len(bins) - 1] + 1]
        bins = ranking.refined(bins, unsettled)


def _observed(bins: ScoreBins, sample: Sample, inflation: float) -> dict[str, Array]:
    """The share of positives in each bin: the precision of flagging that bin alone."""

    def alone(sums: Array) -> Array:
        return np.concatenate([sums, sums.sum(1, keepdims=True) - sums])

    sums = {"mass": alone(bins.mass), "square": alone(bins.square) * max(inflation, 1)}
    if bins.heaviest is not None:
        sums[HEAVIEST] = np.tile(bins.heaviest, (2, 1))
    setting = sample.setting._replace(costs=None, sampling=Sampling())
    ((value, low, high, _),) = count_bounds([at_threshold.precision], Tally(sums), setting)
    return {"observed": value, "observed_low": low, "observed_high": high}


def reliability(
    sample: Sample, size: int, equal_width: bool
) -> tuple[dict[str, Array], float, float]:
    """The table, the expected calibration error over its bins, and what noise alone makes of it."""
    ranking, scale = sample.ranking, sample.setting.scale
    if equal_width:
        cuts = np.linspace(0, 1, size + 1)[1:-1]
        edges = np.unique(scale._replace(exclusive=True).edges(cuts)[0])
    else:
        edges = quantile_edges(ranking, size)
    bins = ranking.bins(edges, chances=True).occupied()
    mass = at_prevalence(bins.mass, ranking).sum(0)
    inflation = metric_design_effect(brier, sample)
    table = {
        "lowest": sample.setting.chances(bins.low)[0],
        "highest": sample.setting.chances(bins.high)[0],
        "rows": bins.sums["rows"].sum(0),
        "predicted": at_prevalence(bins.sums["chance"], ranking).sum(0) / mass,
        **_observed(bins, sample, inflation),
    }
    errors = np.abs(table["observed"] - table["predicted"])
    noise = _noise(table["predicted"], bins, ranking, max(inflation, 1) * _spread(bins, ranking))
    return table, float(np.average(errors, weights=mass)), float(np.average(noise, weights=mass))


def _spread(groups: ScoreBins, ranking: Ranking) -> Array:
    """Each group's binomial variance, over that if all its rows had its mean probability."""
    parts = ranking.bins(np.union1d(groups.low, ranking.grid.low), chances=True).occupied()
    mass, chance = (at_prevalence(parts.sums[name], ranking).sum(0) for name in ("mass", "chance"))
    sums = (mass, chance, chance * (1 - chance / mass))
    mass, chance, variance = (
        np.add.reduceat(each, parts.low.searchsorted(groups.low)) for each in sums
    )
    with np.errstate(all="ignore"):
        return np.nan_to_num(variance / (chance * (1 - chance / mass)), nan=1).clip(1e-9, 1)


def _noise(chance: Array, bins: ScoreBins, ranking: Ranking, inflation: Array) -> Array:
    """Each bin's mean absolute error if its probability were right, by De Moivre's formula.

    For n trials and k = floor(n p) + 1, that is 2 k C(n, k) p^k (1 - p)^(n - k + 1) / n.
    """
    from scipy.special import betaln, xlog1py, xlogy

    with np.errstate(all="ignore"):
        unit = np.where(bins.mass > 0, bins.square / bins.mass, bins.sums.get(HEAVIEST, 1))
        positive, negative = at_prevalence(unit, ranking) * inflation
        trials = at_prevalence(bins.mass, ranking).sum(0) / (
            (1 - chance) * positive + chance * negative
        )
        trials = np.maximum(trials, 1)
        k = np.floor(trials * chance) + 1
        rest = trials - k + 1
        logs = xlogy(k, chance) + xlog1py(rest, -chance) - betaln(k, rest)
        return np.nan_to_num(2 * np.exp(logs) / trials)


def gains(sample: Sample, groups: int) -> dict[str, Any]:
    """From the most positive scores down. The cumulative columns are those of flagging so far."""
    ranking, setting = sample.ranking, sample.setting
    bins = ranking.bins(quantile_edges(ranking, groups))
    so_far = setting.confusion(bins.tally[:-1])
    within = _observed(
        bins, sample, metric_design_effect(roc_auc, sample) if all(ranking.class_mass) else 1.0
    )
    with np.errstate(all="ignore"):
        lift = within["observed"] / at_threshold.prevalence(so_far)
    table = {
        "threshold": np.array([bins.threshold(cut, setting.scale) for cut in range(len(bins))]),
        "rows": bins.sums["rows"].sum(0),
        "positives": bins.sums["rows"][0],
        **within,
        "lift": lift,
        "flag_rate": at_threshold.flag_rate(so_far),
        "recall": at_threshold.recall(so_far),
        "cumulative_lift": at_threshold.lift(so_far),
    }
    return {"group": np.arange(1, len(bins) + 1)} | {k: v[::-1] for k, v in table.items()}
