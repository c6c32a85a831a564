"""A chosen threshold."""

from collections.abc import Iterator, Mapping
from typing import Any

from cutline.analyses.choice.choice_view import choice_blocks
from cutline.analyses.choice.choosing import ThresholdChoosing
from cutline.analyses.evaluation.evaluation import Evaluation, estimates_frame
from cutline.common.lazy import lazy
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.ranking.scale import Number
from cutline.render.blocks import Block
from cutline.render.result import Illustrated, strict
from cutline.rules.rule import Rule
from cutline.uncertainty.estimate import Estimate


class Expected(Mapping[str, Estimate]):
    """What each metric should be on new data, by name or alias."""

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

    def __iter__(self) -> Iterator[str]:
        return iter(self._choosing.observed.summary)

    def __len__(self) -> int:
        return len(self._choosing.observed.metrics)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {estimate}" for name, estimate in self.items())


class Choice(Illustrated):
    """Made by `Evaluation.choose`.

    `observed` is the evaluation of these rows at `threshold`, which flatters it. `expected` has
    that optimism removed. `before` is the evaluation that the choice was made from.
    """

    def __init__(self, before: Evaluation, choosing: ThresholdChoosing) -> None:
        self._choosing, self.before = choosing, before
        self.threshold: Number = choosing.threshold
        self.observed = Evaluation(choosing.observed, before.grouping)
        self.expected = Expected(choosing)
        self.requirements = tuple(map(str, choosing.requirements))

    @property
    def threshold_range(self) -> tuple[Number, Number] | None:
        """Where the choice falls in resamples of these rows, at the evaluation's confidence."""
        return self._choosing.repeats.thresholds

    @property
    def guarantee(self) -> dict[str, Any] | None:
        if not self._choosing.guaranteed:
            return None
        return {
            "confidence": self.observed.card.setting.confidence,
            "exact": self._choosing.is_exact,
        }

    @lazy
    def rule(self) -> Rule:
        setting, choosing = self.observed.card.setting, self._choosing
        names = dict.fromkeys([*choosing.named, "precision", "recall"])
        evidence = {
            "rows": self.observed.rows,
            "dropped": setting.dropped,
            "confusion": self.observed.confusion.to_dict(),
            "prevalence": self.observed.card.prevalence,
            "guarantee": self.guarantee,
            "observed": {name: self.observed[name] for name in names},
            "expected": {name: self.expected[name].record() for name in names},
        }
        return Rule(
            self.threshold,
            setting.scale.comparison,
            *setting.classes,
            score=setting.columns.get("score"),
            goal=choosing.goal.record(),
            requirements=self.requirements,
            evidence=strict(evidence),
            inputs=setting.paths,
        )

    def _before(self) -> dict[str, Any] | None:
        card = self.before.card
        if not card.has_decisions:
            return None
        values = {m.name: card.value(m) for m in card.metrics if isinstance(m, CountMetric)}
        return {
            "threshold": card.threshold,
            "confusion": card.confusion.to_dict(),
            "values": values,
        }

    def record(self, lang: str = "en") -> dict[str, Any]:
        choosing = self._choosing
        observed = self.observed.showing(choosing.named).record(lang)
        return {
            "threshold": self.threshold,
            "goal": choosing.goal.record(),
            "requirements": list(self.requirements),
            "guarantee": self.guarantee,
            "observed": observed,
            "expected": {
                name: self.expected[name].record()
                for name in dict.fromkeys([*self.expected, *choosing.named])
            },
            "threshold_range": self.threshold_range,
            "found_in_resamples": choosing.repeats.found,
            "trade_offs": choosing.trade_offs,
            "before": self._before(),
        }

    def blocks(self, lang: str = "en") -> list[Block]:
        return choice_blocks(self.record(lang), lang)

    def to_frame(self) -> Any:
        """One row for each metric: as observed here, and as expected on new data."""
        frame = estimates_frame(dict(self.expected)).rename(columns={"value": "expected"})
        frame.insert(0, "observed", self.observed.to_frame()["value"])
        return frame
