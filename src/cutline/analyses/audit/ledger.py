"""Every row that an audit has drawn, why it was drawn, and its label."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.audit.pool import Pool
from cutline.analyses.shared.table import Table, table_of
from cutline.common.types import Array, Label, Record

PILOT = "pilot"  # the purpose of rows that steer the audit, and enter no test


class Drawn(NamedTuple):
    key: Hashable
    band: int
    position: int
    purpose: str
    round: int


class LabelCounts(NamedTuple):
    """By band."""

    positives: Array
    negatives: Array
    unsure: Array

    @property
    def total(self) -> Array:
        return self.positives + self.negatives + self.unsure


class Ledger:
    def __init__(self, pool: Pool, stored: Record | None = None) -> None:
        self._pool = pool
        self.drawn: list[Drawn] = [Drawn(*each) for each in stored["drawn"]] if stored else []
        self.labels: dict[Hashable, bool | None] = dict(stored["labels"]) if stored else {}

    def stored(self) -> dict[str, Any]:
        return {
            "drawn": list(map(list, self.drawn)),
            "labels": list(map(list, self.labels.items())),
        }

    def waiting(self) -> list[Hashable]:
        return [row.key for row in self.drawn if row.key not in self.labels]

    def table(self, classes: tuple[Label, Label]) -> Table:
        """The labelled rows, under the names of the positive class and the negative one."""
        names = {True: classes[0], False: classes[1], None: None}
        return table_of(
            [
                {"row": row.key, "round": row.round, "label": names[self.labels[row.key]]}
                for row in self.drawn
                if row.key in self.labels
            ]
        )

    def counts(self, purpose: str | None = None) -> LabelCounts:
        """Of the rows drawn for this purpose, or of all."""
        bands = len(self._pool.bands.rows)
        kinds = {True: 0, False: 1, None: 2}
        cells = [
            kinds[self.labels[row.key]] * bands + row.band
            for row in self.drawn
            if purpose in (None, row.purpose) and row.key in self.labels
        ]
        return LabelCounts(*np.bincount(np.array(cells, int), minlength=3 * bands).reshape(3, -1))

    def draw(self, wanted: Mapping[str, Array], round: int, rng: np.random.Generator) -> None:
        """For each purpose, so many more rows of each band at random, and in a shuffled order."""
        used: dict[int, list[int]] = {}
        for row in self.drawn:
            used.setdefault(row.band, []).append(row.position)
        new = []
        total = np.sum(list(wanted.values()), 0)
        for band in total.nonzero()[0].tolist():
            taken = np.sort(used.get(band, np.empty(0, int)))
            among_free = rng.choice(self._pool.bands.rows[band] - len(taken), total[band], False)
            skipped = np.searchsorted(taken - np.arange(len(taken)), among_free, "right")
            purposes = [name for name, counts in wanted.items() for _ in range(counts[band])]
            positions = (among_free + skipped).tolist()
            new += [(band, *each) for each in zip(positions, purposes, strict=True)]
        new = [new[place] for place in rng.permutation(len(new))]
        bands, positions, _ = map(np.array, zip(*new, strict=True))
        keys = self._pool.keys_at(bands, positions)
        self.drawn += [Drawn(key, *row, round) for key, row in zip(keys, new, strict=True)]
