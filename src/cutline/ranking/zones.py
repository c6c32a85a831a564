"""Class-by-action counts where a rule has three actions: flag, pass and review."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

import numpy as np

from cutline.common.types import Array, Number
from cutline.ranking.confusion import FLAG, PASS, REVIEW, Sums, Tally, combiner

if TYPE_CHECKING:
    from cutline.ranking.interface import Ranking

_ACTIONS = (FLAG, PASS, REVIEW)


class View(Enum):
    """A way to see three actions as two, so that a formula over four counts applies.

    The value is the actions that count as a flag: for a positive row, and for a negative one.
    """

    FLAGS = (FLAG,), (FLAG,)
    REVIEWS = (REVIEW,), (REVIEW,)
    PASSES = (PASS,), (PASS,)
    NOT_PASSES = (FLAG, REVIEW), (FLAG, REVIEW)
    OUTCOMES = (FLAG, REVIEW), (FLAG,)  # a reviewed row is decided rightly

    @property
    def counted(self) -> Array:
        """By class and action."""
        return np.array([[action in each for action in _ACTIONS] for each in self.value])

    def cells(self, sums: Array, combine: np.ufunc = np.add) -> Array:
        """Sums of shape (2, 3, ...) as tp, fp, fn and tn."""
        counted = self.counted.reshape(2, 3, *[1] * (sums.ndim - 2))
        sides = (combine.reduce(sums, 1, where=each, initial=0) for each in (counted, ~counted))
        return np.concatenate(list(sides))


@dataclass(frozen=True)
class Zones(Sums):
    """Each of `sums` has the shape (2, 3): positives and negatives, by action."""

    @classmethod
    def of(cls, ranking: "Ranking", threshold: Number, review_threshold: Number) -> "Zones":
        edges, reachable = ranking.setting.scale.edges([review_threshold, threshold])
        ordered, places = np.unique(edges, return_inverse=True)
        bins = ranking.bins(ordered)
        low, high = np.where(reachable, places + 1, len(bins))
        spans = slice(high, None), slice(low), slice(low, high)
        return cls(
            {
                name: np.array([combiner(name).reduce(each[:, s], 1, initial=0) for s in spans]).T
                for name, each in bins.sums.items()
            }
        )

    def tally(self, view: View) -> Tally:
        """Without the moments of a design, which do not add up over zones."""
        return Tally({name: view.cells(each, combiner(name)) for name, each in self.sums.items()})

    def shifted(self, shifts: Mapping[str, Array]) -> "Zones":
        moved = {name: self.sums[name] + each for name, each in shifts.items()}
        return Zones({**self.sums, **moved, "mass": moved.get("mass", self.mass).clip(0)})

    def priced(self, costs: tuple[float, ...] | None, review_cost: float) -> "Zones":
        """As costs by row, in which a reviewed row pays for its review whatever follows it.

        `costs` are those of tp, fp, fn and tn, for sums that have no costs by row yet.
        """
        if costs is None or not review_cost:
            return self
        sums, constants = dict(self.sums), np.reshape(costs, (2, 2, 1)) * (not self.has_row_costs)
        for action, constant in zip(("flagged", "passed"), constants, strict=True):
            added, name = constant + review_cost * View.REVIEWS.counted, f"cost_{action}"
            added = added.reshape(2, 3, *[1] * (self.mass.ndim - 2))  # for many pairs of thresholds
            by_square = sums.get(f"{name}_by_square", 0)
            sums[name] = sums.get(name, 0) + added * self.mass
            sums[f"{name}_by_square"] = by_square + added * self.square
            # (cost + added)^2, summed with the squared weights.
            sums[f"{name}_squared"] = (
                sums.get(f"{name}_squared", 0) + 2 * added * by_square + added**2 * self.square
            )
        return Zones(sums)
