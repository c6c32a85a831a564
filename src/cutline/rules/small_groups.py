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
_RIGHT = np.array([[1.0], [0], [0], [1]])  # the cells of a flawless model


def large_enough(
    groups: Sequence[Sample], requirements: Sequence[Requirement], risk: float
) -> tuple[Array, int]:
    """Not those that would fail even if the model were flawless in them; and how many share `risk`.

    A group with few positives still takes its share if its rows could have held enough. Otherwise,
    of many small groups, the few that were lucky in their labels would get all of the risk.
    """
    rankings = [each.ranking for each in groups]
    large = np.array([min(each.class_rows) >= FEWEST_OF_A_CLASS for each in rankings])
    tested = [
        each for each in requirements if each.metric is not cost and each.sign == each.metric.better
    ]
    if not (tested and large.any()):
        return large, int(large.sum())
    setting, sizes = groups[0].setting, np.array([each.size for each in rankings])
    sharing = sizes >= 2 * FEWEST_OF_A_CLASS
    sharing[sharing] = could_pass(Tally({"mass": _RIGHT * sizes[sharing]}), tested, risk, setting)
    sums = {"mass": [r.class_mass for r in rankings], "square": [r.class_square for r in rankings]}
    flawless = Tally({name: np.tile(each, 2).T * _RIGHT for name, each in sums.items()})
    large &= sharing
    large[large] = _p(flawless[large], tested, setting) <= risk / max(sharing.sum(), 1)
    return large, int(sharing.sum())


def could_pass(
    flawless: Tally, tested: Sequence[Requirement], risk: float, setting: Setting
) -> Array:
    """Which groups would pass with these counts. They share the `risk`."""
    p = _p(flawless, tested, setting)
    # The more groups are tested, the less risk each gets. Take as many as could all pass.
    together = np.sort(p) <= risk / np.arange(1, len(p) + 1)
    return np.less_equal(p, risk / max(int(together.sum()), 1))


def _p(counts: Tally, tested: Sequence[Requirement], setting: Setting) -> Array:
    setting = setting._replace(sampling=Sampling())
    covariance = CountCovariance.of(counts, setting)
    tests = (
        one_sided_test(r.count_metric, r.sign, covariance, setting).p(r.target) for r in tested
    )
    return np.max(list(tests), 0)
