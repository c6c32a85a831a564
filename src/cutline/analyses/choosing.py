"""One choice of threshold, with what it cost and what to expect of it."""

import math
from collections.abc import Iterable
from typing import Any

from cutline.analyses.scorecard import Scorecard
from cutline.core.errors import InputError
from cutline.core.lazy import lazy
from cutline.core.sample import Sample
from cutline.core.scale import Number
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.metrics.values import require_applies
from cutline.thresholds.goals import BREAK_EVEN, TOP_LEFT, make_goal
from cutline.thresholds.guarantee import is_exact, plan_tests
from cutline.thresholds.optimism import Repeats, repeat_choice
from cutline.thresholds.requirements import parse_requirements
from cutline.thresholds.search import Search
from cutline.thresholds.shortfall import no_threshold
from cutline.uncertainty.curves import cluster_effect
from cutline.uncertainty.estimate import Estimate


class Choosing:
    def __init__(
        self,
        sample: Sample,
        maximize: str | None,
        minimize: str | None,
        require: str | Iterable[str] | None,
        guarantee: bool,
    ) -> None:
        self.sample, setting = sample, sample.setting
        self.requirements = requirements = parse_requirements(require)
        self.goal = make_goal(maximize, minimize, requirements, setting.costs is not None)
        self.guaranteed = bool(guarantee and requirements)
        self._check()
        self._search = search = Search(sample.ranking, setting)
        tests = plan_tests(requirements, search.cells, setting) if self.guaranteed else ()
        threshold = search.best(self.goal, requirements, tests)
        if threshold is None:
            met_here = self.guaranteed and search.best(self.goal, requirements) is not None
            raise no_threshold(
                requirements, search.cells, setting, guaranteed=self.guaranteed, met_here=met_here
            )
        self.threshold: Number = threshold
        self.observed = Scorecard(sample, threshold)
        self._cells = search.cells
        self.is_exact = is_exact(requirements, search.cells, setting)

    @property
    def named(self) -> list[str]:
        """The catalogue metrics that the goal and the requirements name."""
        metrics = (self.goal.metric, *(each.metric for each in self.requirements))
        return list(dict.fromkeys(m.name for m in metrics if m not in (BREAK_EVEN, TOP_LEFT)))

    def _check(self) -> None:
        ranking = self.sample.ranked("Choosing a threshold")
        for metric in (self.goal.metric, *(each.metric for each in self.requirements)):
            require_applies(metric, self.sample, has_decisions=True)
        for each in self.requirements:
            if each.is_relative:
                raise InputError(f"'{each}' names a baseline, which only check can test.")
            if each.metric is at_threshold.cost and each.sign > 0:
                raise InputError(f"'{each}' asks for a high cost. Write 'cost <= ...'.")
        if not all(ranking.class_mass):
            raise InputError(
                "Choosing a threshold needs rows of both classes, and the labels hold only one."
            )

    @lazy
    def repeats(self) -> Repeats:
        return repeat_choice(
            self._cells,
            self.observed.tally,
            self.goal,
            self.requirements,
            self.sample.setting,
            guaranteed=self.guaranteed,
            inflation=cluster_effect(roc_auc, self.sample),
        )

    def expected(self, metric: Metric, observed: Estimate) -> Estimate:
        """The observed estimate, moved by the optimism of choosing."""
        if not isinstance(metric, CountMetric) or metric is at_threshold.prevalence:
            return observed
        value = float(metric(self.sample.setting.confusion(self.repeats.expected)))
        if math.isnan(observed.value):
            return observed
        low, high = observed.low, observed.high
        if math.isfinite(value - observed.value) and not metric.is_ratio:
            # A bound at the end of the range stays there.
            shift = value - observed.value
            low, high = (b if b in metric.bounds else b + shift for b in (low, high))
        elif 0 < observed.value < math.inf and 0 < value < math.inf:
            low, high = (b * value / observed.value for b in (low, high))
        return Estimate.within(value, low, high, f"{observed.method}, less optimism", metric.bounds)

    @lazy
    def trade_offs(self) -> list[dict[str, Any]]:
        """The best threshold with no requirement, each alone, all of them, and the guarantee."""
        if not self.requirements:
            return []
        sets = [(), *((each,) for each in self.requirements)]
        sets += [self.requirements] * (len(self.requirements) > 1)
        steps = [(each, False, self._search.best(self.goal, each)) for each in sets]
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
