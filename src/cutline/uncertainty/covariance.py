"""How much the counts at a threshold would vary between samples.

Each cell's total is treated as some number of equal, independent units. Without weights a unit is
a row. Otherwise the unit's size is set so that the cell has the variance that its rows show, which
is Kish's effective sample size taken cell by cell.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric
from cutline.metrics.matrix_formulas import COMPLEX_STEP
from cutline.ranking.confusion import FN, Tally
from cutline.ranking.setting import Setting
from cutline.text.interval_phrases import DRAWS as DRAWS
from cutline.uncertainty.dependence import DesignMoments, by_class
from cutline.uncertainty.estimate import JEFFREYS

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)
# A cell with fewer rows than this seldom shows how its amounts vary, and leans on its class.
_BORROWED_ROWS = 10
# Of this many rows, the heaviest is outweighed by the next only about 3% of the time.
_AMPLY_SAMPLED = 30
# The inverse of a gamma variate has a finite mean only above shape 1.
_FEWEST_COST_UNITS = 1.5


@dataclass(frozen=True)
class CountCovariance:
    """The covariance of the cells' totals. For independent rows, var(total) = mass * unit.

    Arrays have the shape (cells, ...). Even cells hold positives, and odd cells negatives.
    """

    mass: Array
    unit: Array
    heaviest: Array | None = None  # what a row that was not sampled could weigh, if not a unit
    unit_cost: Array | None = None  # the mean cost in each cell
    cost_units: Array | None = None  # 1 / the relative variance of that mean, for costs by row
    dependence: DesignMoments | None = None  # `of_metric` turns this into larger or smaller units
    # With partly labelled rows. `of_metric` takes the first for a metric that needs no label.
    of_all: "CountCovariance | None" = None
    in_gaps: Array | None = None  # as in `Tally`

    @classmethod
    def of_cells(
        cls, mass: Array, square: Array, heaviest: Array | None = None
    ) -> "CountCovariance":
        """For independent rows."""
        plain = square is mass
        mass = mass.astype(np.float64, copy=False)
        unit = np.ones_like(mass) if plain else _unit(mass, square)
        if heaviest is not None:
            # Where no row was sampled at all, any could fall.
            anywhere = np.array([heaviest[c::2].max(0) for c in (0, 1)] * (len(mass) // 2))
            heaviest = np.where(heaviest > 0, heaviest, np.maximum(anywhere, unit))
            # Where many were, their weights count, and not those of their class elsewhere.
            rows = np.repeat((mass / unit).reshape(-1, 2, *mass.shape[1:]).sum(1), 2, 0)
            unit = np.where(rows >= _AMPLY_SAMPLED, np.minimum(unit, heaviest), unit)
        return cls(mass, unit, heaviest)

    @classmethod
    def of(cls, tally: Tally, setting: Setting) -> "CountCovariance":
        heaviest, is_partly = tally.heaviest, setting.sampling.partly_labelled
        if is_partly and heaviest is not None:
            # That is the weight over a long stretch of scores. A cell's own rows may weigh more.
            heaviest = np.maximum(heaviest, tally.square / np.maximum(tally.mass, 1e-300))
        covariance = cls.of_cells(tally.mass, tally.square, heaviest)
        if levels := setting.sampling.levels:
            dependence = DesignMoments.of_tally(tally, covariance.unit, levels, setting.confidence)
            if is_partly and setting.sampling.stratified:
                # Given the weights, strata add no variance. An estimate that they do is noise.
                dependence = dependence._replace(most=1.0)
            covariance = replace(covariance, dependence=dependence).repeated(setting.repeats)
        if is_partly:
            of_all = cls.of(tally.of_all, setting.as_drawn) if tally.of_all else None
            covariance = replace(covariance, of_all=of_all, in_gaps=tally.in_gaps)
        if tally.has_row_costs:
            return _with_row_costs(covariance, tally)
        if setting.costs is None:
            return covariance
        return replace(covariance, unit_cost=(np.ones_like(covariance.mass).T * setting.costs).T)

    def repeated(self, times: float) -> "CountCovariance":
        """Where each case has so many rows, and so would the heavy one that was not sampled."""
        return self if self.heaviest is None else replace(self, heaviest=self.heaviest * times)

    def __getitem__(self, index: Any) -> "CountCovariance":
        given = {name: part for name, part in vars(self).items() if part is not None}
        return CountCovariance(
            **{name: part[(..., *np.index_exp[index])] for name, part in given.items()}
        )

    @property
    def unseen(self) -> Array:
        """The weight of the one more row that each cell might have held."""
        return self.unit if self.heaviest is None else np.maximum(self.heaviest, self.unit)

    @property
    def middle(self) -> Array:
        """The masses with half a unit added, at which every metric has a gradient."""
        return self.mass + JEFFREYS * self.unit

    def value(self, metric: CountMetric, mass: Array, setting: Setting) -> Any:
        """The metric if the cells held `mass`, which may have one more axis after the first."""
        costs = self.unit_cost if metric is at_threshold.cost else None
        if costs is not None:
            costs = mass * (costs if costs.ndim == mass.ndim else costs[:, None])
        with np.errstate(all="ignore"):
            return metric(setting.weighed(mass, costs))

    def slopes(self, metric: CountMetric, mass: Array, setting: Setting) -> Array:
        return gradient(lambda nudged: self.value(metric, nudged, setting), mass)

    def of_metric(self, metric: CountMetric, setting: Setting) -> "CountCovariance":
        """With the units scaled by this metric's design effect, to count as independent."""
        if self.of_all and metric.needs_no_label:
            return self.of_all.of_metric(metric, setting)
        if self.dependence is None:
            return self
        return self.along(self.slopes(metric, self.middle, setting))

    def along(self, slopes: Array) -> "CountCovariance":
        """As `of_metric`, for any figure with this gradient."""
        if self.dependence is None:
            return self
        effect = self.dependence.effect(slopes, self.mass * self.unit, self.unit)
        # Strata make the units smaller, but not the row that was missed.
        heaviest = self.heaviest if self.dependence.least else self.unseen
        return replace(
            self, unit=self.unit * effect, heaviest=heaviest, dependence=None, of_all=None
        )

    def standard_error(self, metric: CountMetric, mass: Array, setting: Setting) -> Any:
        """By the delta method: sqrt(sum(slope^2 * mass * unit)) over the cells."""
        assert self.dependence is None
        variance = (self.slopes(metric, mass, setting) ** 2 * mass * self.unit).sum(0)
        if metric is at_threshold.cost:
            variance = variance + self.amount_variance(mass, setting).sum(0)
        return np.sqrt(variance)

    def amount_variance(self, mass: Array, setting: Setting) -> Array:
        """What the spread of each cell's amounts adds to the variance of the mean cost."""
        if self.cost_units is None:
            return np.zeros_like(mass)
        shares: Array = mass * setting.factors(mass) * self.unit_cost / mass.sum(0)
        return shares**2 / self.cost_units

    def extreme_costs(self, setting: Setting) -> Array:
        """The change in mean cost if a unit of mass has its cell's lowest, or highest, amount.

        It is measured from a unit at the cell's mean amount. The shape is (2, cells, ...).
        """
        if setting.cost_range is None or self.unit_cost is None:
            return np.zeros((2, *self.mass.shape))
        ends = np.array(setting.cost_range).T.reshape(2, -1, *[1] * (self.mass.ndim - 1))
        gains: Array = (ends - self.unit_cost) * setting.factors(self.mass) / self.mass.sum(0)
        return gains

    def with_rows(self, added: Array, setting: Setting, costliest: bool) -> "CountCovariance":
        """With more mass in each cell, at that cell's highest cost or its lowest."""
        mass, unit_cost = self.mass + added, self.unit_cost
        if setting.cost_range is not None and unit_cost is not None:
            amounts = np.array(setting.cost_range)[:, int(costliest)]
            share = added / np.where(mass > 0, mass, 1)
            unit_cost = unit_cost * (1 - share) + (share.T * amounts).T
        return replace(self, mass=mass, unit_cost=unit_cost)

    def draws(self, seed: int, size: int) -> tuple[Array, Array | None]:
        """Resampled masses and total costs, each of shape (cells, ..., size).

        Every threshold or slice uses the same random numbers, so that its interval does not
        depend on what else is computed with it.
        """
        assert self.dependence is None
        cells = len(self.mass)
        normals = even_normals(seed, size, 2 * cells).reshape(
            2, cells, *[1] * (self.mass.ndim - 1), -1
        )
        mass = _gamma((self.mass / self.unit + JEFFREYS)[..., None], normals[0])
        mass *= self.unit[..., None]
        if self.unit_cost is None:
            return mass, None
        costs = mass * self.unit_cost[..., None]
        if self.cost_units is not None:
            # The observed mean is the true one times a gamma variate, so the true one is drawn by
            # dividing. That gives the long upper tail which a few skewed amounts conceal.
            costs /= _gamma(self.cost_units[..., None], normals[1]) / self.cost_units[..., None]
        return mass, costs


