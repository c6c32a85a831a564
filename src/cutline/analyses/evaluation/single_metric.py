"""One metric by the shortest path."""

from typing import Any, Unpack

import numpy as np

from cutline.analyses.evaluation.prevalence import settled
from cutline.common.errors import InputError
from cutline.data.request import Keywords, Request, make_request
from cutline.metrics.at_threshold import AT_THRESHOLD, cost
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CurveMetric, LossMetric
from cutline.metrics.values import require_applies, threshold_free_value
from cutline.ranking.confusion import CELLS, Confusion
from cutline.ranking.memory.counting import count_while_checking
from cutline.ranking.placement import InEngine, placed
from cutline.ranking.routing import binary_sample, class_sample, route

_COUNTED = {
    name: each for each in AT_THRESHOLD if each is not cost for name in (each.name, *each.aliases)
}


def metric(name: str, labels: Any, scores: Any = None, **options: Unpack[Keywords]) -> float:
    """One number, with the same checks and options as `evaluate` and nothing else computed.

    >>> metric("roc_auc", [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    request = make_request(labels, scores, options)
    if (
        options.keys() <= {"threshold"}
        and (value := _in_one_pass(name, labels, scores, request)) is not None
    ):
        return value
    if request.by:
        raise InputError("metric returns one number. For slices, use evaluate(..., by=...).")
    read = placed(request)
    if isinstance(read, InEngine):
        sample = read.sample
    else:
        shape, read, request = route(read, request)
        if shape == "models":
            raise InputError("metric takes one model's scores. For several models, use compare.")
        if shape == "classes":
            from cutline.metrics.class_catalogue import find_class_metric

            classes = class_sample(read, request)
            return find_class_metric(name, classes).value(classes)
        sample = binary_sample(read, request.options, own=False)
    if read.unfiltered is not None:
        sample = settled(sample, request.options, read.unfiltered, None)
    if name not in CELLS and isinstance(found := find_metric(name), CurveMetric | LossMetric):
        require_applies(found, sample, has_decisions=False)
        return threshold_free_value(found, sample)
    from cutline.analyses.evaluation.evaluation import Evaluation

    return Evaluation.of(sample, request.options.threshold)[name]


def _in_one_pass(name: str, labels: Any, scores: Any, request: Request) -> float | None:
    """A threshold metric of plain arrays is bound by reading them, so they are read only once."""
    if type(labels) is not np.ndarray or type(scores) is not np.ndarray or name not in _COUNTED:
        return None
    are_columns = labels.shape == scores.shape and scores.ndim == 1 and scores.size > 0
    if not are_columns or scores.dtype not in (np.float64, np.float32):
        return None
    counts = count_while_checking(labels, scores, request.options.threshold)
    return None if counts is None else float(_COUNTED[name](Confusion(*counts.astype(float))))
