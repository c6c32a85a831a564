"""Cautions about a model of two classes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from cutline.analyses.evaluation.count_finding_phrases import OF_NEGATIVES, OF_POSITIVES
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding, about_cross_validation, about_dropped_rows
from cutline.analyses.shared.finding_phrases import FINDING, FINDING_WITHOUT_SLOPE
from cutline.analyses.shared.row_findings import about_rows, certain_and_wrong
from cutline.data.four_counts import FOUR_COUNTS
from cutline.metrics.definition import Metric, OperatingPoint
from cutline.metrics.over_thresholds import average_precision
from cutline.ranking.sample import Sample
from cutline.rules.operating_points import ThresholdTarget
from cutline.uncertainty.calibration_line import rough_fit
from cutline.uncertainty.curve_intervals import one_more_negative
from cutline.uncertainty.estimate import Estimate

# Average precision is noted where a negative outweighs this many positives, and one more could
# lower it by this much. A smaller fall would not change a reader's view of the model.
_HEAVY_NEGATIVE, _MATERIAL_FALL = 3, 0.05


def binary_findings(card: BinaryScorecard) -> Iterator[Finding]:
    for finding in _findings(card):
        if card.setting.origin.name == FOUR_COUNTS and "label" in finding.values:
            phrases = OF_POSITIVES if finding.values["label"] else OF_NEGATIVES
            yield replace(finding, _phrases=phrases)
        else:
            yield finding


def _findings(card: BinaryScorecard) -> Iterator[Finding]:
    sample, estimates = card.sample, card.summary
    names = sample.setting.classes._asdict()
    is_known = sample.ranking.gap_rows is None
    if card.has_decisions and is_known:
        yield from _about_decisions(card)
    elif sample.scores is not None and not card.has_decisions:
        yield Finding("no_threshold")
    if sample.scores is not None and is_known:
        yield from _about_scores(sample, estimates)
    if is_known or all(sample.ranking.class_rows):
        yield from about_rows(sample)
    yield from about_dropped_rows(card)
    yield from about_cross_validation(card)
    reasons = card.undefined_reasons(estimates)
    for reason in dict.fromkeys(reasons.values()):
        metrics = [name for name, each in reasons.items() if each == reason]
        yield Finding("undefined_metric", {"metrics": metrics, "reason": reason, **names})


def _about_decisions(card: BinaryScorecard) -> Iterator[Finding]:
    counts, classes = card.confusion, card.setting.classes
    if not (counts.positives and counts.negatives):
        return
    accuracy, guess = card.summary["accuracy"].value, card.baselines["accuracy"]
    if accuracy <= guess + 1e-12:
        majority = classes[card.summary["prevalence"].value <= 0.5]
        values = {"accuracy": accuracy, "baseline": guess, "label": majority}
        yield Finding("no_better_than_majority", values)
    for label, predicted in zip(classes, (counts.flagged, counts.passed), strict=True):
        if not predicted and card.promised and label == classes.negative:
            yield Finding("flags_everything", {"requirements": list(card.promised)})
        elif not predicted and card.summary["flag_rate"].value in (0, 1):
            yield Finding("class_never_predicted", {"label": label})


def _about_scores(sample: Sample, estimates: Mapping[str, Estimate]) -> Iterator[Finding]:
    grid, setting = sample.ranking.grid, sample.setting
    values = set(setting.scale.scores(np.concatenate([grid.low, grid.high])).tolist())
    auc = estimates["roc_auc"].value
    if len(values) == 1:
        yield Finding("constant_scores", {"score": values.pop()})
    elif values == {0, 1}:
        yield Finding("binary_scores")
    elif auc >= 0.5 and setting.is_probability and (fit := rough_fit(sample)) and fit.is_off:
        # Where the scores part the classes completely, the slope has no finite value.
        phrases = FINDING if math.isfinite(fit.figures["slope"]) else FINDING_WITHOUT_SLOPE
        yield Finding("miscalibrated", fit.figures, phrases)
    if auc < 0.5:
        yield Finding("auc_below_half", {"auc": auc})
    yield from _about_average_precision(sample, estimates["average_precision"].value)
    if "log_loss" in estimates and math.isinf(estimates["log_loss"].value):
        yield Finding("infinite_log_loss", {"rows": certain_and_wrong(sample)})


def _about_average_precision(sample: Sample, value: float) -> Iterator[Finding]:
    """It runs high where the top scores hold no negative only because so few were sampled."""
    if not all(sample.ranking.class_mass):
        return
    change, worth = one_more_negative(average_precision, sample)
    if worth >= _HEAVY_NEGATIVE and -change >= _MATERIAL_FALL:
        values = {"value": value, "lower": value + change, "worth": round(worth)}
        yield Finding("average_precision_runs_high", values)


def about_operating_points(card: BinaryScorecard, metrics: Iterable[Metric]) -> Iterator[Finding]:
    for point in metrics:
        if isinstance(point, OperatingPoint) and all(card.sample.ranking.class_mass):
            target = ThresholdTarget.of(point)
            if target.threshold(card.sample) is None:
                values = {"name": point.name, "requirement": str(target.requirement)}
                values["end"] = "flag_none" if target.falls_back_to_none else "flag_all"
                yield Finding("operating_point_not_reached", values)
