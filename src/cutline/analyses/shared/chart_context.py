"""A result's curves, and the words that all charts share."""

from collections.abc import Iterable
from copy import copy
from typing import Any

import numpy as np

from cutline.analyses.shared.asked_intervals import asked_method
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.curve import Curve
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.plot_error_phrases import PLOT_ERRORS
from cutline.analyses.shared.plot_phrases import PLOT
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.data.grouping import Grouping
from cutline.metrics.definition import Metric
from cutline.render.chart import COLOURS, DOTTED, Axis, Handle, Marker, Polyline, Series
from cutline.render.tables import with_span
from cutline.rules.rule import Rule
from cutline.text.names import flagged_at_infinity

_MOST_WITH_BANDS = 2  # more overlap into one colour
_MOST_LABELS = 6


class ChartContext:
    """What a chart is made from. Several classes are each drawn against the rest."""

    stated_bands: bool | None = None

    def __init__(
        self,
        cards: ScorecardSet[Scorecard],
        grouping: Grouping | None,
        lang: str,
        rule: Rule | None,
    ) -> None:
        self.cards, self.grouping, self.lang, self.rule = cards, grouping, lang, rule
        first = cards.cards[0]
        self.setting, self.by_class = (
            first.setting,
            first if isinstance(first, ClassScorecard) else None,
        )
        self.by_label = first if isinstance(first, LabelScorecard) else None
        self.is_split = bool(self.by_class or self.by_label)  # one model, drawn as several curves
        self.is_single = len(cards.cards) == 1 and not self.is_split

    @lazy
    def models(self) -> list[Curve]:
        named: Iterable[tuple[object, Any]] = self.cards.items()
        if card := self.by_class:
            # More curves than colours cannot be read, so the largest classes stand for the rest.
            sizes = card.matrix.sum(1)
            largest = np.sort(np.argsort(-sizes, kind="stable")[: len(COLOURS)]).tolist()
            named = [(card.classes[at], card.against_rest(at)) for at in largest if sizes[at]]
        if labels := self.by_label:
            # The worst labels are the ones to look at. One with a single class has no curve.
            varied = [
                at
                for at in labels.worst_first
                if 0 < labels.cards[at].sample.ranking.class_rows[0] < labels.rows
            ]
            worst = (varied or labels.worst_first)[:_MOST_LABELS]
            named = [(labels.classes[at], labels.cards[at]) for at in worst]
        return [Curve(str(name), place, each) for place, (name, each) in enumerate(named)]

    @property
    def has_bands(self) -> bool:
        return self.has_bands_for(len(self.models))

    def has_bands_for(self, curves: int) -> bool:
        return curves <= _MOST_WITH_BANDS if self.stated_bands is None else self.stated_bands

    def with_bands(self, shown: bool) -> "ChartContext":
        changed = copy(self)
        changed.stated_bands = shown
        return changed

    def say(self, key: str, /, **values: Any) -> str:
        return PLOT.say(f"{key}", self.lang, **values)

    def scored(self, kind: str, *, both_classes: bool = False) -> list[Curve]:
        """The models, which this kind of plot needs to have scores."""
        for model in self.models:
            model.card.sample.ranked(PLOT_ERRORS.say("the_plot", kind=kind))
            if both_classes and not all(model.ranking.class_mass):
                raise InputError(PLOT_ERRORS.say("needs_both_classes", kind=kind))
        return self.models

    def two_classes_only(self, kind: str) -> None:
        if self.by_label:
            raise InputError(PLOT_ERRORS.say("needs_one_label", kind=kind))
        if self.by_class:
            raise InputError(PLOT_ERRORS.say("needs_two_classes", kind=kind))

    def title(self, kind: str) -> str:
        title, shown = self.say(kind), len(self.models)
        if self.by_class and shown < np.count_nonzero(self.by_class.matrix.sum(1)):
            return self.say("largest", title=title, shown=shown)
        if self.by_label and shown < len(self.by_label.cards):
            return self.say("worst", title=title, shown=shown)
        return title

    def label(self, model: Curve, metric: Metric | None = None) -> str:
        """The model's name, and a figure that sums up its curve."""
        name = model.name or self.say("model")
        if metric is None:
            return name
        method = asked_method(metric, model.setting)
        estimate = model.card.estimates([metric], method)[metric.name].to_dict()
        return f"{name}: {self.say(f'short.{metric.name}')} {with_span(estimate, self.lang)}"

    def logarithmic(self, label: str, low: float, high: float = 1) -> Axis:
        return Axis(self.say("log", label=label), low, high, is_log=True)

    @property
    def band_label(self) -> str:
        return self.say("band", confidence=self.setting.confidence) if self.has_bands else ""

    def markers(self, *follows: str) -> list[Marker]:
        """Each model's operating point, placed by these figures. An undefined one is not drawn."""
        markers = []
        for model in self.models:
            for handle in model.handles:
                x, *y = (model.now(figure, handle) for figure in follows)
                paint = model.place if y or not self.is_single else None
                label = self.cut_label(model, handle)
                markers.append(
                    Marker(model.place, follows, x, y[0] if y else None, paint, label, handle)
                )
        return markers

    def cut_label(self, model: Curve, handle: Handle) -> str:
        reviews, comparison = model.card.reviews, model.setting.scale.comparison
        if model.is_off_curve:
            return self.say(f"the_rule.{handle}" if reviews else "the_rule")
        if not self.is_single or model.card.threshold is None:
            return self.say("operating_point")
        threshold = model.now("threshold", handle)
        if not reviews:
            return self.say("at_threshold", threshold=threshold)
        reach = flagged_at_infinity(threshold, comparison) or "some"
        return self.say(f"{handle}.{reach}", comparison=comparison, threshold=threshold)

    @property
    def rule_notes(self) -> list[str]:
        """Where the rule is more than one threshold, that the curves are not its own."""
        model = self.models[0]
        if model.is_off_curve:
            return [self.say("not_the_rule")]
        return [self.say("without_review")] * model.card.reviews


def curve_series(
    context: ChartContext, model: Curve, label: str, line: Polyline, low: Polyline, high: Polyline
) -> Series:
    band = Polyline.between(low, high) if context.has_bands else None
    return Series(label, line, model.place, model.place, band)


def reference_line(label: str, x: object, y: object, dash: int = DOTTED) -> Series:
    return Series(label, Polyline.through(x, y), dash=dash)
