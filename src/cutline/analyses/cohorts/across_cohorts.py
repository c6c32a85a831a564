"""What the results for two cohorts and for many sites have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cutline.analyses.cohorts.cohort_error_phrases import ERRORS
from cutline.analyses.cohorts.cohort_findings import about_cohorts
from cutline.analyses.cohorts.cohort_methods import described_cohorts, threshold_sentences
from cutline.analyses.cohorts.cohort_phrases import COHORTS
from cutline.analyses.cohorts.cohort_set import Cohorts
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding, about_dropped_rows
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.errors import InputError
from cutline.common.frozen import FrozenDict
from cutline.common.lazy import lazy
from cutline.common.types import PathLike, Record
from cutline.data.grouping import Grouping
from cutline.metrics.definition import Metric
from cutline.render.blocks import Block, Section, Text
from cutline.render.tables import finding_blocks, headline_metrics
from cutline.text.language import current_language
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    from cutline.analyses.shared.chart_context import ChartContext


@dataclass(frozen=True, eq=False, repr=False)
class AcrossCohorts(Illustrated):
    _cohorts: Cohorts
    _metrics: Sequence[Metric]
    _doubts: Sequence[Finding]  # about whether the rows are separate

    @property
    def cohorts(self) -> Mapping[str, Evaluated[Any]]:
        """Each cohort's evaluation, by name."""
        return FrozenDict(self._cohorts.evaluations)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cohorts)

    def __getitem__(self, name: str) -> Evaluated[Any]:
        return [*self.cohorts.values()][self._cohorts.cards.place(name)]

    @property
    def verdict(self) -> str:
        """The outcome in words."""
        return str(self._record(current_language())["verdict"]["message"])

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Cautions about the comparison. Each cohort has its own too."""
        whole = self._cohorts.whole
        of_table = about_dropped_rows(whole) if whole else ()
        return (*self._doubts, *about_cohorts(self._cohorts, self._metrics), *of_table)

    @lazy
    def _estimates(self) -> dict[str, list[Estimate]]:
        return self._cohorts.cards.estimates(self._metrics)

    def _shared_record(self, findings: Sequence[Finding], lang: str) -> dict[str, Any]:
        cards = self._cohorts.cards
        return {
            "paired": False,
            "confidence": cards.cards[0].setting.confidence,
            "cohorts": {
                name: _described(card)
                | {
                    "metrics": card.reported(
                        {n: e[place].to_dict() for n, e in self._estimates.items()}
                    )
                }
                for place, (name, card) in enumerate(cards.items())
            },
            "findings": [each.to_dict(lang) for each in findings],
        }

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self._cohorts.cards, None

    def _chart_context(self, lang: str | None) -> "ChartContext":
        if not isinstance(self._cohorts.cards.cards[0], BinaryScorecard):
            raise InputError(ERRORS.say("pictures_of_two_classes"))
        return super()._chart_context(lang)

    def _input_paths(self) -> Sequence[PathLike]:
        return [path for card in self._cohorts.cards.cards for path in card.setting.origin.paths]

    @abstractmethod
    def _evidence(self, record: Record, lang: str) -> list[Block]:
        """The tables that the verdict rests on."""

    @abstractmethod
    def _how_tested(self, record: Record, lang: str) -> list[str]: ...

    def _blocks(self, lang: str = "en") -> list[Block]:
        record = self._record(lang)
        return [
            Text(record["verdict"]["message"], "strong"),
            Text(COHORTS.say("unpaired", lang)),
            *self._evidence(record, lang),
            *finding_blocks(record["findings"], lang),
        ]

    def _report_content(self, lang: str) -> ReportContent:
        record, title = self._record(lang), COHORTS.say(f"title.{type(self).__name__}", lang)
        models = {
            name: {k: v for k, v in each._record(lang).items() if k != "slices"}
            for name, each in self.cohorts.items()
        }
        return ReportContent(
            title,
            COHORTS.say("unpaired", lang),
            models,
            headline_metrics(),
            record["findings"],
            lead=[Text(record["verdict"]["message"], "strong")],
            evidence=[Section(title, self._evidence(record, lang))],
            about_cohorts=described_cohorts(self._cohorts, models, lang),
            inputs=self._input_paths(),
            how_set=threshold_sentences(self._cohorts, lang),
            how_tested=self._how_tested(record, lang),
        )


def _described(card: Scorecard) -> dict[str, Any]:
    setting = card.setting
    record = {"source": setting.origin.name, **card.counts()}
    if not isinstance(card, BinaryScorecard):
        return record
    return record | {
        "positive": setting.classes.positive,
        "threshold": card.threshold,
        "comparison": None if card.threshold is None else setting.scale.comparison,
        "prevalence": card.prevalence,
    }
