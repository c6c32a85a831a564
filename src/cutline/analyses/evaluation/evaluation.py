"""One binary model on one set of rows."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.evaluation.binary_findings import (
    Finding,
    about_operating_points,
    find,
    undefined_reasons,
)
from cutline.analyses.evaluation.evaluation_view import evaluation_blocks
from cutline.analyses.shared.baselines import baselines
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import Table
from cutline.common.lazy import lazy
from cutline.data.options import as_whole, checked_options
from cutline.metrics.catalogue import find_metric
from cutline.metrics.class_averages import both_classes, class_rows
from cutline.ranking.confusion import CELLS, Confusion
from cutline.ranking.sample import Sample
from cutline.ranking.scale import Number, as_number
from cutline.render.blocks import Block
from cutline.render.result import Illustrated, as_names
from cutline.uncertainty.covariance import DRAWS
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd

    from cutline.analyses.calibration.calibration import Calibration
    from cutline.analyses.choice.choice import Choice
    from cutline.analyses.curves.sweep import Sweep
    from cutline.analyses.slices.slices import Slices
    from cutline.data.grouping import Grouping
    from cutline.rules.rule import Rule

MOST_RESAMPLES = 100_000


class Evaluation(Illustrated):
    """Made by `cutline.evaluate`. Figures are computed on first use."""

    def __init__(
        self,
        card: Scorecard,
        grouping: "Grouping | None" = None,
        rule: "Rule | None" = None,
        shown: Sequence[str] | None = None,
    ) -> None:
        self.card, self.grouping, self._rule, self._shown = card, grouping, rule, shown

    @classmethod
    def of(
        cls,
        sample: Sample,
        threshold: Number | None,
        grouping: "Grouping | None" = None,
        rule: "Rule | None" = None,
    ) -> "Evaluation":
        """At the given threshold, or at the sample's default."""
        threshold = sample.default_threshold() if threshold is None else threshold
        card = Scorecard(sample, threshold)
        card.promised = None if rule is None else rule.promised_on(card)
        return cls(card, grouping, rule)

    @property
    def threshold(self) -> Number | None:
        return self.card.threshold

    @property
    def positive(self) -> Any:
        return self.card.setting.classes.positive

    @property
    def rows(self) -> int:
        return self.card.sample.ranking.size

    @property
    def confusion(self) -> Confusion:
        return self.card.confusion

    def __getitem__(self, name: str) -> float:
        """A metric by name or alias, or one of the counts "tp", "fp", "fn" and "tn"."""
        if name in CELLS:
            count: float = getattr(self.confusion, name)
            return count
        return self.card.value(find_metric(name))

    def interval(
        self,
        name: str,
        method: str | None = None,
        *,
        resamples: int = DRAWS,
        confidence: float | None = None,
    ) -> Estimate:
        """`method` is "wilson", "exact", "delong" or "bootstrap"; the default suits the metric."""
        metric, card = find_metric(name), self.card
        if confidence is not None:
            level = checked_options({"confidence": confidence}).confidence
            card = card.with_setting(card.setting._replace(confidence=level))
        resamples = as_whole(resamples, "resamples", 20, MOST_RESAMPLES)
        return card.estimates([metric], method, resamples)[metric.name]

    def at(self, threshold: float) -> "Evaluation":
        """The same rows at another threshold, with no second sort."""
        self.card.sample.ranked("A threshold")
        card = self.card.at(as_number(threshold, "The threshold"))
        return Evaluation(card, self.grouping, shown=self._shown)

    def showing(self, metrics: str | Sequence[str]) -> "Evaluation":
        """The same evaluation, printing these metrics (or "all") in place of the headline ones."""
        names = as_names(metrics)
        chosen = self.card.metrics if names == ["all"] else map(find_metric, names)
        return Evaluation(self.card, self.grouping, self._rule, [each.name for each in chosen])

    def sweep(
        self,
        thresholds: Iterable[float] | None = None,
        metrics: str | Sequence[str] | None = None,
        *,
        intervals: bool = False,
    ) -> "Sweep":
        """At the given thresholds, or at every distinct score ascending and "flag nothing"."""
        from cutline.analyses.curves.sweep import Sweep

        return Sweep(self.card.sample, thresholds, metrics, intervals)

    def choose(
        self,
        maximize: str | None = None,
        minimize: str | None = None,
        require: str | Iterable[str] | None = None,
        *,
        guarantee: bool = True,
    ) -> "Choice":
        """The best threshold for a goal, among those that will meet `require` on new data.

        Raises `NoThresholdError` where none qualifies.
        """
        from cutline.analyses.choice.choice import Choice
        from cutline.analyses.choice.choosing import ThresholdChoosing

        return Choice(
            self, ThresholdChoosing(self.card.sample, maximize, minimize, require, guarantee)
        )

    def calibration(self, bins: int = 10, strategy: str = "quantile") -> "Calibration":
        """Whether the probabilities can be trusted. `strategy="uniform"` gives equal widths."""
        from cutline.analyses.calibration.calibration import Calibration

        return Calibration(self.card.sample, bins, strategy)

    def net_benefit(self, thresholds: Iterable[float] | None = None) -> Table:
        """The decision curve, against treating all and treating none."""
        from cutline.analyses.calibration.calibration import net_benefit_table

        return net_benefit_table(self.card.sample, thresholds)

    def gains(self, groups: int = 10) -> Table:
        """Gains and lift by decile, from the most positive scores down."""
        from cutline.analyses.calibration.groups_by_score import gains

        self.card.sample.ranked("A gains table")
        table = gains(self.card.sample, as_whole(groups, "groups", 1, 1000))
        return Table(table, self.card.setting.dropped)

    @lazy
    def per_class(self) -> Table:
        """Precision, recall, F1 and support of both classes, with their averages."""
        card = self.card
        counts = both_classes(card.setting.confusion(card.tally))
        support = np.array([self.confusion.negatives, self.confusion.positives])
        return Table.of_rows(class_rows(card.setting.classes[::-1], counts, support))

    @lazy
    def slices(self) -> "Slices":
        """One for each value of `by`; none if it was not given."""
        from cutline.analyses.slices.slices import Slices

        return Slices(self.card, self.grouping, self._shown)

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        points = about_operating_points(self.card, map(find_metric, self._shown or ()))
        return (*find(self.card), *points, *(self.slices.findings if self.grouping else ()))

    @lazy
    def _estimates(self) -> dict[str, Estimate]:
        extra = [find_metric(name) for name in self._shown or () if name not in self.card.summary]
        return self.card.summary | self.card.estimates(extra)

    def record(self, lang: str = "en") -> dict[str, Any]:
        card, setting = self.card, self.card.setting
        if self.grouping and card.sample.ranking.rows:
            self.slices.slicing.summarise_beside_whole()
        estimates = self._estimates
        record = {
            "source": setting.source,
            "columns": dict(setting.columns),
            "rows": self.rows,
            "positives": card.sample.ranking.class_rows[0],
            "dropped": setting.dropped,
            **setting.classes._asdict(),
            "threshold": self.threshold,
            "comparison": None if self.threshold is None else setting.scale.comparison,
            "confidence": setting.confidence,
            "prevalence": card.prevalence,
            "weighted": setting.sampling.weighted,
            "confusion": self.confusion.to_dict() if card.has_decisions else None,
            "metrics": {name: each.record() for name, each in estimates.items()},
            "baselines": baselines(card),
            "undefined": undefined_reasons(card, estimates),
            "per_class": self.per_class.rows() if card.has_decisions else None,
            "findings": [finding.record(lang) for finding in self.findings],
        }
        if self.grouping:
            record |= self.slices.record(lang)
        if self._rule:
            record["rule"] = self._rule.tested(self)
        return record

    def blocks(self, lang: str = "en") -> list[Block]:
        return evaluation_blocks(self.record(lang), lang, self._shown)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: its value, interval and method."""
        return estimates_frame(self._estimates)


def estimates_frame(estimates: dict[str, Estimate]) -> "pd.DataFrame":
    rows = [{"metric": name, **each.record()} for name, each in estimates.items()]
    return Table.of_rows(rows).to_frame().set_index("metric")
