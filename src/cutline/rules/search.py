"""The exact search for the best threshold, by branch and bound over bins.

Only the bins that could hold a better cut are split, so the answer is that of trying every
distinct score, at the cost of looking at a few thousand.
"""

from collections.abc import Sequence

import numpy as np

from cutline.common.types import Array, Number
from cutline.metrics.at_threshold import youden
from cutline.ranking.confusion import Confusion
from cutline.ranking.interface import Ranking
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting
from cutline.rules.goals import Goal
from cutline.rules.guarantee import CutVerdicts, RequirementFamily
from cutline.rules.requirements import Requirement

_TIE = 1e-12  # merits this close differ only by rounding
_MOST_BINS_IN_DOUBT = 50_000  # beyond these, the cuts inside a bin are too close to differ


def meets(requirements: Sequence[Requirement], counts: Confusion) -> Array:
    allowed = np.ones(np.shape(counts.tp), bool)
    for requirement in requirements:
        allowed &= requirement.met_by(requirement.count_metric.at_worst(counts, requirement.sign))
    return allowed


def screen(
    bins: ScoreBins,
    setting: Setting,
    requirements: Sequence[Requirement],
    tests: Sequence[RequirementFamily],
    *,
    on_grid: bool = False,
) -> CutVerdicts:
    """Which cuts meet the requirements and pass the tests, and which bins could hold more."""
    allowed, possible = meets(requirements, setting.confusion(bins.tally)), bins.divisible
    possible, unsure = possible & (not on_grid), np.zeros(len(bins), bool)
    if bins.tally.in_gaps is not None and not all(r.count_metric.is_monotone for r in requirements):
        # Reaching into a range with no label may pass at worst, but leaves no precision to show.
        allowed[:-1] &= bins.sums["rows"].any(0)
    for family in tests:
        certified, reached, in_doubt = family.judge(bins, on_grid=on_grid)
        allowed &= certified
        possible &= reached
        unsure |= in_doubt & (len(bins) < _MOST_BINS_IN_DOUBT)
    if requirements and possible.any():
        corners = setting.confusion(bins.corners)
        for requirement in requirements:
            values = requirement.count_metric.at_worst(corners, requirement.sign)
            possible &= (requirement.met_by(values) | np.isnan(values)).any(0)
    return CutVerdicts(allowed, possible, unsure)


def best_cuts(goal: Goal, counts: Confusion, allowed: Array) -> Array:
    """Along the last axis, the best allowed cut, or -1 where there is none.

    Of equally good cuts, the one with the highest Youden's J wins, which is never one that
    another beats on both errors; of those, the one that flags the fewest rows.
    """
    for merit in (goal.merit(counts), youden.at_worst(counts, 1)):
        allowed = allowed & (merit == merit)
        best = np.max(merit, -1, where=allowed, initial=-np.inf, keepdims=True)
        allowed &= merit >= _less_rounding(best)
    last = allowed.shape[-1] - 1 - allowed[..., ::-1].argmax(-1)
    return np.where(allowed.any(-1), last, -1)


def _less_rounding(merit: Array) -> Array:
    return merit * (1 - np.sign(merit) * _TIE) - (merit == 0) * _TIE**2


class ThresholdSearch:
    """Searches on one ranking. They share its bins, which only ever get finer."""

    def __init__(self, ranking: Ranking, setting: Setting) -> None:
        self.ranking, self.setting = ranking, setting
        # These sizes affect speed alone: a small table starts from every score.
        self.bins = ranking.coarse(2048 if ranking.size <= 2048 else 512)

    def best(self, goal: Goal, requirements: Sequence[Requirement] = ()) -> Number | None:
        """The best threshold that meets the requirements on these rows, if any does."""
        cut = self.best_cut(goal, requirements, ())
        return None if cut < 0 else self.bins.threshold(cut, self.setting.scale)

    def best_cut(
        self, goal: Goal, requirements: Sequence[Requirement], tests: Sequence[RequirementFamily]
    ) -> int:
        """The best cut that also passes the tests: an index into the refined `bins`, or -1."""
        while True:
            cut, open_bins = self._look(goal, requirements, tests)
            if not open_bins.any():
                return cut
            self.bins = self.ranking.refined(self.bins, open_bins)

    def _look(
        self, goal: Goal, requirements: Sequence[Requirement], tests: Sequence[RequirementFamily]
    ) -> tuple[int, Array]:
        """The best cut so far, and the bins that must be split before it is final."""
        bins, setting = self.bins, self.setting
        counts = setting.confusion(bins.tally)
        allowed, possible, unsure = screen(bins, setting, requirements, tests)
        cut = int(best_cuts(goal, counts, allowed))
        if cut >= 0 and possible.any():
            corners = setting.confusion(bins.corners)
            bound, best = goal.best_possible(corners), goal.merit(counts)[cut]
            ahead, here = (youden.at_worst(each, 1) for each in (corners, counts))
            wins_tie = ahead.max(0) >= _less_rounding(here[cut])
            possible &= (bound >= _less_rounding(best)) & (
                wins_tie | (_less_rounding(bound) > best)
            )
        return cut, possible | unsure
