"""One metric by the shortest path."""

import numpy as np

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.prevalence import settled
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.options import InputOptions
from cutline.data.routing import route
from cutline.metrics.at_threshold import AT_THRESHOLD, cost
from cutline.metrics.catalogue import find_metric
from cutline.metrics.class_catalogue import find_class_metric
from cutline.metrics.definition import CurveMetric, LossMetric
from cutline.metrics.values import require_applies, threshold_free_value
from cutline.ranking.confusion import CELLS, Confusion
from cutline.ranking.memory.class_sample import class_sample
from cutline.ranking.memory.counting import count_while_checking
from cutline.ranking.memory.memory_sample import binary_sample
from cutline.ranking.placement import InEngine, placed
from cutline.ranking.policy import policy_for

_COUNTED = {
    name: each for each in AT_THRESHOLD if each is not cost for name in (each.name, *each.aliases)
}


def single_metric(name: str, stated: Record) -> float:
    options = InputOptions(**stated)
    is_plain = len(stated) == 2 + ("threshold" in stated)
    if is_plain and (value := _in_one_pass(name, options)) is not None:
        return value
    read = placed(options)
    if isinstance(read, InEngine):
        sample = read.sample
    else:
        shape, read, options = route(read, options)
        if shape == "models":
            raise InputError("metric takes one model's scores. For several models, use compare.")
        if shape == "classes":
            classes = class_sample(read, options)
            return find_class_metric(name, classes).value(classes)
        sample = binary_sample(read, options, own=False)
    if read.unfiltered is not None:
        sample = settled(sample, options, read.unfiltered, None)
    if name not in CELLS and isinstance(found := find_metric(name), CurveMetric | LossMetric):
        require_applies(found, sample, has_decisions=False)
        return threshold_free_value(found, sample)
    return Evaluation(BinaryScorecard(sample, policy_for(sample, options.threshold)))[name]


def _in_one_pass(name: str, options: InputOptions) -> float | None:
    """A threshold metric of plain arrays is bound by reading them, so they are read only once."""
    labels, scores = options.labels, options.scores
    if type(labels) is not np.ndarray or type(scores) is not np.ndarray or name not in _COUNTED:
        return None
    are_columns = labels.shape == scores.shape and scores.ndim == 1 and scores.size > 0
    if not are_columns or scores.dtype not in (np.float64, np.float32):
        return None
    counts = count_while_checking(labels, scores, options.threshold)
    return None if counts is None else float(_COUNTED[name](Confusion(*counts.astype(float))))
