"""A pool with some labels, as the partly labelled table that figures and tests are taken from."""

from dataclasses import dataclass

import numpy as np

from cutline.analyses.audit.ledger import LabelCounts
from cutline.analyses.audit.pool import Pool
from cutline.common.lazy import lazy
from cutline.common.types import Array, Number
from cutline.data.design import Design
from cutline.data.inputs import gather
from cutline.data.options import InputOptions
from cutline.ranking.memory.memory_sample import DroppedSizes, binary_sample, dropped_rows
from cutline.ranking.sample import Sample


@dataclass(frozen=True)
class LabelledPool:
    """A labelled row has the lowest score of its band. `starts` are the strata's first bands."""

    pool: Pool
    counts: LabelCounts
    starts: Array | None
    options: InputOptions
    with_scores: bool = False  # of the unlabelled rows, which are otherwise each stratum's total

    @lazy
    def _strata(self) -> Array:
        starts = [0] if self.starts is None else self.starts
        return np.searchsorted(starts, np.arange(len(self.pool.bands.rows)), "right") - 1

    @lazy
    def _rows(self) -> Array:
        """By band. One stratum is a plain random sample, whose tests are exact without the rest."""
        is_plain = self.starts is not None and len(self.starts) == 1
        return self.counts.total if is_plain and not self.with_scores else self.pool.bands.rows

    def _sample(self, positives: Array, negatives: Array, rows: Array) -> Sample:
        bands, scale, others = self.pool.bands, self.pool.scale, rows - positives - negatives
        at_high = np.minimum(others, 1)  # more would look like a range of scores with no label
        at_low = others - at_high
        if self.starts is not None and not self.with_scores:
            at_low, at_high = np.zeros((2, len(rows)), np.int64)
            at_low[self.starts] = np.add.reduceat(others, self.starts)
        counts = np.concatenate([positives, negatives, at_low, at_high])
        (held,) = counts.nonzero()
        kind, band = np.divmod(held, len(rows))
        scores = scale.scores(np.where(kind < 3, bands.low[band], bands.high[band]))
        strata = self._strata[band]
        options = self.options.changed(
            labels=np.array([1, 0, np.nan, np.nan])[kind],
            scores=scores.astype(scale.dtype),
            counts=counts[held],
            strata=strata if strata.min() < strata.max() else None,
        )
        return binary_sample(gather(options), options)

    @lazy
    def of_sure_labels(self) -> Sample | None:
        """An unsure row is as one with no label. None if every label is unsure."""
        positives, negatives, _ = self.counts
        if not (positives + negatives).any():
            return None
        return self._sample(positives, negatives, self._rows)

    def against_claims(self) -> Sample | None:
        """The rows that the unsure ones stand for are held apart, to count where they do harm."""
        positives, negatives, unsure = self.counts
        if self.of_sure_labels is None or not unsure.any():
            return self.of_sure_labels
        strata, rows = self._strata, self._rows
        size, drawn, doubted = (np.bincount(strata, a) for a in (rows, self.counts.total, unsure))
        drawn = np.maximum(drawn, 1)
        undrawn = (rows - self.counts.total) * (1 - doubted / drawn)[strata]
        kept = np.diff(np.cumsum(undrawn).round().astype(np.int64), prepend=0)
        sample = self._sample(positives, negatives, positives + negatives + kept)
        (bands,) = unsure.nonzero()
        design = Design((size / drawn)[strata[bands]], unsure[bands])
        none = np.zeros(len(bands), bool)
        ranks, sizes = self.pool.bands.low[bands], DroppedSizes(design, are_heavier=True)
        doubts = dropped_rows(none, ~none, none, ranks, None, sizes, sample.setting.as_drawn)
        return Sample(sample.scores, None, doubts)

    def completions(self, threshold: Number | None) -> list[Sample]:
        """With the unsure rows on each side of a threshold all positive, or all negative."""
        positives, negatives, unsure = self.counts
        if not unsure.any():
            return [self._sample(positives, negatives, self._rows)]
        cut = 0 if threshold is None else self.pool.cut_at(threshold)
        above = unsure * (np.arange(len(unsure)) >= cut)
        return [
            self._sample(positives + found, negatives + unsure - found, self._rows)
            for found in (unsure * 0, above, unsure - above, unsure)
        ]


def sample_options(pool: Pool, confidence: float, seed: int) -> InputOptions:
    """Without the columns, which each sample has its own of."""
    return InputOptions(
        labels=(),
        scores=(),
        partly_labelled=True,
        positive=1,
        lower_is_positive=pool.scale.lower_is_positive,
        exclusive=pool.scale.exclusive,
        confidence=confidence,
        seed=seed,
    )
