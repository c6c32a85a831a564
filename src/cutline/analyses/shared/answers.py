"""Several classes as two: a row is positive if its prediction is right, and scores its top score.

To answer a row is then to flag it. The rest are reviewed, and none is passed, so the machinery of
a review zone applies as it stands (selective classification; Geifman and El-Yaniv, 2017).
"""

import math

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.grouping import Grouping, RowGrouping, SliceBy
from cutline.data.labels import BinaryClasses
from cutline.data.readers.bfloat import next_stored, stored_as
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.memory.memory_sample import dropped_rows
from cutline.ranking.rows import Rows
from cutline.ranking.sample import DroppedRows, Sample
from cutline.uncertainty.dropped_bounds import classes_are_concentrated

NO_PASS = -math.inf  # the review threshold
ALWAYS_REVIEW = math.inf  # as a class's threshold
PREDICTED_CLASS = "predicted"
_ONE_FOR_AN_ERROR = (0.0, 1.0, 0.0, 0.0)


class Answers:
    """`review_cost` is in errors. Without it, there are no costs."""

    def __init__(self, model: ClassSample, review_cost: float = 0) -> None:
        self.model, self.review_cost = model, review_cost
        self.setting = model.setting._replace(
            classes=BinaryClasses("right", "wrong"),
            is_probability=False,
            costs=_ONE_FOR_AN_ERROR if review_cost else None,
        )

    @lazy
    def sample(self) -> Sample:
        model = self.model
        rows = Rows(
            model.truth == model.predicted,
            self._top(model.scores("This"), model.predicted),
            model.design,
        )
        return Sample(MemoryRanking(rows, self.setting), None, self._dropped(None))

    @lazy
    def groups(self) -> Grouping:
        """By predicted class. A key holds the class's place."""
        column = Column(PREDICTED_CLASS, self.model.predicted)
        return RowGrouping([SliceBy(PREDICTED_CLASS)], [column], None)

    @property
    def places(self) -> list[int]:
        """Of the classes that are ever predicted."""
        return [key[PREDICTED_CLASS] for key in self.groups.keys]

    @lazy
    def parts(self) -> list[Sample]:
        """The rows of each of `groups`, with the dropped rows that could be among them."""
        parts = zip(self.places, self.sample.parts(self.groups), strict=True)
        return [Sample(part.scores, None, self._dropped(place)) for place, part in parts]

    def _top(self, ranks: Array, predicted: Array) -> Array:
        """A rule compares each column in its own type, where the columns are ranked in the widest.

        A narrower score is therefore moved to the farthest threshold that rounds to it.
        """
        top: Array = ranks.max(0)
        scale = self.setting.scale
        for place, dtype in enumerate(self.model.score_types):
            if dtype.kind == "f" and (dtype, dtype.metadata) != (scale.dtype, scale.dtype.metadata):
                (rows,) = ((predicted == place) & np.isfinite(top)).nonzero()
                own, way = top[rows], -math.inf if scale.exclusive else math.inf
                with np.errstate(over="ignore"):
                    halfway = own / 2 + next_stored(own, way, dtype).astype(own.dtype) / 2
                    rounds_back = stored_as(halfway, dtype) == own
                top[rows] = np.where(rounds_back, halfway, np.nextafter(halfway, own))
        return top

    def _dropped(self, place: int | None) -> DroppedRows | None:
        if (dropped := self.model.dropped) is None:
            return None
        assert dropped.ranks is not None
        is_scored = dropped.predicted >= 0
        rows: Array = np.flatnonzero((place is None) | ~is_scored | (dropped.predicted == place))
        return dropped_rows(
            (is_scored & (dropped.truth >= 0))[rows],
            is_scored[rows],
            (dropped.truth == dropped.predicted)[rows],
            self._top(dropped.ranks[:, rows], dropped.predicted[rows]),
            None,
            # Rows that are concentrated in a class count against a claim, as heavier ones do.
            dropped.sizes._replace(
                design=dropped.sizes.design.take(rows), are_heavier=self._dropped_are_uneven
            ),
            self.setting,
        )

    @lazy
    def _dropped_are_uneven(self) -> bool:
        return classes_are_concentrated(self.model)
