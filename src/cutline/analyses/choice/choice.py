"""A chosen threshold."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cutline.analyses.choice.choice_error_phrases import ERRORS
from cutline.analyses.choice.choice_view import choice_blocks, choice_report
from cutline.analyses.choice.choosing import ThresholdChoosing
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import estimates_frame
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Number
from cutline.data.grouping import Grouping
from cutline.data.options import GoalOptions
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
    def __init__(self, choosing: ThresholdChoosing) -> None:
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
    _choosing: ThresholdChoosing
    _is_refitted: bool  # the model is fitted again afterwards, and then scores a little differently

    @property
    def threshold(self) -> Number:
        """The shortest decimal that makes the best cut."""
        return self._choosing.threshold

    @lazy
    def observed(self) -> Chosen:
        return type(self.before)(self._choosing.observed, self.before._grouping)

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
        return self._choosing.repeats.thresholds

    @property
    def guarantee(self) -> dict[str, Any] | None:
        """Its "confidence" and whether it is "exact", or None where there is none."""
        if not self._choosing.guaranteed:
            return None
        return {
            "confidence": self._choosing.observed.setting.confidence,
            "exact": self._choosing.is_exact and not self._is_refitted,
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
        return Rule(
            self.threshold,
            setting.scale.comparison,
            *setting.classes,
            score=setting.origin.columns.get("score"),
            goal=choosing.goal.to_dict(),
            requirements=self.requirements,
            evidence=strict(evidence),
            inputs=setting.origin.paths,
        )

    def _before(self) -> dict[str, Any] | None:
        card = self.before._scorecard
        if not card.has_decisions:
            return None
        values = {m.name: card.value(m) for m in card.metrics if isinstance(m, CountMetric)}
        return {
            "threshold": card.threshold,
            "confusion": card.confusion.to_dict(),
            "values": values,
        }

    def _record(self, lang: str = "en") -> dict[str, Any]:
        choosing = self._choosing
        observed = self.observed.showing(choosing.named)._record(lang)
        return {
            "threshold": self.threshold,
            "goal": choosing.goal.to_dict(),
            "requirements": list(self.requirements),
            "guarantee": self.guarantee,
            "observed": observed,
            "expected": {
                name: self.expected[name].to_dict()
                for name in dict.fromkeys([*self.expected, *choosing.named])
            },
            "threshold_range": self.threshold_range,
            "found_in_resamples": choosing.repeats.found,
            "trade_offs": choosing.trade_offs,
            "before": self._before(),
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return choice_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: as observed here, and as expected on new data."""
        frame = estimates_frame(dict(self.expected)).rename(columns={"value": "expected"})
        frame.insert(0, "observed", self.observed.to_frame()["value"])
        return frame

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self.observed._models()

    def _report_content(self, lang: str) -> ReportContent:
        return choice_report(self._record(lang), lang)


def choice_of(before: Chosen, goal: GoalOptions, *, is_refitted: bool = False) -> Choice[Chosen]:
    return Choice(before, ThresholdChoosing(before._scorecard.sample, goal), is_refitted)
