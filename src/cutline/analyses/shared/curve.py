"""The exact operating points that a chart draws. Charts arrange numbers, and compute none."""

from typing import cast

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.ranking.policy import RuleDecisions
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.zones import View
from cutline.render.chart import Handle
from cutline.uncertainty.count_intervals import MetricBounds, count_bounds

_BINS = 2048  # between two cuts, a curve then moves by less than its own thickness
_RARE = 0.03
RULE_COST = "rule cost"  # the figure for a whole rule, where "cost" is that of one threshold
VIEWS: dict[Handle, View] = {"flag": View.FLAGS, "review": View.NOT_PASSES}  # of each cut alone


def handle_of(metric: CountMetric) -> Handle:
    """Which of a review zone's thresholds the metric depends on."""
    return next((handle for handle, view in VIEWS.items() if view is metric.view), "both")


class Curve:
    """One curve's worth of exact operating points, from flagging all rows to flagging none."""

    def __init__(self, name: str, place: int, card: BinaryScorecard) -> None:
        self.name, self.place = name, place
        self.card, self.setting = card, card.sample.setting  # one threshold pays for no review
        # A rule for groups or on expected cost, whose decisions no threshold on the score makes.
        self.is_off_curve = isinstance(card.policy, RuleDecisions)
        self.handles: list[Handle] = ["flag", "review"] if card.reviews else ["flag"]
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

    def now(self, figure: str, handle: Handle = "flag") -> float:
        """The threshold or a metric at one cut taken alone, or NaN where there is none."""
        card = self.card
        if card.policy is None or (figure == "threshold" and card.threshold is None):
            return np.nan
        if figure == "threshold":
            return cast(float, card.threshold if handle == "flag" else card.policy.review_threshold)
        metric = cast(CountMetric, find_metric(figure))
        return float(metric(self.setting.confusion(card.tally_in(VIEWS[handle]))))

    def as_observed(self, mass: Array) -> Array:
        """Cells, each class in turn, without the weights that a slice gets from `prevalence`."""
        if (weights := self.setting.class_weights) is None:
            return mass
        observed: Array = (mass.T / np.resize(weights, len(mass))).T.round(9)
        return observed

    def histograms(self, edges: Array) -> Array:
        """The share of each class in each bin. The outer bins take in all that lies beyond them."""
        scale = self.setting.scale
        flagged = self.ranking.tally(edges[1:-1]).mass[:2]
        whole = np.array(self.ranking.class_mass, float)[:, None]
        ends = (0 * whole, whole) if scale.lower_is_positive else (whole, 0 * whole)
        with np.errstate(all="ignore"):
            shares: Array = np.abs(np.diff(np.hstack([ends[0], flagged, ends[1]]))) / whole
        return shares
