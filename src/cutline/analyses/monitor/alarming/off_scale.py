"""Telling scores on another scale from scores that have drifted, by the diagnosis of `apply`."""

from collections.abc import Sequence

import numpy as np

from cutline.analyses.monitor.alarming.alarms import Signal
from cutline.analyses.monitor.log.log_counts import EVERY_CLASS
from cutline.analyses.monitor.parts.watched_log import WatchedLog
from cutline.analyses.monitor.parts.watched_parts import stream_parts
from cutline.common.types import Array, Record
from cutline.data.columns import Column
from cutline.rules.reference.reference_bins import is_far
from cutline.rules.reference.scale_check import Cause, ScaleCheck

OFF_SCALE = "scores_off_scale"
_SHIFTED = "scores_shifted"
_STAND_ALONE = ("requirement_failed", "scores_missing")
_MOST_SCORES = 50_000
_MANY = 0.25  # of the scores
_PLACEHOLDER = "placeholder"


def with_scale_told(log: WatchedLog, signals: Sequence[Signal]) -> list[Signal]:
    """Far scores get their cause, and a shift that has one is renamed. Its effects are left out.

    That adds no alarm, and so takes none of the risk.
    """
    far = [_diagnosed(log, each) for each in signals if each.code == OFF_SCALE]
    shifts = (_diagnosed(log, each) for each in signals if each.code == _SHIFTED)
    rescaled = [each for each in shifts if each.figures["cause"] not in (None, _PLACEHOLDER)]
    # Where the positives are rare, the shift of all scores shows sooner than the few far ones.
    # What showed is a shift, so there is no share of far scores to give.
    causes = [
        each._replace(code=OFF_SCALE, figures={**each.figures, "value": None, "usual": None})
        for each in rescaled
    ]
    causes += [e for e in far if not any(e.where == c.where and _is_within(e, c) for c in causes)]
    whole = list(filter(_spoils_all, causes))
    others = [e for e in signals if e.code != OFF_SCALE and not any(_follows(e, c) for c in whole)]
    return [*causes, *others]


def _spoils_all(signal: Signal) -> bool:
    """Beside placeholders, or a few stray scores, the others still mean what they did."""
    cause, share = signal.figures["cause"], signal.figures["value"]
    if cause in (None, "no_probabilities"):
        return share is None or share >= _MANY
    return bool(cause != _PLACEHOLDER)


def _diagnosed(log: WatchedLog, signal: Signal) -> Signal:
    """With the `cause`, if one is plain, and the ranges of its scores and of the reference's."""
    stream = next(
        (e.stream for e in stream_parts(log) if e.where.items() <= signal.where.items()), None
    )
    since, _, until = signal.episode
    last = len(log.periods.keys) - 1 if until is None else until
    cause, (low, high) = None, log.score_range or log.reference.score_range
    # The change may have come partway through its first period.
    for first in dict.fromkeys((since, min(since + 1, last))):
        scores = _scores_in(log, signal.where, stream, first, last)
        if len(finite := scores[np.isfinite(scores)]):
            low, high = (float(f"{each:.3g}") for each in finite[[0, -1]])
        if len(scores) and (cause := _cause_of(log, stream, scores)):
            break
    usual_low, usual_high = log.reference.score_range
    if log.rule.kind == "classes" and log.reference.is_probability:
        usual_low, usual_high = 0, 1  # its range is only that of the top scores
    ranges = {"low": low, "high": high, "usual_low": usual_low, "usual_high": usual_high}
    named = cause._asdict() if cause else dict.fromkeys(Cause._fields)
    named["columns"] = _far_columns(log, since, last) if log.rule.kind == "classes" else []
    return signal._replace(
        figures={**signal.figures, **{n: float(v) for n, v in ranges.items()}, **named}
    )


def _far_columns(log: WatchedLog, first: int, last: int) -> list[str]:
    """Of the classes' columns, those with far scores in these periods, unless all have them."""
    if (sample := log.sample) is None:
        return []
    starts, cuts = log.periods.starts, log.rule.cuts
    is_own = (sample.starts >= starts[first]) & (sample.starts <= starts[last])
    places = np.unique(sample.streams[is_own & is_far(sample.scores, log.reference)]).tolist()
    if EVERY_CLASS in places or len(places) == len(cuts):
        return []
    return [log.columns.get(f"score:{at}", str(cuts[at].name)) for at in places]


def _scores_in(log: WatchedLog, where: Record, stream: int | None, first: int, last: int) -> Array:
    """In order, and each as often as the rows that it stands for."""
    if (sample := log.sample) is None:
        return np.empty(0)
    starts = log.periods.starts
    is_own = (sample.starts >= starts[first]) & (sample.starts <= starts[last])
    if stream is not None:
        is_own &= sample.streams == stream
    if where.get("slice") in log.slices:
        is_own &= sample.slices == log.slices.index(where["slice"])
    order = sample.scores[is_own].argsort()
    scores, running = sample.scores[is_own][order], sample.rows[is_own][order].cumsum()
    if not len(scores):
        return scores
    places = np.linspace(1, running[-1], min(int(running[-1]), _MOST_SCORES))
    found: Array = scores[running.searchsorted(places - 0.5)]
    return found


def _cause_of(log: WatchedLog, stream: int | None, scores: Array) -> Cause | None:
    check: ScaleCheck | None = ScaleCheck(log.rule, log.reference)
    if check and log.rule.kind == "labels" and stream is not None:
        check = check.of_label(stream)
    if check is None:
        return None
    doubt = check.doubt(check.sampled([Column("", scores)])._replace(is_grid=False))
    return doubt.cause if doubt else None


def _follows(signal: Signal, cause: Signal) -> bool:
    return signal.code not in _STAND_ALONE and _is_within(signal, cause)


def _is_within(signal: Signal, cause: Signal) -> bool:
    """Whether it lies in the cause's rows and periods."""
    own, (since, _, until) = signal.episode, cause.episode
    is_inside = all(signal.where.get(name) == each for name, each in cause.where.items())
    ends_with_it = until is None or (own.until is not None and own.until <= until)
    return is_inside and ends_with_it and own.raised >= since
