"""Two models resampled together, with their thresholds matched again in each resample.

Thresholds that were matched on the same rows share those rows' luck. Held fixed, they make two
equally good models look different about half the time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import gathered, mapped
from cutline.common.types import Array
from cutline.ranking.confusion import FN, Confusion, Tally
from cutline.ranking.policy import Policy
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins, at_cuts
from cutline.rules.operating_points import (
    END_ROWS,
    ThresholdTarget,
    at_positions,
    bins_around,
    with_end_rows,
)
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.curve_intervals import gamma_draws
from cutline.uncertainty.influence import rows_of

# For each model. Pairs of bins are drawn, and a resample's cut may lie within a bin.
_MOST_BINS = 32


class MatchedModel(NamedTuple):
    sample: Sample
    policy: Policy


class Matching(NamedTuple):
    target: ThresholdTarget
    leader: MatchedModel | None = (
        None  # a model that keeps its threshold, and sets the value to match
    )


def rematched(
    models: Sequence[MatchedModel], matching: Matching, inflation: float
) -> list[tuple[Confusion, Confusion]]:
    """Each model's counts in the same resamples: with wrongly ranked rows added, and rightly.

    Resampling alone cannot go past a model's most extreme rows, on which a threshold near the end
    of the curve depends. Where costs vary by row, `cost` leaves out a total that all models share.
    """
    leader, setting = matching.leader, models[0].sample.setting
    layouts = [_layout(each) for each in (*models, *([leader] if leader else []))]
    mass, costs = _joint_draws(models[0].sample, layouts, inflation)
    shift, wanted = 0, matching.target.requirement
    if leader:
        at_own = at_cuts(mass[-1])[..., layouts[-1].cut + 1]
        shift = wanted.count_metric(setting.weighed(at_own, None))[:, None] - wanted.target

    def counts(place: int, cuts: Array, positions: Array) -> Confusion:
        found = at_positions(cuts, positions)
        if not costs:
            return setting.confusion(Tally({"mass": found}))
        of_flagging = at_positions(at_cuts(costs[place]), positions)
        of_flagging[FN:] = 0
        return setting.weighed(found, of_flagging)

    def both_ways(place: int) -> tuple[Confusion, Confusion]:
        _, bins, own = layouts[place]
        if leader and models[place].sample.ranking is leader.sample.ranking:
            kept = counts(place, at_cuts(mass[place]), np.full(DRAWS, own + 1.0))
            return kept, kept
        ends = gamma_draws(bins, inflation, DRAWS, setting.seed + place, END_ROWS)
        ends[..., 1:-1] = 0
        divisible = np.pad(bins.divisible, 1)

        def matched(rightly: bool) -> Confusion:
            cuts = at_cuts(mass[place] + with_end_rows(ends, rightly))
            return counts(place, cuts, matching.target.positions(cuts, divisible, setting, shift))

        return matched(False), matched(True)

    return [both_ways(place) for place in range(len(models))]


class _Layout(NamedTuple):
    codes: Array  # each row's bin
    bins: ScoreBins
    cut: int  # that of the model's threshold


def _layout(model: MatchedModel) -> _Layout:
    ranking, threshold = model.policy.cut(model.sample)
    bins, cut = bins_around(threshold, ranking, _MOST_BINS)
    edges, ranks = bins.low[1:], rows_of(ranking).ranks
    return _Layout(
        mapped(lambda part: edges.searchsorted(part, "right"), ranks, np.int16), bins, cut
    )


def _joint_draws(
    sample: Sample, layouts: Sequence[_Layout], inflation: float
) -> tuple[list[Array], list[Array]]:
    """For each layout, its bins' masses and, with costs by row, what flagging them adds.

    Each has the shape (2, draws, bins + 2), with an empty bin at each end.
    """
    rows, rng = rows_of(sample.ranking), np.random.default_rng(sample.setting.seed)
    shape = (2, *(len(each.bins) for each in layouts))
    joint = np.ravel_multi_index((~rows.is_positive, *(each.codes for each in layouts)), shape)
    mass, square = (
        np.bincount(joint, each) * 1.0 for each in (rows.design.mass, rows.design.square)
    )
    (filled,) = mass.nonzero()
    units = mass[filled] ** 2 / square[filled] / inflation
    factors = rng.standard_gamma(units.round(9), (DRAWS, len(units))) / units
    classes, *places = np.unravel_index(filled, shape)

    def by_layout(values: Array) -> list[Array]:
        members = (
            np.eye(2 * (size + 2))[classes * (size + 2) + place + 1]
            for size, place in zip(shape[1:], places, strict=True)
        )
        return [(values @ each).reshape(DRAWS, 2, -1).swapaxes(0, 1) for each in members]

    if rows.cost_flagged is None or rows.cost_passed is None:
        return by_layout(factors * mass[filled]), []
    change, design = rows.cost_flagged - rows.cost_passed, rows.design
    totals = np.bincount(joint, change if design.mass is None else change * design.mass)
    scatter = (change - gathered(totals / np.where(mass > 0, mass, 1), joint)) ** 2
    scatter = np.bincount(joint, scatter if design.square is None else scatter * design.square)
    noise = np.sqrt(scatter[filled] * inflation) * rng.normal(size=factors.shape)
    return by_layout(factors * mass[filled]), by_layout(factors * totals[filled] + noise)
