"""How much the periods of a sample differ, beyond what drawing their rows would make them."""

from collections.abc import Sequence

import numpy as np

from cutline.common.parallel import binned
from cutline.common.types import Array
from cutline.data.periods import MOMENT
from cutline.ranking.rows import Rows
from cutline.rules.reference.reference import PeriodVariation

_FEWEST_PERIODS = 3
_MOST_CELLS = 5_000_000  # with more, the times are single moments and not periods


def period_variation(
    rows: Rows,
    bins: Array,
    is_loaded: Array,
    class_factors: Array,
    period: str | None,
    has_label: Array | None = None,
) -> PeriodVariation | None:
    """`bins` has each row's, and `is_loaded` says which bins are beyond the rule's lowest zone."""
    design = rows.design
    assert design.periods is not None
    shape = int(design.periods.max()) + 1, len(is_loaded), 2 + (has_label is not None)
    if period == MOMENT or shape[0] < _FEWEST_PERIODS or np.prod(shape) > _MOST_CELLS:
        return None
    kinds = ~rows.is_positive if has_label is None else np.where(has_label, ~rows.is_positive, 2)
    cells = (design.periods * shape[1] + bins) * shape[2] + kinds

    def summed(amounts: Array | None, power: int) -> Array:
        totals = binned(cells, amounts, int(np.prod(shape))).reshape(shape)
        return np.multiply(totals, np.r_[class_factors, 1][: shape[2]] ** power)

    return variation_of(summed(design.mass, 1), summed(design.square, 2), is_loaded, period)


def variation_of(
    mass: Array, square: Array, is_loaded: Array, period: str | None
) -> PeriodVariation | None:
    """From sums of the shape (periods, bins, kinds). The first two kinds are the classes."""
    mass, square = (each[mass.any((1, 2))] for each in (mass, square))
    if len(mass) < _FEWEST_PERIODS:
        return None
    in_bin, in_bin_square = mass.sum(2), square.sum(2)
    total, total_square = in_bin.sum(1, keepdims=True), in_bin_square.sum(1, keepdims=True)

    def of_shares(part: Array, part_square: Array) -> tuple[Array, Array, Array]:
        share = part.sum(0) / total.sum()
        chance = part_square * (1 - share) ** 2 + (total_square - part_square) * share**2
        return share, part - share * total, chance

    shares, departures, chance = of_shares(in_bin, in_bin_square)
    psi = (_excess(departures, chance, total) / np.where(shares > 0, shares, np.inf)).sum()
    loaded = (each[:, is_loaded].sum(1, keepdims=True) for each in (in_bin, in_bin_square))
    share, load, load_chance = of_shares(*loaded)
    labelled = mass[..., :2].sum(2)
    rates = mass[..., 0].sum(0) / np.where(labelled.any(0), labelled.sum(0), 1)
    outcome = (mass[..., 0] - rates * labelled).sum(1)
    outcome_chance = square[..., 0] @ (1 - rates) ** 2 + square[..., 1] @ rates**2
    figures = (
        max(psi, 0),
        _excess(load, load_chance, total * share * (1 - share)).clip(0).item() ** 0.5,
        _excess(outcome, outcome_chance, labelled @ (rates * (1 - rates))).clip(0) ** 0.5,
        max(_persistence(load[:, 0], load_chance[:, 0]), _persistence(outcome, outcome_chance), 0),
    )
    return PeriodVariation(len(mass), period, *map(float, figures))


def mean_variation(found: Sequence[PeriodVariation | None]) -> PeriodVariation | None:
    if not (known := [each for each in found if each]):
        return None
    means = np.mean([each[2:] for each in known], 0)
    return PeriodVariation(*known[0][:2], *(float(f"{each:.3g}") for each in means))


def _excess(departures: Array, chance: Array, slopes: Array) -> Array:
    """The variance s^2 of a figure between periods, by the method of moments.

    A period's departure from the whole has the variance chance + slope^2 s^2, less one period's
    share for the mean that was taken out.
    """
    periods = len(departures)
    beyond = (departures**2).sum(0) * periods / (periods - 1) - chance.sum(0)
    scale = (slopes**2).sum(0)
    return np.divide(beyond, np.where(scale > 0, scale, np.inf))


def _persistence(departures: Array, chance: Array) -> float:
    """The correlation of each period's standardised departure with the next one's."""
    scaled = departures / np.sqrt(np.where(chance > 0, chance, np.inf))
    return float(scaled[1:] @ scaled[:-1] / (scaled @ scaled or 1))
