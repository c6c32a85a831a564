"""What an audit found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.analyses.audit.audit_chart import rate_by_rank
from cutline.analyses.audit.audit_figures import Figures, is_vague
from cutline.analyses.audit.audit_view import audit_blocks, audit_page
from cutline.analyses.audit.plans.plan import Plan
from cutline.analyses.check.gate import EXIT_STATUS, PASSED, Status, overall
from cutline.analyses.shared.table import Table, estimates_frame
from cutline.common.language_setting import check_language
from cutline.common.lazy import lazy
from cutline.common.types import Label, Number, PathLike, Record
from cutline.metrics import at_threshold
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import Metric
from cutline.render.blocks import Block
from cutline.render.chart import Chart
from cutline.render.result import Result
from cutline.rules.rule import Rule
from cutline.text.language import Language
from cutline.uncertainty.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from cutline.render.plots.figure_size import Size


@dataclass(frozen=True, eq=False, repr=False)
class Audit(Result):
    """Made by `cutline.audit`. `rule` is the one that it chose, or tested, if any.

    `guarantee` has the "confidence" of a chosen rule, and whether its tests are "exact".
    """

    rule: Rule | None
    guarantee: Record | None
    _plan: Plan
    _figures: Figures
    _classes: tuple[Label, Label]
    _ending: str
    _checks: Sequence[Record] = ()
    _tests: Sequence[Record] = ()
    _rows_mark: int | str | None = None  # tells a later audit whether the labels are of its rows

    @property
    def threshold(self) -> Number | None:
        """The rule's."""
        return self.rule.threshold if self.rule else None

    @property
    def review_threshold(self) -> Number | None:
        """With a review zone: a row that passes this, and is not flagged, is reviewed."""
        return self.rule.review_threshold if self.rule else None

    @property
    def status(self) -> Status | None:
        """Of the requirements: "passed", "failed" or "inconclusive". None if there are none."""
        return (
            overall(c["status"] for c in self._checks)
            if self._figures.question.requirements
            else None
        )

    @property
    def exit_status(self) -> int:
        """As the command line gives it: 1 if failed, 3 if inconclusive, and otherwise 0."""
        return EXIT_STATUS[self.status or PASSED]

    @property
    def labels_used(self) -> int:
        """The rows that were asked about, the unsure ones too."""
        return len(self._plan.ledger.labels)

    @lazy
    def labels(self) -> Table:
        """Each of those rows' number or identifier, its round, and its class or None."""
        return self._plan.ledger.table(self._classes)

    def __getitem__(self, name: str) -> float:
        """An estimate for the pool's population, such as "precision" or "prevalence"."""
        return self.interval(name).value

    def interval(self, name: str) -> Estimate:
        """That estimate with its interval. Where the labels say too little, only bounds."""
        return self._figures.estimate(find_metric(name))

    @lazy
    def _estimates(self) -> dict[str, Estimate]:
        question = self._figures.question
        metrics: list[Metric] = [each.metric for each in question.requirements]
        if question.threshold is not None:
            metrics += [at_threshold.precision, at_threshold.recall, at_threshold.flag_rate]
            metrics += [at_threshold.npv, at_threshold.review_rate] * question.reviews
        metrics += [question.goal.metric] if question.goal else []
        by_name = {each.name: each for each in (*metrics, at_threshold.prevalence)}
        return {name: self._figures.estimate(metric) for name, metric in by_name.items()}

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric: its value, interval and method."""
        return estimates_frame(self._estimates)

    def _rounds(self) -> list[dict[str, int]]:
        ledger = self._plan.ledger
        found = Counter((row.round, ledger.labels[row.key]) for row in ledger.drawn)
        return [
            {
                "round": number,
                "labels": found[number, True] + found[number, False] + found[number, None],
                "positives": found[number, True],
                "unsure": found[number, None],
            }
            for number in sorted({number for number, _ in found})
        ]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        pool, question, rule = self._plan.pool, self._figures.question, self.rule
        return {
            "task": question.task,
            "status": self.status,
            "source": pool.origin.name,
            "columns": dict(pool.origin.columns),
            "rows": pool.size,
            "dropped": pool.dropped,
            "positive": self._classes[0],
            "threshold": rule.threshold
            if rule
            else None
            if pool.has_predictions
            else question.threshold,
            "review_threshold": self.review_threshold,
            "comparison": pool.scale.comparison,
            "rule": rule and replace(rule, evidence=None, reference=None)._record(),
            "requirements": [str(each) for each in question.requirements],
            "confidence": self._plan.options.confidence,
            "guarantee": self.guarantee and dict(self.guarantee),
            "tests": list(map(dict, self._tests)),
            "checks": list(map(dict, self._checks)),
            "metrics": {name: each.to_dict() for name, each in self._estimates.items()},
            "hardly_measured": [
                name
                for name, each in self._estimates.items()
                if not each.has_only_bounds and is_vague(each, find_metric(name))
            ],
            "budget": self._plan.options.budget,
            "labels_used": self.labels_used,
            "rounds": self._rounds(),
            "ending": self._ending,
            "seed": self._plan.options.seed,
        }

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        return audit_blocks(self._record(lang), lang)

    def _chart(self, lang: str) -> Chart:
        counts, confidence = self._plan.ledger.counts(), self._plan.options.confidence
        return rate_by_rank(self._plan.pool, counts, self._figures.question, confidence, lang)

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        lang: Language | None = None,
        size: "Size | None" = None,
        dpi: int | None = None,
    ) -> "Axes":
        """Draw where the labels went, and how many were positive there."""
        from cutline.render.plots.drawing import draw

        return draw(self._chart(check_language(lang)), ax, size, dpi)

    def report(self, path: PathLike, *, lang: Language | None = None) -> Path:
        """Write one HTML file that works offline, and return its path."""
        chosen = check_language(lang)
        page = audit_page(
            self._record(chosen), self._chart(chosen), self._plan.pool.origin.paths, chosen
        )
        return page.write(path)
