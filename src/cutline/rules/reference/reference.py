"""What the scores and outcomes were like when a rule was chosen, as sums over a few bins.

Each bin holds the rows of one stream that get one action and whose scores lie in one range. The
bins of all streams are laid end to end, so the rule's class-by-action counts are sums over bins.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cutline.common.lazy import lazy
from cutline.common.types import Array, Number


class Stream(NamedTuple):
    """The rows that one of the rule's cuts decides. They are in the order of `Decider.cuts`.

    | Rule | Streams | A row is in |
    | --- | --- | --- |
    | Binary | Each group that has a cut of its own, and last all other rows | One |
    | Classes | Each predicted class. It scores its top score, and is positive if right | One |
    | Labels | Each label | Every one |
    """

    bins: slice  # its place in the arrays
    threshold: Number  # those that its actions came from
    review_threshold: Number | None = None


class Histogram(NamedTuple):
    """The scores of all streams together, from the least positive to the most."""

    edges: Array  # (bins - 1,)
    rows: Array  # (bins,): as they were sampled, with no weights
    mass: Array  # (bins,)
    positives: Array  # (bins,): the part of the mass that is known to be positive


class PeriodVariation(NamedTuple):
    """How much the periods of `time` differed beyond chance. For labels, each is their mean."""

    periods: int
    period: str | None  # "day", "week" and so on, or None for a column of numbers
    psi: float  # between one period and all of them, on average, less what chance gives
    load: float  # the standard deviation of the log-odds that a row is not passed (or not answered)
    outcome: float  # that of the log-odds that a row is positive, given its bin
    persistence: float  # the correlation of neighbouring periods' departures, from 0 to 1


@dataclass(frozen=True, eq=False, repr=False)
class Reference:
    """Arrays have the shape (bins,), or (2, bins) for the positives and the negatives.

    A stream's bins run through the zones PASS, REVIEW and FLAG, and within each from the least
    positive scores to the most. Every zone that the rule has is given a bin, even if no row fell in
    it. With classes, FLAG is an answer and there is no PASS. Figures are rounded.
    """

    streams: tuple[Stream, ...]
    actions: Array  # FLAG, PASS or REVIEW
    # The score at which a bin begins, compared as the rule's thresholds are. It is NaN for the
    # first bin of a zone, which begins wherever the zone does.
    edges: Array
    # The rows' total weight under the design: weights, counts and the prevalence of real use.
    mass: Array
    # The effective rows behind `mass`, which varies as mass^2 / rows. `design_effect` is in it.
    rows: Array
    # (2, bins). It adds up to `mass`, but is zero for both classes in a bin with no labelled row.
    class_mass: Array
    # (2, bins): the effective labelled rows behind `class_mass`, with `design_effect` in it too.
    class_rows: Array
    # The mean probability that the scores give to the positive class. None unless `is_probability`.
    chance: Array | None
    # (2, bins): the mean cost of a row under the bin's action, a review's included. None if the
    # rule was chosen with no costs.
    cost: Array | None
    overall: Histogram
    score_range: tuple[float, float]  # rounded outward
    is_probability: bool  # every score lay in [0, 1]
    size: int  # the rows that it was made from
    # What clusters and time multiply variances by, with the allowance for having few of them.
    design_effect: float = 1.0
    prevalence: float | None = None  # where the classes were reweighted to a stated one
    variation: PeriodVariation | None = None

    def __len__(self) -> int:
        return len(self.actions)

    def __repr__(self) -> str:
        return f"Reference(rows={self.size}, streams={len(self.streams)}, bins={len(self)})"

    @property
    def has_labels(self) -> bool:
        return bool(self.class_mass.any())

    def only(self, is_kept: Array) -> "Reference":
        """With no rows in the other bins."""
        names = ("mass", "rows", "class_mass", "class_rows")
        return replace(self, **{name: getattr(self, name) * is_kept for name in names})

    @lazy
    def stream_of_bin(self) -> Array:
        sizes = [each.bins.stop - each.bins.start for each in self.streams]
        return np.repeat(np.arange(len(sizes)), sizes)
