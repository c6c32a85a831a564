"""Evaluating a model's scores, and choosing the model and the threshold from out-of-fold ones."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from cutline.analyses.choice.choice import Choice, choice_of
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.api import evaluate
from cutline.common.errors import InputError, NoThresholdError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import class_array
from cutline.data.option_values import flag
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, Metric
from cutline.rules.rule import Rule
from cutline.training.dataset import Dataset
from cutline.training.learners import BASELINES
from cutline.training.scoring import base_metric
from cutline.training.train_options import TrainOptions

_SHOWN = ("roc_auc", "average_precision", "brier", "accuracy")
_SHOWN_OF_CLASSES = ("roc_auc_macro", "f1_macro", "brier", "accuracy")


class ModelEvaluator:
    """Evaluates scores for rows of one table, with its clusters, costs and prevalence."""

    def __init__(
        self, data: Dataset, design: Mapping[str, Column], score: str, settings: TrainOptions
    ) -> None:
        self._data, self._design, self._score, self._settings = data, design, score, settings
        self.is_binary = len(data.classes) == 2
        if not self.is_binary and (named := settings.about_threshold()):
            raise InputError(
                f"{flag(named[0])} is for a threshold, and {data.target!r} has {len(data.classes)} "
                f"classes. Name one with {flag('positive')} and add {flag('one_vs_rest')}, or "
                f"choose the model with {flag('select')}."
            )
        self.shown = _SHOWN if self.is_binary else _SHOWN_OF_CLASSES
        self.select, self._metric = _selecting(settings.select or self.shown[0], self.is_binary)

    def evaluate(
        self, rows: Array, shares: Array, rule: Rule | None = None
    ) -> Evaluation | MulticlassEvaluation:
        data, options = self._data, self._settings
        target = str(data.target)
        table = {target: class_array(data.classes)[data.truth[rows]]}
        keywords: dict[str, Any] = dict(self._settings.stated_costs)
        keywords |= {o: column.values[rows] for o, column in self._design.items() if o != "time"}
        keywords |= {"confidence": options.confidence, "seed": options.seed, "data": table}
        if not self.is_binary:
            return evaluate(target, shares, classes=data.classes, **keywords)
        table[self._score] = shares[:, 1]
        keywords["prevalence"] = options.prevalence
        return evaluate(target, self._score, rule=rule, positive=data.classes[1], **keywords)

    def choose(self, evaluation: Evaluation) -> Choice[Evaluation]:
        return choice_of(evaluation, self._settings, is_refitted=True)

    def dry_run(self, rows: Array) -> None:
        """Judge made-up scores, so that a wrong goal or metric is refused before any fitting."""
        firsts = np.unique(self._data.truth[rows], return_index=True)[1]
        evaluation = self.evaluate(rows[firsts], np.eye(len(firsts)))
        evaluation[self.select]
        if isinstance(evaluation, Evaluation):
            with suppress(NoThresholdError):
                self.choose(evaluation)

    def leaderboard(self, evaluations: Mapping[str, Any]) -> list[dict[str, Any]]:
        """The models, best first, and then the baselines."""
        entries = [
            {
                "name": name,
                "baseline": name in BASELINES,
                "merit": self._merit(evaluation),
                "metrics": {each: evaluation.interval(each).to_dict() for each in self.shown},
            }
            for name, evaluation in evaluations.items()
        ]

        def rank(entry: Mapping[str, Any]) -> tuple[bool, float]:
            merit = self._metric.better * entry["merit"]
            return entry["baseline"], math.inf if math.isnan(merit) else -merit

        return sorted(entries, key=rank)

    def _merit(self, evaluation: Any) -> float:
        """A metric that needs a threshold is taken at the one that this model would be given."""
        if self.is_binary and isinstance(self._metric, CountMetric):
            try:
                evaluation = self.choose(evaluation).observed
            except NoThresholdError:
                return math.nan
        return float(evaluation[self.select])


def _selecting(name: str, is_binary: bool) -> tuple[str, Metric]:
    """The name to ask an evaluation for, and the metric that says which way is better."""
    found = find_metric(name) if is_binary else base_metric(name)
    if not found.better:
        raise InputError(f"{flag('select')} needs a metric on which models can be better or worse.")
    if is_binary:
        return found.name, found
    return "roc_auc_macro" if name in ("roc_auc", "auc") else name, found
