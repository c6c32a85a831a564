"""The metrics that need no threshold: of the ranking, and of the probabilities."""

from math import inf
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.metrics.definition import CurveMetric, LossMetric
from cutline.metrics.metric_error_phrases import ERRORS
from cutline.ranking.confusion import class_factors
from cutline.ranking.reductions import RocSteps

_TINY = 1e-300  # keeps a step that holds nothing from giving 0/0


def _pairs_won(s: RocSteps, _: float | None) -> tuple[Any, ...]:
    won = s.tn if isinstance(s.neg, float) and not s.neg else s.tn + s.neg / 2
    return (won if isinstance(s.pos, float) and s.pos == 1 else s.pos * won,)


def _per_pair(totals: Any, positives: Any, negatives: Any) -> Any:
    return totals[0] / positives / negatives


def _precision_gained(s: RocSteps, prevalence: float | None) -> tuple[Any, ...]:
    fp = s.negatives - s.tn
    if prevalence is not None:
        of_positives, of_negatives = class_factors(s.positives, s.negatives, prevalence)
        fp = fp * (of_negatives / of_positives)
    return (s.pos * s.tp / (s.tp + fp + _TINY),)


def _gaps(s: RocSteps, _: float | None) -> tuple[Any, ...]:
    """How far the ROC curve is above the diagonal after each step, and below it just before."""
    above = s.tp / s.positives + s.tn / s.negatives - 1
    return above, (s.pos / s.positives - s.neg / s.negatives) - above


roc_auc = CurveMetric(
    name="roc_auc",
    aliases=("auc", "auroc", "c_statistic"),
    terms=_pairs_won,
    finish=_per_pair,
    of_auc=lambda auc: auc,
)


def partial_auc(
    focus: str = "specificity", low: float = 0.9, high: float = 1.0, *, standardized: bool = False
) -> CurveMetric:
    """The area where specificity, or sensitivity, lies from `low` to `high`."""
    if not 0 <= low < high <= 1:
        raise InputError(ERRORS.say("partial_range", low=format(low, "g"), high=format(high, "g")))

    def by_specificity(s: RocSteps, _: float | None) -> tuple[Any, ...]:
        # A step's positives count for the part of the range below its specificity; tied negatives
        # spread that specificity evenly from `start` to `start + neg`.
        floor, ceiling = low * s.negatives, high * s.negatives
        start = s.tn.clip(floor, ceiling)
        if isinstance(s.neg, float) and not s.neg:
            return (s.pos * (start - floor),)
        stop = (s.tn + s.neg).clip(floor, ceiling)
        past = (s.tn + s.neg - stop).clip(0, None).clip(None, s.neg)
        rise = (stop - start) * ((stop - start) / 2 + past) / (s.neg + _TINY)
        return (s.pos * (start - floor + rise),)

    def by_sensitivity(s: RocSteps, _: float | None) -> tuple[Any, ...]:
        floor, ceiling = low * s.positives, high * s.positives
        start, stop = (s.tp - s.pos).clip(floor, ceiling), s.tp.clip(floor, ceiling)
        still_tied = (s.tp - (start + stop) / 2).clip(0, s.pos) / (s.pos + _TINY)
        return ((stop - start) * (s.tn + s.neg * still_tied),)

    width = high - low
    chance = width * (1 - (low + high) / 2)

    def mcclish(totals: Any, positives: Any, negatives: Any) -> Any:
        return (1 + (_per_pair(totals, positives, negatives) - chance) / (width - chance)) / 2

    family = "partial_auc_standardized" if standardized else "partial_auc"
    usual = (focus, low, high) == ("specificity", 0.9, 1)
    return CurveMetric(
        name=family if usual else f"{family}({focus}={low:g}..{high:g})",
        aliases=("partial_auc_standardised", "mcclish") if standardized else ("pauc",),
        family=family,
        detail=f"{focus} {low:g}-{high:g}",
        bounds=((1 - chance / (width - chance)) / 2, 1) if standardized else (0, round(width, 15)),
        terms=by_specificity if focus == "specificity" else by_sensitivity,
        finish=mcclish if standardized else _per_pair,
    )


average_precision = CurveMetric(
    name="average_precision",
    aliases=("ap", "pr_auc"),
    terms=_precision_gained,
    finish=lambda totals, positives, _: totals[0] / positives,
    without_negatives=1.0,
)
brier = LossMetric(name="brier", aliases=("brier_score",), loss=lambda row: row.wrong * row.wrong)
log_loss = LossMetric(
    name="log_loss",
    aliases=("cross_entropy",),
    bounds=(0, inf),
    loss=lambda row: 0 - row.math.log(row.right),
)

OVER_THRESHOLDS = (
    roc_auc,
    partial_auc(),
    partial_auc(standardized=True),
    CurveMetric(
        name="gini",
        bounds=(-1, 1),
        terms=_pairs_won,
        finish=lambda *sums: 2 * _per_pair(*sums) - 1,
        of_auc=lambda auc: 2 * auc - 1,
    ),
    CurveMetric(name="ks", terms=_gaps, peak=True, finish=lambda totals, *_: np.max(totals, 0)),
    average_precision,
    brier,
    log_loss,
)
