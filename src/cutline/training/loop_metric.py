"""One metric as a search or a training loop needs it: with a direction, and fit to be ranked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.api import metric
from cutline.common.errors import InputError
from cutline.common.types import Array, Record
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.metrics.definition import HIGHER, LOWER, CountMetric, CurveMetric, LossMetric, Metric
from cutline.metrics.korean_names import english_name
from cutline.metrics.option_effects import OF_CLASSES, base_metric, refuse_idle_options
from cutline.metrics.over_thresholds import log_loss
from cutline.ranking.confusion import CELLS, Confusion
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS

_OF_ONE_CLASS = ("positive", "threshold", "prevalence", *COST_OPTIONS)
# Each class's rows in bins of scores, with no symmetry of their own.
_PROBE = np.array([[31.0, 17, 7, 2], [3, 13, 43, 101]])


@dataclass(frozen=True)
class LoopMetric:
    name: str
    base: Metric
    measure: Callable[..., float] = metric

    @classmethod
    def checked(cls, name: str, options: dict[str, Any]) -> "LoopMetric":
        """A mistake is refused now, and not in each fold or round."""
        if (
            isinstance(name, str)
            and name.startswith("neg_")
            and base_metric(name[4:]).better == LOWER
        ):
            name = name[4:]  # as scikit-learn calls a loss that a scorer negates
        if not (base := base_metric(name)).better:
            raise InputError(ESTIMATOR_ERRORS.say("scorer_direction", name=name))
        checked = InputOptions(labels=(), scores=(), **options)
        for option in options:
            if checked.declared[option].role and not isinstance(getattr(checked, option), float):
                raise InputError(ESTIMATOR_ERRORS.say("constant_costs", option=option))
        refuse_idle_options(name, options)
        return cls(english_name(name), base)

    def is_by_class(self, classes: int, options: Record) -> bool:
        """Whether it takes all classes at once, and not one against the rest."""
        is_cut = classes == 2 and self._takes_a_cut and options.get("threshold") is not None
        is_average = bool(OF_CLASSES.search(self.name)) and not is_cut
        if options.get("positive") is None:
            return classes > 2 or is_average
        if is_average:
            raise InputError(ESTIMATOR_ERRORS.say("of_all", name=self.name, base=self.base.name))
        return False

    @property
    def _takes_a_cut(self) -> bool:
        """Whether it is an average of counts, which one threshold decides for two classes."""
        is_top = self.name.lower().startswith("top")
        is_average = bool(OF_CLASSES.search(self.name))
        return is_average and not is_top and isinstance(self.base, CountMetric)

    def needs_positive(self, options: Record) -> bool:
        """Whether it matters which of two classes is positive. For accuracy it does not."""
        base = self.base
        if any(options.get(name) is not None for name in _OF_ONE_CLASS) or base.name == "cost":
            return True
        if isinstance(base, CountMetric):
            cells = _PROBE[:, :2].ravel()
            return not np.isclose(base(Confusion(*cells)), base(Confusion(*cells[::-1])))
        if isinstance(base, CurveMetric):
            return not np.isclose(
                base.of_bins(_PROBE, None), base.of_bins(_PROBE[::-1, ::-1], None)
            )
        return not isinstance(base, LossMetric)

    def value(self, labels: Any, scores: Any = None, **options: Any) -> float:
        """A model that predicts one class may have no precision or MCC. It then has no merit.

        NaN would win an `argmax`, and as a first round's value it would end early stopping.
        """
        if scores is not None and self.base is log_loss:
            scores = _short_of_certain(scores)
        if self._takes_a_cut and options.get("threshold") is not None and np.ndim(scores) == 1:
            return self._average_at_threshold(labels, scores, options)
        if scores is not None and len(options.get("classes", ())) == 2:
            # Under names such as 0 and 1, two columns would be read as one positive class.
            labels = 2 + (np.ravel(labels) == options["classes"][1])
            options["classes"] = 2, 3
        value = self.measure(self.name, labels, scores, **options)
        if value == value or len(np.unique(labels)) < 2:
            return value
        return 0.0 if self.base.better == HIGHER else self.base.bounds[1]

    def _average_at_threshold(self, labels: Any, scores: Array, options: Record) -> float:
        """Over two classes, from the four counts at the threshold."""
        counts = [metric(cell, labels, scores, **options) for cell in CELLS]
        others = {name: options.get(name) for name in ("prevalence", *COST_OPTIONS)}
        truth, predicted = [1, 0, 1, 0], [1, 1, 0, 0]
        return self.value(truth, predicted=predicted, weights=counts, classes=(0, 1), **others)


def _short_of_certain(chances: Array) -> Array:
    """Clipped as in scikit-learn. One sure mistake would make all forests' losses infinite."""
    if chances.dtype.kind != "f" or chances.min() < 0 or chances.max() > 1:
        return chances
    least = np.finfo(chances.dtype).eps
    return np.clip(chances, least, 1 - least)
