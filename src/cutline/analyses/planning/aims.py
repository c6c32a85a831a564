"""What a study is for: intervals of some width, and requirements that it should show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cutline.analyses.planning.drawn_studies import (
    DRAWS,
    ThresholdStudies,
    auc_widths,
    passing_auc_chance,
)
from cutline.analyses.planning.plan_options import MOST_ROWS
from cutline.analyses.planning.planning_error_phrases import ERRORS
from cutline.analyses.planning.share_chances import narrow_share_chance, passing_share_chance
from cutline.analyses.planning.study import Study, class_of
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.metrics.definition import CountMetric, Metric
from cutline.rules.guarantee import families_of
from cutline.rules.requirements import Requirement


@dataclass(frozen=True)
class WidthAim:
    study: Study
    metric: Metric
    width: float | None  # None where it is the answer
    is_exact: bool

    @property
    def is_drawn(self) -> bool:
        return not isinstance(self.metric, CountMetric)

    def chance(self, rows: int, width: float | None = None) -> float:
        width = width or self.width or math.nan
        if isinstance(self.metric, CountMetric):
            return narrow_share_chance(self.study, self.metric, self.is_exact, rows, width)
        return float(np.mean(auc_widths(self.study, rows) <= width))

    def widths(self, rows: int, chances: Sequence[float]) -> list[float]:
        """Those that the interval stays within, with these chances."""
        if self.is_drawn:
            levels = [_allowing_for_draws(each) if each != 0.5 else each for each in chances]
            return list(np.quantile(auc_widths(self.study, rows), levels).tolist())
        found = []
        for wanted in chances:
            low, high = 1e-6, 1.0
            while high > low * (1 + 1e-5):
                middle = math.sqrt(low * high)
                low, high = (low, middle) if self.chance(rows, middle) >= wanted else (middle, high)
            found.append(high)
        return found


@dataclass(frozen=True)
class GuaranteeAim:
    """That `check` passes every requirement or, with `chooses`, that `choose` guarantees them."""

    study: Study
    requirements: Sequence[Requirement]
    chooses: bool

    @property
    def pulls_one_way(self) -> bool:
        """Then `choose` can nearly always meet them, by flagging almost all rows or almost none."""
        return self.chooses and [is_monotone for is_monotone, _ in self._families] == [True]

    @lazy
    def _families(self) -> list[tuple[bool, int]]:
        return list(families_of(self.requirements))

    @property
    def reads_shape(self) -> bool:
        """Whether the chance depends on more of the ROC curve than the expected point."""
        if self.chooses:
            return not self.pulls_one_way
        return len(self._counted) < len(self.requirements)

    @lazy
    def _counted(self) -> list[Requirement]:
        return [each for each in self.requirements if isinstance(each.metric, CountMetric)]

    @lazy
    def _is_binomial(self) -> bool:
        """Whether the tests are exact, of separate rows, and made at the expected threshold."""
        sides = [class_of(each.metric) for each in self._counted]
        if self.chooses and self.reads_shape:
            return (
                not self.study.is_binormal and sides in ([0, 1], [1, 0]) and len(self._families) > 1
            )
        are_shares = all(each.count_metric.share for each in self._counted)
        return are_shares and (len(sides) < 2 or sides in ([0, 1], [1, 0]))

    @property
    def is_drawn(self) -> bool:
        return not self._is_binomial or len(self._counted) < len(self.requirements)

    @lazy
    def _studies(self) -> ThresholdStudies:
        return ThresholdStudies(self.study, self._counted)

    def chance(self, rows: int) -> float:
        study = self.study
        if self._is_binomial:
            risk = (1 - study.confidence) / (len(self._families) if self.chooses else 1)
            chance = math.prod(passing_share_chance(study, r, risk, rows) for r in self._counted)
        elif self.chooses and self.reads_shape:
            chance = self._studies.granted_chance(rows)
        else:
            chance = self._studies.checked_chance(rows)
        # A good AUC goes with good counts, so the product errs on the safe side.
        others = (each for each in self.requirements if each not in self._counted)
        return chance * math.prod(passing_auc_chance(study, each, rows) for each in others)

    def any_threshold_chance(self, rows: int) -> float:
        """For requirements that pull one way: that there are rows enough for a flawless cut."""
        chances = []
        for each in self.requirements:
            level = each.target if each.sign > 0 else 1 - each.target
            trials, weights = self.study.trials(each.count_metric, rows)
            chances.append(weights @ (level**trials <= 1 - self.study.confidence))
        return float(min(chances))


def rows_for(aim: WidthAim | GuaranteeAim, assurance: float, guess: int = 200) -> int:
    """In whole sets of cases and controls, so that a study has the ratio that was asked for."""
    step = aim.study.smallest_set

    def chance(sets: int) -> float:
        return aim.chance(sets * step)

    if aim.is_drawn:
        wanted = _allowing_for_draws(assurance)
        return step * fewest_rows(chance, wanted, guess, 0.015, step)
    return step * _past_the_dips(chance, assurance, fewest_rows(chance, assurance, guess, 0, step))


def _allowing_for_draws(chance: float) -> float:
    """One standard error higher, as it is estimated from drawn studies."""
    return min(chance + math.sqrt(chance * (1 - chance) / DRAWS), 1)


def fewest_rows(
    chance: Callable[[int], float], wanted: float, guess: int, tolerance: float = 0, step: int = 1
) -> int:
    """`guess` is in rows. What `chance` takes, and the answer, are in sets of `step` rows."""
    most = MOST_ROWS // step
    low, high = 1 // step, min(max(guess // step, 2), most)
    while chance(high) < wanted:
        if high == most:
            raise InputError(ERRORS.say("too_many_rows", most=MOST_ROWS))
        low, high = high, min(high * 2, most)
    while high - low > max(tolerance * high, 1):
        middle = (low + high) // 2
        low, high = (low, middle) if chance(middle) >= wanted else (middle, high)
    return high


def _past_the_dips(chance: Callable[[int], float], wanted: float, rows: int) -> int:
    """Counts are whole, so the chance rises like a saw. A few more rows must not lower it too far.

    Sizes up to a quarter larger are tried, the nearest most closely.
    """
    while True:
        larger = np.unique(rows + np.geomspace(1, rows / 4 + 2, 40).astype(int)).tolist()
        dip = next((each for each in reversed(larger) if chance(each) < wanted), None)
        if dip is None:
            return rows
        rows = dip + 1
        while chance(rows) < wanted:
            rows += 1 + rows // 2000
