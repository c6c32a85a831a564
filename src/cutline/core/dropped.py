"""The rows that were left out for a missing value, as far as they are known."""

from typing import TYPE_CHECKING, NamedTuple

from cutline.core.columns import Array

if TYPE_CHECKING:
    from cutline.core.sample import Sample


class DroppedRows(NamedTuple):
    """A missing weight is taken as the largest of the kept rows, and a missing count as one."""

    labelled: "Sample | None"  # with a label and a score, but no cost, say
    unlabelled: "Sample | None"  # with a score; all are held as negatives
    unscored_rows: Array  # of those with no score: the positives, the negatives, the unlabelled
    unscored_mass: Array
