"""The score axis cut into ranges, each with sums that add up."""

from dataclasses import dataclass, replace

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.parallel import spread
from cutline.common.types import Array, Number
from cutline.ranking.confusion import FN, FP, LEVEL, LEVELLED, TN, TP, Sums, Tally, combiner
from cutline.ranking.scale import Scale


@dataclass(frozen=True)
class ScoreBins(Sums):
    """Ascending ranges of ranks. Cut `j` flags bin `j` and all above it.

    Each of `sums` has shape (2, bins): positives, then negatives. "rows" and "mass" are always
    there. `low` and `high` are the ranks found in a bin, and mean nothing in an empty one.
    """

    low: Array
    high: Array

    def __len__(self) -> int:
        return len(self.low)

    @property
    def divisible(self) -> Array:
        """Which bins hold more than one distinct score."""
        return np.less(self.low, self.high)

    @property
    def knows_every_row(self) -> bool:
        """Whether `threshold` passes the unlabelled rows below a cut too, and so is tight."""
        return False

    def threshold(self, cut: int, scale: Scale) -> Number:
        """The shortest decimal that makes this cut."""
        return scale.shortest_threshold(
            self.high[cut - 1] if cut else None, self.low[cut] if cut < len(self) else None
        )

    def occupied(self) -> "ScoreBins":
        keep = self.sums["rows"].any(0)
        if keep.all():
            return self
        sums = {name: each[:, keep] for name, each in self.sums.items()}
        return ScoreBins(sums, self.low[keep], self.high[keep])

    def levelled(self) -> "ScoreBins | None":
        """With the level weights of a partly labelled table in place of its own, if it has any."""
        if LEVEL + "mass" not in self.sums:
            return None
        level = {name: self.sums[LEVEL + name] for name in LEVELLED}
        return replace(self, sums={**self.sums, **level})

    def merged(self, starts: Array) -> "ScoreBins":
        """Fewer bins, which begin at these ascending indexes (the first is 0)."""
        sums = {name: combiner(name).reduceat(each, starts, 1) for name, each in self.sums.items()}
        high = self.high[np.append(starts[1:], len(self)) - 1]
        return replace(self, sums=sums, low=self.low[starts], high=high)

    @lazy
    def tally(self) -> Tally:
        """The sums at each of the `len(self) + 1` cuts, from flagging all to flagging none."""
        mass = at_cuts(self.mass)
        return Tally(
            {k: mass if v is self.mass else at_cuts(v, combiner(k)) for k, v in self.sums.items()}
        )

    @lazy
    def corners(self) -> Tally:
        """For each bin, the four extremes that a cut inside it could reach: (4, 4, bins).

        A formula that is monotone in tp and in fp has its bounds over the bin at these.
        """
        sums = {}
        for name, cuts in self.tally.sums.items():
            both, neither = cuts[:, :-1], cuts[:, 1:]
            positives_only = np.array([both[TP], neither[FP], both[FN], neither[TN]])
            negatives_only = np.array([neither[TP], both[FP], neither[FN], both[TN]])
            sums[name] = np.stack([both, neither, positives_only, negatives_only], 1)
        if self.has_row_costs:
            # Costs that vary by row are not monotone: the first corner takes their lowest total.
            sums["cost_flagged"][:FN, 0] = sums["cost_flagged"][:FN, 1] + self.sums["cost_floor"]
        return Tally(sums)


def at_cuts(sums: Array, combine: np.ufunc = np.add) -> Array:
    """Sums of shape (2, ..., bins) as tp, fp, fn and tn of shape (4, ..., bins + 1)."""
    # Adding from both ends, never subtracting, keeps an empty bin at exactly zero.
    cuts = np.zeros((4, *sums.shape[1:-1], sums.shape[-1] + 1), np.result_type(sums, np.int64))

    def fill(side: int) -> None:
        if cuts.dtype.kind == "i" and combine is np.add:  # whole numbers subtract exactly
            passed = cuts[FN + side]
            passed[..., 1:] = sums[side]
            np.subtract(passed.cumsum(-1, out=passed)[..., -1:], passed, out=cuts[side])
            return
        combine.accumulate(sums[side, ..., ::-1], -1, out=cuts[side, ..., -2::-1])
        combine.accumulate(sums[side], -1, out=cuts[FN + side, ..., 1:])

    spread(fill, (0, 1), sums.size)
    return cuts
