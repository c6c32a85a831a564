"""A gate for a model of several labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.analyses.check.check import Check
from cutline.analyses.check.check_error_phrases import ERRORS
from cutline.analyses.check.gate import judge_claims, overall, untestable
from cutline.analyses.multilabel.label_claims import label_claims, promised_by, switched_off
from cutline.analyses.multilabel.multilabel import MultilabelEvaluation
from cutline.analyses.multilabel.multilabel_view import left_out_blocks
from cutline.analyses.shared.finding import about_cross_validation
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.common.errors import InputError
from cutline.common.types import Label, Record
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.metrics.label_metrics import find_average_or_plain
from cutline.render.blocks import Block
from cutline.rules.requirements import parse_requirements


@dataclass(frozen=True, eq=False, repr=False)
class _LabelCheck(Check):
    _left_out: Sequence[Label] = ()

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return super()._record(lang) | {"labels_left_out": list(self._left_out)}

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        verdict, *rest = super()._blocks(lang)
        return [verdict, *left_out_blocks(self._left_out, lang), *rest]


def label_check_of(
    evaluation: MultilabelEvaluation, require: Iterable[str], has_baseline: bool, guarantee: bool
) -> Check:
    """A rule's own requirements are not asked of the labels for which it flags nothing."""
    card, grouping = evaluation._scorecard, evaluation._grouping
    requirements = parse_requirements(require, find_average_or_plain)
    if has_baseline or any(each.is_relative for each in requirements):
        raise InputError(LABEL_ERRORS.say("several_models"))
    promised = set(promised_by(evaluation._rule)) & set(requirements)
    left_out = switched_off(card) if promised else []
    scopes: list[tuple[Record | None, LabelScorecard]] = [(None, card)]
    if grouping:
        scopes += zip(map(dict, grouping.keys), card.parts(grouping), strict=True)
    claims = [
        each
        for requirement in requirements
        for key, part in scopes
        for each in label_claims(
            requirement,
            part,
            card.dropped_rows_differ,
            {"slice": key, "rows": part.rows},
            left_out if requirement in promised else (),
        )
    ]
    if not claims:
        raise InputError(ERRORS.say("nothing"))
    for key in grouping.emptied if grouping else ():
        emptied = (untestable(each, key) for each in requirements)
        claims += [each._replace(facts={"label": None, **each.facts}) for each in emptied]
    setting = card.setting
    checks = judge_claims(claims, setting.confidence, guarantee)
    status, level = overall(c["status"] for c in checks), setting.confidence if guarantee else None
    findings = tuple(about_cross_validation(card))
    return _LabelCheck(
        status, setting.dropped, checks, level, (), _left_out=left_out, _findings=findings
    )
