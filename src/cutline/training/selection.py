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
from cutline.common.types import Array, Record
from cutline.data.labels import class_array
from cutline.data.option_values import flag
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.korean_names import english_name
from cutline.metrics.option_effects import base_metric
from cutline.rules.rule import Rule
from cutline.training.dataset import Dataset
from cutline.training.learners import BASELINES
from cutline.training.model import unused_name
from cutline.training.storage import SCORE
from cutline.training.train_option_error_phrases import OPTION_ERRORS
from cutline.training.train_options import flags
from cutline.uncertainty.estimate import Estimate

_SHOWN = ("roc_auc", "average_precision", "brier", "accuracy")
_SHOWN_MULTICLASS = ("roc_auc_macro", "f1_macro", "brier", "accuracy")


class ModelEvaluator:
    """Evaluates scores for rows of one table, with its sampling design, costs and prevalence."""

    def __init__(self, data: Dataset) -> None:
        self._data, settings = data, data.settings
        self.score_name = unused_name(SCORE, list(data.columns))
        self.is_binary = len(data.classes) == 2
        if not self.is_binary and (named := settings.about_threshold()):
            raise InputError(
                OPTION_ERRORS.say(
                    "needs_two_classes",
                    option=flag(named[0]),
                    target=data.target,
                    classes=len(data.classes),
                    **flags("positive", "one_vs_rest", "select"),
                )
            )
        is_balanced = bool(settings.resample or settings.class_weight)
        self.balances_decisions = is_balanced and not self.is_binary
        self.shown = _SHOWN if self.is_binary else _SHOWN_MULTICLASS
        name = english_name(settings.select or self.shown[0])
        if self.is_binary:
            self._metric = find_metric(name)
            self.select = self._metric.name
        else:
            self._metric = base_metric(name)
            self.select = "roc_auc_macro" if name in ("roc_auc", "auc") else name
        if not self._metric.better:
            raise InputError(OPTION_ERRORS.say("select_direction", option=flag("select")))

    def evaluate(
        self,
        rows: Array,
        probs: Array,
        rule: Rule | None = None,
        chosen: Array | None = None,
        *,
        is_clustered: bool = True,
        is_timed: bool = True,
    ) -> Evaluation | MulticlassEvaluation:
        """Evaluate a model's probabilities for these rows of the table.

        `chosen` are the classes picked before calibration, which count if decisions are balanced.
        """
        data, settings, target = self._data, self._data.settings, str(self._data.target)
        table = {target: class_array(data.classes)[data.labels[rows]]}
        keywords = settings.stated_costs
        keywords |= {o: column.values[rows] for o, column in data.design.items() if o in keywords}
        if is_clustered and data.clusters is not None:
            keywords["cluster"] = data.clusters[rows]
        named = {"weights": data.design["weights"].values[rows]} if "weights" in data.design else {}
        if is_timed and (periods := data.periods(rows)) is not None:
            named["time"] = periods
        for option, values in named.items():  # by name, which the report then gives
            keywords[option] = name = data.design[option].name
            table[name] = values
        keywords |= {"confidence": settings.confidence, "seed": settings.seed, "data": table}
        keywords["classes"] = data.classes
        if not self.is_binary:
            if self.balances_decisions and chosen is not None:
                keywords["predicted"] = class_array(data.classes)[chosen]
            return evaluate(target, probs, **keywords)
        table[self.score_name] = probs[:, 1]
        keywords["prevalence"] = settings.prevalence
        return evaluate(target, self.score_name, rule=rule, positive=data.classes[1], **keywords)

    def untimed_auc(
        self, rows: Array, probs: Array, evaluation: Evaluation | MulticlassEvaluation
    ) -> Estimate:
        """To tell a model from chance. A few periods would leave any model's interval wide."""
        if "time" in self._data.design:
            evaluation = self.evaluate(rows, probs, is_timed=False)
        return evaluation.interval(self.shown[0])

    def choose(self, evaluation: Evaluation) -> Choice[Evaluation]:
        return choice_of(evaluation, self._data.settings, is_refitted=True)

    def stated_rule(self) -> Rule | None:
        """The rule of a threshold that the user gave."""
        if (threshold := self._data.settings.threshold) is None:
            return None
        negative, positive = self._data.classes
        return Rule(threshold, ">=", positive, negative, score=self.score_name)

    def dry_run(self, rows: Array) -> None:
        """Evaluate made-up scores, so that a wrong goal or metric is refused before any fitting."""
        firsts = np.unique(self._data.labels[rows], return_index=True)[1]
        evaluation = self.evaluate(
            rows[firsts], np.eye(len(firsts)), is_clustered=False, is_timed=False
        )
        evaluation[self.select]
        if isinstance(evaluation, Evaluation) and not self.stated_rule():
            with suppress(NoThresholdError):
                self.choose(evaluation)

    def leaderboard(
        self, evaluations: Mapping[str, Evaluation | MulticlassEvaluation]
    ) -> list[dict[str, Any]]:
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

        def rank(entry: Record) -> tuple[bool, float]:
            merit = self._metric.better * entry["merit"]
            return entry["baseline"], math.inf if math.isnan(merit) else -merit

        return sorted(entries, key=rank)

    def _merit(self, evaluation: Evaluation | MulticlassEvaluation) -> float:
        """The selection metric; if it needs a threshold, at the one chosen for this model."""
        is_stated = self.stated_rule() is not None  # and then the evaluation is already at it
        if (
            isinstance(evaluation, Evaluation)
            and isinstance(self._metric, CountMetric)
            and not is_stated
        ):
            try:
                evaluation = self.choose(evaluation).observed
            except NoThresholdError:
                return math.nan
        return float(evaluation[self.select])
