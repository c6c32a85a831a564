"""Other samples like this one, drawn as the totals of a few hundred bins."""

import numpy as np

from cutline.common.types import Array
from cutline.ranking.confusion import HEAVIEST, Tally
from cutline.ranking.score_bins import ScoreBins, at_cuts

_RESAMPLED = ("mass", "square", "cost_flagged", "cost_passed")
# A bin's rate is pulled toward the fitted curve as if by this many rows. It is about the shortest
# run of hits that can pass a test, so a lucky run is smoothed away and a large bin is left alone.
_SMOOTHING_ROWS = 20


def thinned(bins: ScoreBins, cut: int, most: int) -> ScoreBins:
    """At most about `most` bins, finest around a cut and toward both ends."""
    size = len(bins)
    if size <= most:
        return bins
    near, ends = (np.geomspace(1, size, most // parts).astype(int) for parts in (4, 8))
    even = np.linspace(0, size, most // 2).astype(int)
    starts = np.r_[even, cut, cut - near, cut + near, ends, size - ends]
    return bins.merged(np.unique(starts.clip(0, size - 1)))


def effective_rows(bins: ScoreBins) -> Array:
    """Kish's effective number of rows of each class in each bin."""
    with np.errstate(all="ignore"):
        return np.nan_to_num(bins.mass / bins.square * bins.mass)


def smoothed(bins: ScoreBins) -> ScoreBins:
    """The bins with each one's share of positives pulled toward a smooth curve.

    Resampling the rows as they are would repeat their luck: a run of hits would always pass.
    """
    rows = effective_rows(bins)
    terms, values, _ = _fitted_curve(rows)
    with np.errstate(all="ignore"):
        unit = np.where(rows > 0, bins.mass / rows, bins.sums.get(HEAVIEST, 1))
        mass = _pulled(rows, values @ terms) * unit
        sums = {"mass": mass, "square": mass * unit}
        for name in set(_RESAMPLED[2:]) & set(bins.sums):
            usual = bins.sums[name].sum(1, keepdims=True) / bins.mass.sum(1, keepdims=True)
            sums[name] = mass * np.where(rows > 0, bins.sums[name] / bins.mass, usual)
    return ScoreBins(sums, bins.low, bins.high)


def fitted_log_odds(bins: ScoreBins) -> Array:
    """Of a positive among each bin's rows as they were sampled, from a curve of three terms."""
    terms, values, _ = _fitted_curve(effective_rows(bins))
    return values @ terms


def possible_populations(rows: Array, size: int, rng: np.random.Generator) -> Array:
    """Smooth populations that could have given these effective rows: shape (2, size, bins)."""
    terms, values, information = _fitted_curve(rows)
    curves = rng.multivariate_normal(values, np.linalg.inv(information), size) @ terms
    return _pulled(rng.standard_gamma(np.repeat(rows[:, None], size, 1)), curves)


def _pulled(rows: Array, log_odds: Array) -> Array:
    """Each bin's rows by class, with its share of positives shrunk toward these log-odds."""
    from scipy.special import expit

    total, fitted = rows.sum(0), expit(np.clip([log_odds, -log_odds], -30, 30))
    pulled: Array = (rows + _SMOOTHING_ROWS * fitted) / (total + _SMOOTHING_ROWS) * total
    return pulled


def _fitted_curve(rows: Array) -> tuple[Array, Array, Array]:
    """A logistic regression of the label on a quadratic in the rank's normal score.

    Returns the terms at each bin, their coefficients, and the information about those.
    """
    from scipy.special import expit, ndtri

    total = rows.sum(0)
    # An empty bin at either end would lie at infinity.
    x = ndtri(((total.cumsum() - total / 2) / total.sum()).clip(1e-12, 1 - 1e-12))
    terms, values = np.array([np.ones_like(x), x, x * x]), np.zeros(3)
    # Weak priors, with standard deviations of 10, 3 and 1, keep the fit finite where the classes
    # do not overlap.
    ridge = np.diag([0.01, 0.1, 1])
    for _ in range(12):
        fitted = expit(values @ terms)
        information = (terms * (total * fitted * (1 - fitted))) @ terms.T + ridge
        step = np.linalg.solve(information, terms @ (rows[0] - total * fitted) - ridge @ values)
        values += step / max(np.abs(step).max() / 2, 1)
    return terms, values, information


def scaled(bins: ScoreBins, factors: Array) -> dict[str, Array]:
    """The bins' sums times factors of shape (2, samples, bins)."""
    names = (name for name in _RESAMPLED if name in bins.sums or name == "square")
    return {name: bins.sums.get(name, bins.mass)[:, None] * factors for name in names}


def as_tally(sums: dict[str, Array]) -> Tally:
    return Tally({name: at_cuts(each) for name, each in sums.items()})


def poisson_factors(rows: Array, expected: Array, rng: np.random.Generator) -> Array:
    """Factors that turn bins of `rows` into ones with a Poisson number of mean `expected`."""
    return np.divide(rng.poisson(expected), np.where(rows > 0, rows, 1)[:, None])
