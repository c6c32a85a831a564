"""Each class against the rest."""

from typing import Any

import numpy as np

from cutline.analyses.shared.scorecard import Scorecard
from cutline.data.columns import Array
from cutline.metrics.class_averages import REPORTED, class_rows
from cutline.metrics.matrix_formulas import Margins
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.confusion import HEAVIEST, Tally
from cutline.ranking.memory.class_sample import ClassSample
from cutline.uncertainty.count_intervals import count_bounds


def report_rows(sample: ClassSample) -> list[dict[str, Any]]:
    return class_rows(
        sample.classes, Margins.of(sample.matrix).against_rest(), sample.matrix.sum(1)
    )


def class_records(sample: ClassSample) -> list[dict[str, Any]]:
    """The report's row for each class, with its AUC and its intervals."""
    rows = report_rows(sample)[: len(sample.classes)]
    bounds = [each.estimates() for each in count_bounds(REPORTED, _tally(sample), sample.setting)]
    for index, row in enumerate(rows):
        found = {metric.name: each[index] for metric, each in zip(REPORTED, bounds, strict=True)}
        if sample.ranks is not None:
            found |= Scorecard(sample.scored(index), None).estimates([roc_auc])
            row["roc_auc"] = found["roc_auc"].value
        row["intervals"] = {name: each.record() for name, each in found.items()}
    return rows


def _tally(sample: ClassSample) -> Tally:
    def cells(matrix: Array) -> Array:
        return np.array([*Margins.of(matrix).against_rest().to_dict().values()]).clip(0)

    design = sample.design
    if not design.is_independent:
        classes = range(len(sample.classes))
        return Tally.stack([Scorecard(sample.against_rest(index), None).tally for index in classes])
    sums = {"mass": cells(sample.matrix)}
    if design.weights is not None:
        sums["square"] = cells(sample.squares)
    if (heaviest := sample.heaviest) is not None:
        first, second = np.sort(heaviest)[:-3:-1] if len(heaviest) > 1 else (0, 0)
        of_others = np.where(heaviest < first, first, second)
        sums[HEAVIEST] = np.array([heaviest, heaviest, of_others, of_others])
    return Tally(sums)
