"""A gate for continuous integration."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.check.check_error_phrases import ERRORS
from cutline.analyses.check.check_view import check_blocks
from cutline.analyses.check.claims import claims_of, groups_left_out, left_out_records
from cutline.analyses.check.gate import (
    EXIT_STATUS,
    PASSED,
    Status,
    judge_claims,
    overall,
)
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding, about_cross_validation
from cutline.analyses.shared.labelling import about_one_class, labelling_record
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import table_of
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.four_counts import FOUR_COUNTS
from cutline.data.grouping import Grouping
from cutline.metrics import at_threshold
from cutline.metrics.definition import CountMetric
from cutline.metrics.values import obstacle
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.rules.rule import Rule

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Check(Result):
    """Made by `cutline.check`. It is true only if every requirement passed."""

    status: Status
    dropped: int
    _checks: Sequence[Record]
    _confidence: float | None
    _models: Sequence[Record]
    _labelling: Record = field(default_factory=dict, kw_only=True)
    _findings: Sequence[Finding] = field(default=(), kw_only=True)

    @property
    def passed(self) -> bool:
        """Whether every requirement passed."""
        return self.status == PASSED

    @property
    def exit_status(self) -> int:
        """As the command line gives it: 0 if passed, 1 if failed and 3 if inconclusive."""
        return EXIT_STATUS[self.status]

    def __bool__(self) -> bool:
        return self.passed

    def _record(self, lang: str = "en") -> dict[str, Any]:
        checks = [dict(each) for each in self._checks]
        return {
            "status": self.status,
            "confidence": self._confidence,
            "dropped": self.dropped,
            **deepcopy(self._labelling),
            "models": [dict(each) for each in self._models],
            "checks": checks,
            **({"findings": [f.to_dict(lang) for f in self._findings]} if self._findings else {}),
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return check_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each requirement and slice."""
        return table_of(
            [{"model": None, "baseline": None} | dict(row) for row in self._checks]
        ).to_frame()


def check_of(
    card: Scorecard,
    grouping: Grouping | None,
    require: Iterable[str],
    baseline: Scorecard | None,
    guarantee: bool,
    rule: Rule | None = None,
    standing: Record | None = None,
) -> Check:
    """A rule's capacity is tested along with its requirements, where all of those are.

    `standing` is the rule's record on these rows.
    """
    requirements = parse_requirements(require, card.find_metric)
    with_capacity = bool(
        rule and rule.capacity and {*rule.requirements} <= {*map(str, requirements)}
    )
    if not (requirements or with_capacity):
        raise InputError(ERRORS.say("nothing"))
    other = _checked_baseline(card, baseline, requirements)
    claims = claims_of(
        requirements, card, grouping, other, rule, with_capacity=with_capacity, guarantee=guarantee
    )
    setting = card.setting
    checks = judge_claims(claims, setting.confidence, guarantee)
    models = [_described(each) for each in (card, other) if isinstance(each, BinaryScorecard)]
    if rule and standing and models:
        left_out = groups_left_out(requirements, card, grouping, rule)
        models[0]["rule"] = {**standing, "left_out": left_out_records(left_out)}
    status = overall(each["status"] for each in checks)
    confidence = setting.confidence if guarantee else None
    return Check(
        status,
        setting.dropped,
        checks,
        confidence,
        models,
        _labelling=labelling_record(card),
        _findings=(*about_one_class(card), *about_cross_validation(card)),
    )


def _described(card: BinaryScorecard) -> dict[str, Any]:
    setting = card.setting
    return {
        "columns": dict(setting.origin.columns),
        "threshold": card.threshold,
        "comparison": setting.scale.comparison,
        "prevalence": card.prevalence,
        "cost": card.value(at_threshold.cost) if setting.costs and card.has_decisions else None,
    }


def _checked_baseline(
    card: Scorecard, baseline: Scorecard | None, requirements: Sequence[Requirement]
) -> BinaryScorecard | None:
    relative = [each for each in requirements if each.is_relative]
    if not (relative or baseline):
        return None
    if not isinstance(card, BinaryScorecard) or not isinstance(baseline, BinaryScorecard | None):
        raise InputError(ERRORS.say("two_classes"))
    if not (relative and baseline):
        raise InputError(ERRORS.say("half_a_baseline"))
    require_same_rows(card, baseline)
    for each in relative:
        if isinstance(each.metric, CountMetric) and (card.reviews or baseline.reviews):
            raise InputError(ERRORS.say("baseline_with_review", requirement=each))
        if reason := obstacle(each.metric, baseline.sample, baseline.has_decisions):
            raise InputError(ERRORS.say("for_baseline", reason=reason))
    return baseline


def require_same_rows(*cards: BinaryScorecard) -> None:
    def shared(card: BinaryScorecard) -> tuple[Any, ...]:
        rows, setting = card.sample.ranking.rows, card.setting
        if rows is None:
            raise InputError(ERRORS.say("in_engine"))
        if setting.origin.name == FOUR_COUNTS:
            raise InputError(ERRORS.say("unpaired_counts"))
        costs = rows.cost_flagged, rows.cost_passed, setting.costs
        return rows.is_positive, *rows.design, *costs, setting.prevalence

    if not all(map(np.array_equal, *map(shared, cards))):
        raise InputError(ERRORS.say("other_rows"))
