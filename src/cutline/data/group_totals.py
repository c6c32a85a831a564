"""Totals within clusters, blocks of time and strata, from which variances are made."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import BLOCK, blocks, extremes
from cutline.common.types import Array, OnDisk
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
        codes = self.levels[name].codes
        if self._are_on_disk(name):
            return self._counted(name, codes, per_mass, self.sizes[name])
        totals = np.zeros(self.sizes[name])
        for block in blocks(len(codes)):
            np.add.at(totals, codes[block], self._scaled(name, block, per_mass(block)))
        return totals

    def cell_products(self, cells: Array, size: int) -> dict[str, Array]:
        """For each level, the sums over its groups of the products of two cells' totals."""
        found = {}
        for name, level in self.levels.items():
            if self._are_on_disk(name, size):
                length = self.sizes[name] * size
                flat = self._counted(name, level.codes * size + cells, _ones, length)
                parts = (flat[block].reshape(-1, size) for block in blocks(length, size * BLOCK))
                found[name] = np.sum([each.T @ each for each in parts], 0)
                continue
            totals = np.zeros((self.sizes[name], size))
            for block in blocks(len(cells)):
                places = level.codes[block] * size + cells[block]
                np.add.at(totals.ravel(), places, self._scaled(name, block, _ones(block)))
            found[name] = totals.T @ totals
        return found

    def _are_on_disk(self, name: str, cells: int = 1) -> bool:
        """Whether the rows are, and the groups are too many for their totals to be in memory."""
        codes = self.levels[name].codes
        return isinstance(codes, OnDisk) and self.sizes[name] * cells > codes.scratch.most_totals

    def _counted(
        self, name: str, places: Any, per_mass: Callable[[slice], Array], size: int
    ) -> Array:
        amounts = places.by_span(lambda block: self._scaled(name, block, per_mass(block)), float)
        return np.bincount(places, amounts, size)

    def _scaled(self, name: str, block: slice, per_mass: Array) -> Array:
        for factors in (self.mass, self.levels[name].scale):
            per_mass = per_mass if factors is None else per_mass * factors[block]
        return per_mass


def _ones(block: slice) -> Array:
    return np.ones(block.stop - block.start)
