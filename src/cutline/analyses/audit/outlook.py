"""What a budget can and cannot show, which needs no label to know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.analyses.audit.audit_error_phrases import ERRORS
from cutline.analyses.audit.audit_phrases import AUDIT
from cutline.analyses.audit.plans.plan import Plan
from cutline.analyses.audit.question import TOP, as_floor, end_of, fewest_flawless
from cutline.common.errors import InputError, NoThresholdError
from cutline.common.types import Record
from cutline.ranking.confusion import FN, FP, TN, TP
from cutline.render.blocks import Block, Grid, Text
from cutline.render.result import Result
from cutline.rules.guarantee import families_of
from cutline.rules.requirements import Requirement
from cutline.text import formats

_POWER = 0.8
_USUAL_RATES = (0.1, 0.01, 0.001)  # of positives, for a pool whose own is not known yet
# For recall and specificity, by the cells that help and harm: the action that hides the errors.
_HIDING_ACTION: dict[object, str] = {((TP,), (FN,)): "pass", ((TN,), (FP,)): "flag"}


@dataclass(frozen=True, eq=False, repr=False)
class Outlook(Result):
    _facts: Record

    @classmethod
    def of(cls, plan: Plan) -> "Outlook":
        options, question = plan.options, plan.question
        shares = [each for each in question.requirements if each.count_metric.weighted_share]
        return cls(
            {
                "task": question.task,
                "rows": plan.pool.size,
                "budget": min(options.budget, plan.pool.size),
                "rounds": options.rounds,
                "limits": [limit for each in shares if (limit := _limit(each, plan))],
            }
        )

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return dict(self._facts)

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        opening = "outlook" if self._facts["rounds"] > 1 else "outlook.one_round"
        blocks: list[Block] = [Text(AUDIT.say(opening, lang, **self._facts))]
        for limit in self._facts["limits"]:
            tone: Any = "caution" if limit["kind"].startswith("cannot") else "plain"
            blocks.append(Text(AUDIT.say(f"limit.{limit['kind']}", lang, **limit), tone))
            if "by_rate" in limit:
                blocks.append(_rate_grid(limit["by_rate"], lang))
        if len(self._facts["limits"]) > 1:
            blocks.append(Text(AUDIT.say("limit.shared", lang), "quiet"))
        return blocks


def _rate_grid(rows: Sequence[Record], lang: str) -> Grid:
    header = [AUDIT.say(f"by_rate.{key}", lang) for key in ("rate", "passed", "labels")]
    cells = [
        [
            AUDIT.say("by_rate.suggested" if row["suggested"] else "by_rate.given", lang, **row),
            formats.percent(row["passed"]),
            formats.count(row["labels"]),
        ]
        for row in rows
    ]
    return Grid(header, cells, "lrr")


def _risk_of_each(plan: Plan) -> float:
    question = plan.question
    if question.task != "choose":
        return question.risk
    labelled = [each for each in question.requirements if not each.count_metric.needs_no_label]
    return question.risk / max(len(families_of(labelled)), 1)


def require_enough_labels(plan: Plan) -> None:
    """Refuse where not even flawless labels could give a guarantee, or any verdict."""
    question = plan.question
    if question.task != "choose":
        limits = [_limit(r, plan) for r in question.requirements if r.count_metric.weighted_share]
        undefined = [each for each in limits if each and each.get("labels") == 0]
        if undefined and len(undefined) == len(question.requirements):
            raise InputError(
                ERRORS.say("no_such_rows", requirements=list(map(str, question.requirements)))
            )
        return
    needs: dict[int, int] = {}  # by end; those at one end share their labels
    for each in question.requirements:
        details = {"requirements": [str(each)], "labels_used": 0, "outlook": "perfection"}
        if as_floor(each)[2] >= 1:
            raise NoThresholdError(ERRORS.say("perfection", requirement=each), details)
        if (end := end_of(each)) is not None:
            need = fewest_flawless(as_floor(each)[2], _risk_of_each(plan))
            needs[end] = max(need, needs.get(end, 0))
    if (least := sum(needs.values())) > plan.for_tests:
        details = {
            "requirements": [str(each) for each in question.requirements],
            "labels_used": 0,
            "outlook": "more_labels",
            "budget": plan.options.budget,
            "rows": plan.pool.size,
            "flawless": least,
            "budget_needed": _rounded_up(3 * least),
        }
        key = "pool_too_small" if plan.pool.size <= least * 1.2 else "budget_too_small"
        raise NoThresholdError(ERRORS.say(key, **details), details)


def _limit(requirement: Requirement, plan: Plan) -> Record | None:
    """Supposing that all the labels went to this requirement."""
    helping, harming, least = as_floor(requirement)
    if requirement.count_metric.needs_no_label or not 0 < least < 1:
        return None
    facts = {"requirement": str(requirement), "metric": requirement.metric.name}
    if action := _HIDING_ACTION.get((helping, harming)):
        hidden = _hidden_errors(action, least, plan)
        return hidden and {**facts, **hidden}
    if requirement.count_metric.share is None:
        return None
    labels, risk, threshold = plan.for_tests, _risk_of_each(plan), plan.question.threshold
    if threshold is not None and (end := end_of(requirement)):
        cut = plan.pool.cut_at(threshold)
        labels = min(labels, int(plan.rows[cut:].sum() if end == TOP else plan.rows[:cut].sum()))
    if (flawless := fewest_flawless(least, risk)) > labels:
        return facts | {"kind": "cannot_pass", "flawless": flawless, "labels": labels}
    level = _level_that_passes(least, labels, risk)
    return facts | {"kind": "level", "level": level if requirement.sign > 0 else 1 - level}


def _level_that_passes(least: float, trials: int, risk: float) -> float:
    """The true share at which an exact binomial test passes with a chance of `_POWER`."""
    from scipy.special import bdtr, bdtri

    most_errors = np.count_nonzero(bdtr(np.arange(trials), trials, 1 - least) <= risk) - 1
    return 1 - float(bdtri(most_errors, trials, _POWER))


def _hidden_errors(action: str, least: float, plan: Plan) -> Record | None:
    """Recall depends on positives that may hide anywhere among the passed rows.

    With none found in n labels, up to 1 - risk ** (1 / n) of those rows may still be positive. A
    recall of c allows (1 - c) / c of them for each one found. Specificity is the mirror image.
    """
    pool, risk, threshold = plan.pool, _risk_of_each(plan), plan.question.threshold
    unseen, allowed = 1 - risk ** (1 / plan.for_tests), (1 - least) / least

    def labels_for(hiding: float, found: float) -> int:
        return _rounded_up(fewest_flawless(1 - min(found * allowed / hiding, 0.5), risk))

    if threshold is not None:
        review = plan.question.review_threshold if action == "pass" else None
        below = plan.rows[: pool.cut_at(threshold if review is None else review)].sum() / pool.size
        hiding = below if action == "pass" else 1 - below
        needed = hiding * unseen / allowed
        if not 0 < hiding < 1 or needed < (1 - hiding) / 4:
            return None
        kind = f"cannot_{action}_test" if needed > 1 - hiding else f"{action}_test"
        labels = labels_for(hiding, 1 - hiding)
        return {"kind": kind, "share": hiding, "needed": needed, "labels": labels}
    if action == "flag":
        return {"kind": "flag", "share": min(allowed / (allowed + unseen), 1)}
    rates = [(rate, False) for rate in _USUAL_RATES]
    if pool.chances is not None and 0 < (mean := float(pool.chances @ plan.shares)) < 1:
        rates.insert(0, (float(f"{mean:.2g}"), True))
    by_rate = [
        {
            "rate": rate,
            "suggested": is_suggested,
            "passed": float(f"{min(rate * allowed / unseen, 1 - rate * least):.2g}"),
            "labels": labels_for(1 - rate, rate),
        }
        for rate, is_suggested in rates
    ]
    return {"kind": "pass", "by_rate": by_rate}


def _rounded_up(labels: float) -> int:
    """To two digits."""
    step = 10 ** max(math.floor(math.log10(labels)) - 1, 0)
    return int(math.ceil(labels / step) * step)
