"""The four counts that every threshold metric is made from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion_phrases import CELL_WIDTH, CONFUSION
from cutline.text.formats import count

CELLS = ("tp", "fp", "fn", "tn")
TP, FP, FN, TN = range(4)
FLAG, PASS, REVIEW = range(3)  # what may be done with a row

HEAVIEST = "heaviest"  # with weights: the largest that a row of a cell has, or could have
# With partly labelled rows: what the names of the sums over all rows begin with, and the mass in
# ranges of scores that have no label, which is held under both classes and is in no other sum.
OF_ALL, IN_GAPS = "all ", "in_gaps"
# What the names of these sums begin with, when weights are equal wherever labelling looks even.
LEVEL, LEVELLED = "level ", ("mass", "square")


def combiner(name: str) -> np.ufunc:
    """How the values of one column combine over rows or cells."""
    return np.maximum if name.endswith(HEAVIEST) else np.add


@dataclass(frozen=True)
class Confusion:
    """Counts at one threshold, or arrays of them in any shape.

    `np.array(confusion)` is scikit-learn's matrix, `[[tn, fp], [fn, tp]]`, and indexing, `ravel`,
    `tolist` and `sum` work as they do on that.
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    cost: Any = field(default=None, repr=False, compare=False)  # the total over these rows
    # With partly labelled rows: the counts of all of them, whose classes mean nothing; and, along a
    # new first axis, these counts with the rows in gaps added in each extreme way.
    of_all: "Confusion | None" = field(default=None, repr=False, compare=False)
    completed: "Confusion | None" = field(default=None, repr=False, compare=False)

    @property
    def positives(self) -> Any:
        """tp + fn."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Any:
        """fp + tn."""
        return self.fp + self.tn

    @property
    def flagged(self) -> Any:
        """The rows predicted positive: tp + fp."""
        return self.tp + self.fp

    @property
    def passed(self) -> Any:
        """The rows predicted negative: fn + tn."""
        return self.fn + self.tn

    @property
    def total(self) -> Any:
        return self.positives + self.negatives

    def to_dict(self) -> dict[str, Any]:
        return {cell: getattr(self, cell) for cell in CELLS}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("The counts are not stored as an array, so a copy cannot be avoided.")
        return np.array([[self.tn, self.fp], [self.fn, self.tp]], dtype)

    def __getitem__(self, index: Any) -> Any:
        return self.to_dict()[index] if isinstance(index, str) else np.array(self)[index]

    def __iter__(self) -> Iterator[Array]:
        return iter(np.array(self))

    def ravel(self) -> Array:
        """tn, fp, fn and tp, in that order."""
        return np.ravel(np.array(self))

    def tolist(self) -> list[Any]:
        """`[[tn, fp], [fn, tp]]`."""
        return list(np.array(self).tolist())

    def sum(self, axis: int | None = None, **options: Any) -> Any:
        """Along axis 1, each true class's rows. Along axis 0, each predicted class's."""
        return np.array(self).sum(axis, **options)

    def __str__(self) -> str:
        if np.ndim(self.tp):
            return repr(self)
        cells = {cell: f"{cell.upper()} {count(each)}" for cell, each in self.to_dict().items()}
        return CONFUSION.say("matrix", **{k: text.rjust(CELL_WIDTH) for k, text in cells.items()})

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        """What a notebook shows."""
        printer.text(str(self))


def class_factors(positives: Any, negatives: Any, prevalence: float) -> tuple[Any, Any]:
    """What each class's weights are multiplied by to reach `prevalence`, keeping the total."""
    total = positives + negatives
    return prevalence * total / positives, (1 - prevalence) * total / negatives


@dataclass(frozen=True)
class Sums:
    """Sums of the additive columns, by name. Without weights, "square" is left out."""

    sums: Mapping[str, Array]

    @property
    def mass(self) -> Array:
        return self.sums["mass"]

    @property
    def square(self) -> Array:
        return self.sums.get("square", self.mass)

    @property
    def is_weighted(self) -> bool:
        return "square" in self.sums

    @property
    def has_row_costs(self) -> bool:
        return "cost_flagged" in self.sums

    @property
    def heaviest(self) -> Array | None:
        return self.sums.get(HEAVIEST)


@dataclass(frozen=True)
class Tally(Sums):
    """Class-by-action counts: every additive column, in arrays of shape (cells, ...).

    The cell of a row is 2 * action + class, which gives tp, fp, fn and tn.
    """

    def __getitem__(self, index: Any) -> "Tally":
        """The thresholds at this index of the last axis."""
        return Tally({name: sums[..., index] for name, sums in self.sums.items()})

    @classmethod
    def stack(cls, tallies: "list[Tally]") -> "Tally":
        names = tallies[0].sums
        return cls({name: np.array([each.sums[name] for each in tallies]).T for name in names})

    @property
    def of_all(self) -> "Tally | None":
        """Of all rows, where some have no label. Its classes mean nothing."""
        if OF_ALL + "mass" not in self.sums:
            return None
        own = (name for name in self.sums if name.startswith(OF_ALL))
        return Tally({name.removeprefix(OF_ALL): self.sums[name] for name in own})

    @property
    def in_gaps(self) -> Array | None:
        """The flagged and the passed mass in ranges of scores that have no label, if any."""
        mass = self.sums.get(IN_GAPS)
        return None if mass is None or not mass.any() else mass[[TP, TN]]

    @property
    def known_mass(self) -> Array:
        """The four cells, with NaN on a side that holds rows whose labels could be anything."""
        gaps = self.in_gaps
        return self.mass if gaps is None else np.where(np.repeat(gaps, 2, 0), np.nan, self.mass)

    def of_action(self, suffix: str = "") -> Array:
        """A cost column, each cell's sum taken for what is done to the rows in that cell."""
        flagged, passed = self.sums[f"cost_flagged{suffix}"], self.sums[f"cost_passed{suffix}"]
        return np.concatenate([flagged[:FN], passed[FN:]])
