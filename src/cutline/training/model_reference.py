"""The reference of a trained model of more than two classes, which has no rule."""

import math
from collections.abc import Sequence

from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.analyses.evaluation.multiclass_rule import class_card_under
from cutline.analyses.shared.card_reference import with_reference
from cutline.common.types import Label
from cutline.data.columns import fold
from cutline.rules.cuts import REVIEWED, Cut
from cutline.rules.reference.reference import Reference
from cutline.rules.rule import Rule


def answering_rule(classes: Sequence[Label], score: str) -> Rule:
    """It gives every row the class with the highest score, from the columns that a model adds."""
    cuts = tuple(Cut(each, -math.inf, None, f"{score}_{each}") for each in classes)
    return Rule(-math.inf, kind="classes", cuts=cuts)


def reference_of_classes(out_of_fold: MulticlassEvaluation, score: str) -> Reference | None:
    """None where a class is called "review", which no rule allows."""
    sample = out_of_fold._scorecard.sample
    if any(fold(str(each)) == REVIEWED for each in sample.classes):
        return None
    rule = answering_rule(sample.classes, score)
    return with_reference(rule, class_card_under(rule, sample), None).reference
