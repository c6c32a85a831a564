"""Which groups have enough rows for thresholds of their own."""

from collections.abc import Sequence

import numpy as np

from cutline.common.types import Array
from cutline.data.design import Sampling
from cutline.metrics.at_threshold import cost
from cutline.ranking.confusion import Tally
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting
from cutline.rules.requirements import Requirement
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.one_sided import one_sided_test

FEWEST_OF_A_CLASS = 10  # with fewer, a threshold follows single rows


def large_enough(
    groups: Sequence[Sample], requirements: Sequence[Requirement], risk: float
) -> Array:
    """Not those that would fail their tests even if the model were flawless in them.

    That depends on each class's total alone, so leaving them out spends none of the risk.
    """
    large = np.array([min(each.ranking.class_rows) >= FEWEST_OF_A_CLASS for each in groups])
    (places,) = large.nonzero()
    tested = [
        each for each in requirements if each.metric is not cost and each.sign == each.metric.better
    ]
    if not (tested and len(places)):
        return large
    rankings = [groups[place].ranking for place in places.tolist()]
    sums = {"mass": [r.class_mass for r in rankings], "square": [r.class_square for r in rankings]}
    flawless = Tally(
        {
            name: np.array(each, float).T[[0, 0, 1, 1]] * [[1], [0], [0], [1]]
            for name, each in sums.items()
        }
    )
    large[places] = could_pass(flawless, tested, risk, groups[0].setting)
    return large


def could_pass(
    flawless: Tally, tested: Sequence[Requirement], risk: float, setting: Setting
) -> Array:
    """Which groups would pass with these counts. They share the `risk`."""
    setting = setting._replace(sampling=Sampling())
    covariance = CountCovariance.of(flawless, setting)
    p = np.max(
        [one_sided_test(r.count_metric, r.sign, covariance, setting).p(r.target) for r in tested], 0
    )
    # The more groups are tested, the less risk each gets. Take as many as could all pass.
    together = np.sort(p) <= risk / np.arange(1, len(p) + 1)
    return np.less_equal(p, risk / max(int(together.sum()), 1))
