"""What to expect on new data of a rule with several thresholds.

Each threshold's choice is repeated in resamples, as for a single one, with the others held where
they are and any shared budget paid for at its price.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array, Number
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.confusion import FN, REVIEW, Tally
from cutline.ranking.score_bins import ScoreBins
from cutline.rules.allocation import Allocation
from cutline.rules.cut_menu import CutMenu
from cutline.rules.optimism import RESAMPLES, RepeatedChoices, repeat_choice
from cutline.rules.prices import Prices
from cutline.uncertainty.curve_intervals import metric_design_effect

SHIFTED = ("mass", "cost_flagged", "cost_passed")
_FEWEST_RESAMPLES = 25  # the errors of many groups' optimisms average out
_MOST_GROUPS = 16  # beyond these, a group speaks for those nearest to it in size


class ZoneOptimism(NamedTuple):
    shifts: dict[str, Array]  # (2, 3): from the observed sums of all groups to the expected ones
    ranges: list[tuple[Number, Number] | None]  # with one group: of each threshold, the flags' last
    found: float  # the share of resamples in which the most fragile threshold was found


def zone_optimism(
    menus: Sequence[CutMenu], allocation: Allocation, is_capped: bool
) -> ZoneOptimism:
    """`is_capped` says that the budget holds the rule back."""
    is_alone, demands = len(menus) == 1, menus[0].demands
    prices = allocation.prices.charging(demands.loaded, 0 if is_alone else allocation.price_of_load)
    by_size = np.argsort([min(each.sample.ranking.class_rows) for each in menus], kind="stable")
    resamples = max(RESAMPLES // len(menus), _FEWEST_RESAMPLES)
    shifts: dict[str, Array] = {}
    for members in np.array_split(by_size, min(len(menus), _MOST_GROUPS)):
        place = members[len(members) // 2]
        menu, cuts = menus[place], allocation.cuts[place]
        sides = (0, 1)[not demands.reviews :]
        repeats = [
            _repeated(menu, cuts, side, prices, is_capped and is_alone, resamples) for side in sides
        ]
        own = menu.above[:, 0]
        scale = sum(menus[each].above[:, 0] for each in members) / np.where(own, own, np.inf)
        for name in set(SHIFTED) & set(menu.bins.sums):
            observed = menu.bins.tally.sums[name]
            moves = [
                (r.expected.sums[name] - observed[:, cuts[side]])[:FN]
                for side, r in zip(sides, repeats, strict=True)
            ]
            by_action = np.array([moves[-1], -moves[0], moves[0] - moves[-1]]).T
            shifts[name] = shifts.get(name, 0) + by_action * scale[:, None]
    if not is_alone or is_capped or demands.joint:  # the thresholds do not then move singly
        return ZoneOptimism(shifts, [], 1.0)
    return ZoneOptimism(
        shifts, [each.thresholds for each in repeats], min(r.found for r in repeats)
    )


def _repeated(
    menu: CutMenu, cuts: tuple[int, int], side: int, prices: Prices, is_capped: bool, resamples: int
) -> RepeatedChoices:
    demands, rows, asked = menu.demands, menu.rows_above, menu.sides[side]
    # The rows above the cut stay within these, as the other cut and any limit would keep them.
    fewest, most = 0, np.inf
    if demands.reviews:
        fewest, most = (0, rows[cuts[0]]) if side else (rows[cuts[1]], np.inf)
    here = rows[cuts[side]]
    if is_capped and (side or demands.loaded == REVIEW):
        adds_load_downward = not side or demands.loaded != REVIEW
        fewest, most = (fewest, here) if adds_load_downward else (here, most)
    if demands.joint:
        fewest, most = (fewest, here) if side else (here, most)

    def pick(bins: ScoreBins, draws: Tally, allowed: Array) -> Array:
        above = bins.tally.sums["rows"][:FN].sum(0)
        allowed = allowed & (fewest <= above) & (above <= most)
        losses = prices.losses(draws, menu.setting)
        loss = (losses[side] if demands.reviews else losses[0] + losses[1]).sum(0)
        loss = np.where(allowed, loss, np.inf)
        # Rows that a resample lacks leave a gap, in whose middle a threshold would be put.
        first, last = loss.argmin(-1), loss.shape[-1] - 1 - loss[..., ::-1].argmin(-1)
        middle = (first + last + np.arange(len(loss)) % 2) // 2
        return np.where(allowed.any(-1), middle, -1)

    setting = menu.setting
    observed = menu.bins.tally[cuts[side]]
    # The effect of time is mostly an allowance for its few blocks, and adds no noise between cuts.
    inflation = 1 if setting.sampling.timed else metric_design_effect(roc_auc, menu.sample)
    return repeat_choice(
        menu.bins,
        observed,
        pick,
        asked.requirements,
        asked.tests,
        setting,
        inflation,
        resamples,
    )
