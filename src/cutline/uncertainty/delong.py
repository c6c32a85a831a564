"""DeLong's variance of the AUC, and the intervals made from it."""

import math
from typing import Any, NamedTuple

from cutline.metrics.values import totals_of
from cutline.ranking.reductions import Reduction, RocSteps, StepSum
from cutline.ranking.sample import Sample
from cutline.uncertainty.estimate import z_score


def _terms(s: RocSteps) -> tuple[Any, ...]:
    """Each class's placements and their squares, summed with squared weights.

    The negatives' sums are taken by parts, so that only the positives' steps are needed.
    """
    beaten = s.tn + s.neg / 2
    weighted = s.pos_square * beaten
    return (
        weighted,
        weighted * beaten,
        s.pos * (s.tn_square + s.neg_square / 2),
        s.pos * (s.tn_square * (2 * s.tp - s.pos) + s.neg_square * (s.tp - 0.75 * s.pos)),
    )


PLACEMENTS: dict[object, Reduction] = {"placements": StepSum(_terms, needs_squares=True)}


class AucVariance(NamedTuple):
    variance: float
    positives: float  # effective numbers of rows
    negatives: float


def auc_variance(sample: Sample, auc: float) -> AucVariance:
    """DeLong, DeLong and Clarke-Pearson (1988): var(V10) / m + var(V01) / n, of placement values.

    With weights this is the linearised variance, which equal weights reduce to theirs.
    """
    variances, sizes = auc_variance_by_class(sample, auc)
    return AucVariance(sum(variances), *sizes)


def auc_variance_by_class(sample: Sample, auc: float) -> tuple[list[float], list[float]]:
    """The two terms of `auc_variance`, and the effective rows of each class."""
    (totals,) = totals_of(sample, PLACEMENTS)
    mass, squares = sample.ranking.class_mass, sample.ranking.class_square
    variances, sizes = [0.0, 0.0], []
    for side, (first, second) in enumerate(totals.reshape(2, 2).tolist()):
        own, other, square = float(mass[side]), float(mass[1 - side]), float(squares[side])
        scatter = second / other**2 - 2 * auc * first / other + auc**2 * square
        sizes.append(size := own**2 / square)
        if size <= 1 + 1e-9:
            variances[side] = math.nan
        elif scatter > 1e-14 * square:
            variances[side] = scatter / own**2 * size / (size - 1)
    return variances, sizes


def classic_bounds(auc: float, spread: AucVariance, confidence: float) -> tuple[float, float]:
    reach = z_score(confidence) * math.sqrt(spread.variance)
    return auc - reach, auc + reach


def auc_bounds(auc: float, spread: AucVariance, confidence: float) -> tuple[float, float, str]:
    """A Wald interval for logit(AUC), or Newcombe's score interval where the variance is zero."""
    z = z_score(confidence)
    if not (spread.variance > 0 and 0 < auc < 1):
        low, high = (_score_bound(auc, end, spread, z) for end in (0, 1))
        return low, high, "newcombe"
    # Student's t, to first order, on the smaller class, which carries most of the variance.
    t = z * (1 + (z * z + 1) / (4 * max(min(spread[1:]) - 1, 1)))
    reach = min(t * math.sqrt(spread.variance) / (auc * (1 - auc)), 700)
    odds = auc / (1 - auc)
    low, high = (1 / (1 + math.exp(way) / odds) for way in (reach, -reach))
    # A few misordered pairs must not look surer than none at all would.
    near_the_end = min(z * z / min(spread[1:]), 0.5)  # those bounds lie closer than this
    if low > 1 - near_the_end:
        low = min(low, _score_bound(1, 0, spread, z))
    if high < near_the_end:
        high = max(high, _score_bound(0, 1, spread, z))
    return low, high, "delong-logit"


def _score_bound(auc: float, end: float, spread: AucVariance, z: float) -> float:
    """Newcombe's score bound toward `end`. Its variance comes from a model, so is never zero."""
    _, positives, negatives = spread
    mean_size, inside = (positives + negatives) / 2, auc
    while abs(end - inside) > 1e-6 * abs(end - auc) + 1e-15:
        true = (inside + end) / 2
        shape = 1 + (mean_size - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        if (true - auc) ** 2 * positives * negatives <= z * z * true * (1 - true) * shape:
            inside = true
        else:
            end = true
    return end
