"""A chosen rule for when to abstain."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cutline.analyses.abstention.abstention_choice_view import (
    abstention_choice_blocks,
    abstention_choice_report,
)
from cutline.analyses.abstention.abstention_choosing import CHOSEN, AbstentionChoosing
from cutline.analyses.abstention.abstention_record import answer_zones, prediction_records
from cutline.analyses.abstention.answer_demands import check_abstains
from cutline.analyses.abstention.class_rule import class_rule
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.abstention_scorecard import OF_ANSWERED_ROWS, AbstentionScorecard
from cutline.analyses.shared.answers import Answers
from cutline.analyses.shared.capacity_figures import capacity_record
from cutline.analyses.shared.card_reference import with_reference
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import Table, expected_frame
from cutline.analyses.shared.zone_figures import with_bounds_apart
from cutline.common.frozen import FrozenDict
from cutline.common.lazy import lazy
from cutline.common.types import Label, Number
from cutline.data.grouping import Grouping
from cutline.data.options import RuleOptions
from cutline.render.blocks import Block
from cutline.render.result import strict
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule import Rule
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import TypeVar as DefaultedTypeVar

    # `MulticlassEvaluation`, which cannot be named here, as it is what makes a choice.
    Chosen = DefaultedTypeVar("Chosen", bound=Evaluated[ClassScorecard], default=Any)
else:
    Chosen = TypeVar("Chosen")


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassChoice(Illustrated, Generic[Chosen]):
    """Made by `MulticlassEvaluation.choose`.

    `observed` is the evaluation of these rows under the rule, which flatters it. `expected` has
    that optimism removed. `before` is the evaluation that the choice was made from.
    """

    before: Chosen
    _choosing: AbstentionChoosing
    _bare_rule: Rule

    @property
    def threshold(self) -> Number | None:
        """A row is answered if its highest score reaches this. With `per`, see `thresholds`."""
        return None if self._choosing.groups else self._bare_rule.threshold

    @property
    def thresholds(self) -> dict[Label, Number]:
        """Each class's. It is infinite where the class is always reviewed."""
        return dict(zip(self.before.classes, self._choosing.thresholds, strict=True))

    @property
    def left_out(self) -> tuple[Label, ...]:
        """The classes that are always reviewed, as they are too rare or no threshold qualifies."""
        outcomes = zip(self.before.classes, self._choosing.outcomes, strict=True)
        return tuple(name for name, each in outcomes if each["status"] != CHOSEN)

    @lazy
    def _card(self) -> AbstentionScorecard:
        choosing = self._choosing
        return AbstentionScorecard(
            choosing.answers, choosing.thresholds, choosing.observed.promised
        )

    @lazy
    def observed(self) -> Chosen:
        under_rule: Callable[..., Chosen] = type(self.before)
        rule = replace(self._bare_rule, evidence={"per": self._per})
        return under_rule(self._card, self.before._grouping, _rule=rule)

    @lazy
    def expected(self) -> Mapping[str, Estimate]:
        """What precision, accuracy, the review rate and the rest should be on new data."""
        card = self._card
        return FrozenDict(
            {m.name: self._choosing.expected(m, card.summary[m.name]) for m in card.metrics}
        )

    @property
    def requirements(self) -> tuple[str, ...]:
        return self._bare_rule.requirements

    @property
    def guarantee(self) -> dict[str, Any] | None:
        """Its "confidence" over the whole rule and whether it is "exact", or None."""
        if not self._choosing.guaranteed:
            return None
        return {"confidence": self._card.setting.confidence, "exact": self._choosing.is_exact}

    @property
    def capacity(self) -> dict[str, Any] | None:
        """With a capacity: a period's "mean" load, and the chance of a new one's "overflow"."""
        limit = self._bare_rule.capacity
        return capacity_record(limit, self._card.decided) if limit else None

    @property
    def zones(self) -> Table:
        """The answered and the reviewed rows, each with the accuracy of the model's predictions."""
        return with_bounds_apart(answer_zones(self._card))

    @lazy
    def per_class(self) -> Table:
        """Each predicted class's threshold and status, and its figures on these rows."""
        return with_bounds_apart(
            [row | {"best_levels": ", ".join(row["best_levels"])} for row in self._class_records()]
        )

    @lazy
    def rule(self) -> Rule:
        """Every class's threshold, with the evidence, to save and apply."""
        card = self._card
        evidence = {
            "rows": card.rows,
            "dropped": card.setting.dropped,
            "confusion": card.decided.confusion.to_dict(),
            "guarantee": self.guarantee,
            "per": self._per,
            "observed": {name: each.value for name, each in card.summary.items()},
            "expected": {name: each.to_dict() for name, each in self.expected.items()},
        }
        return with_reference(replace(self._bare_rule, evidence=strict(evidence)), card, None)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: as observed here, and as expected on new data."""
        return expected_frame(self.expected, self.observed.to_frame())

    @property
    def _per(self) -> str | None:
        return "class" if self._choosing.groups else None

    def _class_records(self) -> list[dict[str, Any]]:
        rows = zip(prediction_records(self._card), self._choosing.outcomes, strict=True)
        return [row | each | {"best_levels": list(each["best_levels"])} for row, each in rows]

    def _missed_in(self) -> list[Label]:
        """The predicted classes whose own answers miss what is required of all answers together."""
        card = self._card
        required = [
            r for r in parse_requirements(self.requirements) if r.metric in OF_ANSWERED_ROWS
        ]
        return [
            card.classes[place]
            for place, part in card.by_prediction.items()
            if any(not math.isnan(v := part.value(r.metric)) and not r.met_by(v) for r in required)
        ]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        choosing, matrix = self._choosing, self._card.model.matrix
        right = float(matrix.trace() / matrix.sum())
        before = {"precision": right, "accuracy": right, "review_rate": 0.0}
        before |= dict.fromkeys(("fdr", "error_rate", "cost"), 1 - right)
        return {
            "threshold": self.threshold,
            "per": self._per,
            "goal": choosing.goal.to_dict(),
            "requirements": list(self.requirements),
            "shared": [str(each) for each in choosing.demands.limits],
            "guarantee": self.guarantee,
            "per_class": self._class_records(),
            "left_out": list(self.left_out),
            "missed_in": self._missed_in(),
            "observed": self.observed._record(lang),
            "expected": {name: each.to_dict() for name, each in self.expected.items()},
            "before": {"threshold": None, "values": {name: before[name] for name in self.expected}},
        }

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        return abstention_choice_blocks(self._record(lang), lang)

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self.observed._models()

    def _report_content(self, lang: str) -> ReportContent:
        return abstention_choice_report(self._record(lang), lang)


def abstention_choice_of(before: Chosen, asked: RuleOptions) -> MulticlassChoice[Chosen]:
    card = before._scorecard
    model = card.model if isinstance(card, AbstentionScorecard) else card.sample
    check_abstains(model, before._grouping, asked)
    choosing = AbstentionChoosing(Answers(model, asked.review_cost or 0), asked)
    return MulticlassChoice(
        before, choosing, class_rule(choosing.bare_rule, model, choosing.thresholds)
    )
