"""What a saved rule says about the evaluation that tests it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.labels import class_matcher
from cutline.data.option_values import flag
from cutline.ranking.confusion import CELLS, Confusion
from cutline.rules.rule import Rule


def with_rule(rule: Rule, keywords: Record) -> dict[str, Any]:
    """The options with which `evaluate` tests a rule."""
    scale = rule._decider.scale(np.dtype(float))
    own = {
        "threshold": rule.threshold,
        "exclusive": scale.exclusive,
        "lower_is_positive": scale.lower_is_positive,
    }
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
    if "scores" not in stated_here:
        usual["scores"] = rule._score_column(None)
    return usual | stated_here | own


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
    if counts is None or rows != card.sample.ranking.size or card.threshold != rule.threshold:
        return None
    then, now = ([*each.to_dict().values()] for each in (counts, card.confusion))
    if not np.allclose(then, now, rtol=1e-9, atol=0):
        return None
    return rule.requirements if (rule.evidence or {}).get("guarantee") else ()
