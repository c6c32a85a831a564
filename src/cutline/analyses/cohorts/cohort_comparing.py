"""Which comparison some evaluations call for: paired, of two cohorts, or of many sites."""

from collections.abc import Mapping

from cutline.analyses.check.check import require_same_rows
from cutline.analyses.cohorts.cohort_comparison import CohortComparison
from cutline.analyses.cohorts.cohort_error_phrases import ERRORS
from cutline.analyses.cohorts.cohort_set import Cohorts, cohorts_of
from cutline.analyses.cohorts.heterogeneity import Heterogeneity
from cutline.analyses.cohorts.separateness import require_separate
from cutline.analyses.comparison.compare_arguments import CompareArguments
from cutline.analyses.comparison.comparison import Comparison, comparison_of
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.errors import InputError
from cutline.data.option_values import as_amount, as_switch
from cutline.metrics.definition import Metric

_OF_SITES = ("roc_auc", "recall", "specificity")
_OF_TWO = (*_OF_SITES, "precision", "npv", "brier")
_OF_CLASSES = ("accuracy", "f1_macro", "roc_auc_macro", "average_precision_macro")


def compare_cohorts(
    first: object, second: object, confidence: float | None, asked: CompareArguments
) -> Comparison | CohortComparison | Heterogeneity:
    cohorts = cohorts_of(first, second, confidence)
    if asked.paired is not None and as_switch(asked.paired, "paired"):
        return _paired(cohorts, asked)
    for option in asked.given("match"):
        raise InputError(ERRORS.say("for_models", option=option))
    if len(cohorts.evaluations) > 2:
        for option in asked.given("margin", "reference"):
            raise InputError(ERRORS.say("for_two_cohorts", option=option))
    elif asked.reference is not None:
        cohorts = cohorts.led_by(asked.reference)
    elif asked.margin is not None and cohorts.whole is not None:
        raise InputError(ERRORS.say("needs_reference", names=list(cohorts.evaluations)))
    doubts = require_separate(cohorts) if asked.paired is None else []
    is_binary = isinstance(cohorts.cards.cards[0], BinaryScorecard)
    if len(cohorts.evaluations) > 2:
        metrics = cohorts.metrics(asked.metrics, _OF_SITES if is_binary else _OF_CLASSES)
        return Heterogeneity(cohorts, metrics, doubts)
    metrics = cohorts.metrics(asked.metrics, _OF_TWO if is_binary else _OF_CLASSES)
    margins = _margins(cohorts, asked.margin, metrics[0])
    decisive = list(margins) or metrics[:1]
    if not all(each.better for each in margins):
        raise InputError(ERRORS.say("no_direction"))
    shown = list({each.name: each for each in (*decisive, *metrics)}.values())
    by_name = {metric.name: margin for metric, margin in margins.items()}
    return CohortComparison(cohorts, shown, doubts, decisive, by_name)


def _margins(cohorts: Cohorts, given: object, first: Metric) -> dict[Metric, float]:
    if given is None:
        return {}
    if isinstance(given, Mapping):
        named = [(cohorts.metrics([name], ())[0], each) for name, each in given.items()]
    else:
        named = [(first, given)]
    margins = {metric: as_amount(each, "margin") for metric, each in named}
    for metric, margin in margins.items():
        if margin >= metric.bounds[1] - metric.bounds[0]:
            raise InputError(ERRORS.say("wide_margin", metric=metric.name, margin=margin))
    return margins


def _paired(cohorts: Cohorts, asked: CompareArguments) -> Comparison:
    asked.require_models()
    cards = [card for card in cohorts.cards.cards if isinstance(card, BinaryScorecard)]
    if not cards or any(c.reviews or c.setting.sampling.partly_labelled for c in cards):
        raise InputError(ERRORS.say("cannot_pair"))
    for card in cards[1:]:
        try:
            require_same_rows(cards[0], card)
        except InputError:
            raise InputError(ERRORS.say("not_paired")) from None
    models = ScorecardSet("model", cohorts.evaluations, cards)
    return comparison_of(models, None, asked.metrics, asked.match)
