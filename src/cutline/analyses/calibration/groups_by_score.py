"""Exact quantile groups of the scores: the reliability table and the gains table."""

from typing import Any

import numpy as np

from cutline.data.columns import Array
from cutline.data.design import Sampling
from cutline.metrics import at_threshold
from cutline.metrics.over_thresholds import brier, roc_auc
from cutline.ranking.confusion import HEAVIEST, Tally
from cutline.ranking.interface import Ranking
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import Cells
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.curve_intervals import metric_design_effect


def weighed(sums: Array, ranking: Ranking) -> Array:
    """Cell sums of shape (2, cells), at the prevalence of real use."""
    factors = ranking.setting.factors(ranking.whole.tally.mass[:, :1])
    scaled: Array = sums * (factors if isinstance(factors, float) else factors[:2])
    return scaled


def quantile_edges(ranking: Ranking, groups: int) -> Array:
    """Edges of groups of equal weight, closed on the right, that never split a tie."""
    shares = np.arange(1, groups) / groups
    cells = ranking.grid
    amounts = shares * weighed(cells.mass, ranking).sum() * (1 - 1e-12)
    if "square" not in cells.sums and ranking.setting.prevalence is None:
        amounts = np.floor((ranking.size - 1) * shares + 1e-9) + 0.5  # as numpy.percentile cuts
    while True:
        running = weighed(cells.mass, ranking).sum(0).cumsum()
        last = np.unique(running.searchsorted(amounts).clip(0, len(cells) - 1))
        unsettled = np.zeros(len(cells), bool)
        unsettled[last] = cells.divisible[last]
        if not unsettled.any():
            return cells.low[last[last < len(cells) - 1] + 1]
        cells = ranking.refined(cells, unsettled)


def _observed(cells: Cells, sample: Sample, inflation: float) -> dict[str, Array]:
    """The share of positives in each cell: the precision of flagging that cell alone."""

    def alone(sums: Array) -> Array:
        return np.concatenate([sums, sums.sum(1, keepdims=True) - sums])

    sums = {"mass": alone(cells.mass), "square": alone(cells.square) * max(inflation, 1)}
    if HEAVIEST in cells.sums:
        sums[HEAVIEST] = np.tile(cells.sums[HEAVIEST], (2, 1))
    setting = sample.setting._replace(costs=None, sampling=Sampling())
    ((value, low, high, _),) = count_bounds([at_threshold.precision], Tally(sums), setting)
    return {"observed": value, "observed_low": low, "observed_high": high}


def reliability(
    sample: Sample, bins: int, equal_width: bool
) -> tuple[dict[str, Array], float, float]:
    """The table, the expected calibration error over its bins, and what noise alone makes of it."""
    ranking, scale = sample.ranking, sample.setting.scale
    if equal_width:
        cuts = np.linspace(0, 1, bins + 1)[1:-1]
        edges = np.unique(scale._replace(exclusive=True).edges(cuts)[0])
    else:
        edges = quantile_edges(ranking, bins)
    cells = ranking.cells(edges, chances=True).occupied()
    mass = weighed(cells.mass, ranking).sum(0)
    inflation = metric_design_effect(brier, sample)
    table = {
        "lowest": sample.setting.chances(cells.low)[0],
        "highest": sample.setting.chances(cells.high)[0],
        "rows": cells.sums["rows"].sum(0),
        "predicted": weighed(cells.sums["chance"], ranking).sum(0) / mass,
        **_observed(cells, sample, inflation),
    }
    errors = np.abs(table["observed"] - table["predicted"])
    noise = _noise(table["predicted"], cells, ranking, max(inflation, 1) * _spread(cells, ranking))
    return table, float(np.average(errors, weights=mass)), float(np.average(noise, weights=mass))


def _spread(bins: Cells, ranking: Ranking) -> Array:
    """Each bin's variance, over what it would be if all its rows had its mean probability."""
    parts = ranking.cells(np.union1d(bins.low, ranking.grid.low), chances=True).occupied()
    mass, chance = (weighed(parts.sums[name], ranking).sum(0) for name in ("mass", "chance"))
    sums = (mass, chance, chance * (1 - chance / mass))
    mass, chance, variance = (
        np.add.reduceat(each, parts.low.searchsorted(bins.low)) for each in sums
    )
    with np.errstate(all="ignore"):
        return np.nan_to_num(variance / (chance * (1 - chance / mass)), nan=1).clip(1e-9, 1)


def _noise(chance: Array, cells: Cells, ranking: Ranking, inflation: Array) -> Array:
    """Each bin's mean absolute error if its probability were right, by De Moivre's formula.

    For n trials and k = floor(n p) + 1, that is 2 k C(n, k) p^k (1 - p)^(n - k + 1) / n.
    """
    from scipy.special import betaln, xlog1py, xlogy

    with np.errstate(all="ignore"):
        unit = np.where(cells.mass > 0, cells.square / cells.mass, cells.sums.get(HEAVIEST, 1))
        positive, negative = weighed(unit, ranking) * inflation
        trials = weighed(cells.mass, ranking).sum(0) / ((1 - chance) * positive + chance * negative)
        trials = np.maximum(trials, 1)
        k = np.floor(trials * chance) + 1
        rest = trials - k + 1
        logs = xlogy(k, chance) + xlog1py(rest, -chance) - betaln(k, rest)
        return np.nan_to_num(2 * np.exp(logs) / trials)


def gains(sample: Sample, groups: int) -> dict[str, Any]:
    """From the most positive scores down. The cumulative columns are those of flagging so far."""
    ranking, setting = sample.ranking, sample.setting
    cells = ranking.cells(quantile_edges(ranking, groups))
    so_far = setting.confusion(cells.tally[:-1])
    within = _observed(
        cells, sample, metric_design_effect(roc_auc, sample) if all(ranking.class_mass) else 1.0
    )
    with np.errstate(all="ignore"):
        lift = within["observed"] / at_threshold.prevalence(so_far)
    table = {
        "threshold": np.array([cells.threshold(cut, setting.scale) for cut in range(len(cells))]),
        "rows": cells.sums["rows"].sum(0),
        "positives": cells.sums["rows"][0],
        **within,
        "lift": lift,
        "flag_rate": at_threshold.flag_rate(so_far),
        "recall": at_threshold.recall(so_far),
        "cumulative_lift": at_threshold.lift(so_far),
    }
    return {"group": np.arange(1, len(cells) + 1)} | {k: v[::-1] for k, v in table.items()}
