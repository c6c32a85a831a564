"""How much the counts at a threshold would vary between samples.

Each cell's total is treated as some number of equal, independent units. Without weights or
clusters a unit is a row. Otherwise the unit's size is set so that the cell has the variance that
its rows or clusters show, which is Kish's effective sample size taken cell by cell.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np

from cutline.core.columns import Array
from cutline.core.confusion import FN, FP, TN, TP, Tally
from cutline.core.setting import Setting
from cutline.uncertainty.estimate import few_units_penalty

JEFFREYS = 0.5  # the units added to each cell, so that an empty one is not taken as impossible
DRAWS = 1000
_STEP = 1e-20
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


@dataclass(frozen=True)
class Noise:
    """Arrays of shape (cells, ...). Even cells hold positives and odd cells negatives."""

    mass: Array
    unit: Array
    correlation: Array | None = None  # (cells, cells, ...), where clusters tie cells together
    row_unit: Array | None = None  # the unit without clusters: a floor for every variance
    unit_cost: Array | None = None  # the mean cost in each cell
    cost_units: Array | None = None  # 1 / the relative variance of that mean, for costs by row

    @classmethod
    def of_cells(
        cls, mass: Array, square: Array, moments: Array | None, confidence: float
    ) -> "Noise":
        """`moments` are the sums of products of the clusters' totals in each pair of cells."""
        plain = square is mass
        mass = mass.astype(np.float64, copy=False)
        unit = np.ones_like(mass) if plain else _unit(mass, square, _by_class(square), None)
        if moments is None:
            return cls(mass, unit)
        own = np.einsum("ii...->i...", moments).clip(0)
        whole = np.array([moments[c::2, c::2].sum((0, 1)) for c in (0, 1)] * (len(mass) // 2))
        with np.errstate(all="ignore"):
            clusters = np.nan_to_num(_by_class(mass) ** 2 / whole, nan=1e9)
            correlation = moments / np.sqrt(own[:, None] * own)
        filled = mass > 0
        correlation = np.where(filled[:, None] & filled, np.nan_to_num(correlation), 0).clip(0, 1)
        penalty = few_units_penalty(clusters.clip(1, 1e9), confidence)
        # A handful of clusters cannot show that the cells move together.
        correlation *= 1 - (1 - 1 / penalty.max(0)) ** 3
        np.einsum("ii...->i...", correlation)[...] = 1
        return cls(mass, _unit(mass, own, whole, unit) * penalty, correlation, unit * penalty)

    @classmethod
    def of(cls, tally: Tally, setting: Setting) -> "Noise":
        moments = _moments(tally) if "own" in tally.sums else None
        noise = cls.of_cells(tally.mass, tally.square, moments, setting.confidence)
        if "cost_flagged" in tally.sums:
            return _with_row_costs(noise, tally)
        if setting.costs is None:
            return noise
        return replace(noise, unit_cost=(np.ones_like(noise.mass).T * setting.costs).T)

    def __getitem__(self, index: Any) -> "Noise":
        given = {name: part for name, part in vars(self).items() if part is not None}
        return Noise(**{name: part[..., index] for name, part in given.items()})

    def variance(self, gradient: Array, mass: Array) -> Any:
        """Of a statistic with this gradient, where the cells hold `mass`."""
        if self.correlation is None:
            return (gradient**2 * mass * self.unit).sum(0)
        spread = gradient * np.sqrt(mass * self.unit)
        clustered = np.einsum("i...,ij...,j...->...", spread, self.correlation, spread)
        return np.maximum(clustered, (gradient**2 * mass * self.row_unit).sum(0))

    def draws(self, seed: int, size: int, prior: Any = JEFFREYS) -> tuple[Array, Array | None]:
        """Resampled masses and total costs, each of shape (cells, ..., size).

        Every threshold or slice uses the same random numbers, so that its interval does not
        depend on what else is computed with it.
        """
        cells = len(self.mass)
        normals = _normals(seed, size, 2 * cells).reshape(2, cells, *[1] * (self.mass.ndim - 1), -1)
        units = (self.mass / self.unit + prior)[..., None]
        if self.correlation is None or self.row_unit is None:
            mass = _gamma(units, normals[0])
        else:
            mass = _gamma(units, self._correlated(normals[0].reshape(cells, -1)))
        mass *= self.unit[..., None]
        if self.unit_cost is None:
            return mass, None
        costs = mass * self.unit_cost[..., None]
        if self.cost_units is not None:
            # The observed mean is the true one times a gamma variate, so the true one is drawn by
            # dividing. That gives the long upper tail which a few skewed amounts conceal.
            costs /= _gamma(self.cost_units[..., None], normals[1]) / self.cost_units[..., None]
        return mass, costs

    def _correlated(self, normals: Array) -> Array:
        assert self.correlation is not None
        assert self.row_unit is not None
        correlation = np.moveaxis(self.correlation, (0, 1), (-2, -1))
        # No direction may vary less than it would between independent rows.
        floor = (self.row_unit / self.unit).min(0).clip(0, 1)[..., None]
        strengths, axes = np.linalg.eigh(correlation)
        root = (axes * np.sqrt(np.maximum(strengths, floor))[..., None, :]) @ axes.mT
        return np.moveaxis(root @ normals, -2, 0)


def gradient(statistic: Callable[[Array], Any], mass: Array) -> Array:
    """By the complex step, which unlike a finite difference loses no digits."""
    step = _STEP * mass.sum(0)
    nudges = np.eye(len(mass)).reshape(len(mass), len(mass), *[1] * (mass.ndim - 1))
    with np.errstate(all="ignore"):
        slopes: Array = np.imag(statistic(mass[:, None] + 1j * step * nudges)) / step
    return slopes


def _by_class(values: Array) -> Array:
    """For each cell, the sum over the cells of its class."""
    return np.array([values[0::2].sum(0), values[1::2].sum(0)] * (len(values) // 2))


def _unit(mass: Array, square: Array, class_square: Array, floor: Array | None) -> Array:
    """Each cell's own unit, raised toward its class's where the cell holds few units."""
    with np.errstate(all="ignore"):
        class_mass = _by_class(mass)
        of_class = class_square / class_mass
        of_class = np.where(class_mass > 0, of_class, np.fmax(of_class[0], of_class[1]))
        own = square / mass
        drawn = own * (of_class / own).clip(1) ** (1 / (mass / own + 1))
        unit = np.where(own > 0, drawn, of_class)
    unit = np.where(mass > 0, unit, of_class)
    return unit if floor is None else np.maximum(unit, floor)


def _moments(tally: Tally) -> Array:
    """From the columns of `cluster_columns`, by way of the flagged and the class totals."""
    own, cross, same, other = (tally.sums[n] for n in ("own", "cross", "with_own", "with_other"))
    tp_fp, both = cross[TP] + cross[FP], other[TP] + other[FN]
    products = np.array(
        [
            [own[TP], tp_fp, same[TP], other[TP]],
            [tp_fp, own[FP], other[FP], same[FP]],
            [same[TP], other[FP], same[TP] + same[FN], both],
            [other[TP], same[FP], both, same[FP] + same[TN]],
        ]
    )
    to_cells = np.eye(4) - np.eye(4, k=-2)
    moments: Array = np.einsum("ia,ab...,jb->ij...", to_cells, products, to_cells, optimize=True)
    return moments


def _with_row_costs(noise: Noise, tally: Tally) -> Noise:
    def for_class(suffix: str) -> Array:
        flagged, passed = (
            _by_class(tally.sums[f"cost_{a}{suffix}"]) for a in ("flagged", "passed")
        )
        return np.concatenate([flagged[:FN], passed[FN:]])

    def mean_and_spread(
        sums: Callable[[str], Array], mass: Array, square: Array
    ) -> tuple[Any, Any]:
        mean = sums("") / mass
        spread = sums("_squared") - 2 * mean * sums("_by_square") + mean**2 * square
        return np.nan_to_num(mean), np.nan_to_num(spread.clip(0) / square / mean**2, posinf=0)

    with np.errstate(all="ignore"):
        mean, spread = mean_and_spread(tally.of_action, noise.mass, tally.square)
        usual, usual_spread = mean_and_spread(
            for_class, _by_class(noise.mass), _by_class(tally.square)
        )
    # Amounts are skewed and a small cell seldom shows its tail, so it borrows its class's spread.
    units = noise.mass / noise.unit
    spread = (units * spread + 10 * usual_spread) / (units + 10)
    spread *= 1 + 3 * np.sqrt(spread / (_by_class(units) + 1))  # a sample understates a long tail
    cost_units = ((units + JEFFREYS) / np.maximum(spread, 1e-12)).clip(1.5)
    return replace(noise, unit_cost=np.where(noise.mass > 0, mean, usual), cost_units=cost_units)


@lru_cache(maxsize=8)
def _normals(seed: int, size: int, rows: int) -> Array:
    """Rows of evenly spaced normal quantiles, shuffled so that they fill the space evenly.

    The order is that of a randomly shifted Kronecker sequence, which leaves several times less
    resampling error than independent draws would.
    """
    quantile = NormalDist().inv_cdf
    spaced = np.array([quantile((place + 0.5) / size) for place in range(size)])
    shifts = np.random.default_rng(seed).random((rows, 1))
    sequence = (np.sqrt(_PRIMES[:rows])[:, None] * np.arange(size) + shifts) % 1
    return spaced[sequence.argsort(1).argsort(1)]


def _gamma(shape: Array, normals: Array) -> Array:
    """Gamma variates from normal ones, by Wilson and Hilferty's cube."""
    root = normals / (3 * np.sqrt(shape))
    root += 1 - 1 / (9 * shape)
    np.maximum(root, 1e-4, out=root)
    cube: Array = root * root
    cube *= root
    cube *= shape
    return cube
