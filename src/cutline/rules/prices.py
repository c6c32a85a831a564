"""A goal as a loss that adds up over rows, so that each threshold can be sought on its own."""

from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.metrics.at_threshold import cost
from cutline.ranking.confusion import FLAG, FN, FP, PASS, REVIEW, TN, TP, Confusion, Tally
from cutline.ranking.setting import Setting
from cutline.rules.goals import Goal
from cutline.uncertainty.covariance import gradient

# Of equally good rules, the one with the fewest reviews wins, and then the one with the highest
# Youden's J. Over all rows, these add less to the loss than one row of ten million does.
_FIRST_TIE, _SECOND_TIE = 1e-9, 1e-12


class Prices(NamedTuple):
    by_action: Array  # (2, 3): the loss from a unit of each class's mass under each action
    of_cost: bool = False  # the errors' costs are added to that

    @classmethod
    def of(cls, goal: Goal, zones: Array, review_cost: float = 0) -> "Prices":
        """The goal's tangent where the masses are `zones`, which is exact for a linear goal."""
        if goal.metric is cost:
            return cls(np.zeros((2, 3)), True).charging(REVIEW, review_cost)

        def value(mass: Array) -> Array:
            return goal.metric(Confusion(*goal.metric.view.cells(mass.reshape(2, 3, -1))))

        inside = zones + zones.sum(1, keepdims=True) * 1e-9  # where every metric has a gradient
        slopes = -goal.sign * gradient(value, inside.ravel()).reshape(2, 3)
        return cls(slopes - slopes[:, [PASS]])

    def charging(self, action: int, price: float) -> "Prices":
        """With a further price on each unit of mass that gets this action."""
        return self._replace(by_action=self.by_action + price * (np.arange(3) == action))

    def breaking_ties(self, class_mass: Array, size: float, reviews: bool) -> "Prices":
        """`size` is about the most that the loss can vary by."""
        errors = np.array([[0, 1, 0], [1, 0, 0]]) / np.where(class_mass, class_mass, 1)[:, None]
        share = _SECOND_TIE if reviews else _FIRST_TIE
        prices = self._replace(by_action=self.by_action + share * size * errors)
        return prices.charging(REVIEW, _FIRST_TIE * size / class_mass.sum())

    def losses(self, tally: Tally, setting: Setting) -> tuple[Array, Array]:
        """By class, what depends on the threshold for passing, and on that for flagging.

        The loss of a rule is the first at its lower cut plus the second at its upper cut, apart
        from a constant. A reviewed positive costs as a flagged one, and a negative as a passed one.
        """
        factors = setting.factors(tally.mass)
        flagged = (tally.mass * factors)[:FN]
        flag, passed, review = (self.by_action[:, each] for each in (FLAG, PASS, REVIEW))
        at_pass, at_flag = ((flagged.T * each).T for each in (review - passed, flag - review))
        if self.of_cost:
            costs = setting.cell_costs(tally) * factors
            at_pass[0] += costs[TP] + costs[FN]
            at_flag[1] += costs[FP] + costs[TN]
        return at_pass, at_flag
