"""All the rows of a partly labelled table, and the weights that they give the labelled ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.sorting import Regrouping, dense_codes, distinct, taken
from cutline.common.types import Array, Label, Record
from cutline.data.design import Design, two_phase_sizes
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.partly.score_ranges import ScoreRange, ScoreRanges, Unseen
from cutline.ranking.rows import Rows
from cutline.ranking.setting import Setting

_BEYOND_CHANCE = 4.0  # standard errors, as several scores are each tried at several cuts


class Stratum(NamedTuple):
    """Rows that share a stratum and any hard prediction, so that only their scores differ."""

    ranking: MemoryRanking  # in which a row is positive if it has a label
    members: Array  # its labelled rows' places among all the labelled ones
    first: int  # one of its rows
    ranges: ScoreRanges


class Weighing(NamedTuple):
    design: Design  # of the labelled rows
    ranges: list[list[ScoreRange]]  # by stratum
    unseen: list[Unseen]


@dataclass(frozen=True)
class PartlyRows:
    """In `rows`, a row with no label has a class that means nothing, and none has a stratum."""

    rows: Rows
    has_label: Array
    setting: Setting
    codes: Array | None = None  # of the strata
    has_totals: bool = False  # as `are_totals` finds; only the stratum then decided
    keys: tuple[Record, ...] = ({},)  # by code: its "stratum" and "prediction", where it has them

    def take(self, rows: Any) -> "PartlyRows":
        has_label, codes = taken(self.has_label, rows), taken(self.codes, rows)
        return replace(self, rows=self.rows.take(rows), has_label=has_label, codes=codes)

    def within(self, decisions: Array, predictions: Sequence[Label] = ()) -> "PartlyRows":
        """With each stratum divided by these small whole numbers, which may mean `predictions`."""
        codes = decisions.astype(np.int32)
        size = int(codes.max()) + 1
        if self.codes is not None:
            codes += self.codes * np.int32(size)
        named = [{"prediction": each} for each in predictions[:size]] or [{}] * size
        keys = tuple({**key, **each} for key in self.keys for each in named)
        return replace(self, codes=codes, keys=keys)

    @lazy
    def labelled(self) -> Array:
        return np.flatnonzero(self.has_label)

    @lazy
    def labelled_rows(self) -> Rows:
        return self.rows.take(self.labelled)

    @lazy
    def unlabelled(self) -> int:
        """How many rows have no label."""
        counts = self.rows.design.counts
        if counts is None:
            return len(self.has_label) - len(self.labelled)
        return int(counts.sum() - counts[self.labelled].sum())

    @lazy
    def strata(self) -> list[Stratum]:
        sizes = Design(*self.rows.design[:2])
        rows = Rows(self.has_label, self.rows.ranks, sizes)
        if self.codes is None:
            return [self._stratum(rows, np.arange(len(self.labelled)), 0)]
        found, codes = dense_codes(self.codes, narrow=True)
        move = Regrouping(codes, len(found))
        together, places = rows.take(move), move(np.arange(len(codes), dtype=np.uint32))
        strata = []
        for start, stop in pairwise(move.bounds.tolist()):
            own = together.take(slice(start, stop))
            members = self.labelled.searchsorted(places[start:stop][own.is_positive])
            strata.append(self._stratum(own, members, int(places[start])))
        return strata

    def _stratum(self, rows: Rows, members: Array, first: int) -> Stratum:
        ranking = MemoryRanking(rows, self.setting.as_drawn)
        return Stratum(ranking, members, first, ScoreRanges(*ranking.classes, self.has_totals))

    def weighing(self, edges: Sequence[Any] = ()) -> Weighing:
        """Each labelled row stands for its share of its range. Ranges also end at these ranks."""
        own = self.labelled_rows
        codes, size = np.zeros(len(own.ranks), np.int64), 0
        cut = [each.ranges.cut_at(edges) for each in self.strata]
        labelled = [[each for each in ranges if not each.is_gap] for ranges, _ in cut]
        for stratum, ranges in zip(self.strata, labelled, strict=True):
            lows = stratum.ranges.scores[[each.start.scores for each in ranges[1:]]]
            codes[stratum.members] = size + lows.searchsorted(own.ranks[stratum.members], "right")
            size += len(ranges)
        others = np.array([(r.rows, r.mass) for each in labelled for r in each]).reshape(-1, 2).T
        design = own.design
        rows, mass = (np.bincount(codes, each, size) for each in (design.counts, design.mass))
        weights = (1 + others[1] / mass)[codes]
        design = design._replace(
            weights=weights if design.weights is None else weights * design.weights
        )
        if self.setting.sampling.stratified:
            sizes = two_phase_sizes(rows, rows + others[0])
            design = design._replace(strata=codes, stratum_sizes=sizes[codes])
        return Weighing(design, [each for each, _ in cut], [u for _, each in cut for u in each])

    @lazy
    def smooth_weights(self) -> Array:
        """Two sets for the labelled rows, with less of their ranges' luck: see `smooth_factors`."""
        own = self.labelled_rows
        weights = np.ones((2, len(own.ranks)))
        for each in self.strata:
            if len(each.members):
                weights[:, each.members] = each.ranges.smooth_factors(own.ranks[each.members])
        return weights if own.design.weights is None else weights * own.design.weights

    def misrepresented(self, groups: Array, design: Design) -> Array:
        """For each group of rows, whether these weights miss its share of all rows beyond chance.

        Something other than the score then had a say in the labelling.
        """
        mass, own = self.rows.design.mass, groups[self.labelled]
        true = np.bincount(groups, mass)
        assert design.weights is not None
        found = np.bincount(own, design.mass, len(true))
        # A row that stands for itself alone adds no noise.
        stated = self.labelled_rows.design.weights
        noise = design.mass * (design.weights - (1 if stated is None else stated)).clip(0)
        share, inside = true / true.sum(), np.bincount(own, noise, len(true))
        seen = inside * (1 - share) ** 2 + (noise.sum() - inside) * share**2
        variance = np.maximum(seen, noise.sum() * share * (1 - share)) + design.weights.max() ** 2
        limit = _BEYOND_CHANCE**2 + 2 * np.log(len(true))
        is_off: Array = (found - true) ** 2 > limit * variance
        return is_off

    def gap_rows(self, decisions: Array | None) -> Rows | None:
        """Those in ranges that have no label, all held as negatives, with their mass as weights."""
        ranks, mass = [], []
        for stratum in self.strata:
            side = stratum.ranges.unlabelled
            for span in stratum.ranges.gap_rows():
                found = side.ranks[span]
                ranks.append(
                    found if decisions is None else np.full(len(found), decisions[stratum.first])
                )
                mass += [side.columns["mass"][span] * 1.0] if "mass" in side.columns else []
        if not ranks:
            return None
        joined = np.concatenate(ranks)
        design = Design(np.concatenate(mass) if mass else None)
        return Rows(np.zeros(len(joined), bool), joined, design)


def are_totals(rows: Rows, has_label: Array, strata: Array) -> bool:
    """Whether the unlabelled rows come as each stratum's total, and not with their own scores.

    One entry for each stratum is such a total, unless the scores are only a yes and a no. So are
    a few, where the labelled rows show that there are far more scores.
    """
    if rows.design.counts is None:
        return False
    entries, scores = np.bincount(strata[~has_label]), len(distinct(rows.ranks[has_label]))
    return bool(
        (entries.max() == 1 and scores > 2) or (entries.max() <= 4 and 4 * entries.sum() < scores)
    )
