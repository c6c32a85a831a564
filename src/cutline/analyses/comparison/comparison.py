"""Several models on the same rows."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from cutline.analyses.comparison.comparing import differences, matched, usual_metrics, verdict
from cutline.analyses.comparison.comparison_view import comparison_blocks, verdict_sentence
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.table import Table
from cutline.common.errors import unknown_name
from cutline.common.lazy import lazy
from cutline.metrics.catalogue import find_metric
from cutline.metrics.over_thresholds import roc_auc
from cutline.metrics.values import require_applies
from cutline.render.blocks import Block
from cutline.render.result import Illustrated, as_names

if TYPE_CHECKING:
    import pandas as pd


class Comparison(Illustrated):
    """Made by `cutline.compare`. `models` holds each model's `Evaluation`."""

    def __init__(
        self,
        models: Mapping[str, Evaluation],
        metrics: str | Sequence[str] | None = None,
        match: str | None = None,
    ) -> None:
        cards = {name: each.card for name, each in models.items()}
        matching = None
        if match is not None:
            cards, matching = matched(cards, match)
            models = {name: Evaluation(cards[name], each.grouping) for name, each in models.items()}
        self._models, self._cards, self._match = dict(models), cards, match
        self._matching = matching
        if metrics is None:
            asked = usual_metrics(cards, match is not None)
        else:
            asked = [find_metric(name) for name in as_names(metrics)]
        # The verdict says which is better, so its metric must have a better direction.
        self._decisive = next((each for each in asked if each.better), roc_auc)
        self._metrics = list({each.name: each for each in (*asked, self._decisive)}.values())
        for card in cards.values():
            for metric in self._metrics:
                require_applies(metric, card.sample, card.has_decisions)

    @property
    def models(self) -> Mapping[str, Evaluation]:
        return MappingProxyType(self._models)

    def __getitem__(self, name: str) -> Evaluation:
        if name not in self.models:
            raise unknown_name("model", name, self.models)
        return self.models[name]

    @lazy
    def _differences(self) -> list[dict[str, Any]]:
        return differences(self._cards, self._metrics, self._matching)

    @property
    def differences(self) -> tuple[Mapping[str, Any], ...]:
        """For each metric and pair: a minus b, its interval, `p`, and Holm's `p_adjusted`."""
        return tuple(map(deepcopy, self._differences))

    @lazy
    def _verdict(self) -> dict[str, Any]:
        return verdict(self._differences, self._decisive, self._cards)

    @property
    def best(self) -> str | None:
        """The model that beats every other on the first metric beyond chance, if one does."""
        best: str | None = self._verdict["best"]
        return best

    @property
    def verdict(self) -> str:
        return verdict_sentence(self._verdict, self._differences, "en")

    def record(self, lang: str = "en") -> dict[str, Any]:
        names = [metric.name for metric in self._metrics]
        return {
            "verdict": self._verdict
            | {"message": verdict_sentence(self._verdict, self._differences, lang)},
            "match": self._match,
            "models": {
                name: each.showing(names).record(lang) for name, each in self.models.items()
            },
            "differences": [dict(row) for row in self._differences],
        }

    def blocks(self, lang: str = "en") -> list[Block]:
        return comparison_blocks(self.record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        rows = [{k: v for k, v in row.items() if k != "mcnemar"} for row in self._differences]
        return Table.of_rows(rows).to_frame()
