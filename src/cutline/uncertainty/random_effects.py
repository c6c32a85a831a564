"""One figure over several sites, whose true values are normal on some scale: mean mu, spread tau.

A site's figure is either a share of trials, with the exact binomial likelihood on the log-odds
scale (Hamza, van Houwelingen and Stijnen, 2008), or normal with a known variance.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from cutline.common.types import Array
from cutline.uncertainty.estimate import JEFFREYS, z_score

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(15)
_SPREADS = 48  # the values of tau that are tried at a time
_AMPLE_COUNT = 5  # Cochran's rule for a chi-squared test
_NULL_DRAWS = 4000
# In log-odds. Beyond it nearly every site is at 0 or 1, which few sites can hardly rule out.
_WIDEST_LOG_ODDS = 6.0


class Profile(NamedTuple):
    """At each tau: the best mu, its variance, and the log-likelihood there."""

    tau: Array
    mu: Array
    variance: Array
    likelihood: Array

    @property
    def restricted(self) -> Array:
        """With mu integrated out (REML)."""
        restricted: Array = self.likelihood + np.log(self.variance) / 2
        return restricted


class Homogeneity(NamedTuple):
    statistic: float
    df: int
    p: float
    method: str


class Sites(Protocol):
    def profile(self, tau: Array) -> Profile: ...
    def as_normal(self) -> "NormalSites": ...
    def homogeneity(self, seed: int) -> Homogeneity: ...


class NormalSites(NamedTuple):
    values: Array
    variances: Array

    def as_normal(self) -> "NormalSites":
        return self

    @property
    def typical_variance(self) -> float:
        """Within a site, as I-squared has it (Higgins and Thompson, 2002)."""
        weights = 1 / self.variances
        return float((len(weights) - 1) / (weights.sum() - weights @ weights / weights.sum()))

    def profile(self, tau: Array) -> Profile:
        weights = 1 / (self.variances + tau[:, None] ** 2)
        mu = weights @ self.values / weights.sum(1)
        terms = np.log(weights) - weights * (self.values - mu[:, None]) ** 2
        return Profile(tau, mu, 1 / weights.sum(1), terms.sum(1) / 2)

    def scatter(self, mu: float, tau: float) -> float:
        return float(np.sum((self.values - mu) ** 2 / (self.variances + tau**2)))

    def homogeneity(self, seed: int = 0) -> Homogeneity:
        """Cochran's Q."""
        from scipy.special import chdtrc

        df = len(self.values) - 1
        statistic = self.scatter(np.average(self.values, weights=1 / self.variances), 0)
        return Homogeneity(statistic, df, float(chdtrc(df, statistic)), "cochran")


class BinomialSites(NamedTuple):
    """The counts need not be whole: a figure may only vary as a share of so many trials does."""

    hits: Array
    trials: Array

    @property
    def share(self) -> float:
        return float(self.hits.sum() / self.trials.sum())

    def as_normal(self) -> NormalSites:
        """Empirical log-odds, with half a row added to both cells where one is empty."""
        cells = np.array([self.hits, self.trials - self.hits])
        cells = cells + JEFFREYS * (cells.min(0) < 1e-9)
        return NormalSites(np.log(cells[0] / cells[1]), (1 / cells).sum(0))

    def profile(self, tau: Array) -> Profile:
        """By adaptive Gauss-Hermite quadrature over each site's own log-odds."""
        from scipy.special import expit

        hits, trials, spread = self.hits, self.trials, tau[:, None]
        values, variances = normal = self.as_normal()
        mu = normal.profile(tau).mu
        mode = (values - mu[:, None]) * spread / (variances + spread**2)  # in units of tau
        for _ in range(40):
            for _ in range(2):
                share = expit(mu[:, None] + spread * mode)
                within = trials * share * (1 - share)
                curvature = 1 + spread**2 * within
                mode += (spread * (hits - trials * share) - mode) / curvature
            points = mode[..., None] + _NODES / np.sqrt(curvature)[..., None]
            odds = mu[:, None, None] + spread[..., None] * points
            softplus = np.logaddexp(0, odds)
            logs = hits[:, None] * odds - trials[:, None] * softplus + (_NODES**2 - points**2) / 2
            peak = logs.max(-1)
            mass = _WEIGHTS * np.exp(logs - peak[..., None])
            total = mass.sum(-1)
            score = (hits - trials * (mass * np.exp(odds - softplus)).sum(-1) / total).sum(1)
            information = (within / curvature).sum(1)
            step = (score / information).clip(-1, 1)
            if np.abs(step).max() < 1e-5:
                break
            mu = mu + step
            mode -= step[:, None] * spread * within / curvature
        likelihood = (peak + np.log(total) - np.log(curvature) / 2).sum(1)
        return Profile(tau, mu, 1 / information, likelihood)

    def scatter(self, mu: float, tau: float) -> float:
        """Pearson's residuals about the model's mean share, squared and summed."""
        shares, weights = 1 / (1 + np.exp(-mu - tau * _NODES)), _WEIGHTS / _WEIGHTS.sum()
        mean = weights @ shares
        variances = weights @ (shares * (1 - shares)) / self.trials + weights @ (shares - mean) ** 2
        return float(np.sum((self.hits / self.trials - mean) ** 2 / variances))

    def _pearson(self, hits: Array) -> Array:
        share = hits.sum(-1, keepdims=True) / self.trials.sum()
        with np.errstate(all="ignore"):
            terms = (hits - self.trials * share) ** 2 / (self.trials * share * (1 - share))
        statistic: Array = np.nan_to_num(terms, posinf=0).sum(-1)
        return statistic

    def homogeneity(self, seed: int) -> Homogeneity:
        """Pearson's chi-squared: Q with each variance taken at the common share, not its own.

        With small counts its null distribution is drawn: given the totals where they are whole,
        and otherwise from beta variates of the same mean and variance.
        """
        from scipy.special import chdtrc

        statistic, df, share = float(self._pearson(self.hits)), len(self.hits) - 1, self.share
        if not statistic or self.trials.min() * min(share, 1 - share) >= _AMPLE_COUNT:
            return Homogeneity(statistic, df, float(chdtrc(df, statistic)), "pearson")
        rng, whole = np.random.default_rng(seed), np.round(self).astype(int)
        hits: Array
        if np.allclose(whole, self, 0, 1e-6) and whole[1].sum() < 1e9:
            hits = rng.multivariate_hypergeometric(whole[1], whole[0].sum(), _NULL_DRAWS)
        else:
            size = np.maximum(self.trials - 1, 1e-3)
            hits = self.trials * rng.beta(share * size, (1 - share) * size, (_NULL_DRAWS, df + 1))
        beyond = np.count_nonzero(self._pearson(hits) >= statistic * (1 - 1e-9))
        return Homogeneity(statistic, df, (beyond + 1) / (_NULL_DRAWS + 1), "simulated pearson")


