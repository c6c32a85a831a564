"""Whether the recent labels show that a requirement holds, which no lack of alarms does."""

from typing import Any

import numpy as np

from cutline.analyses.monitor.alarming.metric_detector import readings_of
from cutline.analyses.monitor.parts.outcomes import Outcomes, over_windows, pooled
from cutline.rules.requirements import Requirement
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.estimate import UNDEFINED
from cutline.uncertainty.one_sided import one_sided_test

HOLDS, FAILED, INCONCLUSIVE, NO_LABELS, NOT_WATCHED = (
    "holds",
    "failed",
    "inconclusive",
    "no_labels",
    "not_watched",
)
STALE = "stale"  # it held when it was last seen, which is too long ago
_DOUBT = 0.05  # the p-value at which later periods speak against what earlier ones showed


def standing_of(
    seen: Outcomes, requirement: Requirement, risk: float, recent: int, oldest: int
) -> dict[str, Any]:
    """By `check`'s test on the last 1, 2, 4... periods, up to `recent`, which share the risk.

    `oldest` is the earliest period whose labels still speak for the present.
    """
    metric = requirement.count_metric
    mature = seen.mature(seen.needs(metric))
    if not mature.any():
        return untested(NO_LABELS)
    last = int(mature.nonzero()[0][-1])
    lengths = np.unique(np.minimum(2 ** np.arange(recent.bit_length() + 1), min(recent, last + 1)))
    starts, ends = last + 1 - lengths, np.full_like(lengths, last)
    pool, setting = over_windows(starts, ends, mature), seen.setting.one_sided(risk)

    def p_values(sign: int, reading: Any) -> Any:
        covariance = CountCovariance.of(
            pooled(seen.for_proof.tally(metric, reading), pool), setting
        )
        with np.errstate(all="ignore"):
            return one_sided_test(metric, sign, covariance, setting).p(requirement.target)

    kind, harsh = readings_of(requirement)
    is_doubted = np.logical_or.accumulate(p_values(-requirement.sign, kind) <= _DOUBT)
    is_shown = (p_values(requirement.sign, harsh) <= risk / len(lengths)) & ~is_doubted
    place = int(is_shown.argmax()) if is_shown.any() else int(np.r_[is_doubted[:-1], True].argmax())
    shown = STALE if last < oldest or seen.part.gone_after is not None else HOLDS
    return since_then(seen, requirement, shown if is_shown.any() else INCONCLUSIVE, starts[place])


def since_then(seen: Outcomes, requirement: Requirement, status: str, start: int) -> dict[str, Any]:
    """With the metric over the mature periods from `start` on."""
    mature = seen.mature(seen.needs(requirement.count_metric))
    places = start + mature[start:].nonzero()[0]
    if not len(places):
        return untested(status)
    estimate = seen.observed(
        requirement.count_metric, over_windows(places[:1], places[-1:], mature)
    )
    span = {"since": int(places[0]), "until": int(places[-1])}
    return {"status": status, **span, **estimate.records()[0]}


def untested(status: str) -> dict[str, Any]:
    return {"status": status, "since": None, "until": None, **UNDEFINED.to_dict()}
