"""Cautions about the rows of two classes, whatever is computed from them."""

import math
from collections.abc import Iterator

import numpy as np

from cutline.analyses.shared.finding import Finding
from cutline.data.design import Design
from cutline.ranking.sample import Sample

FEW_ROWS = 30  # the intervals are checked by simulation from this many rows of each class
FEW_CLUSTERS = 20  # below this, Student's t widens an interval by more than a tenth


def certain_and_wrong(sample: Sample) -> int:
    """Positives that were given probability 0, and negatives that were given probability 1."""
    scale = sample.setting.scale
    lowest, highest = (1, 0) if scale.lower_is_positive else (0, 1)
    edges = [
        scale._replace(exclusive=exclusive).edges([score])[0][0]
        for score, exclusive in ((lowest, True), (highest, False))
    ]
    rows = sample.ranking.bins(np.unique(edges)).sums["rows"]
    return int(rows[0, 0] + rows[1, -1])


def about_rows(sample: Sample) -> Iterator[Finding]:
    setting, ranking = sample.setting, sample.ranking
    times = setting.repeats
    rows = [math.ceil(each / times) for each in ranking.class_rows]  # a case counts once
    for side, code in enumerate(("few_positives", "few_negatives")):
        if not rows[side]:
            yield Finding("one_class", {"label": setting.classes[1 - side]})
        elif rows[side] < FEW_ROWS:
            yield Finding(code, {"rows": rows[side], "label": setting.classes[side]})
        elif (
            worth := ranking.class_mass[side] ** 2 / ranking.class_square[side] / times
        ) < FEW_ROWS / 2:
            values = {"rows": rows[side], "worth": round(worth), "label": setting.classes[side]}
            yield Finding("uneven_weights", values)
    design = ranking.rows.design if ranking.rows else Design()
    # A slice within one period speaks of that period alone, so one period is not too few.
    for name, codes, fewest in (("clusters", design.clusters, 1), ("periods", design.periods, 2)):
        found = 0 if codes is None else int(np.count_nonzero(np.bincount(codes)))
        if fewest <= found < FEW_CLUSTERS:
            yield Finding(f"few_{name}", {name: found})
