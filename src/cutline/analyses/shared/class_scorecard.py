"""More than two classes: any metric's value and interval."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, cast

import numpy as np

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.grouping import Grouping
from cutline.metrics.class_catalogue import find_class_metric, names_that_apply
from cutline.metrics.class_metrics import ClassMetric
from cutline.metrics.definition import Metric
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.policy import HardPredictions
from cutline.ranking.setting import Setting
from cutline.uncertainty.class_intervals import class_estimates, extreme_slopes
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.dropped_bounds import classes_are_concentrated
from cutline.uncertainty.estimate import Estimate


class ClassScorecard(Scorecard):
    def __init__(self, sample: ClassSample) -> None:
        self.sample, self.setting, self.classes = sample, sample.setting, sample.classes

    def __reduce__(self) -> tuple[object, ...]:
        return ClassScorecard, (self.sample,)  # its metrics hold functions

    def with_setting(self, setting: Setting) -> Self:
        return type(self)(replace(self.sample, setting=setting))

    def parts(self, grouping: Grouping) -> list[Self]:
        return list(map(type(self), self.sample.parts(grouping)))

    def against_rest(self, index: int) -> BinaryScorecard:
        return BinaryScorecard(self.sample.against_rest(index), HardPredictions())

    @property
    def rows(self) -> int:
        return self._labelled + self.setting.unlabelled

    @property
    def _labelled(self) -> int:
        counts = self.sample.design.counts
        return len(self.sample.truth) if counts is None else int(counts.sum())

    @property
    def matrix(self) -> Array:
        return self.sample.matrix

    def counts(self) -> dict[str, Any]:
        return {"rows": self.rows, **self.labelled(), "confusion": self.matrix.tolist()}

    @lazy
    def metrics(self) -> list[Metric]:
        return list(map(self.find_metric, names_that_apply(self.sample)))

    def find_metric(self, name: str) -> Metric:
        return find_class_metric(name, self.sample)

    def value(self, metric: Metric) -> float:
        return cast(ClassMetric, metric).value(self.sample)

    def estimates(
        self, metrics: Sequence[Metric], method: str | None = None, resamples: int = DRAWS
    ) -> dict[str, Estimate]:
        if method is not None or resamples != DRAWS:
            raise InputError(SCORECARD_ERRORS.say("classes_have_one_method"))
        return class_estimates(cast(Sequence[ClassMetric], metrics), self.sample)

    @lazy
    def baselines(self) -> dict[str, float]:
        return {"accuracy": float(self.matrix.sum(1).max() / self.matrix.sum())}

    @lazy
    def dropped_rows_differ(self) -> bool:
        return classes_are_concentrated(self.sample)

    def dropped_reach(self, metric: Metric) -> tuple[float, float]:
        dropped, ends = self.sample.dropped, []
        if dropped is None:
            return 0.0, 0.0
        lowest, highest = extreme_slopes(cast(ClassMetric, metric), self.sample)
        mass = dropped.matrix(len(lowest), dropped.sizes.design.mass)
        for slopes in (-lowest, highest):
            # An unknown class is taken as the one that moves the figure most.
            slopes = np.vstack([slopes, slopes.max(0)])
            slopes = np.column_stack([slopes, slopes.max(1)])
            ends.append(max(float((slopes * mass).sum()), 0))
        return ends[0], ends[1]
