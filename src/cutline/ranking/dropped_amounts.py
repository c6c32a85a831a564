"""The rows that were left out for a missing value, as far as they are known."""

from typing import TYPE_CHECKING, NamedTuple

from cutline.data.columns import Array

if TYPE_CHECKING:
    from cutline.ranking.sample import Sample

# Well above the usual 2.6, as amounts are skewed and a few of them often have a high mean.
_CHANCE_Z = 3.7


class DroppedRows(NamedTuple):
    """A missing weight is taken as the largest of the kept rows, and a missing count as one."""

    labelled: "Sample | None"  # with a label and a score, but no cost, say
    unlabelled: "Sample | None"  # with a score; all are held as negatives
    unscored_rows: Array  # of those with no score: the positives, the negatives, the unlabelled
    unscored_mass: Array
    are_heavier: bool = False  # in their known weights or costs, beyond chance


class Amounts(NamedTuple):
    """The finite values of a column of weights or costs, in the kept rows or the dropped ones."""

    rows: int
    mean: float
    variance: float
    low: float
    high: float


def are_heavier(dropped: Amounts, kept: Amounts) -> bool:
    """Whether the dropped rows' mean is further from zero than chance would put it."""
    if not dropped.rows:
        return False
    error = (kept.variance * (1 / dropped.rows + 1 / kept.rows)) ** 0.5
    return abs(dropped.mean) > abs(kept.mean) * (1 + 1e-9) + _CHANCE_Z * error
