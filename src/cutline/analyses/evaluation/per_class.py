"""Each class against the rest."""

from typing import Any

import numpy as np

from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.common.types import Array
from cutline.metrics.class_averages import REPORTED, class_rows
from cutline.metrics.matrix_formulas import Margins
from cutline.metrics.over_thresholds import roc_auc
from cutline.ranking.confusion import HEAVIEST, Tally
from cutline.ranking.memory.class_sample import ClassSample
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.curve_intervals import curve_estimate
from cutline.uncertainty.estimate import UNDEFINED


def report_rows(sample: ClassSample) -> list[dict[str, Any]]:
    return class_rows(
        sample.classes, Margins.of(sample.matrix).against_rest(), sample.matrix.sum(1)
    )


def class_records(card: ClassScorecard) -> list[dict[str, Any]]:
    """The report's row for each class, with its AUC and its intervals."""
    sample, places = card.sample, range(len(card.classes))
    rows, bounds = (
        report_rows(sample)[: len(places)],
        count_bounds(REPORTED, class_tally(card), sample.setting),
    )
    found = {metric.name: each.estimates() for metric, each in zip(REPORTED, bounds, strict=True)}
    if sample.ranks is not None:
        aucs = sample.each_class(lambda index: curve_estimate(roc_auc, sample.scored(index)))
        known = dict(zip(sample.class_mass.nonzero()[0].tolist(), aucs, strict=True))
        found["roc_auc"] = [known.get(index, UNDEFINED) for index in places]
    for index, row in enumerate(rows):
        row |= {"roc_auc": found["roc_auc"][index].value} if "roc_auc" in found else {}
        row["intervals"] = {name: each[index].to_dict() for name, each in found.items()}
    return rows


def class_tally(card: ClassScorecard) -> Tally:
    """Every class against the rest, along the last axis."""

    def cells(matrix: Array) -> Array:
        return np.array([*Margins.of(matrix).against_rest().to_dict().values()]).clip(0)

    sample, design = card.sample, card.sample.design
    if not design.is_independent:
        classes = range(len(sample.classes))
        return Tally.stack([card.against_rest(index).tally for index in classes])
    sums = {"mass": cells(sample.matrix)}
    if design.weights is not None:
        sums["square"] = cells(sample.squares)
    if (heaviest := sample.heaviest) is not None:
        first, second = np.sort(heaviest)[:-3:-1] if len(heaviest) > 1 else (0, 0)
        of_others = np.where(heaviest < first, first, second)
        sums[HEAVIEST] = np.array([heaviest, heaviest, of_others, of_others])
    return Tally(sums)