class Pooling(NamedTuple):
    """On the model's scale."""

    mu: float
    interval: tuple[float, float]
    prediction: tuple[float, float]  # for the true value at a new site
    tau: float
    i_squared: float


def conventional_pooling(sites: NormalSites, confidence: float) -> Pooling:
    """REML with Knapp and Hartung's variance, as metafor's `rma(test = "knha")` and `predict`."""
    mu, tau, variance = _best(sites, sites.profile(_spreads(sites)), lambda each: each.restricted)
    df = len(sites.values) - 1
    variance *= sites.scatter(mu, tau) / df
    ends = (_student(df, confidence) * math.sqrt(each) for each in (variance, variance + tau**2))
    interval, prediction = ((mu - reach, mu + reach) for reach in ends)
    return Pooling(mu, interval, prediction, tau, tau**2 / (tau**2 + sites.typical_variance))


def pooling(sites: NormalSites | BinomialSites, confidence: float) -> Pooling:
    """By maximum likelihood for shares, as metafor's `rma.glmm`, and otherwise by REML.

    The interval is Knapp and Hartung's, but never narrower than if the sites were alike. The
    prediction averages over tau, as one that takes the estimate for the truth covers too seldom.
    """
    normal, is_binomial = sites.as_normal(), isinstance(sites, BinomialSites)
    spreads = _spreads(normal)
    grid = sites.profile(spreads[spreads < _WIDEST_LOG_ODDS] if is_binomial else spreads)
    mu, tau, variance = _best(sites, grid, lambda p: p.likelihood if is_binomial else p.restricted)
    df, typical = len(normal.values) - 1, normal.typical_variance
    weights, z = _posterior(grid, typical), z_score(confidence)
    scaled = _student(df, confidence) * math.sqrt(variance * sites.scatter(mu, tau) / df)
    reach = max(scaled, z * math.sqrt(variance))
    # With small sites the best mu moves with tau, which is uncertain too.
    moves = (np.sqrt(weights @ (way * (grid.mu - mu)).clip(0) ** 2) for way in (-1, 1))
    down, up = (math.hypot(reach, z * each) for each in moves)
    low, high = _predicted(grid, weights, confidence)
    prediction = min(low, mu - down), max(high, mu + up)
    return Pooling(mu, (mu - down, mu + up), prediction, tau, tau**2 / (tau**2 + typical))


def _student(df: int, confidence: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(df, (1 + confidence) / 2))


def _spreads(sites: NormalSites) -> Array:
    """From 0 to far beyond the sites' range, evenly at first and then by ratios."""
    unit = math.sqrt(sites.variances.min()) / 2
    widest = 10 * (np.ptp(sites.values) + math.sqrt(sites.typical_variance))
    return unit * np.sinh(np.linspace(0, math.asinh(widest / unit), _SPREADS))


def _best(
    sites: Sites, grid: Profile, merit: Callable[[Profile], Array]
) -> tuple[float, float, float]:
    """Mu, tau and the variance of mu where the merit peaks, by narrowing the grid around it."""
    for _ in range(5):
        at = int(np.nanargmax(merit(grid)))
        around = grid.tau[max(at - 1, 0) : at + 2]
        grid = sites.profile(np.linspace(around[0], around[-1], 11))
    at = int(np.nanargmax(merit(grid)))
    return float(grid.mu[at]), float(grid.tau[at]), float(grid.variance[at])


def _posterior(grid: Profile, typical: float) -> Array:
    """The weight of each tau, with a flat prior on mu and 1 / sqrt(tau^2 + typical) on tau.

    Where sites are large that gives Student's exact prediction interval.
    """
    weights = np.exp(grid.restricted - np.nanmax(grid.restricted)) * np.gradient(grid.tau)
    weights = np.nan_to_num(weights / np.sqrt(grid.tau**2 + typical))
    weights[0] /= 2
    posterior: Array = weights / weights.sum()
    return posterior


def _predicted(grid: Profile, weights: Array, confidence: float) -> tuple[float, float]:
    """The central range of a new site's true value: a mixture of normals, one for each tau."""
    from scipy.special import ndtr

    errors, tails = np.sqrt(grid.tau**2 + grid.variance), (1 + np.array([-1, 1]) * confidence) / 2
    low, high = np.full(2, (grid.mu - 8 * errors).min()), np.full(2, (grid.mu + 8 * errors).max())
    for _ in range(40):
        middle = (low + high) / 2
        is_below = ndtr((middle[:, None] - grid.mu) / errors) @ weights < tails
        low, high = np.where(is_below, middle, low), np.where(is_below, high, middle)
    return float(low[0]), float(high[1])
