"""One model of more than two classes."""

from dataclasses import dataclass
from typing import Any

from cutline.analyses.evaluated import Evaluated
from cutline.analyses.evaluation.class_findings import class_findings
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass_view import multiclass_blocks, multiclass_report
from cutline.analyses.evaluation.per_class import class_records, report_rows
from cutline.analyses.report.content import ReportContent
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.finding import Finding, worst_first
from cutline.analyses.shared.table import Table, table_of
from cutline.common.frozen import read_only
from cutline.common.lazy import lazy
from cutline.common.types import Array, Label
from cutline.render.blocks import Block


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassEvaluation(Evaluated[ClassScorecard]):
    """Made by `cutline.evaluate` from hard predictions, or from one score column per class.

    Its metrics are such as "accuracy", "f1_macro", "roc_auc_ovo" and "top_2_accuracy".
    """

    @property
    def confusion(self) -> Array:
        """Rows are true classes and columns predicted ones, in the order of `classes`."""
        return read_only(self._scorecard.matrix)

    def binary(self, label: Label) -> Evaluation:
        """One class against the rest, flagged where it is predicted. `.at` sets a threshold."""
        return Evaluation(
            self._scorecard.against_rest(self._place_of(label)), self._grouping, key=self.key
        )

    @lazy
    def per_class(self) -> Table:
        """Precision, recall, F1 and support of each class, with their averages."""
        return table_of(report_rows(self._scorecard.sample))

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Cautions about this result, the worst first."""
        return worst_first([*class_findings(self._scorecard), *self.slices.findings])

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return self._shared_record(self.findings, lang) | {
            "classes": list(self.classes),
            "per_class": class_records(self._scorecard),
            "averages": self.per_class.rows(slice(len(self.classes), None)),
            "most_confused": self.most_confused,
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return multiclass_blocks(self._record(lang), lang, self._shown)

    def _report_content(self, lang: str) -> ReportContent:
        return multiclass_report(
            self._record(lang), self._scorecard.setting.sampling.weighted, lang
        )
