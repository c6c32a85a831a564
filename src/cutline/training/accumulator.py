"""Rows that arrive in batches, and are evaluated as one table."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from cutline import api
from cutline.analyses.multilabel.label_findings import warn_of_one_hot
from cutline.common.errors import InputError
from cutline.common.types import Array, Record, Values
from cutline.data.declaring import takes
from cutline.data.inputs import gather
from cutline.data.label_columns import may_be_several
from cutline.data.option_values import as_switch
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.routing import route
from cutline.metrics.option_effects import base_metric, idle_options, refuse_idle_options
from cutline.metrics.over_thresholds import log_loss
from cutline.text.formats import listing
from cutline.training.batch_columns import Batch, Key, as_keywords, copied, joined
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS
from cutline.training.exact_log_loss import log_loss_of_packed, packed, with_exact_log_loss
from cutline.training.logits import (
    probabilities,
    range_like_probabilities,
    require_probability,
    warn_of_probabilities,
)
from cutline.training.python_errors import in_python_terms

_MOST_PIECES = 1024  # then they are joined, as an array's own overhead is that of a dozen rows
_NO_VALUE = ("by", "fold", "repeat")  # they change no figure of all rows
_LARGE_LOGIT = 10  # within twice this, a probability holds a loss to seven digits
_Shapes = dict[Key, tuple[int, ...]]


class Accumulator:
    """Collects batches of any size, and gives exactly what `evaluate` would of all their rows.

    It keeps a copy of each row, can be pickled, and merges with those of other workers. `options`
    are those of `evaluate` that are the same for all rows, such as `positive` or `classes`. With
    `logits=True`, scores are turned into probabilities: by the sigmoid, or by the softmax of
    several classes.

    Examples
    --------
    >>> batches = cutline.Accumulator()
    >>> batches.update([0, 0, 1], [0.1, 0.4, 0.35])
    >>> batches.update([1], [0.8])
    >>> batches.evaluate()["roc_auc"]
    0.75
    """

    @in_python_terms()
    def __init__(self, *, logits: bool = False, **options: Any) -> None:
        self._logits, self._options = as_switch(logits, "logits"), _checked(options)
        if self._logits:
            require_probability(options.get("threshold"))
        self.reset()

    def reset(self) -> None:
        """Forget the rows, as between epochs, and keep the options."""
        self._shapes: _Shapes = {}
        self._batches: list[Batch] = []
        self._rows = self._joined = 0  # so many of the batches are already made of many

    @property
    def rows(self) -> int:
        """How many it holds."""
        return self._rows

    @in_python_terms()
    @takes(InputOptions)
    def update(
        self,
        labels: Values,
        scores: Values | None = None,
        *,
        predicted: Values | None = None,
        by: Values | None = None,
        weights: Values | None = None,
        counts: Values | None = None,
        cluster: Values | None = None,
        time: Values | None = None,
        strata: Values | None = None,
        fold: Values | None = None,
        repeat: Values | None = None,
        fp_cost: Values | None = None,
        fn_cost: Values | None = None,
        tp_cost: Values | None = None,
        tn_cost: Values | None = None,
    ) -> None:
        """Add a batch: lists, arrays, series or tensors on any device. One that fails adds nothing.

        Its shape is checked now, and its values when they are evaluated.
        """
        given = {name: each for name, each in locals().items() if each is not None}
        del given["self"]
        if labels is None or (scores is None and predicted is None):
            InputOptions(**given)  # which says what is missing
        batch = copied(given)
        if rows := len(next(iter(batch.values()))):
            self._require_alike({key: array.shape[1:] for key, array in batch.items()})
            self._batches.append(batch)
            self._rows += rows
            if len(self._batches) - self._joined >= _MOST_PIECES:
                self._join_from(self._joined)

    def merge(self, *others: "Accumulator") -> Self:
        """Add the rows of other accumulators, which stay as they are."""
        for other in others:
            if not isinstance(other, Accumulator):
                raise InputError(ESTIMATOR_ERRORS.say("merge_other", kind=type(other).__name__))
            mine: Any = {"logits": self._logits, **self._options}
            theirs: Any = {"logits": other._logits, **other._options}
            names = [n for n in mine | theirs if not np.array_equal(mine.get(n), theirs.get(n))]
            if names:
                raise InputError(ESTIMATOR_ERRORS.say("merge_options", options=listing(names)))
        every: list[Accumulator] = [self, *others]
        filled = [each for each in every if each._rows]
        if len(set(filled)) < len(filled):
            raise InputError(ESTIMATOR_ERRORS.say("merge_itself"))
        for each in filled:
            filled[0]._require_alike(each._shapes)
        if filled:
            self._batches = [batch for each in filled for batch in each._batches]
            self._shapes, self._rows = filled[0]._shapes, sum(each._rows for each in filled)
        return self

    @in_python_terms()
    def evaluate(self, **options: Any) -> Any:
        """What `cutline.evaluate` gives for all rows so far. More batches may follow."""
        keywords = self._keywords(options)
        result = api.evaluate(**self._converted(keywords, probabilities))
        if card := getattr(result, "_scorecard", None):
            warn_of_one_hot(card)  # a loop logs the figures, and reads no findings
        if self._logits and any(
            (abs(each.astype(float)) > _LARGE_LOGIT).any() for each in _scores(keywords)
        ):
            return with_exact_log_loss(result, api.evaluate(**self._converted(keywords, packed)))
        return result

    @in_python_terms()
    def metric(self, name: str, **options: Any) -> float:
        """One number for all rows so far, as `cutline.metric` gives it."""
        keywords = self._keywords(options)
        refuse_idle_options(name, options)
        if "rule" not in keywords:
            # The accumulator's own options and columns serve other metrics too.
            unused = (*_NO_VALUE, *idle_options(name, keywords))
            keywords = {n: v for n, v in keywords.items() if n not in unused}
        if self._logits and _is_log_loss(name):
            return log_loss_of_packed(name, **self._converted(keywords, packed))
        keywords = self._converted(keywords, probabilities)
        return (
            api.evaluate(**keywords)[name] if "rule" in keywords else api.metric(name, **keywords)
        )

    def __repr__(self) -> str:
        return f"Accumulator(rows={self._rows})"

    def __getstate__(self) -> dict[str, Any]:
        self._join_from(0)
        return vars(self) | {"_batches": list(self._batches)}  # so that a copy grows by itself

    def _require_alike(self, shapes: _Shapes) -> None:
        if self._shapes and shapes != self._shapes:
            earlier, now = _described(self._shapes), _described(shapes)
            raise InputError(ESTIMATOR_ERRORS.say("other_columns", earlier=earlier, now=now))
        self._shapes = shapes

    def _join_from(self, start: int) -> None:
        if pieces := self._batches[start:]:
            self._batches[start:] = [
                {key: joined([each[key] for each in pieces]) for key in self._shapes}
            ]
        self._joined = len(self._batches)

    def _keywords(self, options: Record) -> dict[str, Any]:
        if not self._rows:
            raise InputError(ESTIMATOR_ERRORS.say("no_batches"))
        self._join_from(0)
        columns, options = as_keywords(self._batches[0]), self._options | _checked(options)
        for name in columns.keys() & options.keys():
            raise InputError(ESTIMATOR_ERRORS.say("option_twice", option=name))
        if self._logits:
            if "scores" not in columns:
                raise InputError(ESTIMATOR_ERRORS.say("logits_without_scores"))
            require_probability(options.get("threshold"))
        return columns | options

    def _converted(self, keywords: dict[str, Any], convert: Callable[..., Array]) -> dict[str, Any]:
        if not self._logits:
            return keywords
        scores = _from_logits(keywords, convert)
        # An untrained model's logits all lie near its bias, which may be between 0 and 1.
        ranges = map(range_like_probabilities, _scores(keywords))
        if all(ends and ends[0] < ends[1] / 2 for ends in ranges):
            warn_of_probabilities()
        return keywords | {"scores": scores}


def _scores(keywords: Record) -> list[Array]:
    scores = keywords["scores"]
    return [*scores.values()] if isinstance(scores, dict) else [scores]


def _is_log_loss(name: str) -> bool:
    try:
        return base_metric(name) is log_loss
    except InputError:
        return False  # only the rows tell which names to suggest


def _from_logits(keywords: Record, convert: Callable[..., Array]) -> Any:
    labels, scores = keywords["labels"], keywords["scores"]
    are_exclusive = not may_be_several(labels, False)
    if not isinstance(scores, dict):
        return convert(scores, are_exclusive)
    stated = InputOptions(
        labels=labels, scores=scores, classes=keywords.get("classes"), drop_missing=True
    )
    if are_exclusive and route(gather(stated), stated)[0] != "models":
        return dict(zip(scores, convert(np.column_stack([*scores.values()])).T, strict=True))
    return {name: convert(each) for name, each in scores.items()}


def _checked(options: Record) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name != "rule" and name not in InputOptions.declared:
            raise InputOptions.unknown(name, ["rule", *InputOptions.declared])
        is_column = name in ("scores", "by", "data") or (
            name != "rule" and InputOptions.declared[name].role
        )
        if is_column and not (name in (*COST_OPTIONS, "repeat") and np.isscalar(value)):
            raise InputError(ESTIMATOR_ERRORS.say("option_by_row", option=name))
    return given


def _described(shapes: _Shapes) -> str:
    return ", ".join(
        option + ("" if name is None else f"[{name!r}]") + "".join(f" (n, {k})" for k in shape)
        for (option, name), shape in shapes.items()
    )
