"""Several models on the same rows."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from cutline.analyses.comparison.comparing import (
    Models,
    clinical_metrics,
    differences,
    matched,
    usual_metrics,
    verdict,
)
from cutline.analyses.comparison.comparison_view import (
    comparison_blocks,
    comparison_report,
    verdict_sentence,
)
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import table_of
from cutline.common.frozen import FrozenDict
from cutline.common.lazy import lazy
from cutline.common.types import Names
from cutline.data.grouping import Grouping
from cutline.data.option_values import as_names
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import Metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.metrics.values import require_applies
from cutline.render.blocks import Block
from cutline.rules.rematching import Matching
from cutline.text.language import current_language
from cutline.text.presentation import is_clinical

if TYPE_CHECKING:
    import pandas as pd

    from cutline.analyses.calibration.calibration import Calibration
    from cutline.analyses.calibration.calibration_set import CalibrationSet


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Illustrated):
    """Made by `cutline.compare`. `comparison["name"]` is one model's evaluation."""

    _cards: Models
    _grouping: Grouping | None
    _metrics: Sequence[Metric]
    _match: str | None
    _matching: Matching | None

    @lazy
    def models(self) -> Mapping[str, Evaluation]:
        """Each model's evaluation, by name."""
        return FrozenDict(
            {name: Evaluation(card, self._grouping) for name, card in self._cards.items()}
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self.models)

    def __getitem__(self, name: str) -> Evaluation:
        return [*self.models.values()][self._cards.place(name)]

    def calibration(
        self, bins: int = 10, strategy: Literal["quantile", "uniform"] = "quantile"
    ) -> "CalibrationSet[Calibration]":
        """Each model's calibration, side by side."""
        from cutline.analyses.calibration.calibrating import calibrations_of

        return calibrations_of(*self._models(), bins, strategy)

    def showing(self, metrics: Names) -> "Comparison":
        """The same models, compared on these metrics. The first decides the verdict."""
        return replace(self, _metrics=_compared_on(self._cards, metrics, self._match))

    @lazy
    def _differences(self) -> list[dict[str, Any]]:
        return differences(self._cards, self._metrics, self._matching)

    @property
    def differences(self) -> tuple[Mapping[str, Any], ...]:
        """For each metric and pair: a minus b, its interval, `p`, and Holm's `p_adjusted`."""
        return tuple(map(deepcopy, self._differences))

    @lazy
    def _verdict(self) -> dict[str, Any]:
        return verdict(self._differences, _decisive(self._metrics), self._cards)

    @property
    def best(self) -> str | None:
        """The model that beats every other on the first metric beyond chance, if one does."""
        best: str | None = self._verdict["best"]
        return best

    @property
    def verdict(self) -> str:
        """The outcome in one sentence."""
        return verdict_sentence(self._verdict, self._differences, current_language())

    def _matched(self) -> dict[str, Any] | None:
        """What `match` came to: a metric's level, and the model that set it, if one did."""
        if self._matching is None:
            return None
        wanted = self._matching.target.requirement
        return {
            "metric": wanted.metric.name,
            "comparison": wanted.comparison,
            "level": wanted.target,
            "first": self._cards.keys[0] if self._matching.leader else None,
        }

    def _record(self, lang: str = "en") -> dict[str, Any]:
        if is_clinical() and self._metrics == usual_metrics(self._cards, self._match is not None):
            tested = clinical_metrics(self._cards, self._metrics[0])
            if tested != self._metrics:
                return replace(self, _metrics=tested)._record(lang)
        names = [metric.name for metric in self._metrics]
        return {
            "verdict": self._verdict
            | {"message": verdict_sentence(self._verdict, self._differences, lang)},
            "match": self._match,
            "matched": self._matched(),
            "models": {
                name: each.showing(names)._record(lang) for name, each in self.models.items()
            },
            "differences": [dict(row) for row in self._differences],
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return comparison_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric and pair."""
        rows = [{k: v for k, v in row.items() if k != "mcnemar"} for row in self._differences]
        return table_of(rows).to_frame()

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self._cards, self._grouping

    def _report_content(self, lang: str) -> ReportContent:
        return comparison_report(self._record(lang), lang)


def comparison_of(
    cards: Models, grouping: Grouping | None, metrics: Names | None = None, match: str | None = None
) -> Comparison:
    cards, matching = (cards, None) if match is None else matched(cards, match)
    return Comparison(cards, grouping, _compared_on(cards, metrics, match), match, matching)


def _compared_on(cards: Models, names: Names | None, match: str | None) -> list[Metric]:
    if names is None:
        asked = usual_metrics(cards, match is not None)
    else:
        asked = [find_metric(name) for name in as_names(names)]
    metrics = list({each.name: each for each in (*asked, _decisive(asked))}.values())
    for card in cards.cards:
        for metric in metrics:
            require_applies(metric, card.sample, card.has_decisions)
    return metrics


def _decisive(metrics: Sequence[Metric]) -> Metric:
    """The verdict says which is better, so its metric must have a better direction."""
    return next((each for each in metrics if each.better), roc_auc)
