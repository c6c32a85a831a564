"""The margin by which a check of a threshold-free metric errs on the safe side."""

from itertools import product

import numpy as np

from cutline.metrics.definition import CurveMetric
from cutline.ranking.sample import Sample
from cutline.uncertainty.curve_intervals import END_PRIOR, ThresholdFree, bin_statistic
from cutline.uncertainty.estimate import JEFFREYS
from cutline.uncertainty.unseen import largest_changes


def safety_margins(metric: ThresholdFree, sample: Sample) -> tuple[float, float]:
    """How much further down and up the bounds of a check lie than those of an interval.

    An interval is right on average, with more of its misses on one side. An exact binomial bound
    differs from Jeffreys' by half a row, and so do these: by half a row at the end where it does
    most. A peak such as KS is overstated besides, and took two rows to hold 5% in simulation.
    """
    grid, statistic = sample.ranking.grid, bin_statistic(metric, sample, ends=True)
    rows = 2 if isinstance(metric, CurveMetric) and metric.peak else JEFFREYS
    mass = np.pad(np.repeat(grid.mass[:, None] * 1.0, 5, 1), ((0, 0), (0, 0), (1, 1)))
    with np.errstate(all="ignore"):
        units = np.nan_to_num(grid.square.sum(1) / grid.mass.sum(1)) * sample.setting.repeats
        for probe, (side, end) in enumerate(product((0, 1), (0, -1)), 1):
            mass[side, probe, end] = rows * units[side]
        values = statistic(mass)
    down, up = largest_changes(values - values[0])
    if isinstance(metric, CurveMetric) and metric.of_auc:
        return down, up
    # The rows that resampling adds at the ends pull both bounds their way, which is undone here.
    return max(down, up * END_PRIOR / rows), max(up, down * END_PRIOR / rows)
