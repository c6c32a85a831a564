"""A chosen threshold for each label."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cutline.analyses.evaluated import Evaluated
from cutline.analyses.multilabel.label_choice_view import label_choice_blocks, label_choice_report
from cutline.analyses.multilabel.label_choosing import CHOSEN, LabelChoosing
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.card_reference import with_reference
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import Table, table_of
from cutline.common.frozen import FrozenDict
from cutline.common.lazy import lazy
from cutline.common.types import Label, Number
from cutline.data.grouping import Grouping
from cutline.data.options import GoalOptions
from cutline.metrics.catalogue import find_metric
from cutline.metrics.label_metrics import AT_THRESHOLDS
from cutline.render.blocks import Block
from cutline.render.result import strict
from cutline.rules.cuts import Cut
from cutline.rules.rule import Rule
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import TypeVar as DefaultedTypeVar

    # `MultilabelEvaluation`, which cannot be named here, as it is what makes a choice.
    Chosen = DefaultedTypeVar("Chosen", bound=Evaluated[LabelScorecard], default=Any)
else:
    Chosen = TypeVar("Chosen")


@dataclass(frozen=True, eq=False, repr=False)
class MultilabelChoice(Illustrated, Generic[Chosen]):
    """Made by `MultilabelEvaluation.choose`.

    `observed` is the evaluation of these rows at `thresholds`, which flatters it. `expected` and
    `per_label` have that optimism removed. `before` is the evaluation that it was made from.
    """

    before: Chosen
    _choosing: LabelChoosing

    @property
    def thresholds(self) -> dict[Label, Number]:
        """Each label's. It is infinite where the label flags nothing."""
        return {cut.name: cut.threshold for cut in self._cuts if cut.name is not None}

    @property
    def left_out(self) -> tuple[Label, ...]:
        """The labels in which no threshold qualifies. They flag nothing, and have no guarantee."""
        outcomes = zip(self.before.classes, self._choosing.outcomes, strict=True)
        return tuple(label for label, each in outcomes if each.status != CHOSEN)

    @lazy
    def observed(self) -> Chosen:
        return type(self.before)(self._choosing.observed, self.before._grouping)

    @lazy
    def expected(self) -> Mapping[str, Estimate]:
        """What Hamming loss and the averages of precision, recall and F1 should be on new data."""
        averages = (each for each in AT_THRESHOLDS if each.how != "rows")
        return FrozenDict({each.name: self._choosing.expected_average(each) for each in averages})

    @property
    def requirements(self) -> tuple[str, ...]:
        return tuple(map(str, self._choosing.requirements))

    @property
    def guarantee(self) -> dict[str, Any] | None:
        """Its "confidence" over all labels and whether it is "exact", or None if there is none."""
        if not self._choosing.guaranteed:
            return None
        is_exact = all(each.is_exact for each in self._choosing.chosen)
        return {"confidence": self._choosing.observed.setting.confidence, "exact": is_exact}

    @lazy
    def per_label(self) -> Table:
        """Each label's status and threshold, and its figures as expected on new data."""
        return table_of(
            [
                {name: row[name] for name in ("label", "positives", "status", "threshold")}
                | {
                    name + suffix: estimate[part]
                    for name, estimate in row["expected"].items()
                    for suffix, part in (("", "value"), ("_low", "low"), ("_high", "high"))
                }
                | {"best_levels": ", ".join(row["best_levels"])}
                for row in self._label_records()
            ]
        )

    def to_frame(self) -> "pd.DataFrame":
        """`per_label`, indexed by label."""
        return self.per_label.to_frame().set_index("label")

    @property
    def _cuts(self) -> list[Cut]:
        card = self._choosing.observed
        return [
            Cut(label.name, own.threshold, None, label.score)
            for label, own in zip(card.labels, card.cards, strict=True)
            if own.threshold is not None
        ]

    @lazy
    def rule(self) -> Rule:
        """Every label's threshold, with the evidence, to save and apply."""
        card, setting = self._choosing.observed, self._choosing.observed.setting
        evidence = {
            **card.counts(),
            "dropped": setting.dropped,
            "guarantee": self.guarantee,
            "labels": [
                {name: row[name] for name in ("status", "best_levels")}
                | {"expected": {name: each["value"] for name, each in row["expected"].items()}}
                for row in self._label_records()
            ],
        }
        rule = Rule(
            -math.inf if setting.scale.lower_is_positive else math.inf,
            setting.scale.comparison,
            *self._choosing.chosen[0].sample.setting.classes,
            goal=self._choosing.goal.to_dict(),
            requirements=self.requirements,
            evidence=strict(evidence),
            inputs=setting.origin.paths,
            kind="labels",
            cuts=tuple(self._cuts),
            context=setting.origin.context or None,
        )
        return with_reference(rule, card, None)

    def _label_records(self) -> list[dict[str, Any]]:
        choosing = self._choosing
        names = dict.fromkeys([*choosing.chosen[0].named, "precision", "recall", "f1"])
        metrics = list(map(find_metric, names))
        return [
            {
                "label": cut.name,
                "score": cut.score,
                "positives": each.observed.sample.ranking.class_rows[0],
                "status": each.status,
                "threshold": cut.threshold,
                "best_levels": list(each.best_levels),
                "observed": {metric.name: each.observed.value(metric) for metric in metrics},
                "expected": {metric.name: each.expected(metric).to_dict() for metric in metrics},
            }
            for cut, each in zip(self._cuts, choosing.outcomes, strict=True)
        ]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return {
            "goal": self._choosing.goal.to_dict(),
            "requirements": list(self.requirements),
            "guarantee": self.guarantee,
            "per_label": self._label_records(),
            "left_out": list(self.left_out),
            "observed": self.observed._record(lang),
            "expected": {name: each.to_dict() for name, each in self.expected.items()},
            "before": {name: self.before[name] for name in self.expected if name in self.before},
        }

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        return label_choice_blocks(self._record(lang), lang)

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self.observed._models()

    def _report_content(self, lang: str) -> ReportContent:
        return label_choice_report(self._record(lang), lang)


def label_choice_of(before: Chosen, goal: GoalOptions) -> MultilabelChoice[Chosen]:
    return MultilabelChoice(before, LabelChoosing(before._scorecard, goal))
