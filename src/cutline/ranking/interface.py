"""The one interface through which everything above the core reads ranked scores."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.types import Array, Number, OnDisk
from cutline.data.grouping import Grouping
from cutline.ranking.confusion import HEAVIEST, Tally
from cutline.ranking.reductions import Reduction
from cutline.ranking.rows import Rows
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting

REVIEWED_RANK, FLAGGED_RANK = 1, 2  # in what `Ranking.decided` gives, where a passed row has 0
MOST_SHARED_BINS = 250_000  # over all slices, that an engine counts in one scan
MOST_LISTED = 5_000  # distinct scores that `finest` still gives one by one, beyond memory
_CURVE_BINS = 2_048
GRID = 128  # none then holds over 2.5% of a class, and resampling costs the same at any size


class Ranking(ABC):
    """Scores in order, in memory, on disk or in an engine. Every count that it gives is exact."""

    setting: Setting
    rows: Rows | None = None  # None in an engine, where rows are never collected

    @property
    def is_in_memory(self) -> bool:
        """Otherwise each pass is a scan, and `finest` may not give every score."""
        return self.rows is not None and not isinstance(self.rows.ranks, OnDisk)

    @abstractmethod
    def _summed(self, edges: Array, chances: bool) -> ScoreBins:
        """As `bins`, with "heaviest" taken within each class."""

    @abstractmethod
    def landmarks(self, size: int) -> Array:
        """About `size` distinct ascending ranks: quantiles of each class, denser in the tails."""

    @abstractmethod
    def reweighed(self, class_weights: tuple[float, float] | None) -> "Ranking":
        """The same rows with no `prevalence`, and with each class's weights multiplied by these."""

    @abstractmethod
    def split(self, grouping: Grouping) -> "Sequence[Ranking]":
        """The rows of each slice, in the order of the grouping's keys."""

    @abstractmethod
    def decided(
        self, grouping: Grouping | None, thresholds: Sequence[Sequence[Number]]
    ) -> "Ranking":
        """The same rows, ranked by how many of their own slice's two thresholds they pass.

        `thresholds` has those for review and then those for flagging, each by slice.
        """

    @abstractmethod
    def refined(self, bins: ScoreBins, which: Array) -> ScoreBins:
        """The occupied bins, after splitting each divisible one that is true in `which`."""

    def finest(self) -> ScoreBins:
        """A bin for each distinct score, or a few thousand where they cannot be collected."""
        return self.coarse(_CURVE_BINS) if self._listed is None else self._occupied(self._listed)

    @lazy
    def _listed(self) -> Array | None:
        return self._distinct_ranks(MOST_LISTED)

    @abstractmethod
    def _distinct_ranks(self, most: int) -> Array | None:
        """None where there are more than this many."""

    @abstractmethod
    def reduce(self, reductions: Sequence[Reduction]) -> list[Array]:
        """Each reduction's totals. Both classes must be present for a `StepSum`."""

    def bins(self, edges: Array, *, chances: bool = False) -> ScoreBins:
        """The `len(edges) + 1` bins that distinct ascending ranks mark off, empty ones too.

        With `chances`, the sums include "chance": mass times the positive class's probability.
        """
        return self._across_classes(self._summed(edges, chances))

    def _without_moments(self, edges: Array) -> ScoreBins:
        """As `_summed`, where those of clusters, time and strata may be left out."""
        return self._summed(edges, False)

    def coarse(self, size: int) -> ScoreBins:
        """About `size` occupied bins, narrow in both tails of both classes."""
        return self._occupied(self.landmarks(size))

    def _occupied(self, edges: Array) -> ScoreBins:
        return self.bins(edges).occupied()

    def cut_at(self, thresholds: Sequence[Number]) -> "Ranking":
        """The ranking to count with at these thresholds: itself, unless partly labelled."""
        return self

    @property
    def all_rows(self) -> "Ranking":
        """With the rows that have no label, for figures that need none."""
        return self

    @property
    def gap_rows(self) -> "Ranking | None":
        """The rows in ranges of scores where none has a label, all held as negatives."""
        return None

    def gaps(self) -> list[dict[str, Any]]:
        """A record of each range of scores in which no row has a label."""
        return []

    def _across_classes(self, bins: ScoreBins) -> ScoreBins:
        if bins.heaviest is None:
            return bins
        heaviest = either_class(bins.heaviest, self.weight_ratio)
        return ScoreBins({**bins.sums, HEAVIEST: heaviest}, bins.low, bins.high)

    @lazy
    def weight_ratio(self) -> float:
        """How many times as much a positive weighs as a negative with the same score.

        It is 1 unless the classes were evidently sampled at different rates: among the ranges of
        scores that hold both, it is the value nearest to 1 between the quartiles of their ratios.
        """
        of_positives, of_negatives = self.setting.class_weights or (1.0, 1.0)
        known = of_positives / of_negatives
        if not self.setting.sampling.weighted:
            return known
        bins = self._without_moments(self.landmarks(GRID))
        mixed = bins.sums["rows"].all(0)
        if not mixed.any():
            return known
        positive, negative = bins.mass[:, mixed] / bins.sums["rows"][:, mixed]
        ratios = np.sort(positive / negative)
        quarter = len(ratios) // 4
        return float(np.clip(known, ratios[quarter], ratios[-1 - quarter]))

    @lazy
    def whole(self) -> ScoreBins:
        """One bin with every row. Its "heaviest" is that within each class."""
        return self._summed(np.empty(0, self.setting.scale.rank_type), False)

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
    def grid(self) -> ScoreBins:
        """The bins that resampling works on. They may lack the moments of the design."""
        return self.coarse(GRID)

    def tally(self, thresholds: Sequence[Number] | Array) -> Tally:
        """The sums at each threshold, in the order given."""
        edges, reachable = self.setting.scale.edges(thresholds)
        ordered, places = np.unique(edges, return_inverse=True)
        bins = self.bins(ordered)
        return bins.tally[np.where(reachable, places + 1, len(bins))]

    def tally_at(self, threshold: Number) -> Tally:
        return self.tally([threshold])[0]


def either_class(heaviest: Array, weight_ratio: float) -> Array:
    """The heaviest positive and negative that could fall in some place, from those that did.

    Rows are sampled before their labels are known, so any of them could have had the other label.
    """
    positive, negative = heaviest
    return np.maximum(heaviest, [negative * weight_ratio, positive / weight_ratio])
