"""How the probabilities are spread among the rows of each outcome."""

from typing import Any

import numpy as np

from cutline.ranking.sample import Sample
from cutline.uncertainty.calibration_curve import fine_bins, quantiles_of
from cutline.uncertainty.calibration_line import inflation_of
from cutline.uncertainty.estimate import z_score

_QUANTILES = {"p5": 0.05, "p25": 0.25, "p75": 0.75, "p95": 0.95}


def risk_distribution(sample: Sample) -> list[dict[str, Any]]:
    """A row for each class that occurs, the positive one first."""
    return [_of_class(sample, side) for side in (0, 1) if sample.ranking.class_mass[side]]


def _of_class(sample: Sample, side: int) -> dict[str, Any]:
    bins, chances = fine_bins(sample), sample.setting.chances
    held = bins.mass[side] > 0
    mass, rows = bins.mass[side, held], bins.sums["rows"][side, held]
    ends = np.array([chances(bins.low[held])[0], chances(bins.high[held])[0]])
    shares = [0.5, *(0.5 + _median_reach(sample, side) * np.array([-1, 1])), *_QUANTILES.values()]
    names = ["median", "median_low", "median_high", *_QUANTILES]
    return {
        "class": sample.setting.classes[side],
        "rows": int(rows.sum()),
        "mean": float(bins.sums["chance"][side].sum() / mass.sum()),
        **dict(zip(names, quantiles_of(ends, mass, rows, shares).tolist(), strict=True)),
    }


def _median_reach(sample: Sample, side: int) -> float:
    """Woodruff's interval: the quantiles at the bounds of the share that is below the median."""
    grid = sample.ranking.grid
    mass, slopes = grid.mass[side], np.zeros(grid.mass.shape)
    slopes[side] = np.where(mass.cumsum() - mass / 2 < mass.sum() / 2, 0.5, -0.5) / mass.sum()
    variance = np.sum(slopes**2 * grid.square) * max(inflation_of(slopes, sample), 1)
    return float(z_score(sample.setting.confidence) * np.sqrt(variance))
