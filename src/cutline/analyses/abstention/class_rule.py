"""A rule for several classes, and what it promises."""

from collections.abc import Sequence
from dataclasses import replace

from cutline.common.types import Number
from cutline.ranking.memory.class_sample import ClassSample
from cutline.rules.cuts import Cut
from cutline.rules.rule import Rule


def class_rule(of_answers: Rule, model: ClassSample, thresholds: Sequence[Number]) -> Rule:
    """`of_answers` is the same rule, for right and wrong."""
    cuts = zip(model.classes, thresholds, model.score_columns, strict=True)
    return replace(
        of_answers,
        positive=1,
        negative=0,
        kind="classes",
        review_threshold=None,
        per=None,
        cuts=tuple(Cut(name, threshold, None, score) for name, threshold, score in cuts),
    )


def is_by_class(rule: Rule) -> bool:
    """Whether its requirements are for each predicted class, and not only for all together."""
    has_several = len({cut.threshold for cut in rule.cuts}) > 1
    return has_several or (rule.evidence or {}).get("per") == "class"
