"""The one interface through which everything above the core reads ranked scores."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from cutline.core.cells import Cells
from cutline.core.columns import Array
from cutline.core.confusion import Tally
from cutline.core.lazy import lazy
from cutline.core.reductions import Reduction
from cutline.core.rows import Rows
from cutline.core.scale import Number
from cutline.core.setting import Setting


class Ranking(ABC):
    """Scores in order, in memory or in an engine. Every count that it gives is exact."""

    setting: Setting
    rows: Rows | None = None  # None in an engine, where rows are never collected

    @abstractmethod
    def cells(self, edges: Array, *, chances: bool = False) -> Cells:
        """The `len(edges) + 1` cells that distinct ascending ranks mark off, empty ones too.

        With `chances`, the sums include "chance": mass times the positive class's probability.
        """

    @abstractmethod
    def coarse(self, size: int) -> Cells:
        """About `size` occupied cells, narrow in both tails of both classes."""

    @abstractmethod
    def refined(self, cells: Cells, which: Array) -> Cells:
        """Occupied cells in which each divisible one that is true in `which` has been split."""

    @abstractmethod
    def finest(self) -> Cells:
        """A cell for each distinct score, or a few thousand where they cannot be collected."""

    @abstractmethod
    def reduce(self, reductions: Sequence[Reduction]) -> list[Array]:
        """Each reduction's totals. Both classes must be present for a `StepSum`."""

    @lazy
    def whole(self) -> Cells:
        """One cell with every row."""
        return self.cells(np.empty(0, self.setting.scale.rank_type))

    @lazy
    def class_mass(self) -> tuple[float, float]:
        positives, negatives = self.whole.mass[:, 0].tolist()
        return positives, negatives

    @property
    def class_square(self) -> tuple[float, float]:
        """Each class's sum of squared weights."""
        positives, negatives = self.whole.square[:, 0].tolist()
        return positives, negatives

    @lazy
    def class_rows(self) -> tuple[int, int]:
        positives, negatives = self.whole.sums["rows"][:, 0].tolist()
        return positives, negatives

    @property
    def size(self) -> int:
        return sum(self.class_rows)

    @lazy
    def grid(self) -> Cells:
        """The cells that resampling works on."""
        return self.coarse(128)

    def tally(self, thresholds: Sequence[Number] | Array) -> Tally:
        """The sums at each threshold, in the order given."""
        edges, reachable = self.setting.scale.edges(thresholds)
        ordered, places = np.unique(edges, return_inverse=True)
        cells = self.cells(ordered)
        return cells.tally[np.where(reachable, places + 1, len(cells))]

    def tally_at(self, threshold: Number) -> Tally:
        return self.tally([threshold])[0]
