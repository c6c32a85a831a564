"""A gate for a rule that abstains."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cutline.analyses.abstention.abstention_view import statement, worded_checks
from cutline.analyses.abstention.class_rule import is_by_class
from cutline.analyses.check.check import Check
from cutline.analyses.check.check_error_phrases import ERRORS
from cutline.analyses.check.check_view import check_blocks
from cutline.analyses.check.claims import claims_of
from cutline.analyses.check.gate import Claim, claim, judge_claims, overall
from cutline.analyses.shared.abstention_scorecard import OF_ANSWERS, AbstentionScorecard
from cutline.analyses.shared.answers import ALWAYS_REVIEW
from cutline.analyses.shared.finding import about_cross_validation
from cutline.analyses.shared.labelling import labelling_record
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.grouping import Grouping
from cutline.metrics.at_threshold import cost
from cutline.render.blocks import Block
from cutline.rules.demands import is_shared
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.rules.rule import Rule
from cutline.uncertainty.estimate import UNDEFINED


@dataclass(frozen=True, eq=False, repr=False)
class _AbstentionCheck(Check):
    _rule: Record | None = None

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return super()._record(lang) | {"rule": self._rule}

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        record = self._record(lang)
        verdict, *rest = check_blocks(
            record | {"checks": worded_checks(record["checks"], lang)}, lang
        )
        return [verdict, *(statement(self._rule, lang, "plain") if self._rule else ()), *rest]


def abstention_claims(
    requirements: Sequence[Requirement],
    card: AbstentionScorecard,
    grouping: Grouping | None,
    rule: Rule | None,
    with_capacity: bool,
    guarantee: bool = True,
) -> list[Claim]:
    """On all rows, in each slice and, if the rule promised it, in each class that it answers."""
    own = [each for each in requirements if each.metric in OF_ANSWERS]
    others = [each for each in requirements if each not in own]
    claims = claims_of(
        own, card.decided, grouping, None, rule, with_capacity=with_capacity, guarantee=guarantee
    )
    if others:
        claims += claims_of(others, card, grouping, None, None, with_capacity=False)
    claims = [each._replace(facts={**each.facts, "predicted": None}) for each in claims]
    promised = parse_requirements(rule.requirements) if rule and is_by_class(rule) else ()
    answered = [at for at, each in enumerate(card.thresholds) if each != ALWAYS_REVIEW]
    return claims + [
        _in_class(each, card, place)
        for each in own
        if each in promised and not is_shared(each) and each.metric is not cost
        for place in answered
    ]


def _in_class(requirement: Requirement, card: AbstentionScorecard, place: int) -> Claim:
    part = card.by_prediction.get(place)
    facts = {"slice": None, "predicted": card.classes[place], "rows": part.rows if part else 0}
    if part is None:
        facts["chosen_here"] = False
        return Claim(requirement, lambda _: UNDEFINED, None, lambda: (0, 0), facts)
    return claim(requirement, part, None, card.dropped_rows_differ, facts)


def abstention_check_of(
    card: AbstentionScorecard,
    grouping: Grouping | None,
    require: Iterable[str],
    has_baseline: bool,
    guarantee: bool,
    rule: Rule | None,
) -> Check:
    """A rule's capacity is tested along with its requirements, where all of those are."""
    requirements = parse_requirements(require, card.find_metric)
    if has_baseline or any(each.is_relative for each in requirements):
        raise InputError(ERRORS.say("two_classes"))
    has_all = rule is not None and {*rule.requirements} <= {*map(str, requirements)}
    if not (claims := abstention_claims(requirements, card, grouping, rule, has_all, guarantee)):
        raise InputError(ERRORS.say("nothing"))
    setting = card.setting
    checks = judge_claims(claims, setting.confidence, guarantee)
    return _AbstentionCheck(
        overall(each["status"] for each in checks),
        setting.dropped,
        checks,
        setting.confidence if guarantee else None,
        (),
        replace(rule, evidence=None, reference=None)._record() if rule else None,
        _labelling=labelling_record(card),
        _findings=tuple(about_cross_validation(card)),
    )
