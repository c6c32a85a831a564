"""The steps that follow reading, for a log's rows and for an engine's groups of them alike."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from cutline.analyses.monitor.log.log_amounts import constant_costs, cost_sums, review_cost
from cutline.analyses.monitor.log.log_counts import (
    COST_SUMS,
    OUTCOMES,
    Entries,
    LogCounts,
    Periods,
    ScoreSample,
)
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.monitor.log.log_periods import periods_of
from cutline.analyses.monitor.log.log_plan import TIME, LogPlan
from cutline.analyses.monitor.log.stray_times import remote_rows
from cutline.common.errors import InputError
from cutline.common.parallel import in_blocks
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.grouping import RowGrouping
from cutline.data.options import COST_OPTIONS
from cutline.data.roles import SLICE_ROLE
from cutline.data.validation import SIZE_ROLES, InputValidator, no_rows
from cutline.ranking.confusion import PASS
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.score_rounding import step_of

SIZE, OUTSIDE, BLANK = "size", "outside", "blank"  # roles of columns that a reader may add
_CHECKED = {TIME: "time:log", **{role: role for role in SIZE_ROLES}}  # one period is no fault
_CARRIED = f"{SLICE_ROLE}:"  # the checks pass these along, whatever they lack
_BLOCK = 1 << 19
_MOST_CELLS = 20_000_000  # periods times bins: each sum of `PeriodSums` then takes 500 MB

# For a block of rows: their bins, their outcomes, and what they add to each sum.
Located = Callable[[slice], tuple[Array, Array | int, Mapping[str, Any]]]


class _LogValidator(InputValidator):
    def faulty_rows(self, role: str, fault: str, faulty: Array) -> tuple[int, str | None]:
        if (sizes := self.kept.get(_CARRIED + SIZE)) is None:
            return super().faulty_rows(role, fault, faulty)
        return int(sizes.values[faulty].sum()), None


class LogCells:
    """`columns` are the rows that count, by role. `add` sums them into cells."""

    def __init__(self, plan: LogPlan, reference: Reference, columns: Mapping[str, Column]) -> None:
        self.plan, self.reference, self.columns = plan, reference, columns
        self._added: list[tuple[list[Array], dict[str, Array]]] = []
        self._check_lengths()
        self._leave_out(BLANK)
        self.outside = self._leave_out(OUTSIDE)
        self.dropped = self._check()
        self.strays = self._leave_out_strays() if TIME in self.columns else 0
        self.size = len(self.columns["score:0"])
        self.periods, self._places = Periods([0], None, np.zeros(1, int)), np.zeros(1, np.int16)
        if TIME in self.columns:
            ends = [self.columns.get(role) for role in ("earliest", "latest")]
            extremes = (ends[0].bounds[0], ends[1].bounds[1]) if ends[0] and ends[1] else None
            self.periods, self._places = periods_of(self.columns[TIME], plan, extremes)
        self._places = np.broadcast_to(self._places, self.size)
        if len(self.periods.keys) * len(reference) > _MOST_CELLS:
            raise InputError(LOG_ERRORS.say("many_cells", periods=len(self.periods.keys)))
        self._grouping = None
        if plan.slicings:
            counts, keys = (
                self.columns.get("count"),
                map(self.columns.__getitem__, plan.roles(SLICE_ROLE)),
            )
            self._grouping = RowGrouping(
                plan.slicings, list(keys), counts.values if counts else None
            )

    def _check_lengths(self) -> None:
        placeholder = self._placeholder()
        unequal = {_CARRIED + r: c for r, c in self.columns.items() if len(c) != len(placeholder)}
        if unequal:
            InputValidator({"label": placeholder, **unequal}, self.plan.options)

    def _placeholder(self) -> Column:
        """The checks need labels with no gap."""
        first = self.columns["score:0"]
        return Column(first.name, np.broadcast_to(False, len(first)))

    def _leave_out(self, role: str) -> int:
        if role not in self.columns or not (marked := self.columns[role].values).any():
            return 0
        if marked.all():
            if role == BLANK:
                raise no_rows()
            raise InputError(
                LOG_ERRORS.say("all_outside", conditions=self.plan.recalled.used["where"])
            )
        sizes, kept = self.columns.get(SIZE), np.flatnonzero(~marked)
        self.columns = {name: each.take(kept) for name, each in self.columns.items()}
        return int(np.count_nonzero(marked) if sizes is None else sizes.values[marked].sum())

    @property
    def sizes(self) -> Array:
        """How many of the log's rows each of these stands for."""
        if "sum_rows" in self.columns:  # an engine's groups, of a row for each label
            return self.columns["sum_rows"].floats() / self.plan.outputs
        counts = self.columns.get("count")
        return (
            np.broadcast_to(1.0, len(self.columns["score:0"])) if counts is None else counts.values
        )

    def _leave_out_strays(self) -> int:
        sizes = self.sizes
        if (is_remote := remote_rows(self.columns[TIME], sizes)) is None:
            return 0
        kept = np.flatnonzero(~is_remote)
        self.columns = {name: each.take(kept) for name, each in self.columns.items()}
        return round(float(sizes[is_remote].sum()))

    def by_period(self, marks: Array) -> Array:
        """The rows that are marked."""
        return np.bincount(self._places, marks * self.sizes, len(self.periods.keys))

    def _check(self) -> int:
        """And count the rows that are dropped."""
        named = {role: _CHECKED.get(role, _CARRIED + role) for role in self.columns}
        given = {"label": self._placeholder()} | {named[r]: c for r, c in self.columns.items()}
        checked = _LogValidator(given, self.plan.options)
        self.columns = {role: checked.kept[name] for role, name in named.items()}
        if not checked.dropped:
            return 0
        sizes = checked.dropped.get(_CARRIED + SIZE)
        return len(checked.dropped["label"]) if sizes is None else int(sizes.values.sum())

    def add(self, located: Located, bins: Array) -> None:
        """`bins` has the reference's bin for each of those that `located` gives."""
        grouping = self._grouping
        shape = len(grouping.keys) if grouping else 1, len(self.periods.keys), len(bins), OUTCOMES

        def of_block(block: slice) -> tuple[Array, dict[str, Array]]:
            own, outcomes, amounts = located(block)
            cells = self._places[block].astype(np.intp)
            if grouping:
                cells += np.multiply(grouping.codes[block], shape[1], dtype=np.intp)
            cells *= shape[2]
            cells += own
            cells *= OUTCOMES
            cells += outcomes
            return _summed(cells, {"rows": None, **amounts}, math.prod(shape))

        parts = in_blocks(of_block, self.size, _BLOCK)
        cells, sums = parts[0]
        if len(parts) > 1:
            every = {name: np.concatenate([each[name] for _, each in parts]) for name in sums}
            cells, sums = _summed(
                np.concatenate([each for each, _ in parts]), every, math.prod(shape)
            )
        slices, periods, own, outcomes = np.unravel_index(cells, shape)
        self._added.append(([slices, periods, bins[own], outcomes], sums))

    def step(self, scores: Sequence[Column], stride: int = 1) -> float | None:
        """That these columns are rounded to, judged from every `stride`th row."""
        rows = np.arange(0, self.size, stride)
        values = np.concatenate([each.take(rows).floats() for each in scores])
        return step_of(values, np.tile(self._places[rows], len(scores)))

    def counts(self, extremes: Mapping[str, Sequence[float]], step: float | None) -> LogCounts:
        """`extremes` has the lowest and highest finite values of "score", and of each cost."""
        plan, costs = self.plan, constant_costs(self.plan)
        places = [np.concatenate(each) for each in zip(*(p for p, _ in self._added), strict=True)]
        sums = {n: np.concatenate([s[n] for _, s in self._added]) for n in self._added[0][1]}
        if "far" in sums and not sums["far"].any():
            del sums["far"]
        cost_range = None
        if costs is not None:
            if "cost_0" not in sums:
                actions = np.r_[self.reference.actions, [PASS] * plan.outputs][places[2]]
                sizes = (sums.get(name, sums["rows"]) for name in ("mass", "square"))
                sums |= cost_sums(np.where, costs, review_cost(plan), actions, *sizes)
            sums |= {n: np.array([sums.pop(f"{n}_{side}") for side in (0, 1)]) for n in COST_SUMS}
            tp, fp, fn, tn = (
                extremes.get(r) or [c] for r, c in zip(COST_OPTIONS, costs, strict=True)
            )
            amounts = [*tp, *fp, *fn, *tn, *(each + review_cost(plan) for each in (*tp, *tn))]
            cost_range = min(amounts), max(amounts)
        scores = extremes["score"]
        return LogCounts(
            plan.rule,
            self.reference,
            self.periods,
            self._grouping.keys if self._grouping else [],
            Entries(places[0], places[1], places[2], places[3], sums),
            has_labels=bool(plan.roles("label")),
            is_weighted="weight" in plan.wanted,
            cost_range=cost_range,
            score_range=(min(scores), max(scores)) if scores else None,
            recalled=plan.recalled,
            columns={r: name for r, (name, _) in plan.wanted.items() if isinstance(name, str)},
            absent_labels=plan.absent_labels,
            dropped=self.dropped,
            outside=self.outside,
            step=step,
            strays=self.strays,
        )

    def sample(self, rows: Array, streams: Array, scores: Array, sizes: Array) -> ScoreSample:
        """Each of the others has a value for each of `rows`."""
        slices = self._grouping.codes[rows] if self._grouping else np.zeros(len(rows), int)
        drawn = slices, self.periods.starts[self._places[rows]], streams, scores, sizes
        return ScoreSample._make(each[~np.isnan(scores)] for each in drawn)


def _summed(cells: Array, amounts: Mapping[str, Any], size: int) -> tuple[Array, dict[str, Array]]:
    """The occupied cells, and each amount's sum in them. An amount of None is one."""
    if size > 2 * len(cells):
        found, codes = dense_codes(cells)
        return found, {name: np.bincount(codes, each) for name, each in amounts.items()}
    sums = {name: np.bincount(cells, each, size) for name, each in amounts.items()}
    (found,) = sums["rows"].nonzero()
    return found, {name: each[found] for name, each in sums.items()}


def finite_extremes(columns: Sequence[Column]) -> list[float]:
    found: list[float] = []
    for column in columns:
        ends = list(map(float, column.bounds))
        if column.absent is not None or not all(map(math.isfinite, ends)):
            values = column.values[column.known() & np.isfinite(column.values)]
            ends = [float(values.min()), float(values.max())] if len(values) else []
        found += ends
    return found
