"""What sets cohorts apart besides the model: their classes, thresholds and positive rates."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from cutline.analyses.calibration.score_range import ScoreRange
from cutline.analyses.cohorts.cohort_finding_phrases import COHORT_FINDINGS
from cutline.analyses.cohorts.cohort_set import Cohorts
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.row_findings import FEW_ROWS
from cutline.data.labels import class_matcher
from cutline.metrics.definition import CountMetric, CurveMetric, Metric, OperatingPoint
from cutline.ranking.confusion import Confusion
from cutline.text.formats import exact
from cutline.uncertainty.random_effects import BinomialSites

# As for a stated prevalence: rates differ beyond chance at this level, and by a tenth in the odds.
_LEVEL, _MATERIAL_ODDS = 0.01, 1.1
_MANY_OUTSIDE = 0.25  # if so in every cohort, 30 rows all lie in [0, 1] once in 5,000 times
_PROBE = np.array([8.0, 3, 2, 9])  # any table whose rates all differ


def about_cohorts(cohorts: Cohorts, metrics: Sequence[Metric]) -> Iterator[Finding]:
    def finding(code: str, **values: object) -> Finding:
        return Finding(code, values, COHORT_FINDINGS)

    if cohorts.unassigned:
        yield finding("rows_in_no_cohort", rows=cohorts.unassigned)
    cards = {n: card for n, card in cohorts.cards.items() if isinstance(card, BinaryScorecard)}
    if not cards:
        return
    if scales := _differing_scales(cards):
        yield finding("score_scales_differ", **scales)
    positives = [card.setting.classes.positive for card in cards.values()]
    if len(set(map(class_matcher(positives), positives))) > 1:
        yield finding("positive_classes_differ", classes=list(dict.fromkeys(map(str, positives))))
    if any(isinstance(metric, CountMetric) for metric in metrics):
        cuts = {
            f"{card.setting.scale.comparison} {exact(card.threshold)}": None
            for card in cards.values()
            if card.threshold is not None
        }
        if len(cuts) > 1:
            yield finding("thresholds_differ", thresholds=list(cuts))
        if chosen := [name for name, card in cards.items() if card.promised is not None]:
            yield finding("threshold_chosen_on_cohort", names=chosen)
    moved = [metric.name for metric in metrics if _moves_with_prevalence(metric)]
    if moved and (ends := _differing_rates(list(cards.values()))):
        yield finding("prevalences_differ", low=ends[0], high=ends[1], metrics=moved)


def _differing_scales(cards: Mapping[str, BinaryScorecard]) -> dict[str, object] | None:
    """One cohort whose scores all lie in [0, 1], and one where many do not."""
    ranges = {
        name: ScoreRange.of(card.sample)
        for name, card in cards.items()
        if card.sample.scores is not None and card.sample.scores.size
    }
    inside = [n for n, each in ranges.items() if not each.outside and each.rows >= FEW_ROWS]
    for name, each in ranges.items() if inside else ():
        if each.outside >= max(_MANY_OUTSIDE * each.rows, FEW_ROWS / 3):
            return {"a": inside[0], "b": name, "low": each.low, "high": each.high}
    return None


def _moves_with_prevalence(metric: Metric) -> bool:
    if isinstance(metric, OperatingPoint):
        return any(map(_moves_with_prevalence, (metric.measured, metric.constraint)))
    if isinstance(metric, CountMetric):
        if metric.name in ("prevalence", "cost"):
            return metric.name == "cost"
        values = [metric(Confusion(*_PROBE * [times, 1, times, 1])) for times in (1, 2)]
    elif isinstance(metric, CurveMetric):
        values = [metric.of_bins(_PROBE.reshape(2, 2).T[:, ::-1], rate) for rate in (0.2, 0.4)]
    else:
        return bool(metric.better)  # a loss does, but calibration is judged at each risk
    return not np.isclose(*values)


def _differing_rates(cards: Sequence[BinaryScorecard]) -> tuple[float, float] | None:
    """The lowest and highest positive rate that the metrics are for, if they differ."""
    sizes = np.array([max(card.sample.ranking.size, 1) for card in cards], float)
    mass = np.array([card.sample.ranking.class_mass for card in cards], float)
    rates = mass[:, 0] / np.maximum(mass.sum(1), 1e-300)
    stated = np.array([card.prevalence or np.nan for card in cards])
    rates = np.where(np.isnan(stated), rates, stated)
    low, high = float(rates.min()), float(rates.max())
    if high * (1 - low) <= _MATERIAL_ODDS * low * (1 - high):
        return None
    is_clear = BinomialSites(rates * sizes, sizes).homogeneity(0).p < _LEVEL
    return (low, high) if is_clear or not np.isnan(stated).any() else None
