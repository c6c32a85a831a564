"""The chance that a proportion's interval is narrow enough, or that its test passes.

Both are sums of binomial terms, over the rows that count for it and the hits among them.
"""

from collections.abc import Callable

import numpy as np

from cutline.analyses.planning.study import Study
from cutline.common.types import Array
from cutline.metrics.definition import CountMetric
from cutline.rules.requirements import Requirement
from cutline.uncertainty.proportions import Trials


def narrow_share_chance(
    study: Study, metric: CountMetric, is_exact: bool, rows: int, width: float
) -> float:
    """An interval is widest at one half, so it is narrow enough with few hits or few misses."""
    trials, chances = study.trials(metric, rows)
    tail, truth = (1 - study.confidence) / 2, study.truth(metric)

    def is_narrow(fewer: Array) -> Array:
        counts = Trials(fewer, trials - fewer)
        if is_exact:
            low, high = counts.lowest(tail), 1 - Trials(trials - fewer, fewer).lowest(tail)
        else:
            low, high = counts.wilson(study.confidence)
        return np.less_equal(high - low, width)

    most = _last(is_narrow, trials // 2)
    either = _at_most(most, trials, truth) + _at_most(most, trials, 1 - truth)
    return float(chances @ np.minimum(either, 1))


def passing_share_chance(study: Study, requirement: Requirement, risk: float, rows: int) -> float:
    """Of the exact binomial test, which `check` and `choose` both use."""
    metric = requirement.count_metric
    trials, chances = study.trials(metric, rows)
    truth, target = study.truth(metric), requirement.target
    if requirement.sign < 0:
        truth, target = 1 - truth, 1 - target
    most = _last(lambda misses: Trials(trials - misses, misses).p_at_most(target) <= risk, trials)
    return float(chances @ _at_most(most, trials, 1 - truth))


def _last(holds: Callable[[Array], Array], highest: Array) -> Array:
    """The largest count up to which something holds, or -1."""
    low, high = np.full_like(highest, -1), highest + 1
    while (is_open := high - low > 1).any():
        middle = np.maximum((low + high) // 2, 0)
        held = holds(middle)
        low, high = np.where(is_open & held, middle, low), np.where(is_open & ~held, middle, high)
    return low


def _at_most(counts: Array, trials: Array, rate: float) -> Array:
    from scipy.special import bdtr

    return np.where((counts >= 0) & (trials > 0), bdtr(counts.clip(0), trials, rate), 0)
