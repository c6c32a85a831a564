"""A gate for continuous integration."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.check.check_view import check_blocks
from cutline.analyses.check.gate import (
    FAILED,
    INCONCLUSIVE,
    PASSED,
    Claim,
    claim,
    overall,
    settle,
    untestable,
)
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import Table
from cutline.common.errors import InputError
from cutline.metrics.values import obstacle
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.rules.requirements import parse_requirements
from cutline.uncertainty.dropped_bounds import are_concentrated

if TYPE_CHECKING:
    import pandas as pd

_EXIT_STATUS = {PASSED: 0, FAILED: 1, INCONCLUSIVE: 3}


class Check(Result):
    """Made by `cutline.check`. It is true only if every requirement passed."""

    def __init__(
        self,
        checks: list[dict[str, Any]],
        confidence: float | None,
        models: list[dict[str, Any]],
        dropped: int,
    ) -> None:
        self._checks, self._confidence, self._models = checks, confidence, models
        self.dropped = dropped
        self.status = overall(each["status"] for each in checks)
        self.passed = self.status == PASSED
        self.exit_status = _EXIT_STATUS[self.status]

    def __bool__(self) -> bool:
        return self.passed

    def record(self, lang: str = "en") -> dict[str, Any]:
        checks = [dict(each) for each in self._checks]
        return {
            "status": self.status,
            "confidence": self._confidence,
            "dropped": self.dropped,
            "models": [dict(each) for each in self._models],
            "checks": checks,
        }

    def blocks(self, lang: str = "en") -> list[Block]:
        return check_blocks(self.record(), lang)

    def to_frame(self) -> "pd.DataFrame":
        return Table.of_rows(
            [{"model": None, "baseline": None} | row for row in self._checks]
        ).to_frame()


def check(
    evaluation: Evaluation | MulticlassEvaluation,
    require: str | Iterable[str],
    *,
    baseline: Evaluation | None = None,
    guarantee: bool = True,
) -> Check:
    """Test requirements on all rows and, where the evaluation has `by`, in each slice.

    One passes when its one-sided confidence bound meets it, fails when the bound on the other
    side misses it, and is otherwise inconclusive. `guarantee=False` judges the value itself.
    With `baseline`, another model's evaluation on the same rows, a requirement may read
    "recall >= baseline - 0.02". The chance that any status is wrong is at most 1 - `confidence`.
    """
    if isinstance(evaluation, MulticlassEvaluation):
        if baseline is not None:
            raise InputError("A baseline is for two classes. Take one class with .binary(label).")
        claims, setting, models = evaluation.claims(require), evaluation.sample.setting, []
    elif isinstance(evaluation, Evaluation):
        claims, setting = _claims(evaluation, require, baseline), evaluation.card.setting
        models = [_described(each.card) for each in (evaluation, baseline) if each is not None]
    else:
        raise InputError(
            "check takes one model's evaluation. To test one against another, pass the other as "
            "baseline= (--baseline)."
        )
    if not claims:
        raise InputError("There is nothing to check. Give a requirement, such as 'recall >= 0.8'.")
    emptied = evaluation.grouping.emptied if evaluation.grouping else ()
    requirements = {str(each.requirement): each.requirement for each in claims}.values()
    claims += [untestable(each, key) for each in requirements for key in emptied]
    checks = settle(claims, setting.confidence, guarantee)
    return Check(checks, setting.confidence if guarantee else None, models, setting.dropped)


def _described(card: Scorecard) -> dict[str, Any]:
    setting = card.setting
    return {
        "columns": dict(setting.columns),
        "threshold": card.threshold,
        "comparison": setting.scale.comparison,
        "prevalence": card.prevalence,
    }


def _claims(
    evaluation: Evaluation,
    require: str | Iterable[str],
    baseline: Evaluation | None,
) -> list[Claim]:
    requirements = parse_requirements(require)
    is_relative = any(each.is_relative for each in requirements)
    if is_relative != (baseline is not None):
        raise InputError(
            "A baseline needs both a model (baseline=, --baseline) and a requirement that names "
            "it, such as 'recall >= baseline - 0.02'."
        )
    other = None if baseline is None else _on_same_rows(evaluation, baseline)
    for each in requirements:
        if (
            other
            and each.is_relative
            and (reason := obstacle(each.metric, other.sample, other.has_decisions))
        ):
            raise InputError(f"For the baseline, {reason}")
    scopes: list[tuple[Any, Scorecard, Scorecard | None]] = [(None, evaluation.card, other)]
    if evaluation.grouping:
        parts = evaluation.grouping.parts(other.sample) if other else None
        for place, part in enumerate(evaluation.slices):
            old = other.of_part(parts[place]) if parts and other else None
            scopes.append((dict(part.key), part.card, old))
    uneven = any(are_concentrated(c.sample, c.threshold) for c in (evaluation.card, other) if c)
    return [
        claim(requirement, card, old, uneven, {"slice": key, "rows": card.sample.ranking.size})
        for requirement in requirements
        for key, card, old in scopes
    ]


def _on_same_rows(evaluation: Evaluation, baseline: Evaluation) -> Scorecard:
    if not isinstance(baseline, Evaluation):
        raise InputError(
            "baseline= takes the other model's evaluation: evaluate(labels, old_scores)."
        )
    new, old = evaluation.card.sample.ranking.rows, baseline.card.sample.ranking.rows
    if new is None or old is None:
        raise InputError("A baseline needs the rows in memory, and is not available in an engine.")
    first, second = (
        (
            rows.is_positive,
            *rows.design,
            rows.cost_flagged,
            rows.cost_passed,
            setting.prevalence,
            setting.costs,
        )
        for rows, setting in ((new, evaluation.card.setting), (old, baseline.card.setting))
    )
    if not all(map(np.array_equal, first, second)):  # type: ignore[arg-type]
        raise InputError(
            "The baseline must be evaluated on the same rows, with the same labels, weights, "
            "clusters, prevalence and costs."
        )
    return baseline.card
