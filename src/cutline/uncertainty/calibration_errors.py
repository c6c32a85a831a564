"""ICI, E50, E90 and Emax: how far the smooth curve lies from the probabilities, over the rows.

They are sizes of a gap, so noise alone makes them positive, and no percentile of resamples ever
reaches the truth of a calibrated model. Their intervals invert a test instead, as those for a
noncentral chi-square do. The fitted gap is shrunk or stretched, the curve's own noise is added, and
the interval holds the true sizes under which the observed one is in neither tail.
"""

import numpy as np

from cutline.common.types import Array
from cutline.ranking.sample import Sample
from cutline.uncertainty.binned_logistic import expit
from cutline.uncertainty.calibration_curve import SmoothCurve, quantiles_of, spline_basis
from cutline.uncertainty.calibration_line import factors_of, grid_log_odds, inflation_of
from cutline.uncertainty.covariance import DRAWS, even_normals
from cutline.uncertainty.estimate import Estimate, resampled_bounds, z_score

METHOD = "test inversion"
SHARES = {"e50": 0.5, "e90": 0.9}
_EVEN_PLACES = 100  # quantiles of the scores at which E50 and E90 are simulated
_STRETCHES = 6  # tried on each side of the fitted gap
_MOST_RESCALING = 4  # of the noise's variance, where the stretched curve has other risks


def error_sizes(curve: SmoothCurve) -> dict[str, float]:
    bins = curve.bins
    gaps, mass = np.abs(curve.at(bins.log_odds) - bins.risks), bins.mass.sum(0)
    order = gaps.argsort()
    ordered = np.tile(gaps[order], (2, 1)), mass[order], bins.rows.sum(0)[order]
    ends = bins.ends[[0, 1], [0, -1]]
    return {
        "ici": float(np.average(gaps, weights=mass)),
        **{name: float(quantiles_of(*ordered, share)) for name, share in SHARES.items()},
        "emax": float(max(gaps.max(), *np.abs(curve.at(ends) - expit(ends)))),
    }


class _Simulation:
    """Estimates of one figure, were the true gap some multiple of the fitted one."""

    def __init__(self, name: str, value: float, curve: SmoothCurve, sample: Sample) -> None:
        bins, self._share, self._confidence = (
            curve.bins,
            SHARES.get(name),
            sample.setting.confidence,
        )
        log_odds, inside = grid_log_odds(sample)
        weights = (sample.ranking.grid.mass * factors_of(sample)[:, None]).sum(0)[inside]
        *normals, luck = even_normals(sample.setting.seed, DRAWS, len(curve.root) + 1)
        self._weights = weights / weights.sum()
        self._luck = luck * _error_from_scores(name, value, curve, sample)
        if self._share:
            shares = (np.arange(_EVEN_PLACES) + 0.5) / _EVEN_PLACES
            log_odds = quantiles_of(bins.ends, bins.mass.sum(0), bins.rows.sum(0), shares)
        basis = spline_basis(log_odds, curve.knots)
        self._linear, self._risks = curve.coefficients @ basis, expit(log_odds)
        self._shifts = (np.array(normals).T @ (curve.root.T @ basis)).astype(np.float32)

    def _draws(self, gaps: Array, stretch: float) -> Array:
        """The figure in each draw, from gaps of shape (draws, places)."""
        if self._share is None:
            means: Array = gaps @ self._weights.astype(gaps.dtype) + stretch * self._luck
            return means
        places = np.rint((self._share + self._luck) * _EVEN_PLACES - 0.5).astype(int)
        gaps.sort()
        return gaps[np.arange(DRAWS), places.clip(0, _EVEN_PLACES - 1)]

    def at(self, stretch: float) -> tuple[float, float, float]:
        """The true size under this stretch, and the range of estimates that would not surprise."""
        fitted = expit(self._linear)
        true = (self._risks + stretch * (fitted - self._risks)).clip(0, 1)
        spread, gaps = fitted * (1 - fitted), true - self._risks
        variance = (true * (1 - true)).clip(spread / _MOST_RESCALING, spread * _MOST_RESCALING)
        noisy = self._shifts * np.sqrt(spread * variance).astype(np.float32)
        noisy += gaps.astype(np.float32)
        draws = self._draws(np.abs(noisy, out=noisy), stretch)
        if self._share is None:
            size = float(np.abs(gaps) @ self._weights)
        else:
            middle = round(self._share * _EVEN_PLACES)
            size = float(np.sort(np.abs(gaps))[middle - 1 : middle + 1].mean())
        # As the true size nears 0 no interval can lie below it, so that side's risk is partly
        # given to the other (compare Feldman and Cousins, 1998).
        from_noise = max(1 - size / max(float(draws.mean()), 1e-300), 0)
        lowest, _ = resampled_bounds(draws, self._confidence)
        _, highest = resampled_bounds(draws, 1 - (1 - self._confidence) * (1 + from_noise / 2))
        return size, float(lowest), float(highest)

    def percentile(self) -> float:
        """The upper bound from redrawn curves.

        Noise pulls the median of nearly equal gaps down, so that bound takes half the usual risk.
        """
        draws = self._draws(np.abs(expit(self._linear + self._shifts) - self._risks), 1)
        risk = (1 - self._confidence) / (2 if self._share == SHARES["e50"] else 1)
        return float(resampled_bounds(draws, 1 - risk)[1])


def error_estimate(name: str, value: float, curve: SmoothCurve, sample: Sample) -> Estimate:
    """For "ici", "e50" or "e90"."""
    simulation = _Simulation(name, value, curve, sample)
    seen, below, above = simulation.at(1)
    if not seen > 0:
        return Estimate.within(value, 0, above, METHOD, (0, 1))
    reach = (above - below) / seen * max(1.2, 2.4 / z_score(sample.setting.confidence))
    stretches = np.r_[0, np.linspace(max(1 - reach, 0), 1, _STRETCHES)]
    if name not in SHARES:
        stretches = np.r_[stretches, np.linspace(1, 1 + reach, _STRETCHES)]
    found = np.array([simulation.at(each) for each in np.unique(stretches)])
    sizes, lowest, highest = np.maximum.accumulate(found).T
    if name in SHARES:
        # A quantile of the gaps leans on the curve's shape, which stretching never changes.
        high = simulation.percentile()
    else:
        # An estimate that is smaller than noise would usually leave is luck, and bounds no tighter.
        high = max(float(np.interp(seen, lowest, sizes, right=1)), seen + (above - below) / 2)
    # The simulation's few places give a size that is a little off the exact one.
    low = float(np.interp(seen, highest, sizes))
    return Estimate.within(value, low * value / seen, high * value / seen, METHOD, (0, 1))


def _error_from_scores(name: str, value: float, curve: SmoothCurve, sample: Sample) -> float:
    """The standard error that comes from which scores were drawn: of the mean, or of the share."""
    grid, (log_odds, inside) = sample.ranking.grid, grid_log_odds(sample)
    gaps: Array = np.abs(curve.at(log_odds) - expit(log_odds))
    slopes = np.zeros(grid.mass.shape)
    slopes[:, inside] = (gaps <= value) - SHARES[name] if name in SHARES else gaps - value
    slopes *= factors_of(sample)[:, None] / curve.bins.mass.sum()
    return float(np.sqrt(np.sum(slopes**2 * grid.square) * inflation_of(slopes, sample)))
