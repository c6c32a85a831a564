"""One model's checked and ranked rows."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.data.columns import Array
from cutline.ranking.confusion import Tally
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.scale import DEFAULT_THRESHOLD, Number, Scale
from cutline.ranking.setting import Setting

DECISION_SCALE = Scale(np.dtype(bool))


class Sample:
    """Scores, hard predictions or both. Hard predictions are a ranking of zeros and ones."""

    __slots__ = ("cache", "decisions", "ranking", "scores", "setting")

    def __init__(self, scores: Ranking | None, decisions: Ranking | None = None) -> None:
        ranking = scores or decisions
        assert ranking is not None
        self.scores, self.decisions, self.ranking = scores, decisions, ranking
        self.setting = ranking.setting
        self.cache: dict[Hashable, Any] = {}  # figures that no threshold changes

    def __reduce__(self) -> tuple[Any, ...]:
        return Sample, (self.scores, self.decisions)  # the cache is keyed by functions

    def default_threshold(self) -> Number | None:
        return DEFAULT_THRESHOLD if self.setting.is_probability and self.decisions is None else None

    def tally(self, threshold: Number | None) -> Tally | None:
        """The sums at the threshold or, with none, those of the hard predictions."""
        if threshold is not None:
            return self.ranked("A threshold").tally_at(threshold)
        return None if self.decisions is None else self.decisions.tally_at(1)

    def flags(self, threshold: Number | None) -> Array:
        """Which rows are flagged. They must be in memory."""
        ranking = self.decisions if threshold is None else self.scores
        assert ranking is not None
        assert ranking.rows is not None
        return ranking.setting.scale.flags(
            ranking.rows.ranks, 1 if threshold is None else threshold
        )

    def ranked(self, purpose: str) -> Ranking:
        if self.scores is None:
            raise InputError(
                f"{purpose} needs scores, and only hard predictions were given. "
                "Pass scores= (--score)."
            )
        return self.scores

    def with_setting(self, setting: Setting) -> "Sample":
        """The same rankings and exact sums, for intervals at another level."""
        other = Sample(self.scores, self.decisions)
        other.setting = setting
        other.cache = self.cache
        return other

    def reweighed(self, class_weights: tuple[float, float] | None) -> "Sample":
        """The same rows with no `prevalence`, and with each class's weights multiplied by these."""
        return Sample(
            *(each and each.reweighed(class_weights) for each in (self.scores, self.decisions))
        )

    def take(self, rows: Any) -> "Sample":
        """The rows at these indexes, or in this slice. They must be in memory."""
        return Sample(
            *(
                MemoryRanking(each.rows.take(rows), each.setting) if each and each.rows else None
                for each in (self.scores, self.decisions)
            )
        )
