"""One metric by the shortest path."""

from typing import Any, Unpack

from cutline.core.confusion import CELLS
from cutline.core.errors import InputError
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CurveMetric, LossMetric
from cutline.metrics.values import require_applies, threshold_free_value
from cutline.results.placement import InEngine, placed
from cutline.results.request import Keywords, make_request
from cutline.results.routing import binary_sample, class_sample, route


def metric(name: str, labels: Any, scores: Any = None, **options: Unpack[Keywords]) -> float:
    """One number, with the same checks and options as `evaluate` and nothing else computed.

    >>> metric("roc_auc", [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    request = make_request(labels, scores, options)
    if request.by:
        raise InputError("metric returns one number. For slices, use evaluate(..., by=...).")
    read = placed(request)
    if isinstance(read, InEngine):
        sample = read.sample
    else:
        shape, inputs, request = route(read, request)
        if shape == "models":
            raise InputError("metric takes one model's scores. For several models, use compare.")
        if shape == "classes":
            from cutline.analyses.multiclass.metrics import find_class_metric

            classes = class_sample(inputs, request)
            return find_class_metric(name, classes).value(classes)
        sample = binary_sample(inputs, request.options, own=False)
    if name not in CELLS and isinstance(found := find_metric(name), CurveMetric | LossMetric):
        require_applies(found, sample, has_decisions=False)
        return threshold_free_value(found, sample)
    from cutline.results.evaluation import Evaluation

    return Evaluation.of(sample, request.options.threshold)[name]
