"""The exact operating points that a chart draws. Charts arrange numbers, and compute none."""

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.ranking.score_bins import ScoreBins
from cutline.uncertainty.count_intervals import MetricBounds, count_bounds

_BINS = 2048  # between two cuts, a curve then moves by less than its own thickness
_RARE = 0.03


class Curve:
    """One curve's worth of exact operating points, from flagging all rows to flagging none."""

    def __init__(self, name: str, place: int, card: BinaryScorecard) -> None:
        self.name, self.place = name, place
        self.card, self.setting = card, card.setting
        self.ranking = self.card.sample.ranking
        self._along: dict[str, MetricBounds] = {}

    @lazy
    def bins(self) -> ScoreBins:
        return self.ranking.coarse(_BINS)

    def along(self, metric: CountMetric) -> MetricBounds:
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

    def histograms(self, edges: Array) -> Array:
        """The share of each class in each bin. The outer bins take in all that lies beyond them."""
        scale = self.setting.scale
        flagged = self.ranking.tally(edges[1:-1]).mass[:2]
        whole = np.array(self.ranking.class_mass, float)[:, None]
        ends = (0 * whole, whole) if scale.lower_is_positive else (whole, 0 * whole)
        with np.errstate(all="ignore"):
            shares: Array = np.abs(np.diff(np.hstack([ends[0], flagged, ends[1]]))) / whole
        return shares
