"""The curves that depend only on the order of the scores."""

import numpy as np

from cutline.analyses.shared.chart_context import ChartContext, curve_series, reference_line
from cutline.common.types import Array
from cutline.metrics.at_threshold import flag_rate, fpr, precision, recall
from cutline.metrics.over_thresholds import average_precision, roc_auc
from cutline.render.chart import DASHED, Axis, Chart, Polyline, Series
from cutline.render.ticks import round_up
from cutline.text.names import metric_label


def _in_view(series: Series, axis: Axis) -> Series:
    """Zero has no place on a logarithmic axis, so what lies before its start is drawn there."""
    line, band = (
        path and Polyline(axis.held(path.x), path.y) for path in (series.line, series.band)
    )
    return series._replace(line=line, band=band)


def _chance(context: ChartContext, log: bool) -> Series:
    shares = np.geomspace(1e-10, 1, 400) if log else [0, 1]
    return reference_line(context.say("chance"), shares, shares)


def _chart(
    context: ChartContext,
    kind: str,
    figures: tuple[str, str],
    series: list[Series],
    top: float = 1,
    log: bool = False,
) -> Chart:
    x, y = (metric_label(name, context.lang) for name in figures)
    across = Axis(context.say("fpr") if figures[0] == "fpr" else x)
    if log:
        floor = max(min(model.rate for model in context.models) / 20, 1e-9)
        across = context.logarithmic(across.label, 10 ** np.floor(np.log10(floor)))
        series = [_in_view(each, across) for each in series]
    return Chart(
        context.title(kind),
        across,
        Axis(y, 0, top),
        series,
        context.markers(*figures),
        context.band_label,
        context.say(f"{kind}.caption"),
        is_square=True,
        notes=context.rule_notes,
    )


def roc(context: ChartContext, log: bool = False) -> Chart:
    """Tied scores are one step, and so one diagonal line."""
    series = []
    for model in context.scored("roc", both_classes=True):
        x, y = model.along(fpr), model.along(recall)
        # Both rates vary, so the band runs through opposite corners of their intervals.
        low = Polyline(np.r_[1, x.high, 0], np.r_[1, y.low, 0])
        high = Polyline(np.r_[1, x.low, 0], np.r_[1, y.high, 0])
        label = context.label(model, roc_auc)
        series.append(curve_series(context, model, label, Polyline(x.value, y.value), low, high))
    return _chart(context, "roc", ("fpr", "recall"), [*series, _chance(context, log)], log=log)


def _stepped(recalls: Array, precisions: Array) -> Polyline:
    """Each precision holds over the recall that its cut gains, so the area is average precision."""
    return Polyline(recalls.repeat(2)[1:-1], precisions[:-1].repeat(2))


def precision_recall(context: ChartContext) -> Chart:
    models, series, top = context.scored("pr", both_classes=True), [], 0.0
    for model in models:
        x, y = model.along(recall).value, model.along(precision)
        label = context.label(model, average_precision)
        series.append(curve_series(context, model, label, *(_stepped(x, part) for part in y[:3])))
        # With rare positives, a lucky first row must not flatten the whole curve.
        top = np.nanmax(
            [
                top,
                *1.6 * y.low,
                *y.value[x >= 0.05],
                *(model.now("precision", each) for each in model.handles),
            ]
        )
    for place, rate in enumerate(dict.fromkeys(model.rate for model in models)):
        label = context.say("chance") if context.is_split else context.say("chance_at", rate=rate)
        series.append(reference_line("" if place else label, [0, 1], rate))
    top = 1 if top > 0.5 else round_up(top)
    return _chart(context, "pr", ("recall", "precision"), series, top)


def gains(context: ChartContext, log: bool | None = None) -> Chart:
    models, series = context.scored("gains", both_classes=True), []
    log = all(model.is_rare for model in models) if log is None else log
    for model in models:
        x, y = model.along(flag_rate).value, model.along(recall)
        series.append(
            curve_series(context, model, context.label(model), *(Polyline(x, p) for p in y[:3]))
        )
    if not context.is_split:
        found = np.geomspace(1e-4, 1, 200)
        flagged = np.r_[found * models[0].rate, 1]
        series.append(reference_line(context.say("perfect"), flagged, np.r_[found, 1], DASHED))
    series.append(_chance(context, log))
    return _chart(context, "gains", ("flag_rate", "recall"), series, log=log)
