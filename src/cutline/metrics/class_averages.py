"""Figures for each class, and their averages."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from cutline.common.types import Array
from cutline.metrics.at_threshold import f1, precision, recall
from cutline.metrics.definition import CountMetric
from cutline.metrics.matrix_formulas import Formula, Margins
from cutline.ranking.confusion import Confusion

REPORTED = (precision, recall, f1)
AVERAGES = ("macro", "micro", "weighted")


def averaged(metric: CountMetric, counts: Confusion, how: str) -> Any:
    """`counts` holds each class against the rest, along the first axis.

    A class in neither labels nor predictions is left out. Any other whose value is undefined
    counts as 0, so that never predicting a class cannot raise an average.
    """
    return _of_sums(metric, how, *(each.sum(0) for each in _terms(metric, counts, how)))


def average_formula(metric: CountMetric, how: str) -> Formula:
    return Formula(partial(_terms_of_margins, metric, how), partial(_of_sums, metric, how))


def _terms_of_margins(metric: CountMetric, how: str, margins: Margins) -> tuple[Any, ...]:
    return _terms(metric, margins.against_rest(), how)


def _terms(metric: CountMetric, counts: Confusion, how: str) -> tuple[Any, ...]:
    present = np.real(counts.positives + counts.flagged) > 1e-15 * np.real(counts.total)
    if how == "micro":
        return tuple(cell * present for cell in counts.to_dict().values())
    values = metric(counts)
    weights = average_weights(counts, present, how)
    counted = present & ~np.isnan(values) & (weights != 0)
    return np.where(counted, values, 0) * weights, weights


def _of_sums(metric: CountMetric, how: str, *sums: Any) -> Any:
    return metric(Confusion(*sums)) if how == "micro" else sums[0] / sums[1]


def average_weights(counts: Confusion, present: Array, how: str) -> Any:
    """Besides the averages' own names, `how` may be "occurring": macro, over the true classes."""
    if how == "occurring":
        return present & (np.real(counts.positives) > 1e-12 * np.real(counts.total))
    return counts.positives * present if how == "weighted" else present


def class_rows(labels: Sequence[Any], counts: Confusion, support: Array) -> list[dict[str, Any]]:
    """The rows of `classification_report`: each class, then the two averages."""
    columns = {metric.name: metric(counts).tolist() for metric in REPORTED}
    rows = [
        {"class": label, **{name: column[row] for name, column in columns.items()}, "support": size}
        for row, (label, size) in enumerate(zip(labels, support.tolist(), strict=True))
    ]
    for how in ("macro", "weighted"):
        values = {metric.name: float(averaged(metric, counts, how)) for metric in REPORTED}
        rows.append({"class": f"{how} avg", **values, "support": support.sum().item()})
    return rows


def both_classes(counts: Confusion) -> Confusion:
    """The negative class, then the positive, each against the other."""
    cells = np.array([*counts.to_dict().values()], float)
    return Confusion(*np.column_stack([cells[::-1], cells]))
