"""The smooth calibration curve: the labels regressed on a spline of the scores' log-odds.

The spline is a restricted cubic one, as in Austin and Steyerberg (2019). It is fitted to a few
thousand narrow bins, which in a small table are the scores themselves, so its cost does not grow
with the rows. Scores of exactly 0 and 1 have no log-odds, and are left out.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins
from cutline.uncertainty.binned_logistic import expit, fit_logistic
from cutline.uncertainty.calibration_line import (
    centred,
    factors_of,
    grid_log_odds,
    inflation_of,
)
from cutline.uncertainty.estimate import z_score

_BINS = 4096
# Harrell's default quantiles for four knots and for three (Regression Modeling Strategies, 2.4.6).
_QUANTILES = ((0.05, 0.35, 0.65, 0.95), (0.1, 0.5, 0.9))
_FEWEST_IN_A_TAIL = 5  # rows of each class beyond each inner knot, for its bend to rest on
_FEWEST_FOR_A_BEND = 10  # rows of the smaller class for each knot beyond the second


def fine_bins(sample: Sample) -> ScoreBins:
    if "fine bins" not in sample.cache:
        edges = np.unique(sample.ranking.landmarks(_BINS))
        sample.cache["fine bins"] = sample.ranking.bins(edges, chances=True).occupied()
    bins: ScoreBins = sample.cache["fine bins"]
    return bins


class RiskBins(NamedTuple):
    """Ascending bins of probabilities that are short of certainty."""

    risks: Array  # each bin's mean
    log_odds: Array
    ends: Array  # (2, bins): the lowest and the highest log-odds
    mass: Array  # (2, bins), at the prevalence of real use
    rows: Array

    @classmethod
    def of(cls, sample: Sample) -> "RiskBins":
        bins, factors = fine_bins(sample), factors_of(sample)[:, None]
        (low, under), (high, over) = map(sample.setting.chances, (bins.low, bins.high))
        mass = bins.mass * factors
        risks = ((bins.sums["chance"] * factors).sum(0) / mass.sum(0)).clip(low, high)
        with np.errstate(all="ignore"):
            ends = np.log([low, high]) - np.log([under, over])
            log_odds = (np.log(risks) - np.log1p(-risks)).clip(*ends)
        keep = np.isfinite(log_odds)
        ends = np.where(np.isfinite(ends), ends, log_odds)
        return cls(
            risks[keep], log_odds[keep], ends[:, keep], mass[:, keep], bins.sums["rows"][:, keep]
        )


def quantiles_of(ends: Array, mass: Array, rows: Array, shares: object) -> Array:
    """Of ascending bins. For unweighted rows they are R's and NumPy's default ones."""
    running = mass.cumsum()
    places = np.array([running - mass, running - mass / rows]).T.ravel()
    found: Array = np.interp(np.asarray(shares) * places[-1], places, ends.T.ravel())
    return found


def spline_basis(x: Array, knots: Array) -> Array:
    """1, x, and a term for each knot beyond two. All are straight outside the knots."""
    terms = [np.ones_like(x), x]
    if len(knots):
        *cubes, before, last = (np.maximum(x - knots[:, None], 0) / (knots[-1] - knots[0])) ** 3
        shares = (knots[-1] - knots[:-2]) / (knots[-1] - knots[-2])
        terms += [c - s * before + (s - 1) * last for c, s in zip(cubes, shares, strict=True)]
    return np.array(terms)


def _knots_to_try(bins: RiskBins) -> Iterator[Array]:
    """From the most flexible curve down to a straight line.

    Where one class is all but absent from a third of the rows, knots there would bend the curve
    on no evidence. Rows then count by p (1 - p), to put the knots where the outcome is in doubt.
    """
    mass, rows = bins.mass.sum(0), bins.rows.sum(0)
    for shares in _QUANTILES:
        if bins.rows.sum(1).min() < _FEWEST_FOR_A_BEND * (len(shares) - 2):
            continue
        knots = quantiles_of(bins.ends, mass, rows, shares)
        tails = np.array([bins.log_odds <= knots[1], bins.log_odds >= knots[-2]])
        if (bins.rows @ tails.T).min() < _FEWEST_IN_A_TAIL:
            knots = quantiles_of(bins.ends, mass * bins.risks * (1 - bins.risks), rows, shares)
        if len(bins.risks) > len(knots) and np.diff(knots).min() > 1e-6:
            yield knots
    yield np.empty(0)


class SmoothCurve(NamedTuple):
    bins: RiskBins
    knots: Array  # in log-odds; none for a straight line
    coefficients: Array
    root: Array  # of their covariance, which is root @ root.T

    def at(self, log_odds: Array) -> Array:
        risks: Array = expit(self.coefficients @ spline_basis(log_odds, self.knots))
        return risks

    def band(self, log_odds: Array, confidence: float) -> tuple[Array, Array]:
        """Pointwise, and symmetric in the log-odds."""
        basis = spline_basis(log_odds, self.knots)
        reach = z_score(confidence) * np.linalg.norm(self.root.T @ basis, axis=0)
        return expit(self.coefficients @ basis - reach), expit(self.coefficients @ basis + reach)


def smooth_curve(sample: Sample) -> SmoothCurve | None:
    """None where the scores do not vary, or part the classes."""
    if not all(sample.ranking.class_mass):
        return None
    bins = RiskBins.of(sample)
    if len(bins.risks) < 2 or not bins.mass.any(1).all():
        return None
    for knots in _knots_to_try(bins):
        if fit := fit_logistic(spline_basis(bins.log_odds, knots), bins.mass):
            try:
                root = _covariance_root(sample, knots, fit.coefficients, fit.inverse)
            except np.linalg.LinAlgError:
                continue  # the terms cannot be told apart
            return SmoothCurve(bins, knots, fit.coefficients, root)
    return None


def _covariance_root(sample: Sample, knots: Array, coefficients: Array, inverse: Array) -> Array:
    """Huber and White's sandwich, for terms made orthogonal so that each has a design effect."""
    grid = sample.ranking.grid
    log_odds, inside = grid_log_odds(sample)
    whitening = np.linalg.inv(np.linalg.cholesky(np.linalg.inv(inverse)))
    basis = spline_basis(log_odds, knots)
    residuals = (np.array([[1], [0]]) - expit(coefficients @ basis)) * factors_of(sample)[:, None]
    slopes = np.zeros((len(basis), *grid.mass.shape))
    slopes[..., inside] = (whitening @ basis)[:, None] * residuals
    slopes = centred(slopes, sample)
    sizes, turn = np.linalg.eigh(np.einsum("isb,jsb,sb->ij", slopes, slopes, grid.square))
    # It runs low in small samples, so it is never taken below what the model itself implies.
    least = 0 if sample.setting.is_reweighed else 1
    inflation = [max(inflation_of(each, sample), 1) for each in slopes]
    root: Array = whitening.T @ (np.sqrt(inflation)[:, None] * turn * np.sqrt(sizes.clip(least)))
    return root
