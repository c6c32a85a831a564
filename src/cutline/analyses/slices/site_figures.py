"""One metric at several sites, in the form that a random-effects model takes.

A site's own variance moves with its value, so weights made from it would favour some values. With
many small sites that bias swamps the interval. So each site gets a size that does not.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.slicing import FEWEST_TO_COUNT
from cutline.common.types import Array
from cutline.metrics.definition import CountMetric, CurveMetric, Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.curve_intervals import metric_design_effect
from cutline.uncertainty.delong import auc_variance_by_class
from cutline.uncertainty.estimate import Estimate, z_score
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.random_effects import BinomialSites, NormalSites

# The spread of a class's placements is pulled toward that of all sites, as if by so many rows.
_BORROWED_ROWS = 50
_FEWEST_OF_A_CLASS = 3  # a site where ten are expected has fewer only 0.3% of the time


class SiteFigures(NamedTuple):
    sites: BinomialSites | NormalSites
    conventional: NormalSites | None  # each with its own variance, as a meta-analysis has them
    scale: str
    back: Callable[[Any], Any]  # from that scale to the metric's
    tested: NormalSites | None = None  # for the test of homogeneity, where not `sites`


def counted(
    cards: Sequence[Scorecard], metric: Metric, estimates: Sequence[Estimate]
) -> list[bool]:
    """Metrics other than proportions and the AUC are biased in a very small site.

    Its size is judged at the positive rate of all sites, as its own would select on the outcome.
    """
    rows = [c.sample.ranking.class_rows for c in cards if isinstance(c, BinaryScorecard)]
    rarer = float(np.min(np.sum(rows, 0)) / max(np.sum(rows), 1)) if rows else 1.0
    return [_counts(*each, metric, rarer) for each in zip(cards, estimates, strict=True)]


def _counts(card: Scorecard, estimate: Estimate, metric: Metric, rarer: float) -> bool:
    if math.isnan(estimate.value) or estimate.method == "given":
        return False
    if _is_share(card, metric) or _is_auc(card, metric):
        return True
    if (
        isinstance(card, BinaryScorecard)
        and min(card.sample.ranking.class_rows) < _FEWEST_OF_A_CLASS
    ):
        return False
    is_measured = _is_ratio(card, metric) or 0 < estimate.high - estimate.low < math.inf
    return is_measured and card.rows * rarer >= FEWEST_TO_COUNT


def site_figures(
    cards: Sequence[Scorecard], metric: Metric, estimates: Sequence[Estimate]
) -> SiteFigures:
    binary = cast("Sequence[BinaryScorecard]", cards)
    if isinstance(metric, CurveMetric) and all(_is_auc(card, metric) for card in cards):
        return _of_auc(binary, metric)
    if isinstance(metric, CountMetric) and all(_is_ratio(card, metric) for card in cards):
        return _of_ratio(binary, metric)
    z, (floor, ceiling) = z_score(cards[0].setting.confidence), metric.bounds
    value, low, high = np.array([[each.value, each.low, each.high] for each in estimates]).T
    if isinstance(metric, CurveMetric) and metric.peak:
        value = (low + high) / 2  # a maximum is overstated at every site, and its interval is not
    if math.isinf(ceiling - floor):
        is_positive = floor == 0 and (low > 0).all()
        value, low, high = np.log([value, low, high]) if is_positive else (value, low, high)
        sites = NormalSites(value, ((high - low) / (2 * z)) ** 2)
        return SiteFigures(sites, sites, *(("log", np.exp) if is_positive else ("plain", float)))
    share, low, high = (np.array([value, low, high]) - floor) / (ceiling - floor)
    trials = _trials_by_width(share, high - low, z)
    for place, card in enumerate(cards):
        if isinstance(metric, CountMetric) and _is_share(card, metric):
            counts = Trials.of(metric, _covariance(binary[place], metric))
            # With weights the interval may be the wider, as it allows for an unseen heavy row.
            by_width = trials[place] if card.setting.sampling.weighted else math.inf
            trials[place] = min(counts.plain_rows(share[place]), by_width)
    shares = BinomialSites(share * trials, trials)
    return SiteFigures(
        shares, shares.as_normal(), "logit", lambda x: floor + (ceiling - floor) * _expit(x)
    )


def _expit(odds: Any) -> Any:
    return (1 + np.tanh(odds / 2)) / 2


def _is_fully_labelled(card: Scorecard) -> bool:
    return isinstance(card, BinaryScorecard) and not card.setting.sampling.partly_labelled


def _is_share(card: Scorecard, metric: Metric) -> bool:
    if not (isinstance(metric, CountMetric) and metric.share and _is_fully_labelled(card)):
        return False
    return card.setting.prevalence is None or metric.within_one_class


def _is_auc(card: Scorecard, metric: Metric) -> bool:
    return isinstance(metric, CurveMetric) and bool(metric.of_auc) and _is_fully_labelled(card)


def _is_ratio(card: Scorecard, metric: Metric) -> bool:
    return isinstance(metric, CountMetric) and metric.is_ratio and isinstance(card, BinaryScorecard)


def _covariance(card: BinaryScorecard, metric: CountMetric) -> CountCovariance:
    covariance = CountCovariance.of(card.tally_in(metric.view), card.setting)
    return covariance.of_metric(metric, card.setting)


def _trials_by_width(share: Array, width: Array, z: float) -> Array:
    """The trials n whose Wilson interval is as wide: w (n + z^2) = 2 z sqrt(n p q + z^2 / 4)."""
    middle = 2 * share * (1 - share) / width**2 - 1
    trials: Array = z * z * (middle + np.sqrt(middle**2 + 1 / width**2 - 1))
    return np.maximum(trials, 0.1)


def _of_auc(cards: Sequence[BinaryScorecard], metric: CurveMetric) -> SiteFigures:
    """An AUC varies as a share of 1 / (a / m + b / n + (1 - a - b) / (m n)) trials.

    Of m positives and n negatives, a and b are the variances of placements over AUC (1 - AUC).
    """
    aucs = np.array([card.value(roc_auc) for card in cards])
    found = [auc_variance_by_class(c.sample, auc) for c, auc in zip(cards, aucs, strict=True)]
    variances, sizes = np.moveaxis(np.array(found), 0, -1)
    effects = np.array([metric_design_effect(roc_auc, card.sample) for card in cards])
    binomial, freedom = aucs * (1 - aucs), sizes - 1
    scatter = np.nan_to_num(variances * sizes) * freedom
    # One third is what the placements of a useless score give.
    common = (scatter.sum(1) + 1e-3 / 3) / (freedom @ binomial + 1e-3)
    borrowed = _BORROWED_ROWS * max(binomial.mean(), 1e-3)
    spreads = (scatter + borrowed * common[:, None]) / (freedom * binomial + borrowed)
    of_pairs = (1 - spreads.sum(0)).clip(0) / sizes.prod(0)
    trials = 1 / (effects * ((spreads / sizes).sum(0) + of_pairs))
    own = variances.sum(0) * effects
    conventional = None
    if (own > 0).all():
        conventional = NormalSites(np.log(aucs / (1 - aucs)), own / binomial**2)
    of_auc = metric.of_auc or float
    sites = BinomialSites(aucs * trials, trials)
    return SiteFigures(sites, conventional, "logit", lambda odds: of_auc(_expit(odds)))


def _of_ratio(cards: Sequence[BinaryScorecard], metric: CountMetric) -> SiteFigures:
    """Half a row in each cell leaves a logarithm almost unbiased.

    For its variance, a small cell leans on the rates of all sites. The logarithm of a small count
    has a long tail, so the test takes the site's own variance where that is larger.
    """
    covariances = [_covariance(card, metric) for card in cards]
    units = np.array([each.mass / each.unit for each in covariances]).reshape(-1, 2, 2)
    rates = (units.sum(0) + 0.5) / (units.sum((0, 1)) + 1)

    def logged(card: Scorecard, covariance: CountCovariance, mass: Array) -> tuple[float, float]:
        value = covariance.value(metric, mass, card.setting)
        error = replace(covariance, mass=mass).standard_error(metric, mass, card.setting)
        return math.log(value), float(error / value) ** 2

    smoothed, cautious, conventional = [], [], []
    for card, each in zip(cards, covariances, strict=True):
        expected = (rates * each.middle.reshape(2, 2).sum(0)).ravel()
        own = each.middle / each.unit
        mass = (own * each.middle + _BORROWED_ROWS * expected) / (own + _BORROWED_ROWS)
        (value, variance), (_, leaning) = logged(card, each, each.middle), logged(card, each, mass)
        smoothed.append((value, leaning))
        cautious.append((value, max(variance, leaning)))
        conventional.append(logged(card, each, each.mass if each.mass.all() else each.middle))
    sites, usual, tested = (
        NormalSites(*np.transpose(e)) for e in (smoothed, conventional, cautious)
    )
    return SiteFigures(sites, usual, "log", np.exp, tested)
