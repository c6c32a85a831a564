"""A policy maps rows to actions, and is judged by its class-by-action counts alone."""

from abc import ABC, abstractmethod

import numpy as np

from cutline.common.types import Array, Number
from cutline.ranking.confusion import Tally
from cutline.ranking.interface import Ranking
from cutline.ranking.sample import Sample
from cutline.ranking.scale import DEFAULT_THRESHOLD, Scale


class Policy(ABC):
    threshold: Number | None = None

    @abstractmethod
    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        """The ranking that decides, and the threshold on it that parts the actions."""

    def tally(self, sample: Sample) -> Tally:
        ranking, threshold = self.cut(sample)
        return ranking.tally_at(threshold)

    def actions(self, sample: Sample) -> Array:
        """What is done with each row, which must be in memory."""
        ranking, threshold = self.cut(sample)
        assert ranking.rows is not None
        return actions_at(threshold, ranking.rows.ranks, ranking.setting.scale)


class ThresholdPolicy(Policy):
    threshold: Number

    def __init__(self, threshold: Number) -> None:
        self.threshold = threshold

    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        return sample.ranked("A threshold"), self.threshold


class HardPredictions(Policy):
    """Each row is treated as the predictions that came with it say."""

    def cut(self, sample: Sample) -> tuple[Ranking, Number]:
        assert sample.decisions is not None
        return sample.decisions, 1


def actions_at(threshold: Number, ranks: Array, scale: Scale) -> Array:
    """The action for each rank."""
    flags = scale.flags(ranks, threshold)
    return np.logical_not(flags, out=flags).view(np.uint8)


def policy_for(sample: Sample, threshold: Number | None) -> Policy | None:
    """The given threshold, or else the hard predictions, or else one half for probabilities."""
    if threshold is not None:
        return ThresholdPolicy(threshold)
    if sample.decisions is not None:
        return HardPredictions()
    return ThresholdPolicy(DEFAULT_THRESHOLD) if sample.setting.is_probability else None
