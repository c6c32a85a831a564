"""One metric by the shortest path."""

from typing import Any

import numpy as np

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.evaluation.prevalence import at_meant_prevalence
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.disk.scratch import removed_on_error
from cutline.common.errors import InputError
from cutline.common.parallel import extremes
from cutline.common.types import Array, Number, Record
from cutline.data.inputs import Inputs
from cutline.data.options import InputOptions
from cutline.data.readers.arrays import to_column
from cutline.data.roles import Kind
from cutline.data.routing import route
from cutline.data.two_classes import zeros_and_ones
from cutline.data.validation import InputValidator
from cutline.metrics.at_threshold import AT_THRESHOLD, cost
from cutline.metrics.catalogue import find_metric
from cutline.metrics.class_catalogue import find_class_metric
from cutline.metrics.definition import CurveMetric, LossMetric
from cutline.metrics.korean_names import english_name
from cutline.metrics.of_arrays import CURVES, curve_of_arrays
from cutline.metrics.values import require_applies, threshold_free_value
from cutline.ranking.confusion import CELLS, Confusion
from cutline.ranking.memory.class_encoding import class_sample
from cutline.ranking.memory.counting import count_while_checking
from cutline.ranking.memory.memory_sample import binary_sample
from cutline.ranking.partly.shared_weights import labelled_classes
from cutline.ranking.placement import InEngine, load_rows
from cutline.ranking.policy import policy_for
from cutline.ranking.sample import Sample

_PLAIN, _FLOATS = InputOptions(labels=(), scores=()), (np.dtype("f8"), np.dtype("f4"))
_COUNTED = {
    name: each for each in AT_THRESHOLD if each is not cost for name in (each.name, *each.aliases)
}


def single_metric(name: str, stated: Record) -> float:
    name = english_name(name)
    labels: Any = stated.get("labels")
    scores: Any = stated.get("scores")
    are_arrays = type(labels) is type(scores) is np.ndarray and labels.ndim == scores.ndim == 1
    if are_arrays and len(stated) == 2 + ("threshold" in stated):
        # On a thousand rows, finding out what the arguments mean would take a fifth of the time.
        options = _PLAIN if len(stated) == 2 else InputOptions(**stated)
        if (value := _of_plain_arrays(name, labels, scores, options.threshold)) is not None:
            return value
        columns = {
            "label": to_column(labels, "labels", Kind.CATEGORY),
            "score": to_column(scores, "scores", Kind.NUMBER),
        }
        inputs = Inputs(InputValidator(columns, options).kept, {})
        return _value(name, binary_sample(inputs, options, own=False), options)
    return _of_any_input(name, stated)


@removed_on_error()
def _of_any_input(name: str, stated: Record) -> float:
    read = load_rows(options := InputOptions(**stated, repeat=False))  # repeats change no value
    if isinstance(read, InEngine):
        sample = read.sample
    else:
        shape, read, options = route(read, options)
        if shape == "models":
            raise InputError(EVALUATION_ERRORS.say("metric_of_several_models"))
        if shape == "classes":
            classes = labelled_classes(class_sample(read, options), read)
            return find_class_metric(name, classes).value(classes)
        sample = binary_sample(read, options, own=False)
    return _value(name, at_meant_prevalence(sample, options, read.unfiltered, None), options)


def _value(name: str, sample: Sample, options: InputOptions) -> float:
    found = None if name in CELLS else find_metric(name)
    if isinstance(found, CurveMetric | LossMetric) and sample.ranking.gap_rows is None:
        require_applies(found, sample, has_decisions=False)
        return threshold_free_value(found, sample)
    return Evaluation(BinaryScorecard(sample, policy_for(sample, options.threshold)))[name]


def _of_plain_arrays(
    name: str, labels: Array, scores: Array, threshold: Number | None
) -> float | None:
    """For 0/1 labels and floats. None where anything is unusual, for the ordinary route."""
    if not len(labels) == len(scores) > 0 or scores.dtype not in _FLOATS:
        return None
    if name in _COUNTED:
        # A threshold metric is bound by reading the arrays, so they are read only once.
        counts = count_while_checking(labels, scores, threshold)
        return None if counts is None else float(_COUNTED[name](Confusion(*counts.astype(float))))
    if name not in CURVES or (is_positive := zeros_and_ones(labels)) is None:
        return None
    bounds = extremes(scores)
    return curve_of_arrays(name, is_positive, scores, bounds) if bounds[0] == bounds[0] else None
