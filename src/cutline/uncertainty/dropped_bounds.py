"""What the rows that were dropped for a missing value could do to a figure.

Rows that are missing at random leave the rest a fair sample. Where they are evidently not, as when
only flagged rows were labelled, nothing is assumed of them: a claim must hold whatever their
missing values are (Manski's worst-case bounds).
"""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from cutline.common.types import Array
from cutline.metrics.at_threshold import cost
from cutline.metrics.definition import CountMetric
from cutline.ranking.confusion import FN, FP, TN, TP
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.policy import HardPredictions, Policy
from cutline.ranking.sample import Sample
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting
from cutline.ranking.zones import View
from cutline.uncertainty.covariance import CountCovariance

_CHANCE = 0.01  # how often each test takes rows that are missing at random as concentrated
# The limits for that chance: of one table, and of the most uneven of a few hundred cuts (Miller and
# Siegmund, 1982).
_CHANCE_Z, _CHANCE_Z_OVER_CUTS = 2.58, 3.7
_SHARES_TRIED = 129  # of positives among the unlabelled rows: at most 1.2% apart


class DroppedCounts(NamedTuple):
    """The dropped rows' mass at each cut, by the cells that it could belong to."""

    groups: Sequence[tuple[tuple[int, ...], Any]]
    class_weights: tuple[float, float]

    @classmethod
    def of(cls, sample: Sample, tally_of: Callable[[Sample], Array]) -> "DroppedCounts":
        dropped = sample.dropped_rows
        assert dropped is not None
        unscored = ((TP, FN), (FP, TN), (TP, FP, FN, TN))
        groups: list[Any] = list(zip(unscored, dropped.unscored_mass, strict=True))
        if dropped.labelled:
            groups += [((cell,), mass) for cell, mass in enumerate(tally_of(dropped.labelled))]
        if dropped.unlabelled:
            mass = tally_of(dropped.unlabelled)
            groups += [((TP, FP), mass[FP]), ((FN, TN), mass[TN])]
        return cls(groups, sample.setting.class_weights or (1.0, 1.0))

    @classmethod
    def under(cls, sample: Sample, policy: Policy, view: View = View.OUTCOMES) -> "DroppedCounts":
        dropped = sample.dropped_rows
        assert dropped is not None
        scored = [part for part in (dropped.labelled, dropped.unlabelled) if part]
        # Whether a reviewed row counts as flagged may depend on the label that it lacks.
        is_known = not (policy.reviews and view is View.OUTCOMES and dropped.unlabelled)
        if not (is_known and all(map(policy.can_decide, scored))):
            sample = Sample(sample.scores, sample.decisions, dropped.without_scores())
        return cls.of(sample, lambda part: policy.tally(part, view).mass)

    @classmethod
    def at_cuts(cls, sample: Sample, bins: ScoreBins) -> "DroppedCounts":
        """With each threshold at the lowest score that its cut flags."""
        return cls.of(sample, lambda part: part.ranking.bins(bins.low).tally.mass[:, 1:])

    @classmethod
    def in_gaps(cls, mass: Array, setting: Setting) -> "DroppedCounts":
        """The flagged and the passed rows in ranges of scores that have no label."""
        return cls([((TP, FP), mass[0]), ((FN, TN), mass[1])], setting.class_weights or (1.0, 1.0))

    def taken(self, cuts: Any) -> "DroppedCounts":
        groups = [(cells, mass[cuts] if np.ndim(mass) else mass) for cells, mass in self.groups]
        return self._replace(groups=groups)

    def against(
        self, metric: CountMetric, sign: int, covariance: CountCovariance, setting: Setting
    ) -> CountCovariance:
        """The counts with these rows where they do most harm to a floor (1) or a ceiling (-1)."""
        slopes = covariance.slopes(metric, covariance.middle, setting)
        if metric is cost:
            slopes = slopes + covariance.extreme_costs(setting)[int(sign < 0)]
        return covariance.with_rows(self.placed(-sign * slopes), setting, costliest=sign < 0)

    def placed(self, harm: Array) -> Array:
        """The mass added to each cell when every dropped row goes to its most harmful cell."""
        weights = np.reshape(self.class_weights * 2, (4, *[1] * (harm.ndim - 1)))
        added, harm = np.zeros(harm.shape), np.nan_to_num(harm) * weights
        for cells, mass in self.groups:
            worst = harm[list(cells)].argmax(0)
            for place, cell in enumerate(cells):
                added[cell] += (worst == place) * mass
        return added * weights


