"""The exact test that the rows at one end of the scores are pure enough, as far in as it holds.

Precision is the purity of the top rows, and npv that of the bottom ones. Rows are set aside in
layers, each a uniform sample of the whole pool, of which only the part near that end is labelled.
So each cut has a layered binomial test, and the cuts are tested in a fixed sequence from the end
inward. A row that was set aside and not labelled counts as an error, so it is free to decide from
the labels how far in to go.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.audit.ledger import Ledger
from cutline.analyses.audit.question import TOP
from cutline.common.types import Array
from cutline.rules.sequences import sequence_levels
from cutline.uncertainty.layered_test import LayerTrials, layered_p


class Layer(NamedTuple):
    rows: Array  # set aside in each band, in walking order
    rate: float
    later_rate: float  # planned for all later layers together; 0 in the last
    reach: int  # the bands that it is a uniform sample of


class Starts(NamedTuple):
    """Where the sequences begin, and their shares of the risk. Set before any test's label."""

    places: Sequence[int]
    shares: Sequence[float]

    def levels(self, p: Array, risk: float) -> Array:
        return sequence_levels(p, np.array(self.places), np.array(self.shares), risk)


@dataclass
class ZoneWalk:
    """Arrays are in walking order, and cut `i` takes the bands up to and including `i`."""

    end: int
    rows: Array
    purity: float
    risk: float
    size_p: Array  # at each cut, the p-value of any requirement that needs no label
    ledger: Ledger
    starts: Starts | None = None
    layers: list[Layer] = field(default_factory=list)

    def stored(self) -> dict[str, Any]:
        return {
            "starts": self.starts and list(map(list, self.starts)),
            "layers": [[each.rows.tolist(), *each[1:]] for each in self.layers],
        }

    def restore(self, stored: dict[str, Any]) -> None:
        self.starts = stored["starts"] and Starts(*stored["starts"])
        self.layers = [Layer(np.array(rows), *rest) for rows, *rest in stored["layers"]]

    def purpose(self, layer: int) -> str:
        return f"{'top' if self.end == TOP else 'bottom'} {layer + 1}"

    @property
    def is_complete(self) -> bool:
        return bool(self.layers) and not self.layers[-1].later_rate

    @property
    def labels_drawn(self) -> int:
        purposes = {self.purpose(layer) for layer in range(len(self.layers))}
        return sum(row.purpose in purposes for row in self.ledger.drawn)

    def purities(self, rates: Array) -> Array:
        """The chances of the class that belongs at this end."""
        return rates if self.end == TOP else 1 - rates

    def hits(self, layer: int) -> Array:
        counts = self.ledger.counts(self.purpose(layer))
        return (counts.positives if self.end == TOP else counts.negatives)[:: self.end]

    def unlabelled(self, layer: int) -> Array:
        return self.layers[layer].rows - self.ledger.counts(self.purpose(layer)).total[:: self.end]

    def trials(self) -> list[LayerTrials]:
        size = np.cumsum(self.rows)
        return [
            LayerTrials(
                np.cumsum(self.hits(place)),
                np.cumsum(layer.rows),
                np.round(layer.later_rate * size).astype(np.int64),
            )
            for place, layer in enumerate(self.layers)
        ]

    def p_values(self) -> Array:
        p = np.ones(len(self.rows))
        if not self.layers:
            return p
        layers = self.trials()
        hits, trials, _ = np.sum(layers, 0)
        # No cut may pass unless its labels, all taken together, are themselves pure enough.
        (tried,) = np.nonzero((hits > self.purity * trials)[: self.layers[-1].reach])
        p[tried] = layered_p(
            [LayerTrials(*(a[tried] for a in each)) for each in layers], self.purity
        )
        return np.maximum(p, self.size_p)

    def certified(self) -> Array:
        if self.starts is None:
            return np.zeros(len(self.rows), bool)
        return self.starts.levels(self.p_values(), self.risk) > 0
