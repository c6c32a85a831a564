"""The pictures of counts and of slices."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.analyses.shared.chart_context import ChartContext
from cutline.common.errors import InputError
from cutline.ranking.confusion import FN, FP, TN, TP
from cutline.render.chart import Axis, Chart, Matrix, Path, Series
from cutline.render.result import as_names
from cutline.render.ticks import round_up
from cutline.text import formats
from cutline.text.names import key_value, metric_label

_MOST_LABELLED = 20
_MOST_SLICES = 30


def confusion(context: ChartContext) -> Matrix:
    """Shaded by the share of each true class, so that a rare class is not washed out."""
    title = context.say("confusion")
    if context.by_class:
        down = across = [str(label) for label in context.by_class.classes]
        panels = [context.by_class.confusion]
    else:
        down = across = [str(label) for label in context.setting.classes[::-1]]
        cells = [[*model.card.confusion.to_dict().values()] for model in context.models]
        panels = [np.array(each)[[[TN, FP], [FN, TP]]] for each in cells]
        if not context.is_single:
            across = [f"{label}\n{model.name}" for model in context.models for label in down]
        elif (threshold := context.models[0].card.threshold) is not None:
            title = context.say("confusion_at", threshold=threshold)
    shares = np.hstack([each / np.maximum(each.sum(1, keepdims=True), 1e-300) for each in panels])

    def text(count: float, share: float) -> str:
        return formats.count(count) + f"\n{share:.1%}" * (len(down) <= 8 and bool(count))

    rows = zip(np.hstack(panels), shares, strict=True) if len(down) <= _MOST_LABELLED else ()
    texts = [list(map(text, counts.tolist(), parts.tolist())) for counts, parts in rows]
    x, y = Axis(context.say("as_predicted"), names=across), Axis(context.say("as_is"), names=down)
    return Matrix(title, x, y, shares, texts, len(panels))


def _usual_metrics(context: ChartContext) -> list[str]:
    if context.by_class:
        return ["accuracy", "f1_macro"]
    cards = [model.card for model in context.models]
    at_threshold = ["precision", "recall"] if all(card.has_decisions for card in cards) else []
    names = at_threshold + ["roc_auc"] * all(card.sample.scores is not None for card in cards)
    return names if context.is_single else names[-1:]


def slices(context: ChartContext, metrics: str | Sequence[str] | None = None) -> Chart:
    wholes: list[tuple[str, Any]] = [("", context.result)]
    if not (context.is_single or context.by_class):
        wholes = [(model.name, model.evaluation) for model in context.models]
    parts = list(wholes[0][1].slices)
    if not parts:
        raise InputError("The slices plot needs slices. Pass by= (--by) with a column to slice by.")
    names = _usual_metrics(context) if metrics is None else as_names(metrics)
    if not names:
        raise InputError("metrics= is empty. Name at least one metric to plot.")
    shown = sorted(sorted(range(len(parts)), key=lambda at: -parts[at].rows)[:_MOST_SLICES])
    lines = [(model, whole, name) for name in names for model, whole in wholes]
    series, step = [], min(0.7 / len(lines), 0.22)
    for place, (model, whole, name) in enumerate(lines):
        found = [each.interval(name) for each in (whole, *(whole.slices[at] for at in shown))]
        value, low, high = np.array([(each.value, each.low, each.high) for each in found]).T
        y = np.arange(len(found)) + (place - (len(lines) - 1) / 2) * step
        label = ": ".join(filter(None, [model, metric_label(name, context.lang)]))
        whiskers = Path.strokes(Path(low, y), Path(high, y))
        series.append(Series(label, colour=place, dots=Path(value, y), whiskers=whiskers))
    ends = np.concatenate([each.whiskers.x for each in series if each.whiskers])
    ends = ends[np.isfinite(ends)]
    low, high = (ends.min(), ends.max()) if len(np.unique(ends)) > 1 else (0, 1)
    grain = round_up((high - low) / 5, (1, 2, 5, 10))
    low, high = np.floor(low / grain) * grain, np.ceil(high / grain) * grain
    confidence, title = context.setting.confidence, context.say("slices")
    if len(shown) < len(parts):
        title = context.say("largest", title=title, shown=len(shown))
    rows = [context.say("overall"), *(_slice_name(parts[at].key, context.lang) for at in shown)]
    return Chart(
        title,
        Axis(context.say("with_interval", confidence=confidence), low, high),
        Axis(", ".join(parts[0].key), len(rows) - 0.5, -0.5, names=rows),
        series,
        caption=context.say("slices.caption"),
    )


def _slice_name(key: dict[str, Any], lang: str) -> str:
    return ", ".join(key_value(value, lang) for value in key.values())