def are_concentrated(sample: Sample, policy: Policy | None = None, among: int = 1) -> bool:
    """Whether the dropped rows differ beyond chance from the kept, in class, score or amount.

    Where this is asked `among` several labels, a normal tail is thinned that many times.
    """
    dropped = sample.dropped_rows
    if dropped is None:
        return False
    if dropped.are_heavier:
        return True
    of_one, over_cuts = np.hypot([_CHANCE_Z, _CHANCE_Z_OVER_CUTS], np.sqrt(2 * np.log(among)))
    labelled = dropped.labelled.ranking.class_rows if dropped.labelled else 0
    if is_uneven(dropped.unscored_rows[:2] + labelled, np.array(sample.ranking.class_rows), of_one):
        return True
    scored = [part for part in (dropped.labelled, dropped.unlabelled) if part]

    def differs(rows_of: Callable[[Sample], Array], limit: float) -> bool:
        def sides(part: Sample) -> Array:
            rows = rows_of(part)
            return np.array([rows[:FN].sum(0), rows[FN:].sum(0)])

        return bool(scored) and is_uneven(sum(map(sides, scored)), sides(sample), limit)

    if policy is None and sample.decisions:
        policy = HardPredictions()
    if policy and all(map(policy.can_decide, scored)):
        for view in (View.FLAGS, View.REVIEWS)[: 1 + policy.reviews]:
            if differs(partial(_rows_under, policy, view), of_one):
                return True
    edges = sample.ranking.grid.low
    return differs(lambda part: part.ranking.bins(edges).tally.sums["rows"], over_cuts)


def _rows_under(policy: Policy, view: View, sample: Sample) -> Array:
    return policy.tally(sample, view).sums["rows"][:, None]


def is_uneven(first: Any, second: Any, limit: float = _CHANCE_Z) -> bool:
    """Whether any of these two-by-two tables fails the G-test: 2 sum(O log(O / E)) > limit^2."""
    table = np.array([first, second], float)
    with np.errstate(all="ignore"):
        expected = table.sum(1, keepdims=True) * table.sum(0) / table.sum((0, 1))
        deviance = 2 * np.where(table > 0, table * np.log(table / expected), 0).sum((0, 1))
    return bool((deviance > limit**2).any())


def completions(sample: Sample) -> tuple[ScoreBins, Array]:
    """The kept rows' bins, and their masses with the dropped rows added in extreme ways.

    The masses have the shape (2, ways, bins + 2): a bin is added at each end. At worst, the
    lowest unlabelled rows are positive and the rest negative, and the unscored ones rank
    wrongly. At best it is the other way round.
    """
    dropped = sample.dropped_rows
    assert dropped is not None
    parts = [part.ranking for part in (sample, dropped.labelled, dropped.unlabelled) if part]
    lows = np.unique(np.concatenate([each.grid.low for each in parts]))
    highs = np.unique(np.concatenate([each.grid.high for each in parts]))
    highs = highs[np.append(highs.searchsorted(lows[1:]) - 1, -1).clip(-1)].clip(lows)
    bins, size = ScoreBins(sample.ranking.bins(lows[1:]).sums, lows, highs), len(lows) + 2

    def in_bins(part: Sample | None) -> Array:
        if part is None:
            return np.zeros((2, size))
        return np.pad(part.ranking.bins(lows[1:]).mass * 1.0, ((0, 0), (1, 1)))

    known, unlabelled = in_bins(dropped.labelled), in_bins(dropped.unlabelled)[1]
    # Dense toward both ends, where a few labels can matter most.
    amounts = unlabelled.sum() * np.sin(np.linspace(0, np.pi / 2, _SHARES_TRIED)) ** 2
    below = (amounts[:, None] - (unlabelled.cumsum() - unlabelled)).clip(0, unlabelled)
    worst = np.array([below, unlabelled - below])
    best = worst[::-1].copy()
    positives, negatives, neither = dropped.unscored_mass
    for added, low, high in ((worst, 0, -1), (best, -1, 0)):
        added[0, :, low] += positives + neither
        added[1, :, high] += negatives + neither
    weights = np.reshape(sample.setting.class_weights or (1.0, 1.0), (2, 1, 1))
    added = (known[:, None] + np.concatenate([worst, best], 1)) * weights
    return bins, in_bins(sample)[:, None] + added


def classes_are_concentrated(sample: ClassSample) -> bool:
    """As `are_concentrated`: in weight, or by any true or predicted class."""
    if sample.dropped is None:
        return False
    size, kept = len(sample.classes), sample.summed(sample.design.counts)
    rows = sample.dropped.matrix(size, sample.dropped.sizes.design.counts)
    limit = NormalDist().inv_cdf(1 - _CHANCE / 2 / size)

    def against_rest(margin: Array) -> Array:
        return np.array([margin, margin.sum() - margin])

    return sample.dropped.sizes.are_heavier or any(
        is_uneven(against_rest(rows.sum(axis)[:-1]), against_rest(kept.sum(axis)), limit)
        for axis in (0, 1)
    )
