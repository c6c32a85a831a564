"""The labelled rows, weighted to stand for all, with the sums that need no label beside theirs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.sorting import distinct, taken
from cutline.common.types import Array, Number
from cutline.data.grouping import Grouping, RowGrouping
from cutline.ranking.confusion import HEAVIEST, IN_GAPS, LEVEL, LEVELLED, OF_ALL, Tally
from cutline.ranking.interface import GRID, Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.partly.gap_records import gap_records
from cutline.ranking.partly.partly_error_phrases import PARTLY_ERRORS
from cutline.ranking.partly.partly_rows import PartlyRows
from cutline.ranking.row_amounts import additive_columns, class_weighted
from cutline.ranking.rows import Rows
from cutline.ranking.scale import Scale
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting

_MOST_RECUT = 256  # thresholds; more than these are read from the ranges as they stand
_BINS_IN_GAPS = 32  # enough to draw bounds along


class PartlyRanking(MemoryRanking):
    """`decisions` rank the rows in place of their scores, and are alike within each stratum."""

    def __init__(
        self,
        table: PartlyRows,
        setting: Setting,
        decisions: Array | None = None,
        edges: tuple[Any, ...] = (),
    ) -> None:
        self.table, self._decisions, self._weighing = table, decisions, table.weighing(edges)
        rows, design = table.labelled_rows, self._weighing.design
        if setting.class_weights is not None:
            weights = class_weighted(
                np.where, rows.is_positive, design.weights, setting.class_weights
            )
            design = design._replace(weights=weights)
        ranks = rows.ranks if decisions is None else decisions[table.labelled]
        super().__init__(
            rows._replace(ranks=ranks, design=design), setting._replace(unlabelled=table.unlabelled)
        )
        self._whole = self  # before any cut; it holds what all cuts share
        self._last_cut: tuple[tuple[Any, ...], PartlyRanking] = edges, self

    def _other_columns(self) -> dict[str, Array]:
        weights, rows = self.table.smooth_weights, self.rows
        if self.setting.class_weights is not None:
            weights = class_weighted(
                np.where, rows.is_positive, weights, self.setting.class_weights
            )
        # The heaviest of many short ranges is so by luck, which says nothing of a row not drawn.
        columns = {HEAVIEST: weights[0]}
        if self._has_level_weights:
            level = additive_columns(weights[1], rows.design.counts)
            columns |= {LEVEL + name: level[name] for name in LEVELLED}
        return columns

    @property
    def _has_level_weights(self) -> bool:
        return self.setting.sampling.stratified and not self.table.has_totals

    @property
    def all_rows(self) -> Ranking:
        """Itself where the unlabelled rows' scores are unknown, or the classes are reweighted."""
        setting = self.setting
        if self.table.has_totals or setting.prevalence or setting.class_weights:
            return self
        return self.every_row

    @lazy
    def every_row(self) -> MemoryRanking:
        """In it, a row is positive if it has a label."""
        if self._whole is not self:
            return self._whole.every_row
        table = self.table
        if self._decisions is None and table.codes is None and table.rows.design.is_independent:
            return table.strata[0].ranking
        ranks = table.rows.ranks if self._decisions is None else self._decisions
        return MemoryRanking(Rows(table.has_label, ranks, table.rows.design), self.setting.as_drawn)

    @lazy
    def gap_rows(self) -> MemoryRanking | None:
        rows = self.table.gap_rows(self._decisions)
        return rows and MemoryRanking(rows, self.setting.as_drawn)

    @property
    def has_totals(self) -> bool:
        return self.table.has_totals

    def misrepresents(self, grouping: RowGrouping) -> bool:
        """Whether the slices had a say in which rows got a label, beyond chance."""
        return bool(self.table.misrepresented(grouping.codes, self._weighing.design).any())

    def gaps(self) -> list[dict[str, Any]]:
        return list(gap_records(self.table))

    @lazy
    def weight_ratio(self) -> float:
        """Labelling was blind to the class, so only stated weights can tell the classes apart."""
        if "weight" in self.setting.sampling.stated and self.size:
            return super().weight_ratio
        of_positives, of_negatives = self.setting.class_weights or (1.0, 1.0)
        return of_positives / of_negatives

    def cut_at(self, thresholds: Sequence[Number]) -> Ranking:
        if self._decisions is not None or self.table.has_totals:
            return self
        found, reachable = self.setting.scale.edges(thresholds)
        edges, whole = tuple(np.unique(found[reachable])), self._whole
        known, ranking = whole._last_cut
        if known != edges:
            ranking = PartlyRanking(self.table, self.setting, None, edges)
            ranking._whole, whole._last_cut = whole, (edges, ranking)
        return ranking

    def tally(self, thresholds: Sequence[Number] | Array) -> Tally:
        if self._whole is not self or not 0 < len(thresholds) <= _MOST_RECUT:
            return super().tally(thresholds)
        cut = (self.cut_at([each]) for each in thresholds)
        return Tally.stack([Ranking.tally(r, [t])[0] for r, t in zip(cut, thresholds, strict=True)])

    def _summed(self, edges: Array, chances: bool) -> ScoreBins:
        bins = self._of_labelled(edges, chances)
        heaviest = bins.sums[HEAVIEST]
        for edge, is_flagged, weight in self._weighing.unseen:
            place = edges.searchsorted(edge, "right" if is_flagged else "left")
            weights = np.multiply(self.setting.class_weights or 1, weight)
            heaviest[:, place] = np.maximum(heaviest[:, place], weights)
        return replace(bins, sums={**bins.sums, **self.unlabelled_sums(edges)})

    def _of_labelled(self, edges: Array, chances: bool) -> ScoreBins:
        if len(self.rows.ranks):
            return super()._summed(edges, chances)
        # A slice may have no label at all. Any one row shows which sums there would be.
        one, design = self.table.rows.take(slice(1)), self.table.rows.design.take(slice(1))
        design = design._replace(weights=np.ones(1))
        if self.setting.sampling.stratified:
            design = design._replace(strata=np.zeros(1, int), stratum_sizes=np.ones(1))
        bins = MemoryRanking(one._replace(design=design), self.setting)._summed(edges, chances)
        names = [*bins.sums, *(LEVEL + name for name in LEVELLED if self._has_level_weights)]
        return replace(bins, sums={n: np.zeros_like(bins.sums.get(n, bins.mass)) for n in names})

    @lazy
    def grid(self) -> ScoreBins:
        return self.coarse(GRID)

    def landmarks(self, size: int) -> Array:
        return super().landmarks(size) if len(self.rows.ranks) else self.rows.ranks

    def unlabelled_sums(self, edges: Array) -> dict[str, Array]:
        """Those of all rows, and the mass in gaps, for the bins that these ranks mark off."""
        in_gaps = np.zeros((2, len(edges) + 1))
        for stratum, ranges in zip(self.table.strata, self._weighing.ranges, strict=True):
            side = stratum.ranges.unlabelled
            for gap in (each for each in ranges if each.is_gap):
                if self._decisions is None:
                    below = side.below("mass", side.ranks.searchsorted(edges))
                else:
                    below = np.where(edges > self._decisions[stratum.first], np.inf, 0)
                ends = gap.start.mass, gap.stop.mass
                in_gaps += np.diff(np.r_[ends[0], np.clip(below, *ends), ends[1]])
        if self.all_rows is self:
            return {IN_GAPS: in_gaps}
        sums = self.all_rows.bins(edges).sums
        return {IN_GAPS: in_gaps, **{OF_ALL + name: each for name, each in sums.items()}}

    def _occupied(self, edges: Array) -> ScoreBins:
        """A gap gets a few bins too, so that a cut may pass it, flag it or lie within it."""
        bins = self._across_classes(self._of_labelled(edges, False)).occupied()
        if self.gap_rows is None:
            return _PartlyBins(bins.sums, bins.low, bins.high, self)
        in_gaps = self.gap_rows.coarse(_BINS_IN_GAPS)
        ranks = distinct(in_gaps.low, in_gaps.high)
        places = bins.low.searchsorted(ranks, "right")
        is_between = places == bins.high.searchsorted(ranks)  # a bin of labels may span them
        ranks, places = ranks[is_between], places[is_between]
        sums = {name: np.insert(each, places, 0, 1) for name, each in bins.sums.items()}
        low, high = (np.insert(each, places, ranks) for each in (bins.low, bins.high))
        return _PartlyBins(sums, low, high, self)

    def finest(self) -> ScoreBins:
        return self._occupied(distinct(self.rows.ranks))

    def rank_below(self, rank: Any) -> Any:
        """The highest of any row's ranks that is under this one, or None."""
        sides = [side for each in self.table.strata for side in each.ranking.classes]
        if self._decisions is not None:
            sides = list(self.every_row.classes)
        places = [(side.ranks, side.ranks.searchsorted(rank)) for side in sides]
        return max((ranks[place - 1] for ranks, place in places if place), default=None)

    def reweighed(self, class_weights: tuple[float, float] | None) -> Ranking:
        return PartlyRanking(self.table, self.setting.reweighed(class_weights), self._decisions)

    def split(self, grouping: Grouping) -> Sequence[Ranking]:
        """A slice's labelled rows stand for its own rows alone."""
        assert isinstance(grouping, RowGrouping)
        move, spans = grouping.places
        table, decisions = self.table.take(move), taken(self._decisions, move)
        return [PartlyRanking(table.take(s), self.setting, taken(decisions, s)) for s in spans]

    def decided(self, grouping: Grouping | None, thresholds: Sequence[Sequence[Number]]) -> Ranking:
        table = self.table
        if table.has_totals:
            raise InputError(PARTLY_ERRORS.say("groups_of_totals"))
        every = MemoryRanking(table.rows, self.setting).decided(grouping, thresholds)
        assert every.rows is not None
        return PartlyRanking(table.within(every.rows.ranks), every.setting, every.rows.ranks)


@dataclass(frozen=True)
class _PartlyBins(ScoreBins):
    """Bins of labelled rows. Each other row goes with the labelled one below it, or the first."""

    ranking: PartlyRanking

    @lazy
    def tally(self) -> Tally:
        sums = {**self.sums, **self.ranking.unlabelled_sums(self.low[1:])}
        return ScoreBins(sums, self.low, self.high).tally

    def threshold(self, cut: int, scale: Scale) -> Number:
        whole = self.ranking.every_row.whole
        if cut in (0, len(self)):
            return whole.threshold(min(cut, 1), scale)
        return scale.shortest_threshold(self.ranking.rank_below(self.low[cut]), self.low[cut])

    @property
    def knows_every_row(self) -> bool:
        return True
