"""A chosen threshold."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cutline.analyses.choice.choice_error_phrases import ERRORS
from cutline.analyses.choice.choice_view import choice_blocks, choice_report
from cutline.analyses.choice.choosing import Choosing
from cutline.analyses.choice.group_figures import gain_record, group_records
from cutline.analyses.choice.rule_choosing import RuleChoosing
from cutline.analyses.choice.saving_hint import cheaper_by_expected_cost
from cutline.analyses.choice.threshold_choosing import ThresholdChoosing
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.asked_intervals import explanation
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.capacity_figures import capacity_record
from cutline.analyses.shared.card_reference import with_reference
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import Table, expected_frame, table_of
from cutline.analyses.shared.zone_figures import zone_table
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Number
from cutline.data.grouping import Grouping
from cutline.data.options import GoalOptions, RuleOptions
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.render.blocks import Block
from cutline.render.result import strict
from cutline.rules.rule import Rule
from cutline.text.language import current_language
from cutline.text.names import column_label
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import TypeVar as DefaultedTypeVar

    # `Evaluation`, which cannot be named here, as it is what makes a choice.
    Chosen = DefaultedTypeVar("Chosen", bound=Evaluated[BinaryScorecard], default=Any)
else:
    Chosen = TypeVar("Chosen")


class Expected(Mapping[str, Estimate]):
    def __init__(self, choosing: Choosing) -> None:
        self._choosing = choosing

    def __getitem__(self, name: str) -> Estimate:
        metric, card = find_metric(name), self._choosing.observed
        known = card.summary if "summary" in vars(card) else {}
        return self._choosing.expected(
            metric, known.get(metric.name) or card.estimates([metric])[metric.name]
        )

    def __contains__(self, name: object) -> bool:
        return any(name in (each.name, *each.aliases) for each in self._choosing.observed.metrics)

    def get(self, name: str, default: Any = None) -> Any:
        with suppress(InputError):
            return self[name]
        return default

    def __iter__(self) -> Iterator[str]:
        return iter(self._choosing.observed.summary)

    def __len__(self) -> int:
        return len(self._choosing.observed.metrics)

    def __repr__(self) -> str:
        lang = current_language()
        return "\n".join(
            f"{column_label(name, lang)}: {estimate}" for name, estimate in self.items()
        )


@dataclass(frozen=True, eq=False, repr=False)
class Choice(Illustrated, Generic[Chosen]):
    """Made by `Evaluation.choose`.

    `observed` is the evaluation of these rows at `threshold`, which flatters it. `expected` has
    that optimism removed. `before` is the evaluation that the choice was made from.
    """

    before: Chosen
    _choosing: Choosing
    _is_refitted: bool  # the model is fitted again afterwards, and then scores a little differently

    @property
    def threshold(self) -> Number:
        """The shortest decimal that makes the best cut. With groups, that of the pooled rule."""
        return self._choosing.bare_rule.threshold

    @property
    def review_threshold(self) -> Number | None:
        """With a review zone: a row that passes this, and is not flagged, is reviewed."""
        return self._choosing.bare_rule.review_threshold

    @lazy
    def observed(self) -> Chosen:
        card, grouping = self._choosing.observed, self.before._grouping
        if isinstance(self._choosing, ThresholdChoosing):
            return type(self.before)(card, grouping)
        with_rule: Callable[..., Chosen] = type(self.before)
        return with_rule(card, grouping, _rule=self._choosing.bare_rule)

    @lazy
    def _groups(self) -> list[dict[str, Any]]:
        choosing = self._choosing
        return (
            group_records(choosing)
            if isinstance(choosing, RuleChoosing) and choosing.groups
            else []
        )

    @property
    def groups(self) -> Table:
        """With `per`: each group's thresholds, their basis, and its figures on these rows."""
        if not self._groups:
            raise InputError(ERRORS.say("no_groups"))
        every = ("rows", "positives", "threshold", "review_threshold", "basis")
        names = [name for name in every if self._groups[0][name] is not None]
        return table_of(
            [
                each["key"] | {name: each[name] for name in names} | each["observed"]
                for each in self._groups
            ]
        )

    @property
    def zones(self) -> Table:
        """With a review zone: each zone's rows, share of positives and likelihood ratio."""
        return zone_table(self._choosing.observed)

    @property
    def capacity(self) -> dict[str, Any] | None:
        """With a capacity: a period's "mean" load, and the chance of a new one's "overflow"."""
        rule = self._choosing.bare_rule
        return capacity_record(rule.capacity, self._choosing.observed) if rule.capacity else None

    @property
    def expected(self) -> Mapping[str, Estimate]:
        """What each metric should be on new data, by name or alias."""
        return Expected(self._choosing)

    @property
    def requirements(self) -> tuple[str, ...]:
        return tuple(map(str, self._choosing.requirements))

    @property
    def threshold_range(self) -> tuple[Number, Number] | None:
        """Where the choice falls in resamples of these rows, at the evaluation's confidence."""
        return self._choosing.stability.threshold_range

    @property
    def guarantee(self) -> dict[str, Any] | None:
        """Its "confidence" and whether it is "exact", or None where there is none."""
        if not self._choosing.guaranteed:
            return None
        setting = self._choosing.observed.setting
        is_refitted = self._is_refitted or setting.origin.cross_validation is not None
        return {
            "confidence": setting.confidence,
            "exact": self._choosing.is_exact and not is_refitted,
        }

    @lazy
    def rule(self) -> Rule:
        """The threshold with its classes and evidence, to save and apply."""
        setting, choosing = self._choosing.observed.setting, self._choosing
        if setting.origin.has_converted_scores:
            raise InputError(ERRORS.say("converted_scores"))
        names = dict.fromkeys([*choosing.named, "precision", "recall"])
        evidence = {
            "rows": self.observed.rows,
            "dropped": setting.dropped,
            "confusion": choosing.observed.confusion.to_dict(),
            "prevalence": self._choosing.observed.prevalence,
            "guarantee": self.guarantee,
            "observed": {name: self.observed[name] for name in names},
            "expected": {name: self.expected[name].to_dict() for name in names},
        }
        rule = replace(choosing.bare_rule, evidence=strict(evidence))
        return with_reference(rule, choosing.observed, self.before._grouping)

    def _before(self) -> dict[str, Any] | None:
        card = self.before._scorecard
        # A reviewer's help makes the figures unlike those of a rule that decides every row.
        if not card.has_decisions or self._choosing.observed.reviews:
            return None
        values = {m.name: card.value(m) for m in card.metrics if isinstance(m, CountMetric)}
        return {
            "threshold": card.threshold,
            "confusion": card.known_confusion.to_dict(),
            "values": values,
        }

    def _record(self, lang: str = "en") -> dict[str, Any]:
        choosing = self._choosing
        observed = self.observed.showing(choosing.named)._record(lang)
        record = {
            "threshold": self.threshold,
            "goal": choosing.goal.to_dict(),
            "requirements": list(self.requirements),
            "guarantee": self.guarantee,
            "observed": observed,
            "expected": {
                name: self.expected[name].to_dict() | explanation(name, choosing.observed.setting)
                for name in dict.fromkeys([*self.expected, *choosing.named])
            },
            "threshold_range": self.threshold_range,
            "found_in_resamples": choosing.stability.found,
            "trade_offs": choosing.trade_offs if isinstance(choosing, ThresholdChoosing) else [],
            "by_expected_cost": cheaper_by_expected_cost(choosing, self.before._grouping),
            "before": self._before(),
        }
        if self.review_threshold is not None:
            record["review_threshold"] = self.review_threshold
            record["review_threshold_range"] = choosing.stability.review_range
        if isinstance(choosing, RuleChoosing) and choosing.groups:
            record["groups"], record["gain"] = deepcopy(self._groups), gain_record(choosing)
            record["shared"] = [str(each) for each in choosing.demands.limits]
        return record

    def _blocks(self, lang: str = "en") -> list[Block]:
        return choice_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: as observed here, and as expected on new data."""
        return expected_frame(self.expected, self.observed.to_frame())

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self.observed._models()

    def _rule_in_use(self) -> Rule:
        return self._choosing.bare_rule

    def _report_content(self, lang: str) -> ReportContent:
        return choice_report(self._record(lang), lang)


def choice_of(before: Chosen, asked: GoalOptions, *, is_refitted: bool = False) -> Choice[Chosen]:
    sample = before._scorecard.sample
    if isinstance(asked, RuleOptions) and not asked.is_plain:
        return Choice(before, RuleChoosing(sample, before._grouping, asked), is_refitted)
    return Choice(before, ThresholdChoosing(sample, asked), is_refitted)