def gradient(statistic: Callable[[Array], Any], mass: Array) -> Array:
    """By the complex step, which unlike a finite difference loses no digits."""
    step = COMPLEX_STEP * mass.sum(0)
    nudges = np.eye(len(mass)).reshape(len(mass), len(mass), *[1] * (mass.ndim - 1))
    with np.errstate(all="ignore"):
        slopes: Array = np.imag(statistic(mass[:, None] + 1j * step * nudges)) / step
    return slopes


def _unit(mass: Array, square: Array) -> Array:
    """Each cell's unit: sum(w^2) / sum(w) over its rows.

    A cell of few rows is raised toward its class's unit, as if it held one more row of that weight.
    """
    with np.errstate(all="ignore"):
        class_mass = by_class(mass)
        of_class = by_class(square) / class_mass
        of_class = np.where(class_mass > 0, of_class, np.fmax(of_class[0], of_class[1]))
        of_class = np.nan_to_num(of_class, nan=1)  # a slice may have no labelled row
        own = square / mass
        drawn = own * (of_class / own).clip(1) ** (1 / (mass / own + 1))
        return np.where((own > 0) & (mass > 0), drawn, of_class)


def _with_row_costs(covariance: CountCovariance, tally: Tally) -> CountCovariance:
    """Add each cell's mean cost, and the precision of that mean, where costs vary by row."""

    def for_class(suffix: str) -> Array:
        flagged, passed = (by_class(tally.sums[f"cost_{a}{suffix}"]) for a in ("flagged", "passed"))
        return np.concatenate([flagged[:FN], passed[FN:]])

    def mean_and_spread(
        sums: Callable[[str], Array], mass: Array, square: Array
    ) -> tuple[Any, Any]:
        mean = sums("") / mass
        spread = sums("_squared") - 2 * mean * sums("_by_square") + mean**2 * square
        return np.nan_to_num(mean), np.nan_to_num(spread.clip(0) / square / mean**2, posinf=0)

    with np.errstate(all="ignore"):
        mean, spread = mean_and_spread(tally.of_action, covariance.mass, tally.square)
        usual, usual_spread = mean_and_spread(
            for_class, by_class(covariance.mass), by_class(tally.square)
        )
    unit = (
        covariance.dependence.cell_units(covariance.mass, covariance.unit)
        if covariance.dependence
        else covariance.unit
    )
    units = covariance.mass / unit
    spread = (units * spread + _BORROWED_ROWS * usual_spread) / (units + _BORROWED_ROWS)
    cost_units = ((units + JEFFREYS) / np.maximum(spread, 1e-12)).clip(_FEWEST_COST_UNITS)
    return replace(
        covariance, unit_cost=np.where(covariance.mass > 0, mean, usual), cost_units=cost_units
    )


@lru_cache(maxsize=8)
def even_normals(seed: int, size: int, rows: int) -> Array:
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
