"""Which cuts can be trusted to meet the requirements on new data.

A bound that holds at each threshold alone does not hold at the threshold that was picked for
passing it. What is valid depends on the requirement's shape:

- A metric that can only move one way (recall, fpr, flag rate) has a single true boundary, so one
  test at each cut, with no correction, is exact.
- Any other (precision, F1) is tested in the fixed sequences of `sequences.py`.

Requirements that can fail in different ways split the risk equally.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.types import Array, Number
from cutline.data.readers.bfloat import next_stored
from cutline.metrics.at_threshold import flag_rate
from cutline.metrics.definition import CountMetric
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.confusion import FN, FP, HEAVIEST, TN, Tally
from cutline.ranking.sample import Sample
from cutline.ranking.scale import Scale
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting
from cutline.rules.requirements import Requirement
from cutline.rules.sequences import CENTRAL_SHARE, MORE, TestSequence, from_one_end, from_the_peak
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import metric_design_effect
from cutline.uncertainty.dropped_bounds import DroppedCounts, are_concentrated
from cutline.uncertainty.one_sided import one_sided_test

_FAR_HEAVIER = 2  # half a gap of rows that are less heavy than this is within the one allowed for


class CutVerdicts(NamedTuple):
    """The outcome of testing every cut between some bins."""

    certified: Array  # for each cut
    reached: Array  # for each bin: it may hold a certified cut
    in_doubt: Array  # for each bin: it must be split before the cuts beyond it are known


@dataclass(frozen=True)
class RequirementFamily:
    """Requirements that share one test at each cut. With no sequences, they are monotone."""

    requirements: tuple[Requirement, ...]
    risk: float
    sequences: tuple[TestSequence, ...]
    sample: Sample
    counts_dropped: bool  # the dropped rows are counted against the requirements

    @property
    def _setting(self) -> Setting:
        """At the tests' own level, as Student's t for few clusters is wider in the far tail."""
        share = max((each.shares.max() for each in self.sequences), default=1)
        return self.sample.setting._replace(confidence=1 - 2 * self.risk * share)

    def _p(
        self, covariance_of: Callable[[CountMetric], CountCovariance], dropped: DroppedCounts | None
    ) -> Array:
        """At each cut, the p-value against "some requirement is missed on new data"."""
        tests = (
            one_sided_test(
                r.count_metric, r.sign, covariance_of(r.count_metric), self._setting, dropped
            )
            for r in self.requirements
        )
        worst: Array = np.max(
            [test.p(r.target) for test, r in zip(tests, self.requirements, strict=True)], 0
        )
        return worst

    def _dropped(self, bins: ScoreBins) -> DroppedCounts | None:
        return DroppedCounts.at_cuts(self.sample, bins) if self.counts_dropped else None

    def _as_tested(self, bins: ScoreBins) -> tuple[ScoreBins, Setting]:
        """A share of one side's rows, such as precision, is tested with level weights.

        Its sequence starts where some whole number of misses just passes, and weights that vary by
        luck would often fail it there. Unlike recall, it gains little from each range's size.
        """
        setting = self._setting
        is_of_one_side = len(self.sequences) == 1 and all(
            each.count_metric.share is not None for each in self.requirements
        )
        level = bins.levelled() if is_of_one_side and setting.prevalence is None else None
        if level is None:
            return bins, setting
        return level, setting._replace(sampling=setting.sampling._replace(stratified=False))

    def certified(self, p: Array, tally: Tally) -> tuple[Array, list[Array], list[Array]]:
        """Which cuts pass, given their p-values; and each sequence's starts and levels."""
        if not self.sequences:
            return p <= self.risk, [], []
        starts = [each.places(tally) for each in self.sequences]
        levels = [
            each.levels(p, places, self.risk)
            for each, places in zip(self.sequences, starts, strict=True)
        ]
        passed = np.any(levels, 0)
        if len(self.sequences) > 1:
            # Where both ways begin, the cut itself may take both their shares: if it truly
            # misses, neither can go on without passing it.
            centre = starts[1][len(starts[1]) // 2][..., None]
            passed |= (np.arange(p.shape[-1]) == centre) & (p <= self.risk * CENTRAL_SHARE)
        return passed, starts, levels

    def judge(self, bins: ScoreBins, *, on_grid: bool = False) -> CutVerdicts:
        """Test every cut between the bins, and bound each bin's p-values by its corners.

        `on_grid`, the cuts inside a bin are not candidates, and a sequence steps over them.
        """
        dropped, (bins, setting) = self._dropped(bins), self._as_tested(bins)
        covariance = CountCovariance.of(bins.tally, setting)
        passed, starts, levels = self.certified(self._p(lambda _: covariance, dropped), bins.tally)
        divisible, in_doubt = bins.divisible, np.zeros(len(bins), bool)
        if on_grid or not self.sequences:
            return CutVerdicts(passed, passed[:-1] | passed[1:], in_doubt)
        worst, reached = np.zeros(len(bins)), in_doubt.copy()
        if divisible.any():
            corners = CountCovariance.of(bins.corners[divisible], setting)
            inside = dropped and dropped.taken(divisible.nonzero()[0])
            worst[divisible] = self._p(lambda _: corners, inside).max(0)
        for sequence, places, level in zip(self.sequences, starts, levels, strict=True):
            on_entry = level[1:] if sequence.step < 0 else level[:-1]
            reached |= on_entry > 0
            in_doubt |= (on_entry > 0) & (worst > on_entry)
            if sequence.step == sequence.side:
                # The bin that ends at a start may hold the start's exact place.
                in_doubt[:: sequence.step][places[places > 0] - 1] = True
        return CutVerdicts(passed, reached, in_doubt & divisible)

    def simulate(self, bins: ScoreBins, draws: Tally, growth: float = 1) -> Array:
        """Which cuts pass in each of other samples, whose sums have the shape (4, samples, cuts).

        Their weights, amounts and design effects are taken to be like those of `bins`.
        """
        setting, mass = self._setting, draws.mass
        observed, costs = CountCovariance.of(bins.tally, setting), setting.cell_costs(draws)

        def covariance_of(metric: CountMetric) -> CountCovariance:
            covariance = replace(observed.of_metric(metric, setting)[np.newaxis, :], mass=mass)
            if covariance.cost_units is None or covariance.unit_cost is None or costs is None:
                return covariance
            with np.errstate(all="ignore"):
                unit_cost = np.where(mass > 0, costs / mass, covariance.unit_cost)
            return replace(
                covariance, unit_cost=unit_cost, cost_units=covariance.cost_units * growth
            )

        return self.certified(self._p(covariance_of, self._dropped(bins)), draws)[0]


class GuaranteePlanner:
    """Plans the tests for any requirements on one sample."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    @lazy
    def counts_dropped(self) -> bool:
        return are_concentrated(self.sample)

    @lazy
    def inflation(self) -> float:
        return metric_design_effect(roc_auc, self.sample)

    def _most_trials(self, step: int, growth: float, purity: float) -> float:
        """The largest effective number of flagged rows, or else of passed ones, at a cut that
        has few enough of them for this share to be right."""
        ranking, cells = self.sample.ranking, slice(FN) if step == MORE else slice(FN, None)
        tally, per_row = ranking.grid.tally, np.array([1 / ranking.weight_ratio, 1])
        mass, square = per_row @ tally.mass[cells], per_row**2 @ tally.square[cells]
        real = tally.mass * self.sample.setting.factors(tally.mass)
        hits = real[0 if step == MORE else TN].max()
        may_pass = real[cells].sum(0) * purity <= hits
        return growth * float(np.max(mass**2 / np.maximum(square, 1e-300) * may_pass))

    def plan(
        self, requirements: Sequence[Requirement], growth: float = 1
    ) -> list[RequirementFamily]:
        """`growth` plans for that many times the rows."""
        groups = families_of(requirements)
        ranking, setting = self.sample.ranking, self.sample.setting
        risk = (1 - setting.confidence) / max(len(groups), 1)
        totals = Tally({name: v * growth for name, v in ranking.whole.tally[0].sums.items()})
        # A start beyond a review budget could never be used. The budget depends on no label.
        budget = min(
            (r.target for r in requirements if r.metric is flag_rate and r.sign < 0), default=1
        )

        def sequences(members: list[Requirement], pull: int) -> tuple[TestSequence, ...]:
            if not pull:
                return from_the_peak(members, totals, setting)
            design: dict[str, Any] = {
                "weight_ratio": ranking.weight_ratio,
                "inflation": max(self.inflation, 1),
            }
            if setting.sampling.partly_labelled:
                design["most_trials"] = partial(self._most_trials, pull, growth)
            return (from_one_end(members, pull, risk, totals, setting, budget=budget, **design),)

        return [
            RequirementFamily(
                tuple(members),
                risk,
                () if is_monotone else sequences(members, pull),
                self.sample,
                self.counts_dropped,
            )
            for (is_monotone, pull), members in groups.items()
        ]


def families_of(requirements: Sequence[Requirement]) -> dict[tuple[bool, int], list[Requirement]]:
    """Those that share a test, by whether they are monotone and by which way they pull."""
    groups: dict[tuple[bool, int], list[Requirement]] = {}
    for each in requirements:
        groups.setdefault((each.count_metric.is_monotone, each.pull), []).append(each)
    return groups


def is_exact(requirements: Sequence[Requirement], setting: Setting) -> bool:
    """Whether every test is an exact binomial one on independent rows."""
    if setting.sampling.weighted or setting.sampling.levels or setting.class_weights:
        return False
    metrics = [each.count_metric for each in requirements]
    return all(
        (metric.share is not None or metric.name == "f1")  # F1 rises with the Jaccard index
        and (setting.prevalence is None or metric.within_one_class)
        for metric in metrics
    )


def tested_threshold(bins: ScoreBins, cut: int, scale: Scale, counts_dropped: bool) -> Number:
    """The shortest decimal for a certified cut, within the part of its gap that was tested.

    The test allows for one more row as heavy as those on each side. Where the rows across the gap
    are far heavier, as at the edge of a stratum, or rows were dropped in it, it covers less.
    """
    is_even = bins.heaviest is None or bins.knows_every_row
    if cut == len(bins) or (is_even and not counts_dropped):
        return bins.threshold(cut, scale)
    flagged = bins.low[cut]
    below = _beside(flagged, -1, scale)
    if counts_dropped:
        return scale.shortest_threshold(below if below < flagged else None, flagged)
    above, under = bins.tally.sums[HEAVIEST][[FP, TN], cut]
    if not cut or max(above, under) < _FAR_HEAVIER * min(above, under):
        return bins.threshold(cut, scale)
    passed = bins.high[cut - 1]
    gap = float(flagged) - float(passed)
    if not math.isfinite(gap):
        return bins.threshold(cut, scale)
    width = flagged.dtype.type(gap * min(above, under) / max(above, under))
    if under > above:
        return scale.shortest_threshold(min(flagged - width, below), flagged)
    return scale.shortest_threshold(passed, max(passed + width, _beside(passed, 1, scale)))


def _beside(rank: Any, way: int, scale: Scale) -> Any:
    """The next rank up or down that a score of this type can have, or itself at the end."""
    if scale.dtype.kind == "f":
        with np.errstate(over="ignore"):
            return rank.dtype.type(next_stored(rank, way * math.inf, scale.dtype))
    limits = np.iinfo(rank.dtype)
    return rank.dtype.type(min(max(int(rank) + way, limits.min), limits.max))
