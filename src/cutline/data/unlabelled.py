"""Rows that have no label and count all the same, made to pass the checks that every row does."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.row_error_phrases import ERRORS


def with_labels_filled(columns: Mapping[str, Column]) -> tuple[Mapping[str, Column], Array | None]:
    """The columns with some label in every row, and which rows had their own, unless all did."""
    labels = columns["label"]
    if (missing := labels.missing()) is None:
        return columns, None
    has_label = ~missing
    (labelled,) = has_label.nonzero()
    if not len(labelled):
        raise InputError(ERRORS.say("none_labelled", name=labels.name))
    own = labels.values[labelled]
    if own.dtype.kind == "f" and np.isin(own, (0, 1)).all():
        own = own.astype(np.int8)  # they were floats only to make room for NaN
    values = np.full(len(labels), own[0])
    values[labelled] = own
    return {**columns, "label": replace(labels, values=values, absent=None)}, has_label


def with_unknown_costs_filled(costs: Column, labels: Column) -> Column:
    """A cost such as a loss may be known only along with the label, and is read only then."""
    missing, unlabelled = costs.missing(), labels.missing()
    if missing is None or unlabelled is None or missing.all() or costs.values.ndim != 1:
        return costs
    values = costs.floats()
    values[missing & unlabelled] = values[missing.argmin()]
    return replace(costs, values=values, absent=None)
