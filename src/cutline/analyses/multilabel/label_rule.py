"""What a rule of several labels says about the evaluation that tests it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.common.errors import InputError
from cutline.common.types import Number, Record
from cutline.data.columns import fold
from cutline.data.label_columns import LabelColumns
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_values import flag
from cutline.rules.cuts import Cut
from cutline.rules.rule import Rule


def with_label_rule(rule: Rule, stated: Record) -> dict[str, Any]:
    """The options with which `evaluate` tests a rule, but for its thresholds."""
    own = {"exclusive": "=" not in rule.comparison, "lower_is_positive": "<" in rule.comparison}
    given = {name: v for name, v in stated.items() if v is not None and v is not False}
    for name in ("threshold", "predicted", *own):
        if name in given and given[name] is not own.get(name):
            raise InputError(EVALUATION_ERRORS.say("contradicts_rule", option=flag(name)))
    usual: dict[str, Any] = {"positive": rule.positive} if rule.positive != 1 else {}
    names, scores = [cut.name for cut in rule.cuts], [cut.score for cut in rule.cuts]
    if "data" in given and scores[0]:
        usual["scores"] = scores
    if "data" in given and "labels" not in given and not _is_unnamed(names):
        usual["labels"] = list(map(str, names))
        if scores[0]:  # as the rule pairs them, whatever their names share
            usual["scores"] = dict(zip(usual["labels"], scores, strict=True))
    return usual | given | own


def _is_unnamed(names: Sequence[object]) -> bool:
    return list(names) == list(range(len(names)))


def cuts_for(rule: Rule, labels: Sequence[LabelColumns]) -> list[Cut]:
    """Each label's cut: by its name, by its score column's, or by place if a side has no names."""
    ours, theirs = [each.name for each in labels], [cut.name for cut in rule.cuts]
    for field in ("name", "score"):
        wanted, held = (
            [fold(str(getattr(each, field))) for each in side] for side in (labels, rule.cuts)
        )
        if sorted(wanted) == sorted(held) and len(set(held)) == len(held):
            return [rule.cuts[held.index(key)] for key in wanted]
    if len(ours) == len(theirs) and (_is_unnamed(ours) or _is_unnamed(theirs)):
        return list(rule.cuts)
    raise InputError(LABEL_ERRORS.say("other_labels", ours=ours, theirs=theirs))


def thresholds_of(rule: Rule, labels: Sequence[LabelColumns]) -> list[Number]:
    return [cut.threshold for cut in cuts_for(rule, labels)]


def as_tested_by(rule: Rule, card: LabelScorecard) -> LabelScorecard:
    """Marked as chosen here, if these are the rows that chose the rule."""
    evidence = rule.evidence or {}
    places = list(map(rule.cuts.index, cuts_for(rule, card.labels)))
    try:
        counts = np.array(evidence.get("confusion"), float)[places].reshape(card.matrix.shape)
    except (ValueError, TypeError, IndexError):
        return card  # a rule that was written by hand
    if evidence.get("rows") != card.rows or not np.allclose(counts, card.matrix, 1e-9, 0):
        return card
    promised = rule.requirements if evidence.get("guarantee") else ()
    return card.with_cards([BinaryScorecard(c.sample, c.policy, promised) for c in card.cards])
