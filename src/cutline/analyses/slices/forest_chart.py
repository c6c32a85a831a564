"""Each site's interval, above the pooled value and the range for a new site."""

import math

import numpy as np

from cutline.analyses.shared.asked_intervals import asked_method
from cutline.analyses.shared.chart_context import ChartContext, reference_line
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.analyses.slices.site_pooling import FEWEST_SITES, pooled_over
from cutline.analyses.slices.slices_chart import whisker_range, whiskered
from cutline.analyses.slices.slices_error_phrases import SLICES_ERRORS
from cutline.analyses.slices.slices_phrases import SLICES
from cutline.common.errors import InputError
from cutline.common.types import Names
from cutline.data.option_values import as_names
from cutline.metrics.definition import CalibrationMetric
from cutline.render.blocks import Tone
from cutline.render.chart import Axis, Chart, Polyline
from cutline.text.names import metric_label
from cutline.uncertainty.estimate import Estimate

COHORT = "cohort"  # the kind of a set whose members have rows of their own
_MOST_SITES = 60
_USUAL = ("roc_auc", "recall", "specificity")


def forest(context: ChartContext, metrics: Names | None = None) -> Chart:
    if context.cards.kind != COHORT:
        raise InputError(SLICES_ERRORS.say("forest_needs_sites"))
    names, cards, lang = context.cards.keys, context.cards.cards, context.lang
    usual = [n for n in _USUAL if all(n in {m.name for m in card.metrics} for card in cards)]
    asked = cards[0].named(usual if metrics is None else as_names(metrics))
    if not asked:
        raise InputError(PLOT_ERRORS.say("no_metrics"))
    largest = np.argsort([-card.rows for card in cards], kind="stable")[:_MOST_SITES]
    shown, is_pooled = sorted(largest.tolist()), len(cards) >= FEWEST_SITES
    series, step = [], min(0.7 / len(asked), 0.22)
    for place, metric in enumerate(asked):
        found = [card.estimates([metric])[metric.name] for card in cards]
        method = asked_method(metric, context.setting)
        drawn = [cards[at].estimates([metric], method)[metric.name] for at in shown]
        if is_pooled:
            pooled = pooled_over(cards, metric, found)
            drawn.append(Estimate(pooled["value"], pooled["low"], pooled["high"], ""))
            drawn.append(Estimate(math.nan, **pooled["prediction"], method=""))
        y = np.arange(len(drawn)) + (place - (len(asked) - 1) / 2) * step
        series.append(whiskered(metric_label(metric.name, lang), place, drawn, y))
    title = SLICES.say("forest" if is_pooled else "forest.two", lang)
    if len(shown) < len(cards):
        title = context.say("some_slices", title=title, shown=len(shown), all=len(cards))
    below = [SLICES.say(key, lang) for key in ("forest.pooled", "forest.new")] * is_pooled
    rows = [*(str(names[at]) for at in shown), *below]
    tones: list[Tone] = ["plain" if at < len(shown) else "caution" for at in range(len(rows))]
    label = context.say("with_interval", confidence=context.setting.confidence)
    low, high = whisker_range(series)
    if ideals := sorted({m.ideal for m in asked if isinstance(m, CalibrationMetric)}):
        ends = (Polyline.through(ideals, y) for y in (-0.5, len(rows) - 0.5))
        series.append(reference_line(context.say("ideal"), *Polyline.strokes(*ends)))
        low, high = min(low, ideals[0]), max(high, ideals[-1])
    return Chart(
        title,
        Axis(label, low, high),
        Axis(
            "",
            len(rows) - 0.5,
            -0.5,
            names=rows,
            tones=tones,
        ),
        series,
        caption=SLICES.say("forest.caption", lang) * is_pooled,
    )
