"""Several labels side by side, the worst first."""

import numpy as np

from cutline.analyses.shared.chart_context import ChartContext
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Names
from cutline.data.option_values import as_names
from cutline.metrics.catalogue import find_metric
from cutline.ranking.confusion import FN, FP, TN, TP
from cutline.render.chart import Axis, Chart, Matrix, Polyline, Series
from cutline.render.ticks import round_up
from cutline.text import formats
from cutline.text.names import column_label, metric_label

_MOST_LABELS, _MOST_IN_MATRIX = 40, 15


def _worst(
    context: ChartContext, card: LabelScorecard, key: str, most: int
) -> tuple[list[int], str]:
    places, title = card.worst_first[:most], context.say(key)
    is_cut = len(places) < len(card.cards)
    return places, context.say("worst", title=title, shown=most) if is_cut else title


def labels(context: ChartContext, metrics: Names | None = None) -> Chart:
    if (card := context.by_label) is None:
        raise InputError(PLOT_ERRORS.say("needs_labels"))
    usual = ["precision", "recall"] if card.has_decisions else ["average_precision", "roc_auc"]
    chosen = list(map(find_metric, usual if metrics is None else as_names(metrics)))
    if not chosen:
        raise InputError(PLOT_ERRORS.say("no_metrics"))
    places, title = _worst(context, card, "labels", _MOST_LABELS)
    series, step, ends = [], min(0.7 / len(chosen), 0.3), [0.0]
    for number, metric in enumerate(chosen):
        card.values(metric)  # refuses one that does not apply
        found = card.each_estimate(metric)
        value, low, high = np.array([[*found[at]][:3] for at in places]).T
        y = np.arange(len(places)) + (number - (len(chosen) - 1) / 2) * step
        whiskers = Polyline.strokes(Polyline(low, y), Polyline(high, y))
        name = metric_label(metric.name, context.lang)
        series.append(Series(name, colour=number, dots=Polyline(value, y), whiskers=whiskers))
        ends += whiskers.x[np.isfinite(whiskers.x)].tolist()
    least, most = -round_up(-min(ends)) if min(ends) else 0, round_up(max(ends) or 1)
    names = [str(card.classes[at]) for at in places]
    return Chart(
        title,
        Axis(context.say("with_interval", confidence=card.setting.confidence), least, most),
        Axis(column_label("label", context.lang), len(names) - 0.5, -0.5, names=names),
        series,
        caption=context.say("labels.caption"),
    )


def label_confusion(context: ChartContext, card: LabelScorecard) -> Matrix:
    """A row for each label, shaded by the share of its positives, and of its negatives."""
    places, title = _worst(context, card, "confusion", _MOST_IN_MATRIX)
    counts = card.tally.mass[[TP, FN, FP, TN]].T[places]
    totals = counts.reshape(-1, 2, 2).sum(2).repeat(2, 1)
    across = Axis(context.say("label_cells"), names=["TP", "FN", "FP", "TN"])
    down = Axis(column_label("label", context.lang), names=[str(card.classes[at]) for at in places])
    texts = [list(map(formats.count, row)) for row in counts.tolist()]
    return Matrix(title, across, down, counts / np.maximum(totals, 1e-300), texts)
