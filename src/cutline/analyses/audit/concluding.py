"""From an audit's labels to its rule, its verdict or its refusal."""

from dataclasses import replace
from typing import Any

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.audit_figures import Figures
from cutline.analyses.audit.labelled_pool import LabelledPool, sample_options
from cutline.analyses.audit.plans.plan import Plan
from cutline.analyses.audit.plans.stratified_plan import SAMPLE, StratifiedPlan
from cutline.analyses.audit.plans.walk_plan import WalkPlan
from cutline.analyses.audit.question import TOP, needs_labels, rule_options
from cutline.analyses.audit.refusal import refusal
from cutline.analyses.check.gate import INCONCLUSIVE, judge_claims, overall
from cutline.analyses.choice.choice import choice_of
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.card_reference import with_reference
from cutline.common.errors import NoThresholdError
from cutline.common.types import Label, Record
from cutline.render.result import strict
from cutline.rules.rule import Rule

_FOR_EARLY_LOOKS = 0.1  # of the risk, shared equally: they end only an audit that is far from close


def concluded(plan: Plan, ending: str, classes: tuple[Label, Label], rule: Rule | None) -> Audit:
    if plan.question.task == "choose":
        return _chosen(plan, ending, classes)
    figures = Figures(_labelled(plan), plan.question)
    checks = _checks(plan, figures, is_early=ending == "settled")
    return Audit(rule, None, plan, figures, classes, ending, _checks=checks)


def settled_early(plan: Plan) -> bool:
    """Whether a test has its verdict before its last round."""
    if plan.question.task != "test" or not needs_labels(plan.question.requirements):
        return False
    checks = _checks(plan, Figures(_labelled(plan), plan.question), is_early=True)
    return overall(each["status"] for each in checks) != INCONCLUSIVE


def _labelled(plan: Plan, purpose: str | None = None) -> LabelledPool:
    """A chosen rule's figures use the pilot too, so a stratum then has no one rate."""
    starts = None
    if isinstance(plan, StratifiedPlan) and (purpose or plan.question.task != "choose"):
        starts = plan.starts
    options = sample_options(plan.pool, plan.options.confidence, plan.options.seed)
    return LabelledPool(plan.pool, plan.ledger.counts(purpose), starts, options)


def _checks(plan: Plan, figures: Figures, is_early: bool) -> list[dict[str, Any]]:
    """The looks share the risk, and the last has most of it."""
    question, early_looks = plan.question, plan.options.rounds - 1
    share = 1.0
    if early_looks and needs_labels(question.requirements):
        share = _FOR_EARLY_LOOKS / early_looks if is_early else 1 - _FOR_EARLY_LOOKS
    claims = list(map(figures.claim, question.requirements))
    return judge_claims(claims, 1 - question.risk * share, guarantee=True)


def _chosen(plan: Plan, ending: str, classes: tuple[Label, Label]) -> Audit:
    pool, question = plan.pool, plan.question
    found = None
    if ending != "hopeless":
        found = _by_walks(plan) if isinstance(plan, WalkPlan) else _by_sample(plan)
    if found is None:
        raise refusal(plan, ending)
    cuts, tests, is_exact = found
    threshold, *review = (pool.bands.threshold(cut, pool.scale) for cut in cuts)
    question = question._replace(
        threshold=threshold, review_threshold=review[0] if review else None
    )
    assert question.goal is not None
    rule = Rule(
        threshold,
        pool.scale.comparison,
        *classes,
        score=pool.origin.columns.get("score"),
        goal=question.goal.to_dict(),
        requirements=tuple(map(str, question.requirements)),
        inputs=pool.origin.paths,
        review_threshold=question.review_threshold,
        context=dict(pool.origin.context) or None,
    )
    figures = Figures(_labelled(plan), question)
    guarantee = {"confidence": plan.options.confidence, "exact": is_exact}
    names = dict.fromkeys([*(r.metric for r in question.requirements), question.goal.metric])
    evidence = {
        "rows": pool.size,
        "labelled": len(plan.ledger.labels),
        "dropped": pool.dropped,
        "guarantee": guarantee,
        "observed": {metric.name: figures.estimate(metric).value for metric in names},
        "tests": tests,
    }
    rule = with_reference(replace(rule, evidence=strict(evidence)), figures.card, None)
    return Audit(rule, guarantee, plan, figures, classes, ending, _tests=tests)


_Found = tuple[list[int], list[Record], bool]  # the cuts, the tests' counts, and whether exact


def _by_walks(plan: WalkPlan) -> _Found | None:
    places = plan.cuts()
    if places is None:
        return None
    cuts: list[int] = []
    tests: list[Record] = []
    for walk, place in zip(plan.walks, places, strict=True):
        cuts.append(len(plan.rows) - 1 - place if walk.end == TOP else place + 1)
        layers = walk.trials()
        tests.append(
            {
                "zone": "flagged" if walk.end == TOP else "passed",
                "labelled": int(sum(each.trials[place] for each in layers)),
                "right": int(sum(each.hits[place] for each in layers)),
                "p": float(walk.p_values()[place]),
            }
        )
    return cuts, tests, True


def _by_sample(plan: Plan) -> _Found | None:
    """As `choose` does on any partly labelled table, with the pilot's labels left out."""
    labelled = _labelled(plan, SAMPLE)
    sample = labelled.against_claims()
    if any(each.count_metric.needs_no_label for each in plan.question.requirements):
        # A limit on flags or reviews is counted on the whole pool, unless chance left a gap.
        counted = replace(labelled, with_scores=True).against_claims()
        sample = counted if counted and counted.ranking.gap_rows is None else sample
    if sample is None or not all(sample.ranking.class_mass):
        return None
    try:
        choice = choice_of(Evaluation(BinaryScorecard(sample, None)), rule_options(plan.options))
        thresholds = choice.threshold, choice.review_threshold
    except NoThresholdError:
        return None
    cuts = [plan.pool.cut_at(each) for each in thresholds if each is not None]
    return cuts, [], bool(choice.guarantee and choice.guarantee["exact"])
