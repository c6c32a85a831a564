"""How far each row moves a figure: the infinitesimal jackknife.

Summing these within clusters gives a cluster-robust variance, and subtracting two models' gives
the variance of their difference on the same rows.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.core.columns import Array
from cutline.core.parallel import gathered, mapped
from cutline.core.ranking import Ranking
from cutline.core.rows import Design, Rows
from cutline.core.sorting import run_starts, sort_with_order
from cutline.uncertainty.estimate import few_units_penalty


def rows_of(ranking: Ranking) -> Rows:
    assert ranking.rows is not None, "engines refuse clusters and pairs at the door"
    return ranking.rows


def cell_slopes(statistic: Callable[[Array], Any], mass: Array) -> Array:
    """The gradient of a statistic of cell masses (2, ..., cells), in the shape of `mass`."""
    totals = mass.sum(1)
    steps = np.repeat(1e-7 * np.where(totals > 0, totals, totals.max()), mass.shape[1])
    nudges = np.moveaxis(np.diag(steps).reshape(-1, *mass.shape), 0, 1)
    slopes: Array = (statistic(mass[:, None] + nudges) - statistic(mass[:, None] * 1.0)) / steps
    return np.where(mass > 0, slopes.reshape(mass.shape), 0)


def grid_places(ranking: Ranking) -> Array:
    """Each row's place in the flattened (2, cells) of the ranking's grid."""
    rows, lows = rows_of(ranking), ranking.grid.low
    places = mapped(lambda ranks: lows[1:].searchsorted(ranks, "right"), rows.ranks, np.int32)
    places += ~rows.is_positive * np.int32(len(lows))
    return places


def auc_influence(rows: Rows) -> Array:
    """From exact placements, scaled so that their sum of squares is DeLong's variance."""
    ordered, order = sort_with_order(rows.ranks)
    is_positive, starts = gathered(rows.is_positive, order), run_starts(ordered)
    design = rows.design._replace(clusters=None).take(order)
    mass, is_tied = design.mass, len(starts) < len(order)
    shares, scales = [], []
    for members in (is_positive, ~is_positive):
        amounts = members.astype(float) if mass is None else np.multiply(members, mass, dtype=float)
        square = amounts.sum() if design.weights is None else np.sum(amounts * design.weights)
        amounts = np.add.reduceat(amounts, starts) if is_tied else amounts
        running = amounts.cumsum()
        total, size = running[-1], running[-1] / square * running[-1]
        # The share of this class below each score, a tie counting half.
        shares.append((running - amounts / 2) / total)
        scales.append((size / (size - 1)) ** 0.5 / total if size > 1 + 1e-9 else np.nan)
    lost = np.sum(amounts * shares[0]) / total  # 1 - AUC
    pulls = [(shares[1] - (1 - lost)) * scales[0], (lost - shares[0]) * scales[1]]
    if is_tied:
        pulls = [np.repeat(each, np.diff(starts, append=len(order))) for each in pulls]
    influence = np.empty(len(order))
    influence[order] = np.where(is_positive, *pulls)
    return influence


def variance_of(influence: Array, design: Design, confidence: float) -> float:
    """Of a figure with this influence for each unit of a row's mass."""
    mass = design.mass
    pulls = influence if mass is None else influence * mass
    independent = float(np.sum(pulls * (pulls if design.counts is None else pulls / design.counts)))
    if design.clusters is None or not independent > 0:
        return independent
    totals = np.bincount(design.clusters, pulls)
    # Only the clusters that carry the influence count toward the degrees of freedom.
    sizes = np.bincount(design.clusters, np.abs(pulls))
    units = sizes.sum() ** 2 / np.sum(sizes * sizes)
    return float(max(np.sum(totals * totals), independent) * few_units_penalty(units, confidence))


def design_effect(ranking: Ranking, places: Array, slopes: Array) -> float:
    """How many times larger clusters make the variance of a figure with these cell slopes."""
    design, confidence = rows_of(ranking).design, ranking.setting.confidence
    grid = ranking.grid
    independent = float(np.sum(slopes**2 * grid.square))
    own = ranking.whole.sums["with_own"][:, 0]
    with np.errstate(all="ignore"):
        clusters = np.nanmin(np.square(ranking.class_mass, dtype=float) / own)
        cluster_size = np.nanmax(own / ranking.class_square)
    if not independent > 1e-16 / ranking.size or clusters < 1 + 1e-9:
        # With no error to learn from, each cluster counts as one row.
        return float(cluster_size * few_units_penalty(clusters, confidence))
    clustered = variance_of(gathered(slopes.ravel(), places), design, confidence)
    return clustered / independent
