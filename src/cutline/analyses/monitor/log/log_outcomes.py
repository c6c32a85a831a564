"""What a log's labels say of each row: positive, negative, or nothing yet."""

from typing import Any

import numpy as np

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.monitor.log.log_counts import NEGATIVE, POSITIVE, UNLABELLED
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.monitor.log.log_plan import LogPlan
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import Labels, class_matcher, known_positive, plain
from cutline.data.outcome_words import belies_codes
from cutline.data.two_classes import encode_binary
from cutline.data.validation import with_marks_missing
from cutline.data.value_labels import codebook_of
from cutline.rules.decider import UNDECIDED
from cutline.text.formats import listing

NO_CLASS = -1


def true_classes(labels: Column, plan: LogPlan) -> Array:
    """Each row's outcome or, for a rule of classes, its class's place or `NO_CLASS`."""
    rule, options = plan.rule, plan.options
    is_of_classes = rule.kind == "classes"
    classes = [cut.name for cut in rule.cuts] if is_of_classes else [rule.positive, rule.negative]
    labels = with_marks_missing(labels, options.positive, *classes)
    if (missing := labels.missing()) is None:
        return _of_known(labels, plan, classes)
    found = np.full(len(labels), NO_CLASS if is_of_classes else UNLABELLED, np.int16)
    if len(known := np.flatnonzero(~missing)):
        found[known] = _of_known(
            Column(labels.name, labels.values[known], labels.levels), plan, classes
        )
    return found


def stated_answers(predicted: Column, actions: Array, plan: LogPlan) -> tuple[Array, Array]:
    """The streams and actions of rows whose class the log states. One with none is undecided."""
    streams = true_classes(predicted, plan)
    return streams.clip(0), np.where(streams == NO_CLASS, UNDECIDED, actions)


def outcomes_of_answers(truth: Array, predicted: Array) -> Array:
    return np.where(truth == NO_CLASS, UNLABELLED, np.where(truth == predicted, POSITIVE, NEGATIVE))


def _of_known(labels: Column, plan: LogPlan, classes: list[Any]) -> Array:
    rule, options = plan.rule, plan.options
    if options.positive is not None:
        if rule.kind == "classes":
            raise InputError(LOG_ERRORS.say("positive_of_classes"))
        if class_matcher(classes)(options.positive) == class_matcher(classes)(rule.negative):
            raise InputError(
                EVALUATION_ERRORS.say("positive_contradicts_rule", positive=rule.positive)
            )
        (is_positive,) = encode_binary(labels, options.positive, options.one_vs_rest)[1]
        return np.logical_not(is_positive).view(np.int8)
    found = Labels(labels)
    if (codebook := codebook_of(found.values)) and classes == [1, 0]:
        one, zero = map(codebook.name_of, classes)
        if belies_codes(one, zero):
            facts = {"code": 1, "label": one, "other": zero}
            raise InputError(EVALUATION_ERRORS.say("rule_of_other_codes", **facts))
    key = class_matcher([*classes, *found.values])
    places = {key(each): place for place, each in enumerate(classes)}
    keys = list(map(key, found.values))
    if rule.kind != "classes":
        if rule.negative == f"not {rule.positive}":
            places = dict.fromkeys(keys, NEGATIVE) | places
        elif known_positive(places) == key(rule.positive) and set(keys) - set(places):
            # Both may be codings that say by themselves which class is positive, as yes and 1 do.
            positive = known_positive(keys)
            places = places if positive is None else {k: int(k != positive) for k in keys}
    if strays := [plain(v) for v, k in zip(found.values, keys, strict=True) if k not in places]:
        shown = {"strays": listing(map(repr, strays)), "classes": listing(map(repr, classes))}
        fault = LOG_ERRORS.say("other_classes", name=labels.name, **shown)
        raise InputError(
            fault if rule.kind == "classes" else f"{fault} {LOG_ERRORS.say('name_it')}"
        )
    return found.lookup(np.array([places[each] for each in keys], np.int16))
