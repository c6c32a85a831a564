"""One figure of one part of the log, as it is watched."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cutline.analyses.monitor.detectors.episodes import Detector
from cutline.common.types import Array

# From the gravest down. A scale comes first, as it makes all the others.
CODES = (
    "scores_off_scale",
    "requirement_failed",
    "metric_fell",
    "over_capacity",
    "scores_missing",
    "groups_unknown",
    "input_missing",
    "input_unlearnt",
    "calibration_shifted",
    "scores_shifted",
    "flag_rate_changed",
    "review_rate_changed",
    "class_share_changed",
)


class Watch(NamedTuple):
    code: str
    subject: (
        str | None
    )  # the requirement, metric or direction that tells it from others of its code
    detector: Detector
    # Of the periods from a start to an end: their "value", what was "usual", and any other facts.
    figures: Callable[[Array, Array], dict[str, Any]]
