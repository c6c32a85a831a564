"""One metric as a search or a training loop needs it: with a direction, and fit to be ranked."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.api import metric
from cutline.common.errors import InputError
from cutline.common.types import Array, Label
from cutline.data.options import InputOptions
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import HIGHER, Metric
from cutline.metrics.korean_names import english_name
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS

_OF_CLASSES = re.compile(
    r"^top_?\d+_|_(macro|micro|weighted|samples|ovo|ovr|hand_till|linear|quadratic)$", re.I
)
_OF_LABELS = {"subset_accuracy": "accuracy", "hamming_loss": "error_rate"}


def base_metric(name: str) -> Metric:
    """The binary metric behind any name: `f1` for `f1_macro`, `accuracy` for `top_2_accuracy`."""
    if not isinstance(name, str):
        return find_metric(name)
    english = english_name(name)
    return find_metric(_OF_LABELS.get(english) or _OF_CLASSES.sub("", english))


@dataclass(frozen=True)
class LoopMetric:
    name: str
    base: Metric

    @classmethod
    def checked(cls, name: str, options: dict[str, Any]) -> "LoopMetric":
        """A mistake is refused now, and not in each fold or round."""
        if not (base := base_metric(name)).better:
            raise InputError(ESTIMATOR_ERRORS.say("scorer_direction", name=name))
        checked = InputOptions(labels=(), scores=(), **options)
        for option in options:
            if checked.declared[option].role and not isinstance(getattr(checked, option), float):
                raise InputError(ESTIMATOR_ERRORS.say("constant_costs", option=option))
        return cls(english_name(name), base)

    def is_by_class(self, classes: int, positive: Label | None) -> bool:
        """Whether it is a figure of all classes, and not of one against the rest."""
        return positive is None and (classes > 2 or bool(_OF_CLASSES.search(self.name)))

    def value(self, labels: Any, scores: Any = None, **options: Any) -> float:
        """A model that predicts one class may have no precision or MCC. It then has no merit.

        NaN would win an `argmax`, and as a first round's value it would end early stopping.
        """
        if scores is not None and len(options.get("classes", ())) == 2:
            # Under names such as 0 and 1, two columns would be read as one positive class.
            labels = 2 + (np.ravel(labels) == options["classes"][1])
            options["classes"] = 2, 3
        value = metric(self.name, labels, scores, **options)
        if value == value or len(np.unique(labels)) < 2:
            return value
        return 0.0 if self.base.better == HIGHER else self.base.bounds[1]


def probabilities(logits: Array, are_exclusive: bool = True) -> Array:
    """The softmax of each row where its columns exclude each other, and otherwise the sigmoid."""
    from scipy.special import expit, softmax

    logits = logits.astype(np.float64)
    return softmax(logits, 1) if logits.ndim == 2 and are_exclusive else expit(logits)
