"""One model on one set of rows, whatever its number of classes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

from cutline.analyses.shared.asked_intervals import explanation
from cutline.common.lazy import lazy
from cutline.common.types import Array, Label, Record
from cutline.data.grouping import Grouping
from cutline.metrics.definition import Metric
from cutline.ranking.setting import Setting
from cutline.text.presentation import presented
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.estimate import Estimate


class Scorecard(ABC):
    """Evaluations, slices, checks and reports read a model through this alone."""

    setting: Setting
    classes: tuple[Label, ...]  # of two, the positive one is second

    @property
    @abstractmethod
    def rows(self) -> int: ...

    @property
    @abstractmethod
    def matrix(self) -> Array:
        """The counts as observed. Rows are true classes, and columns predicted ones."""

    @abstractmethod
    def counts(self) -> dict[str, Any]:
        """The rows and the confusion matrix, as a record has them."""

    @lazy
    @abstractmethod
    def metrics(self) -> list[Metric]:
        """Those of the catalogue that apply."""

    @abstractmethod
    def find_metric(self, name: str) -> Metric: ...

    @abstractmethod
    def value(self, metric: Metric) -> float: ...

    @abstractmethod
    def estimates(
        self, metrics: Sequence[Metric], method: str | None = None, resamples: int = DRAWS
    ) -> dict[str, Estimate]: ...

    @abstractmethod
    def with_setting(self, setting: Setting) -> Self:
        """For intervals at another level."""

    @abstractmethod
    def parts(self, grouping: Grouping) -> list[Self]:
        """Each slice's scorecard."""

    @lazy
    @abstractmethod
    def baselines(self) -> dict[str, float]:
        """What each metric would be with no model."""

    @lazy
    @abstractmethod
    def dropped_rows_differ(self) -> bool:
        """Whether they are unlike the kept rows beyond chance."""

    @abstractmethod
    def dropped_reach(self, metric: Metric) -> tuple[float, float]:
        """How far down and up the dropped rows could move a metric, whatever they hold."""

    def labelled(self) -> dict[str, int]:
        """How many rows have a label, as a record has it, in a table where not all do."""
        if not self.setting.sampling.partly_labelled:
            return {}
        return {"labelled": self.rows - self.setting.unlabelled}

    def extremes(self, metric: Metric) -> tuple[float, float]:
        """The lowest and the highest value, which differ where ranges of scores have no label."""
        value = self.value(metric)
        return value, value

    def named(self, names: Sequence[str]) -> list[Metric]:
        """The metrics of these names, or of the one name "all"."""
        return self.metrics if list(names) == ["all"] else list(map(self.find_metric, names))

    @lazy
    def summary(self) -> dict[str, Estimate]:
        """Every metric that applies, by its default method."""
        return self.estimates(self.metrics)

    def summary_with(self, names: Sequence[str]) -> dict[str, Estimate]:
        return self.summary | self.estimates(
            [self.find_metric(n) for n in names if n not in self.summary]
        )

    def reported(self, records: Mapping[str, Record]) -> Mapping[str, Record]:
        """These estimates as the presentation wants them, by any method that it asks for."""
        if not presented().explains:
            return records
        return {name: {**each, **explanation(name, self.setting)} for name, each in records.items()}

    def figures(self, estimates: Mapping[str, Estimate]) -> dict[str, Any]:
        """What a table of these metrics shows, as a record has it."""
        return {
            "confidence": self.setting.confidence,
            "metrics": self.reported({name: each.to_dict() for name, each in estimates.items()}),
            "baselines": dict(self.baselines),
        }
