"""Scorecards that belong together, each under a key: slices, models, classes or labels."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, Generic, TypeVar

from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.errors import unknown_name
from cutline.common.parallel import WORTH_THREADS, spread
from cutline.metrics.definition import Metric
from cutline.text.formats import joined
from cutline.uncertainty.estimate import Estimate

Card = TypeVar("Card", bound=Scorecard, covariant=True)


class ScorecardSet(Generic[Card]):
    def __init__(self, kind: str, keys: Iterable[Hashable], cards: Iterable[Card]) -> None:
        self.kind, self.keys, self.cards = kind, list(keys), list(cards)

    def items(self) -> Iterator[tuple[Any, Card]]:
        return zip(self.keys, self.cards, strict=True)

    def place(self, key: Hashable) -> int:
        """Where the key stands, as it is or as it would be typed."""
        for spell in (lambda each: each, _as_typed):
            if spell(key) in (spelled := list(map(spell, self.keys))):
                return spelled.index(spell(key))
        raise unknown_name(self.kind, _as_typed(key), map(_as_typed, self.keys))

    def estimates(
        self, metrics: Sequence[Metric], *, threads: bool = False
    ) -> dict[str, list[Estimate]]:
        """For each metric, every member's estimate."""
        found = spread(lambda card: card.estimates(metrics), self.cards, WORTH_THREADS * threads)
        return {each.name: [estimates[each.name] for estimates in found] for each in metrics}

    def pairs(self) -> Iterator[tuple[tuple[Any, Card], tuple[Any, Card]]]:
        return combinations(self.items(), 2)

    def risk_for_each_pair(self, among: int) -> float:
        """So that statements on all pairs of so many members hold together (Bonferroni)."""
        return (1 - self.cards[0].setting.confidence) / math.comb(among, 2)


def _as_typed(key: Hashable) -> str:
    return joined(key) if isinstance(key, tuple) else str(key)
