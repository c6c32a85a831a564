"""Which of the rule's rows a log holds, and so what of the reference it can be held to."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.analyses.monitor.monitor_options import MonitorOptions
from cutline.analyses.monitor.parts.logged_zones import absent_zones, without_zones
from cutline.analyses.monitor.parts.rounded_bins import in_coarser_bins
from cutline.analyses.monitor.parts.stray_periods import rows_by_period, without_strays
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.columns import fold
from cutline.data.option_values import as_conditions
from cutline.data.readers.conditions import Condition, parse_condition
from cutline.rules.rule_filter import binds


@dataclass(frozen=True, eq=False)
class WatchedLog(LogCounts):
    """Its reference has no rows in the bins that the log cannot be compared with."""

    narrowed_by: Sequence[str] = ()  # conditions that make it a part of the rule's rows
    has_whole_groups: bool = False  # they only pick among the groups that have their own cuts
    lacks_passes: bool = False  # only the rows that the rule acted on were logged
    # Where rounding blurs the bins: whether each begins clearly enough to begin a band of the PSI.
    is_sharp: Array | None = None

    @lazy
    def period_rows(self) -> Array:
        return rows_by_period(self)


def watched(counted: LogCounts, options: MonitorOptions) -> WatchedLog:
    log = without_strays(counted)
    if absent := absent_zones(log):
        log = without_zones(log, absent)
    log, is_sharp = in_coarser_bins(log)
    reference, narrowing = log.reference, _narrowing(log, options)
    rows = np.bincount(log.entries.bins, log.entries.sums["rows"], len(reference))[: len(reference)]
    has_rows = np.bincount(reference.stream_of_bin, rows) > 0
    columns, per = {fold(parse_condition(each).column) for each in narrowing}, log.rule.per
    has_whole_groups = per is not None and columns == {fold(per)} and not has_rows[-1]
    if not {*narrowing} <= {*log.reference_where}:
        reference = reference.only(has_rows[reference.stream_of_bin] & has_whole_groups)
    counts = {each.name: getattr(log, each.name) for each in fields(log)}
    counts["reference"] = reference
    return WatchedLog(
        **counts,
        narrowed_by=narrowing,
        has_whole_groups=has_whole_groups,
        lacks_passes=bool(absent),
        is_sharp=is_sharp,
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
