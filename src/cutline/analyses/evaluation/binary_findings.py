"""Cautions about a result, each with a stable code, a plain sentence and a next step."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cutline.analyses.calibration.recalibration import rough_fit
from cutline.analyses.shared.baselines import baselines
from cutline.analyses.shared.scorecard import Scorecard
from cutline.metrics.definition import CountMetric, Metric, OperatingPoint
from cutline.metrics.over_thresholds import average_precision
from cutline.ranking.confusion import Confusion
from cutline.ranking.sample import Sample
from cutline.rules.operating_points import ThresholdTarget
from cutline.text.phrases import say
from cutline.uncertainty.curve_intervals import one_more_negative
from cutline.uncertainty.dropped_bounds import are_concentrated
from cutline.uncertainty.estimate import Estimate

FEW_ROWS = 30  # the intervals are checked by simulation from this many rows of each class
FEW_CLUSTERS = 20  # below this, Student's t widens an interval by more than a tenth
# Average precision is noted where a negative outweighs this many positives, and one more could
# lower it by this much. A smaller fall would not change a reader's view of the model.
_HEAVY_NEGATIVE, _MATERIAL_FALL = 3, 0.05

# For each empty margin, a table in which it alone is empty.
_EMPTY = {
    "no_positives": (0, 1, 0, 1),
    "no_negatives": (1, 0, 1, 0),
    "none_flagged": (0, 0, 1, 1),
    "all_flagged": (1, 1, 0, 0),
}


@dataclass(frozen=True)
class Finding:
    code: str
    values: Mapping[str, Any] = field(default_factory=dict)
    topic: str = field(default="finding", repr=False)  # the wording module that words it

    @property
    def message(self) -> str:
        return self.words("en")[0]

    @property
    def next_step(self) -> str:
        return self.words("en")[1]

    def words(self, lang: str) -> tuple[str, str]:
        """The message and the next step."""
        key = f"{self.topic}.{self.code}"
        return say(key, lang, **self.values), say(f"{key}.next", lang, **self.values)

    def record(self, lang: str = "en") -> dict[str, Any]:
        message, next_step = self.words(lang)
        return {
            "code": self.code,
            "message": message,
            "next_step": next_step,
            "values": dict(self.values),
        }

    def __str__(self) -> str:
        return f"{self.message} {self.next_step}"


def undefined_reasons(card: Scorecard, estimates: Mapping[str, Estimate]) -> dict[str, str]:
    """For each undefined metric, the key of the reason."""
    counts = card.confusion if card.has_decisions else None
    positives, negatives = card.sample.ranking.class_mass
    margins = (positives, negatives, *((counts.flagged, counts.passed) if counts else (1, 1)))
    empty = [reason for reason, margin in zip(_EMPTY, margins, strict=True) if not margin]
    reasons = {}
    for metric in card.metrics:
        if metric.name in estimates and math.isnan(estimates[metric.name].value):
            causes = [
                reason
                for reason in empty
                if isinstance(metric, CountMetric)
                and np.isnan(metric(Confusion(*np.array([*_EMPTY[reason], 0.0]))))
            ]
            reasons[metric.name] = (causes or empty)[0]
    return reasons


def find(card: Scorecard) -> Iterator[Finding]:
    sample, estimates = card.sample, card.summary
    names = sample.setting.classes._asdict()
    if card.has_decisions:
        yield from _about_decisions(card)
    elif sample.scores is not None:
        yield Finding("no_threshold")
    if sample.scores is not None:
        yield from _about_scores(sample, estimates)
    yield from _about_rows(sample)
    if dropped := sample.setting.dropped:
        yield Finding("rows_dropped", {"rows": dropped})
        if are_concentrated(sample, card.threshold):
            yield Finding("dropped_rows_differ", {"rows": dropped})
    reasons = undefined_reasons(card, estimates)
    for reason in dict.fromkeys(reasons.values()):
        metrics = [name for name, each in reasons.items() if each == reason]
        yield Finding("undefined_metric", {"metrics": metrics, "reason": reason, **names})


def _about_decisions(card: Scorecard) -> Iterator[Finding]:
    counts, classes = card.confusion, card.setting.classes
    if not (counts.positives and counts.negatives):
        return
    accuracy, guess = card.summary["accuracy"].value, baselines(card)["accuracy"]
    if accuracy <= guess + 1e-12:
        majority = classes[card.summary["prevalence"].value <= 0.5]
        values = {"accuracy": accuracy, "baseline": guess, "label": majority}
        yield Finding("no_better_than_majority", values)
    for label, predicted in zip(classes, (counts.flagged, counts.passed), strict=True):
        if not predicted and card.promised and label == classes.negative:
            yield Finding("flags_everything", {"requirements": list(card.promised)})
        elif not predicted:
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
        yield Finding("miscalibrated", fit.figures)
    if auc < 0.5:
        yield Finding("auc_below_half", {"auc": auc})
    yield from _about_average_precision(sample, estimates["average_precision"].value)
    if "log_loss" in estimates and math.isinf(estimates["log_loss"].value):
        yield Finding("infinite_log_loss", {"rows": _certain_and_wrong(sample)})


def _about_average_precision(sample: Sample, value: float) -> Iterator[Finding]:
    """It runs high where the top scores hold no negative only because so few were sampled."""
    if not all(sample.ranking.class_mass):
        return
    change, worth = one_more_negative(average_precision, sample)
    if worth >= _HEAVY_NEGATIVE and -change >= _MATERIAL_FALL:
        values = {"value": value, "lower": value + change, "worth": round(worth)}
        yield Finding("average_precision_runs_high", values)


def about_operating_points(card: Scorecard, metrics: Iterable[Metric]) -> Iterator[Finding]:
    for point in metrics:
        if isinstance(point, OperatingPoint) and all(card.sample.ranking.class_mass):
            target = ThresholdTarget.of(point)
            if target.threshold(card.sample) is None:
                values = {"name": point.name, "requirement": str(target.requirement)}
                values["end"] = "flag_none" if target.falls_back_to_none else "flag_all"
                yield Finding("operating_point_not_reached", values)


def _certain_and_wrong(sample: Sample) -> int:
    """Positives that were given probability 0, and negatives that were given probability 1."""
    scale = sample.setting.scale
    lowest, highest = (1, 0) if scale.lower_is_positive else (0, 1)
    edges = [
        scale._replace(exclusive=exclusive).edges([score])[0][0]
        for score, exclusive in ((lowest, True), (highest, False))
    ]
    rows = sample.ranking.bins(np.unique(edges)).sums["rows"]
    return int(rows[0, 0] + rows[1, -1])


def _about_rows(sample: Sample) -> Iterator[Finding]:
    setting, ranking = sample.setting, sample.ranking
    rows = ranking.class_rows
    for side, code in enumerate(("few_positives", "few_negatives")):
        if not rows[side]:
            yield Finding("one_class", {"label": setting.classes[1 - side]})
        elif rows[side] < FEW_ROWS:
            yield Finding(code, {"rows": rows[side], "label": setting.classes[side]})
        elif (worth := ranking.class_mass[side] ** 2 / ranking.class_square[side]) < FEW_ROWS / 2:
            values = {"rows": rows[side], "worth": round(worth), "label": setting.classes[side]}
            yield Finding("uneven_weights", values)
    if ranking.rows is not None and ranking.rows.design.clusters is not None:
        clusters = int(np.count_nonzero(np.bincount(ranking.rows.design.clusters)))
        if clusters < FEW_CLUSTERS:
            yield Finding("few_clusters", {"clusters": clusters})
    if ranking.rows is not None and (periods := ranking.rows.design.periods) is not None:
        found = int(np.count_nonzero(np.bincount(periods)))
        if 1 < found < FEW_CLUSTERS:
            yield Finding("few_periods", {"periods": found})
