"""What a rule of several classes says about the evaluation that tests it."""

from dataclasses import replace
from typing import Any

from cutline.analyses.abstention.abstention_error_phrases import ABSTENTION_ERRORS
from cutline.analyses.evaluation.class_findings import class_findings
from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.evaluation.rule_testing import promised_on
from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.analyses.shared.answers import Answers
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.finding import Finding
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.labels import class_matcher
from cutline.data.option_values import as_classes, flag
from cutline.ranking.memory.class_sample import ClassSample
from cutline.rules.rule import Rule

_FIXED_BY_RULE = ("threshold", "predicted", "exclusive", "lower_is_positive", "positive")
# They judge predictions that the rule may not make.
_OF_EVERY_PREDICTION = (
    "no_better_than_majority",
    "class_mostly_missed",
    "class_may_be_missed",
    "class_mostly_wrong",
    "infinite_log_loss",
)


def with_class_rule(rule: Rule, stated: Record) -> dict[str, Any]:
    """The options with which `evaluate` tests a rule, but for its thresholds."""
    given = {name: v for name, v in stated.items() if v is not None and v is not False}
    for name in filter(given.__contains__, _FIXED_BY_RULE):
        raise InputError(EVALUATION_ERRORS.say("contradicts_rule", option=flag(name)))
    classes = [cut.name for cut in rule.cuts]
    if "classes" in given:  # their order settles ties
        theirs = as_classes(given["classes"], "classes")
        key = class_matcher([*classes, *theirs])
        if list(map(key, theirs)) != list(map(key, classes)):
            raise InputError(ABSTENTION_ERRORS.say("other_classes", classes=classes))
    if "scores" not in given:
        given["scores"] = rule._score_columns(None)
    return given | {"classes": classes}


def class_card_under(rule: Rule, model: ClassSample) -> AbstentionScorecard:
    scale = model.setting.scale._replace(exclusive="=" not in rule.comparison)
    answers = Answers(
        replace(model, setting=model.setting._replace(scale=scale)),
        (rule.context or {}).get("review_cost", 0),
    )
    card = AbstentionScorecard(answers, [cut.threshold for cut in rule.cuts], None)
    card.promised = card.decided.promised = promised_on(rule, card.decided)
    return card


def abstention_findings(card: AbstentionScorecard) -> list[Finding]:
    found = class_findings(ClassScorecard(card.model))
    return [each for each in found if each.code not in _OF_EVERY_PREDICTION]
