"""The plan for a recall alone: a simple random sample, whose positives give an exact test.

Its errors may lie anywhere among the passed rows, so steering saves few labels. In simulations, a
pilot and unequal weights cost more than that, and far more where positives are rare.
"""

import numpy as np

from cutline.analyses.audit.plans.stratified_plan import StratifiedPlan
from cutline.analyses.audit.question import Question, as_floor
from cutline.common.types import Array
from cutline.ranking.confusion import FN, TP


def suits_random_rows(question: Question) -> bool:
    """A limit on the flags may go with it, as that takes no labels."""
    asked = [each for each in question.requirements if not each.count_metric.needs_no_label]
    if question.task != "choose" or not all(each.count_metric.share for each in asked):
        return False
    return {as_floor(each)[:2] for each in asked} == {((TP,), (FN,))}


class RandomPlan(StratifiedPlan):
    @property
    def pilots(self) -> list[int]:
        return []

    def _strata(self, density: Array) -> Array:
        return np.zeros(1, int)
