"""Totals within clusters, blocks of time and strata, from which variances are made."""

from collections.abc import Callable

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import blocks, extremes
from cutline.common.types import Array
from cutline.data.design import Design, DesignLevel


class GroupTotals:
    """Keeps what many figures of one design share."""

    def __init__(self, design: Design) -> None:
        self.design = design

    @lazy
    def levels(self) -> dict[str, DesignLevel]:
        return self.design.levels()

    @lazy
    def mass(self) -> Array | None:
        return self.design.mass

    @lazy
    def square(self) -> Array | None:
        return self.design.square

    @lazy
    def stratified_square(self) -> Array | None:
        """What each row adds to the variance of a count, before its stratum's mean is taken out."""
        correction = self.design.stratum_correction
        return correction if correction is None or self.square is None else correction * self.square

    @lazy
    def sizes(self) -> dict[str, int]:
        """How many groups each level has."""
        return {
            name: int(extremes(level.codes)[1]) + 1 if len(level.codes) else 0
            for name, level in self.levels.items()
        }

    def of(self, name: str, per_mass: Callable[[slice], Array]) -> Array:
        """Each group's total of an amount, which is given for one block of rows at a time."""
        codes, totals = self.levels[name].codes, np.zeros(self.sizes[name])
        for block in blocks(len(codes)):
            np.add.at(totals, codes[block], self._scaled(name, block, per_mass(block)))
        return totals

    def cell_products(self, cells: Array, size: int) -> dict[str, Array]:
        """For each level, the sums over its groups of the products of two cells' totals."""
        found = {}
        for name, level in self.levels.items():
            totals = np.zeros((self.sizes[name], size))
            for block in blocks(len(cells)):
                places = level.codes[block] * size + cells[block]
                np.add.at(totals.ravel(), places, self._scaled(name, block, np.ones(len(places))))
            found[name] = totals.T @ totals
        return found

    def _scaled(self, name: str, block: slice, per_mass: Array) -> Array:
        for factors in (self.mass, self.levels[name].scale):
            per_mass = per_mass if factors is None else per_mass * factors[block]
        return per_mass
