"""The best monotone recalibration, and the split of the Brier score that it gives."""

import numpy as np

from cutline.analyses.calibration.groups_by_score import at_prevalence
from cutline.common.types import Array
from cutline.metrics.over_thresholds import brier
from cutline.metrics.values import threshold_free_value
from cutline.ranking.sample import Sample


def isotonic(sample: Sample) -> tuple[dict[str, Array], dict[str, float]]:
    """The curve's steps, and Brier = reliability - resolution + uncertainty.

    This is the decomposition of Dimitriadis, Gneiting and Jordan, which needs no bins and adds up
    exactly.
    """
    from scipy.optimize import isotonic_regression

    ranking, chances = sample.ranking, sample.setting.chances
    bins = ranking.finest().occupied()
    # Neighbours that hold the same single class always end in the same step.
    kinds = (bins.mass[0] > 0).view(np.int8) - (bins.mass[1] > 0).view(np.int8)
    bins = bins.merged(np.flatnonzero(np.r_[True, (kinds[1:] != kinds[:-1]) | (kinds[1:] == 0)]))
    mass = at_prevalence(bins.mass, ranking)
    fit = isotonic_regression(mass[0] / mass.sum(0), weights=mass.sum(0))
    steps = bins.merged(fit.blocks[:-1])
    mass = at_prevalence(steps.mass, ranking)
    observed, rate = mass[0] / mass.sum(0), mass[0].sum() / mass.sum()
    recalibrated = float(np.average(observed * (1 - observed), weights=mass.sum(0)))
    uncertainty = float(rate * (1 - rate))
    table = {
        "lowest": chances(steps.low)[0],
        "highest": chances(steps.high)[0],
        "rows": steps.sums["rows"].sum(0),
        "observed": observed,
    }
    return table, {
        "reliability": max(threshold_free_value(brier, sample) - recalibrated, 0.0),
        "resolution": max(uncertainty - recalibrated, 0.0),
        "uncertainty": uncertainty,
    }
