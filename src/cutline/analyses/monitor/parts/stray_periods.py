"""A few rows with a wrong date must not say where a log begins or ends."""

from dataclasses import replace

import numpy as np

from cutline.analyses.monitor.log.log_counts import Entries, LogCounts, Periods
from cutline.common.types import Array

_OF_A_PERIOD, _OF_THE_LOG = 0.05, 0.01  # shares of the rows that are too few to count as time
_LONG_GAP = 8  # empty periods


def rows_by_period(log: LogCounts) -> Array:
    """With or without a score. A row is counted once, though it has a decision for each label."""
    outputs = len(log.rule.cuts) if log.rule.kind == "labels" else 1
    entries = log.entries
    rows: Array = np.bincount(entries.periods, entries.sums["rows"], len(log.periods.keys))
    return rows / outputs


def thin_end(rows: Array) -> int:
    """How many of the last periods have, together, only a sliver of a usual period's rows."""
    sizes = np.sort(rows)
    usual = sizes[sizes.cumsum().searchsorted(sizes.sum() / 2)]  # that of the median row
    return int((rows[::-1].cumsum() <= _OF_A_PERIOD * usual).sum())


def without_strays(log: LogCounts) -> LogCounts:
    """Less a few rows that lie far before or after all others."""
    rows, periods = rows_by_period(log), log.periods
    stop = _end_of_run(rows)
    first = stop - _end_of_run(rows[:stop][::-1])
    if stop - first == len(rows):
        return log
    kept = Periods(
        periods.keys[first:stop],
        periods.period,
        periods.starts[first:stop],
        None if first else periods.first_covered,
        None if stop < len(rows) else periods.last_covered,
    )
    slices, places, bins, outcomes, sums = log.entries
    inside = (places >= first) & (places < stop)
    sums = {name: each[..., inside] for name, each in sums.items()}
    entries = Entries(slices[inside], places[inside] - first, bins[inside], outcomes[inside], sums)
    inputs = [each._replace(rows=each.rows[:, first:stop]) for each in log.inputs]
    strays = log.strays + round(rows.sum() - rows[first:stop].sum())
    return replace(log, periods=kept, entries=entries, inputs=inputs, strays=strays)


def _end_of_run(rows: Array) -> int:
    """Strays follow a long gap. If they are more than a sliver, it is longer than the log too."""
    (held,) = rows.nonzero()
    gaps, later = np.diff(held) - 1, rows.sum() - rows.cumsum()[held[:-1]]
    if not len(gaps):
        return len(rows)
    is_sliver = held[1:] >= len(rows) - thin_end(rows)
    is_remote = (gaps > held[:-1] - held[0]) & (later <= _OF_THE_LOG * rows.sum())
    (ends,) = ((gaps >= _LONG_GAP) & (is_sliver | is_remote)).nonzero()
    return int(held[ends[0]]) + 1 if len(ends) else len(rows)
