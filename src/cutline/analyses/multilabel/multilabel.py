"""One model of several labels a row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat

from cutline.analyses.evaluated import Evaluated
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.recalling import Recalled
from cutline.analyses.multilabel.label_choice import MultilabelChoice, label_choice_of
from cutline.analyses.multilabel.label_claims import label_rule_checks
from cutline.analyses.multilabel.label_findings import label_findings
from cutline.analyses.multilabel.label_rule import as_tested_by, thresholds_of
from cutline.analyses.multilabel.label_thresholds import at_thresholds, label_scorecard
from cutline.analyses.multilabel.multilabel_view import multilabel_blocks, multilabel_report
from cutline.analyses.multilabel.per_label import label_records, label_rows, most_confused
from cutline.analyses.report.content import ReportContent
from cutline.analyses.shared.finding import Finding, worst_first
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.table import Table, table_of
from cutline.common.errors import InputError
from cutline.common.frozen import read_only
from cutline.common.lazy import lazy
from cutline.common.types import Array, Label, Number, Record
from cutline.data.declaring import takes
from cutline.data.inputs import Inputs
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_values import flag
from cutline.data.options import GoalOptions, InputOptions, RuleOptions
from cutline.render.blocks import Block
from cutline.rules.rule import Rule

if TYPE_CHECKING:
    from cutline.analyses.calibration.calibration import Calibration
    from cutline.analyses.calibration.calibration_set import CalibrationSet


@dataclass(frozen=True, eq=False, repr=False)
class MultilabelEvaluation(Evaluated[LabelScorecard]):
    """Made by `cutline.evaluate` from a column of labels, and one of scores, for each label.

    Its metrics are such as "f1_macro", "average_precision_micro", "roc_auc_weighted",
    "subset_accuracy" and "hamming_loss".
    """

    _rule: Rule | None = None
    _recalled: Recalled | None = None  # what the rule supplied of the options

    @property
    def labels(self) -> tuple[Label, ...]:
        """The names of the label columns, or their places where they have none."""
        return self._scorecard.classes

    @property
    def thresholds(self) -> dict[Label, Number | None]:
        """Each label's. None for hard predictions, and for scores outside [0, 1] until given."""
        return {label: card.threshold for label, card in self._scorecard.members.items()}

    @property
    def confusion(self) -> Array:
        """For each label, `[[tn, fp], [fn, tp]]`."""
        return read_only(self._scorecard.matrix)

    @property
    def most_confused(self) -> list[dict[str, Any]]:
        """The five commonest cases of one label missed and another wrongly flagged in its row."""
        return most_confused(self._scorecard)

    def binary(self, label: Label) -> Evaluation:
        """One label alone. "joy" finds the label y_joy."""
        card = self._scorecard
        return Evaluation(card.cards[card.place(label)], self._grouping, key=self.key)

    def at(
        self, threshold: SupportsFloat | Sequence[float] | Mapping[Any, float]
    ) -> "MultilabelEvaluation":
        """The same rows at one threshold for all labels, one for each in order, or some by name."""
        return replace(self, _scorecard=at_thresholds(self._scorecard, threshold), _rule=None)

    def calibration(
        self, bins: int = 10, strategy: Literal["quantile", "uniform"] = "quantile"
    ) -> "CalibrationSet[Calibration]":
        """Each label's calibration."""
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
    ) -> "MultilabelChoice[MultilabelEvaluation]":
        """Each label's best threshold, with one guarantee over all labels and requirements.

        A label in which none qualifies flags nothing. Raises `NoThresholdError` if that is all.
        `review`, `review_cost`, `capacity`, `per` and `rank_by` are for one label, and refused.

        Parameters
        ----------
        {options}

        Examples
        --------
        >>> labels, scores = [[0, 1], [1, 0], [1, 1]], [[0.2, 0.9], [0.8, 0.1], [0.9, 0.3]]
        >>> cutline.evaluate(labels, scores).choose("f1").thresholds
        {0: 0.5, 1: 0.2}
        """
        stated = RuleOptions.stated(locals())
        for name in stated:
            if name not in GoalOptions.declared and (name, rank_by) != ("rank_by", "score"):
                raise InputError(LABEL_ERRORS.say("for_one_label", option=flag(name)))
        return label_choice_of(self, RuleOptions(**stated))

    @lazy
    def per_label(self) -> Table:
        """Each label's threshold, counts and metrics. `to_dict` has their intervals too."""
        return table_of(label_rows(self._scorecard))

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Cautions about this result, the worst first."""
        return worst_first([*label_findings(self._scorecard), *self.slices.findings])

    def _record(self, lang: str = "en") -> dict[str, Any]:
        card, setting = self._scorecard, self._scorecard.setting
        record = self._shared_record(self.findings, lang) | {
            "labels": list(self.labels),
            "comparison": setting.scale.comparison,
            "weighted": setting.sampling.weighted,
            "per_label": label_records(card, self._shown or ()),
            "worst_first": [self.labels[place] for place in card.worst_first],
        }
        if self._rule and (recalled := self._recalled):
            options = {"recalled": dict(recalled.used), "absent": dict(recalled.absent)}
            record["rule"] = label_rule_checks(self._rule, card) | options
        return record

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        return multilabel_blocks(self._record(lang), lang, self._shown)

    def _report_content(self, lang: str) -> ReportContent:
        return multilabel_report(self._record(lang), lang)


def multilabel_of(
    inputs: Inputs,
    options: InputOptions,
    each_label: Record,
    rule: Rule | None,
    recalled: Recalled | None,
) -> MultilabelEvaluation:
    """`each_label` has the options that were given with several values."""
    if rule and rule.kind != "labels":
        raise InputError(LABEL_ERRORS.say("rule_of_one_label"))
    if "lower_is_positive" in each_label:
        raise InputError(LABEL_ERRORS.say("one_direction"))
    thresholds = thresholds_of(rule, inputs.labels) if rule else each_label.get("threshold")
    card = label_scorecard(inputs, options, thresholds)
    card = as_tested_by(rule, card) if rule else card
    return MultilabelEvaluation(card, inputs.grouping(), _rule=rule, _recalled=recalled)
