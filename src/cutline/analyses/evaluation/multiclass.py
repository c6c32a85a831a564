"""One model of more than two classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from cutline.analyses.abstention.abstention_record import (
    abstention_record,
    answer_zones,
    prediction_records,
)
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.evaluation.class_findings import class_findings
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass_rule import abstention_findings
from cutline.analyses.evaluation.multiclass_rule_view import abstention_blocks, abstention_report
from cutline.analyses.evaluation.multiclass_view import multiclass_blocks, multiclass_report
from cutline.analyses.evaluation.per_class import class_records, report_rows
from cutline.analyses.report.content import ReportContent
from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.finding import Finding, worst_first
from cutline.analyses.shared.scorecard_error_phrases import SCORECARD_ERRORS
from cutline.analyses.shared.table import Table, table_of
from cutline.analyses.shared.zone_figures import with_bounds_apart
from cutline.common.errors import InputError
from cutline.common.frozen import read_only
from cutline.common.lazy import lazy
from cutline.common.types import Array, Label
from cutline.data.declaring import takes
from cutline.data.options import RuleOptions
from cutline.render.blocks import Block

if TYPE_CHECKING:
    from cutline.analyses.abstention.abstention_choice import MulticlassChoice
    from cutline.analyses.calibration.calibration import Calibration
    from cutline.analyses.calibration.calibration_set import CalibrationSet
    from cutline.analyses.evaluation.recalling import Recalled
    from cutline.rules.rule import Rule


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassEvaluation(Evaluated[ClassScorecard]):
    """Made by `cutline.evaluate` from hard predictions, or from one score column per class.

    Its metrics are such as "accuracy", "f1_macro", "roc_auc_ovo" and "top_2_accuracy". Under a
    rule that abstains, "precision" is the accuracy on the answered rows. "accuracy", `confusion`
    and the like are over all rows, with each reviewed one decided rightly.
    """

    _rule: "Rule | None" = None
    _recalled: "Recalled | None" = None  # set where a saved rule is tested

    @property
    def confusion(self) -> Array:
        """Rows are true classes and columns predicted ones, in the order of `classes`."""
        return read_only(self._scorecard.matrix)

    def binary(self, label: Label) -> Evaluation:
        """One class against the rest, flagged where it is predicted. `.at` sets a threshold."""
        return Evaluation(
            self._scorecard.against_rest(self._place_of(label)), self._grouping, key=self.key
        )

    def calibration(
        self, bins: int = 10, strategy: Literal["quantile", "uniform"] = "quantile"
    ) -> "CalibrationSet[Calibration]":
        """Each class's calibration against the rest, and as `top` that of the highest score."""
        from cutline.analyses.calibration.calibrating import calibrations_of

        return calibrations_of(*self._models(), bins, strategy)

    @takes(RuleOptions)
    def choose(
        self,
        maximize: str | None = None,
        minimize: str | None = None,
        require: str | Iterable[str] | None = None,
        *,
        guarantee: bool = True,
        review: bool = False,
        review_cost: float | None = None,
        capacity: int | None = None,
        per: str | None = None,
        rank_by: Literal["score", "expected_cost"] | None = None,
    ) -> "MulticlassChoice[MulticlassEvaluation]":
        """With `review=True`: how high the top score must be for a row to need no reviewer.

        "precision" is the accuracy on the answered rows, and "accuracy" counts a reviewed row as
        right. Raises `NoThresholdError` where no rule qualifies.

        Parameters
        ----------
        {options}

        Examples
        --------
        >>> scores = [[0.8, 0.1, 0.1], [0.1, 0.7, 0.2], [0.5, 0.1, 0.4]]
        >>> ev = cutline.evaluate(["a", "b", "c"], scores, classes=["a", "b", "c"])
        >>> ev.choose(require="precision >= 0.9", review=True, guarantee=False).threshold
        0.6
        """
        asked = RuleOptions(**RuleOptions.stated(locals()))
        from cutline.analyses.abstention.abstention_choice import abstention_choice_of

        return abstention_choice_of(self, asked)

    @lazy
    def zones(self) -> Table:
        """Under a rule: the answered and the reviewed rows, each with the model's accuracy."""
        if not isinstance(card := self._scorecard, AbstentionScorecard):
            raise InputError(SCORECARD_ERRORS.say("no_zones"))
        return with_bounds_apart(answer_zones(card))

    @lazy
    def per_class(self) -> Table:
        """Precision, recall, F1 and support of each class, with their averages.

        Under a rule: each predicted class's threshold, answered rows, precision and review rate.
        """
        if isinstance(card := self._scorecard, AbstentionScorecard):
            return with_bounds_apart(prediction_records(card))
        return table_of(report_rows(self._scorecard.sample))

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Cautions about this result, the worst first."""
        card = self._scorecard
        own = (
            abstention_findings(card)
            if isinstance(card, AbstentionScorecard)
            else class_findings(card)
        )
        return worst_first([*own, *self.slices.findings])

    def _record(self, lang: str = "en") -> dict[str, Any]:
        record = self._shared_record(self.findings, lang)
        record["classes"] = list(self.classes)
        if isinstance(card := self._scorecard, AbstentionScorecard):
            record |= abstention_record(
                card, self._grouping, self._rule, self._recalled is not None
            )
            if recalled := self._recalled:
                record["rule"] |= {"recalled": dict(recalled.used), "absent": dict(recalled.absent)}
            return record | {"most_confused": self.most_confused}
        return record | {
            "per_class": class_records(self._scorecard),
            "averages": self.per_class.rows(slice(len(self.classes), None)),
            "most_confused": self.most_confused,
        }

    def _has_clinical_form(self) -> bool:
        return self._rule is None

    def _blocks(self, lang: str = "en") -> list[Block]:
        if isinstance(self._scorecard, AbstentionScorecard):
            return abstention_blocks(self._record(lang), lang, self._shown)
        return multiclass_blocks(self._record(lang), lang, self._shown)

    def _report_content(self, lang: str) -> ReportContent:
        if isinstance(self._scorecard, AbstentionScorecard):
            return abstention_report(self._record(lang), lang)
        return multiclass_report(
            self._record(lang), self._scorecard.setting.sampling.weighted, lang
        )
