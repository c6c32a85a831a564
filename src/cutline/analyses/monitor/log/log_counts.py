"""A log of scored rows as sums by period, slice, bin and outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from cutline.analyses.evaluation.recalling import Recalled
from cutline.common.lazy import lazy
from cutline.common.types import Array, PathLike
from cutline.rules.reference.model_inputs import InputFault
from cutline.rules.reference.reference import Reference
from cutline.rules.rule import Rule

EVERY_CLASS = -1  # in place of one class's column, where all of a row's scores are far
POSITIVE, NEGATIVE, UNLABELLED = range(3)  # with classes, a right prediction is POSITIVE
OUTCOMES = 3
COST_SUMS = ("cost", "cost_square", "costed")


class Periods(NamedTuple):
    """Every period from the first row's to the last's, in order, those with no rows too."""

    keys: list[str] | list[int]  # such as "2026-W07", or the column's own numbers
    period: str | None  # "day", "week", "month", "quarter" or "year". None for numbers.
    starts: Array  # each one's first day, counted from 1970, or its number
    # The shares of the first and the last period that the rows' times reach over. A share well
    # under 1 means that it is incomplete. None where the times cannot tell: for numbers, and for
    # dates that each stand for a whole period.
    first_covered: float | None = None
    last_covered: float | None = None


class PeriodSums(NamedTuple):
    """Each has the shape (outcomes, periods, bins), with the bins of the `Reference`.

    So `rows.sum(0)` is all rows, `rows[:UNLABELLED]` the labelled ones by class, and
    `rows[..., reference.actions == FLAG]` the flagged. With labels, take one stream's bins.
    """

    rows: Array  # with `counts`, the rows that they stand for
    mass: Array  # the sum of weights w
    square: Array  # of w^2. With no weights, these three are equal.
    # Of w p and of w^2 p (1 - p), where p is the probability that the score gives to the positive
    # class, clipped to [0, 1]. None unless the reference's scores are probabilities.
    chance: Array | None
    variance: Array | None
    # (2, outcomes, periods, bins): the sum of w c, where c is what a row costs under its action if
    # it is positive [0], or negative [1]. So what the labelled rows did cost is
    # cost[0, POSITIVE] + cost[1, NEGATIVE]. All three are None where there are no costs.
    cost: Array | None
    cost_square: Array | None  # of w^2 c^2
    costed: Array | None  # of w, over the rows whose c is known. The others add nothing to `cost`.
    # Those of `rows` whose score `is_far` from the reference. None if there are none.
    far: Array | None
    # (periods, 1), or (periods, labels): the rows that the rule cannot decide, as they have no
    # score or, for expected cost, no probability or cost. They are in no bin.
    missing: Array


class Entries(NamedTuple):
    """The occupied cells alone, as periods x slices x bins may be too many to lay out."""

    slices: Array
    periods: Array
    bins: Array  # one past the reference's last is the first column of `missing`, and so on
    outcomes: Array
    # By their names in `PeriodSums`. Each of `COST_SUMS` has the shape (2, entries).
    sums: Mapping[str, Array]


class ScoreSample(NamedTuple):
    """Some of the scores themselves, drawn evenly from all rows."""

    slices: Array
    starts: Array  # of their periods, as in `Periods`
    streams: Array  # with classes, the one whose column it is from, or EVERY_CLASS
    scores: Array
    rows: Array  # how many each stands for


@dataclass(frozen=True, eq=False)
class LogCounts:
    rule: Rule  # for a model of several classes, one that answers every row
    reference: Reference  # where there is none, its `size` is 0 and each zone is one bin
    periods: Periods
    slices: Sequence[
        Mapping[str, Any]
    ]  # each one's key, as in `Grouping.keys`. Empty with no `by`.
    entries: Entries
    has_labels: bool  # a column of them was read, though it may be empty
    is_weighted: bool
    # The lowest and highest that a row's cost could be, over all rows, classes and actions.
    cost_range: tuple[float, float] | None
    score_range: tuple[float, float] | None  # None if no row has a score
    recalled: Recalled  # the options that came from the rule, and those that the log lacks
    columns: Mapping[str, str]  # the names of the columns that were read, by role
    absent_labels: Sequence[str] = ()  # the label columns that were looked for, and not found
    sample: ScoreSample | None = None  # only where the scores are unlike the reference
    name: str | None = None  # the source's
    paths: tuple[PathLike, ...] = ()  # the files that were read, which no output may replace
    dropped: int = 0  # rows left out by `drop_missing`, for having no time, weight or count
    outside: int = 0  # rows left out by the filter that the rule remembers
    reference_where: Sequence[str] = ()  # the conditions that a reference table was read under
    step: float | None = None  # that the scores are rounded to, in any of the periods
    strays: int = 0  # rows left out for a time far from all others
    inputs: Sequence[InputFault] = ()  # by period, where a model scored the rows

    @lazy
    def whole(self) -> PeriodSums:
        """Of all slices together."""
        return self._laid_out(slice(None))

    def of_slice(self, place: int) -> PeriodSums:
        """Laid out anew at each call, so that many slices need not be held at once."""
        return self._laid_out(self.entries.slices == place)

    def _laid_out(self, which: Array | slice) -> PeriodSums:
        entries, bins = self.entries, len(self.reference)
        outputs = len(self.rule.cuts) if self.rule.kind == "labels" else 1
        shape = OUTCOMES, len(self.periods.keys), bins + outputs
        places = entries.outcomes[which], entries.periods[which], entries.bins[which]
        cells = np.ravel_multi_index(places, shape)

        def summed(amounts: Array) -> Array:
            if amounts.ndim > 1:
                return np.array([summed(each) for each in amounts])
            return np.bincount(cells, amounts[which], int(np.prod(shape))).reshape(shape)

        sums = {name: summed(each) for name, each in entries.sums.items()}
        rows = sums["rows"].astype(np.int64)
        found: dict[str, Any] = dict.fromkeys(PeriodSums._fields)
        found |= dict.fromkeys(("mass", "square"), sums["rows"][..., :bins])
        found |= {name: each[..., :bins] for name, each in sums.items()}
        return PeriodSums(**found | {"rows": rows[..., :bins], "missing": rows[..., bins:].sum(0)})
