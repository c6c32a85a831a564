"""What the evaluation of one model offers, whatever its number of classes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Literal, Self

import numpy as np

from cutline.analyses.folds.folds import Folds
from cutline.analyses.folds.folds_phrases import FOLDS
from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.labelling import labelling_record
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import Card, ScorecardSet
from cutline.analyses.shared.table import estimates_frame
from cutline.common.errors import InputError, unknown_name
from cutline.common.frozen import FrozenDict
from cutline.common.lazy import lazy
from cutline.common.types import Label, Names, Record
from cutline.data.columns import Column
from cutline.data.grouping import Grouping
from cutline.data.labels import class_matcher
from cutline.data.option_values import as_names, as_share, as_whole
from cutline.text.presentation import IntervalMethod
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd

    from cutline.analyses.slices.slices import Slices

MOST_RESAMPLES = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class Evaluated(Illustrated, Generic[Card]):
    _scorecard: Card
    _grouping: Grouping | None = None
    _shown: Sequence[str] | None = None
    key: Record = field(default_factory=FrozenDict)  # of a slice: its value in each column of `by`
    _clusters: Column | None = field(default=None, kw_only=True)  # to tell if cohorts share any

    @property
    def rows(self) -> int:
        """The rows that were evaluated, each taken as many times as `counts` says."""
        return self._scorecard.rows

    @property
    def dropped(self) -> int:
        """The rows that were left out for a missing value."""
        return self._scorecard.setting.dropped

    @property
    def classes(self) -> tuple[Label, ...]:
        """Of two, the positive one is second."""
        return self._scorecard.classes

    def __getitem__(self, name: str) -> float:
        """A metric by name or alias."""
        return self._scorecard.value(self._scorecard.find_metric(name))

    def __contains__(self, name: object) -> bool:
        """Whether `self[name]` gives a figure."""
        with suppress(InputError):
            return isinstance(name, str) and self[name] is not None
        return False

    def __iter__(self) -> Iterator[str]:
        """The names of the catalogue's metrics that apply."""
        return (metric.name for metric in self._scorecard.metrics)

    def interval(
        self,
        name: str,
        method: IntervalMethod | None = None,
        *,
        resamples: int = DRAWS,
        confidence: float | None = None,
    ) -> Estimate:
        """A metric with its interval, such as `ev.interval("recall", confidence=0.9)`.

        The default `method` suits the metric, and `confidence` is otherwise the evaluation's.
        `method` and `resamples` are for two classes.
        """
        card = self._scorecard
        metric = card.find_metric(name)
        if confidence is not None:
            level = as_share(confidence, "confidence", 0.5)
            card = card.with_setting(card.setting._replace(confidence=level))
        resamples = as_whole(resamples, "resamples", 20, MOST_RESAMPLES)
        return card.estimates([metric], method, resamples)[metric.name]

    def showing(self, metrics: Names) -> Self:
        """The same evaluation, printing these metrics (or "all") in place of the headline ones."""
        return replace(
            self, _shown=[each.name for each in self._scorecard.named(as_names(metrics))]
        )

    def recalibrate(
        self, method: Literal["intercept", "logistic", "isotonic"] = "logistic"
    ) -> object:
        """Refused here, as it is for one score of two classes. Take one with `binary`."""
        raise InputError(ERRORS.say("several"))

    @lazy
    def slices(self) -> "Slices[Self]":
        """One for each value of `by`; none if it was not given."""
        from cutline.analyses.slices.slices import Slices

        return Slices(self._scorecard, self._grouping, self._shown, type(self))

    @lazy
    def folds(self) -> Folds:
        """The figures in each value of `fold` and `repeat`, with their mean and spread."""
        if self._fold_grouping is None:
            raise InputError(FOLDS.say("no_folds"))
        return Folds(self._scorecard, self._fold_grouping, self._shown)

    @property
    def _fold_grouping(self) -> Grouping | None:
        facts = self._scorecard.setting.origin.cross_validation
        return facts.folds if facts and not self.key else None  # a slice has other rows

    @property
    def most_confused(self) -> list[dict[str, Any]]:
        """The five largest cells off the diagonal, each with its share of the true class."""
        matrix, classes = self._scorecard.matrix, self._scorecard.classes
        mistakes = matrix - np.diag(matrix.diagonal())
        largest = np.argsort(-mistakes, axis=None, kind="stable")[:5].tolist()
        return [
            {
                "actual": classes[actual],
                "predicted": classes[predicted],
                "count": matrix[actual, predicted].item(),
                "share": float(matrix[actual, predicted] / matrix[actual].sum()),
            }
            for actual, predicted in (divmod(cell, len(classes)) for cell in largest)
            if mistakes[actual, predicted]
        ]

    @lazy
    def _estimates(self) -> dict[str, Estimate]:
        return self._scorecard.summary_with(self._shown or ())

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: its value, interval and method."""
        return estimates_frame(self._estimates)

    def _place_of(self, label: Label) -> int:
        key = class_matcher([*self.classes, label])
        keys = list(map(key, self.classes))
        if key(label) not in keys:
            raise unknown_name("class", label, map(str, self.classes))
        return keys.index(key(label))

    def _shared_record(self, findings: Sequence[Finding], lang: str) -> dict[str, Any]:
        card, setting = self._scorecard, self._scorecard.setting
        return {
            "source": setting.origin.name,
            "columns": dict(setting.origin.columns),
            **card.counts(),
            **labelling_record(card),
            "dropped": setting.dropped,
            **card.figures(self._estimates),
            "findings": [finding.to_dict(lang) for finding in findings],
            **(self.slices._record(lang) if self._grouping else {}),
            **({"folds": self.folds._record(lang)} if self._fold_grouping else {}),
        }

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        name = self._scorecard.setting.origin.columns.get("score", "")
        return ScorecardSet("model", [name], [self._scorecard]), self._grouping
