"""The parts of a log that are watched: all rows, each group, label or class, and each slice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.analyses.abstention.class_rule import is_by_class
from cutline.analyses.check.claims import is_idle
from cutline.analyses.monitor.log.log_counts import OUTCOMES, PeriodSums
from cutline.analyses.monitor.parts.watched_log import WatchedLog
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.columns import fold
from cutline.metrics.at_threshold import cost
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.label_metrics import find_average_or_plain
from cutline.ranking.confusion import FLAG, PASS, REVIEW
from cutline.ranking.zones import View
from cutline.rules.cuts import Cut
from cutline.rules.demands import is_shared
from cutline.rules.reference.reference import Reference
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.rules.rule import Rule
from cutline.text.names import flagged_at_infinity

ZONES = (FLAG, PASS, REVIEW)
_ROUNDING = 1e-6
SURELY_SOME = 7  # expected rows, which are all absent once in a thousand times


@dataclass(frozen=True, eq=False)
class Part:
    log: WatchedLog
    among: PeriodSums  # all bins of its rows, or of its slice
    stream: int | None = None  # None for all of them together
    slice_key: Mapping[str, Any] | None = None

    @property
    def reference(self) -> Reference:
        return self.log.reference

    @property
    def is_whole(self) -> bool:
        return self.stream is None and self.slice_key is None

    @property
    def has_reference(self) -> bool:
        return bool(self.reference.mass[self.bins].any())

    @property
    def cut(self) -> Cut | None:
        cuts = self.log.rule.cuts
        return cuts[self.stream] if self.stream is not None and self.stream < len(cuts) else None

    @property
    def where(self) -> dict[str, Any]:
        """Empty for the whole. `pooled` stands for the groups that have no cut of their own."""
        rule, found = self.log.rule, dict[str, Any]()
        if self.cut is not None and rule.per is not None:
            found["slice"] = {rule.per: self.cut.name}
        elif self.cut is not None:
            found["label" if rule.kind == "labels" else "class"] = self.cut.name
        elif self.stream is not None:
            found["pooled"] = rule.per
        return found if self.slice_key is None else found | {"slice": dict(self.slice_key)}

    @property
    def bins(self) -> slice:
        return slice(None) if self.stream is None else self.reference.streams[self.stream].bins

    @lazy
    def sums(self) -> PeriodSums:
        *binned, missing = self.among
        if self.stream is not None:
            is_own = self.log.rule.kind == "labels"
            missing = missing[:, [self.stream]] if is_own else missing[:, :0]
        parts: list[Any] = [None if each is None else each[..., self.bins] for each in binned]
        return PeriodSums._make([*parts, missing])

    @lazy
    def actions(self) -> Array:
        return self.reference.actions[self.bins]

    @lazy
    def zones(self) -> list[int]:
        """Those that the rule has."""
        return [zone for zone in ZONES if (self.actions == zone).any()]

    def by_zone(self, binned: Array) -> Array:
        """Sums over bins, of shape (..., bins), as sums over zones: (..., 3)."""
        summed: Array = binned @ self._zone_of_bin
        return summed

    def rows_by_slice(self, zone: int, periods: int) -> Array:
        """A zone's, in so many first periods: (outcomes, slices)."""
        entries, slices = self.log.entries, len(self.log.slices)
        bins = np.arange(len(self.reference))[self.bins][self.actions == zone]
        is_own = np.isin(entries.bins, bins) & (entries.periods < periods)
        cells = entries.outcomes[is_own] * slices + entries.slices[is_own]
        return np.bincount(cells, entries.sums["rows"][is_own], OUTCOMES * slices).reshape(
            -1, slices
        )

    @lazy
    def _zone_of_bin(self) -> Array:
        return np.equal.outer(self.actions, ZONES).astype(float)

    @lazy
    def mass(self) -> Array:
        """Of all scored rows, labelled or not: (periods, bins)."""
        summed: Array = self.sums.mass.sum(0)
        return summed

    @lazy
    def square(self) -> Array:
        summed: Array = self.sums.square.sum(0)
        return summed

    @lazy
    def has_rows(self) -> Array:
        found: Array = self.mass.sum(1) > 0
        return found

    @lazy
    def gone_after(self) -> int | None:
        """Its last period with a score, if it has surely had none since."""
        return self.last_of(self.sums.rows.sum((0, 2)))

    def last_of(self, own: Array) -> int | None:
        """The last period with any of these rows, if their absence since is more than chance."""
        every = self.log.period_rows
        if self.is_whole or not own.any():
            return None
        last = int(own.nonzero()[0][-1])
        expected = own.sum() / every[: last + 1].sum() * every[last + 1 :].sum()
        return last if expected >= SURELY_SOME else None

    @lazy
    def usual_weight(self) -> float:
        return float(self.square.sum() / self.mass.sum()) if self.has_rows.any() else 1.0

    @lazy
    def costs(self) -> tuple[Array, Array]:
        """By class and zone: the mean cost of the log's rows, and its relative variance."""
        sums = (self.sums.cost, self.sums.cost_square, self.sums.costed)
        total, squares, costed = (self.by_zone(np.sum(each, (1, 2))) for each in sums)  # type: ignore[arg-type]
        with np.errstate(all="ignore"):
            spreads = np.nan_to_num(squares * costed / (self.usual_weight * total**2) - 1, posinf=0)
            return np.nan_to_num(total / costed), np.where(spreads > _ROUNDING, spreads, 0)

    @lazy
    def reference_sums(self) -> tuple[Array, Array]:
        """The reference's mass and squared weights, by bin."""
        return _with_squares(self.reference.mass[self.bins], self.reference.rows[self.bins])

    @lazy
    def reference_classes(self) -> tuple[Array, Array]:
        """As `reference_sums`, for the positives and the negatives: (2, bins)."""
        reference = self.reference
        return _with_squares(reference.class_mass[:, self.bins], reference.class_rows[:, self.bins])

    @lazy
    def known_zones(self) -> list[int]:
        """Those in which the reference's labels reach all of its rows, or nearly."""
        labelled = self.by_zone(self.reference_classes[0].sum(0))
        total = self.by_zone(self.reference_sums[0])
        has_any = labelled.any()
        return [zone for zone in self.zones if has_any and labelled[zone] >= 0.9 * total[zone]]


