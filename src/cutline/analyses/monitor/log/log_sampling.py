"""When to keep some of a log's scores beside its counts, so as to name a change of scale."""

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts

_IN_ALL, _OF_EACH = 250_000, 25_000  # scores, and the fewest of each label
_FAR_SHARE = 0.002  # of a period's rows: well under what can raise an alarm
_GAP, _NOISE = 0.1, 2.0  # the second, over the root of the rows, is seldom reached by chance


def sampled_rows(outputs: int) -> int:
    return max(_IN_ALL // outputs, _OF_EACH)


def needs_sample(log: LogCounts) -> bool:
    """Whether any period is plainly unlike the reference. An engine then runs a second query."""
    reference, sums = log.reference, log.whole
    if not reference.size:
        return False
    rows, mass = sums.rows.sum(0), sums.mass.sum(0)
    for span in [e.bins for e in reference.streams] if log.rule.kind == "labels" else [slice(None)]:
        sizes, usual, own = rows[:, span].sum(1), reference.mass[span], mass[:, span]
        if sums.far is not None and (sums.far[..., span].sum((0, 2)) > _FAR_SHARE * sizes).any():
            return True
        # The bins of all groups or classes, by their place within their own.
        streams = reference.stream_of_bin[span]
        totals = np.bincount(streams, usual)
        before = usual.cumsum() - (totals.cumsum() - totals)[streams]
        with np.errstate(all="ignore"):
            order = np.argsort(before / totals[streams])
            apart = (own / own.sum(1, keepdims=True) - usual / usual.sum())[:, order].cumsum(1)
            if (np.abs(apart).max(1) > _GAP + _NOISE / np.sqrt(sizes)).any():
                return True
    return False
