"""Telling scores on another scale from scores that have drifted."""

from collections.abc import Sequence

from cutline.analyses.monitor.alarms import Signal
from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.rules.reference.reference_bins import far_limits

OFF_SCALE = "scores_off_scale"
_UNLIKE = 1.0  # the PSI of scores that have moved by a standard deviation
_STAND_ALONE = ("requirement_failed", "scores_missing")
_NARROWER = 10  # times the reference's range


def with_scale_told(log: LogCounts, signals: Sequence[Signal]) -> list[Signal]:
    """Where the scores have another range, a large shift is renamed, and its effects left out."""
    if not _has_other_range(log):
        return list(signals)
    assert log.score_range is not None
    names = ("low", "high", "usual_low", "usual_high")
    ranges = dict(zip(names, (*log.score_range, *log.reference.score_range), strict=True))
    causes = [e for e in signals if e.code == "scores_shifted" and e.figures["value"] >= _UNLIKE]
    others = [each for each in signals if not any(_follows(each, cause) for cause in causes)]
    return [*(e._replace(code=OFF_SCALE, figures={**e.figures, **ranges}) for e in causes), *others]


def _has_other_range(log: LogCounts) -> bool:
    if log.score_range is None or not log.reference.size:
        return False
    (low, high), (usual_low, usual_high) = log.score_range, log.reference.score_range
    lowest, highest = far_limits(log.reference)
    return low < lowest or high > highest or 0 < high - low < (usual_high - usual_low) / _NARROWER


def _follows(signal: Signal, cause: Signal) -> bool:
    """Whether it lies in the cause's rows and periods."""
    own, (since, _, until) = signal.episode, cause.episode
    is_inside = all(signal.where.get(name) == each for name, each in cause.where.items())
    ends_with_it = until is None or (own.until is not None and own.until <= until)
    return is_inside and ends_with_it and own.raised >= since and signal.code not in _STAND_ALONE
