"""Which of the rule's rows a log holds, and so what of the reference it can be held to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.analyses.monitor.monitor_options import MonitorOptions
from cutline.analyses.monitor.parts.rounded_bins import in_coarser_bins
from cutline.analyses.monitor.parts.stray_periods import rows_by_period, without_strays
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.columns import fold
from cutline.data.option_values import as_conditions
from cutline.data.readers.conditions import Condition, parse_condition
from cutline.ranking.confusion import PASS
from cutline.rules.reference.reference import Reference
from cutline.rules.rule_filter import binds

_SURELY_SOME = 30  # expected rows, which are not all absent by chance
_FEW = 0.01  # of the rows


@dataclass(frozen=True, eq=False)
class WatchedLog(LogCounts):
    """Its reference has no rows in the bins that the log cannot be compared with."""

    narrowed_by: Sequence[str] = ()  # conditions that make it a part of the rule's rows
    has_whole_groups: bool = False  # they only pick among the groups that have their own cuts
    lacks_passes: bool = False  # only the rows that the rule acted on were logged
    has_joined_bins: bool = False  # as its scores are rounded
    strays: int = 0  # rows left out for a time far from all others

    @lazy
    def period_rows(self) -> Array:
        return rows_by_period(self)


def watched(counted: LogCounts, options: MonitorOptions) -> WatchedLog:
    dated, strays = without_strays(counted)
    log = in_coarser_bins(dated)
    reference, narrowing = log.reference, _narrowing(log, options)
    rows = np.bincount(log.entries.bins, log.entries.sums["rows"], len(reference))[: len(reference)]
    is_compared = np.ones(len(reference), bool)
    has_rows = np.bincount(reference.stream_of_bin, rows) > 0
    columns, per = {fold(parse_condition(each).column) for each in narrowing}, log.rule.per
    has_whole_groups = per is not None and columns == {fold(per)} and not has_rows[-1]
    if not {*narrowing} <= {*log.reference_where}:
        is_compared = has_rows[reference.stream_of_bin] & has_whole_groups
    if lacks_passes := _lacks_passes(log, rows):
        is_compared &= np.bincount(reference.actions, rows)[reference.actions] > 0
    if not is_compared.all():
        names = ("mass", "rows", "class_mass", "class_rows")
        reference = replace(reference, **{n: getattr(reference, n) * is_compared for n in names})
    counts = {each.name: getattr(log, each.name) for each in fields(log)}
    counts["reference"] = reference
    return WatchedLog(
        **counts,
        narrowed_by=narrowing,
        has_whole_groups=has_whole_groups,
        lacks_passes=lacks_passes,
        has_joined_bins=log is not dated,
        strays=strays,
    )


def _narrowing(log: LogCounts, options: MonitorOptions) -> list[str]:
    """The conditions that are not on time, and that the rule was not chosen with."""

    def meaning(condition: Condition) -> tuple[object, ...]:
        return fold(condition.column), condition.operator, frozenset(condition.values)

    own = {meaning(parse_condition(each)) for each in log.rule.binding_conditions}
    stated = {
        text: parse_condition(text) for text in map(str, as_conditions(options.where, "where"))
    }
    time = log.columns.get("time")
    return [text for text, each in stated.items() if binds(each, time) and meaning(each) not in own]


def _lacks_passes(log: LogCounts, rows: Array) -> bool:
    """Scores on another scale may all be flagged too, but that is a fault to be told."""
    reference = log.reference
    is_pass = reference.actions == PASS
    if log.rule.kind != "binary" or rows[is_pass].any():
        return False
    if np.sum(log.entries.sums.get("far", 0)) > _FEW * rows.sum():
        return False
    return bool(rows.sum() * _share_passed(reference, log.rule.threshold) >= _SURELY_SOME)


def _share_passed(reference: Reference, threshold: float) -> float:
    if not reference.size:
        return 0.5 * math.isfinite(threshold)
    return float(reference.mass[reference.actions == PASS].sum() / reference.mass.sum())
