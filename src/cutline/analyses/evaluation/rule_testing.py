"""What a saved rule says about the evaluation that tests it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.arguments import columns_to_slice
from cutline.data.columns import fold
from cutline.data.grouping import Grouping
from cutline.data.labels import class_matcher
from cutline.data.option_values import flag
from cutline.data.options import COST_OPTIONS
from cutline.data.outcome_words import belies_codes
from cutline.data.value_labels import CodedLabel
from cutline.ranking.confusion import CELLS, Confusion
from cutline.ranking.sample import Sample
from cutline.rules.enacting import groups_of, under_rule
from cutline.rules.rule import Rule


def with_rule(rule: Rule, keywords: Record) -> dict[str, Any]:
    """The options with which `evaluate` tests a rule."""
    scale = rule._decider.scale(np.dtype(float))
    own = {
        "threshold": rule.threshold,
        "exclusive": scale.exclusive,
        "lower_is_positive": scale.lower_is_positive,
    }
    if keywords.get("predicted") is not None:
        raise InputError(EVALUATION_ERRORS.say("rule_and_predictions"))
    if rule.rank_by == "expected_cost":  # its decisions follow from these numbers
        costs = {name: (rule.context or {}).get(name, 0) for name in COST_OPTIONS}
        for name, value in costs.items():
            stated = keywords.get(name)
            if (
                not isinstance(value, str)
                and stated is not None
                and not np.array_equal(stated, value)
            ):
                raise InputError(EVALUATION_ERRORS.say("contradicts_rule", option=flag(name)))
    for name, value in own.items():
        stated = keywords.get(name)
        if stated is not None and stated is not False and stated != value:
            raise InputError(EVALUATION_ERRORS.say("contradicts_rule", option=flag(name)))
    named, key = keywords.get("positive"), class_matcher([rule.positive, rule.negative])
    if named is not None and key(named) == key(rule.negative):
        raise InputError(EVALUATION_ERRORS.say("positive_contradicts_rule", positive=rule.positive))
    usual = {
        "positive": rule.positive,
        "one_vs_rest": rule.negative == f"not {rule.positive}",
        # The requirements were set for the rate in real use, however these rows were sampled.
        "prevalence": (rule.evidence or {}).get("prevalence"),
    }
    stated_here = {
        name: value for name, value in keywords.items() if value is not None and value is not False
    }
    named_scores: Any = stated_here.get("scores")
    is_listed = isinstance(named_scores, list) and len(named_scores) == 1
    rule._refuse_recalibrated(named_scores[0] if is_listed else named_scores)
    if "scores" not in stated_here:
        usual["scores"] = rule._score_column(None)
    if rule.per is not None:
        stated_here["by"] = _with_groups(
            rule.per, keywords.get("by"), keywords.get("data") is not None
        )
    return usual | stated_here | own


def _with_groups(per: str, by: Any, has_data: bool) -> Any:
    """The slices, with the rule's column of groups among them."""
    given = dict(columns_to_slice(by, has_data))
    if any(fold(name) == fold(per) for name in given):
        return given
    if has_data:
        return {per: per, **given}
    if list(given) == ["group"]:  # an array with no name
        return {per: given["group"]}
    raise InputError(EVALUATION_ERRORS.say("rule_needs_groups", per=per))


def require_same_coding(rule: Rule, sample: Sample) -> None:
    """A rule's class 1 must not be found by its code alone in a file where 1 means "no"."""
    positive, negative = sample.setting.classes
    key, as_spelt = class_matcher([positive, negative]), class_matcher([])
    if not isinstance(positive, CodedLabel) or as_spelt(rule.positive) == key(positive):
        return
    is_other_pair = key(rule.negative) not in (key(negative), key(f"not {rule.positive}"))
    if is_other_pair or belies_codes(positive, negative):
        facts = {"code": rule.positive, "label": positive, "other": negative}
        raise InputError(EVALUATION_ERRORS.say("rule_of_other_codes", **facts))


def tested_card(rule: Rule, sample: Sample, grouping: Grouping | None) -> BinaryScorecard:
    groups = None if rule.per is None else groups_of(grouping, rule.per)
    card = BinaryScorecard(*under_rule(rule, sample, groups))
    card.promised = promised_on(rule, card)
    card.thresholds_chosen = max(len(rule.cuts), 1) * (1 + card.reviews)
    return card


def chosen_on(rule: Rule) -> tuple[int, Confusion] | None:
    """The number of rows that chose a rule and their counts, if it records them."""
    evidence = rule.evidence or {}
    rows, counts = evidence.get("rows"), evidence.get("confusion")
    if not isinstance(counts, Mapping) or not all(
        isinstance(each, int | float) and each >= 0 for each in (rows, *map(counts.get, CELLS))
    ):
        return None
    return evidence["rows"], Confusion(*(counts[cell] for cell in CELLS))


def promised_on(rule: Rule, card: BinaryScorecard) -> tuple[str, ...] | None:
    """If these are the rows that chose the rule, the requirements that it guaranteed."""
    rows, counts = chosen_on(rule) or (0, None)
    if counts is None or rows != card.rows or card.threshold not in (None, rule.threshold):
        return None
    then, now = ([*each.to_dict().values()] for each in (counts, card.confusion))
    if not np.allclose(then, now, rtol=1e-9, atol=0):
        return None
    return rule.requirements if (rule.evidence or {}).get("guarantee") else ()
