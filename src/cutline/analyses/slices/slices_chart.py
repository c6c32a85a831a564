"""Each slice's intervals side by side."""

import numpy as np

from cutline.analyses.shared.chart_context import ChartContext
from cutline.common.errors import InputError
from cutline.common.types import Names, Record
from cutline.data.option_values import as_names
from cutline.render.chart import Axis, Chart, Polyline, Series
from cutline.render.ticks import round_up
from cutline.text.names import key_value, metric_label

_MOST_SLICES = 30


def _usual_metrics(context: ChartContext) -> list[str]:
    if context.by_class:
        return ["accuracy", "f1_macro"]
    cards = [model.card for model in context.models]
    at_threshold = ["precision", "recall"] if all(card.has_decisions for card in cards) else []
    names = at_threshold + ["roc_auc"] * all(card.sample.scores is not None for card in cards)
    return names if context.is_single else names[-1:]


def slices(context: ChartContext, metrics: Names | None = None) -> Chart:
    grouping = context.grouping
    if grouping is None:
        raise InputError("The slices plot needs slices. Pass by= (--by) with a column to slice by.")
    names = _usual_metrics(context) if metrics is None else as_names(metrics)
    if not names:
        raise InputError("metrics= is empty. Name at least one metric to plot.")
    is_several = len(context.cards.cards) > 1
    wholes = [
        (name * is_several, [card, *card.parts(grouping)]) for name, card in context.cards.items()
    ]
    parts = wholes[0][1][1:]
    shown = sorted(sorted(range(len(parts)), key=lambda at: -parts[at].rows)[:_MOST_SLICES])
    lines = [(model, cards, name) for name in names for model, cards in wholes]
    series, step = [], min(0.7 / len(lines), 0.22)
    for place, (model, (whole, *sliced), name) in enumerate(lines):
        metric = whole.find_metric(name)
        found = [
            card.estimates([metric])[metric.name] for card in (whole, *(sliced[at] for at in shown))
        ]
        value, low, high = np.array([(each.value, each.low, each.high) for each in found]).T
        y = np.arange(len(found)) + (place - (len(lines) - 1) / 2) * step
        label = ": ".join(filter(None, [model, metric_label(name, context.lang)]))
        whiskers = Polyline.strokes(Polyline(low, y), Polyline(high, y))
        series.append(Series(label, colour=place, dots=Polyline(value, y), whiskers=whiskers))
    ends = np.concatenate([each.whiskers.x for each in series if each.whiskers])
    ends = ends[np.isfinite(ends)]
    low, high = (ends.min(), ends.max()) if len(np.unique(ends)) > 1 else (0, 1)
    grain = round_up((high - low) / 5, (1, 2, 5, 10))
    low, high = np.floor(low / grain) * grain, np.ceil(high / grain) * grain
    confidence, title = context.setting.confidence, context.say("slices")
    if len(shown) < len(parts):
        title = context.say("largest", title=title, shown=len(shown))
    rows = [context.say("overall"), *(_slice_name(grouping.keys[at], context.lang) for at in shown)]
    return Chart(
        title,
        Axis(context.say("with_interval", confidence=confidence), low, high),
        Axis(", ".join(grouping.keys[0]), len(rows) - 0.5, -0.5, names=rows),
        series,
        caption=context.say("slices.caption"),
    )


def _slice_name(key: Record, lang: str) -> str:
    return ", ".join(key_value(value, lang) for value in key.values())
