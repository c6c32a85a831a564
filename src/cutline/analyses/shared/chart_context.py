"""Any result as the binary models that its curves show."""

from typing import Any

import numpy as np

from cutline.analyses.choice.choice import Choice
from cutline.analyses.comparison.comparison import Comparison
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, Metric
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting
from cutline.render.chart import COLOURS, Axis, Marker
from cutline.render.result import Illustrated
from cutline.render.tables import with_span
from cutline.text.phrases import say
from cutline.uncertainty.count_intervals import Bounds, count_bounds

_BINS = 2048  # between two cuts, a curve then moves by less than its own thickness
_MOST_WITH_BANDS = 4
_RARE = 0.03


class Curve:
    """One curve's worth of exact operating points, from flagging all rows to flagging none."""

    def __init__(self, name: str, place: int, evaluation: Evaluation) -> None:
        self.name, self.place, self.evaluation = name, place, evaluation
        self.card, self.setting = evaluation.card, evaluation.card.setting
        self.ranking = self.card.sample.ranking
        self._along: dict[str, Bounds] = {}

    @lazy
    def bins(self) -> ScoreBins:
        return self.ranking.coarse(_BINS)

    def along(self, metric: CountMetric) -> Bounds:
        if metric.name not in self._along:
            (self._along[metric.name],) = count_bounds([metric], self.bins.tally, self.setting)
        return self._along[metric.name]

    @property
    def rate(self) -> float:
        """The share of positives in real use."""
        positives, negatives = self.ranking.class_mass
        return self.setting.prevalence or positives / (positives + negatives)

    @property
    def is_rare(self) -> bool:
        """Whether so few rows are positive that an even scale would hide what matters."""
        return self.rate < _RARE

    def now(self, figure: str) -> float:
        """The threshold or a metric at the operating point, or NaN where there is none."""
        if figure == "threshold":
            return np.nan if self.card.threshold is None else self.card.threshold
        return self.card.value(find_metric(figure)) if self.card.has_decisions else np.nan


class ChartContext:
    """An evaluation or a choice is one model, and several classes are each against the rest."""

    def __init__(self, result: Illustrated, lang: str) -> None:
        self.result = result.observed if isinstance(result, Choice) else result
        self.lang = lang
        self.by_class = self.result if isinstance(self.result, MulticlassEvaluation) else None

    @lazy
    def models(self) -> list[Curve]:
        result = self.result
        if isinstance(result, Comparison):
            named = list(result.models.items())
        elif isinstance(result, MulticlassEvaluation):
            # More curves than colours cannot be read, so the largest classes stand for the rest.
            sizes = result.confusion.sum(1)
            largest = np.sort(np.argsort(-sizes, kind="stable")[: len(COLOURS)])
            labels = [result.classes[place] for place in largest if sizes[place]]
            named = [(str(label), result.binary(label)) for label in labels]
        else:
            assert isinstance(result, Evaluation)
            named = [(result.card.setting.columns.get("score", ""), result)]
        return [Curve(name, place, each) for place, (name, each) in enumerate(named)]

    @property
    def setting(self) -> Setting:
        return self.by_class.sample.setting if self.by_class else self.models[0].setting

    @property
    def is_single(self) -> bool:
        return isinstance(self.result, Evaluation)

    @property
    def has_bands(self) -> bool:
        return len(self.models) <= _MOST_WITH_BANDS

    def say(self, key: str, /, **values: Any) -> str:
        return say(f"plot.{key}", self.lang, **values)

    def scored(self, kind: str, *, both_classes: bool = False) -> list[Curve]:
        """The models, which this kind of plot needs to have scores."""
        for model in self.models:
            model.card.sample.ranked(f"The {kind} plot")
            if both_classes and not all(model.ranking.class_mass):
                raise InputError(
                    f"The {kind} plot needs positive and negative rows, and the labels hold only "
                    "one class. Check positive= (--positive), or add rows of the other class."
                )
        return self.models

    def two_classes_only(self, kind: str) -> None:
        if self.by_class:
            raise InputError(
                f"The {kind} plot is for one class against the rest. Take that class with "
                ".binary(label), or with --positive and --one-vs-rest."
            )

    def title(self, kind: str) -> str:
        title, shown = self.say(kind), len(self.models)
        if self.by_class and shown < np.count_nonzero(self.by_class.confusion.sum(1)):
            return self.say("largest", title=title, shown=shown)
        return title

    def label(self, model: Curve, metric: Metric | None = None) -> str:
        """The model's name, and a figure that sums up its curve."""
        name = model.name or self.say("model")
        if metric is None:
            return name
        estimate = model.card.estimates([metric])[metric.name].record()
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
            label = self.say("operating_point")
            if self.is_single and model.card.threshold is not None:
                label = self.say("at_threshold", threshold=model.card.threshold)
            x, *y = map(model.now, follows)
            paint = model.place if y or not self.is_single else None
            markers.append(Marker(model.place, follows, x, y[0] if y else None, paint, label))
        return markers
