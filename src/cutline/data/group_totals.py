"""Totals within clusters, blocks of time and strata, from which variances are made."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, Literal

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import BLOCK, binned, blocks, extremes, in_blocks, spread
from cutline.common.types import Array, OnDisk
from cutline.data.design import Design, DesignLevel

ByBlock = Callable[[slice], Array]
Amount = Literal["mass", "square", "stratified_square"]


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

    @lazy
    def largest(self) -> dict[str, float]:
        """For each level, the most rows in one group, each counted as the square of its scale."""
        found = {}
        for name, level in self.levels.items():
            amounts = None if level.scale is None else level.scale**2
            if (counts := self.design.counts) is not None:
                amounts = counts if amounts is None else amounts * counts
            found[name] = float(np.bincount(level.codes, amounts).max())
        return found

    @property
    def size(self) -> int:
        """The number of rows, where they are grouped."""
        return max(len(level.codes) for level in self.levels.values())

    def summed(self, convert: np.ufunc, values: Array, amount: Amount) -> float:
        """The sum of a function of each row's value, times one of its amounts."""
        factors = getattr(self, amount)

        def of_block(block: slice) -> Any:
            found = convert(values[block])
            return np.sum(found if factors is None else found * factors[block])

        return float(sum(in_blocks(of_block, len(values))))

    def squared_totals(self, name: str, values: Array) -> Any:
        """The sum of the squares of the groups' totals of mass times each row's value."""
        return _sum_of_squares(self.totals(name, values.__getitem__))

    def totals(self, name: str, values_in: ByBlock) -> Array:
        """Each group's total of mass times values, which are given a block at a time."""
        codes = self.levels[name].codes
        if self.are_on_disk(name):
            return self._counted(name, codes, values_in, self.sizes[name])
        return self._added(name, codes.__getitem__, values_in, self.sizes[name])

    def by_cell(self, name: str, cells: Array, size: int) -> Array:
        """Each group's mass in each cell, one group after another."""
        codes, length = self.levels[name].codes, self.sizes[name] * size
        if self.are_on_disk(name, size):
            return self._counted(name, codes * size + cells, _ones, length)
        # Whole rows are counted in the narrowest type, so that many groups stay in the cache.
        is_whole = self.mass is None and self.levels[name].scale is None and length > BLOCK
        dtype = np.min_scalar_type(int(self.largest[name])) if is_whole else np.dtype(float)
        ones = partial(_ones, dtype=dtype)
        return self._added(name, lambda b: codes[b] * size + cells[b], ones, length, dtype)

    def are_on_disk(self, name: str, cells: int = 1) -> bool:
        """Whether the rows are, and the groups are too many for their totals to be in memory."""
        codes = self.levels[name].codes
        return isinstance(codes, OnDisk) and self.sizes[name] * cells > codes.scratch.most_totals

    def _counted(self, name: str, places: Any, values_in: ByBlock, size: int) -> Array:
        amounts = places.by_span(lambda block: self._scaled(name, block, values_in(block)), float)
        return np.bincount(places, amounts, size)

    def _added(
        self, name: str, places_in: ByBlock, values_in: ByBlock, size: int, dtype: Any = float
    ) -> Array:
        def of_part(part: list[slice]) -> Array:
            totals = np.zeros(size, dtype)
            for block in part:
                np.add.at(totals, places_in(block), self._scaled(name, block, values_in(block)))
            return totals

        # Each thread needs totals of its own. Their number is fixed, so that the rounding is too.
        parts = blocks(self.size)
        if len(parts) < 2 or size > self.size:
            return of_part(parts)
        first, second = spread(of_part, [parts[::2], parts[1::2]], self.size)
        return np.add(first, second, out=first)

    def cell_products(self, cells: Array, size: int) -> dict[str, Array]:
        """For each level, the sums over its groups of the products of two cells' totals."""
        found = {}
        for name in self.levels:
            totals = self.by_cell(name, cells, size)
            spans = blocks(len(totals), size * BLOCK)
            parts = (totals[span].astype(float, copy=False).reshape(-1, size) for span in spans)
            found[name] = sum((each.T @ each for each in parts), np.zeros((size, size)))
        return found

    def _scaled(self, name: str, block: slice, values: Array) -> Array:
        for factors in (self.mass, self.levels[name].scale):
            values = values if factors is None else values * factors[block]
        return values


class PlacedRows:
    """As `GroupTotals`, where each row has one of a few places, and values are given by place.

    Sums by place serve every figure, so that few of them need to visit the rows again.
    """

    def __init__(self, groups: GroupTotals, places: Array, size: int) -> None:
        self.levels, self.size = groups.levels, len(places)
        self._groups, self._places = groups, places
        self._amounts = cache(lambda amount: binned(places, getattr(groups, amount), size))
        self._tables = {
            name: groups.by_cell(name, places, size).astype(float, copy=False).reshape(-1, size)
            for name, number in groups.sizes.items()
            if 2 * number * size <= len(places) and not groups.are_on_disk(name, size)
        }

    @property
    def largest(self) -> dict[str, float]:
        return self._groups.largest

    def summed(self, convert: np.ufunc, values: Array, amount: Amount) -> float:
        return float(np.sum(convert(values) * self._amounts(amount)))

    def squared_totals(self, name: str, values: Array) -> Any:
        if name in self._tables:
            return _sum_of_squares(np.einsum("gp,p->g", self._tables[name], values))
        return _sum_of_squares(self._groups.totals(name, lambda b: values.take(self._places[b])))


def _ones(block: slice, dtype: Any = float) -> Array:
    return np.ones(block.stop - block.start, dtype)


def _sum_of_squares(values: Array) -> Any:
    return np.einsum("i,i", values, values)
