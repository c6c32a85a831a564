"""Each slice's intervals side by side."""

from collections.abc import Sequence

import numpy as np

from cutline.analyses.shared.asked_intervals import asked_method
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.chart_context import ChartContext
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.slice_marks import (
    MARK_TONES,
    WORSE,
    WORST,
    marking_metrics,
    marks_legend,
    places_shown,
    slice_name,
    with_marks,
)
from cutline.analyses.slices.slices_error_phrases import SLICES_ERRORS
from cutline.analyses.slices.slices_record import slicing_of
from cutline.analyses.slices.slicing import Slicing
from cutline.common.errors import InputError
from cutline.common.types import Array, Names
from cutline.data.option_values import as_names
from cutline.render.chart import Axis, Chart, Polyline, Series
from cutline.render.ticks import round_up
from cutline.text.names import key_label, metric_label
from cutline.text.presentation import is_clinical
from cutline.uncertainty.estimate import Estimate

_MOST_SLICES = 30
_MOST_WORSE = 60  # twice as many as the findings that a report lists


def _usual_metrics(context: ChartContext) -> list[str]:
    if card := context.by_label:
        return ["f1_macro", "f1_micro"] if card.has_decisions else ["average_precision_macro"]
    if context.by_class:
        return ["accuracy", "f1_macro"]
    cards = [model.card for model in context.models]
    usual = ["recall", "specificity"] if is_clinical() else ["precision", "recall"]
    at_threshold = usual if all(card.has_decisions for card in cards) else []
    if cards[0].reviews:
        return [*at_threshold, "review_rate"]
    names = at_threshold + ["roc_auc"] * all(card.sample.scores is not None for card in cards)
    return names if context.is_single else names[-1:]


def _marks(
    slicings: Sequence[Slicing[Scorecard]], names: Sequence[str]
) -> dict[tuple[int, int], str]:
    """By table and place, the marks of the slices that stand out for any model, gravest first."""
    worse = sorted((each for one in slicings for each in one.worse), key=lambda each: -each.excess)
    marks = dict.fromkeys([(each.table, each.place) for each in worse[:_MOST_WORSE]], WORSE)
    for slicing in slicings:
        for number, table in enumerate(slicing.tables):
            for metric in slicing.whole.named(marking_metrics(names, len(table.cards))):
                if (place := table.worst(metric, table.values(metric))) is not None:
                    marks.setdefault((number, place), WORST)
    return marks


def _shown(slicing: Slicing[Scorecard], marked: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The table and place of each slice that is drawn."""
    every = [(n, at) for n, table in enumerate(slicing.tables) for at in range(len(table.cards))]
    rows = [card.rows for table in slicing.tables for card in table.cards]
    places = places_shown(rows, map(every.index, marked), _MOST_SLICES, _MOST_SLICES)
    return [every[at] for at in places]


def whiskered(label: str, colour: int, found: Sequence[Estimate], y: Array) -> Series:
    value, low, high = np.array([(each.value, each.low, each.high) for each in found]).T
    whiskers = Polyline.strokes(Polyline(low, y), Polyline(high, y))
    return Series(label, colour=colour, dots=Polyline(value, y), whiskers=whiskers)


def whisker_range(series: Sequence[Series]) -> tuple[float, float]:
    """Round numbers that hold them all."""
    ends = np.concatenate([each.whiskers.x for each in series if each.whiskers])
    ends = ends[np.isfinite(ends)]
    low, high = (ends.min(), ends.max()) if len(np.unique(ends)) > 1 else (0, 1)
    grain = round_up((high - low) / 5, (1, 2, 5, 10))
    return np.floor(low / grain) * grain, np.ceil(high / grain) * grain


def slices(context: ChartContext, metrics: Names | None = None) -> Chart:
    if context.grouping is None:
        raise InputError(SLICES_ERRORS.say("plot_needs_slices"))
    slicings = [slicing_of(card, context.grouping) for card in context.cards.cards]
    first, lang = slicings[0], context.lang
    names = _usual_metrics(context) if metrics is None else as_names(metrics)
    if not names:
        raise InputError(PLOT_ERRORS.say("no_metrics"))
    if metrics is None and len(slicings) <= 2:
        # The figure that a finding speaks of is drawn too, while a row has room for it.
        found_in = (one.tested[each.kind].name for one in slicings for each in one.worse)
        names = list(dict.fromkeys([*names, *found_in]))
    names = [first.whole.find_metric(name).name for name in names]
    for slicing in slicings:
        slicing.whole.estimates(slicing.whole.named(names))  # refuses one that does not apply
    marks = _marks(slicings, names)
    shown = _shown(first, list(marks))
    models = context.cards.keys if len(slicings) > 1 else [""]
    lines = [
        (model, one, name) for name in names for model, one in zip(models, slicings, strict=True)
    ]
    series, step = [], min(0.7 / len(lines), 0.22)
    for place, (model, slicing, name) in enumerate(lines):
        metric = slicing.whole.find_metric(name)
        cards = (slicing.whole, *(slicing.tables[table].cards[at] for table, at in shown))
        method = (
            asked_method(metric, slicing.whole.setting)
            if isinstance(slicing.whole, BinaryScorecard)
            else None
        )
        found = [card.estimates([metric], method)[metric.name] for card in cards]
        y = np.arange(len(found)) + (place - (len(lines) - 1) / 2) * step
        label = ": ".join(filter(None, [str(model), metric_label(name, lang)]))
        series.append(whiskered(label, place, found, y))
    low, high = whisker_range(series)
    confidence, title = context.setting.confidence, context.say("slices")
    if len(shown) < (total := sum(len(table.cards) for table in first.tables)):
        title = context.say("some_slices", title=title, shown=len(shown), all=total)
    rows = [context.say("overall")]
    for table, at in shown:
        key = first.tables[table].named_keys[at]
        name = (key_label if table < len(first.factors) else slice_name)(key, lang)
        rows.append(with_marks(name, marks.get((table, at), "")))
    tones = [MARK_TONES.get(marks.get(each, ""), "plain") for each in shown]
    columns = ", ".join(first.named_keys[0])
    return Chart(
        title,
        Axis(context.say("with_interval", confidence=confidence), low, high),
        Axis(columns, len(rows) - 0.5, -0.5, names=rows, tones=["plain", *tones]),
        series,
        caption=context.say("slices.caption"),
        notes=marks_legend(set(marks.values()), lang),
    )
