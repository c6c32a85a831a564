"""The same figures for each slice of a model's rows, and the slices that stand out."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np

from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.finding_phrases import (
    FINDING,
    FINDING_AMONG_VALUES,
    FINDING_WITHOUT_ONE_THRESHOLD,
)
from cutline.analyses.shared.scorecard_set import Card, ScorecardSet
from cutline.analyses.slices.worse_slices import Errors, WorseSlice, worse_slices
from cutline.common.errors import InputError, unknown_name
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.data.labels import plain
from cutline.metrics.definition import Metric
from cutline.text.formats import joined
from cutline.text.language import LANGUAGES, current_language
from cutline.text.names import key_value

FEWEST_TO_COUNT = 10  # with fewer rows, a slice would be the highest or lowest by chance alone
_ROUNDING = 1e-6


class Slicing(ScorecardSet[Card], ABC):
    def __init__(self, whole: Card, grouping: Grouping) -> None:
        super().__init__(
            "slice", (tuple(key.values()) for key in grouping.keys), whole.parts(grouping)
        )
        self.whole, self.grouping, self.named_keys = whole, grouping, grouping.keys

    def place(self, key: Hashable) -> int:
        """Also by the name that is printed, in either language."""
        with suppress(InputError):
            return super().place(key)
        typed = joined(key if isinstance(key, tuple) else [key])
        keys = [each.values() for each in self.named_keys]
        printed: dict[str, list[str]] = {
            lang: [joined(key_value(value, lang) for value in each) for each in keys]
            for lang in LANGUAGES
        }
        for names in printed.values():
            if typed in names:
                return names.index(typed)
        raise unknown_name(self.kind, typed, printed[current_language()])

    @lazy
    def factors(self) -> list[Self]:
        """Where several columns are crossed, the slices of each alone."""
        return list(map(self.alone, self.grouping.factors))

    def alone(self, factor: Grouping) -> Self:
        """One column's slices, with the same metrics as these."""
        return type(self)(self.whole, factor)

    @property
    def tables(self) -> list[Self]:
        return [*self.factors, self]

    @property
    @abstractmethod
    def usual(self) -> Sequence[Metric]:
        """The metrics that the record holds."""

    @property
    @abstractmethod
    def tested(self) -> Sequence[Metric]:
        """The shares in which a slice can be found worse."""

    @abstractmethod
    def errors(self, metric: Metric) -> Errors:
        """For a tested metric."""

    def elsewhere(self, metric: Metric, place: int) -> float:
        """A tested metric on all rows outside this slice."""
        masses = np.delete(self.errors(metric).masses, place)
        return float(masses @ np.nan_to_num(np.delete(self.values(metric), place)) / masses.sum())

    @property
    def shares_one_threshold(self) -> bool:
        """Whether a slice could gain from a threshold of its own."""
        return False

    @abstractmethod
    def sizes(self, metric: Metric) -> Array:
        """How many independent rows each slice's value rests on."""

    def values(self, metric: Metric) -> Array:
        return np.array([card.value(metric) for card in self.cards])

    def records(self, metrics: Sequence[Metric]) -> dict[str, list[dict[str, Any]]]:
        """For each metric, every slice's estimate."""
        return {name: [e.to_dict() for e in each] for name, each in self.estimates(metrics).items()}

    @lazy
    def summary(self) -> dict[str, list[dict[str, Any]]]:
        return self.records(self.usual)

    @lazy
    def gaps(self) -> list[dict[str, Any]]:
        return []

    def large_enough(self, metric: Metric) -> Array:
        """Which slices count for a gap, and can be called the worst."""
        return self.sizes(metric) >= FEWEST_TO_COUNT - _ROUNDING

    def ascending(self, metric: Metric, values: Array) -> Array:
        """The places of the slices that count, from the lowest value to the highest."""
        among = np.flatnonzero(self.large_enough(metric) & ~np.isnan(values))
        return among[np.argsort(values[among], kind="stable")]

    def worst(self, metric: Metric, values: Array) -> int | None:
        """None where the slices that count do not differ, or neither direction is better."""
        order = self.ascending(metric, values)
        if not (metric.better and len(order)) or values[order[0]] == values[order[-1]]:
            return None
        return int(order[0 if metric.better > 0 else -1])

    @lazy
    def worse(self) -> list[WorseSlice]:
        """Among all `tables`, those that a finding names. A kind is a place in `tested`."""
        if not self.tested or len(self.cards) < 2:
            return []
        kinds = [[table.errors(metric) for table in self.tables] for metric in self.tested]
        return worse_slices(kinds, self.grouping.levels, 1 - self.whole.setting.confidence)

    def findings(self) -> Iterator[Finding]:
        tables = self.tables
        phrases = FINDING if self.shares_one_threshold else FINDING_WITHOUT_ONE_THRESHOLD
        for each in self.worse:
            table, metric = tables[each.table], self.tested[each.kind]
            values = {
                "key": table.named_keys[each.place],
                "metric": metric.name,
                "value": table.cards[each.place].value(metric),
                "rest": table.elsewhere(metric, each.place),
                "slices": sum(len(one.cards) for one in tables),
            }
            is_partial = self.whole.setting.sampling.partly_labelled
            omits_rows = is_partial and np.isnan(table.values(metric)).any()
            yield Finding("slice_worse", values, FINDING_AMONG_VALUES if omits_rows else phrases)
        for column in self.named_keys[0]:
            spellings: dict[str, dict[Any, None]] = {}
            for value in (key[column] for key in self.named_keys if key[column] is not None):
                spellings.setdefault(fold(str(plain(value))).rstrip(".,;"), {})[value] = None
            if alike := [value for each in spellings.values() if len(each) > 1 for value in each]:
                yield Finding("similar_slices", {"column": column, "keys": alike})

    def summarise_beside_whole(self) -> None:
        """Work ahead on threads, where that pays."""
