"""One class against the rest, with every class weighing the same."""

from typing import Any, cast

from cutline.common.parallel import gathered
from cutline.common.types import Array
from cutline.data.design import Design
from cutline.data.group_totals import GroupTotals
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.memory.memory_steps import Weigh
from cutline.ranking.memory.sorted_rows import SortedRows


class ClassBalance:
    """The weights that give each class that occurs a mass of one."""

    def __init__(
        self, truth: Array, design: Design, class_mass: Array, class_square: Array
    ) -> None:
        self.truth, (weights, counts) = truth, design[:2]
        self.present = int((class_mass > 0).sum())
        self.factors = 1 / (class_mass + (class_mass == 0))
        self.are_by_class = weights is counts is None
        by_row = gathered(self.factors, truth)
        self.groups = GroupTotals(Design(by_row if weights is None else by_row * weights, counts))
        self.squares = class_square * self.factors**2


class BalancedRanking(MemoryRanking):
    """It shares its sorted rows with the same class's ordinary ranking."""

    def __init__(self, scored: MemoryRanking, balance: ClassBalance, index: int) -> None:
        super().__init__(scored.rows._replace(design=balance.groups.design), scored.setting)
        self._scored, self._balance, self.groups = scored, balance, balance.groups
        own = float(balance.squares[index])
        self.class_mass = 1.0, balance.present - 1.0
        self.class_square = own, float(balance.squares.sum()) - own

    @property
    def ordered(self) -> SortedRows:
        return self._scored.numbered

    numbered = ordered

    @property
    def _sorted_sizes(self) -> Design:
        """Not kept, as only the ordinary ranking is released."""
        return Design(*self.rows.design[:2]).take(self.numbered.order)

    def weigh(self, squares: bool = False) -> Weigh | None:
        if squares or not self._balance.are_by_class:
            return super().weigh(squares)

        def amounts(span: slice) -> list[Any]:
            rows = cast(Array, self.numbered.order)[span]
            # The classes take a quarter of the room of the weights, and so stay in the cache.
            return [self._balance.factors.take(self._balance.truth.take(rows))]

        return amounts
