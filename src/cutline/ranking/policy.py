"""A policy maps rows to actions, and is judged by its class-by-action counts alone."""

from abc import ABC, abstractmethod

import numpy as np

from cutline.common.parallel import by_rows
from cutline.common.types import Array, Number
from cutline.data.group_totals import GroupTotals
from cutline.ranking.confusion import OF_ALL, REVIEW, Tally
from cutline.ranking.interface import FLAGGED_RANK, REVIEWED_RANK, Ranking
from cutline.ranking.rows import moments_of_cells
from cutline.ranking.sample import Sample
from cutline.ranking.scale import DEFAULT_THRESHOLD, Scale
from cutline.ranking.setting import Setting
from cutline.ranking.zones import View, Zones


class Policy(ABC):
    threshold: Number | None = None
    # With a review zone: the rows that pass this on the deciding ranking, and are not flagged.
    review_threshold: Number | None = None
    review_cost: float = 0

    @abstractmethod
    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        """The ranking that decides, and the threshold on it that flags a row."""

    @property
    def reviews(self) -> bool:
        return self.review_threshold is not None

    def can_decide(self, sample: Sample) -> bool:
        """It may not for rows that were dropped."""
        return True

    def tally(self, sample: Sample, view: View = View.OUTCOMES) -> Tally:
        """With no review zone, every view gives the flags."""
        ranking, threshold = self._counted(sample)
        if self.review_threshold is None or view is View.FLAGS:
            return ranking.tally_at(threshold)
        if view is View.NOT_PASSES:
            return ranking.tally_at(self.review_threshold)
        zones = self.zones(sample)
        if view is View.OUTCOMES:
            zones = zones.priced(sample.setting.costs, self.review_cost)
        tally, rows = zones.tally(view), ranking.rows
        if rows is None or rows.design.is_independent:
            return tally
        moments, every = self._moments(ranking, threshold, view), ranking.all_rows
        if tally.of_all and every.rows and not every.rows.design.is_independent:
            moments |= {OF_ALL + k: v for k, v in self._moments(every, threshold, view).items()}
        return Tally({**tally.sums, **moments})

    def _counted(self, sample: Sample) -> tuple[Ranking, Number]:
        ranking, threshold = self.cut(sample)
        lower = threshold if self.review_threshold is None else self.review_threshold
        return ranking.cut_at([threshold, lower]), threshold

    def _moments(self, ranking: Ranking, threshold: Number, view: View) -> dict[str, Array]:
        rows = ranking.rows
        assert rows is not None
        actions = actions_at(threshold, rows.ranks, ranking.setting.scale, self.review_threshold)
        is_negative = np.logical_not(rows.is_positive).view(np.uint8)
        is_counted = by_rows(lambda *cell: view.counted[cell], is_negative, actions)
        return moments_of_cells(GroupTotals(rows.design), is_negative + 2 * ~is_counted)

    def zones(self, sample: Sample) -> Zones:
        ranking, threshold = self._counted(sample)
        lower = threshold if self.review_threshold is None else self.review_threshold
        return Zones.of(ranking, threshold, lower)

    def actions(self, sample: Sample) -> Array:
        """What is done with each row, which must not be in an engine."""
        ranking, threshold = self.cut(sample)
        assert ranking.rows is not None
        scale = ranking.setting.scale
        return actions_at(threshold, ranking.rows.ranks, scale, self.review_threshold)

    def priced(self, setting: Setting) -> Setting:
        """The setting for this policy's counts, in which a right decision may cost a review."""
        if not self.review_cost or setting.review_cost or setting.costs is None:
            return setting
        tp, fp, fn, tn = setting.cost_range or [(each, each) for each in setting.costs]
        tp, tn = ((low, high + self.review_cost) for low, high in (tp, tn))
        return setting._replace(review_cost=self.review_cost, cost_range=(tp, fp, fn, tn))


class ThresholdPolicy(Policy):
    threshold: Number

    def __init__(
        self, threshold: Number, review_threshold: Number | None = None, review_cost: float = 0
    ) -> None:
        self.threshold = threshold
        self.review_threshold, self.review_cost = review_threshold, review_cost

    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        return sample.ranked("A threshold"), self.threshold


class HardPredictions(Policy):
    """Each row is treated as the predictions that came with it say."""

    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        assert sample.decisions is not None
        return sample.decisions, 1

    def can_decide(self, sample: Sample) -> bool:
        return sample.decisions is not None


class RuleDecisions(HardPredictions):
    """For a rule that reads more than the score. `Ranking.decided` made the sample's decisions."""

    def __init__(self, reviews: bool, review_cost: float = 0) -> None:
        self.review_threshold, self.review_cost = REVIEWED_RANK if reviews else None, review_cost

    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        return super().cut(sample)[0], FLAGGED_RANK

    def can_decide(self, sample: Sample) -> bool:
        return sample.decisions is not None and sample.decisions.setting.scale.dtype.kind == "i"


def actions_at(
    threshold: Number, ranks: Array, scale: Scale, review_threshold: Number | None = None
) -> Array:
    """The action for each rank."""
    flags = scale.flags(ranks, threshold)
    actions = np.logical_not(flags, out=flags).view(np.uint8)
    if review_threshold is not None:
        np.multiply(actions, REVIEW, out=actions, where=scale.flags(ranks, review_threshold))
    return actions


def policy_for(sample: Sample, threshold: Number | None) -> Policy | None:
    """The given threshold, or else the hard predictions, or else one half for probabilities."""
    if threshold is not None:
        return ThresholdPolicy(threshold)
    if sample.decisions is not None:
        return HardPredictions()
    return ThresholdPolicy(DEFAULT_THRESHOLD) if sample.setting.is_probability else None
