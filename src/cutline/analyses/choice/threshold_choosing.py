"""The choice of one threshold on the score, and what its requirements cost."""

from contextlib import suppress
from typing import Any

from cutline.analyses.choice.choosing import Choosing, Stability
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError, NoThresholdError
from cutline.common.lazy import lazy
from cutline.common.types import Number
from cutline.data.options import GoalOptions
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import Tally
from cutline.ranking.sample import Sample
from cutline.ranking.zones import View
from cutline.rules.goals import make_goal
from cutline.rules.guarantee import GuaranteePlanner, is_exact, tested_threshold
from cutline.rules.optimism import RepeatedChoices, repeat_choice
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule import Rule
from cutline.rules.search import ThresholdSearch, best_cuts
from cutline.rules.shortfall import best_levels, gaps_leave_no_choice, no_threshold


class ThresholdChoosing(Choosing):
    def __init__(self, sample: Sample, asked: GoalOptions, among: int = 1) -> None:
        """The risk is split equally `among` so many choices, whose guarantees hold together."""
        self.sample, self.asked, setting = sample, asked, sample.setting
        self.requirements = requirements = parse_requirements(asked.require)
        self.goal = make_goal(
            asked.maximize, asked.minimize, requirements, setting.costs is not None
        )
        self.guaranteed = bool(asked.guarantee and requirements)
        self._check(reviews=False)
        self._search = search = ThresholdSearch(sample.ranking, setting)
        own = setting._replace(confidence=1 - (1 - setting.confidence) / among)
        self._planner = planner = GuaranteePlanner(
            sample.with_setting(own) if among > 1 else sample
        )
        self._tests = planner.plan(requirements) if self.guaranteed else ()
        cut = search.best_cut(self.goal, requirements, self._tests)
        if cut < 0 or (
            cut == 0 and gaps_leave_no_choice(requirements, search.bins, planner, self.guaranteed)
        ):
            met_here = self.guaranteed and search.best(self.goal, requirements) is not None
            if among > 1:  # the caller words it, with the other choices
                levels = best_levels(requirements, search.bins, planner, self.guaranteed)
                raise NoThresholdError("", {"met_on_these_rows": met_here, "best_levels": levels})
            raise no_threshold(
                requirements, search.bins, planner, guaranteed=self.guaranteed, met_here=met_here
            )
        self._bins = bins = search.bins
        self.threshold: Number = (
            tested_threshold(bins, cut, setting.scale, planner.counts_dropped)
            if self.guaranteed
            else bins.threshold(cut, setting.scale)
        )
        promised = tuple(map(str, requirements)) if self.guaranteed else ()
        self.observed = BinaryScorecard.chosen(sample, self.threshold, promised)
        self.is_exact = is_exact(requirements, setting)
        self._has_sequences = any(family.sequences for family in self._tests)

    @lazy
    def repeats(self) -> RepeatedChoices:
        return repeat_choice(
            self._bins,
            self.observed.tally,
            lambda _, draws, allowed: best_cuts(
                self.goal, self.sample.setting.confusion(draws), allowed
            ),
            self.requirements,
            self._tests,
            self.sample.setting,
            self._planner.inflation,
        )

    @property
    def stability(self) -> Stability:
        return Stability(self.repeats.thresholds, None, self.repeats.found)

    @lazy
    def bare_rule(self) -> Rule:
        return self._rule_at(self.threshold)

    def _expected_tally(self, view: View, times: float) -> Tally:
        return self.repeats.expected

    @lazy
    def trade_offs(self) -> list[dict[str, Any]]:
        """The best threshold with no requirement, each alone, all of them, and the guarantee."""
        if not self.requirements:
            return []
        sets = [(), *((each,) for each in self.requirements)]
        sets += [self.requirements] * (len(self.requirements) > 1)
        steps = []
        for each in sets:
            with suppress(InputError):  # its best cut lies beyond an infinite score
                steps.append((each, False, self._search.best(self.goal, each)))
        if len(steps) < len(sets):
            return []
        steps += [(self.requirements, True, self.threshold)] * self.guaranteed
        thresholds = [threshold for *_, threshold in steps if threshold is not None]
        counts = self.sample.setting.confusion(self.sample.ranking.tally(thresholds))
        shown = dict.fromkeys([self.goal.metric, *(each.metric for each in self.requirements)])
        values = {m.name: m(counts).tolist() for m in shown if isinstance(m, CountMetric)}
        goal = values[self.goal.metric.name]
        return [
            {
                "requirements": [str(each) for each in requirements],
                "guaranteed": guaranteed,
                "threshold": threshold,
                "values": {name: column[row] for name, column in values.items()},
                "change": goal[row] - goal[0],
            }
            for row, (requirements, guaranteed, threshold) in enumerate(steps)
        ]
