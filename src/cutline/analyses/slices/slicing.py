"""The same figures for each slice of a model's rows."""

from collections.abc import Iterator, Sequence
from typing import Any

from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.scorecard_set import Card, ScorecardSet
from cutline.common.lazy import lazy
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.data.labels import plain
from cutline.metrics.definition import Metric

_OF_CLASSES = ("accuracy", "balanced_accuracy", "f1_macro", "mcc", "kappa")


class Slicing(ScorecardSet[Card]):
    def __init__(self, whole: Card, grouping: Grouping) -> None:
        super().__init__(
            "slice", (tuple(key.values()) for key in grouping.keys), whole.parts(grouping)
        )
        self.whole, self.named_keys = whole, grouping.keys

    @property
    def usual(self) -> Sequence[Metric]:
        return self.whole.named(_OF_CLASSES)

    def records(self, metrics: Sequence[Metric]) -> dict[str, list[dict[str, Any]]]:
        """For each metric, every slice's estimate."""
        return {name: [e.to_dict() for e in each] for name, each in self.estimates(metrics).items()}

    @lazy
    def summary(self) -> dict[str, list[dict[str, Any]]]:
        return self.records(self.usual)

    @lazy
    def gaps(self) -> list[dict[str, Any]]:
        return []

    def findings(self) -> Iterator[Finding]:
        for column in self.named_keys[0]:
            spellings: dict[str, dict[Any, None]] = {}
            for value in (key[column] for key in self.named_keys if key[column] is not None):
                spellings.setdefault(fold(str(plain(value))).rstrip(".,;"), {})[value] = None
            if alike := [value for each in spellings.values() if len(each) > 1 for value in each]:
                yield Finding("similar_slices", {"column": column, "keys": alike})

    def summarise_beside_whole(self) -> None:
        """Work ahead on threads, where that pays."""
