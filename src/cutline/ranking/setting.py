"""What is known about an evaluation apart from its rows."""

from collections.abc import Container
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.design import Sampling
from cutline.data.inputs import Origin
from cutline.data.labels import BinaryClasses
from cutline.data.options import InputOptions
from cutline.data.rule_context import with_context
from cutline.ranking.confusion import Confusion, Tally, class_factors
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.scale import DECISION_SCALE, Scale


class Setting(NamedTuple):
    classes: BinaryClasses
    scale: Scale
    is_probability: bool  # every score lies in [0, 1]
    prevalence: float | None = None
    costs: tuple[float, ...] | None = None  # of tp, fp, fn, tn, where constant
    confidence: float = 0.95
    seed: int = 0
    dropped: int = 0
    origin: Origin = Origin()
    # For a part of the rows that `prevalence` was given for: the weights that it gave each class.
    class_weights: tuple[float, float] | None = None
    sampling: Sampling = Sampling()
    # With costs by row: the lowest and the highest that each of the four has in any row.
    cost_range: tuple[tuple[float, float], ...] | None = None
    for_verdict: bool = False  # the bounds will decide a check, and must err on the safe side
    review_cost: float = 0  # of each reviewed row, which `cost_range` then allows for
    unlabelled: int = 0  # the rows that have no label, and count all the same

    def one_sided(self, risk: float) -> "Setting":
        """For a check's bounds, each of which may be wrong with this chance."""
        return self._replace(confidence=1 - 2 * risk, for_verdict=True)

    @property
    def is_reweighed(self) -> bool:
        """Whether rows count unequally, by their own weights or by their class's."""
        return bool(self.sampling.weighted or self.prevalence or self.class_weights)

    @property
    def repeats(self) -> float:
        """The rows that one case has on average. A case that was not sampled would add as many."""
        facts = self.origin.cross_validation
        return facts.rows / facts.cases if facts and facts.cases else 1

    @property
    def as_drawn(self) -> "Setting":
        """For all the rows of a partly labelled table, before any stands for others."""
        return self._replace(sampling=self.sampling.given._replace(stratified=False), unlabelled=0)

    def reweighed(self, class_weights: tuple[float, float] | None) -> "Setting":
        return self._replace(prevalence=None, class_weights=class_weights)

    def cell_costs(self, tally: Tally) -> Array | None:
        """The total cost in each of the four cells, or None where no cost was given."""
        if tally.has_row_costs:
            return tally.of_action()
        if self.costs is None:
            return None
        return np.multiply(tally.mass.T, self.costs).T

    def confusion(self, tally: Tally) -> Confusion:
        """The counts that formulas read: floats, at the prevalence of real use."""
        mass, costs = tally.mass.astype(np.float64, copy=False), self.cell_costs(tally)
        counts = self.weighed(mass, costs)
        if not self.sampling.partly_labelled:
            return counts
        if every := tally.of_all:
            counts = replace(counts, of_all=Confusion(*every.mass * 1.0))
        if (in_gaps := tally.in_gaps) is None:
            return counts
        added = self.completions(in_gaps)
        if costs is not None:
            assert self.costs is not None
            ends = np.transpose(self.cost_range or [(each, each) for each in self.costs])
            costs = costs[:, None] + np.concatenate([(added.T * each).T for each in ends], 1)
            added = np.concatenate([added, added], 1)
        return replace(counts, completed=self.weighed(mass[:, None] + added, costs))

    def completions(self, in_gaps: Array) -> Array:
        """What each cell gains if the gaps' rows on each side are all of one class: (4, 4, ...)."""
        added = np.zeros((4, 4, *in_gaps.shape[1:]))
        weights = self.class_weights or (1.0, 1.0)
        for way, classes in enumerate(product((0, 1), repeat=2)):
            for action, kind in enumerate(classes):
                added[2 * action + kind, way] = in_gaps[action] * weights[kind]
        return added

    def weighed(self, mass: Array, costs: Array | None) -> Confusion:
        """These cell masses and costs, reweighted to the prevalence of real use."""
        if self.prevalence is not None:
            factors = self.factors(mass)
            with np.errstate(invalid="ignore"):  # a resample may lack a class
                mass, costs = mass * factors, None if costs is None else costs * factors
        tp, fp, fn, tn = mass
        return Confusion(tp, fp, fn, tn, None if costs is None else costs.sum(0))

    def factors(self, mass: Array) -> Any:
        """What each of the four cells is multiplied by to reach the prevalence of real use."""
        if self.prevalence is None:
            return 1.0
        with np.errstate(all="ignore"):
            factors = class_factors(mass[0] + mass[2], mass[1] + mass[3], self.prevalence)
        return np.array(factors * 2)

    def chances(self, ranks: Array) -> tuple[Array, Array]:
        """The probability that each rank gives to the positive class, and to the negative."""
        scores = self.scale.scores(ranks).astype(np.float64, copy=False)
        return (1 - scores, scores) if self.scale.lower_is_positive else (scores, 1 - scores)


def make_setting(
    classes: BinaryClasses,
    scores: tuple[np.dtype[Any], Any, Any] | None,
    options: InputOptions,
    roles: Container[str],
    origin: Origin,
    dropped: int,
) -> Setting:
    """`scores` is their type, lowest and highest, and `roles` are those of all the columns."""
    scale, is_probability = DECISION_SCALE, False
    if scores is not None:
        dtype, low, high = scores
        scale = Scale(dtype, options.lower_is_positive, options.exclusive)
        is_probability = bool(low >= 0 and high <= 1)
    if origin.name or options.by is not None or options.costs:
        origin = with_context(origin, options)
    plain = options.prevalence, options.costs, options.confidence, options.seed
    sampling = Sampling.of(roles)
    if options.partly_labelled:
        sampling = sampling._replace(stratified=False)  # they say only which rows got a label
    return Setting(classes, scale, is_probability, *plain, dropped, origin, None, sampling)


def require_both_classes(is_positive: Array, options: InputOptions) -> None:
    if options.prevalence is not None and (is_positive.all() or not is_positive.any()):
        raise InputError(ERRORS.say("prevalence_of_one_class"))
