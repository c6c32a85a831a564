"""Where a stratified sample's labels would best settle some requirements, over the guessed curves.

A share of at least c is the linear claim (1 - c) hits - c misses >= 0. The error of its estimate is
least with Neyman's allocation, in proportion to each row's effect on it times sqrt(p (1 - p)). Its
test also counts one unseen row of the heaviest weight, which is lightest with labels spread evenly.
Each curve gets the mixture of the two that passes most easily. All this affects power alone.
"""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cutline.analyses.audit.question import as_floor
from cutline.common.types import Array
from cutline.ranking.confusion import FN, FP, TN, TP
from cutline.rules.requirements import Requirement

_EVEN_PARTS = np.array([0.4, 0.7, 0.97])  # of the labels, in the mixtures that are tried
_SKEW = 1.15  # with no error seen, an exact bound is 3.0 unseen rows and not 1 + 1.645


class Need(NamedTuple):
    """Of one requirement, by curve and cut."""

    requirement: Requirement
    z: Array  # how far it would pass by, in standard errors
    even_part: Array
    effects: tuple[float, float]  # of a flagged row's label, and of a passed row's


def need_of(
    requirement: Requirement, rates: Array, rows: Array, cells: Array, labels: float, risk: float
) -> Need:
    """`rows` are those of the bands, and `cells` the pool's shares of tp, fp, fn and tn."""
    shares = rows / rows.sum()
    helping, harming, least = as_floor(requirement)
    assert requirement.count_metric.weighted_share is not None
    slopes = np.zeros(4)
    slopes[list(helping)], slopes[list(harming)] = 1 - least, -least
    slopes *= requirement.count_metric.weighted_share[2]
    margin = np.tensordot(slopes, cells, 1)
    effects = abs(slopes[TP] - slopes[FP]), abs(slopes[FN] - slopes[TN])
    if not any(effects):  # it needs no label
        return Need(
            requirement, np.where(margin > 0, np.inf, -np.inf), np.ones(margin.shape), effects
        )

    def over_both_sides(each: Array) -> Array:
        passed = np.insert(np.cumsum(each * shares, -1), 0, 0, -1)
        return effects[0] * (passed[..., -1:] - passed) + effects[1] * passed + 1e-30

    variances = rates * (1 - rates)
    neyman, even = over_both_sides(np.sqrt(variances)), over_both_sides(np.ones(len(shares)))
    # Within one zone, equal weights make the test exact.
    mixtures = _EVEN_PARTS if all(effects) else _EVEN_PARTS[-1:]
    parts = mixtures[:, None, None]
    spread = over_both_sides(variances)
    variance = 1 / labels / ((1 - parts) / neyman**2 + parts / (even * spread))
    unseen = even / labels / parts
    if labels <= rows.sum():  # no row can be labelled twice
        variance = np.maximum(variance, spread * max(effects) / rows.sum())
        unseen = np.maximum(unseen, max(effects) / rows.sum())
    bound = unseen - NormalDist().inv_cdf(risk) * np.sqrt(variance + (_SKEW * unseen) ** 2)
    z = (margin - bound) / np.sqrt(variance + unseen**2 / 4)
    return Need(requirement, z.max(0), mixtures[z.argmax(0)], effects)


def density_for(needs: Sequence[Need], cuts: Sequence[Array], rates: Array, shares: Array) -> Array:
    """The share of the labels for each band, if each curve's cut for each need is as given.

    A need that would pass with room to spare gets fewer.
    """
    total, curves = np.zeros(len(shares)), np.arange(len(rates))
    for need, cut in zip(needs, cuts, strict=True):
        if not any(need.effects):
            continue
        even = np.where(np.arange(len(shares)) >= cut[:, None], *need.effects) * shares
        neyman = even * np.sqrt(rates * (1 - rates))
        part = need.even_part[curves, cut][:, None]
        own = part * _normalised(even) + (1 - part) * _normalised(neyman)
        total += (own / (2 + need.z[curves, cut].clip(0, 8)[:, None]) ** 2).mean(0)
    return _normalised(total)


def density_to_estimate(rates: Array, shares: Array) -> Array:
    """Neyman's allocation for the positive rate."""
    rate = rates.mean(0)
    return _normalised(shares * np.sqrt(rate * (1 - rate)))


def _normalised(weights: Array) -> Array:
    return weights / np.maximum(weights.sum(-1, keepdims=True), 1e-300)
