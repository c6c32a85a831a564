"""Which rows of a model's input column are unlike those that it was trained on."""

from typing import NamedTuple

from cutline.common.types import Array

MISSING, UNLEARNT = "input_missing", "input_unlearnt"


class InputFault(NamedTuple):
    """One way in which one column can be of no use to the model."""

    code: str  # MISSING, or UNLEARNT, which is judged among the rows that have a value
    column: str
    usual: float  # its share in training
    # The rows that have it, and those that do not: (2, rows) marks, or (2, periods) counts.
    rows: Array
