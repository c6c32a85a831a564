"""The curves that depend only on the order of the scores."""

import numpy as np

from cutline.core.columns import Array
from cutline.metrics.at_threshold import flag_rate, fpr, precision, recall
from cutline.metrics.over_thresholds import average_precision, roc_auc
from cutline.plots.chart import DASHED, DOTTED, Axis, Chart, Path, Series
from cutline.plots.ticks import round_up
from cutline.results.pictures.subject import Model, Subject
from cutline.text.names import metric_label


def curve(subject: Subject, model: Model, label: str, line: Path, low: Path, high: Path) -> Series:
    band = Path.between(low, high) if subject.has_bands else None
    return Series(label, line, model.place, model.place, band)


def reference(label: str, x: object, y: object, dash: int = DOTTED) -> Series:
    return Series(label, Path.through(x, y), dash=dash)


def _chart(
    subject: Subject, kind: str, figures: tuple[str, str], series: list[Series], top: float = 1
) -> Chart:
    x, y = (metric_label(name, subject.lang) for name in figures)
    return Chart(
        subject.title(kind),
        Axis(subject.say("fpr") if figures[0] == "fpr" else x),
        Axis(y, 0, top),
        series,
        subject.markers(*figures),
        subject.band_label,
        subject.say(f"{kind}.caption"),
        is_square=True,
    )


def roc(subject: Subject) -> Chart:
    """Tied scores are one step, and so one diagonal line."""
    series = []
    for model in subject.scored("roc", both_classes=True):
        x, y = model.along(fpr), model.along(recall)
        # Both rates vary between samples, so the band runs through opposite corners of their intervals.
        low = Path(np.r_[1, x.high, 0], np.r_[1, y.low, 0])
        high = Path(np.r_[1, x.low, 0], np.r_[1, y.high, 0])
        label = subject.label(model, roc_auc)
        series.append(curve(subject, model, label, Path(x.value, y.value), low, high))
    chance = reference(subject.say("chance"), [0, 1], [0, 1])
    return _chart(subject, "roc", ("fpr", "recall"), [*series, chance])


def _stepped(recalls: Array, precisions: Array) -> Path:
    """Each precision holds over the recall that its cut gains, so the area is average precision."""
    return Path(recalls.repeat(2)[1:-1], precisions[:-1].repeat(2))


def precision_recall(subject: Subject) -> Chart:
    models, series, top = subject.scored("pr", both_classes=True), [], 0.0
    for model in models:
        x, y = model.along(recall).value, model.along(precision)
        label = subject.label(model, average_precision)
        series.append(curve(subject, model, label, *(_stepped(x, part) for part in y[:3])))
        # With rare positives, a lucky first row must not flatten the whole curve.
        top = np.nanmax([top, *1.6 * y.low, *y.value[x >= 0.05], model.now("precision")])
    for place, rate in enumerate(dict.fromkeys(model.rate for model in models)):
        label = subject.say("chance") if subject.by_class else subject.say("chance_at", rate=rate)
        series.append(reference("" if place else label, [0, 1], rate))
    top = 1 if top > 0.5 else round_up(top)
    return _chart(subject, "pr", ("recall", "precision"), series, top)


def gains(subject: Subject) -> Chart:
    models, series = subject.scored("gains", both_classes=True), []
    for model in models:
        x, y = model.along(flag_rate).value, model.along(recall)
        series.append(curve(subject, model, subject.label(model), *(Path(x, p) for p in y[:3])))
    if not subject.by_class:
        series.append(reference(subject.say("perfect"), [0, models[0].rate, 1], [0, 1, 1], DASHED))
    series.append(reference(subject.say("chance"), [0, 1], [0, 1]))
    return _chart(subject, "gains", ("flag_rate", "recall"), series)
