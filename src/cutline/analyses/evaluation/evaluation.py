"""One binary model on one set of rows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat

import numpy as np

from cutline.analyses.evaluated import Evaluated
from cutline.analyses.evaluation.binary_findings import about_operating_points, binary_findings
from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.evaluation.evaluation_view import evaluation_blocks, evaluation_report
from cutline.analyses.report.content import ReportContent
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding, worst_first
from cutline.analyses.shared.labelling import about_labelling, require_every_range
from cutline.analyses.shared.table import Table, table_of
from cutline.analyses.shared.zone_figures import zone_records, zone_table
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Label, Names, Number
from cutline.data.declaring import takes
from cutline.data.option_values import as_number, as_whole
from cutline.data.options import RuleOptions
from cutline.metrics.catalogue import find_metric
from cutline.metrics.class_averages import both_classes, class_rows
from cutline.metrics.korean_names import english_name
from cutline.ranking.confusion import CELLS, Confusion
from cutline.render.blocks import Block

if TYPE_CHECKING:
    from cutline.analyses.calibration.calibration import Calibration
    from cutline.analyses.choice.choice import Choice
    from cutline.analyses.curves.sweep import Sweep
    from cutline.analyses.evaluation.recalling import Recalled
    from cutline.analyses.recalibration.recalibration import Recalibration
    from cutline.rules.rule import Rule


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Evaluated[BinaryScorecard]):
    """One model of two classes, made by `cutline.evaluate`. Figures are computed on first use."""

    _rule: "Rule | None" = None
    _recalled: "Recalled | None" = None  # set where a saved rule is tested

    @property
    def threshold(self) -> Number | None:
        """None for hard predictions, and for scores outside [0, 1] until one is given."""
        return self._scorecard.threshold

    @property
    def positive(self) -> Label:
        """The positive class."""
        return self._scorecard.setting.classes.positive

    @property
    def confusion(self) -> Confusion:
        """The four counts as observed. A reviewed row is among the right ones, tp and tn."""
        return self._scorecard.known_confusion

    def __getitem__(self, name: str) -> float:
        """A metric by name or alias, or one of the counts "tp", "fp", "fn" and "tn"."""
        cell = english_name(name)
        return self.confusion.to_dict()[cell] if cell in CELLS else super().__getitem__(name)

    def binary(self, label: Label) -> "Evaluation":
        """Itself, for its positive class, so that code for several classes works on two."""
        if not self._place_of(label):
            raise InputError(EVALUATION_ERRORS.say("is_negative_class", label=label))
        return self

    def at(self, threshold: SupportsFloat) -> "Evaluation":
        """The same rows at another threshold, with no second sort."""
        self._scorecard.sample.ranked("A threshold")
        card = self._scorecard.at(as_number(threshold, "The threshold"))
        return replace(self, _scorecard=card, _rule=None, _recalled=None)

    def sweep(
        self,
        thresholds: float | Iterable[float] | None = None,
        metrics: Names | None = None,
        *,
        intervals: bool = False,
    ) -> "Sweep":
        """Counts and `metrics` at the given thresholds, or at every score and "flag nothing".

        For example: `ev.sweep([0.3, 0.4], "precision,recall", intervals=True)`.
        """
        from cutline.analyses.curves.sweep import sweep_of

        return sweep_of(self._scorecard.sample, thresholds, metrics, intervals)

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
    ) -> "Choice[Evaluation]":
        """The best rule for a goal, among those that will meet `require` on new data.

        Raises `NoThresholdError` where none qualifies.

        Parameters
        ----------
        {options}

        Examples
        --------
        >>> cutline.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.8]).choose("f1").threshold
        0.5
        """
        asked = RuleOptions(**RuleOptions.stated(locals()))
        from cutline.analyses.choice.choice import choice_of

        return choice_of(self, asked)

    def calibration(
        self, bins: int = 10, strategy: Literal["quantile", "uniform"] = "quantile"
    ) -> "Calibration":
        """Whether the probabilities can be trusted, in `bins` of equal count or of equal width.

        For example: `ev.calibration().slope`. With `by`, its `slices` has each slice's.
        """
        from cutline.analyses.calibration.calibrating import calibration_of

        return calibration_of(self._scorecard, self._grouping, bins, strategy)

    def recalibrate(
        self, method: Literal["intercept", "logistic", "isotonic"] = "logistic"
    ) -> "Recalibration":
        """Correct the probabilities, and judge that on rows held out of the fit.

        "intercept" shifts the log-odds, "logistic" scales them too, and "isotonic" fits any rising
        curve. One map serves all slices. For example: `ev.recalibrate().apply(new_scores)`.
        """
        from cutline.analyses.recalibration.judging import recalibration_of

        return recalibration_of(self._scorecard, method)

    def net_benefit(self, thresholds: Iterable[float] | None = None) -> Table:
        """The decision curve against treating all and none, at these risks or at every percent."""
        from cutline.analyses.calibration.calibration import net_benefit_table

        return net_benefit_table(self._scorecard.sample, thresholds)

    def gains(self, groups: int = 10) -> Table:
        """Gains and lift in so many groups of equal size, from the most positive scores down."""
        from cutline.analyses.calibration.groups_by_score import gains

        sample = self._scorecard.sample
        sample.ranked("A gains table")
        require_every_range(sample, "A gains table")
        return Table(gains(sample, as_whole(groups, "groups", 1, 1000)), sample.setting.dropped)

    @lazy
    def per_class(self) -> Table:
        """Precision, recall, F1 and support of both classes, with their averages."""
        card = self._scorecard
        if card.reviews:
            raise InputError(EVALUATION_ERRORS.say("per_class_with_review"))
        require_every_range(card.sample, "A table of both classes")
        counts = both_classes(card.setting.confusion(card.tally))
        support = np.array([self.confusion.negatives, self.confusion.positives])
        return table_of(class_rows(self.classes, counts, support))

    @lazy
    def zones(self) -> Table:
        """For a rule that reviews: each zone's rows, share of positives and likelihood ratio."""
        return zone_table(self._scorecard)

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Cautions about this result, the worst first."""
        points = about_operating_points(self._scorecard, map(find_metric, self._shown or ()))
        own = [*binary_findings(self._scorecard), *about_labelling(self._scorecard, self._grouping)]
        return worst_first([*own, *points, *self.slices.findings])

    def _standing(self) -> dict[str, Any]:
        from cutline.analyses.evaluation.rule_record import rule_record

        rule = self._rule
        return rule_record(rule, self._scorecard, self._grouping, self._recalled) if rule else {}

    def _record(self, lang: str = "en") -> dict[str, Any]:
        card, setting = self._scorecard, self._scorecard.setting
        if self._grouping and card.sample.ranking.rows:
            self.slices._slicing.summarise_beside_whole()
        has_both_classes = card.has_decisions and not (card.reviews or card.sample.ranking.gap_rows)
        record = self._shared_record(self.findings, lang) | {
            **setting.classes._asdict(),
            "threshold": self.threshold,
            "comparison": None if self.threshold is None else setting.scale.comparison,
            "prevalence": card.prevalence,
            "weighted": setting.sampling.given.weighted,
            "per_class": self.per_class.rows() if has_both_classes else None,
        }
        if card.reviews:
            record["zones"] = zone_records(card)
        if self._rule:
            from cutline.analyses.evaluation.rule_record import rule_checks

            checks = rule_checks(self._rule, card, self._grouping) if self._recalled else {}
            record["rule"] = self._standing() | checks
        return record

    def _blocks(self, lang: str = "en") -> list[Block]:
        return evaluation_blocks(self._record(lang), lang, self._shown)

    def _rule_in_use(self) -> "Rule | None":
        return self._rule

    def _report_content(self, lang: str) -> ReportContent:
        is_reversed = self._scorecard.setting.scale.lower_is_positive
        return evaluation_report(self._record(lang), lang, is_reversed)