def _with_squares(mass: Array, rows: Array) -> tuple[Array, Array]:
    return mass, mass**2 / np.where(rows > 0, rows, np.inf)


def stream_parts(log: WatchedLog) -> list[Part]:
    streams = len(log.reference.streams)
    is_split = streams > 1 or log.rule.kind == "labels"
    return [Part(log, log.whole, stream) for stream in range(streams * is_split)]


def slice_count(log: WatchedLog) -> int:
    """How many parts `slice_parts` gives."""
    per = log.rule.per
    if per is not None and log.slices and [*map(fold, log.slices[0])] == [fold(per)]:
        return len(_without_cuts(log))
    return len(log.slices) * (len(log.reference.streams) if log.rule.kind == "labels" else 1)


def _without_cuts(log: WatchedLog) -> list[int]:
    """Of slices that are the rule's own groups, those which are not watched as streams."""
    values = (next(iter(key.values())) for key in log.slices)
    return [place for place, value in enumerate(values) if log.rule.cut_for(value) is None]


def slice_parts(log: WatchedLog) -> Iterator[Part]:
    """One at a time, as each is as large as the whole."""
    is_all = slice_count(log) >= len(log.slices)
    streams = range(len(log.reference.streams)) if log.rule.kind == "labels" else [None]
    for place in range(len(log.slices)) if is_all else _without_cuts(log):
        sums = log.of_slice(place)
        for stream in streams:
            yield Part(log, sums, stream, log.slices[place])


def rule_requirements(rule: Rule) -> tuple[Requirement, ...]:
    find = find_average_or_plain if rule.kind == "labels" else find_metric
    return parse_requirements(rule.requirements, find)


def binds(requirement: Requirement, part: Part) -> bool:
    """Whether the rule promised this of these rows, and the log's counts can show it."""
    rule, cut, metric = part.log.rule, part.cut, requirement.metric
    if part.slice_key is not None or not can_watch(requirement, part.log):
        return False
    if part.stream is None:
        return rule.kind != "labels" and not part.log.narrowed_by
    if cut is None or (part.log.narrowed_by and not part.has_rows.any()):
        return False
    flags_nothing = flagged_at_infinity(cut.threshold, rule.comparison) == "none"
    if rule.kind == "labels":
        return not flags_nothing
    if rule.kind == "classes":
        return is_by_class(rule) and not flags_nothing and not is_shared(requirement)
    return not (metric is cost or is_shared(requirement) or is_idle(cut, requirement, rule))


def can_watch(requirement: Requirement, log: WatchedLog) -> bool:
    metric = requirement.metric
    has_inputs = metric is not cost or log.whole.cost is not None
    if requirement.is_relative or (log.narrowed_by and not log.has_whole_groups):
        return False
    return isinstance(metric, CountMetric) and has_inputs and can_show(metric, log)


def can_show(metric: CountMetric, log: WatchedLog) -> bool:
    """A log with no passed row shows only what is a share of the flags."""
    if not log.lacks_passes:
        return True
    if metric.weighted_share is None:
        return False
    hits, misses, _ = metric.weighted_share
    reads_flags = metric.view is View.FLAGS or REVIEW not in log.reference.actions
    return reads_flags and {*hits, *misses} == {0, 1}  # the cells tp and fp
